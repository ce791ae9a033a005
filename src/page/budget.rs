//! How much one request may ask for. Work is counted, never timed, so that answers can be repeated.

use std::time::Duration;

use crate::dice::sliced::InstructionSet;
use crate::engine::{Budget, Engine, Evaluator, Method};
use crate::games::Story;
use crate::scenario::{Cell, Loader, Scenario};
use crate::setting::{Problem, Value};

pub(super) const MAX_BYTES: usize = 256 << 10;
/// Requests that are worked on at once. Others wait their turn.
pub(super) const MAX_WORKERS: usize = 2;
/// For a request to arrive, wait and be answered.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);

const MAX_CELLS: usize = 10_000;
/// Checking a grid takes time in proportion to its cells and to the size of each.
const MAX_CELL_BYTES: usize = 10_000_000;
/// More than any clash has. Only thousands of possible scores pass it, and each one is work.
const MAX_METRICS: usize = 2_000;
/// A story repeats its names on every line.
const MAX_NAME: usize = 200;
const MAX_DICE_TOLD: usize = 50_000;

/// The budget for odds that follow every keystroke: a million ordinary wars, with their risks.
pub(super) const LIVE: u64 = 640_000_000;
/// The budget for an answer that is asked for with a button.
pub(super) const ON_REQUEST: u64 = 6_000_000_000;

/// A loader for a scenario of this many bytes.
pub(super) fn loader(bytes: usize) -> Loader {
    Loader::new().most_cells(MAX_CELLS.min(MAX_CELL_BYTES / bytes.max(1)))
}

/// Does `work`, which asks about `cell`, or cells much like it, `times` over, within `steps`.
pub(super) fn evaluate<T>(
    steps: u64,
    scenario: &Scenario,
    (cell, times): (&Cell, usize),
    instruction_set: InstructionSet,
    work: impl FnOnce(&Evaluator) -> T,
) -> Result<T, Problem> {
    if cell.battle.metrics().len() > MAX_METRICS {
        return Err(too_much());
    }
    let method = Method::Battles(scenario.battles_in_a_hurry());
    let engine = Engine { method, seed: scenario.seed(), instruction_set };
    Evaluator::within(&Budget::of(steps).into(), engine, (cell, times), work)
        .map_err(|_| too_much())
}

/// Plays a cell, unless its story would be too long to send and show.
pub(super) fn narrate(cell: &Cell, seed: u64) -> Result<Story, Problem> {
    for (path, value) in cell.settings().leaves() {
        let texts = match &value {
            Value::Text(text) => std::slice::from_ref(text),
            Value::List(texts) => texts,
            _ => &[],
        };
        if texts.iter().chain(path.steps()).any(|text| text.chars().count() > MAX_NAME) {
            return Err(Problem::new(format!(
                "a roll on the page takes no name of more than {MAX_NAME} letters"
            ))
            .at(path)
            .help("shorten it"));
        }
    }
    let story = cell.battle.narrate(seed);
    let beats = story.scenes.iter().flat_map(|scene| &scene.beats);
    if beats.map(|beat| beat.dice.len()).sum::<usize>() > MAX_DICE_TOLD {
        return Err(too_much());
    }
    Ok(story)
}

pub(super) fn too_much() -> Problem {
    Problem::new("this is more work than the page takes on")
        .help("save the scenario, and use the command line")
}
