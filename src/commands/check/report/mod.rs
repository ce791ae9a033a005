//! What `warodds check` found, as a document, a chart and JUnit XML.

mod chart;
mod junit;
mod tables;

use std::fmt::Write;

use super::checklist::{Reading, Standing};
use super::verdict::Verdict;
use crate::render::percent::{Percent, as_written};
use crate::render::table::Document;
use crate::scenario::{Expectation, Scenario};
use crate::text::words::{Word, counted, grouped};

/// Every file that a check was pointed at.
#[derive(Debug, Default)]
pub(crate) struct CheckReport {
    pub(crate) files: Vec<CheckedFile>,
    /// The message for each file or folder that could not be checked.
    pub(crate) errors: Vec<String>,
}

/// A scenario, with how each of its expectations stands.
#[derive(Debug)]
pub(crate) struct CheckedFile {
    pub(crate) file: String,
    pub(crate) scenario: Scenario,
    pub(crate) seed: u64,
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
            paragraphs: [self.summary()].into_iter().chain(self.basis()).collect(),
            tables: vec![tables::expectations(self), tables::cells(self), tables::errors(self)],
            notes: self.notes(),
        }
    }

    fn standings(&self) -> impl Iterator<Item = (&CheckedFile, &Standing)> {
        self.files.iter().flat_map(|file| file.standings.iter().map(move |one| (file, one)))
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.standings().filter(|(_, standing)| standing.verdict() == verdict).count()
    }

    fn summary(&self) -> String {
        let mut summary = counted(self.judged() as u64, "expectation", "expectations");
        let counts = Verdict::ALL.iter().map(|&verdict| (self.count(verdict), verdict));
        for (place, (count, verdict)) in counts.filter(|&(count, _)| count > 0).enumerate() {
            let mark = if place == 0 { ':' } else { ',' };
            let _ = write!(summary, "{mark} {} {verdict}", grouped(count as u64));
        }
        match self.errors.len() {
            0 => format!("{summary}."),
            errors => format!("{summary}. {}.", counted(errors as u64, "error", "errors")),
        }
    }

    fn basis(&self) -> Option<String> {
        let simulates = |file: &&CheckedFile| file.standings.iter().any(|one| one.simulated > 0);
        let simulated: Vec<_> = (self.files.iter().filter(simulates))
            .map(|file| format!("{} (seed {})", file.file, file.seed))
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

/// An expectation's name, or else what it is about.
pub(crate) fn title(expectation: &Expectation) -> String {
    expectation.name.clone().unwrap_or_else(|| match expectation.scope().as_str() {
        "" => expectation.metric.to_string(),
        scope => format!("{} where {scope}", expectation.metric),
    })
}

pub(crate) fn bounds(expectation: &Expectation) -> String {
    match (expectation.min.map(as_written), expectation.max.map(as_written)) {
        (Some(min), Some(max)) if min == max => format!("exactly {min}"),
        (Some(min), Some(max)) => format!("{min} to {max}"),
        (Some(min), None) => format!("at least {min}"),
        (None, max) => format!("at most {}", max.unwrap_or_default()),
    }
}

/// The cells that did not pass, as far as they are remembered.
fn faults(standing: &Standing) -> impl Iterator<Item = &Reading> {
    standing.worst.iter().filter(|reading| reading.verdict != Verdict::Passed)
}

/// What a list of an expectation's [`faults`] leaves unsaid.
fn omissions(standing: &Standing) -> impl Iterator<Item = String> {
    let (listed, unmet) = (faults(standing).count(), standing.cells() - standing.passed);
    let unlisted = (listed < unmet).then(|| {
        format!(
            "the worst {listed} of {} cells that did not pass are listed",
            grouped(unmet as u64)
        )
    });
    let lacking = (standing.lacking > 0).then(|| {
        let cells = counted(standing.lacking as u64, "cell does", "cells do");
        format!("{cells} not define {}, and went unjudged", standing.expectation.metric)
    });
    unlisted.into_iter().chain(lacking)
}

fn value(reading: &Reading) -> Percent {
    reading.estimate.into()
}
