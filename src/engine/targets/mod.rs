//! Judging a scenario's `[[expect]]`s: the same way for `check`, `tune`, `run` and the page.

mod measurement;
mod reach;
mod reader;
mod standing;

use std::iter::successors;

use rayon::prelude::*;

use super::{Engine, Evaluator, Method};
use crate::games::MAX_BATTLES;
use crate::scenario::{Diagnostic, Matcher, Over, Scenario};
use crate::setting::Problem;
pub(crate) use measurement::{Confidence, Measurement, RunningMean, Verdict};
pub(crate) use reach::{reaches, unreached, warnings};
pub(crate) use reader::CellReader;
use standing::VerdictCount;
pub(crate) use standing::{Judged, Standing};

/// Each look has this many times the battles of the last, which halves the interval.
const GROWTH: u64 = 4;
/// By default a value in doubt gets this many times its battles, for an interval 16 times narrower.
const MOST_GROWTH: u64 = 256;

/// How each expectation stands, in the order of the file, or why it cannot be judged.
///
/// Odds are exact where the evaluator can solve them. Any other value starts with the evaluator's
/// battles, and while its verdict is undecided gets more: up to `most_battles`, or by default 256
/// times as many. The evaluator's progress is told what to expect.
pub(crate) fn judge(
    scenario: &Scenario,
    evaluator: &Evaluator,
    most_battles: Option<u64>,
) -> Vec<Result<Standing, Diagnostic>> {
    let looks = looks(evaluator, most_battles);
    let confidence = Confidence::for_scenario(scenario, looks.len());
    let mut results: Vec<_> = scenario.expectations().iter().map(|_| None).collect();
    for (number, fault) in unreached(scenario) {
        results[number] = Some(Err(fault));
    }
    // One cell can have more battles on its own, but a mean needs another pass over all its cells.
    for first in 0..looks.len() {
        let is_open = |number: &usize| match &results[*number] {
            None => true,
            Some(result) => result.as_ref().is_ok_and(Standing::is_an_undecided_mean),
        };
        let open: Vec<_> = (0..results.len()).filter(is_open).collect();
        if !open.is_empty() {
            for (number, result) in pass(scenario, &open, &looks[first..], confidence) {
                results[number] = Some(result);
            }
        }
    }
    results.into_iter().flatten().collect()
}

/// As [`judge`], but an expectation that cannot be judged fails them all, and if possible at once.
pub(crate) fn judge_all(
    scenario: &Scenario,
    evaluator: &Evaluator,
    most_battles: Option<u64>,
) -> Result<Vec<Standing>, Diagnostic> {
    match unreached(scenario).next() {
        Some((_, fault)) => Err(fault),
        None => judge(scenario, evaluator, most_battles).into_iter().collect(),
    }
}

/// Evaluators with ever more battles.
fn looks(evaluator: &Evaluator, most_battles: Option<u64>) -> Vec<Evaluator> {
    let engine = evaluator.engine();
    let battles = engine.method.most_battles().max(1);
    let most = most_battles.unwrap_or(MAX_BATTLES.min(battles * MOST_GROWTH));
    let next = |&battles: &u64| (battles < most).then(|| most.min(battles * GROWTH));
    let look =
        |battles| evaluator.with_engine(Engine { method: Method::Battles(battles), ..engine });
    successors(Some(battles.min(most)), next).map(look).collect()
}

/// Judges the expectations at the `open` numbers, in bounded memory.
fn pass(
    scenario: &Scenario,
    open: &[usize],
    looks: &[Evaluator],
    confidence: Confidence,
) -> Vec<(usize, Result<Standing, Diagnostic>)> {
    let expectations: Vec<_> =
        open.iter().map(|&number| &scenario.expectations()[number]).collect();
    let matcher = Matcher::new(expectations.iter().copied());
    let read_cell = |index: usize| {
        let cell = scenario.cell(index);
        let matching = matcher.matching(&cell);
        let mut reader = CellReader::new(cell, &looks[0]);
        let read = |which: usize| {
            let expectation = expectations[which];
            let is_in_doubt = |read: &Result<Option<Measurement>, Problem>| {
                expectation.over == Over::Each
                    && matches!(read, Ok(Some(value)) if value.verdict(expectation) == Verdict::Undecided)
            };
            let mut read = reader.read(expectation, &looks[0], confidence);
            for look in &looks[1..] {
                if is_in_doubt(&read) {
                    read = reader.read(expectation, look, confidence);
                }
            }
            (which, index, read)
        };
        matching.into_iter().map(read).collect::<Vec<_>>()
    };
    looks[0].progress().expect(scenario.cell_count());
    let mut tallies: Vec<_> =
        expectations.iter().map(|&one| VerdictCount::new(scenario, one)).collect();
    for window in Evaluator::windows(scenario.cell_count()) {
        let reads: Vec<_> = window.into_par_iter().flat_map_iter(read_cell).collect();
        reads.into_iter().for_each(|(which, index, read)| tallies[which].add(index, read));
    }
    open.iter().copied().zip(tallies.into_iter().map(VerdictCount::finish)).collect()
}
