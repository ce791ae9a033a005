//! `warodds odds`.

mod given;
mod json;
mod sides;
mod table;

use clap::Args;

use super::common::answer::Excel;
use super::common::battle::{BattleArgs, screen};
use super::common::options::{FormatArg, Simulation};
use super::common::{Failure, console, meter};
use crate::engine::{Evaluator, Method};
use crate::metric::Metric;
use crate::render::method;
use crate::render::outlook::terminal::{self, FirstBattle};
use crate::render::outlook::{Outlook, Spread, Timeline};
use crate::render::table::Table;
use crate::scenario::{Scenario, parse_given};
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
  warodds odds scenarios/war.toml --metric war.length.mean --given war.decided
  warodds odds --set \"defender.general.strategy=4 or 6\"
  warodds odds scenarios/dragons.toml --matrix --format markdown")]
pub(crate) struct OddsArgs {
    #[command(flatten)]
    battle: BattleArgs,

    /// How to print the odds. JSON has every metric in full
    #[arg(long, value_enum, default_value_t)]
    format: FormatArg,

    /// A chance or a mean to list in a table; repeat it for several [default: who wins]
    #[arg(long = "metric", value_name = "METRIC")]
    metrics: Vec<String>,

    /// Give the odds once this result is known, such as war.battle.1.defender.win
    #[arg(long, value_name = "RESULT")]
    given: Option<String>,

    /// For a war, also show its first battle in full
    #[arg(long)]
    full: bool,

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

/// What is asked, and of what.
struct Question {
    scenario: Scenario,
    evaluator: Evaluator,
    /// Those that were named, if any.
    metrics: Vec<Metric>,
    given: Option<Metric>,
}

impl OddsArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let question = self.question()?;
        let wants_all =
            question.scenario.cell_count() == 1 && question.metrics.is_empty() && !self.matrix;
        let is_for_people = self.format != FormatArg::Csv || self.labels;
        match (self.format, &question.given) {
            (FormatArg::Json, _) if self.matrix => Err(Problem::new("JSON has no --matrix")
                .help("use --format text, markdown or csv")
                .into()),
            (FormatArg::Json, _) => json::print(&question),
            (format, Some(result)) if wants_all => {
                given::print(&question, result, format, self.excel)
            }
            (FormatArg::Text, None) if wants_all => self.print_outlook(&question),
            (format, _) => {
                let table = OddsTable::new(&question, self.matrix, is_for_people)?;
                let is_detailed = wants_all && format == FormatArg::Markdown;
                let details = if is_detailed { details(&question) } else { Vec::new() };
                table.print(format, self.excel, details)
            }
        }
    }

    fn question(&self) -> Result<Question, Failure> {
        let instruction_set = self.simulation.start()?;
        let scenario = self.battle.load()?;
        let mut metrics = Vec::new();
        for name in &self.metrics {
            let metric = scenario.find_chance_or_mean(name)?;
            metrics.extend((!metrics.contains(&metric)).then_some(metric));
        }
        let given = self.given.as_ref().map(|text| parse_given(text, &metrics)).transpose()?;
        given.iter().try_for_each(|result| scenario.check_defined(result))?;
        let battles = self.simulation.battles.unwrap_or(scenario.battles_in_a_hurry());
        let run = self.simulation.of(&scenario, instruction_set).method(Method::Battles(battles));
        let evaluator = Evaluator::new(run.engine()).for_cells(scenario.cell_count());
        Ok(Question { scenario, evaluator, metrics, given })
    }

    fn print_outlook(
        &self,
        Question { scenario, evaluator, .. }: &Question,
    ) -> Result<(), Failure> {
        evaluator.progress().expect(1);
        let outlook = meter::show(evaluator.progress(), || {
            let odds = evaluator.odds_with_risks(scenario.cell(0));
            Outlook::of(&odds).with_spread(Spread::of(scenario, &odds.cell, evaluator).as_ref())
        });
        let mut intro = self.battle.introduce(scenario);
        intro.extend(method::edition(scenario));
        let first_battle = if self.full { FirstBattle::InFull } else { FirstBattle::InBrief };
        let text = terminal::render(&outlook, &intro, first_battle, screen());
        console::print(|out| out.write_all(text.as_bytes()))
    }
}

/// The tables that follow who wins in a lone cell, if it is a war or has unknowns.
fn details(Question { scenario, evaluator, .. }: &Question) -> Vec<Table> {
    evaluator.progress().expect(1);
    meter::show(evaluator.progress(), || {
        let odds = evaluator.odds(scenario.cell(0));
        let spread = Spread::of(scenario, &odds.cell, evaluator);
        let others = Outlook::of(&odds).with_spread(spread.as_ref()).tables();
        [Timeline::of(odds.rows()).table()].into_iter().chain(others).collect()
    })
}
