//! A game's circuit, built once and run for each batch.

use super::program::Program;
use super::{Batch, Circuit, Tally, machine};

/// With this many more bits, even one die would need over 1,000 sixes in a row to overflow. That is
/// a chance below 2^-2500, and the generator has only 2^256 states.
const EXTRA_BITS: u32 = 6;

/// The results of one batch.
pub(crate) struct Counts {
    /// The battles in which each metric happened.
    pub(crate) by_metric: Vec<u64>,
    /// The 512-bit random words that they took.
    pub(crate) random_words: u64,
}

/// Writes a battle into a circuit, the same every time, and gives each metric's tally.
type WriteCircuit<'a> = dyn Fn(&Circuit) -> Vec<Tally> + Sync + 'a;

/// Plays batches of one battle, on any number of threads.
pub(crate) struct Simulator<'a> {
    describe: Box<WriteCircuit<'a>>,
    program: Program,
}

impl<'a> Simulator<'a> {
    pub(crate) fn new(describe: impl Fn(&Circuit) -> Vec<Tally> + Sync + 'a) -> Self {
        Self { program: compile(&describe, 0), describe: Box::new(describe) }
    }

    pub(crate) fn run(&self, batch: Batch) -> Counts {
        // A run of sixes is never cut short: the same dice are rolled again, with room for it.
        self.try_run(&self.program, batch)
            .or_else(|| self.try_run(&compile(&self.describe, EXTRA_BITS), batch))
            .expect("no roll outgrows the wider numbers")
    }

    /// `None` if a count of successes overflowed.
    pub(super) fn try_run(&self, program: &Program, batch: Batch) -> Option<Counts> {
        let (counts, random_words) = machine::run(program, batch);
        let count = |tally: &Tally| counts[tally.0 as usize];
        let fitted = program.overflows.iter().all(|tally| count(tally) == 0);
        fitted.then(|| Counts {
            by_metric: program.by_metric.iter().map(count).collect(),
            random_words,
        })
    }
}

pub(super) fn compile(describe: &WriteCircuit, extra_bits: u32) -> Program {
    let circuit = Circuit::new(extra_bits);
    let by_metric = describe(&circuit);
    Program::new(circuit, by_metric)
}
