//! What the user wrote, before a key gives it a meaning.

use std::fmt;

use crate::text::path::Name;
use crate::text::spelling::excerpt;

/// A range of bytes in the text that a value came from.
pub(crate) type Span = std::ops::Range<usize>;

#[derive(Clone, Debug)]
pub(crate) enum Raw {
    Flag(bool),
    /// A number as it was spelled, since `12.000` and `12.0` may not mean the same.
    Number(String),
    Text(String),
    List(Vec<(Span, Raw)>),
    Table(Vec<Entry>),
}

/// One `key = value` of a table.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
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
}

/// Shows the value as an error message quotes it.
impl fmt::Display for Raw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(text) => f.write_str(text),
            Self::Text(text) => f.write_str(&excerpt(text)),
            Self::List(_) => f.write_str("a list"),
            Self::Table(_) => f.write_str("a table"),
        }
    }
}
