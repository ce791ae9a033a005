//! Charts of probabilities, as SVG and PNG, with no help from system fonts or libraries.
//!
//! Fill in a [`Chart`] and call [`Chart::svg`] or, with the `cli` feature, `Chart::files`. Values
//! are fractions and text is given raw. Any data draws without a panic: a value that is missing or
//! not finite leaves a gap.
//!
//! Each plot lays itself out, from the top down, as a `Drawing` of measured shapes, which is then
//! painted in either format. Layout uses only exactly rounded arithmetic, so a chart has the same
//! bytes on every processor.

mod axis;
mod bars;
mod bounds;
mod colour;
mod columns;
mod drawing;
mod font;
mod frame;
mod heatmap;
mod legend;
mod lines;
mod matrix;
mod panels;
#[cfg(feature = "cli")]
mod png;
mod rows;
mod ruler;
mod series;
mod svg;
#[cfg(test)]
mod tests;
mod tornado;
mod widths;

pub(crate) use axis::ChartAxis;
pub(crate) use bars::{Bar, BarPart, Bars};
pub(crate) use bounds::{Bounded, Bounds, Mark};
pub(crate) use colour::Colour;
pub(crate) use columns::Columns;
use drawing::{Area, DOTS_PER_PIXEL, Drawing, Point};
use font::Font;
pub(crate) use heatmap::{Heatmap, Scale};
pub(crate) use lines::{Lines, MarkedCrossing, TargetLine};
pub(crate) use matrix::Matrix;
pub(crate) use panels::{Panel, Panels};
pub(crate) use series::{PlottedValue, Series};
use svg::Svg;
pub(crate) use tornado::{Tornado, TornadoBar};

/// What a chart is laid out for. Its text is the same size in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    /// A picture of its own, as wide as it needs.
    File,
    /// The width of a printed page, which also suits a computer's screen.
    Page,
    Phone,
}

/// The narrowest margin of any medium. A label may reach into it.
const MARGIN: f64 = 10.0;
/// A chart up to this tall is printed in one piece: about half a sheet of A4 or Letter paper.
const WHOLE_HEIGHT: f64 = 480.0;
/// A taller one is cut this often where it can be, so that it leaves little of any sheet empty.
const PIECE_HEIGHT: f64 = 240.0;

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
    /// Values against their bounds.
    Bounds(Bounds),
    /// Payoffs over two axes.
    Matrix(Matrix),
    /// Small multiples.
    Panels(Panels),
}

/// A chart in both formats.
#[cfg(feature = "cli")]
#[derive(PartialEq, Eq)]
pub(crate) struct ChartFiles {
    pub(crate) svg: String,
    /// At twice the SVG's size in pixels.
    pub(crate) png: Vec<u8>,
    /// The letters that the PNG shows as boxes, because its font lacks them.
    pub(crate) missing_letters: std::collections::BTreeSet<char>,
}

impl Chart {
    /// One `<svg>` element, which is also a whole SVG file.
    pub(crate) fn svg(&self, medium: Medium) -> String {
        let drawing = self.drawing(medium);
        self.paint(&drawing, drawing.rows())
    }

    /// Where in [`Self::svg`] each value of a heatmap is, or each place along a chart of lines: its
    /// index, and its left, top, width and height as shares of the whole.
    pub(crate) fn spots(&self, medium: Medium) -> Vec<(usize, [f64; 4])> {
        let Drawing { spots, size, .. } = self.drawing(medium);
        let [width, height] = [size.0, size.1].map(|dots| f64::from(dots) / DOTS_PER_PIXEL);
        let shares = |(index, (left, top), (right, bottom)): (usize, Point, Point)| {
            (index, [left / width, top / height, (right - left) / width, (bottom - top) / height])
        };
        spots.into_iter().map(shares).collect()
    }

    /// `<svg>` elements to stack on a page that may be printed, with no ids or style sheet. A tall
    /// chart comes in pieces, so that it is printed over several sheets rather than shrunk.
    pub(crate) fn printable_svg(&self) -> String {
        let drawing = self.drawing(Medium::Page);
        drawing
            .pieces(WHOLE_HEIGHT, PIECE_HEIGHT)
            .into_iter()
            .map(|rows| self.paint(&drawing, rows))
            .collect()
    }

    /// Lays the chart out once, and paints it in both formats.
    #[cfg(feature = "cli")]
    pub(crate) fn files(&self) -> std::io::Result<ChartFiles> {
        let drawing = self.drawing(Medium::File);
        Ok(ChartFiles {
            svg: self.paint(&drawing, drawing.rows()),
            png: png::paint(&drawing)?,
            missing_letters: png::missing_letters(&drawing),
        })
    }

    fn paint(&self, drawing: &Drawing, rows: std::ops::Range<i32>) -> String {
        Svg { drawing, rows, title: &self.title, description: &self.subtitle }.to_string()
    }

    fn drawing(&self, medium: Medium) -> Drawing {
        let across = match &self.plot {
            Plot::Panels(panels) => panels.across(medium),
            _ => 1,
        };
        let (width, margin, height) = match medium {
            Medium::File => ([860.0, 1000.0, 1240.0][across - 1], 28.0, 320.0),
            Medium::Page => (700.0, MARGIN, 240.0),
            Medium::Phone => (356.0, MARGIN, 240.0),
        };
        let title = if medium == Medium::File { Font::TITLE } else { Font::SMALL_TITLE };
        let mut drawing = Drawing::default();
        let mut slot = Area { left: margin, right: width - margin, top: margin * 0.8, height };
        slot.top = drawing.paragraph(slot, &self.title, title, 8);
        slot.top = drawing.paragraph(slot, &self.subtitle, Font::SUBTITLE, 16) + 14.0;
        slot.top = 12.0
            + match &self.plot {
                Plot::Bars(bars) => bars.draw(&mut drawing, slot),
                Plot::Tornado(tornado) => tornado.draw(&mut drawing, slot),
                Plot::Bounds(bounds) => bounds.draw(&mut drawing, slot),
                Plot::Matrix(matrix) => matrix.draw(&mut drawing, slot),
                Plot::Lines(lines) => panels::draw_one(&mut drawing, slot, lines),
                Plot::Heatmap(map) => panels::draw_one(&mut drawing, slot, map),
                Plot::Stacked(data) => panels::draw_one(&mut drawing, slot, columns::Stacked(data)),
                Plot::Grouped(data) => panels::draw_one(&mut drawing, slot, columns::Grouped(data)),
                Plot::Panels(panels) => panels.draw(&mut drawing, slot, across),
            };
        let bottom = drawing.paragraph(slot, &self.footnote, Font::NOTE, 16);
        drawing.set_size(width, bottom + margin * 0.6);
        drawing
    }
}
