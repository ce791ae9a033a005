//! The odds from the middle of a game: solved for the battle under way, and walked for a war.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::ClashBook;
use crate::games::clash::rules::outcomes::Outcomes;
use crate::games::clash::rules::plan::WarResult;
use crate::games::clash::walk::{Ask, Event, Position, Reply};
use crate::games::clash::{Clash, solve};
use crate::games::{Chances, MetricOdds};
use crate::metric::{BySide, Estimate, Metric, Scope, Side};

/// Players are waiting, so the work is bounded: a battle dearer than this to solve is walked too.
const MOST_SOLVING_STEPS: f64 = 2e8;
/// About how many dice are rolled to walk the rest of a war many times over.
const DICE: u64 = 2_000_000;
/// The walks are split so, whatever the threads, and the same seed gives the same odds.
const PARTS: u64 = 8;
const TRIAL_WALKS: u64 = 32;

/// Walks that have been counted, apart by who won: the attacker, the defender and nobody. A battle's
/// metrics go by the battle's winner, and a war's by the war's.
struct Walks([Outcomes<u64>; 3]);

pub(super) fn from_here(book: &ClashBook, seed: u64) -> Chances {
    let (clash, position) = (book.clash, &book.position);
    let mut chances =
        Chances { metrics: rows(clash, position, seed), battle: None, spend_or_keep: None };
    if let Some((side, ask)) = position.next {
        chances.battle = BySide::try_new(|side| chances.of(&Metric::Win(side)).ok_or(())).ok();
        if let Ask::Spend(_) = ask {
            let (mut kept, scope) =
                (*position, if clash.plan.war.is_some() { Scope::War } else { Scope::Battle });
            kept.answer(Reply { yes: false, ..Reply::default() }, &mut |_, _| {});
            let kept =
                Chances { metrics: rows(clash, &kept, seed), battle: None, spend_or_keep: None };
            chances.spend_or_keep =
                chances.of(&scope.win(side)).zip(kept.of(&scope.win(side))).map(Into::into);
        }
    }
    let first_battle = book.first_battle.iter().flat_map(|ended| known(clash, ended));
    overlay(&mut chances.metrics, first_battle.filter(|row| row.metric.scope() == Scope::Battle));
    chances
}

/// The metrics of the battle under way, then those of the war.
fn rows(clash: &Clash, position: &Position, seed: u64) -> Vec<MetricOdds> {
    if position.next.is_none() {
        return known(clash, position);
    }
    match (solve::steps(position) <= MOST_SOLVING_STEPS).then(|| solved(clash, position)) {
        Some(solved) if clash.plan.war.is_none() => solved,
        solved => {
            let mut rows = walked(clash, position, seed);
            overlay(&mut rows, solved.into_iter().flatten());
            rows
        }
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

fn solved(clash: &Clash, position: &Position) -> Vec<MetricOdds> {
    let (overall, given) = solve::solve_with_fates(position);
    let given = BySide(given.0.map(|given| given.map(|given| given.rows(clash))));
    let row = |(place, (metric, chance)): (usize, (Metric, f64))| MetricOdds {
        given: BySide::new(|winner| {
            given[winner]
                .as_ref()
                .filter(|_| metric.is_fate())
                .map(|rows| Estimate::exact(rows[place].1))
        }),
        overall: Estimate::exact(chance),
        metric,
    };
    overall.rows(clash).into_iter().enumerate().map(row).collect()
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
        let mut position = *start;
        while let Some((side, ask)) = position.next {
            let answer = position.roll(side, ask, &mut random, &mut faces);
            work += QUESTION + faces.len() as u64;
            position.answer(answer, &mut |position, event| {
                if matches!(event, Event::BattleEnds) && position.battle == start.battle {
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
        ended.count_battle(
            &mut self.0[ended.defeat.map_or(2, |defeat| defeat.loser.enemy() as usize)],
        );
    }

    fn count_war(&mut self, ended: &Position) {
        let winner = if let WarResult::Won(side) = ended.war_result { side as usize } else { 2 };
        ended.count_war(&mut self.0[winner]);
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
        |winner: usize, place: usize| parts.iter().map(|part| part[winner][place].1).sum::<u64>();
    let wins = |metric: &Metric, side: Side| {
        let place = metrics().position(|known| *known == metric.scope().win(side))?;
        Some(count(side as usize, place)).filter(|&wins| wins > 0)
    };
    let row = |(place, metric): (usize, &Metric)| MetricOdds {
        metric: metric.clone(),
        overall: estimate((0..3).map(|winner| count(winner, place)).sum(), walks),
        given: BySide::new(|side| {
            metric
                .is_fate()
                .then(|| Some(estimate(count(side as usize, place), wins(metric, side)?)))?
        }),
    };
    metrics().enumerate().map(row).collect()
}
