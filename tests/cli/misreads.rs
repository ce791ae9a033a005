//! Input that could be misread in silence, and what is said about input that cannot be read.

use crate::launcher::{Desk, Ended};
use crate::own_rules::chances;

const CLASH: &str = "system = 'clash'
attacker.general = { strategy = 4, will = 4 }
defender.general = { strategy = 4, will = 4 }
";
const BANNERS: &str = "system = 'banners'\nattacker.banners = 4\ndefender.banners = 2\n";

fn with_cases(scenario: &str, sheet: &str) -> Ended {
    let desk = Desk::new();
    desk.write("s.toml", scenario).write("c.csv", sheet);
    desk.run(&["run", "s.toml", "--cases", "c.csv", "--exact", "--no-charts"])
}

fn odds(scenario: &str) -> Ended {
    Desk::new().write("s.toml", scenario).run(&["odds", "s.toml"])
}

#[test]
fn a_quote_left_open_is_refused_on_its_line() {
    let header = "name,attacker.dragons,notes\nFirst,0,\n";
    for rows in
        ["Raid,1,\"big\nSiege,2,\n", "Raid,1,\"big\nSiege,2,\"bigger\nRout,3,\n", "\"Raid,1"]
    {
        with_cases(CLASH, &format!("{header}{rows}")).fails(2, &["c.csv:3:", "never closed"]);
    }
    let closed = "Raid,1,\"two\nlines, \"\"quoted\"\"\"\nSiege,2,a 5\" gun\n";
    with_cases(CLASH, &format!("{header}{closed}")).fails(0, &["3 cells"]);
}

#[test]
fn a_doubtful_comma_is_refused_and_a_plain_one_is_read() {
    let troops =
        |troops| odds(&format!("{CLASH}attacker.troops = '{troops}'\ndefender.troops = 5"));
    troops("9,00").fails(2, &["s.toml:4:", "\"9,00\" is ambiguous"]);
    assert_eq!(troops("9,000").success(), troops("9000").success());
    Desk::new().run(&["odds", "--battles", "9,00"]).fails(2, &["ambiguous"]);
    for sheet in [
        "name;attacker.banners\nRaid;2,000\n",
        "name\tattacker.banners\tinitiative\nRaid\t2,000\t\nRout\t2\t0,25\n",
    ] {
        with_cases(BANNERS, sheet).fails(2, &["c.csv:2:", "\"2,000\" is ambiguous"]);
    }
    assert_eq!(
        with_cases(BANNERS, "name;attacker.banners;initiative\n2,000;5,00;0,25\nB;4;1,00\n")
            .success(),
        with_cases(BANNERS, "name,attacker.banners,initiative\n\"2,000\",5,0.25\nB,4,1\n")
            .success(),
    );
}

#[test]
fn a_number_split_by_its_comma_is_refused() {
    let header = "name,attacker.troops,defender.troops,notes";
    with_cases(CLASH, &format!("{header}\nFord,2,500,900,\n"))
        .fails(2, &["c.csv:2:", "more fields than the header", "\"2,500\""]);
    with_cases(CLASH, &format!("{header}\nFord,2500,900,,\n")).success();
}

#[test]
fn totals_and_remarks_under_the_table_are_no_battles() {
    let table = "name,attacker.dragons\nFord,9\nKeep,9\n";
    for (end, note) in [
        ("Total,18\n", "totals is left out"),
        ("Exported on Monday\n", "under the table is left out"),
        (",\nExported on Monday,\nby Ann,\n", "under the table is left out"),
        ("SUM:,18\nExported on Monday\n", "under the table is left out"),
    ] {
        with_cases(CLASH, &format!("{table}{end}")).fails(0, &["2 cells", note]);
    }
    for end in ["As it stands,\n", "Total war,1\n", "As it stands\nLast,1\n"] {
        let ended = with_cases(CLASH, &format!("{table}{end}")).fails(0, &[]);
        assert!(!ended.stderr.contains("left out"), "{}", ended.stderr);
    }
}

#[test]
fn a_child_inherits_targets_unless_it_replaces_or_drops_them() {
    let target = |name: &str, min| format!("[[expect]]\n{name}\nmetric = 'draw'\nmin = {min}\n");
    let (failing, passing) = (target("name = 'Draws'", 0.9), target("", 0.0));
    let desk = Desk::new();
    desk.write("parent.toml", format!("{CLASH}{failing}{passing}"));
    let check = |own: &str| {
        desk.write("s.toml", format!("extends = 'parent.toml'\n{own}"));
        desk.run(&["check", "s.toml", "--format=csv"])
    };
    for (own, status, targets) in [
        (target("name = 'Other'", 0.0), 1, 3),
        (passing.clone(), 1, 2),
        (target("name = 'draws'", 0.0), 0, 2),
        ("[[expect]]\ndrop = 'Draws'".into(), 0, 1),
        (format!("{}[[expect]]\ndrop = true", target("name = 'Other'", 0.0)), 0, 1),
    ] {
        assert_eq!(check(&own).fails(status, &[]).stdout.lines().count(), 1 + targets, "{own}");
    }
    check("expect = []").fails(2, &["nothing to check"]);
    check("[[expect]]\ndrop = 'Drwas'").fails(2, &["s.toml:3:", "no inherited target"]);
    check("[[expect]]\ndrop = true\nmin = 0").fails(2, &["other keys"]);
    desk.write("edition.toml", format!("system = 'clash'\n{}", target("name = 'Draws'", 0.0)));
    desk.run(&["check", "parent.toml", "--rules=edition.toml"]).fails(1, &[]);
}

#[test]
fn a_player_who_stays_home_is_no_mistake() {
    let with = |papers| {
        odds(&format!(
            "{BANNERS}attacker.region = 'A'\ndefender.region = 'B'\nattacker.players.Ann = {papers}"
        ))
    };
    assert_eq!(with("{ travel = [] }").fails(0, &[]).stderr, "");
    with("{}").fails(0, &["no effect"]);
}

#[test]
fn chances_may_be_fractions_and_unknown_counts_may_be_alternatives() {
    let desk = Desk::new();
    desk.write("s.toml", BANNERS);
    let wins = |set| chances(&desk, "attacker.win", &["s.toml", "--set", set]);
    assert_eq!(wins("initiative=2/3"), [2.0 / 3.0]);
    // Two or three banners never win, four to seven half the time, and eight always.
    for (set, win) in [
        ("attacker.banners=3 or 8", 0.5),
        ("attacker.banners=2, 3, 4 or 8", 0.375),
        ("attacker.banners=3-4", 0.25),
        ("attacker.banners=7 to 8", 0.75),
        ("attacker.bonus_vp=-1–0", 0.25),
    ] {
        assert_eq!(wins(set), [win], "{set}");
    }
    for (set, phrase) in [("6-4", "counts down"), ("0-2", "1 to 10,000"), ("1-500", "limit of 100")]
    {
        desk.run(&["odds", "s.toml", "--set", &format!("attacker.banners={set}")])
            .fails(2, &[phrase]);
    }
}

#[test]
fn all_of_a_files_errors_come_at_once() {
    let faults = "attacker.dargons = 1\ndefender.troops = 0\ngrid.'rules.tie' = ['up', 'down']
        [[expect]]\nmetric = 'draw'\n[[expect]]\nmax = 1";
    let ended = odds(&format!("{CLASH}{faults}")).fails(2, &["s.toml:4:", "s.toml:5:", "\"down\""]);
    assert_eq!(ended.stderr.matches("error: ").count(), 6, "{}", ended.stderr);
    let ended = odds("system = 'clash'\nattacker.general = {}\ndefender.general.will = 4");
    assert_eq!(ended.stderr.matches("required").count(), 3, "{}", ended.stderr);
    with_cases(CLASH, "attacker.dragons\n17\n1\nmany\n").fails(2, &["c.csv:2:", "c.csv:4:"]);
    let ended = odds(&format!("{CLASH}rules.modifiers.troops.dice = 1\nattacker.dragons = 99"));
    assert_eq!(ended.fails(2, &["already a key", "99"]).stderr.matches("error: ").count(), 2);
    let countless: String = (0..5000).map(|n| format!("key{n} = 1\n")).collect();
    assert_eq!(odds(&format!("{CLASH}{countless}")).stderr.matches("error: ").count(), 20);
}

#[test]
fn a_suggestion_fits_the_place() {
    for (line, phrase) in [
        ("rules.tiers.mortal.rally_ob = 5", "has no rally"),
        ("rules.castle = 2", "did you mean rules.fortification.castle?"),
        ("rules.modifiers.x.rally_ob = 1", "use one of: "),
        ("rules.modifiers.x.tie = 'coin'", "did you mean rules.tie?"),
        ("```", "Markdown"),
        ("attacker.seed = 2", "at the top of the file"),
        ("war.battle.2.attacker.help = 1", "use one of: troops"),
    ] {
        odds(&format!("{CLASH}{line}")).fails(2, &[phrase]);
    }
    odds(&format!("{BANNERS}attacker.forewarned = 1")).fails(2, &["a key of defender only"]);
}

#[test]
fn carets_allow_for_wide_letters() {
    let ended =
        odds(&format!("{CLASH}attacker.npcs = ['龍龍']\nrules = {{ tie = '龍', tei = 1 }}"));
    let carets = format!("5 | rules = {{ tie = '龍', tei = 1 }}\n  | {}^^^\n", " ".repeat(22));
    ended.fails(2, &[&carets]);
}

#[test]
fn vast_keys_and_rows_are_refused_in_a_few_lines() {
    let vast = "k".repeat(900_000);
    for ended in [
        odds(&format!("{CLASH}{vast} = 1")).fails(2, &["unknown key"]),
        odds(&format!("{CLASH}attacker.help.{vast}.skill = 99")).fails(2, &["1 to 16"]),
        odds(&format!("{CLASH}rules.units.{vast}.dice = 1")).fails(2, &["limit of 60"]),
        with_cases(CLASH, &format!("attacker.dragons{}\n1", ",".repeat(1_000_000)))
            .fails(2, &["16,384 columns"]),
    ] {
        assert!(ended.stderr.len() < 1000, "{}", ended.stderr.len());
    }
}
