//! How much work solving would be, known before any of it is done.

use super::contest::Contest;
use super::rolls::Hand;
use crate::metric::{BySide, Side, Tier};

/// A number that is kept in memory counts as this many multiplications, which bounds the memory.
const KEPT: f64 = 20.0;

/// How large one side's rolls are.
struct Size {
    scores: f64,
    costs: f64,
    states: f64,
    branches: f64,
    /// In each branch.
    stops: f64,
    /// The sets of earlier scores that it can share with its enemy.
    shared: f64,
    /// The sets of its enemy's earlier scores that it tells apart.
    seen: f64,
    /// The multiplications that make its rolls.
    making: f64,
}

impl Contest {
    /// Roughly the multiplications that solving takes: with each side's costs apart, or with both.
    pub(super) fn steps(&self, with_both_costs: bool) -> f64 {
        let most_refights = self.refights_left.0[0].max(self.refights_left.0[1]);
        let sizes = BySide::new(|side| self.size(side, most_refights > 0));
        let BySide([a, d]) = &sizes;
        let both_see = self.hands.0.iter().any(|hand| hand.choices.sees == 2);
        let seen = 1.0 + a.seen + d.seen + if both_see { a.seen * d.seen / 4.0 } else { 0.0 };
        let (refights, shared) = (f64::from(most_refights), a.shared.min(d.shared) * seen);
        let losing_scores = self.refought_scores().min(a.scores).min(d.scores);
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
            * terms((2 * most_refights).saturating_sub(1))
            * arrow
            * (a.branches + d.branches);
        let mixed = |size: &Size| if with_both_costs { size.branches } else { size.states };
        let mixing: f64 = sizes.0.iter().map(|size| size.stops * size.scores * mixed(size)).sum();
        let tables = match with_both_costs {
            true => a.stops * a.costs + d.stops * d.costs + shared * a.costs * d.costs,
            false => a.stops + d.stops + 3.0 * shared,
        };
        let kinds = 1.0 + 2.0 * refights.min(2.0);
        let ending = kinds * terms(2 * most_refights) * (mixing + tables * a.scores * d.scores);
        let kept =
            if with_both_costs { KEPT * a.costs * d.costs * a.scores * d.scores } else { 0.0 };
        a.making + d.making + arrows + following + ending + kept
    }

    /// About how many scores a side can lose on and begin again.
    fn refought_scores(&self) -> f64 {
        let is_refought = |&score: &u32| {
            let stakes = self.judges.iter().map(|judge| judge.stakes);
            let mut defeats =
                stakes.flat_map(|it| Side::BOTH.map(|side| it.defeat(side, BySide([score; 2]))));
            defeats.any(|defeat| defeat.tier == Tier::Superficial)
        };
        let most = self.hands.0.iter().map(|hand| hand.scores as u32).min().unwrap_or(0);
        // Under the margin every score can be, which the last one shows at once.
        match is_refought(&most) {
            true => most.into(),
            false => (0..most).take_while(is_refought).count() as f64,
        }
    }

    fn size(&self, side: Side, can_refight: bool) -> Size {
        let (hand @ Hand { choices, .. }, triangle) =
            (&self.hands[side], |n: f64| (n + 1.0) * (n + 2.0) / 2.0);
        let (most, links, scores) = (
            hand.most_cost(),
            self.links[side].to_roll.len() as f64,
            hand.length.max(hand.scores) as f64,
        );
        let each = |count: fn(f64) -> f64, most: &[u32]| {
            most.iter().map(|&most| count(most.into())).product::<f64>()
        };
        let artha = [most.spent.fate, most.spent.rerolls];
        let costs = each(|n| n + 1.0, &most.wounded) * each(|n| n + 1.0, &artha);
        let branches = triangle(links)
            * if can_refight {
                each(triangle, &most.wounded) * each(|n| 2.0 * n + 1.0, &artha)
            } else {
                costs
            };
        let spends = artha.iter().filter(|&&held| held > 0).count();
        let rolls =
            [None, Some(Side::Attacker), Some(Side::Defender)].map(|it| self.roll(it)[side]);
        let dice = f64::from(rolls.iter().map(|roll| roll.dice).max().unwrap_or(0)) + links;
        let has_units = hand.units.iter().any(Option::is_some);
        let (courses, shared) = match (spends, choices.needs_both_earlier()) {
            (0, _) => (1.0, 1.0),
            (_, false) => (scores, 1.0),
            (1, true) => (2.0 * scores, scores),
            (_, true) => (scores * scores / 2.0, scores * scores / 4.0),
        };
        let seen = choices.enemy.map_or(0.0, |enemy| match (choices.sees, enemy.steps) {
            (1, _) if !has_units => dice.min(enemy.scores.into()),
            (1, _) => enemy.scores.into(),
            (_, 1) => enemy.first_scores.into(),
            _ => f64::from(enemy.first_scores) * f64::from(enemy.scores) / 2.0,
        });
        // A ceiling splits a stop by the units' successes, and a habit lists one for all it sees.
        let stops = courses
            * if choices.keeps_hopeless && artha[1] > 0 && has_units {
                dice / 2.0 + 1.0
            } else {
                1.0
            }
            * if choices.shows > 0 { 2.0 } else { 1.0 }
            * if choices.sees == 2 { 1.0 + seen / 4.0 } else { 1.0 };
        let spending =
            [1.0, dice / 2.0, dice * dice * scores / 16.0][spends] * dice * scores * (links + 3.0);
        let adding_units = if has_units { scores * (links + 3.0) / triangle(links) } else { 0.0 };
        Size {
            scores,
            costs,
            states: triangle(links) * costs,
            branches,
            stops,
            shared: if choices.stops_level { shared } else { 1.0 },
            seen,
            making: spending + branches * stops * scores * (3.0 * KEPT + adding_units / 4.0),
        }
    }
}
