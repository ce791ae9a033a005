//! Shows that speed has cost no fairness: `cargo bench --bench fairness`. It fails if it has.
//!
//! For only some battles, or with shorter runs: `cargo bench --bench fairness -- siege --quick`.

mod common;

use warodds::{Loader, Method, Odds, Run};

use common::Options;

const SEEDS: u64 = 200;

fn main() {
    let most_artha = [
        "attacker.general.fate=2",
        "attacker.general.call_on=true",
        "defender.general.fate=1",
        "defender.general.deeds=1",
    ];
    let open_units = [
        "rules.dragon_wound=any_roll",
        "rules.units.elephants.open_ended=true",
        "rules.units.elephants.can_be_wounded=true",
    ];
    let banners = ["rules.tie=coin", "rules.lords=each", "rules.vp.infiltrator=2"];
    let effects = ["attacker.dragons=3", "defender.storm=true", "rules.damage=successes"];
    let options = Options::parse(std::env::args().skip(1));
    let (long_power, short_power) = if options.is_quick { (8, 5) } else { (10, 6) };
    println!(
        "| battle | metrics | worst of 10^{long_power}, in standard errors | 95% intervals that cover | variance |"
    );
    println!("| --- | --- | --- | --- | --- |");
    let check = |name, file, values: &[&str]| {
        if options.wants(name) {
            check(name, file, values, [long_power, short_power].map(|power| 10_u64.pow(power)));
        }
    };
    check("siege", "tests/cases/siege.toml", &[]);
    check("own rules", "benches/scenarios/own-rules.toml", &[]);
    check("open-ended units", "tests/cases/units.toml", &open_units);
    check("artha", "tests/cases/artha.toml", &most_artha);
    check("effects", "tests/cases/one-battle.toml", &effects);
    check("conditions in a war", "tests/cases/momentum.toml", &[]);
    check("events", "tests/cases/events.toml", &[]);
    check("unknowns", "tests/cases/unknown-war.toml", &[]);
    check("banners", "tests/cases/banner-intrigue.toml", &banners);
}

/// Tries one of the project's scenarios, with some values set as by `--set`, in one long run and
/// many short ones.
fn check(name: &str, file: &str, values: &[&str], [long_run, short_run]: [u64; 2]) {
    let loader = values.iter().fold(Loader::new(), |loader, value| loader.set(*value));
    let scenario = loader.load(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let odds = |method, seed| {
        Run::new(&scenario).method(method).seed(seed).results().unwrap().next().unwrap()
    };
    let exact = odds(Method::Exact, 1);

    // A biased die or a capped explosion shows as a drift from the exact answer.
    let long = errors(&odds(Method::Battles(long_run), 1), &exact);
    let worst = long.iter().fold(0.0_f64, |worst, error| worst.max(error.abs()));
    assert!(worst < 5.0, "{name}: a metric is {worst} standard errors off");

    // Bits shared between battles show as a spread wider or narrower than the binomial one.
    let runs: Vec<_> = (1..=SEEDS).map(|seed| odds(Method::Battles(short_run), seed)).collect();
    let (mut covered, mut intervals) = (0, 0);
    for (metric, truth) in
        exact.iter().filter(|(_, truth)| is_testable(truth.probability(), short_run as f64))
    {
        let covers = |run: &&Odds| {
            let (low, high) = run.get(&metric).unwrap().interval();
            (low..=high).contains(&truth.probability())
        };
        let count = runs.iter().filter(covers).count();
        // 190 of 200 are expected, with a standard error of 3.1.
        assert!(count >= 175, "{name}: {metric} is covered {count} times");
        (covered, intervals) = (covered + count, intervals + runs.len());
    }
    let all: Vec<_> = runs.iter().flat_map(|run| errors(run, &exact)).collect();
    let variance = all.iter().map(|error| error * error).sum::<f64>() / all.len() as f64;
    let covering = 100.0 * covered as f64 / intervals as f64;
    println!(
        "| {name} | {} | {worst:.1} | {covering:.1}% of {intervals} | {variance:.2} |",
        long.len()
    );
    // Were all the metrics to move as one, this would have a standard error of 0.1.
    assert!((variance - 1.0).abs() < 0.3);
}

/// Whether so many battles give a count that spreads like a normal curve.
fn is_testable(chance: f64, battles: f64) -> bool {
    chance * (1.0 - chance) * battles >= 25.0
}

/// How many standard errors each testable metric lies from its exact value.
fn errors(simulated: &Odds, exact: &Odds) -> Vec<f64> {
    let error = |((_, seen), (_, truth)): ((_, warodds::Estimate), (_, warodds::Estimate))| {
        let (chance, battles) = (truth.probability(), seen.battles()? as f64);
        is_testable(chance, battles)
            .then(|| (seen.probability() - chance) / (chance * (1.0 - chance) / battles).sqrt())
    };
    simulated.iter().zip(exact.iter()).filter_map(error).collect()
}
