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

use crate::commands::common::meter;
use crate::engine::Progress;
pub(crate) use space::{Candidate, Space};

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
}

impl SearchResult {
    /// Whether it is known that no better answer exists, or none at all.
    pub(crate) fn is_complete(&self, space: &Space) -> bool {
        self.swept >= self.answers.first().map_or(space.keys(), Candidate::change_count)
    }
}

pub(crate) fn search(space: &Space, targets: &impl Targets, effort: Effort) -> SearchResult {
    let mut search = EditionSearch { space, targets, effort, confirmed: HashMap::new() };
    let (answers, swept) = search.sweep();
    let mut outcome = SearchResult {
        answers,
        swept,
        measured: 0,
        nearest: space.unchanged(),
        conflicts: Vec::new(),
    };
    if outcome.answers.is_empty() {
        let measured = with_a_bar(effort.tries.min(space.len()), |progress| search.walk(progress));
        outcome.answers = with_a_bar(0, |_| search.best_of(measured.promising()));
        outcome.measured = measured.len();
        outcome.nearest = measured.nearest(space).unwrap_or(outcome.nearest);
        if outcome.answers.is_empty() {
            outcome.conflicts = conflicts::among(&measured.met(), targets.count());
        }
    }
    outcome
}

/// Does one stage of a search, which is a task for each of so many candidates.
fn with_a_bar<R>(candidates: u64, stage: impl FnOnce(&Progress) -> R) -> R {
    let progress = Progress::default();
    progress.expect(candidates as usize);
    meter::show(&progress, || stage(&progress))
}

struct EditionSearch<'a, T> {
    space: &'a Space,
    targets: &'a T,
    effort: Effort,
    confirmed: HashMap<Candidate, bool>,
}

impl<T: Targets> EditionSearch<'_, T> {
    fn holds(&mut self, candidate: &Candidate) -> bool {
        let confirm = || self.targets.confirm(candidate);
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
        let mut simpler = candidate.changes().map(|(key, _)| candidate.without(key));
        simpler.find(|simpler| self.holds(simpler))
    }
}
