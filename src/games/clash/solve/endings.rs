//! How a battle ends: the scores of its last roll, and what it has cost each side by then.

use std::ops::Range;

use super::LivesToSpare;
use super::joint::Joint;
use super::refights::RollKind;
use super::rolls::{Roller, SideRoll};
use super::stops::{Lead, Stops};
use crate::dice::exact::{self, dot, mark_certainty};
use crate::games::Tie;
use crate::games::clash::rules::defeat::Defeat;
use crate::games::clash::rules::outcomes::Outcomes;
use crate::games::clash::walk::Position;
use crate::metric::{BySide, Side, Tier};
use crate::text::words::Word;

const A: Side = Side::Attacker;
const D: Side = Side::Defender;

/// Tables here have a number for each pair of scores: the attacker's picks the row.
pub(super) struct Endings<'a> {
    position: &'a Position<'a>,
    scores: BySide<usize>,
    /// The chances that each side passes and fails the rally, for each tier.
    rallies: BySide<[(f64, f64); 6]>,
    /// The chance that each pair of scores is a Superficial defeat for a side.
    superficial: BySide<Vec<f64>>,
    /// How often each pair of scores comes up, over all the rolls.
    all_rolls: Vec<f64>,
}

impl<'a> Endings<'a> {
    pub(super) fn new(position: &'a Position<'a>, rollers: &BySide<Roller>) -> Self {
        let scores = BySide::new(|side| rollers[side].scores());
        let zeros = vec![0.0; scores[A] * scores[D]];
        let rallies = BySide::new(|side| rallies(position, side));
        let mut endings = Self {
            position,
            scores,
            rallies,
            superficial: BySide::new(|_| zeros.clone()),
            all_rolls: zeros,
        };
        for loser in Side::BOTH {
            for (lost_on, won_on, share) in endings.superficial_defeats(loser) {
                for won_on in won_on {
                    let place = endings.place(loser, lost_on, won_on);
                    endings.superficial[loser][place] = share;
                }
            }
        }
        endings
    }

    /// Each score that `loser` can begin again from, with the winner's scores and the chance.
    pub(super) fn ways_to_refight(
        &self,
        loser: Side,
    ) -> impl Iterator<Item = (usize, Range<usize>, f64)> {
        let (passes, _) = self.rallies[loser][Tier::Superficial as usize];
        let defeats = self.superficial_defeats(loser).into_iter();
        defeats.map(move |(lost_on, won_on, share)| (lost_on, won_on, share * passes))
    }

    /// Counts all the rolls of one kind, and returns the chance that one of them is the last.
    pub(super) fn add(
        &mut self,
        kind: RollKind,
        joint: &Joint,
        roll: &BySide<SideRoll>,
        rollers: &BySide<Roller>,
        outcomes: &mut Outcomes<f64>,
    ) -> f64 {
        let is_last = self.is_last(kind);
        let mut pairs = vec![0.0; is_last.len()];
        let is_last = BySide([is_last.clone(), self.turned(&is_last)]);
        // For each state, the chance that the battle ends if the side comes to each of its stops.
        let mut ends = BySide::new(|side| vec![Stops::default(); roll[side].stops.len()]);
        for term in joint.terms() {
            let weights = |side: Side| {
                term[side].iter().copied().enumerate().filter(|&(_, weight)| weight != 0.0)
            };
            let mut mixed = BySide::<Stops>::default();
            for side in Side::BOTH {
                weights(side).for_each(|(state, weight)| {
                    mixed[side].add_scaled(&roll[side].stops[state], weight)
                });
            }
            let ending = self.meet(&mixed, rollers, &is_last, &mut pairs);
            for side in Side::BOTH.into_iter().filter(|&side| rollers[side].has_costs()) {
                weights(side).for_each(|(state, weight)| {
                    ends[side][state].add_scaled(&ending[side], weight)
                });
            }
        }
        // Inclusion and exclusion can leave a rounding error where there should be 0.
        pairs.iter_mut().for_each(|chance| *chance = chance.max(0.0));
        let ended = dot(&pairs, &is_last[A]);
        for side in Side::BOTH {
            let mut count = |state, chance: f64| {
                let cost = rollers[side].cost(state);
                outcomes.sides[side].count_costs(cost.wounded, cost.spent, chance.max(0.0));
            };
            match rollers[side].has_costs() {
                true => roll[side].branches.iter().for_each(|branch| {
                    count(branch.to, branch.stops.dot(&ends[side][branch.from]))
                }),
                false => count(0, ended),
            }
        }
        self.count_superficial(kind, &pairs, outcomes);
        if kind.last_loser.is_none() {
            self.count_first_roll(&pairs, outcomes);
        }
        exact::add_scaled(&mut self.all_rolls, &pairs, 1.0);
        ended
    }

    /// Reads the draws and the defeats above Superficial, all of which end a battle.
    pub(super) fn finish(self, outcomes: &mut Outcomes<f64>, lives_to_spare: &mut LivesToSpare) {
        self.for_each_result(&self.all_rolls, |loser, scores, chance| {
            match loser.map(|loser| self.defeat(loser, scores)) {
                None => outcomes.draw += chance,
                Some(defeat) if defeat.tier == Tier::Superficial => {}
                Some(defeat) => {
                    outcomes.sides[defeat.loser].tiers[defeat.tier as usize] += chance;
                    count_lives(lives_to_spare, defeat, chance);
                }
            }
        });
        for side in Side::BOTH {
            let own = &mut outcomes.sides[side];
            for (chance, (passes, fails)) in own.tiers.into_iter().zip(self.rallies[side]).skip(1) {
                own.rallied += chance * passes;
                own.scattered += chance * fails;
            }
        }
    }

    /// Adds to `pairs` the scores that two sides' stops end on. Returns the chance that the battle
    /// ends if a side comes to each of its stops, for the sides that have costs to count. Each side
    /// has `is_last` with a row for each of its own scores.
    fn meet(
        &self,
        stops: &BySide<Stops>,
        rollers: &BySide<Roller>,
        is_last: &BySide<Vec<f64>>,
        pairs: &mut [f64],
    ) -> BySide<Stops> {
        let (mut ending, mut factors) = (BySide::<Stops>::default(), Vec::new());
        for shared in stops[A].shared().filter(|&shared| !stops[D].sharing(shared).is_empty()) {
            for side in
                Side::BOTH.into_iter().filter(|&side| side == A || rollers[side].has_costs())
            {
                let (enemy, lead) = (side.enemy(), rollers[side].lead());
                let width = self.scores[enemy];
                for score in 0..self.scores[side] {
                    let row = score * width..(score + 1) * width;
                    // The enemy's factor for each of its scores, when this side ends on `score`.
                    factors.clear();
                    factors.resize(width, 0.0);
                    for (stop, chances) in stops[enemy].sharing(shared) {
                        let from = stop.own_scores(score, rollers[enemy].lead(), width).start;
                        exact::add_scaled(&mut factors[from..], &chances[from..], shared.sign());
                    }
                    for (stop, chances) in stops[side].sharing(shared) {
                        let met = stop.enemy_scores(score, lead, width);
                        let factors = &factors[met.clone()];
                        if side == A {
                            let pairs = &mut pairs[row.clone()][met.clone()];
                            exact::add_scaled(pairs, factors, chances[score]);
                        }
                        if rollers[side].has_costs() {
                            ending[side].row(*stop, chances.len())[score] =
                                dot(factors, &is_last[side][row.clone()][met]);
                        }
                    }
                }
            }
        }
        ending
    }

    /// A table with its rows picked by the defender's score.
    fn turned(&self, table: &[f64]) -> Vec<f64> {
        let column = |defence| table[defence..].iter().step_by(self.scores[D]).copied();
        (0..self.scores[D]).flat_map(column).collect()
    }

    /// The chance that a roll of this kind is the last, for each pair of scores.
    fn is_last(&self, kind: RollKind) -> Vec<f64> {
        let mut is_last = vec![1.0; self.all_rolls.len()];
        for side in Side::BOTH.into_iter().filter(|&side| kind.can_refight[side]) {
            let (_, fails) = self.rallies[side][Tier::Superficial as usize];
            exact::add_scaled(&mut is_last, &self.superficial[side], fails - 1.0);
        }
        is_last
    }

    fn count_superficial(&self, kind: RollKind, pairs: &[f64], outcomes: &mut Outcomes<f64>) {
        for side in Side::BOTH {
            let (beaten, own) = (dot(pairs, &self.superficial[side]), &mut outcomes.sides[side]);
            let (passes, fails) = self.rallies[side][Tier::Superficial as usize];
            let rallied = if kind.can_refight[side] { 0.0 } else { beaten * passes };
            own.rallied += rallied;
            own.scattered += beaten * fails;
            own.tiers[Tier::Superficial as usize] += rallied + beaten * fails;
        }
    }

    fn count_first_roll(&self, pairs: &[f64], outcomes: &mut Outcomes<f64>) {
        let (mut won, mut draw) = (BySide([0.0; 2]), 0.0);
        self.for_each_result(pairs, |loser, _, chance| {
            *loser.map_or(&mut draw, |loser| &mut won[loser.enemy()]) += chance;
        });
        mark_certainty(won.0.iter_mut().chain([&mut draw]));
        for side in Side::BOTH {
            outcomes.sides[side].first_roll_win = won[side];
        }
    }

    /// Gives each pair of scores to `count` with its loser, if it has one, and its chance.
    fn for_each_result(
        &self,
        pairs: &[f64],
        mut count: impl FnMut(Option<Side>, BySide<u32>, f64),
    ) {
        for (attack, row) in (0..).zip(pairs.chunks(self.scores[D])) {
            for (defence, &chance) in (0..).zip(row).filter(|&(_, &chance)| chance > 0.0) {
                let scores = BySide([attack, defence]);
                match self.position.plan.rules.behind(scores) {
                    None if self.position.plan.rules.tie == Tie::Coin => {
                        Side::BOTH
                            .into_iter()
                            .for_each(|loser| count(Some(loser), scores, chance / 2.0));
                    }
                    loser => count(loser, scores, chance),
                }
            }
        }
    }

    /// Each score that `loser` can lose on, with the winner's scores that make it Superficial, and
    /// the share of such rolls that it loses.
    fn superficial_defeats(&self, loser: Side) -> Vec<(usize, Range<usize>, f64)> {
        let (rules, mut defeats) = (&self.position.plan.rules, Vec::new());
        for lost_on in 0..self.scores[loser] {
            let is_superficial = |&won_on: &usize| {
                let scores =
                    BySide::new(|side| if side == loser { lost_on } else { won_on } as u32);
                won_on < self.scores[loser.enemy()]
                    && self.defeat(loser, scores).tier == Tier::Superficial
            };
            if rules.tie == Tie::Coin && is_superficial(&lost_on) {
                defeats.push((lost_on, lost_on..lost_on + 1, 0.5));
            }
            let least = lost_on + Lead::against(loser, rules).0;
            defeats.extend(
                (least..)
                    .take_while(is_superficial)
                    .last()
                    .map(|most| (lost_on, least..most + 1, 1.0)),
            );
        }
        defeats
    }

    fn defeat(&self, loser: Side, scores: BySide<u32>) -> Defeat {
        self.position.plan.rules.defeat(loser, scores, &self.position.strength(loser).track)
    }

    fn place(&self, side: Side, own: usize, enemy: usize) -> usize {
        if side == A { own * self.scores[D] + enemy } else { enemy * self.scores[D] + own }
    }
}

pub(super) fn count_lives(lives_to_spare: &mut LivesToSpare, defeat: Defeat, chance: f64) {
    if defeat.tier == Tier::Mortal {
        let lives = &mut lives_to_spare[defeat.loser];
        let every_npc = lives.len() - 1;
        lives[every_npc.min(defeat.lives_to_spare as usize)] += chance;
    }
}

/// The chances that a side's general passes, and fails, a rally at `ob`.
pub(super) fn rally(position: &Position, side: Side, ob: u32) -> (f64, f64) {
    let skill = position.general(side).rally;
    let successes = exact::pool(skill.die(), skill.exponent, 0);
    let (failing, passing) = successes.split_at(successes.len().min(ob as usize));
    (passing.iter().sum(), failing.iter().sum())
}

fn rallies(position: &Position, side: Side) -> [(f64, f64); 6] {
    std::array::from_fn(|tier| {
        let ob = position.plan.rules.tier(Tier::ALL[tier]).rally_ob;
        ob.map_or((0.0, 1.0), |ob| rally(position, side, position.general(side).rally_ob(ob)))
    })
}
