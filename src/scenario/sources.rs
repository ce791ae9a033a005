//! Where a scenario came from.

use std::collections::HashMap;
use std::path::PathBuf;

use super::Scenario;
use super::diagnostic::{Diagnostic, Origin};
use crate::setting::Problem;
use crate::text::path::Path;

#[derive(Clone, Debug)]
pub(super) struct Sources {
    /// The name of its file, without the folder and ending.
    pub(super) stem: String,
    pub(super) files: Vec<PathBuf>,
    /// Its own file.
    pub(super) own: Origin,
    /// Those of its sources that serve many scenarios: editions, and parents with no armies.
    pub(super) rules_files: Vec<Origin>,
    pub(super) editions: Vec<String>,
    pub(super) cases: Option<Origin>,
    /// Each `--set` that picked or changed rows of the cases.
    pub(super) case_overrides: Vec<String>,
    /// Where each value, and each table, was last given.
    pub(super) origins: HashMap<Path, Origin>,
}

impl Scenario {
    /// Every file that it was read from: its own, its parents, any editions and any cases.
    pub(crate) fn sources(&self) -> &[PathBuf] {
        &self.sources.files
    }

    /// The name of the edition that was laid over it, or of each if there were several.
    pub(crate) fn edition_name(&self) -> Option<String> {
        (!self.sources.editions.is_empty()).then(|| self.sources.editions.join(" + "))
    }

    /// The text of its cases file.
    pub(crate) fn cases_csv(&self) -> Option<&str> {
        self.sources.cases.as_ref().map(|cases| &*cases.source.text)
    }

    /// The `PATH=VALUE` of each override that [`Self::cases_csv`] needs, to give the same rows again.
    pub(crate) fn case_overrides(&self) -> &[String] {
        &self.sources.case_overrides
    }

    /// Points a problem at the place where its value, or else the nearest table, was written.
    pub(crate) fn report(&self, problem: Problem) -> Diagnostic {
        let origin = self.origin_of(&problem);
        match origin.filter(|origin| origin.span.is_some() || origin.source.text.is_empty()) {
            Some(origin) => origin.report(problem),
            None => self.sources.own.at(&(0..0)).report(problem),
        }
    }

    /// As [`Self::report`], for a problem that one cell has.
    pub(crate) fn report_in(&self, cell: usize, problem: Problem) -> Diagnostic {
        self.report(problem).in_cell(self.describe(cell))
    }

    /// Whether a problem is with a value that a rules file gave.
    pub(super) fn is_in_a_rules_file(&self, problem: &Problem) -> bool {
        let Some(origin) = self.origin_of(problem) else { return false };
        self.sources.rules_files.iter().any(|file| file.has_same_source(origin))
    }

    fn origin_of(&self, problem: &Problem) -> Option<&Origin> {
        let path = problem.path.as_ref()?;
        let swept = |path: &Path| {
            let unknowns = self.grid.unknowns.iter().flat_map(|unknown| &unknown.axis.columns);
            (self.grid.columns().chain(unknowns))
                .find(|column| path.is_within(&column.reach(self.keys())))
                .map(|column| &column.origin)
        };
        let stored = self.keys().stored_at(path).into_owned();
        let mut outwards =
            [stored].into_iter().chain(std::iter::successors(Some(path.clone()), Path::parent));
        outwards.find_map(|path| swept(&path).or_else(|| self.sources.origins.get(&path)))
    }
}
