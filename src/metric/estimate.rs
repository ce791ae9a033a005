//! A probability, and how well it is known.

use super::difference::ROUNDING;

/// The normal quantile that leaves 2.5% in each tail.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// A probability, either exact or counted from simulated battles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate(Basis);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Basis {
    Exact(f64),
    Counted { count: u64, battles: u64 },
}

impl Estimate {
    pub(crate) fn exact(probability: f64) -> Self {
        Self(Basis::Exact(probability))
    }

    pub(crate) fn counted(count: u64, battles: u64) -> Self {
        debug_assert!(0 < battles && count <= battles);
        Self(Basis::Counted { count, battles })
    }

    /// A fraction from 0 to 1.
    pub fn probability(self) -> f64 {
        match self.0 {
            Basis::Exact(probability) => probability,
            Basis::Counted { count, battles } => count as f64 / battles as f64,
        }
    }

    /// The 95% Wilson interval, low end first. For an exact value both ends are the value.
    pub fn interval(self) -> (f64, f64) {
        self.interval_at(Z_95)
    }

    /// The Wilson interval that reaches `z` standard errors each way.
    pub(crate) fn interval_at(self, z: f64) -> (f64, f64) {
        let share = self.probability();
        let Basis::Counted { count, battles } = self.0 else { return (share, share) };
        let (hits, trials) = (count as f64, battles as f64);
        let centre = (hits + z * z / 2.0) / (trials + z * z);
        let reach = z * (hits * (1.0 - share) + z * z / 4.0).sqrt() / (trials + z * z);
        // At the ends the formula gives exactly 0 or 1, but for rounding.
        let low = if count == 0 { 0.0 } else { centre - reach };
        let high = if count == battles { 1.0 } else { centre + reach };
        (low, high)
    }

    /// The farthest that the 95% interval reaches from the probability.
    pub(crate) fn margin(self) -> f64 {
        self.margin_at(Z_95)
    }

    /// The farthest that the interval of `z` standard errors reaches from the probability.
    pub(crate) fn margin_at(self, z: f64) -> f64 {
        let (low, high) = self.interval_at(z);
        (high - self.probability()).max(self.probability() - low)
    }

    /// The chance of this event given `outer`, which holds it; `None` if `outer` never happens.
    pub(crate) fn given(self, outer: Self) -> Option<Self> {
        (outer.probability() > 0.0).then(|| match (self.count(), outer.count()) {
            (Some(count), Some(battles)) => Self::counted(count, battles),
            _ => {
                // One chance that was added up in two orders comes out a little different.
                let share = self.probability() / outer.probability();
                Self::exact(if share > 1.0 - 64.0 * f64::EPSILON { 1.0 } else { share })
            }
        })
    }

    /// The chance of either of two events of one cell that exclude each other. Where one is
    /// counted, the other is too, or is impossible.
    pub(crate) fn or(self, other: Self) -> Self {
        match self.battles().or(other.battles()) {
            Some(battles) => {
                Self::counted(self.count().unwrap_or(0) + other.count().unwrap_or(0), battles)
            }
            None => Self::exact((self.probability() + other.probability()).min(1.0)),
        }
    }

    /// The chance of this event without `part`, which it holds.
    pub(crate) fn except(self, part: Self) -> Self {
        match self.0 {
            Basis::Counted { count, battles } => {
                Self::counted(count - part.count().unwrap_or(0), battles)
            }
            Basis::Exact(whole) => {
                let left = whole - part.probability();
                Self::exact(if left > whole * ROUNDING { left } else { 0.0 })
            }
        }
    }

    /// The simulated battles in which the event happened, unless the value is exact.
    pub fn count(self) -> Option<u64> {
        match self.0 {
            Basis::Exact(_) => None,
            Basis::Counted { count, .. } => Some(count),
        }
    }

    /// The battles simulated, unless the value is exact.
    pub fn battles(self) -> Option<u64> {
        match self.0 {
            Basis::Exact(_) => None,
            Basis::Counted { battles, .. } => Some(battles),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_ends_where_the_score_test_rejects() {
        // Wilson's ends are the two chances from which the count lies exactly z errors away.
        let (low, high) = Estimate::counted(81, 263).interval();
        for end in [low, high] {
            let errors = (81.0 / 263.0 - end) / (end * (1.0 - end) / 263.0).sqrt();
            assert!((errors.abs() - Z_95).abs() < 1e-12);
        }
        assert!(low < high);
    }

    #[test]
    fn an_unseen_event_is_not_ruled_out() {
        let (low, high) = Estimate::counted(0, 1000).interval();
        assert_eq!(low, 0.0);
        assert!((high - 0.003_826_758).abs() < 1e-9);
    }
}
