//! Dotted paths, which name both scenario values and metrics.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::escape::is_hidden;
use super::spelling::excerpt;

/// One step of a path, or any other short text of the user's. Cheap to clone.
pub(crate) type Name = Arc<str>;

/// A path such as `defender.fortification` or `attacker.npc."St. John".dead`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Path(Vec<Name>);

impl Path {
    pub(crate) fn of(steps: &[&str]) -> Self {
        steps.iter().map(|&step| Name::from(step)).collect()
    }

    /// Reads a dotted path. A step may be quoted as in TOML, and must be if it holds a dot.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        Self::parse_until(text, None).map(|(path, _)| path)
    }

    /// Reads `PATH=REST`, splitting at the first `=` outside quotes.
    pub(crate) fn parse_assignment(text: &str) -> Result<(Self, &str), String> {
        let (path, rest) = Self::parse_until(text, Some('='))?;
        let value =
            rest.strip_prefix('=').ok_or_else(|| format!("{} is not PATH=VALUE", excerpt(text)))?;
        Ok((path, value))
    }

    fn parse_until(text: &str, end: Option<char>) -> Result<(Self, &str), String> {
        let ends_step = |letter: char| letter == '.' || Some(letter) == end;
        let mut path = Self::default();
        let mut rest = text;
        loop {
            rest = rest.trim_start();
            let (step, after) = if needs_unquoting(rest) {
                unquote(rest).ok_or_else(|| format!("{} has a badly quoted key", excerpt(text)))?
            } else {
                let (step, after) = rest.split_at(rest.find(ends_step).unwrap_or(rest.len()));
                if step.is_empty() {
                    return Err(format!(
                        "{} is not a path: one of its keys is empty",
                        excerpt(text)
                    ));
                }
                (step.trim_end().into(), after)
            };
            path.0.push(step);
            rest = after.trim_start();
            match rest.strip_prefix('.') {
                Some(next) => rest = next,
                None if rest.is_empty() || rest.starts_with(ends_step) => return Ok((path, rest)),
                None => return Err(format!("{} needs a dot after its quoted key", excerpt(text))),
            }
        }
    }

    pub(crate) fn steps(&self) -> &[Name] {
        &self.0
    }

    #[must_use]
    pub(crate) fn join(&self, step: impl Into<Name>) -> Self {
        self.0.iter().cloned().chain([step.into()]).collect()
    }

    pub(crate) fn parent(&self) -> Option<Self> {
        self.0.split_last().map(|(_, parent)| Self(parent.to_vec()))
    }

    /// Whether `self` is `outer` or lies inside it.
    pub(crate) fn is_within(&self, outer: &Self) -> bool {
        self.0.starts_with(&outer.0)
    }

    /// Whether setting one of the two paths could change the other.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.is_within(other) || other.is_within(self)
    }
}

impl FromIterator<Name> for Path {
    fn from_iter<I: IntoIterator<Item = Name>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, step) in self.0.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "." }, PathStep(step))?;
        }
        Ok(())
    }
}

/// Displays one step of a path: as written, or quoted where it would not read back.
pub(crate) struct PathStep<'a>(pub(crate) &'a str);

impl fmt::Display for PathStep<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step = self.0;
        let plain = !step.is_empty()
            && step.trim() == step
            && !step.starts_with(['"', '\''])
            && !step.contains(|letter| letter == '.' || is_hidden(letter));
        if plain { f.write_str(step) } else { Quoted(step).fmt(f) }
    }
}

/// Displays text as a one-line TOML string.
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for letter in self.0.chars() {
            match letter {
                '"' | '\\' => write!(f, "\\{letter}")?,
                '\n' => f.write_str("\\n")?,
                _ if is_hidden(letter) => write!(f, "\\u{:04X}", u32::from(letter))?,
                _ => f.write_char(letter)?,
            }
        }
        f.write_char('"')
    }
}

/// A lone apostrophe, as in `'Tis`, is part of a bare key.
fn needs_unquoting(text: &str) -> bool {
    text.starts_with('"') || text.strip_prefix('\'').is_some_and(|rest| rest.contains('\''))
}

/// Splits a TOML string off the front of `text`.
fn unquote(text: &str) -> Option<(Name, &str)> {
    let quote = text.chars().next()?;
    let mut escaped = false;
    let (close, _) = text.char_indices().skip(1).find(|&(_, letter)| {
        let closes = letter == quote && !escaped;
        escaped = quote == '"' && letter == '\\' && !escaped;
        closes
    })?;
    let (quoted, rest) = text.split_at(close + 1);
    Some((quoted.parse::<toml_edit::Key>().ok()?.get().into(), rest))
}

/// Equality, for searching a table: most names that differ do so at an end, which takes no call.
pub(crate) fn is_same_name(first: &str, second: &str) -> bool {
    let ends = |name: &str| (name.len(), name.bytes().next(), name.bytes().next_back());
    ends(first) == ends(second) && first == second
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    #[test]
    fn only_awkward_keys_are_quoted() {
        let path = Path::of(&["attacker", "npc", "St. John", "Old Tam", "a\nb"]);
        assert_eq!(path.to_string(), r#"attacker.npc."St. John".Old Tam."a\nb""#);
    }

    #[test]
    fn an_assignment_splits_outside_quotes() {
        let (path, value) = Path::parse_assignment(r#"help."a=b".kind=x=y"#).unwrap();
        assert_eq!((path, value), (Path::of(&["help", "a=b", "kind"]), "x=y"));
    }

    #[test]
    fn broken_paths_are_refused() {
        for text in ["", "a..b", "a.", r#"a."b"#, r#""a"b"#] {
            assert!(Path::parse(text).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn any_path_reads_back(steps in prop::collection::vec(r#"[a. "'\\=\n\x1bé]{0,5}"#, 1..4)) {
            let path: Path = steps.iter().map(|step| Name::from(step.as_str())).collect();
            prop_assert_eq!(Path::parse(&path.to_string()), Ok(path));
        }

        #[test]
        fn whatever_parses_has_a_stable_spelling(text in r#"[a. "'\\=u0é]{0,12}"#) {
            if let Ok(path) = Path::parse(&text) {
                prop_assert_eq!(Path::parse(&path.to_string()), Ok(path));
            }
        }
    }
}
