//! A limit on work. Work is counted, never timed, so that answers can be repeated.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// The work that is left, in steps of about one multiplication. Any thread may spend or cancel it.
#[derive(Debug)]
pub(crate) struct Budget {
    left: AtomicU64,
}

/// The budget ran out, or was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OverBudget;

impl Budget {
    pub(crate) fn of(steps: u64) -> Self {
        Self { left: steps.into() }
    }

    pub(crate) fn unlimited() -> Self {
        Self::of(u64::MAX)
    }

    /// Counts some work. Once this has failed, it always does.
    pub(crate) fn spend(&self, steps: u64) -> Result<(), OverBudget> {
        let before = self.left.update(Relaxed, Relaxed, |left| left.saturating_sub(steps));
        if before > steps { Ok(()) } else { Err(OverBudget) }
    }

    /// Ends the work at its next batch or solve, as when nobody waits for the answer any more.
    pub(crate) fn cancel(&self) {
        self.left.store(0, Relaxed);
    }

    pub(crate) fn left(&self) -> u64 {
        self.left.load(Relaxed)
    }
}
