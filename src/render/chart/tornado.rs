//! Signed changes around a baseline, largest first.

use super::Colour;
use super::font::Font;
use super::rows::{MAX_ROWS, Row, Rows, note_omitted};
use super::ruler::{ceiling, number};
use super::scene::{Scene, Slot};
use crate::render::percent::Points;

/// The 256 largest changes; the chart says so if there are more.
#[derive(Clone, Debug)]
pub(crate) struct Tornado {
    /// What changes, such as "Change in the attacker's odds (percentage points)".
    pub(crate) x_name: String,
    /// What the changes are from, such as "As it stands: 62.1%"; may be empty.
    pub(crate) baseline: String,
    /// In any order. Those of one size keep theirs.
    pub(crate) changes: Vec<Change>,
}

/// One row of a [`Tornado`].
#[derive(Clone, Debug)]
pub(crate) struct Change {
    /// On the left.
    pub(crate) label: String,
    /// Drawn grey, and ranked last, if it is within noise.
    pub(crate) points: Points,
    /// On the right, such as "worth 1.6 dice"; may be empty.
    pub(crate) note: String,
}

impl Change {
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

    fn row(&self) -> Row<'_> {
        Row { label: &self.label, figures: vec![self.points.to_string()], note: &self.note }
    }
}

impl Tornado {
    pub(super) fn draw(&self, scene: &mut Scene, slot: Slot) -> f64 {
        let mut changes: Vec<&Change> = self.changes.iter().collect();
        changes.sort_by(|a, b| b.real_size().total_cmp(&a.real_size()));
        changes.truncate(MAX_ROWS);

        let top =
            scene.paragraph(slot, &self.baseline, Font { bold: true, ..Font::LABEL }, 4) + 4.0;
        let text: Vec<Row<'_>> = changes.iter().map(|change| change.row()).collect();
        let rows = Rows::draw(scene, Slot { top, ..slot }, &[], &text);
        let bounds = changes.iter().map(|change| change.bounds());
        let reach = ceiling(bounds.map(|(low, high)| high.max(-low)).fold(0.0, f64::max));
        let signed =
            |value: f64| format!("{}{}", if value > 0.0 { "+" } else { "" }, number(value * 100.0));
        let (x, bottom) = rows.scale(scene, &self.x_name, (-reach, reach), signed);

        let zero = x.at(0.0);
        for (index, change) in changes.iter().enumerate() {
            let ((upper, middle, lower), (low, high)) = (rows.bar(index), change.bounds());
            scene.rect((zero, upper), (x.at(change.points.value), lower), change.colour());
            scene.whisker((x.at(low), middle), (x.at(high), middle));
        }
        note_omitted(scene, Slot { top: bottom, ..slot }, changes.len(), self.changes.len(), "rows")
    }
}
