//! `warodds run`.

use std::path::PathBuf;

use clap::Args;

use super::Failure;
use super::options::{Found, Overrides, Simulation, fraction};
use crate::engine::Method;
use crate::report::folder::Staging;
use crate::report::run::{self, Record};
use crate::report::text::file_name;

/// Work out the odds of every cell of a grid, to CSV files, charts and a report
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds run siege.toml
  warodds run siege.toml --exact --set defender.fortification=castle")]
pub(super) struct Run {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Each scenario gets a folder in here, named after its file
    #[arg(long, value_name = "DIR", default_value = "output")]
    out: PathBuf,

    #[command(flatten)]
    overrides: Overrides,

    #[command(flatten)]
    simulation: Simulation,

    /// Simulate each cell until its win odds are known to within this, such as 0.001 or 0.1%
    #[arg(long, value_name = "X", value_parser = fraction, conflicts_with_all = ["battles", "exact"])]
    precision: Option<f64>,

    /// Solve for the exact odds instead of simulating; not for wars
    #[arg(long)]
    exact: bool,

    /// Draw no charts
    #[arg(long)]
    no_charts: bool,
}

impl Run {
    pub(super) fn run(self) -> Result<(), Failure> {
        let instruction_set = self.simulation.start()?;
        for found in Found::all(&self.paths) {
            let found = found?;
            let Some(scenario) = found.load(&self.overrides.loader())? else { continue };
            let mut run = self.simulation.of(&scenario, instruction_set);
            let method = self.exact.then_some(Method::Exact);
            if let Some(method) = method.or(self.precision.map(Method::Precision)) {
                run = run.method(method);
            }
            let results = run.results()?;
            let stem = found.file.file_stem().unwrap_or_default().to_string_lossy();
            let folder = Staging::begin(&self.out.join(file_name(&stem)))?;
            run::write(&Record::new(&scenario, run.engine()), results, &folder)
                .map_err(|error| Failure::Unwritable(error.to_string()))?;
            folder.commit("run")?;
        }
        Ok(())
    }
}
