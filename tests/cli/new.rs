//! `warodds new`.

use crate::launcher::Desk;

const SYSTEMS: [&str; 2] = ["clash", "banners"];

#[test]
fn a_starter_runs_and_passes_its_check_without_a_warning() {
    for system in SYSTEMS {
        let desk = Desk::new();
        desk.run(&["new", system, "mine/first.toml"]).success();
        assert_eq!(std::fs::read_dir(desk.path("mine")).unwrap().count(), 1);
        desk.run(&["run", "mine", "--battles=1000", "--no-charts"]).success();
        let checked = desk.run(&["check", "mine"]);
        assert_eq!((checked.status, &*checked.stderr), (Some(0), ""));
    }
}

#[test]
fn every_line_that_a_starter_offers_can_be_switched_on() {
    for system in SYSTEMS {
        let desk = Desk::new();
        desk.run(&["new", system, "first.toml"]).success();
        let starter = desk.read("first.toml");
        let switch_on = |line: &str| {
            let words: Vec<_> = line.split(' ').collect();
            let offered = matches!(words[..], ["#", _, "=", ..]) || line.starts_with("# [");
            format!("{}\n", if offered { &line[2..] } else { line })
        };
        let all_on: String = starter.lines().map(switch_on).collect();
        assert!(all_on.contains("\nseed = 1"));
        desk.write("first.toml", all_on);
        let ended = desk.run(&["run", "first.toml", "--battles=1000", "--no-charts"]);
        assert!(!ended.stderr.contains("warning"), "{}", ended.stderr);
        ended.success();
    }
}

#[test]
fn nothing_is_ever_overwritten() {
    let desk = Desk::new();
    desk.write("folder/mine.toml", "precious");
    for path in ["folder/mine.toml", "folder"] {
        desk.run(&["new", "clash", path]).fails(2, &["already exists"]);
    }
    assert_eq!(desk.read("folder/mine.toml"), "precious");
}

#[test]
fn a_place_that_cannot_be_written_is_status_3() {
    let desk = Desk::new();
    desk.write("file", "").run(&["new", "clash", "file/mine.toml"]).fails(3, &["cannot write"]);
}

#[test]
fn an_unknown_system_writes_nothing() {
    let desk = Desk::new();
    desk.run(&["new", "chess", "mine.toml"]).fails(2, &SYSTEMS);
    assert!(!desk.path("mine.toml").exists());
}
