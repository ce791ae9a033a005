//! `report.html`.

use super::{QUICK, arguments, duel};

#[test]
fn the_report_holds_everything_and_fetches_nothing() {
    let desk = duel("");
    desk.run(&["run", "duel.toml", "--battles", "1000", "--seed", "42"]).success();
    let page = desk.read("output/duel/report.html");
    for part in ["favour the defender", "Strategy B1", "rules.damage", "seed = 42", "Lady Maren"] {
        assert!(page.contains(part), "{part}");
    }
    assert_eq!(page.matches("<figure>").count(), 5);
    assert!(!["src=", "href=", "url(", "@import"].iter().any(|fetch| page.contains(fetch)));
}

#[test]
fn the_table_for_a_viewer_without_scripts_says_where_it_stops() {
    let desk = duel(r#"grid."attacker.troops" = { from = 1, to = 1001 }"#);
    desk.run(&["run", "duel.toml", "--exact", "--no-charts", "--set", "defender.troops=9"])
        .success();
    assert!(desk.read("output/duel/report.html").contains("the first 200 of 1,001 cells"));
    assert_eq!(desk.read("output/duel/summary.csv").lines().count(), 1002);
}

#[test]
fn a_failed_expectation_is_shown_and_does_not_fail_the_run() {
    let desk =
        duel("expect = [{ metric = 'attacker.win', min = 0.4 }, { metric = 'draw', max = 0 }]");
    let summary = desk.run(&arguments("duel.toml", &QUICK)).success();
    assert!(summary.contains("Expectations: 1 passed, 1 failed."));
    let page = desk.read("output/duel/report.html");
    assert!([">Failed<", ">at least 40%<"].iter().all(|text| page.contains(text)));
}

#[test]
fn an_expectation_of_an_unknown_metric_is_refused_before_anything_is_written() {
    let desk = duel("expect = [{ metric = 'attacker.npc.Nobody.dead', max = 0.4 }]");
    desk.run(&["run", "duel.toml"]).fails(2, &["unknown metric", "duel.toml:8"]);
    assert!(!desk.path("output").exists());
}

#[test]
fn an_expectation_that_matches_no_cell_is_only_a_warning() {
    let desk = duel("expect = [{ metric = 'draw', max = 0, where = { 'attacker.dragons' = 3 } }]");
    let ended = desk.run(&arguments("duel.toml", &QUICK)).fails(0, &["warning", "matches no cell"]);
    assert!(!ended.stdout.contains("passed"));
}
