//! A command's answer as a document of tables, rendered for people or for programs.

mod csv;
pub(crate) mod figures;
mod json;
mod markdown;
mod terminal;
#[cfg(test)]
mod tests;
mod view;

use std::borrow::Cow;
use std::io::{self, Write};

use super::percent::{Percent, Points};

/// How a report is written.
///
/// ```
/// # use warodds::Loader;
/// use warodds::analysis::{self, Format, Subject};
/// # let duel = "system = 'clash'\nrules.refights = 0
/// #     attacker.general = { strategy = 'B1', will = 4 }
/// #     defender.general = { strategy = 'B1', will = 4 }
/// #     expect = [{ metric = 'attacker.win', min = 0.5 }]";
/// let report = analysis::check(&[Subject::new(Loader::new().parse("duel", duel)?)], None)?;
/// assert!(report.to_text(Format::Csv).starts_with("verdict,file,"));
/// # Ok::<(), warodds::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(not(feature = "page"), allow(unreachable_pub))]
pub enum Format {
    /// Aligned columns for a terminal.
    Text,
    /// GitHub-flavoured Markdown.
    Markdown,
    /// The first table alone, with keys for a header and numbers in full.
    Csv,
    /// `{"title", "paragraphs", "tables": {KEY: [{COLUMN: value}]}, "notes", "warnings"}`.
    Json,
}

/// A title, paragraphs, tables and notes, in that order. All text is given raw: each format
/// makes it harmless in its own way.
#[derive(Clone, Debug, Default)]
pub(crate) struct Document {
    /// Left out when empty.
    pub(crate) title: String,
    /// What may make the figures other than was meant. Markdown and JSON have them; text does not,
    /// because a terminal has been told already.
    pub(crate) warnings: Vec<String>,
    /// Shown before the tables.
    pub(crate) paragraphs: Vec<String>,
    /// The first is the main one. People are not shown a table with no rows.
    pub(crate) tables: Vec<Table>,
    /// Shown after the tables.
    pub(crate) notes: Vec<String>,
}

impl Document {
    /// Writes the document as UTF-8, failing only if `out` does.
    pub(crate) fn write(&self, format: Format, mut out: impl Write) -> io::Result<()> {
        match format {
            Format::Text => out.write_all(terminal::render(self).as_bytes()),
            Format::Markdown => out.write_all(markdown::render(self).as_bytes()),
            Format::Csv => self.tables.first().map_or(Ok(()), |table| csv::write(table, out)),
            Format::Json => json::write(self, out),
        }
    }

    fn tables_with_rows(&self) -> impl Iterator<Item = &Table> {
        self.tables.iter().filter(|table| !table.rows.is_empty())
    }
}

/// Rows of typed cells under named columns.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    key: String,
    caption: String,
    columns: Vec<Column>,
    rows: Vec<Vec<TableCell>>,
}

impl Table {
    /// An empty table that programs know as `key` and people as `caption`, which may be empty.
    pub(crate) fn new(
        key: impl Into<String>,
        caption: impl Into<String>,
        columns: impl IntoIterator<Item = Column>,
    ) -> Self {
        let mut columns: Vec<_> = columns.into_iter().collect();
        let own = columns.iter().filter(|column| !column.is_an_axis);
        let own: Vec<_> = own.filter_map(|column| column.key.clone()).collect();
        for column in columns.iter_mut().filter(|column| column.is_an_axis) {
            column.key = column.key.as_ref().map(|key| axis_key(key, &own));
        }
        Self { key: key.into(), caption: caption.into(), columns, rows: Vec::new() }
    }

    /// Adds a row, cut or filled with empty cells to the number of columns.
    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = TableCell>) {
        let cells = row.into_iter().chain(std::iter::repeat(TableCell::Empty));
        self.rows.push(cells.take(self.columns.len()).collect());
    }

    /// Carries on a table that was the last thing written, without keeping the rows. Each must
    /// have a cell for every column. JSON cannot be carried on.
    pub(crate) fn write_more(
        &self,
        format: Format,
        mut rows: impl Iterator<Item = Vec<TableCell>>,
        mut out: impl Write,
    ) -> io::Result<()> {
        let (layout, columns) = (terminal::ColumnWidths::of(self), self.shown_columns());
        let mut write = |line: String| out.write_all(line.as_bytes());
        match format {
            Format::Text => rows.try_for_each(|row| write(layout.row(&row))),
            Format::Markdown => rows.try_for_each(|row| write(markdown::row(&columns, &row))),
            Format::Csv => csv::write_rows(self, rows, out),
            Format::Json => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    /// The keys and cells of a row that programs get.
    fn data<'a>(&'a self, row: &'a [TableCell]) -> impl Iterator<Item = (&'a str, &'a TableCell)> {
        self.columns
            .iter()
            .zip(row)
            .filter_map(|(column, cell)| Some((column.key.as_deref()?, cell)))
    }

    /// The columns that people see.
    fn shown_columns(&self) -> Vec<ShownColumn<'_>> {
        let columns = self.columns.iter().enumerate();
        columns
            .filter_map(|(index, column)| {
                let numeric = self.rows.iter().any(|row| row[index].is_numeric());
                Some(ShownColumn { index, heading: column.heading.as_deref()?, numeric })
            })
            .collect()
    }
}

/// The key of a column for the user's axis `name`, beside the table's `own` columns: the name
/// itself, or `axis.NAME` if one of those has it. Case does not count, as it does not in a database.
pub(crate) fn axis_key(name: &str, own: impl IntoIterator<Item: AsRef<str>>) -> String {
    // An axis that is itself called `axis.tier` must make way in its turn.
    let bare = name.trim_start_matches("axis.");
    let is_taken = own.into_iter().any(|own| own.as_ref().eq_ignore_ascii_case(bare));
    if is_taken { format!("axis.{name}") } else { name.into() }
}

#[derive(serde::Serialize)]
struct ShownColumn<'a> {
    index: usize,
    heading: &'a str,
    numeric: bool,
}

/// A column's stable key, for CSV and JSON, and its heading, for people.
#[derive(Clone, Debug, Default)]
pub(crate) struct Column {
    key: Option<String>,
    heading: Option<String>,
    is_an_axis: bool,
    /// In a terminal, it is at least the one wide, and its text wraps at the other.
    least_width: usize,
    most_width: Option<usize>,
}

impl Column {
    /// A column of every format.
    pub(crate) fn new(key: impl Into<String>, heading: impl Into<String>) -> Self {
        Self { heading: Some(heading.into()), ..Self::data_only(key) }
    }

    /// A column whose key the user chose, which gives way to the table's own: see [`axis_key`].
    pub(crate) fn of_axis(key: impl Into<String>, heading: impl Into<String>) -> Self {
        Self { is_an_axis: true, ..Self::new(key, heading) }
    }

    /// A column of CSV and JSON alone, such as the bound of an interval.
    pub(crate) fn data_only(key: impl Into<String>) -> Self {
        Self { key: Some(key.into()), ..Self::default() }
    }

    /// A column that only people see, such as words for what programs get by name.
    pub(crate) fn shown_only(heading: impl Into<String>) -> Self {
        Self { heading: Some(heading.into()), ..Self::default() }
    }

    /// Keeps it from people.
    #[must_use]
    pub(crate) fn hidden(self) -> Self {
        Self { heading: None, ..self }
    }

    /// Lets long text take several lines of a terminal.
    #[must_use]
    pub(crate) fn wrapped_at(self, width: usize) -> Self {
        Self { most_width: Some(width), ..self }
    }

    /// Leaves room in a terminal for rows that [`Table::write_more`] may add.
    #[must_use]
    pub(crate) fn at_least(self, least_width: usize) -> Self {
        Self { least_width, ..self }
    }
}

/// One value of a [`Table`]. Text, [`Percent`] and [`Points`] convert with `into()`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TableCell {
    /// No value: blank, or `null` in JSON.
    Empty,
    /// No value for programs, and for people a few words that say why.
    Absent(String),
    /// Anybody's text.
    Text(String),
    /// `true` or `false`.
    Flag(bool),
    /// A whole number.
    Integer(i64),
    /// People see `shown`; programs get `value` in full, or no value if it is not finite.
    Number { shown: String, value: f64 },
}

impl TableCell {
    /// A number with all its digits, as a column for programs has it.
    pub(crate) fn in_full(value: f64) -> Self {
        Self::Number { shown: value.to_string(), value }
    }

    /// What people see of it, for programs too.
    #[must_use]
    pub(crate) fn worded(&self) -> Self {
        Self::Text(self.shown().into())
    }

    fn is_numeric(&self) -> bool {
        matches!(self, Self::Integer(_) | Self::Number { .. })
    }

    fn shown(&self) -> Cow<'_, str> {
        match self {
            Self::Empty => "".into(),
            Self::Absent(shown) | Self::Text(shown) | Self::Number { shown, .. } => shown.into(),
            Self::Flag(flag) => flag.to_string().into(),
            Self::Integer(value) => value.to_string().into(),
        }
    }
}

impl From<&str> for TableCell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for TableCell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Percent> for TableCell {
    fn from(percent: Percent) -> Self {
        Self::Number { shown: percent.to_string(), value: percent.value }
    }
}

impl From<Points> for TableCell {
    fn from(points: Points) -> Self {
        Self::Number { shown: points.to_string(), value: points.value }
    }
}
