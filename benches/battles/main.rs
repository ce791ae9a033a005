//! The engine beside a die-by-die baseline, and beside the limit that random bits set.
//!
//! Each benchmark checks its answer before it is timed. The tables of `docs/performance.md` follow
//! criterion's timings. For the tables alone, or only some of their rows:
//!
//! ```sh
//! cargo bench --bench battles -- ratios
//! cargo bench --bench battles -- ratios siege "exact war" --quick
//! ```

mod baseline;
#[path = "../common/mod.rs"]
mod common;
mod rates;
mod wars;
mod workloads;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};
use rayon::{ThreadPool, ThreadPoolBuilder};
use warodds::{InstructionSet, Method, Run, Scenario, ceiling};

use common::Options;
use rates::Rates;
use workloads::{Workload, load};

/// A plain loop plays this many times fewer battles than the engine.
const PLAIN_LOOP_DIVISOR: u64 = 32;
const GRID_METHODS: [&str; 3] = ["262,144 battles", "1,000 battles", "exact"];

struct Benchmark<'a> {
    id: String,
    /// The battles, cells or bits that `work` gets through.
    items: u64,
    work: Box<dyn Fn() + 'a>,
}

impl<'a> Benchmark<'a> {
    fn new<T>(id: String, items: u64, work: impl Fn() -> T + 'a) -> Self {
        Self { id, items, work: Box::new(move || drop(black_box(work()))) }
    }
}

fn main() {
    let arguments = || std::env::args().skip(1).filter(|argument| argument != "--bench");
    let only_ratios = arguments().next().is_some_and(|first| first == "ratios");
    let options =
        if only_ratios { Options::parse(arguments().skip(1)) } else { Options::default() };

    let sets = [InstructionSet::Portable, InstructionSet::Avx2, InstructionSet::Avx512];
    let sets: Vec<_> = sets.into_iter().filter(|&set| set <= InstructionSet::best()).collect();
    let mut threads = vec![1, rayon::current_num_threads()];
    threads.dedup();
    let pools: Vec<_> = threads.iter().map(|&count| pool(count)).collect();
    let mut workloads = workloads::all();
    let wanted = workloads.iter().filter(|workload| options.wants(workload.name));
    let needed: Vec<_> =
        wanted.flat_map(|workload| [Some(workload.name), workload.simpler]).collect();
    workloads.retain(|workload| needed.contains(&Some(workload.name)));
    let grid = options.wants("grid").then(|| load("benches/scenarios/siege-grid.toml", &[]));
    let to_solve = to_solve(&options);
    let mut wars = wars::all();
    wars.retain(|war| options.wants(&war.name));

    let mut benchmarks: Vec<_> = sets.iter().map(|&set| generator(set)).collect();
    for workload in &workloads {
        benchmarks.extend(pools.iter().flat_map(|pool| battles(workload, pool, &sets)));
    }
    if let Some(grid) = &grid {
        benchmarks.extend(threads.iter().flat_map(|&count| grids(grid, count)));
    }
    benchmarks.extend(to_solve.iter().map(|(name, scenario)| exact(name, scenario)));
    benchmarks.extend(wars.iter().flat_map(wars::Comparison::benchmarks));

    if !only_ratios {
        time_with_criterion(&benchmarks);
    }
    if only_ratios || arguments().next().is_none() {
        let rates = Rates::measure(&benchmarks, if options.is_quick { 7 } else { 41 });
        let all_threads = threads[threads.len() - 1];
        rates.print_battles(&workloads, &sets, all_threads);
        rates.print_cells(to_solve.iter().map(|&(name, _)| name), grid.is_some(), all_threads);
        rates.print_wars(&wars);
    }
}

/// A thread remembers the rolls that it has solved, so whatever is solved again takes a new pool.
fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// The single cells whose exact odds are timed.
fn to_solve(options: &Options) -> Vec<(&'static str, Scenario)> {
    let many_links = || {
        let equals = ["attacker.general.strategy=6", "defender.general.strategy=6"];
        load("benches/scenarios/many-links.toml", &equals)
    };
    let cells: [(_, fn() -> Scenario); 3] = [
        ("siege", || load("tests/cases/siege.toml", &[])),
        ("many links", many_links),
        ("artha", slowest_artha),
    ];
    let wanted = cells.into_iter().filter(|(name, _)| options.wants(&format!("exact {name}")));
    wanted.map(|(name, cell)| (name, cell())).collect()
}

fn time_with_criterion(benchmarks: &[Benchmark]) {
    let mut criterion = Criterion::default().configure_from_args();
    for Benchmark { id, items, work } in benchmarks {
        let (name, variant) = id.split_once('/').unwrap();
        let mut group = criterion.benchmark_group(name);
        group
            .throughput(Throughput::Elements(*items))
            .sampling_mode(SamplingMode::Flat)
            .sample_size(10);
        group.warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(2));
        group.bench_function(variant, |bencher| bencher.iter(work));
    }
    criterion.final_summary();
}

fn generator(set: InstructionSet) -> Benchmark<'static> {
    const BLOCKS: u64 = 1 << 14;
    // Half of the 512 bits that are counted in each block should be ones.
    let (ones, bits) = (ceiling::draw_words(set, BLOCKS) as f64, (BLOCKS * 512) as f64);
    assert!((ones - bits / 2.0).abs() < 5.0 * (bits / 4.0).sqrt());
    Benchmark::new(format!("random bits/{set}"), BLOCKS * 256 * 512, move || {
        ceiling::draw_words(set, BLOCKS)
    })
}

fn battles<'a>(
    workload: &'a Workload,
    pool: &'a ThreadPool,
    sets: &[InstructionSet],
) -> Vec<Benchmark<'a>> {
    let id = |player: String| format!("{}/{player}/{}", workload.name, pool.current_num_threads());
    let (mut benchmarks, is_alone) = (Vec::new(), pool.current_num_threads() == 1);
    if is_alone && let Some(plain_loop) = &workload.plain_loop {
        let battles = workload.battles / PLAIN_LOOP_DIVISOR;
        let baseline = move || pool.install(|| plain_loop.play(battles));
        workload.check(&baseline(), battles);
        benchmarks.push(Benchmark::new(id("baseline".into()), battles, baseline));
    }
    for &set in sets.iter().filter(|&&set| is_alone || set == InstructionSet::best()) {
        let run = Run::new(&workload.scenario)
            .method(Method::Battles(workload.battles))
            .instruction_set(set);
        let engine = move || pool.install(|| run.results().unwrap().next().unwrap());
        let counts: Vec<_> =
            engine().iter().map(|(metric, odds)| (metric, odds.count().unwrap())).collect();
        workload.check(&counts, workload.battles);
        benchmarks.push(Benchmark::new(id(set.to_string()), workload.battles, engine));
    }
    benchmarks
}

/// A hundred sieges that all differ, simulated and solved.
fn grids(grid: &Scenario, threads: usize) -> [Benchmark<'_>; 3] {
    const BATTLES: u64 = 1 << 18;
    let wins = move |method| -> Vec<f64> {
        let results = || Run::new(grid).method(method).results().unwrap();
        pool(threads).install(|| {
            results().map(|odds| odds.get("attacker.win").unwrap().probability()).collect()
        })
    };
    for (share, chance) in wins(Method::Battles(BATTLES)).into_iter().zip(wins(Method::Exact)) {
        assert!((share - chance).abs() < 5.0 * (chance * (1.0 - chance) / BATTLES as f64).sqrt());
    }
    let methods = [Method::Battles(BATTLES), Method::Battles(1000), Method::Exact];
    std::array::from_fn(|kind| {
        let id = format!("grid/{}/{threads}", GRID_METHODS[kind]);
        Benchmark::new(id, grid.cell_count() as u64, move || wins(methods[kind]))
    })
}

/// The exact odds of a scenario's one cell, which must agree with its simulation.
fn exact<'a>(name: &str, scenario: &'a Scenario) -> Benchmark<'a> {
    const BATTLES: u64 = 1 << 20;
    let solve = move || pool(1).install(|| chance_to_win(scenario, Method::Exact));
    let (chance, share) = (solve(), chance_to_win(scenario, Method::Battles(BATTLES)));
    assert!((share - chance).abs() < 5.0 * (chance * (1.0 - chance) / BATTLES as f64).sqrt());
    Benchmark::new(format!("exact/{name}"), 1, solve)
}

fn chance_to_win(scenario: &Scenario, method: Method) -> f64 {
    let odds = Run::new(scenario).method(method).results().unwrap().next().unwrap();
    odds.get("attacker.win").unwrap().probability()
}

/// The cell of `artha.toml` that takes longest to solve.
fn slowest_artha() -> Scenario {
    let cells = (0..24).map(|cell| {
        let values = [
            format!("attacker.general.fate={}", cell / 8),
            format!("attacker.general.call_on={}", cell & 4 != 0),
            format!("defender.general.fate={}", cell / 2 % 2),
            format!("defender.general.deeds={}", cell % 2),
        ];
        load("tests/cases/artha.toml", &values.each_ref().map(String::as_str))
    });
    let time = |cell: &Scenario| {
        let start = Instant::now();
        black_box(chance_to_win(cell, Method::Exact));
        start.elapsed()
    };
    cells.max_by_key(|cell| (0..3).map(|_| time(cell)).min()).unwrap()
}
