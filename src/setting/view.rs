//! Typed reading of one table of a scenario, with its defaults.

use super::{Key, Problem, Value, ValueTable};
use crate::dice::{Ability, Chance, Shade};
use crate::text::path::{Name, Path};
use crate::text::words::Word;

/// A table of checked values beside its declaration.
///
/// Asking for a key that is not declared, or as another kind, is a bug in the caller and panics.
/// No input can cause it, since each value was checked against the same declaration.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    key: &'a Key,
    table: Option<&'a ValueTable>,
    name: &'a str,
    parent: Option<&'a View<'a>>,
    /// All of the scenario's values.
    scenario: &'a ValueTable,
}

/// A type that a checked value can be read as.
pub(crate) trait FromValue: Sized {
    fn from_value(value: &Value) -> Option<Self>;
}

impl<'a> View<'a> {
    pub(crate) fn new(key: &'a Key, table: &'a ValueTable) -> Self {
        Self { key, table: Some(table), name: "", parent: None, scenario: table }
    }

    /// The table under `name`, which reads as all defaults if the scenario leaves it out.
    pub(crate) fn table<'b>(&'b self, name: &'b str) -> View<'b> {
        self.inner(name, self.key(name))
    }

    /// Each table in this one: its fixed keys in order, or the user's own in the order of the file.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&Name, View<'_>)> {
        let fixed = self.key.keys().iter().map(|key| (&key.name, key));
        let own = self.key.entry().zip(self.table).into_iter();
        let own = own.flat_map(|(entry, table)| table.iter().map(move |(name, _)| (name, entry)));
        fixed.chain(own).map(|(name, key)| (name, self.inner(name, key)))
    }

    /// What players call this table.
    pub(crate) fn label(&self) -> &'a Name {
        &self.key.label
    }

    /// Whether the scenario has this table at all.
    pub(crate) fn exists(&self) -> bool {
        self.table.is_some()
    }

    /// Whether the scenario gives `name` a value, even its default.
    pub(crate) fn gives(&self, name: &str) -> bool {
        self.table.is_some_and(|table| table.get(name).is_some())
            || self.key(name).same_as.as_ref().is_some_and(|path| self.scenario.at(path).is_some())
    }

    /// Whether the scenario gives `name` a value other than its default.
    pub(crate) fn changes(&self, name: &str) -> bool {
        let key = self.key(name);
        match (&key.same_as, self.table.and_then(|table| table.get(name))) {
            (Some(path), _) => {
                self.scenario.at(path).is_some_and(|value| Some(value) != key.default.as_ref())
            }
            (None, None) => false,
            (None, given) => key.resolve(given, self.scenario) != key.resolve(None, self.scenario),
        }
    }

    /// The value of a key that has a default.
    pub(crate) fn get<T: FromValue>(&self, name: &str) -> T {
        self.optional(name).unwrap_or_else(|| panic!("{name} has no default"))
    }

    pub(crate) fn optional<T: FromValue>(&self, name: &str) -> Option<T> {
        let key = self.key(name);
        let given = match (&key.shorthand, &key.same_as) {
            (Some(inner), _) => return self.inner(name, key).optional(inner),
            (_, Some(path)) => self.scenario.at(path),
            _ => self.table.and_then(|table| table.get(name)),
        };
        let value = given.or_else(|| key.default_in(self.scenario))?;
        Some(T::from_value(value).unwrap_or_else(|| panic!("{name} is declared as another kind")))
    }

    pub(crate) fn required<T: FromValue>(&self, name: &str) -> Result<T, Problem> {
        self.optional(name).ok_or_else(|| self.lack_of(name))
    }

    /// A problem for each required key that this table, or one that is given within it, lacks.
    pub(crate) fn missing(&self) -> Vec<Problem> {
        let lacking = self.key.keys().iter().filter(|key| key.required && !self.gives(&key.name));
        let inner = self.entries().filter(|(_, table)| table.exists());
        lacking
            .map(|key| self.lack_of(&key.name))
            .chain(inner.flat_map(|(_, table)| table.missing()))
            .collect()
    }

    fn lack_of(&self, name: &str) -> Problem {
        let expected = self.key(name).kind.expected();
        self.problem(name, "this is required, and missing").help(format!("set it to {expected}"))
    }

    /// A problem with the value of `name`.
    pub(crate) fn problem(&self, name: &str, cause: impl Into<String>) -> Problem {
        Problem::new(cause).at(self.path().join(name))
    }

    pub(crate) fn path(&self) -> Path {
        self.parent.map_or_else(Path::default, |parent| parent.path().join(self.name))
    }

    /// The declaration of `name` in this table.
    pub(crate) fn key(&self, name: &str) -> &'a Key {
        self.key.child(name).unwrap_or_else(|| panic!("{name} is not declared"))
    }

    /// Whether this table has a key `name` at all.
    pub(crate) fn declares(&self, name: &str) -> bool {
        self.key.child(name).is_some()
    }

    /// Whether `name`, which gives way to a rule of the user's own, is still the game's key.
    pub(crate) fn keeps(&self, name: &str) -> bool {
        self.key.child(name).is_some_and(|key| key.gives_way)
    }

    fn inner<'b>(&'b self, name: &'b str, key: &'b Key) -> View<'b> {
        let table = self.table.and_then(|table| table.get(name)?.as_table());
        View { key, table, name, parent: Some(self), scenario: self.scenario }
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

const SHADES: [Shade; 3] = [Shade::Black, Shade::Grey, Shade::White];

from_value! {
    bool: &Value::Flag(flag) => Some(flag);
    u64: &Value::Whole(number) => number.try_into().ok();
    i32: &Value::Whole(number) => number.try_into().ok();
    f64: &Value::Number(number) => Some(number);
    Chance: &Value::Number(chance) => Some(Chance::new(chance));
    Shade: Value::Text(word) => SHADES.into_iter().find(|shade| *shade.name() == **word);
    Name: Value::Text(text) => Some(text.clone());
}

/// A list of names reads as their count.
impl FromValue for u32 {
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            &Value::Whole(number) => number.try_into().ok(),
            Value::List(names) => names.len().try_into().ok(),
            _ => None,
        }
    }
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
