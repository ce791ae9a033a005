//! A table as a template reads it.

use std::borrow::Cow;

use serde::Serialize;

use super::{Cell, ShownColumn, Table};

/// The columns that people see. Each cell is its raw text, and its full value if it is a number.
#[derive(Serialize)]
pub(crate) struct View<'a> {
    caption: &'a str,
    columns: Vec<ShownColumn<'a>>,
    rows: Vec<Vec<(Cow<'a, str>, Option<f64>)>>,
}

impl Table {
    pub(crate) fn view(&self) -> View<'_> {
        let columns = self.shown_columns();
        let value = |cell: &Cell| match *cell {
            Cell::Integer(value) => Some(value as f64),
            Cell::Number { value, .. } => Some(value),
            _ => None,
        };
        let rows = self.rows.iter().map(|row| {
            let cells = columns.iter().map(|column| &row[column.index]);
            cells.map(|cell| (cell.shown(), value(cell))).collect()
        });
        View { caption: &self.caption, rows: rows.collect(), columns }
    }
}
