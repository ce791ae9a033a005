//! How a scenario's expectations stand after a run.

use super::labels::describe_cell;
use crate::commands::check::checklist::Standing;
use crate::commands::check::report::{bounds, title};
use crate::commands::check::verdict::Verdict;
use crate::render::percent::Percent;
use crate::render::table::{Column, Table};
use crate::scenario::Scenario;
use crate::text::words::{Word, grouped, heading};

/// Such as `Expectations: 2 passed, 1 failed.`; `None` if there are none.
pub(super) fn tally(standings: &[Standing]) -> Option<String> {
    let count = |verdict: &Verdict| {
        let count = standings.iter().filter(|standing| standing.verdict() == *verdict).count();
        (count > 0).then(|| format!("{count} {verdict}"))
    };
    let order = [Verdict::Passed, Verdict::Failed, Verdict::Undecided];
    let counts: Vec<_> = order.iter().filter_map(count).collect();
    (!counts.is_empty()).then(|| format!("Expectations: {}.", counts.join(", ")))
}

/// A row for each expectation, with the cell that comes off worst.
pub(super) fn table(scenario: &Scenario, standings: &[Standing]) -> Table {
    let headings: &[&str] = match scenario.cell_count() {
        1 => &["Verdict", "Expectation", "Bounds", "Value"],
        _ => &["Verdict", "Expectation", "Bounds", "Worst value", "In cell", "Cells passed"],
    };
    let columns = headings.iter().map(|&text| Column::new(text, text));
    let mut table = Table::new("expectations", "", columns);
    for standing in standings {
        let Some(worst) = standing.worst.first() else { continue };
        let [passed, cells] = [standing.passed, standing.cells()].map(|n| grouped(n as u64));
        table.push([
            heading(worst.verdict.word()).into(),
            title(&standing.expectation).into(),
            bounds(&standing.expectation).into(),
            Percent::from(worst.estimate).into(),
            describe_cell(scenario, &scenario.cell(worst.cell).places).into(),
            format!("{passed} of {cells}").into(),
        ]);
    }
    table
}
