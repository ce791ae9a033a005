//! Signed changes around a baseline, largest first.

use super::Colour;
use super::drawing::{Area, Drawing};
use super::font::Font;
use super::rows::{BarRows, BarText, MAX_ROWS, note_omitted};
use super::ruler::{ceiling, number};
use crate::render::percent::Points;

/// The 256 largest changes; the chart says so if there are more.
#[derive(Clone, Debug)]
pub(crate) struct Tornado {
    /// What changes, such as "Change in the attacker's odds (percentage points)".
    pub(crate) x_name: String,
    /// What the changes are from, such as "As it stands: 62.1%"; may be empty.
    pub(crate) baseline: String,
    /// In any order. Those of one size keep theirs.
    pub(crate) changes: Vec<TornadoBar>,
}

/// One row of a [`Tornado`].
#[derive(Clone, Debug)]
pub(crate) struct TornadoBar {
    /// On the left.
    pub(crate) label: String,
    /// Drawn grey, and ranked last, if it is within noise.
    pub(crate) points: Points,
    /// On the right, such as "worth 1.6 dice"; may be empty.
    pub(crate) note: String,
}

impl TornadoBar {
    fn bounds(&self) -> (f64, f64) {
        let half_width = self.points.half_width.unwrap_or(0.0);
        (self.points.value - half_width, self.points.value + half_width)
    }

    fn real_size(&self) -> f64 {
        if self.points.is_real() { self.points.value.abs() } else { 0.0 }
    }

    fn colour(&self) -> Colour {
        match (self.points.is_real(), self.points.value > 0.0) {
            (false, _) => Colour::NEUTRAL,
            (true, true) => Colour::GAIN,
            (true, false) => Colour::LOSS,
        }
    }

    fn row(&self) -> BarText<'_> {
        BarText { label: &self.label, figures: vec![self.points.to_string()], note: &self.note }
    }
}

impl Tornado {
    pub(super) fn draw(&self, drawing: &mut Drawing, slot: Area) -> f64 {
        let mut changes: Vec<&TornadoBar> = self.changes.iter().collect();
        changes.sort_by(|a, b| b.real_size().total_cmp(&a.real_size()));
        changes.truncate(MAX_ROWS);

        let top =
            drawing.paragraph(slot, &self.baseline, Font { bold: true, ..Font::LABEL }, 4) + 4.0;
        let text: Vec<BarText<'_>> = changes.iter().map(|change| change.row()).collect();
        let rows = BarRows::draw(drawing, Area { top, ..slot }, &[], &text);
        let bounds = changes.iter().map(|change| change.bounds());
        let reach = ceiling(bounds.map(|(low, high)| high.max(-low)).fold(0.0, f64::max));
        let signed =
            |value: f64| format!("{}{}", if value > 0.0 { "+" } else { "" }, number(value * 100.0));
        let (x, bottom) = rows.scale(drawing, &self.x_name, (-reach, reach), signed);

        let zero = x.at(0.0);
        for (index, change) in changes.iter().enumerate() {
            let ((upper, middle, lower), (low, high)) = (rows.bar(index), change.bounds());
            drawing.rect((zero, upper), (x.at(change.points.value), lower), change.colour());
            drawing.whisker((x.at(low), middle), (x.at(high), middle));
        }
        note_omitted(
            drawing,
            Area { top: bottom, ..slot },
            changes.len(),
            self.changes.len(),
            "rows",
        )
    }
}
