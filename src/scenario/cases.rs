//! `--cases`: matchups from a spreadsheet, one a row, with paths for headers.

use std::path::Path as FilePath;

use csv::StringRecord;

use super::declarations::Declarations;
use super::diagnostic::{Diagnostic, Origin};
use super::grid::{Axis, Column, MAX_CELLS, check_overlaps, check_sweepable};
use super::place::Place;
use super::{file, syntax};
use crate::setting::{Entry, Kind, Problem, Raw};
use crate::text::path::Path;
use crate::text::spelling;
use crate::text::words::grouped;

const MAX_BYTES: usize = 16 * file::MIB;
/// Rows times columns.
const MAX_VALUES: usize = 8_000_000;
/// How far down the header may stand, under titles and empty rows.
const MAX_PREAMBLE: usize = 50;
const MAX_WARNINGS: usize = 10;

/// What a column of the file holds.
enum Heading<'a> {
    Name,
    Value(Place<'a>),
    Blank,
    /// Remarks for people.
    Notes,
}

pub(super) fn open(path: &FilePath, warnings: &mut Vec<Diagnostic>) -> Result<Origin, Diagnostic> {
    file::decode(&path.display().to_string(), &file::read(path, MAX_BYTES)?, MAX_BYTES, warnings)
}

/// Notes the rules that the header names, and those in the cells under a table of the rules.
pub(super) fn find_declarations(root: &Place, origin: &Origin, found: &mut Declarations) {
    let Ok((delimiter, skipped)) = find_header(root, origin) else { return };
    let mut rows = rows(origin, delimiter).skip(skipped);
    let Some((header, origin)) = rows.next() else { return };
    let entry = |key: &str, value| {
        Raw::Table(vec![Entry {
            key: key.into(),
            span: origin.span.clone().unwrap_or(0..0),
            value,
        }])
    };
    header.iter().for_each(|field| found.search(&entry(field, Raw::Flag(true)), &origin));
    for (row, _) in rows {
        for (key, field) in header.iter().zip(&row).filter(|(_, field)| field.starts_with('{')) {
            found.search(&entry(key, syntax::loose_value(field)), &origin);
        }
    }
}

pub(super) fn read(
    root: &Place,
    origin: &Origin,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Axis, Diagnostic> {
    let (delimiter, skipped) = find_header(root, origin)?;
    let mut rows = rows(origin, delimiter).skip(skipped);
    let Some((header, header_origin)) = rows.next() else { return Err(no_header(origin)) };
    let headings = read_header(root, &header).map_err(|problem| header_origin.report(problem))?;
    let places = || {
        headings.iter().filter_map(|heading| {
            if let Heading::Value(place) = heading { Some(place) } else { None }
        })
    };
    let paths = places().map(|place| (&place.path, &header_origin));
    root.check_room(paths.clone())?;
    check_overlaps(paths.map(|(path, origin)| (root.root.stored_at(path), origin)))?;
    let column = |place: &Place| Column {
        path: place.path.clone(),
        values: Vec::new(),
        origin: header_origin.clone(),
    };
    let (mut columns, mut names) = (places().map(column).collect::<Vec<_>>(), Vec::new());
    for (row, origin) in rows {
        if names.len() == MAX_CELLS.min(MAX_VALUES / columns.len()) {
            let cause = format!(
                "past the limit of {} rows or {} values",
                grouped(MAX_CELLS as u64),
                grouped(MAX_VALUES as u64)
            );
            return Err(origin.report(Problem::new(cause).help("split the file")));
        }
        let name = read_row(&headings, &row, &origin, &mut columns)?;
        warnings.extend(
            doubt(name.as_deref(), &row, &header)
                .filter(|_| warnings.len() < MAX_WARNINGS)
                .map(|problem| origin.report(problem)),
        );
        names.push(name.unwrap_or_else(|| format!("case {}", names.len() + 1)));
    }
    if names.is_empty() {
        return Err(header_origin.report(
            Problem::new("there are no cases under this header")
                .help("add one row for each matchup"),
        ));
    }
    Ok(Axis { columns, names: Some(names) })
}

/// The rows that are not empty, each with its line.
fn rows(file: &Origin, delimiter: u8) -> impl Iterator<Item = (StringRecord, Origin)> {
    let text = &file.source.text;
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // Valid UTF-8 in memory, with rows of any length, leaves the reader nothing to fail on.
    reader
        .into_records()
        .flatten()
        .filter(|row| row.iter().any(|field| !field.trim().is_empty()))
        .map(move |row| {
            let after_last = row.position().map_or(0, |position| position.byte() as usize);
            let line = text[after_last..].trim_start_matches('\n');
            let start = text.len() - line.len();
            (row, file.at(&(start..start + line.find('\n').unwrap_or(line.len()))))
        })
}

/// The delimiter, and the rows above the header: the first row that names the most paths.
fn find_header(root: &Place, origin: &Origin) -> Result<(u8, usize), Diagnostic> {
    let paths = |row: &StringRecord| {
        row.iter().filter(|field| matches!(heading(root, field), Ok(Heading::Value(place)) if !place.key.is_table() || place.path.steps().len() > 1)).count()
    };
    let looks_like_paths = |row: &StringRecord| {
        row.iter()
            .filter(|field| {
                field.contains('.')
                    && !field.trim().contains(' ')
                    && field.trim().starts_with(char::is_alphabetic)
            })
            .count()
    };
    let candidates = b",;\t|".iter().flat_map(|&delimiter| {
        let rows = rows(origin, delimiter).take(MAX_PREAMBLE).enumerate();
        rows.map(move |(place, (row, _))| ((paths(&row), looks_like_paths(&row)), delimiter, place))
    });
    let best = candidates.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|&(score, ..)| score > (0, 0))
        .map(|(_, delimiter, place)| (delimiter, place))
        .ok_or_else(|| no_header(origin))
}

fn no_header(origin: &Origin) -> Diagnostic {
    origin.at(&(0..0)).report(
        Problem::new("no row is a header of paths")
            .help("start with a row such as: name,attacker.troops,defender.troops"),
    )
}

fn heading<'a>(root: &Place<'a>, field: &str) -> Result<Heading<'a>, Problem> {
    match spelling::fold(field).as_str() {
        "" => Ok(Heading::Blank),
        "name" => Ok(Heading::Name),
        "note" | "notes" | "comment" | "comments" => Ok(Heading::Notes),
        _ => {
            let path = Path::parse(field)
                .map_err(|cause| Problem::new(cause).help("head each column with a path"))?;
            let place = root.follow(&path).map_err(|problem| match problem.help.as_deref() {
                Some(help) if path.steps().len() == 1 && !help.starts_with("did you mean") => {
                    problem
                        .help("head each column with a path, `name`, or `notes` to have it ignored")
                }
                _ => problem,
            })?;
            check_sweepable(&place.path).map_err(|problem| problem.at(place.path.clone()))?;
            Ok(Heading::Value(place))
        }
    }
}

fn read_header<'a>(root: &Place<'a>, header: &StringRecord) -> Result<Vec<Heading<'a>>, Problem> {
    let headings =
        header.iter().map(|field| heading(root, field)).collect::<Result<Vec<_>, _>>()?;
    if headings.iter().filter(|heading| matches!(heading, Heading::Name)).count() > 1 {
        return Err(Problem::new("two columns are headed `name`").help("remove one"));
    }
    Ok(headings)
}

/// Adds a row's values to their columns, and returns its name.
fn read_row(
    headings: &[Heading],
    row: &StringRecord,
    origin: &Origin,
    columns: &mut [Column],
) -> Result<Option<String>, Diagnostic> {
    let (mut name, mut columns) = (None, columns.iter_mut());
    for place in 0..headings.len().max(row.len()) {
        let field = row.get(place).map(str::trim).filter(|field| !field.is_empty());
        match (headings.get(place), field) {
            (Some(Heading::Name), _) => name = field.map(String::from),
            (Some(Heading::Value(place)), _) => {
                let value =
                    field.map(|field| place.value(&raw(field, place), origin)).transpose()?;
                columns.next().expect("each value has a column").values.push(value);
            }
            (Some(Heading::Notes), _) | (_, None) => {}
            (_, Some(field)) => {
                let cause = format!(
                    "{} is in column {}, which has no header",
                    spelling::excerpt(field),
                    place + 1
                );
                return Err(origin.report(
                    Problem::new(cause).help("put quotes around a value that holds a comma"),
                ));
            }
        }
    }
    Ok(name)
}

/// Why a row that is run as a case may not have been meant as one.
fn doubt(name: Option<&str>, row: &StringRecord, header: &StringRecord) -> Option<Problem> {
    let is_total = |name| {
        spelling::find(name, ["total", "totals", "sum", "grand total"].into_iter()).is_some()
    };
    let cause = match name {
        Some(name) if is_total(name) => "this looks like a row of totals, but is run as a case",
        _ if row.len() < header.len() => {
            "this row is shorter than the header, so the rest keeps the scenario's values"
        }
        _ => return None,
    };
    Some(Problem::new(cause).help("if it is not a matchup, remove it"))
}

/// A field is text, unless it is written as a TOML list or table.
fn raw(field: &str, place: &Place) -> Raw {
    if field.starts_with(['[', '{']) && !matches!(place.key.kind, Kind::Text) {
        syntax::loose_value(field)
    } else {
        Raw::Text(field.into())
    }
}
