//! The few operations that rules are written in, so that each rule is written once.
//!
//! A rule that is generic over [`Logic`] can be run three ways:
//!
//! | On | A number is | For |
//! | --- | --- | --- |
//! | [`Plain`] | an integer | playing die by die, and exact odds |
//! | `&Circuit` | one for each of 4,096 battles | simulating |
//! | [`Bounds`] | the least and the most that it can be | limits and warnings |

mod bounds;
mod lanes;
pub(crate) mod log;
mod plain;
#[cfg(test)]
mod tests;

use std::ops::{Add, BitAnd, BitOr, Neg, Not, RangeInclusive};

pub(crate) use bounds::{Bounds, Maybe, Span};
pub(crate) use plain::{BitSet, Plain};

pub(crate) trait Logic: Copy {
    type Bool: Copy
        + BitAnd<Output = Self::Bool>
        + BitOr<Output = Self::Bool>
        + Not<Output = Self::Bool>;
    type Int: Copy + Add<Output = Self::Int> + Neg<Output = Self::Int>;
    /// The logarithm of some troops or of a share of them, as [`log::of`] gives it.
    type Log: Copy + Add<Output = Self::Log> + Neg<Output = Self::Log>;
    /// A yes or no for each of up to [`BitSet::CAPACITY`] things.
    type Set: Copy;

    fn truth(self, value: bool) -> Self::Bool;

    /// Its value, if it can have only one.
    fn known(self, truth: Self::Bool) -> Option<bool>;

    fn number(self, value: i32) -> Self::Int;

    /// The number is never outside this.
    fn range(self, number: Self::Int) -> RangeInclusive<i32>;

    fn exceeds(self, first: Self::Int, second: Self::Int) -> Self::Bool;

    fn equals(self, number: Self::Int, value: i32) -> Self::Bool;

    fn clamp(self, number: Self::Int, least: i32, most: i32) -> Self::Int;

    /// The number of the case that holds. Exactly one must.
    fn select(self, cases: impl IntoIterator<Item = (Self::Bool, Self::Int)>) -> Self::Int;

    /// As [`Self::select`], among fixed logarithms.
    fn select_log(self, cases: impl IntoIterator<Item = (Self::Bool, i64)>) -> Self::Log;

    /// Within [`log::SLACK`] of it is enough.
    fn log_at_least(self, log: Self::Log, least: i64) -> Self::Bool;

    fn set(self, members: BitSet) -> Self::Set;

    fn has(self, set: &Self::Set, index: usize) -> Self::Bool;

    fn put(self, set: &mut Self::Set, index: usize, value: Self::Bool);

    fn sum(self, terms: impl IntoIterator<Item = Self::Int>) -> Self::Int {
        terms.into_iter().fold(self.number(0), Add::add)
    }

    fn any(self, truths: impl IntoIterator<Item = Self::Bool>) -> Self::Bool {
        truths.into_iter().fold(self.truth(false), BitOr::bitor)
    }

    fn all(self, truths: impl IntoIterator<Item = Self::Bool>) -> Self::Bool {
        truths.into_iter().fold(self.truth(true), BitAnd::bitand)
    }

    fn can_be(self, truth: Self::Bool) -> bool {
        self.known(truth) != Some(false)
    }

    fn at_least(self, number: Self::Int, least: i32) -> Self::Bool {
        self.exceeds(number, self.number(least - 1))
    }

    fn no_less_than(self, number: Self::Int, least: i32) -> Self::Int {
        self.clamp(number, least, i32::MAX)
    }

    fn choose(self, test: Self::Bool, yes: Self::Int, no: Self::Int) -> Self::Int {
        match self.known(test) {
            Some(true) => yes,
            Some(false) => no,
            None => self.select([(test, yes), (!test, no)]),
        }
    }

    /// `value` if `test` holds, and otherwise 0.
    fn when(self, test: Self::Bool, value: i32) -> Self::Int {
        self.choose(test, self.number(value), self.number(0))
    }

    fn log(self, value: i64) -> Self::Log {
        self.select_log([(self.truth(true), value)])
    }

    /// Each value that a small number can have, and whether it has it.
    fn cases(self, number: Self::Int) -> impl Iterator<Item = (Self::Bool, i32)> {
        self.range(number).map(move |value| (self.equals(number, value), value))
    }

    /// Any function of a small number.
    fn look_up(self, number: Self::Int, table: impl Fn(i32) -> i32) -> Self::Int {
        match self.range(number).into_inner() {
            (only, most) if only == most => self.number(table(only)),
            _ => self.select(self.cases(number).map(|(is, it)| (is, self.number(table(it))))),
        }
    }
}
