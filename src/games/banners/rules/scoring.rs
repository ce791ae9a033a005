//! The victory point table, the initiative and what travel papers make of a player.

use std::cmp::Ordering;

use crate::dice::Chance;
use crate::games::Tie;
use crate::metric::{BySide, Side};
use crate::setting::View;
use crate::text::words::{Word, words};

words! {
    Lords {
        Each = "each",
        Once = "once",
    }
}

words! {
    /// A rule that settles the initiative without chance.
    Lead {
        Attacker = "attacker",
        Defender = "defender",
        None = "none",
        FewerBanners = "fewer_banners",
    }
}

impl Lead {
    pub(crate) fn holder(self, banners: BySide<u32>) -> Option<Side> {
        match (self, banners[Side::Attacker].cmp(&banners[Side::Defender])) {
            (Self::Attacker, _) | (Self::FewerBanners, Ordering::Less) => Some(Side::Attacker),
            (Self::Defender, _) | (Self::FewerBanners, Ordering::Greater) => Some(Side::Defender),
            (Self::None, _) | (Self::FewerBanners, Ordering::Equal) => None,
        }
    }
}

/// Who has the initiative, unless the defender is forewarned.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum Initiative {
    Settled(Lead),
    /// The attacker's with this chance, and otherwise the defender's.
    Unknown(Chance),
}

/// What a player is, if their travel papers hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Post {
    Lord,
    /// Present, but no Banner Lord.
    Follower,
    Infiltrator,
    Elsewhere,
}

#[derive(Debug, Hash)]
pub(crate) struct Rules {
    pub(crate) tie: Tie,
    pub(crate) lords: Lords,
    /// For attacking, and for defending.
    pub(crate) side_vp: BySide<u32>,
    pub(crate) initiative_vp: u32,
    pub(crate) multiple_vp: u32,
    pub(crate) lord_vp: u32,
    pub(crate) infiltrator_vp: u32,
}

impl Rules {
    pub(crate) fn read(rules: &View) -> Self {
        let vp = rules.table("vp");
        Self {
            tie: rules.get("tie"),
            lords: rules.get("lords"),
            side_vp: BySide::new(|side| vp.get(side.word())),
            initiative_vp: vp.get("initiative"),
            multiple_vp: vp.get("multiple"),
            lord_vp: vp.get("lord"),
            infiltrator_vp: vp.get("infiltrator"),
        }
    }

    /// A side's VP for its place and its banners.
    pub(crate) fn standing_vp(&self, side: Side, banners: BySide<u32>) -> u32 {
        self.side_vp[side] + self.multiple_vp * multiples(side, banners)
    }

    /// The most Banner Lords that count for a side with this many banners.
    pub(crate) fn most_lords(&self, banners: u32) -> u32 {
        match self.lords {
            Lords::Each => banners,
            Lords::Once => banners.min(1),
        }
    }

    pub(crate) fn players_vp(&self, counted_lords: u32, infiltrators: u32) -> u32 {
        self.lord_vp * counted_lords + self.infiltrator_vp * infiltrators
    }
}

/// Whole multiples of the enemy's banners beyond the first. An empty region counts as one banner.
pub(crate) fn multiples(side: Side, banners: BySide<u32>) -> u32 {
    (banners[side] / banners[side.enemy()].max(1)).saturating_sub(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multiples_are_whole() {
        let attacks = [[4, 2], [5, 2], [6, 2], [1, 0], [3, 0], [2, 6]];
        assert_eq!(attacks.map(|both| multiples(Side::Attacker, BySide(both))), [1, 1, 2, 0, 2, 0]);
    }
}
