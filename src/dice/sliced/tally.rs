//! Counting the battles in which something happened.

use fearless_simd::{prelude::*, u64x8};

use super::{Counter, Lanes};

/// A running count of lanes, kept in a vector until it is read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tally<S: Simd>(u64x8<S>);

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S) -> Self {
        Self(u64x8::splat(simd, 0))
    }

    #[inline(always)]
    pub(crate) fn count(&mut self, lanes: Lanes<S>) {
        self.0 += lanes.0.count_ones();
    }

    /// Counts each of `lanes` in the tally that its number in `counter` indexes.
    #[inline(always)]
    pub(crate) fn count_values<const BITS: usize>(
        tallies: &mut [Self],
        counter: &Counter<S, BITS>,
        lanes: Lanes<S>,
    ) {
        if tallies.len() > 1024 {
            // With this many values it is quicker to read the lanes one by one.
            for lane in 0..512 {
                if lanes.contains(lane) {
                    tallies[counter.get(lane) as usize].0[0] += 1;
                }
            }
            return;
        }
        let (ones, twos) = (counter.0[0], counter.0[1]);
        let mut uncounted = lanes;
        for (fours, tallies) in tallies.chunks_mut(4).enumerate() {
            // High values are usually absent, but a test is only worth its cost on a long list.
            if fours >= 4 && !uncounted.any() {
                break;
            }
            let mut group = lanes;
            for (bit, &plane) in counter.0[2..].iter().enumerate() {
                group &= if fours >> bit & 1 == 1 { plane } else { !plane };
            }
            uncounted ^= group;
            let (low, high) = (group & !twos, group & twos);
            for (place, lanes) in
                [low & !ones, low & ones, high & !ones, high & ones].iter().enumerate()
            {
                if let Some(tally) = tallies.get_mut(place) {
                    tally.count(*lanes);
                }
            }
        }
    }

    /// Counts the `lanes` by how many of `sets` each is in, of which there are at most 127.
    #[inline(always)]
    pub(crate) fn count_members(tallies: &mut [Self], sets: &[Lanes<S>], lanes: Lanes<S>) {
        match sets.len() {
            0 => tallies[0].count(lanes),
            1..8 => Self::count_members_in::<3>(tallies, sets, lanes),
            _ => Self::count_members_in::<7>(tallies, sets, lanes),
        }
    }

    #[inline(always)]
    fn count_members_in<const BITS: usize>(
        tallies: &mut [Self],
        sets: &[Lanes<S>],
        lanes: Lanes<S>,
    ) {
        let mut members = Counter::<S, BITS>::new(lanes.0.simd, 0);
        members.add_each(sets);
        Self::count_values(tallies, &members, lanes);
    }

    pub(crate) fn total(self) -> u64 {
        self.0.iter().sum()
    }
}
