//! Which inputs differ and which odds moved, between two scenarios, saved runs or editions.

mod comparison;
mod report;

use super::{Report, Subject};
use crate::scenario::Diagnostic;
use crate::setting::Problem;
use comparison::Comparison;
pub use comparison::Terms;
pub(crate) use comparison::{OddsGrid, Rows, Source, add_choices};
use report::{CompareReport, FolderReport};

/// Compares each pair of subjects, before and after. Cells are matched by their values on the axes.
///
/// # Errors
///
/// If the two of a pair are of different games.
pub fn compare(pairs: &[[Subject; 2]], terms: &Terms) -> Result<Report, Diagnostic> {
    match pairs {
        [[a, b]] => two([a, b], terms),
        _ => many("the scenarios", pairs, terms),
    }
}

pub(crate) fn two(grids: [&dyn OddsGrid; 2], terms: &Terms) -> Result<Report, Diagnostic> {
    let pair = one_pair(grids, terms, 1)?;
    check_seen(&[&pair.comparison], terms)?;
    let documents = [pair.for_people(terms.top), pair.for_programs()];
    let warnings = grids.into_iter().flat_map(OddsGrid::warnings);
    let report = Report::new(documents, pair.chart(terms.top), warnings);
    Ok(Report { passed: !pair.comparison.fails(), ..report }
        .partial_if(pair.comparison.was_stopped))
}

/// Compares the scenarios of a `folder`, each with itself under other rules.
pub(crate) fn many(
    folder: &str,
    pairs: &[[Subject; 2]],
    terms: &Terms,
) -> Result<Report, Diagnostic> {
    let mut scenarios = Vec::new();
    for [a, b] in pairs {
        match one_pair([a, b], terms, pairs.len()) {
            Ok(pair) => scenarios.push((a.scenario.name(), pair)),
            Err(_) if a.evaluator.is_stopped() && !scenarios.is_empty() => break,
            Err(problem) => return Err(problem.into()),
        }
    }
    let all = FolderReport { path: folder.into(), scenarios };
    let comparisons: Vec<_> = all.scenarios.iter().map(|(_, pair)| &pair.comparison).collect();
    check_seen(&comparisons, terms)?;
    let was_stopped =
        comparisons.len() < pairs.len() || comparisons.iter().any(|one| one.was_stopped);
    let fails =
        comparisons.iter().any(|one| one.fails()) || was_stopped && terms.tolerance.is_some();
    let documents = [all.for_people(terms.top), all.for_programs()];
    let warnings = pairs.iter().flatten().flat_map(Subject::warnings);
    let report = Report::new(documents, all.chart(terms.top), warnings);
    Ok(Report { passed: !fails, ..report }.partial_if(was_stopped))
}

fn one_pair(
    grids: [&dyn OddsGrid; 2],
    terms: &Terms,
    together: usize,
) -> Result<CompareReport, Problem> {
    let comparison = Comparison::of(grids, terms, together)?;
    Ok(CompareReport { comparison, sources: grids.map(OddsGrid::source) })
}

/// Refuses a `--metric` that no matched cell has, if any cells match.
fn check_seen(comparisons: &[&Comparison], terms: &Terms) -> Result<(), Problem> {
    let is_unseen = |metric: &&_| comparisons.iter().all(|one| one.unseen.contains(metric));
    match terms.only.iter().find(is_unseen) {
        Some(metric) if comparisons.iter().any(|one| !one.layout.matched.is_empty()) => {
            Err(Problem::new(format!("unknown metric: no matched cell has {metric}"))
                .help("use a name from metrics.csv"))
        }
        _ => Ok(()),
    }
}
