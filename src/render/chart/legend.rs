//! Says what the colours mean. Each function returns the top of what follows it.

use std::collections::HashSet;

use super::drawing::{Anchor, Area, Drawing, Point};
use super::font::Font;
use super::{Colour, Series};

/// Beyond this many entries, the colours of an ordered legend are read as a ramp.
const MAX_ORDERED: usize = 12;
const MAX_LISTED: usize = 32;
const ROW: f64 = 20.0;
const SWATCH: f64 = 12.0;
const BELOW: f64 = 16.0;

pub(super) type LegendItem<'a> = (&'a str, Colour);

/// The named entries, each once, in order of first appearance.
pub(super) fn distinct<'a>(
    entries: impl IntoIterator<Item = LegendItem<'a>>,
) -> Vec<LegendItem<'a>> {
    let mut seen = HashSet::new();
    entries.into_iter().filter(|(name, _)| !name.is_empty() && seen.insert(*name)).collect()
}

pub(super) fn of<'a>(series: impl IntoIterator<Item = &'a Series>) -> Vec<LegendItem<'a>> {
    distinct(series.into_iter().map(|series| (series.name.as_str(), series.colour)))
}

/// Swatches and names, flowing over as many rows as they need.
pub(super) fn list(
    drawing: &mut Drawing,
    slot: Area,
    title: &str,
    entries: &[LegendItem<'_>],
) -> f64 {
    if entries.is_empty() {
        return slot.top + 6.0;
    }
    let (mut x, top) = after_title(drawing, slot, title, 0.0);
    let mut y = top + ROW / 2.0;
    let more = format!("and {} more", entries.len().saturating_sub(MAX_LISTED));
    let more = (entries.len() > MAX_LISTED).then_some((more.as_str(), Colour::PAPER));
    for (name, colour) in entries.iter().copied().take(MAX_LISTED).chain(more) {
        let lines = Font::LABEL.wrap(name, slot.width() - 2.0 * SWATCH, 4);
        let width = SWATCH + 6.0 + Font::LABEL.widest(&lines);
        if x + width > slot.right {
            (x, y) = (slot.left, y + ROW);
        }
        let (top, bottom) = (y - SWATCH / 2.0, y + SWATCH / 2.0);
        drawing.rect((x - 1.0, top - 1.0), (x + SWATCH + 1.0, bottom + 1.0), Colour::NEUTRAL);
        drawing.rect((x, top), (x + SWATCH, bottom), colour);
        for (line, words) in lines.iter().enumerate() {
            y += if line > 0 { Font::LABEL.line_height() } else { 0.0 };
            drawing.text((x + SWATCH + 6.0, y), words, Font::LABEL, Anchor::Start);
        }
        x = if lines.len() > 1 { slot.right } else { (x + width + 14.0).round() };
    }
    y + ROW / 2.0 + BELOW
}

/// A [`list`], or a [`ramp`] if there are too many entries to tell apart.
pub(super) fn ordered(
    drawing: &mut Drawing,
    slot: Area,
    title: &str,
    entries: &[LegendItem<'_>],
) -> f64 {
    if entries.len() <= MAX_ORDERED {
        return list(drawing, slot, title, entries);
    }
    let colours: Vec<Colour> = entries.iter().map(|&(_, colour)| colour).collect();
    let middle = |index: usize| (index as f64 + 0.5) / entries.len() as f64;
    // Evenly spread marks take in both ends, and the centre of a ramp that has one.
    let marks = (0..=4).map(|quarter| quarter * (entries.len() - 1) / 4);
    ramp(
        drawing,
        slot,
        title,
        &colours,
        marks.map(|index| (middle(index), entries[index].0.into())),
    )
}

/// A bar of colours, with up to five evenly spread labels at fractions of its length.
pub(super) fn ramp(
    drawing: &mut Drawing,
    slot: Area,
    title: &str,
    colours: &[Colour],
    marks: impl IntoIterator<Item = (f64, String)>,
) -> f64 {
    let (left, top) = after_title(drawing, slot, title, 360.0);
    let marks: Vec<_> = marks.into_iter().collect();
    let widest = Font::TICK.widest(marks.iter().map(|(_, label)| label));
    let room = widest.min((slot.right - left).min(475.0) / marks.len() as f64 - 4.0).max(64.0);
    let (left, top, bottom) = (left + room / 2.0, top + 4.0, top + 4.0 + SWATCH);
    let length = (slot.right - room / 2.0 - left).min(380.0);
    let edge = |index: usize| left + length * index as f64 / colours.len() as f64;
    for (index, &colour) in colours.iter().enumerate() {
        drawing.rect((edge(index), top), (edge(index + 1), bottom), colour);
    }
    for (fraction, label) in marks {
        let x = left + length * fraction;
        drawing.rule((x, bottom + 0.5), (x, bottom + 3.0), Colour::NEUTRAL);
        drawing.text((x, bottom + 12.0), &Font::TICK.fit(&label, room), Font::TICK, Anchor::Middle);
    }
    bottom + ROW + BELOW
}

/// Draws the title, and returns where the rest begins: beside it if that leaves `room`, else below.
fn after_title(drawing: &mut Drawing, slot: Area, title: &str, room: f64) -> Point {
    let font = Font { bold: true, ..Font::LABEL };
    let end = (slot.left + font.width(title) + 10.0).round();
    if title.is_empty() {
        (slot.left, slot.top)
    } else if end + room <= slot.right {
        drawing.text((slot.left, slot.top + ROW / 2.0), title, font, Anchor::Start);
        (end, slot.top)
    } else {
        (slot.left, drawing.paragraph(slot, title, font, 4))
    }
}
