//! How far a chance moved, and whether that is more than noise.

use super::Estimate;

/// What rounding can leave between two exact values that are really equal.
pub(crate) const ROUNDING: f64 = 1e-12;

/// The change from one estimate to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Difference {
    pub(crate) change: f64,
    /// How far the true change may be from `change`; `None` if both ends are exact.
    pub(crate) margin: Option<f64>,
}

impl Difference {
    /// Between two cells that come to the same battle, even if it was simulated.
    pub(crate) const NONE: Self = Self { change: 0.0, margin: None };

    /// The difference as one of `comparisons` that are looked at together.
    ///
    /// Cells share their random numbers, so two estimates are not independent. Adding their two
    /// margins is safe whatever their correlation. The margins also widen with `comparisons`, so
    /// that noise passes for a real change in any of them less than once in a thousand.
    pub(crate) fn between(before: Estimate, after: Estimate, comparisons: usize) -> Self {
        let z = errors_for(comparisons);

        let change = after.probability() - before.probability();
        match before.battles().or(after.battles()) {
            Some(_) => Self { change, margin: Some(before.margin_at(z) + after.margin_at(z)) },
            None => {
                Self { change: if change.abs() < ROUNDING { 0.0 } else { change }, margin: None }
            }
        }
    }

    /// The least that the chance has surely moved, either way.
    pub(crate) fn at_least(self) -> f64 {
        (self.change.abs() - self.margin.unwrap_or(0.0)).max(0.0)
    }

    pub(crate) fn is_real(self) -> bool {
        self.at_least() > 0.0
    }

    /// Orders changes by size. Those that differ only by rounding tie, as do all that are not real.
    pub(crate) fn rank(self) -> u64 {
        if self.is_real() { (self.change.abs() / ROUNDING).round() as u64 } else { 0 }
    }
}

/// Standard errors that `comparisons` normal errors all stay within, 999 times in 1,000.
pub(crate) fn errors_for(comparisons: usize) -> f64 {
    // Beyond 3 errors both tails hold less than exp(-z²/2) / 3. The logarithm is rounded up through
    // the integer one, which every processor agrees on.
    let doublings = (comparisons.max(1) as u128 * 334).next_power_of_two().ilog2();
    (2.0 * std::f64::consts::LN_2 * f64::from(doublings)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_within_the_noise_is_not_real() {
        let of_a_million = |count| Estimate::counted(count, 1_000_000);
        assert!(!Difference::between(of_a_million(500_000), of_a_million(502_000), 1).is_real());
        assert!(Difference::between(of_a_million(500_000), of_a_million(505_000), 1).is_real());
        assert!(
            !Difference::between(of_a_million(500_000), of_a_million(505_000), 10_000).is_real()
        );
    }

    #[test]
    fn rounding_is_not_a_change() {
        assert!(
            !Difference::between(Estimate::exact(0.3), Estimate::exact(0.1 + 0.2), 1).is_real()
        );
        assert!(Difference::between(Estimate::exact(0.3), Estimate::exact(0.300_001), 1).is_real());
    }
}
