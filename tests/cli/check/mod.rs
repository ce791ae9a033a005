//! `warodds check`.

mod targets;

use serde_json::Value;

use crate::duel::{
    DICE, HOSTILE, HOSTILE_TEXT, NO_RALLIES, WAR, assert_near, assert_says, duel, table,
};
use crate::launcher::{Desk, Ended, project_file};

fn wins(bounds: &str) -> String {
    format!("[[expect]]\nmetric = \"attacker.win\"\n{bounds}\n")
}

/// A war of one battle in which every defeat scatters: the battle's odds, but simulated.
fn wins_a_war(bounds: &str) -> String {
    let expectation = wins(bounds).replace("attacker.win", "war.attacker.win");
    format!("{WAR}{NO_RALLIES}{expectation}")
}

/// Checks a duel that has `more` in its file.
fn check(more: &[&str], options: &[&str]) -> Ended {
    let desk = Desk::new();
    desk.write("duel.toml", duel(&more.concat())).run(&[&["check", "duel.toml"], options].concat())
}

fn verdict(ended: &Ended) -> Value {
    table(&ended.stdout, "expectations").remove(0)
}

#[test]
fn the_shipped_scenarios_keep_their_promises_without_a_warning() {
    let ended = Desk::new().run(&["check", &project_file("scenarios")]);
    assert!(ended.stderr.lines().all(|line| line.contains("passed over")), "{}", ended.stderr);
    assert!(!ended.success().contains("has no [[expect]]"));
}

#[test]
fn a_folder_of_scenarios_that_is_passed_over_is_named() {
    let (desk, scenario) = (Desk::new(), duel(&wins("min = 0")));
    desk.write("book/a.toml", &scenario).write("book/more/deep/b.toml", &scenario);
    desk.write("book/editions/second.toml", "system = 'clash'\nrules.tie = 'coin'");
    let ended = desk.run(&["check", "book", "--format=markdown"]);
    for text in [ended.stderr.clone(), ended.success()] {
        assert!(
            text.contains("more: a folder of scenarios") && !text.contains("editions"),
            "{text}"
        );
    }
    assert_eq!(desk.run(&["check", "book", "book/more/deep"]).fails(0, &[]).stderr, "");
}

#[test]
fn an_exact_value_on_its_bound_passes() {
    let text = check(&[&wins("min = 0.25\nmax = 0.25")], &[]).success();
    assert_says(&text, &["1 passed", "All odds are exact", "exactly 25%", "25.00%"]);
}

#[test]
fn a_value_just_past_its_bound_fails_and_shows_by_how_much() {
    let ended = check(&[&wins("max = 0.249999999")], &[]).fails(1, &[]);
    assert_says(&ended.stdout, &["at most 24.9999999%", "+<0.01 pts"]);
}

#[test]
fn a_failure_names_the_cell_the_value_and_the_bound() {
    let ended = check(&[DICE, &wins("max = 0.6")], &[]).fails(1, &[]);
    let phrases = ["attacker.general.strategy = 3", "68.75%", "at most 60%", "+8.75 pts"];
    assert_says(&ended.stdout, &phrases);
}

#[test]
fn failing_cells_come_worst_first_from_either_end() {
    let ended = check(&[DICE, &wins("min = 0.4\nmax = 0.6")], &["--format=json"]).fails(1, &[]);
    let row = verdict(&ended);
    assert_eq!(["cells", "passed", "failed"].map(|count| row[count].clone()), [3, 1, 2]);
    let cells = table(&ended.stdout, "cells");
    assert_eq!(cells.iter().map(|row| row["cell"].clone()).collect::<Vec<_>>(), [0, 2]);
    assert_near(&cells[0]["excess"], 0.25 - 0.4);
    assert_near(&cells[1]["excess"], 11.0 / 16.0 - 0.6);
}

#[test]
fn every_cell_of_a_large_grid_is_judged_and_the_list_says_that_it_is_cut_short() {
    let scenario = r#"
        system = "banners"
        initiative = "defender"
        defender.banners = 100
        grid."attacker.banners" = { from = 1, to = 1000 }
    "#;
    // The defender has 3 VP, and the attacker 1 for each whole hundred: it takes 400 to win.
    let desk = Desk::new();
    desk.write("raid.toml", scenario.to_owned() + &wins("min = 1"));
    let ended = desk.run(&["check", "raid.toml", "--format=json"]).fails(1, &[]);
    assert_eq!(["passed", "failed"].map(|count| verdict(&ended)[count].clone()), [601, 399]);
    assert_says(&ended.stdout, &["the worst 10 of 399 cells"]);
}

#[test]
fn where_limits_the_cells() {
    let bounds = "where = { \"attacker.general.strategy\" = [1, 2] }\nmax = 0.5";
    let ended = check(&[DICE, &wins(bounds)], &["--format=json"]);
    assert_eq!(verdict(&ended)["cells"], 2);
    ended.success();
}

#[test]
fn set_changes_what_is_checked() {
    let ended = check(&[&wins("max = 0.5")], &["--set", "rules.tie=attacker"]).fails(1, &[]);
    assert_says(&ended.stdout, &["75.00%"]);
}

#[test]
fn a_simulation_too_near_its_bound_gets_more_battles() {
    // A gap of 1 point is under one standard error in 1,000 battles, and 11 in 256,000.
    for (bounds, status) in [("max = 0.26", 0), ("min = 0.26", 1)] {
        let ended = check(&[&wins_a_war(bounds)], &["--battles=1000", "--format=json"]);
        let row = verdict(&ended.fails(status, &[]));
        assert_eq!(row["verdict"], ["passed", "failed"][status as usize]);
        assert_eq!(row["method"], "simulated");
        assert!(row["battles"].as_u64().unwrap() > 1000);
    }
}

#[test]
fn a_simulation_far_from_its_bound_gets_no_more() {
    let ended = check(&[&wins_a_war("max = 0.9")], &["--battles=1000", "--format=json"]);
    assert_eq!(verdict(&ended)["battles"], 1000);
}

#[test]
fn a_simulated_value_on_its_bound_is_undecided_and_fails() {
    let ended = check(&[&wins_a_war("max = 0.25")], &["--battles=1000", "--max-battles=50000"]);
    let phrases = ["1 undecided", "unclear after 50,000 battles", "simulated: duel.toml (seed 1)"];
    assert_says(&ended.fails(1, &[]).stdout, &phrases);
}

#[test]
fn an_expectation_that_would_judge_nothing_is_bad_input() {
    let grid = "grid.\"attacker.npcs\" = [1, 3]\n[[expect]]\nmax = 1\n";
    for (expectation, cause) in [
        ("metric = \"attacker.wins\"", "did you mean attacker.win?"),
        ("metric = \"war.undecided\"", "no cell of this scenario has war.undecided"),
        ("metric = \"draw\"\nwhere.attacker.npcs = 2", "none has attacker.npcs = 2"),
        ("metric = \"attacker.npc.3.dead\"\nwhere.attacker.npcs = 1", "no cell that `where`"),
    ] {
        check(&[grid, expectation], &[]).fails(2, &["duel.toml:", cause]);
    }
}

#[test]
fn a_wars_first_battle_is_judged_exactly() {
    let row = verdict(&check(&[WAR, &wins("min = 0.25\nmax = 0.25")], &["--format=json"]));
    assert_eq!((&row["verdict"], &row["method"]), (&"passed".into(), &"exact".into()));
}

#[test]
fn a_count_that_a_cell_cannot_reach_is_impossible_there() {
    let more = "grid.\"attacker.dragons\" = [0, 1]\n[[expect]]\nmin = 0.1\n";
    let ended = check(&[more, "metric = \"attacker.dragons_wounded.1\""], &[]).fails(1, &[]);
    assert_says(&ended.stdout, &["attacker.dragons = 0", "impossible"]);
}

#[test]
fn cells_that_lack_the_metric_are_owned_up_to() {
    let more = "grid.\"attacker.npcs\" = [1, 3]\n[[expect]]\nmetric = \"attacker.npc.3.dead\"\n";
    let text = check(&[more, "max = 0.5"], &[]).success();
    assert_says(&text, &["1 cell does not define attacker.npc.3.dead"]);
}

#[test]
fn checking_nothing_is_not_a_pass() {
    check(&[], &[]).fails(2, &["nothing to check"]);
    let desk = Desk::new();
    desk.write("only/rules.toml", "system = \"clash\"\nrules.refights = 0");
    desk.run(&["check", "only"]).fails(2, &["a rules file", "nothing to check"]);
}

#[test]
fn a_bad_file_does_not_stop_the_rest_and_junit_counts_each_ending() {
    let desk = Desk::new();
    desk.write("all/a.toml", duel("attacker.dargons = 1"))
        .write("all/b.toml", duel(&(wins("max = 0.5") + &wins("min = 0.5"))))
        .write("all/c.toml", duel(""));
    let ended = desk.run(&["check", "all", "--junit", "ci/junit.xml"]).fails(2, &["dargons"]);
    assert_says(&ended.stdout, &["1 passed, 1 failed. 1 error.", "c.toml has no [[expect]]"]);
    let phrases = [
        r#"<testsuites name="warodds check" tests="4" failures="1" errors="1" time="0">"#,
        r#"classname="all.b" name="1. attacker.win: at most 50%" time="0"/>"#,
        r#"message="attacker.win is 25.00% (exactly 0.25); expected at least 50%""#,
        "<skipped ",
        "<error ",
    ];
    assert_says(&desk.read("ci/junit.xml"), &phrases);
}

#[test]
fn out_holds_the_csv_and_a_chart_even_of_a_failure() {
    let desk = Desk::new();
    desk.write("duel.toml", duel(&wins("min = 0.5")));
    let ended = desk.run(&["check", "duel.toml", "--out=out", "--format=csv"]).fails(1, &["exact"]);
    assert_eq!(
        ended.stdout,
        "verdict,file,expectation,metric,where,min,max,bounds,probability,method,passed,cells,\
         undecided,failed,low,high,battles,cell,cell_values,over,given,set,minus\n\
         failed,duel.toml,attacker.win,attacker.win,,0.5,,at least 50%,0.25,exact,0,1,\
         0,1,0.25,0.25,,0,,each,,,\n"
    );
    assert_eq!(desk.read("out/check.csv"), ended.stdout);
    assert_says(&desk.read("out/check.svg"), &["Attacker wins", "25.00%", "at least 50%"]);
    assert!(std::fs::read(desk.path("out/check.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn an_unwritable_destination_is_found_before_any_file_is_read() {
    let desk = Desk::new();
    desk.write("file", "").write("folder/check.png/kept", "");
    for option in ["--out=file/out", "--out=folder", "--junit=file/junit.xml", "--junit=folder"] {
        let ended = desk.run(&["check", "missing.toml", option]).fails(3, &["cannot write"]);
        assert!(!ended.stderr.contains("missing.toml"));
    }
}

#[test]
fn a_hostile_name_stays_text_in_every_format() {
    let desk = Desk::new();
    desk.write("duel.toml", duel(&wins(&format!("name = {HOSTILE}\nmin = 0.5"))));
    let print = |format| {
        let options = ["check", "duel.toml", "--out=out", "--junit=junit.xml", "--format", format];
        desk.run(&options).fails(1, &[]).stdout
    };
    assert_says(&print("text"), &[r"|*c*\n\u{1b}[2J"]);
    assert_says(&print("markdown"), &[r"&lt;script&gt;", r"\|\*c\*\\n"]);
    assert_says(&print("csv"), &[r#","'=1+1 <script>""a"" &"#]);
    assert_eq!(table(&print("json"), "expectations")[0]["expectation"], HOSTILE_TEXT);
    assert_says(&desk.read("junit.xml"), &["&lt;script&gt;&quot;a&quot; &amp; &#39;b&#39;"]);
    for markup in [print("markdown"), desk.read("junit.xml"), desk.read("out/check.svg")] {
        assert!(!markup.contains("<script") && !markup.contains('\u{1b}'), "{markup}");
    }
}
