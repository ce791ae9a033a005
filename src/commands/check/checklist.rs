//! Whether a scenario's `[[expect]]`s hold, judged one cell at a time in bounded memory.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::verdict::{Judge, Verdict};
use crate::engine::Odds;
use crate::metric::Estimate;
use crate::scenario::{Diagnostic, Expectation, Scenario};
use crate::setting::Problem;

/// How many cells each [`Standing`] remembers.
const WORST_CELLS: usize = 10;

/// Every expectation of one scenario, and how it stands over the cells seen so far.
#[derive(Clone, Debug)]
pub(crate) struct Checklist {
    judge: Judge,
    standings: Vec<Standing>,
}

/// One expectation over many cells.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    pub(crate) expectation: Expectation,
    pub(crate) passed: usize,
    pub(crate) undecided: usize,
    pub(crate) failed: usize,
    /// Cells that match its `where` but lack the character or war that it is about: not judged.
    pub(crate) lacking: usize,
    /// Cells that were judged by simulation.
    pub(crate) simulated: usize,
    /// Up to ten cells: failures first, and among equals the farthest out or the nearest a bound.
    pub(crate) worst: Vec<Reading>,
}

/// One expectation in one cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    /// The cell's number in the grid, which `Scenario::describe` puts into words.
    pub(crate) cell: usize,
    pub(crate) estimate: Estimate,
    pub(crate) verdict: Verdict,
    /// How far inside its nearer bound the value lies; negative outside it.
    slack: f64,
}

impl Checklist {
    /// A checklist for a caller that looks at each cell's simulation at most `looks` times.
    ///
    /// Fails if some expectation would judge no cell at all.
    pub(crate) fn new(scenario: &Scenario, looks: usize) -> Result<Self, Diagnostic> {
        let expectations = scenario.expectations();
        for expectation in expectations {
            check_reach(scenario, expectation).map_err(|problem| expectation.report(problem))?;
        }
        let judge = Judge::of(scenario.cell_count() * expectations.len() * looks);
        Ok(Self { judge, standings: expectations.iter().cloned().map(Standing::new).collect() })
    }

    /// For one look at each cell, where `--set` may have narrowed the grid: an expectation that
    /// is left with no cell is set aside, with a warning. Fails only on an unknown metric.
    pub(crate) fn lenient(scenario: &Scenario) -> Result<(Self, Vec<Diagnostic>), Diagnostic> {
        let (mut standings, mut warnings) = (Vec::new(), Vec::new());
        for expectation in scenario.expectations() {
            let report = |problem| expectation.report(problem);
            scenario.check_defined(&expectation.metric).map_err(report)?;
            match check_reach(scenario, expectation) {
                Ok(()) => standings.push(Standing::new(expectation.clone())),
                Err(problem) => warnings.push(report(problem)),
            }
        }
        let judge = Judge::of(scenario.cell_count() * standings.len());
        Ok((Self { judge, standings }, warnings))
    }

    /// Whether more battles in this cell could still settle something.
    pub(crate) fn is_in_doubt(&self, odds: &Odds) -> bool {
        let expectations = self.standings.iter().map(|standing| &standing.expectation);
        expectations
            .filter(|expectation| expectation.applies_to(&odds.cell))
            .filter_map(|expectation| Reading::of(odds, expectation, self.judge))
            .any(|reading| reading.verdict == Verdict::Undecided)
    }

    /// Judges one cell. Give each cell once, in any order.
    pub(crate) fn add(&mut self, odds: &Odds) {
        for standing in &mut self.standings {
            if standing.expectation.applies_to(&odds.cell) {
                match Reading::of(odds, &standing.expectation, self.judge) {
                    Some(reading) => standing.add(reading),
                    None => standing.lacking += 1,
                }
            }
        }
    }

    /// One for each expectation, in the order of the file.
    pub(crate) fn finish(self) -> Vec<Standing> {
        self.standings
    }
}

fn check_reach(scenario: &Scenario, expectation: &Expectation) -> Result<(), Problem> {
    let metric = &expectation.metric;
    let matching = || scenario.cells().filter(|cell| expectation.applies_to(cell));
    if matching().any(|cell| metric.is_among(&cell.battle.metrics())) {
        return Ok(());
    }
    scenario.check_defined(metric)?;
    Err(if matching().any(|_| true) {
        Problem::new(format!("no cell that `where` matches has {metric}"))
            .help("widen `where`, or name a metric that those cells have")
    } else {
        Problem::new(format!("`where` matches no cell: none has {}", expectation.scope()))
            .help("use values that the grid takes, after any --set")
    })
}

impl Standing {
    fn new(expectation: Expectation) -> Self {
        let (passed, undecided, failed, lacking, simulated, worst) = Default::default();
        Self { expectation, passed, undecided, failed, lacking, simulated, worst }
    }

    /// The verdict of its worst cell. Before any cell is judged, nothing is decided.
    pub(crate) fn verdict(&self) -> Verdict {
        self.worst.first().map_or(Verdict::Undecided, |reading| reading.verdict)
    }

    /// The cells that were judged.
    pub(crate) fn cells(&self) -> usize {
        self.passed + self.undecided + self.failed
    }

    fn add(&mut self, reading: Reading) {
        *match reading.verdict {
            Verdict::Passed => &mut self.passed,
            Verdict::Undecided => &mut self.undecided,
            Verdict::Failed => &mut self.failed,
        } += 1;
        self.simulated += usize::from(reading.estimate.battles().is_some());
        let place = self.worst.partition_point(|known| known.worst_first(&reading).is_lt());
        self.worst.insert(place, reading);
        self.worst.truncate(WORST_CELLS);
    }
}

impl Reading {
    fn of(odds: &Odds, expectation: &Expectation, judge: Judge) -> Option<Self> {
        let Expectation { metric, min, max, .. } = expectation;
        let estimate = odds.estimate(metric).or_else(|| metric.where_undefined())?;
        let value = estimate.probability();
        let slacks = [min.map(|min| value - min), max.map(|max| max - value)];
        Some(Self {
            cell: odds.index(),
            estimate,
            verdict: judge.verdict(estimate, *min, *max),
            slack: slacks.into_iter().flatten().fold(f64::INFINITY, f64::min),
        })
    }

    fn worst_first(&self, other: &Self) -> Ordering {
        let by_verdict = other.verdict.cmp(&self.verdict);
        by_verdict.then(self.slack.total_cmp(&other.slack)).then(self.cell.cmp(&other.cell))
    }
}
