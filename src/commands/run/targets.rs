//! How a scenario's targets stand after a run.

use super::labels::describe_cell;
use crate::engine::targets::{Standing, Verdict};
use crate::render::table::{Column, Table, TableCell};
use crate::render::target::{self, bounds, label, place, value_cell};
use crate::scenario::{Diagnostic, Scenario};
use crate::text::words::{Word, counted, grouped, heading};

pub(super) struct Targets<'a> {
    pub(super) scenario: &'a Scenario,
    /// For each in the order of the file, how it stands or why it could not be judged.
    pub(super) standings: Vec<Result<Standing, Diagnostic>>,
}

impl Targets<'_> {
    /// Such as `3 targets: 2 passed, 1 failed.`; `None` if there are none.
    pub(super) fn tally(&self) -> Option<String> {
        let judged = self.standings.iter().flatten();
        let unjudged = (self.standings.len() - judged.clone().count()) as u64;
        Some(match (judged.clone().next(), unjudged) {
            (None, 0) => return None,
            (None, _) => format!("{} could not be judged.", counted(unjudged, "target", "targets")),
            (Some(_), 0) => format!("{}.", target::tally(judged)),
            (Some(_), _) => {
                format!(
                    "{}; {} more could not be judged.",
                    target::tally(judged),
                    grouped(unjudged)
                )
            }
        })
    }

    /// The worst of them, where one that could not be judged is undecided.
    pub(super) fn verdict(&self) -> Option<Verdict> {
        let verdicts = || {
            self.standings
                .iter()
                .map(|one| one.as_ref().map_or(Verdict::Undecided, Standing::verdict))
        };
        let worst_first = [Verdict::Failed, Verdict::Undecided, Verdict::Passed];
        worst_first.into_iter().find(|&verdict| verdicts().any(|own| own == verdict))
    }

    /// A line for each that could not be judged.
    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        let targets = self.scenario.expectations().iter().zip(&self.standings);
        targets.filter_map(|(target, standing)| {
            let (cause, label) = (standing.as_ref().err()?.cause(), label(self.scenario, target));
            Some(format!("the target \"{label}\" could not be judged: {cause}"))
        })
    }

    /// A row for each, with the cell that comes off worst.
    pub(super) fn table(&self) -> Table {
        let scenario = self.scenario;
        let headings: &[&str] = match scenario.cell_count() {
            1 => &["Verdict", "Target", "Bounds", "Value"],
            _ => &["Verdict", "Target", "Bounds", "Worst value", "In cell", "Cells passed"],
        };
        let mut table = Table::new("targets", "", headings.iter().copied().map(Column::shown_only));
        for (target, standing) in scenario.expectations().iter().zip(&self.standings) {
            let (verdict, found) = match standing {
                Ok(standing) => (heading(standing.worst().verdict.word()), self.found(standing)),
                Err(_) => ("Not judged".into(), Vec::new()),
            };
            let about = [verdict, label(scenario, target), bounds(target)].map(TableCell::from);
            table.push(about.into_iter().chain(found));
        }
        table
    }

    fn found(&self, standing: &Standing) -> Vec<TableCell> {
        let (scenario, worst) = (self.scenario, standing.worst());
        let cell = match worst.cell {
            Some(cell) => describe_cell(scenario, &scenario.cell(cell).indices),
            None => place(scenario, standing, None),
        };
        let [passed, cells] =
            [standing.count(Verdict::Passed), standing.cells()].map(|n| grouped(n as u64));
        let value = value_cell(&standing.expectation, worst.measurement);
        vec![value, cell.into(), format!("{passed} of {cells}").into()]
    }
}
