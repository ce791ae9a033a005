//! A checked battle or war: everything that its odds depend on.

use std::sync::{Arc, OnceLock};

use super::defeat::Rules;
use super::event::Event;
use super::facts::Meaning;
use super::general::{Command, General};
use super::help::{Fighter, Help, Link};
use super::keys::{Breach, Floor, Leaderless};
use super::modifier::Modifier;
use super::muster::Muster;
use super::numbers::NumbersTable;
use super::situation::Situation;
use super::state::WarState;
use super::track::TrackRules;
use super::units::ByKind;
use crate::games::condition::{Asked, Condition};
use crate::games::logic::{BitSet, Plain};
use crate::metric::{BySide, Side};

#[derive(Debug)]
pub(crate) struct Plan {
    pub(crate) rules: Rules,
    pub(crate) armies: BySide<Army>,
    /// An engine knows these only through a [`Muster`].
    pub(crate) forces: Forces,
    /// The logarithm of the share of its troops that the loser keeps, and the winner, by tier.
    pub(crate) troops_kept: [[i64; 2]; 6],
    /// Absent for a single battle.
    pub(crate) war: Option<War>,
    pub(crate) start: WarState<Plain>,
    pub(super) first_muster: OnceLock<Arc<Muster<Plain>>>,
}

/// What a side brings to every battle.
#[derive(Debug, Hash)]
pub(crate) struct Army {
    /// The general, then any successor.
    pub(crate) generals: Vec<General>,
    pub(crate) npcs: usize,
    pub(crate) help: Vec<Help>,
    /// In the first battle, the resting included.
    pub(crate) first_units: ByKind,
}

/// All that goes into the armies' strengths.
#[derive(Debug, Hash)]
pub(crate) struct Forces {
    pub(crate) numbers: NumbersTable,
    pub(crate) breach: Breach,
    pub(crate) floor: Floor,
    pub(crate) track: TrackRules,
    /// For each of an army's generals.
    pub(crate) commands: BySide<Vec<Command>>,
    /// Those that a side can ever have, in order.
    pub(crate) modifiers: BySide<Vec<Modifier>>,
    /// Each different pair of situations that a battle has.
    pub(crate) stages: Vec<BySide<Situation>>,
    /// The stage of each battle.
    pub(crate) battles: Vec<usize>,
    pub(crate) set_by_events: BySide<BitSet>,
    pub(crate) before: EarlierBattles,
}

/// What conditions count from, where a scenario carries on from another.
#[derive(Debug, Default, Hash)]
pub(crate) struct EarlierBattles {
    pub(crate) fought: i32,
    pub(crate) wins: BySide<i32>,
    pub(crate) npcs_lost: BySide<i32>,
}

#[derive(Debug, Hash)]
pub(crate) struct War {
    pub(crate) leaderless: Leaderless,
    pub(crate) events: Vec<Event>,
}

/// Which roll a side is making.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Round {
    First,
    /// A refight, after this side won the last roll.
    AfterWin,
    /// A refight, after this side lost the last roll.
    AfterLoss,
}

/// The kinds of roll that `lasts` tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    FirstRoll,
    Refight,
}

impl Round {
    pub(crate) const ALL: [Self; 3] = [Self::First, Self::AfterWin, Self::AfterLoss];

    /// For `side`, given who lost the battle's last roll, if it has had one.
    pub(crate) fn of(side: Side, last_loser: Option<Side>) -> Self {
        match last_loser {
            None => Self::First,
            Some(loser) if loser == side => Self::AfterLoss,
            Some(_) => Self::AfterWin,
        }
    }

    pub(crate) fn phase(self) -> Phase {
        if self == Self::First { Phase::FirstRoll } else { Phase::Refight }
    }
}

impl Phase {
    pub(crate) const ALL: [Self; 2] = [Self::FirstRoll, Self::Refight];
}

impl Plan {
    /// That of its first battle.
    pub(crate) fn first_muster(&self) -> &Arc<Muster<Plain>> {
        self.first_muster.get_or_init(|| Muster::new(Plain, self, &self.start).into())
    }

    /// Absent for a single battle.
    pub(crate) fn max_battles(&self) -> Option<u32> {
        self.war.as_ref().map(|_| self.forces.battles.len() as u32)
    }

    pub(crate) fn events(&self) -> &[Event] {
        self.war.as_ref().map_or(&[], |war| &war.events)
    }

    /// The rounds that its battles can have.
    pub(crate) fn rounds(&self) -> &'static [Round] {
        &Round::ALL[..if self.rules.refights > 0 { 3 } else { 1 }]
    }

    /// A side's situation in a battle, counted from 1.
    pub(crate) fn situation(&self, battle: u32, side: Side) -> &Situation {
        &self.forces.stages[self.forces.battles[battle as usize - 1]][side]
    }

    /// Whether a battle or an event can change anybody's troops.
    pub(crate) fn has_losses(&self) -> bool {
        self.troops_kept != [[0; 2]; 6] || self.events_change_troops()
    }

    pub(super) fn events_change_troops(&self) -> bool {
        let changes = |side| self.events().iter().flat_map(move |event| event.changes_to(side));
        Side::BOTH.into_iter().flat_map(changes).any(|change| change.troops != 0)
    }

    /// Every condition of a modifier or an event, with the side that is its `own`.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = (Side, &Condition<Meaning>)> {
        let modifiers = self.modifiers().map(|(own, modifier)| (own, &modifier.trigger.conditions));
        let events = self.events().iter();
        let events =
            events.flat_map(|event| event.sides().map(move |own| (own, &event.conditions)));
        modifiers.chain(events).flat_map(|(own, conditions)| {
            conditions.0.iter().map(move |clause| (own, &clause.condition))
        })
    }

    /// Every fact that a rule turns on, with the side that it is about.
    pub(crate) fn facts_read(&self) -> impl Iterator<Item = (Side, Meaning)> {
        let about = |own, asked: &Asked<Meaning>| (asked.side(own), asked.fact.meaning);
        let counted_by = self
            .modifiers()
            .filter_map(move |(own, modifier)| Some(about(own, &modifier.trigger.per.as_ref()?.0)));
        self.conditions()
            .flat_map(move |(own, condition)| condition.asked().map(move |asked| about(own, asked)))
            .chain(counted_by)
    }

    /// Each side's modifiers, with that side.
    pub(crate) fn modifiers(&self) -> impl Iterator<Item = (Side, &Modifier)> {
        let sides = self.forces.modifiers.iter();
        sides.flat_map(|(own, modifiers)| modifiers.iter().map(move |modifier| (own, modifier)))
    }
}

impl Army {
    /// Each linked test, with its index among the help.
    pub(crate) fn links(&self) -> impl Iterator<Item = (usize, Link)> {
        self.help.iter().enumerate().filter_map(|(entry, help)| match *help {
            Help::Link { test, .. } => Some((entry, test)),
            _ => None,
        })
    }

    /// Each fighter, with their index among the help.
    pub(crate) fn fighters(&self) -> impl Iterator<Item = (usize, Fighter)> {
        self.help.iter().enumerate().filter_map(|(entry, help)| match *help {
            Help::Fighter(fighter) => Some((entry, fighter)),
            _ => None,
        })
    }
}
