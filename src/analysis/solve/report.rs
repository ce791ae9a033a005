//! Where the odds cross a target, in sentences and tables.

use std::collections::BTreeSet;

use super::question::{Crossing, Level, Outcome, Solution, SolveQuestion, TriedValue};
use crate::analysis::Subject;
use crate::analysis::domain::MILLION;
use crate::analysis::report::listed;
use crate::metric::Side;
use crate::render::labels;
use crate::render::percent::{Percent, as_written};
use crate::render::table::figures::{odds_cells, odds_columns};
use crate::render::table::{Column, Document, Table, TableCell};
use crate::scenario::{Axis, Scenario};
use crate::setting::{Kind, Value};
use crate::text::words::{Word, grouped};

/// The most crossings of one cell that are also told in sentences.
const MOST_SENTENCES: usize = 6;
/// The most notes on values that were left out or assumed.
const MOST_NOTES: usize = 4;

#[derive(Debug)]
pub(crate) struct SolveReport<'a> {
    pub(super) subject: &'a Subject,
    pub(crate) question: SolveQuestion<'a>,
    pub(crate) solutions: Vec<Solution>,
}

impl SolveReport<'_> {
    /// For people.
    pub(crate) fn for_people(&self) -> Document {
        let headings = ["The odds", "From", "Odds", "To", "Odds"].map(Column::shown_only);
        let has_steps = self.crossings().any(|crossing| step_from(crossing).is_some());
        let columns = match has_steps {
            true => headings.to_vec(),
            false => ["The odds", "At", "Odds"].map(Column::shown_only).into(),
        };
        self.document(self.table(columns, in_words, |crossing| {
            let Some(crossing @ Crossing { outcome, to, .. }) = crossing else {
                return vec!["have no legal value".into()];
            };
            let mut row = vec![in_brief(*outcome).into()];
            row.extend(match step_from(crossing) {
                Some((Some(value), odds)) => vec![for_people(value), odds.into()],
                Some((None, odds)) => vec![TableCell::Absent("just below".into()), odds.into()],
                None => vec![TableCell::Empty; if has_steps { 2 } else { 0 }],
            });
            row.extend([for_people(&to.value), Percent::from(to.odds).into()]);
            row
        }))
    }

    /// For programs.
    pub(crate) fn for_programs(&self) -> Document {
        let mut columns = ["path", "metric", "target", "outcome"].map(Column::data_only).to_vec();
        for (value, odds) in [("from", "before"), ("to", "after")] {
            columns.push(Column::data_only(value));
            columns.extend(odds_columns(odds, ""));
        }
        let SolveQuestion { path, metric, target, .. } = &self.question;
        self.document(self.table(columns, as_given, |crossing| {
            let outcome = crossing.map_or("illegal", |crossing| crossing.outcome.word());
            let mut row = vec![path.to_string().into(), metric.to_string().into()];
            row.extend([TableCell::in_full(*target), outcome.into()]);
            for point in [crossing.and_then(|row| row.from.as_ref()), crossing.map(|row| &row.to)] {
                row.push(point.map_or(TableCell::Empty, |point| for_programs(&point.value)));
                row.extend(odds_cells(point.map(|point| point.odds)));
            }
            row
        }))
    }

    fn document(&self, table: Table) -> Document {
        let SolveQuestion { path, metric, target, .. } = &self.question;
        let (event, target) = (metric.in_words(), as_written(*target));
        let mut paragraphs =
            vec![format!("Varying {path}, to bring the chance that {event} to {target}.")];
        if let [solution] = &self.solutions[..] {
            paragraphs.extend(self.sentences(solution));
        }
        Document {
            title: format!("Where the odds turn: {}", self.subject.scenario.name()),
            paragraphs,
            tables: vec![table],
            notes: self.notes(),
            ..Document::default()
        }
    }

    /// A row for each crossing, led by its cell's place on the axes that remain.
    fn table(
        &self,
        columns: Vec<Column>,
        place: fn(&Scenario, &Axis, usize) -> TableCell,
        row: impl Fn(Option<&Crossing>) -> Vec<TableCell>,
    ) -> Table {
        let title = |axis| self.subject.scenario.axis_title(axis);
        let axes = self.axes().map(|(_, axis)| Column::of_axis(axis.heading(), title(axis)));
        let mut table = Table::new("crossings", "", axes.chain(columns));
        for Solution { indices, crossings, .. } in &self.solutions {
            let lead = |(number, axis)| place(&self.subject.scenario, axis, indices[number]);
            for crossing in crossings.iter().map(Some).chain(crossings.is_empty().then_some(None)) {
                table.push(self.axes().map(lead).chain(row(crossing)));
            }
        }
        table
    }

    fn sentences(&self, Solution { crossings, is_smooth, .. }: &Solution) -> Vec<String> {
        let target = as_written(self.question.target);
        let odds = |point: &TriedValue| Percent::from(point.odds);
        let tell = |crossing @ Crossing { outcome, from, to }: &Crossing| {
            let (at, after) = (self.amount(&to.value), odds(to));
            let step = |verb: &str| {
                let from = step_from(crossing).map(|(value, before)| match value {
                    Some(value) => format!("from {before} at {}", shown(value)),
                    None => format!("from {before} just below"),
                });
                let figures = match from {
                    None => String::new(),
                    Some(from) if *outcome == Outcome::Reaches => format!(", {from}"),
                    Some(from) => format!(": {after}, {from}"),
                };
                Some(format!("The odds {verb} {target} at {at}{figures}."))
            };
            let span = |verb: &str| {
                let start = shown(&from.as_ref()?.value);
                Some(format!("The odds {verb} {target} somewhere between {start} and {at}."))
            };
            // Along a slope, an earlier value that was not tried may do as well.
            let first = if *is_smooth { "" } else { "first " };
            match outcome {
                Outcome::Rises => step("rise above"),
                Outcome::Falls => step("fall below"),
                Outcome::Reaches => step("are exactly"),
                Outcome::RisesBetween => span("rise above"),
                Outcome::FallsBetween => span("fall below"),
                Outcome::Never => Some(format!(
                    "No value is enough: the best that any gives is {after}, {first}at {at}."
                )),
                Outcome::Always => Some(format!(
                    "Every value is enough: the least that any gives is {after}, {first}at {at}."
                )),
                Outcome::Undecided | Outcome::Above | Outcome::On | Outcome::Below => None,
            }
        };
        if crossings.iter().all(|crossing| crossing.outcome == Outcome::Below) {
            let best = crossings.iter().rev().map(|crossing| &crossing.to);
            let best = best.max_by(|a, b| a.odds.probability().total_cmp(&b.odds.probability()));
            let never =
                |to: &TriedValue| Crossing { outcome: Outcome::Never, from: None, to: to.clone() };
            return best.map(never).iter().filter_map(tell).collect();
        }
        let sentences: Vec<_> = crossings.iter().filter_map(tell).collect();
        if sentences.len() <= MOST_SENTENCES { sentences } else { Vec::new() }
    }

    fn notes(&self) -> Vec<String> {
        let assumed = self.solutions.iter().filter(|solution| !solution.assumed.is_empty());
        let assumed = assumed.map(|solution| {
            format!("Not in the scenario, so assumed: {}.", listed(&solution.assumed))
        });
        let left_out = self.solutions.iter().filter_map(|solution| solution.left_out.as_ref());
        let left_out = left_out.map(|(value, problem)| {
            format!("Some values are left out, such as {}: {}.", shown(value), problem.cause)
        });
        let mut seen = BTreeSet::new();
        let distinct = assumed.chain(left_out).filter(|note| seen.insert(note.clone()));
        let mut notes: Vec<_> = distinct.take(MOST_NOTES).collect();
        let is_blurred = |crossing: &Crossing| {
            crossing.to.level == Level::Unsure
                || matches!(crossing.outcome, Outcome::RisesBetween | Outcome::FallsBetween)
        };
        if self.crossings().any(is_blurred) {
            notes.push(
                "Some odds are too near the target to call. More --battles narrow that.".into(),
            );
        }
        notes.push(self.subject.method());
        notes
    }

    /// The axes that tell the answers apart, each with its number.
    pub(crate) fn axes(&self) -> impl Iterator<Item = (usize, &Axis)> {
        let axes = self.subject.scenario.axes().iter().enumerate();
        axes.filter(|(_, axis)| axis.len() > 1 && axis.path() != Some(&self.question.path))
    }

    /// A value with its noun, where the key counts something that a side has: "2,001 troops".
    pub(crate) fn amount(&self, value: &Value) -> String {
        let SolveQuestion { path, key, .. } = &self.question;
        let is_a_count = matches!(path.steps(), [side, _] if Side::from_word(side).is_some())
            && matches!(key.kind, Kind::Whole { .. } | Kind::Weighted { .. } | Kind::Names);
        match value {
            Value::Whole(number) if is_a_count && number.abs() != 1 => {
                format!("{} {}", shown(value), key.label)
            }
            _ => shown(value),
        }
    }

    fn crossings(&self) -> impl Iterator<Item = &Crossing> {
        self.solutions.iter().flat_map(|solution| &solution.crossings)
    }
}

/// The near side of a step, as people are told it. A value that is only a millionth short of the
/// other is not named, and on a slope, where its odds read the same too, there is no step to tell.
fn step_from(Crossing { from, to, .. }: &Crossing) -> Option<(Option<&Value>, Percent)> {
    let TriedValue { value, odds, .. } = from.as_ref()?;
    let [before, after] = [*odds, to.odds].map(Percent::from);
    match (value, &to.value) {
        (Value::Number(from), Value::Number(to)) if to - from < 1.5 / MILLION as f64 => {
            ((before.value - after.value).abs() >= 1e-4).then_some((None, before))
        }
        _ => Some((Some(value), before)),
    }
}

/// What follows "the odds" in a row of the table.
fn in_brief(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Rises => "rise above it",
        Outcome::Falls => "fall below it",
        Outcome::Reaches => "reach it exactly",
        Outcome::RisesBetween => "rise above it in between",
        Outcome::FallsBetween => "fall below it in between",
        Outcome::Never => "never reach it; at best",
        Outcome::Always => "never miss it; at worst",
        Outcome::Undecided => "are too near to call",
        Outcome::Above => "are above it",
        Outcome::On => "are exactly on it",
        Outcome::Below => "are below it",
    }
}

pub(crate) fn shown(value: &Value) -> String {
    match *value {
        Value::Whole(number) => grouped(number),
        Value::Number(number) => number.to_string(),
        _ => value.to_string(),
    }
}

fn in_words(scenario: &Scenario, axis: &Axis, place: usize) -> TableCell {
    labels::value(scenario, axis, place).into()
}

fn as_given(_: &Scenario, axis: &Axis, place: usize) -> TableCell {
    let value = axis.path().and_then(|_| axis.columns[0].values[place].as_ref());
    value.map_or_else(|| axis.label(place).into(), for_programs)
}

fn for_people(value: &Value) -> TableCell {
    match value.as_number() {
        Some(number) => TableCell::Number { shown: shown(value), value: number },
        None => shown(value).into(),
    }
}

fn for_programs(value: &Value) -> TableCell {
    match *value {
        Value::Whole(number) => TableCell::Integer(number),
        Value::Number(number) => TableCell::in_full(number),
        _ => value.to_string().into(),
    }
}
