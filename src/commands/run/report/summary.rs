//! A finished run in a few lines.

use super::digest::{Digest, figure};
use super::expectations;
use super::labels::{label, title};
use super::slice::varying;
use crate::commands::check::checklist::Standing;
use crate::render::table::{Cell, Column, Document, Table};

/// The most rows, and the most columns of odds, that the terminal is given.
const ROWS: usize = 16;
const COLUMNS: usize = 8;

pub(crate) struct Summary<'a> {
    pub(super) digest: Digest<'a>,
    pub(super) standings: Vec<Standing>,
}

impl Summary<'_> {
    /// For the terminal: the win odds themselves if they fit, and otherwise their range.
    pub(crate) fn document(&self) -> Document {
        let Self { digest, standings } = self;
        let is_short = digest.rows.len() <= ROWS;
        let table = self.matrix().or_else(|| is_short.then(|| digest.table(false)));
        let mut paragraphs = vec![digest.headline()];
        if table.is_none() {
            paragraphs.extend(digest.ends());
        }
        let mut notes = Vec::from(digest.record.basis());
        notes.extend(expectations::tally(standings));
        let (title, tables) = (digest.record.scenario.name(), table.into_iter().collect());
        Document { title, paragraphs, tables, notes }
    }

    /// The attacker's odds over a small grid of two axes.
    fn matrix(&self) -> Option<Table> {
        let scenario = self.digest.record.scenario;
        let [down, across] = varying(scenario)[..] else { return None };
        let [height, width] = [down, across].map(|axis| scenario.axes()[axis].len());
        if height > ROWS || width > COLUMNS {
            return None;
        }
        let caption =
            format!("Attacker wins{}. Across: {}", self.digest.stake(), title(scenario, across));
        let labels = (0..width).map(|place| label(scenario, across, place));
        let headings = [title(scenario, down)].into_iter().chain(labels);
        let mut table = Table::new("odds", caption, headings.map(|text| Column::new(&text, &text)));
        for place in 0..height {
            let rows = self.digest.rows.iter().filter(|row| row.places[down] == place);
            let odds = rows.map(|row| figure(&row.contest.attacker));
            table.push([Cell::Text(label(scenario, down, place))].into_iter().chain(odds));
        }
        Some(table)
    }
}
