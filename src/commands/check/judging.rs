//! What `check` and `tune` both take: scenarios with targets, and how hard to look at them.

use std::path::PathBuf;

use clap::Args;

use crate::commands::common::options::{Found, Overrides, Simulation, count};
use crate::games::MAX_BATTLES;
use crate::scenario::{Diagnostic, Loader};

#[derive(Debug, Args)]
pub(crate) struct Judging {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,

    #[command(flatten)]
    pub(crate) overrides: Overrides,

    #[command(flatten)]
    pub(crate) simulation: Simulation,

    /// The most battles for a cell that stays in doubt [default: 256 times --battles]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = count(1, MAX_BATTLES))]
    pub(crate) max_battles: Option<u64>,
}

impl Judging {
    /// The files that the paths name, and a loader for them.
    pub(crate) fn find(&self) -> Result<(Vec<Result<Found, Diagnostic>>, Loader), Diagnostic> {
        let found = Found::all(&self.paths);
        let loader = self.overrides.loader().for_many(Found::files(&found))?;
        Ok((found, loader))
    }
}
