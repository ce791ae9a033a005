//! `warodds run`.

mod balance;
mod batch;
mod charts;
mod csv;
mod figures;
mod files;
mod findings;
mod folders;
mod index;
mod labels;
mod page;
mod quantity;
mod record;
mod run_json;
mod summary;
mod targets;

use std::path::PathBuf;

use clap::Args;

use super::common::answer::Excel;
use super::common::options::{Overrides, Simulation, fraction};
use super::common::{Failure, console};
use crate::engine::Method;
use record::Record;
use summary::Summary;

/// Work out the odds in every cell of a grid, to CSV files, charts and a report
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds run siege.toml                            Results go to output/siege/
  warodds run siege.toml --battles 100M --seed 7
  warodds run siege.toml --precision 0.05%          As many battles as that takes
  warodds run siege.toml --exact --set defender.fortification=castle
  warodds run siege.toml --rules second-edition.toml
  warodds run siege.toml --cases matchups.csv       One matchup for each row
  warodds run scenarios --out site                  A folder of them, with site/index.html")]
pub(crate) struct RunArgs {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Where each scenario gets a folder, named after its file
    #[arg(long, value_name = "DIR", default_value = "output")]
    out: PathBuf,

    #[command(flatten)]
    overrides: Overrides,

    #[command(flatten)]
    simulation: Simulation,

    /// Simulate each cell until its win odds are known to within this, such as 0.001 or 0.1%
    #[arg(long, value_name = "X", allow_hyphen_values = true, value_parser = precision)]
    #[arg(conflicts_with_all = ["battles", "exact"])]
    precision: Option<Method>,

    /// Solve for the exact odds instead of simulating
    #[arg(long)]
    exact: bool,

    /// Draw no charts
    #[arg(long)]
    no_charts: bool,

    #[command(flatten)]
    excel: Excel,
}

fn precision(text: &str) -> Result<Method, String> {
    let method = Method::Precision(fraction(text)?);
    method.check().map(|()| method).map_err(|problem| problem.cause)
}

impl RunArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let instruction_set = self.simulation.start()?;
        if self.exact && (self.simulation.battles.is_some() || self.simulation.seed.is_some()) {
            console::warn("--battles and --seed have no effect with --exact");
        }
        batch::run(&self, instruction_set)
    }
}
