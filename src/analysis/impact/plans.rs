//! When a side should spend what it holds in a war.
//!
//! Plans that differ from the scenario's in one choice are tried, then those that differ from the
//! best of them, and so on while that gains anything.

use std::cmp::Reverse;
use std::collections::HashSet;

use rayon::prelude::*;

use crate::engine::Evaluator;
use crate::games::Edit;
use crate::metric::difference::ROUNDING;
use crate::metric::{Difference, Estimate, Metric, Side};
use crate::scenario::Cell;

/// One for each choice: Persona, the doubling, the habit and the battle where it begins.
const MOST_ROUNDS: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct SpendingPlan {
    pub(crate) words: String,
    /// What makes it of the scenario's own plan, which has none.
    pub(crate) edits: Vec<Edit>,
    /// The side's chance to win the war, and to lose it.
    pub(crate) wins: Estimate,
    pub(crate) defeats: Estimate,
    /// In wins, over the scenario's own plan.
    pub(crate) gain: Difference,
}

impl SpendingPlan {
    /// The plans that were tried, the likeliest to win first. Empty if the side has no choice.
    pub(crate) fn ranked(cell: &Cell, side: Side, evaluator: &Evaluator) -> Vec<Self> {
        let comparisons = Self::tries(cell, side);
        let (progress, evaluator) = (evaluator.progress(), &evaluator.without_tasks());
        let spending = |edits: &[Edit]| {
            let changed = cell.edited(edits).ok()?;
            Some((changed.game().spending(&changed.view(), side)?, changed))
        };
        let measure = |(words, edits, changed): (String, Vec<Edit>, Cell)| {
            let _task = progress.task();
            let results = [side, side.enemy()].map(Metric::WarWin);
            let odds = evaluator.unless_stopped(|| evaluator.chances(&changed, &results))?;
            Some(Self { words, edits, wins: odds[0]?, defeats: odds[1]?, gain: Difference::NONE })
        };
        let (mut plans, mut seen) = (Vec::<Self>::new(), HashSet::new());
        let mut to_try = vec![Vec::new()];
        for round in 0..=MOST_ROUNDS {
            let new = to_try.into_iter().filter_map(|edits| {
                let (plan, changed) = spending(&edits)?;
                seen.insert(plan.words.clone()).then_some((plan.words, edits, changed))
            });
            let new: Vec<_> = new.collect();
            progress.expect(new.len());
            let leader = plans.first().map(|plan| plan.wins);
            plans.par_extend(new.into_par_iter().filter_map(measure));
            plans.sort_by_key(|plan| Reverse((plan.wins.probability() / ROUNDING).round() as u64));
            let gains = |best: &&Self| {
                leader.is_none_or(|was| Difference::between(was, best.wins, comparisons).is_real())
            };
            let Some(best) = plans.first().filter(gains).filter(|_| round < MOST_ROUNDS) else {
                break;
            };
            let alternatives = spending(&best.edits).into_iter().flat_map(|it| it.0.alternatives);
            to_try = alternatives.map(|more| followed_by(cell, &best.edits, more)).collect();
        }
        let Some(own) = plans.iter().find(|plan| plan.edits.is_empty()).map(|plan| plan.wins)
        else {
            return Vec::new();
        };
        for plan in plans.iter_mut().filter(|plan| !plan.edits.is_empty()) {
            plan.gain = Difference::between(own, plan.wins, comparisons);
        }
        plans
    }

    /// About how many wars [`Self::ranked`] asks about.
    pub(crate) fn tries(cell: &Cell, side: Side) -> usize {
        cell.game().spending(&cell.view(), side).map_or(0, |plan| 2 * plan.alternatives.len())
    }

    /// The best `most` of some ranked plans, and the scenario's own.
    pub(crate) fn shortlist(plans: &[Self], most: usize) -> impl Iterator<Item = &Self> {
        let is_listed = move |&(rank, plan): &(usize, &Self)| rank < most || plan.edits.is_empty();
        plans.iter().enumerate().filter(is_listed).map(|(_, plan)| plan)
    }
}

/// Some edits of `cell` and then more, less those that are undone or that change nothing.
fn followed_by(cell: &Cell, first: &[Edit], more: Vec<Edit>) -> Vec<Edit> {
    let kept = first.iter().filter(|edit| more.iter().all(|later| later.path != edit.path));
    let mut edits: Vec<_> = kept.cloned().collect();
    edits.extend(more);
    edits.retain(|edit| cell.settings().at(&edit.path) != edit.value.as_ref());
    edits
}
