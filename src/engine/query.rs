//! What the evaluator needs of a cell, worked out once for each question about it.

use std::sync::Arc;

use super::cache::{CacheKey, CacheSource};
use crate::games::{Battle, Extent, Fingerprint};
use crate::metric::{Estimate, Metric};
use crate::scenario::Cell;

/// What the handling of one metric costs, in a budget's steps.
const STEPS_FOR_A_METRIC: u64 = 1500;

pub(super) struct Query {
    system: &'static str,
    pub(super) battle: Arc<dyn Battle>,
    pub(super) print: Arc<Fingerprint>,
    pub(super) metrics: Vec<Metric>,
}

impl Query {
    pub(super) fn about(cell: &Cell) -> Self {
        let (system, battle) = (cell.game().system(), cell.battle.clone());
        Self { system, print: battle.fingerprint().into(), metrics: battle.metrics(), battle }
    }

    pub(super) fn key(&self, source: CacheSource, given: Option<&Metric>) -> CacheKey {
        CacheKey { system: self.system, print: self.print.clone(), source, given: given.cloned() }
    }

    /// The extent that holds all of its metrics.
    pub(super) fn full_extent(&self) -> Extent {
        if self.battle.is_war() { Extent::War } else { Extent::Battle }
    }

    pub(super) fn rows<'a>(
        &'a self,
        estimates: &'a [Estimate],
    ) -> impl Iterator<Item = (&'a Metric, Estimate)> + Clone {
        self.metrics.iter().zip(estimates.iter().copied())
    }

    pub(super) fn steps_for_metrics(&self) -> u64 {
        self.metrics.len() as u64 * STEPS_FOR_A_METRIC
    }
}
