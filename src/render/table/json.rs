//! A document as JSON, one object a row.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::{Cell, Document, Table};

pub(super) fn write(document: &Document, mut out: impl Write) -> io::Result<()> {
    let tables: Map<_, _> =
        document.tables.iter().map(|table| (table.key.clone(), rows(table))).collect();
    let whole = json!({
        "title": document.title,
        "paragraphs": document.paragraphs,
        "tables": tables,
        "notes": document.notes,
    });
    out.write_all(format!("{whole:#}\n").as_bytes())
}

fn rows(table: &Table) -> Value {
    let object = |row| table.data(row).map(|(key, cell)| (key, value(cell))).collect::<Value>();
    table.rows.iter().map(|row| object(row)).collect()
}

fn value(cell: &Cell) -> Value {
    match cell {
        Cell::Empty | Cell::Absent(_) => Value::Null,
        Cell::Text(text) => json!(text),
        Cell::Flag(flag) => json!(flag),
        Cell::Integer(value) => json!(value),
        Cell::Number { value, .. } => json!(value),
    }
}
