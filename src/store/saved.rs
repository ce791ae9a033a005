//! A run's folder read back as one side of a comparison.
//!
//! Opening it checks all of `metrics.csv` but keeps only where each cell starts.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use csv::{Position, StringRecord};

use super::run_file::{self, RunFile};
use crate::commands::compare::comparison::{Rows, Subject};
use crate::games::Game;
use crate::metric::{Estimate, Metric};
use crate::setting::{Problem, Table};
use crate::text::escape::from_spreadsheet;
use crate::text::spelling::excerpt;
use crate::text::words::counted;

/// The columns of `metrics.csv` that follow `cell` and the axes, in format version 1.
const RESULT: [&str; 6] = ["metric", "probability", "low", "high", "count", "battles"];

/// The results that `warodds run` left in a folder.
#[derive(Debug)]
pub(crate) struct Saved {
    run: RunFile,
    path: PathBuf,
    reader: Mutex<csv::Reader<File>>,
    cells: Vec<SavedCell>,
}

#[derive(Debug)]
struct SavedCell {
    start: Position,
    labels: Vec<String>,
    rows: usize,
}

impl Saved {
    /// Fails if the folder is not one scenario's results, is damaged, or is of a later format.
    pub(crate) fn open(folder: &Path) -> Result<Self, Problem> {
        let run = RunFile::read(folder)?;
        let path = folder.join("metrics.csv");
        let mut reader = csv::Reader::from_reader(run_file::open(&path)?);
        let cells = index(&mut reader, &run).map_err(|cause| run_file::damaged(&path, cause))?;
        Ok(Self { run, path, reader: Mutex::new(reader), cells })
    }

    pub(crate) fn seed(&self) -> u64 {
        self.run.seed
    }

    /// The release that wrote it.
    pub(crate) fn version(&self) -> &str {
        &self.run.version
    }

    fn read(&self, cell: &SavedCell) -> Result<Rows, String> {
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        reader.seek(cell.start.clone()).map_err(|error| error.to_string())?;
        let mut record = StringRecord::new();
        let next = |_| match reader.read_record(&mut record) {
            Ok(true) => result(&record, self.run.columns.len()),
            Ok(false) => Err("it changed while it was read".into()),
            Err(error) => Err(error.to_string()),
        };
        (0..cell.rows).map(next).collect()
    }
}

impl Subject for Saved {
    fn game(&self) -> &'static dyn Game {
        self.run.game
    }

    fn settings(&self) -> Table {
        self.run.settings.clone()
    }

    fn columns(&self) -> Vec<String> {
        self.run.columns.clone()
    }

    fn cell_count(&self) -> usize {
        self.cells.len()
    }

    fn result_count(&self) -> usize {
        self.cells.iter().map(|cell| cell.rows).sum()
    }

    fn labels(&self, cell: usize) -> Vec<String> {
        self.cells[cell].labels.clone()
    }

    fn rows(&self, cell: usize) -> Result<Rows, Problem> {
        self.read(&self.cells[cell]).map_err(|cause| run_file::damaged(&self.path, cause))
    }
}

fn index(reader: &mut csv::Reader<File>, run: &RunFile) -> Result<Vec<SavedCell>, String> {
    let axes = run.columns.iter().map(String::as_str);
    let expected: Vec<_> = ["cell"].into_iter().chain(axes).chain(RESULT).collect();
    let header = reader.headers().map_err(|error| error.to_string())?;
    if !header.iter().map(from_spreadsheet).eq(expected.iter().copied()) {
        return Err(format!("its header is not {}", expected.join(",")));
    }
    let (mut cells, mut metrics) = (Vec::<SavedCell>::new(), HashSet::new());
    let mut record = StringRecord::new();
    while reader.read_record(&mut record).map_err(|error| error.to_string())? {
        let start = record.position().cloned().unwrap_or_else(Position::new);
        let line = start.line();
        let fault = |cause: &dyn Display| format!("line {line}: {cause}");
        let labels = || record.iter().skip(1).take(run.columns.len()).map(from_spreadsheet);
        let number = record[0].parse::<usize>().ok();
        if number == Some(cells.len()) {
            cells.push(SavedCell { start, labels: labels().map(String::from).collect(), rows: 0 });
            metrics.clear();
        }
        let last = cells.len().checked_sub(1);
        let Some(cell) =
            cells.last_mut().filter(|cell| number == last && labels().eq(&cell.labels))
        else {
            return Err(fault(&"the cells are out of order"));
        };
        let (metric, _) = result(&record, run.columns.len()).map_err(|cause| fault(&cause))?;
        if let Some(metric) = metrics.replace(metric) {
            return Err(fault(&format_args!("{metric} comes twice in one cell")));
        }
        cell.rows += 1;
    }
    if cells.len() != run.cells || cells.is_empty() {
        let found = counted(cells.len() as u64, "cell", "cells");
        return Err(format!("it has {found}, where run.json says {}", run.cells));
    }
    Ok(cells)
}

/// The metric and estimate of a row that has this many axes.
fn result(record: &StringRecord, axes: usize) -> Result<(Metric, Estimate), String> {
    let [name, probability, _, _, count, battles] =
        std::array::from_fn(|place| record.get(1 + axes + place).unwrap_or_default());
    let metric = Metric::parse(name).ok_or_else(|| format!("{} is no metric", excerpt(name)))?;
    // A sum of exact parts may pass 1 by rounding, and another program may have kept fewer digits.
    const SLIP: f64 = 1e-9;
    let probability = (probability.parse().ok())
        .filter(|probability| (0.0..1.0 + SLIP).contains(probability))
        .ok_or_else(|| format!("{} is not a probability", excerpt(probability)))?;
    let estimate = match (count.parse::<u64>(), battles.parse()) {
        _ if count.is_empty() && battles.is_empty() => Some(Estimate::exact(probability)),
        (Ok(count), Ok(battles @ 1..)) if count <= battles => {
            Some(Estimate::counted(count, battles))
        }
        _ => None,
    };
    let estimate = estimate.filter(|estimate| (estimate.probability() - probability).abs() < SLIP);
    Ok((metric, estimate.ok_or("its count and battles do not give its probability")?))
}
