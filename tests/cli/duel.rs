//! A battle small enough to work by hand.

use serde_json::Value;

/// One black die against one, rolled once, with ties to the defender. The attacker wins 1/4 of the
/// time; 3/4 if ties are theirs; 1/3 with a grey die; and 1/2 and 11/16 with two and three dice.
pub(crate) const DUEL: &str = r#"
    system = "clash"
    rules.refights = 0
    attacker.general = { strategy = "B1", will = 4 }
    defender.general = { strategy = "B1", will = 4 }
"#;

/// The [`DUEL`], and some more lines.
pub(crate) fn duel(more: &str) -> String {
    format!("{DUEL}\n{more}\n")
}

/// A grid in which the attacker wins 1/4, 1/2 and 11/16 of the time.
pub(crate) const DICE: &str = "[grid]\n\"attacker.general.strategy\" = [1, 2, 3]\n";

/// Twelve events that change nothing, but can fall in too many ways for a war to be solved.
macro_rules! idle_events {
    ($($name:literal)+) => {
        concat!($("rules.events.", $name, " = { chance = 0.5, own.wound_dice = -1 }\n"),+)
    };
    () => { idle_events!("a" "b" "c" "d" "e" "f" "g" "h" "i" "j" "k" "l") };
}

/// Makes a war's odds simulated, and leaves them as they are.
pub(crate) const UNSOLVABLE: &str = idle_events!();

/// A simulated war of one battle.
pub(crate) const WAR: &str = concat!("war.max_battles = 1\n", idle_events!());

/// With [`WAR`], gives the war the odds of its one battle.
pub(crate) const NO_RALLIES: &str =
    "rules.events.rout = { needs = ['own.lost_last'], own.loses_war = true }\n";

/// Text that some format or other would obey, as TOML spells it.
pub(crate) const HOSTILE: &str = r#""=1+1 <script>\"a\" & 'b'|*c*\n\u001b[2J""#;
/// The same text itself.
pub(crate) const HOSTILE_TEXT: &str = "=1+1 <script>\"a\" & 'b'|*c*\n\u{1b}[2J";

/// The rows of one table in a command's `--format json`.
pub(crate) fn table(json: &str, name: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(json).unwrap()["tables"][name].as_array().unwrap().clone()
}

#[track_caller]
pub(crate) fn assert_near(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 1e-12, "{found} is not {expected}");
}

#[track_caller]
pub(crate) fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}
