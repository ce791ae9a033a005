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
fn a_war_saved_by_0_2_compares_clean_without_the_rows_that_it_lacks() {
    let (desk, folder) = (Desk::new(), project_file("tests/saved/war-of-0.2"));
    desk.write("now.toml", duel("war.max_battles = 2"));
    let compare = |more| desk.run(&["compare", &folder, "now.toml", "--tolerance=0", more]);
    assert_says(&compare("--format=text").success(), &["None of", "The inputs are the same"]);
    compare("--set-b=rules.tie=coin").fails(1, &[]);
    compare("--metric=war.battle.2.draw").fails(1, &[]);
}

#[test]
fn every_kind_of_value_reads_back_as_it_was_saved() {
    let read = |case| std::fs::read_to_string(project_file(&format!("tests/cases/{case}.toml")));
    let hostile =
        format!("attacker.npcs = [{HOSTILE}]\ngrid.\"attacker.name\" = [{HOSTILE}, \"b\"]");
    let cases = ["banner-intrigue", "banner-multiples", "more-readings", "siege"];
    let own = [duel(&hostile), duel("axes.Count = { Few = {}, Many.attacker.dragons = 2 }")];
    for scenario in cases.map(|case| read(case).unwrap()).into_iter().chain(own) {
        let desk = saved(&scenario, &["--exact"]);
        let text = desk.run(&["compare", "output/duel", "duel.toml", "--tolerance=0"]).success();
        assert_says(&text, &["The inputs are the same", "None of"]);
    }
}

#[test]
fn a_folder_whose_rows_were_sorted_compares_clean() {
    let (desk, file) = (saved(&duel(DICE), &["--exact"]), "output/duel/metrics.csv");
    let csv = desk.read(file);
    let mut lines: Vec<_> = csv.lines().collect();
    lines[1..].sort_by_key(|line| std::cmp::Reverse((line.split(',').nth(2), *line)));
    desk.write(file, lines.join("\n"));
    let text = desk.run(&["compare", "output/duel", "duel.toml", "--tolerance=0"]).success();
    assert_says(&text, &["None of", "in 3 matched cells"]);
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
        ("metrics.csv", |csv| csv.replacen("\n1,", "\n3,", 1), "has no cell \"3\""),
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

#[test]
fn keys_that_are_newer_than_a_run_are_no_changes() {
    let desk = Desk::new();
    desk.write("now.toml", duel(DICE));
    let folder = project_file("tests/saved/format-1");
    let text = desk.run(&["compare", &folder, "now.toml", "--tolerance=0"]).success();
    assert_says(&text, &["saved by warodds 0.1.0", "The inputs are the same", "None of"]);
}

#[test]
fn a_file_that_a_spreadsheet_saved_again_still_compares() {
    let axes = "[grid]\n\"attacker.home_territory\" = [true, false]\n\
        [axes.Dragons]\n\"1-2\" = { attacker.dragons = 1 }\n";
    for method in ["--exact", "--battles=3000"] {
        let desk = saved(&duel(axes), &[method]);
        let field = |text: &str| match text.parse::<f64>() {
            Ok(number) if text.contains('.') => format!("{number:.9}").replace('.', ","),
            _ => text.replace("true", "TRUE").replace("false", "FALSCH").replace("1-2", "02. Jan"),
        };
        let line = |line: &str| line.split(',').map(field).collect::<Vec<_>>().join(";") + "\r\n";
        let lines: String = desk.read("output/duel/metrics.csv").lines().map(line).collect();
        desk.write("output/duel/metrics.csv", format!("\u{feff}{lines};;;;;;;;\r\n"));
        let text = desk.run(&["compare", "output/duel", "duel.toml", "--tolerance=0"]).success();
        assert_says(&text, &["None of", "2 matched cells", "The inputs are the same"]);
    }
}

#[test]
fn spaces_capitals_and_exponents_in_saved_results_change_nothing() {
    let desk = saved(&duel(""), &["--exact"]);
    let text = desk.read("output/duel/metrics.csv").replace("\n0,", "\n0E+00,");
    desk.write("output/duel/metrics.csv", text.replace("metric", "Metric").replace(',', ", "));
    let text = desk.run(&["compare", "output/duel", "duel.toml", "--tolerance=0"]).success();
    assert_says(&text, &["None of"]);
}

#[test]
fn a_run_of_cases_under_an_edition_compares_with_its_sources() {
    let desk = Desk::new();
    let rules = "[rules]\nmodifiers.ambush.dice = 2\nfortification.castle.caps_numbers = false";
    desk.write("duel.toml", duel("").replacen("B1", "G1", 1)).write("ours.toml", rules).write(
        "cases.csv",
        "name,attacker.general.strategy,attacker.ambush,rules.fortification.fortress\nx,2,yes,\ny,,,1",
    );
    let sources = ["duel.toml", "--rules=ours.toml", "--cases=cases.csv"];
    desk.run(&[&["run", "--exact", "--no-charts"], &sources[..]].concat()).success();
    let text = desk.run(&[&["compare", "output/duel", "--tolerance=0"], &sources[..]].concat());
    assert_says(
        &text.success(),
        &["A: output/duel, under the edition ours", "The inputs are the same"],
    );
}

#[test]
fn what_a_named_axis_sets_is_an_input() {
    let axis = |dice| duel(&format!("[axes.Host]\nLarge = {{ attacker.bonus_dice = {dice} }}"));
    let desk = saved(&axis(1), &["--exact"]);
    let json = desk.write("duel.toml", axis(2)).run(&[
        "compare",
        "output/duel",
        "duel.toml",
        "--format=json",
    ]);
    let inputs = table(&json.success(), "inputs");
    assert_eq!((inputs.len(), &inputs[0]["a"], &inputs[0]["b"]), (1, &"1".into(), &"2".into()));
}
