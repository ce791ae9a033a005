//! Turns a scenario's results into its files.
//!
//! Results are read once, a window of cells at a time. Three windows are in hand at once, so that
//! no thread waits for the steps that must go in order:
//!
//! ```text
//! window n + 1   worked out           on all threads
//! window n       formatted as CSV     on all threads
//!                read for the report  in order
//! window n - 1   written              in order
//! ```

use std::collections::BTreeSet;
use std::io;

use rayon::prelude::*;

use super::charts::{Gallery, NamedChart};
use super::csv::{CsvFiles, CsvFormat};
use super::figures::Figures;
use super::findings::Findings;
use super::targets::Targets;
use super::{Record, Summary, page, run_json};
use crate::commands::common::answer::Excel;
use crate::engine::targets::Standing;
use crate::engine::{Evaluator, Odds, Results};
use crate::render::chart::ChartFiles;
use crate::scenario::Diagnostic;
use crate::store::Staging;

/// A picture takes some megabytes to paint, so few are painted at once however many threads there are.
const PAINTERS: usize = 4;
/// The cells that one thread formats at a time.
const BLOCK: usize = 16;
const QUICK_BATTLES: u64 = 2_000_000;

#[derive(Clone, Copy)]
pub(super) struct RunFiles<'a> {
    pub(super) record: &'a Record<'a>,
    pub(super) has_charts: bool,
    /// Whether there is an index for the report to link back to.
    pub(super) has_index: bool,
    pub(super) excel: Excel,
}

impl<'a> RunFiles<'a> {
    /// The files that are sure to be written.
    pub(super) fn names(self) -> Vec<&'static str> {
        let mut names = vec![page::REPORT, run_json::FILE_NAME];
        names.extend(CsvFormat::new(self.record).names());
        names.extend(self.has_charts.then_some("charts/win.svg"));
        names
    }

    /// Stages every file. `judge` is asked how the targets stand once the rest is known.
    pub(super) fn write(
        self,
        mut results: Results<'_>,
        judge: impl FnOnce() -> Vec<Result<Standing, Diagnostic>>,
        folder: &Staging,
    ) -> io::Result<Summary<'a>> {
        let record = self.record;
        let format = CsvFormat::new(record);
        let mut csv = CsvFiles::create(&format, self.excel, folder)?;
        let mut gallery = self.has_charts.then(|| Gallery::new(record));
        let (mut findings, mut figures) = (Findings::new(record), Figures::new(record));

        let (mut spent, mut window) = (Vec::new(), results.next_window());
        let first = in_full(&window[0], record);
        let mut blocks = Vec::new();
        while !(window.is_empty() && blocks.is_empty()) {
            let (mut next, mut formatted, mut written) = (Vec::new(), Vec::new(), Ok(()));
            rayon::scope(|tasks| {
                tasks.spawn(|_| written = csv.append(blocks));
                tasks.spawn(|_| window.iter().for_each(|odds| figures.add(odds)));
                tasks.spawn(|_| {
                    window.iter().for_each(|odds| findings.add(odds));
                    gallery.iter_mut().for_each(|all| window.iter().for_each(|odds| all.add(odds)));
                });
                tasks.spawn(|_| drop::<Vec<Odds>>(spent));
                tasks.spawn(|_| {
                    formatted = window.par_chunks(BLOCK).map(|cells| format.rows(cells)).collect();
                });
                next = results.next_window();
            });
            written?;
            (spent, window, blocks) = (window, next, formatted);
        }
        csv.finish()?;

        let charts = gallery.map(Gallery::charts).unwrap_or_default();
        let (missing_letters, figures) =
            rayon::join(|| paint(&charts, folder), || figures.finish());
        let missing_letters = missing_letters?;
        let targets = Targets { scenario: record.scenario, standings: judge() };
        let summary = Summary { record, first, findings, figures, targets, missing_letters };
        run_json::write(&summary, folder)?;
        page::write_report(&summary, &charts, self.has_index, folder)?;
        Ok(summary)
    }
}

/// A lone cell also gets each character's risks given who wins, if that is quick: it plays the same
/// battles three times more.
fn in_full(first: &Odds, record: &Record<'_>) -> Odds {
    let is_quick = first.engine.method.most_battles() <= QUICK_BATTLES;
    match record.scenario.cell_count() == 1 && is_quick {
        true => Evaluator::strict(first.engine).odds_with_risks(first.cell.clone()),
        false => first.clone(),
    }
}

/// Stages each chart in both formats, and returns the letters that the PNGs cannot show.
fn paint(charts: &[NamedChart], folder: &Staging) -> io::Result<BTreeSet<char>> {
    let paint = |NamedChart { name, chart }: &NamedChart| {
        let ChartFiles { svg, png, missing_letters } = chart.files()?;
        folder.write(&format!("charts/{name}.svg"), svg)?;
        folder.write(&format!("charts/{name}.png"), png)?;
        Ok(missing_letters)
    };
    let painted = charts.par_iter().with_min_len(charts.len() / PAINTERS).map(paint);
    painted.try_reduce(BTreeSet::new, |some, more| Ok(&some | &more))
}
