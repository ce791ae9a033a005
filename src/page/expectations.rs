//! A scenario's expectations, as the page lists them.

use serde::Serialize;

use super::api::Request;
use super::budget::Work;
use super::message::Refusal;
use crate::engine::Evaluator;
use crate::engine::targets::{self, Standing, Verdict};
use crate::render::{labels, target};
use crate::scenario::{Diagnostic, Expectation, Scenario};
use crate::setting::Problem;

/// What it takes to match one expectation to one cell.
const STEPS_FOR_A_MATCH: u64 = 1000;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct JudgedExpectations {
    expectations: Vec<ExpectationRow>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ExpectationRow {
    label: String,
    /// Its bounds, and what was found or why nothing can be.
    detail: String,
    status: Status,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Status {
    Unjudged,
    /// It is about something that the scenario no longer has.
    Unfit,
    Met,
    Missed,
    TooClose,
}

/// The places of the expectations that would make `warodds check` refuse the scenario.
pub(super) fn misfits(scenario: &Scenario, work: &Work) -> Result<Vec<usize>, Problem> {
    let matches = scenario.cell_count() * scenario.expectations().len();
    work.spend(matches as u64 * STEPS_FOR_A_MATCH)?;
    Ok(targets::unreached(scenario).map(|(position, _)| position).collect())
}

/// With no odds worked out.
pub(super) fn list(scenario: &Scenario, work: &Work) -> Result<Vec<ExpectationRow>, Problem> {
    let misfits = misfits(scenario, work)?;
    let row = |(position, expectation)| match misfits.contains(&position) {
        true => unfit(scenario, expectation),
        false => row(scenario, expectation, Status::Unjudged, ""),
    };
    Ok(scenario.expectations().iter().enumerate().map(row).collect())
}

pub(super) fn judge(request: &Request, work: &Work) -> Result<JudgedExpectations, Refusal> {
    let (scenario, cell) = request.draft.load(work)?;
    misfits(&scenario, work)?;
    let overlays =
        scenario.expectations().iter().filter(|it| it.minus.is_some() || !it.set.is_empty());
    let times = scenario.cell_count() * (1 + 2 * overlays.count());
    let standings = work.evaluate(&scenario, (&cell, times), |evaluator: &Evaluator| {
        targets::judge(&scenario, evaluator, Some(evaluator.engine().method.most_battles()))
    })?;
    let row = |(expectation, standing): (_, Result<Standing, Diagnostic>)| match standing {
        Ok(standing) => judged(&scenario, &standing),
        Err(_) => unfit(&scenario, expectation),
    };
    Ok(JudgedExpectations {
        expectations: scenario.expectations().iter().zip(standings).map(row).collect(),
    })
}

fn judged(scenario: &Scenario, standing: &Standing) -> ExpectationRow {
    let (expectation, worst) = (&standing.expectation, standing.worst());
    let status = match standing.verdict() {
        Verdict::Passed => Status::Met,
        Verdict::Failed => Status::Missed,
        Verdict::Undecided => Status::TooClose,
    };
    let value = target::value(expectation, worst.measurement);
    let cell = worst.cell.filter(|_| standing.cells() > 1).map(|index| scenario.cell(index));
    let found = match cell.and_then(|cell| labels::cell(scenario, &cell.indices, |_| true)) {
        Some(cell) => format!(" At worst it is {value} ({cell})."),
        None => format!(" It is {value}."),
    };
    row(scenario, expectation, status, &found)
}

fn unfit(scenario: &Scenario, expectation: &Expectation) -> ExpectationRow {
    row(scenario, expectation, Status::Unfit, " This battle no longer has what it is about.")
}

fn row(scenario: &Scenario, of: &Expectation, status: Status, found: &str) -> ExpectationRow {
    // Without its name, its label says all that the figure is of.
    let mut unnamed = of.clone();
    unnamed.name = None;
    let subject = target::label(scenario, &unnamed);
    let detail = format!("{subject}: {}.{found}", target::bounds(of));
    ExpectationRow { label: target::label(scenario, of), detail, status }
}
