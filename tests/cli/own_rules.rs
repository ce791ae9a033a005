//! Rules that a scenario declares, and the keys that they give it.

use serde_json::Value;

use crate::launcher::{Desk, project_file};

const ARMIES: &str = "system = 'clash'
attacker.general = { strategy = 4, will = 4 }
defender.general = { strategy = 4, will = 4 }
";
const HOUSES: &str = "system = 'banners'
attacker = { banners = 2, region = 'West', kills = 0.5 }
defender = { banners = 2, region = 'East', players.Dan = { travel = ['East'], chance = 0.5 } }
";

/// The exact chance of a metric in each cell.
#[track_caller]
pub(crate) fn chances(desk: &Desk, metric: &str, arguments: &[&str]) -> Vec<f64> {
    let command = [&["odds", "--format", "csv", "--metric", metric], arguments].concat();
    let text = desk.run(&command).success();
    let mut rows = csv::Reader::from_reader(text.as_bytes());
    let column = rows.headers().unwrap().iter().position(|heading| heading == metric).unwrap();
    rows.records().map(|row| row.unwrap()[column].parse().unwrap()).collect()
}

#[track_caller]
fn wins(scenario: &str, lines: &str, arguments: &[&str]) -> Vec<f64> {
    let desk = Desk::new();
    desk.write("s.toml", format!("{scenario}{lines}"));
    chances(&desk, "attacker.win", &[&["s.toml"], arguments].concat())
}

fn with_bonus_dice(dice: &str) -> Vec<f64> {
    wins(ARMIES, &format!("grid.'attacker.bonus_dice' = [{dice}]"), &[])
}

#[test]
fn a_modifier_can_be_declared_in_any_source_even_after_its_use() {
    let desk = Desk::new();
    desk.write("s.toml", format!("{ARMIES}attacker.ambush = true\n"))
        .write("edition.toml", "rules.modifiers.Ambush.dice = 2")
        .write("cases.csv", "rules.modifiers.ambush.dice\n2\n")
        .write("tables.csv", "rules.modifiers\n{ ambush = 2 }\n")
        .write("grid.toml", "extends = 's.toml'\ngrid.'rules.modifiers.ambush' = [2]")
        .write("axes.toml", "extends = 's.toml'\naxes.A.b = { 'rules.modifiers.ambush.dice' = 2 }");
    let expected = with_bonus_dice("2");
    for arguments in [
        &["s.toml", "--set", "rules.modifiers.ambush.dice=2"][..],
        &["s.toml", "--rules", "edition.toml"],
        &["s.toml", "--cases", "cases.csv"],
        &["s.toml", "--cases", "tables.csv"],
        &["grid.toml"],
        &["axes.toml"],
    ] {
        assert_eq!(chances(&desk, "attacker.win", arguments), expected, "{arguments:?}");
    }
    desk.run(&["odds", "s.toml"]).fails(2, &["unknown key", "declare it in [rules.modifiers]"]);
}

#[test]
fn a_released_path_and_its_new_one_are_one_value_and_the_later_source_wins() {
    let expected = with_bonus_dice("3");
    let home = ["rules.dice.home_territory", "rules.modifiers.home_territory.dice"];
    let castle = ["rules.fortification.castle", "rules.fortification.castle.dice"];
    for (holds, [old, new]) in
        [("home_territory = true", home), ("fortification = 'castle'", castle)]
    {
        for (first, later) in [(old, new), (new, old)] {
            let set = ["--set", &format!("{later}=3")];
            let held = format!("attacker.{holds}\n");
            assert_eq!(wins(ARMIES, &format!("{held}{first} = 9"), &set), expected);
            assert_eq!(
                wins(ARMIES, &format!("{held}{first} = 9\ngrid.'{later}' = [3]"), &[]),
                expected
            );
            assert_eq!(wins(ARMIES, &format!("{held}grid.'{first}' = [1, 2]"), &set), expected);
        }
        let desk = Desk::new();
        desk.write("both.toml", format!("{ARMIES}'{old}' = 1\n'{new}' = 2"));
        desk.run(&["odds", "both.toml"]).fails(2, &["given twice"]);
        desk.write("both.toml", format!("{ARMIES}[grid]\n'{old}' = [1]\n'{new}' = [2]"));
        desk.run(&["odds", "both.toml"]).fails(2, &["overlaps"]);
    }
}

#[test]
fn a_number_for_a_fortification_keeps_its_cap_on_numbers() {
    let siege = "attacker.troops = 9000\ndefender.troops = 1000\ndefender.fortification = 'motte'
        rules.fortification.motte = { dice = 5, caps_numbers = true }\n";
    assert_eq!(
        wins(ARMIES, siege, &["--set", "rules.fortification.motte=0"]),
        with_bonus_dice("1")
    );
}

#[test]
fn results_keep_the_released_paths_and_their_scenario_loads_as_the_same_one() {
    let desk = Desk::new();
    let lines = "defender.fortification = 'castle'
        rules.modifiers = { home_territory.dice = 4, zeal.dice = 1 }
        grid.'rules.fortification.castle' = { from = 1, to = 2 }
        grid.'rules.modifiers.zeal.always' = ['attacker', 'defender']";
    desk.write("s.toml", format!("{ARMIES}{lines}"));
    desk.run(&["run", "s.toml", "--exact", "--no-charts"]).success();
    assert!(desk.read("output/s/summary.csv").starts_with("cell,rules.fortification.castle,"));
    let run: Value = serde_json::from_str(&desk.read("output/s/run.json")).unwrap();
    let rules = &run["scenario"]["rules"];
    assert_eq!([&rules["dice"]["home_territory"], &rules["fortification"]["fortress"]], [4, 4]);
    desk.write("again.toml", run["scenario_toml"].as_str().unwrap());
    let wins = chances(&desk, "attacker.win", &["s.toml"]);
    assert!(wins[0] > wins[1]);
    assert_eq!(chances(&desk, "attacker.win", &["again.toml"]), wins);
}

#[test]
fn a_modifier_that_a_side_always_has_can_be_turned_off() {
    let lines = "rules.modifiers.zeal = { dice = 1, always = 'attacker' }\n";
    assert_eq!(wins(ARMIES, lines, &[]), with_bonus_dice("1"));
    assert_eq!(wins(ARMIES, lines, &["--set", "attacker.zeal=false"]), with_bonus_dice("0"));
}

#[test]
fn a_name_that_means_something_already_or_passes_a_limit_is_refused() {
    let many = |table: &str, count| -> String {
        (0..count).map(|n| format!("rules.{table}.own{n}.dice = 1\n")).collect()
    };
    let desk = Desk::new();
    for (lines, phrase) in [
        ("rules.modifiers.troops.dice = 1".into(), "a key of a side"),
        ("rules.units.castle.dice = 1".into(), "in rules.fortification"),
        ("rules.fortification.reputation = 1".into(), "in rules.modifiers"),
        ("rules.modifiers.Outnumbered.dice = 1".into(), "a word of the rules"),
        ("rules.fortification.none = 1".into(), "a word of the rules"),
        (many("units", 1) + &many("modifiers", 1), "in rules.units"),
        (many("units", 1) + "attacker.own0 = 17", "0 to 16"),
        (many("units", 1) + "attacker.onw0 = 1", "did you mean \"own0\""),
        (many("units", 5), "limit of 4"),
        (many("modifiers", 65), "limit of 64"),
        (many("fortification", 5000), "limit of 64"),
    ] {
        desk.write("s.toml", format!("{ARMIES}{lines}"));
        desk.run(&["odds", "s.toml"]).fails(2, &["s.toml:", phrase, "help: "]);
    }
    desk.write(
        "s.toml",
        format!(
            "{ARMIES}{}{}",
            many("units", 4),
            many("modifiers", 68).split_inclusive('\n').skip(4).collect::<String>()
        ),
    );
    desk.run(&["odds", "s.toml"]).success();
}

#[test]
fn a_misspelt_built_in_rule_is_warned_of_even_in_a_rules_file() {
    let desk = Desk::new();
    desk.write("edition.toml", "rules.fortification.castel = 2");
    desk.run(&["odds", "--rules", "edition.toml"]).fails(0, &["did you mean \"castle\""]);
}

#[test]
fn banner_modifiers_add_to_the_score_as_a_bonus_does() {
    let lines = "rules.modifiers.zeal = { vp = 3, always = 'both', label = 'Holy zeal' }\n";
    let changes = ["--set", "defender.zeal=false", "--set", "attacker.modifiers.Mud=-1"];
    assert_eq!(wins(HOUSES, lines, &changes), wins(HOUSES, "", &["--set", "attacker.bonus_vp=2"]));
    assert_eq!(wins(HOUSES, lines, &changes), [0.5]);
    let desk = Desk::new();
    desk.write("s.toml", format!("{HOUSES}{lines}"));
    for command in ["odds", "roll", "impact"] {
        let text = desk.run(&[&[command, "s.toml"][..], &changes].concat()).success();
        assert!(text.contains("Holy zeal") && text.contains("Mud"), "{text}");
    }
}

#[test]
fn a_coin_shares_a_banner_tie_and_the_fates_that_hang_on_it() {
    // With 2 bonus VP the attacker ties only when the defender has the initiative and not Dan
    // (1/4), and beats Dan only with the initiative (1/4). With 1, that win is the tie.
    let desk = Desk::new();
    desk.write("s.toml", format!("{HOUSES}rules.tie = 'coin'\ngrid.'attacker.bonus_vp' = [2, 1]"));
    assert_eq!(chances(&desk, "attacker.win", &["s.toml"]), [0.625, 0.375]);
    assert_eq!(chances(&desk, "draw", &["s.toml"]), [0.0, 0.0]);
    assert_eq!(chances(&desk, "defender.player.Dan.dead", &["s.toml"]), [0.125, 0.0625]);
}

#[test]
fn the_shipped_house_rules_keep_their_promises_without_a_warning() {
    let folder = project_file("scenarios/house-rules");
    let ended =
        Desk::new().run(&["check", &folder, "--battles", "20000"]).fails(0, &["passed over"]);
    assert!(!ended.stderr.contains("warning"), "{}", ended.stderr);
}
