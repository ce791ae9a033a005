//! What the benchmarks need to find the limit that random bits put on speed.
//!
//! This is no part of the library's API, and may change in any release.

use std::cell::Cell;

use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;

use crate::dice::sliced::{Batch, Generator, InstructionSet, with_simd};
use crate::scenario::Scenario;

/// Draws `blocks` times 256 words of 512 bits, and counts the ones in each block's first word.
pub fn draw_words(instruction_set: InstructionSet, blocks: u64) -> u64 {
    with_simd!(instruction_set, simd => draw(simd, blocks))
}

#[simd]
fn draw<S: Simd>(simd: S, blocks: u64) -> u64 {
    let mut generator = Generator::new(simd, 1, 0);
    let (mut block, mut ones) = ([u64x8::splat(simd, 0); 256], 0);
    for _ in 0..blocks {
        generator.fill(Cell::from_mut(&mut block[..]).as_slice_of_cells());
        ones += std::hint::black_box(&block)[0].count_ones().reduce_sum();
    }
    ones
}

/// The random bits that one battle of a scenario's first cell uses, on average.
pub fn bits_per_battle(scenario: &Scenario) -> f64 {
    let batch = Batch {
        seed: 1,
        number: 0,
        battles: Batch::FULL as u32,
        instruction_set: InstructionSet::best(),
    };
    scenario.cell(0).battle.simulator(None).run(batch).random_words as f64 * 512.0
        / Batch::FULL as f64
}
