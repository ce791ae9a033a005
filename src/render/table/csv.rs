//! A table as CSV that is safe to open in a spreadsheet.

use std::io::{self, Write};

use super::{Table, TableCell};
use crate::text::escape;

pub(super) fn write(table: &Table, out: impl Write) -> io::Result<()> {
    let header: Vec<TableCell> =
        table.columns.iter().map(|column| column.key.as_deref().unwrap_or("").into()).collect();
    write_rows(table, [&header].into_iter().chain(&table.rows), out)
}

pub(super) fn write_rows(
    table: &Table,
    rows: impl Iterator<Item: AsRef<[TableCell]>>,
    out: impl Write,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in rows {
        writer
            .write_record(table.data(row.as_ref()).map(|(_, cell)| field(cell)))
            .map_err(into_io)?;
    }
    writer.flush()
}

fn field(cell: &TableCell) -> String {
    match cell {
        TableCell::Text(words) => escape::spreadsheet(words).into_owned(),
        TableCell::Flag(flag) => flag.to_string(),
        TableCell::Integer(value) => value.to_string(),
        TableCell::Number { value, .. } if value.is_finite() => {
            ryu::Buffer::new().format(*value).into()
        }
        TableCell::Number { .. } | TableCell::Empty | TableCell::Absent(_) => String::new(),
    }
}

/// The crate's own conversion loses the kind, by which callers recognise a closed pipe.
fn into_io(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
