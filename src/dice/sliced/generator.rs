//! Eight SFC64 generators side by side: 512 random bits a step.
//!
//! Each bit of a word serves a battle of its own, so no bit may be weaker than another. Of the
//! well-tested generators of which that is true, this one takes the fewest vector instructions.

use std::cell::Cell;

use fearless_simd::{prelude::*, u64x8};
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

/// The words that are thrown away at the start, as the generator's author advises.
const WARM_UP: u64 = 18;

/// A stream of random words.
#[derive(Clone, Copy)]
pub(crate) struct Generator<S: Simd> {
    state: [u64x8<S>; 3],
    /// The next step's number, from 1. It is part of the state, so no stream has a short cycle.
    step: u64,
}

impl<S: Simd> Generator<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, seed: u64, batch: u64) -> Self {
        let mut state = [u64x8::splat(simd, 0); 3];
        for stream in 0..8 {
            for (words, word) in state.iter_mut().zip(seed_state(seed, batch * 8 + stream as u64)) {
                words[stream] = word;
            }
        }
        let mut generator = Self { state, step: 1 };
        for _ in 0..WARM_UP {
            generator.next();
        }
        generator
    }

    #[inline(always)]
    pub(crate) fn next(&mut self) -> u64x8<S> {
        let [a, b, c] = self.state;
        let word = a + self.step + b;
        self.state = [b ^ (b >> 11), c + (c << 3), ((c << 24) | (c >> 40)) + word];
        self.step += 1;
        word
    }

    #[inline(always)]
    pub(crate) fn fill(&mut self, words: &[Cell<u64x8<S>>]) {
        // A copy can stay in registers.
        let mut copy = *self;
        for word in words {
            word.set(copy.next());
        }
        *self = copy;
    }

    /// How many words have been handed out.
    pub(crate) fn drawn(&self) -> u64 {
        self.step - 1 - WARM_UP
    }
}

/// A well-mixed state for one stream. Every step can be undone, so no two pairs of seed and
/// stream share a state, as they could if the pair were first hashed down to 64 bits.
fn seed_state(seed: u64, stream: u64) -> [u64; 3] {
    let mix = |word| SplitMix64::seed_from_u64(word).next_u64();
    let right = mix(stream ^ mix(seed));
    let left = mix(right ^ seed);
    [left, right, mix(left ^ mix(right))]
}

#[cfg(test)]
mod tests {
    use rand_sfc::Sfc64;

    use super::*;
    use crate::dice::sliced::{InstructionSet, with_simd};

    fn draw<S: Simd>(simd: S) -> Vec<[u64; 8]> {
        let mut generator = Generator::new(simd, 7, 3);
        (0..1000).map(|_| generator.next().to_array()).collect()
    }

    #[test]
    fn each_stream_is_sfc64() {
        let words = with_simd!(InstructionSet::best(), simd => draw(simd));
        for stream in 0..8 {
            let bytes = seed_state(7, 3 * 8 + stream as u64).map(u64::to_le_bytes).concat();
            let mut reference = Sfc64::from_seed(bytes.try_into().unwrap());
            assert!(words.iter().all(|word| word[stream] == reference.next_u64()));
        }
    }
}
