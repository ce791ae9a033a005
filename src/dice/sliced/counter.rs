//! A whole number for each lane, stored as bit planes.

use fearless_simd::Simd;

use super::Lanes;

/// A number in each lane. Plane `k` holds bit `k` of all of them.
///
/// It has only as many planes as its largest possible value needs. Methods named `add…` widen it
/// as they go; the others keep its width, and their results must fit.
#[derive(Clone, Debug)]
pub(crate) struct Counter<S: Simd> {
    simd: S,
    planes: Vec<Lanes<S>>,
    most: u32,
}

impl<S: Simd> Counter<S> {
    /// Zero in every lane, with room for `most`.
    #[inline(always)]
    pub(crate) fn new(simd: S, most: u32) -> Self {
        let mut counter = Self { simd, planes: Vec::new(), most: 0 };
        counter.make_room(most);
        counter
    }

    /// No lane holds more than this.
    #[inline(always)]
    pub(crate) fn most(&self) -> u32 {
        self.most
    }

    /// Back to zero in every lane, with room for `most`.
    #[inline(always)]
    pub(crate) fn clear(&mut self, most: u32) {
        self.planes.clear();
        self.most = 0;
        self.make_room(most);
    }

    #[inline(always)]
    pub(crate) fn make_room(&mut self, most: u32) {
        self.most = self.most.max(most);
        while most >> self.planes.len() != 0 {
            self.planes.push(Lanes::none(self.simd));
        }
    }

    #[inline(always)]
    pub(super) fn plane(&self, bit: usize) -> Lanes<S> {
        match self.planes.get(bit) {
            Some(&plane) => plane,
            None => Lanes::none(self.simd),
        }
    }

    #[inline(always)]
    pub(super) fn planes(&self) -> &[Lanes<S>] {
        &self.planes
    }

    /// Sets some lanes to `value`.
    #[inline(always)]
    pub(crate) fn set(&mut self, lanes: Lanes<S>, value: u32) {
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            *plane = if value >> bit & 1 == 1 { *plane | lanes } else { *plane & !lanes };
        }
    }

    /// Becomes the same as `other`, reusing its memory.
    #[inline(always)]
    pub(crate) fn assign(&mut self, other: &Self) {
        self.most = other.most;
        self.planes.clear();
        for &plane in &other.planes {
            self.planes.push(plane);
        }
    }

    /// Sets some lanes to what they hold in `other`.
    #[inline(always)]
    pub(crate) fn copy(&mut self, lanes: Lanes<S>, other: &Self) {
        self.make_room(other.most);
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            *plane = lanes.choose(other.plane(bit), *plane);
        }
    }

    #[inline(always)]
    pub(crate) fn increment(&mut self, lanes: Lanes<S>) {
        ripple(&mut self.planes, lanes);
    }

    /// Takes one from some lanes, which must not be zero. Returns the lanes that are not zero now.
    #[inline(always)]
    pub(crate) fn decrement(&mut self, lanes: Lanes<S>) -> Lanes<S> {
        let (mut borrow, mut left) = (lanes, Lanes::none(self.simd));
        for plane in &mut self.planes {
            *plane ^= borrow;
            borrow &= *plane;
            left |= *plane;
        }
        left
    }

    /// Changes some lanes by `amount`.
    #[inline(always)]
    pub(crate) fn shift(&mut self, lanes: Lanes<S>, amount: i32) {
        let mut carry = Lanes::none(self.simd);
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            let digit = if amount >> bit & 1 == 1 { lanes } else { Lanes::none(self.simd) };
            carry = full_add(plane, digit, carry);
        }
    }

    #[inline(always)]
    pub(crate) fn add_one(&mut self, lanes: Lanes<S>) {
        self.make_room(self.most + 1);
        self.increment(lanes);
    }

    /// Adds to each lane the number of `sets` that it is in.
    #[inline(always)]
    pub(crate) fn add_each(&mut self, sets: &[Lanes<S>]) {
        self.make_room(self.most + sets.len() as u32);
        let (fours, rest) = sets.as_chunks::<4>();
        // Carry-save: four sets pass through three full adders and leave one carry to ripple.
        if let [ones, twos, higher @ ..] = &mut self.planes[..] {
            for &[a, b, c, d] in fours {
                let (first, second) = (full_add(ones, a, b), full_add(ones, c, d));
                ripple(higher, full_add(twos, first, second));
            }
        }
        let (pairs, odd) = rest.as_chunks::<2>();
        if let ([[a, b]], [ones, higher @ ..]) = (pairs, &mut self.planes[..]) {
            ripple(higher, full_add(ones, *a, *b));
        }
        if let [last] = odd {
            self.increment(*last);
        }
    }

    /// Adds `times` times `other`.
    #[inline(always)]
    pub(crate) fn add(&mut self, other: &Self, times: u32) {
        self.make_room(self.most + other.most * times);
        for shift in 0..self.planes.len() {
            if times >> shift & 1 == 1 {
                let mut carry = Lanes::none(self.simd);
                for (bit, plane) in self.planes[shift..].iter_mut().enumerate() {
                    carry = full_add(plane, other.plane(bit), carry);
                }
            }
        }
    }

    /// Subtracts `other`, stopping at zero.
    #[inline(always)]
    pub(crate) fn subtract(&mut self, other: &Self) {
        let mut borrow = Lanes::none(self.simd);
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            let differs = *plane ^ other.plane(bit);
            *plane = differs ^ borrow;
            borrow = differs.choose(other.plane(bit), borrow);
        }
        for &plane in other.planes.iter().skip(self.planes.len()) {
            borrow |= plane;
        }
        self.set(borrow, 0);
    }

    #[inline(always)]
    pub(crate) fn nonzero(&self) -> Lanes<S> {
        let mut nonzero = Lanes::none(self.simd);
        for &plane in &self.planes {
            nonzero |= plane;
        }
        nonzero
    }

    #[inline(always)]
    pub(crate) fn at_least(&self, value: u32) -> Lanes<S> {
        let mut reached = Lanes::all(self.simd);
        if value > self.most {
            return !reached;
        }
        for (bit, &plane) in self.planes.iter().enumerate() {
            reached = if value >> bit & 1 == 1 { reached & plane } else { reached | plane };
        }
        reached
    }

    #[inline(always)]
    pub(crate) fn equals(&self, value: u32) -> Lanes<S> {
        let mut equal = Lanes::all_if(self.simd, value <= self.most);
        for (bit, &plane) in self.planes.iter().enumerate() {
            equal &= if value >> bit & 1 == 1 { plane } else { !plane };
        }
        equal
    }

    /// The lanes in which `self` is greater than `other`, and those in which it is less.
    #[inline(always)]
    pub(crate) fn compare(&self, other: &Self) -> (Lanes<S>, Lanes<S>) {
        let (mut greater, mut unequal) = (Lanes::none(self.simd), Lanes::none(self.simd));
        for bit in 0..self.planes.len().max(other.planes.len()) {
            let differs = self.plane(bit) ^ other.plane(bit);
            greater = differs.choose(self.plane(bit), greater);
            unequal |= differs;
        }
        (greater, unequal ^ greater)
    }

    /// The number in one lane. Slow.
    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> u32 {
        let mut value = 0;
        for (bit, plane) in self.planes.iter().enumerate() {
            value |= u32::from(plane.contains(lane)) << bit;
        }
        value
    }
}

#[inline(always)]
fn ripple<S: Simd>(planes: &mut [Lanes<S>], mut carry: Lanes<S>) {
    for plane in planes {
        (*plane, carry) = (*plane ^ carry, *plane & carry);
    }
}

/// Adds two bits to `plane` and returns the carry.
#[inline(always)]
fn full_add<S: Simd>(plane: &mut Lanes<S>, a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    let one_of_them = a ^ b;
    let carry = (a & b) | (one_of_them & *plane);
    *plane ^= one_of_them;
    carry
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::dice::sliced::Generator;

    /// A counter of random coins, checked against counting each lane by itself.
    fn coins<S: Simd>(generator: &mut Generator<S>, simd: S, count: usize) -> Counter<S> {
        let sets = generator.words(count);
        let mut counter = Counter::new(simd, 0);
        counter.add_each(sets);
        for lane in 0..512 {
            let heads = sets.iter().filter(|set| set.contains(lane)).count();
            assert_eq!(counter.get(lane) as usize, heads);
        }
        counter
    }

    fn check_arithmetic<S: Simd>(simd: S, first: usize, second: usize) {
        let mut generator = Generator::new(simd, first as u64, second as u64);
        let (a, b) = (coins(&mut generator, simd, first), coins(&mut generator, simd, second));
        let [some] = generator.next();
        let [mut sum, mut difference, mut mixed, mut raised, mut lowered] =
            [&a; 5].map(Clone::clone);
        sum.add(&b, 5);
        difference.subtract(&b);
        mixed.copy(some, &b);
        raised.make_room(a.most() + 14);
        raised.shift(some, 14);
        raised.shift(some, -3);
        let left = lowered.decrement(a.nonzero());
        let (greater, less) = a.compare(&b);
        for lane in 0..512 {
            let (x, y, chosen) = (a.get(lane), b.get(lane), some.contains(lane));
            assert_eq!(sum.get(lane), x + 5 * y);
            assert_eq!(difference.get(lane), x.saturating_sub(y));
            assert_eq!(mixed.get(lane), if chosen { y } else { x });
            assert_eq!(raised.get(lane), if chosen { x + 11 } else { x });
            assert_eq!((lowered.get(lane), left.contains(lane)), (x.saturating_sub(1), x > 1));
            assert_eq!((greater.contains(lane), less.contains(lane)), (x > y, x < y));
            assert_eq!(a.at_least(y).contains(lane), x >= y);
            assert_eq!(a.equals(y).contains(lane), x == y);
        }
    }

    #[test]
    fn every_lane_does_ordinary_arithmetic() {
        for first in [0, 1, 2, 3, 4, 7, 8, 21] {
            for second in [0, 1, 5, 6, 40] {
                dispatch!(Level::new(), simd => check_arithmetic(simd, first, second));
            }
        }
    }
}
