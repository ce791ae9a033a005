//! The tables of a comparison. `docs/reference.md` defines their columns.

use super::SIDES;
use crate::analysis::compare::comparison::{Comparison, DifferingInput, Layout, Move};
use crate::render::percent::{Percent, Points};
use crate::render::table::{Column, Table, TableCell};
use crate::text::words::grouped;

/// A longer axis is shown by its ends.
const LISTED_VALUES: usize = 8;

pub(super) fn moves(comparison: &Comparison, moves: &[&Move]) -> Table {
    let columns = axes(&comparison.layout).chain(move_columns(comparison.tolerance));
    let mut table = Table::new("moves", "What moved", columns);
    for moved in moves {
        let labels = comparison.layout.labels(0, moved.cells[0]).map(TableCell::from);
        table.push(labels.chain(move_cells(moved, comparison.tolerance)));
    }
    table
}

pub(super) fn move_columns(tolerance: Option<f64>) -> [Column; 9] {
    [
        Column::data_only("metric"),
        Column::shown_only("Result"),
        Column::new("a", "A"),
        Column::new("b", "B"),
        Column::new("change", "Change"),
        Column::data_only("margin"),
        match tolerance {
            Some(_) => Column::new("tolerance", "Tolerance"),
            None => Column::data_only("tolerance"),
        },
        Column::data_only("cell_a"),
        Column::data_only("cell_b"),
    ]
}

pub(super) fn move_cells(moved: &Move, tolerance: Option<f64>) -> [TableCell; 9] {
    let [a, b] = moved.estimates.map(|estimate| Percent::from(estimate).into());
    let [cell_a, cell_b] = moved.cells.map(|cell| TableCell::Integer(cell as i64));
    let standing = if moved.is_beyond_tolerance { "beyond" } else { "within" };
    [
        moved.metric.to_string().into(),
        moved.metric.label().into(),
        a,
        b,
        Points::from(moved.difference).into(),
        moved.difference.margin.map_or(TableCell::Empty, TableCell::in_full),
        tolerance.map_or(TableCell::Empty, |_| standing.into()),
        cell_a,
        cell_b,
    ]
}

pub(super) fn inputs(comparison: &Comparison) -> Table {
    let mut table = Table::new("inputs", "Inputs that differ", input_columns());
    comparison.layout.inputs.iter().for_each(|input| table.push(input_cells(input)));
    table
}

pub(super) fn input_columns() -> [Column; 4] {
    [
        Column::shown_only("Input"),
        Column::new("path", "Key"),
        Column::new("a", "A"),
        Column::new("b", "B"),
    ]
}

pub(super) fn input_cells(input: &DifferingInput) -> [TableCell; 4] {
    let [a, b] = input.values.each_ref().map(|values| match &values[..] {
        [] => TableCell::Absent("not set".into()),
        [first, second, .., last] if values.len() > LISTED_VALUES => {
            format!("{first}, {second}, …, {last} ({} values)", grouped(values.len() as u64)).into()
        }
        values => values.join(", ").into(),
    });
    [input.label.as_str().into(), input.path.as_str().into(), a, b]
}

pub(super) fn lone_cells(comparison: &Comparison, rows: usize) -> Table {
    let layout = &comparison.layout;
    let own = [Column::new("only_in", "Only in"), Column::new("cell", "Cell")];
    let columns = own.into_iter().chain(axes(layout));
    let mut table = Table::new("unmatched_cells", "Cells with no match", columns);
    let sides = layout.lone_cells.iter().enumerate();
    let cells = sides.flat_map(|(side, cells)| cells.iter().map(move |&cell| (side, cell)));
    for (side, cell) in cells.take(rows) {
        let own = [SIDES[side].into(), TableCell::Integer(cell as i64)];
        table.push(own.into_iter().chain(layout.labels(side, cell).map(TableCell::from)));
    }
    table
}

pub(super) fn lone_metrics(comparison: &Comparison, rows: usize) -> Table {
    let columns = [
        Column::new("only_in", "Only in"),
        Column::new("metric", "Metric"),
        Column::new("cells", "Cells"),
        Column::new("highest", "At most"),
    ];
    let mut table = Table::new("unmatched_metrics", "Metrics with no match", columns);
    let sides = SIDES.into_iter().zip(&comparison.lone_metrics);
    let metrics = sides.flat_map(|(side, metrics)| metrics.iter().map(move |lone| (side, lone)));
    for (side, (metric, lone)) in metrics.take(rows) {
        let (cells, highest) = (TableCell::Integer(lone.cells as i64), Percent::from(lone.highest));
        table.push([side.into(), metric.to_string().into(), cells, highest.into()]);
    }
    table
}

fn axes(layout: &Layout) -> impl Iterator<Item = Column> {
    layout.headings().zip(layout.titles()).map(|(heading, title)| Column::of_axis(heading, title))
}
