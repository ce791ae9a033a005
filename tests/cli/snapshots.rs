//! What every command prints, in each format, for a clash, a war and a banner conflict.
//!
//! `INSTA_UPDATE=always cargo test snapshots` accepts a change. Read the diff: a seeded count that
//! moves is a change to how dice are drawn, and belongs in the changelog.

use std::fmt::Write;

use crate::launcher::{Desk, project_file};

const GAMES: [&str; 3] = ["clash", "war", "banners"];
const TEXT_OR_JSON: &[&str] = &["text", "json"];
const EVERY_FORMAT: &[&str] = &["text", "markdown", "csv", "json"];

/// A desk that holds `NAME.toml`.
fn desk(name: &str) -> Desk {
    let desk = Desk::new();
    let file = format!("{name}.toml");
    desk.write(&file, std::fs::read(project_file(&format!("tests/pinned/{file}"))).unwrap());
    desk
}

/// Pins one command for each game. `GAME` in the command line stands for the scenario's file.
fn pin(command_line: impl Fn(&str) -> String, formats: &[&str]) {
    for game in GAMES {
        let (desk, mut screen) = (desk(game), String::new());
        let command_line = command_line(game).replace("GAME", &format!("{game}.toml"));
        for format in formats {
            let line = format!("{command_line} --format {format}");
            let ended = desk.run(&line.split(' ').collect::<Vec<_>>());
            let (stdout, stderr, status) = (ended.stdout, ended.stderr, ended.status.unwrap());
            writeln!(screen, "$ warodds {line}\n{stdout}{stderr}[exit {status}]\n").unwrap();
        }
        let command = command_line.split(' ').next().unwrap();
        assert_pinned(&format!("{command}-{game}"), &screen);
    }
}

fn assert_pinned(name: &str, text: &str) {
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn odds() {
    pin(|_| "odds GAME".into(), TEXT_OR_JSON);
}

#[test]
fn roll() {
    pin(|_| "roll GAME --seed 7".into(), TEXT_OR_JSON);
}

#[test]
fn check() {
    pin(|_| "check GAME".into(), EVERY_FORMAT);
}

#[test]
fn compare() {
    pin(|_| "compare GAME GAME --set-b rules.tie=attacker".into(), EVERY_FORMAT);
}

#[test]
fn impact() {
    pin(|_| "impact GAME".into(), EVERY_FORMAT);
}

#[test]
fn solve() {
    let varied = |game: &str| if game == "banners" { "bonus_vp" } else { "bonus_dice" };
    pin(|game| format!("solve GAME --vary attacker.{}", varied(game)), EVERY_FORMAT);
}

#[test]
fn review() {
    pin(|_| "review GAME".into(), EVERY_FORMAT);
}

#[test]
fn run() {
    for game in GAMES {
        let printed = desk(game).run(&["run", &format!("{game}.toml"), "--no-charts"]).success();
        assert_pinned(&format!("run-{game}"), &printed.replace('\\', "/"));
    }
}

/// Each way through the simulator, over more than one batch.
#[test]
fn seeded_counts() {
    for name in ["clash", "wide-clash", "war", "banners", "wide-banners"] {
        let desk = desk(name);
        desk.run(&["run", &format!("{name}.toml"), "--no-charts", "--battles=300001"]).success();
        let metrics = desk.read(&format!("output/{name}/metrics.csv"));
        let counts: String = crate::run::rows(&metrics)
            .iter()
            .map(|row| format!("{} {}\n", row["metric"], row["count"]))
            .collect();
        assert_pinned(&format!("counts-{name}"), &counts);
    }
}
