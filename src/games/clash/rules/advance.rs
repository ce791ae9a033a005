//! Step 7: from the end of one battle to the start of the next. Losses come first, then
//! succession, then events.

use std::sync::LazyLock;

use super::artha::Artha;
use super::event::Event;
use super::help::FightOutcome;
use super::keys::Leaderless;
use super::muster::Strength;
use super::plan::Plan;
use super::standing::Standing;
use super::state::WarState;
use super::units::{ByKind, KINDS, MAX_UNITS};
use crate::dice::Chance;
use crate::games::logic::{Bounds, Logic, Maybe, Plain, Span, log};
use crate::metric::{BySide, Side, Tier};
use crate::text::words::Word;

/// The logarithms of 10%, 20%, and so on up to 100%.
pub(super) static TENTHS: LazyLock<[i64; 10]> =
    LazyLock::new(|| std::array::from_fn(|less| log::of((less + 1) as f64 / 10.0)));

/// How a battle ended, but for the characters' fates, which an engine writes into the state.
#[derive(Clone, Copy)]
pub(crate) struct Ending<L: Logic> {
    /// By the side that lost. At most one of them holds.
    pub(crate) tiers: BySide<[L::Bool; 6]>,
    pub(crate) scattered: BySide<L::Bool>,
    pub(crate) wounded: BySide<ByKind<L::Int>>,
    /// What the one in command has left.
    pub(crate) fate: BySide<L::Int>,
    pub(crate) rerolls: BySide<L::Int>,
}

/// What a battle's rolls cost a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cost {
    pub(crate) wounded: ByKind,
    pub(crate) spent: Artha,
}

/// How a war stands after a battle.
#[derive(Clone, Copy)]
pub(crate) struct Verdict<L: Logic> {
    pub(crate) is_over: L::Bool,
    pub(crate) won: BySide<L::Bool>,
}

/// For each event, the sides that it is due for, or happens for.
pub(crate) type ByEvent<L> = Vec<BySide<<L as Logic>::Bool>>;

impl<L: Logic> WarState<L> {
    /// Carries a battle over. `draw` says whether something that is due, and has a chance, happens.
    pub(crate) fn advance(
        &mut self,
        on: L,
        plan: &Plan,
        ending: &Ending<L>,
        mut draw: impl FnMut(L::Bool, Chance) -> L::Bool,
    ) -> Verdict<L> {
        self.take_losses(on, plan, ending);
        self.pass_command(on, plan);
        let lost = self.lost(on, plan, ending.scattered);
        let mut happens = self.events_due(on, plan, lost);
        for (sides, event) in happens.iter_mut().zip(plan.events()) {
            event.sides().for_each(|own| sides[own] = draw(sides[own], event.chance));
        }
        self.take_events(on, plan, lost, &happens)
    }

    pub(crate) fn take_losses(&mut self, on: L, plan: &Plan, ending: &Ending<L>) {
        self.take_result(on, plan, &ending.tiers);
        self.take_costs(ending);
    }

    /// What follows from a battle's ending in one of these `tiers`, or in none.
    pub(crate) fn take_result(&mut self, on: L, plan: &Plan, tiers: &BySide<[L::Bool; 6]>) {
        let has_lost = BySide::new(|side| on.any(tiers[side]));
        let is_draw = !on.any(has_lost.0);
        for side in Side::BOTH {
            let by_tier = |value: &dyn Fn(Tier) -> i32| {
                let tiers = tiers[side].into_iter().zip(Tier::ALL.iter().map(|&it| value(it)));
                let cases = tiers.chain([(!has_lost[side], 0)]);
                on.select(cases.map(|(holds, value)| (holds, on.number(value))))
            };
            let kept = |loser: Side, role: usize| {
                tiers[loser].iter().zip(&plan.troops_kept).map(move |(&is, kept)| (is, kept[role]))
            };
            let kept = kept(side, 0).chain(kept(side.enemy(), 1)).chain([(is_draw, 0)]);
            self.share[side] = self.share[side] + on.select_log(kept);
            self.wound_dice[side] =
                self.wound_dice[side] + by_tier(&|tier| plan.rules.tier(tier).wound_dice as i32);
            self.wins[side] = self.wins[side] + on.when(has_lost[side.enemy()], 1);
            self.last_tier[side] = by_tier(&|tier| tier as i32 + 1);
        }
        self.fought = self.fought + on.number(1);
    }

    /// The units that a battle wounded, and the Artha that it left.
    pub(crate) fn take_costs(&mut self, ending: &Ending<L>) {
        (self.resting, self.fate, self.rerolls) = (ending.wounded, ending.fate, ending.rerolls);
    }

    /// A successor takes over from a general who is lost, with their own Artha. With nobody left,
    /// the last general's numbers stand.
    pub(crate) fn pass_command(&mut self, on: L, plan: &Plan) {
        for side in Side::BOTH {
            let [_, successor] = &plan.armies[side].generals[..] else { continue };
            let succeeds = on.equals(self.commander[side], 0)
                & self.has_lost(on, plan, side, 0)
                & !self.has_lost(on, plan, side, 1);
            let becomes = |now, value: u32| on.choose(succeeds, on.number(value as i32), now);
            self.commander[side] = becomes(self.commander[side], 1);
            self.fate[side] = becomes(self.fate[side], successor.artha.fate);
            self.rerolls[side] = becomes(self.rerolls[side], successor.artha.rerolls);
        }
    }

    /// Who has lost the war before any event: by being scattered, or else by being leaderless.
    pub(crate) fn lost(&self, on: L, plan: &Plan, scattered: BySide<L::Bool>) -> BySide<L::Bool> {
        let must_be_led = plan.war.as_ref().is_some_and(|war| war.leaderless == Leaderless::Loses);
        let is_tested = on.truth(must_be_led) & !on.any(scattered.0);
        BySide::new(|side| scattered[side] | (is_tested & self.is_leaderless(on, plan, side)))
    }

    /// The events whose conditions allow them. There are none once a side has `lost`.
    pub(crate) fn events_due(&self, on: L, plan: &Plan, lost: BySide<L::Bool>) -> ByEvent<L> {
        if plan.events().is_empty() {
            return Vec::new();
        }
        let (standing, goes_on) = (Standing::after_battle(on, plan, self), !on.any(lost.0));
        let is_due = |event: &Event, own| match event.is_for[own] && event.chance.can_happen() {
            true => goes_on & event.conditions.allow(&standing, own),
            false => on.truth(false),
        };
        plan.events().iter().map(|event| BySide::new(|own| is_due(event, own))).collect()
    }

    /// Applies the events that happen, and says how the war then stands.
    pub(crate) fn take_events(
        &mut self,
        on: L,
        plan: &Plan,
        mut lost: BySide<L::Bool>,
        happens: &[BySide<L::Bool>],
    ) -> Verdict<L> {
        if !happens.is_empty() {
            let before = *self;
            let standing = Standing::after_battle(on, plan, &before);
            for side in Side::BOTH {
                lost[side] = lost[side] | self.change(&standing, side, happens);
            }
        }
        let is_last = on.at_least(self.fought, plan.forces.battles.len() as i32);
        Verdict {
            is_over: on.any(lost.0) | is_last,
            won: BySide::new(|side| lost[side.enemy()] & !lost[side]),
        }
    }

    /// Makes the events' changes to one side. Returns whether they lose it the war.
    fn change(&mut self, before: &Standing<L>, side: Side, happens: &[BySide<L::Bool>]) -> L::Bool {
        let (on, plan) = (before.on, before.plan);
        let changes = || {
            plan.events().iter().zip(happens).flat_map(|(event, sides)| {
                event.sides().map(|own| (sides[own], event.change(own, side)))
            })
        };
        for flag in plan.forces.set_by_events[side].iter() {
            on.put(&mut self.flags[side], flag, before.lasting_flag(side, flag));
        }
        for (happens, change) in changes() {
            self.share[side] =
                self.share[side] + on.select_log([(happens, change.troops), (!happens, 0)]);
            for &(flag, value) in &change.flags {
                let was = on.has(&self.flags[side], flag);
                on.put(
                    &mut self.flags[side],
                    flag,
                    if value { was | happens } else { was & !happens },
                );
            }
        }
        let wounds = on.sum(changes().map(|(happens, change)| on.when(happens, change.wound_dice)));
        self.wound_dice[side] = on.no_less_than(self.wound_dice[side] + wounds, 0);
        for kind in (0..KINDS).filter(|&kind| changes().any(|(_, it)| it.units[kind] != 0)) {
            let added = on.sum(changes().map(|(happens, it)| on.when(happens, it.units[kind])));
            let count = before.units(side, kind);
            let gained = self.gained[side][kind] + on.clamp(count + added, 0, MAX_UNITS) + -count;
            // It is within these already, which bounds cannot tell from its parts.
            self.gained[side][kind] = on.clamp(gained, -MAX_UNITS, MAX_UNITS);
        }
        on.any(changes().map(|(happens, change)| happens & on.truth(change.loses_war)))
    }

    /// Whether a side has at least 10% of its troops left, at least 20%, and so on up to 100%.
    pub(crate) fn has_tenths_left(&self, on: L, side: Side) -> impl Iterator<Item = L::Bool> {
        TENTHS.iter().map(move |&tenths| on.log_at_least(self.share[side], tenths))
    }
}

impl Ending<Plain> {
    /// For a battle with this loser and tier, or none, that costs the two sides so much.
    pub(crate) fn new(
        strengths: &BySide<Strength<Plain>>,
        defeat: Option<(Side, Tier)>,
        rallied: bool,
        costs: BySide<Cost>,
    ) -> Self {
        Self {
            tiers: BySide::new(|side| {
                std::array::from_fn(|it| defeat == Some((side, Tier::ALL[it])))
            }),
            scattered: BySide::new(|side| {
                !rallied && defeat.is_some_and(|(loser, _)| loser == side)
            }),
            wounded: BySide::new(|side| costs[side].wounded.map(|count| count as i32)),
            fate: BySide::new(|side| strengths[side].fate - costs[side].spent.fate as i32),
            rerolls: BySide::new(|side| strengths[side].rerolls - costs[side].spent.rerolls as i32),
        }
    }
}

impl Cost {
    #[must_use]
    pub(crate) fn plus(self, more: Self) -> Self {
        let wounded = std::array::from_fn(|kind| self.wounded[kind] + more.wounded[kind]);
        Self { wounded, spent: self.spent.plus(more.spent) }
    }
}

impl Verdict<Plain> {
    pub(crate) fn winner(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.won[side])
    }
}

impl Plan {
    /// Bounds on how things can stand as each battle begins.
    pub(crate) fn bounds(&self) -> impl Iterator<Item = WarState<Bounds>> {
        let mut state = self.start.lifted(Bounds);
        (0..self.forces.battles.len()).map(move |battle| {
            if battle > 0 {
                let ending = self.any_ending(&mut state);
                let draw = |due: Maybe, chance: Chance| match chance.can_fail() {
                    true => due & Maybe::EITHER,
                    false => due,
                };
                state.advance(Bounds, self, &ending, draw);
            }
            state
        })
    }

    /// Bounds on any ending that scatters nobody. The characters' fates go into `state`.
    pub(crate) fn any_ending(&self, state: &mut WarState<Bounds>) -> Ending<Bounds> {
        let up_to = |most: Span<i32>| Span { least: 0, most: most.most };
        let standing = Standing::before_battle(Bounds, self, state);
        let at_risk = |side, kind: usize| match self.rules.units.get(kind) {
            Some(units) if units.can_be_wounded => up_to(standing.units(side, kind)),
            _ => Span::only(0),
        };
        let wounded = BySide::new(|side| std::array::from_fn(|kind| at_risk(side, kind)));
        for (side, army) in self.armies.iter() {
            (0..army.npcs).for_each(|npc| state.dead[side].most.put(npc, true));
            for (entry, fighter) in army.fighters() {
                state.fallen[side].most.put(entry, true);
                if let Some(fight) = fighter.fight.filter(|it| it.outcome == FightOutcome::Captured)
                {
                    state.captured[side.enemy()].most.put(fight.opponent, true);
                }
            }
        }
        let can_be = |tier| Span { least: false, most: tier != Tier::Mortal as usize };
        Ending {
            tiers: BySide([std::array::from_fn(can_be); 2]),
            scattered: BySide([Span::only(false); 2]),
            wounded,
            fate: BySide(state.fate.0.map(up_to)),
            rerolls: BySide(state.rerolls.0.map(up_to)),
        }
    }
}
