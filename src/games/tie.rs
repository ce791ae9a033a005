//! Who wins when two scores are compared.

use std::cmp::Ordering;

use fearless_simd::Simd;

use crate::dice::sliced::{Counter, Lanes};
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

    /// Those of `lanes` that each side wins.
    #[inline(always)]
    pub(crate) fn winners<S: Simd, const BITS: usize>(
        self,
        lanes: Lanes<S>,
        attacker: &Counter<S, BITS>,
        defender: &Counter<S, BITS>,
    ) -> BySide<Lanes<S>> {
        let (ahead, behind) = attacker.compare(defender);
        let mut won = BySide([lanes & ahead, lanes & behind]);
        if let Some(side) = self.winner(Ordering::Equal) {
            won[side] = lanes & !won[side.enemy()];
        }
        won
    }
}
