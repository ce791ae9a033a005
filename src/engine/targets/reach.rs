//! Finding, before any odds are worked out, the expectations that would judge no cell.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use crate::engine::Evaluator;
use crate::scenario::{Cell, Diagnostic, Expectation, Matcher, Overlay, Scenario};
use crate::setting::Problem;

/// What the cells so far have shown of one expectation.
#[derive(Clone, Debug)]
enum Reach {
    NoCell,
    NoMetric,
    /// `set` or `minus` makes this cell illegal.
    Illegal(usize, Problem),
    Reached,
}

/// The number of each such expectation in the file, and what is wrong with it.
pub(crate) fn unreached(scenario: &Scenario) -> impl Iterator<Item = (usize, Diagnostic)> {
    let expectations = scenario.expectations();
    let matcher = Matcher::new(expectations);
    let mut reaches = vec![Reach::NoCell; expectations.len()];
    let is_open = |reach: &Reach| matches!(reach, Reach::NoCell | Reach::NoMetric);
    for window in Evaluator::windows(scenario.cell_count()) {
        if !reaches.iter().any(is_open) {
            break;
        }
        let look_at = |index| {
            let cell = scenario.cell(index);
            let open = matcher.matching(&cell).into_iter().filter(|&one| is_open(&reaches[one]));
            open.map(|number| (number, reach_in(&cell, &expectations[number]))).collect::<Vec<_>>()
        };
        let found: Vec<_> = window.into_par_iter().flat_map_iter(look_at).collect();
        for (number, reach) in found {
            if is_open(&reaches[number]) {
                reaches[number] = reach;
            }
        }
    }
    // Looking for a metric takes a pass over the grid, so each is looked for once.
    let mut defined = HashMap::new();
    expectations.iter().zip(reaches).enumerate().filter_map(
        move |(number, (expectation, reach))| {
            let metric = &expectation.metric;
            let problem = match reach {
                Reach::Reached => return None,
                Reach::Illegal(cell, problem) => {
                    return Some((number, expectation.report_in(scenario, cell, problem)));
                }
                Reach::NoCell => Problem::new(format!(
                    "`where` matches no cell: none has {}",
                    expectation.scope()
                ))
                .help("use values that the grid takes, after any --set"),
                Reach::NoMetric if expectation.minus.is_some() || !expectation.set.is_empty() => {
                    Problem::new(format!("with `set` and `minus`, none of its cells has {metric}"))
                        .help("name a metric that those cells have")
                }
                Reach::NoMetric => {
                    match defined.entry(metric).or_insert_with(|| scenario.check_defined(metric)) {
                        Err(unknown) => unknown.clone(),
                        Ok(()) => {
                            Problem::new(format!("no cell that `where` matches has {metric}"))
                                .help("widen `where`, or name a metric that those cells have")
                        }
                    }
                }
            };
            Some((number, expectation.report(problem)))
        },
    )
}

/// For a command that is not about expectations, where `--set` may have narrowed the grid: one that
/// is left with no cell gets a warning. Only an unknown metric is an error.
pub(crate) fn warnings(scenario: &Scenario) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut known = HashSet::new();
    let warning = |(number, fault): (usize, Diagnostic)| {
        let expectation @ Expectation { metric, set, .. } = &scenario.expectations()[number];
        if set.is_empty() && known.insert(metric) {
            scenario.check_defined(metric).map_err(|unknown| expectation.report(unknown))?;
        }
        Ok(fault)
    };
    unreached(scenario).map(warning).collect()
}

/// Whether one cell is enough for an expectation to be judged.
pub(crate) fn reaches(cell: &Cell, expectation: &Expectation) -> bool {
    matches!(reach_in(cell, expectation), Reach::Reached)
}

fn reach_in(cell: &Cell, Expectation { metric, set, minus, .. }: &Expectation) -> Reach {
    let has_metric = |overlay: &Overlay| Ok(metric.is_among(&overlay.over(cell)?.battle.metrics()));
    let found: Result<Vec<bool>, _> = [set].into_iter().chain(minus).map(has_metric).collect();
    match found {
        Err(problem) => Reach::Illegal(cell.index, problem),
        Ok(found) if !found.contains(&true) => Reach::NoMetric,
        // A count that only one side of a difference can reach is impossible on the other.
        Ok(found) if found.contains(&false) && metric.value_in([].into_iter()).is_none() => {
            Reach::NoMetric
        }
        Ok(_) => Reach::Reached,
    }
}
