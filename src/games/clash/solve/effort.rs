//! How much work solving would be, known before any of it is done.

use super::rolls::{length, most_cost, stops_level};
use crate::games::clash::rules::defeat::Damage;
use crate::games::clash::walk::Position;
use crate::metric::{BySide, Side, Tier};

/// A number that is kept in memory counts as this many multiplications, which bounds the memory.
const KEPT: f64 = 20.0;

/// How large one side's rolls are.
struct Size {
    scores: f64,
    states: f64,
    branches: f64,
    /// In each branch.
    stops: f64,
    /// The sets of earlier scores that it can share with its enemy.
    shared: f64,
    /// The multiplications that make its rolls.
    making: f64,
}

/// Roughly the multiplications that solving takes.
pub(crate) fn steps(position: &Position) -> f64 {
    let rules = &position.plan.rules;
    let sizes = BySide::new(|side| size(position, side));
    let BySide([a, d]) = &sizes;
    let (refights, shared) = (f64::from(rules.refights), a.shared.min(d.shared));
    let light = Side::BOTH
        .map(|side| position.strength(side).track.start(Tier::Light))
        .into_iter()
        .max()
        .unwrap_or(0);
    let losing_scores = match rules.damage {
        Damage::Successes => {
            f64::from(light.saturating_sub_signed(rules.damage_bonus)).min(a.scores).min(d.scores)
        }
        Damage::Margin => a.scores.min(d.scores),
    };
    let ways = losing_scores * shared.min(losing_scores * losing_scores);
    let (arrow, states) = (ways.min(a.branches).min(d.branches), a.states.min(d.states));
    let terms =
        |refights: u32| (0..refights).fold(1.0, |terms: f64, _| (terms * arrow).min(states));
    let arrows = 2.0
        * refights.min(3.0)
        * ways
        * (a.branches + d.branches + if ways > arrow { a.branches * d.branches } else { 0.0 });
    let following = 2.0
        * refights
        * (2.0 * refights - 1.0)
        * terms((2 * rules.refights).saturating_sub(1))
        * arrow
        * (a.branches + d.branches);
    let mixing: f64 = sizes.0.iter().map(|size| size.stops * size.scores * size.states).sum();
    let meeting = (a.stops + d.stops + 3.0 * shared) * a.scores * d.scores;
    let ending = (1.0 + 2.0 * refights.min(2.0)) * terms(2 * rules.refights) * (mixing + meeting);
    a.making + d.making + arrows + following + ending
}

fn size(position: &Position, side: Side) -> Size {
    let (army, most) = (&position.plan.armies[side], most_cost(position, side));
    let triangle = |n: f64| (n + 1.0) * (n + 2.0) / 2.0;
    let (links, scores) = (army.links().count() as f64, length(position, side) as f64);
    let each = |count: fn(f64) -> f64, most: &[u32]| {
        most.iter().map(|&most| count(most.into())).product::<f64>()
    };
    let artha = [most.spent.fate, most.spent.rerolls];
    let states = triangle(links) * each(|n| n + 1.0, &most.wounded) * each(|n| n + 1.0, &artha);
    let branches = match position.plan.rules.refights {
        0 => states,
        _ => triangle(links) * each(triangle, &most.wounded) * each(|n| 2.0 * n + 1.0, &artha),
    };
    let spends = artha.iter().filter(|&&held| held > 0).count();
    let (stops, shared) = match (spends, stops_level(position)) {
        (0, _) => (1.0, 1.0),
        (_, false) => (scores, 1.0),
        (1, true) => (2.0 * scores, scores),
        (_, true) => (scores * scores / 2.0, scores * scores / 4.0),
    };
    let dice = f64::from(position.plan.largest_pool(side, position.setting));
    let spending =
        [1.0, dice / 2.0, dice * dice * scores / 16.0][spends] * dice * scores * (links + 3.0);
    let adding_units = if army.units.iter().any(|units| units.count > 0) {
        scores * (links + 3.0) / triangle(links)
    } else {
        0.0
    };
    Size {
        scores,
        states,
        branches,
        stops,
        shared,
        making: spending + branches * stops * scores * (3.0 * KEPT + adding_units / 4.0),
    }
}
