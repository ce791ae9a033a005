//! Whether each scenario's targets hold.

mod chart;
mod tables;

use super::{Report, Subject};
use crate::engine::targets::{self, Standing, Verdict};
use crate::render::table::Document;
use crate::render::target::{tally, title};
use crate::scenario::Diagnostic;
use crate::setting::Problem;
use crate::text::words::{counted, grouped};

/// Judges every target of some subjects. A simulated value that is too near its bound gets more
/// battles: up to `most_battles`, or by default 256 times as many.
///
/// # Errors
///
/// If no subject has a target, or one cannot be judged in any cell.
pub fn check(subjects: &[Subject], most_battles: Option<u64>) -> Result<Report, Diagnostic> {
    let mut check = Check::default();
    for subject in subjects {
        match Checked::of(subject.clone(), most_battles) {
            Ok(file) => check.files.push(file),
            Err(_) if subject.evaluator.is_stopped() && check.judged() > 0 => {
                return Ok(Report { passed: false, ..check.report() }.partial_if(true));
            }
            Err(error) => return Err(error),
        }
    }
    if check.judged() == 0 { Err(nothing_to("check")) } else { Ok(check.report()) }
}

/// The error where no scenario has a target. `verb` is what was asked for.
pub(crate) fn nothing_to(verb: &str) -> Diagnostic {
    Problem::new(format!("there is nothing to {verb}: no scenario has an [[expect]]"))
        .help("add [[expect]] with a metric, such as \"attacker.win\", and a min or a max")
        .into()
}

/// Every file that a check was pointed at.
#[derive(Debug, Default)]
pub(crate) struct Check {
    pub(crate) files: Vec<Checked>,
    /// The message for each file or folder that could not be checked.
    pub(crate) errors: Vec<String>,
    /// A line for each folder of scenarios that was not looked into.
    pub(crate) passed_over: Vec<String>,
}

/// A subject, with how each of its targets stands.
#[derive(Clone, Debug)]
pub(crate) struct Checked {
    pub(crate) subject: Subject,
    pub(crate) standings: Vec<Standing>,
}

impl Checked {
    pub(crate) fn of(subject: Subject, most_battles: Option<u64>) -> Result<Self, Diagnostic> {
        let standings = targets::judge_all(&subject.scenario, &subject.evaluator, most_battles);
        subject.check_running()?;
        Ok(Self { subject, standings: standings? })
    }
}

impl Check {
    pub(crate) fn report(&self) -> Report {
        let document = self.document();
        let report = Report::new([document.clone(), document], self.chart(), self.warnings());
        let passed = self.unmet() == 0 && self.errors.is_empty();
        Report { passed, ..report }
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        self.files.iter().flat_map(|file| file.subject.warnings()).chain(self.passed_over.clone())
    }

    /// The targets that were judged.
    pub(crate) fn judged(&self) -> usize {
        self.standings().count()
    }

    /// The targets that failed or are undecided.
    pub(crate) fn unmet(&self) -> usize {
        self.judged() - self.count(Verdict::Passed)
    }

    fn document(&self) -> Document {
        Document {
            title: "Balance check".into(),
            paragraphs: [self.summary()].into_iter().chain(self.method()).collect(),
            tables: vec![tables::expectations(self), tables::cells(self), tables::errors(self)],
            notes: self.notes(),
            ..Document::default()
        }
    }

    pub(crate) fn standings(&self) -> impl Iterator<Item = (&Checked, &Standing)> + Clone {
        self.files.iter().flat_map(|file| file.standings.iter().map(move |one| (file, one)))
    }

    /// The edition that `--rules` laid over the files of its system.
    pub(crate) fn edition(&self) -> Option<String> {
        self.files.iter().find_map(|file| file.subject.scenario.edition_name())
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.standings().filter(|(_, standing)| standing.verdict() == verdict).count()
    }

    fn summary(&self) -> String {
        let mut summary = tally(self.standings().map(|(_, standing)| standing));
        summary.extend(self.edition().map(|edition| format!(", under the edition {edition}")));
        match self.errors.len() {
            0 => format!("{summary}."),
            errors => format!("{summary}. {}.", counted(errors as u64, "error", "errors")),
        }
    }

    /// Which odds are exact and which simulated; `None` if nothing was judged.
    pub(crate) fn method(&self) -> Option<String> {
        let simulates = |file: &&Checked| file.standings.iter().any(|one| one.simulated > 0);
        let simulated: Vec<_> = (self.files.iter().filter(simulates))
            .map(|file| {
                format!("{} (seed {})", file.subject.file, file.subject.evaluator.engine().seed)
            })
            .collect();
        let any_solved =
            self.standings().any(|(_, standing)| standing.simulated < standing.cells());
        match (simulated.join(", "), any_solved) {
            (files, false) if files.is_empty() => None,
            (files, true) if files.is_empty() => Some("All odds are exact.".into()),
            (files, false) => Some(format!("Odds are simulated: {files}.")),
            (files, true) => Some(format!("Odds are exact, except those simulated for {files}.")),
        }
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for file in &self.files {
            if file.standings.is_empty() {
                notes.push(format!(
                    "{} has no [[expect]], so nothing in it was checked.",
                    file.subject.file
                ));
            }
            for standing in &file.standings {
                let about = format!("{}, {}", file.subject.file, title(&standing.expectation));
                notes.extend(omissions(standing).map(|omission| format!("{about}: {omission}.")));
            }
        }
        if self.count(Verdict::Undecided) > 0 {
            notes.push(
                "Undecided counts as failed: the odds are too near a bound for simulation to tell. \
                 Move the bound, or raise --max-battles."
                    .into(),
            );
        }
        notes
    }
}

/// What a list of a target's faults leaves unsaid.
pub(crate) fn omissions(standing: &Standing) -> impl Iterator<Item = String> {
    let Standing { expectation, lacking, .. } = standing;
    let listed = standing.faults().count();
    let unmet = standing.cells() - standing.count(Verdict::Passed);
    let unlisted = (listed < unmet && standing.worst().cell.is_some()).then(|| {
        let unmet = grouped(unmet as u64);
        format!("the worst {listed} of {unmet} cells that did not pass are listed")
    });
    let lacking = (*lacking > 0).then(|| {
        let cells = counted(*lacking as u64, "cell does", "cells do");
        let given = expectation.given.as_ref().map(|win| format!(" given {win}"));
        let (metric, given) = (&expectation.metric, given.unwrap_or_default());
        format!("{cells} not define {metric}{given}, and went unjudged")
    });
    unlisted.into_iter().chain(lacking)
}
