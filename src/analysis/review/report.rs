//! A review's findings: ranked and in words for people, and as one table for programs.

use std::collections::BTreeMap;

use super::Review;
use super::finding::{Finding, FindingKind, Remedy};
use super::survey::Survey;
use crate::analysis::{self, report::MOST_BARS};
use crate::engine::Method;
use crate::metric::Metric;
use crate::render::chart::{Chart, Plot, Tornado, TornadoBar};
use crate::render::labels;
use crate::render::percent::{Percent, Points};
use crate::render::table::figures::{change_cells, change_columns, odds_cells, odds_columns};
use crate::render::table::{Column, Document, Table, TableCell};
use crate::text::path::Path;
use crate::text::words::{Word, counted, grouped};

/// The keys of the tables for people.
const FAULTS: &str = "faults";
const READINGS: &str = "readings";

impl Review<'_> {
    /// For people.
    pub(super) fn for_people(&self) -> Document {
        self.document(vec![self.faults(), self.readings(), self.legend()])
    }

    /// For programs.
    pub(super) fn for_programs(&self) -> Document {
        let mut columns = ["kind", "subject", "key", "metric"].map(Column::data_only).to_vec();
        columns.extend(["before", "after"].into_iter().flat_map(|key| odds_columns(key, "")));
        columns.extend(["change", "win_shift"].into_iter().flat_map(|key| change_columns(key, "")));
        columns
            .extend(["cell", "where", "cells", "weight", "try", "clears"].map(Column::data_only));
        let mut table = Table::new("findings", "", columns);
        for finding in &self.survey.findings {
            let Finding { kind, subject, key, figures, wins, cells, weight, remedy, .. } = finding;
            let mut row = vec![kind.word().into(), subject.as_str().into(), key.to_string().into()];
            row.push(
                figures.metric.as_ref().map_or(TableCell::Empty, |name| name.to_string().into()),
            );
            row.extend(odds_cells(Some(figures.before)));
            row.extend(odds_cells(figures.after.map(|(odds, _)| odds)));
            row.extend(change_cells(figures.after.map(|(_, difference)| difference)));
            row.extend(change_cells(*wins));
            row.push(TableCell::Integer(figures.cell as i64));
            row.push(
                self.subject
                    .scenario
                    .describe(figures.cell)
                    .map_or(TableCell::Empty, TableCell::from),
            );
            row.extend([TableCell::Integer(*cells as i64), TableCell::in_full(*weight)]);
            if let Some(Remedy { edit, clears }) = remedy {
                row.extend([edit.to_string().into(), clears.to_string().into()]);
            }
            table.push(row);
        }
        self.document(vec![table])
    }

    /// The findings that set one chance against another; `None` if none does.
    pub(super) fn chart(&self) -> Option<Chart> {
        let change = |Finding { kind, subject, key, figures, .. }: &Finding| TornadoBar {
            label: match kind {
                FindingKind::Reading => {
                    format!("{}: {}", self.label(key), subject.replace('_', " "))
                }
                _ => subject.clone(),
            },
            points: figures.difference().into(),
            note: match kind {
                FindingKind::Lopsided => "Defender's wins less attacker's".into(),
                _ => figures.metric.as_ref().map_or("An NPC dies".into(), Metric::label),
            },
        };
        let findings = &self.survey.findings;
        let moving = findings.iter().filter(|finding| finding.figures.difference().is_real());
        let changes: Vec<_> = moving.take(MOST_BARS).map(change).collect();
        let mut subtitle = format!("{}. {}", self.subject.scenario.name(), self.summary());
        if changes.len() < findings.len() {
            subtitle += &format!(" Shown: {} that move a chance.", changes.len());
        }
        (!changes.is_empty()).then(|| Chart {
            title: "How far the findings move the odds".into(),
            subtitle,
            footnote: self.subject.method(),
            plot: Plot::Tornado(Tornado {
                x_name: "Largest change in the chance named beside it (points)".into(),
                baseline: String::new(),
                changes,
            }),
        })
    }

    /// The change that each row suggests.
    pub(super) fn remedies(&self) -> Vec<analysis::Remedy> {
        let in_table = |table| {
            self.rows_of(table).enumerate().filter_map(move |(row, finding)| {
                let edits = vec![finding.remedy.clone()?.edit];
                Some(analysis::Remedy { table, row, edits })
            })
        };
        [FAULTS, READINGS].into_iter().flat_map(in_table).collect()
    }

    fn rows_of(&self, table: &'static str) -> impl Iterator<Item = &Finding> {
        let belongs =
            move |found: &&Finding| (found.kind == FindingKind::Reading) == (table == READINGS);
        self.survey.findings.iter().filter(belongs)
    }

    fn document(&self, tables: Vec<Table>) -> Document {
        let quiet = &self.survey.quiet_readings;
        let quiet = (!quiet.is_empty()).then(|| {
            let keys: Vec<_> = quiet.iter().map(Path::to_string).collect();
            let is_exact = self.subject.evaluator.engine_used().method == Method::Exact;
            let beyond = if is_exact { "" } else { " by more than noise" };
            format!("Readings that move nothing here{beyond}: {}.", keys.join(", "))
        });
        Document {
            title: format!("Review of the rules: {}", self.subject.scenario.name()),
            paragraphs: vec![self.summary()],
            tables,
            notes: quiet.into_iter().chain([self.subject.method()]).collect(),
            ..Document::default()
        }
    }

    fn summary(&self) -> String {
        let Survey { findings, cells_seen, cells_tried, .. } = &self.survey;
        let (findings, count) = (
            counted(findings.len() as u64, "finding", "findings"),
            self.subject.scenario.cell_count(),
        );
        let [seen, tried, all] =
            [*cells_seen, *cells_tried, count].map(|cells| grouped(cells as u64));
        let found = match *cells_seen {
            1 => format!("{findings}."),
            cells if cells == count => format!("{findings} over {all} cells."),
            _ => format!("{findings} in a sample of {seen} of the {all} cells."),
        };
        match *cells_tried {
            cells if cells == count => found,
            cells if cells == *cells_seen => format!("{found} --all-cells reviews them all."),
            _ => format!(
                "{found} Changes were tried in a sample of {tried} of the {all} cells; \
                 --all-cells tries them in all."
            ),
        }
    }

    fn faults(&self) -> Table {
        let columns = [
            Column::shown_only("Kind"),
            Column::shown_only("Finding").wrapped_at(44),
            Column::shown_only("Try").wrapped_at(34),
        ];
        let mut table = self.table(FAULTS, "What matters most comes first", columns.into());
        for finding in self.rows_of(FAULTS) {
            let remedy = match &finding.remedy {
                Some(Remedy { edit, clears: true }) => edit.to_string(),
                Some(Remedy { edit, clears: false }) => format!("{edit}, which only lessens it"),
                None if self.survey.was_stopped => format!("Start from {}", finding.key),
                None => format!("No one change helps; start from {}", finding.key),
            };
            let cells = [finding.kind.word().into(), sentence(finding).into(), remedy.into()];
            table.push(cells.into_iter().chain(cell_columns(finding)));
        }
        table
    }

    fn readings(&self) -> Table {
        let columns = vec![
            Column::shown_only("Try"),
            Column::shown_only("Wins move by"),
            Column::shown_only("Moved most").wrapped_at(28),
            Column::shown_only("From"),
            Column::shown_only("To"),
        ];
        let mut table = self.table(READINGS, "Other readings that move the results", columns);
        for finding in self.rows_of(READINGS) {
            let Finding { remedy, wins, figures, .. } = finding;
            let cells = [
                remedy.as_ref().map_or(TableCell::Empty, |remedy| remedy.edit.to_string().into()),
                wins.map_or(TableCell::Empty, |wins| {
                    let shown = Points::from(wins).to_string().trim_start_matches('+').into();
                    TableCell::Number { shown, value: wins.change }
                }),
                figures.metric.as_ref().map_or(TableCell::Empty, |metric| metric.label().into()),
                Percent::from(figures.before).into(),
                figures.after.map_or(TableCell::Empty, |(odds, _)| Percent::from(odds).into()),
            ];
            table.push(cells.into_iter().chain(cell_columns(finding)));
        }
        table
    }

    /// With columns for a finding's [`cell_columns`], if there is a grid.
    fn table(&self, key: &str, caption: &str, mut columns: Vec<Column>) -> Table {
        if self.subject.scenario.cell_count() > 1 {
            columns.extend(["In cells", "Worst"].map(Column::shown_only));
        }
        Table::new(key, caption, columns)
    }

    /// The cells that the other tables name by number.
    fn legend(&self) -> Table {
        let scenario = &self.subject.scenario;
        let values = |finding: &Finding| {
            let cell = scenario.cell(finding.figures.cell);
            Some((cell.index, labels::cell(scenario, &cell.indices, |axis| axis.len() > 1)?))
        };
        let cells: BTreeMap<_, _> = self.survey.findings.iter().filter_map(values).collect();
        let columns = ["Cell", "Values"].map(Column::shown_only);
        let mut table = Table::new("cells", "The worst cells, whose figures are given", columns);
        for (cell, values) in cells {
            table.push([TableCell::Integer(cell as i64), values.into()]);
        }
        table
    }

    fn label(&self, key: &Path) -> String {
        self.subject.scenario.keys().label_of(key)
    }
}

fn cell_columns(finding: &Finding) -> [TableCell; 2] {
    [TableCell::Integer(finding.cells as i64), format!("cell {}", finding.figures.cell).into()]
}

fn sentence(Finding { kind, subject, figures, .. }: &Finding) -> String {
    let before = Percent::from(figures.before);
    let after = figures.after.map_or(before, |(odds, _)| odds.into());
    match kind {
        FindingKind::Lopsided => {
            format!("{subject}: the attacker wins {before} and the defender {after}.")
        }
        FindingKind::Refought | FindingKind::Undecided => format!("{subject}: {before}."),
        FindingKind::Snowball => format!(
            "{subject}: the attacker wins {after} of second battles after winning the first, \
             and {before} after losing it."
        ),
        FindingKind::NoComeback => format!(
            "{subject}: its chance to win the war is {before} after winning the first battle, \
             and {after} after losing it."
        ),
        FindingKind::DeadlyVictory => format!("{subject}: {after} against {before}."),
        FindingKind::SaferDefeat => {
            let after = if after.value > 0.0 { after.to_string() } else { "none".into() };
            format!(
                "A worse defeat is safer. {subject}: an NPC's risk of death is {after} against {before}."
            )
        }
        FindingKind::Impossible => format!("{subject} cannot occur."),
        FindingKind::Rare => format!("{subject} almost never occurs: {before} at most."),
        FindingKind::Cliff | FindingKind::Harmful | FindingKind::Reading => {
            format!("{subject}: its wins go from {before} to {after}.")
        }
        FindingKind::Idle => format!("{subject}: nothing changes."),
    }
}
