//! What `impact`, `solve` and `review` all take: one scenario, and somewhere to answer.

use std::path::PathBuf;

use clap::Args;

use super::Failure;
use super::answer::OutputArgs;
use super::options::{Overrides, Simulation};
use crate::engine::Evaluator;
use crate::metric::{Metric, Side};
use crate::scenario::Scenario;
use crate::setting::Problem;

#[derive(Debug, Args)]
pub(crate) struct ScenarioArgs {
    /// The scenario
    file: PathBuf,

    #[command(flatten)]
    overrides: Overrides,

    #[command(flatten)]
    pub(crate) output: OutputArgs,

    #[command(flatten)]
    simulation: Simulation,
}

impl ScenarioArgs {
    pub(crate) fn load(&self) -> Result<(Scenario, Evaluator), Failure> {
        let instruction_set = self.simulation.start()?;
        let scenario = self.overrides.load(&self.file)?;
        let simulation = self.simulation.of(&scenario, instruction_set).engine();
        Ok((scenario, Evaluator::new(simulation)))
    }
}

#[derive(Debug, Args)]
pub(crate) struct MetricChoice {
    /// The chance to look at [default: attacker.win, or war.attacker.win in a war]
    #[arg(long)]
    metric: Option<String>,
}

impl MetricChoice {
    pub(crate) fn of(&self, scenario: &Scenario) -> Result<Metric, Problem> {
        match &self.metric {
            Some(name) => scenario.find_metric(name),
            None => Ok(scenario.cell(0).win_metrics()[Side::Attacker].clone()),
        }
    }
}
