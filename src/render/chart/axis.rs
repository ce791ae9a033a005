//! What a chart's values are plotted against.

use super::ruler::{number, round_up};

/// A named list of places: the values of a grid axis, or the outcomes of a distribution.
#[derive(Clone, Debug)]
pub(crate) struct ChartAxis {
    pub(super) name: String,
    pub(super) labels: Vec<String>,
    pub(super) numbers: Option<Vec<f64>>,
}

impl ChartAxis {
    /// Places that have names, evenly spaced.
    pub(crate) fn categories(
        name: impl Into<String>,
        labels: impl IntoIterator<Item: Into<String>>,
    ) -> Self {
        let labels = labels.into_iter().map(Into::into).collect();
        Self { name: name.into(), labels, numbers: None }
    }

    /// Places that are numbers. Lines space them to scale; columns and cells are evenly spaced.
    pub(crate) fn numbers(name: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.into_iter().collect();
        let labels = values.iter().copied().map(number).collect();
        Self { name: name.into(), labels, numbers: Some(values) }
    }

    pub(super) fn len(&self) -> usize {
        self.labels.len()
    }

    /// The places to label when they are `pitch` apart and a label needs `room`: evenly spread,
    /// and on round numbers if there are any.
    pub(super) fn thinned(&self, pitch: f64, room: f64) -> impl Iterator<Item = (usize, &String)> {
        let stride = (round_up((room / pitch).max(1.0)) as usize).max(1);
        let first = match self.numbers.as_deref() {
            Some(values @ [a, b, ..]) => values.iter().take(stride).position(|value| {
                let strides = value / ((b - a) * stride as f64);
                (strides - strides.round()).abs() < 1e-9
            }),
            _ => None,
        };
        self.labels.iter().enumerate().skip(first.unwrap_or(0)).step_by(stride)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crowded_labels_thin_out_to_round_numbers() {
        let axis = ChartAxis::numbers("Margin", (-13..=13).map(f64::from));
        let labels: Vec<_> = axis.thinned(10.0, 35.0).map(|(_, label)| label).collect();
        assert_eq!(labels, ["-10", "-5", "0", "5", "10"]);
    }
}
