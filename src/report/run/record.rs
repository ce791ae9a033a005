//! What was run, and how: all that the files say besides the odds.

use rayon::prelude::*;

use crate::engine::{Engine, Method};
use crate::metric::Metric;
use crate::path::Path;
use crate::scenario::Scenario;
use crate::setting::{Table, Value};

pub(crate) struct Record<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) method: Method,
    pub(super) seed: u64,
    /// Every value in force outside the grid, with the seed and battles that were really used.
    pub(super) resolved: Table,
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
        let first = scenario.cell(0).battle;
        let has_margins = first.metrics().iter().any(|metric| matches!(metric, Metric::Margin(_)));
        // Only the rows of a cases file can differ in being wars.
        let has_war = match scenario.axes().first() {
            Some(axis) if axis.names.is_some() => scenario.cells().any(|cell| cell.battle.is_war()),
            _ => first.is_war(),
        };
        Self { scenario, method, seed, resolved, has_war, has_margins }
    }

    /// The scenario as one file that repeats this run.
    pub(super) fn toml(&self) -> String {
        self.scenario.to_toml(&self.resolved)
    }
}
