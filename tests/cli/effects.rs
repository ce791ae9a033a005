//! Conditions and events, as people meet them: in errors, warnings, sheets, stories and prices.

use serde_json::Value;

use crate::duel::{DUEL, assert_near, assert_says};
use crate::launcher::{Desk, Ended, project_file};
use crate::question::{WAR, arguments, desk_with, rows};

fn with_modifier(keys: &str, line: &str) -> Ended {
    let modifier = format!("rules.modifiers.last_stand = {{ always = 'both', {keys} }}\n");
    desk_with(&[DUEL, WAR, &modifier]).run(&arguments(line))
}

#[test]
fn a_word_at_fault_has_a_caret_and_a_suggestion() {
    let ended = with_modifier("dice = 1, needs = ['own.wins >= 2 * enemy.wnis']", "odds")
        .fails(2, &["did you mean \"enemy.wins\"?"]);
    let column = |text: &str| {
        let mut lines = ended.stderr.lines().filter(|line| line.contains(" | "));
        lines.find_map(|line| line.find(text))
    };
    assert_eq!(column("wnis"), column("^^^^"), "{}", ended.stderr);
}

#[test]
fn what_can_never_hold_and_a_group_without_dice_are_warned_of() {
    let never = "dice = 1, needs = ['own.wins > 2', 'own.wins < 1']";
    with_modifier(never, "odds").fails(0, &["can never hold"]);
    with_modifier("damage = 1, group = 'zeal'", "odds").fails(0, &["warning", "group"]);
    with_modifier("dice = 3, at_most = 1", "odds").fails(0, &["no effect: this limits `per`"]);
    assert_eq!(with_modifier("dice = 1, needs = ['own.wins']", "odds").stderr, "");
}

#[test]
fn a_sheet_says_why_a_modifier_does_not_count() {
    let enemys = "affects = 'enemy', damage = -1, needs = ['battle >= 2']";
    assert_says(&with_modifier(enemys, "odds --full").success(), &["counts only with the battle"]);
    let events = desk_with(&[DUEL, WAR, RETREAT]).run(&arguments("odds --full")).success();
    assert_says(&events, &["50% Retreat", "Attacker loses the war"]);
    let sheet = with_modifier("dice = 2, needs = ['own.troops_left <= 60%']", "odds --format json");
    assert_says(&sheet.success(), &["Last stand", "only at 60% of the troops or less"]);
}

const RETREAT: &str =
    "rules.events.retreat = { needs = ['own.lost_last'], chance = 0.5, own.loses_war = true }\n";

#[test]
fn play_asks_whether_an_event_happens_and_tells_it() {
    let play = |dice: &str| -> Value {
        let line = format!("play --format json --dice {dice}");
        let printed = desk_with(&[DUEL, WAR, RETREAT]).run(&arguments(&line)).success();
        serde_json::from_str(&printed).unwrap()
    };
    let asked = play("1;0;1");
    assert_eq!(
        (&asked["next"]["kind"], &asked["next"]["takes"]),
        (&"event".into(), &"yes_or_no".into())
    );
    // The second battle is won by a quarter, and then ends the war 3/4 of the time.
    assert_near(&asked["metrics"]["war.attacker.win"]["probability"], 0.5 + 0.5 * 3.0 / 16.0);
    let over = play("1;0;1;yes");
    assert_says(&over["scenes"].to_string(), &["Retreat"]);
    assert_says(&over["happened"].to_string(), &["war.attacker.win"]);
}

#[test]
fn impact_prices_an_event_for_each_side() {
    let rows = rows(&[DUEL, WAR, RETREAT], "impact");
    let is_it = |row: &&Value| {
        row["side"] == "defender" && row["modifier"] == "without the event \"Retreat\""
    };
    let row = rows.iter().find(is_it).unwrap();
    // A battle then ends in the attacker's favour 1/8 of the time, and goes on 5/16.
    assert_near(&row["after"], (1.0 + 5.0 / 16.0) / 8.0);
    assert!(row["dice"].is_number());
}

#[test]
fn solve_sees_the_crossing_that_a_condition_makes() {
    let rule = "rules.modifiers.horde = { dice = 9, always = 'attacker', \
                needs = ['own.troops >= 1.3 * enemy.troops'] }\ndefender.troops = 1000\nattacker.troops = 1\n";
    let found = rows(&[DUEL, rule], "solve --vary attacker.troops --target 90%");
    assert_eq!((found.len(), found[0]["to"].to_string().replace('"', "")), (1, "1300".into()));
}

#[test]
fn the_cookbook_changes_nothing_until_a_rule_is_switched_on() {
    let (war, cookbook) =
        (project_file("scenarios/war.toml"), project_file("scenarios/house-rules/cookbook.toml"));
    let chance = |more: &[&str]| {
        let ended = Desk::new().run(&[&["odds", &war, "--format=json"], more].concat());
        let odds: Value = serde_json::from_str(&ended.success()).unwrap();
        odds["cells"][0]["metrics"]["war.attacker.win"]["probability"].clone()
    };
    let plain = chance(&[]).as_f64().unwrap();
    assert_near(&chance(&["--rules", &cookbook]), plain);
    assert!(chance(&["--rules", &cookbook, "--set=attacker.momentum=true"]).as_f64() > Some(plain));
}
