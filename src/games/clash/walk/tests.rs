//! The walk and the solver, held to each other at every step of random battles and wars.

use std::collections::BTreeMap;

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Ask, Dice, News, Position, Reply};
use crate::dice::exact::add_scaled;
use crate::engine::tests::random::{Sort, Writer};
use crate::games::Extent;
use crate::games::clash::rules::artha::Showing;
use crate::games::clash::rules::outcomes::Outcomes;
use crate::games::clash::{Clash, solve};
use crate::metric::{Scope, Side};
use crate::scenario::Scenario;
use crate::seeded;

/// A run of sixes that is less likely than this is not followed.
const NEGLIGIBLE: f64 = 1e-13;

/// Every answer to `ask` with its chance, found face by face.
fn answers(position: &Position, side: Side, ask: Ask) -> Vec<(Reply, f64)> {
    let choice = |yes, chance| (Reply { yes, ..Reply::default() }, chance);
    let Dice { die, count } = match ask {
        _ if position.dice(side, ask).is_none() => {
            let chance = position.chance(side, ask);
            let both = [choice(true, chance.get()), choice(false, chance.against())];
            return both.into_iter().filter(|&(_, chance)| chance > 0.0).collect();
        }
        Ask::DieOfFate { .. } => {
            return (1..=6).map(|face| (Reply { face, ..Reply::default() }, 1.0 / 6.0)).collect();
        }
        _ => position.dice(side, ask).unwrap(),
    };
    let units =
        if let Ask::Units { kind } = ask { Some(position.plan.rules.units[kind]) } else { None };
    let pool = Some(position.in_roll[side].pool)
        .filter(|_| matches!(ask, Ask::Pool | Ask::Extra { .. }))
        .unwrap_or_default();
    // By the dice that have ended, whether the next was added, what shows, the wounded units, and
    // whether the unit now rolling is one of them.
    let mut rolling = BTreeMap::from([((0, false, Showing::default(), 0, false), 1.0)]);
    let mut answers = Vec::new();
    while let Some(((ended, added, showing, wounded, is_hurt), chance)) = rolling.pop_first() {
        if ended == count {
            answers.push((Reply { showing, wounded, ..Reply::default() }, chance));
            continue;
        }
        for face in (1..=6).filter(|_| chance > NEGLIGIBLE) {
            let showing = Showing {
                successes: showing.successes + u32::from(die.succeeds(face)),
                failures: showing.failures + u32::from(pool.may_reroll && !die.succeeds(face)),
                sixes: showing.sixes + u32::from(pool.may_spend_fate && face == 6),
            };
            let hurts = !is_hurt && units.is_some_and(|units| units.is_wounded_by(face, added));
            let (ended, added) = (ended + u32::from(!die.explodes(face)), die.explodes(face));
            let is_hurt =
                (is_hurt || hurts) && (added || units.is_some_and(|units| ended % units.dice != 0));
            *rolling
                .entry((ended, added, showing, wounded + u32::from(hurts), is_hurt))
                .or_default() += chance / 6.0;
        }
    }
    answers
}

/// The odds of the battle under way, and as far as `extent` those of the war.
fn odds(position: &Position, extent: Extent) -> Outcomes<f64> {
    solve::solve(position, extent, None, &mut { f64::MAX }).unwrap()
}

/// As [`odds`], after an answer, row by row.
fn odds_after(clash: &Clash, mut position: Position, answer: Reply, extent: Extent) -> Vec<f64> {
    let (mut counts, battle) = (Outcomes::new(position.plan, 0), position.battle);
    let mut has_ended = matches!(position.next, Some((_, Ask::Event { .. })));
    if has_ended {
        position.count_battle(&mut counts);
    }
    position.answer(answer, &mut |position, news| {
        if matches!(news, News::BattleEnds) && position.battle == battle {
            position.count_battle(&mut counts);
            has_ended = true;
        }
    });
    position.count_war(&mut counts);
    let mut rows: Vec<_> = counts.rows(clash).into_iter().map(|(_, count)| count as f64).collect();
    if position.next.is_some() {
        for (row, (metric, chance)) in rows.iter_mut().zip(odds(&position, extent).rows(clash)) {
            if !has_ended || metric.scope() == Scope::War {
                *row = chance;
            }
        }
    }
    rows
}

/// Walks a random way through the first battles of `scenario`.
fn check_each_step(scenario: &Scenario, extent: Extent, seed: u64) {
    let clash = Clash::check(&scenario.cell(0).view()).unwrap();
    let (mut position, mut random) = (clash.start(), Xoshiro256PlusPlus::seed_from_u64(seed));
    while let Some((side, ask)) = position.next.filter(|_| position.battle <= 2) {
        let now = odds(&position, extent).rows(&clash);
        let mut mean = vec![0.0; now.len()];
        for (answer, chance) in answers(&position, side, ask) {
            add_scaled(&mut mean, &odds_after(&clash, position.clone(), answer, extent), chance);
        }
        for ((metric, now), mean) in now.iter().zip(mean) {
            let text = scenario.own_text();
            assert!(
                (now - mean).abs() < 1e-9,
                "{metric} is {now}, not {mean}, at {ask:?} in\n{text}"
            );
        }
        let mut answer = position.roll(side, ask, &mut random, &mut Vec::new());
        // Players break the habit too, and the odds must hold from there.
        answer.yes ^= matches!(ask, Ask::Spend(_)) && random.random_bool(0.3);
        position.answer(answer, &mut |_, _| {});
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_battles_odds_are_the_mean_of_those_after_each_possible_roll(seed: u64) {
        let scenario = Writer::new(Sort::War, seed).small().solvable(Extent::Battle, 2e6);
        check_each_step(&scenario, Extent::Battle, seed);
    }

    #[test]
    fn a_wars_odds_are_the_mean_of_those_after_each_possible_roll(seed: u64) {
        let scenario = Writer::new(Sort::War, seed).small().solvable(Extent::War, 2e6);
        check_each_step(&scenario, Extent::War, seed);
    }
}
