//! Paints a drawing as SVG.

use std::fmt::{self, Write};
use std::ops::Range;

use super::Colour;
use super::drawing::{Anchor, BAND_OPACITY, DOTS_PER_PIXEL, Dot, Drawing, Shape, Text};
use crate::text::direction::isolated;
use crate::text::escape::xml;

/// The part of a drawing between two heights, in dots. Displays as an `<svg>` element.
pub(super) struct Svg<'a> {
    pub(super) drawing: &'a Drawing,
    pub(super) rows: Range<i32>,
    pub(super) title: &'a str,
    pub(super) description: &'a str,
}

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { drawing, rows, title, description } = self;
        let (width, top, height) =
            (drawing.size.0.cast_signed(), rows.start, rows.end - rows.start);
        let [shown_width, shown_height] = [width, height].map(|n| f64::from(n) / DOTS_PER_PIXEL);
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{shown_width}\" \
             height=\"{shown_height}\" viewBox=\"0 {top} {width} {height}\" role=\"img\" \
             font-family=\"Noto Sans, Helvetica, Arial, sans-serif\" stroke-linejoin=\"round\" \
             stroke-linecap=\"round\">\n<title>{}</title>\n<desc>{}</desc>",
            xml(title),
            xml(description),
        )?;
        let paper = Shape::Rect { from: (0, top), to: (width, rows.end), colour: Colour::PAPER };
        let shapes = drawing.shapes.iter().filter(|shape| shape.touches(rows));
        let shapes: Vec<_> = [&paper].into_iter().chain(shapes).collect();
        let are_alike = |a: &&Shape, b: &&Shape| match (a, b) {
            (Shape::Rect { colour: a, .. }, Shape::Rect { colour: b, .. }) => a == b,
            _ => false,
        };
        shapes.chunk_by(are_alike).try_for_each(|run| element(f, run))?;
        f.write_str("</svg>\n")
    }
}

/// One shape, or any number of rectangles of one colour.
fn element(f: &mut fmt::Formatter<'_>, run: &[&Shape]) -> fmt::Result {
    match run[0] {
        Shape::Rect { colour, .. } => {
            // Crisp edges keep seams from showing between the cells of a heatmap.
            write!(f, r#"<path fill="{colour}" shape-rendering="crispEdges" d=""#)?;
            for shape in run {
                if let Shape::Rect { from: (left, top), to: (right, bottom), .. } = shape {
                    write!(f, "M{left} {top}H{right}V{bottom}H{left}z")?;
                }
            }
            f.write_str("\"/>\n")
        }
        Shape::Line { points, width, colour } => writeln!(
            f,
            r#"<polyline fill="none" stroke="{colour}" stroke-width="{width}" points="{}"/>"#,
            list(points)
        ),
        Shape::Disc { centre: (x, y), radius, colour } => {
            writeln!(f, r#"<circle fill="{colour}" cx="{x}" cy="{y}" r="{radius}"/>"#)
        }
        Shape::Band { outline, colour } => writeln!(
            f,
            r#"<polygon fill="{colour}" opacity="{BAND_OPACITY}" points="{}"/>"#,
            list(outline)
        ),
        Shape::Text(words) => text(f, words),
    }
}

fn text(f: &mut fmt::Formatter<'_>, text: &Text) -> fmt::Result {
    let Text { words, baseline: (x, y), font, anchor, upright } = text;
    write!(f, r#"<text x="{x}" y="{y}" font-size="{}" fill="{}""#, font.size, font.colour)?;
    f.write_str(if font.bold { r#" font-weight="bold""# } else { "" })?;
    f.write_str(match anchor {
        Anchor::Start => "",
        Anchor::Middle => r#" text-anchor="middle""#,
        Anchor::End => r#" text-anchor="end""#,
    })?;
    if *upright {
        write!(f, r#" transform="rotate(-90 {x} {y})""#)?;
    }
    writeln!(f, ">{}</text>", isolated(&xml(words)))
}

fn list(points: &[Dot]) -> String {
    points.iter().fold(String::new(), |mut list, (x, y)| {
        let _ = write!(list, "{x},{y} ");
        list
    })
}
