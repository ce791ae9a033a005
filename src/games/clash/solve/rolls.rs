//! One side's roll, from each state that it can roll in.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::pool::{self, Course, Courses};
use super::stops::{Lead, Shared, Stop, Stops};
use super::units::UnitRolls;
use crate::dice::exact::{self, add_scaled, explosions_to_follow};
use crate::games::clash::rules::artha::{Artha, Pool};
use crate::games::clash::rules::help::Help;
use crate::games::clash::rules::plan::Round;
use crate::games::clash::rules::units::ByKind;
use crate::games::clash::walk::{Ask, Position};
use crate::metric::{Side, Tier};

/// What a battle has cost a side so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    pub(super) wounded: ByKind,
    pub(super) spent: Artha,
}

/// One way that a side's linked tests can come out.
struct Links {
    chance: f64,
    passed: u32,
    failed: u32,
}

/// A side's roll in one round. States go by their places: each outcome of the links with each cost.
#[derive(Default)]
pub(super) struct SideRoll {
    /// For each state that the roll starts in.
    pub(super) stops: Vec<Stops>,
    /// The same, split by the state that it ends in.
    pub(super) branches: Vec<Branch>,
}

pub(super) struct Branch {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) stops: Stops,
}

/// The dice that a side has yet to throw in a roll, and what it has on the table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Throw {
    pool: Pool,
    dice: u32,
    units: ByKind,
    unit_successes: u32,
}

/// The successes of a pool and its units together, before they are scored.
type Thrown = Vec<(ByKind, Courses)>;

/// Makes one side's rolls for the rest of a battle.
pub(super) struct Roller<'a> {
    position: &'a Position<'a>,
    side: Side,
    /// How many numbers of successes are followed, from 0.
    length: usize,
    links: Vec<Links>,
    /// In order, so that the cost so far is the first.
    costs: Vec<Cost>,
    units: UnitRolls,
    pools: BTreeMap<(Pool, u32), Courses>,
    thrown: BTreeMap<Throw, Thrown>,
}

impl<'a> Roller<'a> {
    pub(super) fn new(position: &'a Position<'a>, side: Side) -> Self {
        let (plan, length) = (position.plan, length(position, side));
        Self {
            position,
            side,
            length,
            links: links(position, side),
            costs: costs(position, side),
            units: UnitRolls::new(&plan.rules, &plan.armies[side].units, length),
            pools: BTreeMap::new(),
            thrown: BTreeMap::new(),
        }
    }

    /// How many scores it can have, from 0.
    pub(super) fn scores(&self) -> usize {
        self.score(self.length as u32 - 1, 0) as usize + 1
    }

    pub(super) fn lead(&self) -> Lead {
        Lead::against(self.side, &self.position.plan.rules)
    }

    pub(super) fn cost(&self, state: usize) -> Cost {
        self.costs[state % self.costs.len()]
    }

    /// Whether the rest of the battle can cost it anything.
    pub(super) fn has_costs(&self) -> bool {
        self.costs.len() > 1
    }

    /// The chance of each state, as the roll under way finds it.
    pub(super) fn start(&self) -> Vec<f64> {
        let mut chances = vec![0.0; self.links.len() * self.costs.len()];
        for (chance, links) in chances.iter_mut().step_by(self.costs.len()).zip(&self.links) {
            *chance = links.chance;
        }
        chances
    }

    /// A refight, or with no round what is left of the roll under way.
    pub(super) fn roll(&mut self, round: Option<Round>) -> SideRoll {
        let (mut roll, costs) = (SideRoll::default(), self.costs.len());
        for from in 0..self.links.len() * costs {
            let (links, cost, mut all) = (from / costs, self.cost(from), Stops::default());
            if round.is_some() || cost == self.costs[0] {
                let throw = self.throw(round, self.links[links].passed, cost);
                for (to, stops) in self.branches(throw, self.links[links].failed, cost) {
                    all.add_scaled(&stops, 1.0);
                    roll.branches.push(Branch { from, to: links * costs + to, stops });
                }
            }
            roll.stops.push(all);
        }
        roll
    }

    fn throw(&self, round: Option<Round>, passed_links: u32, cost: Cost) -> Throw {
        let (position, side) = (self.position, self.side);
        let (kinds, so_far) = (&position.plan.armies[side].units, self.costs[0]);
        let fit = |kind: usize| {
            position.fit_units(side, kind) + so_far.wounded[kind] - cost.wounded[kind]
        };
        let units_from = |first| {
            std::array::from_fn(
                |kind| if (first..kinds.len()).contains(&kind) { fit(kind) } else { 0 },
            )
        };
        let held = position.in_war[side].held.plus(so_far.spent).minus(cost.spent);
        let whole = Throw {
            pool: Pool::new(position.general(side).die.open_ended, held),
            dice: position.pool_before_links(side, round.unwrap_or(position.round(side)))
                + passed_links,
            units: units_from(0),
            unit_successes: 0,
        };
        let (dice, first_unrolled_kind) = match position.next.filter(|_| round.is_none()) {
            None | Some((_, Ask::Link { .. })) => return whole,
            Some((asked, Ask::Pool)) if asked <= side => return whole,
            Some((asked, Ask::Units { .. })) if asked < side => return whole,
            Some((asked, Ask::Units { kind })) if asked == side => (0, kind),
            Some((asked, Ask::Extra { dice, .. })) if asked == side => (dice, kinds.len()),
            Some(_) => (0, kinds.len()),
        };
        let on_table = position.in_roll[side];
        Throw {
            pool: on_table.pool,
            dice,
            units: units_from(first_unrolled_kind),
            unit_successes: on_table.unit_successes,
        }
    }

    /// The stops of a throw, by the place of the cost that they leave.
    fn branches(&mut self, throw: Throw, failed_links: u32, before: Cost) -> Vec<(usize, Stops)> {
        if !self.thrown.contains_key(&throw) {
            let thrown = self.add_up(throw);
            self.thrown.insert(throw, thrown);
        }
        let (mut branches, scores): (Vec<(usize, Stops)>, _) = (Vec::new(), self.scores());
        let score_of: Vec<_> =
            (0..self.length as u32).map(|successes| self.score(successes, failed_links)).collect();
        let stops_level = self.stops_level();
        for (wounded, courses) in &self.thrown[&throw] {
            let wounded = std::array::from_fn(|kind| before.wounded[kind] + wounded[kind]);
            for (course, chances) in courses {
                let cost = Cost { wounded, spent: before.spent.plus(course.spent) };
                let to = self
                    .costs
                    .binary_search(&cost)
                    .expect("every cost that a battle can have is listed");
                // Courses are in order of what they spend, so each cost's come together.
                if branches.last().is_none_or(|branch| branch.0 != to) {
                    branches.push((to, Stops::default()));
                }
                let (last, earlier) =
                    (branches.len() - 1, course.earlier.map(|had| Some(score_of[had? as usize])));
                for shared in Shared::within(if stops_level { earlier } else { [None; 2] }) {
                    let row = branches[last]
                        .1
                        .row(Stop { shared, before: earlier[0], is_last: course.is_last }, scores);
                    for (&score, chance) in score_of.iter().zip(chances) {
                        row[score as usize] += chance;
                    }
                }
            }
        }
        branches
    }

    /// Adds the units' successes to every score in each of the pool's courses.
    fn add_up(&mut self, throw: Throw) -> Thrown {
        let (shade, length, stops_level) =
            (self.position.general(self.side).die.shade, self.length, self.stops_level());
        let pool = self.pools.entry((throw.pool, throw.dice));
        let pool = pool
            .or_insert_with(|| pool::courses(throw.pool, throw.dice, shade, length, stops_level));
        let with_pool = |units: Vec<f64>| {
            let mut both = Courses::new();
            for (course, chances) in &*pool {
                let most = chances.iter().rposition(|&chance| chance > 0.0).unwrap_or(0);
                let room = length as u32 - course.earlier[0].unwrap_or(0);
                for (added, &chance) in
                    (throw.unit_successes..room).zip(&units).filter(|&(_, &chance)| chance > 0.0)
                {
                    let earlier = course.earlier.map(|had| Some(had? + added));
                    let row = both
                        .entry(Course { earlier, ..*course })
                        .or_insert_with(|| vec![0.0; length]);
                    add_scaled(&mut row[added as usize..], &chances[..=most], chance);
                }
            }
            both
        };
        self.units
            .roll(throw.units)
            .into_iter()
            .map(|(wounded, units)| (wounded, with_pool(units)))
            .collect()
    }

    fn score(&self, successes: u32, failed_links: u32) -> u32 {
        let general = |side| self.position.general(side);
        general(self.side).score(successes, failed_links, general(self.side.enemy()))
    }

    fn stops_level(&self) -> bool {
        stops_level(self.position)
    }
}

/// Whether level scores can cut short what both sides would go on to spend.
pub(super) fn stops_level(position: &Position) -> bool {
    let both_hold = position.in_war.0.iter().all(|side| side.held.any());
    both_hold && position.plan.rules.tie.winner(Ordering::Equal).is_none()
}

/// How many numbers of successes must be followed, from 0.
pub(super) fn length(position: &Position, side: Side) -> usize {
    let (plan, general, held) = (position.plan, position.general(side), position.in_war[side].held);
    let (army, enemy) = (&plan.armies[side], side.enemy());
    let pool = plan.largest_pool(side, position.setting);
    let can_open =
        general.die.open_ended || held.fate > 0 || position.in_roll[side].pool.open_ended;
    let mut exploding = if can_open { pool * (1 + held.rerolls.min(1)) } else { 0 };
    let mut dice = pool + position.successes(side);
    for units in &army.units {
        dice += units.count * units.dice;
        exploding += if units.die.open_ended { units.count * units.dice } else { 0 };
    }
    if exploding == 0 {
        return dice as usize + 1;
    }
    // Exploding dice can reach any tier and spare everyone, so none of that may come out as 0.
    let mortal = position.strength(enemy).track.tolerance(Tier::Mortal);
    let score = mortal.saturating_sub_signed(plan.rules.damage_bonus)
        + (army.npcs + plan.armies[enemy].npcs) as u32
        + position.successes(enemy);
    let halving = if general.is_halved(position.general(enemy)) { 2 } else { 1 };
    let successes = halving * score + general.wound_ob + army.links().count() as u32;
    1 + (dice as usize + explosions_to_follow(exploding)).max(successes as usize)
}

fn links(position: &Position, side: Side) -> Vec<Links> {
    let so_far = position.in_battle[side];
    let mut outcomes = BTreeMap::from([((so_far.passed_links, so_far.failed_links), 1.0)]);
    for (entry, help) in position.help(side) {
        let is_to_come = matches!(position.next, Some((asked, Ask::Link { entry: next })) if (asked, next) <= (side, entry));
        let (Help::Link { test, .. }, true) = (help, is_to_come) else { continue };
        let successes = exact::pool(test.skill.die(), test.skill.exponent, 0);
        for ((passed, failed), so_far) in std::mem::take(&mut outcomes) {
            for (count, chance) in (0..).zip(&successes) {
                let result = test.result(count);
                let outcome =
                    (passed + u32::from(result.is_gt()), failed + u32::from(result.is_lt()));
                *outcomes.entry(outcome).or_default() += so_far * chance;
            }
        }
    }
    outcomes
        .into_iter()
        .map(|((passed, failed), chance)| Links { chance, passed, failed })
        .collect()
}

/// The most that the rest of the battle can cost a side.
pub(super) fn most_cost(position: &Position, side: Side) -> Cost {
    let (kinds, held) = (&position.plan.armies[side].units, position.in_war[side].held);
    let at_risk = |kind: usize| kinds.get(kind).is_some_and(|units| units.can_be_wounded);
    let rolls = 1 + 2 * position.plan.rules.refights;
    Cost {
        wounded: std::array::from_fn(|kind| {
            if at_risk(kind) { position.fit_units(side, kind) } else { 0 }
        }),
        spent: Artha { fate: held.fate.min(rolls), rerolls: held.rerolls.min(rolls) },
    }
}

fn costs(position: &Position, side: Side) -> Vec<Cost> {
    let (so_far, most) = (position.in_battle[side], most_cost(position, side));
    let mut costs = vec![Cost { wounded: so_far.wounded, spent: so_far.spent }];
    let mut vary = |most: u32, add: &dyn Fn(&mut Cost)| {
        if most > 0 {
            let one_more = |&(mut cost): &Cost| {
                add(&mut cost);
                Some(cost)
            };
            let each = |&cost| std::iter::successors(Some(cost), one_more).take(most as usize + 1);
            costs = costs.iter().flat_map(each).collect();
        }
    };
    for (kind, &most) in most.wounded.iter().enumerate() {
        vary(most, &|cost| cost.wounded[kind] += 1);
    }
    vary(most.spent.fate, &|cost| cost.spent.fate += 1);
    vary(most.spent.rerolls, &|cost| cost.spent.rerolls += 1);
    costs
}
