//! The declaration of a scenario key, from which checking, help, schema and forms all derive.

use super::{Table, Value};
use crate::dice::Ability;
use crate::text::path::Path;
use crate::text::words::{Word, grouped, heading};

#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub(crate) name: &'static str,
    /// What players call it, in lower case, to follow "attacker's".
    pub(crate) label: &'static str,
    pub(crate) help: &'static str,
    pub(crate) kind: Kind,
    pub(crate) default: Option<Value>,
    pub(crate) required: bool,
    pub(crate) role: Role,
}

/// The values that a key takes.
#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Flag,
    Whole {
        min: i64,
        max: i64,
    },
    Number {
        min: f64,
        max: f64,
    },
    Chance,
    Word(&'static [&'static str]),
    /// A list of words, none twice.
    Words(&'static [&'static str]),
    WordOrChance(&'static [&'static str]),
    Text,
    Texts,
    /// A list of names, or a count of characters to be named by number.
    Names,
    Ability,
    /// A whole number, or a table of them with weights.
    Weighted {
        min: i64,
        max: i64,
    },
    /// A table of fixed keys.
    Table(Vec<Key>),
    /// A table whose keys are the user's own, each holding the table that is declared here.
    Entries(Box<Key>),
    /// As `Entries`, with the numbers from 1 to `max` for keys.
    Numbered {
        max: i64,
        entry: Box<Key>,
    },
}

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

    pub(crate) fn new(name: &'static str, label: &'static str, kind: Kind) -> Self {
        Self { name, label, help: "", kind, default: None, required: false, role: Role::Plain }
    }

    /// A flag that is off by default.
    pub(crate) fn flag(name: &'static str, label: &'static str) -> Self {
        Self::new(name, label, Kind::Flag).default(Value::Flag(false))
    }

    pub(crate) fn whole(name: &'static str, label: &'static str, min: i64, max: i64) -> Self {
        Self::new(name, label, Kind::Whole { min, max })
    }

    /// A number of the rules, from 0 to 20.
    pub(crate) fn rule(name: &'static str, label: &'static str, default: i64) -> Self {
        Self::whole(name, label, 0, 20).default(Value::Whole(default))
    }

    /// A number from -20 to 20 that is added to something.
    pub(crate) fn bonus(name: &'static str, label: &'static str, default: i64) -> Self {
        Self::whole(name, label, -20, 20).default(Value::Whole(default))
    }

    pub(crate) fn chance(name: &'static str, label: &'static str, default: f64) -> Self {
        Self::new(name, label, Kind::Chance).default(Value::Number(default))
    }

    pub(crate) fn word<W: Word>(name: &'static str, label: &'static str, default: W) -> Self {
        Self::new(name, label, Kind::Word(W::WORDS)).default(Value::Text(default.word().into()))
    }

    pub(crate) fn table(name: &'static str, label: &'static str, keys: Vec<Self>) -> Self {
        Self::new(name, label, Kind::Table(keys))
    }

    /// A table of the user's own keys, each of which holds `keys`.
    pub(crate) fn entries(name: &'static str, label: &'static str, keys: Vec<Self>) -> Self {
        Self::new(name, label, Kind::Entries(Box::new(Self::table("KEY", "", keys))))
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
    pub(crate) fn role(self, role: Role) -> Self {
        Self { role, ..self }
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
        self.entry().or_else(|| self.keys().iter().find(|key| key.name == step))
    }

    pub(crate) fn at(&self, path: &Path) -> Option<&Self> {
        path.steps().iter().try_fold(self, |key, step| key.child(step))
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
                Kind::Numbered { .. } => words.push(format!("battle {step}:")),
                _ if is_last => words.push(child.label.into()),
                _ if matches!(child.name, "attacker" | "defender") => {
                    words.push(format!("{step}'s"))
                }
                _ => {}
            }
            key = child;
        }
        let text = words.join(" ");
        let split = text.chars().next().map_or(0, char::len_utf8);
        heading(&text[..split]) + &text[split..]
    }

    /// The value in force, given what the scenario holds here: defaults filled in, shades spelled
    /// out, fixed keys in their declared order. A table with a required key exists only if given.
    pub(crate) fn resolve(&self, given: Option<&Value>) -> Option<Value> {
        let table = match given {
            Some(Value::Table(table)) => Some(table),
            _ => None,
        };
        let entries: Table = match (&self.kind, given) {
            (Kind::Table(keys), None) if keys.iter().any(|key| key.required) => return None,
            (Kind::Table(keys), _) => keys
                .iter()
                .filter_map(|key| {
                    Some((key.name.into(), key.resolve(table.and_then(|t| t.get(key.name)))?))
                })
                .collect(),
            (Kind::Entries(entry) | Kind::Numbered { entry, .. }, _) => table?
                .iter()
                .filter_map(|(name, value)| Some((name.clone(), entry.resolve(Some(value))?)))
                .collect(),
            (Kind::Ability, Some(&Value::Whole(exponent))) => {
                return Some(Value::Ability(Ability::black(exponent as u32)));
            }
            _ => return given.or(self.default.as_ref()).cloned(),
        };
        (given.is_some() || !entries.is_empty()).then_some(Value::Table(entries))
    }
}

impl Kind {
    /// What a key of this kind takes, as a noun phrase.
    pub(crate) fn expected(&self) -> String {
        let range = |min: i64, max: i64| format!("from {} to {}", grouped(min), grouped(max));
        let most = Key::MAX_ENTRIES;
        match *self {
            Self::Flag => "true or false".into(),
            Self::Whole { min, max } => format!("a whole number {}", range(min, max)),
            Self::Number { min, max } => format!("a number from {min} to {max}"),
            Self::Chance => "a chance from 0 to 1".into(),
            Self::Word(words) => format!("one of {}", words.join(", ")),
            Self::Words(words) => format!("a list of any of {}", words.join(", ")),
            Self::WordOrChance(words) => {
                format!("a chance from 0 to 1, or one of {}", words.join(", "))
            }
            Self::Text => "text".into(),
            Self::Texts => "a list of names".into(),
            Self::Names => format!("a list of names, or a count, up to {most}"),
            Self::Ability => format!("an ability from B1 to W{}", Ability::MAX_EXPONENT),
            Self::Weighted { min, max } => {
                format!("a whole number {}, or a table of them with weights", range(min, max))
            }
            Self::Table(_) | Self::Entries(_) | Self::Numbered { .. } => "a table".into(),
        }
    }
}
