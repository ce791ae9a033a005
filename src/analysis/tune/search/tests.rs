//! The search, on targets that are sums of the keys' choices.

use std::collections::{BTreeSet, HashSet};

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::seeded;

/// Each target weighs the keys' choices, and wants the sum to be one number.
#[derive(Debug)]
struct Sums(Vec<(Vec<i64>, i64)>);

impl Sums {
    fn miss(&self, target: usize, candidate: &Candidate) -> Miss {
        let (weights, wanted) = &self.0[target];
        let sum: i64 = candidate.changes().map(|(key, n)| weights[key] * (n as i64 + 1)).sum();
        Miss { by: sum.abs_diff(*wanted) as f64, is_sure: sum != *wanted }
    }
}

impl Targets for Sums {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn screen(&self, candidate: &Candidate, order: &[usize]) -> Vec<Screened> {
        let screen = |&target| Screened { fails: self.miss(target, candidate).is_sure, work: 1 };
        order.iter().map(screen).collect()
    }

    fn measure(&self, candidate: &Candidate) -> Option<Vec<Miss>> {
        Some((0..self.count()).map(|target| self.miss(target, candidate)).collect())
    }

    fn confirm(&self, candidate: &Candidate) -> bool {
        (0..self.count()).all(|target| !self.miss(target, candidate).is_sure)
    }
}

fn search(space: &Space, targets: &Sums, effort: Effort) -> SearchResult {
    let progress = &Progress::default();
    super::search(
        space,
        targets,
        effort,
        Watch { progress, is_stopped: &|| false, on_nearer: &|_, _| {} },
    )
}

fn space(values: &[u64]) -> Space {
    Space::new(values.iter().map(|&values| (1..=values).collect()).collect())
}

fn every_candidate(space: &Space) -> Vec<Candidate> {
    let round = |changes| (0..space.count(changes)).map(move |number| space.nth(changes, number));
    (0..=space.keys()).flat_map(round).collect()
}

fn sums() -> impl Strategy<Value = Sums> {
    vec((vec(-2..=3_i64, 5), -3..=12_i64), 1..=3).prop_map(Sums)
}

#[test]
fn the_rounds_list_every_candidate_once() {
    let space = space(&[2, 0, 3, 1]);
    let all = every_candidate(&space);
    assert_eq!((space.len(), all.iter().collect::<HashSet<_>>().len()), (24, 24));
    assert!(all.is_sorted_by_key(Candidate::change_count));
}

#[test]
fn the_walk_reaches_an_answer_far_past_the_sweep_among_keys_that_do_nothing() {
    // Ten of 32 keys must each take one of 100 values.
    let only = |key: usize| (0..32).map(|other| i64::from(other == key)).collect();
    let targets = Sums((0..10).map(|n| (only(3 * n), 9 * n as i64 + 7)).collect());
    let space = space(&[100; 32]);
    let outcome = search(&space, &targets, Effort { tries: 20_000, complete: false });
    assert_eq!(outcome.answers[0].change_count(), 10);
    assert!(!outcome.is_complete(&space));
}

#[test]
fn a_conflict_holds_only_the_targets_that_make_it() {
    let met = BTreeSet::from([vec![true, true, false, false], vec![true, false, true, false]]);
    assert_eq!(conflicts::among(&met, 4), [vec![3], vec![1, 2]]);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn conflicts_are_least_and_leave_no_other(met in vec(vec(prop::bool::weighted(0.7), 12), 1..7)) {
        let met = BTreeSet::from_iter(met);
        let were_met = |set: &[usize]| met.iter().any(|met| set.iter().all(|&target| met[target]));
        let mut rest: Vec<_> = (0..12).collect();
        for conflict in conflicts::among(&met, 12) {
            prop_assert!(!were_met(&conflict) && conflict.iter().all(|one| rest.contains(one)));
            for index in 0..conflict.len() {
                prop_assert!(were_met(&[&conflict[..index], &conflict[index + 1..]].concat()));
            }
            rest.retain(|one| !conflict.contains(one));
        }
        prop_assert!(were_met(&rest));
    }

    #[test]
    fn a_search_claims_no_more_than_trying_everything_shows(targets in sums(), tries in 1..200_u64) {
        let space = space(&[3, 1, 4, 2, 3]);
        let holding = every_candidate(&space).into_iter().filter(|one| targets.confirm(one));
        let best = holding.map(|candidate| space.rank(&candidate)).min();
        for complete in [false, true] {
            let outcome = search(&space, &targets, Effort { tries, complete });
            prop_assert!(outcome.is_complete(&space) || !complete);
            if outcome.is_complete(&space) {
                prop_assert_eq!(outcome.answers.first().map(|answer| space.rank(answer)), best);
            }
            for answer in &outcome.answers {
                prop_assert!(targets.confirm(answer));
                prop_assert!(answer.changes().all(|(key, _)| !targets.confirm(&answer.reverted(key))));
            }
        }
    }
}
