//! Whether a chance lies within its bounds, where a simulation may not be able to tell.

use crate::metric::Estimate;
use crate::metric::difference::ROUNDING;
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

/// Gives verdicts so that the chance of any wrong one among them is under one in a thousand.
///
/// By Chernoff's bound, `n` battles stray from the true chance by a relative entropy of `e / n`, in
/// a given direction, with a probability of at most `exp(-e)`. Unlike a normal interval that holds
/// for the rarest events too, and adding it up over all verdicts needs no independence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Judge {
    evidence_needed: f64,
}

impl Judge {
    /// A judge of this many estimates, counting each look at a growing sample as one.
    pub(crate) fn of(estimates: usize) -> Self {
        // Each estimate can mislead in two directions.
        Self { evidence_needed: (2.0 * 1000.0 * estimates.max(1) as f64).ln() }
    }

    pub(crate) fn verdict(self, estimate: Estimate, min: Option<f64>, max: Option<f64>) -> Verdict {
        let value = estimate.probability();
        let against = |bound: f64, slack: f64| match estimate.battles() {
            None if slack >= -ROUNDING => Verdict::Passed,
            Some(battles) if battles as f64 * entropy(value, bound) < self.evidence_needed => {
                Verdict::Undecided
            }
            Some(_) if slack > 0.0 => Verdict::Passed,
            _ => Verdict::Failed,
        };
        // No evidence is needed that a chance is at least 0, or at most 1.
        let low = min.filter(|&min| min > 0.0).map(|min| against(min, value - min));
        let high = max.filter(|&max| max < 1.0).map(|max| against(max, max - value));
        low.max(high).unwrap_or(Verdict::Passed)
    }
}

/// The relative entropy of a share seen from a chance supposed: infinite if that rules it out.
fn entropy(seen: f64, supposed: f64) -> f64 {
    let term = |seen: f64, supposed: f64| {
        if seen == 0.0 { 0.0 } else { seen * ((seen - supposed) / supposed).ln_1p() }
    };
    term(seen, supposed) + term(1.0 - seen, 1.0 - supposed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_most(max: f64, count: u64, battles: u64) -> Verdict {
        Judge::of(1).verdict(Estimate::counted(count, battles), None, Some(max))
    }

    #[test]
    fn rounding_does_not_fail_an_exact_value_on_its_bound() {
        let verdict = |value| Judge::of(1).verdict(Estimate::exact(value), Some(0.3), Some(0.3));
        assert_eq!(verdict(0.1 + 0.2), Verdict::Passed);
        assert_eq!([0.3 - 1e-11, 0.3 + 1e-11].map(verdict), [Verdict::Failed; 2]);
    }

    #[test]
    fn more_estimates_need_more_evidence() {
        // 2,500 in a million is five standard errors, which is evidence of 12.5: between
        // ln(2,000) = 7.6 and ln(2,000,000) = 14.5.
        let verdict = |judged| {
            Judge::of(judged).verdict(Estimate::counted(502_500, 1_000_000), Some(0.5), None)
        };
        assert_eq!([1, 1000].map(verdict), [Verdict::Passed, Verdict::Undecided]);
    }

    #[test]
    fn simulation_can_refute_that_something_is_impossible_but_not_prove_it() {
        assert_eq!(at_most(0.0, 1, 1_000_000), Verdict::Failed);
        assert_eq!(at_most(0.0, 0, 1_000_000), Verdict::Undecided);
        assert_eq!(at_most(1.0, 1_000_000, 1_000_000), Verdict::Passed);
    }

    #[test]
    fn a_chance_on_its_bound_gets_a_verdict_less_than_once_in_a_thousand() {
        const BATTLES: u64 = 500;
        for chance in [1e-6_f64, 1e-4, 0.003, 0.1, 0.5] {
            let (mut binomial, mut decided) = ((1.0 - chance).powi(BATTLES as i32), 0.0);
            for count in 0..=BATTLES {
                if at_most(chance, count, BATTLES) != Verdict::Undecided {
                    decided += binomial;
                }
                binomial *= (BATTLES - count) as f64 / (count + 1) as f64 * chance / (1.0 - chance);
            }
            assert!(0.0 < decided && decided < 0.001, "{chance}: {decided}");
        }
    }
}
