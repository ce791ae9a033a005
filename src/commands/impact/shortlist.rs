//! Which of some sixty changes are worth a person's time.

use std::collections::HashSet;

use crate::engine::effects::{Effect, Impact};
use crate::games::Shift;

/// The most changes that are listed besides those within reach.
const MOST_OTHERS: usize = 10;

/// Each list has its largest change first.
pub(super) struct Shortlist<'a> {
    /// All that a side could choose tonight, the attacker's first. It is worth knowing even that
    /// one of these does nothing.
    pub(super) within_reach: Vec<&'a Effect>,
    /// The largest of the other real changes.
    pub(super) others: Vec<&'a Effect>,
}

impl<'a> Shortlist<'a> {
    pub(super) fn of(impact: &'a Impact, keeps_all: bool) -> Self {
        let is_a_choice = |effect: &&Effect| {
            effect.modifier.is_within_reach && effect.modifier.shift != Shift::Loss
        };
        let (mut within_reach, mut others): (Vec<_>, Vec<_>) =
            impact.effects.iter().partition(is_a_choice);
        within_reach.sort_by_key(|effect| effect.modifier.side);
        if !keeps_all {
            // One change to each value in each direction, or the fortifications would fill the list.
            let mut seen = HashSet::new();
            others.retain(|effect| {
                let modifier = &effect.modifier;
                let is_new = seen.insert((&modifier.edits[0].path, modifier.shift == Shift::Loss));
                is_new && effect.rank() > 0
            });
            others.truncate(MOST_OTHERS);
        }
        Self { within_reach, others }
    }
}
