//! What the report and the terminal keep of a run: its first cells, and the ends of its range.

use super::Record;
use super::labels::{label, labels, title};
use super::scope::Scope;
use super::slice::varying;
use super::summary_row::mean;
use crate::engine::Odds;
use crate::metric::{BySide, Estimate, Side};
use crate::render::outlook::{Contest, Figure, Outlook};
use crate::render::table::{Cell, Column, Table};
use crate::text::path::Path;
use crate::text::words::{Word, grouped, heading};

/// The most cells that a page lists.
const ROWS: usize = 1000;

pub(super) struct Digest<'a> {
    pub(super) record: &'a Record<'a>,
    /// The first cell in full.
    pub(super) first: Option<Outlook>,
    pub(super) rows: Vec<Row>,
    /// The attacker's worst and best odds, each at the first cell that has them.
    range: Option<[End; 2]>,
}

pub(super) struct Row {
    pub(super) places: Vec<usize>,
    /// The values in force under the paths of a cases file.
    case: Vec<String>,
    /// The first of the battle's figures, such as `pool`.
    strength: Option<(&'static str, BySide<u32>)>,
    pub(super) contest: Contest,
    mean_deaths: BySide<Option<f64>>,
}

#[derive(Clone)]
struct End {
    win: Estimate,
    shown: String,
    places: Vec<usize>,
}

impl<'a> Digest<'a> {
    pub(super) fn new(record: &'a Record<'a>) -> Self {
        Self { record, first: None, rows: Vec::new(), range: None }
    }

    pub(super) fn add(&mut self, odds: &Odds) {
        self.first.get_or_insert_with(|| Outlook::of(odds));
        if self.rows.len() < ROWS {
            self.rows.push(Row::new(self.record, odds));
        }
        let Some(win) = odds.estimate(&odds.cell.win_metrics()[Side::Attacker]) else { return };
        let end =
            || End { win, shown: contest(odds).attacker.shown, places: odds.cell.places.clone() };
        let [worst, best] = self.range.get_or_insert_with(|| [end(), end()]);
        if win.probability() < worst.win.probability() {
            *worst = end();
        } else if win.probability() > best.win.probability() {
            *best = end();
        }
    }

    /// The result in one sentence.
    pub(super) fn headline(&self) -> String {
        let (scenario, stake) = (self.record.scenario, self.stake());
        let cells = grouped(scenario.cell_count() as u64);
        match (&self.range, &self.first) {
            (Some([worst, best]), _) if scenario.cell_count() > 1 => {
                let span = match worst.shown == best.shown {
                    true => format!("is {} in all", best.quoted()),
                    false => format!("runs from {} to {}", worst.quoted(), best.quoted()),
                };
                format!("Over {cells} cells, the attacker's chance to win{stake} {span}.")
            }
            (_, first) => first.as_ref().map(|first| first.headline.clone()).unwrap_or_default(),
        }
    }

    /// Where the ends of the headline's range lie, if it has two.
    pub(super) fn ends(&self) -> Vec<String> {
        let ends = self.range.iter().filter(|[worst, best]| worst.shown != best.shown).flatten();
        let line = |(end, word): (&End, _)| format!("{word} where {}.", self.describe(&end.places));
        ends.zip(["Lowest", "Highest"]).map(line).collect()
    }

    /// A cell by its place on each axis that varies.
    pub(super) fn describe(&self, places: &[usize]) -> String {
        let scenario = self.record.scenario;
        let mut axes = varying(scenario);
        axes.sort_unstable();
        let part =
            |axis| format!("{} = {}", title(scenario, axis), label(scenario, axis, places[axis]));
        axes.into_iter().map(part).collect::<Vec<_>>().join("; ")
    }

    /// What follows "wins".
    pub(super) fn stake(&self) -> &'static str {
        if self.record.has_war { " the war" } else { "" }
    }

    /// A row for each cell that was kept: only who wins, unless `in_full`.
    pub(super) fn table(&self, in_full: bool) -> Table {
        let (scenario, stake) = (self.record.scenario, self.stake());
        let has_draws = self.rows.iter().any(|row| row.contest.possible_neither().is_some());
        let sees_death = |row: &Row| row.mean_deaths.0.iter().any(|mean| *mean > Some(0.0));
        let has_deaths = in_full && self.rows.iter().any(sees_death);

        let mut headings: Vec<_> = (0..scenario.axes().len()).map(|n| title(scenario, n)).collect();
        let paths = case_paths(self.record).filter(|_| in_full);
        headings.extend(paths.map(|path| scenario.keys().label_of(path)));
        headings.extend(Side::BOTH.map(|side| format!("{} wins{stake}", heading(side.word()))));
        headings.extend(has_draws.then(|| self.record.scopes()[0].neither().into()));
        if let Some((name, _)) = self.rows.first().and_then(|row| row.strength).filter(|_| in_full)
        {
            headings.extend(Side::BOTH.map(|side| format!("{}'s {name}", heading(side.word()))));
        }
        let deaths = Side::BOTH.map(|side| format!("{}'s mean deaths", heading(side.word())));
        headings.extend(deaths.into_iter().filter(|_| has_deaths));

        let mut table =
            Table::new("cells", "", headings.iter().map(|text| Column::new(text, text)));
        let numbers: Vec<_> = scenario.axes().iter().map(|axis| axis.numbers()).collect();
        for Row { places, case, strength, contest, mean_deaths } in &self.rows {
            let place = |(axis, shown): (usize, String)| match &numbers[axis] {
                Some(numbers) => Cell::Number { shown, value: numbers[places[axis]] },
                None => Cell::Text(shown),
            };
            let mut row: Vec<_> =
                labels(scenario, places).into_iter().enumerate().map(place).collect();
            row.extend(case.iter().filter(|_| in_full).map(|value| value.as_str().into()));
            row.extend([&contest.attacker, &contest.defender].map(figure));
            row.extend(has_draws.then(|| figure(&contest.neither.chance)));
            let strengths = strength.iter().filter(|_| in_full).flat_map(|(_, both)| both.0);
            row.extend(strengths.map(|strength| Cell::Integer(strength.into())));
            row.extend(mean_deaths.0.map(|mean| mean.map_or(Cell::Empty, mean_cell)));
            table.push(row);
        }
        table
    }
}

impl End {
    /// A figure in words, such as "not seen", needs quotes within a sentence.
    fn quoted(&self) -> String {
        let Self { shown, .. } = self;
        if shown.ends_with('%') { shown.clone() } else { format!("\"{shown}\"") }
    }
}

impl Row {
    fn new(record: &Record<'_>, odds: &Odds) -> Self {
        let scope = if odds.cell.battle.is_war() { Scope::War } else { Scope::Battle };
        let in_force = |path| odds.cell.get(path).map(|value| value.to_string());
        Self {
            places: odds.cell.places.clone(),
            case: case_paths(record).map(|path| in_force(path).unwrap_or_default()).collect(),
            strength: odds.cell.battle.figures().into_iter().next(),
            contest: contest(odds),
            mean_deaths: BySide::new(|side| mean(odds, |metric| scope.deaths(side, metric))),
        }
    }
}

fn case_paths<'a>(record: &Record<'a>) -> impl Iterator<Item = &'a Path> {
    let cases = record.scenario.axes().iter().filter(|axis| axis.names.is_some());
    cases.flat_map(|axis| &axis.columns).map(|column| &column.path)
}

/// Who wins in the end.
fn contest(odds: &Odds) -> Contest {
    Contest::of_war(odds).unwrap_or_else(|| Contest::of_battle(odds))
}

pub(super) fn figure(figure: &Figure) -> Cell {
    Cell::Number { shown: figure.shown.clone(), value: figure.probability }
}

fn mean_cell(mean: f64) -> Cell {
    match mean > 0.0 && mean < 0.01 {
        true => Cell::Number { shown: "<0.01".into(), value: mean },
        false => Cell::number(mean, 2),
    }
}
