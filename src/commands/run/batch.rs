//! Runs each scenario of a command in turn. One that fails does not stop the rest.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::RunArgs;
use super::files::RunFiles;
use super::folders::Folders;
use super::index::{self, NotRun};
use super::page::{self, INDEX, REPORT};
use super::record::Record;
use crate::commands::common::answer::{save_files, warn_of_boxes};
use crate::commands::common::interrupts::Interrupts;
use crate::commands::common::meter::Meter;
use crate::commands::common::options::Found;
use crate::commands::common::{Failure, console};
use crate::dice::sliced::InstructionSet;
use crate::engine::{Evaluator, Method, targets};
use crate::render::table::Format;
use crate::scenario::Loader;
use crate::setting::Problem;
use crate::store::{OutFolder, Staging};
use crate::text::escape::visible;

pub(super) fn run(options: &RunArgs, instruction_set: InstructionSet) -> Result<(), Failure> {
    let found = Found::all(&options.paths);
    let loader = options.overrides.loader().for_many(Found::files(&found))?;
    let inputs = loader.sources(Found::files(&found));
    // An index that is already there must go on matching its folder.
    let has_index = found.len() > 1
        || options.paths.iter().any(|path| path.is_dir())
        || index::exists(&options.out);
    let index = has_index.then(|| OutFolder::claim(&options.out, [INDEX], &inputs)).transpose()?;
    let folders = Folders::new(Found::files(&found));
    let mut batch = Batch { options, loader, inputs, instruction_set, has_index, done: 0 };
    let (mut status, mut failures) = (0, BTreeMap::new());
    for found in found {
        let done = found.map_err(Failure::from).and_then(|found| {
            batch.run(&found, &folders).inspect_err(|failure| {
                let paths = [&batch.inputs[..], &[options.out.join(INDEX)]].concat();
                let not_run = NotRun::new(file_name(&found), failure, &paths);
                failures.insert(folders.of(&found.file).to_owned(), not_run);
            })
        });
        status = status.max(done.map_or_else(Failure::tell, |()| 0));
    }
    if let Some(folder) = index.filter(|_| batch.done > 0 || index::exists(&options.out)) {
        write_index(&options.out, folder, failures)?;
    }
    if status == 0 && batch.done == 0 {
        let problem = Problem::new("there are only rules files here");
        return Err(problem.help("name a scenario with armies, or a folder that has one").into());
    }
    if status == 0 { Ok(()) } else { Err(Failure::Reported(status)) }
}

/// What the scenarios of one command share.
struct Batch<'a> {
    options: &'a RunArgs,
    loader: Loader,
    /// Every file that any of them reads.
    inputs: Vec<PathBuf>,
    instruction_set: InstructionSet,
    has_index: bool,
    /// How many have been run.
    done: usize,
}

impl Batch<'_> {
    fn run(&mut self, found: &Found, folders: &Folders) -> Result<(), Failure> {
        let RunArgs { out, overrides, simulation, precision, exact, no_charts, excel, .. } =
            self.options;
        let Some(scenario) = found.load(&self.loader)? else { return Ok(()) };
        targets::warnings(&scenario)?.iter().for_each(console::warn);

        let run = simulation.of(&scenario, self.instruction_set);
        let engine = run.engine();
        let judge = || targets::judge(&scenario, &Evaluator::new(engine), None);
        let method = if *exact { Some(Method::Exact) } else { *precision };
        let run = method.map_or(run, |method| run.method(method));
        let record =
            Record::new(&scenario, file_name(found), overrides.assignments(), run.engine());
        let results = run.results()?;
        let meter = Meter::new(run.engine(), results.progress());

        let name = folders.name(&found.file);
        let dir = out.join(name);
        let files = RunFiles {
            record: &record,
            has_charts: !no_charts,
            has_index: self.has_index,
            excel: *excel,
        };
        let folder = OutFolder::claim(&dir, files.names(), &self.inputs)?;
        let interrupts = Interrupts::catch();
        let summary = interrupts.hold(|| {
            let staging = Staging::begin(folder)?;
            let write = || files.write(results, judge, &staging);
            let summary = meter.watch(&interrupts, write, || staging.abandon());
            let summary = summary.map_err(|error| Failure::Unwritable(error.to_string()))?;
            staging.commit("run", console::warn)?;
            Ok::<_, Failure>(summary)
        })?;
        warn_of_boxes(&summary.missing_letters);
        console::tell(meter.speed(record.has_war));

        let mut document = summary.document();
        let charts = if *no_charts { "" } else { ", charts" };
        document.notes.push(format!("Wrote {REPORT}{charts} and CSV files to {}", dir.display()));
        let gap = if self.done > 0 { "\n" } else { "" };
        self.done += 1;
        console::print(|out| write!(out, "{gap}").and_then(|()| document.write(Format::Text, out)))
    }
}

fn file_name(found: &Found) -> String {
    found.file.file_name().unwrap_or_default().to_string_lossy().into()
}

fn write_index(
    out: &Path,
    folder: OutFolder,
    failures: BTreeMap<String, NotRun>,
) -> Result<(), Failure> {
    let page = page::index(&index::rows(out, failures)).map(String::into_bytes);
    save_files(folder, "index", [(INDEX.into(), page)])?;
    let path = out.join(INDEX);
    console::print(|out| writeln!(out, "\nAll reports: {}", visible(&path.to_string_lossy())))
}
