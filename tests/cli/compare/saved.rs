//! Comparisons with a folder that `warodds run` wrote.

use super::{TIES, WINS_AS_JSON};
use crate::duel::{DICE, HOSTILE, assert_near, assert_says, duel, table};
use crate::launcher::{Desk, project_file};

/// A desk with `duel.toml`, and its results in `output/duel`.
fn saved(scenario: &str, options: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.write("duel.toml", scenario);
    desk.run(&[&["run", "duel.toml", "--no-charts"], options].concat()).success();
    desk
}

#[test]
fn a_folder_of_format_version_1_still_opens() {
    let desk = Desk::new();
    desk.write("now.toml", duel(&[TIES, DICE].concat()));
    let folder = project_file("tests/saved/format-1");
    let json = desk.run(&[&["compare", &folder, "now.toml"], &WINS_AS_JSON[..]].concat()).success();
    assert!(table(&json, "inputs").iter().any(|input| input["path"] == "rules.tie"));
    let moves = table(&json, "moves");
    assert_eq!(moves.len(), 3);
    for (row, before) in moves.iter().zip([0.25, 0.5, 11.0 / 16.0]) {
        assert_near(&row["a"], before);
    }
}

#[test]
fn every_kind_of_value_reads_back_as_it_was_saved() {
    let read = |case| std::fs::read_to_string(project_file(&format!("tests/cases/{case}.toml")));
    let hostile =
        format!("attacker.npcs = [{HOSTILE}]\ngrid.\"attacker.name\" = [{HOSTILE}, \"b\"]");
    let cases = ["banner-intrigue", "banner-multiples", "more-readings", "siege"];
    for scenario in cases.map(|case| read(case).unwrap()).into_iter().chain([duel(&hostile)]) {
        let desk = saved(&scenario, &["--exact"]);
        let text = desk.run(&["compare", "output/duel", "duel.toml", "--tolerance=0"]).success();
        assert_says(&text, &["The inputs are the same", "None of"]);
    }
}

#[test]
fn a_simulated_folder_agrees_with_exact_odds() {
    let desk = saved(&duel(DICE), &["--battles=30000"]);
    let text = desk.run(&["compare", "duel.toml", "output/duel", "--tolerance=0"]).success();
    assert_says(&text, &["A: duel.toml, exact odds", "simulated, 30,000 battles a cell"]);
}

#[test]
fn two_folders_of_cases_match_by_their_rows() {
    let desk = Desk::new();
    desk.write("duel.toml", duel(""));
    for (out, rows, tie) in [("a", "x,1\ny,2", "defender"), ("b", "y,2\nx,1", "attacker")] {
        desk.write("cases.csv", format!("name,attacker.general.strategy\n{rows}"));
        let set = format!("--set=rules.tie={tie}");
        let options = ["--exact", "--no-charts", "--cases=cases.csv", &set, "--out", out];
        desk.run(&[&["run", "duel.toml"], &options[..]].concat()).success();
    }
    let json = desk.run(&[&["compare", "a/duel", "b/duel"], &WINS_AS_JSON[..]].concat()).success();
    let moves = table(&json, "moves");
    assert_eq!([&moves[0]["name"], &moves[1]["name"]], ["x", "y"]);
    assert_near(&moves[1]["change"], 0.375);
}

#[test]
fn a_damaged_folder_is_refused_with_the_cause() {
    type Damage = fn(&str) -> String;
    let damages: [(&str, Damage, &str); 9] = [
        ("run.json", |json| json[..json.len() / 2].into(), "run.json is damaged"),
        (
            "run.json",
            |json| json.replace("\"format_version\": 1", "\"format_version\": 2"),
            "upgrade",
        ),
        ("run.json", |json| json.replace("\"clash\"", "\"chess\""), "\"chess\" is no system"),
        ("metrics.csv", |_| String::new(), "its header is not"),
        ("metrics.csv", |csv| csv[..csv.find("\n2,").unwrap()].into(), "it has 2 cells"),
        ("metrics.csv", |csv| csv.replacen("\n1,", "\n2,", 1), "out of order"),
        ("metrics.csv", |csv| csv.replacen("draw,0.0", "draw,NaN", 1), "not a probability"),
        ("metrics.csv", |csv| csv.replacen("draw,", "defender.win,", 1), "comes twice"),
        ("metrics.csv", |csv| csv.replacen(",,\n", ",5,0\n", 1), "line 2: its count and battles"),
    ];
    let desk = saved(&duel(DICE), &["--exact"]);
    for (file, damage, cause) in damages {
        let file = format!("output/duel/{file}");
        let whole = desk.read(&file);
        desk.write(&file, damage(&whole));
        desk.run(&["compare", "output/duel", "duel.toml"]).fails(2, &[cause]);
        desk.write(&file, whole);
    }
    desk.run(&["compare", "output", "duel.toml"]).fails(2, &["it has no run.json"]);
}

#[test]
fn an_override_for_saved_results_is_refused() {
    let desk = saved(&duel(""), &["--exact"]);
    for (a, option) in [("output/duel", "--set"), ("duel.toml", "--set-b")] {
        desk.run(&["compare", a, "output/duel", option, "rules.tie=draw"])
            .fails(2, &["cannot change a saved folder"]);
    }
}
