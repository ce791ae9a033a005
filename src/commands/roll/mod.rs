//! `warodds roll`.

mod turn;

use clap::Args;
use serde_json::{Value, json};

use super::common::answer::Excel;
use super::common::battle::{BattleArgs, screen};
use super::common::options::FormatArg;
use super::common::{Failure, console, options};
use crate::render::{outlook, story, warnings};
use crate::scenario::{Axis, Cell, Scenario};
use crate::setting::Problem;
use crate::text::escape::set_option;
use crate::text::escape::visible;
use crate::text::words::grouped;

/// Play one battle or war, die by die, or settle every row of a cases file
///
/// A face in brackets is a success, and a face after a plus sign is a die that a 6 added.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds roll --set attacker.dragons=1
  warodds roll scenarios/war.toml --seed 7
  warodds roll scenarios/turn/banners.toml --cases scenarios/turn/conflicts.csv
  warodds roll scenarios/dragons.toml --set attacker.dragons=5 --format json")]
pub(crate) struct RollArgs {
    #[command(flatten)]
    battle: BattleArgs,

    /// Play the battle that this seed gives [default: a new seed, which is printed]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = options::seed)]
    seed: Option<u64>,

    /// How to print it. Markdown and CSV give a row for each battle, as several cases always do
    #[arg(long, value_enum, default_value_t)]
    format: FormatArg,

    #[command(flatten)]
    excel: Excel,
}

impl RollArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let scenario = self.battle.load()?;
        check_axes(&scenario, |axis| !axis.is_cases())?;
        let seed = self.seed.unwrap_or_else(story::fresh_seed);
        match (self.format, scenario.cell_count()) {
            (FormatArg::Text | FormatArg::Json, 1) => self.tell(&scenario, seed),
            _ => self.tabulate(&scenario, seed),
        }
    }

    fn tell(&self, scenario: &Scenario, seed: u64) -> Result<(), Failure> {
        let cell = scenario.cell(0);
        let told = cell.battle.narrate(seed);
        console::print(|out| {
            if self.format == FormatArg::Json {
                let mut whole = identify(story::to_json(&told, seed), scenario, &cell);
                let drawn = cell.battle.drawn(seed).into_iter();
                whole["drawn"] =
                    drawn.map(|(it, value)| (it.axis.heading(), it.axis.label(value))).collect();
                return writeln!(out, "{whole}");
            }
            for line in self.battle.introduce(scenario) {
                writeln!(out, "{}", visible(&line))?;
            }
            writeln!(out, "Seed {seed}: add --seed {seed} to play the same again.")?;
            out.write_all(story::render(&told, 0, screen()).as_bytes())
        })
    }

    fn tabulate(&self, scenario: &Scenario, seed: u64) -> Result<(), Failure> {
        let document = turn::settle(scenario, seed);
        console::print_data(|out| {
            if self.format == FormatArg::Csv {
                out.write_all(self.excel.mark().as_bytes())?;
                document.notes.iter().for_each(|line| console::tell(visible(line)));
            }
            document.write(self.format.into(), out)
        })
    }
}

/// Adds to a JSON object which battle it is about.
pub(super) fn identify(mut whole: Value, scenario: &Scenario, cell: &Cell) -> Value {
    whole["name"] = json!(scenario.name());
    whole["system"] = json!(scenario.game().system());
    whole["axes"] = outlook::json::axes(scenario, cell);
    whole["warnings"] = json!(warnings::of(scenario));
    whole
}

/// A real battle may hang on the roll, so no cell is ever chosen for the user.
pub(super) fn check_pinned(scenario: &Scenario) -> Result<(), Problem> {
    check_axes(scenario, |_| true)
}

fn check_axes(scenario: &Scenario, needs_a_pin: impl Fn(&Axis) -> bool) -> Result<(), Problem> {
    let open = scenario.axes().iter().filter(|axis| axis.len() > 1 && needs_a_pin(axis));
    let pins: Vec<_> =
        open.map(|axis| set_option(&format!("{}={}", axis.heading(), axis.label(0)))).collect();
    if pins.is_empty() {
        return Ok(());
    }
    let cells = grouped(scenario.cell_count() as u64);
    Err(Problem::new(format!("this scenario is a grid of {cells} battles, and a roll plays one"))
        .help(format!("pin each axis, as in {}", pins.join(" "))))
}
