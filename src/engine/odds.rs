//! One cell's results.

use std::sync::Arc;

use super::Engine;
use crate::metric::{Estimate, Metric};
use crate::scenario::Cell;

/// The chance of every metric that one cell defines.
#[derive(Clone, Debug)]
pub struct Odds {
    pub(crate) cell: Cell,
    /// The cell's value under each of the scenario's columns.
    pub(super) labels: Vec<String>,
    pub(super) metrics: Vec<Metric>,
    pub(super) estimates: Arc<[Estimate]>,
}

impl Odds {
    /// The odds of a cell that need not be in any grid, and so has no labels.
    ///
    /// With an exact engine, the cell must have passed `check_solvable`.
    pub(crate) fn of(cell: Cell, engine: &Engine) -> Self {
        let estimates = engine.estimates(&cell, &|_| {}).into();
        Self { labels: Vec::new(), metrics: cell.battle.metrics(), estimates, cell }
    }

    /// The cell's number in the grid, from 0.
    pub fn index(&self) -> usize {
        self.cell.index
    }

    /// The cell's value under each of [`Scenario::columns`](crate::Scenario::columns), as text.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// A metric by its name, such as `attacker.win`, if this cell defines it.
    pub fn get(&self, metric: &str) -> Option<Estimate> {
        self.estimate(&Metric::parse(metric)?)
    }

    /// Every metric's name and estimate, in a fixed order.
    pub fn iter(&self) -> impl Iterator<Item = (String, Estimate)> {
        self.rows().map(|(metric, estimate)| (metric.to_string(), estimate))
    }

    pub(crate) fn estimate(&self, metric: &Metric) -> Option<Estimate> {
        self.rows().find(|&(known, _)| known == metric).map(|(_, estimate)| estimate)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = (&Metric, Estimate)> + Clone {
        self.metrics.iter().zip(self.estimates.iter().copied())
    }
}
