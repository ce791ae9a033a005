//! What `impact` and `review` say of whole wars.

use serde_json::Value;

use crate::duel::{DUEL, assert_near, table};
use crate::question::{WAR, arguments, desk_with, rows};

fn findings(more: &str, line: &str, kind: &str) -> Vec<Value> {
    let mut rows = rows(&[DUEL, WAR, more], &format!("review {line}"));
    rows.retain(|row| row["kind"] == kind);
    rows
}

fn armed(artha: &str) -> String {
    DUEL.replacen("will = 4", &format!("will = 4, {artha}"), 1)
}

#[test]
fn persona_is_best_spent_where_it_can_win() {
    // Against ten dice more, the first battle is all but lost whatever is spent.
    let walls = "war.battle.1.defender.bonus_dice = 10\n";
    let desk = desk_with(&[&armed("persona = 1"), WAR, walls]);
    let plans = table(&desk.run(&arguments("impact --format json")).success(), "spending");
    let words: Vec<_> = plans.iter().map(|plan| plan["plan"].as_str().unwrap()).collect();
    assert_eq!(words, ["Persona in battle 2", "Persona in battle 1"]);
    // One die beats eleven 1/4096 of the time, and two beat one half of the time.
    assert_near(&plans[0]["wins"], 1.0 / 8192.0 + 1.0 / 8.0);
    assert_eq!(
        plans[0]["edits"],
        "remove attacker.general.persona; war.battle.2.attacker.general.persona = 1"
    );
    assert_eq!(plans[1]["change"], Value::Null);
}

#[test]
fn each_plan_has_the_odds_of_the_scenario_that_it_describes() {
    let desk = desk_with(&[&armed("persona = 1, fate = 1, spends = 'never'"), WAR]);
    let plans = table(&desk.run(&arguments("impact --format json")).success(), "spending");
    assert_eq!(plans[0]["plan"], "Persona in battle 1; Fate whenever behind");
    assert!(plans.iter().any(|plan| plan["plan"].as_str().unwrap().contains("from battle 2")));
    for plan in &plans {
        let mut command = arguments("odds --format json --metric war.attacker.win");
        let edits = plan["edits"].as_str().unwrap().replace(" = ", "=");
        let edits = edits.replace("remove attacker.general.persona", "attacker.general.persona=0");
        command
            .extend(edits.split("; ").filter(|edit| !edit.is_empty()).flat_map(|it| ["--set", it]));
        let odds: Value = serde_json::from_str(&desk.run(&command).success()).unwrap();
        let chance = &odds["cells"][0]["metrics"]["war.attacker.win"]["probability"];
        assert_near(chance, plan["wins"].as_f64().unwrap());
    }
}

#[test]
fn a_war_that_mostly_ends_undecided_needs_more_battles() {
    // A loser with three dice rallies 7/8 of the time.
    let sets = "--set attacker.general.strategy=3 --set defender.general.strategy=3";
    let found = findings("", sets, "undecided");
    assert_near(&found[0]["before"], 49.0 / 64.0);
    assert_eq!(found[0]["try"], "war.max_battles = 6");
    assert!(findings("", "", "undecided").is_empty());
}

#[test]
fn momentum_can_snowball_and_rule_out_a_comeback() {
    let momentum = "rules.modifiers.momentum = { dice = 8, per = 'own.wins', always = 'both' }\n";
    let found = findings(momentum, "", "snowball");
    // One die against nine, and nine against one.
    assert_near(&found[0]["before"], 1.0 / 1024.0);
    assert_near(&found[0]["after"], 1013.0 / 1024.0);
    assert_eq!(found[0]["key"], "rules.modifiers.momentum.dice");
    let found = findings(momentum, "", "no_comeback");
    assert_eq!(found.len(), 2);
    assert!(found.iter().all(|row| row["after"].as_f64().unwrap() < 0.01));
    assert!(["snowball", "no_comeback"].iter().all(|kind| findings("", "", kind).is_empty()));
}

#[test]
fn an_event_that_cannot_happen_is_found_once() {
    let kinds = |needs: &str| {
        let event = format!("rules.events.feast = {{ needs = ['{needs}'], own.wound_dice = 1 }}\n");
        let rows = rows(&[DUEL, WAR, &event], "review").into_iter();
        let about_it = rows.filter(|row| row["key"] == "rules.events.feast");
        about_it.map(|row| row["kind"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(kinds("own.wins >= 3"), ["impossible"]);
    assert!(!kinds("own.wins >= 2").contains(&"impossible".into()));
}
