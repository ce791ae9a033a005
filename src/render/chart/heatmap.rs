//! Coloured cells over two axes.

use super::font::Font;
use super::frame::Frame;
use super::panels::Facet;
use super::rows::MAX_ROWS;
use super::ruler::{Ruler, percent_tick};
use super::scene::{Anchor, Scene, Slot};
use super::{Axis, Colour, Estimate, legend};

/// Finer shades could not be told apart, and cells of one shade share a shape in the SVG.
const SHADES: u8 = 100;
const MISSING: Colour = Colour::NEUTRAL;

/// One probability for each pair of places, labelled if the cells are large enough.
#[derive(Clone, Debug)]
pub(crate) struct Heatmap {
    /// Along the bottom.
    pub(crate) x: Axis,
    /// Up the left, the first place lowest.
    pub(crate) y: Axis,
    /// What the probabilities are of.
    pub(crate) value_name: String,
    /// How they become colours.
    pub(crate) scale: Scale,
    /// Row by row, so `x` varies fastest. `None` is drawn grey.
    pub(crate) values: Vec<Option<Estimate>>,
}

/// How a [`Heatmap`] colours its values.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scale {
    /// From `low` at 0, through white at 50%, to `high` at 100%.
    Diverging { low: Colour, high: Colour },
    /// From pale at 0 to dark at a round number above the highest value.
    Sequential,
}

impl Scale {
    fn colour(self, position: f64) -> Colour {
        let position = (position * f64::from(SHADES)).round() / f64::from(SHADES);
        match self {
            Self::Diverging { low, high } => Colour::diverging(low, high, position),
            Self::Sequential => Colour::severity_at(position),
        }
    }
}

impl Heatmap {
    fn cells(&self) -> impl Iterator<Item = Option<Estimate>> {
        (0..self.x.len() * self.y.len()).map(|index| Estimate::at(&self.values, index))
    }
}

impl Facet for &Heatmap {
    fn peak(self) -> f64 {
        match self.scale {
            Scale::Diverging { .. } => 1.0,
            Scale::Sequential => self.cells().flatten().map(|cell| cell.value).fold(0.0, f64::max),
        }
    }

    fn legend(plots: &[Self], scene: &mut Scene, slot: Slot, ceiling: f64) -> f64 {
        let Some(first) = plots.first() else { return slot.top };
        let shade = |shade| first.scale.colour(f64::from(shade) / f64::from(SHADES));
        let colours: Vec<Colour> = (0..=SHADES).map(shade).collect();
        let bar = Ruler { values: (0.0, ceiling), pixels: (0.0, 1.0) };
        let ticks: Vec<f64> = match first.scale {
            Scale::Diverging { .. } => vec![0.0, 0.25, 0.5, 0.75, 1.0],
            Scale::Sequential => bar.ticks(0.2, 0.0).collect(),
        };
        let marks = ticks.into_iter().map(|value| (bar.at(value), percent_tick(value)));
        let top = legend::ramp(scene, slot, &first.value_name, &colours, marks);
        if plots.iter().all(|plot| plot.cells().all(|cell| cell.is_some())) {
            return top;
        }
        legend::list(scene, Slot { top: top - 14.0, ..slot }, "", &[("Does not apply", MISSING)])
    }

    fn draw(self, scene: &mut Scene, slot: Slot, ceiling: f64) -> f64 {
        let (columns, rows) = (self.x.len(), self.y.len());
        // Rows get the height of a label while the plot stays no taller than it is wide.
        let height = (rows as f64 * 24.0).min(slot.width() * 0.75).max(slot.height);
        // Unlike a number, a name cannot be worked out from its neighbours, so each gets its line.
        let names = if self.y.numbers.is_none() { rows.min(MAX_ROWS) } else { 0 };
        let height = height.max(names as f64 * 20.0).min(rows.max(2) as f64 * 64.0).round();
        let frame = Frame::rows(scene, Slot { height, ..slot }, &self.y);
        let (width, height) = (frame.width() / columns as f64, height / rows as f64);

        let font = if width >= 60.0 && height >= 28.0 { Font::LABEL } else { Font::VALUE };
        // On a scale of small risks, whole percents would look alike, and on a tiny one say nothing.
        let fine = ceiling <= 0.2 && width >= font.width("impossible");
        let coarse = ceiling > 0.01 && width >= font.width(">99%");
        let labelled = (fine || coarse) && height >= font.line_height();
        let seam = if width.min(height) >= 12.0 { 0.5 } else { 0.0 };
        for (index, cell) in self.cells().enumerate() {
            let (column, row) = ((index % columns) as f64, (index / columns) as f64);
            let x = |share: f64| frame.left + (column + share) * width;
            let y = |share: f64| frame.bottom - (row + share) * height;
            let colour = cell.map_or(MISSING, |cell| self.scale.colour(cell.value / ceiling));
            scene.rect((x(0.0) + seam, y(1.0) + seam), (x(1.0) - seam, y(0.0) - seam), colour);
            if let Some(cell) = cell.filter(|_| labelled) {
                let full = cell.percent().to_string();
                let label = if fine { full } else { cell.percent().short() };
                scene.text((x(0.5), y(0.5)), &label, font.on(colour), Anchor::Middle);
            }
        }
        frame.label_columns(scene, &self.x)
    }
}
