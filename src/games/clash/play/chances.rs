//! The odds from the middle of a game: solved where that is quick, and otherwise walked.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::ClashPlaythrough;
use crate::games::clash::rules::outcomes::{Outcomes, result};
use crate::games::clash::walk::{Ask, News, Position, Reply};
use crate::games::clash::{Clash, solve};
use crate::games::{Chances, Extent, MetricOdds, take_steps};
use crate::metric::{BySide, Estimate, Metric, Scope, Side};

/// Players are waiting, so the work is bounded: what is dearer than this to solve is walked.
const MOST_SOLVING_STEPS: f64 = 2e8;
/// About how many dice are rolled to walk the rest of a war many times over.
const DICE: u64 = 2_000_000;
/// The walks are split so, whatever the threads, and the same seed gives the same odds.
const PARTS: u64 = 8;
const TRIAL_WALKS: u64 = 32;

/// Walks that have been counted, apart by who won: the attacker, the defender and nobody. A battle's
/// metrics go by the battle's winner, and a war's by the war's.
struct Walks([Outcomes<u64>; 3]);

pub(super) fn from_here(playthrough: &ClashPlaythrough, seed: u64) -> Chances {
    let (clash, position) = (playthrough.clash, &playthrough.position);
    let mut chances =
        Chances { metrics: rows(clash, position, seed), battle: None, spend_or_keep: None };
    if let Some((side, ask)) = position.next {
        chances.battle = BySide::try_new(|side| chances.of(&Metric::Win(side)).ok_or(())).ok();
        if let Ask::Spend(_) = ask {
            let win = if clash.plan.war.is_some() { Scope::War } else { Scope::Battle }.win(side);
            let after = |yes| {
                if yes == position.spends_by_habit(side) {
                    return chances.of(&win);
                }
                let mut chosen = position.clone();
                chosen.answer(Reply { yes, ..Reply::default() }, &mut |_, _| {});
                rows(clash, &chosen, seed)
                    .into_iter()
                    .find(|row| row.metric == win)
                    .map(|row| row.overall)
            };
            chances.spend_or_keep = after(true).zip(after(false)).map(Into::into);
        }
    }
    let first_battle = playthrough.first_battle.iter().flat_map(|ended| known(clash, ended));
    overlay(&mut chances.metrics, first_battle.filter(|row| row.metric.scope() == Scope::Battle));
    chances
}

/// The metrics of the battle under way, then those of the war.
fn rows(clash: &Clash, position: &Position, seed: u64) -> Vec<MetricOdds> {
    if position.next.is_none() {
        return known(clash, position);
    }
    solved(clash, position, Extent::War).unwrap_or_else(|| {
        let mut rows = walked(clash, position, seed);
        for row in rows.iter_mut().filter(|row| is_settled(clash, position, &row.metric)) {
            row.overall = Estimate::exact(row.overall.probability());
        }
        overlay(&mut rows, solved(clash, position, Extent::Battle).into_iter().flatten());
        rows
    })
}

/// Whether a metric is about a battle that is over, or an NPC who is gone.
fn is_settled(clash: &Clash, position: &Position, metric: &Metric) -> bool {
    match metric {
        Metric::WarNpc(side, name, _) => {
            let npc = clash.rosters[*side].npcs.iter().position(|npc| npc == name);
            npc.is_some_and(|npc| position.fate(*side, npc).is_some())
        }
        _ => metric.battle().is_some_and(|battle| battle <= position.war.fought as u32),
    }
}

/// Puts a battle's rows in place of the first of `rows`.
fn overlay(rows: &mut [MetricOdds], battle: impl Iterator<Item = MetricOdds>) {
    rows.iter_mut().zip(battle).for_each(|(row, better)| *row = better);
}

/// What has come true by the end of a battle.
fn known(clash: &Clash, ended: &Position) -> Vec<MetricOdds> {
    let mut once = Walks::new(ended);
    once.count_battle(ended);
    once.count_war(ended);
    rows_of_walks(clash, &[once], 1, |count, _| Estimate::exact(count as f64))
}

/// `None` if it would take too long.
fn solved(clash: &Clash, position: &Position, extent: Extent) -> Option<Vec<MetricOdds>> {
    let solve = |given: Option<&Metric>| {
        let mut steps_left = MOST_SOLVING_STEPS;
        take_steps(solve::steps(position), &mut steps_left)?;
        Some(solve::solve(position, extent, given, &mut steps_left)?.rows(clash))
    };
    let exact = |(metric, chance)| MetricOdds {
        metric,
        overall: Estimate::exact(chance),
        given: BySide::default(),
    };
    let mut rows: Vec<_> = solve(None)?.into_iter().map(exact).collect();
    for scope in [Scope::Battle, Scope::War] {
        let is_fate = |row: &MetricOdds| row.metric.is_fate() && row.metric.scope() == scope;
        for winner in Side::BOTH {
            let win = scope.win(winner);
            let index = rows.iter().position(|row| row.metric == win);
            let can_be = |&index: &usize| rows[index].overall.probability() > 0.0;
            let Some(index) = index.filter(can_be).filter(|_| rows.iter().any(is_fate)) else {
                continue;
            };
            let joint = solve(Some(&win))?;
            for (row, (_, both)) in rows.iter_mut().zip(&joint).filter(|(row, _)| is_fate(row)) {
                row.given[winner] = Some(Estimate::exact((both / joint[index].1).min(1.0)));
            }
        }
    }
    Some(rows)
}

fn walked(clash: &Clash, position: &Position, seed: u64) -> Vec<MetricOdds> {
    let random = |part: u64| {
        Xoshiro256PlusPlus::seed_from_u64(seed.wrapping_mul(PARTS + 1).wrapping_add(part))
    };
    let (_, trial_dice) = walk(position, TRIAL_WALKS, random(PARTS));
    let each = (DICE * TRIAL_WALKS / trial_dice / PARTS).clamp(25, 25_000);
    // A round number reads better.
    let each = each - each % 10_u64.pow(each.ilog10() - 1);
    let parts: Vec<_> =
        (0..PARTS).into_par_iter().map(|part| walk(position, each, random(part)).0).collect();
    rows_of_walks(clash, &parts, each * PARTS, Estimate::counted)
}

/// Plays on to the end so many `times`. Returns what happened, and the work that it took in dice.
fn walk(start: &Position, times: u64, mut random: Xoshiro256PlusPlus) -> (Walks, u64) {
    /// What a question costs, beyond its dice.
    const QUESTION: u64 = 4;
    let (mut walks, mut faces, mut work) = (Walks::new(start), Vec::new(), 0);
    for _ in 0..times {
        let mut position = start.clone();
        if let Some((_, Ask::Event { .. })) = start.next {
            walks.count_battle(start);
        }
        while let Some((side, ask)) = position.next {
            let answer = position.roll(side, ask, &mut random, &mut faces);
            work += QUESTION + faces.len() as u64;
            position.answer(answer, &mut |position, news| {
                if matches!(news, News::BattleEnds) && position.battle == start.battle {
                    walks.count_battle(position);
                }
            });
        }
        walks.count_war(&position);
    }
    (walks, work)
}

impl Walks {
    fn new(position: &Position) -> Self {
        Self(std::array::from_fn(|_| Outcomes::new(position.plan, 0)))
    }

    fn count_battle(&mut self, ended: &Position) {
        ended.count_battle(&mut self.0[result(ended.defeat.map(|defeat| defeat.loser.enemy()))]);
    }

    fn count_war(&mut self, ended: &Position) {
        ended.count_war(&mut self.0[result(ended.verdict.and_then(|verdict| verdict.winner()))]);
    }
}

/// `estimate` makes a chance of a count out of some walks.
fn rows_of_walks(
    clash: &Clash,
    parts: &[Walks],
    walks: u64,
    estimate: fn(u64, u64) -> Estimate,
) -> Vec<MetricOdds> {
    let parts: Vec<_> =
        parts.iter().map(|part| part.0.each_ref().map(|outcomes| outcomes.rows(clash))).collect();
    let metrics = || parts[0][0].iter().map(|(metric, _)| metric);
    let count =
        |winner: usize, index: usize| parts.iter().map(|part| part[winner][index].1).sum::<u64>();
    let wins = |metric: &Metric, side: Side| {
        let index = metrics().position(|known| *known == metric.scope().win(side))?;
        Some(count(side as usize, index)).filter(|&wins| wins > 0)
    };
    let row = |(index, metric): (usize, &Metric)| MetricOdds {
        metric: metric.clone(),
        overall: estimate((0..3).map(|winner| count(winner, index)).sum(), walks),
        given: BySide::new(|side| {
            metric
                .is_fate()
                .then(|| Some(estimate(count(side as usize, index), wins(metric, side)?)))?
        }),
    };
    metrics().enumerate().map(row).collect()
}
