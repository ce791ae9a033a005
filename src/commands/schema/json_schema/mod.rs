//! A JSON Schema of scenario files, derived from each game's keys.
//!
//! It describes the standard spelling of each key and value, where the loader takes many others.
//! It requires no value, since any may come from `extends` or the grid.

#[cfg(test)]
mod reference;
mod values;

use serde_json::{Map, Value as Json, json};

use crate::games::Game;
use crate::scenario::GAMES;
use crate::setting::{Key, Kind, Role};
use crate::text::words::heading;

/// In draft 7, which editors support best.
pub(crate) fn of_scenarios() -> Json {
    let mut definitions = Map::new();
    for game in GAMES {
        Definitions { system: game.system(), all: &mut definitions }.add_game(game);
    }
    let systems = GAMES.map(Game::system);
    // A file that names no system takes it from the one that it extends.
    let either = json!({ "anyOf": systems.map(link) });
    let by_system = systems.iter().rev().fold(either, |otherwise, system| {
        json!({
            "if": { "properties": { "system": { "const": system } }, "required": ["system"] },
            "then": link(system),
            "else": otherwise,
        })
    });
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "warodds scenario",
        "type": "object",
        "properties": { "system": { "description": "The rules to play by.", "enum": systems } },
        "allOf": [by_system],
        "definitions": definitions,
    })
}

fn link(definition: &str) -> Json {
    json!({ "$ref": format!("#/definitions/{definition}") })
}

/// The places in a file where a key can stand.
#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Value,
    Axis,
    Condition,
    /// In a table of values that are laid over a cell.
    Overlay,
}

/// A key somewhere below a table.
struct Descendant<'a> {
    key: &'a Key,
    /// The way down, with `KEY` or `N` for a step that the user names.
    path: String,
    /// A regular expression for every such way.
    pattern: String,
    depth: usize,
    is_fixed: bool,
}

/// Every key below `table`, each before those inside it.
fn descendants(table: &Key) -> Vec<Descendant<'_>> {
    let mut found = Vec::new();
    for key in table.keys().iter().chain(table.entry()) {
        let (step, is_fixed) = match table.kind {
            Kind::Entries(_) => (".+", false),
            Kind::Numbered { .. } => ("[1-9][0-9]*", false),
            _ => (&*key.name, true),
        };
        let (path, pattern) = (key.name.to_string(), step.into());
        found.push(Descendant { key, path, pattern, depth: 1, is_fixed });
        found.extend(descendants(key).into_iter().map(|inner| Descendant {
            key: inner.key,
            path: format!("{}.{}", key.name, inner.path),
            pattern: format!(r"{}\.{}", step, inner.pattern),
            depth: inner.depth + 1,
            is_fixed: is_fixed && inner.is_fixed,
        }));
    }
    found
}

/// One game's part of the schema: a definition for each key in each usage.
struct Definitions<'a> {
    system: &'static str,
    all: &'a mut Map<String, Json>,
}

impl Definitions<'_> {
    fn add_game(&mut self, game: &dyn Game) {
        let root = game.keys();
        let mut file = self.table(root, "", Usage::Value);
        file["title"] = game.title().into();
        let properties = &mut file["properties"];
        properties["system"] = json!({ "const": self.system });
        properties["extends"] = json!({
            "description": "A scenario to start from, by its path from this file.",
            "type": "string",
        });
        properties["grid"] = self.table(root, "", Usage::Axis);
        properties["grid"]["description"] = "Every combination of these values is one cell.".into();
        properties["expect"] = values::expectations(
            [Usage::Condition, Usage::Overlay].map(|usage| self.table(root, "", usage)),
        );
        self.all.insert(self.system.into(), file);
        for Descendant { key, path, .. } in descendants(root) {
            for usage in [Usage::Value, Usage::Axis, Usage::Condition] {
                let definition = self.define(key, &path, usage);
                self.all.insert(self.name(&path, usage), definition);
            }
        }
    }

    fn name(&self, path: &str, usage: Usage) -> String {
        let part = match usage {
            Usage::Value | Usage::Overlay => "",
            Usage::Axis => "grid.",
            Usage::Condition => "where.",
        };
        format!("{}.{part}{path}", self.system)
    }

    fn define(&self, key: &Key, path: &str, usage: Usage) -> Json {
        let value = link(&self.name(path, Usage::Value));
        let list = json!({ "type": "array", "items": value, "minItems": 1 });
        let mut definition = match (usage, key.is_table()) {
            (Usage::Value | Usage::Condition | Usage::Overlay, true) => {
                self.table(key, path, usage)
            }
            (Usage::Axis, true) => json!({ "anyOf": [list, self.table(key, path, usage)] }),
            (Usage::Value | Usage::Overlay, false) => values::of_key(key),
            (Usage::Condition, false) => json!({ "anyOf": [value, list] }),
            (Usage::Axis, false) => {
                let range = values::range(&key.kind, &value);
                json!({ "anyOf": Json::from_iter([list, value].into_iter().chain(range)) })
            }
        };
        for (field, text) in [("title", heading(&key.label)), ("description", key.help.into())] {
            if !text.is_empty() {
                definition[field] = text.into();
            }
        }
        definition
    }

    /// The table at `path`. Those in which whole paths are the custom take them as keys too: the
    /// grid, `where`, and the overrides for one battle of a war.
    fn table(&self, table: &Key, path: &str, usage: Usage) -> Json {
        let takes_paths = if usage == Usage::Value { *table.name == *"N" } else { path.is_empty() };
        let (mut fixed, mut patterns) = (Map::new(), Map::new());
        for below in descendants(table) {
            let is_of_the_run =
                path.is_empty() && below.depth == 1 && below.key.role == Role::Caption;
            if (below.depth > 1 && !takes_paths) || (is_of_the_run && usage != Usage::Value) {
                continue;
            }
            let dot = if path.is_empty() { "" } else { "." };
            let definition = link(&self.name(&format!("{path}{dot}{}", below.path), usage));
            if below.is_fixed {
                fixed.insert(below.path, definition);
            } else {
                // Within a path, a key of the user's that holds a dot is quoted.
                let step = if takes_paths { r#"("[^"]*"|[^."]+)"# } else { r"[\s\S]+" };
                patterns.insert(format!("^{}$", below.pattern.replace(".+", step)), definition);
            }
        }
        let mut schema = json!({ "type": "object", "additionalProperties": false });
        for (field, keys) in [("properties", fixed), ("patternProperties", patterns)] {
            if !keys.is_empty() {
                schema[field] = keys.into();
            }
        }
        if matches!(table.kind, Kind::Entries(_)) {
            schema["maxProperties"] = Key::MAX_ENTRIES.into();
        }
        schema
    }
}
