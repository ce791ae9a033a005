//! Judging a scenario's expectations, with more battles for any cell that stays in doubt.

use std::iter::successors;

use rayon::prelude::*;

use super::checklist::{Checklist, Standing};
use crate::engine::{Engine, Evaluator, Method, Odds};
use crate::scenario::{Diagnostic, Scenario};

/// Each look has this many times the battles of the last, which halves the interval.
const GROWTH: u64 = 4;

/// How each expectation stands. Cells are solved where they can be. Any other starts with the
/// battles of `simulation`, and gets up to `most_battles` while a verdict is undecided.
pub(crate) fn settle(
    scenario: &Scenario,
    simulation: Engine,
    most_battles: u64,
) -> Result<Vec<Standing>, Diagnostic> {
    let next =
        |&battles: &u64| (battles < most_battles).then(|| most_battles.min(battles * GROWTH));
    let first = simulation.method.most_battles().min(most_battles);
    let evaluator = Evaluator::new(simulation);
    let looks: Vec<_> = successors(Some(first), next)
        .map(|battles| Engine { method: Method::Battles(battles), ..simulation })
        .map(|engine| evaluator.with_engine(engine))
        .collect();
    let mut checklist = Checklist::new(scenario, looks.len())?;
    for window in Evaluator::windows(scenario.cell_count()) {
        let settled = |index| {
            let cell = scenario.cell(index);
            scenario.expectations().iter().find(|expectation| expectation.applies_to(&cell))?;
            let mut odds = looks[0].odds(cell);
            for look in &looks[1..] {
                if !checklist.is_in_doubt(&odds) {
                    break;
                }
                odds = look.odds(odds.cell);
            }
            Some(odds)
        };
        let window: Vec<Odds> = window.into_par_iter().filter_map(settled).collect();
        window.iter().for_each(|odds| checklist.add(odds));
    }
    Ok(checklist.finish())
}
