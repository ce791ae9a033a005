//! The rules that take over once the pools are counted: steps 3 to 6.

use super::muster::Strength;
use super::plan::Phase;
use super::track;
use super::units::UnitKind;
use crate::games::Tie;
use crate::games::logic::Plain;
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

/// What the two scores of one roll come to.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct Stakes {
    pub(crate) tie: Tie,
    damage: Damage,
    /// What each side adds to the damage that it deals.
    added: BySide<i32>,
    tiers: BySide<[i32; 6]>,
}

impl Stakes {
    pub(crate) fn new(rules: &Rules, strengths: &BySide<Strength<Plain>>, phase: Phase) -> Self {
        Self {
            tie: rules.tie,
            damage: rules.damage,
            added: BySide::new(|side| strengths[side].damage[phase as usize]),
            tiers: BySide::new(|side| strengths[side].tiers),
        }
    }

    /// The side that would lose if the roll ended on these scores. Under a draw or a coin, level
    /// scores leave nobody behind.
    pub(crate) fn behind(&self, scores: BySide<u32>) -> Option<Side> {
        self.tie.winner(scores[Side::Attacker].cmp(&scores[Side::Defender])).map(Side::enemy)
    }

    /// How much of a lead puts a side behind: none at all, where its enemy takes ties.
    pub(crate) fn lead_against(&self, side: Side) -> u32 {
        u32::from(self.behind(BySide([0; 2])) != Some(side))
    }

    /// What losing the roll does to an army. The scores may be level.
    pub(crate) fn defeat(&self, loser: Side, scores: BySide<u32>) -> Defeat {
        let (winner, starts) = (loser.enemy(), &self.tiers[loser]);
        let blow = match self.damage {
            Damage::Successes => scores[winner],
            Damage::Margin => scores[winner] - scores[loser],
        };
        let damage = blow as i32 + self.added[winner];
        let lives_to_spare = (damage - starts[Tier::Mortal as usize]).max(0) as u32;
        Defeat { loser, damage, tier: track::tier(starts, damage), lives_to_spare }
    }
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
    /// Dragons, then the kinds that the rules declare.
    pub(crate) units: Vec<UnitKind>,
    fate_dies_on: i32,
    fate_applies_to: FateAppliesTo,
    tiers: [TierRules; 6],
}

impl Rules {
    pub(crate) fn read(rules: &View) -> Self {
        let (tiers, kinds) = (rules.table("tiers"), rules.table("units"));
        let added_dice_wound = DragonWound::AnyRoll == rules.get("dragon_wound");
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
            units: kinds
                .entries()
                .map(|(_, kind)| UnitKind::read(&kind, added_dice_wound))
                .collect(),
            fate_dies_on: rules.get("fate_dies_on"),
            fate_applies_to: rules.get("fate_applies_to"),
            tiers: std::array::from_fn(|index| tier(Tier::ALL[index])),
        }
    }

    pub(crate) fn tier(&self, tier: Tier) -> TierRules {
        self.tiers[tier as usize]
    }

    /// Whether a reroll that cannot catch up is worth nothing. Under the margin it softens the blow.
    pub(crate) fn has_hopeless_rerolls(&self) -> bool {
        self.damage != Damage::Margin
    }

    /// Whether an army that rallies from this tier begins again, having `used` so many refights.
    pub(crate) fn refights(&self, tier: Tier, used: u32) -> bool {
        tier == Tier::Superficial && used < self.refights
    }

    /// What the tier adds to the Die of Fate for `side`'s NPCs, given who lost and how badly.
    pub(crate) fn fate_modifier(&self, side: Side, defeat: Option<(Side, Tier)>) -> i32 {
        defeat
            .filter(|&(loser, _)| loser == side || self.fate_applies_to == FateAppliesTo::Both)
            .map_or(0, |(_, tier)| self.tier(tier).fate)
    }

    /// How many of the Die of Fate's faces, counting from 1, kill an NPC who adds `modifier`.
    pub(crate) fn deadly_faces(&self, modifier: i32) -> u32 {
        (self.fate_dies_on - modifier).clamp(0, 6) as u32
    }
}
