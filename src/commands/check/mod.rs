//! `warodds check`.

pub(crate) mod judging;
mod junit;

use std::path::PathBuf;

use clap::Args;

use super::common::answer::OutputArgs;
use super::common::options::Found;
use super::common::{Failure, console, meter, subfolders};
use crate::analysis::check::{Check, Checked, nothing_to};
use crate::engine::Evaluator;
use crate::scenario::{Diagnostic, Loader};
use crate::store::OutFile;
use judging::Judging;

/// Check each scenario's targets ([[expect]]), and exit 1 if one is missed
///
/// Odds are exact where they can be. A simulated value that is too near its bound gets more
/// battles, and counts as a failure if that does not settle it.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds check scenarios
  warodds check siege.toml --set rules.damage=margin
  warodds check scenarios --junit balance.xml --format markdown >> \"$GITHUB_STEP_SUMMARY\"")]
pub(crate) struct CheckArgs {
    #[command(flatten)]
    judging: Judging,

    #[command(flatten)]
    output: OutputArgs,

    /// Also write the verdicts to this file, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl CheckArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let evaluator = self.judging.simulation.start_evaluator()?;
        let (found, loader) = self.judging.find()?;
        let inputs = loader.sources(Found::files(&found));
        let junit = self
            .junit
            .as_ref()
            .map(|file| OutFile::claim(file, junit::KIND, &inputs))
            .transpose()?;
        let answer = self.output.claim("check", &inputs)?;

        let check = self.check_all(found, &loader, &evaluator);
        let written = junit.map(|file| file.write(junit::junit(&check).as_bytes(), console::warn));
        let given = answer.give(&check.report());
        written.transpose()?;
        match given {
            Err(Failure::Unmet) if !check.errors.is_empty() => Err(Failure::Reported(2)),
            given => given,
        }
    }

    /// Tells each error as it comes, and carries on.
    fn check_all(
        &self,
        found: Vec<Result<Found, Diagnostic>>,
        loader: &Loader,
        evaluator: &Evaluator,
    ) -> Check {
        let refuse = |error: Diagnostic| {
            let message = error.to_string();
            Failure::from(error).tell();
            message
        };
        // A rules file in a folder yields no scenario.
        let check = |found: Found| {
            let scenario = found.load(loader)?;
            let check = |scenario| {
                let subject = self.judging.simulation.subject(&found.file, scenario, evaluator);
                meter::show(evaluator.progress(), || Checked::of(subject, self.judging.max_battles))
            };
            scenario.map(check).transpose()
        };
        let passed_over = subfolders::passed_over(&self.judging.paths);
        let mut report = Check { passed_over, ..Check::default() };
        for found in found {
            match found.and_then(check) {
                Ok(file) => report.files.extend(file),
                Err(error) => report.errors.push(refuse(error)),
            }
        }
        if report.judged() == 0 && report.errors.is_empty() {
            report.errors.push(refuse(nothing_to("check")));
        }
        report
    }
}
