//! The walk and the solver, held to each other at every step of random battles and wars.

use std::collections::BTreeMap;

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Ask, Dice, Event, Position, Reply};
use crate::dice::exact::add_scaled;
use crate::engine::tests::random::Writer;
use crate::games::clash::rules::artha::Showing;
use crate::games::clash::rules::outcomes::Outcomes;
use crate::games::clash::{Clash, solve};
use crate::metric::Side;
use crate::seeded;

/// A run of sixes that is less likely than this is not followed.
const NEGLIGIBLE: f64 = 1e-13;

/// Every answer to `ask` with its chance, found face by face.
fn answers(position: &Position, side: Side, ask: Ask) -> Vec<(Reply, f64)> {
    let choice = |yes, chance| (Reply { yes, ..Reply::default() }, chance);
    let Dice { die, count } = match ask {
        Ask::Spend(_) => return vec![choice(true, 1.0)],
        Ask::Coin => return vec![choice(true, 0.5), choice(false, 0.5)],
        Ask::Fight { fight, .. } => {
            return vec![choice(true, fight.chance.get()), choice(false, fight.chance.against())];
        }
        Ask::DieOfFate { .. } => {
            return (1..=6).map(|face| (Reply { face, ..Reply::default() }, 1.0 / 6.0)).collect();
        }
        _ => position.dice(side, ask).unwrap(),
    };
    let units = if let Ask::Units { kind } = ask {
        Some(position.plan.armies[side].units[kind])
    } else {
        None
    };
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
            let hurts = !is_hurt
                && units.is_some_and(|units| units.can_be_wounded)
                && position.plan.rules.wounds_unit(face, added);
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

/// The odds of the battle under way, after an answer.
fn odds_after(clash: &Clash, mut position: Position, answer: Reply) -> Vec<f64> {
    let mut ended = None;
    position.answer(answer, &mut |position, event| {
        if let Event::BattleEnds = event {
            position.count_battle(ended.insert(Outcomes::of_battle(position.plan, 0)));
        }
    });
    match ended {
        Some(counts) => counts.rows(clash).into_iter().map(|(_, count)| count as f64).collect(),
        None => solve::solve(&position).rows(clash).into_iter().map(|(_, chance)| chance).collect(),
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_odds_are_the_mean_of_the_odds_after_each_possible_roll(seed: u64) {
        let scenario = Writer::small(seed).solvable(2e6, |it| it.clash().war());
        let clash = Clash::check(&scenario.cell(0).view()).unwrap();
        let (mut position, mut random) = (clash.start(), Xoshiro256PlusPlus::seed_from_u64(seed));
        while let Some((side, ask)) = position.next.filter(|_| position.battle <= 2) {
            let now = solve::solve(&position).rows(&clash);
            let mut mean = vec![0.0; now.len()];
            for (answer, chance) in answers(&position, side, ask) {
                add_scaled(&mut mean, &odds_after(&clash, position, answer), chance);
            }
            for ((metric, now), mean) in now.iter().zip(mean) {
                let text = scenario.own_text();
                prop_assert!((now - mean).abs() < 1e-9, "{metric} is {now}, not {mean}, at {ask:?} in\n{text}");
            }
            let mut answer = position.roll(side, ask, &mut random, &mut Vec::new());
            // Players break the habit too, and the odds must hold from there.
            answer.yes &= !matches!(ask, Ask::Spend(_)) || random.random_bool(0.7);
            position.answer(answer, &mut |_, _| {});
        }
    }
}
