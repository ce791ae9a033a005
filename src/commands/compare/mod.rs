//! `warodds compare`.

pub(crate) mod comparison;
mod report;

use std::path::{Path, PathBuf};

use clap::Args;

use super::common::Failure;
use super::common::answer::Output;
use super::common::options::{Overrides, Simulation, count, fraction, show_warnings};
use crate::dice::sliced::InstructionSet;
use crate::engine::Evaluator;
use crate::metric::Metric;
use crate::scenario::{Loader, parse_metric};
use crate::setting::Problem;
use crate::store::saved::Saved;
use comparison::{Comparison, Live, Subject};
use report::{CompareReport, Source};

/// Show which inputs differ and which odds moved, between two scenarios or saved runs
///
/// Cells are matched by their values on the axes. A scenario's odds are exact where they can be,
/// and a difference that noise could explain is not shown as a change.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds compare siege.toml siege-revised.toml
  warodds compare siege.toml siege.toml --set-b rules.damage=margin
  warodds compare baseline/siege siege.toml --metric attacker.win --tolerance 1%")]
pub(crate) struct Compare {
    /// Before: a scenario, or a folder that `warodds run` wrote for one
    a: PathBuf,
    /// After: likewise
    b: PathBuf,

    /// Exit 1 if a chance really moved by more, such as 0.01 or 1%, or if anything has no match
    #[arg(long, value_name = "X", allow_hyphen_values = true, value_parser = fraction)]
    tolerance: Option<f64>,

    /// Compare this metric alone; repeat it for several [default: all]
    #[arg(long = "metric", value_name = "METRIC")]
    metrics: Vec<String>,

    #[command(flatten)]
    overrides: Overrides,

    /// As --set, which changes both scenarios, but for B alone
    #[arg(long, value_name = "PATH=VALUE")]
    set_b: Vec<String>,

    #[command(flatten)]
    output: Output,

    /// The most rows in each list of the text, Markdown and chart
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = count(1, 10_000))]
    top: u64,

    #[command(flatten)]
    simulation: Simulation,
}

impl Compare {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let instruction_set = self.simulation.start()?;
        self.check_overrides()?;
        let only: Vec<Metric> =
            self.metrics.iter().map(|name| parse_metric(name)).collect::<Result<_, _>>()?;
        let loader = self.overrides.loader();
        let (a, source_a) = self.open(&self.a, &loader, instruction_set)?;
        let loader = self.set_b.iter().fold(loader, Loader::set);
        let (b, source_b) = self.open(&self.b, &loader, instruction_set)?;
        let answer = self.output.begin("compare")?;

        let comparison = Comparison::of([&*a, &*b], &only, self.tolerance)?;
        let report = CompareReport { comparison, sources: [source_a, source_b] };
        let (top, all) = (self.top as usize, Comparison::MOST_MOVES);
        answer.give_abridged(&report.document(top), &report.document(all), report.chart(top))?;
        if report.comparison.fails() { Err(Failure::Unmet) } else { Ok(()) }
    }

    /// Refuses an override that would change nothing because it has only saved results to change.
    fn check_overrides(&self) -> Result<(), Problem> {
        let option = match (self.a.is_dir(), self.b.is_dir()) {
            (_, true) if !self.set_b.is_empty() => "--set-b",
            (true, true) if !self.overrides.is_empty() => "--set",
            _ => return Ok(()),
        };
        Err(Problem::new(format!("{option} cannot change a saved folder"))
            .help("name the scenario in the folder's place"))
    }

    fn open(
        &self,
        path: &Path,
        loader: &Loader,
        instruction_set: InstructionSet,
    ) -> Result<(Box<dyn Subject>, Source), Failure> {
        let source = |seed, saved_by| Source { path: path.display().to_string(), seed, saved_by };
        if path.is_dir() {
            let saved = Saved::open(path)?;
            let source = source(saved.seed(), Some(saved.version().into()));
            return Ok((Box::new(saved), source));
        }
        let scenario = loader.load(path).inspect(show_warnings)?;
        let simulation = self.simulation.of(&scenario, instruction_set).engine();
        let live = Live { scenario, evaluator: Evaluator::new(simulation) };
        Ok((Box::new(live), source(simulation.seed, None)))
    }
}
