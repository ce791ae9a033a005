//! The declaration of a scenario key, from which checking, help, schema and forms all derive.

use std::borrow::Cow;

use super::{Extension, Kind, Value, ValueTable};
use crate::dice::Ability;
use crate::text::path::{Name, Path, is_same_name};
use crate::text::spelling;
use crate::text::words::{Word, capitalized};

#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub(crate) name: Name,
    /// What players call it, in lower case, to follow "attacker's".
    pub(crate) label: Name,
    pub(crate) help: &'static str,
    pub(crate) kind: Kind,
    pub(crate) default: Option<Value>,
    pub(crate) required: bool,
    pub(crate) role: Role,
    /// Words that it takes beyond those of its kind, each with the word that it is read as.
    pub(crate) other_words: &'static [(&'static str, &'static str)],
    /// For a table, the key that a lone value is for: `castle = 3` means `castle.dice = 3`.
    pub(crate) shorthand: Option<Name>,
    /// The path that holds its value, if this key is only a second name for that one.
    pub(crate) same_as: Option<Path>,
    /// A default that follows from the rest of the scenario, and goes before `default`.
    pub(crate) default_from: Option<DefaultFrom>,
    /// What the names that a scenario declares add to it.
    pub(crate) extensions: Vec<Extension>,
    /// Whether a rule that the user declares under the same name takes its place.
    pub(crate) gives_way: bool,
}

/// Works out a default from a whole scenario's values and the key's name.
pub(crate) type DefaultFrom = fn(&ValueTable, &str) -> Option<&'static Value>;

/// What a key is to a designer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A fact about this battle, or a number of the rules.
    Plain,
    /// A switch between readings of a rule whose text is unclear.
    Reading,
    /// A name or a setting of the run, which changes no odds.
    Caption,
}

impl Key {
    /// The most NPCs, help entries or players on a side, and the most regions in a list.
    pub(crate) const MAX_ENTRIES: usize = 64;
    pub(crate) const MAX_WEIGHTS: usize = 100;
    /// The name of a key that stands for any of the user's own.
    pub(crate) const ANY: &str = "KEY";

    pub(crate) fn new(name: &str, label: &str, kind: Kind) -> Self {
        Self {
            name: name.into(),
            label: label.into(),
            help: "",
            kind,
            default: None,
            required: false,
            role: Role::Plain,
            other_words: &[],
            shorthand: None,
            same_as: None,
            default_from: None,
            extensions: Vec::new(),
            gives_way: false,
        }
    }

    /// A flag that is off by default.
    pub(crate) fn flag(name: &str, label: &str) -> Self {
        Self::new(name, label, Kind::Flag).default(Value::Flag(false))
    }

    pub(crate) fn whole(name: &str, label: &str, min: i64, max: i64) -> Self {
        Self::new(name, label, Kind::Whole { min, max })
    }

    /// A number from 0 to `max` that is 0 by default.
    pub(crate) fn count(name: &str, label: &str, max: i64) -> Self {
        Self::whole(name, label, 0, max).default(Value::Whole(0))
    }

    /// A number of the rules, from 0 to 20.
    pub(crate) fn rule(name: &str, label: &str, default: i64) -> Self {
        Self::whole(name, label, 0, 20).default(Value::Whole(default))
    }

    /// A number from -20 to 20 that is added to something.
    pub(crate) fn bonus(name: &str, label: &str, default: i64) -> Self {
        Self::whole(name, label, -20, 20).default(Value::Whole(default))
    }

    pub(crate) fn chance(name: &str, label: &str, default: f64) -> Self {
        Self::new(name, label, Kind::Chance).default(Value::Number(default))
    }

    pub(crate) fn word<W: Word>(name: &str, label: &str, default: W) -> Self {
        Self::new(name, label, Kind::Word(Kind::words(W::WORDS)))
            .default(Value::Text(default.word().into()))
    }

    /// A list that is empty by default.
    pub(crate) fn list(name: &str, label: &str, kind: Kind) -> Self {
        Self::new(name, label, kind).default(Value::List([].into()))
    }

    pub(crate) fn table(name: &str, label: &str, keys: Vec<Self>) -> Self {
        Self::new(name, label, Kind::Table(keys))
    }

    /// A table of the user's own keys, each of which holds `keys`.
    pub(crate) fn entries(name: &str, label: &str, keys: Vec<Self>) -> Self {
        Self::new(name, label, Kind::Entries(Box::new(Self::table(Self::ANY, "", keys))))
    }

    #[must_use]
    pub(crate) fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    #[must_use]
    pub(crate) fn default(self, default: Value) -> Self {
        Self { default: Some(default), ..self }
    }

    #[must_use]
    pub(crate) fn required(self) -> Self {
        Self { required: true, ..self }
    }

    #[must_use]
    pub(crate) fn giving_way(self) -> Self {
        Self { gives_way: true, ..self }
    }

    #[must_use]
    pub(crate) fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    #[must_use]
    pub(crate) fn shorthand(self, inner: &str) -> Self {
        Self { shorthand: Some(inner.into()), ..self }
    }

    #[must_use]
    pub(crate) fn extended_by(mut self, extension: Extension) -> Self {
        self.extensions.push(extension);
        self
    }

    /// The fixed keys of a table; none for any other kind.
    pub(crate) fn keys(&self) -> &[Self] {
        match &self.kind {
            Kind::Table(keys) => keys,
            _ => &[],
        }
    }

    /// What each of the user's own keys holds, if this is a table of such.
    pub(crate) fn entry(&self) -> Option<&Self> {
        match &self.kind {
            Kind::Entries(entry) | Kind::Numbered { entry, .. } => Some(entry),
            _ => None,
        }
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.kind, Kind::Table(_)) || self.entry().is_some()
    }

    /// The key one step down, which must be in its fixed spelling.
    pub(crate) fn child(&self, step: &str) -> Option<&Self> {
        self.entry().or_else(|| self.keys().iter().find(|key| is_same_name(&key.name, step)))
    }

    /// The names of a table's fixed keys.
    pub(crate) fn key_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.keys().iter().map(|key| &*key.name)
    }

    /// The fixed key of a table that the user means by `typed`.
    pub(crate) fn spelled(&self, typed: &str) -> Option<&Self> {
        spelling::find(typed, self.key_names()).map(|index| &self.keys()[index])
    }

    pub(crate) fn at(&self, path: &Path) -> Option<&Self> {
        path.steps().iter().try_fold(self, |key, step| key.child(step))
    }

    /// The key that reads a lone value written here: this one, unless it has a shorthand.
    pub(crate) fn for_lone_value(&self) -> &Self {
        self.shorthand.as_ref().and_then(|inner| self.child(inner)).unwrap_or(self)
    }

    /// Where a lone value that is written at `path` is kept, which for most paths is just there.
    pub(crate) fn stored_at<'a>(&'a self, path: &'a Path) -> Cow<'a, Path> {
        let Some(key) = self.at(path) else { return Cow::Borrowed(path) };
        match (&key.for_lone_value().same_as, &key.shorthand) {
            (Some(other), _) => Cow::Borrowed(other),
            (None, Some(inner)) => Cow::Owned(path.join(inner.clone())),
            (None, None) => Cow::Borrowed(path),
        }
    }

    /// A path below this key in words, for an axis or a heading: "Attacker's troops".
    pub(crate) fn label_of(&self, path: &Path) -> String {
        let mut words = Vec::new();
        let mut key = self;
        for (depth, step) in path.steps().iter().enumerate() {
            let Some(child) = key.child(step) else { return path.to_string() };
            let is_last = depth + 1 == path.steps().len();
            match key.kind {
                Kind::Entries(_) => words.push(format!("{step}{}", if is_last { "" } else { ":" })),
                Kind::Numbered { .. } => words.push(format!("{} {step}:", child.label)),
                _ if is_last => words.push(child.for_lone_value().label.to_string()),
                _ if matches!(&**step, "attacker" | "defender" | "successor") => {
                    words.push(format!("{step}'s"));
                }
                _ => {}
            }
            key = child;
        }
        capitalized(&words.join(" "))
    }

    /// Its default in a scenario that has these values.
    pub(super) fn default_in(&self, scenario: &ValueTable) -> Option<&Value> {
        self.default_from.and_then(|find| find(scenario, &self.name)).or(self.default.as_ref())
    }

    /// The value in force, given what a `scenario` holds here: defaults filled in, shades spelled
    /// out, fixed keys in their declared order. A table with a required key exists only if given,
    /// and one that a lone value can stand for is that value.
    pub(crate) fn resolve(&self, given: Option<&Value>, scenario: &ValueTable) -> Option<Value> {
        let table = given.and_then(Value::as_table);
        let inner = |key: &Self, name: &Name| {
            Some((name.clone(), key.resolve(table.and_then(|table| table.get(name)), scenario)?))
        };
        let entries: ValueTable = match (&self.kind, given) {
            _ if self.same_as.is_some() => return None,
            (Kind::Table(keys), None) if keys.iter().any(|key| key.required) => return None,
            (Kind::Table(keys), _) => keys.iter().filter_map(|key| inner(key, &key.name)).collect(),
            (Kind::Entries(entry) | Kind::Numbered { entry, .. }, _) => {
                table?.iter().filter_map(|(name, _)| inner(entry, name)).collect()
            }
            (Kind::Ability, Some(&Value::Whole(exponent))) => {
                return Some(Value::Ability(Ability::black(exponent as u32)));
            }
            _ => return given.or_else(|| self.default_in(scenario)).cloned(),
        };
        self.as_lone_value(&entries)
            .or_else(|| (given.is_some() || !entries.is_empty()).then_some(Value::Table(entries)))
    }

    /// The value that says as much as these `entries`, if all but the shorthand's are defaults.
    fn as_lone_value(&self, entries: &ValueTable) -> Option<Value> {
        let inner = self.shorthand.as_deref()?;
        let mut others = self.keys().iter().filter(|key| *key.name != *inner);
        let says_no_more = others.all(|key| entries.get(&key.name) == key.default.as_ref());
        entries.get(inner).filter(|_| says_no_more).cloned()
    }
}
