//! The keys of modifiers, which both games have: declared in the rules, or one-off on a side.
//!
//! A game gives the `effects`: the keys that say what a modifier does, the main one first.

use super::modifier::Affects;
use crate::metric::Side;
use crate::setting::{Extension, Key, Kind, Role, Value, ValueTable};
use crate::text::words::Word;

/// The keys that say when a modifier counts, how often, and for whom.
pub(super) fn triggers() -> impl Iterator<Item = Key> {
    conditions().into_iter().chain([
        Key::word("affects", "side affected by {}", Affects::Own)
            .help("Who gets its effects: the side that has it, its enemy, or both."),
        Key::new("per", "fact that {} counts by", Kind::Text)
            .help("It counts once for each of this fact, such as `own.wins`."),
        Key::whole("at_most", "most times that {} counts", 0, 20)
            .default(Value::Whole(20))
            .help("The most times that `per` makes it count."),
        Key::new("group", "group of {}", Kind::Text).help(
            "Of a side's modifiers in one group, only the one that is worth the most counts.",
        ),
    ])
}

/// `needs` and `unless`.
pub(super) fn conditions() -> [Key; 2] {
    [
        Key::list("needs", "needs of {}", Kind::Texts)
            .help("It counts only if all these conditions hold, such as `own.wins >= 2`."),
        Key::list("unless", "exceptions to {}", Kind::Texts)
            .help("It counts only if none of these conditions holds, such as `enemy.fortified`."),
    ]
}

/// `rules.modifiers`, to which the user may add rows like `row`.
pub(super) fn declared(built_in: Vec<Key>, row: Key, reserved: &'static [&str]) -> Key {
    Key::table("modifiers", "modifiers", built_in)
        .help("Modifiers that a side can switch on by their key.")
        .open_to(Key::MAX_ENTRIES, row, reserved)
}

/// The pattern of a row of `rules.modifiers`.
pub(super) fn row(mut effects: Vec<Key>) -> Key {
    let sides = Kind::words(&["attacker", "defender", "both", "neither"]);
    effects.push(
        Key::new("always", "side that always has {}", Kind::Word(sides))
            .help("The side that has it unless it turns it off."),
    );
    modifier(effects)
}

/// `SIDE.modifiers`.
pub(super) fn one_off(effects: Vec<Key>) -> Key {
    let entry = modifier(effects)
        .named(Key::ANY, "this modifier")
        .with("label", |key| Key { default: None, ..key });
    Key::new("modifiers", "one-off modifiers", Kind::Entries(Box::new(entry)))
        .help("Rulings for this scenario alone, each under a name of your own.")
}

fn modifier(mut effects: Vec<Key>) -> Key {
    let main = effects[0].name.clone();
    effects.push(
        Key::new("label", "label of {}", Kind::Text)
            .role(Role::Caption)
            .help("What reports call it. By default, its key in words."),
    );
    Key::table(Key::ANY, "{}", effects).shorthand(&main)
}

/// The pattern of the flag by which `side` has a modifier. With no side, that of an override.
pub(super) fn flag(side: Option<Side>) -> Key {
    let flag = Key::flag(Key::ANY, "{}").help("Whether the side has this modifier.");
    match side {
        Some(Side::Attacker) => {
            Key { default_from: Some(|values, name| always(values, name, Side::Attacker)), ..flag }
        }
        Some(Side::Defender) => {
            Key { default_from: Some(|values, name| always(values, name, Side::Defender)), ..flag }
        }
        None => Key { default: None, ..flag },
    }
}

/// Gives a side's table a [`flag`] for each declared modifier.
pub(super) fn flags(side: Option<Side>) -> Extension {
    Extension::KeyForEach { table: "modifiers", pattern: flag(side) }
}

/// `true`, if the rules say that `side` always has the modifier `name`.
fn always(scenario: &ValueTable, name: &str, side: Side) -> Option<&'static Value> {
    static ON: Value = Value::Flag(true);
    let mut steps = ["rules", "modifiers", name].into_iter();
    let row = steps.try_fold(scenario, |table, step| table.get(step)?.as_table())?;
    let Value::Text(who) = row.get("always")? else { return None };
    [side.word(), "both"].contains(&&**who).then_some(&ON)
}
