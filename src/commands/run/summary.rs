//! What is known of a finished run, and its few lines for the terminal.

use std::collections::BTreeSet;

use super::Record;
use super::figures::{Figures, Measure, Measured};
use super::findings::Findings;
use super::labels::{label, stride, title, varying};
use super::quantity::{neither, outcomes};
use super::targets::Targets;
use crate::engine::Odds;
use crate::metric::{Scope, Side};
use crate::render::outlook::{Outlook, readings_as_settings};
use crate::render::table::{Column, Document, Table, TableCell};
use crate::render::{labels, warnings};
use crate::text::words::{Word, heading};

/// The most rows, and the most columns of odds, that the terminal is given.
const ROWS: usize = 16;
const COLUMNS: usize = 8;

pub(super) struct Summary<'a> {
    pub(super) record: &'a Record<'a>,
    /// The first cell in full.
    pub(super) first: Odds,
    pub(super) findings: Findings<'a>,
    pub(super) figures: Figures,
    pub(super) targets: Targets<'a>,
    /// The letters that the PNG charts show as boxes.
    pub(super) missing_letters: BTreeSet<char>,
}

impl Summary<'_> {
    /// The result in one sentence.
    pub(super) fn headline(&self) -> String {
        match self.record.scenario.cell_count() {
            1 => Outlook::of(&self.first).headline,
            _ => self.findings.headline(),
        }
    }

    /// What may make the results other than was meant, a line each.
    pub(super) fn warnings(&self) -> Vec<String> {
        warnings::of(self.record.scenario).into_iter().chain(self.targets.warnings()).collect()
    }

    /// For the terminal: the win odds themselves if they fit, and otherwise their range.
    pub(super) fn document(&self) -> Document {
        let is_short = self.figures.cells <= ROWS;
        let wins =
            self.main_columns().filter(|column| matches!(column.measure, Measure::Outcome(..)));
        let table = self.matrix().or_else(|| is_short.then(|| self.table(wins.collect(), ROWS)));
        let mut paragraphs = vec![self.headline()];
        if table.is_none() {
            paragraphs.extend(self.findings.ends());
        }
        let mut notes = vec![self.record.method(), readings_as_settings(&self.record.readings)];
        notes.extend(self.targets.tally());
        let (title, tables) = (self.record.scenario.name(), table.into_iter().collect());
        Document { title, paragraphs, tables, notes, ..Document::default() }
    }

    /// The columns that any table of cells has, less those that are nothing but zeros.
    pub(super) fn main_columns(&self) -> impl Iterator<Item = &Measured> {
        self.figures.columns.iter().filter(|column| self.is_main(column))
    }

    pub(super) fn is_main(&self, column: &Measured) -> bool {
        match column.measure {
            Measure::Outcome(scope, _) if scope != self.record.scopes()[0] => false,
            Measure::Outcome(_, 0 | 1) => true,
            Measure::Outcome(..) | Measure::Mean(_) => self.figures.peak(column) != 0.0,
            Measure::Strength(name, _) => name == self.first.cell.battle.figures()[0].0,
            Measure::Chance(_) => false,
        }
    }

    pub(super) fn heading(&self, measure: &Measure) -> String {
        let is_first_battle = |scope| self.record.has_war && scope == Scope::Battle;
        let (words, scope) = match *measure {
            Measure::Outcome(scope, 2) => (neither(scope).into(), scope),
            Measure::Outcome(scope, index) => (outcomes(scope)[index].label(), scope),
            Measure::Strength(name, side) => return format!("{}'s {name}", heading(side.word())),
            Measure::Mean(mean) => return mean.label(),
            Measure::Chance(ref metric) => {
                (labels::metric(self.record.scenario, metric), metric.scope())
            }
        };
        if is_first_battle(scope) { words + " (first battle)" } else { words }
    }

    /// A row for each of the first `rows` cells: its places, then its figures in `columns`.
    pub(super) fn table(&self, columns: Vec<&Measured>, rows: usize) -> Table {
        let scenario = self.record.scenario;
        let axes = 0..scenario.axes().len();
        let headings = axes.clone().map(|axis| title(scenario, axis));
        let headings = headings.chain(columns.iter().map(|column| self.heading(&column.measure)));
        let mut table = Table::new("cells", "", headings.map(Column::shown_only));
        let numbers: Vec<_> = scenario.axes().iter().map(|axis| axis.numbers()).collect();
        for cell in 0..rows.min(self.figures.cells) {
            let index = |axis: usize| {
                let index = cell / stride(scenario, axis) % scenario.axes()[axis].len();
                let shown = label(scenario, axis, index);
                match &numbers[axis] {
                    Some(numbers) => TableCell::Number { shown, value: numbers[index] },
                    None => TableCell::Text(shown),
                }
            };
            let figures = columns.iter().map(|column| self.figure(column, cell));
            table.push(axes.clone().map(index).chain(figures));
        }
        table
    }

    /// The attacker's odds over a small grid of two axes.
    fn matrix(&self) -> Option<Table> {
        let scenario = self.record.scenario;
        let [down, across] = varying(scenario)[..] else { return None };
        let [height, width] = [down, across].map(|axis| scenario.axes()[axis].len());
        if height > ROWS || width > COLUMNS {
            return None;
        }
        let wins = self.record.scopes()[0].win(Side::Attacker).label();
        let caption = format!("{wins}. Across: {}", title(scenario, across));
        let labels = (0..width).map(|index| label(scenario, across, index));
        let headings = [title(scenario, down)].into_iter().chain(labels);
        let mut table = Table::new("odds", caption, headings.map(Column::shown_only));
        for row in 0..height {
            let cell = |index| row * stride(scenario, down) + index * stride(scenario, across);
            let odds = (0..width).map(|index| self.figure(&self.figures.columns[0], cell(index)));
            table.push([TableCell::Text(label(scenario, down, row))].into_iter().chain(odds));
        }
        Some(table)
    }

    fn figure(&self, column: &Measured, cell: usize) -> TableCell {
        let shown = self.figures.at(column, cell);
        TableCell::Number { shown: shown.text.clone(), value: shown.value }
    }
}
