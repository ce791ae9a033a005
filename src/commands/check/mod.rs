//! `warodds check`.

pub(crate) mod checklist;
pub(crate) mod report;
pub(crate) mod settle;
pub(crate) mod verdict;

use std::path::PathBuf;

use clap::Args;

use super::common::Failure;
use super::common::answer::Output;
use super::common::options::{Found, Overrides, Simulation, count};
use crate::dice::sliced::InstructionSet;
use crate::games::MAX_BATTLES;
use crate::scenario::{Diagnostic, Loader};
use crate::setting::Problem;
use crate::store::{FileKind, OutFile};
use report::{CheckReport, CheckedFile};
use settle::settle;

/// By default a cell in doubt gets this many times its battles, for an interval 16 times narrower.
const PATIENCE: u64 = 256;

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
pub(crate) struct Check {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    overrides: Overrides,

    #[command(flatten)]
    output: Output,

    /// Also write the verdicts to this file, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    #[command(flatten)]
    simulation: Simulation,

    /// The most battles for a cell that stays in doubt [default: 256 times --battles]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = count(1, MAX_BATTLES))]
    max_battles: Option<u64>,
}

impl Check {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let instruction_set = self.simulation.start()?;
        let found = Found::all(&self.paths);
        let loader = self.overrides.loader().for_many(Found::files(&found))?;
        let inputs = loader.sources(Found::files(&found));
        let junit =
            self.junit.as_ref().map(|file| OutFile::claim(file, JUNIT, &inputs)).transpose()?;
        let answer = self.output.claim("check", &inputs)?;

        let report = self.check_all(found, &loader, instruction_set);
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
        instruction_set: InstructionSet,
    ) -> CheckReport {
        let refuse = |error: Diagnostic| {
            let message = error.to_string();
            Failure::from(error).tell();
            message
        };
        let mut report = CheckReport::default();
        for found in found {
            match found.and_then(|found| self.check_one(&found, loader, instruction_set)) {
                Ok(file) => report.files.extend(file),
                Err(error) => report.errors.push(refuse(error)),
            }
        }
        if report.judged() == 0 && report.errors.is_empty() {
            let problem = Problem::new("there is nothing to check: no scenario has an [[expect]]")
                .help("add [[expect]] with a metric, such as \"attacker.win\", and a min or a max");
            report.errors.push(refuse(problem.into()));
        }
        report
    }

    /// `None` for a rules file in a folder.
    fn check_one(
        &self,
        found: &Found,
        loader: &Loader,
        instruction_set: InstructionSet,
    ) -> Result<Option<CheckedFile>, Diagnostic> {
        let Some(scenario) = found.load(loader)? else { return Ok(None) };
        let engine = self.simulation.of(&scenario, instruction_set).engine();
        let patient = MAX_BATTLES.min(engine.method.most_battles() * PATIENCE);
        let standings = settle(&scenario, engine, self.max_battles.unwrap_or(patient))?;
        let file = found.file.display().to_string();
        Ok(Some(CheckedFile { file, scenario, seed: engine.seed, standings }))
    }
}
