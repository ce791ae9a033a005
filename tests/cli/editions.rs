//! `--rules`, `--cases` and named axes: what is laid over a scenario, and in which order.

use serde_json::Value;

use crate::launcher::Desk;
use crate::own_rules::chances;

/// One die each and no refight: the attacker wins 1/4, or 3/4 if ties are theirs.
const DUEL: &str = "system = 'clash'
name = 'Duel'
attacker.general = { strategy = 1, will = 4 }
defender.general = { strategy = 1, will = 4 }
rules = { refights = 0, tie = 'defender' }
";
const BOUND: &str = "[[expect]]\nmetric = 'attacker.win'\nmin = 0.5\n";
const BANNERS: &str = "system = 'banners'\nattacker.banners = 8\ndefender.banners = 2\n";
const AXES: &str = "
[axes.Ties]
Lost = {}
'St. Anne\u{2019}s rule' = { 'rules.tie' = 'attacker', attacker.name = 'Anne' }
[grid]
'attacker.general.strategy' = ['B1', 'W1']
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("book/duel.toml", format!("{DUEL}{BOUND}"))
        .write("book/raid.toml", format!("{BANNERS}{BOUND}"))
        .write("bold.toml", "system = 'clash'\nname = 'Bold'\nrules.tie = 'attacker'");
    desk
}

#[test]
fn an_edition_comes_after_the_file_and_before_set_and_the_grid() {
    let desk = desk();
    let wins = |more: &[&str]| {
        chances(
            &desk,
            "attacker.win",
            &[&["book/duel.toml", "--rules", "bold.toml"], more].concat(),
        )
    };
    assert_eq!(wins(&[]), [0.75]);
    assert_eq!(wins(&["--set", "rules.tie=coin"]), [0.5]);
    assert_eq!(wins(&["--set", "grid.rules.tie=['defender', 'coin']"]), [0.25, 0.5]);
}

#[test]
fn a_run_keeps_the_scenarios_name_and_has_the_edition_applied() {
    let desk = desk();
    desk.run(&["run", "book/duel.toml", "--rules", "bold.toml", "--exact", "--no-charts"])
        .success();
    let run: Value = serde_json::from_str(&desk.read("output/duel/run.json")).unwrap();
    assert_eq!(run["scenario"]["name"], "Duel");
    desk.write("again.toml", run["scenario_toml"].as_str().unwrap());
    assert_eq!(chances(&desk, "attacker.win", &["again.toml"]), [0.75]);
}

#[test]
fn scenarios_of_another_system_are_left_with_a_note_unless_they_are_all() {
    let desk = desk();
    desk.run(&["check", "book"]).fails(1, &[]);
    desk.run(&["check", "book", "--rules", "bold.toml"]).fails(0, &["raid.toml: left as it is"]);
    for command in ["check", "odds", "run"] {
        desk.run(&[command, "book/raid.toml", "--rules", "bold.toml"])
            .fails(2, &["no clash scenario"]);
    }
}

#[test]
fn an_edition_that_names_no_system_is_for_those_whose_keys_it_uses() {
    let desk = desk();
    desk.write("both.toml", "rules.tie = 'attacker'").write("vp.toml", "rules.vp.attacker = 2");
    assert_eq!(desk.run(&["check", "book", "--rules", "both.toml"]).fails(0, &[]).stderr, "");
    desk.run(&["check", "book", "--rules", "vp.toml"]).fails(1, &["duel.toml: left as it is"]);
}

#[test]
fn a_faulty_edition_is_refused_once() {
    let desk = desk();
    for (text, phrase) in
        [("rules.tei = 'coin'", "did you mean \"tie\""), (DUEL, "it has armies"), ("", "is empty")]
    {
        desk.write("bad.toml", text);
        let ended = desk.run(&["check", "book", "--rules", "bad.toml"]).fails(2, &[phrase]);
        assert_eq!(ended.stderr.matches("error:").count(), 1, "{}", ended.stderr);
    }
}

#[test]
fn an_idle_rule_is_warned_of_unless_a_rules_file_gives_it() {
    let (desk, idle) = (desk(), "rules.vp.lord = 3");
    desk.write("rules.toml", idle)
        .write("child.toml", format!("extends = 'rules.toml'\n{BANNERS}"))
        .write("own.toml", format!("{BANNERS}{idle}"));
    for arguments in
        [&["own.toml"][..], &["book/raid.toml", "--set", idle], &["child.toml", "--set", idle]]
    {
        desk.run(&[&["odds"], arguments].concat()).fails(0, &["rules.vp.lord: no effect"]);
    }
    for arguments in [&["child.toml"][..], &["book/raid.toml", "--rules", "rules.toml"]] {
        assert_eq!(desk.run(&[&["odds"], arguments].concat()).fails(0, &[]).stderr, "");
    }
}

#[test]
fn named_axes_follow_the_grid_and_each_heads_one_column() {
    let desk = Desk::new();
    desk.write("s.toml", format!("{DUEL}{AXES}[payoff]\n'attacker.win' = 1.5"));
    let wins = chances(&desk, "attacker.win", &["s.toml"]);
    for (win, twelfths) in wins.iter().zip([3.0, 9.0, 5.0, 11.0]) {
        assert!((win - twelfths / 12.0).abs() < 1e-12, "{wins:?}");
    }
    desk.run(&["run", "s.toml", "--exact", "--no-charts"]).success();
    let metrics = desk.read("output/s/metrics.csv");
    assert!(metrics.starts_with("cell,attacker.general.strategy,Ties,metric,"), "{metrics}");
    assert!(metrics.contains("\n3,W1,St. Anne\u{2019}s rule,attacker.win,"));
    let run: Value = serde_json::from_str(&desk.read("output/s/run.json")).unwrap();
    let written = run["scenario_toml"].as_str().unwrap();
    assert!(written.contains("[payoff]\n\"attacker.win\" = 1.5"), "{written}");
    assert_eq!(chances(desk.write("again.toml", written), "attacker.win", &["again.toml"]), wins);
}

#[test]
fn a_named_axis_can_be_pinned_and_named_in_where() {
    let desk = Desk::new();
    let bound = "[[expect]]\nmetric = 'attacker.win'\nmax = 0.5\n";
    desk.write("s.toml", format!("{DUEL}{AXES}{bound}where.Ties = 'Lost'"))
        .write("all.toml", format!("{DUEL}{AXES}{bound}"))
        .write("pinned.toml", "extends = 'all.toml'\nTies = 'Lost'");
    for (file, status) in [("s.toml", 0), ("all.toml", 1), ("pinned.toml", 0)] {
        desk.run(&["check", file]).fails(status, &[]);
    }
    let pins =
        ["all.toml", "--set", "ties=st. anne's rule", "--set", "attacker.general.strategy=B1"];
    assert_eq!(chances(&desk, "attacker.win", &pins), [0.75]);
    desk.run(&["odds", "s.toml", "--set", "Ties=Lots"]).fails(2, &["did you mean \"Lost\""]);
    let coin = chances(&desk, "attacker.win", &["all.toml", "--set", "rules.tie=coin"]);
    assert_eq!((coin.len(), &coin[..2], coin[2]), (4, &[0.5; 2][..], coin[3]));
}

#[test]
fn a_faulty_named_axis_is_refused() {
    let desk = Desk::new();
    for (lines, phrase) in [
        ("[axes.A]", "empty"),
        ("axes.A = [1, 2]", "not a table"),
        ("axes.A.b = 1", "not a table"),
        ("axes.attacker.b = {}", "already a key"),
        ("axes.A.b = { seed = 2 }", "whole run"),
        ("axes.A.b = { 'rules.tie' = 'coin' }\ngrid.'rules.tie' = ['draw']", "overlaps"),
        ("axes.A.b = { rules.tie = 'coin' }\naxes.B.c = { 'rules.tie' = 'draw' }", "overlaps"),
    ] {
        desk.write("s.toml", format!("{DUEL}{lines}"));
        desk.run(&["odds", "s.toml"]).fails(2, &["s.toml:", phrase, "help: "]);
    }
}
