//! A chart as a list of shapes, which the SVG and the PNG both paint.
//!
//! Layout is in CSS pixels. Shapes are kept in whole dots, two to the pixel.

use std::ops::Range;

use super::Colour;
use super::font::Font;
use crate::text::escape::visible;

pub(super) const DOTS_PER_PIXEL: f64 = 2.0;
pub(super) const BAND_OPACITY: f64 = 0.2;

pub(super) type Point = (f64, f64);
pub(super) type Dot = (i32, i32);

/// Where something may draw. It takes what room it needs below `top`, and returns its bottom.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub(super) left: f64,
    pub(super) right: f64,
    pub(super) top: f64,
    /// The height to give the data, labels aside.
    pub(super) height: f64,
}

impl Area {
    pub(super) fn width(self) -> f64 {
        self.right - self.left
    }

    /// Whether things that could stand side by side must go one above the other, as on a phone.
    pub(super) fn is_narrow(self) -> bool {
        self.width() < 480.0
    }
}

/// Which part of a text stands at its position, along the direction of reading.
#[derive(Clone, Copy, Debug)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// The share of the text that comes before its position.
    pub(super) fn lead(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

/// One line of text, standing on `baseline`. Upright text reads from bottom to top.
#[derive(Debug)]
pub(super) struct Text {
    pub(super) words: String,
    pub(super) baseline: Dot,
    /// Sized in dots.
    pub(super) font: Font,
    pub(super) anchor: Anchor,
    pub(super) upright: bool,
}

#[derive(Debug)]
pub(super) enum Shape {
    /// Includes `from` and excludes `to`.
    Rect {
        from: Dot,
        to: Dot,
        colour: Colour,
    },
    Line {
        points: Vec<Dot>,
        width: u32,
        colour: Colour,
    },
    Disc {
        centre: Dot,
        radius: u32,
        colour: Colour,
    },
    /// A translucent polygon.
    Band {
        outline: Vec<Dot>,
        colour: Colour,
    },
    Text(Text),
}

impl Shape {
    /// Whether any of it may lie between two heights.
    pub(super) fn touches(&self, rows: &Range<i32>) -> bool {
        let (middle, reach) = match self {
            Self::Rect { from, to, .. } => return from.1 < rows.end && rows.start < to.1,
            Self::Line { points, .. } | Self::Band { outline: points, .. } => {
                return points.iter().any(|dot| dot.1 <= rows.end)
                    && points.iter().any(|dot| rows.start <= dot.1);
            }
            Self::Disc { centre, radius, .. } => (centre.1, radius.cast_signed()),
            Self::Text(Text { words, baseline, font, upright, .. }) => {
                (baseline.1, if *upright { font.width(words) } else { font.size } as i32)
            }
        };
        middle - reach < rows.end && rows.start < middle + reach
    }
}

#[derive(Debug, Default)]
pub(super) struct Drawing {
    pub(super) size: (u32, u32),
    pub(super) shapes: Vec<Shape>,
    /// The index of each value that can be pointed at, and two opposite corners of its place.
    pub(super) spots: Vec<(usize, Point, Point)>,
    /// What the line across a heatmap is, if one was drawn.
    pub(super) front: Option<&'static str>,
    /// The heights at which a printed page may end.
    breaks: Vec<i32>,
}

impl Drawing {
    pub(super) fn set_size(&mut self, width: f64, height: f64) {
        self.size = (length(width.ceil()), length(height.ceil()));
    }

    /// All of its height, in dots.
    pub(super) fn rows(&self) -> Range<i32> {
        0..self.size.1.cast_signed()
    }

    pub(super) fn allow_break(&mut self, y: f64) {
        self.breaks.push(length(y).cast_signed());
    }

    /// The drawing from top to bottom: in one piece if it is no taller than `whole`, and otherwise
    /// in pieces no taller than `piece` where its breaks allow.
    pub(super) fn pieces(&self, whole: f64, piece: f64) -> Vec<Range<i32>> {
        let height = if self.size.1 <= length(whole) { whole } else { piece };
        let mut ends = self.breaks.clone();
        ends.sort_unstable();
        ends.push(self.size.1.cast_signed());
        let mut pieces: Vec<Range<i32>> = Vec::new();
        for end in ends {
            match pieces.last_mut() {
                Some(last) if f64::from(end - last.start) <= height * DOTS_PER_PIXEL => {
                    last.end = end;
                }
                last => {
                    let start = last.map_or(0, |last| last.end);
                    pieces.push(start..end);
                }
            }
        }
        pieces
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &Text> {
        self.shapes.iter().filter_map(|shape| match shape {
            Shape::Text(text) => Some(text),
            _ => None,
        })
    }

    /// A rectangle between opposite corners. It is dropped if it covers no dot, and joined to the
    /// last if it continues it, so a picture's size does not grow with its data.
    pub(super) fn rect(&mut self, a: Point, b: Point, colour: Colour) {
        let (a, b) = (dot(a), dot(b));
        let (from, to) = ((a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0), a.1.max(b.1)));
        if from.0 == to.0 || from.1 == to.1 {
            return;
        }
        match self.shapes.last_mut() {
            Some(Shape::Rect { from: start, to: end, colour: last })
                if (*last, start.1, *end) == (colour, from.1, (from.0, to.1)) =>
            {
                *end = to;
            }
            _ => self.shapes.push(Shape::Rect { from, to, colour }),
        }
    }

    /// A horizontal or vertical line, one pixel thick.
    pub(super) fn rule(&mut self, a: Point, b: Point, colour: Colour) {
        let (low, high) = ((a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0), a.1.max(b.1)));
        self.rect((low.0 - 0.5, low.1 - 0.5), (high.0 + 0.5, high.1 + 0.5), colour);
    }

    /// A horizontal dashed line.
    pub(super) fn dashes(&mut self, (left, y): Point, right: f64, colour: Colour) {
        for x in (0..).map(|dash| left + 8.0 * f64::from(dash)).take_while(|&x| x < right) {
            self.rule((x, y), (right.min(x + 4.0), y), colour);
        }
    }

    /// Marks an interval from `a` to `b`, horizontal or vertical, unless it is too short to see.
    pub(super) fn whisker(&mut self, a: Point, b: Point) {
        if (a.0 - b.0).abs() + (a.1 - b.1).abs() >= 2.5 {
            let cap = if a.1 == b.1 { (0.0, 3.0) } else { (3.0, 0.0) };
            self.rule(a, b, Colour::INK);
            for (x, y) in [a, b] {
                self.rule((x - cap.0, y - cap.1), (x + cap.0, y + cap.1), Colour::INK);
            }
        }
    }

    pub(super) fn line(&mut self, points: Vec<Point>, width: f64, colour: Colour) {
        self.shapes.push(Shape::Line { points: dots(points), width: length(width), colour });
    }

    pub(super) fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.shapes.push(Shape::Disc { centre: dot(centre), radius: length(radius), colour });
    }

    pub(super) fn band(&mut self, outline: Vec<Point>, colour: Colour) {
        self.shapes.push(Shape::Band { outline: dots(outline), colour });
    }

    /// A line of text, centred vertically on `y`.
    pub(super) fn text(&mut self, (x, y): Point, words: &str, font: Font, anchor: Anchor) {
        self.push_text((x, y + half_capital(font)), words, font, anchor, false);
    }

    /// A line of text that reads upward, centred horizontally on `x`.
    pub(super) fn upright_text(&mut self, (x, y): Point, words: &str, font: Font, anchor: Anchor) {
        self.push_text((x + half_capital(font), y), words, font, anchor, true);
    }

    /// Lines of text from `top` down. Returns their bottom.
    pub(super) fn lines(
        &mut self,
        (x, top): Point,
        lines: &[String],
        font: Font,
        at: Anchor,
    ) -> f64 {
        lines.iter().fold(top, |top, line| {
            self.text((x, top + font.line_height() / 2.0), line, font, at);
            top + font.line_height()
        })
    }

    /// Wrapped text across `slot`. Returns its bottom.
    pub(super) fn paragraph(
        &mut self,
        slot: Area,
        words: &str,
        font: Font,
        max_lines: usize,
    ) -> f64 {
        let lines = font.wrap(words, slot.width(), max_lines);
        self.lines((slot.left, slot.top), &lines, font, Anchor::Start)
    }

    fn push_text(&mut self, at: Point, words: &str, font: Font, anchor: Anchor, upright: bool) {
        if !words.is_empty() {
            let font = Font { size: font.size * DOTS_PER_PIXEL, ..font };
            let words = visible(words).into_owned();
            self.shapes.push(Shape::Text(Text { words, baseline: dot(at), font, anchor, upright }));
        }
    }
}

fn half_capital(font: Font) -> f64 {
    font.size * 0.36
}

fn length(pixels: f64) -> u32 {
    (pixels * DOTS_PER_PIXEL).round() as u32
}

fn dot((x, y): Point) -> Dot {
    (length(x).cast_signed(), length(y).cast_signed())
}

fn dots(points: Vec<Point>) -> Vec<Dot> {
    let mut dots: Vec<Dot> = points.into_iter().map(dot).collect();
    dots.dedup();
    dots
}
