//! The troops that a war costs, and what that does to the numbers table.

use num_bigint::BigUint;

use super::numbers::{Balance, Fraction};
use crate::metric::{BySide, Side, Tier};
use crate::setting::View;
use crate::text::words::Word;

/// The battles that each side has lost at each tier, in this war so far.
///
/// Only the difference between the two sides' counts bears on the [`Balance`].
pub(crate) type Defeats = BySide<[u8; 6]>;

/// The share of its troops that each side keeps after a battle, by the loser's tier.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Losses {
    loser_keeps: [Fraction; 6],
    winner_keeps: [Fraction; 6],
}

impl Losses {
    pub(crate) fn read(rules: &View) -> Self {
        let tiers = rules.table("tiers");
        let keeps = |key: &str| {
            std::array::from_fn(|tier| {
                let lost = Fraction::meant_by(tiers.table(Tier::WORDS[tier]).get(key));
                Fraction { count: lost.parts - lost.count, ..lost }
            })
        };
        Self { loser_keeps: keeps("troop_loss"), winner_keeps: keeps("winner_loss") }
    }

    /// Whether a defeat at this tier costs the two sides different shares.
    pub(crate) fn shifts_balance(&self, tier: Tier) -> bool {
        self.loser_keeps[tier as usize] != self.winner_keeps[tier as usize]
    }

    /// How armies that began as `troops` stand after `defeats`. Nothing is rounded.
    pub(crate) fn balance(
        &self,
        troops: BySide<u32>,
        defeats: &Defeats,
        over_double_above: Fraction,
    ) -> Balance {
        let shares = BySide::new(|side| self.share_left(side, defeats));
        let left = BySide::new(|side| &shares[side].0 * &shares[side.enemy()].1 * troops[side]);
        Balance::of(&left, over_double_above, |troops, by| troops * by)
    }

    /// What is left of `troops`, to the nearest soldier.
    pub(crate) fn survivors(&self, side: Side, troops: u32, defeats: &Defeats) -> u32 {
        let (count, parts) = self.share_left(side, defeats);
        let nearest = (count * troops * 2_u32 + &parts) / (parts * 2_u32);
        u32::try_from(nearest).unwrap_or(troops)
    }

    /// As a count out of some parts.
    fn share_left(&self, side: Side, defeats: &Defeats) -> (BigUint, BigUint) {
        let lost = self.loser_keeps.iter().zip(defeats[side]);
        let won = self.winner_keeps.iter().zip(defeats[side.enemy()]);
        let (mut count, mut parts) = (BigUint::from(1_u32), BigUint::from(1_u32));
        for (keeps, battles) in lost.chain(won) {
            for _ in 0..battles {
                count *= keeps.count;
                parts *= keeps.parts;
            }
        }
        (count, parts)
    }
}
