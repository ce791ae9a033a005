//! The second stage of a search: a step at a time, always from the nearest edition yet seen.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashSet};

use rayon::prelude::*;

use super::{Candidate, EditionSearch, Miss, Space, Targets};
use crate::engine::Progress;

/// Distances that differ by less are the same: rounding must not decide where a walk goes.
const GRAIN: f64 = 1e-9;

/// The candidates that were held to every target. An illegal one has no misses.
#[derive(Debug, Default)]
pub(super) struct MeasuredEditions(BTreeMap<Candidate, Option<Vec<Miss>>>);

impl MeasuredEditions {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Those that no target rules out.
    pub(super) fn promising(&self) -> Vec<Candidate> {
        let promising = self.legal().filter(|(_, misses)| is_promising(misses));
        promising.map(|(candidate, _)| candidate.clone()).collect()
    }

    pub(super) fn nearest(&self, space: &Space) -> Option<Candidate> {
        let nearest = self.legal().min_by_key(|(one, misses)| (distance(misses), space.rank(one)));
        nearest.map(|(candidate, _)| candidate.clone())
    }

    /// Each different answer to "which targets does it meet?".
    pub(super) fn met(&self) -> BTreeSet<Vec<bool>> {
        let met = |misses: &[Miss]| misses.iter().map(|miss| miss.by == 0.0).collect();
        self.legal().map(|(_, misses)| met(misses)).collect()
    }

    fn legal(&self) -> impl Iterator<Item = (&Candidate, &[Miss])> {
        self.0.iter().filter_map(|(candidate, misses)| Some((candidate, misses.as_deref()?)))
    }

    fn misses(&self, candidate: &Candidate) -> Option<&[Miss]> {
        self.0.get(candidate)?.as_deref()
    }

    fn add<'a>(
        &mut self,
        targets: &impl Targets,
        progress: &Progress,
        candidates: impl Iterator<Item = &'a Candidate>,
    ) {
        let new: Vec<_> = candidates.filter(|one| !self.0.contains_key(one)).collect();
        let measure = |candidate: &Candidate| {
            let _task = progress.task();
            (candidate.clone(), targets.measure(candidate))
        };
        self.0.par_extend(new.into_par_iter().map(measure));
    }
}

impl<T: Targets> EditionSearch<'_, T> {
    pub(super) fn walk(&mut self, progress: &Progress) -> MeasuredEditions {
        let (space, mut measured) = (self.space, MeasuredEditions::default());
        if space.len() <= self.effort.tries {
            let round = |changes| (0..space.count(changes)).map(move |n| space.nth(changes, n));
            let all: Vec<_> = (0..=space.keys()).flat_map(round).collect();
            measured.add(self.targets, progress, all.iter());
            return measured;
        }
        let start = space.unchanged();
        measured.add(self.targets, progress, [&start].into_iter());
        let mut queued = HashSet::from([start.clone()]);
        let mut queue = BinaryHeap::from([Reverse((0, space.rank(&start), start))]);
        // Once there is an answer, no edition with more changes is of interest.
        let mut most_changes = space.keys();
        while (measured.len() as u64) < self.effort.tries
            && let Some(Reverse((_, rank, from))) = queue.pop()
        {
            let misses = measured.misses(&from).unwrap_or_default().to_vec();
            if rank.0 < most_changes && is_promising(&misses) && self.holds(&from) {
                most_changes = rank.0;
            }
            let mut by_key = space.neighbours(&from);
            for neighbours in &mut by_key {
                neighbours.retain(|neighbour| neighbour.change_count() <= most_changes);
            }
            measured.add(self.targets, progress, by_key.iter().flatten());
            for neighbours in by_key {
                // Going on by a key that no unmet target feels would only multiply the dead ends.
                let mut results = neighbours.iter().filter_map(|one| measured.misses(one));
                let key_matters = results.any(|after| moves_an_unmet_target(&misses, after));
                for next in neighbours {
                    if let Some(misses) = measured.misses(&next)
                        && (key_matters || space.rank(&next) < rank)
                        && queued.insert(next.clone())
                    {
                        queue.push(Reverse((distance(misses), space.rank(&next), next)));
                    }
                }
            }
        }
        measured
    }
}

fn is_promising(misses: &[Miss]) -> bool {
    misses.iter().all(|miss| !miss.is_sure)
}

fn distance(misses: &[Miss]) -> u64 {
    (misses.iter().map(|miss| miss.by).sum::<f64>() / GRAIN).round() as u64
}

fn moves_an_unmet_target(before: &[Miss], after: &[Miss]) -> bool {
    let mut pairs = before.iter().zip(after);
    pairs.any(|(before, after)| before.by > 0.0 && (before.by - after.by).abs() > GRAIN)
}
