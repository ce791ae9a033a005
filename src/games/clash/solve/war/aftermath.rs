//! A state after a battle's losses, while its characters' fates are settled.

use std::hash::{Hash, Hasher};

use crate::games::clash::rules::state::WarState;
use crate::games::logic::Plain;
use crate::metric::BySide;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Aftermath {
    pub(super) state: WarState<Plain>,
    pub(super) scattered: BySide<bool>,
    /// Absent unless the defeat was Mortal.
    pub(super) lives_to_spare: Option<usize>,
    pub(super) risks: usize,
}

/// Finding these is much of a war's work, and each is some 300 bytes of small numbers. So they are
/// packed before they are hashed. That can lose a few bits, which makes it no use as a fingerprint.
impl Hash for Aftermath {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { state, scattered, lives_to_spare, risks } = self;
        let packed = |counts: &[i32]| {
            counts.iter().fold(0_u64, |all, &count| all.rotate_left(5) ^ count as u64)
        };
        let WarState { wound_dice, wins, last_tier, commander, fate, rerolls, .. } = state;
        let counts = [wound_dice, wins, last_tier, commander, fate, rerolls].map(|counts| counts.0);
        let sets = [state.dead, state.captured, state.fallen, state.flags].map(|sets| sets.0);
        let sets =
            sets.as_flattened().iter().fold(0_u128, |all, set| all.rotate_left(16) ^ set.bits());
        let lives = lives_to_spare.map_or(0, |lives| lives as i32 + 1);
        let ending = [*risks as i32, lives, scattered.0[0].into(), scattered.0[1].into()];
        let [resting, gained] = [&state.resting, &state.gained].map(|units| units.0.as_flattened());
        for counts in [counts.as_flattened(), resting, gained, &ending] {
            hasher.write_u64(packed(counts));
        }
        (state.share.0[0], state.share.0[1], sets).hash(hasher);
    }
}
