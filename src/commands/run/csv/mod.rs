//! The CSV files of a run. Any thread may format some cells' rows, and one writes them in order.

mod rows;
mod summary;

use std::io::{self, Write};

use super::Record;
use crate::commands::common::answer::Excel;
use crate::engine::Odds;
use crate::metric::{BySide, Estimate, Metric, Side};
use crate::render::table::axis_key;
use crate::store::{StagedFile, Staging};
use crate::text::words::Word;
use rows::{CountFields, CsvRows, ESTIMATE};
use summary::SummaryRow;

const NAMES: [&str; 5] =
    ["metrics.csv", "summary.csv", "damage.csv", "deaths.csv", "war_deaths.csv"];

/// Some whole rows of each file, in the order of [`NAMES`].
pub(super) type CsvBlock = Vec<Vec<u8>>;

/// Which files a run has, and what goes in them.
pub(super) struct CsvFormat<'a> {
    record: &'a Record<'a>,
    summary_row: SummaryRow,
    counts: CountFields,
}

impl<'a> CsvFormat<'a> {
    pub(super) fn new(record: &'a Record<'a>) -> Self {
        Self {
            record,
            summary_row: SummaryRow::new(record),
            counts: CountFields::new(record.engine.method),
        }
    }

    pub(super) fn names(&self) -> &'static [&'static str] {
        if self.record.has_war { &NAMES } else { &NAMES[..4] }
    }

    pub(super) fn rows(&self, cells: &[Odds]) -> CsvBlock {
        let mut files = NAMES.map(|_| CsvRows::default());
        // Most cells have the metrics of the last, whose names need not be spelled out again.
        let (mut named, mut names) = (Vec::new(), Vec::new());
        for odds in cells {
            let metrics = || odds.rows().map(|(metric, _)| metric);
            if !metrics().eq(named.iter().copied()) {
                let name = |metric: &Metric| CsvRows::of(|field| field.text(&metric.to_string()));
                (named, names) = metrics().map(|metric| (metric, name(metric))).unzip();
            }
            self.add(odds, &names, &mut files);
        }
        files.into_iter().map(CsvRows::into_bytes).collect()
    }

    fn headers(&self) -> CsvBlock {
        let estimates = |before: &[&'static str], after| [before, &ESTIMATE, after].concat();
        let own: [Vec<&str>; 5] = [
            estimates(&["metric"], &[]),
            self.summary_row.headings().collect(),
            match self.record.has_margins {
                true => estimates(&["side", "margin"], &[]),
                false => estimates(&["side", "tier"], &["given_defeat"]),
            },
            estimates(&["side", "deaths"], &[]),
            estimates(&["side", "deaths"], &[]),
        ];
        let axes = self.record.scenario.columns();
        let header = |own: Vec<&str>| {
            let taken = [&["cell"], &own[..]].concat();
            let mut row = CsvRows::default();
            axes.iter().fold(row.text("cell"), |row, axis| row.text(&axis_key(axis, &taken)));
            own.iter().fold(&mut row, |row, heading| row.text(heading)).end();
            row.into_bytes()
        };
        own.into_iter().map(header).collect()
    }

    fn add(&self, odds: &Odds, names: &[CsvRows], files: &mut [CsvRows; 5]) {
        let [metrics, summary, damage, deaths, war_deaths] = files;
        let (cell, counts) = (&CsvRows::of(|fields| fields.cell(odds)), &self.counts);
        self.summary_row.fill(summary.copy(cell), odds);
        summary.end();

        let defeats = BySide::new(|side| odds.estimate(&Metric::Win(side.enemy())));
        let mut margins = Vec::new();
        for ((metric, chance), name) in odds.rows().zip(names) {
            metrics.copy(cell).copy(name).estimate(chance, counts).end();
            match *metric {
                Metric::Tier(side, tier) => {
                    let share = defeats[side].and_then(|defeat| chance.given(defeat));
                    damage.copy(cell).text(side.word()).text(tier.word()).estimate(chance, counts);
                    damage.number(share.map(Estimate::probability)).end();
                }
                Metric::NpcDeaths(side, n) | Metric::PlayerDeaths(side, n) => {
                    deaths
                        .copy(cell)
                        .text(side.word())
                        .whole(Some(n))
                        .estimate(chance, counts)
                        .end();
                }
                Metric::WarNpcDeaths(side, n) => {
                    war_deaths
                        .copy(cell)
                        .text(side.word())
                        .whole(Some(n))
                        .estimate(chance, counts)
                        .end();
                }
                Metric::Margin(margin) => margins.push((margin, chance)),
                _ => {}
            }
        }
        // Each side's lead over the other, in rising order.
        let own = margins.iter().map(|&(margin, chance)| (Side::Attacker, margin, chance));
        let enemy = margins.iter().rev().map(|&(margin, chance)| (Side::Defender, -margin, chance));
        for (side, margin, chance) in own.chain(enemy) {
            damage.copy(cell).text(side.word()).whole(Some(margin)).estimate(chance, counts).end();
        }
    }
}

pub(super) struct CsvFiles<'a>(Vec<StagedFile<'a>>);

impl<'a> CsvFiles<'a> {
    /// Opens the files, and writes their headers.
    pub(super) fn create(
        format: &CsvFormat<'_>,
        excel: Excel,
        folder: &'a Staging,
    ) -> io::Result<Self> {
        let create = |(name, header): (&&str, Vec<u8>)| {
            let mut file = folder.create(name)?;
            file.write_all(&[excel.mark().as_bytes(), &header].concat()).map(|()| file)
        };
        format.names().iter().zip(format.headers()).map(create).collect::<Result<_, _>>().map(Self)
    }

    pub(super) fn append(&mut self, blocks: Vec<CsvBlock>) -> io::Result<()> {
        let mut append = |block: CsvBlock| {
            self.0.iter_mut().zip(block).try_for_each(|(file, rows)| file.write_all(&rows))
        };
        blocks.into_iter().try_for_each(&mut append)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        Ok(self.0.into_iter().try_for_each(StagedFile::finish)?)
    }
}
