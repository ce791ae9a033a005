//! `warodds play`.

mod progress;
mod prompt;
mod survivors;

use std::io::{IsTerminal, stdin, stdout};
use std::path::PathBuf;

use clap::Args;

use super::common::battle::{BattleArgs, TextOrJson};
use super::common::{Failure, console, options};
use super::roll::{check_pinned, identify};
use crate::render::story::{self, play};
use crate::text::escape::visible;
use progress::GameInProgress;
use survivors::SurvivorsFile;

/// Play a battle with the table's own dice, and see the odds after each roll
///
/// It asks for each roll in turn. Give the successes (3), the faces ([6 6 4 2 1]), or `roll` to have
/// it rolled; `spend` or `keep` for a Fate point or a reroll; `won` or `lost` for a Fight! or a coin.
/// `undo` takes an entry back. Without a terminal it applies --dice, and says where the battle stands.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds play siege.toml
  warodds play siege.toml --survivors next-week.toml
  warodds play siege.toml --dice '3; [6 6 5 4 2 1]; 5' --format json")]
pub(crate) struct PlayArgs {
    #[command(flatten)]
    battle: BattleArgs,

    /// An entry to begin with, or several with semicolons between them
    #[arg(long, value_name = "ENTRY", allow_hyphen_values = true)]
    dice: Vec<String>,

    /// The seed for each `roll` entry [default: a new seed]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = options::seed)]
    seed: Option<u64>,

    /// Text for people, or JSON for programs, which never prompts
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,

    /// Write the next evening's scenario: the dead gone, units resting, troops lost, Artha spent
    #[arg(long, value_name = "OUT.toml")]
    survivors: Option<PathBuf>,

    /// Replace the scenario at --survivors without asking, if there is one
    #[arg(long, requires = "survivors")]
    force: bool,
}

impl PlayArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let scenario = self.battle.load()?;
        let (cell, seed) = (scenario.cell(0), self.seed.unwrap_or_else(story::fresh_seed));
        let mut game = GameInProgress::new(&cell, seed, scenario.seed())?;
        check_pinned(&scenario)?;
        let can_ask = matches!(self.format, TextOrJson::Text)
            && stdin().is_terminal()
            && stdout().is_terminal();
        let claim = |path| {
            SurvivorsFile::claim(path, &scenario, || {
                self.force || can_ask && prompt::may_replace(path)
            })
        };
        let survivors = self.survivors.as_deref().map(claim).transpose()?;
        match game.enter(&self.dice.join(";")) {
            Err(refused) if can_ask => prompt::tell_refusal(&refused),
            Err(refused) => return Err(game.in_context(refused).into()),
            Ok(()) => {}
        }
        let introduction = self
            .battle
            .introduce(&scenario)
            .iter()
            .map(|line| format!("{}\n", visible(line)))
            .collect::<String>();
        let printed = match self.format {
            TextOrJson::Text if can_ask => prompt::play(&mut game, &introduction),
            TextOrJson::Text => console::print(|out| {
                write!(out, "{introduction}{}{}", game.story(0), game.summary())
            }),
            TextOrJson::Json => {
                let whole = identify(
                    play::to_json(game.playthrough(), &game.chances(), seed),
                    &scenario,
                    &cell,
                );
                console::print_data(|out| writeln!(out, "{whole}"))
            }
        };
        survivors
            .map_or(Ok(()), |file| file.write(&scenario, &cell, game.playthrough()))
            .and(printed)
    }
}
