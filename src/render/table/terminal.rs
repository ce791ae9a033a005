//! A document as plain text with aligned columns.

use comfy_table::{CellAlignment, LineStyle, TableStyle};

use super::{Document, Table};
use crate::text::escape::visible;

const QUIET: TableStyle = TableStyle::new().header_separator(LineStyle::none().fill('─'));

pub(super) fn render(document: &Document) -> String {
    let mut blocks = vec![line(&document.title) + &lines(&document.paragraphs)];
    blocks.extend(document.tables_with_rows().map(|table| line(&table.caption) + &grid(table)));
    blocks.push(lines(&document.notes));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

fn line(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{}\n", visible(text)) }
}

fn lines(texts: &[String]) -> String {
    texts.iter().map(|text| line(text)).collect()
}

fn grid(table: &Table) -> String {
    let columns = table.shown_columns();
    let mut grid = comfy_table::Table::new();
    grid.load_style(QUIET).set_header(columns.iter().map(|column| visible(column.heading)));
    for row in &table.rows {
        grid.add_row(columns.iter().map(|column| visible(&row[column.index].shown()).into_owned()));
    }
    for (position, (drawn, column)) in grid.column_iter_mut().zip(&columns).enumerate() {
        drawn.set_padding((if position == 0 { 0 } else { 2 }, 0));
        if column.numeric {
            drawn.set_cell_alignment(CellAlignment::Right);
        }
    }
    grid.trim_fmt() + "\n"
}
