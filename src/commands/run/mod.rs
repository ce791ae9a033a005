//! `warodds run`.

mod folders;
mod report;

use std::path::PathBuf;

use clap::Args;

use super::check::checklist::Checklist;
use super::common::answer::{Excel, save_files};
use super::common::interrupts::Interrupts;
use super::common::meter::Meter;
use super::common::options::{Found, Overrides, Simulation, fraction};
use super::common::{Failure, console};
use crate::dice::sliced::InstructionSet;
use crate::engine::Method;
use crate::render::table::Format;
use crate::scenario::Loader;
use crate::setting::Problem;
use crate::store::{OutFolder, Staging};
use crate::text::escape::visible;
use folders::Folders;
use report::{Entry, INDEX, REPORT, Record};

/// Work out the odds in every cell of a grid, to CSV files, charts and a report
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds run siege.toml                            Results go to output/siege/
  warodds run siege.toml --battles 100M --seed 7
  warodds run siege.toml --precision 0.05%          As many battles as that takes
  warodds run siege.toml --exact --set defender.fortification=castle
  warodds run siege.toml --cases matchups.csv       One matchup for each row
  warodds run scenarios --out site                  A folder of them, with site/index.html")]
pub(crate) struct Run {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Where each scenario gets a folder, named after its file
    #[arg(long, value_name = "DIR", default_value = "output")]
    out: PathBuf,

    #[command(flatten)]
    overrides: Overrides,

    /// Matchups from a spreadsheet: a row for each, with paths for headers and an optional `name`
    #[arg(long, value_name = "FILE.csv")]
    cases: Option<PathBuf>,

    #[command(flatten)]
    simulation: Simulation,

    /// Simulate each cell until its win odds are known to within this, such as 0.001 or 0.1%
    #[arg(long, value_name = "X", allow_hyphen_values = true, value_parser = precision)]
    #[arg(conflicts_with_all = ["battles", "exact"])]
    precision: Option<Method>,

    /// Solve for the exact odds instead of simulating; not for wars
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

/// What the scenarios of one command share.
struct Batch<'a> {
    options: &'a Run,
    loader: Loader,
    instruction_set: InstructionSet,
    interrupts: Interrupts,
    folders: Folders,
    entries: Vec<Entry>,
}

impl Run {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let instruction_set = self.simulation.start()?;
        if self.exact && (self.simulation.battles.is_some() || self.simulation.seed.is_some()) {
            console::warn("--battles and --seed have no effect with --exact");
        }
        let found = Found::all(&self.paths);
        let has_index = found.len() > 1 || self.paths.iter().any(|path| path.is_dir());
        let named = found.iter().flatten().map(|found| &found.file).chain(&self.cases);
        let index = has_index.then(|| OutFolder::claim(&self.out, [INDEX], named)).transpose()?;
        let mut batch = Batch {
            options: &self,
            loader: self.cases.iter().fold(self.overrides.loader(), Loader::cases),
            instruction_set,
            interrupts: Interrupts::catch(),
            folders: Folders::new(found.iter().flatten().map(|found| &*found.file)),
            entries: Vec::new(),
        };
        let mut status = 0;
        for found in found {
            let done = found.map_err(Failure::from).and_then(|found| {
                let name = found.file.file_name().unwrap_or_default().to_string_lossy();
                batch.run(&found).inspect_err(|_| batch.entries.push(Entry::failed(name.into())))
            });
            status = status.max(done.map_or_else(Failure::tell, |()| 0));
        }
        if let Some(folder) = index.filter(|_| batch.entries.iter().any(Entry::is_done)) {
            batch.write_index(folder)?;
        } else if status == 0 && batch.entries.is_empty() {
            let problem = Problem::new("there are only rules files here");
            return Err(problem
                .help("name a scenario with armies, or a folder that has one")
                .into());
        }
        if status == 0 { Ok(()) } else { Err(Failure::Reported(status)) }
    }
}

impl Batch<'_> {
    fn run(&mut self, found: &Found) -> Result<(), Failure> {
        let Run { out, simulation, precision, exact, no_charts, cases, excel, .. } = self.options;
        let Some(scenario) = found.load(&self.loader)? else { return Ok(()) };
        let (checklist, idle) = Checklist::lenient(&scenario)?;
        idle.iter().for_each(console::warn);

        let run = simulation.of(&scenario, self.instruction_set);
        let method = if *exact { Some(Method::Exact) } else { *precision };
        let run = method.map_or(run, |method| run.method(method));
        let record = Record::new(&scenario, run.engine());
        let results = run.results()?;
        let meter = Meter::new(run.engine(), results.progress());

        let folder = self.folders.name(&found.file);
        let dir = out.join(folder);
        let inputs = cases.iter().chain([&found.file]);
        let claimed = OutFolder::claim(&dir, report::names(&record, !no_charts), inputs)?;
        let summary = self.interrupts.hold(|| {
            let staging = Staging::begin(claimed)?;
            let summary = meter.watch(
                &self.interrupts,
                || report::write(&record, results, checklist, !no_charts, *excel, &staging),
                || staging.abandon(),
            );
            let summary = summary.map_err(|error| Failure::Unwritable(error.to_string()))?;
            staging.commit("run", console::warn)?;
            Ok::<_, Failure>(summary)
        })?;
        console::tell(meter.speed());

        let mut document = summary.document();
        let charts = if *no_charts { "" } else { ", charts" };
        document.notes.push(format!("Wrote {REPORT}{charts} and CSV files to {}", dir.display()));
        let gap = if self.entries.iter().any(Entry::is_done) { "\n" } else { "" };
        self.entries.push(Entry::done(&summary, folder));
        console::print(|out| write!(out, "{gap}").and_then(|()| document.write(Format::Text, out)))
    }

    fn write_index(&self, folder: OutFolder) -> Result<(), Failure> {
        let path = &self.options.out.join(INDEX);
        let page = report::index(&self.entries).map(String::into_bytes);
        save_files(folder, "index", [(INDEX.into(), page)])?;
        console::print(|out| writeln!(out, "\nAll reports: {}", visible(&path.to_string_lossy())))
    }
}
