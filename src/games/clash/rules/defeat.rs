//! The rules that take over once the pools are counted: steps 3 to 6.

use super::track::Track;
use crate::dice::{Die, Shade};
use crate::games::Tie;
use crate::metric::{BySide, Side, Tier};
use crate::setting::View;
use crate::text::words::{Word, words};

/// The die that each dragon adds.
pub(crate) const DRAGON: Die = Die { shade: Shade::Grey, open_ended: true };

words! {
    Damage {
        Successes = "successes",
        Margin = "margin",
    }
}

words! {
    DragonWound {
        FirstRoll = "first_roll",
        AnyRoll = "any_roll",
    }
}

words! {
    FateAppliesTo {
        Loser = "loser",
        Both = "both",
    }
}

words! {
    /// Whose lives a general buys with the successes beyond a Mortal defeat.
    Spare {
        Enemy = "enemy",
        Own = "own",
        All = "all",
        None = "none",
    }
}

impl Spare {
    /// The sides whose NPCs `winner` spares, in order.
    pub(crate) fn order(self, winner: Side) -> impl Iterator<Item = Side> {
        let own = matches!(self, Self::Own | Self::All).then_some(winner);
        let enemy = matches!(self, Self::Enemy | Self::All).then_some(winner.enemy());
        own.into_iter().chain(enemy)
    }
}

/// A lost roll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Defeat {
    pub(crate) loser: Side,
    pub(crate) damage: i32,
    pub(crate) tier: Tier,
    /// Successes beyond the Mortal tolerance.
    pub(crate) lives_to_spare: u32,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct TierRules {
    /// Absent where there is no rally.
    pub(crate) rally_ob: Option<u32>,
    pub(crate) fate: i32,
    pub(crate) wound_dice: u32,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Rules {
    pub(crate) tie: Tie,
    pub(crate) damage: Damage,
    pub(crate) damage_bonus: i32,
    pub(crate) refights: u32,
    pub(crate) field_dice: u32,
    pub(crate) field_to_victor: bool,
    dragon_wound: DragonWound,
    fate_dies_on: i32,
    fate_applies_to: FateAppliesTo,
    tiers: [TierRules; 6],
}

impl Rules {
    pub(crate) fn read(rules: &View) -> Self {
        let tiers = rules.table("tiers");
        let tier = |tier: Tier| {
            let table = tiers.table(tier.word());
            let rallies = tier != Tier::Mortal;
            TierRules {
                rally_ob: rallies.then(|| table.get("rally_ob")),
                fate: table.get("fate"),
                wound_dice: if rallies { table.get("wound_dice") } else { 0 },
            }
        };
        Self {
            tie: rules.get("tie"),
            damage: rules.get("damage"),
            damage_bonus: rules.get("damage_bonus"),
            refights: rules.get("refights"),
            field_dice: rules.table("dice").get("choice_of_field"),
            field_to_victor: rules.get("field_to_victor"),
            dragon_wound: rules.get("dragon_wound"),
            fate_dies_on: rules.get("fate_dies_on"),
            fate_applies_to: rules.get("fate_applies_to"),
            tiers: std::array::from_fn(|index| tier(Tier::ALL[index])),
        }
    }

    pub(crate) fn tier(&self, tier: Tier) -> TierRules {
        self.tiers[tier as usize]
    }

    /// What a roll comes to, or `None` for a draw.
    pub(crate) fn defeat(&self, successes: BySide<u32>, tracks: BySide<&Track>) -> Option<Defeat> {
        let winner = self.tie.winner(successes[Side::Attacker].cmp(&successes[Side::Defender]))?;
        let loser = winner.enemy();
        let blow = match self.damage {
            Damage::Successes => successes[winner],
            Damage::Margin => successes[winner] - successes[loser],
        };
        let damage = blow as i32 + self.damage_bonus;
        let beyond_mortal = damage - tracks[loser].tolerance(Tier::Mortal) as i32;
        let tier = tracks[loser].tier(damage);
        Some(Defeat { loser, damage, tier, lives_to_spare: beyond_mortal.max(0) as u32 })
    }

    /// Whether a dragon's die wounds it, on a first face or on one that a 6 `added`.
    pub(crate) fn wounds_dragon(&self, face: u32, added: bool) -> bool {
        face == 1 && (!added || self.dragon_wound == DragonWound::AnyRoll)
    }

    /// Whether `side` has Choice of Field, given the winner of this battle's last roll, if any.
    pub(crate) fn has_field(&self, side: Side, at_first: bool, victor: Option<Side>) -> bool {
        victor.filter(|_| self.field_to_victor).map_or(at_first, |victor| victor == side)
    }

    /// What `side`'s NPCs add to the Die of Fate, given who lost and how badly.
    pub(crate) fn fate_modifier(&self, side: Side, defeat: Option<(Side, Tier)>) -> i32 {
        defeat
            .filter(|&(loser, _)| loser == side || self.fate_applies_to == FateAppliesTo::Both)
            .map_or(0, |(_, tier)| self.tier(tier).fate)
    }

    /// How many of the Die of Fate's faces, counting from 1, kill one of `side`'s NPCs.
    pub(crate) fn deadly_faces(&self, side: Side, defeat: Option<(Side, Tier)>) -> u32 {
        (self.fate_dies_on - self.fate_modifier(side, defeat)).clamp(0, 6) as u32
    }
}
