//! Values against the bounds that they should keep within.

use super::drawing::{Area, Drawing};
use super::font::Font;
use super::rows::{BarRows, BarText, MAX_ROWS, note_omitted};
use super::ruler::Ruler;
use super::{Colour, legend};

const WANTED: Colour = Colour::NEUTRAL;

/// Up to 256 rows, from the top down; the chart says so if there are more. Each has a scale of its
/// own, since bounds of 1% and of 50% could not both be read on one.
#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    pub(crate) rows: Vec<Bounded>,
}

/// One row of [`Bounds`].
#[derive(Clone, Debug)]
pub(crate) struct Bounded {
    pub(crate) label: String,
    /// The lowest and highest values that are wanted; infinite where there is no bound.
    pub(crate) range: [f64; 2],
    pub(crate) mark: Mark,
    /// An earlier value, drawn as a ring.
    pub(crate) before: Option<f64>,
    /// On the right.
    pub(crate) figures: Vec<String>,
}

/// A value, drawn as a dot.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    /// What the legend calls its colour.
    pub(crate) name: String,
    pub(crate) colour: Colour,
    pub(crate) value: f64,
    pub(crate) interval: [f64; 2],
}

impl Bounds {
    pub(super) fn draw(&self, drawing: &mut Drawing, slot: Area) -> f64 {
        let shown = &self.rows[..self.rows.len().min(MAX_ROWS)];
        let has_before = shown.iter().any(|row| row.before.is_some());
        let entries = [("Wanted", WANTED)]
            .into_iter()
            .chain(has_before.then_some(("Before", Colour::MUTED)))
            .chain(shown.iter().map(|row| (row.mark.name.as_str(), row.mark.colour)));
        let slot =
            Area { top: legend::list(drawing, slot, "", &legend::distinct(entries)), ..slot };

        let text: Vec<_> = (shown.iter())
            .map(|row| BarText { label: &row.label, figures: row.figures.clone(), note: "" })
            .collect();
        let headings: &[&str] =
            if has_before { &["Wanted", "Before", "After"] } else { &["Wanted", "Found"] };
        let rows = BarRows::draw(drawing, slot, headings, &text);

        for (index, row @ Bounded { range, mark, before, .. }) in shown.iter().enumerate() {
            let (upper, middle, lower) = rows.bar(index);
            let x = Ruler { values: row.span(), pixels: (rows.frame.left, rows.frame.right) };
            drawing.rule((rows.frame.left, middle), (rows.frame.right, middle), Colour::GRID);
            drawing.rect((x.at(range[0]), upper), (x.at(range[1]), lower), WANTED);
            for bound in range.iter().filter(|bound| bound.is_finite()) {
                drawing.rule((x.at(*bound), upper), (x.at(*bound), lower), Colour::INK);
            }
            let at = |value| (x.at(value), middle);
            if let Some(before) = before.filter(|before| before.is_finite()) {
                drawing.rule(at(before), at(mark.value), Colour::MUTED);
                drawing.disc(at(before), 5.0, Colour::MUTED);
                drawing.disc(at(before), 3.0, Colour::PAPER);
            }
            if mark.value.is_finite() {
                drawing.disc(at(mark.value), 5.0, mark.colour);
                drawing.whisker(at(mark.interval[0]), at(mark.interval[1]));
            }
        }
        let caption = "A value is that of the worst cell, or the mean. Each row has its own scale.";
        let bottom = drawing.paragraph(
            Area { top: rows.frame.bottom + 8.0, ..slot },
            caption,
            Font::TICK,
            8,
        );
        note_omitted(drawing, Area { top: bottom, ..slot }, shown.len(), self.rows.len(), "rows")
    }
}

impl Bounded {
    /// The ends of a scale that takes in 0, the bounds and the values, with room to see past them.
    fn span(&self) -> (f64, f64) {
        let values = self.range.into_iter().chain(self.mark.interval).chain(self.before);
        let (low, high) = (values.filter(|value| value.is_finite()))
            .fold((0.0, 0.0), |(low, high), value| (value.min(low), value.max(high)));
        let room = if high > low { (high - low) / 8.0 } else { 1.0 };
        (low - room, high + room)
    }
}
