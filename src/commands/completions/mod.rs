//! `warodds completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::common::{Failure, console};
use crate::cli::Cli;

/// Print a completion script for a shell
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds completions bash > ~/.local/share/bash-completion/completions/warodds
  warodds completions fish > ~/.config/fish/completions/warodds.fish")]
pub(crate) struct CompletionsArgs {
    shell: Shell,
}

impl CompletionsArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "warodds", &mut script);
        console::print(|out| out.write_all(&script))
    }
}
