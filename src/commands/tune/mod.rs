//! `warodds tune`.

mod book;
mod edition;
mod report;
mod search;
mod varied;

use std::path::PathBuf;

use clap::Args;

use super::check::judging::{Judging, nothing_to};
use super::check::report::{CheckReport, CheckedFile};
use super::common::answer::OutputArgs;
use super::common::options::{Found, count};
use super::common::{Failure, console, meter};
use crate::engine::Evaluator;
use crate::engine::targets::{Standing, Verdict};
use crate::scenario::{Diagnostic, Loader, Scenario};
use crate::text::escape::visible;
use book::TargetBook;
use edition::EditionFile;
use report::{RuleChange, TuneReport};
use search::{Candidate, Effort, search};
use varied::VariedKeys;

/// Search for rules under which every [[expect]] holds, and exit 1 if none are found
///
/// It prefers fewer changed keys, then smaller changes. Leaving a key as it is always counts as a
/// choice, and no change in the answer can be taken back without a target failing.
#[derive(Debug, Args)]
#[command(
    mut_arg("out", |out| out.value_name("EDITION.toml").help(
        "Write the edition to this rules file. Any name that does not end in .toml is a folder, \
         for edition.toml, the changes as CSV and a chart"
    )),
    after_help = "\
Examples:
  warodds tune book --vary rules.tie=defender,coin --vary rules.fortification.castle=1..5
  warodds tune book --vary rules.tiers.light.troop_loss=0..0.5:0.05 --out edition.toml"
)]
pub(crate) struct TuneArgs {
    /// A key of the rules and its values to try: LOW..HIGH, LOW..HIGH:STEP or A,B,C
    #[arg(long, required = true, value_name = "PATH=VALUES")]
    vary: Vec<String>,

    #[command(flatten)]
    judging: Judging,

    #[command(flatten)]
    output: OutputArgs,

    /// How long to search, where there are too many editions to try them all
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = count(1, 1_000_000))]
    tries: u64,

    /// Try every edition that could be better, however long that takes
    #[arg(long)]
    complete: bool,
}

impl TuneArgs {
    pub(crate) fn run(mut self) -> Result<(), Failure> {
        let evaluator = self.judging.start()?;
        let (found, loader) = self.judging.find()?;
        let scenarios = load_all(found, &loader)?;
        let keys =
            VariedKeys::read(&self.vary, &Vec::from_iter(scenarios.iter().map(|one| &one.1)))?;
        let inputs: Vec<_> = scenarios.iter().flat_map(|(_, one)| one.sources()).cloned().collect();
        let base = self.judging.overrides.rules.as_deref();
        let file = take_edition_path(&mut self.output.out);
        let edition =
            file.as_deref().map(|file| EditionFile::claim(file, base, &inputs)).transpose()?;
        let answer = self.output.claim("tune", &inputs)?;

        let mut before = CheckReport::default();
        for (found, scenario) in scenarios {
            let scenario = keys.declare_in(scenario, &found.file, &loader)?;
            before.files.push(self.judging.check(&found, scenario, &evaluator)?);
        }
        let report = self.tune(&before, &keys, &evaluator)?;
        let written = edition.filter(|_| report.has_an_answer()).map(|file| file.write(&report));
        answer.give_abridged(&report.for_people(), &report.for_programs(), Some(report.chart()))?;
        if let (Some(()), Some(file)) = (written.transpose()?, file) {
            console::tell(format_args!("Wrote {}.", visible(&file.display().to_string())));
        }
        if report.has_an_answer() { Ok(()) } else { Err(Failure::Unmet) }
    }

    fn tune<'a>(
        &self,
        before: &'a CheckReport,
        keys: &'a VariedKeys,
        evaluator: &Evaluator,
    ) -> Result<TuneReport<'a>, Diagnostic> {
        let (book, space) =
            (TargetBook::new(&before.files, keys, self.judging.max_battles)?, keys.space());
        let outcome = search(&space, &book, Effort { tries: self.tries, complete: self.complete });
        let judge = |candidate: &Candidate| -> Result<Vec<Vec<Standing>>, _> {
            meter::show(evaluator.progress(), || book.judge(candidate).collect())
        };
        let chosen = outcome.answers.first().unwrap_or(&outcome.nearest);
        let after = judge(chosen)?;
        let holding = |standings: &[Vec<Standing>]| -> Vec<_> {
            standings.iter().flatten().map(|one| one.verdict() == Verdict::Passed).collect()
        };
        let holds = holding(&after);
        let change = |(place, key, value)| {
            // Where a scenario would be illegal without the change, no target holds without it.
            let without = holding(&judge(&chosen.without(place)).unwrap_or_default());
            let serves = |&target: &usize| holds[target] && without.get(target) != Some(&true);
            RuleChange { key, value, serves: (0..holds.len()).filter(serves).collect() }
        };
        let changes = keys.changes(chosen).map(change).collect();
        let file = |(file, standings): (&CheckedFile, _)| CheckedFile { standings, ..file.clone() };
        let files = before.files.iter().zip(after).map(file).collect();
        let after = CheckReport { files, errors: Vec::new() };
        Ok(TuneReport { keys, space, outcome, changes, before, after })
    }
}

/// Every scenario, unless one has a fault or none has a target. All faults are told.
fn load_all(
    found: Vec<Result<Found, Diagnostic>>,
    loader: &Loader,
) -> Result<Vec<(Found, Scenario)>, Failure> {
    let load = |found: Found| Ok(found.load(loader)?.map(|scenario| (found, scenario)));
    let loaded = Failure::unless_all(found.into_iter().map(|found| found.and_then(load)))?;
    let scenarios: Vec<_> = loaded.into_iter().flatten().collect();
    match scenarios.iter().all(|(_, scenario)| scenario.expectations().is_empty()) {
        true => Err(nothing_to("tune for").into()),
        false => Ok(scenarios),
    }
}

/// Where `--out` puts the edition. It is left naming a folder, or nothing.
fn take_edition_path(out: &mut Option<PathBuf>) -> Option<PathBuf> {
    let is_a_file = |path: &mut PathBuf| {
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
    };
    out.take_if(is_a_file).or_else(|| out.as_ref().map(|folder| folder.join("edition.toml")))
}
