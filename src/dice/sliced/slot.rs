//! The machine's memory: one bit for each lane, in vectors.

use std::cell::Cell;

use fearless_simd::{prelude::*, u32x8, u64x8};

/// The 512-bit words in a slot. With fewer, finding the next step takes longer than doing it. With
/// more, the slots outgrow the first-level cache.
pub(super) const WORDS: usize = 8;

/// The battles in play at once, on every processor. Changing it changes every seeded result.
pub(crate) const LANES: usize = WORDS * 512;

/// A set of lanes. Its words are cells, because a step may write to a slot that it reads.
pub(super) type Slot<S> = [Cell<u64x8<S>>; WORDS];

/// A slot to read, or its opposite.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SlotRead {
    pub(super) slot: u32,
    pub(super) is_negated: bool,
}

impl SlotRead {
    #[inline(always)]
    pub(super) fn word<S: Simd>(self, slots: &[Slot<S>], word: usize) -> u64x8<S> {
        let word = slots[self.slot as usize][word].get();
        word ^ all_if(word.simd, self.is_negated)
    }
}

#[inline(always)]
pub(super) fn all_if<S: Simd>(simd: S, condition: bool) -> u64x8<S> {
    u64x8::splat(simd, u64::from(condition).wrapping_neg())
}

#[inline(always)]
pub(super) fn any<S: Simd>(word: u64x8<S>) -> bool {
    let (low, high) = word.split();
    let either: u32x8<S> = (low | high).bitcast();
    !either.simd_eq(0).all_true()
}

/// The low and the high bit of a sum, in each lane.
#[inline(always)]
pub(super) fn add_three<S: Simd>(a: u64x8<S>, b: u64x8<S>, c: u64x8<S>) -> [u64x8<S>; 2] {
    [a ^ b ^ c, (a & b) | ((a ^ b) & c)]
}

/// How many lanes are in the first two slots but not in the third. Slot 0 stands for no condition.
#[inline(always)]
pub(super) fn count<S: Simd>(slots: &[Slot<S>], [a, b, c]: [u32; 3]) -> u64 {
    let slot = |slot: u32| &slots[slot as usize];
    let (first, second, third) = (slot(a), slot(b), slot(c));
    macro_rules! count {
        (|$word:ident| $lanes:expr) => {{
            let mut words = [first[0].get(); WORDS];
            for $word in 0..WORDS {
                words[$word] = $lanes;
            }
            count_ones(words)
        }};
    }
    match (b, c) {
        (0, 0) => count!(|word| first[word].get()),
        (_, 0) => count!(|word| first[word].get() & second[word].get()),
        (0, _) => count!(|word| first[word].get() & !third[word].get()),
        _ => count!(|word| first[word].get() & second[word].get() & !third[word].get()),
    }
}

/// Without AVX-512, counting a word's ones costs more than adding three words lane by lane. So
/// seven of the words are first added up into three.
#[inline(always)]
pub(super) fn count_ones<S: Simd>([a, b, c, d, e, f, g, h]: [u64x8<S>; WORDS]) -> u64 {
    let [ones, first_twos] = add_three(a, b, c);
    let [ones, second_twos] = add_three(ones, d, e);
    let [ones, third_twos] = add_three(ones, f, g);
    let [twos, fours] = add_three(first_twos, second_twos, third_twos);
    let twos = twos.count_ones() + (fours.count_ones() << 1);
    (ones.count_ones() + h.count_ones() + (twos << 1)).reduce_sum()
}
