//! A whole number for each battle in play.

use std::ops::{Add, Mul, Neg};

use super::adder::Adder;
use super::circuit::Wire;
use super::{Carried, Circuit, Lanes};

/// Banner margins span under 2^20, and no other count comes near.
const MOST_PLANES: usize = 22;

/// A number in each lane, held as how far it is above the least that it could be. Plane `k` is
/// the lanes in which that has bit `k`:
///
/// ```text
/// lane       0 1 2 3 4
/// number     3 6 4 5 3    least 3, most 6
/// plane 0    0 1 1 0 0
/// plane 1    0 1 0 1 0
/// ```
///
/// It has only the planes that its range needs, so a number that is the same everywhere has none.
#[derive(Clone, Copy)]
pub(crate) struct Number<'c, const PLANES: usize = MOST_PLANES> {
    pub(crate) circuit: &'c Circuit,
    least: i64,
    most: i64,
    planes: [Wire; PLANES],
}

/// A number with room for a logarithm.
pub(crate) type Wide<'c> = Number<'c, 63>;

impl Circuit {
    /// The same number in every lane.
    pub(crate) fn number(&self, value: i32) -> Number<'_> {
        Number::fixed(self, value.into())
    }

    /// [`Number::select`] among fixed numbers.
    pub(crate) fn pick<'c>(
        &'c self,
        cases: impl IntoIterator<Item = (Lanes<'c>, i32)>,
    ) -> Number<'c> {
        Number::select(self, cases.into_iter().map(|(lanes, value)| (lanes, self.number(value))))
    }

    /// How many of some sets each lane is in.
    pub(crate) fn count<'c>(&'c self, sets: impl IntoIterator<Item = Lanes<'c>>) -> Number<'c> {
        self.sum(sets.into_iter().map(|lanes| lanes.times(1)))
    }

    pub(crate) fn sum<'c>(&'c self, terms: impl IntoIterator<Item = Number<'c>>) -> Number<'c> {
        Number::sum(self, terms)
    }

    /// Asks for each plane in turn, from the lowest.
    pub(crate) fn number_of_planes<'c>(
        &'c self,
        least: i32,
        most: i32,
        plane: impl FnMut(usize) -> Lanes<'c>,
    ) -> Number<'c> {
        Number::of_planes(self, least.into(), most.into(), plane)
    }
}

impl<'c> Lanes<'c> {
    /// Whether it is every lane or none, if that is known before any die is rolled.
    pub(crate) fn known(self) -> Option<bool> {
        (self.wire.node() == 0).then(|| self.wire == Wire::ALL)
    }

    /// `value`, which is not negative, in these lanes, and 0 in the rest.
    pub(crate) fn times(self, value: u32) -> Number<'c> {
        match self.known() {
            Some(all) => self.circuit.number(if all { value as i32 } else { 0 }),
            None => Number::of_planes(self.circuit, 0, value.into(), |bit| {
                self.only_if(value >> bit & 1 == 1)
            }),
        }
    }

    /// `inside` in these lanes and `outside` in the rest.
    pub(crate) fn choose_number<const PLANES: usize>(
        self,
        inside: Number<'c, PLANES>,
        outside: Number<'c, PLANES>,
    ) -> Number<'c, PLANES> {
        if let Some(all) = self.known() {
            return if all { inside } else { outside };
        }
        let (inside, outside) = inside.aligned_with(outside);
        inside.with_planes(|bit| self.choose(inside.plane(bit), outside.plane(bit)))
    }
}

impl<'c, const PLANES: usize> Number<'c, PLANES> {
    pub(crate) fn fixed(circuit: &'c Circuit, value: i64) -> Self {
        Self { circuit, least: value, most: value, planes: [Wire::NONE; PLANES] }
    }

    /// Each case's number in its lanes, which no other case may share. Lanes that are in no case
    /// get any of the numbers.
    pub(crate) fn select(
        circuit: &'c Circuit,
        cases: impl IntoIterator<Item = (Lanes<'c>, Self)>,
    ) -> Self {
        let mut cases = cases.into_iter().filter(|(lanes, _)| !lanes.is_none()).peekable();
        if let Some((_, everywhere)) = cases.next_if(|(lanes, _)| lanes.wire == Wire::ALL) {
            return everywhere;
        }
        let mut cases: Vec<_> = cases.collect();
        let least = cases.iter().map(|(_, number)| number.least).min().unwrap_or(0);
        let most = cases.iter().map(|(_, number)| number.most).max().unwrap_or(0);
        for (_, number) in &mut cases {
            *number = number.with_bounds(least, most);
        }
        Self::of_planes(circuit, least, most, |bit| {
            let planes = || cases.iter().map(|&(lanes, number)| (lanes, number.plane(bit)));
            let (_, first) = planes().next().expect("numbers that differ are in some case");
            match planes().all(|(_, plane)| plane.wire == first.wire) {
                true => first,
                false => circuit.any_of(planes().map(|(lanes, plane)| lanes & plane)),
            }
        })
    }

    fn sum(circuit: &'c Circuit, terms: impl IntoIterator<Item = Self>) -> Self {
        let (mut adder, mut least, mut most) = (Adder::<PLANES>::new(circuit), 0, 0);
        for term in terms {
            (0..term.width()).for_each(|bit| adder.add(bit, term.plane(bit)));
            (least, most) = (least + term.least, most + term.most);
        }
        Self::of_planes(circuit, least, most, |bit| adder.settle(bit))
    }

    fn of_planes(
        circuit: &'c Circuit,
        least: i64,
        most: i64,
        mut plane: impl FnMut(usize) -> Lanes<'c>,
    ) -> Self {
        let mut number = Self { most, ..Self::fixed(circuit, least) };
        for bit in 0..number.width() {
            number.planes[bit] = plane(bit).wire;
        }
        number
    }

    /// The same numbers in another range. Any that lie outside it become nonsense.
    pub(crate) fn with_bounds(self, least: impl Into<i64>, most: impl Into<i64>) -> Self {
        let (least, most) = (least.into(), most.into());
        let is_added = |bit: usize| self.circuit.all_if((self.least - least) >> bit & 1 == 1);
        if least == self.least {
            return Self::of_planes(self.circuit, least, most, |bit| self.plane(bit));
        } else if self.width() == 0 {
            return Self::of_planes(self.circuit, least, most, is_added);
        }
        let mut carry = self.circuit.none();
        Self::of_planes(self.circuit, least, most, |bit| {
            let sum = self.plane(bit).odd(is_added(bit), carry);
            carry = self.plane(bit).majority(is_added(bit), carry);
            sum
        })
    }

    /// [`Self::with_bounds`] the range of another number.
    pub(crate) fn within_that_of(self, other: Self) -> Self {
        self.with_bounds(other.least, other.most)
    }

    pub(crate) fn at_least(self, value: impl Into<i64>) -> Lanes<'c> {
        let value = value.into();
        if value <= self.least || value > self.most {
            return self.circuit.all_if(value <= self.least);
        }
        // A higher plane overrules all those below it.
        (0..self.width()).fold(self.circuit.all(), |reached, bit| {
            match (value - self.least) >> bit & 1 {
                1 => reached & self.plane(bit),
                _ => reached | self.plane(bit),
            }
        })
    }

    /// Starts a value of the loop, which will stay between `least` and `most`. This number must be
    /// fixed, or else have been made before that loop and be counted from `least`.
    pub(crate) fn carried_within(self, least: i64, most: i64) -> Carried<Self> {
        let first = self.with_bounds(least, most);
        Carried { now: first.with_planes(|bit| first.plane(bit).carried().now) }
    }

    /// Both numbers, in the one range that covers them.
    fn aligned_with(self, other: Self) -> (Self, Self) {
        let (least, most) = (self.least.min(other.least), self.most.max(other.most));
        (self.with_bounds(least, most), other.with_bounds(least, most))
    }

    fn with_planes(self, plane: impl FnMut(usize) -> Lanes<'c>) -> Self {
        Self::of_planes(self.circuit, self.least, self.most, plane)
    }

    pub(super) fn width(&self) -> usize {
        (i64::BITS - (self.most - self.least).leading_zeros()) as usize
    }

    pub(super) fn plane(&self, bit: usize) -> Lanes<'c> {
        Lanes { circuit: self.circuit, wire: self.planes[bit] }
    }
}

impl<'c> Number<'c> {
    /// No lane's is smaller.
    pub(crate) fn least(self) -> i32 {
        self.least as i32
    }

    /// No lane's is larger.
    pub(crate) fn most(self) -> i32 {
        self.most as i32
    }

    /// These numbers in some lanes, and 0 in the rest.
    pub(crate) fn only_in(self, lanes: Lanes<'c>) -> Self {
        lanes.choose_number(self, self.circuit.number(0))
    }

    /// The difference, stopping at 0.
    pub(crate) fn less(self, other: Self) -> Self {
        let (difference, below_zero) = self.subtract(other);
        difference.only_in(!below_zero)
    }

    /// The difference, where `part` is nowhere the larger.
    pub(crate) fn less_part(self, part: Self) -> Self {
        self.subtract(part).0
    }

    pub(crate) fn clamp(self, least: i32, most: i32) -> Self {
        let [low, high] = [self.least(), self.most()].map(|end| end.clamp(least, most));
        let (is_low, is_high) = (!self.at_least(low), self.at_least(high + 1));
        let raised = is_low.choose_number(self.circuit.number(low), self.with_bounds(low, high));
        is_high.choose_number(self.circuit.number(high), raised)
    }

    /// Half of a number that is not negative, rounded down.
    pub(crate) fn halved(self) -> Self {
        let whole = self.with_bounds(0, self.most);
        Self::of_planes(self.circuit, 0, self.most / 2, |bit| whole.plane(bit + 1))
    }

    pub(crate) fn exceeds(self, other: Self) -> Lanes<'c> {
        if other.width() == 0 {
            return self.at_least(other.least + 1);
        } else if self.width() == 0 {
            return !other.at_least(self.least);
        }
        let (own, other) = self.aligned_with(other);
        let none = self.circuit.none();
        (0..own.width()).fold(none, |ahead, bit| own.plane(bit).majority(!other.plane(bit), ahead))
    }

    pub(crate) fn equals(self, value: i32) -> Lanes<'c> {
        let in_range = self.circuit.all_if((self.least()..=self.most()).contains(&value));
        (0..self.width()).fold(in_range, |equal, bit| match (value - self.least()) >> bit & 1 {
            1 => equal & self.plane(bit),
            _ => equal & !self.plane(bit),
        })
    }

    /// [`Self::carried_within`] 0 and `most`.
    pub(crate) fn carried(self, most: u32) -> Carried<Self> {
        self.carried_within(0, most.into())
    }

    /// The difference from 0 up, and the lanes in which it is really below 0.
    pub(crate) fn subtract(self, other: Self) -> (Self, Lanes<'c>) {
        if self.width() + other.width() == 0 {
            let difference = self.least() - other.least();
            return (self.circuit.number(difference.max(0)), self.circuit.all_if(difference < 0));
        }
        let (own, other_aligned) = self.aligned_with(other);
        let mut borrow = self.circuit.none();
        let difference = own.with_planes(|bit| {
            let (own, other) = (own.plane(bit), other_aligned.plane(bit));
            let difference = own.odd(other, borrow);
            borrow = (!own).majority(other, borrow);
            difference
        });
        let most = (self.most - other.least).max(0);
        (Self::of_planes(self.circuit, 0, most, |bit| difference.plane(bit)), borrow)
    }
}

impl<'c, const PLANES: usize> Carried<Number<'c, PLANES>> {
    /// Sets it for the next round.
    pub(crate) fn becomes(self, next: Number<'c, PLANES>) {
        let next = next.with_bounds(self.now.least, self.now.most);
        for bit in 0..next.width() {
            Carried { now: self.now.plane(bit) }.becomes(next.plane(bit));
        }
    }
}

impl<const PLANES: usize> Add for Number<'_, PLANES> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let shifted =
            |number: Self, by| Self { least: number.least + by, most: number.most + by, ..number };
        match (self.width(), other.width()) {
            (_, 0) => shifted(self, other.least),
            (0, _) => shifted(other, self.least),
            _ => Self::sum(self.circuit, [self, other]),
        }
    }
}

impl Add<i32> for Number<'_> {
    type Output = Self;

    fn add(self, amount: i32) -> Self {
        self + self.circuit.number(amount)
    }
}

impl Mul<u32> for Number<'_> {
    type Output = Self;

    fn mul(self, factor: u32) -> Self {
        let mut adder = Adder::<MOST_PLANES>::new(self.circuit);
        for shift in (0..MOST_PLANES).filter(|shift| factor >> shift & 1 == 1) {
            (0..self.width()).for_each(|bit| adder.add(bit + shift, self.plane(bit)));
        }
        let [least, most] = [self.least, self.most].map(|end| end * i64::from(factor));
        Self::of_planes(self.circuit, least, most, |bit| adder.settle(bit))
    }
}

impl<const PLANES: usize> Neg for Number<'_, PLANES> {
    type Output = Self;

    /// Flipping every plane counts down from the most that the planes could hold, so the range of
    /// the result can reach lower than it need.
    fn neg(self) -> Self {
        let top = self.least + ((1 << self.width()) - 1);
        Self::of_planes(self.circuit, -top, -self.least, |bit| !self.plane(bit))
    }
}
