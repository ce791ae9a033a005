//! What `impact`, `orders`, `review` and `solve` all take: one scenario, and somewhere to answer.

use std::path::PathBuf;

use clap::Args;

use super::answer::OutputArgs;
use super::options::{Overrides, Simulation};
use super::{Failure, meter};
use crate::analysis::{Report, Subject};
use crate::scenario::Diagnostic;

#[derive(Debug, Args)]
pub(crate) struct ScenarioArgs {
    /// The scenario
    file: PathBuf,

    #[command(flatten)]
    overrides: Overrides,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    simulation: Simulation,
}

impl ScenarioArgs {
    /// Loads the scenario, analyses it with a bar, and gives the report.
    pub(crate) fn answer(
        &self,
        command: &'static str,
        analyse: impl FnOnce(&Subject) -> Result<Report, Diagnostic>,
    ) -> Result<(), Failure> {
        let shared = self.simulation.start_evaluator()?;
        let scenario = self.overrides.load(&self.file)?;
        let subject = self.simulation.subject(&self.file, scenario, &shared);
        let answer = self.output.claim(command, subject.scenario.sources())?;
        answer.give(&meter::show(shared.progress(), || analyse(&subject))?)
    }
}

#[derive(Debug, Args)]
pub(crate) struct MetricChoice {
    /// The chance to look at [default: attacker.win, or war.attacker.win in a war]
    #[arg(long = "metric", id = "metric", value_name = "METRIC")]
    pub(crate) name: Option<String>,
}
