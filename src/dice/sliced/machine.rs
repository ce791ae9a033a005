//! Runs a program's steps on vectors.
//!
//! Code here is generic over the instruction set. It only runs at full speed once inlined into a
//! function compiled for that set, so every function that touches a vector is either
//! `#[inline(always)]` or `#[simd]`, and uses plain loops rather than closures.

use std::cell::Cell;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::program::{Program, Step};
use super::slot::{self, LANES, Slot, WORDS, all_if, any};
use super::{Batch, Generator, chances, histogram, tray, with_simd};

/// Plays a batch. Returns each tally's count, and the random words that were drawn.
pub(super) fn run(program: &Program, batch: Batch) -> (Vec<u64>, u64) {
    with_simd!(batch.instruction_set, simd => run_with(simd, program, batch))
}

#[simd]
fn run_with<S: Simd>(simd: S, program: &Program, batch: Batch) -> (Vec<u64>, u64) {
    let mut memory = vec![all_if(simd, false); program.slots * WORDS];
    let slots: &[Slot<S>] = Cell::from_mut(&mut memory[..]).as_slice_of_cells().as_chunks().0;
    let mut counts = vec![0; program.tallies];
    let mut generator = Generator::new(simd, batch.seed, batch.number);
    let (mut steps, mut waiting) = (program.steps.iter(), batch.battles);
    while let Some(step) = steps.next() {
        match *step {
            Step::Gate(ref first) => {
                // Most steps are gates, and a loop of their own finds each with one jump, not two.
                let mut gate = first;
                loop {
                    gate.run(slots);
                    let [Step::Gate(next), rest @ ..] = steps.as_slice() else { break };
                    (gate, steps) = (next, rest.iter());
                }
            }
            Step::Copy { out, from } => {
                for (word, out) in slots[out as usize].iter().enumerate() {
                    out.set(from.word(slots, word));
                }
            }
            Step::Coin { out } => generator.fill(&slots[out as usize]),
            Step::Happens { out, among, chance } => {
                let digits = &program.chances[chance as usize];
                chances::draw(simd, &mut generator, digits, slots, among, &slots[out as usize]);
            }
            Step::Roll { tray } => {
                tray::roll(simd, &mut generator, &program.trays[tray as usize], slots);
            }
            Step::Admit { out, free } => {
                let (out, mut room) = (&slots[out as usize], all_if(simd, false));
                for (word, out) in out.iter().enumerate() {
                    out.set(free.word(slots, word));
                    room += out.get().count_ones();
                }
                let room = room.reduce_sum() as u32;
                if room > waiting {
                    keep_first(out, waiting);
                }
                waiting = waiting.saturating_sub(room);
            }
            Step::Count { inputs, is_negated, tally } => {
                let count = slot::count(slots, inputs);
                counts[tally.0 as usize] += if is_negated { LANES as u64 - count } else { count };
            }
            Step::Histogram { histogram } => {
                histogram::count(simd, &program.histograms[histogram as usize], slots, &mut counts);
            }
            Step::LeaveUnless { again, skip } => {
                let mut lanes = all_if(simd, false);
                for word in 0..WORDS {
                    lanes |= again.word(slots, word);
                }
                if !any(lanes) {
                    steps = steps.as_slice()[skip as usize..].iter();
                }
            }
            Step::GoTo { step } => steps = program.steps[step as usize..].iter(),
        }
    }
    (counts, generator.drawn())
}

/// Clears all but `wanted` of the lanes, for the last battles of a batch.
#[cold]
fn keep_first<S: Simd>(slot: &Slot<S>, mut wanted: u32) {
    for cell in slot {
        let mut word = cell.get();
        for bits in word.as_mut_slice() {
            if wanted == 0 {
                *bits = 0;
            }
            while bits.count_ones() > wanted {
                *bits &= *bits - 1;
            }
            wanted -= bits.count_ones();
        }
        cell.set(word);
    }
}
