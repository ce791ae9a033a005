//! Timing through criterion, keeping each benchmark's rate for a table of ratios.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};
use warodds::{InstructionSet, ceiling};

use crate::workloads::Workload;

pub(crate) struct Rates<'a> {
    criterion: &'a mut Criterion,
    /// The median of the items done in a second.
    medians: HashMap<String, f64>,
}

impl<'a> Rates<'a> {
    pub(crate) fn new(criterion: &'a mut Criterion) -> Self {
        Self { criterion, medians: HashMap::new() }
    }

    /// Times `work`, which does `items` battles, cells or bits.
    pub(crate) fn measure<T>(&mut self, id: &str, items: u64, work: impl Fn() -> T) {
        let (name, variant) = id.split_once('/').unwrap();
        let mut rates = Vec::new();
        let mut group = self.criterion.benchmark_group(name);
        group
            .throughput(Throughput::Elements(items))
            .sampling_mode(SamplingMode::Flat)
            .sample_size(10);
        group.warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(2));
        group.bench_function(variant, |bencher| {
            bencher.iter_custom(|repeats| {
                let start = Instant::now();
                (0..repeats).for_each(|_| drop(black_box(work())));
                rates.push((repeats * items) as f64 / start.elapsed().as_secs_f64());
                start.elapsed()
            });
        });
        rates.sort_by(f64::total_cmp);
        self.medians.extend(rates.get(rates.len() / 2).map(|&median| (id.to_owned(), median)));
    }

    /// Prints a line for each engine benchmark that ran. One that a filter left out shows as NaN.
    pub(crate) fn print_ratios(
        &self,
        workloads: &[Workload],
        sets: &[InstructionSet],
        threads: &[usize],
    ) {
        let rate = |id: String| self.medians.get(&id).copied().unwrap_or(f64::NAN);
        println!(
            "\nbattle      bits  vectors  threads  baseline M/s  engine M/s  x baseline  x one thread  % of ceiling"
        );
        for workload in workloads {
            let (name, bits) = (workload.name, ceiling::bits_per_battle(&workload.scenario));
            for (set, &count) in
                sets.iter().flat_map(|set| threads.iter().map(move |count| (set, count)))
            {
                let [engine, alone] = [count, 1].map(|count| rate(format!("{name}/{set}/{count}")));
                let baseline = rate(format!("{name}/baseline/{count}"));
                let ceiling = count as f64 * rate(format!("random bits/{set}")) / bits;
                if !engine.is_nan() {
                    println!(
                        "{name:10} {bits:5.0}  {set:8} {count:7} {:13.1} {:11.1} {:11.1} {:13.2} {:13.0}",
                        baseline / 1e6,
                        engine / 1e6,
                        engine / baseline,
                        engine / alone,
                        100.0 * engine / ceiling,
                    );
                }
            }
        }
        for kind in ["simulated", "exact"] {
            let [alone, together] =
                [1, threads[threads.len() - 1]].map(|count| rate(format!("grid/{kind}/{count}")));
            println!("100 cells, {kind}: all threads are {:.2} x one", together / alone);
        }
    }
}
