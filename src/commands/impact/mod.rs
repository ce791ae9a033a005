//! `warodds impact`.

mod report;
mod shortlist;

use clap::Args;

use super::common::asked::Asked;
use super::common::question::{MetricChoice, ScenarioArgs};
use super::common::{Failure, meter};
use crate::engine::effects::impact;
use crate::scenario::{Axis, Scenario};
use crate::setting::Problem;
use report::ImpactReport;

/// Rank each side's modifiers by how far they move the odds
///
/// Each is added or removed alone, and in a clash is also priced in bonus dice. What a side could
/// choose tonight, such as Artha or help, comes first. Of a grid it takes
/// one cell: on each axis the file's own value, or else the first. --set chooses another.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds impact siege.toml
  warodds impact siege.toml --set attacker.dragons=3 --out answers
  warodds impact siege.toml --metric defender.scattered --format csv")]
pub(crate) struct ImpactArgs {
    #[command(flatten)]
    metric: MetricChoice,

    /// List every modifier in text and Markdown too, as CSV and JSON always do
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    subject: ScenarioArgs,
}

impl ImpactArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let (scenario, evaluator) = self.subject.load()?;
        let metric = self.metric.of(&scenario)?;
        let answer = self.subject.output.claim("impact", scenario.sources())?;
        let cell = home_cell(&scenario);
        let impact =
            meter::show(evaluator.progress(), || impact(&scenario.cell(cell), &metric, &evaluator));
        let impact = impact.ok_or_else(|| {
            let values = scenario.describe(cell).unwrap_or_default();
            Problem::new(format!("there is no {metric} in the cell {values}"))
                .help("choose a cell that has it with --set")
        })?;
        let asked = Asked { scenario: &scenario, evaluator: &evaluator };
        let report = ImpactReport { asked, cell, metric, impact };
        answer.give_abridged(&report.readable(self.all), &report.data(), report.chart())
    }
}

/// The cell that has, on each axis, the value given outside the grid, or else the first.
fn home_cell(scenario: &Scenario) -> usize {
    let place = |axis: &Axis| {
        let given = scenario.settings().at(&scenario.keys().stored_at(axis.path()?))?;
        axis.columns[0].values.iter().position(|value| value.as_ref() == Some(given))
    };
    scenario.axes().iter().fold(0, |cell, axis| cell * axis.len() + place(axis).unwrap_or(0))
}
