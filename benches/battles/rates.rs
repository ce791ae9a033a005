//! Ratios between benchmarks, from runs that take turns so that a noisy machine slows all alike.

use std::collections::HashMap;
use std::time::Instant;

use warodds::{InstructionSet, ceiling};

use crate::workloads::{Rival, Workload};
use crate::{Benchmark, GRID_METHODS};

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

    /// Prints the tables of `docs/performance.md`.
    pub(crate) fn print(
        &self,
        workloads: &[Workload],
        sets: &[InstructionSet],
        threads: &[usize],
        solved: &[&str],
    ) {
        let (best, all) = (InstructionSet::best(), threads[threads.len() - 1]);
        println!("\nRates are the best of {ROUNDS} rounds, and ratios their median.\n");
        let names = sets.iter().map(ToString::to_string);
        let heads = ["battle", "plain loop"].map(String::from).into_iter().chain(names);
        print_head(heads.chain([format!("{all} threads"), "random bits".into()]).collect());
        for workload in workloads {
            let name = workload.name;
            let plain_loop = format!("{name}/baseline/1");
            let mut row = vec![name.to_owned()];
            row.push(match workload.rival {
                Rival::Loop(_) => format!("{:.1}", self.best(&plain_loop) / 1e6),
                Rival::Workload(_) => String::new(),
            });
            for set in sets {
                let engine = format!("{name}/{set}/1");
                let ratio = match workload.rival {
                    Rival::Loop(_) => format!("{:.0}×", self.ratio(&engine, &plain_loop)),
                    Rival::Workload(other) => format!(
                        "{:.2} of {other}",
                        self.ratio(&engine, &format!("{other}/{set}/1"))
                    ),
                };
                row.push(format!("{:.0} ({ratio})", self.best(&engine) / 1e6));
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

        println!();
        print_head(vec!["one cell".into(), "ms".into(), format!("{all} threads")]);
        for name in solved {
            let time = 1e3 / self.best(&format!("exact/{name}"));
            print_row(vec![format!("{name}, exact"), format!("{time:.2}"), String::new()]);
        }
        for method in GRID_METHODS {
            let [alone, together] = [1, all].map(|count| format!("grid/{method}/{count}"));
            let (time, ratio) = (1e3 / self.best(&alone), self.ratio(&together, &alone));
            print_row(vec![
                format!("of 100 sieges, {method}"),
                format!("{time:.2}"),
                format!("{ratio:.2}×"),
            ]);
        }
    }
}

fn print_head(cells: Vec<String>) {
    let rule = vec!["---".to_owned(); cells.len()];
    print_row(cells);
    print_row(rule);
}

fn print_row(cells: Vec<String>) {
    println!("| {} |", cells.join(" | "));
}
