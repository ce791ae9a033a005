//! The tables of a comparison. `docs/ci.md` defines their columns.

use super::SIDES;
use crate::commands::compare::comparison::{Comparison, Layout};
use crate::render::percent::{Percent, Points};
use crate::render::table::{Cell, Column, Table};
use crate::text::words::grouped;

/// A longer axis is shown by its ends.
const LISTED_VALUES: usize = 8;

pub(super) fn moves(comparison: &Comparison, rows: usize) -> Table {
    let tolerance = match comparison.tolerance {
        Some(_) => Column::new("tolerance", "Tolerance"),
        None => Column::data_only("tolerance"),
    };
    let own = [
        Column::new("metric", "Metric"),
        Column::new("a", "A"),
        Column::new("b", "B"),
        Column::new("change", "Change"),
        Column::data_only("margin"),
        tolerance,
        Column::data_only("cell_a"),
        Column::data_only("cell_b"),
    ];
    let mut table = Table::new("moves", "What moved", axes(&comparison.layout).chain(own));
    for moved in comparison.moves.iter().take(rows) {
        let [a, b] = moved.estimates.map(|estimate| Percent::from(estimate).into());
        let standing =
            if comparison.is_beyond_tolerance(moved.difference) { "beyond" } else { "within" };
        let own = [
            moved.metric.to_string().into(),
            a,
            b,
            Points::from(moved.difference).into(),
            moved.difference.margin.map_or(Cell::Empty, Cell::in_full),
            comparison.tolerance.map_or(Cell::Empty, |_| standing.into()),
        ];
        let labels = comparison.layout.labels(0, moved.cells[0]).map(Cell::from);
        table.push(labels.chain(own).chain(moved.cells.map(|cell| Cell::Integer(cell as i64))));
    }
    table
}

pub(super) fn inputs(comparison: &Comparison) -> Table {
    let columns = [Column::new("path", "Input"), Column::new("a", "A"), Column::new("b", "B")];
    let mut table = Table::new("inputs", "Inputs that differ", columns);
    let shown = |values: &Vec<String>| match &values[..] {
        [] => Cell::Absent("not set".into()),
        [first, second, .., last] if values.len() > LISTED_VALUES => {
            format!("{first}, {second}, …, {last} ({} values)", grouped(values.len() as u64)).into()
        }
        values => values.join(", ").into(),
    };
    for input in &comparison.layout.inputs {
        table.push([input.path.as_str().into()].into_iter().chain(input.values.iter().map(shown)));
    }
    table
}

pub(super) fn lone_cells(comparison: &Comparison, rows: usize) -> Table {
    let layout = &comparison.layout;
    let own = [Column::new("only_in", "Only in"), Column::new("cell", "Cell")];
    let columns = own.into_iter().chain(axes(layout));
    let mut table = Table::new("unmatched_cells", "Cells with no match", columns);
    let sides = layout.lone_cells.iter().enumerate();
    let cells = sides.flat_map(|(side, cells)| cells.iter().map(move |&cell| (side, cell)));
    for (side, cell) in cells.take(rows) {
        let own = [SIDES[side].into(), Cell::Integer(cell as i64)];
        table.push(own.into_iter().chain(layout.labels(side, cell).map(Cell::from)));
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
        let (cells, highest) = (Cell::Integer(lone.cells as i64), Percent::from(lone.highest));
        table.push([side.into(), metric.to_string().into(), cells, highest.into()]);
    }
    table
}

fn axes(layout: &Layout) -> impl Iterator<Item = Column> {
    layout.headings().map(|heading| Column::new(heading, heading))
}
