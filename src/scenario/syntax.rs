//! From TOML text to raw values that remember where they stood.

use toml_edit::{Document, Item, TableLike};

use super::diagnostic::{Diagnostic, Origin};
use crate::setting::{Problem, Raw, RawEntry, Span};
use crate::text::path::Path;

/// Far deeper than any scenario, and shallow enough to recurse over.
const MAX_DEPTH: usize = 16;

pub(super) fn parse(origin: &Origin) -> Result<Vec<RawEntry>, Diagnostic> {
    let text = &origin.source.text;
    let document = Document::parse(text.as_str()).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        let problem =
            Problem::new(format!("not valid TOML: {}", error.message().trim().replace('\n', "; ")));
        origin.at(&span).report(problem.help(advice(text, &span, error.message())))
    })?;
    Ok(entries(document.as_table(), text))
}

/// Reads a value given outside a file: as TOML, or else as bare text.
pub(super) fn loose_value(text: &str) -> Raw {
    let text = text.trim();
    match text.parse::<toml_edit::Value>() {
        Ok(value) => raw_value(&value, text),
        Err(_) => Raw::Text(text.into()),
    }
}

/// The tables that put `value` at `path`.
pub(super) fn nested(path: &Path, value: Raw) -> Result<Raw, Problem> {
    check_depth(path)?;
    let wrap =
        |value, key: &_| Raw::Table(vec![RawEntry { key: Clone::clone(key), span: 0..0, value }]);
    Ok(path.steps().iter().rev().fold(value, wrap))
}

pub(super) fn check_depth(path: &Path) -> Result<(), Problem> {
    if path.steps().len() <= MAX_DEPTH {
        return Ok(());
    }
    Err(Problem::new(format!("a path has more than {MAX_DEPTH} keys"))
        .help("no value lies that deep"))
}

fn entries(table: &dyn TableLike, text: &str) -> Vec<RawEntry> {
    let entry = |(key, item): (&str, &Item)| RawEntry {
        key: key.into(),
        span: table.key(key).and_then(toml_edit::Key::span).unwrap_or(0..0),
        value: match item {
            Item::Value(value) => raw_value(value, text),
            Item::Table(table) => Raw::Table(entries(table, text)),
            Item::ArrayOfTables(tables) => Raw::List(
                tables
                    .iter()
                    .map(|table| (table.span().unwrap_or(0..0), Raw::Table(entries(table, text))))
                    .collect(),
            ),
            Item::None => Raw::Table(Vec::new()),
        },
    };
    table.iter().map(entry).collect()
}

fn raw_value(value: &toml_edit::Value, text: &str) -> Raw {
    use toml_edit::Value;
    match value {
        Value::Boolean(flag) => Raw::Flag(*flag.value()),
        Value::Integer(number) => Raw::Number(number.value().to_string()),
        Value::Float(number) => {
            let spelling = value.span().and_then(|span| text.get(span));
            Raw::Number(spelling.map_or_else(|| number.display_repr().into_owned(), String::from))
        }
        Value::String(string) => Raw::Text(string.value().clone()),
        Value::Datetime(date) => Raw::Text(date.value().to_string()),
        Value::Array(items) => Raw::List(
            items.iter().map(|item| (item.span().unwrap_or(0..0), raw_value(item, text))).collect(),
        ),
        Value::InlineTable(table) => Raw::Table(entries(table, text)),
    }
}

/// The likely mend for a syntax error, judged from its line.
fn advice(text: &str, span: &Span, message: &str) -> &'static str {
    let start =
        text.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or("");
    let comma_in_number =
        |three: &[u8]| three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit();
    if line.contains(['“', '”', '‘', '’', '„']) {
        "use straight quotes (\"), not a word processor's curly ones"
    } else if line.contains(['\u{a0}', '\u{200b}', '\u{feff}']) {
        "this line has a no-break or zero-width space: type it again with plain spaces"
    } else if line.starts_with("```") {
        "remove the ``` lines, which are Markdown's and came with the copy"
    } else if message.contains("duplicate") {
        "give each key, and each [table], once"
    } else if line.as_bytes().windows(3).any(comma_in_number) {
        "write numbers without commas (12_000, 0.6), or put them in quotes"
    } else {
        "each line is key = value; text needs \"quotes\", and so does a key with spaces or accents"
    }
}
