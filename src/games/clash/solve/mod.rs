//! Exact odds for the battle under way, from any position in it.
//!
//! Each side's roll is worked out alone (`pool`, `units`, `rolls`), as the scores at which it may
//! stop (`stops`). `refights` follows the two sides from roll to roll, `endings` reads off how the
//! battle ends, and `fates` what that does to the characters.

mod effort;
mod endings;
mod fates;
mod joint;
mod pool;
mod refights;
mod rolls;
mod stops;
mod units;

use super::rules::artha::Showing;
use super::rules::outcomes::Outcomes;
use super::walk::{Ask, Position, Reply};
use crate::dice::exact::mark_certainty;
use crate::metric::{BySide, Side};
pub(super) use effort::steps;

/// The chance that each side suffers a Mortal defeat with each number of lives to spare, from none
/// up to every NPC's.
type LivesToSpare = BySide<Vec<f64>>;

/// The battle's own metrics, with none of a war's. `position` must still have a question.
pub(super) fn solve(position: &Position) -> Outcomes<f64> {
    finish(position, last_roll(position))
}

/// As [`solve`], and the characters' fates given each side's win, where it can win. Nothing else is
/// filled in there.
pub(super) fn solve_with_fates(
    position: &Position,
) -> (Outcomes<f64>, BySide<Option<Outcomes<f64>>>) {
    let (outcomes, lives_to_spare) = last_roll(position);
    let given = |winner: Side| {
        let wins = Some(outcomes.sides[winner].win).filter(|&wins| wins > 0.0)?;
        let (loser, mut given) = (winner.enemy(), Outcomes::of_battle(position.plan, 0.0));
        given.sides[loser].tiers = outcomes.sides[loser].tiers.map(|chance| chance / wins);
        let share = |side| {
            lives_to_spare[side]
                .iter()
                .map(move |chance| if side == loser { chance / wins } else { 0.0 })
        };
        fates::decide(position, &BySide::new(|side| share(side).collect()), &mut given);
        Some(given)
    };
    let given = BySide::new(given);
    (finish(position, (outcomes, lives_to_spare)), given)
}

fn finish(
    position: &Position,
    (mut outcomes, lives_to_spare): (Outcomes<f64>, LivesToSpare),
) -> Outcomes<f64> {
    fates::decide(position, &lives_to_spare, &mut outcomes);
    mark_certainties(&mut outcomes);
    outcomes
}

/// All but the characters' fates.
fn last_roll(position: &Position) -> (Outcomes<f64>, LivesToSpare) {
    let mut outcomes = Outcomes::of_battle(position.plan, 0.0);
    let npcs: usize = position.plan.armies.0.iter().map(|army| army.npcs).sum();
    let mut lives_to_spare = BySide::new(|_| vec![0.0; npcs + 1]);
    match position.next {
        Some((loser, Ask::Rally { ob })) => {
            let (passes, fails) = endings::rally(position, loser, ob);
            count_ending(position, fails, &mut outcomes, &mut lives_to_spare);
            let mut rallied = Position { rallied: true, ..*position };
            if position.would_refight(loser) {
                rallied.answer(
                    Reply {
                        showing: Showing { successes: ob, ..Showing::default() },
                        ..Reply::default()
                    },
                    &mut |_, _| {},
                );
                refights::play_out(&rallied, passes, &mut outcomes, &mut lives_to_spare);
            } else {
                count_ending(&rallied, passes, &mut outcomes, &mut lives_to_spare);
            }
        }
        Some((_, Ask::Bout { .. } | Ask::Fight { .. } | Ask::DieOfFate { .. })) => {
            count_ending(position, 1.0, &mut outcomes, &mut lives_to_spare);
        }
        _ => refights::play_out(position, 1.0, &mut outcomes, &mut lives_to_spare),
    }
    for side in Side::BOTH {
        let outcomes = &mut outcomes.sides;
        outcomes[side].win = outcomes[side.enemy()].tiers.iter().sum();
        if position.last_loser.is_some() || position.defeat.is_some() {
            outcomes[side].first_roll_win = position.in_battle[side].won_first_roll.into();
        }
    }
    (outcomes, lives_to_spare)
}

/// Counts a battle whose last roll and rally are as `position` has them.
fn count_ending(
    position: &Position,
    chance: f64,
    outcomes: &mut Outcomes<f64>,
    lives_to_spare: &mut LivesToSpare,
) {
    position.count_rolls(outcomes, chance);
    if let Some(defeat) = position.defeat {
        endings::count_lives(lives_to_spare, defeat, chance);
    }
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
