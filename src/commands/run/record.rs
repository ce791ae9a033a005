//! What was run, and how: all that the files say besides the odds.

use super::labels::{label, title};
use crate::engine::{Engine, Method};
use crate::metric::{BySide, Metric, Scope, Side};
use crate::render::method;
use crate::render::outlook::{Reading, readings, readings_in_brief};
use crate::scenario::{Axis, Cell, Scenario};
use crate::setting::{Value, ValueTable};
use crate::text::escape::set_option;
use crate::text::path::Path;
use crate::text::words::{Word, grouped, heading};

/// The values of an axis are listed in a sentence if there are no more than this.
const LISTED_VALUES: usize = 4;

pub(super) struct Record<'a> {
    pub(super) scenario: &'a Scenario,
    /// The name of its file, without the folder.
    pub(super) file_name: String,
    /// Each `--set`, as it was typed.
    pub(super) assignments: &'a [String],
    pub(super) engine: Engine,
    /// Every value in force outside the grid, with the seed and battles that were really used.
    pub(super) resolved: ValueTable,
    /// Each side by name and role, such as `The river host (attacker)`.
    pub(super) sides: BySide<String>,
    /// One that the grid sweeps has all its values.
    pub(super) readings: Vec<Reading>,
    /// Whether any cell is a war.
    pub(super) has_war: bool,
    /// Whether the game measures a defeat by a margin of points, and not by a tier.
    pub(super) has_margins: bool,
}

impl<'a> Record<'a> {
    pub(super) fn new(
        scenario: &'a Scenario,
        file_name: String,
        assignments: &'a [String],
        engine: Engine,
    ) -> Self {
        let Engine { method, seed, .. } = engine;
        let mut resolved = scenario.resolved();
        resolved.set(&Path::of(&["seed"]), &Value::Whole(seed.cast_signed()));
        if let Method::Battles(battles) = method {
            resolved.set(&Path::of(&["battles"]), &Value::Whole(battles.cast_signed()));
        }
        let first = scenario.cell(0);
        let is_margin = |metric: &Metric| matches!(metric, Metric::Margin(_));
        let has_margins = first.battle.metrics().iter().any(is_margin);
        let has_war = first.battle.is_war() || scenario.mixes_battles_and_wars();
        let sides = BySide::new(|side| side_name(scenario, &first, side));
        let swept = |reading| over_the_grid(scenario, &resolved, reading);
        let readings = readings(&first).into_iter().map(swept).collect();
        Self {
            scenario,
            file_name,
            assignments,
            engine,
            resolved,
            sides,
            readings,
            has_war,
            has_margins,
        }
    }

    /// The scope that decides who wins in the end comes first.
    pub(super) fn scopes(&self) -> &'static [Scope] {
        if self.has_war { &[Scope::War, Scope::Battle] } else { &[Scope::Battle] }
    }

    /// Who fights, if either side has a name of its own.
    pub(super) fn armies(&self) -> Option<String> {
        let BySide([attacker, defender]) = &self.sides;
        let is_named = Side::BOTH.iter().any(|&side| self.sides[side] != heading(side.word()));
        is_named.then(|| format!("{attacker} against {defender}."))
    }

    /// The axes of the grid, if it has more than one cell.
    pub(super) fn varies(&self) -> Option<String> {
        let scenario = self.scenario;
        let describe = |(number, axis): (usize, &Axis)| {
            let (title, last) = (title(scenario, number), axis.len() - 1);
            let label = |index| label(scenario, number, index);
            match axis.numbers() {
                _ if axis.len() <= LISTED_VALUES => {
                    format!("{title} ({})", (0..=last).map(label).collect::<Vec<_>>().join("; "))
                }
                Some(numbers) if numbers.is_sorted() => {
                    format!("{title} ({} to {})", label(0), label(last))
                }
                _ => format!("{title} ({} values)", grouped(axis.len() as u64)),
            }
        };
        let axes = scenario.axes().iter().enumerate().filter(|(_, axis)| axis.len() > 1);
        let axes: Vec<_> = axes.map(describe).collect();
        (!axes.is_empty()).then(|| format!("What varies: {}.", axes.join(", ")))
    }

    /// What `--set` laid over the file, if anything.
    pub(super) fn changes(&self) -> Option<String> {
        let changes = self.assignments.join(", ");
        (!changes.is_empty()).then(|| format!("Changed for this run: {changes}."))
    }

    /// What the figures rest on: the method, its accuracy, and the readings that matter most.
    pub(super) fn basis(&self) -> String {
        format!("{} {}", self.method(), readings_in_brief(&self.readings))
    }

    pub(super) fn method(&self) -> String {
        method::sentence(self.scenario, self.engine)
    }

    /// What follows "wins".
    pub(super) fn stake(&self) -> &'static str {
        if self.has_war { " the war" } else { "" }
    }

    /// The scenario as one file that repeats this run.
    pub(super) fn toml(&self) -> String {
        self.scenario.to_toml(&self.resolved)
    }

    /// The files that repeat this run, by name.
    pub(super) fn sources(&self) -> Vec<(&'static str, String)> {
        let cases = self.scenario.cases_csv().map(|cases| ("cases.csv", cases.into()));
        [("scenario.toml", self.toml())].into_iter().chain(cases).collect()
    }

    /// The options that [`Self::toml`] cannot hold, each after a space.
    pub(super) fn options(&self) -> String {
        let method = match self.engine.method {
            Method::Battles(_) => String::new(),
            Method::Precision(precision) => format!(" --precision {precision}"),
            Method::Exact => " --exact".into(),
        };
        let cases = if self.scenario.cases_csv().is_some() { " --cases cases.csv" } else { "" };
        let set = |text: &String| format!(" {}", set_option(text));
        method + cases + &self.scenario.case_overrides().iter().map(set).collect::<String>()
    }
}

fn side_name(scenario: &Scenario, first: &Cell, side: Side) -> String {
    let path = Path::of(&[side.word(), "name"]);
    let mut columns = scenario.axes().iter().flat_map(|axis| &axis.columns);
    match first.get(&path) {
        Some(name) if !columns.any(|column| column.path == path) => format!("{name} ({side})"),
        _ => heading(side.word()),
    }
}

fn over_the_grid(scenario: &Scenario, resolved: &ValueTable, reading: Reading) -> Reading {
    let mut columns = scenario.axes().iter().flat_map(|axis| &axis.columns);
    let Some(column) = columns.find(|column| column.path.to_string() == reading.path) else {
        return reading;
    };
    let mut values = Vec::new();
    for value in column.values.iter().filter_map(|own| own.as_ref().or(resolved.at(&column.path))) {
        if values.len() <= LISTED_VALUES && !values.contains(&value.to_string()) {
            values.push(value.to_string());
        }
    }
    let value = match &values[..] {
        [_] => return reading,
        few if few.len() <= LISTED_VALUES => format!("{} by cell", few.join(" or ")),
        _ => "varies by cell".into(),
    };
    Reading { value, notable: true, ..reading }
}
