//! The engine beside a die-by-die baseline, and beside the limit that random bits set.
//!
//! Each benchmark checks its answer before it is timed. The tables of `docs/performance.md` follow
//! criterion's timings; `cargo bench --bench battles -- ratios` gives the tables alone.

mod baseline;
mod rates;
mod workloads;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};
use rayon::{ThreadPool, ThreadPoolBuilder};
use warodds::{InstructionSet, Method, Run, Scenario, ceiling};

use rates::Rates;
use workloads::{Rival, Workload, load};

const BASELINE_BATTLES: u64 = 1 << 17;
const ENGINE_BATTLES: u64 = 1 << 22;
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
    let sets = [InstructionSet::Portable, InstructionSet::Avx2, InstructionSet::Avx512];
    let sets: Vec<_> = sets.into_iter().filter(|&set| set <= InstructionSet::best()).collect();
    let mut threads = vec![1, rayon::current_num_threads()];
    threads.dedup();
    let pool = |&count| ThreadPoolBuilder::new().num_threads(count).build().unwrap();
    let pools: Vec<_> = threads.iter().map(pool).collect();
    let workloads = workloads::all();
    let grid = load("benches/scenarios/siege-grid.toml", &[]);
    let to_solve = [
        ("siege", load("tests/cases/siege.toml", &[])),
        (
            "many links",
            load(
                "benches/scenarios/many-links.toml",
                &["attacker.general.strategy=6", "defender.general.strategy=6"],
            ),
        ),
        ("artha", slowest_artha()),
    ];

    let mut benchmarks: Vec<_> = sets.iter().map(|&set| generator(set)).collect();
    for workload in &workloads {
        benchmarks.extend(pools.iter().flat_map(|pool| battles(workload, pool, &sets)));
    }
    benchmarks.extend(pools.iter().flat_map(|pool| grids(&grid, pool)));
    benchmarks.extend(to_solve.iter().map(|(name, scenario)| exact(name, scenario, &pools[0])));

    let mut criterion = Criterion::default().configure_from_args();
    for Benchmark { id, items, work } in &benchmarks {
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
    if std::env::args().skip(1).all(|argument| argument == "--bench" || argument == "ratios") {
        Rates::measure(&benchmarks).print(
            &workloads,
            &sets,
            &threads,
            &to_solve.each_ref().map(|(name, _)| *name),
        );
    }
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
    if is_alone && let Rival::Loop(baseline) = &workload.rival {
        let baseline = || pool.install(|| baseline.play(BASELINE_BATTLES));
        workload.check(&baseline(), BASELINE_BATTLES);
        benchmarks.push(Benchmark::new(id("baseline".into()), BASELINE_BATTLES, baseline));
    }
    for &set in sets.iter().filter(|&&set| is_alone || set == InstructionSet::best()) {
        let run = Run::new(&workload.scenario)
            .method(Method::Battles(ENGINE_BATTLES))
            .instruction_set(set);
        let engine = move || pool.install(|| run.results().unwrap().next().unwrap());
        let counts: Vec<_> =
            engine().iter().map(|(metric, odds)| (metric, odds.count().unwrap())).collect();
        workload.check(&counts, ENGINE_BATTLES);
        benchmarks.push(Benchmark::new(id(set.to_string()), ENGINE_BATTLES, engine));
    }
    benchmarks
}

/// A hundred sieges that all differ, simulated and solved.
fn grids<'a>(grid: &'a Scenario, pool: &'a ThreadPool) -> [Benchmark<'a>; 3] {
    const BATTLES: u64 = 1 << 18;
    let wins = move |method| -> Vec<f64> {
        let results = || Run::new(grid).method(method).results().unwrap();
        pool.install(|| {
            results().map(|odds| odds.get("attacker.win").unwrap().probability()).collect()
        })
    };
    for (share, chance) in wins(Method::Battles(BATTLES)).into_iter().zip(wins(Method::Exact)) {
        assert!((share - chance).abs() < 5.0 * (chance * (1.0 - chance) / BATTLES as f64).sqrt());
    }
    let methods = [Method::Battles(BATTLES), Method::Battles(1000), Method::Exact];
    std::array::from_fn(|kind| {
        let id = format!("grid/{}/{}", GRID_METHODS[kind], pool.current_num_threads());
        Benchmark::new(id, grid.cell_count() as u64, move || wins(methods[kind]))
    })
}

/// The exact odds of a scenario's one cell, which must agree with its simulation.
fn exact<'a>(name: &str, scenario: &'a Scenario, pool: &'a ThreadPool) -> Benchmark<'a> {
    const BATTLES: u64 = 1 << 20;
    let solve = move || pool.install(|| chance_to_win(scenario, Method::Exact));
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
