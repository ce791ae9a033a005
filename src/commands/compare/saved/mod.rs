//! A run's folder read back as one side of a comparison.
//!
//! Opening it checks all of `metrics.csv`, which a spreadsheet may have sorted and saved again, and
//! notes where each cell's rows are.

mod run_file;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use csv::{Position, StringRecord};

use crate::analysis::compare::{OddsGrid, Rows, Source};
use crate::games::Game;
use crate::metric::{Estimate, Metric};
use crate::scenario::{Diagnostic, Spreadsheet};
use crate::setting::{Problem, ValueTable, number};
use crate::text::escape::from_spreadsheet;
use crate::text::spelling::{excerpt, fold};
use crate::text::words::counted;
use run_file::{SavedRunFile, damaged};

/// The most that a spreadsheet takes off a chance, by keeping only the digits that it shows.
const SPREADSHEET_ROUNDING: f64 = 1e-8;
/// A spreadsheet keeps at most this many digits of a number, where `run` writes up to 17.
const SPREADSHEET_DIGITS: usize = 15;

/// The columns of `metrics.csv` that follow `cell` and the axes, in format version 1.
const RESULT: [&str; 6] = ["metric", "probability", "low", "high", "count", "battles"];

/// The results that `warodds run` left in a folder.
#[derive(Debug)]
pub(crate) struct SavedRun {
    run: SavedRunFile,
    folder: PathBuf,
    path: PathBuf,
    sheet: Mutex<Spreadsheet>,
    cells: Vec<Vec<Stretch>>,
    has_every_digit: bool,
}

/// Rows of one cell that follow each other. A cell has one stretch, unless the file was sorted.
#[derive(Debug)]
struct Stretch {
    start: Position,
    rows: usize,
}

impl SavedRun {
    /// Fails if the folder is not one scenario's results, is damaged, or is of a later format.
    pub(crate) fn open(folder: &Path) -> Result<Self, Diagnostic> {
        let run = SavedRunFile::read(folder)?;
        let path = folder.join("metrics.csv");
        path.metadata().map_err(|error| run_file::unreadable(&path, error))?;
        let axes = run.columns.iter().map(String::as_str);
        let header: Vec<_> = ["cell"].into_iter().chain(axes).chain(RESULT).collect();
        // An axis that is named like another column has a prefix, unless an earlier release wrote it.
        let bare = |heading: &str| fold(heading.trim_start_matches("axis."));
        let is_header = |row: &StringRecord| {
            row.len() >= header.len()
                && row.iter().zip(&header).all(|(a, b)| bare(from_spreadsheet(a)) == bare(b))
        };
        let no_header = || damaged(&path, format!("its header is not {}", header.join(",")));
        let mut sheet = Spreadsheet::open(&path, is_header)?.ok_or_else(no_header)?;
        let (cells, has_every_digit) =
            index(&mut sheet, &run).map_err(|cause| damaged(&path, cause))?;
        Ok(Self {
            run,
            folder: folder.into(),
            path,
            sheet: Mutex::new(sheet),
            cells,
            has_every_digit,
        })
    }

    fn read(&self, stretches: &[Stretch]) -> Result<Rows, String> {
        let mut sheet = self.sheet.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut rows, mut record) = (Rows::new(), StringRecord::new());
        for stretch in stretches {
            sheet.seek(stretch.start.clone()).map_err(|error| error.to_string())?;
            for _ in 0..stretch.rows {
                if !sheet.read_row(&mut record).map_err(|error| error.to_string())? {
                    return Err("it changed while it was read".into());
                }
                rows.push(result(&record, self.run.columns.len())?);
            }
        }
        let mut seen = HashSet::new();
        match rows.iter().find(|(metric, _)| !seen.insert(metric)) {
            Some((metric, _)) => Err(format!("{metric} comes twice in cell {}", &record[0])),
            None => Ok(rows),
        }
    }
}

impl OddsGrid for SavedRun {
    fn source(&self) -> Source {
        let SavedRunFile { edition, seed, version, .. } = &self.run;
        let (path, saved_by) = (self.folder.display().to_string(), Some(version.clone()));
        Source { path, edition: edition.clone(), seed: *seed, saved_by }
    }

    fn game(&self) -> &'static dyn Game {
        self.run.game
    }

    fn settings(&self) -> ValueTable {
        self.run.settings.clone()
    }

    fn columns(&self) -> Vec<String> {
        self.run.columns.clone()
    }

    fn cell_count(&self) -> usize {
        self.cells.len()
    }

    fn result_count(&self) -> usize {
        self.cells.iter().flatten().map(|stretch| stretch.rows).sum()
    }

    fn labels(&self, cell: usize) -> Vec<String> {
        self.run.labels(cell)
    }

    fn rows(&self, cell: usize) -> Result<Rows, Problem> {
        self.read(&self.cells[cell]).map_err(|cause| damaged(&self.path, cause))
    }

    fn rounding(&self) -> f64 {
        if self.has_every_digit { 0.0 } else { SPREADSHEET_ROUNDING }
    }
}

/// Where each cell's rows are, and whether some chance has more digits than a spreadsheet would keep.
fn index(sheet: &mut Spreadsheet, run: &SavedRunFile) -> Result<(Vec<Vec<Stretch>>, bool), String> {
    let (mut cells, mut previous) = (BTreeMap::<u64, Vec<Stretch>>::new(), None);
    let (mut record, mut has_every_digit) = (StringRecord::new(), false);
    while sheet.read_row(&mut record).map_err(|error| error.to_string())? {
        let start = record.position().cloned().unwrap_or_else(Position::new);
        let line = start.line();
        let fault = |cause: String| format!("line {line}: {cause}");
        let cell = whole(&record[0]).filter(|&cell| cell < run.cells as u64);
        let cell =
            cell.ok_or_else(|| fault(format!("the run has no cell {}", excerpt(&record[0]))))?;
        result(&record, run.columns.len()).map_err(fault)?;
        let stretches = cells.entry(cell).or_default();
        match stretches.last_mut().filter(|_| previous == Some(cell)) {
            Some(stretch) => stretch.rows += 1,
            None => stretches.push(Stretch { start, rows: 1 }),
        }
        previous = Some(cell);
        let digits = record[run.columns.len() + 2].trim_start_matches([' ', '0', '.']).bytes();
        has_every_digit |= digits.take_while(u8::is_ascii_digit).count() > SPREADSHEET_DIGITS;
    }
    if cells.len() != run.cells || cells.is_empty() {
        let found = counted(cells.len() as u64, "cell", "cells");
        return Err(format!("it has {found}, where run.json says {}", run.cells));
    }
    Ok((cells.into_values().collect(), has_every_digit))
}

fn whole(text: &str) -> Option<u64> {
    number::whole(text).ok()?.try_into().ok()
}

/// The metric and estimate of a row that has this many axes.
fn result(record: &StringRecord, axes: usize) -> Result<(Metric, Estimate), String> {
    let [name, probability, _, _, count, battles] =
        std::array::from_fn(|index| record.get(1 + axes + index).unwrap_or_default().trim());
    let metric = Metric::parse(name).ok_or_else(|| format!("{} is no metric", excerpt(name)))?;
    // A sum of exact parts may pass 1 by rounding.
    let probability = (probability.replace(',', ".").parse().ok())
        .filter(|probability| (0.0..1.0 + SPREADSHEET_ROUNDING).contains(probability))
        .ok_or_else(|| format!("{} is not a probability", excerpt(probability)))?;
    let estimate = match (whole(count), whole(battles)) {
        _ if count.is_empty() && battles.is_empty() => Some(Estimate::exact(probability)),
        (Some(count), Some(battles @ 1..)) if count <= battles => {
            Some(Estimate::counted(count, battles))
        }
        _ => None,
    };
    let agrees =
        |estimate: &Estimate| (estimate.probability() - probability).abs() < SPREADSHEET_ROUNDING;
    Ok((
        metric,
        estimate.filter(agrees).ok_or("its count and battles do not give its probability")?,
    ))
}
