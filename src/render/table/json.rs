//! A document as JSON, one object a row.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::{Document, Table, TableCell};

pub(super) fn write(document: &Document, mut out: impl Write) -> io::Result<()> {
    let tables: Map<_, _> =
        document.tables.iter().map(|table| (table.key.clone(), rows(table))).collect();
    let whole = json!({
        "title": document.title,
        "paragraphs": document.paragraphs,
        "tables": tables,
        "notes": document.notes,
        "warnings": document.warnings,
    });
    out.write_all(format!("{whole:#}\n").as_bytes())
}

fn rows(table: &Table) -> Value {
    let object = |row| table.data(row).map(|(key, cell)| (key, value(cell))).collect::<Value>();
    table.rows.iter().map(|row| object(row)).collect()
}

fn value(cell: &TableCell) -> Value {
    match cell {
        TableCell::Empty | TableCell::Absent(_) => Value::Null,
        TableCell::Text(text) => json!(text),
        TableCell::Flag(flag) => json!(flag),
        TableCell::Integer(value) => json!(value),
        TableCell::Number { value, .. } => json!(value),
    }
}
