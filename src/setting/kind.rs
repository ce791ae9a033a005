//! The kinds of value that a key can take.

use std::sync::Arc;

use super::Key;
use crate::dice::Ability;
use crate::text::path::Name;
use crate::text::spelling::listed;
use crate::text::words::grouped;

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
    Word(Arc<[Name]>),
    /// A list of words, none twice.
    Words(Arc<[Name]>),
    /// A list of at most `max` words, which may repeat.
    RepeatedWords {
        words: Arc<[Name]>,
        max: usize,
    },
    WordOrChance(Arc<[Name]>),
    Text,
    Texts,
    /// A list of names, or a count of characters to be named by number.
    Names,
    /// A count of things, or a list of their names.
    Count {
        max: i64,
    },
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

impl Kind {
    /// Some fixed words, as the kinds that take words hold them.
    pub(crate) fn words(words: &[&str]) -> Arc<[Name]> {
        words.iter().map(|&word| word.into()).collect()
    }

    /// Whether a list is one value of this kind, rather than a choice among several.
    pub(crate) fn takes_lists(&self) -> bool {
        matches!(self, Self::Words(_) | Self::RepeatedWords { .. } | Self::Texts | Self::Names)
    }

    /// What a key of this kind takes, as a noun phrase.
    pub(crate) fn expected(&self) -> String {
        let range = |min: i64, max: i64| format!("from {} to {}", grouped(min), grouped(max));
        match *self {
            Self::Flag => "true or false".into(),
            Self::Whole { min, max } => format!("a whole number {}", range(min, max)),
            Self::Number { min, max } => format!("a number from {min} to {max}"),
            Self::Chance => "a chance from 0 to 1".into(),
            Self::Word(ref words) => format!("one of {}", listed(words.iter().map(|word| &**word))),
            Self::Words(ref words) => format!("a list of any of {}", words.join(", ")),
            Self::RepeatedWords { ref words, max } => {
                format!("a list of up to {max}, each one of {}", words.join(", "))
            }
            Self::WordOrChance(ref words) => {
                format!("a chance from 0 to 1, or one of {}", words.join(", "))
            }
            Self::Text => "text".into(),
            Self::Texts => "a list of names".into(),
            Self::Names => format!("a list of names, or a count, up to {}", Key::MAX_ENTRIES),
            Self::Count { max } => format!("a count, or a list of names, up to {max}"),
            Self::Ability => format!("an ability from B1 to W{}", Ability::MAX_EXPONENT),
            Self::Weighted { min, max } => {
                format!("a whole number {}, or a table of them with weights", range(min, max))
            }
            Self::Table(_) | Self::Entries(_) | Self::Numbered { .. } => "a table".into(),
        }
    }
}
