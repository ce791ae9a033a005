//! The layout that horizontal bars share: a name on the left, a bar, and figures on the right.
//! In a narrow chart the name goes above the bar, and so do figures that would crowd it out.

use super::Colour;
use super::drawing::{Anchor, Area, Drawing, Point};
use super::font::Font;
use super::frame::Frame;
use super::ruler::Ruler;

pub(super) const MAX_ROWS: usize = 256;
const GAP: f64 = 12.0;
/// A shorter bar is not worth keeping beside its figures.
const SHORTEST_BAR: f64 = 90.0;
/// What the last label of the scale needs beyond its mark.
const HALF_A_TICK: f64 = 24.0;

/// The text of one row.
pub(super) struct BarText<'a> {
    pub(super) label: &'a str,
    /// Set in right-aligned columns.
    pub(super) figures: Vec<String>,
    pub(super) note: &'a str,
}

/// Where the bars go.
pub(super) struct BarRows {
    pub(super) frame: Frame,
    /// The height of a row.
    pitch: f64,
    /// How much of that is above its bar, for text.
    heading: f64,
    count: usize,
    /// The left and right of the whole chart.
    ends: (f64, f64),
}

impl BarRows {
    /// Draws the text of `rows`, with `headings` above their figures.
    pub(super) fn draw(
        drawing: &mut Drawing,
        slot: Area,
        headings: &[&str],
        rows: &[BarText<'_>],
    ) -> Self {
        let is_narrow = slot.is_narrow();
        let [labels, notes] = [(Font::LABEL, 0.38), (Font::TICK, 0.2)].map(|(font, share)| Words {
            font,
            width: slot.width() * if is_narrow { 1.0 } else { share },
        });
        let (label_width, label_height) = labels.size(rows.iter().map(|row| row.label));
        let (note_width, note_height) = notes.size(rows.iter().map(|row| row.note));
        let (left, right) = match is_narrow {
            true => (slot.left + GAP, slot.right),
            false if note_width > 0.0 => {
                (slot.left + label_width + GAP, slot.right - note_width - GAP)
            }
            false => (slot.left + label_width + GAP, slot.right),
        };
        let figures = FigureColumns::new(headings, rows, right - left);
        let is_beside = figures.lines == 1 && figures.width + SHORTEST_BAR <= right - left;
        let figure_height = figures.lines as f64 * FigureColumns::LINE;
        let (words, lane) = match rows.len() {
            _ if is_narrow => (label_height + note_height + 4.0, 24.0),
            0..=4 => (0.0, 46.0),
            5..=16 => (0.0, 30.0),
            _ => (0.0, 22.0),
        };
        let heading = words + if is_beside { 0.0 } else { figure_height };
        let beside = if is_narrow { 0.0 } else { label_height.max(note_height) + 4.0 };
        let pitch = heading + beside.max(lane);
        let top = slot.top + if headings.is_empty() { 0.0 } else { figure_height - 4.0 };
        let end = if is_beside { right - figures.width - 6.0 } else { right };
        let frame = Frame {
            left: left.round(),
            right: end.round().min(slot.right - HALF_A_TICK),
            top,
            bottom: top + pitch * rows.len() as f64,
        };
        let layout =
            Self { frame, pitch, heading, count: rows.len(), ends: (slot.left, slot.right) };

        figures.draw(drawing, (right, top - figure_height - 1.0), headings, Font::TICK);
        for (index, row) in rows.iter().enumerate() {
            let (from, middle) = (top + index as f64 * pitch, layout.bar(index).1);
            if index > 0 {
                drawing.allow_break(from);
            }
            if rows.len() > 4 && index % 2 == 0 {
                drawing.rect(
                    (slot.left - 6.0, from),
                    (slot.right + 6.0, from + pitch),
                    Colour::WASH,
                );
            }
            if is_narrow {
                let (label, note) = (labels.size([row.label]).1, notes.size([row.note]).1);
                let end = from + words - note;
                labels.draw(drawing, (slot.left, end - label / 2.0), row.label, Anchor::Start);
                notes.draw(drawing, (slot.left, end + note / 2.0), row.note, Anchor::Start);
            } else {
                labels.draw(drawing, (frame.left - GAP, middle), row.label, Anchor::End);
                notes.draw(drawing, (right + GAP, middle), row.note, Anchor::Start);
            }
            let top = if is_beside { middle - figure_height / 2.0 } else { from + words + 1.0 };
            figures.draw(drawing, (right, top), &row.figures, Font::LABEL);
        }
        layout
    }

    /// The top, middle and bottom of a row's bar.
    pub(super) fn bar(&self, index: usize) -> (f64, f64, f64) {
        let lane = self.pitch - self.heading;
        let middle = self.frame.top + (index + 1) as f64 * self.pitch - lane / 2.0;
        let half = (lane.min(46.0) * 0.3).round();
        (middle - half, middle, middle + half)
    }

    /// Draws grid lines and a scale below the rows. Returns it, and the bottom of its text.
    pub(super) fn scale(
        &self,
        drawing: &mut Drawing,
        name: &str,
        values: (f64, f64),
        label: impl Fn(f64) -> String,
    ) -> (Ruler, f64) {
        let Frame { left, right, top, bottom } = self.frame;
        let x = Ruler { values, pixels: (left, right) };
        for value in x.ticks(48.0, 0.0) {
            let colour = if value == 0.0 { Colour::MUTED } else { Colour::GRID };
            // Row by row, so as not to strike through any text above a bar.
            for end in (1..=self.count).map(|rows| top + rows as f64 * self.pitch) {
                let start = end - self.pitch + self.heading;
                drawing.rule((x.at(value), start), (x.at(value), end), colour);
            }
            drawing.text((x.at(value), bottom + 14.0), &label(value), Font::TICK, Anchor::Middle);
        }
        let (left, right) = if self.heading > 0.0 { self.ends } else { (left, right) };
        (x, Frame { left, right, ..self.frame }.name_below(drawing, bottom + 22.0, name))
    }
}

/// Right-aligned columns, each as wide as its widest figure, so that none is ever cut. Those that
/// do not fit on one line go on the next.
struct FigureColumns {
    /// Each column's line, and the distance from its right edge to that of them all.
    places: Vec<(usize, f64)>,
    lines: usize,
    width: f64,
}

impl FigureColumns {
    const LINE: f64 = 18.0;

    fn new(headings: &[&str], rows: &[BarText<'_>], room: f64) -> Self {
        let count = rows.iter().map(|row| row.figures.len()).max().unwrap_or(0);
        let (mut places, mut line, mut used, mut width) = (Vec::new(), 0, 0.0, 0.0_f64);
        for column in 0..count {
            let figures = Font::LABEL.widest(rows.iter().filter_map(|row| row.figures.get(column)));
            let own = figures.max(Font::TICK.widest(headings.get(column))) + GAP;
            if used > 0.0 && used + own - GAP > room {
                (line, used) = (line + 1, 0.0);
            }
            used += own;
            width = width.max(used);
            places.push((line, used));
        }
        let places = places.into_iter().map(|(line, used)| (line, width - used)).collect();
        Self { places, lines: line + 1, width }
    }

    /// Draws one text in each column, from the top right corner of them all.
    fn draw(&self, drawing: &mut Drawing, corner: Point, texts: &[impl AsRef<str>], font: Font) {
        for (text, &(line, inset)) in texts.iter().zip(&self.places) {
            let at = (corner.0 - inset, corner.1 + (line as f64 + 0.5) * Self::LINE);
            drawing.text(at, text.as_ref(), font, Anchor::End);
        }
    }
}

/// A column of text that wraps.
struct Words {
    font: Font,
    width: f64,
}

impl Words {
    fn lines(&self, text: &str) -> Vec<String> {
        self.font.wrap(text, self.width, 5)
    }

    /// The width and height in which any of `texts` fits.
    fn size<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> (f64, f64) {
        texts.into_iter().map(|text| self.lines(text)).fold((0.0, 0.0), |(width, height), lines| {
            let own_height = lines.len() as f64 * self.font.line_height();
            (self.font.widest(&lines).max(width), own_height.max(height))
        })
    }

    /// Draws `text`, centred vertically on `y`.
    fn draw(&self, drawing: &mut Drawing, (x, y): Point, text: &str, anchor: Anchor) {
        let lines = self.lines(text);
        let top = y - lines.len() as f64 * self.font.line_height() / 2.0;
        drawing.lines((x, top), &lines, self.font, anchor);
    }
}

/// Owns up to whatever did not fit, and returns the new bottom.
pub(super) fn note_omitted(
    drawing: &mut Drawing,
    slot: Area,
    shown: usize,
    all: usize,
    of: &str,
) -> f64 {
    if shown == all {
        return slot.top;
    }
    let note = format!("Only the first {shown} of {all} {of} are shown.");
    drawing.paragraph(Area { top: slot.top + 6.0, ..slot }, &note, Font::LABEL, 2)
}
