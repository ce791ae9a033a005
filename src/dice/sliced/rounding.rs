//! Holding wide numbers in fewer planes.

/// How coarsely a circuit holds its [`Wide`](super::Wide) numbers. By default it holds them exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rounding {
    dropped_bits: u32,
    /// The most by which a rounded sum can be off.
    pub(crate) error: i64,
}

impl Rounding {
    /// The coarsest in which two sums of `terms` numbers in all, if they are `gap` apart, still
    /// differ by more than the error.
    pub(crate) fn keeping_apart(gap: i64, terms: i64) -> Self {
        match (gap / (terms + 2)).checked_ilog2() {
            Some(dropped_bits @ 1..) => Self { dropped_bits, error: (terms + 1) / 2 },
            _ => Self::default(),
        }
    }

    pub(crate) fn of(self, value: i64) -> i64 {
        (value + (1 << self.dropped_bits >> 1)) >> self.dropped_bits
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    proptest! {
        #![proptest_config(seeded(4096))]

        #[test]
        fn equal_sums_stay_within_the_error_and_others_outside_it(
            terms in prop::collection::vec(-5000..5000_i64, 1..8),
            gap in 1..2000_i64,
        ) {
            let rounding = Rounding::keeping_apart(gap, terms.len() as i64 + 1);
            let exact: i64 = terms.iter().sum();
            let rounded: i64 = terms.iter().map(|&term| rounding.of(term)).sum();
            prop_assert!((rounded - rounding.of(exact)).abs() <= rounding.error);
            prop_assert!(rounded < rounding.of(exact + gap) - rounding.error);
        }
    }
}
