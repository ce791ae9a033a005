//! How much one request may ask for. Work is counted, never timed, so that answers can be repeated.

use std::sync::Arc;

use crate::dice::sliced::InstructionSet;
use crate::engine::{Budget, Engine, Evaluator, Method};
use crate::scenario::{Cell, Diagnostic, Loader, Scenario};
use crate::setting::Problem;

pub(super) const MAX_BYTES: usize = 256 << 10;

/// The steps for odds that follow every keystroke: a million ordinary wars, with their risks.
pub(super) const LIVE: u64 = 640_000_000;
/// The steps for an answer that is asked for with a button.
pub(super) const ON_REQUEST: u64 = 6_000_000_000;

pub(super) const MAX_CELLS: usize = 10_000;
/// Checking a grid takes time in proportion to its cells and to the size of each.
const MAX_CELL_BYTES: usize = 10_000_000;
const STEPS_FOR_A_CELL_BYTE: u64 = 10;
/// More than any clash has. Only thousands of possible scores pass it, and each one is work.
const MAX_METRICS: usize = 2_000;

/// The work on one request, all of which is spent from one budget.
#[derive(Clone, Debug)]
pub(super) struct Work {
    pub(super) budget: Arc<Budget>,
    pub(super) instruction_set: InstructionSet,
}

impl Work {
    pub(super) fn new(steps: u64, instruction_set: InstructionSet) -> Self {
        Self { budget: Budget::of(steps).into(), instruction_set }
    }

    pub(super) fn spend(&self, steps: u64) -> Result<(), Problem> {
        self.budget.spend(steps).map_err(|_| too_much())
    }

    /// Reads a scenario, and checks every cell of it.
    pub(super) fn load(&self, name: &str, text: &[u8]) -> Result<Scenario, Diagnostic> {
        let most_cells = MAX_CELLS.min(MAX_CELL_BYTES / text.len().max(1));
        self.spend(0)?;
        let scenario = Loader::new().most_cells(most_cells).parse(name, text)?;
        self.spend((scenario.cell_count() * text.len()) as u64 * STEPS_FOR_A_CELL_BYTE)?;
        Ok(scenario)
    }

    /// Refuses a cell that has more figures than a page can hold.
    pub(super) fn admit(&self, cell: &Cell) -> Result<(), Problem> {
        self.spend(0)?;
        if cell.battle.metrics().len() > MAX_METRICS { Err(too_much()) } else { Ok(()) }
    }

    /// Does `work`, which asks about `cell`, or cells much like it, `times` over.
    pub(super) fn evaluate<T>(
        &self,
        scenario: &Scenario,
        (cell, times): (&Cell, usize),
        work: impl FnOnce(&Evaluator) -> T,
    ) -> Result<T, Problem> {
        self.admit(cell)?;
        let method = Method::Battles(scenario.battles_in_a_hurry());
        let engine =
            Engine { method, seed: scenario.seed(), instruction_set: self.instruction_set };
        Evaluator::fitted_to(&self.budget, engine, (cell, times), work).map_err(|_| too_much())
    }
}

pub(super) fn too_much() -> Problem {
    Problem::new("this is more work than the page takes on")
        .help("save the scenario, and use the command line")
}

pub(super) fn too_large(most_bytes: usize) -> Problem {
    Problem::new(format!("this is past the page's limit of {} KiB", most_bytes >> 10))
}
