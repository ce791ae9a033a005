//! Keeps the key tables of `docs/scenarios.md` the same as the keys' declarations.

use std::fs;

use super::{Descendant, descendants};
use crate::games::Game;
use crate::scenario::GAMES;
use crate::setting::{Key, Role};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scenarios.md");
const START: &str =
    "<!-- Generated from the key declarations: WARODDS_UPDATE=1 cargo test key_tables -->\n";
const END: &str = "<!-- End of the generated tables. -->\n";

fn tables(game: &dyn Game) -> String {
    let keys = descendants(game.keys());
    let mut rows: Vec<(String, String)> = Vec::new();
    for Descendant { key, path, .. } in keys.iter().filter(|below| !below.key.is_table()) {
        let row = (path.clone(), columns(key));
        // A key that is the same on both sides is listed once.
        let twin = (path.replace("defender.", "attacker."), row.1.clone());
        match rows.iter_mut().find(|known| **known == twin) {
            Some(known) => known.0 = known.0.replace("attacker.", "SIDE."),
            None => rows.push(row),
        }
    }
    let rows: Vec<_> = rows.iter().map(|(path, rest)| format!("| `{path}` | {rest} |\n")).collect();
    let header = "| Path | Takes | Default | Meaning |\n| --- | --- | --- | --- |";
    format!("\n### Keys of `{}`\n\n{header}\n{}", game.system(), rows.concat())
}

fn columns(key: &Key) -> String {
    let default = match &key.default {
        Some(default) => format!("`{}`", default.to_toml()),
        None if key.required => "required".into(),
        None => String::new(),
    };
    let reading = if key.role == Role::Reading { " *A reading.*" } else { "" };
    format!("{} | {default} | {}{reading}", key.kind.expected(), key.help)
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
        assert!(written == current, "docs/scenarios.md is stale; its comment says how to renew it");
    }
}
