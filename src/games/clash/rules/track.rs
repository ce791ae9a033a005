//! An army's wound track.

use super::numbers::Fraction;
use crate::metric::Tier;
use crate::setting::{Problem, View};
use crate::text::words::Word;

/// The tolerances that the rules set for themselves: a base, and a share of Steadfastness.
#[derive(Clone, Debug, Default)]
pub(crate) struct TrackRules([Option<(u32, Fraction)>; 6]);

impl TrackRules {
    pub(crate) fn read(rules: &View) -> Result<Self, Problem> {
        let (tiers, mut given) = (rules.table("tiers"), Self::default());
        for (word, given) in Tier::WORDS.iter().zip(&mut given.0) {
            let tier = tiers.table(word);
            *given = tier
                .optional("at")
                .map(|at| (at, Fraction::meant_by(tier.get("per_steadfastness"))));
            if given.is_none() && tier.changes("per_steadfastness") {
                return Err(tier
                    .problem("per_steadfastness", "this is added to `at`, which is missing")
                    .help("give `at` too, even if it is 0"));
            }
        }
        Ok(given)
    }

    pub(crate) fn at(&self, steadfastness: u32) -> Track {
        let mut tolerances = base_game(steadfastness);
        for (tolerance, given) in tolerances.iter_mut().zip(self.0) {
            if let Some((at, share)) = given {
                *tolerance = at + (u128::from(steadfastness) * share.count / share.parts) as u32;
            }
        }
        Track(tolerances)
    }
}

/// Tolerances laid out like a character's.
fn base_game(steadfastness: u32) -> [u32; 6] {
    let gap = steadfastness.div_ceil(2);
    let superficial = steadfastness / 2 + 1;
    let mortal = steadfastness + 6;
    let traumatic = (mortal - 1).min(superficial + 4 * gap);
    let severe = (traumatic - 1).min(superficial + 3 * gap);
    let midi = (severe - 1).min(superficial + 2 * gap);
    let light = (midi - 1).min(superficial + gap);
    [superficial, light, midi, severe, traumatic, mortal]
}

/// Each tier's tolerance. They need not be in order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Track([u32; 6]);

impl Track {
    pub(crate) fn tolerance(&self, tier: Tier) -> u32 {
        self.0[tier as usize]
    }

    /// The least damage that gives `tier` or a worse one. Unlike the tolerances, these never fall.
    pub(crate) fn start(&self, tier: Tier) -> u32 {
        self.0[tier as usize..].iter().copied().fold(u32::MAX, u32::min)
    }

    /// A worse tier that starts no later, so that no damage gives this one.
    pub(crate) fn hidden_by(&self, tier: Tier) -> Option<Tier> {
        let starts = if tier == Tier::Superficial { 0 } else { self.tolerance(tier) };
        Tier::ALL[tier as usize + 1..]
            .iter()
            .copied()
            .rfind(|&worse| self.tolerance(worse) <= starts)
    }

    /// The highest tier that `damage` reaches. Less than any is still Superficial: the field is lost.
    pub(crate) fn tier(&self, damage: i32) -> Tier {
        Tier::ALL[self.0.iter().rposition(|&tolerance| damage >= tolerance as i32).unwrap_or(0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tolerances_follow_the_wound_track() {
        assert_eq!(base_game(4), [3, 5, 7, 8, 9, 10]);
        assert_eq!(base_game(7), [4, 8, 10, 11, 12, 13]);
    }

    #[test]
    fn the_base_games_tolerances_always_rise() {
        assert!((1..=40).all(|steadfastness| base_game(steadfastness).is_sorted_by(|a, b| a < b)));
    }

    #[test]
    fn too_little_damage_is_still_superficial() {
        let tiers = [-3, 4, 5, 99].map(|damage| Track(base_game(4)).tier(damage));
        assert_eq!(tiers, [Tier::Superficial, Tier::Superficial, Tier::Light, Tier::Mortal]);
    }

    #[test]
    fn the_highest_tier_reached_counts_even_out_of_order() {
        let track = Track([3, 6, 4, 8, 9, 10]);
        assert_eq!(
            [3, 4, 6].map(|damage| track.tier(damage)),
            [Tier::Superficial, Tier::Midi, Tier::Midi]
        );
    }
}
