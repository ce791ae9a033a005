//! `report.html`.

use super::{QUICK, arguments, duel};
use crate::launcher::Desk;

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
fn a_failed_target_is_shown_and_does_not_fail_the_run() {
    let desk =
        duel("expect = [{ metric = 'attacker.win', min = 0.4 }, { metric = 'draw', max = 0 }]");
    let summary = desk.run(&arguments("duel.toml", &QUICK)).success();
    assert!(summary.contains(": 1 passed, 1 failed."));
    let page = desk.read("output/duel/report.html");
    assert!([">Failed<", ">at least 40%<"].iter().all(|text| page.contains(text)));
}

#[test]
fn a_target_of_an_unknown_metric_is_refused_before_anything_is_written() {
    let desk = duel("expect = [{ metric = 'attacker.npc.Nobody.dead', max = 0.4 }]");
    desk.run(&["run", "duel.toml"]).fails(2, &["unknown metric", "duel.toml:8"]);
    assert!(!desk.path("output").exists());
}

#[test]
fn a_target_that_matches_no_cell_is_only_a_warning() {
    let desk = duel("expect = [{ metric = 'draw', max = 0, where = { 'attacker.dragons' = 3 } }]");
    let ended = desk.run(&arguments("duel.toml", &QUICK)).fails(0, &["warning", "matches no cell"]);
    assert!(!ended.stdout.contains("passed"));
}

/// The report of a duel with `more`, from exact odds.
fn report(more: &str) -> String {
    let desk = duel(more);
    desk.run(&arguments("duel.toml", &QUICK)).success();
    desk.read("output/duel/report.html").replace("&#x27;", "'")
}

#[test]
fn a_grid_opens_with_where_it_is_fair_and_which_axis_matters_most() {
    // One, two and three dice win 25%, 50% and 68.75%; with ties 75%, 87.5% and 93.75%.
    let page = report(
        r#"grid = { "attacker.bonus_dice" = [0, 1, 2], "rules.tie" = ["defender", "attacker"] }"#,
    );
    for sentence in [
        "What varies: Attacker's bonus dice (0; 1; 2), Rule for ties (Defender; Attacker).",
        "About even means that the chances to win are within 5 points.",
        "is about even in 1 cell, favours the attacker in 4 cells and favours the defender in 1 cell.",
        "The closest is 50.00% to 50.00% (Attacker's bonus dice: 1; Rule for ties: Defender).",
        "The axis that matters most is Rule for ties.",
        "goes from 47.92% (Defender) to 85.42% (Attacker).",
    ] {
        assert!(page.contains(sentence), "{sentence}");
    }
}

#[test]
fn the_most_at_risk_is_whoever_is_likeliest_to_die() {
    // Every defeat here is Superficial, which shields the loser's NPCs and not the winner's.
    assert!(report("").contains("Most at risk is Lady Maren (defender)."));
    assert!(report("rules.tie = 'attacker'").contains("Most at risk is Ser Aldric (attacker)."));
}

#[test]
fn a_target_too_fine_for_the_sample_is_judged_as_check_judges_it() {
    let desk = duel("expect = [{ metric = 'attacker.win', min = 0.249, max = 0.251 }]");
    let summary = desk.run(&["run", "duel.toml", "--battles", "100", "--no-charts"]).success();
    assert!(summary.contains(": 1 passed."), "{summary}");
}

#[test]
fn a_right_to_left_name_is_kept_apart_from_the_figures_after_it() {
    let page = report("defender.name = 'צבא הצפון'");
    assert!(page.contains("favour \u{2067}צבא הצפון\u{2069}, 75.00% to 25.00%."));
    assert!(page.contains("name = \"צבא הצפון\""), "the scenario is held as it is");
}

#[test]
fn the_users_own_rules_and_axes_go_by_their_labels() {
    let page = report(
        r#"
        rules.fortification."Vauban's pride" = 1
        rules.units.war_elephants = { dice = 1 }
        attacker.war_elephants = 1
        grid."defender.fortification" = ["none", "Vauban's pride"]
        axes.Generals = { Green = {}, Famous = { "attacker.general.strategy" = 3 } }
        "#,
    );
    for label in
        [">Vauban's pride<", "has 1 of its war elephants wounded", ">Generals<", ">Famous<"]
    {
        assert!(page.contains(label), "{label}");
    }
}

#[test]
fn a_grids_opening_names_the_armies_and_what_was_set() {
    let desk = duel("attacker.name = 'The host'\ngrid.'attacker.dragons' = { from = 0, to = 5 }");
    desk.run(&["run", "duel.toml", "--exact", "--set", "rules.tie=coin"]).success();
    let page = desk.read("output/duel/report.html");
    let opening = page.split_once("</header>").unwrap().0;
    let changed = "Changed for this run: rules.tie=coin.";
    for line in ["The host (attacker) against Defender.", "dragons (0 to 5).", changed] {
        assert!(opening.contains(line), "{line}");
    }
    assert!(desk.read("output/duel/charts/win.svg").contains(changed));
}

#[test]
fn a_certain_draw_is_not_called_even() {
    let desk = Desk::new();
    let scenario = "system = 'banners'\ninitiative = 'none'\ngrid.'attacker.name' = ['Ash', 'Elm']\n\
        attacker.banners = 4\ndefender.banners = 2";
    desk.write("level.toml", scenario).run(&arguments("level.toml", &QUICK)).success();
    let page = desk.read("output/level/report.html");
    assert!(page.contains("The fight is most likely a draw in every cell.</li>"), "{page}");
}

#[test]
fn a_target_that_a_pin_leaves_with_no_cell_is_listed_as_not_judged() {
    let desk = duel(
        "grid.'attacker.dragons' = [0, 1]
        expect = [
            { metric = 'attacker.win', min = 0.1 },
            { metric = 'attacker.win', min = 0.9, where = { 'attacker.dragons' = 0 } },
        ]",
    );
    let ended = desk.run(&["run", ".", "--exact", "--no-charts", "--set", "attacker.dragons=1"]);
    let tally = "1 passed; 1 more could not be judged.";
    assert!(ended.fails(0, &["matches no cell"]).stdout.contains(tally));
    let page = desk.read("output/duel/report.html");
    assert!([">Not judged<", ">at least 90%<", "matches no cell"].iter().all(|s| page.contains(s)));
    assert!(desk.read("output/index.html").contains(tally));
}

#[test]
fn a_warning_goes_with_the_results() {
    let desk = duel("rules.fortification.castel = 9\ndefender.fortification = 'castle'");
    desk.run(&arguments(".", &QUICK)).fails(0, &["warning", "castel"]);
    let run: serde_json::Value = serde_json::from_str(&desk.read("output/duel/run.json")).unwrap();
    assert!(run["warnings"][0].as_str().unwrap().contains("castel"));
    for page in ["output/duel/report.html", "output/index.html"] {
        let is_it = |line: &str| line.contains("Warning:") && line.contains("castel");
        assert!(desk.read(page).lines().any(is_it), "{page}");
    }
}

#[test]
fn the_speed_of_wars_is_in_wars() {
    let run = ["run", "duel.toml", "--battles", "1000", "--no-charts"];
    duel("war.max_battles = 3").run(&run).fails(0, &["Simulated 1,000 wars in"]);
    duel("").run(&run).fails(0, &["Simulated 1,000 battles in"]);
}
