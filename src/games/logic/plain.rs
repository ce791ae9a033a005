//! Rules on ordinary values.

use std::ops::RangeInclusive;

use super::Logic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plain;

/// Some of a short list's items, by their indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct BitSet(pub(super) u128);

impl BitSet {
    /// Enough for a side's flags: a breach, five built-in modifiers and 64 declared ones.
    pub(crate) const CAPACITY: usize = 70;

    pub(crate) fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub(crate) fn put(&mut self, index: usize, value: bool) {
        self.0 = self.0 & !(1 << index) | u128::from(value) << index;
    }

    pub(crate) fn bits(self) -> u128 {
        self.0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        let without_lowest = |&bits: &u128| Some(bits & bits.wrapping_sub(1));
        let steps = std::iter::successors(Some(self.0), without_lowest);
        steps.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
    }
}

impl FromIterator<usize> for BitSet {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        Self(indices.into_iter().fold(0, |bits, index| bits | 1 << index))
    }
}

impl Logic for Plain {
    type Bool = bool;
    type Int = i32;
    type Log = i64;
    type Set = BitSet;

    fn truth(self, value: bool) -> bool {
        value
    }

    fn known(self, truth: bool) -> Option<bool> {
        Some(truth)
    }

    fn number(self, value: i32) -> i32 {
        value
    }

    fn range(self, number: i32) -> RangeInclusive<i32> {
        number..=number
    }

    fn exceeds(self, first: i32, second: i32) -> bool {
        first > second
    }

    fn equals(self, number: i32, value: i32) -> bool {
        number == value
    }

    fn clamp(self, number: i32, least: i32, most: i32) -> i32 {
        number.clamp(least, most)
    }

    fn select(self, cases: impl IntoIterator<Item = (bool, i32)>) -> i32 {
        holding(cases)
    }

    fn select_log(self, cases: impl IntoIterator<Item = (bool, i64)>) -> i64 {
        holding(cases)
    }

    fn log_at_least(self, log: i64, least: i64) -> bool {
        log >= least - super::log::SLACK
    }

    fn set(self, members: BitSet) -> BitSet {
        members
    }

    fn has(self, set: &BitSet, index: usize) -> bool {
        set.has(index)
    }

    fn put(self, set: &mut BitSet, index: usize, value: bool) {
        set.put(index, value);
    }
}

fn holding<T>(cases: impl IntoIterator<Item = (bool, T)>) -> T {
    cases.into_iter().find_map(|(holds, value)| holds.then_some(value)).expect("one case holds")
}
