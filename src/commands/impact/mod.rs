//! `warodds impact`.

use clap::Args;

use super::common::Failure;
use super::common::question::{MetricChoice, ScenarioArgs};
use crate::analysis::impact;

/// Rank each side's modifiers by how far they move the odds
///
/// Each is added or removed alone, and in a clash is also priced in bonus dice. What a side could
/// choose tonight, such as Artha or help, comes first. In a war it also ranks each side's plans for
/// spending Artha. Of a grid it takes one cell: on each axis the file's own value, or else the first. --set chooses another.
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
        let metric = self.metric.name.as_deref();
        self.subject.answer("impact", |subject| impact(subject, metric, self.all))
    }
}
