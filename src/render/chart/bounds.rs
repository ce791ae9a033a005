//! Values against the bounds that they should keep within.

use super::rows::{MAX_ROWS, Row, Rows, note_omitted};
use super::ruler::{ceiling, percent_tick};
use super::scene::{Scene, Slot};
use super::{Colour, legend};

const WANTED: Colour = Colour::NEUTRAL;

/// Up to 256 rows, from the top down; the chart says so if there are more.
#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    /// What the values are.
    pub(crate) x_name: String,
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
    pub(super) fn draw(&self, scene: &mut Scene, slot: Slot) -> f64 {
        let shown = &self.rows[..self.rows.len().min(MAX_ROWS)];
        let has_before = shown.iter().any(|row| row.before.is_some());
        let entries = [("Wanted", WANTED)]
            .into_iter()
            .chain(has_before.then_some(("Before", Colour::MUTED)))
            .chain(shown.iter().map(|row| (row.mark.name.as_str(), row.mark.colour)));
        let slot = Slot { top: legend::list(scene, slot, "", &legend::distinct(entries)), ..slot };

        let text: Vec<_> = (shown.iter())
            .map(|row| Row { label: &row.label, figures: row.figures.clone(), note: "" })
            .collect();
        let headings: &[&str] =
            if has_before { &["Wanted", "Before", "After"] } else { &["Wanted", "Found"] };
        let rows = Rows::draw(scene, slot, headings, &text);
        let (x, bottom) = rows.scale(scene, &self.x_name, span(shown), percent_tick);

        for (index, Bounded { range, mark, before, .. }) in shown.iter().enumerate() {
            let (upper, middle, lower) = rows.bar(index);
            scene.rect((x.at(range[0]), upper), (x.at(range[1]), lower), WANTED);
            for bound in range.iter().filter(|bound| bound.is_finite()) {
                scene.rule((x.at(*bound), upper), (x.at(*bound), lower), Colour::INK);
            }
            let at = |value| (x.at(value), middle);
            if let Some(before) = before.filter(|before| before.is_finite()) {
                scene.rule(at(before), at(mark.value), Colour::MUTED);
                scene.disc(at(before), 5.0, Colour::MUTED);
                scene.disc(at(before), 3.0, Colour::PAPER);
            }
            if mark.value.is_finite() {
                scene.disc(at(mark.value), 5.0, mark.colour);
                scene.whisker(at(mark.interval[0]), at(mark.interval[1]));
            }
        }
        note_omitted(scene, Slot { top: bottom, ..slot }, shown.len(), self.rows.len(), "rows")
    }
}

/// A scale that takes in 0 and every bound and value, with room to see past the outermost.
fn span(rows: &[Bounded]) -> (f64, f64) {
    let values = rows
        .iter()
        .flat_map(|row| row.range.into_iter().chain(row.mark.interval).chain(row.before));
    let (low, high) = (values.filter(|value| value.is_finite()))
        .fold((0.0, 0.0), |(low, high), value| (value.min(low), value.max(high)));
    let reach = |end: f64| ceiling(end + (high - low) / 20.0);
    (if low < 0.0 { -reach(-low) } else { 0.0 }, reach(high))
}
