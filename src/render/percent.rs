//! Probabilities as people read them, claiming no more than is known. Nothing else rounds one.
//!
//! | Value | Exact | Simulated |
//! | --- | --- | --- |
//! | 0 | `impossible` | `not seen` |
//! | below the last digit | `<0.01%` | `<3%`, the far end of its interval |
//! | ordinary | `52.34%` | `52.34% ±0.02`, `52.3% ±0.1` or `52% ±7` |
//! | within the last digit of 1 | `>99.99%` | `>97%`, likewise |
//! | 1 | `certain` | `every time` |
//!
//! Each figure is rounded to nearest by itself, so some that make a whole may not add up to 100.

use std::fmt;

use crate::metric::{Difference, Estimate};
use crate::setting::number::Decimal;

const NOT_A_NUMBER: &str = "n/a";
/// In steps of the last digit, more than floating point can leave between two equal chances.
const HAIR: f64 = 1e-9;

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
    /// The most columns that one takes.
    pub(crate) const WIDEST: usize = 12;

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

    /// A small number that two exact chances share only if they read the same.
    pub(crate) fn exact_step(value: f64) -> u64 {
        let digits = Digits::HUNDREDTHS;
        let most = digits.whole() - 1.0;
        let step = match digits.steps(value) {
            _ if value <= 0.0 => 0.0,
            _ if value >= 1.0 => most + 3.0,
            steps if steps < 1.0 - HAIR => 1.0,
            steps if steps > most + HAIR => most + 2.0,
            _ => digits.nearest(value) + 1.0,
        };
        step as u64
    }

    /// Whole percents for tight spaces. `0%` and `100%` are kept for impossible and certain.
    pub(crate) fn short(self) -> String {
        match self.half_width {
            None if self.value <= 0.0 => "0%".into(),
            None if self.value >= 1.0 => "100%".into(),
            _ => Digits::WHOLE.between_the_ends(self.value),
        }
    }

    /// Without its margin, for a figure that stands beside it already.
    pub(crate) fn bare(self) -> String {
        let digits = Digits::supported_by(self.half_width);
        match self.half_width {
            None if self.value <= 0.0 => "impossible".into(),
            None if self.value >= 1.0 => "certain".into(),
            None => digits.between_the_ends(self.value),
            Some(_) if self.value <= 0.0 => "not seen".into(),
            Some(_) if self.value >= 1.0 => "every time".into(),
            Some(margin) => match digits.nearest(self.value) {
                0.0 => format!("<{}%", digits.figure(digits.above(self.value + margin))),
                steps if steps == digits.whole() => {
                    let short = digits.above(1.0 - self.value + margin).min(steps);
                    format!(">{}%", digits.figure(steps - short))
                }
                steps if steps.is_nan() => NOT_A_NUMBER.into(),
                steps => format!("{}%", digits.figure(steps)),
            },
        }
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bare = self.bare();
        // A bound such as `<3%` has its margin in it.
        let is_a_figure = bare.starts_with(|first: char| first.is_ascii_digit());
        f.pad(&(bare + &give_or_take(self.half_width.filter(|_| is_a_figure))))
    }
}

/// A margin to the last digit of its figure, such as ` ±0.5`, and never understated.
fn give_or_take(half_width: Option<f64>) -> String {
    let digits = Digits::supported_by(half_width);
    half_width.map(|half| format!(" ±{}", digits.figure(digits.above(half)))).unwrap_or_default()
}

/// A margin in percentage points, rounded up to one figure.
pub(crate) fn margin(fraction: f64) -> String {
    let (mut steps, mut decimals, mut scale) = (fraction * 100.0, 0, 1.0);
    while 0.0 < steps && steps < 1.0 - HAIR {
        (steps, decimals, scale) = (steps * 10.0, decimals + 1, scale * 10.0);
    }
    let figure = format!("{:.decimals$}", (steps - HAIR).ceil() / scale);
    if decimals > 0 { figure.trim_end_matches('0').trim_end_matches('.').into() } else { figure }
}

/// A fraction that the user chose, such as a bound, as a percentage with just its own digits. One
/// that was written as `1/6` has no end of them, and gets four.
pub(crate) fn as_written(fraction: f64) -> String {
    const LONGEST: usize = 15;
    // Moving the decimal point is exact, where multiplying by 100 is not.
    let percent = |digits: String| {
        let moved =
            Decimal::parse(&digits).map(|it| Decimal { power: it.power + 2, ..it }.to_f64());
        format!("{}%", moved.unwrap_or(fraction * 100.0))
    };
    match percent(format!("{fraction:e}")) {
        whole if whole.len() <= LONGEST => whole,
        _ => percent(format!("{fraction:.3e}")),
    }
}

/// A signed difference between two probabilities, displayed in percentage points: `+1.25 pts`,
/// `+19 ±2 pts`, `-<0.01 pts`, `no change` (exactly 0), or `within noise` when its interval includes 0.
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
        let size = digits.figure(digits.nearest(self.value.abs()).max(1.0));
        f.pad(&format!("{sign}{below}{size}{} pts", give_or_take(self.half_width)))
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

    /// A half goes up, even if floating point has left it a hair short.
    fn nearest(self, fraction: f64) -> f64 {
        (self.steps(fraction) + HAIR).round()
    }

    fn above(self, fraction: f64) -> f64 {
        (self.steps(fraction) - HAIR).ceil().max(1.0)
    }

    fn figure(self, steps: f64) -> String {
        format!("{:.*}", self.decimals, steps / self.steps_in_a_point)
    }

    /// Shows a probability that is neither impossible nor certain, so never as 0% or 100%.
    fn between_the_ends(self, fraction: f64) -> String {
        let most = self.whole() - 1.0;
        match self.steps(fraction) {
            steps if steps.is_nan() => NOT_A_NUMBER.into(),
            steps if steps < 1.0 - HAIR => format!("<{}%", self.figure(1.0)),
            steps if steps > most + HAIR => format!(">{}%", self.figure(most)),
            _ => format!("{}%", self.figure(self.nearest(fraction))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exact_chances_share_a_step_just_when_they_read_the_same() {
        let ends = (0..40).map(|n| f64::from(n) * 1e-5).chain([1e-300, 1e-4 - 1e-16]);
        let values: Vec<f64> = ends.flat_map(|p| [p, 0.5 + p, 1.0 - p]).collect();
        for (&a, &b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
            let reads_the_same = Percent::exact(a).bare() == Percent::exact(b).bare();
            assert_eq!(Percent::exact_step(a) == Percent::exact_step(b), reads_the_same, "{a} {b}");
        }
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
        assert_eq!(shown, ["52.34% ±0.01", "52.3% ±0.1", "52% ±1"]);
    }

    #[test]
    fn a_small_sample_rounds_to_nearest_and_shows_its_margin() {
        let shown = |count, battles| Percent::from(Estimate::counted(count, battles)).to_string();
        assert_eq!(shown(48, 200), "24% ±7");
        assert_eq!(shown(3, 130), "2% ±5");
        assert_eq!([shown(1, 300), shown(299, 300)], ["<2%", ">98%"]);
    }

    #[test]
    fn chances_that_differ_only_by_rounding_read_the_same() {
        let half_way = 0.031_25_f64;
        let shown = [half_way.next_down(), half_way].map(|p| Percent::exact(p).to_string());
        assert_eq!(shown, ["3.13%"; 2]);
    }

    #[test]
    fn a_margin_is_never_understated() {
        let shown = [0.000_98, 0.001, 0.001_01, 0.009_9, 0.098, 0.000_000_31].map(margin);
        assert_eq!(shown, ["0.1", "0.1", "0.2", "1", "10", "0.00004"]);
    }

    #[test]
    fn noise_is_not_shown_as_a_difference() {
        assert_eq!(Points::simulated(0.002, 0.003).to_string(), "within noise");
        assert_eq!(Points::simulated(-0.0312, 0.003).to_string(), "-3.1 ±0.3 pts");
        let shown = [0.0, 1e-9, 0.125].map(|change| Points::exact(change).to_string());
        assert_eq!(shown, ["no change", "+<0.01 pts", "+12.50 pts"]);
    }
}
