//! The odds of many cells that are much alike.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Evaluator;
use crate::games::Fingerprint;
use crate::metric::{Estimate, Metric};
use crate::scenario::Cell;

/// About the most memory kept for battles that may come up again.
const REMEMBERED_BYTES: usize = 16 << 20;

/// Reads cells' odds, and does not work out again a battle that it remembers.
#[derive(Debug)]
pub(crate) struct Gauge<'a> {
    evaluator: &'a Evaluator,
    memory: Mutex<Memory>,
}

#[derive(Debug, Default)]
struct Memory {
    /// Without the metrics, whose names can differ between cells that are the same battle.
    battles: HashMap<Fingerprint, Arc<[Estimate]>>,
    bytes: usize,
}

impl<'a> Gauge<'a> {
    pub(crate) fn new(evaluator: &'a Evaluator) -> Self {
        Self { evaluator, memory: Mutex::default() }
    }

    /// The odds in a cell, unless the metric is about somebody or something that is not there.
    pub(crate) fn read(&self, cell: &Cell, metric: &Metric) -> Option<Estimate> {
        match cell.battle.metrics().iter().position(|known| known == metric) {
            Some(place) => Some(self.estimates(cell)[place]),
            None => metric.where_undefined(),
        }
    }

    /// Every metric that a cell defines, in order.
    pub(crate) fn read_all(&self, cell: &Cell) -> Vec<(Metric, Estimate)> {
        cell.battle.metrics().into_iter().zip(self.estimates(cell).iter().copied()).collect()
    }

    fn estimates(&self, cell: &Cell) -> Arc<[Estimate]> {
        let print = cell.battle.fingerprint();
        if let Some(known) = self.memory().battles.get(&print) {
            return known.clone();
        }
        // The lock is not held meanwhile: two threads may repeat a battle, but get the same answer.
        let odds = self.evaluator.odds(cell.clone()).with_first_battle_solved();
        let estimates: Arc<[_]> = odds.rows().map(|(_, estimate)| estimate).collect();
        let mut memory = self.memory();
        if memory.bytes > REMEMBERED_BYTES {
            *memory = Memory::default();
        }
        memory.bytes += print.len() + size_of_val(&*estimates);
        memory.battles.insert(print, estimates.clone());
        estimates
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
