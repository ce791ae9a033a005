//! Any chance, exactly, from fair bits.
//!
//! A lane tosses coins until one stops it, and takes the chance's binary digit at that position for
//! its answer. It stops at the `k`th once in 2^k, which is just what that digit is worth:
//!
//! ```text
//! a third is   0 .  0     1     0     1     ...
//! stops here        1/2   1/4   1/8   1/16  ...
//! happens                 1/4     +   1/16  ...  = 1/3
//! ```

use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::Generator;
use super::slot::{Slot, SlotRead, WORDS, all_if, any};
use crate::dice::Chance;

/// The most digits that each lane tosses for by itself. The few lanes left then share their coins.
const OWN_DIGITS: usize = 5;
/// Fewer lanes of a word than this, on average, are left to share.
const FEW_LANES: u64 = 24;
/// Several digits between tests waste a word or two, but make the loop's end easier to foresee.
const DIGITS_AT_ONCE: usize = 3;

/// The digits after the binary point of a chance below 1, as a queue.
#[derive(Clone, Copy, Debug)]
pub(super) struct BinaryDigits {
    /// Those that come before the first of `digits`.
    zeros: u32,
    digits: u64,
    /// 1 if `digits` come round again, and 0 if only zeros follow them.
    repeats: u64,
}

impl BinaryDigits {
    pub(super) const THIRD: Self = Self { zeros: 0, digits: u64::MAX / 3, repeats: 1 };

    pub(super) fn of(chance: Chance) -> Self {
        let bits = chance.get().abs().to_bits();
        match ((bits >> 52) as u32, bits << 12) {
            (_, _) if bits == 0 => Self { zeros: 0, digits: 0, repeats: 0 },
            (0, fraction) => Self { zeros: 1022, digits: fraction, repeats: 0 },
            (exponent, fraction) => {
                Self { zeros: 1022 - exponent, digits: 1 << 63 | fraction >> 1, repeats: 0 }
            }
        }
    }

    /// All its digits up to the last 1, if a coin for each is cheaper than [`draw`].
    pub(super) fn if_few(self) -> Option<impl DoubleEndedIterator<Item = bool>> {
        let count = self.zeros + 64 - self.digits.trailing_zeros();
        let digit = move |index: u32| (self.digits >> self.zeros) << index >> 63 == 1;
        (count as usize <= OWN_DIGITS + 1).then(|| (0..count).map(digit))
    }

    #[inline(always)]
    fn pop(&mut self) -> bool {
        let begun = self.zeros == 0;
        let digit = u64::from(begun) & self.digits >> 63;
        self.digits = self.digits << u32::from(begun) | (digit & self.repeats);
        self.zeros = self.zeros.saturating_sub(1);
        digit == 1
    }
}

/// Sets the slot `out` to those lanes of `among` in which the chance happens.
///
/// Each digit halves the lanes that are undecided, and they toss their own coins until about one in
/// 32 is left. Waiting for the last of those is the costly part, so one word of answers serves all
/// the slot's words: each of its bits goes to the first word that still needs one in that bit.
///
/// ```text
/// undecided in word 0   . x . . . .
/// undecided in word 1   . x . . x .
/// first answers go to   . 0 . . 1 .
/// second answers go to  . 1 . . . .
/// ```
#[simd]
pub(super) fn draw<S: Simd>(
    simd: S,
    generator: &mut Generator<S>,
    digits: &BinaryDigits,
    slots: &[Slot<S>],
    among: SlotRead,
    out: &Slot<S>,
) {
    let (mut random, mut digits, none) = (*generator, *digits, all_if(simd, false));
    let crowding = among.word(slots, 0).count_ones().reduce_sum() / FEW_LANES;
    let own_digits = (u64::BITS - crowding.leading_zeros()) as usize;
    let own_digits = &mut [none; OWN_DIGITS][..own_digits];
    for digit in &mut *own_digits {
        *digit = all_if(simd, digits.pop());
    }
    let (mut undecided, mut waiting) = ([none; WORDS], none);
    for (word, undecided) in undecided.iter_mut().enumerate() {
        let mut lanes = Tossing { happened: none, undecided: among.word(slots, word) };
        for &digit in &*own_digits {
            lanes.toss(&mut random, digit);
        }
        out[word].set(lanes.happened);
        *undecided = lanes.undecided;
        waiting |= lanes.undecided;
    }
    while any(waiting) {
        let (mut rest, mut shared) = (digits, Tossing { happened: none, undecided: waiting });
        while any(shared.undecided) {
            for _ in 0..DIGITS_AT_ONCE {
                shared.toss(&mut random, all_if(simd, rest.pop()));
            }
        }
        waiting = none;
        let mut claimed = none;
        for (happened, undecided) in out.iter().zip(&mut undecided) {
            happened.set(happened.get() | (*undecided & !claimed & shared.happened));
            (claimed, *undecided) = (claimed | *undecided, claimed & *undecided);
            waiting |= *undecided;
        }
    }
    *generator = random;
}

struct Tossing<S: Simd> {
    happened: u64x8<S>,
    undecided: u64x8<S>,
}

impl<S: Simd> Tossing<S> {
    /// `digit` is all ones or all zeros.
    #[inline(always)]
    fn toss(&mut self, random: &mut Generator<S>, digit: u64x8<S>) {
        let stops = self.undecided & random.next();
        self.happened |= stops & digit;
        self.undecided ^= stops;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sum(mut digits: BinaryDigits) -> f64 {
        let bits: Vec<_> = (0..1100).map(|_| digits.pop()).collect();
        bits.iter().rev().fold(0.0, |sum, &digit| (sum + f64::from(digit)) / 2.0)
    }

    #[test]
    fn the_digits_add_up_to_exactly_the_chance() {
        for chance in [0.0, 0.5, 0.375, 0.3, 1e-9, 1.0_f64.next_down(), f64::MIN_POSITIVE, 5e-324] {
            assert_eq!(sum(BinaryDigits::of(Chance::new(chance))), chance);
        }
    }

    #[test]
    fn the_digits_of_a_third_never_end() {
        let mut third = BinaryDigits::THIRD;
        assert!((0..1000).all(|position| third.pop() == (position % 2 == 1)));
    }
}
