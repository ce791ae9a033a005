//! The values that charts plot.

use super::Colour;
use crate::metric;
use crate::render::percent::Percent;

/// A probability, with its 95% interval if it was simulated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlottedValue {
    /// A fraction from 0 to 1.
    pub(crate) value: f64,
    /// The low and high bounds; `None` for exact odds.
    pub(crate) interval: Option<(f64, f64)>,
}

impl From<metric::Estimate> for PlottedValue {
    fn from(estimate: metric::Estimate) -> Self {
        let interval = estimate.battles().map(|_| estimate.interval());
        Self { value: estimate.probability(), interval }
    }
}

impl PlottedValue {
    /// As the tables show it, so that a chart never rounds differently.
    pub(super) fn percent(self) -> Percent {
        let margin = |(low, high): (f64, f64)| (high - self.value).max(self.value - low);
        Percent { value: self.value, half_width: self.interval.map(margin) }
    }

    /// In full, but with short words for 0 and 1.
    pub(super) fn figure(self) -> String {
        match (self.value, self.interval) {
            (0.0, Some(_)) => "none".into(),
            (1.0, Some(_)) => "all".into(),
            (0.0 | 1.0, None) => self.short_figure(),
            _ => self.percent().bare(),
        }
    }

    pub(super) fn short_figure(self) -> String {
        self.percent().short()
    }

    pub(super) fn bounds(self) -> (f64, f64) {
        self.interval.unwrap_or((self.value, self.value))
    }

    /// The value at `index`, unless it is absent or cannot be drawn.
    pub(super) fn at(values: &[Option<Self>], index: usize) -> Option<Self> {
        values.get(index).copied().flatten().filter(|estimate| estimate.value.is_finite())
    }
}

/// A named run of values, one for each place on an axis.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    /// Shown in the legend, unless empty.
    pub(crate) name: String,
    /// Of its line or columns.
    pub(crate) colour: Colour,
    /// `None` where a cell does not define the value.
    pub(crate) values: Vec<Option<PlottedValue>>,
}

impl Series {
    /// Takes either `Estimate`s or `Option<Estimate>`s.
    pub(crate) fn new(
        name: impl Into<String>,
        colour: Colour,
        values: impl IntoIterator<Item: Into<Option<PlottedValue>>>,
    ) -> Self {
        Self { name: name.into(), colour, values: values.into_iter().map(Into::into).collect() }
    }

    pub(super) fn at(&self, index: usize) -> Option<PlottedValue> {
        PlottedValue::at(&self.values, index)
    }

    /// The highest value or bound in any of `series`.
    pub(super) fn peak(series: &[Self]) -> f64 {
        let estimates = series.iter().flat_map(|series| series.values.iter().flatten());
        estimates.map(|estimate| estimate.bounds().1).fold(0.0, f64::max)
    }
}
