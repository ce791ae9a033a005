//! The layout that horizontal bars share: a name on the left, a bar, and figures on the right.

use super::Colour;
use super::font::Font;
use super::frame::Frame;
use super::ruler::Ruler;
use super::scene::{Anchor, Scene, Slot};

pub(super) const MAX_ROWS: usize = 256;
const GAP: f64 = 12.0;

/// The text of one row.
pub(super) struct Row<'a> {
    pub(super) label: &'a str,
    /// Set in right-aligned columns.
    pub(super) figures: Vec<String>,
    pub(super) note: &'a str,
}

/// Where the bars go.
pub(super) struct Rows {
    pub(super) frame: Frame,
    pitch: f64,
}

impl Rows {
    /// Draws the text of `rows`, with `headings` above their figures.
    pub(super) fn draw(scene: &mut Scene, slot: Slot, headings: &[&str], rows: &[Row<'_>]) -> Self {
        let label_width = Font::LABEL.widest(rows.iter().map(|row| row.label));
        let label_width = label_width.min(slot.width() * 0.3);
        let note_width = Font::TICK.widest(rows.iter().map(|row| row.note)).min(slot.width() * 0.2);
        let wraps = rows.iter().any(|row| {
            Font::LABEL.width(row.label) > label_width || Font::TICK.width(row.note) > note_width
        });
        let pitch = match rows.len() {
            0..=4 => 46.0,
            _ if wraps => 40.0,
            5..=16 => 30.0,
            _ => 22.0,
        };
        let top = slot.top + if headings.is_empty() { 0.0 } else { 14.0 };
        let middle = |index: usize| top + (index as f64 + 0.5) * pitch;

        let notes_left = slot.right - note_width;
        let left = (slot.left + label_width + GAP).round();
        for (index, row) in rows.iter().enumerate() {
            if rows.len() > 4 && index % 2 == 0 {
                let (from, to) = (middle(index) - pitch / 2.0, middle(index) + pitch / 2.0);
                scene.rect((slot.left - 6.0, from), (slot.right + 6.0, to), Colour::WASH);
            }
            for (x, words, font, width, anchor) in [
                (left - GAP, row.label, Font::LABEL, label_width, Anchor::End),
                (notes_left, row.note, Font::TICK, note_width, Anchor::Start),
            ] {
                let lines = font.wrap(words, width, 2);
                let top = middle(index) - font.line_height() * lines.len() as f64 / 2.0;
                scene.lines((x, top), &lines, font, anchor);
            }
        }

        let mut right = if note_width > 0.0 { notes_left - GAP } else { slot.right };
        for column in (0..rows.iter().map(|row| row.figures.len()).max().unwrap_or(0)).rev() {
            let figures =
                || rows.iter().map(|row| row.figures.get(column).map_or("", String::as_str));
            let heading = Font::TICK.fit(headings.get(column).unwrap_or(&""), 80.0);
            scene.text((right, top - 10.0), &heading, Font::TICK, Anchor::End);
            let width = Font::LABEL.widest(figures()).max(Font::TICK.width(&heading));
            let width = width.min(slot.width() * 0.3);
            for (index, figure) in figures().enumerate() {
                let figure = Font::LABEL.fit(figure, width);
                scene.text((right, middle(index)), &figure, Font::LABEL, Anchor::End);
            }
            right -= width + GAP;
        }
        let bottom = top + pitch * rows.len() as f64;
        Self { frame: Frame { left, right: right.round() - 6.0, top, bottom }, pitch }
    }

    /// The top, middle and bottom of a row's bar.
    pub(super) fn bar(&self, index: usize) -> (f64, f64, f64) {
        let middle = self.frame.top + (index as f64 + 0.5) * self.pitch;
        let half = (self.pitch * 0.3).round();
        (middle - half, middle, middle + half)
    }

    /// Draws grid lines and a scale below the rows. Returns it, and the bottom of its text.
    pub(super) fn scale(
        &self,
        scene: &mut Scene,
        name: &str,
        values: (f64, f64),
        label: impl Fn(f64) -> String,
    ) -> (Ruler, f64) {
        let Frame { left, right, top, bottom } = self.frame;
        let x = Ruler { values, pixels: (left, right) };
        for value in x.ticks(60.0, 0.0) {
            let colour = if value == 0.0 { Colour::MUTED } else { Colour::GRID };
            scene.rule((x.at(value), top), (x.at(value), bottom + 3.0), colour);
            scene.text((x.at(value), bottom + 14.0), &label(value), Font::TICK, Anchor::Middle);
        }
        (x, self.frame.name_below(scene, bottom + 22.0, name))
    }
}

/// Owns up to whatever did not fit, and returns the new bottom.
pub(super) fn note_omitted(
    scene: &mut Scene,
    slot: Slot,
    shown: usize,
    all: usize,
    of: &str,
) -> f64 {
    if shown == all {
        return slot.top;
    }
    let note = format!("Only the first {shown} of {all} {of} are shown.");
    scene.paragraph(Slot { top: slot.top + 6.0, ..slot }, &note, Font::LABEL, 1)
}
