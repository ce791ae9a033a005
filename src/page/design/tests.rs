//! The questions that change a book. `page/tests` holds the analyses' figures to the commands'.

use std::sync::{Arc, Mutex};

use serde_json::{Value as Json, json};

use super::{Reporter, STEPS, answer};
use crate::dice::sliced::InstructionSet;
use crate::page::budget::Work;

const TABLE: &str = "system = 'clash'\nrules.modifiers.ambush.dice = 2 # a surprise\n";
const DUEL: &str = "\
# One die each.
extends = '../rules/table.toml' # ours
attacker = { npcs = ['Tam'], general = { strategy = 'B1', will = 4 } }
defender.general = { strategy = 'B1', will = 4 }

[grid]
'attacker.dragons' = [0, 1]

# It is close.
[[expect]]
metric = 'attacker.win'
min = '1/6' # a face of a die
max = 0.5
";

fn book() -> Json {
    let file = |(name, text)| json!({ "name": name, "text": text });
    json!({ "files": ([("table.toml", TABLE), ("duel.toml", DUEL)].map(file)) })
}

fn ask_telling(book: &Json, question: Json, reporter: Reporter) -> Json {
    let request = serde_json::from_value(json!({ "book": book, "question": question })).unwrap();
    let work = Work::new(STEPS, InstructionSet::best());
    serde_json::from_str(&answer(request, &work, reporter)).unwrap()
}

fn ask(book: &Json, question: Json) -> Json {
    ask_telling(book, question, Reporter::new(drop))
}

fn edited(book: &Json, edit: Json) -> Json {
    let answer = ask(book, json!({ "kind": "edit", "edit": edit }));
    assert!(answer["error"].is_null(), "{answer}");
    answer["book"].clone()
}

fn text(book: &Json, name: &str) -> String {
    ask(book, json!({ "kind": "save", "name": name }))[0]["text"].as_str().unwrap().into()
}

fn applied(path: &str, value: &str) -> Json {
    edited(&book(), json!({ "kind": "apply", "changes": [{ "path": path, "value": value }] }))
}

fn first_target(book: &Json) -> Json {
    ask(book, json!({ "kind": "targets" }))["offers"][0]["action"]["target"].clone()
}

#[test]
fn what_is_typed_changes_one_line_of_a_file_that_extends_another() {
    let mut book = book();
    let mut form = ask(&book, json!({ "kind": "form", "of_edition": false }));
    assert_eq!(form["inherited"]["rules"]["modifiers"]["ambush"]["dice"], "2");
    form["values"]["defender"]["general"]["will"] = "5".into();
    book["files"][1]["typed"] = json!({ "system": "clash", "values": form["values"] });
    assert_eq!(text(&book, "duel.toml"), DUEL.replace("will = 4 }\n", "will = 5 }\n"));
}

#[test]
fn a_rename_in_the_form_keeps_the_files_parent() {
    let rename = json!({ "kind": "rename", "path": ["attacker", "npcs", "Tam"], "name": "Ida" });
    let book = edited(&book(), json!({ "kind": "form", "file": "duel.toml", "edit": rename }));
    assert_eq!(text(&book, "duel.toml"), DUEL.replace("'Tam'", "\"Ida\""));
}

#[test]
fn a_renamed_file_is_still_extended_and_takes_no_name_in_use() {
    let rename =
        |name| json!({ "kind": "file", "file": "table.toml", "name": name, "text": TABLE });
    let renamed = edited(&book(), rename("ours"));
    assert!(text(&renamed, "duel.toml").contains("extends = \"ours.toml\" # ours"));
    for (name, cause) in
        [("Duel", "already called"), ("a/b", "cannot start"), (" ", "needs a name")]
    {
        let refused = ask(&book(), json!({ "kind": "edit", "edit": rename(name) }));
        assert!(refused["error"]["cause"].as_str().unwrap().contains(cause), "{refused}");
    }
}

#[test]
fn files_that_are_saved_together_name_no_folder() {
    let all = ask(&book(), json!({ "kind": "save", "name": null }));
    assert_eq!(all[1]["text"], DUEL.replace("'../rules/table.toml'", "\"table.toml\""));
    assert_eq!(text(&book(), "duel.toml"), DUEL);
}

#[test]
fn a_rule_goes_into_an_edition_and_leaves_the_battle_alone() {
    let book = applied("rules.tie", "\"coin\"");
    assert_eq!(book["edition"], "edition.toml");
    assert_eq!(text(&book, "edition.toml"), "system = \"clash\"\n\n[rules]\ntie = \"coin\"\n");
    assert_eq!(text(&book, "duel.toml"), DUEL);
}

#[test]
fn a_value_that_the_grid_sets_is_reached_in_it_or_in_a_new_file() {
    let within = applied("attacker.dragons", "1");
    assert_eq!((&within["places"], text(&within, "duel.toml")), (&json!([1]), DUEL.into()));

    let beyond = applied("attacker.dragons", "3");
    assert_eq!(
        (&beyond["battle"], text(&beyond, "duel.toml")),
        (&json!("duel-point.toml"), DUEL.into())
    );
    let form = ask(&beyond, json!({ "kind": "form", "of_edition": false }));
    assert_eq!(form["values"]["attacker"]["dragons"], "3");
    assert_eq!(form["inspection"]["axes"], json!([]));
}

#[test]
fn an_edited_target_keeps_all_that_was_not_changed_as_it_was_written() {
    let mut target = first_target(&book());
    target["max"] = "60".into();
    let book = edited(&book(), json!({ "kind": "target", "index": 0, "target": target }));
    assert_eq!(text(&book, "duel.toml"), DUEL.replace("max = 0.5", "max = \"60%\""));
}

#[test]
fn a_new_target_reads_back_as_it_was_typed() {
    let pair = |path, value| json!({ "path": path, "value": value });
    let target = json!({
        "name": "A \"fort\" helps", "metric": "defender.win", "given": "", "on_average": true,
        "only": [pair("attacker.dragons", "0"), pair("attacker.dragons", "1")],
        "set": [pair("defender.fortification", "castle")], "minus": [], "min": "-2.5", "max": "",
    });
    let added = edited(&book(), json!({ "kind": "target", "index": null, "target": target }));
    assert!(text(&added, "duel.toml").starts_with(DUEL));
    let alone = edited(&added, json!({ "kind": "target", "index": 0, "target": null }));
    assert_eq!(first_target(&alone), target);
}

#[test]
fn a_target_that_could_not_be_judged_is_refused() {
    for (key, value, cause) in [("min", "90", "above"), ("metric", "attacker.npc.Ida.dead", "Ida")]
    {
        let mut target = first_target(&book());
        target[key] = value.into();
        for index in [json!(0), Json::Null] {
            let edit = json!({ "kind": "target", "index": index, "target": target });
            let refused = ask(&book(), json!({ "kind": "edit", "edit": edit }));
            assert!(refused["error"]["cause"].as_str().unwrap().contains(cause), "{refused}");
        }
    }
}

#[test]
fn a_sweep_has_the_odds_of_each_point_and_can_be_kept_as_a_grid() {
    let mut book = book();
    let edition = json!({ "name": "once.toml", "text": "rules.refights = 0" });
    book["files"].as_array_mut().unwrap().push(edition);
    book["edition"] = "once.toml".into();
    let along =
        json!([{ "path": "rules.tie", "from": "", "to": "", "words": ["defender", "attacker"] }]);
    // The attacker needs a success against a miss, unless ties are theirs.
    let swept = ask(&book, json!({ "kind": "sweep", "along": along, "metric": "attacker.win" }));
    let chance = |row: usize| &swept["tables"][0]["data"][row]["probability"];
    assert_eq!([chance(0), chance(1)], [0.25, 0.75]);

    let kept = edited(&book, json!({ "kind": "grid", "along": along }));
    assert_eq!(ask(&kept, json!({ "kind": "battle" }))["filters"][1]["path"], "rules.tie");
}

#[test]
fn a_file_with_a_fault_hides_no_other_files_targets() {
    let mut book = book();
    book["files"].as_array_mut().unwrap().push(json!({ "name": "bad.toml", "text": "[" }));
    let tally = &ask(&book, json!({ "kind": "targets" }))["tally"];
    assert_eq!((&tally["all"], &tally["faulty_files"]), (&json!(1), &json!(1)));
}

#[test]
fn progress_is_told_before_the_answer() {
    let lines = Arc::new(Mutex::new(Vec::new()));
    let heard = lines.clone();
    let reporter = Reporter::new(move |line| heard.lock().unwrap().push(line));
    ask_telling(&book(), json!({ "kind": "targets" }), reporter);
    assert!(lines.lock().unwrap().contains(&r#"{"news":{"kind":"progress","share":1.0}}"#.into()));
}
