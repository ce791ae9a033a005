//! Labelled horizontal bars, whole or in parts.

use super::drawing::{Area, Drawing};
use super::rows::{BarRows, BarText, MAX_ROWS, note_omitted};
use super::ruler::{ceiling, percent_tick};
use super::{Colour, PlottedValue, legend};

/// Up to 256 bars, from the top down; the chart says so if there are more.
#[derive(Clone, Debug)]
pub(crate) struct Bars {
    /// What the probabilities are of.
    pub(crate) x_name: String,
    /// In the order shown.
    pub(crate) bars: Vec<Bar>,
}

/// One row of [`Bars`].
#[derive(Clone, Debug)]
pub(crate) struct Bar {
    /// On the left.
    pub(crate) label: String,
    /// Laid end to end, with their percentages on the right. A lone part gets a whisker for its interval.
    pub(crate) parts: Vec<BarPart>,
}

/// One stretch of a [`Bar`], such as the chance of being captured.
#[derive(Clone, Debug)]
pub(crate) struct BarPart {
    /// Shown in the legend, unless empty.
    pub(crate) name: String,
    /// Should be the same for all parts of one name.
    pub(crate) colour: Colour,
    /// Its length.
    pub(crate) estimate: PlottedValue,
}

impl Bar {
    /// A bar of one unnamed part.
    pub(crate) fn whole(label: impl Into<String>, colour: Colour, estimate: PlottedValue) -> Self {
        let parts = vec![BarPart { name: String::new(), colour, estimate }];
        Self { label: label.into(), parts }
    }

    fn reach(&self) -> f64 {
        match self.parts.as_slice() {
            [part] => part.estimate.bounds().1,
            parts => parts.iter().map(|part| part.estimate.value.max(0.0)).sum(),
        }
    }

    /// The percentage of the part with each of `names`, or of the first part if there are none.
    fn figures(&self, names: &[&str]) -> Vec<String> {
        let figure = |nth: usize| Some(self.parts.get(nth)?.estimate.percent().to_string());
        if names.is_empty() {
            return vec![figure(0).unwrap_or_default()];
        }
        let nth = |name: &&str| self.parts.iter().position(|part| part.name == *name);
        names.iter().map(|name| nth(name).and_then(figure).unwrap_or_default()).collect()
    }
}

impl Bars {
    pub(super) fn draw(&self, drawing: &mut Drawing, slot: Area) -> f64 {
        let bars = &self.bars[..self.bars.len().min(MAX_ROWS)];
        let parts = bars.iter().flat_map(|bar| &bar.parts);
        let entries = legend::distinct(parts.map(|part| (part.name.as_str(), part.colour)));
        let slot = Area { top: legend::list(drawing, slot, "", &entries) - 4.0, ..slot };

        let headings: Vec<&str> = entries.iter().map(|entry| entry.0).collect();
        let text: Vec<_> = bars
            .iter()
            .map(|bar| BarText { label: &bar.label, figures: bar.figures(&headings), note: "" })
            .collect();
        let rows = BarRows::draw(drawing, slot, &headings, &text);
        let peak = bars.iter().map(Bar::reach).fold(0.0, f64::max);
        let ceiling = if peak >= 0.5 { 1.0 } else { ceiling(peak) };
        let (x, bottom) = rows.scale(drawing, &self.x_name, (0.0, ceiling), percent_tick);

        for (index, bar) in bars.iter().enumerate() {
            let (upper, middle, lower) = rows.bar(index);
            let mut total = 0.0;
            for part in &bar.parts {
                let start = x.at(total);
                total += part.estimate.value.max(0.0);
                drawing.rect((start, upper), (x.at(total), lower), part.colour);
            }
            if let [part] = bar.parts.as_slice() {
                let (low, high) = part.estimate.bounds();
                drawing.whisker((x.at(low), middle), (x.at(high), middle));
            }
        }
        note_omitted(drawing, Area { top: bottom, ..slot }, bars.len(), self.bars.len(), "rows")
    }
}
