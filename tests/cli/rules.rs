//! The corners of a clash's rules that `tests/cases` does not reach, and what is said of them.

use serde_json::Value;

use crate::duel::{assert_near, assert_says, duel};
use crate::launcher::{Desk, Ended};

fn run(command: &str, more: &str, options: &[&str]) -> Ended {
    let desk = Desk::new();
    desk.write("duel.toml", duel(more));
    desk.run(&[&[command, "duel.toml"], options].concat())
}

fn metrics(more: &str, options: &[&str]) -> Value {
    let printed =
        run("odds", more, &[options, &["--format=json", "--battles=5000"]].concat()).success();
    serde_json::from_str::<Value>(&printed).unwrap()["cells"][0]["metrics"].clone()
}

#[test]
fn a_level_score_stops_all_spending() {
    // The one who is behind rerolls to a level score or stays behind, so the other never spends.
    let both = ["--set=attacker.general.deeds=1", "--set=defender.general.deeds=1"];
    let odds = metrics("rules.tie = 'draw'", &both);
    assert_near(&odds["draw"]["probability"], 0.75);
    assert_near(&odds["attacker.rerolls_spent.1"]["probability"], 0.25);
}

#[test]
fn troops_are_compared_exactly() {
    // The attacker loses the first battle at Superficial, and rallies.
    let pool = |defenders: &str| {
        let war = format!(
            "war.max_battles = 2\nrules.tiers.superficial.troop_loss = 0.7\nattacker.troops = 1000\ndefender.troops = {defenders}"
        );
        let printed = run("play", &war, &["--dice=0; 0; 1", "--format=json"]).success();
        serde_json::from_str::<Value>(&printed).unwrap()["next"]["dice"].clone()
    };
    assert_eq!([pool("300"), pool("299")], [1, 2]);
}

#[test]
fn a_leaderless_army_loses_unless_it_fights_on() {
    let doomed = "war.max_battles = 1\nattacker.npcs = ['Ida']\nrules.fate_dies_on = 7\nrules.tiers.superficial.rally_ob = 0";
    let lost = |reading| {
        metrics(doomed, &["--set=attacker.general.name=Ida", reading])["war.defender.win"]["probability"].clone()
    };
    assert_eq!(
        [lost("--set=rules.leaderless=loses"), lost("--set=rules.leaderless=fights_on")],
        [1.0, 0.0]
    );
}

#[test]
fn what_does_not_fit_together_is_refused() {
    for (more, options, phrase) in [
        (
            "rules.modifiers.ambush.unless = ['enemy.fortifed']",
            &[][..],
            "did you mean \"enemy.fortified\"?",
        ),
        ("rules.modifiers.ambush.needs = ['castle']", &[], "\"own.castle\" or \"enemy.castle\""),
        ("rules.tiers.light.per_steadfastness = 1", &[], "give `at` too"),
        ("attacker.resting.dragons = 1", &[], "cannot be resting"),
        ("", &["--set=attacker.general.strategy=none"], "give `perception`"),
    ] {
        run("odds", more, options).fails(2, &[phrase]);
    }
}

#[test]
fn a_war_can_be_cut_short_of_its_overrides() {
    let war = "war.max_battles = 2\nwar.from.3.attacker.bonus_dice = 1";
    run("odds", war, &[]).fails(0, &["warning", "never reaches"]);
}

#[test]
fn what_has_no_effect_is_warned_of() {
    for (more, phrase) in [
        ("rules.fortification.castle = 9", "neither side holds this fortification"),
        ("rules.dice.home_territory = 3", "neither side has this modifier"),
        ("rules.units.dragons.dice = 2", "neither side has any of these"),
        ("rules.numbers.double = 5", "neither side has such numbers"),
        ("rules.tiers.light.troop_loss = 0.5", "only in a [war]"),
        ("rules.tiers.mortal.at = 2", "can never be reached"),
        (
            "attacker.modifiers.Ambush = { dice = 2, needs = ['own.outnumbered'] }",
            "counts only if this side is outnumbered",
        ),
        ("attacker.successor = { strategy = 1, will = 1, persona = 1 }", "a successor never makes"),
        (
            "attacker.npcs = ['Brand']\nattacker.help.Brand = { kind = 'weapon', skill = 4 }",
            "both a bout and a Die of Fate",
        ),
    ] {
        run("odds", more, &[]).fails(0, &[phrase]);
    }
    let used = "rules.fortification.castle = 9\ndefender.fortification = 'castle'";
    assert_eq!(run("odds", used, &[]).stderr, "");
}

#[test]
fn a_pool_shows_every_line_of_the_sheet() {
    let sheet = "--set=attacker.general={ strategy = 4, persona = 1, doubled = true, fate = 2, deeds = 1, call_on = true, forks = ['Tactics'], wounds = ['superficial', 'light'] }";
    let lines = [
        "Doubled by a Deeds point",
        "Wounds: superficial, light",
        "FoRKs: Tactics",
        "Persona",
        "+1 Ob",
        "2 held",
        "Call-on trait",
        "9D black",
    ];
    assert_says(&run("odds", "", &[sheet]).success(), &lines);
}

#[test]
fn advice_prices_the_sheet_and_each_helpers_offer() {
    let help = "attacker.help.speech = { kind = 'orate', skill = 5, ob = 2 }\nattacker.help.scout = { kind = 'wise', skill = 3 }";
    let priced = [
        "one more Persona point",
        "one more Fate point",
        "one more Deeds reroll",
        "Strategy doubled",
        "a call-on trait",
        "one more FoRK",
        "a Light wound healed",
        "as helping dice",
        "as a linked test",
        "open-ended dice on every roll",
        "2,000 troops, double the 1,000",
    ];
    assert_says(
        &run("impact", help, &["--set=attacker.general.wounds=['light']", "--format=csv"])
            .success(),
        &priced,
    );
}
