//! Options that several commands share.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::{Failure, console, subfolders};
use crate::analysis::Subject;
use crate::dice::sliced::InstructionSet;
use crate::engine::{Engine, Evaluator, Method, Run};
use crate::games::MAX_BATTLES;
use crate::render::table;
use crate::scenario::{Diagnostic, Loader, Scenario};
use crate::setting::Problem;
use crate::setting::number;
use crate::text::escape::visible;
use crate::text::words::grouped;

/// What every command that reads a scenario can lay over it.
#[derive(Debug, Args)]
pub(crate) struct Overrides {
    /// An edition: a rules file to lay over each scenario of its system, before --set and the grid
    #[arg(long, value_name = "FILE")]
    pub(crate) rules: Option<PathBuf>,

    /// Change a value, such as attacker.dragons=2. On a grid axis, it pins that axis
    #[arg(long = "set", value_name = "PATH=VALUE")]
    assignments: Vec<String>,

    /// Matchups from a spreadsheet: a row for each, with paths for headers and an optional `name`
    #[arg(long, value_name = "FILE.csv")]
    pub(crate) cases: Option<PathBuf>,
}

impl Overrides {
    pub(crate) fn is_empty(&self) -> bool {
        self.rules.is_none() && self.assignments.is_empty() && self.cases.is_none()
    }

    /// Each `--set`, as it was typed.
    pub(crate) fn assignments(&self) -> &[String] {
        &self.assignments
    }

    /// A loader for one scenario, which must be of the edition's system.
    pub(crate) fn loader(&self) -> Loader {
        self.loader_under(self.rules.as_deref())
    }

    /// As [`Self::loader`], with another edition in the place of `--rules`.
    pub(crate) fn loader_under(&self, edition: Option<&Path>) -> Loader {
        let loader = edition.into_iter().fold(Loader::new(), Loader::rules);
        let loader = self.cases.iter().fold(loader, Loader::cases);
        self.assignments.iter().fold(loader, Loader::set)
    }

    /// Loads a scenario with these overrides, and shows its warnings.
    pub(crate) fn load(&self, file: &Path) -> Result<Scenario, Diagnostic> {
        self.loader().load(file).inspect(show_warnings)
    }
}

pub(crate) fn show_warnings(scenario: &Scenario) {
    scenario.warnings().iter().for_each(console::warn);
}

/// How much to simulate, wherever a command simulates.
#[derive(Debug, Args)]
pub(crate) struct Simulation {
    /// Battles to simulate for each cell, such as 500000, 10M or 1e7 [default: the scenario's]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = count(1, MAX_BATTLES))]
    pub(crate) battles: Option<u64>,

    /// The seed for the dice [default: the scenario's]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = seed)]
    pub(crate) seed: Option<u64>,

    /// Threads to use; results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = count(1, 1024))]
    threads: Option<u64>,
}

impl Simulation {
    /// Starts the threads, and reads `WARODDS_SIMD`. Call it once, before loading any scenario.
    pub(crate) fn start(&self) -> Result<InstructionSet, Failure> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build_global().map_err(
                |error| {
                    Problem::new(format!("cannot start {threads} threads: {error}"))
                        .help("ask for fewer")
                },
            )?;
        }
        instruction_set()
    }

    /// As [`Self::start`], for an analysis. All its subjects share the evaluator's cache.
    pub(crate) fn start_evaluator(&self) -> Result<Evaluator, Failure> {
        let instruction_set = self.start()?;
        Ok(Evaluator::new(Engine { method: Method::Exact, seed: 0, instruction_set }))
    }

    pub(crate) fn subject(&self, file: &Path, scenario: Scenario, shared: &Evaluator) -> Subject {
        let engine = self.of(&scenario, shared.engine().instruction_set).engine();
        Subject {
            file: file.display().to_string(),
            scenario,
            evaluator: shared.with_engine(engine),
        }
    }

    /// A simulation of `scenario` with these options.
    pub(crate) fn of<'a>(
        &self,
        scenario: &'a Scenario,
        instruction_set: InstructionSet,
    ) -> Run<'a> {
        Run::new(scenario)
            .method(Method::Battles(self.battles.unwrap_or(scenario.battles())))
            .seed(self.seed.unwrap_or(scenario.seed()))
            .instruction_set(instruction_set)
    }
}

/// The widest vectors that the processor has and `WARODDS_SIMD` allows.
pub(crate) fn instruction_set() -> Result<InstructionSet, Failure> {
    let cap = match std::env::var_os("WARODDS_SIMD").filter(|cap| !cap.is_empty()) {
        Some(cap) => cap
            .to_string_lossy()
            .parse()
            .map_err(|cause| Problem::new(format!("WARODDS_SIMD: {cause}")))?,
        None => InstructionSet::best(),
    };
    Ok(cap.min(InstructionSet::best()))
}

/// A parser for a whole number within limits, in any form that a scenario accepts.
pub(crate) fn count(min: u64, max: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let number = number::whole(text).map_err(|problem| problem.cause)?;
        let within = u64::try_from(number).ok().filter(|number| (min..=max).contains(number));
        within.ok_or_else(|| {
            format!("it is outside the limits of {} to {}", grouped(min), grouped(max))
        })
    }
}

/// A seed stays within what a scenario file can hold, so that any run can be written down.
pub(crate) fn seed(text: &str) -> Result<u64, String> {
    count(0, i64::MAX.unsigned_abs())(text)
}

/// Parses a fraction from 0 to 1, such as `0.5` or `50%`.
pub(crate) fn fraction(text: &str) -> Result<f64, String> {
    match number::fraction(text).map_err(|problem| problem.cause)? {
        fraction @ 0.0..=1.0 => Ok(fraction),
        _ => {
            Err("it is outside the limits of 0 to 1; write a percentage with its sign, as in 5%"
                .into())
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub(crate) enum FormatArg {
    #[default]
    Text,
    Csv,
    Json,
    Markdown,
}

impl From<FormatArg> for table::Format {
    fn from(format: FormatArg) -> Self {
        match format {
            FormatArg::Text => Self::Text,
            FormatArg::Csv => Self::Csv,
            FormatArg::Json => Self::Json,
            FormatArg::Markdown => Self::Markdown,
        }
    }
}

/// A scenario file that a command was pointed at.
#[derive(Debug)]
pub(crate) struct Found {
    pub(crate) file: PathBuf,
    /// Whether it came from a folder, where a rules file is passed over rather than refused.
    in_folder: bool,
}

impl Found {
    /// The files that some paths name: each file itself, and each folder's `.toml` files by name.
    /// A file named twice comes once, and a folder that yields none is an error in its place.
    /// It says which folders of scenarios it passes over.
    pub(crate) fn all(paths: &[PathBuf]) -> Vec<Result<Self, Diagnostic>> {
        subfolders::passed_over(paths).iter().for_each(|line| console::tell(visible(line)));
        let mut seen = std::collections::HashSet::new();
        let mut is_new = |found: &Self| {
            seen.insert(found.file.canonicalize().unwrap_or_else(|_| found.file.clone()))
        };
        let each = |path: &PathBuf| match path.is_dir().then(|| scenario_files(path)) {
            None => vec![Ok(Self { file: path.clone(), in_folder: false })],
            Some(Ok(files)) => {
                files.into_iter().map(|file| Ok(Self { file, in_folder: true })).collect()
            }
            Some(Err(problem)) => vec![Err(problem.into())],
        };
        paths
            .iter()
            .flat_map(each)
            .filter(|found| found.as_ref().map_or(true, &mut is_new))
            .collect()
    }

    /// The files among what [`Self::all`] found, for [`Loader::for_many`] and [`Loader::sources`].
    pub(crate) fn files(found: &[Result<Self, Diagnostic>]) -> impl Iterator<Item = &Path> + Clone {
        found.iter().flatten().map(|found| &*found.file)
    }

    /// Loads it and shows its warnings, or says that it is a rules file and returns `None`.
    pub(crate) fn load(&self, loader: &Loader) -> Result<Option<Scenario>, Diagnostic> {
        match loader.load(&self.file) {
            Err(error) if self.in_folder && error.is_rules_file() => {
                let file = self.file.display().to_string();
                console::tell(format_args!("{}: a rules file, passed over", visible(&file)));
                Ok(None)
            }
            loaded => loaded.inspect(show_warnings).map(Some),
        }
    }
}

fn scenario_files(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let entries = std::fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries
        .map_err(|error| Problem::new(format!("cannot read {}: {error}", folder.display())))?;
    files.retain(|file| subfolders::is_toml(file));
    files.sort();
    if files.is_empty() {
        return Err(Problem::new(format!("{} holds no .toml file", folder.display()))
            .help("name a scenario, or a folder of them"));
    }
    Ok(files)
}
