//! Small multiples: titled plots of one kind, on one scale, under one legend.

use super::columns::Stacked;
use super::drawing::{Area, Drawing};
use super::font::Font;
use super::ruler::ceiling;
use super::{Columns, Heatmap, Medium, Plot};

const MAX_PANELS: usize = 36;
const GUTTER: f64 = 32.0;

/// A grid of up to 36 panels; the chart says so if there are more. Series of one name should have
/// one colour, and heatmaps one scale.
#[derive(Clone, Debug)]
pub(crate) enum Panels {
    /// As [`Plot::Heatmap`](super::Plot::Heatmap).
    Heatmaps(Vec<Panel<Heatmap>>),
    /// As [`Plot::Stacked`](super::Plot::Stacked).
    Stacked(Vec<Panel<Columns>>),
}

/// One plot among [`Panels`].
#[derive(Clone, Debug)]
pub(crate) struct Panel<P> {
    /// What sets this panel apart: a side, or a value of a third axis.
    pub(crate) title: String,
    /// The data.
    pub(crate) plot: P,
}

impl<P> Panel<P> {
    /// A lone panel with no title as a plain plot, and any others as small multiples.
    pub(crate) fn arrange(
        mut panels: Vec<Self>,
        alone: fn(P) -> Plot,
        together: fn(Vec<Self>) -> Panels,
    ) -> Plot {
        match &panels[..] {
            [only] if only.title.is_empty() => alone(panels.swap_remove(0).plot),
            _ => Plot::Panels(together(panels)),
        }
    }
}

/// A plot that can share its scale and legend with others of its kind.
pub(super) trait Facet: Copy {
    /// The highest probability that the scale must reach.
    fn peak(self) -> f64;

    /// Draws one legend for all of `plots`, and returns the top of what follows.
    fn legend(plots: &[Self], drawing: &mut Drawing, slot: Area, ceiling: f64) -> f64;

    /// Explains, below all the plots, any marks that they turned out to need. Returns its bottom.
    fn key(_: &mut Drawing, slot: Area) -> f64 {
        slot.top
    }

    /// Draws the plot on a scale from 0 to `ceiling`, and returns its bottom.
    fn draw(self, drawing: &mut Drawing, slot: Area, ceiling: f64) -> f64;
}

impl Panels {
    /// How many panels stand side by side: from 1 to 3.
    pub(super) fn across(&self, medium: Medium) -> usize {
        let (count, places, labels) = match self {
            Self::Heatmaps(panels) => {
                let labels = panels.iter().flat_map(|panel| &panel.plot.y.labels);
                (panels.len(), panels.first().map(|p| p.plot.x.len()), Font::TICK.widest(labels))
            }
            Self::Stacked(panels) => (panels.len(), panels.first().map(|p| p.plot.x.len()), 0.0),
        };
        // So many places have room for their figures only in a panel of full width.
        let is_wide = places.is_some_and(|places| (13..=64).contains(&places));
        match (medium, count) {
            (Medium::Phone, _) | (_, 0 | 1) => 1,
            _ if is_wide => 1,
            (Medium::Page, _) | (_, 2 | 4) => 2,
            _ if labels > 100.0 => 2,
            _ => 3,
        }
    }

    pub(super) fn draw(&self, drawing: &mut Drawing, slot: Area, across: usize) -> f64 {
        match self {
            Self::Heatmaps(panels) => draw_grid(drawing, slot, across, panels, |plot| plot),
            Self::Stacked(panels) => draw_grid(drawing, slot, across, panels, Stacked),
        }
    }
}

/// Draws a plot alone, under its legend.
pub(super) fn draw_one<F: Facet>(drawing: &mut Drawing, slot: Area, plot: F) -> f64 {
    let ceiling = ceiling(plot.peak());
    let top = F::legend(&[plot], drawing, slot, ceiling);
    let top = plot.draw(drawing, Area { top, ..slot }, ceiling);
    F::key(drawing, Area { top, ..slot })
}

fn draw_grid<'a, P, F: Facet>(
    drawing: &mut Drawing,
    mut slot: Area,
    across: usize,
    panels: &'a [Panel<P>],
    facet: impl Fn(&'a P) -> F,
) -> f64 {
    let shown: Vec<_> =
        panels.iter().take(MAX_PANELS).map(|panel| (&panel.title, facet(&panel.plot))).collect();
    let plots: Vec<F> = shown.iter().map(|&(_, plot)| plot).collect();
    let ceiling = ceiling(plots.iter().map(|plot| plot.peak()).fold(0.0, f64::max));
    slot.top = F::legend(&plots, drawing, slot, ceiling) - 4.0;

    let pitch = ((slot.width() + GUTTER) / across as f64).floor();
    let height = if panels.len() <= 2 { slot.height - 40.0 } else { (slot.height * 0.625).round() };
    for (number, row) in shown.chunks(across).enumerate() {
        if number > 0 {
            drawing.allow_break(slot.top - 4.0);
        }
        let cell = |column: usize, top: f64| {
            let left = slot.left + pitch * column as f64;
            Area { left, right: left + pitch - GUTTER, top, height }
        };
        let mut top = slot.top;
        for (column, (title, _)) in row.iter().enumerate() {
            top = top.max(drawing.paragraph(cell(column, slot.top), title, Font::HEADING, 8));
        }
        let mut bottom = top;
        for (column, (_, plot)) in row.iter().enumerate() {
            bottom = bottom.max(plot.draw(drawing, cell(column, top + 12.0), ceiling));
        }
        slot.top = bottom + 18.0;
    }
    slot.top = F::key(drawing, Area { top: slot.top - 12.0, ..slot });
    super::rows::note_omitted(drawing, slot, shown.len(), panels.len(), "panels")
}
