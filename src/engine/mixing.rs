//! The odds of a weighted set of battles, from those of each.
//!
//! With something given, it is the joint chances that are mixed. Only then can they be divided.

use std::iter::Sum;
use std::ops::AddAssign;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::dice::sliced::{Batch, Counts, Simulator};
use crate::metric::Metric;
use crate::scenario::{Case, Mixture};

/// Whether a case can have `given` at all. One that stops at three battles has no fourth.
pub(super) fn can_have(case: &Case, given: Option<&Metric>) -> bool {
    given.is_none_or(|result| result.is_among(&case.metrics))
}

/// Adds one case's chances or counts, which come to `whole` in all, to the mixture's `totals`.
pub(super) fn add_case<T: Copy + AddAssign + Sum>(
    totals: &mut [T],
    (case, own): (&Case, &[T]),
    whole: T,
    given: Option<&Metric>,
) {
    let of_given = |result: &Metric| {
        let rows = case.metrics.iter().zip(own);
        rows.filter(|(row, _)| result.includes(row)).map(|(_, &amount)| amount).sum()
    };
    let certain = given.map_or(whole, of_given);
    let amounts = case.rows.iter().zip(own.iter().copied());
    for (&row, amount) in amounts.chain(case.certain_rows.iter().map(|row| (row, certain))) {
        if let Some(total) = totals.get_mut(row) {
            *total += amount;
        }
    }
}

/// Plays batches of a cell. Each battle has its own draw of the unknowns, so counts are binomial.
pub(super) enum CellSimulator<'a> {
    Known(Simulator<'a>),
    Mixed {
        cases: &'a [Case],
        /// For each case, unless it cannot have what is given.
        simulators: Vec<Option<Simulator<'a>>>,
        rows: usize,
        given: Option<&'a Metric>,
    },
}

impl<'a> CellSimulator<'a> {
    pub(super) fn new(battle: &'a Mixture, given: Option<&'a Metric>) -> Self {
        let Some(cases) = battle.several() else { return Self::Known(battle.simulator(given)) };
        let simulator =
            |case: &'a Case| can_have(case, given).then(|| case.battle.simulator(given));
        let simulators = cases.all.iter().map(simulator).collect();
        Self::Mixed { cases: &cases.all, simulators, rows: battle.metrics().len(), given }
    }

    pub(super) fn run(&self, batch: Batch) -> Counts {
        let (cases, simulators, rows, given) = match self {
            Self::Known(simulator) => return simulator.run(batch),
            Self::Mixed { cases, simulators, rows, given } => (cases, simulators, *rows, *given),
        };
        let stream = Xoshiro256PlusPlus::seed_from_u64(batch.seed).next_u64();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(stream ^ batch.number);
        let mut shares = Vec::with_capacity(cases.len());
        let chances: Vec<_> = cases.iter().map(|case| case.chance).collect();
        share_out(batch.battles, &chances, &mut random, &mut shares);
        let mut total = Counts { by_metric: vec![0; rows], random_words: 0 };
        for ((case, simulator), battles) in cases.iter().zip(simulators).zip(shares) {
            let seed = random.next_u64();
            let Some(simulator) = simulator.as_ref().filter(|_| battles > 0) else { continue };
            let counts = simulator.run(Batch { seed, battles, ..batch });
            add_case(&mut total.by_metric, (case, &counts.by_metric), battles.into(), given);
            total.random_words += counts.random_words;
        }
        total
    }
}

/// Draws how many of some battles fall to each of `weights`, by halving the list.
fn share_out(battles: u32, weights: &[f64], random: &mut impl Rng, shares: &mut Vec<u32>) {
    if weights.len() == 1 {
        return shares.push(battles);
    }
    let (first, second) = weights.split_at(weights.len() / 2);
    let [own, other] = [first, second].map(|half| half.iter().sum::<f64>());
    let to_first = binomial(battles, own / (own + other), random);
    share_out(to_first, first, random, shares);
    share_out(battles - to_first, second, random, shares);
}

/// How many of `trials` uniform numbers fall below `chance`. They are compared with it a binary
/// digit at a time, which is exact, and settles half of those that are left at each step.
fn binomial(mut trials: u32, mut chance: f64, random: &mut impl Rng) -> u32 {
    let mut below = 0;
    while trials > 0 && chance > 0.0 {
        let words = (0..trials)
            .step_by(64)
            .map(|done| random.next_u64() >> 64_u32.saturating_sub(trials - done));
        let zeros: u32 = words.map(u64::count_ones).sum();
        chance *= 2.0;
        if chance >= 1.0 {
            (below, trials, chance) = (below + zeros, trials - zeros, chance - 1.0);
        } else {
            trials = zeros;
        }
    }
    below
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_have_the_mean_and_the_spread_of_a_multinomial() {
        const DRAWS: usize = 20_000;
        let (weights, battles) = ([0.5, 0.3, 0.001, 0.099, 0.1], 100);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut shares = Vec::new();
        (0..DRAWS).for_each(|_| share_out(battles, &weights, &mut random, &mut shares));
        assert!(shares.chunks(weights.len()).all(|draw| draw.iter().sum::<u32>() == battles));
        for (index, weight) in weights.into_iter().enumerate() {
            let (mean, variance) = (100.0 * weight, 100.0 * weight * (1.0 - weight));
            let errors =
                || shares[index..].iter().step_by(weights.len()).map(|&n| f64::from(n) - mean);
            let bias = errors().sum::<f64>() / DRAWS as f64;
            let spread = errors().map(|error| error * error).sum::<f64>() / DRAWS as f64;
            // Five standard errors each, the second allowing for the long tail of a rare case.
            assert!(bias.abs() < 5.0 * (variance / DRAWS as f64).sqrt(), "{weight}: {bias}");
            let allowed = 5.0 * ((2.0 + 1.0 / variance) / DRAWS as f64).sqrt();
            assert!((spread / variance - 1.0).abs() < allowed, "{weight}: {spread}");
        }
    }
}
