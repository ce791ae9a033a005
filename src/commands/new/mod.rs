//! `warodds new`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::common::{Failure, console};
use crate::store::write_new;
use crate::text::escape::visible;

/// Write a commented starter scenario. It never overwrites a file
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds new clash siege.toml
  warodds new banners scenarios/raid.toml")]
pub(crate) struct NewArgs {
    system: System,
    /// The file to create, and any folders above it
    file: PathBuf,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum System {
    /// Clash of Kings: two armies and one opposed roll
    Clash,
    /// A banner conflict: victory points, lords and infiltrators
    Banners,
}

impl NewArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let name = self.file.display().to_string();
        let starter = match self.system {
            System::Clash => include_str!("starters/clash.toml"),
            System::Banners => include_str!("starters/banners.toml"),
        };
        write_new(&self.file, starter.as_bytes())?;
        let name = visible(&name);
        console::print(|out| writeln!(out, "Wrote {name}. Edit it, then: warodds run {name}"))
    }
}
