//! What the evaluator needs of a cell, worked out once for each question about it.

use std::sync::Arc;

use super::cache::{CacheKey, CacheSource};
use crate::games::{Extent, Fingerprint};
use crate::metric::{Estimate, Metric};
use crate::scenario::{Case, Cell, Mixture};

/// What the handling of one metric costs, in a budget's steps.
const STEPS_FOR_A_METRIC: u64 = 1500;

pub(super) struct Query {
    system: &'static str,
    pub(super) battle: Mixture,
    pub(super) print: Arc<Fingerprint>,
    pub(super) metrics: Arc<[Metric]>,
    /// How many battles share the steps that are allowed for solving a war, this one among them.
    pub(super) sharers: usize,
}

impl Query {
    pub(super) fn about(cell: &Cell) -> Self {
        let (system, battle) = (cell.game().system(), cell.battle.clone());
        let (print, metrics) = (battle.fingerprint().into(), battle.metrics().into());
        Self { system, print, metrics, sharers: 1, battle }
    }

    /// One of its cases, as if nothing were unknown.
    pub(super) fn about_case(&self, case: &Case) -> Self {
        Self {
            system: self.system,
            battle: case.battle.clone().into(),
            print: case.print.clone(),
            metrics: case.metrics.clone(),
            sharers: self.battle.cases().map_or(1, |cases| cases.all.len()),
        }
    }

    pub(super) fn key(&self, source: CacheSource, given: Option<&Metric>) -> CacheKey {
        CacheKey { system: self.system, print: self.print.clone(), source, given: given.cloned() }
    }

    /// The extent that holds all of its metrics.
    pub(super) fn full_extent(&self) -> Extent {
        if self.battle.is_war() { Extent::War } else { Extent::Battle }
    }

    /// How many of its metrics lie within `extent`.
    pub(super) fn rows_within(&self, extent: Extent) -> usize {
        self.metrics.iter().take_while(|metric| Extent::of(metric) <= extent).count()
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
