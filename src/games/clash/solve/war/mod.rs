//! Exact odds for a whole war: the chances of its states, stepped forward battle by battle.
//!
//! A state keeps only what some rule will read (`trim`). What is merely counted rides along with it,
//! as a row of chances (`layer`): the battles won, and the deaths among NPCs whom nothing depends on
//! (`npcs`). Sparing follows only a Mortal defeat, which ends a war, so it is done last (`deaths`).
//!
//! How many states a war has is hard to foresee, so it is tried within a budget of steps.

mod aftermath;
mod deaths;
mod layer;
mod npcs;
mod step;
mod trim;

use std::collections::HashMap;
use std::rc::Rc;

use foldhash::fast::FixedState;

use crate::dice::exact::{add_scaled, mark_certainty};
use crate::games::clash::rules::advance::ByEvent;
use crate::games::clash::rules::given::Given;
use crate::games::clash::rules::outcomes::{WarOutcomes, result};
use crate::games::clash::rules::plan::Plan;
use crate::games::clash::rules::state::WarState;
use crate::games::clash::walk::{Ask, Position};
use crate::games::logic::Plain;
use crate::games::{Extent, Fingerprint, take_steps};
use crate::metric::{BySide, Side};
use aftermath::Aftermath;
use deaths::LastFates;
use layer::{Layer, Layout};
use npcs::Groups;
use step::Battle;
use trim::Trim;

/// What finding one state among the others costs, in steps.
const STEPS_TO_FIND: f64 = 250.0;
/// No layer of states may take more memory than this.
const MOST_BYTES: usize = 96 << 20;
/// The battles after which the states are taken to go on growing as they just have.
const SETTLING_BATTLES: u32 = 4;

struct Solver<'a, 's> {
    plan: &'a Plan,
    given: Given,
    /// Whether only who wins is wanted, so that nothing else need be followed.
    only_wins: bool,
    groups: Groups,
    layout: Layout,
    trim: Trim,
    /// How the battle ends, for each different muster.
    battles: HashMap<Fingerprint, Rc<Battle>, FixedState>,
    outcomes: WarOutcomes<f64>,
    /// The NPCs of the wars that are over.
    ended: Layer<LastFates>,
    steps_left: &'s mut f64,
}

/// The war's metrics from `position`, which must still have a question. Each is the chance of the
/// metric and of what is `given` together. `None` if the steps would run out.
pub(super) fn solve(
    position: &Position,
    extent: Extent,
    given: Given,
    steps_left: &mut f64,
) -> Option<WarOutcomes<f64>> {
    let (plan, only_wins) = (position.plan, extent == Extent::WarWins);
    let (groups, battles) = (Groups::new(position, only_wins), plan.max_battles()?);
    let layout = match only_wins {
        true => Layout::default(),
        false => Layout::new(battles as usize, groups.table_sizes(MOST_BYTES / 1024)?),
    };
    let mut solver = Solver {
        plan,
        given,
        only_wins,
        groups,
        trim: Trim::new(plan),
        battles: HashMap::default(),
        outcomes: WarOutcomes::new(plan, 0.0)?,
        ended: Layer::new(layout.width),
        layout,
        steps_left,
    };
    let (mut states, mut before) = (solver.first_step(position)?, 0.0);
    for battle in position.battle + 1..=battles {
        let had = *solver.steps_left;
        let (aftermath, for_new_battles) = solver.fight_all(&states)?;
        drop(states);
        states = solver.settle(aftermath, None)?;
        // A war that is out of reach is given up as soon as that is plain.
        let (took, to_come) =
            (had - *solver.steps_left - for_new_battles, f64::from(battles - battle));
        let growth = if battle >= position.battle + SETTLING_BATTLES { took - before } else { 0.0 };
        let ahead = to_come * (took + growth.max(0.0) * (to_come + 1.0) / 2.0);
        if !states.is_empty() && ahead > *solver.steps_left {
            return None;
        }
        before = took;
    }
    solver.finish(position)
}

impl Solver<'_, '_> {
    /// Plays out the battle under way, wherever in it `position` is.
    fn first_step(&mut self, position: &Position) -> Option<Layer<WarState<Plain>>> {
        let mut row = vec![0.0; self.layout.width];
        self.layout.start(&mut row, position.war.wins);
        let Some((asked, Ask::Event { event: next })) = position.next else {
            let (battle, mut aftermath) = (self.solve_battle(position)?, Layer::new(row.len()));
            self.fight(&position.war, &row, &battle, &mut aftermath)?;
            return self.settle(aftermath, Some(position));
        };
        if let Some((loser, tier)) = position.loser_and_tier().filter(|_| !self.only_wins) {
            row[Layout::defeat(loser, tier)] = 1.0;
        }
        let (mut states, is_drawn) =
            (Layer::new(row.len()), |event, side| (event, side) < (next, asked));
        self.draw_events(
            &position.war,
            BySide::default(),
            position.events(),
            &is_drawn,
            &row,
            &mut states,
        )?;
        Some(states)
    }

    /// Succession and events, for every way that the characters' fates have fallen.
    fn close(&mut self, aftermath: &Layer<Aftermath>) -> Option<Layer<WarState<Plain>>> {
        let mut states = Layer::new(self.layout.width);
        for (after, row) in aftermath.iter() {
            let mut state = after.state;
            state.pass_command(Plain, self.plan);
            let lost = state.lost(Plain, self.plan, after.scattered);
            if after.lives_to_spare.is_some() {
                self.end(
                    &state,
                    Side::BOTH.into_iter().find(|&it| !lost[it]),
                    Some(after),
                    row,
                    1.0,
                )?;
            } else {
                let due = state.events_due(Plain, self.plan, lost);
                self.draw_events(&state, lost, due, &|_, _| false, row, &mut states)?;
            }
        }
        Some(states)
    }

    /// Follows every way that the events which are `due` can fall, but for those that are drawn.
    fn draw_events(
        &mut self,
        state: &WarState<Plain>,
        lost: BySide<bool>,
        mut due: ByEvent<Plain>,
        is_drawn: &dyn Fn(usize, Side) -> bool,
        row: &[f64],
        states: &mut Layer<WarState<Plain>>,
    ) -> Option<()> {
        let events = self.plan.events();
        let open: Vec<_> = (0..events.len())
            .flat_map(|event| Side::BOTH.map(|side| (event, side)))
            .filter(|&(it, side)| {
                due[it][side] && events[it].chance.can_fail() && !is_drawn(it, side)
            })
            .collect();
        let ways = 1_u64.checked_shl(open.len() as u32)?;
        take_steps(ways as f64 * STEPS_TO_FIND * events.len() as f64, self.steps_left)?;
        for way in 0..ways {
            let (mut next, mut chance) = (*state, 1.0);
            for (bit, &(event, side)) in open.iter().enumerate() {
                due[event][side] = way >> bit & 1 == 1;
                let happens = events[event].chance;
                chance *= if due[event][side] { happens.get() } else { happens.against() };
            }
            let verdict = next.take_events(Plain, self.plan, lost, &due);
            if verdict.is_over {
                self.end(&next, verdict.winner(), None, row, chance)?;
            } else {
                self.trim.before_battle(self.plan, &mut next);
                add_scaled(self.row_of(states, &next)?, row, chance);
            }
        }
        Some(())
    }

    /// Counts wars that are over. After a Mortal defeat, the Dice of Fate are yet to be rolled.
    fn end(
        &mut self,
        state: &WarState<Plain>,
        winner: Option<Side>,
        mortal: Option<&Aftermath>,
        row: &[f64],
        chance: f64,
    ) -> Option<()> {
        if self.only_wins {
            self.count_win(winner, row[Layout::TOTAL] * chance);
            return Some(());
        }
        take_steps(STEPS_TO_FIND + 2.0 * row.len() as f64, self.steps_left)?;
        if self.given.allows_end(state.fought as u32, winner) {
            self.outcomes.count_end(state, winner, row[Layout::TOTAL] * chance);
            self.layout.count(row, chance, &mut self.outcomes);
            add_scaled(self.ended.row_of(&LastFates::new(self.plan, state, mortal)), row, chance);
        }
        (self.ended.bytes() <= MOST_BYTES).then_some(())
    }

    fn count_win(&mut self, winner: Option<Side>, chance: f64) {
        let WarOutcomes { win, undecided, .. } = &mut self.outcomes;
        *winner.map_or(undecided, |side| &mut win[side]) += chance;
    }

    /// A key's row in a layer, if the steps and the memory allow.
    fn row_of<'l, K: Copy + std::hash::Hash + Eq>(
        &mut self,
        layer: &'l mut Layer<K>,
        key: &K,
    ) -> Option<&'l mut [f64]> {
        take_steps(STEPS_TO_FIND + self.layout.width as f64, self.steps_left)?;
        (layer.bytes() <= MOST_BYTES).then(|| layer.row_of(key))
    }

    fn finish(self, start: &Position) -> Option<WarOutcomes<f64>> {
        take_steps(self.ended.len() as f64 * self.groups.steps_to_count(), self.steps_left)?;
        let mut war = self.outcomes;
        let BySide([attacker, defender]) = &mut war.win;
        mark_certainty([attacker, defender, &mut war.undecided]);
        if self.only_wins {
            return Some(war);
        }
        war.npcs = deaths::count(self.plan, &self.groups, &self.layout, &self.ended);
        let total: f64 = war.length.iter().sum();
        for (results, winner) in war.battles.iter_mut().zip(start.winners()) {
            results[result(winner)] = total;
        }
        mark_certainty(war.tiers.0.as_flattened_mut());
        mark_certainty(war.win_in.0.iter_mut().flatten());
        war.battles.iter_mut().for_each(mark_certainty);
        let counts = war.battles_won.0.iter_mut().chain(&mut war.troops_left.0);
        counts.chain([&mut war.length]).for_each(mark_certainty);
        Some(war)
    }
}
