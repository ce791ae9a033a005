//! What `check` and `tune` both take: scenarios with expectations, and how hard to look at them.

use std::path::PathBuf;

use clap::Args;

use super::report::CheckedFile;
use crate::commands::common::options::{Found, Overrides, Simulation, count};
use crate::commands::common::{Failure, meter};
use crate::engine::{Engine, Evaluator, Method, targets};
use crate::games::MAX_BATTLES;
use crate::scenario::{Diagnostic, Loader, Scenario};
use crate::setting::Problem;

#[derive(Debug, Args)]
pub(crate) struct Judging {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    pub(crate) overrides: Overrides,

    #[command(flatten)]
    simulation: Simulation,

    /// The most battles for a cell that stays in doubt [default: 256 times --battles]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = count(1, MAX_BATTLES))]
    pub(crate) max_battles: Option<u64>,
}

impl Judging {
    /// Starts the threads. All scenarios then share the cache of the evaluator that it returns.
    pub(crate) fn start(&self) -> Result<Evaluator, Failure> {
        let instruction_set = self.simulation.start()?;
        Ok(Evaluator::new(Engine { method: Method::Exact, seed: 0, instruction_set }))
    }

    /// The files that the paths name, and a loader for them.
    pub(crate) fn find(&self) -> Result<(Vec<Result<Found, Diagnostic>>, Loader), Diagnostic> {
        let found = Found::all(&self.paths);
        let loader = self.overrides.loader().for_many(Found::files(&found))?;
        Ok((found, loader))
    }

    pub(crate) fn check(
        &self,
        found: &Found,
        scenario: Scenario,
        shared: &Evaluator,
    ) -> Result<CheckedFile, Diagnostic> {
        let engine = self.simulation.of(&scenario, shared.engine().instruction_set).engine();
        let evaluator = shared.with_engine(engine);
        let judge = || targets::judge_all(&scenario, &evaluator, self.max_battles);
        let standings = meter::show(evaluator.progress(), judge)?;
        Ok(CheckedFile { file: found.file.display().to_string(), scenario, evaluator, standings })
    }
}

/// The error where no scenario has an expectation. `verb` is the command's name.
pub(crate) fn nothing_to(verb: &str) -> Diagnostic {
    Problem::new(format!("there is nothing to {verb}: no scenario has an [[expect]]"))
        .help("add [[expect]] with a metric, such as \"attacker.win\", and a min or a max")
        .into()
}
