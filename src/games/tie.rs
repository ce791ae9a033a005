//! Who wins when two scores are compared.

use std::cmp::Ordering;

use crate::dice::sliced::{Lanes, Number};
use crate::metric::{BySide, Side};
use crate::text::words::words;

words! {
    /// What equal scores mean.
    Tie {
        Defender = "defender",
        Attacker = "attacker",
        Draw = "draw",
        Coin = "coin",
    }
}

impl Tie {
    /// The winner, given how the attacker's score compares with the defender's. Equal scores
    /// have none if they are a draw, or until the coin is tossed.
    pub(crate) fn winner(self, attacker_to_defender: Ordering) -> Option<Side> {
        match (attacker_to_defender, self) {
            (Ordering::Greater, _) | (Ordering::Equal, Self::Attacker) => Some(Side::Attacker),
            (Ordering::Less, _) | (Ordering::Equal, Self::Defender) => Some(Side::Defender),
            (Ordering::Equal, Self::Draw | Self::Coin) => None,
        }
    }

    /// Those of `lanes` that each side would win without the toss of a coin.
    pub(super) fn leaders<'c>(
        self,
        lanes: Lanes<'c>,
        scores: BySide<Number<'c>>,
    ) -> BySide<Lanes<'c>> {
        let mut leads = BySide::new(|side| lanes & scores[side].exceeds(scores[side.enemy()]));
        if let Some(side) = self.winner(Ordering::Equal) {
            leads[side] = lanes & !leads[side.enemy()];
        }
        leads
    }

    /// Those of `lanes` that each side wins.
    pub(super) fn winners<'c>(
        self,
        lanes: Lanes<'c>,
        scores: BySide<Number<'c>>,
    ) -> BySide<Lanes<'c>> {
        let leads = self.leaders(lanes, scores);
        if self != Self::Coin {
            return leads;
        }
        let attacker =
            leads[Side::Attacker] | (lanes & !leads[Side::Defender] & lanes.circuit.coin());
        BySide([attacker, lanes ^ attacker])
    }
}
