//! The rows under the header: which of them are cases, and what their fields say.

use super::{Heading, Row};
use crate::scenario::axis::AxisColumn;
use crate::scenario::diagnostic::Diagnostic;
use crate::scenario::place::Place;
use crate::scenario::syntax;
use crate::setting::number::{self, Comma};
use crate::setting::{Kind, Problem, Raw};
use crate::text::spelling::excerpt;

/// What spreadsheets and their users call a row of totals.
const TOTALS: [&str; 12] = [
    "total",
    "totals",
    "subtotal",
    "grand total",
    "sum",
    "suma",
    "summe",
    "gesamt",
    "razem",
    "totale",
    "totaal",
    "итого",
];

/// What the whole of a file shows about how to read each row.
pub(super) struct Layout<'a> {
    headings: Vec<Heading<'a>>,
    delimiter: u8,
    has_decimal_commas: bool,
    /// The index of the first of the remarks that end the file.
    footer: usize,
}

impl<'a> Layout<'a> {
    pub(super) fn of(
        headings: Vec<Heading<'a>>,
        delimiter: u8,
        rows: impl Iterator<Item = Row>,
    ) -> Self {
        // A spreadsheet takes to semicolons where the comma is the decimal mark.
        let mut layout =
            Self { headings, delimiter, has_decimal_commas: delimiter == b';', footer: 0 };
        let mut is_after_a_gap = false;
        for (index, row) in rows.enumerate() {
            let has_decimal_comma = layout.values(&row).any(is_a_fraction_with_a_comma);
            layout.has_decimal_commas |= has_decimal_comma;
            is_after_a_gap |= index > 0 && row.follows_an_empty_row(delimiter);
            // A full row with only a name is the scenario as it stands, unless it is set apart.
            let is_a_remark =
                layout.values(&row).next().is_none() && (layout.is_short(&row) || is_after_a_gap);
            if !is_a_remark && !layout.is_a_total(&row) {
                (layout.footer, is_after_a_gap) = (index + 1, false);
            }
        }
        layout
    }

    /// The note for a row that is no matchup.
    pub(super) fn why_left_out(&self, index: usize, row: &Row) -> Option<Problem> {
        if self.is_a_total(row) {
            let problem = Problem::new("this row of totals is left out");
            return Some(problem.help("if it is a matchup, give it another name"));
        }
        (index >= self.footer).then(|| {
            Problem::new("this remark under the table is left out")
                .help("if it is a matchup, give it a value")
        })
    }

    /// The warning for a case that may not say all that was meant.
    pub(super) fn doubt(&self, row: &Row) -> Option<Problem> {
        self.is_short(row).then(|| {
            Problem::new(
                "this row is shorter than the header, so the rest keeps the scenario's values",
            )
            .help("if it is not a matchup, remove it")
        })
    }

    /// Adds a row's values to their columns, and returns its name.
    pub(super) fn read(
        &self,
        row: &Row,
        columns: &mut [AxisColumn],
    ) -> Result<Option<String>, Diagnostic> {
        let (mut name, line) = (None, &row.line);
        self.check_length(row).map_err(|problem| line.report(problem))?;
        columns.iter_mut().for_each(|column| column.values.push(None));
        Diagnostic::collect(row.filled().map(|(index, field)| {
            match &self.headings[index] {
                Heading::Name => name = Some(field.into()),
                Heading::Value(place, column) => {
                    let raw = self.raw(field, place).map_err(|problem| line.report(problem))?;
                    let slot = columns[*column].values.last_mut().expect("the row has been begun");
                    *slot = Some(place.value(&raw, line)?);
                }
                Heading::Notes | Heading::Blank => {}
            }
            Ok(())
        }))?;
        Ok(name)
    }

    /// Refuses a row whose values may have been pushed along by a comma within one of them.
    fn check_length(&self, row: &Row) -> Result<(), Problem> {
        const HELP: &str = "put quotes around a value that holds a comma";
        let has_no_header = |&(index, _): &(usize, &str)| {
            matches!(self.headings.get(index), None | Some(Heading::Blank))
        };
        if let Some((index, field)) = row.filled().find(has_no_header) {
            let (field, column) = (excerpt(field), index + 1);
            let cause = format!("{field} is in column {column}, which has no header");
            return Err(Problem::new(cause).help(HELP));
        }
        if self.delimiter != b',' || row.fields.len() <= self.headings.len() {
            return Ok(());
        }
        // The surplus fields are empty, as they also are where a program ends each row in a comma.
        let pairs = row.fields.iter().zip(row.fields.iter().skip(1));
        let mut joined = pairs.map(|(first, second)| format!("{first},{second}"));
        let is_one_number = |text: &String| {
            number::comma(text) == Some(Comma::Thousands)
                || (text.starts_with("0,") && is_a_fraction_with_a_comma(text))
        };
        joined.find(is_one_number).map_or(Ok(()), |number| {
            let cause = format!(
                "this row has more fields than the header: {} may be one number, split in two",
                excerpt(&number)
            );
            Err(Problem::new(cause).help(format!("{HELP}, or remove the row's last comma")))
        })
    }

    /// A field is text, unless it is written as a TOML list or table.
    fn raw(&self, field: &str, place: &Place) -> Result<Raw, Problem> {
        let comma = number::comma(field).filter(|_| self.has_decimal_commas);
        Ok(match (&place.key.kind, comma) {
            (Kind::Text, _) => Raw::Text(field.into()),
            (_, Some(Comma::Thousands)) => {
                return Err(number::ambiguous(field).at(place.path.clone()));
            }
            (_, Some(Comma::Decimal)) => Raw::Text(whole_part(field).unwrap_or(field).into()),
            _ if field.starts_with(['[', '{']) => syntax::loose_value(field),
            _ => Raw::Text(field.into()),
        })
    }

    fn values<'r>(&self, row: &'r Row) -> impl Iterator<Item = &'r str> {
        let is_a_value = |&(index, _): &(usize, &str)| {
            matches!(self.headings.get(index), Some(Heading::Value(..)))
        };
        row.filled().filter(is_a_value).map(|(_, field)| field)
    }

    fn is_short(&self, row: &Row) -> bool {
        row.fields.len() < self.headings.len()
    }

    /// Whether the row's name, or else its first word, is one for totals.
    fn is_a_total(&self, row: &Row) -> bool {
        let is_name =
            |&(index, _): &(usize, &str)| matches!(self.headings.get(index), Some(Heading::Name));
        let label = row.filled().find(is_name).or_else(|| row.filled().next());
        label.is_some_and(|(_, label)| {
            TOTALS.contains(&label.trim_end_matches(':').to_lowercase().as_str())
        })
    }
}

impl Row {
    /// Each field that is not empty, with its index.
    fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.fields.iter().map(str::trim).enumerate().filter(|(_, field)| !field.is_empty())
    }

    fn follows_an_empty_row(&self, delimiter: u8) -> bool {
        let start = self.line.span.as_ref().map_or(0, |span| span.start);
        let above = self.line.source.text[..start].lines().next_back().unwrap_or_default();
        above.bytes().all(|byte| [delimiter, b' ', b'"'].contains(&byte))
    }
}

/// Whether `text` is such as `0,25`, which nobody would write for thousands.
fn is_a_fraction_with_a_comma(text: &str) -> bool {
    number::comma(text) == Some(Comma::Decimal) && whole_part(text).is_none()
}

/// The `2` of `2,00`.
fn whole_part(text: &str) -> Option<&str> {
    text.trim_end_matches('0').strip_suffix(',')
}
