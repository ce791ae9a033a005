//! The few counts of troops at which the numbers table changes its row.

use super::keys::MAX_TROOPS;
use super::pool::{Numbers, PoolRules};

/// What an army is given when a scenario leaves both equal and one must be told from the other.
pub(super) const NOMINAL_TROOPS: u32 = 1_000;

impl PoolRules {
    /// The row of an army of `own` troops, and the row of its enemy.
    pub(super) fn rows(&self, own: u32, enemy: u32) -> [Option<Numbers>; 2] {
        [self.numbers(own, enemy), self.numbers(enemy, own)]
    }

    /// The fewest troops for each pair of [`Self::rows`] against `enemy`, in rising order from 1.
    pub(super) fn thresholds(&self, enemy: u32) -> Vec<u32> {
        // A pair of rows never comes back once it is left, so halving finds where it ends.
        let next = |&start: &u32| {
            let (mut same, mut other) = (start, MAX_TROOPS + 1);
            while other - same > 1 {
                let middle = same.midpoint(other);
                let holds = self.rows(middle, enemy) == self.rows(start, enemy);
                *(if holds { &mut same } else { &mut other }) = middle;
            }
            (other <= MAX_TROOPS).then_some(other)
        };
        std::iter::successors(Some(1), next).collect()
    }
}
