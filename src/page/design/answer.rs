//! Any analysis's report, in the one shape that the page draws.

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::changes::Assignment;
use super::target::TypedTarget;
use crate::analysis::Report;
use crate::render::chart::{Chart, Medium};
use crate::render::table::{Format, Table};

/// What the page calls the options that a report may advise.
const OPTIONS: [(&str, &str); 2] = [
    ("--all-cells", "“Look at every variation”"),
    ("--tries or --complete", "“Search for longer”"),
];

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct Answer {
    title: String,
    paragraphs: Vec<String>,
    warnings: Vec<String>,
    tables: Vec<ShownTable>,
    notes: Vec<String>,
    charts: Vec<ShownChart>,
    offers: Vec<Offer>,
    /// The main table, as `--format csv` gives it.
    csv: String,
    /// Whether the command would exit 0.
    passed: bool,
    /// What `tune` found, as a rules file.
    edition: Option<String>,
    tally: Option<Tally>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ShownTable {
    /// What people see. Each cell is its text, and its value if it is a number.
    #[cfg_attr(
        test,
        ts(
            type = "{ key: string, caption: string, columns: Array<{ heading: string, numeric: boolean }>, rows: Array<Array<[string, number | null]>> }"
        )
    )]
    view: Json,
    /// The same rows as programs get them.
    #[cfg_attr(test, ts(type = "Array<Record<string, string | number | boolean | null>>"))]
    data: Json,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ShownChart {
    title: String,
    wide: Picture,
    narrow: Picture,
    /// The SVG to save.
    file: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Picture {
    svg: String,
    /// Where each row of the first table is drawn, if they are: left, top, width and height, as
    /// shares of the whole.
    spots: Vec<(usize, [f64; 4])>,
}

/// Something to do from one row of a table.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Offer {
    /// The key of its table.
    pub(super) table: String,
    pub(super) row: usize,
    pub(super) action: OfferedAction,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum OfferedAction {
    /// A finding's remedy.
    Apply { changes: Vec<Assignment>, words: String },
    /// A point of a sweep.
    Visit { changes: Vec<Assignment>, words: String },
    /// `index` is its place among the targets of the battle in `file`.
    EditTarget { file: String, index: usize, target: Box<TypedTarget> },
}

/// How a book's targets stand.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Tally {
    pub(super) met: usize,
    pub(super) all: usize,
    /// Those whose targets, if they have any, are not counted.
    pub(super) faulty_files: usize,
}

impl Answer {
    pub(super) fn of(report: &Report, offers: Vec<Offer>) -> Self {
        let Report { summary, charts, passed, edition, .. } = report;
        let reworded = |texts: &[String]| {
            let reword = |text: String, (option, name): &(&str, &str)| text.replace(option, name);
            texts.iter().map(|text| OPTIONS.iter().fold(text.clone(), reword)).collect()
        };
        let mut rows = Vec::new();
        summary.write(Format::Json, &mut rows).expect("memory takes any bytes");
        let rows: Json = serde_json::from_slice(&rows).expect("it was written as JSON");
        let table = |table: &Table| {
            let view = json!(table.view());
            let data = rows["tables"][view["key"].as_str().unwrap_or_default()].clone();
            ShownTable { view, data }
        };
        let has_points = offers.iter().any(|it| matches!(it.action, OfferedAction::Visit { .. }));
        Self {
            title: summary.title.clone(),
            paragraphs: reworded(&summary.paragraphs),
            warnings: summary.warnings.clone(),
            tables: summary.tables.iter().map(table).collect(),
            notes: reworded(&summary.notes),
            charts: charts.iter().map(|chart| ShownChart::of(chart, has_points)).collect(),
            offers,
            csv: report.to_text(Format::Csv),
            passed: *passed,
            edition: edition.clone(),
            tally: None,
        }
    }

    pub(super) fn with_tally(self, tally: Tally) -> Self {
        Self { tally: Some(tally), ..self }
    }
}

impl ShownChart {
    fn of(chart: &Chart, has_points: bool) -> Self {
        let picture = |medium| Picture {
            svg: chart.svg(medium),
            spots: if has_points { chart.spots(medium) } else { Vec::new() },
        };
        Self {
            title: chart.title.clone(),
            wide: picture(Medium::Page),
            narrow: picture(Medium::Phone),
            file: chart.svg(Medium::File),
        }
    }
}
