//! Rules on every lane of the simulator. What is the same in all of them adds no gate.

use std::ops::RangeInclusive;

use super::log::SLACK;
use super::{BitSet, Logic};
use crate::dice::sliced::{Circuit, Lanes, Number, Wide};

impl<'c> Logic for &'c Circuit {
    type Bool = Lanes<'c>;
    type Int = Number<'c>;
    type Log = Wide<'c>;
    type Set = [Lanes<'c>; BitSet::CAPACITY];

    fn truth(self, value: bool) -> Lanes<'c> {
        self.all_if(value)
    }

    fn known(self, lanes: Lanes<'c>) -> Option<bool> {
        lanes.known()
    }

    fn number(self, value: i32) -> Number<'c> {
        Circuit::number(self, value)
    }

    fn range(self, number: Number<'c>) -> RangeInclusive<i32> {
        number.least()..=number.most()
    }

    fn exceeds(self, first: Number<'c>, second: Number<'c>) -> Lanes<'c> {
        first.exceeds(second)
    }

    fn equals(self, number: Number<'c>, value: i32) -> Lanes<'c> {
        number.equals(value)
    }

    fn clamp(self, number: Number<'c>, least: i32, most: i32) -> Number<'c> {
        number.clamp(least, most)
    }

    fn select(self, cases: impl IntoIterator<Item = (Lanes<'c>, Number<'c>)>) -> Number<'c> {
        Number::select(self, cases)
    }

    fn select_log(self, cases: impl IntoIterator<Item = (Lanes<'c>, i64)>) -> Wide<'c> {
        let rounded = |log| Wide::fixed(self, self.rounding.get().of(log));
        Wide::select(self, cases.into_iter().map(|(lanes, log)| (lanes, rounded(log))))
    }

    fn log_at_least(self, log: Wide<'c>, least: i64) -> Lanes<'c> {
        let rounding = self.rounding.get();
        log.at_least(rounding.of(least - SLACK) - rounding.error)
    }

    fn set(self, members: BitSet) -> Self::Set {
        std::array::from_fn(|index| self.all_if(members.has(index)))
    }

    fn has(self, set: &Self::Set, index: usize) -> Lanes<'c> {
        set[index]
    }

    fn put(self, set: &mut Self::Set, index: usize, lanes: Lanes<'c>) {
        set[index] = lanes;
    }

    fn sum(self, terms: impl IntoIterator<Item = Number<'c>>) -> Number<'c> {
        Circuit::sum(self, terms)
    }
}
