use proptest::prelude::*;

use super::*;
use crate::games::logic::{Plain, log};
use crate::seeded;

/// Each fact means its value for the attacker and the defender.
type Values = [i32; 2];

fn npc(name: &Name) -> Fact<Values> {
    Fact { family: Some("npc"), ..Fact::new([0, 0], Measure::YesOrNo, name, "has them") }
}

fn vocabulary() -> Vocabulary<Values> {
    let facts = vec![
        Fact::new([1, 0], Measure::YesOrNo, "night attack", "has night attack"),
        Fact::new([0, 1], Measure::YesOrNo, "odds>even", "has the odds"),
        Fact::new([3, 10], Measure::Count, "wins", "wins"),
        Fact::new([2, 0], Measure::Tier, "last_tier", "last defeat"),
        Fact::new([4, 4], Measure::SharedCount, "battle", "the battle's number"),
        Fact::new([6000, 4000], Measure::Troops, "troops", "troops"),
        Fact::new([60, 100], Measure::ShareOfTroops, "troops_left", "troops left"),
        Fact { meaning: [1, 0], ..npc(&"St. John".into()) },
    ];
    Vocabulary { facts, tiers: &["superficial", "light", "midi"], stranger: Some(("npc", npc)) }
}

struct Table;

impl Facts<Plain> for Table {
    type Meaning = Values;

    fn logic(&self) -> Plain {
        Plain
    }

    fn count(&self, side: Side, values: &Values) -> i32 {
        values[side as usize]
    }

    fn log(&self, side: Side, values: &Values) -> i64 {
        let per_cent = if values[1] == 100 { 100.0 } else { 1.0 };
        log::of(values[side as usize].into()) - log::of(per_cent)
    }
}

fn holds(text: &str) -> bool {
    vocabulary().condition(text).unwrap().holds(&Table, Side::Attacker)
}

#[test]
fn what_is_so_holds() {
    for text in [
        "own.night attack",
        " Own.Night_Attack ",
        "enemy.odds>even",
        "own.troops",
        "own.troops = 6,000",
        "4k = enemy.troops",
        "own.troops > 5999.5",
        "own.wins=3",
        "own.wins == 0.3 * enemy.wins",
        "0.1 * own.wins <= 0.3",
        "enemy.wins > own.wins × 3",
        "-1 * own.wins > -1 * enemy.wins",
        "0 * own.wins = 0",
        "own.last_tier >= Light",
        "4 ≥ battle",
        "own.troops >= 1.5 * enemy.troops",
        "own.troops = 6000",
        "own.troops > -1",
        "own.troops_left <= 60%",
        "own.troops_left < enemy.troops_left",
        r#"own.npc."St. John""#,
        r#"own.npc."St. John" > enemy.npc."a < b""#,
    ] {
        assert!(holds(text), "{text}");
    }
}

#[test]
fn what_is_not_so_does_not() {
    for text in [
        "enemy.night attack",
        "own.wins > 3",
        "own.wins >= 3.01",
        "own.last_tier = midi",
        "own.troops > 1.5 * enemy.troops",
        "own.troops_left < 0.6",
        "own.troops <= 0",
        "own.npc.Nobody",
        "1 > 2",
    ] {
        assert!(!holds(text), "{text}");
    }
}

#[test]
fn a_fault_names_its_word_and_what_to_do() {
    for (text, word, help) in [
        ("own.winz >= 2", "winz", "\"own.wins\""),
        ("wins", "wins", "\"enemy.wins\""),
        ("attacker.wins", "attacker", "\"own.wins\""),
        ("own.battle = 2", "battle", "\"battle\""),
        ("own.last_tier >= ligt", "ligt", "light?"),
        ("own.wins != 2", "!=", "unless"),
        ("own.wins >", ">", "on each side"),
        ("1 < own.wins < 3", "<", "by itself"),
        ("own.wins + 1 > enemy.wins", "wins + 1", "no sums"),
        ("own.wins * enemy.wins > 1", "own.wins * enemy.wins", "number first"),
        ("own.troops > own.wins", "own.wins", "either side's troops"),
        ("own.troops < 60%", "60%", "troops_left"),
        ("own.troops < 1.500", "1.500", "no mark"),
        ("2", "2", "compare two things"),
    ] {
        let problem = vocabulary().condition(text).unwrap_err();
        assert_eq!(problem.inside.first().map(String::as_str), Some(word), "{text}");
        assert!(problem.help.as_ref().unwrap().contains(help), "{text}: {problem:?}");
    }
}

#[test]
fn a_clause_is_said_in_words() {
    let said = |text, is_needed| {
        Clause { is_needed, condition: vocabulary().condition(text).unwrap() }.in_words()
    };
    assert_eq!(said("own.troops_left <= 0.6", true), "counts only at 60% of the troops or less");
    assert_eq!(
        said("enemy.night attack", false),
        "does not count while the enemy has night attack"
    );
    assert_eq!(
        said("light <= own.last_tier", true),
        "counts only with this side's last defeat at least Light"
    );
}

fn pieces() -> impl Strategy<Value = String> {
    let piece = prop::sample::select(vec![
        "own.",
        "enemy.",
        "wins",
        "troops",
        "troops_left",
        "battle",
        "npc.",
        "Tam",
        "\"a.<\"",
        "'",
        "\"",
        "\\",
        " ",
        "<",
        ">=",
        "=",
        "*",
        "×",
        "1.5",
        "60%",
        "-",
        "1e999",
        "light",
        "é",
        ".",
    ]);
    prop::collection::vec(piece, 0..9).prop_map(|pieces| pieces.concat())
}

fn well_formed() -> impl Strategy<Value = String> {
    let term = r#"(-?[0-9]{1,3}(\.[0-9])?%?|light|([0-9]\.5 ?\* ?)?(battle|(own|enemy)\.(wins|last_tier|npc\.([A-Z][a-z' ]{0,3}[a-z]|"[a.<*=]{1,3}"))))"#;
    (term, "<|<=|=|>=|>", term).prop_map(|(left, sign, right)| format!("{left} {sign}{right}"))
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_a_condition_that_reads_back_or_an_error(text in prop_oneof![pieces(), ".{0,20}"]) {
        let vocabulary = vocabulary();
        match vocabulary.condition(&text) {
            Ok(condition) => {
                condition.holds(&Table, Side::Defender);
                prop_assert_eq!(vocabulary.condition(&condition.to_string()), Ok(condition));
            }
            Err(problem) => {
                prop_assert!(problem.help.is_some());
                prop_assert!(problem.inside.iter().all(|word| text.contains(word)));
            }
        }
    }

    #[test]
    fn a_well_formed_comparison_reads_back(text in well_formed()) {
        let vocabulary = vocabulary();
        let condition = vocabulary.condition(&text).unwrap();
        prop_assert_eq!(vocabulary.condition(&condition.to_string()), Ok(condition));
    }
}
