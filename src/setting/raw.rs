//! What the user wrote, before a key gives it a meaning.

use std::fmt;

use super::ValueTable;
use crate::text::path::{Name, Quoted};
use crate::text::spelling::{clipped, excerpt};

/// A range of bytes in the text that a value came from.
pub(crate) type Span = std::ops::Range<usize>;

#[derive(Clone, Debug)]
pub(crate) enum Raw {
    Flag(bool),
    /// A number as it was spelled, since `12.000` and `12.0` may not mean the same.
    Number(String),
    Text(String),
    List(Vec<(Span, Raw)>),
    Table(Vec<RawEntry>),
}

/// One `key = value` of a table.
#[derive(Clone, Debug)]
pub(crate) struct RawEntry {
    pub(crate) key: Name,
    pub(crate) span: Span,
    pub(crate) value: Raw,
}

impl Raw {
    /// The spelling of a number or a text.
    pub(crate) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Number(text) | Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The entries of a table; none for anything else.
    pub(crate) fn entries(&self) -> &[RawEntry] {
        if let Self::Table(entries) = self { entries } else { &[] }
    }

    /// The items of a list, or anything else as a list of one.
    pub(crate) fn items(&self) -> impl Iterator<Item = &Self> {
        let (items, lone) =
            if let Self::List(items) = self { (&items[..], None) } else { (&[][..], Some(self)) };
        items.iter().map(|(_, item)| item).chain(lone)
    }

    /// One line of TOML that reads as this again.
    pub(crate) fn to_toml(&self) -> String {
        let join = |parts: Vec<String>| parts.join(", ");
        match self {
            Self::Flag(flag) => flag.to_string(),
            Self::Number(text) => text.clone(),
            Self::Text(text) => Quoted(text).to_string(),
            Self::List(_) => format!("[{}]", join(self.items().map(Self::to_toml).collect())),
            Self::Table(entries) => {
                format!("{{ {} }}", join(entries.iter().map(RawEntry::to_toml).collect()))
            }
        }
    }
}

impl RawEntry {
    pub(crate) fn to_toml(&self) -> String {
        format!("{} = {}", ValueTable::toml_key(&self.key), self.value.to_toml())
    }
}

/// Shows the value as an error message quotes it.
impl fmt::Display for Raw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(text) => f.write_str(&clipped(text, 60)),
            Self::Text(text) => f.write_str(&excerpt(text)),
            Self::List(_) => f.write_str("a list"),
            Self::Table(_) => f.write_str("a table"),
        }
    }
}
