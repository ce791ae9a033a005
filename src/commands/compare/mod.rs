//! `warodds compare`.

mod saved;

use std::path::{Path, PathBuf};

use clap::Args;

use super::common::answer::OutputArgs;
use super::common::options::{Found, Overrides, Simulation, count, fraction, show_warnings};
use super::common::{Failure, console, meter};
use crate::analysis::Terms;
use crate::analysis::compare::{self, OddsGrid};
use crate::engine::Evaluator;
use crate::scenario::{Diagnostic, Loader, parse_metric};
use crate::setting::Problem;
use saved::SavedRun;

/// Show which inputs differ and which odds moved, between two scenarios, saved runs or editions
///
/// Cells are matched by their values on the axes. A scenario's odds are exact where they can be,
/// and a difference that noise could explain is not shown as a change.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds compare siege.toml siege-revised.toml
  warodds compare siege.toml --set-b rules.damage=margin
  warodds compare scenarios --rules first.toml --rules-b second.toml
  warodds compare baseline/siege siege.toml --metric attacker.win --tolerance 1%")]
pub(crate) struct CompareArgs {
    /// Before: a scenario, a folder that `warodds run` wrote for one, or with no B a folder of
    /// scenarios
    a: PathBuf,
    /// After: a scenario or a run's folder [default: A again, with --rules-b and --set-b]
    #[arg(required_unless_present_any = ["rules_b", "set_b"])]
    b: Option<PathBuf>,

    /// Exit 1 if a chance really moved by more, such as 0.01 or 1%, or if anything has no match
    #[arg(long, value_name = "X", allow_hyphen_values = true, value_parser = fraction)]
    tolerance: Option<f64>,

    /// Compare this metric alone; repeat it for several [default: all]
    #[arg(long = "metric", value_name = "METRIC")]
    metrics: Vec<String>,

    #[command(flatten)]
    overrides: Overrides,

    /// The edition for B, in place of --rules
    #[arg(long, value_name = "FILE")]
    rules_b: Option<PathBuf>,

    /// As --set, which changes both scenarios, but for B alone
    #[arg(long, value_name = "PATH=VALUE")]
    set_b: Vec<String>,

    #[command(flatten)]
    output: OutputArgs,

    /// The most rows in each list of the text, Markdown and chart
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = count(1, 10_000))]
    top: u64,

    #[command(flatten)]
    simulation: Simulation,
}

impl CompareArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let shared = self.simulation.start_evaluator()?;
        let mut only: Vec<_> = Vec::new();
        for name in &self.metrics {
            only.extend(Some(parse_metric(name)?).filter(|metric| !only.contains(metric)));
        }
        let terms = Terms { only, tolerance: self.tolerance, top: self.top as usize };
        let edition_b = self.rules_b.as_deref().or(self.overrides.rules.as_deref());
        let loaders = [
            self.overrides.loader(),
            self.set_b.iter().fold(self.overrides.loader_under(edition_b), Loader::set),
        ];
        match &self.b {
            None if self.a.is_dir() && !self.a.join("run.json").exists() => {
                self.compare_folder(loaders, &shared, &terms)
            }
            b => self.compare_two(
                [&self.a, b.as_ref().unwrap_or(&self.a)],
                &loaders,
                &shared,
                &terms,
            ),
        }
    }

    fn compare_two(
        &self,
        paths: [&Path; 2],
        loaders: &[Loader; 2],
        shared: &Evaluator,
        terms: &Terms,
    ) -> Result<(), Failure> {
        self.check_overrides(paths)?;
        let open = |side: usize| -> Result<Box<dyn OddsGrid>, Diagnostic> {
            let path = paths[side];
            if path.is_dir() {
                return Ok(Box::new(SavedRun::open(path)?));
            }
            let scenario = loaders[side].load(path).inspect(show_warnings)?;
            Ok(Box::new(self.simulation.subject(path, scenario, shared)))
        };
        let [a, b] = [open(0)?, open(1)?];
        let inputs = loaders.iter().zip(paths).flat_map(|(loader, path)| loader.sources([path]));
        let answer = self.output.claim("compare", inputs)?;
        answer.give(&meter::show(shared.progress(), || compare::two([&*a, &*b], terms))?)
    }

    fn compare_folder(
        &self,
        loaders: [Loader; 2],
        shared: &Evaluator,
        terms: &Terms,
    ) -> Result<(), Failure> {
        let found = Found::all(std::slice::from_ref(&self.a));
        let [before, after] = loaders.map(|loader| loader.for_many(Found::files(&found)));
        let (before, after) = (before?, after?);
        let inputs = [&before, &after].map(|loader| loader.sources(Found::files(&found))).concat();
        let answer = self.output.claim("compare", inputs)?;

        let load = |found: Found| {
            let Some(a) = found.load(&before)? else { return Ok(None) };
            let b = after.load(&found.file)?;
            let known: Vec<_> = a.warnings().iter().map(Diagnostic::to_string).collect();
            b.warnings()
                .iter()
                .filter(|new| !known.contains(&new.to_string()))
                .for_each(console::warn);
            Ok(Some([a, b].map(|scenario| self.simulation.subject(&found.file, scenario, shared))))
        };
        let pairs = Failure::unless_all(found.into_iter().map(|found| found.and_then(load)))?;
        let pairs: Vec<_> = pairs.into_iter().flatten().collect();
        if pairs.is_empty() {
            let problem = Problem::new(format!("{} holds only rules files", self.a.display()));
            return Err(problem.help("name a scenario, or a folder of them").into());
        }
        let folder = self.a.display().to_string();
        answer.give(&meter::show(shared.progress(), || compare::many(&folder, &pairs, terms))?)
    }

    /// Refuses an override that would change nothing because it has only saved results to change.
    fn check_overrides(&self, paths: [&Path; 2]) -> Result<(), Problem> {
        let Overrides { rules, cases, .. } = &self.overrides;
        let option = match paths.map(Path::is_dir) {
            [_, true] if self.rules_b.is_some() => "--rules-b",
            [_, true] if !self.set_b.is_empty() => "--set-b",
            [true, b_is_saved] if rules.is_some() && (b_is_saved || self.rules_b.is_some()) => {
                "--rules"
            }
            [true, true] if cases.is_some() => "--cases",
            [true, true] if !self.overrides.is_empty() => "--set",
            _ => return Ok(()),
        };
        Err(Problem::new(format!("{option} cannot change a saved folder"))
            .help("name the scenario in the folder's place"))
    }
}
