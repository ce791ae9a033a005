//! The values of one path at which the odds cross a target.

mod chart;
mod question;
mod report;

use super::{Report, Subject};
use crate::scenario::Diagnostic;
use crate::setting::Problem;
use question::SolveQuestion;
use report::SolveReport;

/// Finds every value of `path` at which `metric`, by default the attacker's win, crosses `target`.
///
/// # Errors
///
/// If the path cannot be varied, the metric is unknown, or `target` is not from 0 to 1.
pub fn solve(
    subject: &Subject,
    path: &str,
    metric: Option<&str>,
    target: f64,
) -> Result<Report, Diagnostic> {
    if !(0.0..=1.0).contains(&target) {
        return Err(Problem::new(format!("a target of {target} is not from 0 to 1")).into());
    }
    let (path, key) = subject.scenario.find_path(path)?;
    let question = SolveQuestion { path, key, metric: subject.metric(metric)?, target };
    let solutions = question.solve(subject)?;
    let report = SolveReport { subject, question, solutions };
    let documents = [report.for_people(), report.for_programs()];
    let report = Report::new(documents, report.chart(), subject.warnings());
    Ok(report.partial_if(subject.evaluator.is_stopped()))
}
