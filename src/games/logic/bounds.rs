//! Rules on all that could be: each answer covers every real one, and may cover more.

use std::ops::{Add, BitAnd, BitOr, Neg, Not, RangeInclusive};

use super::{BitSet, Logic, Plain};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds;

/// The least and the most that a value can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span<T> {
    pub(crate) least: T,
    pub(crate) most: T,
}

/// `least` is whether it surely holds, and `most` whether it can.
pub(crate) type Maybe = Span<bool>;

impl Maybe {
    pub(crate) const EITHER: Self = Self { least: false, most: true };
}

impl<T: Copy + Ord> Span<T> {
    pub(crate) fn only(value: T) -> Self {
        Self { least: value, most: value }
    }

    /// The least span that covers both.
    #[must_use]
    pub(crate) fn hull(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    pub(crate) fn is_fixed(self) -> bool {
        self.least == self.most
    }
}

impl Span<BitSet> {
    /// The sure members of both, and the possible members of either.
    #[must_use]
    pub(crate) fn either(self, other: Self) -> Self {
        let (least, most) = (self.least.0 & other.least.0, self.most.0 | other.most.0);
        Self { least: BitSet(least), most: BitSet(most) }
    }

    /// Those that may be in it or not.
    pub(crate) fn unsure(self) -> BitSet {
        BitSet(self.most.0 & !self.least.0)
    }
}

impl<T: Add<Output = T>> Add for Span<T> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { least: self.least + other.least, most: self.most + other.most }
    }
}

impl<T: Neg<Output = T>> Neg for Span<T> {
    type Output = Self;

    fn neg(self) -> Self {
        Self { least: -self.most, most: -self.least }
    }
}

impl Not for Maybe {
    type Output = Self;

    fn not(self) -> Self {
        Self { least: !self.most, most: !self.least }
    }
}

impl BitAnd for Maybe {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self { least: self.least & other.least, most: self.most & other.most }
    }
}

impl BitOr for Maybe {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl Logic for Bounds {
    type Bool = Maybe;
    type Int = Span<i32>;
    type Log = Span<i64>;
    type Set = Span<BitSet>;

    fn truth(self, value: bool) -> Maybe {
        Span::only(value)
    }

    fn known(self, truth: Maybe) -> Option<bool> {
        truth.is_fixed().then_some(truth.least)
    }

    fn number(self, value: i32) -> Span<i32> {
        Span::only(value)
    }

    fn range(self, number: Span<i32>) -> RangeInclusive<i32> {
        number.least..=number.most
    }

    fn exceeds(self, first: Span<i32>, second: Span<i32>) -> Maybe {
        Span { least: first.least > second.most, most: first.most > second.least }
    }

    fn equals(self, number: Span<i32>, value: i32) -> Maybe {
        Span { least: number == Span::only(value), most: self.range(number).contains(&value) }
    }

    fn clamp(self, number: Span<i32>, least: i32, most: i32) -> Span<i32> {
        Span { least: number.least.clamp(least, most), most: number.most.clamp(least, most) }
    }

    fn select(self, cases: impl IntoIterator<Item = (Maybe, Span<i32>)>) -> Span<i32> {
        possible(cases)
    }

    fn select_log(self, cases: impl IntoIterator<Item = (Maybe, i64)>) -> Span<i64> {
        possible(cases.into_iter().map(|(holds, log)| (holds, Span::only(log))))
    }

    fn log_at_least(self, log: Span<i64>, least: i64) -> Maybe {
        Span {
            least: Plain.log_at_least(log.least, least),
            most: Plain.log_at_least(log.most, least),
        }
    }

    fn set(self, members: BitSet) -> Span<BitSet> {
        Span { least: members, most: members }
    }

    fn has(self, set: &Span<BitSet>, index: usize) -> Maybe {
        Span { least: set.least.has(index), most: set.most.has(index) }
    }

    fn put(self, set: &mut Span<BitSet>, index: usize, value: Maybe) {
        set.least.put(index, value.least);
        set.most.put(index, value.most);
    }
}

fn possible<T: Copy + Ord>(cases: impl IntoIterator<Item = (Maybe, Span<T>)>) -> Span<T> {
    let spans = cases.into_iter().filter_map(|(holds, span)| holds.most.then_some(span));
    spans.reduce(Span::hull).expect("one case can hold")
}
