//! The same scenario and seed give the same bytes.

use super::{Row, arguments, assert_same_files, duel, rows, snapshot};
use crate::launcher::{Desk, Ended, project_file};

/// Three batches of 262,144, the last of them short, and no multiple of 512.
const BATTLES: &str = "600001";

fn assert_same_everywhere(scenario: &str, options: &[&str]) {
    let scenario = project_file(scenario);
    let files = |threads, simd| {
        let desk = Desk::new();
        let mut command = desk.command(&arguments(&scenario, options));
        Ended::of(command.args(["--threads", threads]).env("WARODDS_SIMD", simd)).success();
        snapshot(&desk.path("output"))
    };
    let first = files("1", "avx512");
    assert!(first.keys().any(|name| name.ends_with("win.png")));
    for (threads, simd) in [("2", "avx512"), ("7", "avx512"), ("2", "avx2"), ("7", "portable")] {
        assert_same_files(&first, &files(threads, simd));
    }
}

#[test]
fn a_grid_gives_the_same_files_on_any_threads_and_instruction_set() {
    assert_same_everywhere("scenarios/damage-readings.toml", &["--battles", BATTLES]);
}

#[test]
fn so_does_a_war() {
    assert_same_everywhere("tests/cases/war.toml", &["--battles", BATTLES]);
}

#[test]
fn so_does_a_banner_conflict() {
    assert_same_everywhere("scenarios/infiltration.toml", &["--battles", BATTLES]);
}

#[test]
fn so_does_a_run_to_a_precision() {
    assert_same_everywhere("tests/cases/siege.toml", &["--precision", "0.002"]);
}

fn metrics(desk: &Desk, options: &[&str]) -> Vec<Row> {
    let options = [&["--no-charts", "--battles", BATTLES], options].concat();
    desk.run(&arguments("duel.toml", &options)).success();
    rows(&desk.read("output/duel/metrics.csv"))
}

fn counts<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Vec<(&'a str, &'a str)> {
    rows.into_iter().map(|row| (&*row["metric"], &*row["count"])).collect()
}

#[test]
fn a_cell_has_the_same_counts_alone_as_in_a_grid() {
    let grid = metrics(&duel(r#"grid."attacker.dragons" = [0, 1, 2, 3]"#), &[]);
    let alone = metrics(&duel(""), &["--set", "attacker.dragons=2"]);
    assert_eq!(counts(grid.iter().filter(|row| row["cell"] == "2")), counts(&alone));
}

#[test]
fn another_seed_gives_other_counts() {
    let desk = duel("");
    assert_ne!(counts(&metrics(&desk, &[])), counts(&metrics(&desk, &["--seed", "2"])));
}

#[test]
fn the_saved_scenario_repeats_the_run() {
    let desk = duel(r#"grid."attacker.bonus_dice" = [0, 2]"#);
    metrics(&desk, &["--seed", "77", "--set", "rules.tie=draw"]);
    let saved: serde_json::Value =
        serde_json::from_str(&desk.read("output/duel/run.json")).unwrap();
    desk.write("again.toml", saved["scenario_toml"].as_str().unwrap());
    desk.run(&["run", "again.toml", "--no-charts"]).success();
    // The other files say which file was run, and with what `--set`.
    let [first, again] = ["output/duel", "output/again"].map(|folder| {
        snapshot(&desk.path(folder))
            .into_iter()
            .filter(|(name, _)| name.ends_with(".csv"))
            .collect()
    });
    assert_same_files(&first, &again);
    assert!(first.contains_key("metrics.csv"));
}

#[test]
fn the_record_holds_the_edition_and_the_cases() {
    let (desk, cases) = (duel(""), "name,attacker.bonus_dice\nÉlite,2\nLevy,\n");
    desk.write("cases.csv", cases).write("second.toml", "system = 'clash'\nrules.tie = 'attacker'");
    let first = metrics(&desk, &["--cases", "cases.csv", "--rules", "second.toml"]);
    let saved: serde_json::Value =
        serde_json::from_str(&desk.read("output/duel/run.json")).unwrap();
    assert_eq!([&saved["edition"], &saved["cases_csv"]], ["second", cases]);
    assert!(desk.read("output/duel/report.html").contains(cases));
    desk.write("duel.toml", saved["scenario_toml"].as_str().unwrap());
    assert_eq!(metrics(&desk, &["--cases", "cases.csv"]), first);
}

#[test]
fn a_grid_of_several_windows_has_its_rows_in_order_on_any_number_of_threads() {
    let grid = "defender.troops = 400\ngrid.'attacker.troops' = { from = 1, to = 1300 }";
    let [one, three] = ["1", "3"].map(|threads| {
        let desk = duel(grid);
        desk.run(&["run", "duel.toml", "--exact", "--no-charts", "--threads", threads]).success();
        let cells = super::column(&rows(&desk.read("output/duel/summary.csv")), "cell");
        assert!(cells.into_iter().eq((0..1300).map(f64::from)));
        snapshot(&desk.path("output"))
    });
    assert_same_files(&one, &three);
}
