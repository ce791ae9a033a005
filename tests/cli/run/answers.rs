//! The known answers of `tests/cases`, which were worked out by other means.

use std::collections::BTreeMap;
use std::fs;

use super::{Row, arguments, number, rows};
use crate::launcher::{Desk, project_file};

const BATTLES: u32 = 400_000;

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
    // No known answers count the Artha that was spent, and some do not follow a war's course.
    let mut left_out = vec!["_spent."];
    if !known.keys().any(|(_, metric)| metric.starts_with("war.battle.")) {
        left_out.extend([
            "war.battle.",
            ".win_in.",
            ".battles_won.",
            "war.attacker.tier.",
            "war.defender.tier.",
            ".troops_left.",
        ]);
    }
    for row in rows(&desk.read(&format!("output/{case}/metrics.csv"))) {
        if left_out.iter().any(|family| row["metric"].contains(family)) {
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

/// Five standard errors leave a fair count outside less than once in a million. The normal curve is
/// a poor guide to a rare event, which three counts more make up for.
fn noise(chance: f64, inverse_size: f64) -> f64 {
    5.0 * (chance * (1.0 - chance) * inverse_size).sqrt() + 3.0 * inverse_size
}

#[test]
fn simulation_finds_every_known_answer() {
    let allowance = |chance, trials: Option<f64>| {
        noise(chance, 1.0 / f64::from(BATTLES) + trials.map_or(0.0, f64::recip))
    };
    for case in cases() {
        check(&case, &["--no-charts", "--battles", &BATTLES.to_string()], allowance);
    }
}

#[test]
fn exact_odds_match_every_known_answer() {
    for case in cases() {
        check(&case, &super::QUICK, |chance, trials| {
            trials.map_or(1e-9, |trials| noise(chance, trials.recip()))
        });
    }
}
