//! A document as plain text with aligned columns.

use unicode_width::UnicodeWidthStr;

use super::{Cell, Document, Table};
use crate::text::escape::visible;

const GUTTER: &str = "  ";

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
    let layout = Layout::of(table);
    let headings =
        table.columns.iter().map(|column| column.heading.as_deref().unwrap_or("").into());
    let across: usize = layout.0.iter().map(|column| column.width + GUTTER.len()).sum();
    let rule = "─".repeat(across.saturating_sub(GUTTER.len()));
    let mut grid = layout.row(&headings.collect::<Vec<_>>()) + &rule + "\n";
    grid.extend(table.rows.iter().map(|row| layout.row(row)));
    grid
}

/// The place of each column that people see.
pub(super) struct Layout(Vec<Placed>);

struct Placed {
    index: usize,
    width: usize,
    is_set_right: bool,
}

impl Layout {
    pub(super) fn of(table: &Table) -> Self {
        let place = |column: super::ShownColumn| {
            let cells = table.rows.iter().map(|row| visible(&row[column.index].shown()).width());
            let least =
                visible(column.heading).width().max(table.columns[column.index].least_width);
            let width = cells.fold(least, usize::max);
            Placed { index: column.index, width, is_set_right: column.numeric }
        };
        Self(table.shown_columns().into_iter().map(place).collect())
    }

    pub(super) fn row(&self, cells: &[Cell]) -> String {
        let mut line = String::new();
        for &Placed { index, width, is_set_right } in &self.0 {
            let shown = cells[index].shown();
            let text = visible(&shown);
            let gap = " ".repeat(width.saturating_sub(text.width()));
            line.extend(if is_set_right { [&gap, &*text, GUTTER] } else { [&*text, &gap, GUTTER] });
        }
        line.truncate(line.trim_end().len());
        line + "\n"
    }
}
