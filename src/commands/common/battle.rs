//! The battle that `odds`, `roll` and `serve` are about, and the screen that they show it on.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};

use super::options::{Overrides, show_warnings};
use crate::render::screen::Screen;
use crate::scenario::{Diagnostic, GAMES, Scenario};

#[derive(Debug, Args)]
pub(crate) struct BattleArgs {
    /// A scenario [default: an even fight]
    pub(crate) file: Option<PathBuf>,

    /// The game of the even fight [default: clash]
    #[arg(long, conflicts_with = "file", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(GAMES.map(|game| game.system())))]
    system: Option<String>,

    #[command(flatten)]
    overrides: Overrides,
}

impl BattleArgs {
    /// Loads the file or the even fight, and shows its warnings.
    pub(crate) fn load(&self) -> Result<Scenario, Diagnostic> {
        if let Some(file) = &self.file {
            return self.overrides.load(file);
        }
        let chosen = |system: &String| {
            GAMES.into_iter().find(|game| game.system().eq_ignore_ascii_case(system))
        };
        let game = self.system.as_ref().and_then(chosen).unwrap_or(GAMES[0]);
        self.overrides.loader().parse(game.title(), game.even_fight()).inspect(show_warnings)
    }

    /// The title, and what else it takes to know which battle a one-cell scenario is.
    pub(crate) fn introduce(&self, scenario: &Scenario) -> Vec<String> {
        let mut lines = vec![scenario.name()];
        if self.file.is_none() {
            let values = scenario.settings().leaves();
            let values: Vec<_> =
                values.iter().map(|(path, value)| format!("{path}={value}")).collect();
            lines.push(format!("From an even fight; change it with --set: {}", values.join(", ")));
        }
        lines.extend(scenario.describe(0));
        lines
    }
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum TextOrJson {
    #[default]
    Text,
    Json,
}

/// Standard output as a screen. `COLUMNS` and `NO_COLOR` have the last word.
pub(crate) fn screen() -> Screen {
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = || console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
    let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    Screen {
        width: asked.or_else(measured).unwrap_or(100).max(20),
        colour: !refused && console::colors_enabled(),
    }
}
