//! One side's roll, from each state that it can roll in.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::choices::{Choices, History};
use super::links::{Links, Results};
use super::memo::Memo;
use super::pool::{self, Course, Courses};
use super::stops::Stops;
use super::units::UnitRolls;
use crate::dice::Die;
use crate::dice::exact::add_scaled;
use crate::games::clash::rules::advance::Cost;
use crate::games::clash::rules::artha::{Artha, Pool};
use crate::games::clash::rules::general::Scoring;
use crate::games::clash::rules::units::{ByKind, UnitKind};
use crate::metric::Side;

/// What one side has for the rest of a battle, its linked tests aside.
#[derive(Hash)]
pub(super) struct Hand {
    pub(super) die: Die,
    /// How many numbers of successes are followed, and how many scores, from 0.
    pub(super) length: usize,
    pub(super) scores: usize,
    /// Each kind of which some are fit, with how many.
    pub(super) units: ByKind<Option<(UnitKind, u32)>>,
    /// What it holds, up to one of each for every roll that there can be.
    pub(super) held: Artha,
    pub(super) choices: Choices,
    /// A reroll that could come to this many successes is taken never to be hopeless.
    pub(super) hopeless_below: u32,
}

/// What is particular to one of a side's rolls.
#[derive(Clone, Copy, Hash)]
pub(super) struct Roll {
    /// Before those of its links.
    pub(super) dice: u32,
    pub(super) scoring: Scoring,
    /// Whether it is the next, so that nothing more has been wounded or spent before it.
    pub(super) is_under_way: bool,
    pub(super) on_table: Option<Throw>,
}

/// The dice that a side has yet to throw in a roll, and what it has on the table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Throw {
    pub(super) pool: Pool,
    pub(super) dice: u32,
    pub(super) units: ByKind,
    pub(super) unit_successes: u32,
}

/// A side's roll in one round. States go by their indices: each outcome of the links with each cost.
#[derive(Default)]
pub(super) struct SideRoll {
    /// What the rest of the battle can cost, in order from nothing.
    pub(super) costs: Vec<Cost>,
    /// For each state that the roll starts in.
    pub(super) stops: Vec<Stops>,
    /// The same, split by the state that it ends in.
    pub(super) branches: Vec<Branch>,
    /// Whether how far it is behind can keep its general from spending.
    pub(super) can_refuse: bool,
}

pub(super) struct Branch {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) stops: Stops,
}

/// The successes of a pool and its units together, before they are scored.
type Thrown = Vec<(ByKind, Courses)>;

/// Makes one side's rolls, which have much in common.
pub(super) struct Roller<'a> {
    hand: &'a Hand,
    side: Side,
    /// A roll turns on the results that the links can have and not on their chances, so tests of
    /// other skills and obstacles share it.
    link_results: Vec<Results>,
    link_chances: Vec<f64>,
    units: Option<UnitRolls>,
    pools: BTreeMap<(Pool, u32), Courses>,
    thrown: BTreeMap<Throw, Thrown>,
}

thread_local! {
    static ROLLS: Memo<SideRoll> = Memo::new(8, |roll| {
        roll.branches.iter().map(|branch| &branch.stops).chain(&roll.stops).map(Stops::bytes).sum()
    });
}

impl<'a> Roller<'a> {
    pub(super) fn new(hand: &'a Hand, links: &Links, side: Side) -> Self {
        let (link_results, link_chances) = links.outcomes();
        let (pools, thrown) = Default::default();
        Self { hand, side, link_results, link_chances, units: None, pools, thrown }
    }

    /// The chance of each state as the roll under way finds it, with nothing yet lost or spent.
    pub(super) fn start(&self, roll: &SideRoll) -> Vec<f64> {
        let mut start = vec![0.0; roll.stops.len()];
        for (state, &chance) in start.iter_mut().step_by(roll.costs.len()).zip(&self.link_chances) {
            *state = chance;
        }
        start
    }

    pub(super) fn roll(&mut self, roll: Roll) -> Rc<SideRoll> {
        let key = (self.hand, self.side, self.link_results.clone(), roll);
        ROLLS.with(|memo| memo.get_or(&key, || self.work_out(roll)))
    }

    fn work_out(&mut self, roll: Roll) -> SideRoll {
        let (hand, mut made) = (self.hand, SideRoll::default());
        let costs = hand.costs();
        for (index, links) in self.link_results.clone().into_iter().enumerate() {
            let score = |successes| roll.scoring.score(successes, links.failed);
            let score_of: Vec<_> = (0..hand.length as u32).map(score).collect();
            for &cost in &costs {
                let (from, mut all) = (made.stops.len(), Stops::default());
                if cost == Cost::default() || !roll.is_under_way {
                    let throw =
                        roll.on_table.unwrap_or_else(|| hand.throw(roll.dice + links.passed, cost));
                    for (more, stops) in self.branches(throw, &score_of) {
                        let to =
                            costs.binary_search(&cost.plus(more)).expect("every cost is listed");
                        all.add_scaled(&stops, 1.0);
                        made.branches.push(Branch { from, to: index * costs.len() + to, stops });
                    }
                }
                made.stops.push(all);
            }
        }
        let Choices { within, keeps_hopeless, .. } = hand.choices;
        let can_refuse = within.is_some() || (keeps_hopeless && hand.held.rerolls > 0);
        SideRoll { costs, can_refuse, ..made }
    }

    /// The stops of a throw, by what it costs.
    fn branches(&mut self, throw: Throw, score_of: &[u32]) -> Vec<(Cost, Stops)> {
        if !self.thrown.contains_key(&throw) {
            let thrown = self.add_up(throw);
            self.thrown.insert(throw, thrown);
        }
        let (Hand { scores, choices, .. }, mut branches) = (self.hand, Vec::new());
        let score = |successes: Option<u32>| Some(score_of[successes? as usize]);
        for &(wounded, ref courses) in &self.thrown[&throw] {
            let mut rows = vec![0.0; courses.len() * scores];
            for (row, chances) in rows.chunks_exact_mut(*scores).zip(courses.values()) {
                score_of
                    .iter()
                    .zip(chances)
                    .for_each(|(&score, chance)| row[score as usize] += chance);
            }
            // Courses are in order of what they spend, so each cost's come together.
            let rows: Vec<_> = courses.keys().zip(rows.chunks_exact(*scores)).collect();
            for alike in rows.chunk_by(|first, second| first.0.spent == second.0.spent) {
                let mut listed = Vec::with_capacity(alike.len());
                for &(course, row) in alike {
                    let Some(highest) = row.iter().rposition(|&chance| chance > 0.0) else {
                        continue;
                    };
                    let history = History {
                        earlier: course.earlier.map(score),
                        ceiling: score(
                            course.ceiling.map(|most| most.min(score_of.len() as u32 - 1)),
                        ),
                        is_last: course.is_last,
                        highest: highest as u32,
                    };
                    choices.stops(self.side, history, |stop| listed.push((stop, row)));
                }
                branches.push((Cost { wounded, spent: alike[0].0.spent }, Stops::new(listed)));
            }
        }
        branches
    }

    /// Adds the units' successes to every score in each of the pool's courses.
    fn add_up(&mut self, throw: Throw) -> Thrown {
        let &Hand { die, length, ref units, ref choices, hopeless_below, .. } = self.hand;
        let pool = self.pools.entry((throw.pool, throw.dice));
        let pool = pool
            .or_insert_with(|| pool::courses(throw.pool, throw.dice, die.shade, length, choices));
        let with_pool = |units: Vec<f64>| {
            let mut both = Courses::new();
            for (course, chances) in &*pool {
                let most = chances.iter().rposition(|&chance| chance > 0.0).unwrap_or(0);
                let room = length as u32 - course.earlier[0].unwrap_or(0);
                for (added, &chance) in
                    (throw.unit_successes..room).zip(&units).filter(|&(_, &chance)| chance > 0.0)
                {
                    let raised = |had: Option<u32>| Some(had? + added);
                    let (earlier, ceiling) = (course.earlier.map(raised), raised(course.ceiling));
                    let ceiling = ceiling.filter(|&most| most < hopeless_below);
                    let row = both
                        .entry(Course { earlier, ceiling, ..*course })
                        .or_insert_with(|| vec![0.0; length]);
                    add_scaled(&mut row[added as usize..], &chances[..=most], chance);
                }
            }
            both
        };
        let rolls =
            self.units.get_or_insert_with(|| UnitRolls::new(units, length)).roll(throw.units);
        rolls.into_iter().map(|(wounded, units)| (wounded, with_pool(units))).collect()
    }
}

impl Hand {
    /// A whole roll of so many dice, after the battle has cost so much more.
    fn throw(&self, dice: u32, cost: Cost) -> Throw {
        let fit = |kind: usize| self.units[kind].map_or(0, |(_, fit)| fit - cost.wounded[kind]);
        let pool = Pool::new(self.die.open_ended, self.held.less(cost.spent));
        Throw { pool, dice, units: std::array::from_fn(fit), unit_successes: 0 }
    }

    /// The most that the rest of the battle can cost.
    pub(super) fn most_cost(&self) -> Cost {
        let at_risk = |units: Option<(UnitKind, u32)>| {
            units.filter(|(kind, _)| kind.can_be_wounded).map_or(0, |(_, fit)| fit)
        };
        Cost { wounded: self.units.map(at_risk), spent: self.held }
    }

    fn costs(&self) -> Vec<Cost> {
        let (most, mut costs) = (self.most_cost(), vec![Cost::default()]);
        let mut vary = |most: u32, add: &dyn Fn(&mut Cost)| {
            if most > 0 {
                let one_more = |&(mut cost): &Cost| {
                    add(&mut cost);
                    Some(cost)
                };
                let each =
                    |&cost| std::iter::successors(Some(cost), one_more).take(most as usize + 1);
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
}
