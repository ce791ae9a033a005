//! How far each side's modifiers move the odds.

mod plans;
mod report;
mod shortlist;

use super::{Report, Subject};
use crate::engine::effects;
use crate::metric::BySide;
use crate::scenario::{Axis, Diagnostic, Scenario};
use crate::setting::Problem;
pub(crate) use plans::SpendingPlan;
use report::ImpactReport;
pub(crate) use shortlist::helpful;

/// Ranks each side's modifiers by how far they move `metric`, by default the attacker's win,
/// and in a war each side's plans for spending its Artha. The report's text has only those that matter most, unless it `lists_all`.
///
/// # Errors
///
/// If the scenario has no such metric.
pub fn impact(
    subject: &Subject,
    metric: Option<&str>,
    lists_all: bool,
) -> Result<Report, Diagnostic> {
    let Subject { scenario, evaluator, .. } = subject;
    let (metric, cell) = (subject.metric(metric)?, home_cell(scenario));
    let impact = effects::impact(&scenario.cell(cell), &metric, evaluator).ok_or_else(|| {
        let values = scenario.describe(cell).unwrap_or_default();
        Problem::new(format!("there is no {metric} in the cell {values}"))
            .help("choose a cell that has it with --set")
    })?;
    if impact.effects.is_empty() {
        subject.check_running()?;
    }
    let plans = BySide::new(|side| SpendingPlan::ranked(&scenario.cell(cell), side, evaluator));
    let report = ImpactReport { subject, cell, metric, impact, plans };
    let documents = [report.for_people(lists_all), report.for_programs()];
    Ok(Report::new(documents, report.chart(), subject.warnings())
        .partial_if(evaluator.is_stopped()))
}

/// The cell that has, on each axis, the value given outside the grid, or else the first.
fn home_cell(scenario: &Scenario) -> usize {
    let index = |axis: &Axis| {
        let given = scenario.settings().at(&scenario.keys().stored_at(axis.path()?))?;
        axis.columns[0].values.iter().position(|value| value.as_ref() == Some(given))
    };
    scenario.axes().iter().fold(0, |cell, axis| cell * axis.len() + index(axis).unwrap_or(0))
}
