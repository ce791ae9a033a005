//! The scores at which a side may stop, and which two stops end a roll.
//!
//! Each side has a course of up to three scores: its dice, then one more for each thing that it
//! could spend. Whoever is behind moves on, until that side cannot:
//!
//! ```text
//! attacker   2 --Fate--> 4 --reroll--> 5
//! defender         3 --Fate--------------> 6 --reroll--> 7
//! ```
//!
//! Here the attacker moves to 4, the defender to 6, the attacker to 5, and the roll ends 5 to 6.
//! So two stops end a roll just if each passes a test that needs only the enemy's final score: the
//! score before it was behind that, and if it is behind that still, it is the last of its course.
//! The chance of a final pair of scores is therefore a product, of one factor for each side.
//!
//! Under a draw or a coin, a roll also ends as soon as the scores are level, so two courses that
//! share an earlier score never get further. Those pairs are taken out by inclusion and exclusion:
//! all pairs, less those that share a given score, plus those that share a given two. Each of those
//! sets is again a product, so a stop is listed once more for each [`Shared`] that it is in.

use std::ops::Range;

use crate::dice::exact::{add_scaled, dot};
use crate::games::clash::rules::defeat::Rules;
use crate::metric::{BySide, Side};

/// Earlier scores that both sides' courses have, the highest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shared([Option<u32>; 2]);

impl Shared {
    /// Each choice of none, one or both of a course's earlier scores, which come latest first.
    pub(super) fn within([latest, first]: [Option<u32>; 2]) -> impl Iterator<Item = Self> {
        let first = first.filter(|_| first != latest);
        let both = first.map(|_| [latest, first]);
        let one = [latest, first].map(|score| score.map(|_| [score, None]));
        [Some([None; 2]), one[0], one[1], both].into_iter().flatten().map(Self)
    }

    /// Whether its pairs are added or taken out.
    pub(super) fn sign(self) -> f64 {
        if self.0.iter().flatten().count() == 1 { -1.0 } else { 1.0 }
    }

    /// Whether a roll can go on past these scores and be lost on `score`.
    pub(super) fn is_below(self, score: usize) -> bool {
        self.0[0].is_none_or(|highest| (highest as usize) < score)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stop {
    pub(super) shared: Shared,
    /// The score before the latest spending, if there was any.
    pub(super) before: Option<u32>,
    pub(super) is_last: bool,
}

/// How much of a lead puts a side behind: none at all, where its enemy takes ties.
#[derive(Clone, Copy)]
pub(super) struct Lead(pub(super) usize);

impl Lead {
    pub(super) fn against(side: Side, rules: &Rules) -> Self {
        Self(usize::from(rules.behind(BySide([0; 2])) != Some(side)))
    }
}

impl Stop {
    /// The enemy's final scores, of the `length` that it can have, with which a side stops here.
    pub(super) fn enemy_scores(self, score: usize, lead: Lead, length: usize) -> Range<usize> {
        let end = if self.is_last { length } else { length.min(score + lead.0) };
        self.before.map_or(0, |before| end.min(before as usize + lead.0))..end
    }

    /// The other way round: the scores at which a side stops here, if its enemy ends on `enemy`.
    pub(super) fn own_scores(self, enemy: usize, lead: Lead, length: usize) -> Range<usize> {
        match self.before {
            Some(before) if enemy < before as usize + lead.0 => length..length,
            _ if self.is_last => 0..length,
            _ => length.min(enemy + 1 - lead.0)..length,
        }
    }
}

/// A number for each stop and each score, such as its chance. The stops are in order.
#[derive(Clone, Debug, Default)]
pub(super) struct Stops(Vec<(Stop, Vec<f64>)>);

impl Stops {
    /// A stop's numbers, which start as `length` zeros.
    pub(super) fn row(&mut self, stop: Stop, length: usize) -> &mut [f64] {
        let place = self.0.binary_search_by_key(&stop, |row| row.0).unwrap_or_else(|place| {
            if self.0.is_empty() {
                // Without Artha it is the only one.
                self.0.reserve_exact(1);
            }
            self.0.insert(place, (stop, vec![0.0; length]));
            place
        });
        &mut self.0[place].1
    }

    pub(super) fn add_scaled(&mut self, other: &Self, weight: f64) {
        for (place, (stop, row)) in other.0.iter().enumerate() {
            // Most often the two have the same stops.
            match self.0.get_mut(place) {
                Some((own, sum)) if own == stop => add_scaled(sum, row, weight),
                _ => add_scaled(self.row(*stop, row.len()), row, weight),
            }
        }
    }

    /// The sum of the products of the numbers that both have.
    pub(super) fn dot(&self, other: &Self) -> f64 {
        let product = |(stop, row): &(Stop, Vec<f64>)| {
            let place = other.0.binary_search_by_key(stop, |row| row.0).ok()?;
            Some(dot(row, &other.0[place].1))
        };
        self.0.iter().filter_map(product).sum()
    }

    pub(super) fn shared(&self) -> impl Iterator<Item = Shared> {
        self.0
            .chunk_by(|first, second| first.0.shared == second.0.shared)
            .map(|rows| rows[0].0.shared)
    }

    pub(super) fn sharing(&self, shared: Shared) -> &[(Stop, Vec<f64>)] {
        let rest = &self.0[self.0.partition_point(|row| row.0.shared < shared)..];
        &rest[..rest.partition_point(|row| row.0.shared == shared)]
    }

    /// This side's factor in the chance that a roll ends with it on any of `scores`, and its enemy
    /// on `enemy`.
    pub(super) fn chance(
        &self,
        shared: Shared,
        scores: Range<usize>,
        enemy: usize,
        lead: Lead,
    ) -> f64 {
        let mut chance = 0.0;
        for (stop, row) in self.sharing(shared) {
            let first = stop.own_scores(enemy, lead, scores.end).start.max(scores.start);
            chance += row[first..scores.end].iter().sum::<f64>();
        }
        chance
    }
}
