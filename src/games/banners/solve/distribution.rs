//! Distributions over scores, which may be negative.

use std::cmp::Ordering;

use crate::dice::exact::{self, add_scaled};

pub(super) struct Distribution {
    lowest: i32,
    chances: Vec<f64>,
}

impl Distribution {
    /// From scores with their chances. A score may come more than once.
    pub(super) fn of(scores: impl Iterator<Item = (i32, f64)>) -> Self {
        let sure = Self { lowest: 0, chances: vec![1.0] };
        let scores: Vec<_> = scores.collect();
        Self::mix(scores.iter().map(|&(score, chance)| (&sure, score, chance)))
    }

    /// One of several distributions, each raised by its own amount and taken with its own chance.
    pub(super) fn mix<'a>(parts: impl Iterator<Item = (&'a Self, i32, f64)> + Clone) -> Self {
        let lowest = parts.clone().map(|(part, raise, _)| part.lowest + raise).min().unwrap_or(0);
        let mut chances = Vec::new();
        for (part, raise, chance) in parts {
            let start = (part.lowest + raise - lowest) as usize;
            chances.resize(chances.len().max(start + part.chances.len()), 0.0);
            add_scaled(&mut chances[start..], &part.chances, chance);
        }
        Self { lowest, chances }
    }

    /// The sum with an independent score.
    pub(super) fn plus(&self, other: &Self) -> Self {
        Self {
            lowest: self.lowest + other.lowest,
            chances: exact::sum(&self.chances, &other.chances),
        }
    }

    pub(super) fn total(&self) -> f64 {
        self.chances.iter().sum()
    }

    pub(super) fn negated(&self) -> Self {
        let highest = self.lowest + self.chances.len() as i32 - 1;
        Self { lowest: -highest, chances: self.chances.iter().rev().copied().collect() }
    }

    pub(super) fn chance(&self, score: i32) -> f64 {
        let place = usize::try_from(score - self.lowest).ok();
        place.and_then(|place| self.chances.get(place)).copied().unwrap_or(0.0)
    }

    pub(super) fn ranked(self) -> Ranked {
        // Summing from each end, rather than subtracting from 1, keeps impossible results at 0.
        let running = |sum: &mut f64, chance: &f64| {
            *sum += chance;
            Some(*sum)
        };
        let below = [0.0].iter().chain(&self.chances).scan(0.0, running).collect();
        let mut from: Vec<_> =
            [0.0].iter().chain(self.chances.iter().rev()).scan(0.0, running).collect();
        from.reverse();
        Ranked { distribution: self, below, from }
    }
}

/// A distribution that can say at once how a score compares with it.
pub(super) struct Ranked {
    distribution: Distribution,
    /// The chance of lying before each place, and of lying at it or after.
    below: Vec<f64>,
    from: Vec<f64>,
}

impl Ranked {
    /// The chances that `score` is greater than, equal to and less than a draw from the distribution.
    pub(super) fn standings_of(&self, score: i32) -> [(Ordering, f64); 3] {
        let place = |score: i32| {
            (score - self.distribution.lowest).clamp(0, self.distribution.chances.len() as i32)
                as usize
        };
        [
            (Ordering::Greater, self.below[place(score)]),
            (Ordering::Equal, self.distribution.chance(score)),
            (Ordering::Less, self.from[place(score + 1)]),
        ]
    }
}
