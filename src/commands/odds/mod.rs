//! `warodds odds`.

mod json;
mod table;

use clap::Args;

use super::common::answer::Excel;
use super::common::battle::{BattleArgs, screen};
use super::common::options::{FormatArg, Simulation};
use super::common::{Failure, console, meter};
use crate::engine::{Evaluator, Method};
use crate::render::method;
use crate::render::outlook::{self, Outlook};
use crate::setting::Problem;
use table::OddsTable;

/// Show the odds of a battle on one screen, or of a grid as a table
///
/// The odds are exact, unless that would take more than a few seconds. Then they are simulated.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds odds --set attacker.dragons=2 --set defender.fortification=castle
  warodds odds --system banners --set attacker.banners=6
  warodds odds scenarios/war.toml --format json
  warodds odds scenarios/dragons.toml --metric attacker.win --metric either.scattered
  warodds odds scenarios/dragons.toml --matrix --format markdown")]
pub(crate) struct OddsArgs {
    #[command(flatten)]
    battle: BattleArgs,

    /// How to print the odds. JSON has every metric in full
    #[arg(long, value_enum, default_value_t)]
    format: FormatArg,

    /// A chance to list in a table; repeat it for several [default: who wins]
    #[arg(long = "metric", value_name = "METRIC")]
    metrics: Vec<String>,

    /// Set the grid's last axis across the top, with one metric in the cells
    #[arg(long)]
    matrix: bool,

    /// In CSV, write the words and percentages that people read, not paths and fractions
    #[arg(long)]
    labels: bool,

    #[command(flatten)]
    excel: Excel,

    #[command(flatten)]
    simulation: Simulation,
}

impl OddsArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let instruction_set = self.simulation.start()?;
        let scenario = self.battle.load()?;
        let mut metrics = Vec::new();
        for name in &self.metrics {
            let metric = scenario.find_metric(name)?;
            metrics.extend((!metrics.contains(&metric)).then_some(metric));
        }
        let battles = self.simulation.battles.unwrap_or(scenario.battles_in_a_hurry());
        let run = self.simulation.of(&scenario, instruction_set).method(Method::Battles(battles));
        let evaluator = Evaluator::new(run.engine()).for_cells(scenario.cell_count());

        match self.format {
            FormatArg::Json if self.matrix => Err(Problem::new("JSON has no --matrix")
                .help("use --format text, markdown or csv")
                .into()),
            FormatArg::Json => json::print(&scenario, &evaluator, &metrics),
            FormatArg::Text if scenario.cell_count() == 1 && metrics.is_empty() && !self.matrix => {
                evaluator.progress().expect(1);
                let work = || evaluator.odds_with_risks(scenario.cell(0));
                let outlook = Outlook::of(&meter::show(evaluator.progress(), work));
                let mut intro = self.battle.introduce(&scenario);
                intro.extend(method::edition(&scenario));
                let text = outlook::terminal::render(&outlook, &intro, screen());
                console::print(|out| out.write_all(text.as_bytes()))
            }
            format => {
                let is_for_people = format != FormatArg::Csv || self.labels;
                let table =
                    OddsTable::new(&scenario, &evaluator, metrics, self.matrix, is_for_people)?;
                table.print(format, self.excel)
            }
        }
    }
}
