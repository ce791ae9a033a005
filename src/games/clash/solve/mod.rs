//! Exact odds from any position: for the battle under way here, and for a whole war in [`war`].
//!
//! What is left of a battle's rolls is a [`Contest`] between two hands. Each hand's roll is worked
//! out alone (`links`, `pool`, `units`, `rolls`), as the scores at which it may stop (`stops`,
//! `choices`). `refights` follows the two from roll to roll, `endings` reads off how the battle ends,
//! and `fates` what that does to the characters.

mod choices;
mod contest;
mod effort;
mod endings;
mod fates;
mod joint;
mod links;
mod memo;
mod pool;
mod refights;
mod rolls;
mod stops;
mod units;
mod verdicts;
mod war;

use super::rules::advance::Cost;
use super::rules::artha::Showing;
use super::rules::given::Given;
use super::rules::outcomes::Outcomes;
use super::walk::{Ask, Position, Reply};
use crate::dice::exact::mark_certainty;
use crate::games::Extent;
use crate::metric::{BySide, Metric, Scope, Side, Tier};
use contest::Contest;
use verdicts::Finish;

/// The chance that each side suffers a Mortal defeat with each number of lives to spare, from none
/// up to every NPC's.
type LivesToSpare = BySide<Vec<f64>>;

/// One way that a battle can go on from a position, by its chance.
enum Way {
    /// Its rolls are over.
    Over(Finish),
    /// They go on, after so many refights.
    Rolls(Box<Contest>, usize),
}

/// Roughly the multiplications that solving the battle takes.
pub(super) fn steps(position: &Position) -> f64 {
    ways(position, true).iter().map(|(_, way)| way.steps(false)).sum()
}

/// [`Evaluate::solve`](crate::games::Evaluate::solve), from a `position` that still has a question.
/// The battle's metrics are those of the one under way. Only a war's steps are taken here: the caller
/// takes the battle's own [`steps`].
pub(super) fn solve(
    position: &Position,
    extent: Extent,
    given: Option<&Metric>,
    steps_left: &mut f64,
) -> Option<Outcomes<f64>> {
    let mut outcomes = if given.is_some_and(|given| given.scope() == Scope::War) {
        Outcomes::of_battle(position.plan, 0.0)
    } else {
        match (extent, given.and_then(Metric::winner)) {
            (Extent::Wins | Extent::WarWins, None) => wins(position),
            (_, winner) => battle(position, winner),
        }
    };
    let is_given_a_battle = given.is_some_and(|given| given.scope() == Scope::Battle);
    if extent >= Extent::WarWins && position.plan.war.is_some() && !is_given_a_battle {
        outcomes.war = Some(war::solve(position, extent, Given::of(given), steps_left)?);
    }
    Some(outcomes)
}

/// Only the wins and the draw are sure to be filled in.
fn wins(position: &Position) -> Outcomes<f64> {
    let (mut outcomes, _) = rolls(position, false);
    mark_certainties(&mut outcomes);
    outcomes
}

/// With a `winner`, only its win and the characters' fates are filled in, and each is the chance of
/// both.
fn battle(position: &Position, winner: Option<Side>) -> Outcomes<f64> {
    let (mut outcomes, mut lives_to_spare) = rolls(position, winner.is_none());
    if let Some(winner) = winner {
        outcomes.draw = 0.0;
        outcomes.sides[winner].tiers.fill(0.0);
        outcomes.sides[winner.enemy()].win = 0.0;
        lives_to_spare[winner].fill(0.0);
    }
    fates::decide(position, &lives_to_spare, &mut outcomes);
    if let Some(wins) = winner.map(|winner| outcomes.sides[winner].win) {
        // A bout does not depend on who wins.
        let fighters = outcomes.sides.0.iter_mut().flat_map(|side| &mut side.fighters);
        fighters.flatten().for_each(|chance| *chance *= wins);
    }
    mark_certainties(&mut outcomes);
    outcomes
}

/// All but the characters' fates.
fn rolls(position: &Position, counts_costs: bool) -> (Outcomes<f64>, LivesToSpare) {
    let mut outcomes = Outcomes::of_battle(position.plan, 0.0);
    let mut lives_to_spare = BySide::new(|_| vec![0.0; most_lives(position) + 1]);
    let mut count = |outcomes: &mut Outcomes<f64>, finish: Finish, chance| {
        outcomes.count_result(finish.defeat, finish.rallied, chance);
        if let Some((loser, Tier::Mortal)) = finish.defeat {
            lives_to_spare[loser][finish.lives_to_spare] += chance;
        }
    };
    let so_far = costs_so_far(position);
    for (chance, way) in ways(position, counts_costs) {
        let Way::Rolls(contest, refought) = way else {
            if let Way::Over(finish) = way {
                count(&mut outcomes, finish, chance);
            }
            outcomes.refights[position.refights()] += chance;
            Side::BOTH.into_iter().for_each(|it| outcomes.sides[it].count_cost(so_far[it], chance));
            continue;
        };
        let endings = contest.endings(counts_costs);
        endings.finishes.iter().for_each(|&(it, share)| count(&mut outcomes, it, chance * share));
        for (sum, share) in outcomes.refights[refought..].iter_mut().zip(&endings.refights) {
            *sum += chance * share;
        }
        for side in Side::BOTH {
            outcomes.sides[side].first_roll_win = endings.first_roll[side];
            for &(cost, share) in &endings.costs[side] {
                outcomes.sides[side].count_cost(so_far[side].plus(cost), chance * share);
            }
        }
    }
    for side in Side::BOTH
        .into_iter()
        .filter(|_| position.last_loser.is_some() || position.defeat.is_some())
    {
        outcomes.sides[side].first_roll_win = position.in_battle[side].won_first_roll.into();
    }
    (outcomes, lives_to_spare)
}

/// Every way that the battle's rolls can end, with what it will have cost both sides if they both
/// fight on.
fn endings_with_costs(
    position: &Position,
    ways: Vec<(f64, Way)>,
) -> Vec<(Finish, BySide<Cost>, f64)> {
    let (so_far, mut all) = (costs_so_far(position), Vec::new());
    for (chance, way) in ways {
        match way {
            Way::Over(finish) => all.push((finish, so_far, chance)),
            Way::Rolls(contest, _) => {
                all.extend(contest.endings_with_costs().iter().map(|(finish, costs, share)| {
                    (finish, BySide::new(|side| so_far[side].plus(costs[side])), chance * share)
                }));
            }
        }
    }
    all
}

fn ways(position: &Position, counts_costs: bool) -> Vec<(f64, Way)> {
    let over = |rallied| Way::Over(Finish::of(position.defeat, rallied, most_lives(position)));
    let rolls =
        |from: &Position| Way::Rolls(Contest::new(from, counts_costs).into(), from.refights());
    match position.next {
        Some((loser, Ask::Rally { ob })) => {
            let dice = position.strength(loser).rally[position.phase() as usize] as u32;
            let [(passes, fails)] =
                verdicts::rallies(position.general(loser).rally_die(), dice, [ob]);
            let rallied = position.would_refight(loser).then(|| {
                let (mut rallied, showing) =
                    (position.clone(), Showing { successes: ob, ..Showing::default() });
                rallied.answer(Reply { showing, ..Reply::default() }, &mut |_, _| {});
                rolls(&rallied)
            });
            let both = [(fails, over(false)), (passes, rallied.unwrap_or_else(|| over(true)))];
            both.into_iter().filter(|&(chance, _)| chance > 0.0).collect()
        }
        Some((_, Ask::Link { .. } | Ask::Pool | Ask::Units { .. }))
        | Some((_, Ask::Spend(_) | Ask::Extra { .. } | Ask::Coin)) => vec![(1.0, rolls(position))],
        _ => vec![(1.0, over(position.rallied))],
    }
}

impl Way {
    fn steps(&self, with_both_costs: bool) -> f64 {
        match self {
            Self::Over(_) => 1.0,
            Self::Rolls(contest, _) => contest.steps(with_both_costs),
        }
    }
}

fn costs_so_far(position: &Position) -> BySide<Cost> {
    BySide::new(|side| position.in_battle[side].cost)
}

/// More lives to spare than this make no difference.
fn most_lives(position: &Position) -> usize {
    position.plan.armies.0.iter().map(|army| army.npcs).sum()
}

fn mark_certainties(outcomes: &mut Outcomes<f64>) {
    let (BySide([a, d]), draw) = (&mut outcomes.sides, &mut outcomes.draw);
    mark_certainty([&mut a.win, &mut d.win, draw]);
    mark_certainty([&mut a.rallied, &mut a.scattered, &mut d.rallied, &mut d.scattered, draw]);
    mark_certainty(a.tiers.iter_mut().chain(&mut d.tiers).chain([draw]));
    mark_certainty(&mut outcomes.refights);
    for own in &mut outcomes.sides.0 {
        own.units_wounded
            .iter_mut()
            .chain([&mut own.fate_spent, &mut own.rerolls_spent])
            .for_each(mark_certainty);
    }
}
