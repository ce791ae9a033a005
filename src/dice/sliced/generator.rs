//! Eight xoshiro256++ generators side by side: 512 random bits a step.

use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::Lanes;

/// Words made at a time: 16 KiB, which stays in the first-level cache and covers the largest pool.
const BUFFERED: usize = 256;

/// A stream of random words, each handed out once.
pub(crate) struct Generator<S: Simd> {
    state: [u64x8<S>; 4],
    // Filling a buffer in one tight loop keeps the state out of the rules' registers.
    words: Box<[Lanes<S>; BUFFERED]>,
    used: usize,
    made: u64,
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
        Self { state, words: Box::new([Lanes::none(simd); BUFFERED]), used: BUFFERED, made: 0 }
    }

    /// `count` fresh words, at most 256, which the caller may overwrite.
    #[inline(always)]
    pub(crate) fn words(&mut self, count: usize) -> &mut [Lanes<S>] {
        if self.used + count > BUFFERED {
            self.replace_used();
        }
        self.used += count;
        &mut self.words[self.used - count..self.used]
    }

    #[inline(always)]
    pub(crate) fn next<const N: usize>(&mut self) -> [Lanes<S>; N] {
        *self.words(N).first_chunk().expect("N words were drawn")
    }

    /// How many words have been handed out.
    pub(crate) fn drawn(&self) -> u64 {
        self.made + self.used as u64 - BUFFERED as u64
    }

    #[cold]
    #[inline(never)]
    fn replace_used(&mut self) {
        fill(self.state[0].simd, &mut self.state, &mut self.words[..self.used]);
        self.made += std::mem::take(&mut self.used) as u64;
    }
}

#[simd]
fn fill<S: Simd>(_: S, state: &mut [u64x8<S>; 4], words: &mut [Lanes<S>]) {
    let [mut a, mut b, mut c, mut d] = *state;
    for word in words {
        *word = Lanes(rotate_left(a + d, 23) + a);
        let shifted = b << 17;
        c ^= a;
        d ^= b;
        b ^= c;
        a ^= d;
        c ^= shifted;
        d = rotate_left(d, 45);
    }
    *state = [a, b, c, d];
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
    use std::collections::HashSet;

    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::dice::sliced::{InstructionSet, with_simd};

    fn draw<S: Simd>(simd: S, sizes: &[usize]) -> (Vec<[u64; 8]>, u64) {
        let mut generator = Generator::new(simd, 7, 3);
        let mut words = Vec::new();
        for &size in sizes {
            words.extend(generator.words(size).iter().map(|word| word.0.to_array()));
        }
        (words, generator.drawn())
    }

    #[test]
    fn each_stream_is_xoshiro256_plus_plus() {
        let (words, _) = with_simd!(InstructionSet::best(), simd => draw(simd, &[1; 1000]));
        for stream in 0..8 {
            let bytes = seed_state(7, 3 * 8 + stream as u64).map(u64::to_le_bytes).concat();
            let mut reference = Xoshiro256PlusPlus::from_seed(bytes.try_into().unwrap());
            assert!(words.iter().all(|word| word[stream] == reference.next_u64()));
        }
    }

    #[test]
    fn no_word_is_handed_out_twice() {
        let sizes = [3, 200, 100, 256, 1, 255, 2, 77, 190];
        let (words, drawn) = with_simd!(InstructionSet::best(), simd => draw(simd, &sizes));
        let total: usize = sizes.iter().sum();
        assert_eq!(words.as_flattened().iter().collect::<HashSet<_>>().len(), total * 8);
        assert_eq!(drawn, total as u64);
    }
}
