//! All that a war carries from one battle to the next.

use super::plan::Plan;
use super::units::ByKind;
use crate::games::logic::{Bounds, Logic, Plain};
use crate::metric::{BySide, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WarState<L: Logic> {
    /// The scenario's battles that are over.
    pub(crate) fought: L::Int,
    /// Of its troops, after losses and events.
    pub(crate) share: BySide<L::Log>,
    pub(crate) wound_dice: BySide<L::Int>,
    /// Among the scenario's battles.
    pub(crate) wins: BySide<L::Int>,
    /// From 1 for Superficial, or 0 if it did not lose the last battle.
    pub(crate) last_tier: BySide<L::Int>,
    /// The index of the one in command among its generals.
    pub(crate) commander: BySide<L::Int>,
    /// What the one in command holds.
    pub(crate) fate: BySide<L::Int>,
    pub(crate) rerolls: BySide<L::Int>,
    /// Units that miss the next battle.
    pub(crate) resting: BySide<ByKind<L::Int>>,
    /// Units that events have added to whatever count is given.
    pub(crate) gained: BySide<ByKind<L::Int>>,
    pub(crate) dead: BySide<L::Set>,
    pub(crate) captured: BySide<L::Set>,
    /// Fighters, by their indices among the help.
    pub(crate) fallen: BySide<L::Set>,
    /// The flags that events can set, as they last stood.
    pub(crate) flags: BySide<L::Set>,
}

/// Every field of a state, by its type, in a fixed order.
pub(crate) struct Fields<'a, L: Logic> {
    pub(crate) counts: Vec<&'a mut L::Int>,
    pub(crate) logs: Vec<&'a mut L::Log>,
    pub(crate) sets: Vec<&'a mut L::Set>,
}

impl WarState<Plain> {
    /// The same state, for another kind of logic.
    pub(crate) fn lifted<L: Logic>(&self, on: L) -> WarState<L> {
        let count = |counts: BySide<i32>| BySide(counts.0.map(|count| on.number(count)));
        let by_kind = |counts: BySide<ByKind<i32>>| {
            BySide(counts.0.map(|counts| counts.map(|count| on.number(count))))
        };
        let set = |sets: BySide<_>| BySide(sets.0.map(|set| on.set(set)));
        WarState {
            fought: on.number(self.fought),
            share: BySide(self.share.0.map(|share| on.log(share))),
            wound_dice: count(self.wound_dice),
            wins: count(self.wins),
            last_tier: count(self.last_tier),
            commander: count(self.commander),
            fate: count(self.fate),
            rerolls: count(self.rerolls),
            resting: by_kind(self.resting),
            gained: by_kind(self.gained),
            dead: set(self.dead),
            captured: set(self.captured),
            fallen: set(self.fallen),
            flags: set(self.flags),
        }
    }
}

impl WarState<Bounds> {
    /// The least bounds that cover both.
    #[must_use]
    pub(crate) fn hull(mut self, mut other: Self) -> Self {
        let (own, other) = (self.fields(), other.fields());
        own.counts.into_iter().zip(other.counts).for_each(|(own, other)| *own = own.hull(*other));
        own.logs.into_iter().zip(other.logs).for_each(|(own, other)| *own = own.hull(*other));
        own.sets.into_iter().zip(other.sets).for_each(|(own, other)| *own = own.either(*other));
        self
    }
}

impl<L: Logic> WarState<L> {
    pub(crate) fn fields(&mut self) -> Fields<'_, L> {
        let Self {
            fought,
            share,
            wound_dice,
            wins,
            last_tier,
            commander,
            fate,
            rerolls,
            resting,
            gained,
            dead,
            captured,
            fallen,
            flags,
        } = self;
        let by_side = [wound_dice, wins, last_tier, commander, fate, rerolls];
        let by_kind = [resting, gained].into_iter().flat_map(|counts| counts.0.as_flattened_mut());
        let counts = by_side.into_iter().flat_map(|counts| &mut counts.0).chain(by_kind);
        Fields {
            counts: counts.chain([fought]).collect(),
            logs: share.0.iter_mut().collect(),
            sets: [dead, captured, fallen, flags]
                .into_iter()
                .flat_map(|sets| &mut sets.0)
                .collect(),
        }
    }

    /// Whether an NPC is dead or captured.
    pub(crate) fn is_gone(&self, on: L, side: Side, npc: usize) -> L::Bool {
        on.has(&self.dead[side], npc) | on.has(&self.captured[side], npc)
    }

    /// Whether a help entry's giver is neither dead, captured nor fallen.
    pub(crate) fn still_helps(&self, on: L, plan: &Plan, side: Side, entry: usize) -> L::Bool {
        let giver = plan.armies[side].help[entry].giver();
        !on.has(&self.fallen[side], entry) & !on.any(giver.map(|npc| self.is_gone(on, side, npc)))
    }

    /// Whether one of a side's generals is dead or captured.
    pub(crate) fn has_lost(&self, on: L, plan: &Plan, side: Side, general: usize) -> L::Bool {
        on.any(plan.armies[side].generals[general].npc.map(|npc| self.is_gone(on, side, npc)))
    }

    /// Whether nobody is left to command.
    pub(crate) fn is_leaderless(&self, on: L, plan: &Plan, side: Side) -> L::Bool {
        let generals = 0..plan.armies[side].generals.len();
        on.all(generals.map(|general| self.has_lost(on, plan, side, general)))
    }
}
