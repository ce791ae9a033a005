//! Exact odds for a conflict.

mod distribution;
mod fates;

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::Conflict;
use super::rules::outcomes::Outcomes;
use super::rules::plan::Plan;
use super::rules::scoring::Post;
use super::rules::situation::{Situation, Turnout, by_turnout};
use crate::dice::Chance;
use crate::dice::exact::{self, mark_certainty};
use crate::games::Tie;
use crate::metric::{BySide, Side};
use distribution::Distribution;
use fates::ResultChances;

const A: Side = Side::Attacker;
const D: Side = Side::Defender;
/// What finding one situation costs, with its modifiers.
const STEPS_FOR_A_WAY: f64 = 1000.0;

/// A side's VP from its players and bonus. Each is the chance of the turnout and the VP together.
type Extras = BTreeMap<Turnout, Distribution>;

/// Roughly the multiplications that solving takes.
pub(super) fn steps(plan: &Plan) -> f64 {
    let width = BySide::new(|side| {
        let (house, count) =
            (&plan.houses[side], |post| plan.houses[side].chances(post).count() as u32);
        let players = plan.rules.players_vp(count(Post::Lord), count(Post::Infiltrator));
        f64::from(players + house.bonus_vp.highest().abs_diff(house.bonus_vp.lowest()) + 1)
    });
    // The margins take the longest: each lead that the attacker can have before its players and
    // bonus meets each score of theirs, once for each limit on its lords.
    let mut limits: Vec<_> =
        plan.houses[A].banners.values().map(|banners| plan.most_lords(A, banners)).collect();
    limits.dedup();
    let banners = BySide::new(|side| &plan.houses[side].banners);
    let situations = (2 * banners[A].0.len() * banners[D].0.len()) as f64;
    let range = f64::from(plan.rules.multiple_vp * (banners[A].highest() + banners[D].highest()))
        + width[D];
    let leads = (situations * width[D]).min(limits.len() as f64 * range);
    leads * width[A] / 2.0 + plan.ways() * STEPS_FOR_A_WAY
}

pub(super) fn solve(conflict: &Conflict) -> Outcomes<f64> {
    let (plan, scores) = (&conflict.plan, conflict.scores());
    let situations = plan.situations();
    let extras = BySide::new(|side| extras(plan, side, &situations));
    let mut outcomes = Outcomes::new(conflict, 0.0);
    let margins = margins(&situations, &extras);
    for (&margin, chance) in scores.margins.iter().zip(&mut outcomes.margins) {
        *chance = margins.chance(margin);
        for (winner, share) in winners(plan.rules.tie, margin.cmp(&0)) {
            *winner.map_or(&mut outcomes.draw, |side| &mut outcomes.sides[side].win) +=
                *chance * share;
        }
    }
    for side in Side::BOTH {
        let vp = Distribution::mix(situations.iter().map(|(at, chance)| {
            let [own, enemy] = [side, side.enemy()].map(|side| &extras[side][&at.turnouts[side]]);
            (own, at.vp[side], chance * enemy.total())
        }));
        let own = &mut outcomes.sides[side];
        own.vp = scores.vp[side].iter().map(|&score| vp.chance(score)).collect();
        mark_certainty(&mut own.vp);
        let results = results(plan, side, &situations, &extras[side.enemy()]);
        own.players = fates::players(plan, side, &results);
        fates::count_deaths(plan, side, &results, &mut own.deaths);
    }
    let BySide([attacker, defender]) = &mut outcomes.sides;
    mark_certainty([&mut attacker.win, &mut defender.win, &mut outcomes.draw]);
    mark_certainty(&mut outcomes.margins);
    outcomes
}

/// The chance that `winner` wins, and of each player's fates together with that. Nothing else in
/// the result is filled in.
pub(super) fn fates_in_wins(conflict: &Conflict, winner: Side) -> Outcomes<f64> {
    let (plan, situations) = (&conflict.plan, conflict.plan.situations());
    let mut outcomes = Outcomes::new(conflict, 0.0);
    let wins = solve(conflict).sides[winner].win;
    if wins == 0.0 {
        return outcomes;
    }
    outcomes.sides[winner].win = wins;
    for side in Side::BOTH {
        let mut results =
            results(plan, side, &situations, &extras(plan, side.enemy(), &situations));
        for results in results.iter_mut().flatten() {
            *results = if side == winner {
                ResultChances { won: results.won, ..ResultChances::default() }
            } else {
                ResultChances { lost: results.lost, ..ResultChances::default() }
            };
        }
        let in_a_win = fates::players(plan, side, &results).into_iter();
        outcomes.sides[side].players = in_a_win.map(|fates| fates.map(|p| p * wins)).collect();
    }
    outcomes
}

/// Who can win when the attacker's score stands so to the defender's, each with its chance.
fn winners(tie: Tie, standing: Ordering) -> impl Iterator<Item = (Option<Side>, f64)> {
    let outcomes = match tie.winner(standing) {
        None if tie == Tie::Coin => [Some((Some(A), 0.5)), Some((Some(D), 0.5))],
        winner => [Some((winner, 1.0)), None],
    };
    outcomes.into_iter().flatten()
}

/// How many of a side's players with one post turn up.
fn turnout(plan: &Plan, side: Side, post: Post) -> Vec<f64> {
    exact::events(plan.houses[side].chances(post).map(Chance::get))
}

fn bonus(plan: &Plan, side: Side) -> Distribution {
    Distribution::of(plan.houses[side].bonus_vp.0.iter().map(|&(vp, chance)| (vp, chance.get())))
}

fn extras(plan: &Plan, side: Side, situations: &[(Situation, f64)]) -> Extras {
    let chances = [Post::Lord, Post::Infiltrator].map(|post| turnout(plan, side, post));
    by_turnout(situations, side, |turnout| {
        let players = turnout.counts().map(|(lords, infiltrators)| {
            let vp = plan.rules.players_vp(lords.min(turnout.most_lords), infiltrators);
            (vp as i32, chances[0][lords as usize] * chances[1][infiltrators as usize])
        });
        Distribution::of(players).plus(&bonus(plan, side))
    })
}

fn margins(situations: &[(Situation, f64)], extras: &BySide<Extras>) -> Distribution {
    let against = by_turnout(situations, D, |turnout| extras[D][&turnout].negated());
    let mut margins = Distribution::of([(0, 0.0)].into_iter());
    for alike in situations.chunk_by(|a, b| a.0.turnouts[A] == b.0.turnouts[A]) {
        let leads = alike
            .iter()
            .map(|(at, chance)| (&against[&at.turnouts[D]], at.vp[A] - at.vp[D], *chance));
        let more = Distribution::mix(leads).plus(&extras[A][&alike[0].0.turnouts[A]]);
        margins = Distribution::mix([(&margins, 0, 1.0), (&more, 0, 1.0)].into_iter());
    }
    margins
}

/// How a side fares with each number of its lords, then of its infiltrators.
fn results(
    plan: &Plan,
    side: Side,
    situations: &[(Situation, f64)],
    enemy_extras: &Extras,
) -> Vec<Vec<ResultChances>> {
    let (own_bonus, enemy) = (bonus(plan, side).negated(), side.enemy());
    let to_beat = by_turnout(situations, enemy, |it| enemy_extras[&it].plus(&own_bonus).ranked());
    let counts = |post| plan.houses[side].chances(post).count() + 1;
    let mut all =
        vec![vec![ResultChances::default(); counts(Post::Infiltrator)]; counts(Post::Lord)];
    for (at, chance) in situations {
        let (turnout, to_beat) = (at.turnouts[side], &to_beat[&at.turnouts[enemy]]);
        for (lords, infiltrators) in turnout.counts() {
            let results = &mut all[lords as usize][infiltrators as usize];
            let players = plan.rules.players_vp(lords.min(turnout.most_lords), infiltrators);
            for (standing, share) in
                to_beat.standings_of(at.vp[side] + players as i32 - at.vp[enemy])
            {
                let attackers_standing = if side == A { standing } else { standing.reverse() };
                for (winner, part) in winners(plan.rules.tie, attackers_standing) {
                    *match winner {
                        None => &mut results.drew,
                        Some(winner) if winner == side => &mut results.won,
                        Some(_) => &mut results.lost,
                    } += chance * share * part;
                }
            }
        }
    }
    all
}
