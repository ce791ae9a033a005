//! Keeps the key tables of `docs/keys.md` the same as the keys' declarations.

use std::fs;

use super::{Descendant, descendants};
use crate::games::Game;
use crate::metric::Tier;
use crate::scenario::GAMES;
use crate::setting::{Key, Role};
use crate::text::words::Word;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
const START: &str =
    "<!-- Generated from the key declarations: WARODDS_UPDATE=1 cargo test key_tables -->\n";
const END: &str = "<!-- End of the generated tables. -->\n";

/// The tables that hold the same keys as another, which is listed for both.
const COPIES: [(&str, &str); 5] = [
    ("SIDE.modifiers", "as `rules.modifiers`, without `always`"),
    ("rules.events.KEY.enemy", "as `rules.events.KEY.own`"),
    ("SIDE.successor", "as `SIDE.general`"),
    ("war.battle.N.SIDE.modifiers", "as `SIDE.modifiers`"),
    ("war.from", "as `war.battle`"),
];

/// A path with capitals for the steps in which keys that are alike differ.
fn generalized(path: &str) -> String {
    let mut general = path.replace("attacker.", "SIDE.").replace("defender.", "SIDE.");
    for tier in Tier::WORDS {
        general = general.replace(&format!("tiers.{tier}."), "tiers.TIER.");
    }
    general
}

fn tables(game: &dyn Game) -> String {
    let all = descendants(game.keys());
    let open = all.iter().filter(|table| table.key.new_row().is_some());
    let built_in: Vec<_> = open
        .flat_map(|table| {
            table
                .key
                .keys()
                .iter()
                .map(move |row| (format!("{}.{}", table.path, row.name), row, table.key))
        })
        .collect();
    let is_within = |path: &str, table: &str| path.starts_with(&format!("{table}."));
    let mut alike: Vec<(String, Vec<(&str, String)>)> = Vec::new();
    for Descendant { key, path, .. } in &all {
        let general = generalized(path);
        let row = match COPIES.iter().find(|(copy, _)| *copy == general) {
            _ if COPIES.iter().any(|(copy, _)| is_within(&general, copy)) => continue,
            Some((_, original)) => format!("{original} | | {}", key.help),
            None if key.is_table() || built_in.iter().any(|(row, ..)| is_within(path, row)) => {
                continue;
            }
            None => columns(key),
        };
        match alike.iter_mut().find(|(known, _)| *known == general) {
            Some((_, rows)) => rows.push((path, row)),
            None => alike.push((general, vec![(path, row)])),
        }
    }
    let mut text = format!("\n## Keys of `{}`\n\n", game.system());
    text += "| Path | Takes | Default | Meaning |\n| --- | --- | --- | --- |\n";
    for (general, rows) in &alike {
        let is_one = rows.len() > 1 && rows.iter().all(|(_, row)| *row == rows[0].1);
        for (path, row) in &rows[..if is_one { 1 } else { rows.len() }] {
            text += &format!("| `{}` | {row} |\n", if is_one { general } else { *path });
        }
    }
    if !built_in.is_empty() {
        text += "\n| Built in | Differs from those defaults in |\n| --- | --- |\n";
    }
    for (path, row, table) in built_in {
        text += &format!("| `{path}` | {} |\n", differences(row, table.new_row().unwrap()));
    }
    text
}

/// The defaults of a built-in row that are not those of a new one.
fn differences(row: &Key, new: &Key) -> String {
    let pairs = row.keys().iter().filter_map(|key| Some((key, new.child(&key.name)?)));
    let own = pairs.filter(|(key, new)| key.default != new.default && key.role != Role::Caption);
    let shown = own
        .filter_map(|(key, _)| Some(format!("`{}`", key.default.as_ref()?.assigned_to(&key.name))));
    shown.collect::<Vec<_>>().join(", ")
}

fn columns(key: &Key) -> String {
    let default = match &key.default {
        Some(default) => format!("`{}`", default.to_toml()),
        None if key.required => "required".into(),
        None => String::new(),
    };
    let own_words = key.other_words.iter().filter(|(word, read_as)| word == read_as);
    let others =
        own_words.map(|(word, _)| *word).chain(key.extensions.iter().map(|_| "one of your own"));
    let others: String = others.map(|other| format!(", or {other}")).collect();
    let reading = if key.role == Role::Reading { " *A reading.*" } else { "" };
    format!("{}{others} | {default} | {}{reading}", key.kind.expected(), key.help)
}

#[test]
fn the_key_tables_of_the_reference_are_current() {
    let page = fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let (before, rest) = page.split_once(START).unwrap();
    let (written, after) = rest.split_once(END).unwrap();
    let current = GAMES.map(tables).concat() + "\n";
    if std::env::var_os("WARODDS_UPDATE").is_some() {
        fs::write(PAGE, [before, START, &current, END, after].concat()).unwrap();
    } else {
        assert!(written == current, "docs/keys.md is stale; its comment says how to renew it");
    }
}
