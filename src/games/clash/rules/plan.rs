//! A checked battle or war: everything that its odds depend on, and nothing else.

use super::defeat::{Defeat, Rules, Spare};
use super::help::{Fighter, Help, Link};
use super::pool::Footing;
use super::track::Track;
use crate::dice::{Ability, Die};
use crate::metric::{BySide, Side};

#[derive(Debug, Hash)]
pub(crate) struct Plan {
    pub(crate) rules: Rules,
    pub(crate) hosts: BySide<Host>,
    /// The scenario as it stands, then each battle of a war that has overrides.
    pub(crate) stages: Vec<Stage>,
    /// Absent for a single battle.
    pub(crate) max_battles: Option<u32>,
}

#[derive(Debug, Hash)]
pub(crate) struct Stage {
    /// The one battle that this stage is for, or `None` for all others.
    pub(crate) battle: Option<u32>,
    pub(crate) footings: BySide<Footing>,
}

/// What a side brings to every battle.
#[derive(Debug, Hash)]
pub(crate) struct Host {
    pub(crate) strategy: Ability,
    pub(crate) open_ended: bool,
    pub(crate) spare: Spare,
    pub(crate) track: Track,
    pub(crate) dragons: u32,
    pub(crate) npcs: usize,
    pub(crate) help: Vec<Help>,
}

impl Plan {
    /// The place in `stages` of a battle, counted from 1.
    pub(crate) fn stage_of(&self, battle: u32) -> usize {
        self.stages.iter().position(|stage| stage.battle == Some(battle)).unwrap_or(0)
    }

    pub(crate) fn footing(&self, battle: u32, side: Side) -> Footing {
        self.stages[self.stage_of(battle)].footings[side]
    }

    pub(crate) fn defeat(&self, successes: BySide<u32>) -> Option<Defeat> {
        self.rules.defeat(successes, BySide::new(|side| &self.hosts[side].track))
    }

    /// An unwounded side's pool with all its helping dice, before links and dragons.
    pub(crate) fn pool(&self, side: Side, footing: Footing, has_field: bool) -> u32 {
        let field = if has_field { self.rules.field_dice } else { 0 };
        footing.dice(0) + field + self.hosts[side].helping_dice()
    }

    pub(crate) fn opening_pool(&self, side: Side) -> u32 {
        let footing = self.footing(1, side);
        self.pool(side, footing, footing.choice_of_field)
    }

    /// The most dice that a side could ever roll from this footing, dragons and explosions aside.
    pub(crate) fn largest_pool(&self, side: Side, footing: Footing) -> u32 {
        let can_win_field = self.rules.refights > 0 && self.rules.field_to_victor;
        let links = self.hosts[side].links().count() as u32;
        self.pool(side, footing, footing.choice_of_field || can_win_field) + links
    }
}

impl Host {
    /// The kind of die that the pool rolls.
    pub(crate) fn die(&self) -> Die {
        Die { shade: self.strategy.shade, open_ended: self.open_ended }
    }

    pub(crate) fn helping_dice(&self) -> u32 {
        self.help.iter().map(|help| help.helping_dice()).sum()
    }

    /// Each linked test, with the NPC who gives it.
    pub(crate) fn links(&self) -> impl Iterator<Item = (Link, Option<usize>)> {
        self.help.iter().filter_map(|help| match *help {
            Help::Link { test, npc } => Some((test, npc)),
            _ => None,
        })
    }

    pub(crate) fn fighters(&self) -> impl Iterator<Item = Fighter> {
        self.help.iter().filter_map(|help| match *help {
            Help::Fighter(fighter) => Some(fighter),
            _ => None,
        })
    }
}
