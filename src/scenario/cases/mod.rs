//! `--cases`: matchups from a spreadsheet, one a row, with paths for headers.

mod rows;

use std::path::Path as FilePath;

use csv::StringRecord;

use super::axis::{Axis, AxisColumn};
use super::diagnostic::{Diagnostic, Origin};
use super::grid::{MAX_CELLS, MAX_VALUES, check_overlaps, check_sweepable};
use super::place::Place;
use super::spreadsheet::Spreadsheet;
use super::vocabulary::Declarations;
use super::{file, syntax};
use crate::setting::{Key, Problem, Raw, RawEntry};
use crate::text::path::Path;
use crate::text::spelling;
use crate::text::words::grouped;
use rows::Layout;

const MAX_BYTES: usize = 16 * file::MIB;
/// How many rows are warned of.
const MAX_WARNINGS: usize = 10;
/// The fields of a row that are looked at, to tell whether it is the header.
const FIELDS_JUDGED: usize = 256;

#[derive(Debug)]
pub(super) struct CasesFile {
    pub(super) text: Origin,
    warnings: Vec<Diagnostic>,
}

/// What a column of the file holds.
enum Heading<'a> {
    Name,
    /// The values of a path, for the column of the axis that has this number.
    Value(Place<'a>, usize),
    Blank,
    /// Remarks for people.
    Notes,
}

impl CasesFile {
    pub(super) fn open(path: &FilePath) -> Result<Self, Diagnostic> {
        let (bytes, mut warnings) = (file::read(path, MAX_BYTES)?, Vec::new());
        let text = file::decode(&path.display().to_string(), &bytes, MAX_BYTES, &mut warnings)?;
        Ok(Self { text, warnings })
    }
}

/// A row of the file that is not empty.
struct Row {
    fields: StringRecord,
    line: Origin,
}

/// The rows of a file, and its delimiter. The first is the header: the row that names most paths.
fn read_rows(keys: &Key, text: &Origin) -> Result<(impl Iterator<Item = Row>, u8), Diagnostic> {
    let is_path = |field: &&str| {
        let Ok(path) = Path::parse(field) else { return false };
        let is_value = |key: &Key| !key.is_table() || path.steps().len() > 1;
        Place::key_at(keys, &path).is_some_and(is_value) && !spelling::same_word(field, "name")
    };
    let looks_like_one = |field: &&str| {
        field.contains('.') && !field.contains(' ') && field.starts_with(char::is_alphabetic)
    };
    let score = |row: &StringRecord| {
        let fields = || row.iter().take(FIELDS_JUDGED).map(str::trim);
        (fields().filter(is_path).count(), fields().filter(looks_like_one).count())
    };
    let mut sheet = Spreadsheet::of(text, score)?.ok_or_else(|| no_header(text))?;
    let (header, delimiter) = (sheet.header.clone(), sheet.delimiter);
    let below = std::iter::from_fn(move || {
        // Valid UTF-8 in memory, with rows of any length, leaves the reader nothing to fail on.
        let mut row = StringRecord::new();
        sheet.read_row(&mut row).unwrap_or(false).then_some(row)
    });
    let with_line = |fields: StringRecord| {
        let start = fields.position().map_or(0, |position| position.byte() as usize);
        Row { fields, line: text.rest_of_line(start) }
    };
    Ok(([header].into_iter().chain(below).map(with_line), delimiter))
}

fn no_header(text: &Origin) -> Diagnostic {
    text.at(&(0..0)).report(
        Problem::new("no row is a header of paths")
            .help("start with a row such as: name,attacker.troops,defender.troops"),
    )
}

/// Notes the rules that the header names, and those in any field that holds a table.
pub(super) fn find_declarations(keys: &Key, text: &Origin, found: &mut Declarations) {
    let Ok((mut rows, _)) = read_rows(keys, text) else { return };
    let Some(Row { fields: header, line }) = rows.next() else { return };
    let mut search = |key: &str, value, line: &Origin| {
        let span = line.span.clone().unwrap_or(0..0);
        found.search(&Raw::Table(vec![RawEntry { key: key.into(), span, value }]), line);
    };
    header.iter().for_each(|key| search(key, Raw::Flag(true), &line));
    let has_tables = text.source.text.contains('{');
    for Row { fields: row, line } in rows.take_while(|_| has_tables) {
        let tables =
            header.iter().zip(&row).filter(|(_, field)| field.trim_start().starts_with('{'));
        tables.for_each(|(key, field)| search(key, syntax::loose_value(field), &line));
    }
}

pub(super) fn read(
    root: &Place,
    file: &CasesFile,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Axis, Diagnostic> {
    warnings.extend(file.warnings.iter().cloned());
    let (mut rows, delimiter) = read_rows(root.root, &file.text)?;
    let header = rows.next().ok_or_else(|| no_header(&file.text))?;
    let (headings, mut columns) = read_header(root, &header.fields, &header.line)?;
    let layout = Layout::of(headings, delimiter, read_rows(root.root, &file.text)?.0.skip(1));
    let mut doubts = Vec::new();
    let mut cases = rows.enumerate().filter(|(index, row)| {
        let left_out = layout.why_left_out(*index, row);
        let is_a_case = left_out.is_none();
        let doubt = left_out.or_else(|| layout.doubt(row)).filter(|_| doubts.len() < MAX_WARNINGS);
        doubts.extend(doubt.map(|problem| row.line.report(problem)));
        is_a_case
    });
    let most_rows = MAX_CELLS.min(MAX_VALUES / columns.len().max(1));
    let read = |(number, (_, row)): (usize, (usize, Row))| {
        Ok(layout.read(&row, &mut columns)?.unwrap_or_else(|| format!("case {number}")))
    };
    let names = Diagnostic::collect((1..=most_rows).zip(&mut cases).map(read))?;
    if let Some((_, row)) = cases.next() {
        let [rows, values] = [MAX_CELLS, MAX_VALUES].map(|most| grouped(most as u64));
        let cause = format!("past the limit of {rows} rows or {values} values");
        return Err(row.line.report(Problem::new(cause).help("split the file")));
    }
    warnings.extend(doubts);
    if names.is_empty() {
        let problem = Problem::new("there are no cases under this header");
        return Err(header.line.report(problem.help("add one row for each matchup")));
    }
    Ok(Axis { columns, names: Some(names), name: None })
}

fn read_header<'a>(
    root: &Place<'a>,
    header: &StringRecord,
    line: &Origin,
) -> Result<(Vec<Heading<'a>>, Vec<AxisColumn>), Diagnostic> {
    let mut columns = Vec::new();
    let heading = |field| {
        Ok(match spelling::fold(field).as_str() {
            "" => Heading::Blank,
            "name" => Heading::Name,
            "note" | "notes" | "comment" | "comments" => Heading::Notes,
            _ => {
                let place = find_place(root, field).map_err(|problem| line.report(problem))?;
                columns.push(AxisColumn {
                    path: place.path.clone(),
                    values: Vec::new(),
                    origin: line.clone(),
                });
                Heading::Value(place, columns.len() - 1)
            }
        })
    };
    let headings = Diagnostic::collect(header.iter().map(heading))?;
    if headings.iter().filter(|heading| matches!(heading, Heading::Name)).count() > 1 {
        return Err(line.report(Problem::new("two columns are headed `name`").help("remove one")));
    }
    root.check_room(columns.iter().map(|column| (&column.path, line)))?;
    check_overlaps(columns.iter().map(|column| (root.root.stored_at(&column.path), line)))?;
    Ok((headings, columns))
}

fn find_place<'a>(root: &Place<'a>, heading: &str) -> Result<Place<'a>, Problem> {
    const HELP: &str = "head each column with a path, `name`, or `notes` to have it ignored";
    let path = Path::parse(heading).map_err(|cause| Problem::new(cause).help(HELP))?;
    let place = root.follow(&path).map_err(|problem| match path.steps() {
        [word] if root.likely_meant(word).is_none() => problem.help(HELP),
        _ => problem,
    })?;
    check_sweepable(&place.path).map(|()| place)
}
