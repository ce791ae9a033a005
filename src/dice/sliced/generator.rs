//! Eight xoshiro256++ generators side by side: 512 random bits a step.

use fearless_simd::{prelude::*, u64x8};
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

/// A stream of random words.
#[derive(Clone, Copy)]
pub(crate) struct Generator<S: Simd> {
    state: [u64x8<S>; 4],
    drawn: u64,
}

impl<S: Simd> Generator<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, seed: u64, batch: u64) -> Self {
        let mut state = [u64x8::splat(simd, 0); 4];
        for stream in 0..8 {
            for (words, word) in state.iter_mut().zip(seed_state(seed, batch * 8 + stream as u64)) {
                words[stream] = word;
            }
        }
        Self { state, drawn: 0 }
    }

    #[inline(always)]
    pub(crate) fn next(&mut self) -> u64x8<S> {
        let [a, b, c, d] = self.state;
        self.state = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17), rotate_left(b ^ d, 45)];
        self.drawn += 1;
        rotate_left(a + d, 23) + a
    }

    #[inline(always)]
    pub(crate) fn fill(&mut self, words: &mut [u64x8<S>]) {
        // A copy can stay in registers.
        let mut copy = *self;
        for word in words {
            *word = copy.next();
        }
        *self = copy;
    }

    /// How many words have been handed out.
    pub(crate) fn drawn(&self) -> u64 {
        self.drawn
    }
}

#[inline(always)]
fn rotate_left<S: Simd>(words: u64x8<S>, bits: u32) -> u64x8<S> {
    (words << bits) | (words >> (64 - bits))
}

/// A well-mixed state for one stream. Every step can be undone, so no two pairs of seed and
/// stream share a state, as they could if the pair were first hashed down to 64 bits.
fn seed_state(seed: u64, stream: u64) -> [u64; 4] {
    let mix = |word| SplitMix64::seed_from_u64(word).next_u64();
    let right = mix(stream ^ mix(seed));
    let left = mix(right ^ seed);
    let [mut left, mut right] = [left, right].map(SplitMix64::seed_from_u64);
    [left.next_u64(), right.next_u64(), left.next_u64(), right.next_u64()]
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::dice::sliced::{InstructionSet, with_simd};

    fn draw<S: Simd>(simd: S) -> Vec<[u64; 8]> {
        let mut generator = Generator::new(simd, 7, 3);
        (0..1000).map(|_| generator.next().to_array()).collect()
    }

    #[test]
    fn each_stream_is_xoshiro256_plus_plus() {
        let words = with_simd!(InstructionSet::best(), simd => draw(simd));
        for stream in 0..8 {
            let bytes = seed_state(7, 3 * 8 + stream as u64).map(u64::to_le_bytes).concat();
            let mut reference = Xoshiro256PlusPlus::from_seed(bytes.try_into().unwrap());
            assert!(words.iter().all(|word| word[stream] == reference.next_u64()));
        }
    }
}
