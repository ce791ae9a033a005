//! Vertical columns over an axis, stacked or side by side.

use super::drawing::{Anchor, Area, Drawing};
use super::font::Font;
use super::frame::Frame;
use super::panels::Facet;
use super::ruler::Ruler;
use super::{ChartAxis, PlottedValue, Series, legend};

const MAX_COLUMN_WIDTH: f64 = 96.0;
/// Thinner columns side by side would blur into one colour, so their outlines are drawn instead.
const MIN_GROUPED_WIDTH: f64 = 3.0;

/// The data of a stacked or grouped chart.
#[derive(Clone, Debug)]
pub(crate) struct Columns {
    /// Along the bottom.
    pub(crate) x: ChartAxis,
    /// What the probabilities are of.
    pub(crate) y_name: String,
    /// What the series' names are; may be empty.
    pub(crate) legend_title: String,
    /// More than twelve stacked series get a colour ramp for a legend, so keep them in order.
    pub(crate) series: Vec<Series>,
}

impl Columns {
    /// How much of each place its columns cover. Narrow ones touch, as thin gaps would shimmer.
    fn breadth(&self, frame: Frame, side_by_side: usize) -> f64 {
        let pitch = frame.width() / self.x.len() as f64;
        match pitch {
            ..8.0 => pitch,
            ..40.0 if side_by_side == 1 => pitch - 1.0,
            _ => (pitch * 0.8).min(MAX_COLUMN_WIDTH * side_by_side as f64),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Stacked<'a>(pub(super) &'a Columns);

impl Facet for Stacked<'_> {
    fn peak(self) -> f64 {
        let parts = |index| self.0.series.iter().filter_map(move |series| series.at(index));
        (0..self.0.x.len())
            .map(|index| parts(index).map(|part| part.value).sum())
            .fold(0.0, f64::max)
    }

    fn legend(plots: &[Self], drawing: &mut Drawing, slot: Area, _: f64) -> f64 {
        let title = plots.first().map_or("", |plot| &plot.0.legend_title);
        let entries = legend::of(plots.iter().flat_map(|plot| &plot.0.series));
        legend::ordered(drawing, slot, title, &entries)
    }

    fn draw(self, drawing: &mut Drawing, slot: Area, ceiling: f64) -> f64 {
        let Self(data) = self;
        let (frame, y) = Frame::percents(drawing, slot, &data.y_name, ceiling);
        let (x, breadth) = (frame.columns(&data.x), data.breadth(frame, 1));
        let half = breadth / (frame.width() / data.x.len() as f64) / 2.0;
        let mut totals = vec![0.0; data.x.len()];
        let mut figures = Vec::new();
        for series in &data.series {
            for (index, total) in totals.iter_mut().enumerate() {
                let Some(part) = series.at(index) else { continue };
                // Touching columns must work out their shared edge alike, or rounding leaves a seam.
                let [left, right] = [-half, half].map(|offset| x.at(index as f64 + offset));
                let bottom = y.at(*total);
                *total += part.value.max(0.0);
                let top = y.at(*total);
                drawing.rect((left, top), (right, bottom), series.colour);
                let middle = (x.at(index as f64), f64::midpoint(top, bottom));
                figures.push((middle, bottom - top, part, Font::VALUE.on(series.colour)));
            }
        }
        let is_roomy = Font::VALUE.width("88.88%") <= breadth;
        for (middle, height, part, font) in figures {
            let figure = if is_roomy { part.figure() } else { part.short_figure() };
            let (length, thickness) = (font.width(&figure), font.size + 1.0);
            if length <= breadth && thickness <= height {
                drawing.text(middle, &figure, font, Anchor::Middle);
            } else if length <= height && thickness <= breadth {
                drawing.upright_text(middle, &figure, font, Anchor::Middle);
            }
        }
        frame.label_columns(drawing, &data.x)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Grouped<'a>(pub(super) &'a Columns);

impl Facet for Grouped<'_> {
    fn peak(self) -> f64 {
        Series::peak(&self.0.series)
    }

    fn legend(plots: &[Self], drawing: &mut Drawing, slot: Area, _: f64) -> f64 {
        let title = plots.first().map_or("", |plot| &plot.0.legend_title);
        legend::list(
            drawing,
            slot,
            title,
            &legend::of(plots.iter().flat_map(|plot| &plot.0.series)),
        )
    }

    fn draw(self, drawing: &mut Drawing, slot: Area, ceiling: f64) -> f64 {
        let Self(data) = self;
        // The tallest column's label stands above the scale.
        let slot = Area { top: slot.top + 8.0, ..slot };
        let (frame, y) = Frame::percents(drawing, slot, &data.y_name, ceiling);
        // Series that never meet at a place need no room beside each other.
        let meet = |index| data.series.iter().filter_map(|series| series.at(index)).count() > 1;
        let abreast = if (0..data.x.len()).any(meet) { data.series.len() } else { 1 };
        let (x, breadth) = (frame.columns(&data.x), data.breadth(frame, abreast));
        let each = breadth / abreast as f64;
        if each < MIN_GROUPED_WIDTH {
            self.outline(drawing, x, y);
            return frame.label_columns(drawing, &data.x);
        }
        let labels = self.labels(each);
        for (position, series) in data.series.iter().enumerate() {
            for index in 0..data.x.len() {
                let Some(estimate) = series.at(index) else { continue };
                let left = x.at(index as f64) - breadth / 2.0 + each * (position % abreast) as f64;
                let (middle, (low, high)) = (left + each / 2.0, estimate.bounds());
                drawing.rect(
                    (left, y.at(estimate.value)),
                    (left + each, frame.bottom),
                    series.colour,
                );
                if each >= 8.0 {
                    drawing.whisker((middle, y.at(low)), (middle, y.at(high)));
                }
                if let Some(labels) = &labels {
                    let at = (middle, y.at(high) - 9.0);
                    drawing.text(at, &labels[position][index], Font::VALUE, Anchor::Middle);
                }
            }
        }
        frame.label_columns(drawing, &data.x)
    }
}

impl Grouped<'_> {
    fn outline(self, drawing: &mut Drawing, x: Ruler, y: Ruler) {
        for series in &self.0.series {
            let top = |index: usize| {
                let level = y.at(series.at(index).map_or(0.0, |estimate| estimate.value));
                [-0.5, 0.5].map(|side| (x.at(index as f64 + side), level))
            };
            let tops: Vec<_> = (0..self.0.x.len()).flat_map(top).collect();
            let floor = [x.pixels.1, x.pixels.0].map(|end| (end, y.at(0.0)));
            drawing.band(tops.iter().copied().chain(floor).collect(), series.colour);
            drawing.line(tops, 1.5, series.colour);
        }
    }

    /// For each series, the fullest labels that all fit in `width`, if any do.
    fn labels(self, width: f64) -> Option<Vec<Vec<String>>> {
        let label = |series: &Series, show: fn(PlottedValue) -> String| {
            (0..self.0.x.len())
                .map(|index| series.at(index).map(show).unwrap_or_default())
                .collect()
        };
        [PlottedValue::figure, PlottedValue::short_figure]
            .into_iter()
            .map(|show| self.0.series.iter().map(|series| label(series, show)).collect::<Vec<_>>())
            .find(|labels| Font::VALUE.widest(labels.iter().flatten()) <= width)
    }
}
