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
    assert!(desk.read("output/index.html").contains("Not run"));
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
