//! One metric's odds in many cells that are much alike.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::Evaluator;
use crate::game::Fingerprint;
use crate::metric::{Estimate, Metric};
use crate::scenario::Cell;

/// The most battles that a gauge remembers, which keeps it to some tens of megabytes.
const REMEMBERED: usize = 20_000;

/// Reads one metric, and does not work out again a battle that it remembers.
#[derive(Debug)]
pub(super) struct Gauge<'a> {
    metric: &'a Metric,
    evaluator: &'a Evaluator,
    /// By battle and by place among its metrics, since a fingerprint leaves out the names.
    known: Mutex<HashMap<(Fingerprint, usize), Estimate>>,
}

impl<'a> Gauge<'a> {
    pub(super) fn new(metric: &'a Metric, evaluator: &'a Evaluator) -> Self {
        Self { metric, evaluator, known: Mutex::default() }
    }

    /// The odds in a cell, unless the metric is about somebody or something that is not there.
    /// A count that the cell cannot reach is impossible rather than unknown.
    pub(super) fn read(&self, cell: &Cell) -> Option<Estimate> {
        let Some(place) = cell.battle.metrics().iter().position(|known| known == self.metric)
        else {
            return is_a_count(self.metric).then(|| Estimate::exact(0.0));
        };
        let key = (cell.battle.fingerprint(), place);
        // Never held while working: two threads may repeat a battle, but get the same answer.
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&estimate) = known().get(&key) {
            return Some(estimate);
        }
        let estimate = self.evaluator.odds(cell.clone()).estimate(self.metric)?;
        let mut known = known();
        if known.len() < REMEMBERED {
            known.insert(key, estimate);
        }
        Some(estimate)
    }
}

fn is_a_count(metric: &Metric) -> bool {
    matches!(
        metric,
        Metric::Refights(_)
            | Metric::NpcDeaths(..)
            | Metric::DragonsWounded(..)
            | Metric::WarLength(_)
            | Metric::WarNpcDeaths(..)
            | Metric::Vp(..)
            | Metric::Margin(_)
            | Metric::PlayerDeaths(..)
    )
}
