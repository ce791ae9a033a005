//! Ratios between benchmarks, from runs that take turns so that a noisy machine slows all alike.

use std::collections::HashMap;
use std::time::Instant;

use warodds::{InstructionSet, ceiling};

use crate::wars::Comparison;
use crate::workloads::Workload;
use crate::{Benchmark, GRID_METHODS};

/// Each benchmark's items a second, in each round.
pub(crate) struct Rates(HashMap<String, Vec<f64>>);

impl Rates {
    pub(crate) fn measure(benchmarks: &[Benchmark], rounds: usize) -> Self {
        println!("\nRates are the best of {rounds} rounds, and ratios their median.");
        let mut rates: HashMap<_, Vec<_>> = HashMap::new();
        for Benchmark { id, items, work } in
            benchmarks.iter().cycle().take(rounds * benchmarks.len())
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
        ratios[ratios.len() / 2]
    }

    /// Prints the simulator's table, with its gain on `all` threads.
    pub(crate) fn print_battles(
        &self,
        workloads: &[Workload],
        sets: &[InstructionSet],
        all: usize,
    ) {
        let best = InstructionSet::best();
        let names = sets.iter().map(ToString::to_string);
        let heads = ["battle", "plain loop"].map(String::from).into_iter().chain(names);
        print_head(heads.chain([format!("{all} threads"), "random bits".into()]).collect());
        for workload in workloads {
            let name = workload.name;
            let plain_loop = format!("{name}/baseline/1");
            let mut row = vec![name.to_owned()];
            row.push(match workload.plain_loop {
                Some(_) => format!("{:.1}", self.best(&plain_loop) / 1e6),
                None => String::new(),
            });
            for set in sets {
                let engine = format!("{name}/{set}/1");
                let to_loop = (workload.plain_loop.as_ref())
                    .map(|_| format!("{:.0}×", self.ratio(&engine, &plain_loop)));
                let to_simpler = workload.simpler.map(|simpler| {
                    format!(
                        "{:.2} of {simpler}",
                        self.ratio(&engine, &format!("{simpler}/{set}/1"))
                    )
                });
                let ratio = to_loop.into_iter().chain(to_simpler).collect::<Vec<_>>().join(", ");
                row.push(format!("{:.1} ({ratio})", self.best(&engine) / 1e6));
            }
            row.push(format!(
                "{:.2}×",
                self.ratio(&format!("{name}/{best}/{all}"), &format!("{name}/{best}/1"))
            ));
            row.push(format!("{:.0}", ceiling::bits_per_battle(&workload.scenario)));
            print_row(row);
        }
        let bits =
            sets.iter().map(|set| format!("{:.0}", self.best(&format!("random bits/{set}")) / 1e6));
        let cells = ["random bits alone".to_owned(), String::new()].into_iter().chain(bits);
        print_row(cells.chain([String::new(), String::new()]).collect());
    }

    /// Prints the time of each cell that was `solved`, and of a grid's cells if there was one.
    pub(crate) fn print_cells<'a>(
        &self,
        solved: impl Iterator<Item = &'a str>,
        has_grid: bool,
        all: usize,
    ) {
        print_head(vec!["one cell".into(), "ms".into(), format!("{all} threads")]);
        for name in solved {
            let time = 1e3 / self.best(&format!("exact/{name}"));
            print_row(vec![format!("{name}, exact"), format!("{time:.2}"), String::new()]);
        }
        for method in GRID_METHODS.into_iter().filter(|_| has_grid) {
            let [alone, together] = [1, all].map(|count| format!("grid/{method}/{count}"));
            let (time, ratio) = (1e3 / self.best(&alone), self.ratio(&together, &alone));
            print_row(vec![
                format!("of 100 sieges, {method}"),
                format!("{time:.2}"),
                format!("{ratio:.2}×"),
            ]);
        }
    }

    pub(crate) fn print_wars(&self, wars: &[Comparison]) {
        print_head(["one thread", "ms", "its rival's ms", "ratio"].map(String::from).into());
        for Comparison { name, .. } in wars {
            let [own, rival] = ["own", "rival"].map(|part| format!("{name}/{part}"));
            let time = |id| format!("{:.2}", Comparison::milliseconds(self.best(id)));
            let ratio = format!("{:.3}", self.ratio(&rival, &own));
            print_row(vec![name.clone(), time(&own), time(&rival), ratio]);
        }
    }
}

fn print_head(cells: Vec<String>) {
    println!();
    let rule = vec!["---".to_owned(); cells.len()];
    print_row(cells);
    print_row(rule);
}

fn print_row(cells: Vec<String>) {
    println!("| {} |", cells.join(" | "));
}
