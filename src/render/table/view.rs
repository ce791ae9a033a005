//! A table as a template reads it.

use std::borrow::Cow;

use serde::Serialize;

use super::{ShownColumn, Table, TableCell};

/// The columns that people see. Each cell is its raw text, and its full value if it is a number.
#[derive(Serialize)]
pub(crate) struct TableView<'a> {
    key: &'a str,
    caption: &'a str,
    columns: Vec<ShownColumn<'a>>,
    rows: Vec<Vec<(Cow<'a, str>, Option<f64>)>>,
}

impl Table {
    pub(crate) fn view(&self) -> TableView<'_> {
        let columns = self.shown_columns();
        let value = |cell: &TableCell| match *cell {
            TableCell::Integer(value) => Some(value as f64),
            TableCell::Number { value, .. } => Some(value),
            _ => None,
        };
        let rows = self.rows.iter().map(|row| {
            let cells = columns.iter().map(|column| &row[column.index]);
            cells.map(|cell| (cell.shown(), value(cell))).collect()
        });
        TableView { key: &self.key, caption: &self.caption, rows: rows.collect(), columns }
    }
}
