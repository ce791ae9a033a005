//! Values as they stand in the page's controls, and as TOML.
//!
//! A table of fixed keys is an object, a table of the user's own keys is a list of `[name, value]`
//! pairs, a list is a list of texts, and all else is text. Blank means not given.

use serde_json::{Map, Value as Json, json};

use crate::setting::{Key, Kind, Problem, Raw, Value, ValueTable};
use crate::text::path::{Name, Path, Quoted};
use crate::text::spelling::excerpt;

pub(super) type Values = Map<String, Json>;

/// A checked value as a user would type it into its control.
pub(super) fn of_value(key: &Key, value: &Value) -> Json {
    match (&key.kind, value) {
        (Kind::Table(_), Value::Table(table)) => of_table(key, table).into(),
        (_, Value::Table(table)) => of_table(key, table).into_iter().map(|it| json!(it)).collect(),
        (Kind::Names, &Value::Whole(count)) => (1..=count).map(|n| n.to_string()).collect(),
        (_, Value::List(_)) => json!(value),
        (_, Value::Weights(_)) => value.to_toml().trim_matches(['{', ' ', '}']).into(),
        _ => {
            let in_full = key.for_lone_value().resolve(Some(value), &ValueTable::default());
            in_full.as_ref().unwrap_or(value).to_string().into()
        }
    }
}

pub(super) fn of_table(key: &Key, table: &ValueTable) -> Values {
    let entry =
        |(name, value): (&Name, _)| Some((name.to_string(), of_value(key.child(name)?, value)));
    table.iter().filter_map(entry).collect()
}

/// The values of a text, legal or not.
pub(super) fn of_text(keys: &Key, values: &[(Path, Raw)]) -> Values {
    let mut tree = Json::from(Values::new());
    for (path, raw) in values {
        let slot = path.steps().iter().fold(&mut tree, |table, step| {
            if !table.is_object() {
                *table = json!({});
            }
            &mut table[&**step]
        });
        if !slot.is_object() {
            *slot = of_raw(keys.at(path), raw);
        }
    }
    pair_entries(keys, &mut tree);
    tree.as_object_mut().map(std::mem::take).unwrap_or_default()
}

fn of_raw(key: Option<&Key>, raw: &Raw) -> Json {
    // A box that takes any text shows it as it was written: `30%`, `4 or 6`.
    let is_typed = |key: &Key| {
        matches!(key.kind, Kind::Whole { .. } | Kind::Number { .. } | Kind::Weighted { .. })
            || matches!(key.kind, Kind::Chance | Kind::WordOrChance(_))
    };
    let key = key.filter(|key| !(is_typed(key) && matches!(raw, Raw::Text(_))));
    match (key.and_then(|key| Some(of_value(key, &key.read_unsure(raw).ok()?))), raw) {
        (Some(typed), _) => typed,
        (_, Raw::Flag(flag)) => flag.to_string().into(),
        (_, Raw::Number(text) | Raw::Text(text)) => text.as_str().into(),
        (_, Raw::List(items)) => items.iter().map(|(_, item)| of_raw(None, item)).collect(),
        (_, Raw::Table(entries)) if entries.is_empty() => json!({}),
        (_, Raw::Table(entries)) => {
            let pairs = entries.iter().map(|entry| format!("{} = {}", entry.key, entry.value));
            Vec::from_iter(pairs).join(", ").into()
        }
    }
}

/// Turns each table of the user's own keys into pairs, since JavaScript reorders an object's keys.
fn pair_entries(key: &Key, typed: &mut Json) {
    let Json::Object(table) = typed else { return };
    for (name, inner) in table.iter_mut() {
        key.child(name).into_iter().for_each(|key| pair_entries(key, inner));
    }
    if key.entry().is_some() {
        *typed = std::mem::take(table).into_iter().map(|pair| json!(pair)).collect();
    }
}

/// Typed values as TOML, each by its path.
pub(super) struct Assignments<'a> {
    keys: &'a Key,
    built_in: &'a Key,
    pub(super) found: Vec<(Path, String)>,
}

impl<'a> Assignments<'a> {
    /// `built_in` are the game's keys, to which `keys` adds those that the scenario declares.
    pub(super) fn new(keys: &'a Key, built_in: &'a Key) -> Self {
        Self { keys, built_in, found: Vec::new() }
    }

    /// Adds all that is not blank. An unknown key is left for the loader to refuse.
    pub(super) fn add(&mut self, path: &Path, typed: &Json) -> Result<(), Problem> {
        let key = self.keys.at(path);
        let inner: Vec<(&str, &Json)> = match typed {
            Json::Object(table) => table.iter().map(|(name, it)| (name.as_str(), it)).collect(),
            Json::Array(pairs) if key.is_some_and(|key| key.entry().is_some()) => {
                pairs.iter().filter_map(|pair| Some((pair[0].as_str()?, &pair[1]))).collect()
            }
            // A key that only a parent or an edition declares is a flag or a count.
            Json::String(text) if key.is_none() && is_a_flag_or_a_count(text) => {
                self.found.push((path.clone(), text.clone()));
                return Ok(());
            }
            _ => {
                self.found.extend(to_toml(key, typed).map(|toml| (path.clone(), toml)));
                return Ok(());
            }
        };
        // What the user has named is there even while it is empty, and is asked for what it lacks.
        let outer = path.parent().and_then(|outer| self.keys.at(&outer));
        if outer.is_some_and(|outer| outer.entry().is_some()) || self.built_in.at(path).is_none() {
            self.found.push((path.clone(), "{}".into()));
        }
        let mut names = std::collections::HashSet::new();
        for (name, typed) in inner {
            if !names.insert(name) {
                return Err(name_taken(name).at(path.join(name)));
            }
            self.add(&path.join(name), typed)?;
        }
        Ok(())
    }
}

fn is_a_flag_or_a_count(text: &str) -> bool {
    text.parse::<bool>().is_ok() || text.parse::<i32>().is_ok_and(|count| count.to_string() == text)
}

pub(super) fn name_taken(name: &str) -> Problem {
    Problem::new(format!("another is already called {}", excerpt(name)))
        .help("give each a name of its own")
}

/// Anything but a plain number or flag becomes a TOML string, so no typed text is ever syntax.
fn to_toml(key: Option<&Key>, typed: &Json) -> Option<String> {
    let is_weighted = key.is_some_and(|key| matches!(key.kind, Kind::Weighted { .. }));
    match typed {
        Json::Null | Json::Object(_) => None,
        Json::Bool(_) | Json::Number(_) => to_toml(key, &typed.to_string().into()),
        Json::Array(items) => {
            let items: Vec<_> = items.iter().filter_map(|item| to_toml(None, item)).collect();
            (!items.is_empty()).then(|| format!("[{}]", items.join(", ")))
        }
        Json::String(text) if text.trim().is_empty() => None,
        Json::String(text) => (is_weighted && text.contains('='))
            .then(|| weights(text))
            .flatten()
            .or_else(|| plain(key?, text))
            .or_else(|| Some(Quoted(text).to_string())),
    }
}

/// A number or a flag that TOML spells just as it was typed.
fn plain(key: &Key, text: &str) -> Option<String> {
    let value = key.read(&Raw::Text(text.into())).ok()?;
    let is_plain = matches!(value, Value::Flag(_) | Value::Whole(_) | Value::Number(_));
    Some(value.to_toml()).filter(|toml| is_plain && toml == text.trim())
}

/// `4 = 1, 6 = 3` as a table, unless it gives a number twice.
pub(super) fn weights(text: &str) -> Option<String> {
    let name = |typed: &str| serde_json::from_str(typed).unwrap_or_else(|_| typed.to_owned());
    let weight = |pair: &str| {
        let (number, weight) = pair.split_once('=').unwrap_or((pair, ""));
        let weight = weight.trim();
        let weight = weight.parse::<u32>().map_or(Quoted(weight).to_string(), |n| n.to_string());
        format!("{} = {weight}", ValueTable::toml_key(&name(number.trim())))
    };
    let pairs = text.trim_matches(['{', ' ', '}']).split_terminator(',').map(weight);
    let table = format!("{{ {} }}", Vec::from_iter(pairs).join(", "));
    table.parse::<toml_edit::Value>().is_ok().then_some(table)
}
