//! Fair dice and chances from random bits.
//!
//! Two bits choose one of three pairs of faces, and the fourth pattern is drawn again, so thirds and
//! sixths are exact. Waiting for the last of 512 lanes is the costly part, so the dice of one roll
//! share their redraws: each redrawn word goes, in each lane, to the first die that still needs it.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::{Batch, Counter, Generator, Lanes};
use crate::dice::{Chance, Die, Shade};

/// Dice that share redraws in [`Roller::roll_low`]. More would cost more to search than they save.
const SHARING: usize = 8;
const DIGITS_AT_ONCE: usize = 4;

/// Rolls dice for all lanes. No random bit serves two dice or two battles.
pub(crate) struct Roller<S: Simd> {
    simd: S,
    generator: Generator<S>,
    overflowed: Lanes<S>,
    /// Each round's successes and ones, in a roll of several rounds.
    successes: Vec<Lanes<S>>,
    ones: Vec<Lanes<S>>,
}

/// One try at a d6 in each lane.
#[derive(Clone, Copy)]
struct Faces<S: Simd> {
    /// The lanes that got a face. The rest must try again.
    shown: Lanes<S>,
    success: Lanes<S>,
    one: Lanes<S>,
    six: Lanes<S>,
}

impl<S: Simd> Faces<S> {
    #[inline(always)]
    fn new(lanes: Lanes<S>, shade: Shade, [middle, top, even]: [Lanes<S>; 3]) -> Self {
        let shown = lanes & !(middle & top);
        let success = match shade {
            Shade::Black => top | (middle & even),
            Shade::Grey => top | middle,
            Shade::White => top | middle | even,
        };
        Self {
            shown,
            success: shown & success,
            one: lanes & !(top | middle | even),
            six: shown & top & even,
        }
    }
}

impl<S: Simd> Roller<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, batch: Batch) -> Self {
        let generator = Generator::new(simd, batch.seed, batch.number);
        Self {
            simd,
            generator,
            overflowed: Lanes::none(simd),
            successes: Vec::new(),
            ones: Vec::new(),
        }
    }

    pub(crate) fn words_drawn(&self) -> u64 {
        self.generator.drawn()
    }

    /// Whether explosions ever outgrew a counter, which spoils everything rolled since.
    #[inline(always)]
    pub(crate) fn overflowed(&self) -> bool {
        self.overflowed.any()
    }

    /// Records that a number worked out from a roll outgrew its counter in some lanes.
    #[inline(always)]
    pub(crate) fn note_overflow(&mut self, lanes: Lanes<S>) {
        self.overflowed |= lanes;
    }

    /// The successes of `dice` dice in every lane, and of one more die in each of `extra`.
    /// The number of dice must fit the counter.
    #[inline(always)]
    pub(crate) fn roll<const BITS: usize>(
        &mut self,
        die: Die,
        dice: u32,
        extra: &[Lanes<S>],
    ) -> Counter<S, BITS> {
        if die.shade != Shade::Black || die.open_ended {
            return roll_faces(self.simd, self, die, dice, extra);
        }
        let coins = self.generator.words(dice as usize + extra.len());
        for (coin, &lanes) in coins.iter_mut().zip(extra) {
            *coin &= lanes;
        }
        let mut successes = Counter::new(self.simd, 0);
        successes.add_each(coins);
        successes
    }

    /// Rolls each lane's number of open-ended `dice` into `successes`. Returns how many showed 1:
    /// on their first face or, with `added_dice_too`, after their sixes as well.
    #[inline(always)]
    pub(crate) fn roll_watching_for_ones<const DICE: usize, const BITS: usize>(
        &mut self,
        shade: Shade,
        mut dice: Counter<S, DICE>,
        added_dice_too: bool,
        successes: &mut Counter<S, BITS>,
    ) -> Counter<S, DICE> {
        let mut rolling = dice.nonzero();
        let (mut added, ignored) =
            (Lanes::none(self.simd), Lanes::all_if(self.simd, !added_dice_too));
        // Adding up afterwards takes fewer steps, and fewer registers, than adding each round.
        self.successes.clear();
        self.ones.clear();
        while rolling.any() {
            let faces = Faces::new(rolling, shade, self.generator.next());
            self.successes.push(faces.success);
            self.ones.push(faces.one & !added);
            added = (faces.six & ignored) | (added & !faces.shown);
            rolling = dice.decrement(faces.shown & !faces.six);
        }
        self.overflowed |= successes.add_each(&self.successes);
        let mut ones = Counter::new(self.simd, 0);
        ones.add_each(&self.ones);
        ones
    }

    /// Rolls one d6 in each set of lanes, and keeps in the set the lanes whose face is low enough.
    /// `low[k]` is the lanes in which face `k + 1` is; each must lie within the one before.
    #[inline(always)]
    pub(crate) fn roll_low(&mut self, low: [Lanes<S>; 6], rolls: &mut [Lanes<S>]) {
        // In each lane, one half of the die is all low or all high. A coin picks the half, and only
        // the mixed half needs a third.
        let mostly_low = low[3];
        let mixed = [
            mostly_low.choose(low[3], low[0]),
            mostly_low.choose(low[4], low[1]),
            mostly_low.choose(low[5], low[2]),
        ];
        for rolls in rolls.chunks_mut(SHARING) {
            let mut undecided = [Lanes::none(self.simd); SHARING];
            let mut waiting = Lanes::none(self.simd);
            for (roll, undecided) in rolls.iter_mut().zip(&mut undecided) {
                let [in_mixed, a, b] = self.generator.next();
                let (shown, is_low) = third(mixed, a, b);
                *undecided = *roll & in_mixed & !shown;
                *roll &= in_mixed.choose(is_low, mostly_low);
                waiting |= *undecided;
            }
            while waiting.any() {
                let [a, b] = self.generator.next();
                let (mut unclaimed, is_low) = third(mixed, a, b);
                waiting = Lanes::none(self.simd);
                for (roll, undecided) in rolls.iter_mut().zip(&mut undecided) {
                    let claimed = *undecided & unclaimed;
                    unclaimed ^= claimed;
                    *undecided ^= claimed;
                    *roll |= claimed & is_low;
                    waiting |= *undecided;
                }
            }
        }
    }

    /// Those of `lanes` in which something of the given chance happens.
    ///
    /// A lane stops at the chance's `k`th binary digit once in 2^k, and takes that digit for its
    /// answer, which gives exactly the chance that the `f64` holds.
    #[inline(always)]
    pub(crate) fn happens(&mut self, lanes: Lanes<S>, chance: Chance) -> Lanes<S> {
        if !chance.can_fail() {
            return lanes;
        }
        let (mut happened, mut undecided) = (Lanes::none(self.simd), lanes);
        let mut digits = chance.binary_digits();
        while !digits.is_empty() && undecided.any() {
            // Several digits between tests waste a word or two, but the loop's end is foreseeable.
            for &stops in &*self.generator.words(digits.len().min(DIGITS_AT_ONCE)) {
                happened |= undecided & stops & Lanes::all_if(self.simd, digits.pop());
                undecided &= !stops;
            }
        }
        happened
    }
}

/// One try at a third: the lanes that got one, and those in which it is among the `low` thirds.
#[inline(always)]
fn third<S: Simd>(low: [Lanes<S>; 3], a: Lanes<S>, b: Lanes<S>) -> (Lanes<S>, Lanes<S>) {
    let shown = !(a & b);
    (shown, shown & (low[2] | (low[1] & !b) | (low[0] & !(a | b))))
}

/// Rolls dice that are more than a coin: each lane works through its own, one try a round.
#[simd]
fn roll_faces<S: Simd, const BITS: usize>(
    simd: S,
    roller: &mut Roller<S>,
    die: Die,
    dice: u32,
    extra: &[Lanes<S>],
) -> Counter<S, BITS> {
    let (mut unrolled, mut successes) =
        (Counter::<S, BITS>::new(simd, dice), Counter::new(simd, 0));
    unrolled.add_each(extra);
    let explodes = Lanes::all_if(simd, die.open_ended);
    let mut rolling = unrolled.nonzero();
    roller.successes.clear();
    while rolling.any() {
        let faces = Faces::new(rolling, die.shade, roller.generator.next());
        roller.successes.push(faces.success);
        rolling = unrolled.decrement(faces.shown & !(faces.six & explodes));
    }
    roller.overflowed |= successes.add_each(&roller.successes);
    successes
}
