//! `warodds tune`.

use serde_json::Value;

use crate::duel::{HOSTILE, NO_RALLIES, WAR, assert_near, assert_says, duel, table};
use crate::launcher::{Desk, Ended, project_file};

/// A castle's dice and the rule for ties both decide this duel. The attacker wins, with 0 to 3
/// dice for the castle: 1/4, 1/8, 1/16 and 1/32; or if ties are theirs, 3/4, 1/2, 5/16 and 3/16.
const CASTLE: &str = "defender.fortification = \"castle\"\n";
const BOTH_KEYS: [&str; 2] =
    ["--vary=rules.tie=attacker,defender", "--vary=rules.fortification.castle=0..3"];

fn wins(name: &str, bounds: &str) -> String {
    format!("[[expect]]\nname = \"{name}\"\nmetric = \"attacker.win\"\n{bounds}\n")
}

fn desk(more: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.write("book/duel.toml", duel(&more.concat()));
    desk
}

fn tune(desk: &Desk, options: &[&[&str]]) -> Ended {
    desk.run(&[&["tune", "book", "--format=json"], &options.concat()[..]].concat())
}

fn changes(json: &str) -> Vec<String> {
    let change = |row: Value| {
        format!("{}={}", row["path"].as_str().unwrap(), row["after"].as_str().unwrap())
    };
    table(json, "changes").into_iter().map(change).collect()
}

#[test]
fn it_prefers_fewer_changes_and_then_smaller_ones() {
    for (bounds, expected) in [
        ("max = 0.1", &[][..]),
        ("min = 0.06", &["rules.tie=attacker"]),
        ("min = 0.1\nmax = 0.15", &["rules.fortification.castle=1"]),
        ("min = 0.24", &["rules.fortification.castle=0"]),
        ("min = 0.3", &["rules.tie=attacker", "rules.fortification.castle=2"]),
    ] {
        let keys = if bounds == "min = 0.06" {
            [BOTH_KEYS[0], "--vary=rules.fortification.castle=0,1"]
        } else {
            BOTH_KEYS
        };
        let json = tune(&desk(&[CASTLE, &wins("a", bounds)]), &[&keys]).success();
        assert_eq!(changes(&json), expected, "{bounds}");
        assert_eq!(table(&json, "search")[0]["complete"], true);
    }
}

#[test]
fn the_edition_says_what_each_change_serves_and_both_rules_and_extends_take_it() {
    let desk =
        desk(&[CASTLE, &wins("Walls are no sure thing", "min = 0.3"), &wins("Idle", "max = 0.9")]);
    let json = tune(&desk, &[&BOTH_KEYS, &["--out=new.toml"]]).success();
    let target = &table(&json, "targets")[0];
    assert_near(&target["before"], 1.0 / 32.0);
    assert_near(&target["after"], 5.0 / 16.0);
    assert_eq!(table(&json, "runners_up").len(), 2);
    let edition = desk.read("new.toml");
    assert_says(
        &edition,
        &["# - Walls are no sure thing (at least 30%)\nfortification.castle = 2\n"],
    );
    assert!(!edition.contains("Idle"));
    desk.run(&["check", "book"]).fails(1, &[]);
    desk.run(&["check", "book", "--rules=new.toml"]).success();
    desk.write("child.toml", format!("extends = \"new.toml\"\n{}", desk.read("book/duel.toml")));
    desk.run(&["check", "child.toml"]).success();
}

#[test]
fn with_no_answer_it_shows_the_nearest_miss_and_the_conflict_and_writes_no_edition() {
    let targets = [wins("High", "min = 0.45"), wins("Easy", "max = 1"), wins("Low", "max = 0.32")];
    let desk = desk(&[CASTLE, &targets.concat()]);
    let json = tune(&desk, &[&BOTH_KEYS, &["--out=out"]]).fails(1, &[]).stdout;
    assert_eq!(changes(&json), ["rules.tie=attacker", "rules.fortification.castle=2"]);
    assert_says(
        &json,
        &["search was complete", "together: High (at least 45%); Low (at most 32%)."],
    );
    assert!(!desk.path("out/edition.toml").exists());
    assert_says(&desk.read("out/tune.svg"), &["High", "31.25%", "at least 45%"]);

    let text = desk.run(&[&["tune", "book"], &BOTH_KEYS[..]].concat()).stdout;
    let options = text.lines().find_map(|line| line.strip_prefix("To try it, add: ")).unwrap();
    assert_eq!(table(&json, "search")[0]["nearest"], options);
    let pasted: Vec<_> = ["check", "book"].into_iter().chain(options.split(' ')).collect();
    assert_says(&desk.run(&pasted).stdout, &["2 passed, 1 failed", "31.25%"]);
}

#[test]
fn an_edition_that_leaves_a_target_nothing_to_judge_is_not_even_a_near_miss() {
    let desk = Desk::new();
    let targets = "[[expect]]\nmetric = \"refights.1.or_more\"\nmax = 0.01\n";
    desk.write("book/duel.toml", duel(targets).replace("refights = 0", "refights = 1"));
    let ended = tune(&desk, &[&["--vary=rules.refights=0..2"]]);
    assert_eq!(ended.status, Some(1), "{}", ended.stderr);
    assert!(changes(&ended.stdout).is_empty());
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    let desk = desk(&[CASTLE, &wins("a", "min = 0.99")]);
    let keys =
        ["--vary=rules.fortification.castle=0..20", "--vary=rules.damage_bonus=0..3", "--tries=2"];
    assert_says(&tune(&desk, &[&keys]).fails(1, &[]).stdout, &["was not complete"]);
    assert_says(
        &tune(&desk, &[&keys, &["--complete"]]).fails(1, &[]).stdout,
        &["ruled out 84 editions"],
    );
}

#[test]
fn it_replaces_its_own_edition_and_nothing_else() {
    let desk = desk(&[CASTLE, &wins("a", "min = 0.3")]);
    desk.write("mine.toml", "system = \"clash\"\nrules.refights = 0\n");
    let to = |more: &[&str]| tune(&desk, &[&BOTH_KEYS, more]);
    for file in ["mine.toml", "book/duel.toml"] {
        let before = desk.read(file);
        to(&["--out", file]).fails(2, &[file]);
        assert_eq!(desk.read(file), before);
    }
    to(&["--out=book/new.toml"]).success();
    to(&["--out=book/new.toml"]).success();
    to(&["--out=book/new.toml", "--rules=book/new.toml"]).fails(2, &["new.toml"]);
}

#[test]
fn an_edition_that_may_have_been_edited_is_kept() {
    let desk = desk(&[CASTLE, &wins("a", "min = 0.3")]);
    let to = |out| tune(&desk, &[&BOTH_KEYS, &["--out", out]]);
    to("new.toml").success();
    let written = desk.read("new.toml");
    desk.write("new.toml", written.replace('\n', "\r\n"));
    assert!(!to("new.toml").fails(0, &[]).stderr.contains("kept"));

    let released =
        "# Written by warodds tune, which may replace it as long as this line is here.\n";
    let edited = format!("{written}refights = 1\n");
    for (out, stem, text) in [
        ("edited.toml", "edited", edited.as_str()),
        ("released.toml", "released", released),
        ("a", "a/edition", &edited),
        ("b", "b/edition", "system = 'clash'\n"),
    ] {
        desk.write(&format!("{stem}.toml"), text);
        to(out).fails(0, &["is kept as"]);
        assert_eq!(desk.read(&format!("{stem}.kept.toml")), text);
        assert_eq!(desk.read(&format!("{stem}.toml")), written);
    }
}

#[test]
fn a_folder_holds_the_files_of_one_search() {
    let desk = desk(&[CASTLE, &wins("a", "min = 0.3")]);
    for out in ["--out=out", "--out=out/edition.toml"] {
        tune(&desk, &[&BOTH_KEYS, &[out]]).success();
        tune(&desk, &[&["--vary=rules.refights=0", "--out=out"]]).fails(1, &[]);
        assert!(desk.path("out/tune.csv").exists() && !desk.path("out/edition.toml").exists());
    }
    std::fs::remove_file(desk.path("out/tune.csv")).unwrap();
    std::fs::create_dir(desk.path("out/tune.csv")).unwrap();
    tune(&desk, &[&BOTH_KEYS, &["--out=out"]]).fails(3, &["tune.csv"]);
    assert!(!desk.path("out/edition.toml").exists());
}

#[test]
fn an_edition_tuned_from_another_keeps_that_ones_rules() {
    let desk = desk(&[CASTLE, &wins("a", "min = 0.3")]);
    desk.write("old/first.toml", "system = \"clash\"\nrules.tie = \"attacker\"");
    let json =
        tune(&desk, &[&BOTH_KEYS, &["--rules=old/first.toml", "--out=new/second.toml"]]).success();
    assert_eq!(changes(&json), ["rules.fortification.castle=2"]);
    desk.run(&["check", "book", "--rules=new/second.toml"]).success();
}

#[test]
fn a_key_that_a_grid_varies_cannot_be_tuned() {
    let desk = desk(&[CASTLE, "grid.\"rules.tie\" = [\"defender\"]\n", &wins("a", "min = 0.3")]);
    tune(&desk, &[&BOTH_KEYS]).fails(2, &["rules.tie", "an edition would pin it"]);
}

#[test]
fn it_tunes_a_banner_rule_of_the_users_own_that_only_one_scenario_declares() {
    let raid = "system = \"banners\"\ninitiative = \"defender\"\nattacker.banners = 1\ndefender.banners = 1\n";
    let desk = desk(&[&wins("Of the other game", "max = 0.5")]);
    desk.write("book/plain.toml", raid.to_owned() + &wins("b", "max = 0"));
    let spies = "attacker.spies = true\nrules.modifiers.spies.vp = 1\n";
    desk.write("book/spies.toml", [raid, spies, &wins("c", "min = 1")].concat());
    // The defender has 3 VP and the attacker 1, and ties are the defender's.
    let json =
        tune(&desk, &[&["--vary=rules.modifiers.spies.vp=0..9", "--out=new.toml"]]).success();
    assert_eq!(changes(&json), ["rules.modifiers.spies.vp=3"]);
    desk.run(&["check", "book", "--rules=new.toml"]).success();
}

#[test]
fn a_war_is_tuned_only_to_what_its_noise_can_show() {
    // One die for the castle gives exactly 1/8, which no simulation can show to be enough.
    let war = |bounds| {
        let target = wins("a", bounds).replace("attacker.win", "war.attacker.win");
        let desk = desk(&[CASTLE, WAR, NO_RALLIES, &target]);
        tune(&desk, &[&[BOTH_KEYS[1], "--battles=1000"]])
    };
    assert_eq!(changes(&war("min = 0.11").success()), ["rules.fortification.castle=1"]);
    assert_eq!(changes(&war("min = 0.125").success()), ["rules.fortification.castle=0"]);
    war("max = 0").fails(2, &["can never be shown"]);
}

#[test]
fn a_range_of_fractions_has_round_steps_unless_it_gives_its_own() {
    let desk = desk(&[&wins("a", "max = 1")]);
    for (range, editions) in [("0..0.5", 11), ("0..0.5:0.2", 4), ("0.25,1/3,50%", 4)] {
        let vary = format!("--vary=rules.tiers.light.troop_loss={range}");
        assert_eq!(table(&tune(&desk, &[&[&vary]]).success(), "search")[0]["editions"], editions);
    }
}

#[test]
fn a_question_that_makes_no_sense_is_bad_input() {
    let desk = desk(&[&wins("a", "max = 1")]);
    for (options, cause) in [
        (&["--vary=attacker.dragons=1..2"][..], "not one value of the rules"),
        (&["--vary=rules.tiers=1..2"], "not one value of the rules"),
        (&["--vary=rules.refihgts=1..2"], "refights"),
        (&["--vary=rules.refights"], "rules.refights=0..2"),
        (&["--vary=rules.refights=2..0"], "backwards"),
        (&["--vary=rules.refights=0..99"], "99"),
        (&["--vary=rules.refights="], "rules.refights"),
        (&["--vary=rules.tie=attacker..defender"], "list the values"),
        (&["--vary=rules.tiers.light.troop_loss=0..0.9:1e-9"], "limit of 1,000"),
        (&["--vary=rules.refights=1", "--vary=rules.Refights=2"], "twice"),
        (&["--vary=rules.refights=1", "--set=rules.refights=2"], "--set gives this too"),
        (&["--vary=rules.refights=1"; 33], "limit of 32"),
    ] {
        tune(&desk, &[options]).fails(2, &[cause]);
    }
    tune(&self::desk(&[]), &[&BOTH_KEYS]).fails(2, &["nothing to tune for"]);
}

#[test]
fn a_hostile_name_stays_a_comment() {
    let desk = desk(&[CASTLE, &wins("a", "min = 0.3").replace("\"a\"", HOSTILE)]);
    tune(&desk, &[&BOTH_KEYS, &["--out=out"]]).success();
    desk.run(&["check", "book", "--rules=out/edition.toml"]).success();
    assert!(!desk.read("out/tune.svg").contains("<script"));
}

/// Trying them all, in a separate program, finds four answers. This is the one with fewest changes.
#[test]
fn it_finds_the_best_of_three_million_editions() {
    let tiers = ["light", "midi", "severe", "traumatic", "mortal"];
    let mut options = [
        "rules.tie=defender,coin",
        "rules.damage=successes,margin",
        "rules.refights=0..2",
        "rules.fortification.castle=1..5",
    ]
    .map(|vary| format!("--vary={vary}"))
    .to_vec();
    options.extend(tiers.map(|tier| format!("--vary=rules.tiers.{tier}.at=1..8")));
    options.extend([
        "--format=json".into(),
        "--tries=1500".into(),
        project_file("tests/design/book"),
    ]);
    let arguments: Vec<_> =
        ["tune"].into_iter().chain(options.iter().map(String::as_str)).collect();
    let json = Desk::new().run(&arguments).success();
    let mut expected = vec!["rules.tie=coin".to_owned(), "rules.fortification.castle=2".into()];
    expected.extend((4..).zip(tiers).map(|(at, tier)| format!("rules.tiers.{tier}.at={at}")));
    assert_eq!(changes(&json), expected);
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let desk = desk(&[CASTLE, &wins("a", "min = 0.4\nmax = 0.45")]);
    let more =
        ["--vary=rules.refights=0..9", "--vary=rules.dice.choice_of_field=0..9", "--tries=40"];
    let on = |threads| tune(&desk, &[&BOTH_KEYS, &more, &[threads]]).stdout;
    let alone = on("--threads=1");
    assert!(table(&alone, "search")[0]["measured"].as_u64().unwrap() > 0);
    assert_eq!(on("--threads=5"), alone);
}
