//! A document as GitHub-flavoured Markdown.

use super::{Document, ShownColumn, Table, TableCell};
use crate::text::escape::markdown;

pub(super) fn render(document: &Document) -> String {
    let paragraph = |text: &String| markdown(text) + "\n";
    let mut blocks = Vec::new();
    blocks.extend(heading("##", &document.title));
    let warning = |text: &String| format!("> **Warning:** {}\n", markdown(text));
    blocks.extend(document.warnings.iter().map(warning));
    blocks.extend(document.paragraphs.iter().map(paragraph));
    for table in document.tables_with_rows() {
        blocks.extend(heading("###", &table.caption));
        blocks.push(grid(table));
    }
    blocks.extend(document.notes.iter().map(paragraph));
    blocks.join("\n")
}

fn heading(level: &str, text: &str) -> Option<String> {
    (!text.is_empty()).then(|| format!("{level} {}\n", markdown(text)))
}

fn grid(table: &Table) -> String {
    let columns = table.shown_columns();
    let mut grid = line(columns.iter().map(|column| markdown(column.heading)));
    grid += &line(columns.iter().map(|column| if column.numeric { "---:" } else { "---" }.into()));
    grid.extend(table.rows.iter().map(|cells| row(&columns, cells)));
    grid
}

pub(super) fn row(columns: &[ShownColumn], cells: &[TableCell]) -> String {
    line(columns.iter().map(|column| markdown(&cells[column.index].shown())))
}

fn line(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
}
