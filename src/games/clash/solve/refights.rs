//! Follows a battle through its refights to its last roll.
//!
//! Only a Superficial defeat and a rally lead to another roll. With one refight a side, a battle
//! has five rolls that it can make, named here by the refights that (attacker, defender) have used:
//!
//! ```text
//!          attacker rallies   (1, 0) -- defender rallies --> (1, 1)
//!   (0, 0) <
//!          defender rallies   (0, 1) -- attacker rallies --> (1, 1)
//! ```
//!
//! The two rolls at (1, 1) differ in who lost last, and so in who holds the field. Each roll has a
//! [`Joint`]: the chance of reaching it with each side in each state (its links, its wounded units
//! and its spent Artha). An arrow turns one roll's joint into a part of the next one's.
//!
//! What a roll does with its joint depends only on its [`RollKind`], of which there are at most nine
//! however many refights the rules allow. So the joints of each kind are added up, and the ways
//! that the battle can end are read off once for each kind.

use std::collections::{BTreeMap, BTreeSet};

use super::LivesToSpare;
use super::endings::Endings;
use super::joint::Joint;
use super::rolls::{Roller, SideRoll};
use crate::games::clash::rules::outcomes::Outcomes;
use crate::games::clash::rules::plan::Round;
use crate::games::clash::walk::Position;
use crate::metric::{BySide, Side, Tier};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RollKind {
    /// Absent for the roll under way.
    pub(super) last_loser: Option<Side>,
    pub(super) can_refight: BySide<bool>,
}

/// Adds the ways that the battle ends from a `position` that has this `chance`.
pub(super) fn play_out(
    position: &Position,
    chance: f64,
    outcomes: &mut Outcomes<f64>,
    lives_to_spare: &mut LivesToSpare,
) {
    let mut rollers = BySide::new(|side| Roller::new(position, side));
    let mut endings = Endings::new(position, &rollers);
    let (mut rolls, mut arrows) = (BTreeMap::new(), BTreeMap::new());
    // Each kind's joint, and the chance of stopping at each of its rolls, by the refights until then.
    let mut kinds: BTreeMap<RollKind, (Joint, Vec<(usize, f64)>)> = BTreeMap::new();
    let mut start = Joint::default();
    let mut states = BySide::new(|side| rollers[side].start());
    states[Side::Attacker].iter_mut().for_each(|state| *state *= chance);
    start.add(states);
    let mut reached =
        BTreeMap::from([((BySide::new(|side| position.in_battle[side].refights), None), start)]);
    // An arrow only ever leads to a later key, so each joint is whole by the time that it is first.
    while let Some(((used, last_loser), mut joint)) = reached.pop_first() {
        let can_refight =
            BySide::new(|side| position.plan.rules.refights(Tier::Superficial, used[side]));
        let round = |side| last_loser.map(|loser| Round::of(side, position.battle, Some(loser)));
        let roll = &*rolls
            .entry(last_loser)
            .or_insert_with(|| BySide::new(|side| rollers[side].roll(round(side))));
        let (sum, stopping) = kinds.entry(RollKind { last_loser, can_refight }).or_default();
        joint.shorten(1);
        joint.terms().iter().for_each(|term| sum.add(term.clone()));
        let mut stops = joint.total();
        for loser in Side::BOTH.into_iter().filter(|&side| can_refight[side]) {
            let arrow = arrows
                .entry((last_loser, loser))
                .or_insert_with(|| arrow(loser, roll, &rollers, &endings));
            let mut used = used;
            used[loser] += 1;
            let next: &mut Joint = reached.entry((used, Some(loser))).or_default();
            let before = next.total();
            follow(arrow, roll, &mut joint, next);
            stops -= next.total() - before;
        }
        stopping.push((used.0.iter().sum::<u32>() as usize, stops));
        reached.retain(|_, joint| !joint.terms().is_empty());
    }
    for (kind, (mut joint, stopping)) in kinds {
        joint.shorten(1);
        // What a subtraction leaves is never quite 0, so whether a roll can be the last is found apart.
        if endings.add(kind, &joint, &rolls[&kind.last_loser], &rollers, outcomes) > 0.0 {
            for (refights, chance) in stopping {
                outcomes.refights[refights] += chance.max(f64::MIN_POSITIVE);
            }
        }
    }
    endings.finish(outcomes, lives_to_spare);
}

/// The chance that `loser` begins again, for each pair of the two sides' branches.
fn arrow(
    loser: Side,
    roll: &BySide<SideRoll>,
    rollers: &BySide<Roller>,
    endings: &Endings,
) -> Joint {
    let (winner, mut arrow) = (loser.enemy(), Joint::default());
    let all_shared = |side: Side| {
        roll[side].stops.iter().flat_map(|stops| stops.shared()).collect::<BTreeSet<_>>()
    };
    let in_common: Vec<_> = all_shared(loser).intersection(&all_shared(winner)).copied().collect();
    for (lost_on, won_on, chance) in endings.ways_to_refight(loser) {
        for &shared in in_common.iter().filter(|shared| shared.is_below(lost_on)) {
            arrow.add(BySide::new(|side| {
                let (scores, enemy, weight) = match side == loser {
                    true => (lost_on..lost_on + 1, won_on.start, chance * shared.sign()),
                    false => (won_on.clone(), lost_on, 1.0),
                };
                let (branches, lead) = (roll[side].branches.iter(), rollers[side].lead());
                branches
                    .map(|branch| weight * branch.stops.chance(shared, scores.clone(), enemy, lead))
                    .collect()
            }));
        }
    }
    arrow.shorten(1);
    arrow
}

/// Adds to `next` the part of `joint` that takes the `arrow`.
fn follow(arrow: &Joint, roll: &BySide<SideRoll>, joint: &mut Joint, next: &mut Joint) {
    if joint.terms().len() > 1 {
        joint.shorten(arrow.terms().len());
    }
    for states in joint.terms() {
        for chances in arrow.terms() {
            next.add(BySide::new(|side| {
                let mut after = vec![0.0; states[side].len()];
                for (branch, chance) in roll[side].branches.iter().zip(&chances[side]) {
                    after[branch.to] += states[side][branch.from] * chance;
                }
                after
            }));
        }
    }
}
