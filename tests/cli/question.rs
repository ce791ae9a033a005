//! What the tests of `impact`, `solve` and `review` share: small battles that can be worked by hand.
//!
//! In the [`DUEL`], with 1, 2, 3 and 4 dice against one, the attacker wins 1/4, 1/2, 11/16 and
//! 13/16 of the time. With one die against 2, 3 and 4, it wins 1/8, 1/16 and 1/32.

use serde_json::Value;

use crate::duel::{DUEL, UNSOLVABLE, table};
use crate::launcher::Desk;

/// Follows [`DUEL`]. Every defeat is Superficial, so a loser is scattered half of the time, and
/// the attacker wins the war with half its odds in the first battle and a quarter in the second.
pub(crate) const WAR: &str = "
battles = 200_000
attacker.steadfastness = 40
defender.steadfastness = 40
war.max_battles = 2
";

/// Two VP each before the initiative, which is a coin toss and so decides.
pub(crate) const RAID: &str = r#"
system = "banners"
attacker.banners = 4
defender.banners = 2
"#;

/// A desk with `s.toml` on it, made of these parts.
pub(crate) fn desk_with(parts: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.write("s.toml", parts.concat());
    desk
}

/// The words of `line`, with `s.toml` after the first.
pub(crate) fn arguments(line: &str) -> Vec<&str> {
    let mut words: Vec<_> = line.split_whitespace().collect();
    words.insert(1, "s.toml");
    words
}

/// The rows of the one table that a command prints as JSON.
#[track_caller]
pub(crate) fn rows(parts: &[&str], line: &str) -> Vec<Value> {
    let json = desk_with(parts).run(&arguments(&format!("{line} --format json"))).success();
    let name = match arguments(line)[0] {
        "impact" => "modifiers",
        "solve" => "crossings",
        _ => "findings",
    };
    table(&json, name)
}

#[track_caller]
pub(crate) fn assert_within(found: &Value, expected: f64, tolerance: f64) {
    let is_near = found.as_f64().is_some_and(|found| (found - expected).abs() <= tolerance);
    assert!(is_near, "{found} is not {expected}");
}

#[test]
fn each_question_saves_the_same_files_on_any_number_of_threads() {
    let desk = desk_with(&[DUEL, WAR, UNSOLVABLE]);
    for (command, more) in [("impact", ""), ("solve", "--vary attacker.dragons"), ("review", "")] {
        let [one, three] = [1, 3].map(|threads| {
            let line =
                format!("{command} {more} --battles 20k --threads {threads} --out {threads}");
            let printed = desk.run(&arguments(&line)).success();
            let saved = |ending| std::fs::read(desk.path(format!("{threads}/{command}.{ending}")));
            (printed, ["csv", "svg", "png"].map(|ending| saved(ending).unwrap()))
        });
        assert!(one == three, "{command}");
        assert!(one.0.contains("20,000 simulated wars, seed 1"), "{}", one.0);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_status_3() {
    let desk = desk_with(&[DUEL]);
    for line in ["impact", "solve --vary attacker.dragons", "review"] {
        desk.run(&arguments(&format!("{line} --out s.toml/inside"))).fails(3, &["s.toml"]);
    }
}

#[test]
fn a_faulty_scenario_is_status_2() {
    let desk = desk_with(&[DUEL, "attacker.dragon = 1"]);
    for line in ["impact", "solve --vary attacker.dragons", "review"] {
        desk.run(&arguments(line)).fails(2, &["s.toml", "dragons"]);
    }
}

#[test]
fn each_answer_names_its_edition() {
    let desk = desk_with(&[DUEL]);
    desk.write("second.toml", "system = 'clash'\nrules.tie = 'attacker'");
    for line in ["impact", "solve --vary attacker.dragons", "review", "odds", "odds --metric draw"]
    {
        let text = desk.run(&arguments(&format!("{line} --rules second.toml"))).success();
        assert!(text.contains("Edition: second"), "{text}");
    }
}
