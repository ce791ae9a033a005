//! What the analyses' answers must not lose or confuse.

use serde_json::Value;

use crate::duel::{DICE, assert_says, duel, table};
use crate::launcher::Desk;

const EVEN_ODDS: &str = "[[expect]]\nmetric = \"attacker.win\"\nmin = 0.45\nmax = 0.55\n";

fn desk(more: &str) -> Desk {
    let desk = Desk::new();
    desk.write("duel.toml", duel(more));
    desk
}

#[test]
fn a_warning_goes_with_every_answer() {
    let desk = desk(&format!("rules.fortification.castel = 1\n{DICE}{EVEN_ODDS}"));
    for command in [
        &["check", "--junit=junit.xml"][..],
        &["compare", "--set-b=rules.tie=coin"],
        &["impact"],
        &["orders"],
        &["review"],
        &["solve", "--vary=attacker.dragons"],
        &["tune", "--vary=rules.tie=coin"],
    ] {
        let print = |format| desk.run(&[command, &["duel.toml", format]].concat()).stdout;
        let json: Value = serde_json::from_str(&print("--format=json")).unwrap();
        let [warning, _unused] = &json["warnings"].as_array().unwrap()[..] else {
            panic!("{json}")
        };
        assert_says(warning.as_str().unwrap(), &["duel.toml: ", "castel"]);
        assert_says(&print("--format=markdown"), &["> **Warning:** duel.toml: "]);
    }
    assert_says(&desk.read("junit.xml"), &["<system-err>warning: duel.toml: ", "castel"]);
}

#[test]
fn an_axis_named_like_a_column_keeps_its_values() {
    for (axis, key, command) in [
        ("target", "crossings", &["solve", "--vary=attacker.dragons"][..]),
        ("Share", "orders", &["orders"]),
        ("change", "moves", &["compare", "--set-b=rules.tie=coin"]),
    ] {
        let desk = desk(&format!("axes.{axis} = {{ Few = {{}}, Many.attacker.bonus_dice = 1 }}"));
        let json = desk.run(&[command, &["duel.toml", "--format=json"]].concat()).success();
        let row = &table(&json, key)[0];
        assert!(
            row[axis.to_lowercase()].is_number() && row[format!("axis.{axis}")].is_string(),
            "{row}"
        );
    }
}

#[test]
fn an_edition_has_the_rules_that_set_gave_and_tells_of_the_rest() {
    let desk = desk(EVEN_ODDS);
    let sets = ["--set=rules.tie=coin", "--set=rules.fortification.castle.caps_numbers=false"];
    let tune = ["tune", "duel.toml", "--vary=rules.fortification.castle=0..2", "--out=e.toml"];
    let text = desk.run(&[&tune[..], &sets].concat()).success();
    assert_says(&text, &["also has, from --set: ", "rules.tie=coin"]);
    desk.run(&["check", "duel.toml", "--rules=e.toml"]).success();

    let castle = "--set=defender.fortification=castle";
    desk.run(&[&tune[..], &sets, &[castle]].concat()).success();
    assert_says(&desk.read("e.toml"), &["judged with --set defender.fortification=castle"]);
    desk.run(&["check", "duel.toml", "--rules=e.toml", castle]).success();
}

#[test]
fn a_change_that_meets_no_target_names_the_one_that_it_nears() {
    let desk = desk("[[expect]]\nmetric = \"attacker.win\"\nmin = 0.9");
    let tune = ["tune", "duel.toml", "--vary=rules.tie=attacker", "--format=json"];
    assert_eq!(table(&desk.run(&tune).fails(1, &[]).stdout, "changes")[0]["serves"], "1");
}

#[test]
fn an_unknown_metric_is_told_before_its_bounds() {
    let desk = desk("[[expect]]\nmetric = \"war.mean_length\"\nmin = 3");
    desk.run(&["check", "duel.toml"]).fails(2, &["unknown metric"]);
}
