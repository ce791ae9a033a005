//! Paints a drawing as PNG, in the embedded typeface.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::ops::Range;
use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, GlyphId};

use super::Colour;
use super::drawing::{BAND_OPACITY, Dot, Drawing, Shape, Text};
use super::font::Font;

/// Glyphs stand at this many places within a dot, so that spacing stays even.
const PHASES: u8 = 4;

static FACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [notosans::REGULAR_TTF, notosans::BOLD_TTF]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the embedded fonts are valid"))
});

/// The dots that a glyph touches, from its origin, and how much of each it covers.
type Coverage = Vec<(Dot, f32)>;

pub(super) fn paint(drawing: &Drawing) -> io::Result<Vec<u8>> {
    let (width, height) = drawing.size;
    let mut canvas = Canvas::blank(width.cast_signed(), height.cast_signed());
    let mut glyphs = Glyphs::default();
    drawing.shapes.iter().for_each(|shape| canvas.shape(shape, &mut glyphs));

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.dots.as_flattened())?;
    writer.finish()?;
    Ok(file)
}

/// The letters that are painted as boxes.
pub(super) fn missing_letters(drawing: &Drawing) -> BTreeSet<char> {
    let letters = drawing.texts().flat_map(|text| text.words.chars().map(|c| (text.font, c)));
    letters.filter(|&(font, c)| Face::of(font).lacks(c)).map(|(_, c)| c).collect()
}

/// Anything painted past its edges is dropped.
struct Canvas {
    width: i32,
    height: i32,
    dots: Vec<[u8; 3]>,
}

impl Canvas {
    fn blank(width: i32, height: i32) -> Self {
        Self { width, height, dots: vec![Colour::PAPER.rgb(); width as usize * height as usize] }
    }

    fn shape(&mut self, shape: &Shape, glyphs: &mut Glyphs) {
        match shape {
            Shape::Rect { from, to, colour } => {
                (from.1..to.1).for_each(|y| self.span(from.0..to.0, y).fill(colour.rgb()));
            }
            Shape::Band { outline, colour } => self.band(outline, *colour),
            Shape::Line { points, width, colour } => {
                for ends in points.windows(2) {
                    self.stroke(ends[0], ends[1], f64::from(*width) / 2.0, *colour);
                }
            }
            Shape::Disc { centre, radius, colour } => {
                self.stroke(*centre, *centre, f64::from(*radius), *colour);
            }
            Shape::Text(text) => self.text(text, glyphs),
        }
    }

    /// Tints the inside of a polygon: in each row, from every other crossing of it to the next.
    fn band(&mut self, outline: &[Dot], colour: Colour) {
        let mut crossings: Vec<(i32, i32)> = Vec::new();
        for (a, b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let slope = f64::from(b.0 - a.0) / f64::from(b.1 - a.1);
            let x_at = |y: i32| a.0 + (slope * (f64::from(y - a.1) + 0.5)).round() as i32;
            crossings.extend((a.1.min(b.1)..a.1.max(b.1)).map(|y| (y, x_at(y))));
        }
        crossings.sort_unstable();
        for &[(y, left), (_, right)] in crossings.as_chunks().0 {
            self.tint(left..right, y, colour, BAND_OPACITY);
        }
    }

    /// Covers everything within `radius` of the segment from `a` to `b`.
    fn stroke(&mut self, a: Dot, b: Dot, radius: f64, colour: Colour) {
        let (run, rise) = (f64::from(b.0 - a.0), f64::from(b.1 - a.1));
        let length_squared = (run * run + rise * rise).max(1.0);
        let reach = radius as i32 + 1;
        for y in a.1.min(b.1) - reach..a.1.max(b.1) + reach {
            // Only the part of the segment within reach of this row can touch it.
            let x_at = |y: i32| a.0 + (run * (f64::from(y - a.1) / rise).clamp(0.0, 1.0)) as i32;
            let (p, q) =
                if a.1 == b.1 { (a.0, b.0) } else { (x_at(y - reach), x_at(y + reach + 1)) };
            for x in p.min(q) - reach..=p.max(q) + reach {
                let (dx, dy) = (f64::from(x - a.0) + 0.5, f64::from(y - a.1) + 0.5);
                let along = ((dx * run + dy * rise) / length_squared).clamp(0.0, 1.0);
                let (dx, dy) = (dx - along * run, dy - along * rise);
                self.tint(x..x + 1, y, colour, radius + 0.5 - (dx * dx + dy * dy).sqrt());
            }
        }
    }

    fn text(&mut self, text: &Text, glyphs: &mut Glyphs) {
        let (font, face, (x, y)) = (text.font, Face::of(text.font), text.baseline);
        let mut pen =
            -text.anchor.lead() * text.words.chars().map(|c| face.advance(c)).sum::<f64>();
        for c in text.words.chars() {
            let start = pen.floor();
            let phase = ((pen - start) * f64::from(PHASES)) as u8;
            let coverage = glyphs.entry((font.size.to_bits(), font.bold, c, phase));
            for &((along, down), share) in &*coverage.or_insert_with(|| face.coverage(c, phase)) {
                let along = along + start as i32;
                let (x, y) =
                    if text.upright { (x + down, y - along - 1) } else { (x + along, y + down) };
                self.tint(x..x + 1, y, font.colour, f64::from(share));
            }
            pen += face.advance(c);
        }
    }

    /// Moves some dots of a row a `share` of the way to `colour`.
    fn tint(&mut self, columns: Range<i32>, y: i32, colour: Colour, share: f64) {
        let share = (share.clamp(0.0, 1.0) * 256.0) as u32;
        for dot in self.span(columns, y) {
            for (old, new) in dot.iter_mut().zip(colour.rgb()) {
                *old = ((u32::from(*old) * (256 - share) + u32::from(new) * share) / 256) as u8;
            }
        }
    }

    fn span(&mut self, columns: Range<i32>, y: i32) -> &mut [[u8; 3]] {
        if !(0..self.height).contains(&y) {
            return &mut [];
        }
        let index = |x: i32| y as usize * self.width as usize + x.clamp(0, self.width) as usize;
        let (start, end) = (index(columns.start), index(columns.end));
        &mut self.dots[start..end]
    }
}

/// Each glyph is rasterised once for its size, weight and phase.
type Glyphs = HashMap<(u64, bool, char, u8), Coverage>;

/// The embedded typeface in one size and weight.
#[derive(Clone, Copy)]
pub(super) struct Face {
    outlines: &'static FontRef<'static>,
    /// The size of one of its design units.
    unit: f64,
}

impl Face {
    pub(super) fn of(font: Font) -> Self {
        let outlines = &FACES[usize::from(font.bold)];
        let unit = outlines.units_per_em().map_or(0.0, |units| font.size / f64::from(units));
        Self { outlines, unit }
    }

    pub(super) fn lacks(self, c: char) -> bool {
        self.outlines.glyph_id(c) == GlyphId(0)
    }

    pub(super) fn advance(self, c: char) -> f64 {
        f64::from(self.outlines.h_advance_unscaled(self.outlines.glyph_id(c))) * self.unit
    }

    fn coverage(self, c: char, phase: u8) -> Coverage {
        let scale = self.unit as f32 * self.outlines.height_unscaled();
        let origin = (f32::from(phase) / f32::from(PHASES), 0.0);
        let glyph = self.outlines.glyph_id(c).with_scale_and_position(scale, origin);
        let mut coverage = Coverage::new();
        if let Some(outline) = self.outlines.outline_glyph(glyph) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, share| {
                let dot = (corner.x as i32 + x.cast_signed(), corner.y as i32 + y.cast_signed());
                coverage.extend((share > 0.004).then_some((dot, share)));
            });
        }
        coverage
    }
}
