//! The first stage of a search: every edition, in rounds by their number of changes.

use rayon::prelude::*;

use super::{Candidate, EditionSearch, MOST_ANSWERS, Screened, Targets};

/// How many candidates are screened between two changes to the order of the targets.
const BATCH: u64 = 256;
/// The work that a sweep may do for each of the walk's tries.
const WORK_FOR_EACH_TRY: u64 = 15;

/// How often each target has ruled a candidate out, and at what cost.
struct TargetRecord {
    failures: Vec<u64>,
    work: Vec<u64>,
}

impl TargetRecord {
    /// The targets that rule out most for their work come first.
    fn order(&self) -> Vec<usize> {
        let rate = |target: usize| self.failures[target] as f64 / self.work[target] as f64;
        let mut order: Vec<_> = (0..self.work.len()).collect();
        order.sort_by(|&a, &b| rate(b).total_cmp(&rate(a)));
        order
    }

    fn add(&mut self, order: &[usize], screened: &[Screened]) {
        for (&target, screened) in order.iter().zip(screened) {
            self.failures[target] += u64::from(screened.fails);
            self.work[target] += screened.work;
        }
    }

    fn total_work(&self) -> u64 {
        self.work.iter().sum()
    }
}

impl<T: Targets> EditionSearch<'_, T> {
    /// The answers that it finds, and the number of changes in its last round.
    pub(super) fn sweep(&mut self) -> (Vec<Candidate>, usize) {
        // A target that has not been looked at yet gets its turn at the front.
        let ones = vec![1; self.targets.count()];
        let mut record = TargetRecord { failures: ones.clone(), work: ones };
        let (mut promising, mut changes) = (Vec::new(), 0);
        loop {
            promising.extend(self.screen_round(changes, &mut record));
            let answers = self.best_of(promising.clone());
            if let Some(best) = answers.first().filter(|best| best.change_count() == changes) {
                (self.watch.on_nearer)(best, self.targets.count());
            }
            let goes_on = !self.is_stopped()
                && changes < self.space.keys()
                && match answers.first().map(Candidate::change_count) {
                    None => self.effort.complete || self.can_afford(changes + 1, &record),
                    Some(0) => false,
                    // One more round, if it is a small one, may give runners-up.
                    Some(fewest) => {
                        fewest == changes
                            && answers.len() < MOST_ANSWERS
                            && self.is_small(changes + 1)
                    }
                };
            if !goes_on {
                return (answers, changes);
            }
            changes += 1;
        }
    }

    fn is_small(&self, changes: usize) -> bool {
        self.space.count_up_to(changes) <= self.effort.tries
    }

    /// Whether a round would keep within the limit, at the work for each candidate so far.
    fn can_afford(&self, changes: usize, record: &TargetRecord) -> bool {
        let [done, after] = [changes - 1, changes].map(|most| self.space.count_up_to(most) as f64);
        let limit = (self.effort.tries * WORK_FOR_EACH_TRY) as f64;
        self.is_small(changes) || record.total_work() as f64 / done * after <= limit
    }

    /// The candidates with this many changes that no target rules out.
    fn screen_round(&self, changes: usize, record: &mut TargetRecord) -> Vec<Candidate> {
        let (space, targets) = (self.space, self.targets);
        let (count, progress) = (space.count(changes), self.watch.progress);
        progress.expect(count as usize);
        let mut promising = Vec::new();
        for start in (0..count).step_by(BATCH as usize) {
            let order = record.order();
            let screen = |number| {
                let (candidate, _task) = (space.nth(changes, number), progress.task());
                (targets.screen(&candidate, &order), candidate)
            };
            let batch: Vec<_> =
                (start..count.min(start + BATCH)).into_par_iter().map(screen).collect();
            if self.is_stopped() {
                break;
            }
            for (screened, candidate) in batch {
                record.add(&order, &screened);
                if screened.iter().all(|target| !target.fails) {
                    promising.push(candidate);
                }
            }
        }
        promising
    }
}
