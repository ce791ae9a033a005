//! Runs a program's steps on vectors.
//!
//! Code here is generic over the instruction set. It only runs at full speed once inlined into a
//! function compiled for that set, so every function that touches a vector is either
//! `#[inline(always)]` or `#[simd]`, and uses plain loops rather than closures.

use fearless_simd::{prelude::*, u32x8, u64x8};
use fearless_simd_macros::simd;

use super::program::{Program, SlotRead, Step, WiredGate};
use super::{Batch, Generator, chances, tray, with_simd};

/// The 512-bit words in a slot. With fewer, finding the next step takes longer than doing it. With
/// more, the slots outgrow the first-level cache.
pub(super) const WORDS: usize = 8;

/// The battles in play at once, on every processor. Changing it changes every seeded result.
pub(crate) const LANES: usize = WORDS * 512;

/// One bit for each lane, in vectors.
pub(super) type Slot<S> = [u64x8<S>; WORDS];

/// One bit for each lane, in plain words.
pub(crate) type Bits = [u64; LANES / 64];

/// Keeps, lane by lane, whatever is too intricate for gates.
pub(crate) trait Ledger {
    fn record(&mut self, event: u32, lanes: &Bits);

    fn look_up(&self, fact: u32) -> &Bits;
}

/// Plays a batch. Returns each tally's count, and the random words that were drawn.
pub(super) fn run(
    program: &Program,
    batch: Batch,
    ledger: Option<&mut dyn Ledger>,
) -> (Vec<u64>, u64) {
    with_simd!(batch.instruction_set, simd => run_with(simd, program, batch, ledger))
}

#[simd]
fn run_with<S: Simd>(
    simd: S,
    program: &Program,
    batch: Batch,
    mut ledger: Option<&mut dyn Ledger>,
) -> (Vec<u64>, u64) {
    let mut memory = vec![[all_if(simd, false); WORDS]; program.slots];
    let (slots, mut counts) = (&mut memory[..], vec![0; program.tallies]);
    let mut trays = tray::empty(simd);
    let mut generator = Generator::new(simd, batch.seed, batch.number);
    let (mut steps, mut waiting) = (program.steps.iter(), batch.battles);
    while let Some(step) = steps.next() {
        match *step {
            Step::Gates { start, end } => {
                for &WiredGate { gate, outs: [first, second], inputs: [a, b, c] } in
                    &program.gates[start as usize..end as usize]
                {
                    let outs = [first as usize, second as usize];
                    gate.run(slots, outs, [a as usize, b as usize, c as usize]);
                }
            }
            Step::Copy { out, from } => {
                for word in 0..WORDS {
                    slots[out as usize][word] = read(slots, from, word);
                }
            }
            Step::Coin { out } => generator.fill(&mut slots[out as usize]),
            Step::Happens { out, among, chance } => {
                let digits = program.chances[chance as usize];
                chances::draw(simd, &mut generator, digits, slots, among, out as usize);
            }
            Step::Give { row, plane, from } => {
                for (word, tray) in trays.iter_mut().enumerate() {
                    tray[row as usize][plane as usize] = read(slots, from, word);
                }
            }
            Step::Roll { out, roll } => {
                let (widths, overflowed) = (program.rolls[roll as usize], &mut slots[out as usize]);
                tray::roll(simd, &mut generator, widths, &mut trays, overflowed);
            }
            Step::Take { out, row, plane } => {
                for (word, tray) in slots[out as usize].iter_mut().zip(&trays) {
                    *word = tray[row as usize][plane as usize];
                }
            }
            Step::Admit { out, free } => {
                let room = count(slots, free) as u32;
                for word in 0..WORDS {
                    slots[out as usize][word] = read(slots, free, word);
                }
                if room > waiting {
                    keep_first(&mut slots[out as usize], waiting);
                }
                waiting = waiting.saturating_sub(room);
            }
            Step::Count { lanes, tally } => counts[tally.0 as usize] += count(slots, lanes),
            Step::Record { lanes, event } => {
                let mut bits = [0; LANES / 64];
                for (word, bits) in bits.as_chunks_mut().0.iter_mut().enumerate() {
                    *bits = read(slots, lanes, word).to_array();
                }
                ledger.as_mut().expect("a circuit that records has a ledger").record(event, &bits);
            }
            Step::LookUp { out, fact } => {
                let bits =
                    ledger.as_ref().expect("a circuit that looks up has a ledger").look_up(fact);
                for (word, bits) in slots[out as usize].iter_mut().zip(bits.as_chunks().0) {
                    *word = u64x8::load_array_ref(simd, bits);
                }
            }
            Step::LeaveUnless { again, skip } => {
                let mut lanes = all_if(simd, false);
                for word in 0..WORDS {
                    lanes |= read(slots, again, word);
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

#[inline(always)]
pub(super) fn read<S: Simd>(slots: &[Slot<S>], input: SlotRead, word: usize) -> u64x8<S> {
    let word = slots[input.slot as usize][word];
    word ^ all_if(word.simd, input.is_negated)
}

#[inline(always)]
fn count<S: Simd>(slots: &[Slot<S>], input: SlotRead) -> u64 {
    let [first, rest @ ..] = &slots[input.slot as usize];
    let mut ones = first.count_ones();
    for word in rest {
        ones += word.count_ones();
    }
    if input.is_negated { LANES as u64 - ones.reduce_sum() } else { ones.reduce_sum() }
}

/// Clears all but `wanted` of the lanes, for the last battles of a batch.
#[cold]
fn keep_first<S: Simd>(slot: &mut Slot<S>, mut wanted: u32) {
    for bits in slot.iter_mut().flat_map(|word| word.as_mut_slice()) {
        if wanted == 0 {
            *bits = 0;
        }
        while bits.count_ones() > wanted {
            *bits &= *bits - 1;
        }
        wanted -= bits.count_ones();
    }
}
