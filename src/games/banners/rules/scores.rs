//! Which scores and margins can occur, found without any chances.

use super::plan::Plan;
use super::situation::{Situation, Turnout, by_turnout};
use crate::metric::{BySide, Side};

/// Each list is in rising order and never empty.
#[derive(Debug)]
pub(crate) struct Scores {
    pub(crate) vp: BySide<Vec<i32>>,
    pub(crate) margins: Vec<i32>,
}

impl Scores {
    pub(crate) fn new(plan: &Plan) -> Self {
        let situations = plan.situations();
        let extras =
            BySide::new(|side| by_turnout(&situations, side, |it| extra_vp(plan, side, it)));
        let extra = |side: Side, situation: &Situation| &extras[side][&situation.turnouts[side]];
        let vp = BySide::new(|side| {
            NumberSet::union(situations.iter().map(|(at, _)| (extra(side, at), at.vp[side]))).list()
        });
        let (attacker, defender) = (Side::Attacker, Side::Defender);
        let against = by_turnout(&situations, defender, |turnout| {
            extras[defender][&turnout].list().iter().map(|vp| -vp).collect::<NumberSet>()
        });
        let alike = situations.chunk_by(|a, b| a.0.turnouts[attacker] == b.0.turnouts[attacker]);
        let margins: Vec<_> = alike
            .map(|situations| {
                let leads = NumberSet::union(situations.iter().map(|(at, _)| {
                    (&against[&at.turnouts[defender]], at.vp[attacker] - at.vp[defender])
                }));
                NumberSet::union(
                    extra(attacker, &situations[0].0).list().into_iter().map(|vp| (&leads, vp)),
                )
            })
            .collect();
        Self { vp, margins: NumberSet::union(margins.iter().map(|margins| (margins, 0))).list() }
    }
}

/// What a side's players and bonus can add up to.
fn extra_vp(plan: &Plan, side: Side, turnout: Turnout) -> NumberSet {
    let vp = |(lords, infiltrators): (u32, u32)| {
        plan.rules.players_vp(lords.min(turnout.most_lords), infiltrators) as i32
    };
    let players: NumberSet = turnout.counts().map(vp).collect();
    NumberSet::union(plan.houses[side].bonus_vp.values().map(|bonus| (&players, bonus)))
}

/// A set of whole numbers as bits, so that adding a number to all of them is one shift.
struct NumberSet {
    lowest: i32,
    /// Bit `k` of word `w` stands for `lowest + 64 * w + k`.
    words: Vec<u64>,
}

impl NumberSet {
    /// All the numbers of some sets, each set raised by its own amount.
    fn union<'a>(sets: impl Iterator<Item = (&'a Self, i32)> + Clone) -> Self {
        let lowest = sets.clone().map(|(set, raise)| set.lowest + raise).min().unwrap_or(0);
        let mut all = Self { lowest, words: Vec::new() };
        sets.for_each(|(set, raise)| all.insert(set.lowest + raise, &set.words));
        all
    }

    /// Adds the numbers of some words whose first bit stands for `start`.
    fn insert(&mut self, start: i32, words: &[u64]) {
        let offset = (start - self.lowest) as u32;
        let (first, shift) = (offset as usize / 64, offset % 64);
        self.words.resize(self.words.len().max(first + words.len() + 1), 0);
        for (index, word) in (first..).zip(words) {
            self.words[index] |= word << shift;
            self.words[index + 1] |= word.unbounded_shr(64 - shift);
        }
    }

    fn list(&self) -> Vec<i32> {
        let mut numbers = Vec::new();
        for (start, mut word) in (self.lowest..).step_by(64).zip(self.words.iter().copied()) {
            while word != 0 {
                numbers.push(start + word.trailing_zeros() as i32);
                word &= word - 1;
            }
        }
        numbers
    }
}

impl FromIterator<i32> for NumberSet {
    fn from_iter<I: IntoIterator<Item = i32>>(numbers: I) -> Self {
        let numbers: Vec<_> = numbers.into_iter().collect();
        let lowest = numbers.iter().copied().min().unwrap_or(0);
        let mut set = Self { lowest, words: Vec::new() };
        numbers.into_iter().for_each(|number| set.insert(number, &[1]));
        set
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_union_has_every_sum_of_a_number_and_a_raise() {
        let (numbers, raises) = ([-70, -7, -6, 0, 57, 58, 300], [-200, -136, 0, 1, 63, 64, 1000]);
        let set = NumberSet::from_iter(numbers);
        let sums: BTreeSet<_> =
            numbers.iter().flat_map(|n| raises.map(|raise| n + raise)).collect();
        let union = NumberSet::union(raises.iter().map(|&raise| (&set, raise)));
        assert_eq!(union.list(), Vec::from_iter(sums));
    }
}
