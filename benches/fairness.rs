//! Shows that speed has cost no fairness: `cargo bench --bench fairness`. It fails if it has.

use warodds::{Method, Odds, Run, Scenario};

const SEEDS: u64 = 200;

fn main() {
    let siege =
        Scenario::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/siege.toml")).unwrap();
    let odds = |method, seed| {
        Run::new(&siege).method(method).seed(seed).results().unwrap().next().unwrap()
    };
    let exact = odds(Method::Exact, 1);

    // A biased die or a capped explosion shows as a drift from the exact answer.
    let long = errors(&odds(Method::Battles(10_000_000_000), 1), &exact);
    let worst = long.iter().fold(0.0_f64, |worst, error| worst.max(error.abs()));
    println!(
        "10^10 battles: the worst of {} metrics is {worst:.2} standard errors off",
        long.len()
    );
    assert!(worst < 5.0);

    // Bits shared between battles show as a spread wider or narrower than the binomial one.
    let runs: Vec<_> = (1..=SEEDS).map(|seed| odds(Method::Battles(1_000_000), seed)).collect();
    let (mut covered, mut intervals) = (0, 0);
    for (metric, truth) in exact.iter().filter(|(_, truth)| is_uncertain(truth.probability())) {
        let covers = |run: &&Odds| {
            let (low, high) = run.get(&metric).unwrap().interval();
            (low..=high).contains(&truth.probability())
        };
        let count = runs.iter().filter(covers).count();
        // 190 of 200 are expected, with a standard error of 3.1.
        assert!(count >= 175, "{metric} is covered {count} times");
        (covered, intervals) = (covered + count, intervals + runs.len());
    }
    let all: Vec<_> = runs.iter().flat_map(|run| errors(run, &exact)).collect();
    let variance = all.iter().map(|error| error * error).sum::<f64>() / all.len() as f64;
    println!(
        "{SEEDS} seeds: {:.1}% of {intervals} intervals cover the exact answer, and the variance is \
         {variance:.3} of the binomial one",
        100.0 * covered as f64 / intervals as f64
    );
    // Were all the metrics to move as one, this would have a standard error of 0.1.
    assert!((variance - 1.0).abs() < 0.3);
}

fn is_uncertain(chance: f64) -> bool {
    0.0 < chance && chance < 1.0
}

/// How many standard errors each uncertain metric lies from its exact value.
fn errors(simulated: &Odds, exact: &Odds) -> Vec<f64> {
    let error = |((_, seen), (_, truth)): ((_, warodds::Estimate), (_, warodds::Estimate))| {
        let (chance, battles) = (truth.probability(), seen.battles()? as f64);
        is_uncertain(chance)
            .then(|| (seen.probability() - chance) / (chance * (1.0 - chance) / battles).sqrt())
    };
    simulated.iter().zip(exact.iter()).filter_map(error).collect()
}
