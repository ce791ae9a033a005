//! The results of battles that may come up again, in bounded memory.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::fast::FixedState;

use super::{Engine, Method, OverBudget};
use crate::games::{Extent, Fingerprint};
use crate::metric::{Estimate, Metric};

/// About the most memory that each of the two generations takes.
const GENERATION_BYTES: usize = 12 << 20;

/// An estimate for each metric in order. It holds no names, which can differ between cells that
/// are the same battle.
pub(super) type Estimates = Arc<[Estimate]>;

/// All that some results depend on.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct CacheKey {
    pub(super) system: &'static str,
    pub(super) print: Arc<Fingerprint>,
    pub(super) source: CacheSource,
    /// The result that each metric is counted together with, if any.
    pub(super) given: Option<Metric>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum CacheSource {
    /// A try that ran out of steps is kept too, with no estimates.
    Solved {
        extent: Extent,
        most_steps: u64,
    },
    Battles {
        seed: u64,
        battles: u64,
    },
    Precision {
        seed: u64,
        bits: u64,
    },
}

impl From<Engine> for CacheSource {
    fn from(Engine { method, seed, .. }: Engine) -> Self {
        match method {
            Method::Precision(precision) => Self::Precision { seed, bits: precision.to_bits() },
            method => Self::Battles { seed, battles: method.most_battles() },
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Cache(Mutex<Generations>);

/// When `recent` is full it replaces `older`. What is used meanwhile moves up, and so survives.
#[derive(Debug, Default)]
struct Generations {
    recent: HashMap<CacheKey, Estimates, FixedState>,
    recent_bytes: usize,
    older: HashMap<CacheKey, Estimates, FixedState>,
}

impl Cache {
    /// The lock is not held during `work`: two threads may repeat a battle, to the same answer.
    pub(super) fn get_or(
        &self,
        key: CacheKey,
        work: impl FnOnce() -> Result<Vec<Estimate>, OverBudget>,
    ) -> Result<Estimates, OverBudget> {
        let mut generations = self.lock();
        if let Some(known) = generations.recent.get(&key) {
            return Ok(known.clone());
        }
        let older = generations.older.remove(&key);
        drop(generations);
        let estimates = older.map_or_else(|| work().map(Arc::from), Ok)?;

        let mut generations = self.lock();
        if generations.recent_bytes > GENERATION_BYTES {
            let older = std::mem::take(&mut generations.recent);
            *generations = Generations { older, ..Generations::default() };
        }
        generations.recent_bytes += size_of_val(&key) + key.print.len() + size_of_val(&*estimates);
        generations.recent.insert(key, estimates.clone());
        Ok(estimates)
    }

    fn lock(&self) -> MutexGuard<'_, Generations> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
