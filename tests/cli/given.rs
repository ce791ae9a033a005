//! Means, ranges and chances given a result, in `odds` and in targets.

use serde_json::Value;

use crate::duel::{assert_near, assert_says, duel};
use crate::launcher::{Desk, Ended, project_file};

/// A loser rallies half of the time. So a battle wins the war for the attacker 1/8 of the time, and
/// for the defender 3/8.
const WAR: &str =
    "war.max_battles = 3\nrules.tiers = { superficial.rally_ob = 1, light.rally_ob = 1 }\n";

fn run(command: &str, more: &str, options: &[&str]) -> Ended {
    let desk = Desk::new();
    desk.write("duel.toml", duel(more));
    desk.run(&[&[command, "duel.toml"], options].concat())
}

fn metrics(printed: &str) -> Value {
    serde_json::from_str::<Value>(printed).unwrap()["cells"][0]["metrics"].take()
}

#[test]
fn a_wars_odds_given_a_result_are_those_of_a_separate_program() {
    let file = project_file("tests/cases/momentum.toml");
    for (metric, given, known) in [
        ("war.attacker.win", "war.battle.1.defender.win", 0.106_362_853_774),
        ("war.battle.2.attacker.win", "war.battle.1.attacker.win", 0.562_060_633_556),
        ("war.attacker.win", "war.decided", 0.501_632_006_818),
        ("war.battle.3.attacker.win", "war.length.3.or_more", 0.289_353_978_222),
        ("war.length.mean", "war.length.1.or_more", 3.401_541_201_739),
        ("war.length.2.to.3", "war.length.1.or_more", 0.195_654_468_486),
    ] {
        let arguments = ["odds", &file, "--format=json", "--metric", metric, "--given", given];
        let fields = &metrics(&Desk::new().run(&arguments).success())[metric];
        let found = fields.get("mean").unwrap_or(&fields["probability"]).as_f64().unwrap();
        assert!((found - known).abs() < 1e-9, "{metric} given {given} is {found}");
    }
}

#[test]
fn json_leaves_out_what_does_not_go_with_the_result() {
    let found = metrics(
        &run("odds", WAR, &["--format=json", "--given=war.battle.2.attacker.win"]).success(),
    );
    // The defender is scattered at once, or in the third battle.
    assert_near(&found["war.attacker.win"]["probability"], 0.5 + 0.5 / 8.0);
    assert_eq!(found["war.battle.2.attacker.win"]["probability"], 1.0);
    assert!(found.get("war.battle.1.draw").is_none() && found.get("attacker.win").is_none());
}

#[test]
fn a_shorter_war_among_the_unknowns_has_no_part_in_a_later_battle() {
    let more = format!("{WAR}unknown.'war.max_battles' = [1, 3]");
    let found =
        metrics(&run("odds", &more, &["--format=json", "--given=war.length.3.or_more"]).success());
    assert_near(&found["war.attacker.win"]["probability"], 0.125);
}

#[test]
fn a_mean_is_a_number_with_any_bounds() {
    assert_says(
        &run("odds", WAR, &["--metric=war.length.mean"]).success(),
        &["Mean length of the war", "1.750"],
    );
    let target = |min| format!("{WAR}[[expect]]\nmetric = 'war.length.mean'\nmin = {min}");
    assert_says(&run("check", &target(1.5), &[]).success(), &["at least 1.5", "1.750"]);
    assert_says(&run("check", &target(3.0), &[]).fails(1, &[]).stdout, &["-1.250"]);
    run("impact", WAR, &["--metric=war.length.mean"]).fails(2, &["a number, not a chance"]);
}

#[test]
fn any_other_pair_is_refused() {
    for (metric, given, phrase) in [
        ("attacker.win", "war.decided", "cannot be given"),
        ("war.battle.1.draw", "war.battle.2.draw", "cannot be given"),
        ("war.length.2", "war.undecided", "no chance can be given"),
        ("war.length.2", "war.battle.9.draw", "no cell of this scenario has"),
    ] {
        run("odds", WAR, &["--metric", metric, "--given", given]).fails(2, &[phrase]);
    }
    run("odds", "", &["--metric=war.cost"]).fails(2, &["odds --format json"]);
}
