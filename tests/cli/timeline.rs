//! A war battle by battle, in `odds` and in a run's report.

use serde_json::Value;

use crate::duel::{assert_near, assert_says, duel};
use crate::launcher::{Desk, project_file};

/// The attacker wins a battle 1/4 of the time, and its loser rallies half of the time.
const WAR: &str =
    "war.max_battles = 3\nrules.tiers = { superficial.rally_ob = 1, light.rally_ob = 1 }\n";
const TROOPS: &str = "attacker.troops = 1000\ndefender.troops = 1000\n";

fn odds(more: &str, options: &[&str]) -> String {
    let desk = Desk::new();
    desk.write("duel.toml", duel(more));
    desk.run(&[&["odds", "duel.toml"], options].concat()).success()
}

fn timeline(more: &str, options: &[&str]) -> Value {
    let printed = odds(more, &[options, &["--format=json"]].concat());
    serde_json::from_str::<Value>(&printed).unwrap()["cells"][0]["timeline"].take()
}

#[test]
fn each_battle_has_its_chance_its_winner_and_the_war_by_then() {
    let rows = timeline(WAR, &[]);
    assert_eq!(rows.as_array().unwrap().len(), 3);
    for (index, fought) in [1.0, 0.5, 0.25].into_iter().enumerate() {
        let (row, decided) = (&rows[index], 1.0 - fought / 2.0);
        assert_eq!(row["battle"], index + 1);
        assert_near(&row["fought"]["probability"], fought);
        assert_near(&row["if_fought"]["attacker"]["probability"], 0.25);
        assert_near(&row["war_by_then"]["attacker"]["probability"], decided / 4.0);
        assert_near(&row["war_by_then"]["undecided"]["probability"], 1.0 - decided);
    }
    let row = "| 2 | 50.00% | 25.00% | 75.00% | 18.75% | 56.25% |";
    assert_says(&odds(WAR, &["--format=markdown"]), &[row]);
}

#[test]
fn given_a_battles_result_it_starts_from_that_battle() {
    let rows = timeline(WAR, &["--given=war.battle.2.attacker.win"]);
    assert_eq!((&rows[0]["battle"], &rows[0]["fought"]["probability"]), (&2.into(), &1.0.into()));
    assert_near(&rows[0]["war_by_then"]["attacker"]["probability"], 0.5);
    assert_near(&rows[1]["fought"]["probability"], 0.5);
}

#[test]
fn a_war_fits_a_screen_and_comes_before_its_first_battle() {
    let file = project_file("scenarios/war.toml");
    let brief = Desk::new().run(&["odds", &file]).success();
    assert!(brief.lines().count() <= 45, "{brief}");
    assert!(brief.find("fought").unwrap() < brief.find("First battle").unwrap());
    assert!(!brief.contains("Wound track"));
    assert_says(&Desk::new().run(&["odds", &file, "--full"]).success(), &["Wound track"]);
    let long = odds(WAR, &["--set=war.max_battles=40"]);
    assert_says(&long, &["of 40 battles: --format markdown has all"]);
}

#[test]
fn troops_left_are_shown_and_charted_only_where_there_are_losses() {
    let losses = format!("{WAR}{TROOPS}")
        .replace("{ superficial", "{ superficial.troop_loss = 0.25, superficial");
    for (more, has_losses) in [(WAR, false), (&*losses, true)] {
        assert_eq!(odds(more, &[]).contains("Troops left"), has_losses);
        let desk = Desk::new();
        desk.write("duel.toml", duel(more)).run(&["run", "duel.toml", "--exact"]).success();
        let report = desk.read("output/duel/report.html");
        assert_says(&report, &["Battle by battle", "Who has won the war by each battle"]);
        assert_eq!(report.contains("Troops left"), has_losses);
    }
}
