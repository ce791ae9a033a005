//! Step 1: helping dice, linked tests and fighters.

use std::cmp::Ordering;

use super::roster::{find_npc, npc_named};
use crate::dice::{Ability, Chance, Die};
use crate::metric::Bout;
use crate::setting::{Problem, View};
use crate::text::path::Name;
use crate::text::words::words;

words! {
    HelpKind {
        Orate = "orate",
        Resources = "resources",
        Forage = "forage",
        Weapon = "weapon",
        Tactics = "tactics",
        Strategy = "strategy",
        Wise = "wise",
    }
}

words! {
    FightOutcome {
        Dead = "dead",
        Captured = "captured",
    }
}

/// One help entry. NPCs are named by their index in their side's list.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum Help {
    Dice { dice: u32, npc: Option<usize> },
    Link { test: Link, npc: Option<usize> },
    Fighter(Fighter),
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct Link {
    /// With its bonus dice.
    pub(crate) skill: Ability,
    pub(crate) ob: u32,
}

impl Link {
    /// `Greater` earns a die, `Less` costs a success, and `Equal` does nothing.
    pub(crate) fn result(self, successes: u32) -> Ordering {
        successes.cmp(&self.ob)
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Fighter {
    pub(crate) dice: u32,
    pub(crate) own: Stance,
    pub(crate) foe: Stance,
    pub(crate) fight: Option<Fight>,
    /// The NPC whom the fighter also is.
    pub(crate) npc: Option<usize>,
}

/// A skill split for Bloody Versus.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Stance {
    pub(crate) die: Die,
    pub(crate) attack: u32,
    pub(crate) defence: u32,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Fight {
    pub(crate) opponent: usize,
    pub(crate) chance: Chance,
    pub(crate) outcome: FightOutcome,
}

/// The dice that a helper of this skill gives.
pub(crate) fn helping_dice(skill: Ability) -> u32 {
    if skill.exponent >= 5 { 2 } else { 1 }
}

/// How Bloody Versus leaves a fighter.
pub(crate) fn bout(hits: bool, is_hit: bool) -> Bout {
    match (hits, is_hit) {
        (_, false) => Bout::Unhurt,
        (true, true) => Bout::Wounded,
        (false, true) => Bout::Fallen,
    }
}

impl Help {
    pub(crate) fn read(
        key: &str,
        entry: &View,
        npcs: &[Name],
        enemies: &[Name],
    ) -> Result<Self, Problem> {
        let kind: HelpKind = entry.required("kind")?;
        let skill: Ability = entry.required("skill")?;
        let (dice, namesake) = (helping_dice(skill), npc_named(key, npcs));
        if kind != HelpKind::Weapon {
            let npc = find_npc(entry, "npc", npcs, "this side")?.or(namesake);
            find_npc(entry, "fight", enemies, "the enemy")?;
            return Ok(match entry.optional("ob") {
                Some(ob) => {
                    let exponent =
                        skill.exponent.saturating_add_signed(entry.get("bonus_dice")).max(1);
                    Self::Link { test: Link { skill: Ability { exponent, ..skill }, ob }, npc }
                }
                None => Self::Dice { dice, npc },
            });
        }
        if let Some(name) = ["ob", "npc"].into_iter().find(|name| entry.changes(name)) {
            return Err(entry.problem(name, format!("weapon help takes no `{name}`")).help(
                "remove it: a fighter always gives helping dice, and the bout is their fate",
            ));
        }
        let fight = match find_npc(entry, "fight", enemies, "the enemy")? {
            Some(opponent) => Some(Fight {
                opponent,
                chance: entry.required("fight_chance")?,
                outcome: entry.get("fight_outcome"),
            }),
            None => None,
        };
        let own = Stance::read(entry, skill, "defence")?;
        let foe = Stance::read(entry, entry.get("foe"), "foe_defence")?;
        Ok(Self::Fighter(Fighter { dice, own, foe, fight, npc: namesake }))
    }

    /// The NPC with whom it is lost. A fighter's is also lost when the fighter falls.
    pub(crate) fn giver(self) -> Option<usize> {
        let (Self::Dice { npc, .. } | Self::Link { npc, .. } | Self::Fighter(Fighter { npc, .. })) =
            self;
        npc
    }

    /// The dice that it is sure to give.
    pub(crate) fn helping_dice(self) -> i32 {
        match self {
            Self::Dice { dice, .. } | Self::Fighter(Fighter { dice, .. }) => dice as i32,
            Self::Link { .. } => 0,
        }
    }
}

impl Fighter {
    /// The four rolls of Bloody Versus: the fighter's attack and defence, then the foe's.
    pub(crate) fn rolls(self) -> [(Die, u32); 4] {
        let Self { own, foe, .. } = self;
        [
            (own.die, own.attack),
            (own.die, own.defence),
            (foe.die, foe.attack),
            (foe.die, foe.defence),
        ]
    }
}

impl Stance {
    fn read(entry: &View, skill: Ability, key: &str) -> Result<Self, Problem> {
        let defence = entry.optional(key).unwrap_or(skill.exponent / 2);
        let attack = skill.exponent.checked_sub(defence).ok_or_else(|| {
            entry
                .problem(key, format!("{defence} defence dice are more than the skill, {skill}"))
                .help(format!("keep back at most {}", skill.exponent))
        })?;
        Ok(Self { die: skill.die(), attack, defence })
    }
}
