//! What `warodds check` found, as a document, a chart and JUnit XML.

mod chart;
mod junit;
mod tables;

use crate::engine::Evaluator;
use crate::engine::targets::{Standing, Verdict};
use crate::render::table::Document;
use crate::render::target::{tally, title};
use crate::scenario::Scenario;
use crate::text::words::{counted, grouped};

/// Every file that a check was pointed at.
#[derive(Debug, Default)]
pub(crate) struct CheckReport {
    pub(crate) files: Vec<CheckedFile>,
    /// The message for each file or folder that could not be checked.
    pub(crate) errors: Vec<String>,
}

/// A scenario, with how each of its expectations stands.
#[derive(Clone, Debug)]
pub(crate) struct CheckedFile {
    pub(crate) file: String,
    pub(crate) scenario: Scenario,
    pub(crate) evaluator: Evaluator,
    pub(crate) standings: Vec<Standing>,
}

impl CheckReport {
    /// The expectations that were judged.
    pub(crate) fn judged(&self) -> usize {
        self.standings().count()
    }

    /// The expectations that failed or are undecided.
    pub(crate) fn unmet(&self) -> usize {
        self.judged() - self.count(Verdict::Passed)
    }

    pub(crate) fn document(&self) -> Document {
        Document {
            title: "Balance check".into(),
            paragraphs: [self.summary()].into_iter().chain(self.method()).collect(),
            tables: vec![tables::expectations(self), tables::cells(self), tables::errors(self)],
            notes: self.notes(),
        }
    }

    pub(crate) fn standings(&self) -> impl Iterator<Item = (&CheckedFile, &Standing)> + Clone {
        self.files.iter().flat_map(|file| file.standings.iter().map(move |one| (file, one)))
    }

    /// The edition that `--rules` laid over the files of its system.
    pub(crate) fn edition(&self) -> Option<String> {
        self.files.iter().find_map(|file| file.scenario.edition_name())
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
        let simulates = |file: &&CheckedFile| file.standings.iter().any(|one| one.simulated > 0);
        let simulated: Vec<_> = (self.files.iter().filter(simulates))
            .map(|file| format!("{} (seed {})", file.file, file.evaluator.engine().seed))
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
                    file.file
                ));
            }
            for standing in &file.standings {
                let about = format!("{}, {}", file.file, title(&standing.expectation));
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

/// What a list of an expectation's faults leaves unsaid.
fn omissions(standing: &Standing) -> impl Iterator<Item = String> {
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
