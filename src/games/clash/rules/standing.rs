//! A war's state seen under one battle's overrides.

use super::general::Command;
use super::numbers::Rows;
use super::plan::Plan;
use super::situation::{BREACHED, Fortification, Situation};
use super::state::WarState;
use super::units::MAX_UNITS;
use crate::games::logic::Logic;
use crate::metric::{BySide, Side};

/// How things stand as a battle begins, or as it has left them. Conditions are judged by it.
pub(crate) struct Standing<'a, L: Logic> {
    pub(crate) on: L,
    pub(crate) plan: &'a Plan,
    pub(crate) state: &'a WarState<L>,
    /// Counted from the scenario's first, which is 1.
    pub(crate) battle: L::Int,
    /// Each stage that the battle can be in, by its index, with whether it is.
    pub(super) stages: Vec<(L::Bool, usize)>,
}

impl<'a, L: Logic> Standing<'a, L> {
    /// As the next battle begins.
    pub(crate) fn before_battle(on: L, plan: &'a Plan, state: &'a WarState<L>) -> Self {
        Self::new(on, plan, state, state.fought + on.number(1))
    }

    /// As the last battle has left things.
    pub(crate) fn after_battle(on: L, plan: &'a Plan, state: &'a WarState<L>) -> Self {
        Self::new(on, plan, state, state.fought)
    }

    fn new(on: L, plan: &'a Plan, state: &'a WarState<L>, battle: L::Int) -> Self {
        let (mut stages, range) = (Vec::new(), on.range(battle));
        let stage_of = |battle: i32| plan.forces.battles[battle as usize - 1];
        // Battles in a row that share a stage are told by their two ends.
        let mut first = *range.start();
        for last in range.clone() {
            if last == *range.end() || stage_of(last + 1) != stage_of(last) {
                let is_now = on.at_least(battle, first) & !on.at_least(battle, last + 1);
                stages.push((is_now, stage_of(last)));
                first = last + 1;
            }
        }
        Self { on, plan, state, battle, stages }
    }

    /// Each situation that a side can be in, with whether it is.
    pub(crate) fn situations(&self, side: Side) -> impl Iterator<Item = (L::Bool, &'a Situation)> {
        let all = &self.plan.forces.stages;
        self.stages.iter().map(move |&(is_now, stage)| (is_now, &all[stage][side]))
    }

    pub(crate) fn by_situation(&self, side: Side, value: impl Fn(&Situation) -> i32) -> L::Int {
        let cases = self.situations(side);
        self.on.select(cases.map(|(is_now, situation)| (is_now, self.on.number(value(situation)))))
    }

    pub(crate) fn is_in(&self, side: Side, test: impl Fn(&Situation) -> bool) -> L::Bool {
        self.on.at_least(self.by_situation(side, |situation| test(situation).into()), 1)
    }

    pub(crate) fn by_commander(&self, side: Side, value: impl Fn(&Command) -> i32) -> L::Int {
        let commands = &self.plan.forces.commands[side];
        self.on.look_up(self.state.commander[side], |general| value(&commands[general as usize]))
    }

    /// Whether the first general commands.
    pub(crate) fn is_under_first_general(&self, side: Side) -> L::Bool {
        self.on.equals(self.state.commander[side], 0)
    }

    /// A breach or a declared modifier, in this battle.
    pub(crate) fn flag(&self, side: Side, flag: usize) -> L::Bool {
        let given = self.is_in(side, |situation| situation.flags.has(flag));
        if !self.plan.forces.set_by_events[side].has(flag) {
            return given;
        }
        let is_pinned = self.is_in(side, |situation| situation.for_this_battle.has(flag));
        (is_pinned & given) | (!is_pinned & self.lasting_flag(side, flag))
    }

    /// A flag that events can set, with any `war.from` of this battle and without its `war.battle`.
    pub(super) fn lasting_flag(&self, side: Side, flag: usize) -> L::Bool {
        let is_reset = self.is_in(side, |situation| situation.from_this_battle.has(flag));
        let given = self.is_in(side, |situation| situation.lasting_flags.has(flag));
        (is_reset & given) | (!is_reset & self.on.has(&self.state.flags[side], flag))
    }

    /// Whether a side has a fortification that passes a test, breached or not.
    pub(crate) fn holds(&self, side: Side, test: impl Fn(&Fortification) -> bool) -> L::Bool {
        self.is_in(side, |situation| situation.fortification.as_ref().is_some_and(&test))
    }

    pub(crate) fn holds_unbreached(
        &self,
        side: Side,
        test: impl Fn(&Fortification) -> bool,
    ) -> L::Bool {
        self.holds(side, test) & !self.flag(side, BREACHED)
    }

    /// A side's count of a kind of unit, the resting included.
    pub(crate) fn units(&self, side: Side, kind: usize) -> L::Int {
        let given = self.by_situation(side, |situation| situation.units[kind] as i32);
        self.on.clamp(given + self.state.gained[side][kind], 0, MAX_UNITS)
    }

    /// After any losses. Armies with none given begin equal.
    pub(crate) fn troops(&self, side: Side) -> L::Log {
        let given = self.situations(side).map(|(is_now, situation)| (is_now, situation.troops.log));
        self.on.select_log(given) + self.state.share[side]
    }

    pub(crate) fn numbers(&self) -> Rows<L> {
        self.plan.forces.numbers.rows(self.on, BySide::new(|side| self.troops(side)))
    }
}
