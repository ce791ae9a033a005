//! No command loses a file of the user's.

use super::{QUICK, arguments, duel};
use crate::launcher::Desk;

const EXPECT: &str = "[[expect]]\nmetric = 'attacker.win'\nmin = 0\n";

/// The files that a successful command warns that it has kept.
fn kept(desk: &Desk, arguments: &[&str]) -> Vec<String> {
    let ended = desk.run(arguments).fails(0, &[]);
    let names = ended.stderr.lines().filter_map(|line| line.split_once(" is kept as "));
    names.map(|(_, name)| name.replace('\\', "/")).collect()
}

#[test]
fn a_report_replaces_only_an_earlier_report_or_an_empty_file() {
    let desk = duel(EXPECT);
    let scenario = desk.read("duel.toml");
    desk.write("first.toml", &scenario).write("pom.xml", "<?xml version='1.0'?><project/>");
    desk.write("pytest.xml", "<?xml version='1.0'?>\n<testsuites name=\"pytest\"/>");
    for (file, cause) in [
        ("pytest.xml", "it is not a JUnit report that warodds wrote"),
        ("first.toml", "it is not a JUnit report"),
        ("pom.xml", "it is not a JUnit report"),
        ("./duel.toml", "this command reads it"),
    ] {
        let before = desk.read(file);
        let ended = desk.run(&["check", "--junit", file, "duel.toml"]).fails(2, &[file, cause]);
        assert_eq!((ended.stdout.as_str(), desk.read(file)), ("", before));
    }
    desk.write("junit.xml", "");
    for _ in 0..2 {
        desk.run(&["check", "--junit", "junit.xml", "duel.toml"]).success();
        assert!(desk.read("junit.xml").contains("<testcase"));
    }
}

#[test]
fn an_input_is_never_a_result_under_any_name() {
    let (desk, cases) = (duel(""), "name,attacker.dragons\nOne,1\n");
    desk.write("output/duel/summary.csv", cases);
    std::fs::hard_link(desk.path("output/duel/summary.csv"), desk.path("linked.csv")).unwrap();
    for name in ["output/duel/summary.csv", "linked.csv"] {
        let endless = ["run", "duel.toml", "--battles", "1e13", "--cases", name];
        desk.run(&endless).fails(2, &["summary.csv: this command reads it"]);
        assert_eq!(desk.read("output/duel/summary.csv"), cases);
    }
}

#[test]
fn a_way_through_a_missing_folder_hides_no_file() {
    let desk = duel(EXPECT);
    let before = desk.read("duel.toml");
    let play = ["play", "duel.toml", "--dice=3;0;0", "--force", "--survivors"];
    let tune = ["tune", "duel.toml", "--vary=rules.tie=coin", "--out"];
    for command in [&play[..], &tune, &["check", "duel.toml", "--junit"], &["new", "clash"]] {
        let mut paths = vec!["no/../duel.toml", "no/such/../../duel.toml"];
        #[cfg(unix)]
        {
            let _ = std::os::unix::fs::symlink("no/../duel.toml", desk.path("link.toml"));
            paths.push("link.toml");
        }
        for path in paths {
            desk.run(&[command, &[path]].concat()).fails(2, &["name another place"]);
            assert_eq!(desk.read("duel.toml"), before);
            assert!(!desk.path("no").exists());
        }
    }
}

#[test]
fn survivors_replace_only_a_scenario() {
    let desk = duel("");
    for text in ["systems to try: Mouse Guard\n", "system = 'clash'\nrules.tie = 'coin'\n"] {
        desk.write("other", text);
        desk.run(&["play", "duel.toml", "--dice=3;0;0", "--force", "--survivors=other"])
            .fails(2, &["it is not a scenario"]);
        assert_eq!(desk.read("other"), text);
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_replaced_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;

    let desk = duel(EXPECT);
    let check = ["check", "duel.toml", "--junit=j.xml", "--out=out"];
    let files = ["j.xml", "out/check.csv"].map(|name| desk.path(name));
    desk.run(&check).success();
    for file in &files {
        std::fs::set_permissions(file, PermissionsExt::from_mode(0o600)).unwrap();
    }
    desk.run(&check).success();
    assert_eq!(files.map(|file| file.metadata().unwrap().permissions().mode() & 0o777), [0o600; 2]);
}

#[test]
fn results_that_git_gave_other_line_ends_are_still_ours() {
    let desk = duel("");
    let run = arguments("duel.toml", &QUICK);
    desk.run(&run).success();
    for name in ["metrics.csv", "summary.csv", "run.json", "report.html", ".warodds-manifest.json"]
    {
        let name = format!("output/duel/{name}");
        desk.write(&name, desk.read(&name).replace('\n', "\r\n"));
    }
    desk.write("output/duel/summary.csv", desk.read("output/duel/summary.csv") + "mine\r\n");
    assert_eq!(kept(&desk, &[&run[..], &["--seed=2"]].concat()), ["output/duel/summary.kept.csv"]);
}

#[test]
fn foreign_and_edited_files_are_kept_and_ours_are_replaced() {
    let desk = duel("");
    let run = arguments(".", &["--out", "site", "--no-charts", "--battles", "100"]);
    desk.write("site/index.html", "my site").write("site/duel/report.html", "my report");
    desk.write("site/duel/damage.csv", "");
    assert_eq!(kept(&desk, &run), ["site/duel/report.kept.html", "site/index.kept.html"]);
    assert_eq!(desk.read("site/index.kept.html"), "my site");
    assert!(kept(&desk, &[&run[..], &["--seed", "2"]].concat()).is_empty());

    desk.write("site/duel/report.html", "my notes");
    assert_eq!(kept(&desk, &run), ["site/duel/report.kept-2.html"]);
    assert_eq!(desk.read("site/duel/report.kept.html"), "my report");
    assert_eq!(desk.read("site/duel/report.kept-2.html"), "my notes");

    desk.write("out/impact.csv", "mine");
    assert_eq!(kept(&desk, &["impact", "duel.toml", "--out", "out"]), ["out/impact.kept.csv"]);
}

#[cfg(unix)]
#[test]
fn a_report_sent_to_standard_output_joins_what_is_there() {
    let desk = duel(EXPECT);
    desk.write("log", "earlier\n");
    let log = std::fs::File::options().append(true).open(desk.path("log")).unwrap();
    let mut check = desk.process(&["check", "duel.toml", "--junit", "/dev/stdout"]);
    assert!(check.stdout(log).status().unwrap().success());
    let log = desk.read("log");
    let (before, after) = log.split_once("</testsuites>\n").unwrap();
    assert!(before.starts_with("earlier\n<?xml") && after.contains("passed"), "{log}");
}

#[test]
fn excel_adds_a_byte_order_mark_and_nothing_else() {
    let desk = duel("");
    let all = |more: &[&str]| {
        desk.run(&[&arguments("duel.toml", &QUICK), more].concat()).success();
        let impact = ["impact", "duel.toml", "--format", "csv", "--out", "output/duel"];
        let printed = desk.run(&[&impact, more].concat()).success();
        let files = ["metrics", "summary", "damage", "deaths", "impact"];
        let files = files.iter().map(|name| desk.read(&format!("output/duel/{name}.csv")));
        files.chain([printed]).collect::<Vec<_>>()
    };
    let marked: Vec<_> = all(&[]).iter().map(|csv| format!("\u{feff}{csv}")).collect();
    assert_eq!(all(&["--excel"]), marked);
}

#[test]
fn no_command_writes_its_answer_over_its_cases() {
    let cases = "name,attacker.dragons\nOne,1\n";
    for command in [
        &["check"][..],
        &["impact"],
        &["review"],
        &["solve", "--vary", "attacker.bonus_dice"],
        &["compare", "duel.toml"],
    ] {
        let (desk, file) = (duel(EXPECT), format!("out/{}.csv", command[0]));
        desk.write(&file, cases);
        let all = [command, &["duel.toml", "--cases", &file, "--out", "out"]].concat();
        desk.run(&all).fails(2, &["this command reads it"]);
        assert_eq!(desk.read(&file), cases);
    }
}

#[test]
fn a_parent_is_an_input_even_when_it_is_empty() {
    let desk = duel(&format!("extends = 'parent.toml'\n{EXPECT}"));
    desk.write("parent.toml", "");
    desk.run(&["check", "duel.toml", "--junit", "parent.toml"])
        .fails(2, &["this command reads it"]);
}
