//! What a run leaves for one scenario: its files, and a summary for the terminal.
//!
//! Results are read once. The CSV files take every row as it comes, while the charts and the
//! report each keep a bounded part.

mod charts;
mod digest;
mod expectations;
mod json;
mod labels;
mod page;
mod record;
mod rows;
mod sample;
mod scope;
mod slice;
mod summary;
mod summary_row;
mod tables;

use std::io;

use rayon::prelude::*;

use crate::commands::check::checklist::Checklist;
use crate::commands::common::answer::Excel;
use crate::engine::Odds;
use crate::store::Staging;
use charts::{Figure, Gallery};
use digest::Digest;
pub(crate) use page::{Entry, INDEX, index};
pub(crate) use record::Record;
pub(crate) use summary::Summary;
use tables::Tables;

/// The page for people, within a scenario's folder.
pub(crate) const REPORT: &str = "report.html";

/// A picture takes some megabytes to paint, so few are painted at once however many threads there are.
const PAINTERS: usize = 4;

/// The files that a run is sure to write.
pub(crate) fn names(record: &Record<'_>, with_charts: bool) -> Vec<&'static str> {
    let mut names =
        vec![REPORT, "run.json", "metrics.csv", "summary.csv", "damage.csv", "deaths.csv"];
    names.extend(record.has_war.then_some("war_deaths.csv"));
    names.extend(with_charts.then_some("charts/win.svg"));
    names
}

/// Stages every file.
pub(crate) fn write<'a>(
    record: &'a Record<'a>,
    results: impl Iterator<Item = Odds>,
    mut checklist: Checklist,
    with_charts: bool,
    excel: Excel,
    folder: &Staging,
) -> io::Result<Summary<'a>> {
    json::write(record, folder)?;
    let mut tables = Tables::create(record, excel, folder)?;
    let mut gallery = with_charts.then(|| Gallery::new(record));
    let mut digest = Digest::new(record);
    for odds in results {
        tables.add(&odds)?;
        digest.add(&odds);
        checklist.add(&odds);
        if let Some(gallery) = &mut gallery {
            gallery.add(&odds);
        }
    }
    tables.finish()?;

    let pictures = paint(&gallery.map(|gallery| gallery.figures()).unwrap_or_default(), folder)?;
    let summary = Summary { digest, standings: checklist.finish() };
    folder.write(REPORT, page::report(&summary, pictures)?)?;
    Ok(summary)
}

/// Stages each chart in both formats, and returns the SVGs.
fn paint(figures: &[Figure], folder: &Staging) -> io::Result<Vec<String>> {
    let paint = |Figure { name, chart }: &Figure| {
        let svg = chart.svg();
        folder.write(&format!("charts/{name}.svg"), &svg)?;
        folder.write(&format!("charts/{name}.png"), chart.png()?)?;
        Ok(svg)
    };
    figures.par_iter().with_min_len(figures.len() / PAINTERS).map(paint).collect()
}
