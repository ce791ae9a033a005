//! An army's wound track.

use crate::metric::Tier;
use crate::text::words::Word;

/// The damage at which each tier starts.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Track([u32; 6]);

impl Track {
    pub(crate) fn new(steadfastness: u32) -> Self {
        let gap = steadfastness.div_ceil(2);
        let superficial = steadfastness / 2 + 1;
        let mortal = steadfastness + 6;
        let traumatic = (mortal - 1).min(superficial + 4 * gap);
        let severe = (traumatic - 1).min(superficial + 3 * gap);
        let midi = (severe - 1).min(superficial + 2 * gap);
        let light = (midi - 1).min(superficial + gap);
        Self([superficial, light, midi, severe, traumatic, mortal])
    }

    pub(crate) fn tolerance(&self, tier: Tier) -> u32 {
        self.0[tier as usize]
    }

    /// The highest tier that `damage` reaches. Less than any is still Superficial: the field is lost.
    pub(crate) fn tier(&self, damage: i32) -> Tier {
        let reached = self.0[1..].iter().filter(|&&tolerance| damage >= tolerance as i32);
        Tier::ALL[reached.count()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tolerances_follow_the_wound_track() {
        assert_eq!(Track::new(4).0, [3, 5, 7, 8, 9, 10]);
        assert_eq!(Track::new(7).0, [4, 8, 10, 11, 12, 13]);
    }

    #[test]
    fn tolerances_always_rise() {
        assert!(
            (1..=40).all(|steadfastness| Track::new(steadfastness).0.is_sorted_by(|a, b| a < b))
        );
    }

    #[test]
    fn a_scratch_is_still_superficial() {
        let tiers = [-3, 4, 5, 99].map(|damage| Track::new(4).tier(damage));
        assert_eq!(tiers, [Tier::Superficial, Tier::Superficial, Tier::Light, Tier::Mortal]);
    }
}
