//! The distribution of one side's successes, in each state that it can roll from.

use std::cell::OnceCell;
use std::cmp::Ordering;

use crate::dice::exact::{self, add_scaled, explosions_to_follow};
use crate::games::clash::rules::defeat::DRAGON;
use crate::games::clash::rules::plan::Plan;
use crate::metric::{Side, Tier};

/// One way that a side's linked tests can come out.
pub(super) struct Links {
    pub(super) chance: f64,
    passed: u32,
    failed: usize,
}

/// Chances by the number of dragons wounded, then by successes.
type ByWounds = Vec<Vec<f64>>;

pub(super) struct Roll {
    pub(super) by_wounds: ByWounds,
    /// By successes alone.
    pub(super) successes: Vec<f64>,
}

pub(super) struct Rolls<'a> {
    plan: &'a Plan,
    side: Side,
    pub(super) length: usize,
    pub(super) links: Vec<Links>,
    /// What the dragons add, for each number of them that is fit.
    flights: Vec<ByWounds>,
    rolls: Vec<OnceCell<Roll>>,
}

/// How many numbers of successes are followed, from 0.
pub(super) fn length(plan: &Plan, side: Side) -> usize {
    let host = &plan.hosts[side];
    let pool = plan.largest_pool(side, plan.footing(1, side));
    let exploding = host.dragons + if host.open_ended { pool } else { 0 };
    let likely = (pool + host.dragons) as usize + explosions_to_follow(exploding);
    // Exploding dice can reach any tier and spare everyone, so none of that may come out as 0.
    let mortal = plan.hosts[side.enemy()].track.tolerance(Tier::Mortal);
    let npcs = host.npcs + plan.hosts[side.enemy()].npcs;
    let telling = mortal.saturating_sub_signed(plan.rules.damage_bonus) as usize
        + npcs
        + host.links().count();
    1 + if exploding > 0 { likely.max(telling) } else { likely }
}

impl<'a> Rolls<'a> {
    pub(super) fn new(plan: &'a Plan, side: Side) -> Self {
        let (length, links) = (length(plan, side), links(plan, side));
        let flights = flights(plan, plan.hosts[side].dragons, length);
        let rolls = (0..links.len() * 2 * flights.len()).map(|_| OnceCell::new()).collect();
        Self { plan, side, length, links, flights, rolls }
    }

    /// The roll with the given outcome of the links and number of `fit` dragons.
    pub(super) fn roll(&self, links: usize, has_field: bool, fit: usize) -> &Roll {
        let place = (links * 2 + usize::from(has_field)) * self.flights.len() + fit;
        self.rolls[place].get_or_init(|| {
            let Links { passed, failed, .. } = self.links[links];
            let dice =
                self.plan.pool(self.side, self.plan.footing(1, self.side), has_field) + passed;
            let pool = exact::pool(self.plan.hosts[self.side].die(), dice, self.length);
            let mut roll = Roll { by_wounds: Vec::new(), successes: vec![0.0; self.length] };
            for dragons in &self.flights[fit] {
                let mut successes = exact::sum_within(&pool, dragons, self.length);
                let none: f64 = successes.drain(..successes.len().min(failed + 1)).sum();
                successes.insert(0, none);
                add_scaled(&mut roll.successes, &successes, 1.0);
                roll.by_wounds.push(successes);
            }
            roll
        })
    }

    /// The successes of the battle's first roll, whatever the links do.
    pub(super) fn first(&self) -> Vec<f64> {
        let has_field = self.plan.footing(1, self.side).choice_of_field;
        let mut successes = vec![0.0; self.length];
        for (place, links) in self.links.iter().enumerate() {
            let roll = self.roll(place, has_field, self.flights.len() - 1);
            add_scaled(&mut successes, &roll.successes, links.chance);
        }
        successes
    }
}

fn links(plan: &Plan, side: Side) -> Vec<Links> {
    let mut outcomes = std::collections::BTreeMap::from([((0, 0), 1.0)]);
    for (link, _) in plan.hosts[side].links() {
        let successes = exact::pool(link.skill.die(), link.skill.exponent, 0);
        for ((passed, failed), so_far) in std::mem::take(&mut outcomes) {
            for (count, chance) in (0..).zip(&successes) {
                let outcome = match link.result(count) {
                    Ordering::Greater => (passed + 1, failed),
                    Ordering::Equal => (passed, failed),
                    Ordering::Less => (passed, failed + 1),
                };
                *outcomes.entry(outcome).or_default() += so_far * chance;
            }
        }
    }
    outcomes
        .into_iter()
        .map(|((passed, failed), chance)| Links { chance, passed, failed })
        .collect()
}

fn flights(plan: &Plan, dragons: u32, length: usize) -> Vec<ByWounds> {
    let mut dragon = [vec![0.0; length + 1], vec![0.0; length + 1]];
    let mut each_face = 1.0;
    for sixes in 0..length {
        each_face /= 6.0;
        for face in (1..=6).filter(|&face| !DRAGON.explodes(face)) {
            let wounded = plan.rules.wounds_dragon(face, sixes > 0);
            dragon[usize::from(wounded)][sixes + usize::from(DRAGON.succeeds(face))] += each_face;
        }
    }
    let mut flights = vec![vec![vec![1.0]]];
    for fit in 1..=dragons as usize {
        let mut flight = vec![vec![0.0; length]; fit + 1];
        for (wounded, others) in flights[fit - 1].iter().enumerate() {
            for (wound, one_more) in dragon.iter().enumerate() {
                add_scaled(
                    &mut flight[wounded + wound],
                    &exact::sum_within(one_more, others, length),
                    1.0,
                );
            }
        }
        flights.push(flight);
    }
    flights
}
