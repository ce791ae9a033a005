//! Checked values, and the tree of them that makes a scenario.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::OneOf;
use crate::dice::Ability;
use crate::text::path::{Name, Path, Quoted, is_same_name};

/// A value that its key has accepted.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Flag(bool),
    /// Also an ability given without a shade, a count of NPCs and a sure number of banners.
    Whole(i64),
    Number(f64),
    /// The user's own text, or one of a key's words in its fixed spelling.
    Text(Name),
    Ability(Ability),
    List(Arc<[Name]>),
    /// Numbers in rising order, each with its weight.
    Weights(Arc<[(i64, f64)]>),
    /// Some values that are all as likely. One is drawn before any game reads it.
    OneOf(OneOf),
    Table(ValueTable),
}

impl Value {
    /// The value as a position on a numeric axis.
    pub(crate) fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Whole(number) => Some(number as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    pub(crate) fn as_table(&self) -> Option<&ValueTable> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    /// The value as TOML. [`fmt::Display`] is the same but leaves a lone text unquoted.
    pub(crate) fn to_toml(&self) -> String {
        let join = |parts: Vec<String>| parts.join(", ");
        match self {
            Self::Flag(flag) => flag.to_string(),
            Self::Whole(number) => number.to_string(),
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                number.to_string()
            }
            Self::Number(number) => format!("{number:?}"),
            Self::Text(text) => Quoted(text).to_string(),
            Self::Ability(ability) => format!("\"{ability}\""),
            Self::OneOf(values) => format!("\"{values}\""),
            Self::List(names) => {
                format!("[{}]", join(names.iter().map(|name| Quoted(name).to_string()).collect()))
            }
            Self::Weights(weights) => {
                let entry = |&(number, weight)| format!("{number} = {}", Self::Number(weight));
                format!("{{ {} }}", join(weights.iter().map(entry).collect()))
            }
            Self::Table(table) if table.is_empty() => "{}".into(),
            Self::Table(table) => {
                let entries = table.iter().map(|(key, value)| value.assigned_to(key));
                format!("{{ {} }}", join(entries.collect()))
            }
        }
    }

    /// `key = value` as TOML.
    pub(crate) fn assigned_to(&self, key: &str) -> String {
        format!("{} = {}", ValueTable::toml_key(key), self.to_toml())
    }

    /// Takes on `later`: tables merge and all else replaces.
    fn merge(&mut self, later: &Self, keep_shade: bool) {
        match (self, later) {
            (Self::Table(table), Self::Table(later)) => {
                for (key, value) in later.iter() {
                    table.slot(key).merge(value, keep_shade);
                }
            }
            (value, _) if keep_shade => *value = later.in_shade_of(value),
            (value, _) => *value = later.clone(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Ability(ability) => ability.fmt(f),
            Self::Whole(number) => number.fmt(f),
            Self::OneOf(values) => values.fmt(f),
            _ => f.write_str(&self.to_toml()),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Flag(flag) => flag.serialize(to),
            Self::Whole(number) => number.serialize(to),
            Self::Number(number) => number.serialize(to),
            Self::Text(_) | Self::Ability(_) | Self::OneOf(_) => to.collect_str(self),
            Self::List(names) => to.collect_seq(names.iter().map(|name| &**name)),
            Self::Weights(weights) => {
                to.collect_map(weights.iter().map(|(n, w)| (n.to_string(), w)))
            }
            Self::Table(table) => to.collect_map(table.iter().map(|(key, value)| (&**key, value))),
        }
    }
}

/// Named values in the order given. A clone shares everything until one of the two changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ValueTable(Arc<Vec<(Name, Value)>>);

impl ValueTable {
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&Name, &Value)> {
        self.0.iter().map(|(key, value)| (key, value))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Value> {
        self.0.iter().find(|(known, _)| is_same_name(known, key)).map(|(_, value)| value)
    }

    pub(crate) fn at(&self, path: &Path) -> Option<&Value> {
        let (first, rest) = path.steps().split_first()?;
        rest.iter().try_fold(self.get(first)?, |value, step| value.as_table()?.get(step))
    }

    /// Puts a value at a path, making the tables on the way. Tables merge; all else replaces.
    pub(crate) fn set(&mut self, path: &Path, value: &Value) {
        self.merge_at(path.steps(), value, false);
    }

    /// As [`Self::set`], but a bare number keeps the shade of the ability that it replaces.
    pub(super) fn sweep(&mut self, path: &Path, value: &Value) {
        self.merge_at(path.steps(), value, true);
    }

    pub(crate) fn remove(&mut self, steps: &[Name]) {
        let entries = Arc::make_mut(&mut self.0);
        match steps {
            [] => {}
            [last] => entries.retain(|(key, _)| key != last),
            [first, rest @ ..] => {
                if let Some((_, Value::Table(inner))) = entries.iter_mut().find(|e| e.0 == *first) {
                    inner.remove(rest);
                }
            }
        }
    }

    /// Every value that is not itself a table, with its path.
    pub(crate) fn leaves(&self) -> Vec<(Path, Value)> {
        fn gather(table: &ValueTable, path: &Path, leaves: &mut Vec<(Path, Value)>) {
            for (key, value) in table.iter() {
                match value {
                    Value::Table(inner) => gather(inner, &path.join(key.clone()), leaves),
                    _ => leaves.push((path.join(key.clone()), value.clone())),
                }
            }
        }
        let mut leaves = Vec::new();
        gather(self, &Path::default(), &mut leaves);
        leaves
    }

    /// A key as a TOML file must spell it.
    pub(crate) fn toml_key(key: &str) -> String {
        let bare = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
        if !key.is_empty() && key.bytes().all(bare) { key.into() } else { Quoted(key).to_string() }
    }

    fn merge_at(&mut self, steps: &[Name], value: &Value, keep_shade: bool) {
        let Some((first, rest)) = steps.split_first() else { return };
        match self.slot(first) {
            slot if rest.is_empty() => slot.merge(value, keep_shade),
            Value::Table(inner) => inner.merge_at(rest, value, keep_shade),
            _ => unreachable!("a checked path passes through tables only"),
        }
    }

    /// The value under `key`, which starts as an empty table.
    fn slot(&mut self, key: &Name) -> &mut Value {
        let entries = Arc::make_mut(&mut self.0);
        let index = entries.iter().position(|(known, _)| known == key).unwrap_or_else(|| {
            entries.push((key.clone(), Value::Table(Self::default())));
            entries.len() - 1
        });
        &mut entries[index].1
    }
}

impl FromIterator<(Name, Value)> for ValueTable {
    fn from_iter<I: IntoIterator<Item = (Name, Value)>>(entries: I) -> Self {
        Self(Arc::new(entries.into_iter().collect()))
    }
}
