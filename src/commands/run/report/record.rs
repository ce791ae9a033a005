//! What was run, and how: all that the files say besides the odds.

use rayon::prelude::*;

use super::scope::Scope;
use crate::engine::{Engine, Method};
use crate::metric::{BySide, Estimate, Metric, Side};
use crate::render::outlook::{Reading, readings, readings_in_brief};
use crate::scenario::{Cell, Scenario};
use crate::setting::{Table, Value};
use crate::text::path::Path;
use crate::text::words::{Word, counted, heading};

/// A swept reading with more values than this is only said to vary.
const LISTED_VALUES: usize = 4;

pub(crate) struct Record<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) method: Method,
    pub(super) seed: u64,
    /// Every value in force outside the grid, with the seed and battles that were really used.
    pub(super) resolved: Table,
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
    pub(crate) fn new(scenario: &'a Scenario, Engine { method, seed, .. }: Engine) -> Self {
        let mut resolved = scenario.resolved();
        resolved.set(&Path::of(&["seed"]), &Value::Whole(seed.cast_signed()));
        if let Method::Battles(battles) = method {
            resolved.set(&Path::of(&["battles"]), &Value::Whole(battles.cast_signed()));
        }
        let first = scenario.cell(0);
        let is_margin = |metric: &Metric| matches!(metric, Metric::Margin(_));
        let has_margins = first.battle.metrics().iter().any(is_margin);
        // Only the rows of a cases file can differ in being wars.
        let has_war = match has_cases(scenario) {
            true => scenario.cells().any(|cell| cell.battle.is_war()),
            false => first.battle.is_war(),
        };
        let sides = BySide::new(|side| side_name(scenario, &first, side));
        let swept = |reading| over_the_grid(scenario, &resolved, reading);
        let readings = readings(&first).into_iter().map(swept).collect();
        Self { scenario, method, seed, resolved, sides, readings, has_war, has_margins }
    }

    /// The scope that decides who wins in the end comes first.
    pub(super) fn scopes(&self) -> &'static [Scope] {
        if self.has_war { &[Scope::War, Scope::Battle] } else { &[Scope::Battle] }
    }

    /// What the game calls its named characters.
    pub(super) fn characters(&self) -> &'static str {
        if self.has_margins { "players" } else { "named NPCs" }
    }

    /// What the figures rest on: the method, its accuracy, and the readings that matter most.
    pub(super) fn basis(&self) -> [String; 2] {
        let (one, many) = match self.has_war {
            true => ("simulated war", "simulated wars"),
            false => ("simulated battle", "simulated battles"),
        };
        let each = if self.scenario.cell_count() > 1 { " a cell" } else { "" };
        let simulated = |what: String, margin: f64| {
            let (seed, points) = (self.seed, points_above(margin));
            format!("{what}, seed {seed}: win odds ±{points} points (95%).")
        };
        let method = match self.method {
            Method::Exact => "Exact odds.".into(),
            Method::Battles(battles) => simulated(
                counted(battles, one, many) + each,
                Estimate::counted(battles / 2, battles).margin(),
            ),
            Method::Precision(precision) => simulated("Simulated".into(), precision),
        };
        [method, readings_in_brief(&self.readings)]
    }

    /// The scenario as one file that repeats this run.
    pub(super) fn toml(&self) -> String {
        self.scenario.to_toml(&self.resolved)
    }

    /// The options that [`Self::toml`] cannot hold, each after a space.
    pub(super) fn options(&self) -> String {
        let method = match self.method {
            Method::Battles(_) => String::new(),
            Method::Precision(precision) => format!(" --precision {precision}"),
            Method::Exact => " --exact".into(),
        };
        method + if has_cases(self.scenario) { " --cases CASES.csv" } else { "" }
    }
}

fn has_cases(scenario: &Scenario) -> bool {
    scenario.axes().iter().any(|axis| axis.is_cases())
}

fn side_name(scenario: &Scenario, first: &Cell, side: Side) -> String {
    let path = Path::of(&[side.word(), "name"]);
    let mut columns = scenario.axes().iter().flat_map(|axis| &axis.columns);
    match first.get(&path) {
        Some(name) if !columns.any(|column| column.path == path) => format!("{name} ({side})"),
        _ => heading(side.word()),
    }
}

fn over_the_grid(scenario: &Scenario, resolved: &Table, reading: Reading) -> Reading {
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

/// A margin in percentage points, rounded up to one figure.
fn points_above(margin: f64) -> String {
    let (mut steps, mut decimals, mut scale) = (margin * 100.0, 0, 1.0);
    while steps < 1.0 - 1e-9 {
        (steps, decimals, scale) = (steps * 10.0, decimals + 1, scale * 10.0);
    }
    let figure = format!("{:.decimals$}", (steps - 1e-9).ceil() / scale);
    if decimals > 0 { figure.trim_end_matches('0').trim_end_matches('.').into() } else { figure }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_is_never_understated() {
        let shown = [0.000_98, 0.001, 0.001_01, 0.009_9, 0.098, 0.000_000_31].map(points_above);
        assert_eq!(shown, ["0.1", "0.1", "0.2", "1", "10", "0.00004"]);
    }
}
