//! `warodds play`.

use serde_json::Value;

use crate::duel::{assert_near, assert_says, duel};
use crate::launcher::{Desk, project_file};

const FATE: [&str; 2] = ["--set=rules.refights=0", "--set=attacker.general.fate=1"];

fn desk() -> Desk {
    let desk = Desk::new();
    for case in ["ford", "succession", "losses"] {
        desk.write(
            &format!("{case}.toml"),
            std::fs::read(project_file(&format!("tests/cases/{case}.toml"))).unwrap(),
        );
    }
    desk
}

fn json(desk: &Desk, arguments: &[&str]) -> Value {
    serde_json::from_str(&desk.run(&[&["play", "--format=json"], arguments].concat()).success())
        .unwrap()
}

fn ford(arguments: &[&str]) -> Value {
    json(&desk(), &[&["ford.toml"], arguments].concat())
}

#[test]
fn the_odds_follow_the_dice() {
    for (arguments, win) in [
        (&[][..], 0.153_439),
        (&["--set=attacker.general.fate=1"], 0.268_453),
        (&["--dice=3"], 0.221_262),
        (&["--dice=3", "--dice=2", "--dice=3", "--dice=1"], 0.043_195),
    ] {
        let found = ford(arguments)["metrics"]["attacker.win"]["probability"].as_f64().unwrap();
        assert!((found - win).abs() < 1e-6, "{arguments:?}: {found}");
    }
}

#[test]
fn a_fate_point_is_priced_both_ways() {
    let next = &ford(&[&FATE[..], &["--dice=3; [6 6 5 4 4 2 1 1]; 5"]].concat())["next"];
    assert_eq!(
        (&next["side"], &next["kind"], &next["dice"]),
        (&"attacker".into(), &"spend".into(), &2.into())
    );
    assert_near(&next["win"]["spend"], 0.75);
    assert_eq!(next["win"]["keep"], 0.0);
}

#[test]
fn it_asks_in_the_order_of_the_table() {
    let desk = Desk::new();
    let more = r#"
        rules.tie = "coin"
        attacker.dragons = 1
        attacker.npcs = 1
        attacker.help.speech = { kind = "oratory", skill = 1, ob = 1 }
        attacker.help.champion = { kind = "weapon", skill = 2 }
        defender.help.hero = { kind = "weapon", skill = 2, fight = "1", fight_chance = 0.5 }
    "#;
    desk.write("all.toml", duel(more));
    let entries =
        ["1", "1", "[3]", "[4 1]", "spend", "1", "won", "1", "1", "0", "0", "0", "lost", "2"];
    let asked = |given: usize| {
        let played = json(
            &desk,
            &[
                "all.toml",
                "--set=defender.general.call_on=true",
                "--dice",
                &entries[..given].join(";"),
            ],
        );
        played["next"]["kind"].as_str().unwrap_or("end").to_owned()
    };
    let kinds: Vec<_> = (0..=entries.len()).map(asked).collect();
    assert_eq!(
        kinds.join(" "),
        "link pool units pool spend extra coin rally bout bout bout bout fight fate end"
    );
}

#[test]
fn what_cannot_have_happened_is_refused_and_the_rest_is_kept() {
    let refused = |arguments: &[&str], phrases: &[&str]| {
        desk().run(&[&["play", "ford.toml"], arguments].concat()).fails(2, phrases)
    };
    refused(&["--dice=3; 9"], &["entry 2", "9 successes cannot come from 8 dice", "--dice \"3\""]);
    refused(&["--dice=3; [6 6]"], &["too few for 8 dice"]);
    refused(&[FATE[1], "--dice=3; 4"], &["the faces are needed"]);
    refused(
        &["--set=attacker.dragons=1", "--dice=3; 4; [4 6]"],
        &["the last 6 has no die after it"],
    );
    refused(&["--dice=spend"], &["does not answer this"]);
    refused(&["--dice=3; 8; 0; 0; 7"], &["no face 7"]);
    refused(&["--dice=3; 8; 0; 0; 1; 1; 1"], &["all is over"]);
}

#[test]
fn rolling_every_entry_is_roll_and_the_record_replays_it() {
    let desk = desk();
    let rolled: Value = serde_json::from_str(
        &desk.run(&["roll", "succession.toml", "--seed=5", "--format=json"]).success(),
    )
    .unwrap();
    let beats = rolled["scenes"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|scene| scene["beats"].as_array().unwrap());
    let entries = beats.filter(|beat| {
        beat["result"].is_string() || beat["text"].as_str().unwrap().contains(", and spends")
    });
    let played =
        json(&desk, &["succession.toml", "--seed=5", "--dice", &"roll;".repeat(entries.count())]);
    assert_eq!((&played["scenes"], &played["next"]), (&rolled["scenes"], &Value::Null));
    let again = json(&desk, &["succession.toml", "--dice", played["record"].as_str().unwrap()]);
    assert_eq!((&again["happened"], &again["metrics"]), (&rolled["happened"], &played["metrics"]));
}

#[test]
fn the_survivors_are_next_weeks_scenario() {
    let desk = desk();
    // The defender loses and rallies, Brand falls and Queen Ida dies. The war goes on.
    let dice =
        "--dice=[5 5 5 5 5 5 5 5 5 5 1 1 1]; [1 1 1 1 1 1 1 1 1 1]; spend; 0; 7; lost; 1; 6; 6; 6";
    desk.run(&["play", "succession.toml", dice, "--survivors=next.toml"]).success();
    let next = desk.read("next.toml");
    assert_says(
        &next,
        &[
            "# The dead neither help nor command",
            r#"npcs = ["Wyn", "Brand"]"#,
            "max_battles = 3",
            "deeds = 0",
        ],
    );
    assert!(
        !["Queen Ida", "successor", "help.Brand", "persona"].iter().any(|gone| next.contains(gone)),
        "{next}"
    );
    let war = |arguments: &[&str]| json(&desk, arguments)["metrics"]["war.attacker.win"].clone();
    let [carried, played_on] = [war(&["next.toml"]), war(&["succession.toml", dice])];
    assert_near(&carried["probability"], played_on["probability"].as_f64().unwrap());
}

#[test]
fn the_survivors_lose_troops_rest_units_and_keep_the_wars_overrides() {
    let desk = desk();
    desk.run(&["play", "losses.toml", "--dice=6; [1]; 0; 6; 6", "--survivors=next.toml"]).success();
    assert_says(
        &desk.read("next.toml"),
        &[
            "troops_left = 0.9\n",
            "troops_left = 0.75\n",
            "resting.dragons = 1",
            "from.2.defender.troops",
        ],
    );
    assert_says(&desk.run(&["odds", "next.toml", "--full"]).success(), &["1 more resting"]);
}

#[test]
fn the_survivors_replace_nothing_unasked() {
    let desk = desk();
    let play = |more: &[&str]| {
        desk.run(&[&["play", "ford.toml", "--dice=3; 8; 0; 0; 6; 1"], more].concat())
    };
    let before = desk.read("losses.toml");
    play(&["--survivors=losses.toml"]).fails(2, &["--force"]);
    play(&["--survivors=ford.toml", "--force"]).fails(2, &["ford.toml"]);
    assert_eq!(desk.read("losses.toml"), before);
    assert_says(
        &play(&["--survivors=losses.toml", "--force"]).success(),
        &["Tam (Defender) is dead."],
    );
    assert!(!desk.read("losses.toml").contains("Tam"));
    desk.run(&["play", "ford.toml", "--dice=3", "--survivors=early.toml"])
        .fails(2, &["until a battle has ended"]);
    assert!(!desk.path("early.toml").exists());
}

#[test]
fn banners_have_no_dice() {
    desk().run(&["play", "--system=banners"]).fails(2, &["no dice", "warodds roll"]);
}

#[cfg(unix)]
#[test]
fn a_terminal_is_prompted_and_a_slip_loses_nothing() {
    let desk = desk();
    let mut command = desk.process(&[&["play", "ford.toml"][..], &FATE].concat());
    command.env("TERM", "xterm").env("NO_COLOR", "1");
    let mut table = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    for (shown, typed) in [
        ("5D black against Ob 2", "0"),
        ("7D black", "undo"),
        ("5D black against Ob 2", "3"),
        ("8D black", "6 6 5"),
        ("too few for 8 dice", "6 6 5 4 4 2 1 1"),
        ("against 5 successes", "5"),
        ("Spend: 75.00% to win the battle. Keep: impossible.", "quit"),
    ] {
        table.exp_string(shown).unwrap();
        table.exp_string("> ").unwrap();
        table.send_line(typed).unwrap();
    }
    table.exp_string(r#"--dice "3; [6 6 5 4 4 2 1 1]; 5""#).unwrap();
    table.exp_eof().unwrap();
}

#[test]
fn survivors_that_a_scenario_cannot_hold_are_refused() {
    let desk = Desk::new();
    let wounds = "war.max_battles = 2\nattacker.wound_dice = 99
        rules.tiers.superficial = { rally_ob = 0, wound_dice = 20 }";
    desk.write("war.toml", duel(wounds));
    let ended = desk.run(&["play", "war.toml", "--dice=0;0;0", "--survivors=next.toml"]);
    ended.fails(2, &["has lost 119 dice"]);
    assert!(!desk.path("next.toml").exists());
}

#[test]
fn the_survivors_keep_an_unrounded_share_of_troops() {
    let desk = Desk::new();
    let losses = "attacker.troops = 500\ndefender.troops = 250\nwar.max_battles = 2
        rules.tiers.superficial = { troop_loss = 0.15, winner_loss = 0.15 }";
    desk.write("war.toml", duel(losses));
    desk.run(&["play", "war.toml", "--dice=1;0;1", "--survivors=next.toml"]).success();
    let odds = desk.run(&["odds", "next.toml", "--format=json"]).success();
    let odds: Value = serde_json::from_str(&odds).unwrap();
    // 425 is still double 212.5, which is two more dice.
    assert_near(&odds["cells"][0]["metrics"]["attacker.win"]["probability"], 11.0 / 16.0);
}

#[test]
fn a_dead_generals_artha_dies_with_her() {
    let desk = Desk::new();
    let ida = duel("attacker.npcs = ['Ida']").replacen("will", "name = 'Ida', fate = 1, will", 1);
    desk.write("ida.toml", ida);
    desk.run(&["play", "ida.toml", "--dice=[4];0;0;1", "--survivors=next.toml"]).success();
    assert!(!desk.read("next.toml").contains("fate"), "{}", desk.read("next.toml"));
}
