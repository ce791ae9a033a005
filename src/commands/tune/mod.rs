//! `warodds tune`.

mod edition;

use clap::Args;

use super::check::judging::Judging;
use super::common::answer::OutputArgs;
use super::common::options::{Found, count};
use super::common::{Failure, meter};
use crate::analysis::{Subject, Tuning, tune};
use crate::scenario::{Diagnostic, Loader};
use edition::Output;

/// Search for rules under which every target holds, and exit 1 if none are found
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
    #[arg(long, value_name = "N", default_value_t = Tuning::TRIES, value_parser = count(1, 1_000_000))]
    tries: u64,

    /// Try every edition that could be better, however long that takes
    #[arg(long)]
    complete: bool,
}

impl TuneArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let shared = self.judging.simulation.start_evaluator()?;
        let (found, loader) = self.judging.find()?;
        let load = |found: Found| -> Result<_, Diagnostic> {
            let subject =
                |scenario| self.judging.simulation.subject(&found.file, scenario, &shared);
            Ok(found.load(&loader)?.map(subject))
        };
        let loaded = Failure::unless_all(found.into_iter().map(|found| found.and_then(load)))?;
        let subjects: Vec<_> = loaded.into_iter().flatten().collect();
        let inputs: Vec<_> =
            subjects.iter().flat_map(|one| one.scenario.sources()).cloned().collect();
        let output = Output::claim(self.output, &inputs)?;

        let reload = |subject: &Subject, assignments: &[String]| {
            assignments.iter().fold(loader.clone(), Loader::set).load(&subject.file)
        };
        let tuning = Tuning {
            tries: self.tries,
            complete: self.complete,
            most_battles: self.judging.max_battles,
            extends: output.extends(self.judging.overrides.rules.as_deref())?,
            reload: &reload,
            ..Tuning::of(&self.vary)
        };
        let report = meter::show(shared.progress(), || tune(&subjects, &tuning))?;
        output.give(&report)
    }
}
