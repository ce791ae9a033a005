//! A JSON Schema of scenario files, derived from each game's keys.
//!
//! It describes the standard spelling of each key and value, where the loader takes many others.
//! It requires no value, since any may come from `extends` or the grid. For the same reason it
//! takes any name where a declared one can stand.

mod descendants;
#[cfg(test)]
mod reference;
mod values;

use serde_json::{Map, Value as Json, json};

use crate::games::Game;
use crate::scenario::GAMES;
use crate::setting::{Key, Kind, Role};
use crate::text::words::heading;
use descendants::{Descendant, Naming, descendants};

/// In draft 7, which editors support best.
pub(crate) fn of_scenarios() -> Json {
    let mut definitions = Map::new();
    for game in GAMES {
        Definitions { system: game.system(), all: &mut definitions }.add_game(game);
    }
    let systems = GAMES.map(Game::system);
    // Taplo completes keys only from `anyOf`, but marks every line if that fails. So it judges only
    // a file that takes its system from the one that it extends, and `if` judges the rest.
    let either = systems.map(link).into_iter().chain([json!({ "required": ["system"] })]);
    let by_system = systems.iter().rev().fold(json!({}), |otherwise, system| {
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
        "anyOf": Json::from_iter(either),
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
    Unknown,
    Condition,
}

/// One game's part of the schema: a definition for each key in each usage.
struct Definitions<'a> {
    system: &'static str,
    all: &'a mut Map<String, Json>,
}

impl Definitions<'_> {
    fn add_game(&mut self, game: &dyn Game) {
        let root = game.keys();
        let paths = format!("{}.paths", self.system);
        self.all.insert(paths.clone(), self.table(root, "", Usage::Value, true));
        let mut file = self.table(root, "", Usage::Value, false);
        file["title"] = game.title().into();
        let properties = &mut file["properties"];
        properties["system"] = json!({ "const": self.system });
        properties["extends"] = json!({
            "description": "A scenario to start from, by its path from this file.",
            "type": "string",
        });
        properties["grid"] = self.table(root, "", Usage::Axis, true);
        properties["grid"]["description"] = "Every combination of these values is one cell.".into();
        properties["axes"] = values::named_axes(&link(&paths));
        properties["unknown"] = self.table(root, "", Usage::Unknown, true);
        properties["unknown"]["description"] =
            "What nobody knows yet: a list of values, a table of their weights, or a flag's chance.".into();
        properties["expect"] =
            values::expectations(self.table(root, "", Usage::Condition, true), &link(&paths));
        properties["payoff"] = values::payoff();
        // Any other key pins a named axis to one of its labels.
        let known =
            Json::from_iter(properties.as_object().into_iter().flat_map(Map::keys).cloned());
        file["additionalProperties"] = json!({ "type": "string" });
        file["anyOf"] = json!([
            { "propertyNames": { "enum": known } },
            { "required": ["axes"] },
            { "required": ["extends"] },
        ]);
        self.all.insert(self.system.into(), file);
        for Descendant { key, path, .. } in descendants(root) {
            for usage in [Usage::Value, Usage::Axis, Usage::Unknown, Usage::Condition] {
                let definition = self.define(key, &path, usage);
                self.all.insert(self.name(&path, usage), definition);
            }
        }
    }

    fn name(&self, path: &str, usage: Usage) -> String {
        let part = match usage {
            Usage::Value => "",
            Usage::Axis => "grid.",
            Usage::Unknown => "unknown.",
            Usage::Condition => "where.",
        };
        format!("{}.{part}{path}", self.system)
    }

    fn define(&self, key: &Key, path: &str, usage: Usage) -> Json {
        let value = link(&self.name(path, Usage::Value));
        let list = json!({ "type": "array", "items": value, "minItems": 1 });
        let is_one_battle = *key.name == *"N";
        let table = || self.table(key, path, usage, is_one_battle && usage == Usage::Value);
        let mut forms = match (usage, key.is_table()) {
            (Usage::Value | Usage::Condition, true) => vec![table()],
            (Usage::Axis | Usage::Unknown, true) => vec![list, table()],
            (Usage::Value, false) => vec![values::of_key(key)],
            (Usage::Unknown, false) => {
                vec![link(&self.name(path, Usage::Axis)), values::weights(&key.kind)]
            }
            (Usage::Condition, false) => vec![value, list],
            (Usage::Axis, false) => {
                values::range(&key.kind, &value).into_iter().chain([list, value]).collect()
            }
        };
        forms.extend(
            key.shorthand.iter().map(|inner| link(&self.name(&format!("{path}.{inner}"), usage))),
        );
        let mut definition = values::any_of(forms);
        for (field, text) in
            [("title", heading(&key.label.replace("{}", "this"))), ("description", key.help.into())]
        {
            if !text.is_empty() {
                definition[field] = text.into();
            }
        }
        definition
    }

    /// The table at `path`. If it `takes_paths`, whole paths can be its keys too, as they are in
    /// the grid, `where`, a named axis and the overrides of a war.
    fn table(&self, table: &Key, path: &str, usage: Usage, takes_paths: bool) -> Json {
        // Within a path, a key of the user's that holds a dot is quoted.
        let step = if takes_paths { r#"("[^"]*"|[^."]+)"# } else { r"[\s\S]+" };
        let (mut fixed, mut patterns, mut others) = (Map::new(), Map::new(), Vec::new());
        for below in descendants(table) {
            let is_of_the_run =
                path.is_empty() && below.depth == 1 && below.key.role == Role::Caption;
            if (below.depth > 1 && !takes_paths) || (is_of_the_run && takes_paths) {
                continue;
            }
            let dot = if path.is_empty() { "" } else { "." };
            let definition = link(&self.name(&format!("{path}{dot}{}", below.path), usage));
            let pattern = format!("^{}$", below.pattern.replace(".+", step));
            match below.naming {
                Naming::Fixed => drop(fixed.insert(below.path, definition)),
                Naming::Free => drop(patterns.insert(pattern, definition)),
                Naming::Declared => others.push((pattern, definition)),
            }
        }
        if usage == Usage::Condition && path.is_empty() {
            others.push(("^[^.]+$".into(), values::labels()));
        }
        if usage == Usage::Unknown && path.is_empty() {
            others.push((
                "^[^.]+$".into(),
                values::any_of(vec![values::labels(), values::weights(&Kind::Text)]),
            ));
        }
        let mut schema = json!({ "type": "object", "additionalProperties": false });
        if !others.is_empty() {
            let (names, definitions): (Vec<_>, Vec<_>) = others.into_iter().unzip();
            schema["additionalProperties"] = values::any_of(definitions);
            if takes_paths {
                let by_pattern =
                    patterns.keys().chain(&names).map(|name| json!({ "pattern": name }));
                let by_name = json!({ "enum": Json::from_iter(fixed.keys().cloned()) });
                schema["propertyNames"] =
                    values::any_of([by_name].into_iter().chain(by_pattern).collect());
            }
        }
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
