//! A probability given as an input.

use std::hash::{Hash, Hasher};

/// A probability from 0 to 1 that can be part of a hashed battle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Chance(f64);

impl Chance {
    pub(crate) const NEVER: Self = Self(0.0);

    pub(crate) fn new(probability: f64) -> Self {
        debug_assert!((0.0..=1.0).contains(&probability));
        Self(probability)
    }

    pub(crate) fn get(self) -> f64 {
        self.0
    }

    /// The chance that it does not happen.
    pub(crate) fn against(self) -> f64 {
        1.0 - self.0
    }

    pub(crate) fn can_happen(self) -> bool {
        self.0 > 0.0
    }

    pub(crate) fn can_fail(self) -> bool {
        self.0 < 1.0
    }

    /// The digits after the binary point, up to the last 1.
    #[inline]
    pub(super) fn binary_digits(self) -> Digits {
        let (exponent, fraction) = ((self.0.to_bits() >> 52) as usize, self.0.to_bits() << 12);
        let (zeros, digits) = match exponent {
            0 => (1022, fraction),
            _ => (1022 - exponent, 1 << 63 | fraction >> 1),
        };
        let len = if digits == 0 { 0 } else { zeros + 64 - digits.trailing_zeros() as usize };
        Digits { zeros, digits, len }
    }
}

/// The binary digits of a chance below 1, as a queue.
pub(super) struct Digits {
    /// Those that come before the first in `digits`.
    zeros: usize,
    digits: u64,
    len: usize,
}

impl Digits {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Takes the next digit, of which there must be one.
    #[inline]
    pub(super) fn pop(&mut self) -> bool {
        let begun = self.zeros == 0;
        let digit = begun & (self.digits >> 63 == 1);
        self.digits <<= u32::from(begun);
        self.zeros = self.zeros.saturating_sub(1);
        self.len -= 1;
        digit
    }
}

impl Hash for Chance {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_digits_add_up_to_exactly_the_chance() {
        for chance in [0.0, 0.5, 0.375, 0.3, 1e-9, 1.0_f64.next_down(), f64::MIN_POSITIVE, 5e-324] {
            let (mut digits, mut place, mut sum) = (Chance::new(chance).binary_digits(), 1.0, 0.0);
            while !digits.is_empty() {
                place /= 2.0;
                sum += place * f64::from(digits.pop());
            }
            assert_eq!(sum, chance);
        }
    }
}
