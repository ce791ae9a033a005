//! Paints a scene as SVG.

use std::io;

use plotters::prelude::{Color, DrawingBackend, FontStyle, FontTransform, IntoFont, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontDesc, TextStyle};

use super::Colour;
use super::scene::{Anchor, BAND_OPACITY, DOTS_PER_PIXEL, Dot, Scene, Shape, Text};
use crate::text::escape::xml;

const FAMILY: &str = "Noto Sans, Helvetica, Arial, sans-serif";
/// plotters divides font sizes by this, and puts the baseline `ASCENT` ems below the position.
const SIZE_PER_EM: f64 = 1.24;
const ASCENT: f64 = 0.76;

pub(super) fn paint(scene: &Scene, title: &str, description: &str) -> io::Result<String> {
    let (width, height) = scene.size;
    let mut plain = String::new();
    let mut backend = SVGBackend::with_string(&mut plain, scene.size);
    let corner = (width.cast_signed(), height.cast_signed());
    let paper = Shape::Rect { from: (0, 0), to: corner, colour: Colour::PAPER };
    for shape in [&paper].into_iter().chain(&scene.shapes) {
        match shape {
            Shape::Rect { from, to, colour } => backend.draw_rect(*from, *to, &colour.rgb(), true),
            Shape::Line { points, width, colour } => {
                backend.draw_path(points.iter().copied(), &colour.rgb().stroke_width(*width))
            }
            Shape::Disc { centre, radius, colour } => {
                backend.draw_circle(*centre, *radius, &colour.rgb(), true)
            }
            Shape::Band { outline, colour } => {
                backend.fill_polygon(outline.iter().copied(), &colour.rgb().mix(BAND_OPACITY))
            }
            Shape::Text(text) => backend.draw_text(&text.words, &style(text), position(text)),
        }
        .map_err(io::Error::other)?;
    }
    drop(backend);

    // plotters has no way to add attributes, so its opening tag gives way to ours. Users' quotes
    // and brackets are escaped by now, and cannot match these patterns.
    let body = plain.split_once('\n').map_or("", |(_, body)| body);
    let body = body
        .replace(r#" opacity="1""#, "")
        .replace(r#" stroke="none""#, "")
        .replace("<polyline ", r#"<polyline shape-rendering="auto" "#)
        .replace("<polygon ", r#"<polygon shape-rendering="auto" "#)
        .replace("<circle ", r#"<circle shape-rendering="auto" "#);
    let [shown_width, shown_height] = [width, height].map(|dots| f64::from(dots) / DOTS_PER_PIXEL);
    // Crisp edges keep seams from showing between the cells of a heatmap.
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{shown_width}\" \
         height=\"{shown_height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" \
         shape-rendering=\"crispEdges\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
         <title>{}</title>\n<desc>{}</desc>\n{body}",
        xml(title),
        xml(description),
    ))
}

fn style(text: &Text) -> TextStyle<'static> {
    let weight = if text.font.bold { FontStyle::Bold } else { FontStyle::Normal };
    let turn = if text.upright { FontTransform::Rotate270 } else { FontTransform::None };
    let anchor = match text.anchor {
        Anchor::Start => HPos::Left,
        Anchor::Middle => HPos::Center,
        Anchor::End => HPos::Right,
    };
    let font: FontDesc<'_> = (FAMILY, text.font.size * SIZE_PER_EM, weight).into_font();
    font.transform(turn).color(&text.font.colour.rgb()).pos(Pos::new(anchor, VPos::Top))
}

fn position(text: &Text) -> Dot {
    let (x, y) = text.baseline;
    let ascent = (text.font.size * ASCENT).round() as i32;
    if text.upright { (x - ascent, y) } else { (x, y - ascent) }
}
