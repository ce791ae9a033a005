//! The one shape of every analysis's answer.

use std::collections::HashSet;

use crate::games::Edit;
use crate::render::chart::{Chart, Medium};
use crate::render::table::{Document, Format};

/// The most bars in a chart of changes, which keeps it to a page.
pub(super) const MOST_BARS: usize = 30;

/// What an analysis found.
///
/// ```
/// # use warodds::Loader;
/// use warodds::analysis::{self, Format, Subject};
/// # let duel = "system = 'clash'\nrules.refights = 0
/// #     attacker.general = { strategy = 'B1', will = 4 }
/// #     defender.general = { strategy = 'B1', will = 4 }
/// #     expect = [{ metric = 'attacker.win', min = 0.5 }]";
/// let report = analysis::check(&[Subject::new(Loader::new().parse("duel", duel)?)], None)?;
/// assert!(!report.passed());
/// assert!(report.to_text(Format::Markdown).contains("| at least 50% | 25.00% |"));
/// assert!(report.svg().is_some_and(|chart| chart.contains("<svg")));
/// # Ok::<(), warodds::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Report {
    /// For people: what matters most, in words.
    pub(crate) summary: Document,
    /// For programs: every row, under stable keys.
    pub(crate) data: Document,
    /// The first is the main one.
    pub(crate) charts: Vec<Chart>,
    pub(crate) passed: bool,
    /// Whether the work was stopped before its end.
    pub(crate) is_partial: bool,
    pub(crate) remedies: Vec<Remedy>,
    pub(crate) edition: Option<String>,
}

/// The change that one row of a summary suggests.
#[derive(Clone, Debug)]
pub(crate) struct Remedy {
    /// The key of the table.
    pub(crate) table: &'static str,
    pub(crate) row: usize,
    pub(crate) edits: Vec<Edit>,
}

impl Report {
    /// False if a target was missed, a tolerance broken or no edition found: where the command
    /// would exit 1.
    pub fn passed(&self) -> bool {
        self.passed
    }

    /// What the command would print.
    pub fn to_text(&self, format: Format) -> String {
        let mut bytes = Vec::new();
        self.document(format).write(format, &mut bytes).expect("memory takes any bytes");
        String::from_utf8(bytes).expect("documents are UTF-8")
    }

    /// Its main chart, unless it has nothing to show.
    pub fn svg(&self) -> Option<String> {
        self.charts.first().map(|chart| chart.svg(Medium::File))
    }

    /// The rules file that [`tune`](super::tune()) found or, if it has not passed, its nearest miss.
    pub fn edition(&self) -> Option<&str> {
        self.edition.as_deref()
    }

    pub(crate) fn document(&self, format: Format) -> &Document {
        match format {
            Format::Text | Format::Markdown => &self.summary,
            Format::Csv | Format::Json => &self.data,
        }
    }

    /// One that is whole and has passed. Both documents get each of the `warnings` once.
    pub(crate) fn new(
        [mut summary, mut data]: [Document; 2],
        charts: impl IntoIterator<Item = Chart>,
        warnings: impl IntoIterator<Item = String>,
    ) -> Self {
        let mut seen = HashSet::new();
        summary.warnings.extend(warnings.into_iter().filter(|line| seen.insert(line.clone())));
        data.warnings.clone_from(&summary.warnings);
        let (remedies, edition) = Default::default();
        let charts = charts.into_iter().collect();
        Self { summary, data, charts, passed: true, is_partial: false, remedies, edition }
    }

    /// Says so first, if the work `was_stopped`.
    pub(super) fn partial_if(mut self, was_stopped: bool) -> Self {
        const STOPPED: &str = "Stopped early: this is only what had been finished.";
        if was_stopped {
            self.is_partial = true;
            self.summary.paragraphs.insert(0, STOPPED.into());
            self.data.paragraphs.insert(0, STOPPED.into());
            self.charts.iter_mut().for_each(|chart| chart.subtitle += &format!(" {STOPPED}"));
        }
        self
    }
}

/// Some edits as people read them.
pub(super) fn listed(edits: &[Edit]) -> String {
    edits.iter().map(Edit::to_string).collect::<Vec<_>>().join("; ")
}
