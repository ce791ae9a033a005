//! Ratios between benchmarks, from runs that take turns so that a noisy machine slows all alike.

use std::collections::HashMap;
use std::time::Instant;

use warodds::{InstructionSet, ceiling};

use crate::Benchmark;
use crate::workloads::Workload;

const ROUNDS: usize = 41;

/// Each benchmark's items a second, in each round.
pub(crate) struct Rates(HashMap<String, Vec<f64>>);

impl Rates {
    pub(crate) fn measure(benchmarks: &[Benchmark]) -> Self {
        let mut rates: HashMap<_, Vec<_>> = HashMap::new();
        for Benchmark { id, items, work } in
            benchmarks.iter().cycle().take(ROUNDS * benchmarks.len())
        {
            let start = Instant::now();
            work();
            rates
                .entry(id.clone())
                .or_default()
                .push(*items as f64 / start.elapsed().as_secs_f64());
        }
        Self(rates)
    }

    /// The rate of the round that was least disturbed.
    fn best(&self, id: &str) -> f64 {
        self.0[id].iter().copied().fold(0.0, f64::max)
    }

    /// The median over the rounds.
    fn ratio(&self, id: &str, other: &str) -> f64 {
        let mut ratios: Vec<_> =
            self.0[id].iter().zip(&self.0[other]).map(|(a, b)| a / b).collect();
        ratios.sort_by(f64::total_cmp);
        ratios[ROUNDS / 2]
    }

    pub(crate) fn print(&self, workloads: &[Workload], sets: &[InstructionSet], threads: &[usize]) {
        println!("\nRates are the best of {ROUNDS} rounds, and ratios their median.");
        for set in sets {
            println!(
                "random bits, {set}: {:.0} billion a second",
                self.best(&format!("random bits/{set}")) / 1e9
            );
        }
        println!(
            "battle      bits  vectors  threads  baseline M/s  engine M/s  x baseline  x one thread  % of ceiling"
        );
        for workload in workloads {
            let (name, bits) = (workload.name, ceiling::bits_per_battle(&workload.scenario));
            for (set, &count) in
                sets.iter().flat_map(|set| threads.iter().map(move |count| (set, count)))
            {
                let [engine, alone] = [count, 1].map(|count| format!("{name}/{set}/{count}"));
                let baseline = format!("{name}/baseline/{count}");
                println!(
                    "{name:10} {bits:5.0}  {set:8} {count:7} {:13.1} {:11.1} {:11.1} {:13.2} {:13.0}",
                    self.best(&baseline) / 1e6,
                    self.best(&engine) / 1e6,
                    self.ratio(&engine, &baseline),
                    self.ratio(&engine, &alone),
                    100.0 * bits * self.ratio(&engine, &format!("random bits/{set}"))
                        / count as f64,
                );
            }
        }
        for kind in ["simulated", "exact"] {
            let [alone, together] =
                [1, threads[threads.len() - 1]].map(|count| format!("grid/{kind}/{count}"));
            let (time, ratio) = (1e6 / self.best(&alone), self.ratio(&together, &alone));
            println!(
                "100 cells, {kind}: {time:.0} µs a cell on one thread; all threads are {ratio:.2} x one"
            );
        }
    }
}
