//! Exact odds for a conflict.

mod fates;
mod spread;

use std::cmp::Ordering;

use super::Conflict;
use super::rules::outcomes::Outcomes;
use super::rules::plan::{Plan, Situation};
use super::rules::scoring::Post;
use crate::dice::Chance;
use crate::dice::exact::{self, mark_certainty};
use crate::games::Tie;
use crate::metric::{BySide, Side};
use fates::ResultChances;
use spread::Spread;

const A: Side = Side::Attacker;
const D: Side = Side::Defender;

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
    leads * width[A] / 2.0
}

pub(super) fn solve(conflict: &Conflict) -> Outcomes<f64> {
    let (plan, scores) = (&conflict.plan, conflict.scores());
    let situations = plan.situations();
    let extras = BySide::new(|side| extras(plan, side));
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
        let vp = Spread::mix(situations.iter().map(|(at, chance)| {
            (&extras[side][at.most_lords[side] as usize], at.vp[side], *chance)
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
        let mut results = results(plan, side, &situations, &extras(plan, side.enemy()));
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

fn bonus(plan: &Plan, side: Side) -> Spread {
    Spread::of(plan.houses[side].bonus_vp.0.iter().map(|&(vp, chance)| (vp, chance.get())))
}

/// A side's VP from its players and bonus, for each limit on its lords.
fn extras(plan: &Plan, side: Side) -> Vec<Spread> {
    let [lords, infiltrators] =
        [Post::Lord, Post::Infiltrator].map(|post| turnout(plan, side, post));
    let with_limit = |most_lords: u32| {
        let players = (0..).zip(&lords).flat_map(|(lords, lords_chance): (u32, _)| {
            (0..).zip(&infiltrators).map(move |(infiltrators, chance)| {
                (
                    plan.rules.players_vp(lords.min(most_lords), infiltrators) as i32,
                    lords_chance * chance,
                )
            })
        });
        Spread::of(players).plus(&bonus(plan, side))
    };
    (0..=plan.most_lords(side, plan.houses[side].banners.highest())).map(with_limit).collect()
}

fn margins(situations: &[(Situation, f64)], extras: &BySide<Vec<Spread>>) -> Spread {
    let against: Vec<_> = extras[D].iter().map(Spread::negated).collect();
    let mut margins = Spread::of([(0, 0.0)].into_iter());
    for alike in situations.chunk_by(|a, b| a.0.most_lords[A] == b.0.most_lords[A]) {
        let leads = Spread::mix(alike.iter().map(|(at, chance)| {
            (&against[at.most_lords[D] as usize], at.vp[A] - at.vp[D], *chance)
        }));
        let more = leads.plus(&extras[A][alike[0].0.most_lords[A] as usize]);
        margins = Spread::mix([(&margins, 0, 1.0), (&more, 0, 1.0)].into_iter());
    }
    margins
}

/// How a side fares with each number of its lords, then of its infiltrators.
fn results(
    plan: &Plan,
    side: Side,
    situations: &[(Situation, f64)],
    enemy_extras: &[Spread],
) -> Vec<Vec<ResultChances>> {
    let own_bonus = bonus(plan, side).negated();
    let to_beat: Vec<_> =
        enemy_extras.iter().map(|extra| extra.plus(&own_bonus).ranked()).collect();
    let with = |lords: u32, infiltrators: u32| {
        let mut results = ResultChances::default();
        for (at, chance) in situations {
            let players = plan.rules.players_vp(lords.min(at.most_lords[side]), infiltrators);
            let lead = at.vp[side] + players as i32 - at.vp[side.enemy()];
            for (standing, share) in
                to_beat[at.most_lords[side.enemy()] as usize].standings_of(lead)
            {
                let attackers_standing =
                    if side == A { standing } else { Ordering::reverse(standing) };
                for (winner, part) in winners(plan.rules.tie, attackers_standing) {
                    *match winner {
                        None => &mut results.drew,
                        Some(winner) if winner == side => &mut results.won,
                        Some(_) => &mut results.lost,
                    } += chance * share * part;
                }
            }
        }
        results
    };
    let up_to_all = |post| 0..=plan.houses[side].chances(post).count() as u32;
    up_to_all(Post::Lord)
        .map(|lords| up_to_all(Post::Infiltrator).map(|count| with(lords, count)).collect())
        .collect()
}
