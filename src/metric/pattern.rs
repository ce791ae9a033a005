//! Reading and writing text by a pattern such as `{side}.npc.{name}.{fate}`.

use std::fmt;

use super::{Bout, Fate, Side, Tier};
use crate::text::path::{Name, PathStep};
use crate::text::words::Word;

/// The value of one of a metric's fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PatternPart<'a> {
    Side(Side),
    Tier(Tier),
    /// What befalls a character or a fighter.
    Fate(&'static str),
    Count(i64),
    /// One of the user's own keys.
    Key(&'a str),
}

impl fmt::Display for PatternPart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side(side) => side.fmt(f),
            Self::Tier(tier) => tier.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::Fate(word) => word.fmt(f),
            Self::Key(key) => key.fmt(f),
        }
    }
}

/// A type that a metric's field can have.
pub(super) trait PatternField: Sized {
    fn read(text: &str) -> Option<Self>;

    fn part(&self) -> PatternPart<'_>;
}

macro_rules! fields {
    ($($type:ty: $read:expr, |$value:ident| $part:expr;)+) => {$(
        impl PatternField for $type {
            fn read(text: &str) -> Option<Self> {
                $read(text)
            }

            fn part(&self) -> PatternPart<'_> {
                let $value = self;
                $part
            }
        }
    )+};
}

fields! {
    Side: word, |side| PatternPart::Side(*side);
    Tier: word, |tier| PatternPart::Tier(*tier);
    Fate: word, |fate| PatternPart::Fate(fate.word());
    Bout: word, |bout| PatternPart::Fate(bout.word());
    u32: number, |count| PatternPart::Count((*count).into());
    i32: number, |score| PatternPart::Count((*score).into());
    Name: key, |name| PatternPart::Key(name);
}

fn word<T: Word>(text: &str) -> Option<T> {
    T::from_word(&text.to_lowercase())
}

fn number<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn key(text: &str) -> Option<Name> {
    Some(text.into())
}

/// The text of each field in turn, if `steps` fit the pattern of a name.
pub(super) fn capture<'a>(
    pattern: &str,
    steps: &'a [Name],
) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
    if pattern.split('.').count() != steps.len() {
        return None;
    }
    let mut texts = Vec::new();
    for (expected, step) in pattern.split('.').zip(steps) {
        let (text, fixed, expected) = match expected.split_once('}') {
            Some((_, ending)) => {
                let (text, rest) = step.split_at_checked(step.len().checked_sub(ending.len())?)?;
                (Some(text), rest, ending)
            }
            None => (None, &**step, expected),
        };
        texts.extend(fixed.eq_ignore_ascii_case(expected).then_some(text)?);
    }
    Some(texts.into_iter())
}

/// Writes a name, whose fields come in the order of `parts`. A key is quoted if it needs to be.
pub(super) fn spell(
    f: &mut fmt::Formatter,
    pattern: &str,
    parts: &[(&str, PatternPart)],
) -> fmt::Result {
    let mut parts = parts.iter();
    for (index, step) in pattern.split('.').enumerate() {
        f.write_str(if index == 0 { "" } else { "." })?;
        match step.split_once('}').and_then(|(_, ending)| Some((parts.next()?.1, ending))) {
            Some((PatternPart::Key(key), ending)) => {
                write!(f, "{}", PathStep(&[key, ending].concat()))?
            }
            Some((part, ending)) => write!(f, "{part}{ending}")?,
            None => f.write_str(step)?,
        }
    }
    Ok(())
}

/// A sentence with each `{field}` as `show` gives it.
pub(super) fn fill(
    pattern: &str,
    parts: &[(&str, PatternPart)],
    show: impl Fn(PatternPart) -> String,
) -> String {
    let piece = |text: &str| match parts.iter().find(|(field, _)| *field == text) {
        Some(&(_, part)) => show(part),
        None => text.into(),
    };
    pattern.split(['{', '}']).map(piece).collect()
}
