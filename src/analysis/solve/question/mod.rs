//! The values of one path at which some odds cross a target.

mod crossing;
mod search;

use rayon::prelude::*;

use crate::analysis::{Domain, Subject};
use crate::games::Edit;
use crate::metric::{Estimate, Metric};
use crate::scenario::Cell;
use crate::setting::{Key, Problem, Value};
use crate::text::path::Path;
use crate::text::words::grouped;
pub(crate) use crossing::{Crossing, Level, Outcome, TriedValue};
use search::{Search, Trial};

/// The most values that one search may try, over all its cells.
const MAX_TRIALS: usize = 2_000_000;
/// How many cells, from the first, keep their whole curve.
const CURVES: usize = 8;

/// At which values of `path` are the odds of `metric` on either side of `target`?
#[derive(Debug)]
pub(crate) struct SolveQuestion<'a> {
    pub(crate) path: Path,
    pub(crate) key: &'a Key,
    pub(crate) metric: Metric,
    pub(crate) target: f64,
}

/// The answer for one cell.
#[derive(Debug)]
pub(crate) struct Solution {
    /// The cell's place on each axis. That on the varied axis, if there is one, means nothing.
    pub(crate) indices: Vec<usize>,
    /// Those of the ordered values, lowest first, then one for each word or flag.
    /// Empty if no value is legal.
    pub(crate) crossings: Vec<Crossing>,
    /// The odds along the range, or else at each choice. Empty for all but the first few cells.
    pub(crate) curve: Vec<(Value, Option<Estimate>)>,
    /// Whether the odds slope along the curve, rather than hold from one value to the next.
    pub(crate) is_smooth: bool,
    /// The first value that was left out, and why.
    pub(crate) left_out: Option<(Value, Problem)>,
    /// What had to be settled before the path could be varied.
    pub(crate) assumed: Vec<Edit>,
}

impl SolveQuestion<'_> {
    /// Answers for each cell that is left when the grid's axis for the path, if any, is dropped.
    ///
    /// Fails if the path cannot be varied, has no legal value in any cell, or is too much work.
    pub(crate) fn solve(&self, subject: &Subject) -> Result<Vec<Solution>, Problem> {
        let Subject { scenario, evaluator, .. } = subject;
        let varied = scenario.axes().iter().position(|axis| axis.path() == Some(&self.path));
        let remains = |cell: &Cell| varied.is_none_or(|axis| cell.indices[axis] == 0);
        let cells: Vec<_> = scenario.cells().filter(remains).map(|cell| cell.index).collect();
        let domain = |index| Domain::new(&scenario.cell(index), &self.path, self.key);
        let trials = cells.len() * domain(0)?.len();
        if trials > MAX_TRIALS {
            let (trials, most) = (grouped(trials as u64), grouped(MAX_TRIALS as u64));
            return Err(Problem::new(format!(
                "{trials} values to try are past the limit of {most}"
            ))
            .help("pin some of the grid's axes with --set"));
        }
        evaluator.progress().expect(trials);
        let solve = |(rank, &index): (usize, &usize)| {
            subject.check_running()?;
            let (domain, metric, target) = (&domain(index)?, &self.metric, self.target);
            let search = Search { domain, evaluator, metric, target, comparisons: trials };
            let solution = Solution::new(scenario.cell(index).indices, &search, rank < CURVES);
            subject.check_running().map(|()| solution)
        };
        // Collected whole, so that the first fault is the same one on any number of threads.
        let mut solutions: Vec<Result<_, Problem>> =
            cells.par_iter().enumerate().map(solve).collect();
        if evaluator.is_stopped() && solutions.iter().any(Result::is_ok) {
            solutions.retain(Result::is_ok);
        }
        let solutions = solutions.into_iter().collect::<Result<Vec<_>, _>>()?;
        match &solutions[0].left_out {
            Some((_, problem)) if solutions.iter().all(|cell| cell.crossings.is_empty()) => {
                let cause = format!("no value of {} is legal: {}", self.path, problem.cause);
                let path = problem.path.clone().filter(|path| *path != self.path);
                Err(Problem { path, cause, ..problem.clone() })
            }
            _ => Ok(solutions),
        }
    }
}

impl Solution {
    fn new(indices: Vec<usize>, search: &Search, keeps_curve: bool) -> Self {
        let Domain { range, choices, assumed, .. } = search.domain;
        let walked = range.as_ref().map(|range| search.walk(range)).unwrap_or_default();
        let chosen: Vec<_> = choices.par_iter().map(|value| search.try_choice(value)).collect();
        let is_smooth = range.as_ref().is_some_and(|range| range.is_smooth);

        let points: Vec<_> = walked.values().flatten().cloned().collect();
        let mut crossings = Crossing::all(&points, is_smooth);
        crossings.extend(chosen.iter().flatten().cloned().map(Crossing::of_choice));

        let plotted = |trial: &Trial| match trial {
            Ok(point) => (point.value.clone(), Some(point.odds)),
            Err((value, _)) => (value.clone(), None),
        };
        let curve = match range {
            _ if !keeps_curve => Vec::new(),
            Some(range) => range.ticks.iter().map(|tick| plotted(&walked[tick])).collect(),
            None => chosen.iter().map(plotted).collect(),
        };
        let left_out = walked.into_values().chain(chosen).find_map(Result::err);
        Self { indices, crossings, curve, is_smooth, left_out, assumed: assumed.clone() }
    }
}
