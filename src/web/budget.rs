//! How much one request may ask for. Work is counted, never timed, so that answers can be repeated.

use std::time::Duration;

use crate::analysis::Evaluator;
use crate::dice::sliced::{Batch, InstructionSet};
use crate::engine::{Engine, Method};
use crate::scenario::{Cell, Loader, Scenario};
use crate::setting::Problem;

pub(super) const MAX_BYTES: usize = 256 << 10;
/// Requests that are worked on at once. Others wait their turn.
pub(super) const MAX_WORKERS: usize = 2;
/// For a request to arrive, wait and be answered.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);

const MAX_CELLS: usize = 10_000;
/// Checking a grid takes time in proportion to its cells and to the size of each.
const MAX_CELL_BYTES: usize = 10_000_000;
/// Steps of the exact solver: about a second.
const MAX_STEPS: f64 = 1e9;
/// Random words of the simulator: enough for a million ordinary wars, with their risks.
const MAX_RANDOM_WORDS: u64 = 6_000_000;
/// The wars that are played to learn what one costs, and the fewest that make an answer.
const TRIAL_WARS: u64 = 512;

/// A loader for a scenario of this many bytes.
pub(super) fn loader(bytes: usize) -> Loader {
    Loader::new().most_cells(MAX_CELLS.min(MAX_CELL_BYTES / bytes.max(1)))
}

/// An evaluator that can work out `cell`, or one much like it, `times` over within the budget.
///
/// A war gets fewer than the scenario's `battles` if need be. Any other cell is solved exactly or refused.
pub(super) fn evaluator(
    scenario: &Scenario,
    cell: &Cell,
    times: usize,
    instruction_set: InstructionSet,
) -> Result<Evaluator, Problem> {
    let too_much = || {
        Problem::new("this is more work than the page takes on")
            .help("save the scenario, and use the command line")
    };
    let (mut battles, seed) = (scenario.battles(), scenario.seed());
    if cell.battle.is_war() {
        let trial = Batch { seed, number: 0, battles: TRIAL_WARS as u32, instruction_set };
        let words = cell.battle.simulate(trial, None).random_words.max(1);
        let affordable = MAX_RANDOM_WORDS * TRIAL_WARS / (words * times as u64);
        if affordable < TRIAL_WARS {
            return Err(too_much());
        }
        battles = battles.min(rounded_down(affordable));
    } else if cell.battle.solving_steps() * times as f64 > MAX_STEPS {
        return Err(too_much());
    }
    Ok(Evaluator { simulation: Engine { method: Method::Battles(battles), seed, instruction_set } })
}

/// To one significant figure, which reads better and moves less from one edit to the next.
fn rounded_down(number: u64) -> u64 {
    number - number % 10_u64.pow(number.ilog10())
}
