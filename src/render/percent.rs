//! Probabilities as people read them, claiming no more than is known.
//!
//! | Value | Exact | Simulated |
//! | --- | --- | --- |
//! | 0 | `impossible` | `not seen` |
//! | below the last digit | `<0.01%` | `<0.01%`, `<0.1%` or `<1%` |
//! | ordinary | `52.34%` | `52.34%`, `52.3%` or `52%` |
//! | within the last digit of 1 | `>99.99%` | `>99.99%`, `>99.9%` or `>99%` |
//! | 1 | `certain` | `every time` |

use std::fmt;

use crate::metric::{Difference, Estimate};
use crate::setting::number::Decimal;

const NOT_A_NUMBER: &str = "n/a";

/// A probability, displayed as a percentage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Percent {
    /// A fraction from 0 to 1.
    pub(crate) value: f64,
    /// Half the width of the 95% interval, as a fraction; `None` for exact odds.
    pub(crate) half_width: Option<f64>,
}

impl From<Estimate> for Percent {
    fn from(estimate: Estimate) -> Self {
        let half_width = estimate.battles().map(|_| estimate.margin());
        Self { value: estimate.probability(), half_width }
    }
}

impl Percent {
    /// A probability that was solved.
    #[cfg(test)]
    pub(crate) fn exact(value: f64) -> Self {
        Self { value, half_width: None }
    }

    /// A probability that was counted, give or take `half_width`.
    #[cfg(test)]
    pub(crate) fn simulated(value: f64, half_width: f64) -> Self {
        Self { value, half_width: Some(half_width) }
    }

    /// Whole percents for tight spaces. `0%` and `100%` are kept for impossible and certain.
    pub(crate) fn short(self) -> String {
        match self.half_width {
            None if self.value <= 0.0 => "0%".into(),
            None if self.value >= 1.0 => "100%".into(),
            _ => Digits::WHOLE.between_the_ends(self.value),
        }
    }

    fn with(self, digits: Digits) -> String {
        match self.half_width {
            None if self.value <= 0.0 => "impossible".into(),
            None if self.value >= 1.0 => "certain".into(),
            Some(_) if self.value <= 0.0 => "not seen".into(),
            Some(_) if self.value >= 1.0 => "every time".into(),
            _ => digits.between_the_ends(self.value),
        }
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.with(Digits::supported_by(self.half_width)))
    }
}

/// A margin in percentage points, rounded up to one figure.
pub(crate) fn margin(fraction: f64) -> String {
    let (mut steps, mut decimals, mut scale) = (fraction * 100.0, 0, 1.0);
    while 0.0 < steps && steps < 1.0 - 1e-9 {
        (steps, decimals, scale) = (steps * 10.0, decimals + 1, scale * 10.0);
    }
    let figure = format!("{:.decimals$}", (steps - 1e-9).ceil() / scale);
    if decimals > 0 { figure.trim_end_matches('0').trim_end_matches('.').into() } else { figure }
}

/// A fraction that the user chose, such as a bound, as a percentage with just its own digits.
pub(crate) fn as_written(fraction: f64) -> String {
    // Moving the decimal point is exact, where multiplying by 100 is not.
    let percent = Decimal::parse(&format!("{fraction:e}"))
        .map_or(fraction * 100.0, |number| Decimal { power: number.power + 2, ..number }.to_f64());
    format!("{percent}%")
}

/// Shows outcomes that exclude each other, all to the same digit, so that the figures add up to
/// their rounded total: 100 for a whole distribution.
///
/// Rounding is by largest remainder. Impossible and rare entries keep their wording, and no figure
/// moves by more than its last digit, so the figures fall short only by what many `<` entries hold.
pub(crate) fn distribution(shares: &[Percent]) -> Vec<String> {
    let widest = shares.iter().filter_map(|share| share.half_width).reduce(f64::max);
    let digits = Digits::supported_by(widest);
    apportion(shares, digits, |share| share.with(digits))
}

/// A [`distribution`] in the whole percents of [`Percent::short`].
pub(crate) fn short_distribution(shares: &[Percent]) -> Vec<String> {
    apportion(shares, Digits::WHOLE, Percent::short)
}

fn apportion(shares: &[Percent], digits: Digits, alone: impl Fn(Percent) -> String) -> Vec<String> {
    let steps = |i: usize| digits.steps(shares[i].value);
    let mut shown: Vec<String> = shares.iter().copied().map(alone).collect();
    // A float rounds to 1 long before its rivals round to 0, and is not certain while they remain.
    if shares.iter().filter(|share| share.value > 0.0).count() > 1 {
        for (text, share) in shown.iter_mut().zip(shares).filter(|(_, share)| share.value >= 1.0) {
            *text = digits.between_the_ends(share.value);
        }
    }

    let mut ordinary: Vec<usize> =
        (0..shares.len()).filter(|&i| (1.0..digits.whole() - 1.0).contains(&steps(i))).collect();
    ordinary.sort_by(|&a, &b| steps(b).fract().total_cmp(&steps(a).fract()));
    let total: f64 = (0..shares.len()).map(steps).filter(|steps| steps.is_finite()).sum();
    let mut spare =
        total.round() - (0..shares.len()).map(|i| steps(i).floor().max(0.0)).sum::<f64>();
    for i in ordinary {
        let extra = spare.clamp(0.0, 1.0);
        spare -= extra;
        shown[i] = format!("{}%", digits.figure(steps(i).floor() + extra));
    }
    shown
}

/// A signed difference between two probabilities, displayed in percentage points: `+1.25 pts`,
/// `-<0.01 pts`, `no change` (exactly 0), or `within noise` when its interval includes 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Points {
    /// A fraction from -1 to 1.
    pub(crate) value: f64,
    /// Half the width of the 95% interval on the difference; `None` for exact odds.
    pub(crate) half_width: Option<f64>,
}

impl From<Difference> for Points {
    fn from(difference: Difference) -> Self {
        Self { value: difference.change, half_width: difference.margin }
    }
}

impl Points {
    /// A difference between solved probabilities.
    pub(crate) fn exact(value: f64) -> Self {
        Self { value, half_width: None }
    }

    /// A difference between counted probabilities, give or take `half_width`.
    #[cfg(test)]
    pub(crate) fn simulated(value: f64, half_width: f64) -> Self {
        Self { value, half_width: Some(half_width) }
    }

    /// Whether the difference is more than chance would explain.
    pub(crate) fn is_real(self) -> bool {
        self.value.abs() > self.half_width.unwrap_or(0.0)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.value.is_finite() {
            return f.pad(NOT_A_NUMBER);
        }
        if !self.is_real() {
            let noisy = self.half_width.is_some_and(|half_width| half_width > 0.0);
            return f.pad(if noisy { "within noise" } else { "no change" });
        }
        let digits = Digits::supported_by(self.half_width);
        let steps = digits.steps(self.value.abs());
        let sign = if self.value < 0.0 { '-' } else { '+' };
        let below = if steps < 1.0 { "<" } else { "" };
        f.pad(&format!("{sign}{below}{} pts", digits.figure(steps.round().max(1.0))))
    }
}

/// How many decimals a percentage gets. A *step* is one unit of the last of them.
#[derive(Clone, Copy)]
struct Digits {
    decimals: usize,
    steps_in_a_point: f64,
}

impl Digits {
    const WHOLE: Self = Self { decimals: 0, steps_in_a_point: 1.0 };
    const TENTHS: Self = Self { decimals: 1, steps_in_a_point: 10.0 };
    const HUNDREDTHS: Self = Self { decimals: 2, steps_in_a_point: 100.0 };

    /// Tenths are worth showing while the interval rules out some of their ten values, and
    /// hundredths once it rules out most.
    fn supported_by(half_width: Option<f64>) -> Self {
        match Self::HUNDREDTHS.steps(half_width.unwrap_or(0.0)) {
            ..2.5 => Self::HUNDREDTHS,
            ..50.0 => Self::TENTHS,
            _ => Self::WHOLE,
        }
    }

    fn whole(self) -> f64 {
        100.0 * self.steps_in_a_point
    }

    fn steps(self, fraction: f64) -> f64 {
        fraction * self.whole()
    }

    fn figure(self, steps: f64) -> String {
        format!("{:.*}", self.decimals, steps / self.steps_in_a_point)
    }

    /// Shows a probability that is neither impossible nor certain, so never as 0% or 100%.
    fn between_the_ends(self, fraction: f64) -> String {
        let most = self.whole() - 1.0;
        match self.steps(fraction) {
            steps if steps.is_nan() => NOT_A_NUMBER.into(),
            steps if steps < 1.0 => format!("<{}%", self.figure(1.0)),
            steps if steps > most => format!(">{}%", self.figure(most)),
            steps => format!("{}%", self.figure(steps.round())),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn exact(values: &[f64]) -> Vec<String> {
        distribution(&values.iter().copied().map(Percent::exact).collect::<Vec<_>>())
    }

    #[test]
    fn rare_is_not_impossible_and_likely_is_not_certain() {
        let shown = [0.0, 1e-12, 0.9998, 0.99999, 1.0].map(|p| Percent::exact(p).to_string());
        assert_eq!(shown, ["impossible", "<0.01%", "99.98%", ">99.99%", "certain"]);
        let short = [0.0, 0.004, 0.5, 0.996, 1.0].map(|p| Percent::exact(p).short());
        assert_eq!(short, ["0%", "<1%", "50%", ">99%", "100%"]);
    }

    #[test]
    fn a_simulation_never_claims_impossible_or_certain() {
        let ends = [0.0, 1.0].map(|p| Percent::simulated(p, 2e-6));
        assert_eq!(ends.map(|p| p.to_string()), ["not seen", "every time"]);
        assert_eq!(ends.map(Percent::short), ["<1%", ">99%"]);
    }

    #[test]
    fn a_smaller_sample_gets_fewer_digits() {
        let shown = [1e-4, 1e-3, 1e-2].map(|half| Percent::simulated(0.52341, half).to_string());
        assert_eq!(shown, ["52.34%", "52.3%", "52%"]);
    }

    #[test]
    fn a_distribution_keeps_its_rare_and_impossible_entries() {
        let third = (1.0 - 9e-5) / 3.0;
        let shown = exact(&[third, 0.0, third, 9e-5, third]);
        assert_eq!(shown, ["33.34%", "impossible", "33.33%", "<0.01%", "33.33%"]);
        assert_eq!(exact(&[1.0, 1e-30]), [">99.99%", "<0.01%"]);
        assert_eq!(exact(&[1.0, 0.0]), ["certain", "impossible"]);
    }

    #[test]
    fn whole_percents_add_up_too() {
        assert_eq!(short_distribution(&[Percent::exact(1.0 / 3.0); 3]), ["34%", "33%", "33%"]);
    }

    #[test]
    fn part_of_a_distribution_adds_up_to_its_own_total() {
        assert_eq!(exact(&[0.10004, 0.10004, f64::NAN]), ["10.01%", "10.00%", "n/a"]);
    }

    #[test]
    fn noise_is_not_shown_as_a_difference() {
        assert_eq!(Points::simulated(0.002, 0.003).to_string(), "within noise");
        assert_eq!(Points::simulated(-0.0312, 0.003).to_string(), "-3.1 pts");
        let shown = [0.0, 1e-9, 0.125].map(|change| Points::exact(change).to_string());
        assert_eq!(shown, ["no change", "+<0.01 pts", "+12.50 pts"]);
    }

    proptest! {
        #[test]
        fn a_distribution_adds_up_to_100(weights in prop::collection::vec(1..200u32, 2..40)) {
            let sum = f64::from(weights.iter().sum::<u32>());
            let values: Vec<f64> = weights.iter().map(|&w| f64::from(w) / sum).collect();
            let hundredths = |text: &String| text.replace(['.', '%'], "").parse::<u32>().unwrap();
            prop_assert_eq!(exact(&values).iter().map(hundredths).sum::<u32>(), 10_000);
        }
    }
}
