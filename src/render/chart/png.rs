//! Paints a drawing as PNG.
//!
//! plotters fills the shapes and blends the dots. The coverage of lines and glyphs is worked out
//! here, because its thick lines are jagged and its text ignores side bearings.

use std::collections::HashMap;
use std::io;

use ab_glyph::{Font as _, GlyphId};
use plotters::prelude::{BitMapBackend, Color, DrawingBackend};

use super::Colour;
use super::drawing::{BAND_OPACITY, Dot, Drawing, Shape, Text};
use super::font::Font;

/// Glyphs stand at this many places within a dot, so that spacing stays even.
const PHASES: u8 = 4;

/// The dots that a glyph touches, from its origin, and how much of each it covers.
type Coverage = Vec<(Dot, f32)>;

pub(super) fn paint(drawing: &Drawing) -> io::Result<Vec<u8>> {
    let (width, height) = drawing.size;
    let mut rgb = vec![u8::MAX; width as usize * height as usize * 3];
    let mut canvas = Canvas(BitMapBackend::with_buffer(&mut rgb, drawing.size));
    let mut glyphs = Glyphs::default();
    for shape in &drawing.shapes {
        canvas.shape(shape, &mut glyphs)?;
    }
    drop(canvas);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    Ok(file)
}

struct Canvas<'a>(BitMapBackend<'a>);

impl Canvas<'_> {
    fn shape(&mut self, shape: &Shape, glyphs: &mut Glyphs) -> io::Result<()> {
        match shape {
            Shape::Rect { from, to, colour } => {
                self.0.draw_rect(*from, *to, &colour.rgb(), true).map_err(io::Error::other)
            }
            Shape::Band { outline, colour } => {
                let tint = colour.rgb().mix(BAND_OPACITY);
                self.0.fill_polygon(outline.iter().copied(), &tint).map_err(io::Error::other)
            }
            Shape::Line { points, width, colour } => points.windows(2).try_for_each(|ends| {
                self.stroke(ends[0], ends[1], f64::from(*width) / 2.0, *colour)
            }),
            Shape::Disc { centre, radius, colour } => {
                self.stroke(*centre, *centre, f64::from(*radius), *colour)
            }
            Shape::Text(text) => self.text(text, glyphs),
        }
    }

    /// Covers everything within `radius` of the segment from `a` to `b`.
    fn stroke(&mut self, a: Dot, b: Dot, radius: f64, colour: Colour) -> io::Result<()> {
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
                self.blend((x, y), colour, radius + 0.5 - (dx * dx + dy * dy).sqrt())?;
            }
        }
        Ok(())
    }

    fn text(&mut self, text: &Text, glyphs: &mut Glyphs) -> io::Result<()> {
        let (font, (x, y)) = (text.font, text.baseline);
        let ids = || text.words.chars().map(|c| font.face().glyph_id(c));
        let mut pen = -text.anchor.lead() * ids().map(|id| font.advance(id)).sum::<f64>();
        for id in ids() {
            let start = pen.floor();
            let phase = ((pen - start) * f64::from(PHASES)) as u8;
            for &((along, down), share) in glyphs.coverage(font, id, phase) {
                let along = along + start as i32;
                let at =
                    if text.upright { (x + down, y - along - 1) } else { (x + along, y + down) };
                self.blend(at, font.colour, f64::from(share))?;
            }
            pen += font.advance(id);
        }
        Ok(())
    }

    fn blend(&mut self, at: Dot, colour: Colour, share: f64) -> io::Result<()> {
        if share <= 0.0 {
            return Ok(());
        }
        let tint = colour.rgb().mix(share.min(1.0)).to_backend_color();
        self.0.draw_pixel(at, tint).map_err(io::Error::other)
    }
}

/// Each glyph is rasterised once for its size, weight and phase.
#[derive(Default)]
struct Glyphs(HashMap<(u64, bool, GlyphId, u8), Coverage>);

impl Glyphs {
    fn coverage(&mut self, font: Font, id: GlyphId, phase: u8) -> &Coverage {
        self.0.entry((font.size.to_bits(), font.bold, id, phase)).or_insert_with(|| {
            let scale = font.unit() as f32 * font.face().height_unscaled();
            let glyph =
                id.with_scale_and_position(scale, (f32::from(phase) / f32::from(PHASES), 0.0));
            let mut coverage = Coverage::new();
            if let Some(outline) = font.face().outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, share| {
                    let dot =
                        (corner.x as i32 + x.cast_signed(), corner.y as i32 + y.cast_signed());
                    coverage.extend((share > 0.004).then_some((dot, share)));
                });
            }
            coverage
        })
    }
}
