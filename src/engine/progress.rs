//! How far some work has come, for another thread to read.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// The parts of a task, so that even one batch of the longest simulation counts for some.
const PARTS: u64 = 1 << 32;

/// A count of tasks. An evaluator counts each question put to it as one; a command that has a
/// better measure of its work keeps a count of its own.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    expected: AtomicU64,
    parts_done: AtomicU64,
    battles: AtomicU64,
    solves: AtomicU64,
    listener: Option<Listener>,
}

struct Listener(Box<dyn Fn(f64, f64) + Send + Sync>);

impl std::fmt::Debug for Listener {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Listener")
    }
}

impl Progress {
    /// One that calls `listener` with [`Self::tasks`] at each step, on the thread that took it.
    pub(crate) fn with_listener(listener: impl Fn(f64, f64) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Listener(Box::new(listener))), ..Self::default() }
    }

    fn advance(&self, parts: u64) {
        self.parts_done.fetch_add(parts, Relaxed);
        if let Some(Listener(listener)) = &self.listener {
            let (done, expected) = self.tasks();
            listener(done, expected);
        }
    }

    /// Adds to the tasks that there are to do.
    pub(crate) fn expect(&self, tasks: usize) {
        self.expected.fetch_add(tasks as u64, Relaxed);
    }

    /// Starts a task, which is done when it is dropped.
    pub(crate) fn task(&self) -> Task<'_> {
        Task { progress: self, parts_left: PARTS.into() }
    }

    /// Starts work whose battles are counted, and which somebody else counts as a task.
    pub(super) fn part_of_a_task(&self) -> Task<'_> {
        Task { progress: self, parts_left: 0.into() }
    }

    /// The tasks done, and the tasks expected.
    pub(crate) fn tasks(&self) -> (f64, f64) {
        (self.parts_done.load(Relaxed) as f64 / PARTS as f64, self.expected.load(Relaxed) as f64)
    }

    /// The battles that were really simulated, not found in the cache.
    pub(crate) fn battles(&self) -> u64 {
        self.battles.load(Relaxed)
    }

    /// The times that the solver really ran.
    #[cfg(test)]
    pub(crate) fn solves(&self) -> u64 {
        self.solves.load(Relaxed)
    }

    pub(super) fn count_solve(&self) {
        self.solves.fetch_add(1, Relaxed);
    }
}

#[derive(Debug)]
pub(crate) struct Task<'a> {
    progress: &'a Progress,
    parts_left: AtomicU64,
}

impl Task<'_> {
    /// Counts some simulated battles, of the `most` that the whole task can take.
    pub(super) fn count_battles(&self, battles: u64, most: u64) {
        let parts = battles * PARTS / most.max(1);
        let left = self.parts_left.update(Relaxed, Relaxed, |left| left.saturating_sub(parts));
        self.progress.advance(parts.min(left));
        self.progress.battles.fetch_add(battles, Relaxed);
    }
}

impl Drop for Task<'_> {
    fn drop(&mut self) {
        self.progress.advance(*self.parts_left.get_mut());
    }
}
