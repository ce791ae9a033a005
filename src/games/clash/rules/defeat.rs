//! The rules that take over once the pools are counted: steps 3 to 6.

use super::track::Track;
use crate::games::Tie;
use crate::metric::{BySide, Side, Tier};
use crate::setting::View;
use crate::text::words::{Word, words};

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
            dragon_wound: rules.get("dragon_wound"),
            fate_dies_on: rules.get("fate_dies_on"),
            fate_applies_to: rules.get("fate_applies_to"),
            tiers: std::array::from_fn(|index| tier(Tier::ALL[index])),
        }
    }

    pub(crate) fn tier(&self, tier: Tier) -> TierRules {
        self.tiers[tier as usize]
    }

    /// What losing a roll does to the army whose track this is. The scores may be level.
    pub(crate) fn defeat(&self, loser: Side, scores: BySide<u32>, track: &Track) -> Defeat {
        let winner = loser.enemy();
        let blow = match self.damage {
            Damage::Successes => scores[winner],
            Damage::Margin => scores[winner] - scores[loser],
        };
        let damage = blow as i32 + self.damage_bonus;
        let beyond_mortal = damage - track.tolerance(Tier::Mortal) as i32;
        let tier = track.tier(damage);
        Defeat { loser, damage, tier, lives_to_spare: beyond_mortal.max(0) as u32 }
    }

    /// Whether a unit's die wounds it, on a first face or on one that a 6 `added`.
    pub(crate) fn wounds_unit(&self, face: u32, added: bool) -> bool {
        face == 1 && (!added || self.dragon_wound == DragonWound::AnyRoll)
    }

    /// The side that would lose if the roll ended on these scores. Under a draw or a coin, level
    /// scores leave nobody behind.
    pub(crate) fn behind(&self, scores: BySide<u32>) -> Option<Side> {
        self.tie.winner(scores[Side::Attacker].cmp(&scores[Side::Defender])).map(Side::enemy)
    }

    /// Whether an army that rallies from this tier begins again, having `used` so many refights.
    pub(crate) fn refights(&self, tier: Tier, used: u32) -> bool {
        tier == Tier::Superficial && used < self.refights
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
