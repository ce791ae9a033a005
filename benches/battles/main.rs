//! The engine beside a die-by-die baseline, and beside the limit that random bits set.
//!
//! Each benchmark checks its answer before it is timed. A table of ratios follows the timings.

mod baseline;
mod rates;
mod workloads;

use criterion::Criterion;
use rayon::{ThreadPool, ThreadPoolBuilder};
use warodds::{InstructionSet, Loader, Method, Run, Scenario, ceiling};

use rates::Rates;
use workloads::{Workload, project_file};

const BASELINE_BATTLES: u64 = 1 << 18;
const ENGINE_BATTLES: u64 = 1 << 23;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut rates = Rates::new(&mut criterion);
    let sets = [InstructionSet::Portable, InstructionSet::Avx2, InstructionSet::Avx512];
    let sets: Vec<_> = sets.into_iter().filter(|&set| set <= InstructionSet::best()).collect();
    let mut threads = vec![1, rayon::current_num_threads()];
    threads.dedup();
    let pools: Vec<_> = threads
        .iter()
        .map(|&count| ThreadPoolBuilder::new().num_threads(count).build().unwrap())
        .collect();
    let workloads = workloads::all();

    for &set in &sets {
        generator(&mut rates, set);
    }
    for workload in &workloads {
        for pool in &pools {
            battles(&mut rates, workload, pool, &sets);
        }
    }
    for pool in &pools {
        grids(&mut rates, pool);
    }
    rates.print_ratios(&workloads, &sets, &threads);
    criterion.final_summary();
}

fn generator(rates: &mut Rates, set: InstructionSet) {
    const BLOCKS: u64 = 4096;
    // Half of the 512 bits that are counted in each block should be ones.
    let (ones, bits) = (ceiling::draw_words(set, BLOCKS) as f64, (BLOCKS * 512) as f64);
    assert!((ones - bits / 2.0).abs() < 5.0 * (bits / 4.0).sqrt());
    rates.measure(&format!("random bits/{set}"), BLOCKS * 256 * 512, || {
        ceiling::draw_words(set, BLOCKS)
    });
}

fn battles(rates: &mut Rates, workload: &Workload, pool: &ThreadPool, sets: &[InstructionSet]) {
    let id = |player: &dyn std::fmt::Display| {
        format!("{}/{player}/{}", workload.name, pool.current_num_threads())
    };
    let baseline = || pool.install(|| workload.baseline.play(BASELINE_BATTLES));
    workload.check(&baseline(), BASELINE_BATTLES);
    rates.measure(&id(&"baseline"), BASELINE_BATTLES, baseline);
    for &set in sets {
        let run = Run::new(&workload.scenario)
            .method(Method::Battles(ENGINE_BATTLES))
            .instruction_set(set);
        let engine = || pool.install(|| run.results().unwrap().next().unwrap());
        let counts: Vec<_> =
            engine().iter().map(|(metric, odds)| (metric, odds.count().unwrap())).collect();
        workload.check(&counts, ENGINE_BATTLES);
        rates.measure(&id(&set), ENGINE_BATTLES, engine);
    }
}

/// A hundred sieges that all differ, simulated and solved.
fn grids(rates: &mut Rates, pool: &ThreadPool) {
    const BATTLES: u64 = 1 << 18;
    let grid: Scenario =
        Loader::new().load(project_file("benches/scenarios/siege-grid.toml")).unwrap();
    let wins = |method| -> Vec<f64> {
        let results = || Run::new(&grid).method(method).results().unwrap();
        pool.install(|| {
            results().map(|odds| odds.get("attacker.win").unwrap().probability()).collect()
        })
    };
    for (share, chance) in wins(Method::Battles(BATTLES)).into_iter().zip(wins(Method::Exact)) {
        assert!((share - chance).abs() < 5.0 * (chance * (1.0 - chance) / BATTLES as f64).sqrt());
    }
    let (cells, threads) = (grid.cell_count() as u64, pool.current_num_threads());
    rates.measure(&format!("grid/simulated/{threads}"), cells * BATTLES, || {
        wins(Method::Battles(BATTLES))
    });
    rates.measure(&format!("grid/exact/{threads}"), cells, || wins(Method::Exact));
}
