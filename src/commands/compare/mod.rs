//! `warodds compare`.

mod comparison;
mod report;
mod saved;

use std::path::{Path, PathBuf};

use clap::Args;

use super::common::answer::OutputArgs;
use super::common::options::{Found, Overrides, Simulation, count, fraction, show_warnings};
use super::common::{Failure, console, meter};
use crate::engine::{Engine, Evaluator, Method};
use crate::scenario::{Diagnostic, Loader, Scenario, parse_metric};
use crate::setting::Problem;
use comparison::{Comparison, Live, Subject, Terms};
use report::{CompareReport, ComparedSide, FolderReport};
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

/// One side of a comparison, and where it came from.
type OpenedPath = (Box<dyn Subject>, ComparedSide);

impl CompareArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let instruction_set = self.simulation.start()?;
        let shared = Evaluator::new(Engine { method: Method::Exact, seed: 0, instruction_set });
        let mut only: Vec<_> = Vec::new();
        for name in &self.metrics {
            only.extend(Some(parse_metric(name)?).filter(|metric| !only.contains(metric)));
        }
        let terms = Terms { only, tolerance: self.tolerance, top: self.top as usize, together: 1 };
        let edition_b = self.rules_b.as_deref().or(self.overrides.rules.as_deref());
        let loaders = [
            self.overrides.loader(),
            self.set_b.iter().fold(self.overrides.loader_under(edition_b), Loader::set),
        ];
        let fails = match &self.b {
            None if self.a.is_dir() && !self.a.join("run.json").exists() => {
                self.compare_folder(loaders, &shared, terms)?
            }
            b => self.compare_two(
                [&self.a, b.as_ref().unwrap_or(&self.a)],
                &loaders,
                &shared,
                &terms,
            )?,
        };
        if fails { Err(Failure::Unmet) } else { Ok(()) }
    }

    /// Returns whether it fails its tolerance.
    fn compare_two(
        &self,
        paths: [&Path; 2],
        loaders: &[Loader; 2],
        shared: &Evaluator,
        terms: &Terms,
    ) -> Result<bool, Failure> {
        self.check_overrides(paths)?;
        let open = |side: usize| -> Result<OpenedPath, Diagnostic> {
            let path = paths[side];
            if !path.is_dir() {
                return Ok(self.live(
                    path,
                    loaders[side].load(path).inspect(show_warnings)?,
                    shared,
                ));
            }
            let saved = SavedRun::open(path)?;
            let (path, saved_by) = (path.display().to_string(), Some(saved.version().into()));
            let source =
                ComparedSide { path, edition: saved.edition(), seed: saved.seed(), saved_by };
            Ok((Box::new(saved), source))
        };
        let sides = [open(0)?, open(1)?];
        let inputs = loaders.iter().zip(paths).flat_map(|(loader, path)| loader.sources([path]));
        let answer = self.output.claim("compare", inputs)?;

        let report = compare(sides, shared, terms)?;
        check_seen(&[&report.comparison], terms)?;
        let (top, whole) = (terms.top, report.for_programs());
        answer.give_abridged(&report.for_people(top), &whole, report.chart(top))?;
        Ok(report.comparison.fails())
    }

    /// Returns whether any scenario fails its tolerance.
    fn compare_folder(
        &self,
        loaders: [Loader; 2],
        shared: &Evaluator,
        terms: Terms,
    ) -> Result<bool, Failure> {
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
            Ok(Some((a.name(), [a, b].map(|scenario| self.live(&found.file, scenario, shared)))))
        };
        let pairs = Failure::unless_all(found.into_iter().map(|found| found.and_then(load)))?;
        let pairs: Vec<_> = pairs.into_iter().flatten().collect();
        if pairs.is_empty() {
            let problem = Problem::new(format!("{} holds only rules files", self.a.display()));
            return Err(problem.help("name a scenario, or a folder of them").into());
        }
        let terms = Terms { together: pairs.len(), ..terms };
        let compared =
            pairs.into_iter().map(|(name, sides)| Ok((name, compare(sides, shared, &terms)?)));
        let scenarios: Vec<_> = compared.collect::<Result<_, Problem>>()?;
        let report = FolderReport { path: self.a.display().to_string(), scenarios };
        let comparisons: Vec<_> = report.scenarios.iter().map(|(_, one)| &one.comparison).collect();
        check_seen(&comparisons, &terms)?;
        let (top, whole) = (terms.top, report.for_programs());
        answer.give_abridged(&report.for_people(top), &whole, report.chart(top))?;
        Ok(comparisons.into_iter().any(Comparison::fails))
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

    fn live(&self, path: &Path, scenario: Scenario, shared: &Evaluator) -> OpenedPath {
        let engine = self.simulation.of(&scenario, shared.engine().instruction_set).engine();
        let (path, edition) = (path.display().to_string(), scenario.edition_name());
        let source = ComparedSide { path, edition, seed: engine.seed, saved_by: None };
        (Box::new(Live { scenario, evaluator: shared.with_engine(engine) }), source)
    }
}

fn compare(
    sides: [OpenedPath; 2],
    shared: &Evaluator,
    terms: &Terms,
) -> Result<CompareReport, Problem> {
    let [(a, source_a), (b, source_b)] = sides;
    let comparison = meter::show(shared.progress(), || Comparison::of([&*a, &*b], terms))?;
    Ok(CompareReport { comparison, sources: [source_a, source_b] })
}

/// Refuses a `--metric` that no matched cell has, if any cells match.
fn check_seen(comparisons: &[&Comparison], terms: &Terms) -> Result<(), Problem> {
    let is_unseen = |metric: &&_| comparisons.iter().all(|one| one.unseen.contains(metric));
    match terms.only.iter().find(is_unseen) {
        Some(metric) if comparisons.iter().any(|one| !one.layout.matched.is_empty()) => {
            Err(Problem::new(format!("unknown metric: no matched cell has {metric}"))
                .help("use a name from metrics.csv"))
        }
        _ => Ok(()),
    }
}
