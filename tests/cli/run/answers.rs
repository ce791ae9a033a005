//! The known answers of `tests/cases`, which were worked out by other means.

use std::collections::BTreeMap;
use std::fs;

use super::{Row, arguments, number, rows};
use crate::launcher::{Desk, project_file};

const BATTLES: u32 = 400_000;
const WARS: [&str; 3] = ["war", "losses", "succession"];

fn cases() -> Vec<String> {
    let files = fs::read_dir(project_file("tests/cases")).unwrap();
    let names = files.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let cases: Vec<_> = names.filter_map(|name| Some(name.strip_suffix(".toml")?.into())).collect();
    assert!(cases.len() >= 9);
    cases
}

/// Runs a case, and compares every metric with its known value; one that is not listed is 0.
/// `allowance` is given that value, and the trials behind it if it was itself simulated.
fn check(case: &str, options: &[&str], allowance: impl Fn(f64, Option<f64>) -> f64) {
    let desk = Desk::new();
    desk.run(&arguments(&project_file(&format!("tests/cases/{case}.toml")), options)).success();
    let key = |row: &Row| (row["cell"].clone(), row["metric"].clone());
    let known =
        rows(&fs::read_to_string(project_file(&format!("tests/cases/{case}.csv"))).unwrap());
    let mut known: BTreeMap<_, _> = known.into_iter().map(|row| (key(&row), row)).collect();
    for row in rows(&desk.read(&format!("output/{case}/metrics.csv"))) {
        // The known answers leave out the Artha that was spent.
        if row["metric"].contains("_spent.") {
            continue;
        }
        let answer = known.remove(&key(&row));
        let expected = answer.as_ref().map_or(0.0, |answer| number(answer, "probability"));
        let trials = answer.and_then(|answer| answer["trials"].parse().ok());
        let error = (number(&row, "probability") - expected).abs();
        assert!(error <= allowance(expected, trials), "{case}: {row:?} should be {expected}");
    }
    assert!(known.is_empty(), "{case} lacks {:?}", known.keys());
}

#[test]
fn simulation_finds_every_known_answer() {
    // Five standard errors leave a fair count outside less than once in a million. The normal
    // curve is a poor guide to a rare event, which three counts more make up for.
    let allowance = |chance: f64, trials: Option<f64>| {
        let inverse_size = 1.0 / f64::from(BATTLES) + trials.map_or(0.0, f64::recip);
        5.0 * (chance * (1.0 - chance) * inverse_size).sqrt() + 3.0 * inverse_size
    };
    for case in cases() {
        check(&case, &["--no-charts", "--battles", &BATTLES.to_string()], allowance);
    }
}

#[test]
fn exact_odds_match_every_known_answer_for_a_single_battle() {
    for case in cases().iter().filter(|case| !WARS.contains(&case.as_str())) {
        check(case, &super::QUICK, |_, _| 1e-9);
    }
}
