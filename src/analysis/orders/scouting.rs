//! What it is worth to learn an unknown before choosing a plan, where only one side has a choice.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::matrix_game::gain;
use crate::engine::Evaluator;
use crate::engine::spread::{Blend, at_each_value};
use crate::metric::difference::ROUNDING;
use crate::metric::{Metric, Side};
use crate::scenario::{Cell, Stake, Term, Unknown};

/// Where each of a plan's two quantities stands.
const PAYOFF: usize = 0;
const WIN: usize = 1;

/// Payoffs are the attacker's, whoever chooses.
#[derive(Debug)]
pub(super) struct Scouting {
    pub(super) unknown: Arc<Unknown>,
    /// The payoff of the best plan.
    pub(super) blind: Blend,
    /// The mean payoff of the best plan for each value.
    pub(super) informed: Blend,
    /// What the chooser gains by knowing.
    pub(super) worth: Blend,
    /// What that adds to the chooser's chance to win.
    pub(super) more_wins: Blend,
    /// Runs of the unknown's values, each with its best plan.
    pub(super) best_plans: Vec<(Range<usize>, usize)>,
}

/// One for each unknown that all the `plans` share, the most valuable first.
pub(super) fn scout(
    plans: &[Cell],
    chooser: Side,
    terms: &[Term],
    evaluator: &Evaluator,
) -> Vec<Scouting> {
    if plans.iter().any(|plan| plan.battle.cases().is_none()) {
        return Vec::new();
    }
    evaluator.progress().expect(plans.len());
    let by_case: Vec<_> =
        plans.par_iter().map(|plan| by_case(plan, chooser, terms, evaluator)).collect();
    let scout = |unknown: &Arc<Unknown>| {
        let by_value = |(plan, by_case): (&Cell, &Vec<_>)| {
            let cases = plan.battle.cases()?;
            let index = cases.unknowns.iter().position(|own| own == unknown)?;
            Some(at_each_value(cases, index, by_case))
        };
        let by_plan: Option<Vec<_>> = plans.iter().zip(&by_case).map(by_value).collect();
        Some(Scouting::of(unknown, &by_plan?, chooser))
    };
    let mut found: Vec<_> = plans[0].battle.unknowns().iter().filter_map(scout).collect();
    found.sort_by(|a, b| b.worth.value.total_cmp(&a.worth.value));
    found
}

/// A plan's payoff and the chooser's chance to win, in each of its cases.
fn by_case(plan: &Cell, chooser: Side, terms: &[Term], evaluator: &Evaluator) -> Vec<Vec<Blend>> {
    let (mut metrics, mut weights, mut fixed) = (Vec::<Metric>::new(), Vec::new(), 0.0);
    for Term { stake, weight } in terms {
        match stake {
            Stake::Chance(metric) => {
                metrics.push(metric.clone());
                weights.push(*weight);
            }
            // If it is unknown it is so in every plan, and its mean cannot change which is best.
            Stake::Value(path) => fixed += weight * plan.amount(path).unwrap_or(0.0),
        }
    }
    metrics.push(plan.win_metrics()[chooser].clone());
    let quantities = |chances: Vec<_>| {
        let chances: Vec<Blend> = chances.into_iter().map(Blend::from).collect();
        let stakes = chances.iter().copied().zip(weights.iter().copied());
        let payoff = Blend::sum(stakes.chain([(Blend { value: fixed, margin: None }, 1.0)]));
        vec![payoff, chances[weights.len()]]
    };
    evaluator.chances_by_case(plan, &metrics).into_iter().map(quantities).collect()
}

impl Scouting {
    /// `by_plan` has each plan's quantities at each of the unknown's values.
    fn of(unknown: &Arc<Unknown>, by_plan: &[Vec<Vec<Blend>>], chooser: Side) -> Self {
        let values = || unknown.chances.iter().copied().enumerate();
        let mean = |plan_at: &dyn Fn(usize) -> usize, quantity: usize| {
            Blend::mean(
                values().map(|(value, chance)| (by_plan[plan_at(value)][value][quantity], chance)),
            )
        };
        // Another plan takes the place of `usual` only if it is better by more than rounding or noise.
        let best = |usual: usize, payoff: &dyn Fn(usize) -> Blend| {
            (0..by_plan.len()).fold(usual, |best, plan| {
                let (own, other) = (payoff(plan), payoff(best));
                let lead = Blend::sum([(own, 1.0), (other, -1.0)].into_iter());
                let lint = lead.margin.filter(|_| best == usual);
                let lint = lint.unwrap_or(ROUNDING * own.value.abs().max(1.0));
                if gain(chooser, lead.value) > lint { plan } else { best }
            })
        };
        let overall: Vec<_> = (0..by_plan.len()).map(|plan| mean(&|_| plan, PAYOFF)).collect();
        let blind = best(0, &|plan| Blend { margin: None, ..overall[plan] });
        let informed: Vec<_> =
            values().map(|(value, _)| best(blind, &|plan| by_plan[plan][value][PAYOFF])).collect();
        // Where the plan stays the same, nothing is gained and there is no noise.
        let change = |quantity: usize| {
            let changed = values().filter(|&(value, _)| informed[value] != blind);
            Blend::sum(changed.flat_map(|(value, chance)| {
                [(informed[value], chance), (blind, -chance)]
                    .map(|(plan, weight)| (by_plan[plan][value][quantity], weight))
            }))
        };
        let mut start = 0;
        let run = |run: &[usize]| {
            start += run.len();
            (start - run.len()..start, run[0])
        };
        Self {
            unknown: unknown.clone(),
            blind: overall[blind],
            informed: mean(&|value| informed[value], PAYOFF),
            worth: Blend { value: change(PAYOFF).value.abs(), ..change(PAYOFF) },
            more_wins: change(WIN),
            best_plans: informed.chunk_by(|a, b| a == b).map(run).collect(),
        }
    }
}
