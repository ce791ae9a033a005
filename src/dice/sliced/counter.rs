//! A whole number for each lane, stored as bit planes.

use fearless_simd::Simd;

use super::Lanes;

/// A number of `BITS` bits in each lane. Plane `k` holds bit `k` of all of them.
///
/// A fixed width lets the compiler unroll every loop here and keep the planes in registers, so a
/// simulator picks the narrowest that fits. Arithmetic wraps unless it says otherwise.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counter<S: Simd, const BITS: usize>(pub(super) [Lanes<S>; BITS]);

/// The largest number that a counter of this width holds.
pub(crate) const fn most(bits: usize) -> u32 {
    (1 << bits) - 1
}

impl<S: Simd, const BITS: usize> Counter<S, BITS> {
    /// The same number in every lane.
    #[inline(always)]
    pub(crate) fn new(simd: S, value: u32) -> Self {
        let mut planes = [Lanes::none(simd); BITS];
        for (bit, plane) in planes.iter_mut().enumerate() {
            *plane = Lanes::all_if(simd, value >> bit & 1 == 1);
        }
        Self(planes)
    }

    #[inline(always)]
    fn none(&self) -> Lanes<S> {
        Lanes::none(self.0[0].0.simd)
    }

    /// Sets some lanes to `value`.
    #[inline(always)]
    pub(crate) fn set(&mut self, lanes: Lanes<S>, value: u32) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            *plane = if value >> bit & 1 == 1 { *plane | lanes } else { *plane & !lanes };
        }
    }

    /// `inside` in some lanes and `outside` in the rest.
    #[inline(always)]
    pub(crate) fn choose(lanes: Lanes<S>, inside: Self, mut outside: Self) -> Self {
        for (plane, inside) in outside.0.iter_mut().zip(&inside.0) {
            *plane = lanes.choose(*inside, *plane);
        }
        outside
    }

    /// Adds one to some lanes. Returns those that overflowed.
    #[inline(always)]
    pub(crate) fn increment(&mut self, lanes: Lanes<S>) -> Lanes<S> {
        ripple(&mut self.0, lanes)
    }

    /// Takes one from some lanes, which must not be zero. Returns the lanes that are not zero now.
    #[inline(always)]
    pub(crate) fn decrement(&mut self, lanes: Lanes<S>) -> Lanes<S> {
        let mut borrow = lanes;
        for plane in &mut self.0 {
            *plane ^= borrow;
            borrow &= *plane;
        }
        self.nonzero()
    }

    /// Changes some lanes by `amount`.
    #[inline(always)]
    pub(crate) fn shift(&mut self, lanes: Lanes<S>, amount: i32) {
        let mut carry = self.none();
        for (bit, plane) in self.0.iter_mut().enumerate() {
            carry = match amount >> bit & 1 {
                1 => full_add(plane, lanes, carry),
                _ => ripple(std::slice::from_mut(plane), carry),
            };
        }
    }

    /// Adds to each lane the number of `sets` that it is in. Returns the lanes that overflowed.
    #[inline(always)]
    pub(crate) fn add_each(&mut self, sets: &[Lanes<S>]) -> Lanes<S> {
        let mut overflowed = self.none();
        let (fours, rest) = sets.as_chunks::<4>();
        // Carry-save: four sets pass through three full adders and leave one carry to ripple.
        for &[a, b, c, d] in fours {
            let (first, second) = (full_add(&mut self.0[0], a, b), full_add(&mut self.0[0], c, d));
            let carry = full_add(&mut self.0[1], first, second);
            overflowed |= ripple(&mut self.0[2..], carry);
        }
        if let [a, b, ..] = *rest {
            let carry = full_add(&mut self.0[0], a, b);
            overflowed |= ripple(&mut self.0[1..], carry);
        }
        if let [last] | [_, _, last] = *rest {
            overflowed |= self.increment(last);
        }
        overflowed
    }

    /// The sum, stopping at the most that fits.
    #[inline(always)]
    pub(crate) fn plus(mut self, other: Self) -> Self {
        let mut carry = self.none();
        for (plane, other) in self.0.iter_mut().zip(&other.0) {
            carry = full_add(plane, *other, carry);
        }
        self.set(carry, most(BITS));
        self
    }

    /// The difference, stopping at zero.
    #[inline(always)]
    pub(crate) fn minus(mut self, other: Self) -> Self {
        let below_zero = self.subtract(other);
        self.set(below_zero, 0);
        self
    }

    /// Subtracts `other`, and returns the lanes that wrapped.
    #[inline(always)]
    pub(crate) fn subtract(&mut self, other: Self) -> Lanes<S> {
        let mut borrow = self.none();
        for (plane, &other) in self.0.iter_mut().zip(&other.0) {
            let differs = *plane ^ other;
            *plane = differs ^ borrow;
            borrow = differs.choose(other, borrow);
        }
        borrow
    }

    #[inline(always)]
    pub(crate) fn nonzero(&self) -> Lanes<S> {
        let mut nonzero = self.none();
        for &plane in &self.0 {
            nonzero |= plane;
        }
        nonzero
    }

    #[inline(always)]
    pub(crate) fn at_least(&self, value: u32) -> Lanes<S> {
        if value > most(BITS) {
            return self.none();
        }
        let mut reached = !self.none();
        for (bit, &plane) in self.0.iter().enumerate() {
            reached = if value >> bit & 1 == 1 { reached & plane } else { reached | plane };
        }
        reached
    }

    /// The lanes that hold `value`, which must fit.
    #[inline(always)]
    pub(crate) fn equals(&self, value: u32) -> Lanes<S> {
        let mut equal = !self.none();
        for (bit, &plane) in self.0.iter().enumerate() {
            equal &= if value >> bit & 1 == 1 { plane } else { !plane };
        }
        equal
    }

    /// The lanes in which `self` is greater than `other`, and those in which it is less.
    #[inline(always)]
    pub(crate) fn compare(&self, other: &Self) -> (Lanes<S>, Lanes<S>) {
        let (mut greater, mut unequal) = (self.none(), self.none());
        for (&plane, &other) in self.0.iter().zip(&other.0) {
            greater = (plane ^ other).choose(plane, greater);
            unequal |= plane ^ other;
        }
        (greater, unequal ^ greater)
    }

    /// The number in one lane. Slow.
    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> u32 {
        let mut value = 0;
        for (bit, plane) in self.0.iter().enumerate() {
            value |= u32::from(plane.contains(lane)) << bit;
        }
        value
    }
}

/// Adds one bit to `planes` and returns the carry.
#[inline(always)]
fn ripple<S: Simd>(planes: &mut [Lanes<S>], mut carry: Lanes<S>) -> Lanes<S> {
    for plane in planes {
        (*plane, carry) = (*plane ^ carry, *plane & carry);
    }
    carry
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
    use super::*;
    use crate::dice::sliced::{Generator, InstructionSet, with_simd};

    /// A counter of random coins, checked against counting each lane by itself.
    fn coins<S: Simd>(generator: &mut Generator<S>, simd: S, count: usize) -> Counter<S, 6> {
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
        let [mut raised, mut lowered, mut full] = [a; 3];
        raised.shift(some, 14);
        raised.shift(some, -3);
        full.set(some, 63);
        let (left, overflowed) = (lowered.decrement(a.nonzero()), full.increment(Lanes::all(simd)));
        let (greater, less) = a.compare(&b);
        for lane in 0..512 {
            let (x, y, chosen) = (a.get(lane), b.get(lane), some.contains(lane));
            assert_eq!((a.plus(b).get(lane), a.minus(b).get(lane)), (x + y, x.saturating_sub(y)));
            assert_eq!(Counter::choose(some, b, a).get(lane), if chosen { y } else { x });
            assert_eq!(raised.get(lane), if chosen { x + 11 } else { x });
            assert_eq!(overflowed.contains(lane), chosen);
            assert_eq!((lowered.get(lane), left.contains(lane)), (x.saturating_sub(1), x > 1));
            assert_eq!((greater.contains(lane), less.contains(lane)), (x > y, x < y));
            assert_eq!(
                (a.at_least(y).contains(lane), a.at_least(64).contains(lane)),
                (x >= y, false)
            );
            assert_eq!(a.equals(y).contains(lane), x == y);
        }
    }

    #[test]
    fn every_lane_does_ordinary_arithmetic() {
        for first in [0, 1, 2, 3, 4, 7, 8, 21] {
            for second in [0, 1, 5, 6, 40] {
                with_simd!(InstructionSet::best(), simd => check_arithmetic(simd, first, second));
            }
        }
    }
}
