//! A table of payoffs, coloured by the side that each favours.

use super::drawing::{Anchor, Area, Drawing};
use super::font::Font;
use super::frame::RowLabels;
use super::ruler::number;
use super::{ChartAxis, Colour, legend};

/// A signed number for each pair of places, written in its cell if there is room.
#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    /// Along the bottom.
    pub(crate) x: ChartAxis,
    /// Up the left, the first place lowest.
    pub(crate) y: ChartAxis,
    /// What the numbers are. The attacker wants them high.
    pub(crate) value_name: String,
    /// Row by row, so `x` varies fastest: each number, and whether to outline it.
    pub(crate) cells: Vec<(f64, bool)>,
}

impl Matrix {
    pub(super) fn draw(&self, drawing: &mut Drawing, slot: Area) -> f64 {
        let sizes = self.cells.iter().map(|(value, _)| value.abs()).filter(|size| size.is_finite());
        let reach = sizes.fold(0.0, f64::max).max(1e-6);
        // Three figures of the largest number.
        let decimals = (0..6).find(|&decimals| reach * 10_f64.powi(decimals) >= 30.0).unwrap_or(6);
        let figure = |value: f64| {
            if reach >= 1000.0 {
                number(value.round())
            } else {
                format!("{value:.*}", decimals as usize)
            }
        };
        let ramp: Vec<_> = (-50..=50).map(|step| Colour::favour(f64::from(step) / 50.0)).collect();
        let marks = [(0.0, figure(-reach)), (0.5, "0".into()), (1.0, figure(reach))];
        let slot =
            Area { top: legend::ramp(drawing, slot, &self.value_name, &ramp, marks), ..slot };

        let (labels, columns) = (RowLabels::new(&self.y, slot), self.x.len().max(1));
        let height = labels.height().max(if self.y.len() > 12 { 24.0 } else { 36.0 }).round();
        let rows = self.y.len().max(1) as f64;
        let frame = labels.draw(drawing, Area { height: height * rows, ..slot });
        let width = frame.width() / columns as f64;
        let figures: Vec<_> = self.cells.iter().map(|&(value, _)| figure(value)).collect();
        let font = [Font::LABEL, Font::VALUE]
            .into_iter()
            .find(|&font| Font { bold: true, ..font }.widest(&figures) <= width);
        for (index, (&(value, is_outlined), figure)) in self.cells.iter().zip(&figures).enumerate()
        {
            let left = frame.left + (index % columns) as f64 * width;
            let bottom = frame.bottom - (index / columns) as f64 * height;
            let colour = Colour::favour(value / reach);
            let mut tile = |inset: f64, colour| {
                let to = (left + width - inset, bottom - inset);
                drawing.rect((left + inset, bottom - height + inset), to, colour);
            };
            if is_outlined {
                tile(0.0, Colour::INK);
                tile(2.0, Colour::PAPER);
            }
            tile(if is_outlined { 3.0 } else { 0.5 }, colour);
            if let Some(font) = font {
                let font = Font { bold: is_outlined, ..font.on(colour) };
                drawing.text(
                    (left + width / 2.0, bottom - height / 2.0),
                    figure,
                    font,
                    Anchor::Middle,
                );
            }
        }
        frame.label_columns(drawing, &self.x)
    }
}
