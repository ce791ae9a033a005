//! How much one request may ask for. Work is counted, never timed, so that answers can be repeated.

use std::time::Duration;

use crate::dice::sliced::{Batch, InstructionSet};
use crate::engine::{Engine, Method};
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
/// Over every cell of one answer. Much of what a metric costs is in no count of steps or words.
const MAX_METRICS_IN_ALL: usize = 100_000;
/// A story repeats its names on every line.
const MAX_NAME: usize = 200;
const MAX_DICE_TOLD: usize = 50_000;
/// The battles that are played to learn what one costs, and the fewest that make an answer.
const TRIAL_BATTLES: u64 = 512;

/// The work that one answer may take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    solving_steps: f64,
    random_words: u64,
}

/// A loader for a scenario of this many bytes.
pub(super) fn loader(bytes: usize) -> Loader {
    Loader::new().most_cells(MAX_CELLS.min(MAX_CELL_BYTES / bytes.max(1)))
}

impl Budget {
    /// For odds that follow every keystroke: a million ordinary wars, with their risks.
    pub(super) const LIVE: Self = Self { solving_steps: 3e8, random_words: 16_000_000 };
    /// For an answer that is asked for with a button.
    pub(super) const ON_REQUEST: Self = Self { solving_steps: 3e9, random_words: 128_000_000 };

    /// The best engine that can work out `cell`, or one much like it, `times` over: exact, or
    /// else with as many of the scenario's `battles` as can be afforded.
    pub(super) fn engine(
        self,
        scenario: &Scenario,
        cell: &Cell,
        times: usize,
        instruction_set: InstructionSet,
    ) -> Result<Engine, Problem> {
        let (battle, seed) = (&cell.battle, scenario.seed());
        let metrics = battle.metrics().len();
        if metrics > MAX_METRICS || metrics * times > MAX_METRICS_IN_ALL {
            return Err(too_much());
        }
        let engine = |method| Engine { method, seed, instruction_set };
        if battle.check_solvable().is_ok()
            && battle.solving_steps() * times as f64 <= self.solving_steps
        {
            return Ok(engine(Method::Exact));
        }
        let trial = Batch { seed, number: 0, battles: TRIAL_BATTLES as u32, instruction_set };
        let words = battle.simulate(trial, None).random_words.max(1);
        match self.random_words * TRIAL_BATTLES / (words * times as u64) {
            ..TRIAL_BATTLES => Err(too_much()),
            affordable => Ok(engine(Method::Battles(
                scenario.battles_in_a_hurry().min(rounded_down(affordable)),
            ))),
        }
    }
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

/// To one significant figure, which reads better and moves less from one edit to the next.
fn rounded_down(number: u64) -> u64 {
    number - number % 10_u64.pow(number.ilog10())
}
