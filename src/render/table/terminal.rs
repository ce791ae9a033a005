//! A document as plain text with aligned columns.

use unicode_width::UnicodeWidthStr;

use super::{Column, Document, ShownColumn, Table, TableCell};
use crate::render::screen::wrap;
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
    let layout = ColumnWidths::of(table);
    let headings =
        table.columns.iter().map(|column| column.heading.as_deref().unwrap_or("").into());
    let across: usize = layout.0.iter().map(|column| column.width + GUTTER.len()).sum();
    let rule = "─".repeat(across.saturating_sub(GUTTER.len()));
    let mut grid = layout.row(&headings.collect::<Vec<_>>()) + &rule + "\n";
    grid.extend(table.rows.iter().map(|row| layout.row(row)));
    grid
}

/// The place of each column that people see.
pub(super) struct ColumnWidths(Vec<PlacedText>);

struct PlacedText {
    index: usize,
    width: usize,
    most_width: Option<usize>,
    is_set_right: bool,
}

impl ColumnWidths {
    pub(super) fn of(table: &Table) -> Self {
        let position = |ShownColumn { index, heading, numeric }| {
            let Column { least_width, most_width, .. } = table.columns[index];
            let mut placed = PlacedText { index, width: 0, most_width, is_set_right: numeric };
            let lines = table.rows.iter().flat_map(|row| placed.lines(row));
            let least = visible(heading).width().max(least_width);
            placed.width = lines.map(|line| line.width()).fold(least, usize::max);
            placed
        };
        Self(table.shown_columns().into_iter().map(position).collect())
    }

    pub(super) fn row(&self, cells: &[TableCell]) -> String {
        let cells: Vec<_> = self.0.iter().map(|column| column.lines(cells)).collect();
        let mut row = String::new();
        for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            for (column, lines) in self.0.iter().zip(&cells) {
                let text = lines.get(line).map_or("", String::as_str);
                let gap = &*" ".repeat(column.width.saturating_sub(text.width()));
                row.extend(if column.is_set_right {
                    [gap, text, GUTTER]
                } else {
                    [text, gap, GUTTER]
                });
            }
            row.truncate(row.trim_end_matches(' ').len());
            row.push('\n');
        }
        row
    }
}

impl PlacedText {
    fn lines(&self, row: &[TableCell]) -> Vec<String> {
        let text = visible(&row[self.index].shown()).into_owned();
        match self.most_width {
            Some(room) => wrap(&text, room),
            None => vec![text],
        }
    }
}
