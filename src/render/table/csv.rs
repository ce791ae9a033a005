//! A table as CSV that is safe to open in a spreadsheet.

use std::io::{self, Write};

use super::{Cell, Table};
use crate::text::escape;

pub(super) fn write(table: &Table, out: impl Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let keys = table.columns.iter().map(|column| escape::spreadsheet(&column.key).into_owned());
    writer.write_record(keys).map_err(into_io)?;
    for row in &table.rows {
        writer.write_record(row.iter().map(field)).map_err(into_io)?;
    }
    writer.flush()
}

fn field(cell: &Cell) -> String {
    match cell {
        Cell::Text(words) => escape::spreadsheet(words).into_owned(),
        Cell::Integer(value) => value.to_string(),
        Cell::Number { value, .. } if value.is_finite() => ryu::Buffer::new().format(*value).into(),
        Cell::Number { .. } | Cell::Empty | Cell::Absent(_) => String::new(),
    }
}

/// The crate's own conversion loses the kind, by which callers recognise a closed pipe.
fn into_io(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
