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
//! Level scores, and a general who will not spend, can end a roll sooner. The chance is then a sum
//! of such products, one for each [`Term`]. `choices` says which terms a course is listed in.

use std::ops::Range;

use crate::dice::exact::{add_scaled, dot};

/// Beyond any score.
pub(super) const FAR: i32 = 1 << 20;

/// The scores that a side had before each spending, the latest first.
pub(super) type Earlier = [Option<u32>; 2];

/// One product in the chance of a pair of scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Term {
    /// Earlier scores that both sides' courses have, the highest first.
    pub(super) shared: Earlier,
    /// The attacker's earlier scores and the defender's, where their enemy's choices turn on them.
    pub(super) seen: [Earlier; 2],
}

impl Term {
    /// Whether its pairs are added or taken out.
    pub(super) fn sign(self) -> f64 {
        if self.shared.iter().flatten().count() == 1 { -1.0 } else { 1.0 }
    }

    /// Whether a roll can go on past its shared scores and be lost on `score`.
    pub(super) fn is_below(self, score: usize) -> bool {
        self.shared[0].is_none_or(|highest| (highest as usize) < score)
    }
}

/// A side stops here if the enemy's final score, and its lead over this side's, are in these ranges.
/// Each is a start, and an end that is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stop {
    pub(super) term: Term,
    pub(super) enemy: (i32, i32),
    pub(super) lead: (i32, i32),
}

impl Stop {
    /// The enemy's final scores, of the `length` that it can have, with which a side stops here.
    pub(super) fn enemy_scores(&self, score: usize, length: usize) -> Range<usize> {
        let score = score as i32;
        within(self.enemy.0.max(score + self.lead.0), self.enemy.1.min(score + self.lead.1), length)
    }

    /// The other way round: the scores at which a side stops here, if its enemy ends on `enemy`.
    pub(super) fn own_scores(&self, enemy: usize, length: usize) -> Range<usize> {
        let enemy = enemy as i32;
        match (self.enemy.0..self.enemy.1).contains(&enemy) {
            true => within(enemy - self.lead.1 + 1, enemy - self.lead.0 + 1, length),
            false => 0..0,
        }
    }
}

fn within(start: i32, end: i32, length: usize) -> Range<usize> {
    let end = end.clamp(0, length as i32);
    start.clamp(0, end) as usize..end as usize
}

/// A number for each stop and each score, such as its chance. The stops are in order.
#[derive(Clone, Debug, Default)]
pub(super) struct Stops {
    stops: Vec<Stop>,
    /// A row for each stop.
    numbers: Vec<f64>,
}

impl Stops {
    /// Adds up the rows of each stop. They all have the same length.
    pub(super) fn new(mut rows: Vec<(Stop, &[f64])>) -> Self {
        rows.sort_by_key(|&(stop, _)| stop);
        let stops = rows.chunk_by(|first, second| first.0 == second.0).count();
        let mut all = Self::with_room(stops, rows.first().map_or(0, |(_, row)| row.len()));
        rows.into_iter().for_each(|(stop, row)| all.push(stop, row, 1.0));
        all
    }

    fn with_room(stops: usize, width: usize) -> Self {
        Self { stops: Vec::with_capacity(stops), numbers: Vec::with_capacity(stops * width) }
    }

    /// Adds to the last stop, or to a new one after it.
    fn push(&mut self, stop: Stop, row: &[f64], weight: f64) {
        if self.stops.last() == Some(&stop) {
            let start = self.numbers.len() - row.len();
            return add_scaled(&mut self.numbers[start..], row, weight);
        }
        self.stops.push(stop);
        self.numbers.extend(row.iter().map(|number| number * weight));
    }

    /// The same stops, with every number 0.
    #[must_use]
    pub(super) fn zeroed(&self) -> Self {
        Self { stops: self.stops.clone(), numbers: vec![0.0; self.numbers.len()] }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.stops[..]) + size_of_val(&self.numbers[..])
    }

    pub(super) fn is_empty(&self) -> bool {
        self.stops.is_empty()
    }

    fn width(&self) -> usize {
        self.numbers.len().checked_div(self.stops.len()).unwrap_or(1)
    }

    /// Some of its stops, by their indices, each with its row.
    pub(super) fn rows(
        &self,
        stops: Range<usize>,
    ) -> impl Iterator<Item = (&Stop, &[f64])> + Clone {
        let numbers = &self.numbers[stops.start * self.width()..];
        self.stops[stops].iter().zip(numbers.chunks_exact(self.width()))
    }

    pub(super) fn set(&mut self, stop: usize, score: usize, number: f64) {
        let index = stop * self.width() + score;
        self.numbers[index] = number;
    }

    pub(super) fn add_scaled(&mut self, other: &Self, weight: f64) {
        // Most often the two have the same stops.
        if self.stops == other.stops {
            return add_scaled(&mut self.numbers, &other.numbers, weight);
        }
        // Or else, in a long sum, it soon has all that are added.
        let mut own = self.stops.iter();
        if other.stops.iter().all(|stop| own.any(|own| own == stop)) {
            let width = self.width();
            let mut own = self.stops.iter().zip(self.numbers.chunks_exact_mut(width));
            for (stop, row) in other.rows(0..other.stops.len()) {
                own.find(|&(own, _)| own == stop)
                    .into_iter()
                    .for_each(|(_, sum)| add_scaled(sum, row, weight));
            }
            return;
        }
        let new = other.stops.iter().filter(|stop| self.stops.binary_search(stop).is_err());
        let larger = Self::with_room(self.stops.len() + new.count(), other.width());
        let own = std::mem::replace(self, larger);
        let mut own = own.rows(0..own.stops.len()).peekable();
        for (stop, row) in other.rows(0..other.stops.len()) {
            while let Some((&earlier, row)) = own.next_if(|&(own, _)| own <= stop) {
                self.push(earlier, row, 1.0);
            }
            self.push(*stop, row, weight);
        }
        own.for_each(|(&stop, row)| self.push(stop, row, 1.0));
    }

    /// The sum of the products of the numbers that both have.
    pub(super) fn dot(&self, other: &Self) -> f64 {
        let product = |(stop, row): (&Stop, &[f64])| {
            let index = other.stops.binary_search(stop).ok()?;
            other.rows(index..index + 1).next().map(|(_, others)| dot(row, others))
        };
        self.rows(0..self.stops.len()).filter_map(product).sum()
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = Term> {
        self.stops.chunk_by(|first, second| first.term == second.term).map(|stops| stops[0].term)
    }

    /// The indices of a term's stops.
    pub(super) fn in_term(&self, term: Term) -> Range<usize> {
        let start = self.stops.partition_point(|stop| stop.term < term);
        start..start + self.stops[start..].partition_point(|stop| stop.term == term)
    }

    /// This side's factor in the chance that a roll ends with it on any of `scores`, and its enemy
    /// on `enemy`.
    pub(super) fn chance(&self, term: Term, scores: Range<usize>, enemy: usize) -> f64 {
        let stopping = |(stop, row): (&Stop, &[f64])| {
            let own = stop.own_scores(enemy, scores.end);
            row[own.start.max(scores.start).min(own.end)..own.end].iter().sum::<f64>()
        };
        self.rows(self.in_term(term)).map(stopping).sum()
    }
}
