//! `warodds check`.

pub(crate) mod judging;
pub(crate) mod report;

use std::path::PathBuf;

use clap::Args;

use super::common::Failure;
use super::common::answer::OutputArgs;
use super::common::options::Found;
use crate::engine::Evaluator;
use crate::scenario::{Diagnostic, Loader};
use crate::store::{FileKind, OutFile};
use judging::{Judging, nothing_to};
use report::CheckReport;

const JUNIT: FileKind = FileKind {
    name: "a JUnit report",
    recognises: |start| start.starts_with('<') && start.contains("<testsuite"),
};

/// Check each scenario's [[expect]] bounds, and exit 1 if one does not hold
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
        let evaluator = self.judging.start()?;
        let (found, loader) = self.judging.find()?;
        let inputs = loader.sources(Found::files(&found));
        let junit =
            self.junit.as_ref().map(|file| OutFile::claim(file, JUNIT, &inputs)).transpose()?;
        let answer = self.output.claim("check", &inputs)?;

        let report = self.check_all(found, &loader, &evaluator);
        let written = junit.map(|file| file.write(report.junit().as_bytes()));
        answer.give(&report.document(), report.chart())?;
        written.transpose()?;
        match (report.errors.len(), report.unmet()) {
            (0, 0) => Ok(()),
            (0, _) => Err(Failure::Unmet),
            _ => Err(Failure::Reported(2)),
        }
    }

    /// Tells each error as it comes, and carries on.
    fn check_all(
        &self,
        found: Vec<Result<Found, Diagnostic>>,
        loader: &Loader,
        evaluator: &Evaluator,
    ) -> CheckReport {
        let refuse = |error: Diagnostic| {
            let message = error.to_string();
            Failure::from(error).tell();
            message
        };
        // A rules file in a folder yields no scenario.
        let check = |found: Found| {
            let scenario = found.load(loader)?;
            scenario.map(|scenario| self.judging.check(&found, scenario, evaluator)).transpose()
        };
        let mut report = CheckReport::default();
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
