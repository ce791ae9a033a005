//! Faults in the rules in force, over a scenario's grid.

mod finding;
mod probe;
mod readings;
mod remedy;
mod report;
mod survey;
mod wars;

use super::{Report, Subject};
use crate::scenario::Diagnostic;
pub(crate) use finding::FindingKind;
use survey::Survey;

/// Looks for faults in the rules, and for a change that mends each. A large or slow grid is
/// sampled, unless `all_cells` are asked for.
///
/// # Errors
///
/// If the work is stopped before it has found anything.
pub fn review(subject: &Subject, all_cells: bool) -> Result<Report, Diagnostic> {
    Ok(Review::of(subject, all_cells)?.report())
}

/// What a review found in one subject.
#[derive(Debug)]
pub(crate) struct Review<'a> {
    subject: &'a Subject,
    survey: Survey,
}

impl<'a> Review<'a> {
    pub(crate) fn of(subject: &'a Subject, all_cells: bool) -> Result<Self, Diagnostic> {
        let survey = Survey::of(&subject.scenario, &subject.evaluator, all_cells);
        if survey.findings.is_empty() {
            subject.check_running()?;
        }
        Ok(Self { subject, survey })
    }

    /// The kind of each finding.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = FindingKind> {
        self.survey.findings.iter().map(|finding| finding.kind)
    }

    pub(crate) fn report(&self) -> Report {
        let documents = [self.for_people(), self.for_programs()];
        let report = Report::new(documents, self.chart(), self.subject.warnings());
        Report { remedies: self.remedies(), ..report }.partial_if(self.survey.was_stopped)
    }
}
