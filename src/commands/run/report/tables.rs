//! The CSV files of a run, written a cell at a time.

use std::fmt::Write;
use std::io;

use super::Record;
use super::rows::{ESTIMATE, Rows};
use super::summary_row::SummaryRow;
use crate::commands::common::answer::Excel;
use crate::engine::Odds;
use crate::metric::{Metric, Side};
use crate::store::Staging;
use crate::text::words::Word;

pub(super) struct Tables<'a> {
    metrics: Rows<'a>,
    summary: Rows<'a>,
    damage: Rows<'a>,
    deaths: Rows<'a>,
    war_deaths: Option<Rows<'a>>,
    summary_row: SummaryRow,
}

impl<'a> Tables<'a> {
    pub(super) fn create(
        record: &Record<'_>,
        excel: Excel,
        folder: &'a Staging,
    ) -> io::Result<Self> {
        let columns = record.scenario.columns();
        let estimates = |name: &str, before: &[&str], after: &[&str]| {
            Rows::create(folder, name, excel, &columns, [before, &ESTIMATE, after].concat())
        };
        let deaths = |name| estimates(name, &["side", "deaths"], &[]);
        let summary_row = SummaryRow::new(record);
        Ok(Self {
            metrics: estimates("metrics.csv", &["metric"], &[])?,
            summary: Rows::create(folder, "summary.csv", excel, &columns, summary_row.headings())?,
            damage: if record.has_margins {
                estimates("damage.csv", &["side", "margin"], &[])?
            } else {
                estimates("damage.csv", &["side", "tier"], &["given_defeat"])?
            },
            deaths: deaths("deaths.csv")?,
            war_deaths: record.has_war.then(|| deaths("war_deaths.csv")).transpose()?,
            summary_row,
        })
    }

    pub(super) fn add(&mut self, odds: &Odds) -> io::Result<()> {
        let files = [&mut self.metrics, &mut self.summary, &mut self.damage, &mut self.deaths];
        for file in files.into_iter().chain(&mut self.war_deaths) {
            file.begin_cell(odds);
        }
        self.summary_row.fill(&mut self.summary, odds);
        self.summary.end()?;

        let mut name = String::new();
        for (metric, chance) in odds.rows() {
            name.clear();
            write!(name, "{metric}").map_err(io::Error::other)?;
            self.metrics.text(&name).estimate(chance).end()?;
            match (metric, &mut self.war_deaths) {
                (&Metric::Tier(side, tier), _) => {
                    let defeat = odds.estimate(&Metric::Win(side.enemy()));
                    let share = defeat.and_then(|defeat| chance.given(defeat));
                    self.damage.text(side.word()).text(tier.word()).estimate(chance);
                    self.damage.number(share.map(|share| share.probability())).end()?;
                }
                (&(Metric::NpcDeaths(side, n) | Metric::PlayerDeaths(side, n)), _) => {
                    self.deaths.text(side.word()).whole(Some(n)).estimate(chance).end()?;
                }
                (&Metric::WarNpcDeaths(side, n), Some(file)) => {
                    file.text(side.word()).whole(Some(n)).estimate(chance).end()?;
                }
                _ => {}
            }
        }
        self.add_margins(odds)
    }

    /// Each side's lead over the other, in rising order.
    fn add_margins(&mut self, odds: &Odds) -> io::Result<()> {
        let margins: Vec<_> = (odds.rows())
            .filter_map(|(metric, chance)| match *metric {
                Metric::Margin(margin) => Some((margin, chance)),
                _ => None,
            })
            .collect();
        let own = margins.iter().map(|&(margin, chance)| (Side::Attacker, margin, chance));
        let enemy = margins.iter().rev().map(|&(margin, chance)| (Side::Defender, -margin, chance));
        own.chain(enemy).try_for_each(|(side, margin, chance)| {
            self.damage.text(side.word()).whole(Some(margin)).estimate(chance).end()
        })
    }

    pub(super) fn finish(self) -> io::Result<()> {
        let files = [self.metrics, self.summary, self.damage, self.deaths];
        files.into_iter().chain(self.war_deaths).try_for_each(Rows::finish)
    }
}
