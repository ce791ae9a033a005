//! Exact odds for a single battle, by distributions and dynamic programming.

mod fates;
mod refights;
mod rolls;

use super::rules::outcomes::Outcomes;
use super::rules::plan::Plan;
use crate::dice::exact::mark_certainty;
use crate::games::within_reach;
use crate::metric::{BySide, Side, Tier};
use crate::setting::Problem;
use crate::text::path::Path;
use rolls::Rolls;

pub(super) fn check_solvable(plan: &Plan) -> Result<(), Problem> {
    if plan.max_battles.is_some() {
        return Err(Problem::new("a war has no exact odds")
            .at(Path::of(&["war"]))
            .help("simulate it instead: `warodds run` without --exact"));
    }
    within_reach(steps(plan), "there are too many linked tests for this many dragons and refights")
}

/// Roughly the multiplications that solving takes.
pub(super) fn steps(plan: &Plan) -> f64 {
    let refights = f64::from(plan.rules.refights);
    let triangle = |n: f64| (n + 1.0) * (n + 2.0) / 2.0;
    let links = BySide::new(|side| triangle(plan.hosts[side].links().count() as f64));
    // The ways that some number of dragons can be fit, and some of those wounded.
    let flights = BySide::new(|side| match f64::from(plan.hosts[side].dragons) {
        dragons if refights > 0.0 => triangle(dragons),
        dragons => dragons + 1.0,
    });
    let length =
        Side::BOTH.map(|side| rolls::length(plan, side)).into_iter().max().unwrap_or(0) as f64;
    let rolls: f64 = Side::BOTH.iter().map(|&side| links[side] * flights[side]).sum();
    let meetings: f64 = Side::BOTH.iter().map(|&side| links[side] * flights[side]).product();
    6.0 * rolls * length * length
        + meetings * (9.0 * length + 4.0 * (refights + 1.0) * (refights + 1.0))
}

pub(super) fn solve(plan: &Plan) -> Outcomes<f64> {
    let rolls = BySide::new(|side| Rolls::new(plan, side));
    let mut outcomes = Outcomes::new(plan, 0.0);
    first_roll(plan, &rolls, &mut outcomes);
    let lives_to_spare = refights::play_out(plan, &rolls, &mut outcomes);
    for side in Side::BOTH {
        outcomes.sides[side].win = outcomes.sides[side.enemy()].tiers.iter().sum();
    }
    fates::decide(plan, &lives_to_spare, &mut outcomes);
    mark_certainties(&mut outcomes);
    outcomes
}

/// The characters' fates given that `winner` wins. Nothing else in the result is filled in.
pub(super) fn fates_given(plan: &Plan, winner: Side) -> Outcomes<f64> {
    let (loser, rolls) = (winner.enemy(), BySide::new(|side| Rolls::new(plan, side)));
    let [mut all, mut given] = [(); 2].map(|()| Outcomes::new(plan, 0.0));
    let mut lives_to_spare = refights::play_out(plan, &rolls, &mut all);
    let wins: f64 = all.sides[loser].tiers.iter().sum();
    given.sides[loser].tiers = all.sides[loser].tiers.map(|chance| chance / wins);
    lives_to_spare[loser].iter_mut().for_each(|chance| *chance /= wins);
    lives_to_spare[winner].fill(0.0);
    fates::decide(plan, &lives_to_spare, &mut given);
    given
}

fn first_roll(plan: &Plan, rolls: &BySide<Rolls>, outcomes: &mut Outcomes<f64>) {
    let BySide([attacker, defender]) = BySide::new(|side| rolls[side].first());
    let (mut won, mut draw) = (BySide([0.0; 2]), 0.0);
    for (attack, attack_chance) in attacker.iter().enumerate() {
        for (defence, defence_chance) in defender.iter().enumerate() {
            *plan
                .rules
                .tie
                .winner(attack.cmp(&defence))
                .map_or(&mut draw, |side| &mut won[side]) += attack_chance * defence_chance;
        }
    }
    mark_certainty(won.0.iter_mut().chain([&mut draw]));
    for side in Side::BOTH {
        outcomes.sides[side].first_roll_win = won[side];
    }
}

fn mark_certainties(outcomes: &mut Outcomes<f64>) {
    let (BySide([a, d]), draw) = (&mut outcomes.sides, &mut outcomes.draw);
    mark_certainty([&mut a.win, &mut d.win, draw]);
    mark_certainty([&mut a.rallied, &mut a.scattered, &mut d.rallied, &mut d.scattered, draw]);
    mark_certainty(a.tiers.iter_mut().chain(&mut d.tiers).chain([draw]));
    mark_certainty(&mut outcomes.refights);
    mark_certainty(&mut a.dragons_wounded);
    mark_certainty(&mut d.dragons_wounded);
}

/// The chances that a side's general passes, and fails, the rally after a defeat.
fn rally(plan: &Plan, side: Side, tier: Tier) -> (f64, f64) {
    let Some(ob) = plan.rules.tier(tier).rally_ob else { return (0.0, 1.0) };
    let strategy = plan.hosts[side].strategy;
    let successes = crate::dice::exact::pool(strategy.die(), strategy.exponent, 0);
    let (failing, passing) = successes.split_at(successes.len().min(ob as usize));
    (passing.iter().sum(), failing.iter().sum())
}
