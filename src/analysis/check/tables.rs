//! The tables of a check. `docs/reference.md` defines their columns.

use super::{Check, Checked};
use crate::engine::targets::{Judged, Standing, Verdict};
use crate::render::number::Number;
use crate::render::percent::Points;
use crate::render::table::{Column, Table, TableCell};
use crate::render::target::{bounds, place, title, value_cell};
use crate::scenario::Expectation;
use crate::text::words::{Word, grouped};

/// The columns that end each table, for [`form`].
const FORM: [&str; 4] = ["over", "given", "set", "minus"];

/// One row for each target, with its mean or its worst cell.
pub(super) fn expectations(report: &Check) -> Table {
    let own = [
        Column::new("probability", "Worst"),
        Column::data_only("method"),
        Column::new("passed", "Passed"),
        Column::new("cells", "Cells"),
    ];
    let data = ["undecided", "failed", "low", "high", "battles", "cell", "cell_values"];
    let columns = leading_columns()
        .into_iter()
        .chain(own)
        .chain(data.into_iter().chain(FORM).map(Column::data_only));
    let mut table = Table::new("expectations", "", columns);
    for (file, standing) in report.standings() {
        let (worst, count) = (standing.worst(), |verdict| standing.count(verdict));
        let method = if standing.simulated == 0 { "exact" } else { "simulated" };
        let counts = [
            count(Verdict::Passed),
            standing.cells(),
            count(Verdict::Undecided),
            count(Verdict::Failed),
        ];
        let row = leading(file, standing, worst)
            .into_iter()
            .chain([value_cell(&standing.expectation, worst.measurement), method.into()])
            .chain(counts.map(|count| TableCell::Integer(count as i64)))
            .chain(particulars(file, standing, worst))
            .chain(form(&standing.expectation));
        table.push(row);
    }
    table
}

/// One row for each of the worst cells that did not pass.
pub(super) fn cells(report: &Check) -> Table {
    let own = [
        Column::new("probability", "Value"),
        Column::new("excess", "Out by"),
        Column::data_only("low"),
        Column::data_only("high"),
        Column::data_only("battles"),
        Column::data_only("cell"),
        Column::new("cell_values", "Cell"),
    ];
    let columns = leading_columns().into_iter().chain(own).chain(FORM.map(Column::data_only));
    let mut table = Table::new("cells", "Cells that did not pass", columns);
    for (file, standing) in report.standings() {
        let expectation = &standing.expectation;
        for fault in standing.faults() {
            let own = [value_cell(expectation, fault.measurement), excess(expectation, fault)];
            let row = leading(file, standing, fault).into_iter().chain(own);
            table.push(row.chain(particulars(file, standing, fault)).chain(form(expectation)));
        }
    }
    table
}

pub(super) fn errors(report: &Check) -> Table {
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
        Column::new("expectation", "Target"),
        Column::data_only("metric"),
        Column::data_only("where"),
        Column::data_only("min"),
        Column::data_only("max"),
        Column::new("bounds", "Bounds"),
    ]
}

fn leading(file: &Checked, standing: &Standing, judged: &Judged) -> [TableCell; 8] {
    let expectation = &standing.expectation;
    let bound = |bound: Option<f64>| bound.map_or(TableCell::Empty, TableCell::in_full);
    [
        judged.verdict.word().into(),
        file.subject.file.as_str().into(),
        title(expectation).into(),
        expectation.metric.to_string().into(),
        expectation.scope().into(),
        bound(expectation.min),
        bound(expectation.max),
        bounds(expectation).into(),
    ]
}

/// `low`, `high`, `battles`, `cell` and `cell_values`.
fn particulars(file: &Checked, standing: &Standing, judged: &Judged) -> [TableCell; 5] {
    let [low, high] = judged.measurement.likely.map(TableCell::in_full);
    [
        low,
        high,
        judged
            .measurement
            .battles
            .map_or(TableCell::Empty, |battles| TableCell::Integer(battles as i64)),
        judged.cell.map_or(TableCell::Empty, |cell| TableCell::Integer(cell as i64)),
        place(&file.subject.scenario, standing, judged.cell).into(),
    ]
}

fn form(Expectation { over, given, set, minus, .. }: &Expectation) -> [TableCell; 4] {
    [
        Some(over.to_string()),
        given.as_ref().map(ToString::to_string),
        (!set.is_empty()).then(|| set.to_toml()),
        minus.as_ref().map(|minus| minus.to_toml()),
    ]
    .map(|text| text.map_or(TableCell::Empty, TableCell::Text))
}

/// How far a failure is past its bound, which the rounded value may not show.
fn excess(expectation: &Expectation, Judged { measurement, verdict, .. }: &Judged) -> TableCell {
    if let (Verdict::Undecided, Some(battles)) = (verdict, measurement.battles) {
        return TableCell::Absent(format!("unclear after {} battles", grouped(battles)));
    }
    // The verdict has shown that the excess is real, so its margin only chooses the digits.
    let value = measurement.excess(expectation);
    let half_width = measurement.margin().map(|margin| margin.min(value.abs() / 2.0));
    match expectation.metric.is_mean() {
        true => Number { value, half_width }.into(),
        false => Points { value, half_width }.into(),
    }
}
