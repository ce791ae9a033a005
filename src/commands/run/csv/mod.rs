//! The CSV files of a run. Any thread may format some cells' rows, and one writes them in order.

mod rows;
mod summary;

use std::io::{self, Write};

use super::Record;
use crate::commands::common::answer::Excel;
use crate::engine::Odds;
use crate::metric::{Metric, Side};
use crate::store::{StagedFile, Staging};
use crate::text::words::Word;
use rows::{CsvRows, ESTIMATE};
use summary::SummaryRow;

const NAMES: [&str; 5] =
    ["metrics.csv", "summary.csv", "damage.csv", "deaths.csv", "war_deaths.csv"];

/// Some whole rows of each file, in the order of [`NAMES`].
pub(super) type CsvBlock = Vec<Vec<u8>>;

/// Which files a run has, and what goes in them.
pub(super) struct CsvFormat<'a> {
    record: &'a Record<'a>,
    summary_row: SummaryRow,
}

impl<'a> CsvFormat<'a> {
    pub(super) fn new(record: &'a Record<'a>) -> Self {
        Self { record, summary_row: SummaryRow::new(record) }
    }

    pub(super) fn names(&self) -> &'static [&'static str] {
        if self.record.has_war { &NAMES } else { &NAMES[..4] }
    }

    pub(super) fn rows(&self, cells: &[Odds]) -> io::Result<CsvBlock> {
        let mut files = NAMES.map(|_| CsvRows::new());
        // Most cells have the metrics of the last, whose names need not be spelled out again.
        let (mut named, mut names) = (Vec::new(), Vec::new());
        for odds in cells {
            let metrics = || odds.rows().map(|(metric, _)| metric);
            if !metrics().eq(named.iter().copied()) {
                (named, names) = metrics().map(|metric| (metric, metric.to_string())).unzip();
            }
            files.iter_mut().for_each(|file| file.begin_cell(odds));
            self.add(odds, &names, &mut files)?;
        }
        files.into_iter().map(CsvRows::finish).collect()
    }

    fn headers(&self) -> io::Result<CsvBlock> {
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
        let columns = self.record.scenario.columns();
        let header = |own: Vec<&str>| {
            let mut row = CsvRows::new();
            for heading in ["cell"].into_iter().chain(columns.iter().map(String::as_str)).chain(own)
            {
                row.text(heading);
            }
            row.end().and_then(|()| row.finish())
        };
        own.into_iter().map(header).collect()
    }

    fn add(&self, odds: &Odds, names: &[String], files: &mut [CsvRows; 5]) -> io::Result<()> {
        let [metrics, summary, damage, deaths, war_deaths] = files;
        self.summary_row.fill(summary, odds);
        summary.end()?;

        for ((metric, chance), name) in odds.rows().zip(names) {
            metrics.text(name).estimate(chance).end()?;
            match *metric {
                Metric::Tier(side, tier) => {
                    let defeat = odds.estimate(&Metric::Win(side.enemy()));
                    let share = defeat.and_then(|defeat| chance.given(defeat));
                    damage.text(side.word()).text(tier.word()).estimate(chance);
                    damage.number(share.map(|share| share.probability())).end()?;
                }
                Metric::NpcDeaths(side, n) | Metric::PlayerDeaths(side, n) => {
                    deaths.text(side.word()).whole(Some(n)).estimate(chance).end()?;
                }
                Metric::WarNpcDeaths(side, n) => {
                    war_deaths.text(side.word()).whole(Some(n)).estimate(chance).end()?;
                }
                _ => {}
            }
        }
        add_margins(odds, damage)
    }
}

/// Each side's lead over the other, in rising order.
fn add_margins(odds: &Odds, damage: &mut CsvRows) -> io::Result<()> {
    let margins: Vec<_> = (odds.rows())
        .filter_map(|(metric, chance)| match *metric {
            Metric::Margin(margin) => Some((margin, chance)),
            _ => None,
        })
        .collect();
    let own = margins.iter().map(|&(margin, chance)| (Side::Attacker, margin, chance));
    let enemy = margins.iter().rev().map(|&(margin, chance)| (Side::Defender, -margin, chance));
    own.chain(enemy).try_for_each(|(side, margin, chance)| {
        damage.text(side.word()).whole(Some(margin)).estimate(chance).end()
    })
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
        format.names().iter().zip(format.headers()?).map(create).collect::<Result<_, _>>().map(Self)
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
