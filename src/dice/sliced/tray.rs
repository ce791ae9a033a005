//! Rolls dice one after another, in a loop of its own, and counts their faces.
//!
//! A lane may need any number of tries, and a word of lanes must wait for its unluckiest. As gates,
//! each try would take every word of a slot through memory some twenty times. Here one word stays
//! at hand until it is done. A circuit puts the dice on a [`Tray`], and takes the counts off it.

use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::Generator;
use super::machine::{Slot, WORDS, all_if, any};

/// The most planes of a count.
const PLANES: usize = 16;

/// What is on a tray. Each is a number, in planes as a [`Number`](super::Number) is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Row {
    /// Three flags: a 3 succeeds, a 2 succeeds, and a 6 adds a die.
    Kind,
    Unrolled,
    Successes,
    Failures,
    Sixes,
    Ones,
    FirstOnes,
}

const ROWS: usize = Row::FirstOnes as usize + 1;
/// The rows from successes on.
const COUNTS: usize = ROWS - Row::Successes as usize;

/// How many planes each row has in one roll. A count that nobody reads has none, and costs nothing.
pub(super) type Widths = [u8; ROWS];

/// The rows for one word of lanes.
pub(super) type Tray<S> = [[u64x8<S>; PLANES]; ROWS];

pub(super) fn empty<S: Simd>(simd: S) -> Vec<Tray<S>> {
    vec![[[all_if(simd, false); PLANES]; ROWS]; WORDS]
}

/// Rolls all that is unrolled, and sets the lanes whose successes outgrew their planes.
///
/// A try is three coins. Two of the eight ways that they can fall show no face.
///
/// ```text
/// face     1  2  3  4  5  6  -  -
/// top      0  0  0  0  1  1  1  1
/// middle   0  0  1  1  0  0  1  1
/// even     0  1  0  1  0  1  0  1
/// ```
#[simd]
pub(super) fn roll<S: Simd>(
    simd: S,
    generator: &mut Generator<S>,
    widths: Widths,
    trays: &mut [Tray<S>],
    overflowed: &mut Slot<S>,
) {
    let (mut random, none) = (*generator, all_if(simd, false));
    for (tray, overflowed) in trays.iter_mut().zip(overflowed) {
        let [kind, unrolled, counts @ ..] = tray;
        let [on_three, on_two, open_ended] = [kind[0], kind[1], kind[2]];
        let [_, unrolled_width, count_widths @ ..] = widths;
        let unrolled = &mut unrolled[..unrolled_width.into()];
        for (count, width) in counts.iter_mut().zip(count_widths) {
            count[..width.into()].fill(none);
        }
        *overflowed = none;
        let (mut rolling, mut was_added) = (take_one(unrolled, none), none);
        while any(rolling) {
            // Two tries share one update of the counts.
            let mut tries = [[none; COUNTS]; 2];
            for faces in &mut tries {
                let [top, middle, even] = [random.next(), random.next(), random.next()];
                let shown = rolling & !(top & middle);
                let low_success = (middle & (even | on_three)) | (even & on_two);
                let (success, six) = (shown & (top | low_success), shown & top & even);
                let (one, adds) = (shown & !(top | middle | even), six & open_ended);
                *faces = [success, shown ^ success, six ^ adds, one, one & !was_added];
                rolling = take_one(unrolled, shown ^ adds);
                was_added = adds | (was_added & !shown);
            }
            for row in 0..COUNTS {
                let planes = &mut counts[row][..count_widths[row].into()];
                let carry = add_two(planes, tries[0][row], tries[1][row]);
                if row == 0 {
                    *overflowed |= carry;
                }
            }
        }
    }
    *generator = random;
}

/// Adds 1 for each of two sets of lanes. Returns the lanes that carry out of the top plane.
#[inline(always)]
fn add_two<S: Simd>(planes: &mut [u64x8<S>], first: u64x8<S>, second: u64x8<S>) -> u64x8<S> {
    let [lowest, higher @ ..] = planes else { return first | second };
    let mut carry = (first & second) | (*lowest & (first | second));
    *lowest ^= first ^ second;
    for plane in higher {
        (*plane, carry) = (*plane ^ carry, *plane & carry);
    }
    carry
}

/// Takes 1 off in some lanes. Returns all those that have any left.
#[inline(always)]
fn take_one<S: Simd>(planes: &mut [u64x8<S>], mut borrow: u64x8<S>) -> u64x8<S> {
    let mut left = all_if(borrow.simd, false);
    for plane in planes {
        (*plane, borrow) = (*plane ^ borrow, !*plane & borrow);
        left |= *plane;
    }
    left
}
