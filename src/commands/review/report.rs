//! A review's findings: a table of each kind for people, and one of all for programs.

use std::collections::BTreeSet;

use super::findings::{Fault, Finding, RARE, Review};
use crate::commands::common::asked::{
    Asked, MOST_BARS, change_cells, change_columns, odds_cells, odds_columns,
};
use crate::render::chart::{Change, Chart, Plot, Tornado};
use crate::render::percent::{Percent, Points, as_written};
use crate::render::table::{Cell, Column, Document, Table};
use crate::text::path::Path;
use crate::text::words::{Word, counted, grouped};

#[derive(Debug)]
pub(crate) struct ReviewReport<'a> {
    pub(crate) asked: Asked<'a>,
    pub(crate) review: Review,
}

/// What a column of people's tables holds.
#[derive(Clone, Copy)]
enum Field {
    Subject,
    Key,
    Wins,
    Metric,
    Before,
    After,
    Change,
    /// The cell of the figures. Like `Cells`, shown only for a grid.
    Cell,
    Cells,
}

impl ReviewReport<'_> {
    /// For people.
    pub(crate) fn readable(&self) -> Document {
        let sections = Fault::ALL.iter().map(|&fault| self.section(fault));
        self.document(sections.chain([self.legend()]).collect())
    }

    /// For programs.
    pub(crate) fn data(&self) -> Document {
        let mut columns = ["kind", "subject", "key", "metric"].map(Column::data_only).to_vec();
        columns.extend(["before", "after"].into_iter().flat_map(|key| odds_columns(key, "")));
        columns.extend(["change", "win_shift"].into_iter().flat_map(|key| change_columns(key, "")));
        columns.extend(["cell", "where", "cells"].map(Column::data_only));
        let mut table = Table::new("findings", "", columns);
        for finding in &self.review.findings {
            let Finding { fault, figures, wins, .. } = finding;
            let mut row = vec![fault.word().into()];
            row.extend([Field::Subject, Field::Key, Field::Metric].map(|field| field.of(finding)));
            row.extend(odds_cells(Some(figures.before)));
            row.extend(odds_cells(figures.after.map(|(odds, _)| odds)));
            row.extend(change_cells(figures.after.map(|(_, difference)| difference)));
            row.extend(change_cells(*wins));
            row.push(Field::Cell.of(finding));
            row.push(self.asked.scenario.describe(figures.cell).map_or(Cell::Empty, Cell::from));
            row.push(Field::Cells.of(finding));
            table.push(row);
        }
        self.document(vec![table])
    }

    /// The findings that move a chance; `None` if none does.
    pub(crate) fn chart(&self) -> Option<Chart> {
        let change = |Finding { fault, subject, key, figures, .. }: &Finding| Change {
            label: match fault {
                Fault::Reading => format!("{key}: {subject}"),
                _ => subject.clone(),
            },
            points: figures.difference().into(),
            note: figures.metric.as_ref().map_or("an NPC's death".into(), ToString::to_string),
        };
        let mut moving: Vec<_> = self.review.findings.iter().collect();
        moving.retain(|finding| finding.figures.difference().is_real());
        moving.sort_by_key(|finding| std::cmp::Reverse(finding.figures.difference().rank()));
        let mut subtitle = format!("{}. {}", self.asked.scenario.name(), self.summary());
        if moving.len() < self.review.findings.len() || moving.len() > MOST_BARS {
            let shown = moving.len().min(MOST_BARS);
            subtitle += &format!(" Shown: the {shown} that move a chance most.");
        }
        (!moving.is_empty()).then(|| Chart {
            title: "How far the findings move the odds".into(),
            subtitle,
            footnote: self.asked.method(),
            plot: Plot::Tornado(Tornado {
                x_name: "Largest change in the chance named on the right (points)".into(),
                baseline: String::new(),
                changes: moving.into_iter().take(MOST_BARS).map(change).collect(),
            }),
        })
    }

    fn document(&self, tables: Vec<Table>) -> Document {
        let Review { quiet_readings, is_simulated, .. } = &self.review;
        let quiet = (!quiet_readings.is_empty()).then(|| {
            let keys: Vec<_> = quiet_readings.iter().map(Path::to_string).collect();
            let beyond = if *is_simulated { " by more than noise" } else { "" };
            format!("Readings that move nothing here{beyond}: {}.", keys.join(", "))
        });
        Document {
            title: format!("Review of the rules: {}", self.asked.scenario.name()),
            paragraphs: vec![self.summary()],
            tables,
            notes: quiet.into_iter().chain([self.asked.method()]).collect(),
        }
    }

    fn summary(&self) -> String {
        let findings = counted(self.review.findings.len() as u64, "finding", "findings");
        let (seen, all) = (self.review.cells as u64, self.asked.scenario.cell_count() as u64);
        match (grouped(seen), grouped(all)) {
            _ if all == 1 => format!("{findings}."),
            (cells, _) if seen == all => format!("{findings} over {cells} cells."),
            (sample, cells) => format!("{findings} in a sample of {sample} of the {cells} cells."),
        }
    }

    fn section(&self, fault: Fault) -> Table {
        let (caption, mut columns) = layout(fault);
        if self.asked.scenario.cell_count() == 1 {
            columns.retain(|(field, _)| !matches!(field, Field::Cell | Field::Cells));
        }
        let headings = columns.iter().map(|&(_, heading)| Column::new("", heading));
        let mut table = Table::new(fault.word(), caption, headings);
        for finding in self.review.findings.iter().filter(|finding| finding.fault == fault) {
            table.push(columns.iter().map(|(field, _)| field.of(finding)));
        }
        table
    }

    /// The cells that the sections name by number.
    fn legend(&self) -> Table {
        let is_named = |finding: &&Finding| {
            layout(finding.fault).1.iter().any(|(field, _)| matches!(field, Field::Cell))
        };
        let named = self.review.findings.iter().filter(is_named);
        let cells: BTreeSet<_> = named.map(|finding| finding.figures.cell).collect();
        let columns = ["Cell", "Values"].map(|heading| Column::new("", heading));
        let mut table =
            Table::new("cells", "The cells in which those figures are largest", columns);
        for cell in cells.into_iter().filter(|_| self.asked.scenario.cell_count() > 1) {
            let values = self.asked.scenario.describe(cell).unwrap_or_default();
            table.push([Cell::Integer(cell as i64), values.into()]);
        }
        table
    }
}

/// The caption and the columns for one kind of finding.
fn layout(fault: Fault) -> (String, Vec<(Field, &'static str)>) {
    use Field::{After, Before, Cell, Cells, Change, Key, Metric, Subject, Wins};
    let key = (Key, "Key");
    let step = [(Before, "Its wins, from"), (After, "To"), (Change, "Change"), key, (Cell, "Cell")];
    match fault {
        Fault::Reading => (
            "Readings that move the results".into(),
            vec![
                key,
                (Subject, "Switched"),
                (Wins, "Wins move by"),
                (Metric, "Moved most"),
                (Before, "From"),
                (After, "To"),
                (Cell, "Cell"),
            ],
        ),
        Fault::Impossible => ("Outcomes that cannot occur".into(), vec![(Subject, "Outcome"), key]),
        Fault::Rare => (
            format!("Outcomes that almost never occur (under {})", as_written(RARE)),
            vec![(Subject, "Outcome"), (Before, "At most"), key, (Cell, "Cell")],
        ),
        Fault::Cliff => (
            "Cliffs, where the least step moves the odds".into(),
            [(Subject, "Step")].into_iter().chain(step).collect(),
        ),
        Fault::SaferDefeat => (
            "Worse defeats that are safer for NPCs".into(),
            vec![(Subject, "Tiers"), (After, "The die kills"), (Before, "Against"), key],
        ),
        Fault::Harmful => (
            "Modifiers that hurt their owner".into(),
            [(Subject, "Change")].into_iter().chain(step).chain([(Cells, "In cells")]).collect(),
        ),
        Fault::Idle => (
            "Modifiers that change nothing".into(),
            vec![
                (Subject, "Change"),
                (Before, "Its wins, either way"),
                key,
                (Cell, "Cell"),
                (Cells, "In cells"),
            ],
        ),
    }
}

impl Field {
    fn of(self, Finding { subject, key, figures, wins, cells, .. }: &Finding) -> Cell {
        match self {
            Self::Subject => subject.as_str().into(),
            Self::Key => key.to_string().into(),
            Self::Wins => wins.map_or(Cell::Empty, |wins| {
                let shown = Points::from(wins).to_string().trim_start_matches('+').into();
                Cell::Number { shown, value: wins.change }
            }),
            Self::Metric => {
                figures.metric.as_ref().map_or(Cell::Empty, |name| name.to_string().into())
            }
            Self::Before => Percent::from(figures.before).into(),
            Self::After => {
                figures.after.map_or(Cell::Empty, |(odds, _)| Percent::from(odds).into())
            }
            Self::Change => Points::from(figures.difference()).into(),
            Self::Cell => Cell::Integer(figures.cell as i64),
            Self::Cells => Cell::Integer(*cells as i64),
        }
    }
}
