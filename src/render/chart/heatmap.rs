//! Coloured cells over two axes.

use super::drawing::{Anchor, Area, Drawing};
use super::font::Font;
use super::frame::RowLabels;
use super::panels::Facet;
use super::rows::MAX_ROWS;
use super::ruler::{Ruler, percent_tick};
use super::{ChartAxis, Colour, PlottedValue, legend};

/// Finer shades could not be told apart, and cells of one shade share a shape in the SVG.
const SHADES: u8 = 100;
/// The height up to which rows of numbers each get room for a figure.
const TALLEST: f64 = 620.0;

/// Exact chances that differ by less are equal but for rounding.
const ROUNDING: f64 = 1e-9;

/// One probability for each pair of places, written in its cell if there is room.
#[derive(Clone, Debug)]
pub(crate) struct Heatmap {
    /// Along the bottom.
    pub(crate) x: ChartAxis,
    /// Up the left, the first place lowest.
    pub(crate) y: ChartAxis,
    /// What the colours mean.
    pub(crate) scale: Scale,
    /// Row by row, so `x` varies fastest. `None` is left blank.
    pub(crate) values: Vec<Option<PlottedValue>>,
}

/// How a [`Heatmap`] colours its cells.
#[derive(Clone, Debug)]
pub(crate) enum Scale {
    /// By who is favoured: each cell's chance of an attacker's win less that of a defender's.
    /// With draws, neither chance alone tells that.
    Favour(Vec<f64>),
    /// By the values, which are chances of this: pale at 0, and dark at the highest.
    Risk(String),
    /// As `Risk`, with a line where the chance passes one half.
    Chance(String),
}

impl Scale {
    /// The colour at a `position` from 0 to 1 along the legend.
    fn colour(&self, position: f64) -> Colour {
        let position = (position * f64::from(SHADES)).round() / f64::from(SHADES);
        match self {
            Self::Favour(_) => Colour::favour(2.0 * position - 1.0),
            Self::Risk(_) | Self::Chance(_) => Colour::severity_at(position),
        }
    }
}

/// The figure of each cell, and how they are set.
struct CellText {
    texts: Vec<String>,
    font: Font,
    upright: bool,
}

impl Heatmap {
    fn cells(&self) -> impl Iterator<Item = Option<PlottedValue>> {
        (0..self.x.len() * self.y.len()).map(|index| PlottedValue::at(&self.values, index))
    }

    fn colour(&self, index: usize, cell: PlottedValue, ceiling: f64) -> Colour {
        self.scale.colour(match &self.scale {
            Scale::Favour(leads) => leads.get(index).map_or(0.5, |lead| (lead + 1.0) / 2.0),
            Scale::Risk(_) | Scale::Chance(_) => cell.value / ceiling,
        })
    }

    /// The fullest figures that fit in cells this wide, stood upright if they must be.
    fn figures(&self, width: f64, ceiling: f64) -> Option<CellText> {
        if width < Font::VALUE.size + 1.0 {
            return None;
        }
        let all = |show: fn(PlottedValue) -> String| -> Vec<_> {
            self.cells().map(|cell| cell.map(show).unwrap_or_default()).collect()
        };
        let (full, short) = (all(PlottedValue::figure), all(PlottedValue::short_figure));
        // Among risks this small, whole percents would all look alike.
        let least = if ceiling <= 0.05 { &full } else { &short };
        let ways = [(&full, Font::LABEL), (&full, Font::VALUE), (least, Font::VALUE)];
        let level = ways.into_iter().find(|(texts, font)| font.widest(*texts) <= width);
        let (texts, font) = level.unwrap_or((least, Font::VALUE));
        Some(CellText { texts: texts.clone(), font, upright: level.is_none() })
    }

    /// Draws the border between the cells that are past even odds and the rest.
    fn draw_front(&self, drawing: &mut Drawing, corner: impl Fn(usize, usize) -> (f64, f64)) {
        let (leads, meaning): (Vec<_>, _) = match &self.scale {
            Scale::Favour(leads) => {
                (leads.clone(), "The edge of the cells where the attacker is ahead")
            }
            Scale::Chance(_) => (
                self.cells().map(|cell| cell.map_or(0.0, |cell| cell.value - 0.5)).collect(),
                "The edge of the cells where it is more likely than not",
            ),
            Scale::Risk(_) => return,
        };
        let (columns, shapes) = (self.x.len(), drawing.shapes.len());
        let is_ahead = |column, row| {
            let index = row * columns + column;
            PlottedValue::at(&self.values, index).and(leads.get(index)).map(|&lead| lead > ROUNDING)
        };
        for (column, row) in (0..self.values.len()).map(|index| (index % columns, index / columns))
        {
            let differs =
                |other: Option<bool>| is_ahead(column, row).zip(other).is_some_and(|(a, b)| a != b);
            let far = corner(column + 1, row + 1);
            if column + 1 < columns && differs(is_ahead(column + 1, row)) {
                drawing.line(vec![corner(column + 1, row), far], 2.0, Colour::INK);
            }
            if differs(is_ahead(column, row + 1)) {
                drawing.line(vec![corner(column, row + 1), far], 2.0, Colour::INK);
            }
        }
        if drawing.shapes.len() > shapes {
            drawing.front = Some(meaning);
        }
    }
}

impl Facet for &Heatmap {
    fn peak(self) -> f64 {
        match self.scale {
            Scale::Favour(_) => 1.0,
            Scale::Risk(_) | Scale::Chance(_) => {
                self.cells().flatten().map(|cell| cell.value).fold(0.0, f64::max)
            }
        }
    }

    fn legend(plots: &[Self], drawing: &mut Drawing, slot: Area, ceiling: f64) -> f64 {
        let Some(Heatmap { scale, .. }) = plots.first() else { return slot.top };
        let shade = |shade| scale.colour(f64::from(shade) / f64::from(SHADES));
        let colours: Vec<Colour> = (0..=SHADES).map(shade).collect();
        let top = match scale {
            Scale::Favour(_) => {
                let marks = [(0.0, "Defender"), (0.5, "Neither"), (1.0, "Attacker")];
                let marks = marks.map(|(at, side)| (at, side.into()));
                legend::ramp(drawing, slot, "Who is favoured", &colours, marks)
            }
            Scale::Risk(name) | Scale::Chance(name) => {
                let bar = Ruler { values: (0.0, ceiling), pixels: (0.0, 1.0) };
                let marks = bar.ticks(0.25, 0.0).map(|value| (bar.at(value), percent_tick(value)));
                legend::ramp(drawing, slot, name, &colours, marks)
            }
        };
        if plots.iter().all(|plot| plot.cells().all(|cell| cell.is_some())) {
            return top;
        }
        let blank = [("Does not apply", Colour::PAPER)];
        legend::list(drawing, Area { top: top - 14.0, ..slot }, "", &blank)
    }

    fn key(drawing: &mut Drawing, slot: Area) -> f64 {
        let Some(words) = drawing.front else { return slot.top };
        let (top, left) = (slot.top + 6.0, slot.left + 28.0);
        let middle = top + Font::TICK.line_height() / 2.0;
        drawing.line(vec![(slot.left, middle), (left - 8.0, middle)], 2.0, Colour::INK);
        drawing.paragraph(Area { left, top, ..slot }, words, Font::TICK, 2)
    }

    fn draw(self, drawing: &mut Drawing, slot: Area, ceiling: f64) -> f64 {
        let (columns, rows) = (self.x.len(), self.y.len() as f64);
        let labels = RowLabels::new(&self.y, slot);
        let figures = self.figures((slot.width() - labels.width()) / columns as f64, ceiling);
        let figure_height = match &figures {
            Some(CellText { texts, font, upright: true }) => font.widest(texts) + 2.0,
            _ => 20.0,
        };
        // Unlike a number, a name cannot be worked out from its neighbours, so each gets its room.
        let height = match self.y.numbers {
            None => rows.min(MAX_ROWS as f64) * labels.height().max(figure_height),
            Some(_) => TALLEST.min(rows * figure_height.max(24.0)),
        };
        let height = height.max(slot.height.min(rows.max(2.0) * 56.0)).round();
        let frame = labels.draw(drawing, Area { height, ..slot });
        let (width, height) = (frame.width() / columns as f64, height / rows);
        let corner = |column: usize, row: usize| {
            (frame.left + column as f64 * width, frame.bottom - row as f64 * height)
        };

        let seam = if width.min(height) >= 12.0 { 0.5 } else { 0.0 };
        let tile = |(index, cell): (usize, Option<PlottedValue>)| {
            let (left, bottom) = corner(index % columns, index / columns);
            let (right, top) = corner(index % columns + 1, index / columns + 1);
            let colour = self.colour(index, cell?, ceiling);
            Some((index, (left + seam, top + seam), (right - seam, bottom - seam), colour))
        };
        let tiles: Vec<_> = self.cells().enumerate().filter_map(tile).collect();
        drawing.spots.extend(tiles.iter().map(|&(index, from, to, _)| (index, from, to)));
        let mut by_colour = tiles.clone();
        by_colour.sort_by_key(|&(.., colour)| colour);
        by_colour.into_iter().for_each(|(_, from, to, colour)| drawing.rect(from, to, colour));
        if seam > 0.0 {
            self.draw_front(drawing, corner);
        }
        // It is printed in one piece if any page could hold it.
        if frame.bottom - frame.top > TALLEST {
            (1..self.y.len()).rev().for_each(|row| drawing.allow_break(corner(0, row).1));
        }
        if let Some(figures) = figures.filter(|_| height >= figure_height - 5.0) {
            let write = if figures.upright { Drawing::upright_text } else { Drawing::text };
            for (index, from, to, colour) in tiles {
                let middle = (f64::midpoint(from.0, to.0), f64::midpoint(from.1, to.1));
                write(
                    drawing,
                    middle,
                    &figures.texts[index],
                    figures.font.on(colour),
                    Anchor::Middle,
                );
            }
        }
        frame.label_columns(drawing, &self.x)
    }
}
