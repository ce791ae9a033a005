//! A whole number for each battle in play.

use std::ops::{Add, Mul, Neg};

use super::circuit::Wire;
use super::{Carried, Circuit, Lanes, Tally};

/// Banner margins span under 2^20, and nothing else comes near.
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
pub(crate) struct Number<'c> {
    pub(crate) circuit: &'c Circuit,
    least: i32,
    most: i32,
    planes: [Wire; MOST_PLANES],
}

impl Circuit {
    /// The same number in every lane.
    pub(crate) fn number(&self, value: i32) -> Number<'_> {
        Number { circuit: self, least: value, most: value, planes: [Wire::NONE; MOST_PLANES] }
    }

    /// Each case's number in its lanes, which no other case may share. Lanes that are in no case
    /// get the least of the numbers.
    pub(crate) fn pick<'c>(
        &'c self,
        cases: impl IntoIterator<Item = (Lanes<'c>, i32)>,
    ) -> Number<'c> {
        let cases: Vec<_> = cases.into_iter().collect();
        let values = || cases.iter().map(|&(_, value)| value);
        let (least, most) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
        self.number_of_planes(least, most, |bit| {
            let having = cases.iter().filter(|(_, value)| (value - least) >> bit & 1 == 1);
            self.any_of(having.map(|&(lanes, _)| lanes))
        })
    }

    /// How many of some sets each lane is in.
    pub(crate) fn count<'c>(&'c self, sets: impl IntoIterator<Item = Lanes<'c>>) -> Number<'c> {
        let (mut columns, mut most) = (Adder::new(self), 0);
        for lanes in sets {
            columns.add(0, lanes);
            most += 1;
        }
        columns.total(0, most)
    }

    pub(crate) fn sum<'c>(&'c self, terms: impl IntoIterator<Item = Number<'c>>) -> Number<'c> {
        let (mut columns, mut least, mut most) = (Adder::new(self), 0, 0);
        for term in terms {
            (0..term.width()).for_each(|bit| columns.add(bit, term.plane(bit)));
            (least, most) = (least + term.least, most + term.most);
        }
        columns.total(least, most)
    }

    /// Asks for each plane in turn, from the lowest.
    pub(crate) fn number_of_planes<'c>(
        &'c self,
        least: i32,
        most: i32,
        mut plane: impl FnMut(usize) -> Lanes<'c>,
    ) -> Number<'c> {
        let mut number = Number { most, ..self.number(least) };
        for bit in 0..number.width() {
            number.planes[bit] = plane(bit).wire;
        }
        number
    }
}

impl<'c> Lanes<'c> {
    /// `value`, which is not negative, in these lanes, and 0 in the rest.
    pub(crate) fn times(self, value: u32) -> Number<'c> {
        self.circuit.number_of_planes(0, value as i32, |bit| self.only_if(value >> bit & 1 == 1))
    }

    /// `inside` in these lanes and `outside` in the rest.
    pub(crate) fn choose_number(self, inside: Number<'c>, outside: Number<'c>) -> Number<'c> {
        let (inside, outside) = inside.aligned_with(outside);
        inside.with_planes(|bit| self.choose(inside.plane(bit), outside.plane(bit)))
    }
}

impl<'c> Number<'c> {
    /// No lane's is larger.
    pub(crate) fn most(self) -> i32 {
        self.most
    }

    /// The same numbers in another range. Any that lie outside it become nonsense.
    pub(crate) fn within(self, least: i32, most: i32) -> Self {
        if least == self.least {
            return self.circuit.number_of_planes(least, most, |bit| self.plane(bit));
        }
        let mut carry = self.circuit.none();
        self.circuit.number_of_planes(least, most, |bit| {
            let (plane, added) =
                (self.plane(bit), self.circuit.all_if((self.least - least) >> bit & 1 == 1));
            let sum = plane.odd(added, carry);
            carry = plane.majority(added, carry);
            sum
        })
    }

    /// These numbers in some lanes, and 0 in the rest.
    pub(crate) fn only_in(self, lanes: Lanes<'c>) -> Self {
        lanes.choose_number(self, self.circuit.number(0))
    }

    /// The difference, stopping at 0.
    pub(crate) fn minus(self, other: Self) -> Self {
        let (difference, below_zero) = self.subtract(other);
        difference.only_in(!below_zero)
    }

    /// The difference, where `part` is nowhere the larger.
    pub(crate) fn without(self, part: Self) -> Self {
        self.subtract(part).0
    }

    /// The larger of the two, in each lane.
    pub(crate) fn no_less_than(self, floor: Self) -> Self {
        let larger = floor.exceeds(self).choose_number(floor, self);
        larger.within(self.least.max(floor.least), larger.most)
    }

    /// Half of a number that is not negative, rounded down.
    pub(crate) fn halved(self) -> Self {
        let whole = self.within(0, self.most);
        self.circuit.number_of_planes(0, self.most / 2, |bit| whole.plane(bit + 1))
    }

    pub(crate) fn at_least(self, value: i32) -> Lanes<'c> {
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
        let in_range = self.circuit.all_if((self.least..=self.most).contains(&value));
        (0..self.width()).fold(in_range, |equal, bit| match (value - self.least) >> bit & 1 {
            1 => equal & self.plane(bit),
            _ => equal & !self.plane(bit),
        })
    }

    /// Counts `lanes` by their number, which is always one of `values`. Those are in rising order.
    pub(crate) fn tally_values(self, lanes: Lanes<'c>, values: &[i32]) -> Vec<Tally> {
        let mut tallies = vec![Tally::NEVER; values.len()];
        let start = values.partition_point(|&value| value < self.least);
        let end = values.partition_point(|&value| value <= self.most);
        self.tally_by_halves(lanes, &values[start..end], &mut tallies[start..end]);
        tallies
    }

    /// Counts `lanes` by their number, in tallies for 0 and up.
    pub(crate) fn tally_into(self, lanes: Lanes<'c>, tallies: &mut Vec<Tally>) {
        *tallies = self.tally_values(lanes, &Vec::from_iter(0..tallies.len() as i32));
    }

    /// Splits the lanes by the highest plane that tells any two of the values apart.
    fn tally_by_halves(self, lanes: Lanes<'c>, values: &[i32], tallies: &mut [Tally]) {
        match *values {
            [] => {}
            [_] => tallies[0] = lanes.tally(),
            [first, .., last] => {
                let bit = ((first - self.least) ^ (last - self.least)).ilog2() as usize;
                let middle = values.partition_point(|value| (value - self.least) >> bit & 1 == 0);
                let (low, high) = tallies.split_at_mut(middle);
                let (lower, higher) = (lanes & !self.plane(bit), lanes & self.plane(bit));
                self.tally_by_halves(lower, &values[..middle], low);
                self.tally_by_halves(higher, &values[middle..], high);
            }
        }
    }

    /// Starts a value of the loop, which will stay between 0 and `most`. This number must
    /// have been made before that loop, and be either fixed or counted from 0.
    pub(crate) fn carried(self, most: u32) -> Carried<Self> {
        let first = self.within(0, most as i32);
        Carried { now: first.with_planes(|bit| first.plane(bit).carried().now) }
    }

    /// The difference from 0 up, and the lanes in which it is really below 0.
    pub(crate) fn subtract(self, other: Self) -> (Self, Lanes<'c>) {
        let (own, other_aligned) = self.aligned_with(other);
        let mut borrow = self.circuit.none();
        let difference = own.with_planes(|bit| {
            let (own, other) = (own.plane(bit), other_aligned.plane(bit));
            let difference = own.odd(other, borrow);
            borrow = (!own).majority(other, borrow);
            difference
        });
        let most = (self.most - other.least).max(0);
        (self.circuit.number_of_planes(0, most, |bit| difference.plane(bit)), borrow)
    }

    /// Both numbers, in the one range that covers them.
    fn aligned_with(self, other: Self) -> (Self, Self) {
        let (least, most) = (self.least.min(other.least), self.most.max(other.most));
        (self.within(least, most), other.within(least, most))
    }

    fn with_planes(self, plane: impl FnMut(usize) -> Lanes<'c>) -> Self {
        self.circuit.number_of_planes(self.least, self.most, plane)
    }

    pub(super) fn width(&self) -> usize {
        (i32::BITS - (self.most - self.least).leading_zeros()) as usize
    }

    pub(super) fn plane(&self, bit: usize) -> Lanes<'c> {
        Lanes { circuit: self.circuit, wire: self.planes[bit] }
    }
}

impl<'c> Carried<Number<'c>> {
    /// Sets it for the next round.
    pub(crate) fn becomes(self, next: Number<'c>) {
        let next = next.within(0, self.now.most);
        for bit in 0..next.width() {
            Carried { now: self.now.plane(bit) }.becomes(next.plane(bit));
        }
    }
}

impl Add for Number<'_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.circuit.sum([self, other])
    }
}

impl Add<i32> for Number<'_> {
    type Output = Self;

    fn add(self, amount: i32) -> Self {
        Self { least: self.least + amount, most: self.most + amount, ..self }
    }
}

impl Mul<u32> for Number<'_> {
    type Output = Self;

    fn mul(self, factor: u32) -> Self {
        let mut columns = Adder::new(self.circuit);
        for shift in (0..MOST_PLANES).filter(|shift| factor >> shift & 1 == 1) {
            (0..self.width()).for_each(|bit| columns.add(bit + shift, self.plane(bit)));
        }
        columns.total(self.least * factor as i32, self.most * factor as i32)
    }
}

impl Neg for Number<'_> {
    type Output = Self;

    /// Flipping every plane counts down from the most that the planes could hold.
    fn neg(self) -> Self {
        let top = self.least + (1 << self.width()) - 1;
        self.circuit.number_of_planes(-top, -self.least, |bit| !self.plane(bit))
    }
}

/// A sum in progress. Each column holds up to two sets of lanes, and a third sends a carry on:
///
/// ```text
/// twos  ones          twos             ones
///       a b  + c  →   majority(a,b,c)  odd(a,b,c)
/// ```
struct Adder<'c>([[Lanes<'c>; 2]; MOST_PLANES + 1]);

impl<'c> Adder<'c> {
    fn new(circuit: &'c Circuit) -> Self {
        Self([[circuit.none(); 2]; MOST_PLANES + 1])
    }

    fn add(&mut self, bit: usize, lanes: Lanes<'c>) {
        match self.0[bit] {
            _ if lanes.is_none() => {}
            [a, b] if b.is_none() => self.0[bit] = [lanes, a],
            [a, b] => {
                let carry = a.majority(b, lanes);
                self.0[bit] = [a.odd(b, lanes), lanes.circuit.none()];
                self.add(bit + 1, carry);
            }
        }
    }

    fn total(mut self, least: i32, most: i32) -> Number<'c> {
        self.0[0][0].circuit.number_of_planes(least, most, |bit| {
            let [a, b] = self.0[bit];
            let (carry, sum) = (a & b, a ^ b);
            self.add(bit + 1, carry);
            sum
        })
    }
}
