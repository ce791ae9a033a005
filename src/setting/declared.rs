//! Keys that a scenario adds to its game's, by declaring rules of its own.
//!
//! A game's keys say how they can be extended. With `[rules.units.elephants]` in a scenario:
//!
//! ```text
//! rules.units   Rows         gains the table  rules.units.elephants
//! attacker      KeyForEach   gains the count  attacker.elephants
//! ```
//!
//! After that, nothing tells the user's keys from the game's.

use super::{Key, Kind, Problem, Value};
use crate::text::escape::is_hidden;
use crate::text::path::{Name, Path};
use crate::text::spelling::{self, excerpt};
use crate::text::words::heading;

const LONGEST_NAME: usize = 60;

/// How declared names extend a key. In the label of a pattern, `{}` stands for a name in words.
#[derive(Clone, Debug)]
pub(crate) enum Extension {
    /// The user may add up to `max` rows like `pattern` to this table, after the `built_in` ones,
    /// and named by no `reserved` word.
    Rows { pattern: Key, built_in: usize, max: usize, reserved: &'static [&'static str] },
    /// This table has a key like `pattern` for each row that is added to `rules.<table>`.
    KeyForEach { table: &'static str, pattern: Key },
    /// This key takes the name of each row that is added to `rules.<table>`.
    WordForEach { table: &'static str },
}

/// A row that a scenario names in a table of its rules.
#[derive(Clone, Debug)]
pub(crate) struct Declared {
    pub(crate) table: Name,
    pub(crate) name: Name,
    pub(crate) label: Option<Name>,
}

impl Declared {
    pub(crate) fn path(&self) -> Path {
        Path::of(&["rules", &self.table, &self.name])
    }

    fn in_words(&self) -> String {
        self.label.as_deref().map_or_else(|| self.name.replace('_', " "), String::from)
    }
}

impl Key {
    /// Lets the user add up to `max` rows like `pattern` to this table.
    #[must_use]
    pub(crate) fn open_to(self, max: usize, pattern: Self, reserved: &'static [&str]) -> Self {
        let built_in = self.keys().len();
        self.extended_by(Extension::Rows { pattern, built_in, max, reserved })
    }

    /// What a row that the user adds to this table is like, if the user may add any.
    pub(crate) fn new_row(&self) -> Option<&Self> {
        self.extensions.iter().find_map(|extension| match extension {
            Extension::Rows { pattern, .. } => Some(pattern),
            _ => None,
        })
    }

    /// This pattern as the key `name`, with `words` in its labels.
    #[must_use]
    pub(crate) fn named(&self, name: &str, words: &str) -> Self {
        let mut key = Self { name: name.into(), ..self.clone() };
        key.label = self.label.replace("{}", words).into();
        if let Kind::Table(keys) = &mut key.kind {
            for inner in keys {
                inner.label = inner.label.replace("{}", words).into();
                if *inner.name == *"label" {
                    inner.default = Some(Value::Text(heading(words).into()));
                }
            }
        }
        key
    }

    /// Changes the key `name` of this table.
    #[must_use]
    pub(crate) fn with(mut self, name: &str, change: impl FnOnce(Self) -> Self) -> Self {
        if let Kind::Table(keys) = &mut self.kind
            && let Some(key) = keys.iter_mut().find(|key| *key.name == *name)
        {
            *key = change(key.clone());
        }
        self
    }

    /// Adds a row to a game's keys, with every key and word that follows from it. A row that is
    /// there already only takes the new label.
    pub(crate) fn declare(&mut self, row: &Declared) -> Result<(), Problem> {
        let is_new = self.at(&row.path()).is_none();
        if is_new {
            self.check_new(row).map_err(|problem| problem.at(row.path()))?;
        }
        self.extend(row, is_new);
        Ok(())
    }

    fn extend(&mut self, row: &Declared, is_new: bool) {
        match &mut self.kind {
            Kind::Table(keys) => keys.iter_mut().for_each(|key| key.extend(row, is_new)),
            Kind::Entries(entry) | Kind::Numbered { entry, .. } => entry.extend(row, is_new),
            _ => {}
        }
        for extension in &self.extensions {
            let (table, pattern) = match extension {
                Extension::Rows { pattern, .. } => (&*self.name, Some(pattern)),
                Extension::KeyForEach { table, pattern } => (*table, Some(pattern)),
                Extension::WordForEach { table } => (*table, None),
            };
            match (&mut self.kind, pattern) {
                _ if *table != *row.table => {}
                (Kind::Table(keys), Some(pattern)) => {
                    let new = pattern.named(&row.name, &row.in_words());
                    keys.retain(|key| {
                        !(key.gives_way && spelling::same_word(&row.name, &key.name))
                    });
                    match keys.iter_mut().find(|key| key.name == row.name) {
                        Some(known) if row.label.is_some() => known.take_labels(&new),
                        None if is_new => keys.push(new),
                        _ => {}
                    }
                }
                (Kind::Word(words), None) if is_new => {
                    *words = words.iter().chain([&row.name]).cloned().collect();
                }
                _ => {}
            }
        }
    }

    fn take_labels(&mut self, other: &Self) {
        self.label = other.label.clone();
        if let Kind::Table(keys) = &mut self.kind {
            keys.iter_mut().zip(other.keys()).for_each(|(key, other)| key.take_labels(other));
        }
    }

    /// Refuses a row too many, or one whose name is unfit for a key or means something already.
    fn check_new(&self, row: &Declared) -> Result<(), Problem> {
        let name = &*row.name;
        let is_unfit = |letter| is_hidden(letter) || matches!(letter, '.' | '"' | '=' | ',');
        if name.contains(is_unfit) || spelling::fold(name).is_empty() || name.trim() != name {
            return Err(Problem::new(format!("{} cannot be a key", excerpt(name)))
                .help("name it with letters, digits and underscores, as in night_attack"));
        }
        if name.chars().count() > LONGEST_NAME {
            return Err(Problem::new(format!("a key is past the limit of {LONGEST_NAME} letters"))
                .help("shorten it"));
        }
        let clash = |what: String| {
            Err(Problem::new(format!("{} is already {what}", excerpt(name)))
                .help(format!("give it a name of its own, such as our_{name}")))
        };
        let has = |table: &Self| table.spelled(name).is_some_and(|key| !key.gives_way);
        for table in self.child("rules").map_or(&[][..], Self::keys) {
            let [Extension::Rows { built_in, max, reserved, .. }] = table.extensions[..] else {
                continue;
            };
            if has(table) {
                return clash(format!("in rules.{}", table.name));
            }
            if spelling::find(name, reserved.iter().copied()).is_some() {
                return clash("a word of the rules".into());
            }
            if table.name == row.table && table.keys().len() == built_in + max {
                let cause = format!("more than the limit of {max} of your own");
                return Err(Problem::new(cause).help("remove some"));
            }
        }
        let mut sides = self.keys().iter().filter(|side| !side.extensions.is_empty());
        if sides.any(has) { clash("a key of a side".into()) } else { Ok(()) }
    }
}
