//! The search for an edition that meets every target. It knows nothing of games or odds.
//!
//! It has two stages. The [`sweep`] tries every edition with no change, then with one, then with
//! two, dropping each at its first failing target, so the first answer that it finds is the best.
//! If the next round would take too long, the [`walk`] takes over: it always goes on from the
//! edition that is nearest to meeting the targets, and so reaches answers that need many changes.
//!
//! Work is counted, never timed, and threads only share out lists that are fixed beforehand, so the
//! result is the same on any machine.

mod conflicts;
mod space;
mod sweep;
#[cfg(test)]
mod tests;
mod walk;

use std::collections::HashMap;

use crate::engine::Progress;
pub(crate) use space::{Candidate, Space};
use walk::MeasuredEditions;

/// The answer and its runners-up.
const MOST_ANSWERS: usize = 5;

/// What a search asks about a candidate. Each answer must depend on the candidate alone.
pub(crate) trait Targets: Sync {
    fn count(&self) -> usize;

    /// Looks at the targets in `order` until one surely fails.
    fn screen(&self, candidate: &Candidate, order: &[usize]) -> Vec<Screened>;

    /// Looks at every target. `None` if the candidate makes a scenario illegal.
    fn measure(&self, candidate: &Candidate) -> Option<Vec<Miss>>;

    /// The last word on a candidate that no quicker look has ruled out.
    fn confirm(&self, candidate: &Candidate) -> bool;
}

/// One target, as far as [`Targets::screen`] looked at it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Screened {
    pub(crate) fails: bool,
    /// In solved cells, or their like in time.
    pub(crate) work: u64,
}

/// How far a candidate is from one target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Miss {
    /// 0 if it seems to be met.
    pub(crate) by: f64,
    /// Whether noise cannot explain it.
    pub(crate) is_sure: bool,
}

/// How long a search may go on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// The most candidates that the walk measures. The sweep's limit is in proportion.
    pub(crate) tries: u64,
    /// Lifts the sweep's limit.
    pub(crate) complete: bool,
}

/// How a search tells of its work, and hears that it must stop.
#[derive(Clone, Copy)]
pub(crate) struct Watch<'a> {
    /// Each candidate is a task.
    pub(crate) progress: &'a Progress,
    /// Once it is true, nothing that the targets say can be trusted.
    pub(crate) is_stopped: &'a (dyn Fn() -> bool + Sync),
    /// Hears of each candidate that is nearer than all before it, and how many targets it meets.
    pub(crate) on_nearer: &'a (dyn Fn(&Candidate, usize) + Sync),
}

/// What a search found.
#[derive(Debug)]
pub(crate) struct SearchResult {
    /// Editions that meet every target, best first. None has a change that can be taken back.
    pub(crate) answers: Vec<Candidate>,
    /// Every edition with at most this many changes was tried.
    pub(crate) swept: usize,
    /// How many editions were measured against every target.
    pub(crate) measured: usize,
    /// The one of those that came nearest to the targets.
    pub(crate) nearest: Candidate,
    /// With no answer, sets of targets that none of those met together, though some met any fewer.
    pub(crate) conflicts: Vec<Vec<usize>>,
    pub(crate) was_stopped: bool,
}

impl SearchResult {
    /// Whether it is known that no better answer exists, or none at all.
    pub(crate) fn is_complete(&self, space: &Space) -> bool {
        !self.was_stopped
            && self.swept >= self.answers.first().map_or(space.keys(), Candidate::change_count)
    }
}

pub(crate) fn search(
    space: &Space,
    targets: &impl Targets,
    effort: Effort,
    watch: Watch,
) -> SearchResult {
    let mut search = EditionSearch { space, targets, effort, watch, confirmed: HashMap::new() };
    let (mut answers, swept) = search.sweep();
    let (mut measured, mut conflicts) = (MeasuredEditions::default(), Vec::new());
    if answers.is_empty() {
        measured = search.walk();
        answers = search.best_of(measured.promising());
    }
    let was_stopped = (watch.is_stopped)();
    if answers.is_empty() && !was_stopped {
        conflicts = conflicts::among(&measured.met(), targets.count());
    }
    let nearest = measured.nearest().cloned().unwrap_or_else(|| space.unchanged());
    SearchResult { answers, swept, measured: measured.len(), nearest, conflicts, was_stopped }
}

struct EditionSearch<'a, T> {
    space: &'a Space,
    targets: &'a T,
    effort: Effort,
    watch: Watch<'a>,
    confirmed: HashMap<Candidate, bool>,
}

impl<T: Targets> EditionSearch<'_, T> {
    fn is_stopped(&self) -> bool {
        (self.watch.is_stopped)()
    }

    /// Whether it is known to meet every target.
    fn holds(&mut self, candidate: &Candidate) -> bool {
        let is_stopped = self.watch.is_stopped;
        let confirm = || !is_stopped() && self.targets.confirm(candidate) && !is_stopped();
        *self.confirmed.entry(candidate.clone()).or_insert_with(confirm)
    }

    /// The best of some promising candidates, each with its needless changes taken back.
    fn best_of(&mut self, mut promising: Vec<Candidate>) -> Vec<Candidate> {
        let space = self.space;
        let order = |candidate: &Candidate| (space.rank(candidate), candidate.clone());
        promising.sort_by_cached_key(order);
        let mut answers: Vec<Candidate> = Vec::new();
        for mut candidate in promising {
            if answers.len() == MOST_ANSWERS {
                break;
            }
            if answers.iter().any(|answer| candidate.includes(answer)) || !self.holds(&candidate) {
                continue;
            }
            while let Some(simpler) = self.with_a_change_taken_back(&candidate) {
                candidate = simpler;
            }
            if !answers.contains(&candidate) {
                answers.push(candidate);
            }
        }
        answers.sort_by_cached_key(order);
        answers
    }

    fn with_a_change_taken_back(&mut self, candidate: &Candidate) -> Option<Candidate> {
        let mut simpler = candidate.changes().map(|(key, _)| candidate.reverted(key));
        simpler.find(|simpler| self.holds(simpler))
    }
}
