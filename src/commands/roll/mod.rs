//! `warodds roll`.

use clap::Args;
use serde_json::{Value, json};

use super::common::battle::{BattleArgs, TextOrJson, screen};
use super::common::{Failure, console, options};
use crate::render::{outlook, story};
use crate::scenario::{Cell, Scenario};
use crate::setting::Problem;
use crate::text::escape::visible;
use crate::text::words::grouped;

/// Play one battle or war, die by die
///
/// A face in brackets is a success, and a face after a plus sign is a die that a 6 added.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds roll --set attacker.dragons=1
  warodds roll scenarios/war.toml --seed 7
  warodds roll scenarios/dragons.toml --set attacker.dragons=5 --format json")]
pub(crate) struct RollArgs {
    #[command(flatten)]
    battle: BattleArgs,

    /// Play the battle that this seed gives [default: a new seed, which is printed]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = options::seed)]
    seed: Option<u64>,

    /// Text for people, or JSON for programs
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

impl RollArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let scenario = self.battle.load()?;
        check_pinned(&scenario)?;
        let seed = self.seed.unwrap_or_else(story::fresh_seed);
        let cell = scenario.cell(0);
        let told = cell.battle.narrate(seed);
        console::print(|out| match self.format {
            TextOrJson::Json => {
                writeln!(out, "{}", identify(story::to_json(&told, seed), &scenario, &cell))
            }
            TextOrJson::Text => {
                for line in self.battle.introduce(&scenario) {
                    writeln!(out, "{}", visible(&line))?;
                }
                writeln!(out, "Seed {seed}: add --seed {seed} to play the same again.")?;
                out.write_all(story::render(&told, 0, screen()).as_bytes())
            }
        })
    }
}

/// Adds to a JSON object which battle it is about.
pub(super) fn identify(mut whole: Value, scenario: &Scenario, cell: &Cell) -> Value {
    whole["name"] = json!(scenario.name());
    whole["system"] = json!(scenario.game().system());
    whole["axes"] = outlook::json::axes(scenario, cell);
    whole
}

/// A real battle may hang on the roll, so no cell is ever chosen for the user.
pub(super) fn check_pinned(scenario: &Scenario) -> Result<(), Problem> {
    let open = scenario.axes().iter().filter(|axis| axis.len() > 1);
    let pins: Vec<_> =
        open.map(|axis| format!("--set '{}={}'", axis.heading(), axis.label(0))).collect();
    if pins.is_empty() {
        return Ok(());
    }
    let cells = grouped(scenario.cell_count() as u64);
    Err(Problem::new(format!("this scenario is a grid of {cells} battles, and a roll plays one"))
        .help(format!("pin each axis, as in {}", pins.join(" "))))
}
