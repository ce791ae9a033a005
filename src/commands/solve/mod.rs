//! `warodds solve`.

use clap::Args;

use super::common::Failure;
use super::common::options::fraction;
use super::common::question::{MetricChoice, ScenarioArgs};
use crate::analysis::solve;

/// Find every value of one path at which the odds cross a target
///
/// It searches all the values that the path may take. A grid's axis for that path is dropped, and
/// each cell that remains gets its own answer.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds solve siege.toml --vary attacker.troops
  warodds solve siege.toml --vary attacker.dragons --target 75% --out answers
  warodds solve raid.toml --vary defender.forewarned --metric defender.win")]
pub(crate) struct SolveArgs {
    /// The value to vary, such as attacker.troops
    #[arg(long, value_name = "PATH")]
    vary: String,

    /// The odds to aim for, such as 0.75 or 75%
    #[arg(long, value_name = "X", default_value_t = 0.5)]
    #[arg(allow_hyphen_values = true, value_parser = fraction)]
    target: f64,

    #[command(flatten)]
    metric: MetricChoice,

    #[command(flatten)]
    subject: ScenarioArgs,
}

impl SolveArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let metric = self.metric.name.as_deref();
        self.subject.answer("solve", |subject| solve(subject, &self.vary, metric, self.target))
    }
}
