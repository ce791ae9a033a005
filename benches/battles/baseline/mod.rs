//! What a good Rust programmer would write first: rayon, xoshiro256++, one `random_range(1..=6)` for
//! each die, and no allocation in the loop. It plays the same rules and counts the same metrics,
//! but for a war's timeline, which only `momentum` counts.

pub(crate) mod artha;
pub(crate) mod banners;
pub(crate) mod clash;
pub(crate) mod momentum;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

const CHUNK: u64 = 1 << 14;

type Random = Xoshiro256PlusPlus;

pub(crate) trait Baseline: Sync {
    /// Plays some battles and returns how often each metric happened, by name.
    fn play(&self, battles: u64) -> Vec<(String, u64)>;
}

/// Splits `battles` over the current thread pool. Each thread counts into `slots` counters.
fn count(battles: u64, slots: usize, battle: impl Fn(&mut Random, &mut [u64]) + Sync) -> Vec<u64> {
    let chunk = |mut counts: Vec<u64>, number: u64| {
        let mut random = Random::seed_from_u64(number);
        for _ in 0..CHUNK.min(battles - number * CHUNK) {
            battle(&mut random, &mut counts);
        }
        counts
    };
    let add = |a: Vec<u64>, b: Vec<u64>| a.iter().zip(b).map(|(a, b)| a + b).collect();
    (0..battles.div_ceil(CHUNK))
        .into_par_iter()
        .fold(|| vec![0; slots], chunk)
        .reduce(|| vec![0; slots], add)
}

/// Hands out runs of counters, and remembers their names.
#[derive(Default)]
struct Slots(Vec<String>);

impl Slots {
    /// Adds `prefix.suffix` for each suffix, and returns the index of the first.
    fn add(
        &mut self,
        prefix: &str,
        suffixes: impl IntoIterator<Item = impl std::fmt::Display>,
    ) -> usize {
        let first = self.0.len();
        self.0.extend(suffixes.into_iter().map(|suffix| format!("{prefix}{suffix}")));
        first
    }

    fn name(&self, counts: Vec<u64>) -> Vec<(String, u64)> {
        self.0.iter().cloned().zip(counts).collect()
    }
}

const SIDES: [&str; 2] = ["attacker", "defender"];
