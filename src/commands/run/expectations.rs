//! How a scenario's expectations stand after a run.

use super::labels::describe_cell;
use crate::engine::targets::{Standing, Verdict};
use crate::render::table::{Column, Table};
use crate::render::target::{bounds, label, place, value_cell};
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
        let (expectation, worst) = (&standing.expectation, standing.worst());
        let [passed, cells] =
            [standing.count(Verdict::Passed), standing.cells()].map(|n| grouped(n as u64));
        table.push([
            heading(worst.verdict.word()).into(),
            label(scenario, expectation).into(),
            bounds(expectation).into(),
            value_cell(expectation, worst.measurement),
            match worst.cell {
                Some(cell) => describe_cell(scenario, &scenario.cell(cell).places),
                None => place(scenario, standing, None),
            }
            .into(),
            format!("{passed} of {cells}").into(),
        ]);
    }
    table
}
