//! The rectangle that holds a plot's data, and the axes along its left and bottom.

use super::drawing::{Anchor, Area, Drawing};
use super::font::Font;
use super::ruler::{Ruler, number, percent_tick};
use super::{ChartAxis, Colour};

const GAP: f64 = 8.0;
/// Category labels up to this wide are thinned out when crowded; wider ones are stood upright.
const SHORT_LABEL: f64 = 32.0;
const LONG_LABEL: f64 = 240.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) left: f64,
    pub(super) right: f64,
    pub(super) top: f64,
    pub(super) bottom: f64,
}

impl Frame {
    /// Draws a scale from 0 to `ceiling` up the left, with grid lines.
    pub(super) fn percents(
        drawing: &mut Drawing,
        slot: Area,
        name: &str,
        ceiling: f64,
    ) -> (Self, Ruler) {
        let y = Ruler { values: (0.0, ceiling), pixels: (slot.top + slot.height, slot.top) };
        let ticks: Vec<_> = y.ticks(36.0, 0.0).map(|at| (y.at(at), percent_tick(at))).collect();
        let width = Font::TICK.widest(ticks.iter().map(|(_, label)| label));
        let frame = Self::beside(drawing, slot, name, width);
        for (y, label) in &ticks {
            drawing.text((frame.left - GAP, *y), label, Font::TICK, Anchor::End);
        }
        drawing.rect((frame.left, frame.top), (frame.right, frame.bottom), Colour::PLOT);
        for (index, &(y, _)) in ticks.iter().enumerate() {
            let colour = if index == 0 { Colour::NEUTRAL } else { Colour::GRID };
            drawing.rule((frame.left, y), (frame.right, y), colour);
        }
        (frame, y)
    }

    /// Draws `name` up the left, and leaves `label_width` between it and the frame.
    fn beside(drawing: &mut Drawing, slot: Area, name: &str, label_width: f64) -> Self {
        let mut left = slot.left;
        for line in Font::LABEL.wrap(name, slot.height, 3) {
            let centre = (left + Font::LABEL.size / 2.0, slot.top + slot.height / 2.0);
            drawing.upright_text(centre, &line, Font::LABEL, Anchor::Middle);
            left += Font::LABEL.line_height();
        }
        left = (left + 4.0 + label_width + GAP).round();
        Self { left, right: slot.right, top: slot.top, bottom: slot.top + slot.height }
    }

    pub(super) fn width(self) -> f64 {
        self.right - self.left
    }

    /// Gives each place of `axis` an equal column, centred on its index.
    pub(super) fn columns(self, axis: &ChartAxis) -> Ruler {
        Ruler { values: (-0.5, axis.len() as f64 - 0.5), pixels: (self.left, self.right) }
    }

    /// Labels [`columns`](Self::columns): wrapped, thinned out or upright, as room allows.
    pub(super) fn label_columns(self, drawing: &mut Drawing, axis: &ChartAxis) -> f64 {
        let (font, x) = (Font::TICK, self.columns(axis));
        let pitch = self.width() / axis.len().max(1) as f64;
        let widest = font.widest(&axis.labels);
        let words = axis.labels.iter().flat_map(|label| label.split(' '));
        let wraps = widest <= 4.0 * pitch && font.widest(words) <= pitch - GAP;
        let upright = !wraps && axis.numbers.is_none() && widest > SHORT_LABEL;
        let room = match (wraps, upright) {
            (true, _) => pitch,
            (_, true) => font.line_height(),
            _ => widest + GAP,
        };

        let mut bottom = self.bottom + GAP;
        for (index, label) in axis.thinned(pitch, room) {
            let at = (x.at(index as f64), self.bottom + GAP);
            let end = if upright && font.width(label) > pitch - GAP {
                let lines = font.wrap(label, LONG_LABEL, (pitch / room).clamp(1.0, 4.0) as usize);
                for (line, words) in lines.iter().enumerate() {
                    let offset = (line as f64 - (lines.len() - 1) as f64 / 2.0) * room;
                    drawing.upright_text((at.0 + offset, at.1), words, font, Anchor::End);
                }
                at.1 + font.widest(&lines)
            } else {
                let lines = font.wrap(label, room.max(pitch) - GAP, 8);
                if at.0 + font.widest(&lines) / 2.0 > self.right + super::MARGIN - 2.0 {
                    continue;
                }
                drawing.lines((at.0, at.1 - 2.0), &lines, font, Anchor::Middle)
            };
            self.tick(drawing, at.0);
            bottom = bottom.max(end);
        }
        self.name_below(drawing, bottom, &axis.name)
    }

    /// Draws a scale that spans `values` along the bottom. Returns it, and the bottom of its text.
    pub(super) fn label_scale(
        self,
        drawing: &mut Drawing,
        name: &str,
        values: &[f64],
    ) -> (Ruler, f64) {
        let mut values: Vec<f64> = values.iter().copied().filter(|at| at.is_finite()).collect();
        values.sort_by(f64::total_cmp);
        let ends = (*values.first().unwrap_or(&0.0), *values.last().unwrap_or(&0.0));
        let whole = values.iter().all(|value| value.fract() == 0.0);
        let widest = Font::TICK.widest(values.iter().copied().map(number));
        let inset = (widest / 2.0).max(2.0 * GAP);
        let x = Ruler { values: ends, pixels: (self.left + inset, self.right - inset) };

        // The values themselves are the best ticks, when there is room for them all.
        if values.windows(2).any(|pair| x.at(pair[1]) - x.at(pair[0]) < widest + GAP) {
            values = x.ticks(widest + 3.0 * GAP, if whole { 1.0 } else { 0.0 }).collect();
        }
        for value in values {
            self.tick(drawing, x.at(value));
            drawing.text(
                (x.at(value), self.bottom + 14.0),
                &number(value),
                Font::TICK,
                Anchor::Middle,
            );
        }
        (x, self.name_below(drawing, self.bottom + 22.0, name))
    }

    pub(super) fn name_below(self, drawing: &mut Drawing, top: f64, name: &str) -> f64 {
        let lines = Font::LABEL.wrap(name, self.width(), 5);
        let at = (f64::midpoint(self.left, self.right), top + 4.0);
        drawing.lines(at, &lines, Font::LABEL, Anchor::Middle)
    }

    fn tick(self, drawing: &mut Drawing, x: f64) {
        drawing.rule((x, self.bottom + 0.5), (x, self.bottom + 3.5), Colour::NEUTRAL);
    }
}

/// The places of an axis as they go up the left of a frame, the first lowest.
pub(super) struct RowLabels<'a> {
    axis: &'a ChartAxis,
    /// Each place's label, wrapped.
    lines: Vec<Vec<String>>,
}

impl<'a> RowLabels<'a> {
    pub(super) fn new(axis: &'a ChartAxis, slot: Area) -> Self {
        let wrap = |label: &String| Font::TICK.wrap(label, slot.width() * 0.33, 6);
        Self { axis, lines: axis.labels.iter().map(wrap).collect() }
    }

    /// About the room that they take from the frame, with the axis's name.
    pub(super) fn width(&self) -> f64 {
        let name = Font::LABEL.wrap(&self.axis.name, 112.0, 3).len() as f64;
        name * Font::LABEL.line_height() + 5.0 + self.widest() + GAP
    }

    /// The height of a row in which any label fits.
    pub(super) fn height(&self) -> f64 {
        self.lines.iter().map(Vec::len).max().unwrap_or(1) as f64 * Font::TICK.line_height() + 4.0
    }

    /// Draws as many as fit in the height of `slot`, and returns the frame beside them.
    pub(super) fn draw(&self, drawing: &mut Drawing, slot: Area) -> Frame {
        let frame = Frame::beside(drawing, slot, &self.axis.name, self.widest());
        let pitch = slot.height / self.axis.len().max(1) as f64;
        for (row, _) in self.axis.thinned(pitch, self.height() - 2.0) {
            let lines = &self.lines[row];
            let middle = frame.bottom - (row as f64 + 0.5) * pitch;
            let top = middle - lines.len() as f64 * Font::TICK.line_height() / 2.0;
            drawing.lines((frame.left - GAP, top), lines, Font::TICK, Anchor::End);
        }
        frame
    }

    fn widest(&self) -> f64 {
        Font::TICK.widest(self.lines.iter().flatten())
    }
}
