//! Which of some sixty changes are worth a person's time.

use std::collections::HashSet;

use crate::engine::effects::{Effect, Impact};
use crate::games::Shift;

/// The most changes that are listed besides those within reach.
const MOST_OTHERS: usize = 10;
/// The most that are offered to one side: those that it could make tonight, and the others.
const MOST_CHOICES_THAT_HELP: usize = 24;
const MOST_OTHERS_THAT_HELP: usize = 6;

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
            others.retain(|effect| effect.rank() > 0);
            keep_one_of_a_kind(&mut others);
            others.truncate(MOST_OTHERS);
        }
        Self { within_reach, others }
    }
}

/// The changes to either army that help the side whose win was measured, the largest first.
pub(crate) fn helpful(impact: &Impact) -> Vec<&Effect> {
    let helps = |Effect { difference: wins, defeats, .. }: &&Effect| match defeats {
        Some((_, defeats)) if !wins.is_real() => defeats.is_real() && defeats.change < 0.0,
        _ => wins.is_real() && wins.change > 0.0,
    };
    let mut effects = impact.effects.iter().filter(helps).collect();
    keep_one_of_a_kind(&mut effects);
    let mut room = [MOST_OTHERS_THAT_HELP, MOST_CHOICES_THAT_HELP];
    effects.retain(|effect| {
        let room = &mut room[usize::from(effect.what_if.is_within_reach)];
        room.checked_sub(1).map(|left| *room = left).is_some()
    });
    effects
}

/// Keeps the first change to each value in each direction, or the values of one could fill a list.
fn keep_one_of_a_kind(effects: &mut Vec<&Effect>) {
    let mut seen = HashSet::new();
    effects.retain(|&Effect { what_if, .. }| {
        seen.insert((&what_if.edits[0].path, what_if.shift == Shift::Loss))
    });
}
