//! The keys of a war: its overrides, its events, and how it stands so far.

use super::{circumstances, general, rules};
use crate::games::clash::rules::units::MAX_UNITS;
use crate::games::modifier_keys;
use crate::metric::{Side, Tier};
use crate::setting::{Extension, Key, Kind, Role, Value};
use crate::text::words::Word;

pub(crate) const MAX_BATTLES: i64 = 100;
/// Far more battles or NPCs than any number of evenings could add up to.
const MAX_SO_FAR: i64 = 10_000;

pub(super) fn war() -> Vec<Key> {
    let by_battle = |label| Kind::Numbered {
        max: MAX_BATTLES,
        entry: Box::new(Key::table("N", label, Side::BOTH.map(overrides).into())),
    };
    vec![
        Key::whole("max_battles", "most battles in the war", 1, MAX_BATTLES)
            .required()
            .help("The war is undecided if neither army is scattered by then."),
        Key::new("battle", "battles", by_battle("battle")).help("Overrides for one battle alone."),
        Key::new("from", "lasting changes", by_battle("from battle"))
            .help("Overrides for one battle and all after it."),
    ]
}

fn overrides(side: Side) -> Key {
    let is_overridden = |key: &Key| ["persona", "doubled", "spends"].contains(&&*key.name);
    let artha = general(side).into_iter().filter(is_overridden).map(without_default);
    let mut keys = circumstances(None);
    keys.extend([
        Key::table("general", "general", artha.collect()).help(
            "Counts on the first roll of each battle covered, while the first general commands.",
        ),
        modifier_keys::one_off(rules::modifier().into_iter().map(without_default).collect()),
    ]);
    let units = Key::whole(Key::ANY, "{}", 0, MAX_UNITS.into()).help("How many the side has.");
    with_units(Key::table(side.word(), side.word(), keys), units)
        .extended_by(modifier_keys::flags(None))
}

/// `rules.events`.
pub(super) fn events() -> Key {
    let sides = Kind::words(&["attacker", "defender", "both"]);
    let mut keys = vec![
        Key::new("for", "sides that it is tried for", Kind::Word(sides))
            .default(Value::Text("both".into()))
            .help("It is tried for each of these sides, with that side as `own`."),
        Key::chance("chance", "chance", 1.0)
            .help("The chance that it happens when its conditions allow, drawn for each side."),
    ];
    keys.extend(modifier_keys::conditions().map(|key| key.named(&key.name, "this event")));
    keys.extend([
        changes("own", "own changes").help("What it does to the side that it is tried for."),
        changes("enemy", "enemy's changes").help("What it does to that side's enemy."),
        Key::new("label", "label", Kind::Text)
            .role(Role::Caption)
            .help("What stories and reports call it. By default, its key in words."),
    ]);
    Key::entries("events", "events", keys).help("What can happen after each battle of a war.")
}

fn changes(name: &str, label: &str) -> Key {
    let mut keys = vec![
        Key::new("troops", "change in troops", Kind::Number { min: -0.999_999, max: 1.0 })
            .help("A signed percentage, such as \"-30%\", of the troops that are left."),
        Key::whole("wound_dice", "change in wound dice", -20, 20)
            .help("Added to the dice that the army has lost."),
        Key::new("loses_war", "loss of the war", Kind::Flag)
            .giving_way()
            .help("That side loses the war. If both do, it is undecided."),
    ];
    let flags = circumstances(None).into_iter().filter(|key| matches!(key.kind, Kind::Flag));
    keys.extend(flags.map(|flag| flag.help("Set for all later battles.")));
    let units = change_in_units().help("Added to the side's count of these.");
    with_units(Key::table(name, label, keys), units).extended_by(modifier_keys::flags(None))
}

/// `so_far`: what conditions can ask about the battles before a scenario's first.
pub(super) fn so_far() -> Key {
    let count = |name, label| Key::whole(name, label, 0, MAX_SO_FAR);
    let army = |side: Side| {
        let gained = change_in_units().help("Units that events have added to any count given.");
        let keys = vec![
            Key::new("troops_left", "share of troops left", Kind::Number { min: 0.0, max: 1e12 })
                .help("The share that is left of whatever `troops` are given."),
            count("wins", "battles won so far").help("The battles that it has won."),
            Key::new(
                "last_tier",
                "defeat in the last battle",
                Kind::Word(Kind::words(Tier::WORDS)),
            )
            .help("The tier that it suffered, if it lost the last battle."),
            count("npcs_lost", "NPCs lost so far").help("Its dead and captured, no longer listed."),
            with_units(Key::table("gained", "units gained", Vec::new()), gained),
        ];
        Key::table(side.word(), side.word(), keys)
    };
    let mut keys =
        vec![count("fought", "battles fought so far").help("The battles that are over.")];
    keys.extend(Side::BOTH.map(army));
    Key::table("so_far", "the war so far", keys)
        .help("How things stand before the first battle. `play` writes it for the survivors.")
}

fn change_in_units() -> Key {
    Key::whole(Key::ANY, "change in {}", (-MAX_UNITS).into(), MAX_UNITS.into())
}

/// Gives a table a key like `pattern` for dragons, and for each kind that the rules declare.
fn with_units(mut table: Key, pattern: Key) -> Key {
    if let Kind::Table(keys) = &mut table.kind {
        keys.push(pattern.named("dragons", "dragons"));
    }
    table.extended_by(Extension::KeyForEach { table: "units", pattern })
}

/// What an override leaves out keeps the side's own value.
fn without_default(key: Key) -> Key {
    Key { default: None, ..key }
}
