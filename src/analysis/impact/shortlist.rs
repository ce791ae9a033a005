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
            effect.what_if.is_within_reach && effect.what_if.shift != Shift::Loss
        };
        let (mut within_reach, mut others): (Vec<_>, Vec<_>) =
            impact.effects.iter().partition(is_a_choice);
        within_reach.sort_by_key(|effect| effect.what_if.side);
        if !keeps_all {
            // One change to each value in each direction, or the fortifications would fill the list.
            let mut seen = HashSet::new();
            others.retain(|effect| {
                let what_if = &effect.what_if;
                let is_new = seen.insert((&what_if.edits[0].path, what_if.shift == Shift::Loss));
                is_new && effect.rank() > 0
            });
            others.truncate(MOST_OTHERS);
        }
        Self { within_reach, others }
    }
}
