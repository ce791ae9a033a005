//! A checked battle or war: everything that its odds depend on, and nothing else.

use super::defeat::Rules;
use super::general::General;
use super::help::{Fighter, Help, Link};
use super::keys::{Floor, Leaderless};
use super::losses::{Defeats, Losses};
use super::numbers::{Balance, Fraction};
use super::track::Track;
use super::units::Units;
use crate::metric::{BySide, Side};

#[derive(Debug, Hash)]
pub(crate) struct Plan {
    pub(crate) rules: Rules,
    pub(crate) armies: BySide<Army>,
    /// Absent for a single battle.
    pub(crate) war: Option<War>,
    /// For each of [`Self::settings`], in that order.
    pub(super) strengths: Vec<BySide<Strength>>,
}

/// What a side brings to every battle.
#[derive(Debug, Hash)]
pub(crate) struct Army {
    /// The general, then any successor.
    pub(crate) generals: Vec<General>,
    /// The dice that it has lost to defeats before the first battle.
    pub(crate) wound_dice: u32,
    /// Its dragons, though it may have none, then each other kind that it has.
    pub(crate) units: Vec<Units>,
    pub(crate) npcs: usize,
    pub(crate) help: Vec<Help>,
}

#[derive(Debug, Hash)]
pub(crate) struct War {
    /// The stage of each battle that it can reach. Battles with the same overrides share a stage,
    /// and stage 0 is the scenario with none.
    pub(crate) stages: Vec<usize>,
    pub(crate) leaderless: Leaderless,
    /// Absent unless losses can move the numbers table.
    pub(crate) attrition: Option<Attrition>,
}

#[derive(Debug, Hash)]
pub(crate) struct Attrition {
    pub(crate) losses: Losses,
    /// For each stage, before any losses.
    pub(super) troops: Vec<BySide<u32>>,
    pub(super) over_double_above: Fraction,
}

/// All that decides the armies' strengths as a battle begins. No refight changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Setting {
    pub(crate) stage: usize,
    /// The place of the one in command among each army's generals.
    pub(crate) commanders: BySide<usize>,
    /// After losses. Absent where the war has no [`Attrition`], and the stage alone decides it.
    pub(crate) balance: Option<Balance>,
}

/// Which roll a side is making.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Round {
    /// The first roll of the first battle.
    Opening,
    /// The first roll of a later battle.
    First,
    /// A refight, after this side won the last roll.
    AfterWin,
    /// A refight, after this side lost the last roll.
    AfterLoss,
}

impl Round {
    pub(crate) const ALL: [Self; 4] = [Self::Opening, Self::First, Self::AfterWin, Self::AfterLoss];

    /// For `side` in a battle counted from 1, given who lost that battle's last roll, if any.
    pub(crate) fn of(side: Side, battle: u32, last_loser: Option<Side>) -> Self {
        match last_loser {
            None if battle == 1 => Self::Opening,
            None => Self::First,
            Some(loser) if loser == side => Self::AfterLoss,
            Some(_) => Self::AfterWin,
        }
    }

    pub(crate) fn is_refight(self) -> bool {
        matches!(self, Self::AfterWin | Self::AfterLoss)
    }
}

/// A side's pool and wound track in one setting.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Strength {
    /// For each [`Round`].
    pub(crate) pools: [PoolDice; 4],
    pub(crate) floor: Floor,
    pub(crate) track: Track,
}

/// A pool before help, in the two parts that the floor tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct PoolDice {
    /// Strategy, with any doubling, bonus dice and the general's own wounds.
    pub(crate) skill: i32,
    /// Numbers, fortification, modifiers, Persona and FoRKs.
    pub(crate) added: i32,
}

impl Strength {
    /// The pool before help, for an army that has lost `wound_dice` to earlier defeats.
    pub(crate) fn dice(&self, round: Round, wound_dice: u32) -> u32 {
        let PoolDice { skill, added } = self.pools[round as usize];
        let skill = skill.saturating_sub_unsigned(wound_dice);
        let skill = if self.floor == Floor::Skill { skill.max(1) } else { skill };
        skill.saturating_add(added).max(1) as u32
    }
}

impl Plan {
    /// Absent for a single battle.
    pub(crate) fn max_battles(&self) -> Option<u32> {
        self.war.as_ref().map(|war| war.stages.len() as u32)
    }

    pub(crate) fn attrition(&self) -> Option<&Attrition> {
        self.war.as_ref()?.attrition.as_ref()
    }

    /// The setting of a battle, counted from 1.
    pub(crate) fn setting(
        &self,
        battle: u32,
        commanders: BySide<usize>,
        defeats: &Defeats,
    ) -> Setting {
        let stage = self.war.as_ref().map_or(0, |war| war.stages[battle as usize - 1]);
        let balance = |Attrition { losses, troops, over_double_above }: &Attrition| {
            losses.balance(troops[stage], defeats, *over_double_above)
        };
        Setting { stage, commanders, balance: self.attrition().map(balance) }
    }

    pub(crate) fn first_setting(&self) -> Setting {
        self.setting(1, BySide::default(), &Defeats::default())
    }

    /// Every setting that has strengths, though a war may not be able to reach them all.
    pub(crate) fn settings(&self) -> impl Iterator<Item = Setting> + use<> {
        let [stages, attackers, defenders, balances] = self.shape();
        (0..stages * attackers * defenders * balances).map(move |place| Setting {
            stage: place / (attackers * defenders * balances),
            commanders: BySide([
                place / (defenders * balances) % attackers,
                place / balances % defenders,
            ]),
            balance: (balances > 1).then(|| Balance::ALL[place % balances]),
        })
    }

    pub(crate) fn strengths(&self, setting: Setting) -> &BySide<Strength> {
        let BySide([attacker, defender]) = setting.commanders;
        let places = [setting.stage, attacker, defender, setting.balance.map_or(0, Balance::index)];
        let place =
            self.shape().into_iter().zip(places).fold(0, |sum, (size, place)| sum * size + place);
        &self.strengths[place]
    }

    /// The first roll's pool with all its helping dice, before links and units.
    pub(crate) fn opening_pool(&self, side: Side) -> u32 {
        let army = &self.armies[side];
        self.strengths(self.first_setting())[side].dice(Round::Opening, army.wound_dice)
            + army.helping_dice()
    }

    /// The most dice that a side's pool could have in a setting, before any are added or rerolled.
    pub(crate) fn largest_pool(&self, side: Side, setting: Setting) -> u32 {
        let (army, strength) = (&self.armies[side], &self.strengths(setting)[side]);
        let rounds =
            Round::ALL.into_iter().filter(|round| !round.is_refight() || self.rules.refights > 0);
        let most = rounds.map(|round| strength.dice(round, army.wound_dice)).max().unwrap_or(0);
        most + army.helping_dice() + army.links().count() as u32
    }

    /// How many values each part of a [`Setting`] can have.
    fn shape(&self) -> [usize; 4] {
        let last_stage = self.war.iter().flat_map(|war| &war.stages).max().unwrap_or(&0);
        let generals = |side| self.armies[side].generals.len();
        let balances = if self.attrition().is_some() { Balance::ALL.len() } else { 1 };
        [last_stage + 1, generals(Side::Attacker), generals(Side::Defender), balances]
    }
}

impl Army {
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

    /// The first of its generals who is not among the NPCs that are `gone`.
    pub(crate) fn commander(&self, gone: impl Fn(usize) -> bool) -> Option<usize> {
        self.generals.iter().position(|general| !general.npc.is_some_and(&gone))
    }
}

/// How a war stands at the end of a battle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WarResult {
    GoesOn,
    Won(Side),
    Undecided,
}

impl War {
    /// After a battle counted from 1, which may have `scattered` an army.
    pub(crate) fn result(
        &self,
        battle: u32,
        scattered: Option<Side>,
        leaderless: BySide<bool>,
    ) -> WarResult {
        let loses = leaderless.0.map(|is| is && self.leaderless == Leaderless::Loses);
        match (scattered, loses) {
            (Some(loser), _) => WarResult::Won(loser.enemy()),
            (None, [true, true]) => WarResult::Undecided,
            (None, [true, false]) => WarResult::Won(Side::Defender),
            (None, [false, true]) => WarResult::Won(Side::Attacker),
            (None, _) if battle as usize == self.stages.len() => WarResult::Undecided,
            (None, _) => WarResult::GoesOn,
        }
    }
}
