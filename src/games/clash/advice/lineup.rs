//! One side as a battle begins, with the names that sheets and stories give its parts.

use crate::games::clash::Clash;
use crate::games::clash::rules::general::{CharacterSheet, General};
use crate::games::clash::rules::muster::Reckoning;
use crate::games::clash::rules::plan::{Plan, Round};
use crate::games::clash::rules::situation::{BREACHED, Situation};
use crate::games::clash::rules::state::WarState;
use crate::games::clash::rules::track::Track;
use crate::games::clash::rules::units::DRAGONS;
use crate::games::logic::{Plain, log};
use crate::metric::Side;
use crate::text::words::{Word, counted, grouped, heading, percent};

pub(crate) struct Lineup<'a> {
    pub(super) clash: &'a Clash,
    pub(super) plan: &'a Plan,
    pub(super) state: &'a WarState<Plain>,
    pub(super) reckoning: Reckoning<'a, Plain>,
    pub(super) side: Side,
}

impl Clash {
    /// As the battle after `state` begins.
    pub(crate) fn lineup<'a>(&'a self, state: &'a WarState<Plain>, side: Side) -> Lineup<'a> {
        let reckoning = Reckoning::new(Plain, &self.plan, state);
        Lineup { clash: self, plan: &self.plan, state, reckoning, side }
    }

    pub(crate) fn name(&self, side: Side) -> String {
        self.rosters[side].name.as_deref().map_or_else(|| heading(side.word()), String::from)
    }

    /// A help entry by its key and kind: `Speech (orate)`.
    pub(crate) fn help_label(&self, side: Side, entry: usize) -> String {
        let (key, kind) = &self.rosters[side].help[entry];
        format!("{key} ({kind})")
    }

    pub(crate) fn units_label(&self, kind: usize) -> String {
        self.unit_kinds[kind].replace('_', " ")
    }

    /// "1 dragon", "2 elephants".
    pub(crate) fn counted_units(&self, kind: usize, count: u32) -> String {
        let label = self.units_label(kind);
        counted(count, if label == DRAGONS { "dragon" } else { &label }, &label)
    }

    pub(crate) fn flag_key(&self, flag: usize) -> &str {
        if flag == BREACHED { "breached" } else { &self.modifier_keys[flag] }
    }
}

impl<'a> Lineup<'a> {
    pub(crate) fn steadfastness(&self) -> i32 {
        self.reckoning.steadfastness(self.side)
    }

    /// The resting included.
    pub(crate) fn units(&self, kind: usize) -> u32 {
        self.reckoning.standing.units(self.side, kind) as u32
    }

    /// "5,400 troops left of 6,000". `None` if it has all that it began with.
    pub(crate) fn troops_left(&self) -> Option<String> {
        let share = Some(self.state.share[self.side]).filter(|share| share.abs() > log::SLACK)?;
        Some(match self.situation(self.side).troops.given {
            Some(given) => {
                let left = (f64::from(given) * log::amount(share)).round().max(1.0);
                format!("{} troops left of {}", grouped(left as i128), grouped(given))
            }
            None => format!("{} of its troops left", percent(log::amount(share))),
        })
    }

    /// The sheet of the one in command.
    pub(super) fn character(&self) -> &'a CharacterSheet {
        &self.clash.rosters[self.side].generals[self.state.commander[self.side] as usize]
    }

    pub(super) fn general(&self, side: Side) -> &'a General {
        &self.plan.armies[side].generals[self.state.commander[side] as usize]
    }

    pub(super) fn situation(&self, side: Side) -> &'a Situation {
        self.plan.situation(self.state.fought as u32 + 1, side)
    }

    pub(super) fn track(&self) -> Track {
        self.plan.forces.track.at(self.steadfastness())
    }

    /// On the first roll, with all of its helping dice.
    pub(super) fn first_pool(&self) -> i32 {
        let help = self.plan.armies[self.side].help.iter().map(|help| help.helping_dice());
        self.reckoning.pools(self.side)[Round::First as usize] + help.sum::<i32>()
    }

    /// Each kind of unit that it has, with how many are fit and how many resting.
    pub(super) fn kinds_of_unit(&self) -> impl Iterator<Item = (usize, u32, u32)> {
        (0..self.plan.rules.units.len()).filter(|&kind| self.units(kind) > 0).map(|kind| {
            let resting = self.units(kind).min(self.state.resting[self.side][kind] as u32);
            (kind, self.units(kind) - resting, resting)
        })
    }
}
