//! The second stage of a search: a step at a time, always from the nearest edition yet seen.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashSet};

use rayon::prelude::*;

use super::space::Rank;
use super::{Candidate, EditionSearch, Miss, Targets};

/// Distances that differ by less are the same: rounding must not decide where a walk goes.
const GRAIN: f64 = 1e-9;
/// How many candidates are measured between two looks at which is the nearest.
const BATCH: usize = 128;

/// The candidates that were held to every target. An illegal one has no misses.
#[derive(Debug, Default)]
pub(super) struct MeasuredEditions {
    misses: BTreeMap<Candidate, Option<Vec<Miss>>>,
    /// The one that is nearest to the targets, after its distance and its rank.
    nearest: Option<(u64, Rank, Candidate)>,
}

impl MeasuredEditions {
    pub(super) fn len(&self) -> usize {
        self.misses.len()
    }

    /// Those that no target rules out.
    pub(super) fn promising(&self) -> Vec<Candidate> {
        let promising = self.legal().filter(|(_, misses)| is_promising(misses));
        promising.map(|(candidate, _)| candidate.clone()).collect()
    }

    pub(super) fn nearest(&self) -> Option<&Candidate> {
        self.nearest.as_ref().map(|(.., candidate)| candidate)
    }

    /// Each different answer to "which targets does it meet?".
    pub(super) fn met(&self) -> BTreeSet<Vec<bool>> {
        let met = |misses: &[Miss]| misses.iter().map(|miss| miss.by == 0.0).collect();
        self.legal().map(|(_, misses)| met(misses)).collect()
    }

    fn legal(&self) -> impl Iterator<Item = (&Candidate, &[Miss])> {
        self.misses.iter().filter_map(|(candidate, misses)| Some((candidate, misses.as_deref()?)))
    }

    fn misses(&self, candidate: &Candidate) -> Option<&[Miss]> {
        self.misses.get(candidate)?.as_deref()
    }
}

impl<T: Targets> EditionSearch<'_, T> {
    /// Adds those of the `candidates` that are new.
    fn measure<'a>(
        &self,
        measured: &mut MeasuredEditions,
        candidates: impl Iterator<Item = &'a Candidate>,
    ) {
        let (targets, watch) = (self.targets, self.watch);
        let new: Vec<_> = candidates.filter(|one| !measured.misses.contains_key(one)).collect();
        let measure = |&candidate: &&Candidate| {
            let _task = watch.progress.task();
            let misses = (!(watch.is_stopped)()).then(|| targets.measure(candidate))?;
            (!(watch.is_stopped)()).then(|| (candidate.clone(), misses))
        };
        for batch in new.chunks(BATCH) {
            let batch: Vec<_> = batch.par_iter().filter_map(measure).collect();
            let ranked = batch.iter().filter_map(|(one, misses)| {
                let misses = misses.as_deref()?;
                let met = misses.iter().filter(|miss| miss.by == 0.0).count();
                Some(((distance(misses), self.space.rank(one), one.clone()), met))
            });
            if let Some((nearest, met)) = ranked.min()
                && measured.nearest.as_ref().is_none_or(|known| nearest < *known)
            {
                (watch.on_nearer)(&nearest.2, met);
                measured.nearest = Some(nearest);
            }
            measured.misses.extend(batch);
        }
    }

    pub(super) fn walk(&mut self) -> MeasuredEditions {
        let (space, mut measured) = (self.space, MeasuredEditions::default());
        self.watch.progress.expect(self.effort.tries.min(space.len()) as usize);
        if space.len() <= self.effort.tries {
            let round = |changes| (0..space.count(changes)).map(move |n| space.nth(changes, n));
            let all: Vec<_> = (0..=space.keys()).flat_map(round).collect();
            self.measure(&mut measured, all.iter());
            return measured;
        }
        let start = space.unchanged();
        self.measure(&mut measured, [&start].into_iter());
        let mut queued = HashSet::from([start.clone()]);
        let mut queue = BinaryHeap::from([Reverse((0, space.rank(&start), start))]);
        // Once there is an answer, no edition with more changes is of interest.
        let mut most_changes = space.keys();
        while (measured.len() as u64) < self.effort.tries
            && !self.is_stopped()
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
            self.measure(&mut measured, by_key.iter().flatten());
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
