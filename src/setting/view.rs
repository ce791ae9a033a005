//! Typed reading of one table of a scenario, with its defaults.

use super::{Key, Problem, Table, Value};
use crate::dice::{Ability, Chance};
use crate::text::path::{Name, Path};
use crate::text::words::Word;

/// A table of checked values beside its declaration.
///
/// Asking for a key that is not declared, or as another kind, is a bug in the caller and panics.
/// No input can cause it, since each value was checked against the same declaration.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    key: &'a Key,
    table: Option<&'a Table>,
    name: &'a str,
    parent: Option<&'a View<'a>>,
}

/// A type that a checked value can be read as.
pub(crate) trait FromValue: Sized {
    fn from_value(value: &Value) -> Option<Self>;
}

impl<'a> View<'a> {
    pub(crate) fn new(key: &'a Key, table: &'a Table) -> Self {
        Self { key, table: Some(table), name: "", parent: None }
    }

    /// The table under `name`, which reads as all defaults if the scenario leaves it out.
    pub(crate) fn table<'b>(&'b self, name: &'b str) -> View<'b> {
        let table = match self.given(name) {
            Some(Value::Table(table)) => Some(table),
            _ => None,
        };
        View { key: self.declared(name), table, name, parent: Some(self) }
    }

    /// The user's own keys in this table, in the order of the file.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&Name, View<'_>)> {
        self.table.into_iter().flat_map(Table::iter).map(|(name, _)| (name, self.table(name)))
    }

    /// Whether the scenario has this table at all.
    pub(crate) fn exists(&self) -> bool {
        self.table.is_some()
    }

    /// Whether the scenario gives `name` a value other than its default.
    pub(crate) fn changes(&self, name: &str) -> bool {
        let key = self.declared(name);
        self.given(name).is_some_and(|given| key.resolve(Some(given)) != key.default)
    }

    /// The value of a key that has a default.
    pub(crate) fn get<T: FromValue>(&self, name: &str) -> T {
        self.optional(name).unwrap_or_else(|| panic!("{name} has no default"))
    }

    pub(crate) fn optional<T: FromValue>(&self, name: &str) -> Option<T> {
        let value = self.given(name).or_else(|| self.declared(name).default.as_ref())?;
        Some(T::from_value(value).unwrap_or_else(|| panic!("{name} is declared as another kind")))
    }

    pub(crate) fn required<T: FromValue>(&self, name: &str) -> Result<T, Problem> {
        self.optional(name).ok_or_else(|| {
            let expected = self.declared(name).kind.expected();
            self.problem(name, "this is required, and missing")
                .help(format!("set it to {expected}"))
        })
    }

    /// A problem with the value of `name`.
    pub(crate) fn problem(&self, name: &str, cause: impl Into<String>) -> Problem {
        Problem::new(cause).at(self.path().join(name))
    }

    pub(crate) fn path(&self) -> Path {
        self.parent.map_or_else(Path::default, |parent| parent.path().join(self.name))
    }

    fn given(&self, name: &str) -> Option<&'a Value> {
        self.table?.get(name)
    }

    fn declared(&self, name: &str) -> &'a Key {
        self.key.child(name).unwrap_or_else(|| panic!("{name} is not declared"))
    }
}

macro_rules! from_value {
    ($($type:ty: $pattern:pat => $result:expr;)+) => {$(
        impl FromValue for $type {
            fn from_value(value: &Value) -> Option<Self> {
                if let $pattern = value { $result } else { None }
            }
        }
    )+};
}

from_value! {
    bool: &Value::Flag(flag) => Some(flag);
    u32: &Value::Whole(number) => number.try_into().ok();
    u64: &Value::Whole(number) => number.try_into().ok();
    i32: &Value::Whole(number) => number.try_into().ok();
    f64: &Value::Number(number) => Some(number);
    Chance: &Value::Number(chance) => Some(Chance::new(chance));
    Name: Value::Text(text) => Some(text.clone());
}

impl FromValue for Value {
    fn from_value(value: &Value) -> Option<Self> {
        Some(value.clone())
    }
}

impl<W: Word> FromValue for W {
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Text(word) = value { W::from_word(word) } else { None }
    }
}

impl FromValue for Ability {
    fn from_value(value: &Value) -> Option<Self> {
        match *value {
            Value::Ability(ability) => Some(ability),
            _ => u32::from_value(value).map(Self::black),
        }
    }
}

impl FromValue for Vec<Name> {
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::List(names) => Some(names.to_vec()),
            &Value::Whole(count) => Some((1..=count).map(|n| n.to_string().into()).collect()),
            _ => None,
        }
    }
}
