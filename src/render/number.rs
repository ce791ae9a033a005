//! A number that is no chance, such as a war's mean length, as people read it.

use std::fmt;

use super::table::TableCell;
use crate::metric::Mean;

/// It displays as `3.402`, or with only the digits that a margin leaves: `3.40 ±0.01`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number {
    pub(crate) value: f64,
    /// Half the width of the 95% interval; `None` if it is exact.
    pub(crate) half_width: Option<f64>,
}

impl From<Mean> for Number {
    fn from(mean: Mean) -> Self {
        Self { value: mean.value, half_width: mean.margin() }
    }
}

impl From<Number> for TableCell {
    fn from(number: Number) -> Self {
        Self::Number { shown: number.to_string(), value: number.value }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const STEPS: [f64; 4] = [1.0, 0.1, 0.01, 0.001];
        let margin = self.half_width.unwrap_or(0.0);
        let decimals = STEPS[..3].iter().take_while(|&&step| margin < step / 2.0).count();
        let step = STEPS[decimals];
        // Adding 0 turns a negative zero into a plain one.
        let rounded = (self.value / step).round() * step + 0.0;
        let text = match self.half_width {
            Some(margin) => {
                let margin = (margin / step).ceil().max(1.0) * step;
                format!("{rounded:.decimals$} ±{margin:.decimals$}")
            }
            None if rounded == 0.0 && self.value > 0.0 => format!("<{step}"),
            None => format!("{rounded:.decimals$}"),
        };
        f.pad(&text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_has_only_the_digits_that_its_margin_leaves() {
        let shown = [None, Some(0.0042), Some(0.011), Some(0.6)]
            .map(|half_width| Number { value: 3.401_541, half_width }.to_string());
        assert_eq!(shown, ["3.402", "3.402 ±0.005", "3.40 ±0.02", "3 ±1"]);
        assert_eq!(Number { value: 1e-9, half_width: None }.to_string(), "<0.001");
    }
}
