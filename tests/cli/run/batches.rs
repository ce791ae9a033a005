//! Several scenarios in one command.

use super::{DUEL, QUICK, arguments};
use crate::launcher::Desk;

#[test]
fn a_folder_gets_an_index_and_its_rules_files_are_passed_over() {
    let desk = Desk::new();
    desk.write("all/a #1.toml", DUEL).write("all/b.toml", DUEL);
    desk.write("all/house.toml", "system = 'clash'\nrules.refights = 2");
    desk.run(&arguments("all", &QUICK)).fails(0, &["house.toml: a rules file"]);
    let index = desk.read("output/index.html");
    assert!(index.contains(r#"href="./a%20%231/report.html""#), "{index}");
    assert!(index.contains(r#"href="./b/report.html""#) && !index.contains("house"));
}

#[test]
fn a_folder_of_only_rules_files_is_refused() {
    let desk = Desk::new();
    desk.write("all/house.toml", "system = 'clash'\nrules.refights = 2");
    desk.run(&["run", "all"]).fails(2, &["only rules files"]);
}

#[test]
fn one_bad_file_is_reported_and_the_rest_still_run() {
    let desk = Desk::new();
    desk.write("all/a.toml", DUEL)
        .write("all/b.toml", "system = 'chess'")
        .write("all/c.toml", DUEL);
    desk.run(&arguments("all", &QUICK)).fails(2, &["b.toml"]);
    assert!(
        desk.path("output/a/metrics.csv").exists() && desk.path("output/c/metrics.csv").exists()
    );
    assert!(desk.read("output/index.html").contains("Not run: line 1: system: "));
}

#[test]
fn scenarios_with_one_stem_each_get_a_folder() {
    let desk = Desk::new();
    let files = ["east/siege.toml", "west/Siege.toml", "siege-2.toml", "index.html.toml"];
    for (number, file) in files.iter().enumerate() {
        desk.write(file, format!("name = 'Number {number}'{DUEL}"));
    }
    desk.run(&[&["run"], &files[..], &QUICK].concat()).fails(0, &["so it gets Siege-3"]);
    for (number, folder) in ["siege", "Siege-3", "siege-2", "index.html-2"].iter().enumerate() {
        let run = desk.read(&format!("output/{folder}/run.json"));
        assert!(run.contains(&format!("Number {number}")), "{folder}");
    }
}

#[test]
fn the_index_goes_on_matching_its_folder() {
    let desk = Desk::new();
    for file in ["a.toml", "b.toml", "c.toml", "d.toml"] {
        desk.write(file, format!("name = 'The ford'{DUEL}"));
    }
    let run = |args: &[&str]| desk.run(&[&["run"], args, &QUICK].concat());
    let index = || desk.read("output/index.html");
    run(&["a.toml", "b.toml"]).success();
    assert_eq!(index().matches("favour the defender").count(), 2);

    run(&["a.toml", "--set", "rules.tie=attacker"]).success();
    assert_eq!(index().matches("favour the defender").count(), 1);
    assert!(index().contains("favour the attacker") && index().contains("rules.tie=attacker"));
    assert!(desk.read("output/a/report.html").contains(r#"href="../index.html""#));

    std::fs::remove_dir_all(desk.path("output/b")).unwrap();
    run(&["c.toml", "d.toml"]).success();
    let listed = ["a", "b", "c", "d"].map(|stem| index().contains(&format!(">{stem}.toml<")));
    assert_eq!(listed, [true, false, true, true]);

    desk.write("c.toml", "system = 'chess'");
    run(&["c.toml"]).fails(2, &["chess"]);
    assert!(index().contains("Not run") && index().contains("results of an earlier run"));
}

#[test]
fn a_lone_run_leaves_an_index_of_the_users_alone() {
    let desk = Desk::new();
    desk.write("a.toml", DUEL).write("output/index.html", "My site");
    desk.run(&arguments("a.toml", &QUICK)).success();
    assert_eq!(desk.read("output/index.html"), "My site");
    assert!(!desk.read("output/a/report.html").contains("<nav>"));
}

#[test]
fn the_index_lists_the_run_of_an_earlier_release() {
    let desk = Desk::new();
    desk.write("output/old/run.json", r#"{"name": "Old siege", "version": "0.1.0"}"#);
    desk.write("output/old/report.html", "").write("all/a.toml", DUEL);
    desk.run(&arguments("all", &QUICK)).success();
    assert!(desk.read("output/index.html").contains(r#"old/report.html">Old siege<"#));
}

#[test]
fn the_index_gives_a_cause_but_no_folder_of_the_machine() {
    let desk = Desk::new();
    desk.write("all/a.toml", DUEL).write("all/b.toml", "extends = 'gone.toml'");
    let all = desk.path("all").display().to_string();
    desk.run(&arguments(&all, &QUICK)).fails(2, &["gone.toml"]);
    let index = desk.read("output/index.html").replace("&#x2f;", "/");
    assert!(index.contains("gone.toml") && !index.contains(&all), "{index}");
}

#[test]
fn a_failed_target_does_not_look_like_one_that_passed() {
    let desk = Desk::new();
    for (file, bound) in [("all/a.toml", "min"), ("all/b.toml", "max")] {
        desk.write(file, format!("{DUEL}expect = [{{ metric = 'attacker.win', {bound} = 0.5 }}]"));
    }
    desk.run(&arguments("all", &QUICK)).success();
    let index = desk.read("output/index.html");
    let verdicts = index.split(r#"class="verdict "#).skip(1).map(|rest| &rest[..6]);
    assert_eq!(verdicts.collect::<Vec<_>>(), ["failed", "passed"]);
}
