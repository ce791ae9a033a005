//! An army's wound track.

use std::hash::{Hash, Hasher};

use crate::games::logic::log::TOLERANCE;
use crate::metric::Tier;
use crate::setting::{Problem, View};
use crate::text::words::Word;

/// The tolerances that the rules set for themselves: a base, and a share of Steadfastness.
#[derive(Clone, Debug, Default)]
pub(crate) struct TrackRules([Option<(i32, f64)>; 6]);

impl Hash for TrackRules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.map(|given| given.map(|(at, share)| (at, share.to_bits()))).hash(state);
    }
}

impl TrackRules {
    pub(crate) fn read(rules: &View) -> Result<Self, Problem> {
        let (tiers, mut given) = (rules.table("tiers"), Self::default());
        for (word, given) in Tier::WORDS.iter().zip(&mut given.0) {
            let tier = tiers.table(word);
            *given = tier.optional("at").map(|at| (at, tier.get("per_steadfastness")));
            if given.is_none() && tier.changes("per_steadfastness") {
                return Err(tier
                    .problem("per_steadfastness", "this is added to `at`, which is missing")
                    .help("give `at` too, even if it is 0"));
            }
        }
        Ok(given)
    }

    pub(crate) fn at(&self, steadfastness: i32) -> Track {
        let mut tolerances = base_game(steadfastness);
        for (tolerance, given) in tolerances.iter_mut().zip(self.0) {
            if let Some((at, share)) = given {
                // A float can fall just short of the whole number that was meant.
                *tolerance = at + (f64::from(steadfastness) * share * (1.0 + TOLERANCE)) as i32;
            }
        }
        Track(tolerances)
    }
}

/// Tolerances laid out like a character's.
fn base_game(steadfastness: i32) -> [i32; 6] {
    let gap = (steadfastness + 1) / 2;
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
pub(crate) struct Track([i32; 6]);

impl Track {
    pub(crate) fn tolerance(&self, tier: Tier) -> i32 {
        self.0[tier as usize]
    }

    /// The least damage that gives `tier` or a worse one. Unlike the tolerances, these never fall.
    pub(crate) fn start(&self, tier: Tier) -> i32 {
        self.0[tier as usize..].iter().copied().fold(i32::MAX, i32::min)
    }

    /// A worse tier that starts no later, so that no damage gives this one.
    pub(crate) fn hidden_by(&self, tier: Tier) -> Option<Tier> {
        let starts = if tier == Tier::Superficial { 0 } else { self.tolerance(tier) };
        Tier::ALL[tier as usize + 1..]
            .iter()
            .copied()
            .rfind(|&worse| self.tolerance(worse) <= starts)
    }
}

/// The highest tier that `damage` reaches, given each tier's [start](Track::start). Less than any
/// is still Superficial: the field is lost.
pub(crate) fn tier(starts: &[i32; 6], damage: i32) -> Tier {
    Tier::ALL[starts[1..].iter().take_while(|&&start| damage >= start).count()]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tier_of(track: &Track, damage: i32) -> Tier {
        tier(&std::array::from_fn(|tier| track.start(Tier::ALL[tier])), damage)
    }

    #[test]
    fn a_share_of_steadfastness_is_rounded_down_as_it_was_meant() {
        let mortal = |share, steadfastness| {
            TrackRules([Some((1, share)); 6]).at(steadfastness).tolerance(Tier::Mortal)
        };
        assert_eq!([mortal(0.29, 100), mortal(2.0 / 3.0, 9), mortal(0.5, 5)], [30, 7, 3]);
    }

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
        let tiers = [-3, 4, 5, 99].map(|damage| tier_of(&Track(base_game(4)), damage));
        assert_eq!(tiers, [Tier::Superficial, Tier::Superficial, Tier::Light, Tier::Mortal]);
    }

    #[test]
    fn the_highest_tier_reached_counts_even_out_of_order() {
        let track = Track([3, 6, 4, 8, 9, 10]);
        assert_eq!(
            [3, 4, 6].map(|damage| tier_of(&track, damage)),
            [Tier::Superficial, Tier::Midi, Tier::Midi]
        );
    }
}
