//! One battle of a war, from every state at once: its rolls, its bouts and its Dice of Fate.

use std::rc::Rc;

use super::aftermath::Aftermath;
use super::layer::{Layer, Layout};
use super::{STEPS_TO_FIND, Solver};
use crate::dice::exact::add_scaled;
use crate::games::clash::rules::advance::Ending;
use crate::games::clash::rules::help::{FightOutcome, Fighter};
use crate::games::clash::rules::muster::Muster;
use crate::games::clash::rules::outcomes::result;
use crate::games::clash::rules::state::WarState;
use crate::games::clash::solve::verdicts::Finish;
use crate::games::clash::solve::{endings_with_costs, fates, ways};
use crate::games::clash::walk::Position;
use crate::games::logic::Plain;
use crate::games::{Fingerprint, take_steps};
use crate::metric::{Bout, Side, Tier};

/// What a muster costs, in steps, and what each modifier adds to that.
const STEPS_TO_MUSTER: f64 = 2000.0;
const STEPS_FOR_A_MODIFIER: f64 = 200.0;

/// Every way that a battle's rolls can end, in order of their [results](Outcome::result).
pub(super) struct Battle(Vec<Outcome>);

struct Outcome {
    finish: Finish,
    ending: Ending<Plain>,
    risks: usize,
    chance: f64,
}

impl Outcome {
    /// Who lost, how badly, and whether they rallied.
    fn result(&self) -> (Option<(Side, Tier)>, bool) {
        (self.finish.defeat, self.finish.rallied)
    }
}

impl Solver<'_, '_> {
    pub(super) fn solve_battle(&mut self, position: &Position) -> Option<Battle> {
        let ways = ways(position, true);
        take_steps(ways.iter().map(|(_, way)| way.steps(true)).sum(), self.steps_left)?;
        let (endings, mut risks) = (endings_with_costs(position, ways), [None; 13]);
        let outcomes = endings.into_iter().map(|(finish, costs, chance)| {
            let known = &mut risks[finish.defeat.map_or(0, |(side, it)| Layout::defeat(side, it))];
            let risks =
                *known.get_or_insert_with(|| self.groups.risks_after(position, finish.defeat));
            let ending =
                Ending::new(&position.muster.strengths, finish.defeat, finish.rallied, costs);
            Outcome { finish, ending, risks, chance }
        });
        let mut outcomes: Vec<_> = outcomes.collect();
        outcomes.sort_by_key(Outcome::result);
        Some(Battle(outcomes))
    }

    /// Fights the next battle's rolls. Also returns the steps that went on battles not seen before.
    pub(super) fn fight_all(
        &mut self,
        states: &Layer<WarState<Plain>>,
    ) -> Option<(Layer<Aftermath>, f64)> {
        let each = STEPS_TO_MUSTER + STEPS_FOR_A_MODIFIER * self.plan.modifiers().count() as f64;
        take_steps(each * states.len() as f64, self.steps_left)?;
        let (mut aftermath, mut for_new_battles) = (Layer::new(self.layout.width), 0.0);
        for (state, row) in states.iter() {
            let Muster { strengths, fortunes, .. } = Muster::new(Plain, self.plan, state);
            let key = Fingerprint::of(&(strengths, fortunes));
            let battle = match self.battles.get(&key) {
                Some(known) => known.clone(),
                None => {
                    let (had, start) =
                        (*self.steps_left, Position::new(self.plan, *state, &mut |_, _| {}));
                    let battle = Rc::new(self.solve_battle(&start)?);
                    // Each outcome is kept to the end, so it counts for its memory too.
                    take_steps(STEPS_TO_FIND * 8.0 * battle.0.len() as f64, self.steps_left)?;
                    for_new_battles += had - *self.steps_left;
                    self.battles.insert(key, battle.clone());
                    battle
                }
            };
            self.fight(state, row, &battle, &mut aftermath)?;
        }
        Some((aftermath, for_new_battles))
    }

    pub(super) fn fight(
        &mut self,
        state: &WarState<Plain>,
        row: &[f64],
        battle: &Battle,
        aftermath: &mut Layer<Aftermath>,
    ) -> Option<()> {
        let number = state.fought as usize + 1;
        for alike in battle.0.chunk_by(|first, second| first.result() == second.result()) {
            let Outcome { finish, ending: Ending { ref tiers, scattered, .. }, risks, .. } =
                alike[0];
            let (winner, is_scattered) = (finish.winner(), finish.scatters());
            let chance = row[Layout::TOTAL] * alike.iter().map(|it| it.chance).sum::<f64>();
            if self.only_wins && (is_scattered || self.trim.ends_undecided_after(number)) {
                self.count_win(winner.filter(|_| is_scattered), chance);
                continue;
            } else if !self.given.allows_battle(number as u32, winner) {
                continue;
            }
            self.outcomes.battles[number - 1][result(winner)] += chance;
            let is_mortal = matches!(finish.defeat, Some((_, Tier::Mortal)));
            let mut after = Aftermath { state: *state, scattered, lives_to_spare: None, risks };
            after.state.take_result(Plain, self.plan, tiers);
            for Outcome { finish, ending, chance, .. } in alike {
                after.lives_to_spare = is_mortal.then_some(finish.lives_to_spare);
                after.state.take_costs(ending);
                self.trim.after_battle(&mut after.state, is_scattered);
                let sum = self.row_of(aftermath, &after)?;
                self.layout.add_battle(sum, row, finish.defeat, *chance);
            }
        }
        Some(())
    }

    /// Settles all that follows a battle's rolls, and gives the states that go on to the next. For
    /// the battle that was `under_way`, some of that may have happened already.
    pub(super) fn settle(
        &mut self,
        mut aftermath: Layer<Aftermath>,
        under_way: Option<&Position>,
    ) -> Option<Layer<WarState<Plain>>> {
        take_steps(aftermath.len() as f64 * self.groups.steps_to_thin(), self.steps_left)?;
        for index in 0..aftermath.len() {
            if let (&Aftermath { lives_to_spare: None, risks, .. }, row) = aftermath.at(index) {
                self.groups.thin(row, &self.layout, risks);
            }
        }
        for (side, army) in self.plan.armies.iter() {
            for (entry, fighter) in army.fighters() {
                self.bouts(&mut aftermath, (side, entry, fighter), under_way)?;
            }
        }
        for group in 0..self.groups.all.len() {
            if self.groups.all[group].axis.is_none() {
                self.dice_of_fate(&mut aftermath, group)?;
            }
        }
        self.close(&aftermath)
    }

    fn bouts(
        &mut self,
        aftermath: &mut Layer<Aftermath>,
        (side, entry, fighter): (Side, usize, Fighter),
        under_way: Option<&Position>,
    ) -> Option<()> {
        if under_way.is_some_and(|position| !position.is_yet_to_fight(side, entry)) {
            return Some(());
        }
        let rolled =
            under_way.map_or(Vec::new(), |position| fates::rolled_so_far(position, side, entry));
        let falls = fates::bloody_versus(fighter, &rolled)[Bout::Fallen as usize];
        self.split(aftermath, |_, after, ways| {
            if after.state.fallen[side].has(entry) {
                return;
            }
            let (mut stands, mut fallen) = (after.state, after.state);
            fallen.fallen[side].put(entry, true);
            let enemy = side.enemy();
            let fight = fighter.fight.filter(|it| !after.state.is_gone(Plain, enemy, it.opponent));
            if let Some(fight) = fight {
                let is_dead = fight.outcome == FightOutcome::Dead;
                (if is_dead { &mut stands.dead } else { &mut stands.captured })[enemy]
                    .put(fight.opponent, true);
            }
            let stays = fight.map_or(1.0 - falls, |fight| fight.chance.get());
            ways.extend([(stands, stays), (fallen, fight.map_or(falls, |it| it.chance.against()))]);
        })
    }

    /// For a group that is in the state. A Mortal defeat's are left until the sparing.
    fn dice_of_fate(&mut self, aftermath: &mut Layer<Aftermath>, index: usize) -> Option<()> {
        self.split(aftermath, |solver, after, ways| {
            let (group, mut state) = (&solver.groups.all[index], after.state);
            let toll = solver.groups.toll(after.risks, index, group.left(&after.state).count());
            let mut left = group.left(&after.state);
            for &chance in toll.iter().filter(|_| after.lives_to_spare.is_none()) {
                ways.push((state, chance));
                left.next().into_iter().for_each(|npc| state.dead[group.side].put(npc, true));
            }
        })
    }

    /// Shares each row out among the ways that `list` gives for it. With none, it stays as it is.
    fn split(
        &mut self,
        aftermath: &mut Layer<Aftermath>,
        list: impl Fn(&Self, &Aftermath, &mut Vec<(WarState<Plain>, f64)>),
    ) -> Option<()> {
        let (rows, mut ways) = (aftermath.take_rows(), Vec::new());
        take_steps((rows.len() + 60 * aftermath.len()) as f64, self.steps_left)?;
        for (index, row) in rows.chunks_exact(self.layout.width).enumerate() {
            let after = *aftermath.at(index).0;
            list(self, &after, &mut ways);
            ways.extend(ways.is_empty().then_some((after.state, 1.0)));
            for (state, chance) in ways.drain(..).filter(|&(_, it)| it * row[Layout::TOTAL] > 0.0) {
                let sum = match state == after.state {
                    true => aftermath.at(index).1,
                    false => self.row_of(aftermath, &Aftermath { state, ..after })?,
                };
                add_scaled(sum, row, chance);
            }
        }
        Some(())
    }
}
