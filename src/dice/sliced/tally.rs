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
    pub(crate) fn count_values(tallies: &mut [Self], counter: &Counter<S>, lanes: Lanes<S>) {
        let (ones, twos) = (counter.plane(0), counter.plane(1));
        let remainders = [!twos & !ones, !twos & ones, twos & !ones, twos & ones];
        let mut uncounted = lanes;
        for (fours, tallies) in tallies.chunks_mut(4).enumerate() {
            // High values are usually absent, but a test is only worth its cost on a long list.
            if fours >= 4 && !uncounted.any() {
                break;
            }
            let mut group = lanes;
            for (bit, &plane) in counter.planes().iter().skip(2).enumerate() {
                group &= if fours >> bit & 1 == 1 { plane } else { !plane };
            }
            group &= uncounted;
            uncounted ^= group;
            for (tally, &remainder) in tallies.iter_mut().zip(&remainders) {
                tally.count(group & remainder);
            }
        }
    }

    pub(crate) fn total(self) -> u64 {
        self.0.iter().sum()
    }
}

/// How often a counter held each of a rising list of values, which must be all that it can hold.
pub(crate) struct Histogram<S: Simd> {
    values: Vec<u32>,
    tallies: Vec<Tally<S>>,
}

impl<S: Simd> Histogram<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, values: Vec<u32>) -> Self {
        Self { tallies: vec![Tally::new(simd); values.len()], values }
    }

    #[inline(always)]
    pub(crate) fn count(&mut self, counter: &Counter<S>, lanes: Lanes<S>) {
        if self.values.len() <= 1024 {
            for (tally, &value) in self.tallies.iter_mut().zip(&self.values) {
                tally.count(lanes & counter.equals(value));
            }
            return;
        }
        // With this many values it is quicker to read the lanes one by one.
        for lane in 0..512 {
            if lanes.contains(lane) {
                let place = self.values.binary_search(&counter.get(lane));
                self.tallies[place.expect("every value is listed")].0[0] += 1;
            }
        }
    }

    pub(crate) fn into_tallies(self) -> Vec<Tally<S>> {
        self.tallies
    }
}
