//! The value that an expectation bounds, and whether noise leaves its verdict in doubt.

use crate::metric::difference::ROUNDING;
use crate::metric::{Estimate, Mean, MetricValue};
use crate::scenario::{Expectation, Scenario};
use crate::text::words::words;

words! {
    /// From best to worst.
    Verdict {
        Passed = "passed",
        /// Too near a bound for the battles simulated to show which side it is on.
        Undecided = "undecided",
        Failed = "failed",
    }
}

/// How strongly a simulation must speak against a chance before that chance is ruled out.
///
/// By Chernoff's bound, `n` battles stray from the true chance by a relative entropy of `e / n`, in
/// a given direction, with a probability of at most `exp(-e)`. Unlike a normal interval that holds
/// for the rarest events too, and adding it up over many estimates needs no independence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Confidence(f64);

impl Confidence {
    /// Enough that a true chance is ruled out anywhere in a scenario less than once in a thousand,
    /// if each estimate is looked at so many times as its sample grows.
    pub(crate) fn for_scenario(scenario: &Scenario, looks: usize) -> Self {
        let in_a_cell =
            scenario.expectations().iter().map(|one| 1 + u32::from(one.minus.is_some()));
        Self::for_estimates(
            f64::from(in_a_cell.sum::<u32>()) * scenario.cell_count() as f64 * looks as f64,
        )
    }

    fn for_estimates(estimates: f64) -> Self {
        // Each estimate can mislead in two directions.
        Self((2.0 * 1000.0 * estimates.max(1.0)).ln())
    }

    /// The lowest and highest chances that an estimate does not rule out.
    fn range(self, estimate: Estimate) -> [f64; 2] {
        let seen = estimate.probability();
        let Some(battles) = estimate.battles() else { return [seen; 2] };
        [0.0, 1.0].map(|mut outside| {
            let mut inside = seen;
            for _ in 0..64 {
                let middle = f64::midpoint(inside, outside);
                let is_ruled_out = battles as f64 * entropy(seen, middle) >= self.0;
                *if is_ruled_out { &mut outside } else { &mut inside } = middle;
            }
            outside
        })
    }

    /// The same for a mean, by the empirical Bernstein bound of Maurer and Pontil.
    fn range_of_mean(self, mean: Mean) -> [f64; 2] {
        let Some(battles) = mean.battles else { return [mean.value; 2] };
        let (evidence, [lowest, highest]) = (self.0 + std::f64::consts::LN_2, mean.limits);
        let share = evidence / (battles as f64 - 1.0).max(f64::EPSILON);
        mean.range_around(
            (2.0 * mean.variance * share).sqrt() + 7.0 / 3.0 * (highest - lowest) * share,
        )
    }
}

/// The relative entropy of a share seen from a chance supposed: infinite if that rules it out.
fn entropy(seen: f64, supposed: f64) -> f64 {
    let term = |seen: f64, supposed: f64| {
        if seen == 0.0 { 0.0 } else { seen * ((seen - supposed) / supposed).ln_1p() }
    };
    term(seen, supposed) + term(1.0 - seen, 1.0 - supposed)
}

/// A chance or a count's mean, the difference of two, or the mean of many of either.
///
/// Cells share their dice, so their errors may all lean one way. The ranges of a difference or a
/// mean therefore take the worst of every part, which holds whatever their correlation.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Measurement {
    pub(crate) value: f64,
    /// The ends of its 95% interval.
    pub(crate) likely: [f64; 2],
    /// The ends of what the [`Confidence`] does not rule out.
    possible: [f64; 2],
    /// The fewest battles behind any part of it, if any was simulated.
    pub(crate) battles: Option<u64>,
}

impl Measurement {
    pub(super) fn of_value(value: MetricValue, confidence: Confidence) -> Self {
        match value {
            MetricValue::Chance(chance) => Self::of(chance, confidence),
            MetricValue::Mean(mean) => Self {
                value: mean.value,
                likely: mean.interval(),
                possible: confidence.range_of_mean(mean),
                battles: mean.battles,
            },
        }
    }

    fn of(estimate: Estimate, confidence: Confidence) -> Self {
        Self {
            value: estimate.probability(),
            likely: estimate.interval().into(),
            possible: confidence.range(estimate),
            battles: estimate.battles(),
        }
    }

    pub(super) fn minus(self, other: Self) -> Self {
        let difference = self.plus(other.map(|number| -number));
        let is_rounding = difference.battles.is_none() && difference.value.abs() < ROUNDING;
        if is_rounding { Self::default() } else { difference }
    }

    /// The farthest that the 95% interval reaches from the value, unless that is exact.
    pub(crate) fn margin(self) -> Option<f64> {
        self.battles.map(|_| (self.value - self.likely[0]).max(self.likely[1] - self.value))
    }

    pub(crate) fn verdict(self, expectation: &Expectation) -> Verdict {
        self.against(expectation.range())
    }

    /// How far it is past a bound, signed; 0 within them.
    pub(crate) fn excess(self, expectation: &Expectation) -> f64 {
        let [min, max] = expectation.range();
        self.value - self.value.clamp(min, max)
    }

    fn against(self, [min, max]: [f64; 2]) -> Verdict {
        let slack = if self.battles.is_some() { 0.0 } else { ROUNDING };
        let ([low, high], min, max) = (self.possible, min - slack, max + slack);
        if min <= low && high <= max {
            Verdict::Passed
        } else if high < min || max < low {
            Verdict::Failed
        } else {
            Verdict::Undecided
        }
    }

    fn plus(self, other: Self) -> Self {
        let add = |own: [f64; 2], other: [f64; 2]| [own[0] + other[0], own[1] + other[1]];
        Self {
            value: self.value + other.value,
            likely: add(self.likely, other.likely),
            possible: add(self.possible, other.possible),
            battles: self.battles.into_iter().chain(other.battles).min(),
        }
    }

    /// Passes every number through a function that only rises, or only falls.
    fn map(self, function: impl Fn(f64) -> f64) -> Self {
        let ends = |ends: [f64; 2]| {
            let [a, b] = ends.map(&function);
            [a.min(b), a.max(b)]
        };
        let (likely, possible) = (ends(self.likely), ends(self.possible));
        Self { value: function(self.value), likely, possible, ..self }
    }
}

/// The mean of some measurements, as they come.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RunningMean {
    sum: Measurement,
    count: u32,
}

impl RunningMean {
    pub(crate) fn add(&mut self, measurement: Measurement) {
        *self = Self { sum: self.sum.plus(measurement), count: self.count + 1 };
    }

    pub(crate) fn get(self) -> Option<Measurement> {
        (self.count > 0).then(|| self.sum.map(|sum| sum / f64::from(self.count)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counted(count: u64, battles: u64, estimates: f64) -> Measurement {
        Measurement::of(Estimate::counted(count, battles), Confidence::for_estimates(estimates))
    }

    /// Each count of `battles`, with its chance.
    fn binomial(battles: u64, chance: f64) -> impl Iterator<Item = (u64, f64)> {
        let none = (1.0 - chance).powi(battles as i32);
        (0..=battles).scan(none, move |next, count| {
            let this = *next;
            *next *= (battles - count) as f64 / (count + 1) as f64 * chance / (1.0 - chance);
            Some((count, this))
        })
    }

    #[test]
    fn rounding_does_not_fail_an_exact_value_on_its_bound() {
        let exact = |value| Measurement::of(Estimate::exact(value), Confidence::for_estimates(1.0));
        let verdicts = [0.1 + 0.2, 0.3 - 1e-11, 0.3 + 1e-11].map(|p| exact(p).against([0.3; 2]));
        assert_eq!(verdicts, [Verdict::Passed, Verdict::Failed, Verdict::Failed]);
    }

    #[test]
    fn more_estimates_need_more_evidence() {
        // 2,500 in a million is five standard errors, which is evidence of 12.5: between
        // ln(2,000) = 7.6 and ln(2,000,000) = 14.5.
        let verdict = |estimates| counted(502_500, 1_000_000, estimates).against([0.5, 1.0]);
        assert_eq!([1.0, 1000.0].map(verdict), [Verdict::Passed, Verdict::Undecided]);
    }

    #[test]
    fn simulation_can_refute_that_something_is_impossible_but_not_prove_it() {
        let at_most = |max, count| counted(count, 1_000_000, 1.0).against([0.0, max]);
        assert_eq!(at_most(0.0, 1), Verdict::Failed);
        assert_eq!(at_most(0.0, 0), Verdict::Undecided);
        assert_eq!(at_most(1.0, 1_000_000), Verdict::Passed);
    }

    #[test]
    fn a_chance_on_its_bound_gets_a_verdict_less_than_once_in_a_thousand() {
        for chance in [1e-6, 1e-4, 0.003, 0.1, 0.5] {
            let is_decided =
                |count| counted(count, 500, 1.0).against([0.0, chance]) != Verdict::Undecided;
            let decided: f64 =
                binomial(500, chance).filter(|&(count, _)| is_decided(count)).map(|(_, p)| p).sum();
            assert!(0.0 < decided && decided < 0.001, "{chance}: {decided}");
        }
    }

    #[test]
    fn so_does_the_mean_of_a_count() {
        // The count is 0 or 5, and the bound is its true mean.
        for chance in [1e-4, 0.01, 0.5] {
            let is_decided = |count: u64| {
                let seen = count as f64 / 500.0;
                let (value, variance) = (5.0 * seen, 25.0 * seen * (1.0 - seen));
                let mean = Mean { value, variance, battles: Some(500), limits: [0.0, 5.0] };
                let measured =
                    Measurement::of_value(MetricValue::Mean(mean), Confidence::for_estimates(1.0));
                measured.against([0.0, 5.0 * chance]) != Verdict::Undecided
            };
            let decided: f64 =
                binomial(500, chance).filter(|&(count, _)| is_decided(count)).map(|(_, p)| p).sum();
            assert!(0.0 < decided && decided < 0.001, "{chance}: {decided}");
        }
    }

    #[test]
    fn so_do_a_difference_and_a_mean_whose_errors_all_lean_one_way() {
        let (mut differences, mut means) = (0.0, 0.0);
        for (count, chance) in binomial(400, 0.5) {
            let [event, opposite] = [count, 400 - count].map(|count| counted(count, 400, 2.0));
            let mut mean = RunningMean::default();
            (0..100).for_each(|_| mean.add(event));
            let decided = |verdict| if verdict == Verdict::Undecided { 0.0 } else { chance };
            differences += decided(event.minus(opposite).against([-1.0, 0.0]));
            means += decided(mean.get().unwrap().against([0.0, 0.5]));
        }
        assert!([differences, means].iter().all(|&decided| 0.0 < decided && decided < 0.001));
    }
}
