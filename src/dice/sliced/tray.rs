//! Rolls dice one after another, in a loop of its own, and counts their faces.
//!
//! A lane may need any number of tries, and a word of lanes must wait for its unluckiest. As gates,
//! each try would take every word of a slot through memory some twenty times. Here one word stays
//! at hand until it is done.
//!
//! A try is three coins. Two of the eight ways that they can fall show no face.
//!
//! ```text
//! face     1  2  3  4  5  6  -  -
//! top      0  0  0  0  1  1  1  1
//! middle   0  0  1  1  0  0  1  1
//! even     0  1  0  1  0  1  0  1
//! ```

use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::Generator;
use super::slot::{Slot, SlotRead, WORDS, add_three, all_if, any};

/// The most planes of a number of dice.
const PLANES: usize = 16;

/// The tries that share one update of the counts.
const TRIES: usize = 4;

/// The planes of a count that those tries are added to. Any higher ones only take a carry.
pub(super) const LOW_PLANES: usize = 2;

/// What a roll can count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Row {
    Successes,
    Failures,
    Sixes,
    Ones,
    FirstOnes,
}

/// The slots of one roll. Each number is in planes, as a [`Number`](super::Number) is.
#[derive(Debug, Default)]
pub(super) struct Tray {
    /// Where a 3 succeeds, where a 2 does, and where a 6 adds a die.
    pub(super) kind: [SlotRead; 3],
    pub(super) dice: Vec<SlotRead>,
    /// By [`Row`]. A count that nobody reads has no planes, and any other at least [`LOW_PLANES`].
    pub(super) counts: [Vec<u32>; 5],
    /// For the lanes whose successes outgrow their planes.
    pub(super) overflowed: u32,
}

#[simd]
pub(super) fn roll<S: Simd>(simd: S, generator: &mut Generator<S>, tray: &Tray, slots: &[Slot<S>]) {
    let none = all_if(simd, false);
    for &plane in tray.counts.iter().flatten().chain([&tray.overflowed]) {
        for word in &slots[plane as usize] {
            word.set(none);
        }
    }
    let [successes, failures, sixes, ones, first_ones] = &tray.counts;
    let (mut random, mut planes) = (*generator, [none; PLANES]);
    let mut tries = [Try { shown: none, success: none, six: none, one: none }; TRIES];
    for word in 0..WORDS {
        let [on_three, on_two, open_ended] = tray.kind;
        let (on_three, on_two) = (on_three.word(slots, word), on_two.word(slots, word));
        let open_ended = open_ended.word(slots, word);
        let mut unrolled = Unrolled::new(simd, &tray.dice, slots, word, &mut planes);
        let mut was_added = none;
        while any(unrolled.lanes()) {
            for this in &mut tries {
                let [top, middle, even] = [random.next(), random.next(), random.next()];
                let shown = unrolled.lanes() & !(top & middle);
                let success = top | (even & (middle | on_two)) | (middle & on_three);
                let (six, one) = (shown & top & even, shown & !(top | middle | even));
                *this = Try { shown, success: shown & success, six, one };
                unrolled.take_one(shown ^ (six & open_ended));
            }
            unrolled.settle();

            macro_rules! count {
                ($planes:ident, |$this:ident| $lanes:expr) => {
                    if let [low, high, higher @ ..] = &$planes[..] {
                        let mut lanes = [none; TRIES];
                        for (lanes, $this) in lanes.iter_mut().zip(&tries) {
                            *lanes = $lanes;
                        }
                        add(lanes, [*low, *high], higher, slots, word)
                    } else {
                        none
                    }
                };
            }
            let overflowed = &slots[tray.overflowed as usize][word];
            overflowed.set(overflowed.get() | count!(successes, |this| this.success));
            count!(failures, |this| this.shown ^ this.success);
            count!(sixes, |this| this.six & !open_ended);
            count!(ones, |this| this.one);
            count!(first_ones, |this| {
                let is_first = this.one & !was_added;
                was_added = (this.six & open_ended) | (was_added & !this.shown);
                is_first
            });
        }
    }
    *generator = random;
}

/// The lanes in which a try showed any face, and those in which it showed each that matters.
#[derive(Clone, Copy)]
struct Try<S: Simd> {
    shown: u64x8<S>,
    success: u64x8<S>,
    six: u64x8<S>,
    one: u64x8<S>,
}

/// The dice that each lane of a word has yet to roll. A lane with four or more cannot run out in
/// [`TRIES`] tries, so those touch only the two low planes.
struct Unrolled<'a, S: Simd> {
    low: [u64x8<S>; LOW_PLANES],
    higher: &'a mut [u64x8<S>],
    /// The lanes that are in any of the higher planes.
    has_plenty: u64x8<S>,
    /// What the low planes have borrowed from the higher ones.
    borrowed: u64x8<S>,
}

impl<'a, S: Simd> Unrolled<'a, S> {
    #[inline(always)]
    fn new(
        simd: S,
        dice: &[SlotRead],
        slots: &[Slot<S>],
        word: usize,
        planes: &'a mut [u64x8<S>; PLANES],
    ) -> Self {
        for (plane, dice) in planes[..dice.len()].iter_mut().zip(dice) {
            *plane = dice.word(slots, word);
        }
        let (none, low) = (all_if(simd, false), [planes[0], planes[1]]);
        let higher = &mut planes[LOW_PLANES..dice.len().max(LOW_PLANES)];
        let mut unrolled = Self { low, higher, has_plenty: none, borrowed: none };
        unrolled.settle();
        unrolled
    }

    /// Those that have any left.
    #[inline(always)]
    fn lanes(&self) -> u64x8<S> {
        self.low[0] | self.low[1] | self.has_plenty
    }

    #[inline(always)]
    fn take_one(&mut self, mut borrow: u64x8<S>) {
        for plane in &mut self.low {
            *plane ^= borrow;
            borrow &= *plane;
        }
        self.borrowed |= borrow;
    }

    /// Takes what was borrowed off the higher planes.
    #[inline(always)]
    fn settle(&mut self) {
        let none = all_if(self.borrowed.simd, false);
        let mut borrow = std::mem::replace(&mut self.borrowed, none);
        self.has_plenty = none;
        for plane in &mut *self.higher {
            *plane ^= borrow;
            borrow &= *plane;
            self.has_plenty |= *plane;
        }
    }
}

/// Adds 1 to a count for each set of lanes. Returns the lanes that carry out of its top plane.
#[inline(always)]
fn add<S: Simd>(
    [a, b, c, d]: [u64x8<S>; TRIES],
    [ones, twos]: [u32; LOW_PLANES],
    higher: &[u32],
    slots: &[Slot<S>],
    word: usize,
) -> u64x8<S> {
    let (ones, twos) = (&slots[ones as usize][word], &slots[twos as usize][word]);
    let [sum, first_carry] = add_three(ones.get(), a, b);
    let [sum, second_carry] = add_three(sum, c, d);
    ones.set(sum);
    let [sum, mut carry] = add_three(twos.get(), first_carry, second_carry);
    twos.set(sum);
    for &plane in higher {
        let plane = &slots[plane as usize][word];
        carry &= plane.replace(plane.get() ^ carry);
    }
    carry
}
