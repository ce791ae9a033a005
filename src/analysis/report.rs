//! The one shape of every analysis's answer.

use std::collections::HashSet;

use crate::engine::targets::Verdict;
use crate::games::Edit;
use crate::render::chart::Chart;
use crate::render::table::Document;

/// The most bars in a chart of changes, which keeps it to a page.
pub(super) const MOST_BARS: usize = 30;

/// What an analysis found.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    /// For people: what matters most, in words.
    pub(crate) summary: Document,
    /// For programs: every row, under stable keys.
    pub(crate) data: Document,
    /// The first is the main one.
    pub(crate) charts: Vec<Chart>,
    /// False if a target was missed, a tolerance broken or no edition found.
    pub(crate) passed: bool,
    /// Whether the work was stopped before its end.
    pub(crate) is_partial: bool,
    pub(crate) remedies: Vec<Remedy>,
    /// The rules file that `tune` found or, if it has not passed, its nearest miss.
    pub(crate) edition: Option<String>,
    pub(crate) targets: Vec<TargetRow>,
}

/// The change that one row of a summary suggests.
#[derive(Clone, Debug)]
pub(crate) struct Remedy {
    /// The key of the table.
    pub(crate) table: &'static str,
    pub(crate) row: usize,
    pub(crate) edits: Vec<Edit>,
    /// Whether the finding is gone after the change, or only smaller.
    pub(crate) clears: bool,
}

/// How one target stands.
#[derive(Clone, Debug)]
pub(crate) struct TargetRow {
    /// The index of its subject, and its own among that subject's targets.
    pub(crate) subject: usize,
    pub(crate) index: usize,
    pub(crate) label: String,
    /// Such as "45% to 55%".
    pub(crate) bounds: String,
    /// Its mean, or its value in the worst cell, and that as people read it.
    pub(crate) value: f64,
    pub(crate) shown: String,
    pub(crate) verdict: Verdict,
}

impl Report {
    /// One that is whole and has passed. Both documents get each of the `warnings` once.
    pub(crate) fn new(
        [mut summary, mut data]: [Document; 2],
        charts: impl IntoIterator<Item = Chart>,
        warnings: impl IntoIterator<Item = String>,
    ) -> Self {
        let mut seen = HashSet::new();
        summary.warnings.extend(warnings.into_iter().filter(|line| seen.insert(line.clone())));
        data.warnings.clone_from(&summary.warnings);
        let (remedies, edition, targets) = Default::default();
        let charts = charts.into_iter().collect();
        Self { summary, data, charts, passed: true, is_partial: false, remedies, edition, targets }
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
