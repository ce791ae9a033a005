//! Counts lanes by their number.
//!
//! The lanes are split by the highest plane, and each half by the next. Gates do that quickest where
//! most values are common. A large count, such as a long war's length, is seldom near its limit, so
//! it has one step of the machine instead, which spends nothing on a half that is empty.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::circuit::NodeKind;
use super::slot::{self, Slot, SlotRead, WORDS, all_if};
use super::{Lanes, Number, Tally};

/// One step counts a number of so many planes. With fewer, gates are as quick.
const PLANES: usize = 7;
/// Below this many lanes for each two values, reading their numbers one by one beats splitting them.
const FEW_LANES: u64 = 4;

impl<'c> Number<'c> {
    /// Counts `lanes` by their number, in tallies for 0 and up.
    pub(crate) fn tally_into(self, lanes: Lanes<'c>, tallies: &mut Vec<Tally>) {
        let values = Vec::from_iter(0..tallies.len() as i32);
        *tallies = match self.width() {
            PLANES if !lanes.is_none() => self.tally_in_one_step(lanes, &values),
            _ => self.tally_values(lanes, &values),
        };
    }

    /// Counts `lanes` by their number, which is always one of `values`. Those are in rising order.
    pub(crate) fn tally_values(self, lanes: Lanes<'c>, values: &[i32]) -> Vec<Tally> {
        let mut tallies = vec![Tally::NEVER; values.len()];
        let start = values.partition_point(|&value| value < self.least());
        let end = values.partition_point(|&value| value <= self.most());
        self.tally_by_gates(lanes, &values[start..end], &mut tallies[start..end]);
        tallies
    }

    /// Splits the lanes by the highest plane that tells any two of the values apart.
    fn tally_by_gates(self, lanes: Lanes<'c>, values: &[i32], tallies: &mut [Tally]) {
        match *values {
            [] => {}
            [_] => tallies[0] = lanes.tally(),
            [first, .., last] => {
                let least = self.least();
                let bit = ((first - least) ^ (last - least)).ilog2() as usize;
                let middle = values.partition_point(|value| (value - least) >> bit & 1 == 0);
                let (low, high) = tallies.split_at_mut(middle);
                let (lower, higher) = (lanes & !self.plane(bit), lanes & self.plane(bit));
                self.tally_by_gates(lower, &values[..middle], low);
                self.tally_by_gates(higher, &values[middle..], high);
            }
        }
    }

    fn tally_in_one_step(self, lanes: Lanes<'c>, values: &[i32]) -> Vec<Tally> {
        let first = self.circuit.new_tallies(1 << self.width());
        // The machine reads each plane as it is kept, so a negated one only moves the tallies.
        let mut negated = 0;
        for bit in 0..self.width() {
            self.circuit.add_with(NodeKind::Plane, self.plane(bit).wire);
            negated |= u32::from(self.plane(bit).wire.is_negated()) << bit;
        }
        self.circuit.add_with(NodeKind::Histogram(first), lanes.wire);
        let tally = |value: &i32| match (self.least()..=self.most()).contains(value) {
            true => Tally(first.0 + ((value - self.least()) as u32 ^ negated)),
            false => Tally::NEVER,
        };
        values.iter().map(tally).collect()
    }
}

/// The slots of one step that counts lanes by their number.
#[derive(Debug)]
pub(super) struct Histogram {
    pub(super) among: SlotRead,
    pub(super) planes: Vec<u32>,
    /// For each plane, a slot for the lanes that it is about to split.
    pub(super) scratch: Vec<u32>,
    /// Of the lanes that are in no plane. Those of the other numbers follow it.
    pub(super) first: Tally,
}

#[simd]
pub(super) fn count<S: Simd>(
    simd: S,
    histogram: &Histogram,
    slots: &[Slot<S>],
    counts: &mut [u64],
) {
    let Histogram { among, scratch, first, .. } = histogram;
    for (word, lanes) in slots[scratch[PLANES - 1] as usize].iter().enumerate() {
        lanes.set(among.word(slots, word));
    }
    let size = slot::count(slots, [scratch[PLANES - 1], 0, 0]);
    split(simd, histogram, slots, PLANES - 1, size, &mut counts[first.0 as usize..]);
}

/// Counts the `size` lanes in a plane's scratch slot, by their number in it and those below.
#[simd]
fn split<S: Simd>(
    simd: S,
    histogram: &Histogram,
    slots: &[Slot<S>],
    bit: usize,
    size: u64,
    counts: &mut [u64],
) {
    let Histogram { planes, scratch, .. } = histogram;
    let (lanes, plane) = (&slots[scratch[bit] as usize], &slots[planes[bit] as usize]);
    if bit > 1 && size < FEW_LANES << bit {
        return count_one_by_one(lanes, &planes[..=bit], slots, counts);
    }
    let mut higher = [all_if(simd, false); WORDS];
    for word in 0..WORDS {
        higher[word] = lanes[word].get() & plane[word].get();
    }
    let high = slot::count_ones(higher);
    for (is_high, size) in [(false, size - high), (true, high)] {
        let counts = &mut counts[usize::from(is_high) << bit..];
        if bit == 0 {
            counts[0] += size;
        } else if size > 0 {
            for (word, half) in slots[scratch[bit - 1] as usize].iter().enumerate() {
                half.set(lanes[word].get() & (plane[word].get() ^ all_if(simd, !is_high)));
            }
            split(simd, histogram, slots, bit - 1, size, counts);
        }
    }
}

#[inline(always)]
fn count_one_by_one<S: Simd>(
    lanes: &Slot<S>,
    planes: &[u32],
    slots: &[Slot<S>],
    counts: &mut [u64],
) {
    let mut words = [[0; 8]; PLANES];
    for (word, lanes) in lanes.iter().enumerate() {
        for (copy, &plane) in words.iter_mut().zip(planes) {
            *copy = slots[plane as usize][word].get().into();
        }
        for (part, mut left) in <[u64; 8]>::from(lanes.get()).into_iter().enumerate() {
            while left != 0 {
                let bit = |plane: &[u64; 8]| plane[part] >> left.trailing_zeros() & 1;
                let number = words.iter().rfold(0, |number, plane| 2 * number + bit(plane));
                counts[number as usize] += 1;
                left &= left - 1;
            }
        }
    }
}
