//! The tables of a check. `docs/ci.md` defines their columns.

use super::{CheckReport, CheckedFile, bounds, faults, title, value};
use crate::commands::check::checklist::{Reading, Standing};
use crate::commands::check::verdict::Verdict;
use crate::render::percent::Points;
use crate::render::table::{Cell, Column, Table};
use crate::text::words::{Word, grouped};

/// One row for each expectation, with the reading of its worst cell.
pub(super) fn expectations(report: &CheckReport) -> Table {
    let own = [
        Column::new("probability", "Worst"),
        Column::data_only("method"),
        Column::new("passed", "Passed"),
        Column::new("cells", "Cells"),
    ];
    let data = ["undecided", "failed", "low", "high", "battles", "cell", "cell_values"];
    let columns = leading_columns().into_iter().chain(own).chain(data.map(Column::data_only));
    let mut table = Table::new("expectations", "", columns);
    for (file, standing) in report.standings() {
        let Some(worst) = standing.worst.first() else { continue };
        let method = if standing.simulated == 0 { "exact" } else { "simulated" };
        let counts = [standing.passed, standing.cells(), standing.undecided, standing.failed];
        let row = leading(file, standing, worst)
            .into_iter()
            .chain([value(worst).into(), method.into()])
            .chain(counts.map(|count| Cell::Integer(count as i64)))
            .chain(particulars(file, worst));
        table.push(row);
    }
    table
}

/// One row for each of the worst cells that did not pass.
pub(super) fn cells(report: &CheckReport) -> Table {
    let own = [
        Column::new("probability", "Value"),
        Column::new("excess", "Out by"),
        Column::data_only("low"),
        Column::data_only("high"),
        Column::data_only("battles"),
        Column::data_only("cell"),
        Column::new("cell_values", "Cell"),
    ];
    let columns = leading_columns().into_iter().chain(own);
    let mut table = Table::new("cells", "Cells that did not pass", columns);
    for (file, standing) in report.standings() {
        for reading in faults(standing) {
            let own = [value(reading).into(), excess(standing, reading)];
            let row = leading(file, standing, reading).into_iter().chain(own);
            table.push(row.chain(particulars(file, reading)));
        }
    }
    table
}

pub(super) fn errors(report: &CheckReport) -> Table {
    let mut table = Table::new("errors", "Not checked", [Column::new("error", "Error")]);
    for error in &report.errors {
        table.push([error.lines().next().unwrap_or_default().into()]);
    }
    table
}

fn leading_columns() -> [Column; 8] {
    [
        Column::new("verdict", "Verdict"),
        Column::new("file", "File"),
        Column::new("expectation", "Expectation"),
        Column::data_only("metric"),
        Column::data_only("where"),
        Column::data_only("min"),
        Column::data_only("max"),
        Column::new("bounds", "Bounds"),
    ]
}

fn leading(file: &CheckedFile, standing: &Standing, reading: &Reading) -> [Cell; 8] {
    let expectation = &standing.expectation;
    let bound = |bound: Option<f64>| bound.map_or(Cell::Empty, Cell::in_full);
    [
        reading.verdict.word().into(),
        file.file.as_str().into(),
        title(expectation).into(),
        expectation.metric.to_string().into(),
        expectation.scope().into(),
        bound(expectation.min),
        bound(expectation.max),
        bounds(expectation).into(),
    ]
}

/// `low`, `high`, `battles`, `cell` and `cell_values`.
fn particulars(file: &CheckedFile, reading: &Reading) -> [Cell; 5] {
    let (low, high) = reading.estimate.interval();
    [
        Cell::in_full(low),
        Cell::in_full(high),
        reading.estimate.battles().map_or(Cell::Empty, |battles| Cell::Integer(battles as i64)),
        Cell::Integer(reading.cell as i64),
        file.scenario.describe(reading.cell).unwrap_or_default().into(),
    ]
}

/// How far a failure is past its bound, which the rounded value may not show.
fn excess(standing: &Standing, reading: &Reading) -> Cell {
    let (expectation, percent) = (&standing.expectation, value(reading));
    let nearest =
        percent.value.clamp(expectation.min.unwrap_or(0.0), expectation.max.unwrap_or(1.0));
    let excess = percent.value - nearest;
    match (reading.verdict, reading.estimate.battles()) {
        (Verdict::Undecided, Some(battles)) => {
            Cell::Absent(format!("unclear after {} battles", grouped(battles)))
        }
        // The verdict has shown that the excess is real, so its margin only chooses the digits.
        _ => {
            let half_width = percent.half_width.map(|margin| margin.min(excess.abs() / 2.0));
            Points { value: excess, half_width }.into()
        }
    }
}
