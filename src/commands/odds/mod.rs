//! `warodds odds`.

use std::io::{self, Write};

use clap::Args;
use rayon::prelude::*;
use serde_json::json;

use super::common::battle::{Battle, TextOrJson, screen};
use super::common::options::Simulation;
use super::common::{Failure, console};
use crate::engine::{Evaluator, Method};
use crate::render::outlook::{self, Outlook};
use crate::render::table::Format;
use crate::scenario::Scenario;

/// The cells whose JSON is in memory at once.
const WINDOW: usize = 64;

/// Show the odds of a battle on one screen
///
/// The odds are exact, except that a war is simulated. A scenario with a grid gets one row a cell.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds odds --set attacker.dragons=2 --set defender.fortification=castle
  warodds odds --set attacker.troops=9000 --set defender.troops=4000
  warodds odds --system banners --set attacker.banners=6
  warodds odds scenarios/war.toml --format json")]
pub(crate) struct Odds {
    #[command(flatten)]
    battle: Battle,

    /// Text for people, or JSON with every metric in full
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,

    #[command(flatten)]
    simulation: Simulation,
}

impl Odds {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let instruction_set = self.simulation.start()?;
        let scenario = self.battle.load()?;
        let battles = self.simulation.battles.unwrap_or(scenario.battles_in_a_hurry());
        let run = self.simulation.of(&scenario, instruction_set).method(Method::Battles(battles));
        let evaluator = Evaluator::new(run.engine());
        console::print(|out| match self.format {
            TextOrJson::Json => write_json(&scenario, &evaluator, out),
            TextOrJson::Text if scenario.cell_count() > 1 => {
                outlook::grid::document(&scenario, &evaluator).write(Format::Text, out)
            }
            TextOrJson::Text => {
                let outlook = Outlook::of(&evaluator.odds_with_risks(scenario.cell(0)));
                let intro = self.battle.introduce(&scenario);
                out.write_all(outlook::terminal::render(&outlook, &intro, screen()).as_bytes())
            }
        })
    }
}

/// Writes a line for each cell as it goes, so that memory does not grow with the grid.
fn write_json(scenario: &Scenario, evaluator: &Evaluator, out: &mut dyn Write) -> io::Result<()> {
    let (name, system) = (json!(scenario.name()), json!(scenario.game().system()));
    let seed = evaluator.engine().seed;
    write!(out, r#"{{"name":{name},"system":{system},"seed":{seed},"cells":["#)?;
    let line = |index| {
        let cell = outlook::json::cell(scenario, &evaluator.odds_with_risks(scenario.cell(index)));
        format!("{}\n{cell}", if index == 0 { "" } else { "," })
    };
    for start in (0..scenario.cell_count()).step_by(WINDOW) {
        let window = start..scenario.cell_count().min(start + WINDOW);
        out.write_all(window.into_par_iter().map(line).collect::<String>().as_bytes())?;
    }
    out.write_all(b"\n]}\n")
}
