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
//! What a roll does with its joint depends only on who lost last and on who can refight: at most nine
//! kinds, however many refights the rules allow. So the joints of each kind are added up, and the ways
//! that the battle can end are read off once for each kind.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use super::contest::Contest;
use super::joint::Joint;
use super::rolls::{Roller, SideRoll};
use super::verdicts::Verdicts;
use crate::metric::{BySide, Side};

/// Every roll that a contest can come to.
pub(super) struct Played {
    /// The roll under way is the first.
    pub(super) kinds: Vec<RollsOfAKind>,
    /// For the roll under way, and then for a refight unless that is judged alike.
    verdicts: Vec<Verdicts>,
}

pub(super) struct RollsOfAKind {
    /// Absent for the roll under way.
    pub(super) last_loser: Option<Side>,
    pub(super) can_refight: BySide<bool>,
    pub(super) roll: BySide<Rc<SideRoll>>,
    pub(super) joint: Joint,
    /// The chance of stopping at each of these rolls, with the refights until then.
    pub(super) stopping: Vec<(usize, f64)>,
}

impl Played {
    pub(super) fn out(contest: &Contest) -> Self {
        let mut rollers =
            BySide::new(|side| Roller::new(&contest.hands[side], &contest.links[side], side));
        let under_way = BySide::new(|side| rollers[side].roll(contest.roll(None)[side]));
        let mut start = Joint::default();
        start.add(BySide::new(|side| rollers[side].start(&under_way[side])));
        let mut roll =
            |last_loser| BySide::new(|side| rollers[side].roll(contest.roll(last_loser)[side]));
        let judges = &contest.judges[..if contest.judges[0] == contest.judges[1] { 1 } else { 2 }];
        let scores = BySide::new(|side| contest.hands[side].scores);
        let verdicts = judges.iter().map(|&judge| Verdicts::new(judge, scores)).collect();
        let mut played = Self { kinds: Vec::new(), verdicts };
        let (mut rolls, mut arrows) = (BTreeMap::from([(None, under_way)]), BTreeMap::new());
        let mut reached = BTreeMap::from([((BySide([0; 2]), None), start)]);
        // An arrow only ever leads to a later key, so each joint is whole by the time that it is first.
        while let Some(((used, last_loser), mut joint)) = reached.pop_first() {
            let can_refight = BySide::new(|side| used[side] < contest.refights_left[side]);
            let roll = &*rolls.entry(last_loser).or_insert_with(|| roll(last_loser));
            let index = played.kind(last_loser, can_refight, roll);
            joint.shorten(1);
            joint.terms().iter().for_each(|term| played.kinds[index].joint.add(term.clone()));
            let mut stops = joint.total();
            for loser in Side::BOTH.into_iter().filter(|&side| can_refight[side]) {
                let arrow = arrows
                    .entry((last_loser, loser))
                    .or_insert_with(|| arrow(loser, roll, played.verdicts(&played.kinds[index])));
                let mut used = used;
                used[loser] += 1;
                let next: &mut Joint = reached.entry((used, Some(loser))).or_default();
                let before = next.total();
                follow(arrow, roll, &mut joint, next);
                stops -= next.total() - before;
            }
            played.kinds[index].stopping.push((used.0.iter().sum::<u32>() as usize, stops));
            reached.retain(|_, joint| !joint.terms().is_empty());
        }
        played.kinds.iter_mut().for_each(|kind| kind.joint.shorten(1));
        played
    }

    pub(super) fn verdicts(&self, kind: &RollsOfAKind) -> &Verdicts {
        &self.verdicts[if kind.last_loser.is_some() { self.verdicts.len() - 1 } else { 0 }]
    }

    /// The index of a kind of roll, which is added if it is new.
    fn kind(
        &mut self,
        last_loser: Option<Side>,
        can_refight: BySide<bool>,
        roll: &BySide<Rc<SideRoll>>,
    ) -> usize {
        let is_it =
            |it: &RollsOfAKind| (it.last_loser, it.can_refight) == (last_loser, can_refight);
        self.kinds.iter().position(is_it).unwrap_or_else(|| {
            let (roll, joint, stopping) = (roll.clone(), Joint::default(), Vec::new());
            self.kinds.push(RollsOfAKind { last_loser, can_refight, roll, joint, stopping });
            self.kinds.len() - 1
        })
    }
}

/// The chance that `loser` begins again, for each pair of the two sides' branches.
fn arrow(loser: Side, roll: &BySide<Rc<SideRoll>>, verdicts: &Verdicts) -> Joint {
    let (winner, mut arrow) = (loser.enemy(), Joint::default());
    let terms =
        |side: Side| roll[side].stops.iter().flat_map(|it| it.terms()).collect::<BTreeSet<_>>();
    let in_common: Vec<_> = terms(loser).intersection(&terms(winner)).copied().collect();
    for (lost_on, won_on, chance) in verdicts.ways_to_refight(loser) {
        for &term in in_common.iter().filter(|term| term.is_below(lost_on)) {
            let factors = |side: Side, scores: Range<usize>, enemy, weight: f64| -> Vec<f64> {
                let branches = roll[side].branches.iter();
                branches.map(|it| weight * it.stops.chance(term, scores.clone(), enemy)).collect()
            };
            // The loser's factor turns on the winner's score only where it may refuse to spend.
            let lost = |won| factors(loser, lost_on..lost_on + 1, won, chance * term.sign());
            let mut start = won_on.start;
            while start < won_on.end {
                let losing = lost(start);
                let is_alike = |&won: &usize| !roll[loser].can_refuse || lost(won) == losing;
                let end = (start + 1..won_on.end).find(|won| !is_alike(won)).unwrap_or(won_on.end);
                if losing.iter().any(|&factor| factor != 0.0) {
                    let winning = factors(winner, start..end, lost_on, 1.0);
                    arrow.add(BySide(if loser == Side::Attacker {
                        [losing, winning]
                    } else {
                        [winning, losing]
                    }));
                }
                start = end;
            }
        }
    }
    arrow.shorten(1);
    arrow
}

/// Adds to `next` the part of `joint` that takes the `arrow`.
fn follow(arrow: &Joint, roll: &BySide<Rc<SideRoll>>, joint: &mut Joint, next: &mut Joint) {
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
