//! The odds from the middle of a game: solved for the battle under way, and walked for a war.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::ClashBook;
use crate::games::Chances;
use crate::games::clash::rules::outcomes::Outcomes;
use crate::games::clash::walk::{Answer, Ask, Event, Position};
use crate::games::clash::{Clash, solve};
use crate::metric::{BySide, Estimate, Metric, Scope};

/// Players are waiting, so the work is bounded: a battle dearer than this to solve is walked too.
const MOST_SOLVING_STEPS: f64 = 2e8;
/// About how many dice are rolled to walk the rest of a war many times over.
const DICE: u64 = 2_000_000;
/// The walks are split so, whatever the threads, and the same seed gives the same odds.
const PARTS: u64 = 8;
const TRIAL_WALKS: u64 = 32;

type Rows = Vec<(Metric, Estimate)>;

pub(super) fn from_here(book: &ClashBook, seed: u64) -> Chances {
    let (clash, position) = (book.clash, &book.position);
    let known =
        |outcomes: &Outcomes<u64>| outcomes.map_rows(clash, |count| Estimate::exact(count as f64));
    let Some((side, ask)) = position.next else {
        return Chances {
            metrics: book.happened().iter().flat_map(known).collect(),
            battle: None,
            spend_or_keep: None,
        };
    };
    let mut metrics = rows(clash, position, seed);
    let find = |rows: &Rows, wanted: Metric| {
        wanted
            .chance_in(rows.iter().map(|(metric, chance)| (metric, *chance)))
            .expect("every cell says who wins")
    };
    let battle = BySide::new(|side| find(&metrics, Metric::Win(side)));
    let spend_or_keep = matches!(ask, Ask::Spend(_)).then(|| {
        let mut kept = *position;
        kept.answer(Answer::default(), &mut |_, _| {});
        let win = if clash.plan.war.is_some() { Scope::War } else { Scope::Battle }.win(side);
        // Keeping may end all at once, in which case one walk of no steps tells everything.
        let kept =
            if kept.next.is_some() { rows(clash, &kept, seed) } else { known(&ended(&kept)) };
        [find(&metrics, win.clone()), find(&kept, win)]
    });
    let first_battle = book
        .first_battle
        .iter()
        .flat_map(known)
        .filter(|(metric, _)| metric.scope() == Scope::Battle);
    metrics.iter_mut().zip(first_battle).for_each(|(row, known)| *row = known);
    Chances { metrics, battle: Some(battle), spend_or_keep }
}

/// Who has won, where all is over.
fn ended(position: &Position) -> Outcomes<u64> {
    let mut outcomes = Outcomes::new(position.plan, 0);
    position.count_battle(&mut outcomes);
    position.count_war(&mut outcomes);
    outcomes
}

/// The metrics of the battle under way, then those of the war.
fn rows(clash: &Clash, position: &Position, seed: u64) -> Rows {
    let solved = (solve::steps(position) <= MOST_SOLVING_STEPS)
        .then(|| solve::solve(position).map_rows(clash, Estimate::exact));
    match solved {
        Some(solved) if clash.plan.war.is_none() => solved,
        solved => {
            let mut rows = walked(clash, position, seed);
            rows.iter_mut().zip(solved.into_iter().flatten()).for_each(|(row, exact)| *row = exact);
            rows
        }
    }
}

fn walked(clash: &Clash, position: &Position, seed: u64) -> Rows {
    let random = |part: u64| {
        Xoshiro256PlusPlus::seed_from_u64(seed.wrapping_mul(PARTS + 1).wrapping_add(part))
    };
    let (_, trial_dice) = walk(position, TRIAL_WALKS, random(PARTS));
    let each = (DICE * TRIAL_WALKS / trial_dice / PARTS).clamp(25, 25_000);
    // One significant figure reads better.
    let each = each - each % 10_u64.pow(each.ilog10());
    let parts: Vec<_> = (0..PARTS)
        .into_par_iter()
        .map(|part| walk(position, each, random(part)).0.rows(clash))
        .collect();
    let total = |row: usize| parts.iter().map(|part| part[row].1).sum();
    parts[0]
        .iter()
        .enumerate()
        .map(|(row, (metric, _))| (metric.clone(), Estimate::counted(total(row), each * PARTS)))
        .collect()
}

/// Plays on to the end so many `times`. Returns what happened, and the work that it took in dice.
fn walk(start: &Position, times: u64, mut random: Xoshiro256PlusPlus) -> (Outcomes<u64>, u64) {
    /// What a question costs, beyond its dice.
    const QUESTION: u64 = 4;
    let (mut outcomes, mut faces, mut work) = (Outcomes::new(start.plan, 0), Vec::new(), 0);
    for _ in 0..times {
        let mut position = *start;
        while let Some((side, ask)) = position.next {
            let answer = position.roll(side, ask, &mut random, &mut faces);
            work += QUESTION + faces.len() as u64;
            position.answer(answer, &mut |position, event| {
                if matches!(event, Event::BattleEnds) && position.battle == start.battle {
                    position.count_battle(&mut outcomes);
                }
            });
        }
        position.count_war(&mut outcomes);
    }
    (outcomes, work)
}
