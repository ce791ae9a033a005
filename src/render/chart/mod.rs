//! Charts of probabilities, as SVG and PNG, with no help from system fonts or libraries.
//!
//! Fill in a [`Chart`] and call [`Chart::svg`] or [`Chart::png`]. Values are fractions and text is
//! given raw. Any data draws without a panic: a value that is missing or not finite leaves a gap.
//!
//! Each plot lays itself out, from the top down, as a `Scene` of measured shapes, which plotters'
//! two backends then paint. Layout uses only exactly rounded arithmetic, so a chart has the same
//! bytes on every processor.

mod axis;
mod bars;
mod colour;
mod columns;
mod font;
mod frame;
mod heatmap;
mod legend;
mod lines;
mod panels;
mod png;
mod rows;
mod ruler;
mod scene;
mod series;
mod svg;
#[cfg(test)]
mod tests;
mod tornado;

use std::io;

pub(crate) use axis::Axis;
pub(crate) use bars::{Bar, Bars, Part};
pub(crate) use colour::Colour;
pub(crate) use columns::Columns;
use font::Font;
pub(crate) use heatmap::{Heatmap, Scale};
pub(crate) use lines::{Crossing, Lines, Target};
pub(crate) use panels::{Panel, Panels};
use scene::{Scene, Slot};
pub(crate) use series::{Estimate, Series};
pub(crate) use tornado::{Change, Tornado};

const WIDTH: f64 = 860.0;
const MARGIN: f64 = 28.0;
const PLOT_HEIGHT: f64 = 320.0;

/// One picture. Text that is empty takes no room.
#[derive(Clone, Debug)]
pub(crate) struct Chart {
    /// What the chart shows; also the SVG's accessible name.
    pub(crate) title: String,
    /// Which scenario, or which part of a grid.
    pub(crate) subtitle: String,
    /// Method and seed.
    pub(crate) footnote: String,
    /// The data.
    pub(crate) plot: Plot,
}

/// The kinds of chart.
#[derive(Clone, Debug)]
pub(crate) enum Plot {
    /// Labelled horizontal bars.
    Bars(Bars),
    /// Lines or steps, with intervals and an optional target.
    Lines(Lines),
    /// Coloured cells over two axes.
    Heatmap(Heatmap),
    /// Series on top of each other, the first lowest.
    Stacked(Columns),
    /// Series side by side, each a distribution over the axis.
    Grouped(Columns),
    /// Signed changes, largest first.
    Tornado(Tornado),
    /// Small multiples.
    Panels(Panels),
}

impl Chart {
    /// An `<svg>` element with no ids or style sheet, fit for a file or for inlining in HTML.
    pub(crate) fn svg(&self) -> io::Result<String> {
        svg::paint(&self.scene(), &self.title, &self.subtitle)
    }

    /// A PNG file, at twice the SVG's size in pixels. Characters that Noto Sans lacks show as boxes.
    pub(crate) fn png(&self) -> io::Result<Vec<u8>> {
        png::paint(&self.scene())
    }

    fn scene(&self) -> Scene {
        let width = match &self.plot {
            Plot::Panels(panels) => panels.width(),
            _ => WIDTH,
        };
        let mut scene = Scene::default();
        let mut slot = Slot { left: MARGIN, right: width - MARGIN, top: 22.0, height: PLOT_HEIGHT };
        slot.top = scene.paragraph(slot, &self.title, Font::TITLE, 3);
        slot.top = scene.paragraph(slot, &self.subtitle, Font::SUBTITLE, 6) + 14.0;
        slot.top = 12.0
            + match &self.plot {
                Plot::Bars(bars) => bars.draw(&mut scene, slot),
                Plot::Tornado(tornado) => tornado.draw(&mut scene, slot),
                Plot::Lines(lines) => panels::draw_one(&mut scene, slot, lines),
                Plot::Heatmap(map) => panels::draw_one(&mut scene, slot, map),
                Plot::Stacked(data) => panels::draw_one(&mut scene, slot, columns::Stacked(data)),
                Plot::Grouped(data) => panels::draw_one(&mut scene, slot, columns::Grouped(data)),
                Plot::Panels(panels) => panels.draw(&mut scene, slot),
            };
        let bottom = scene.paragraph(slot, &self.footnote, Font::NOTE, 6);
        scene.set_size(width, bottom + 16.0);
        scene
    }
}
