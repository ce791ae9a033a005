//! A scenario as the page holds it: whatever was typed, legal or not.
//!
//! Links carry this, so its shape is a promise. A change needs a new version in `assets/link.js`.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::budget;
use crate::scenario::{Cell, Diagnostic, GAMES, Scenario};
use crate::setting::{Key, Kind, Problem, Table, Value};
use crate::text::path::{Name, Quoted};

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Draft {
    system: String,
    /// The stem of the file that it came from.
    file: String,
    /// The comment at the head of that file.
    notes: String,
    /// An object for each table of fixed keys, `[name, object]` pairs for the user's own keys, a
    /// list of texts for a list, and text for all else. Blank means not given.
    values: serde_json::Map<String, Json>,
    /// The grid and the expectations as TOML, which the page keeps but does not edit.
    kept: String,
    /// The place on each axis of the cell in view; 0 where there is none.
    places: Vec<usize>,
}

impl Draft {
    /// `text` is the file that the scenario was read from.
    pub(super) fn of(scenario: &Scenario, file: &str, text: &str) -> Self {
        let comments =
            text.trim_start_matches('\u{feff}').lines().map_while(|line| line.strip_prefix('#'));
        // A line that starts with `#:` is for an editor, not for people.
        let notes: Vec<_> = comments.filter(|line| !line.starts_with(':')).map(str::trim).collect();
        let without_values = scenario.to_toml(&Table::default());
        Self {
            system: scenario.game().system().into(),
            file: file.into(),
            notes: notes.join("\n").trim().into(),
            values: typed_table(scenario.keys(), scenario.settings()),
            kept: without_values.split_once('\n').map_or("", |(_, rest)| rest.trim()).into(),
            places: Vec::new(),
        }
    }

    /// One cell as a scenario of its own, with no grid and no expectations.
    pub(super) fn pinned(&self, cell: &Cell) -> Self {
        let values = typed_table(cell.keys(), cell.settings());
        Self { values, kept: String::new(), places: Vec::new(), ..self.clone() }
    }

    /// The scenario, checked as a file would be.
    pub(super) fn load(&self) -> Result<Scenario, Diagnostic> {
        let game = GAMES.into_iter().find(|game| game.system() == self.system);
        let game = game.ok_or_else(|| Problem::new("there is no such system"))?;
        let mut lines = vec![format!("system = {}", Quoted(&self.system))];
        lines.extend(assignments(game.keys(), &self.values));
        lines.push(self.kept.clone());
        let text = lines.join("\n");
        let name = if self.file.is_empty() { game.title() } else { &self.file };
        budget::loader(text.len()).parse(name, text)
    }

    /// The cell in view.
    pub(super) fn cell(&self, scenario: &Scenario) -> Result<Cell, Problem> {
        let places = self.places.iter().copied().chain(std::iter::repeat(0));
        let index = scenario.axes().iter().zip(places).try_fold(0, |index, (axis, place)| {
            (place < axis.len()).then(|| index * axis.len() + place)
        });
        index
            .map(|index| scenario.cell(index))
            .ok_or_else(|| Problem::new("the grid has no such cell"))
    }

    /// The scenario that it loaded as, as a file.
    pub(super) fn to_toml(&self, scenario: &Scenario) -> String {
        let comment = |line: &str| {
            format!("# {}", line.replace(char::is_control, " ")).trim_end().to_owned() + "\n"
        };
        self.notes.lines().map(comment).collect::<String>() + &scenario.to_toml(scenario.settings())
    }
}

fn typed_table(key: &Key, table: &Table) -> serde_json::Map<String, Json> {
    let entry =
        |(name, value): (&Name, _)| Some((name.to_string(), typed(key.child(name)?, value)));
    table.iter().filter_map(entry).collect()
}

/// A value as a user would type it into its control.
pub(super) fn typed(key: &Key, value: &Value) -> Json {
    match (&key.kind, value) {
        (Kind::Table(_), Value::Table(table)) => typed_table(key, table).into(),
        (_, Value::Table(table)) => {
            typed_table(key, table).into_iter().map(|entry| json!(entry)).collect()
        }
        (Kind::Names, &Value::Whole(count)) => (1..=count).map(|n| n.to_string()).collect(),
        (_, Value::List(_)) => json!(value),
        (_, Value::Weights(_)) => value.to_toml().trim_matches(['{', ' ', '}']).into(),
        _ => key.resolve(Some(value), &Table::default()).map(|value| value.to_string()).into(),
    }
}

/// `key = value` for each value that is not blank. An unknown key is left for the loader to refuse.
fn assignments<'a>(
    table: &Key,
    values: impl IntoIterator<Item = (&'a String, &'a Json)>,
) -> Vec<String> {
    let assignment = |(name, value): (&String, _)| {
        let toml = match table.child(name) {
            // An entry is there even while it is empty, so that what it lacks is asked for.
            Some(key) => toml(key, value).or_else(|| table.entry().map(|_| "{}".into()))?,
            None => "{}".into(),
        };
        Some(format!("{} = {toml}", Quoted(name)))
    };
    values.into_iter().filter_map(assignment).collect()
}

/// Typed text always becomes a TOML string, which every key can read, so none of it is ever syntax.
fn toml(key: &Key, value: &Json) -> Option<String> {
    let inline =
        |parts: Vec<String>| (!parts.is_empty()).then(|| format!("{{ {} }}", parts.join(", ")));
    match value {
        Json::Null => None,
        Json::Object(values) => inline(assignments(key, values)),
        Json::Array(entries) if key.entry().is_some() => inline(assignments(
            key,
            entries.iter().filter_map(|entry| match &entry[0] {
                Json::String(name) => Some((name, &entry[1])),
                _ => None,
            }),
        )),
        Json::Array(items) => {
            let items: Vec<_> = items.iter().filter_map(|item| toml(key, item)).collect();
            (!items.is_empty()).then(|| format!("[{}]", items.join(", ")))
        }
        Json::String(text) if text.trim().is_empty() => None,
        Json::String(text) if matches!(key.kind, Kind::Weighted { .. }) && text.contains('=') => {
            let weight = |pair: &str| {
                let (number, weight) = pair.split_once('=').unwrap_or((pair, ""));
                format!("{} = {}", Quoted(number.trim()), Quoted(weight.trim()))
            };
            let pairs = text.trim_matches(['{', ' ', '}']).split_terminator(',');
            inline(pairs.map(weight).collect())
        }
        Json::String(text) => Some(Quoted(text).to_string()),
        Json::Bool(_) | Json::Number(_) => Some(value.to_string()),
    }
}
