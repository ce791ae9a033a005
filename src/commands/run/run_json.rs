//! `run.json`: what was run, for programs and for `warodds compare`.

use std::io::{self, Write};

use serde::Serialize;

use super::Summary;
use super::index::Listing;
use crate::engine::Method;
use crate::scenario::Axis;
use crate::setting::Value;
use crate::store::Staging;

pub(super) const FILE_NAME: &str = "run.json";

/// Raised when a field is removed or changes its meaning.
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
struct RunFile<'a> {
    format_version: u32,
    version: &'static str,
    system: &'static str,
    name: String,
    method: &'static str,
    seed: u64,
    battles: Option<u64>,
    precision: Option<f64>,
    cells: usize,
    scenario: Value,
    columns: Vec<String>,
    grid: Vec<GridAxis<'a>>,
    scenario_toml: String,
    edition: Option<String>,
    cases_csv: Option<&'a str>,
    set: &'a [String],
    warnings: Vec<String>,
    listing: Listing,
}

#[derive(Serialize)]
#[serde(untagged)]
enum GridAxis<'a> {
    Sweep(SweptAxis<'a>),
    /// A named axis, or with no `name` the rows of a cases file.
    Choices {
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<&'a str>,
        names: &'a [String],
        columns: Vec<SweptAxis<'a>>,
    },
}

#[derive(Serialize)]
struct SweptAxis<'a> {
    path: String,
    /// `null` where a case keeps the scenario's own value.
    values: &'a [Option<Value>],
}

impl<'a> From<&'a Axis> for GridAxis<'a> {
    fn from(axis: &'a Axis) -> Self {
        let sweep = |position: usize| {
            let column = &axis.columns[position];
            SweptAxis { path: column.path.to_string(), values: &column.values }
        };
        match &axis.names {
            Some(names) => Self::Choices {
                name: axis.name.as_deref(),
                names,
                columns: (0..axis.columns.len()).map(sweep).collect(),
            },
            None => Self::Sweep(sweep(0)),
        }
    }
}

pub(super) fn write(summary: &Summary<'_>, folder: &Staging) -> io::Result<()> {
    let (record, scenario) = (summary.record, summary.record.scenario);
    let (method, battles, precision) = match record.engine.method {
        Method::Battles(battles) => ("simulated", Some(battles), None),
        Method::Precision(precision) => ("simulated", None, Some(precision)),
        Method::Exact => ("exact", None, None),
    };
    let run = RunFile {
        format_version: FORMAT_VERSION,
        version: env!("CARGO_PKG_VERSION"),
        system: scenario.game().system(),
        name: scenario.name(),
        method,
        seed: record.engine.seed,
        battles,
        precision,
        cells: scenario.cell_count(),
        scenario: Value::Table(record.resolved.clone()),
        columns: scenario.columns(),
        grid: scenario.axes().iter().map(GridAxis::from).collect(),
        scenario_toml: record.toml(),
        edition: scenario.edition_name(),
        cases_csv: scenario.cases_csv(),
        set: record.assignments,
        warnings: summary.warnings(),
        listing: Listing::of(summary),
    };
    let mut file = folder.create(FILE_NAME)?;
    serde_json::to_writer_pretty(&mut file, &run)?;
    file.write_all(b"\n")?;
    Ok(file.finish()?)
}
