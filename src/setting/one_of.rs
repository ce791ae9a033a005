//! Some values that are all as likely, written in the place of one: `4 or 6`, `4000-9000`.

use std::fmt;
use std::sync::Arc;

use super::{Key, Kind, Problem, Raw, Value, number};
use crate::dice::{Ability, Shade};
use crate::text::spelling::excerpt;
use crate::text::words::grouped;

/// Two or more whole numbers or abilities, none twice.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OneOf(Arc<[Value]>);

/// How some alternatives are written.
pub(super) enum Alternatives<'a> {
    /// `4 or 6`, or `4, 5 or 8`.
    Listed(Vec<&'a str>),
    /// `4-6`, or `4 to 6`.
    Range(&'a str, &'a str),
}

impl<'a> Alternatives<'a> {
    /// `None` if the text, which must be trimmed and in lower case, is one value.
    pub(super) fn split(text: &'a str) -> Option<Self> {
        if text.contains(" or ") {
            let parts = text.split(" or ").flat_map(|part| part.trim_end_matches(',').split(", "));
            return Some(Self::Listed(parts.collect()));
        }
        // A dash at the very start is a minus sign.
        let dash = text.char_indices().skip(1).find(|&(_, letter)| matches!(letter, '-' | '–'));
        let dashed = dash.map(|(at, dash)| (&text[..at], &text[at + dash.len_utf8()..]));
        let (low, high) = text.split_once(" to ").or(dashed)?;
        number::whole(text).is_err().then_some(Self::Range(low, high))
    }

    fn parts(&self) -> Vec<&'a str> {
        match *self {
            Self::Listed(ref parts) => parts.clone(),
            Self::Range(low, high) => vec![low, high],
        }
    }
}

impl Key {
    /// As [`Self::read`], but a whole number or an ability may also be one of several.
    pub(crate) fn read_unsure(&self, raw: &Raw) -> Result<Value, Problem> {
        let (kind, text) = (&self.for_lone_value().kind, raw.as_text().unwrap_or_default());
        let lowered = text.trim().to_lowercase();
        let is_numbers = |alternatives: &Alternatives| match kind {
            Kind::Whole { .. } | Kind::Ability => true,
            // These also take a name, which may have a dash or an "or" in it.
            Kind::Count { .. } | Kind::Names => {
                alternatives.parts().iter().all(|part| number::fraction(part).is_ok())
            }
            _ => false,
        };
        let Some(alternatives) = Alternatives::split(&lowered).filter(is_numbers) else {
            return self.read(raw);
        };
        let read = |part: &str| kind.read(&Raw::Text(part.into()));
        let parts = alternatives.parts().into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let parts = parts.iter().map(|part| part.in_shade_of(&parts[0])).collect::<Vec<_>>();
        let values = match alternatives {
            Alternatives::Listed(_) => distinct(text, parts)?,
            Alternatives::Range(..) => range(text, &parts[0], &parts[1])?,
        };
        Ok(if let [only] = &values[..] { only.clone() } else { Value::OneOf(OneOf(values.into())) })
    }
}

fn distinct(text: &str, values: Vec<Value>) -> Result<Vec<Value>, Problem> {
    check_count(text, values.len() as i64)?;
    let mut seen = std::collections::HashSet::new();
    match values.iter().find(|value| !seen.insert(value.to_string())) {
        Some(twice) => Err(Problem::new(format!("{twice} is listed twice"))
            .help("to make it likelier, give weights under [unknown]")),
        None => Ok(values),
    }
}

fn range(text: &str, low: &Value, high: &Value) -> Result<Vec<Value>, Problem> {
    let [from, to] = [low, high].map(|end| end.as_count().expect("both ends are numbers"));
    if low.shade() != high.shade() {
        return Err(Problem::new("a range cannot change shade")
            .help("list the abilities instead, as in \"B6 or G4\""));
    }
    if to < from {
        return Err(Problem::new(format!("{} counts down", excerpt(text)))
            .help("write the lower number first"));
    }
    check_count(text, to - from + 1)?;
    Ok((from..=to).map(|number| Value::Whole(number).in_shade_of(low)).collect())
}

fn check_count(text: &str, count: i64) -> Result<(), Problem> {
    if count <= OneOf::MAX as i64 {
        return Ok(());
    }
    let (count, most) = (grouped(count), grouped(OneOf::MAX as u64));
    Err(Problem::new(format!("{} has {count} values, past the limit of {most}", excerpt(text)))
        .help("list a few that stand for the rest, as in \"4000, 6000 or 9000\""))
}

impl OneOf {
    /// The most values of one unknown, and the most combinations of a cell's.
    pub(crate) const MAX: usize = 100_000;

    pub(crate) fn values(&self) -> &[Value] {
        &self.0
    }
}

impl Value {
    /// The value with any bare numbers in the shade of `earlier`, if that has one.
    pub(crate) fn in_shade_of(&self, earlier: &Self) -> Self {
        match (self, earlier.shade()) {
            (&Self::Whole(exponent), Some(shade)) => {
                Self::Ability(Ability { shade, exponent: exponent as u32 })
            }
            (Self::OneOf(OneOf(values)), Some(_)) => {
                Self::OneOf(OneOf(values.iter().map(|value| value.in_shade_of(earlier)).collect()))
            }
            _ => self.clone(),
        }
    }

    fn shade(&self) -> Option<Shade> {
        match self {
            Self::Ability(ability) => Some(ability.shade),
            Self::OneOf(OneOf(values)) => values[0].shade(),
            _ => None,
        }
    }

    /// A whole number, or an ability's exponent.
    fn as_count(&self) -> Option<i64> {
        match *self {
            Self::Whole(number) => Some(number),
            Self::Ability(ability) => Some(ability.exponent.into()),
            _ => None,
        }
    }
}

/// As it can be typed.
impl fmt::Display for OneOf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let follows = |pair: &[Value]| {
            pair[0].shade() == pair[1].shade()
                && pair[0].as_count().map(|count| count + 1) == pair[1].as_count()
        };
        match &self.0[..] {
            [first, _, .., last] if self.0.windows(2).all(follows) => {
                write!(f, "{first} to {last}")
            }
            values => {
                f.write_str(&values.iter().map(Value::to_string).collect::<Vec<_>>().join(" or "))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(kind: Kind, text: &str) -> Result<String, String> {
        let value = Key::new("key", "key", kind).read_unsure(&Raw::Text(text.into()));
        value.map(|value| value.to_toml()).map_err(|problem| problem.cause)
    }

    #[test]
    fn alternatives_read_back_as_they_are_written() {
        let whole = Kind::Whole { min: -20, max: 10_000 };
        for (kind, typed, written) in [
            (whole.clone(), "4,000–9,000", r#""4000 to 9000""#),
            (whole.clone(), "-2--1", r#""-2 or -1""#),
            (whole.clone(), "5-5", "5"),
            (whole, "4, 5 OR 8", r#""4 or 5 or 8""#),
            (Kind::Ability, "G4-6", r#""G4 to G6""#),
            (Kind::Ability, "B6 or G4", r#""B6 or G4""#),
            (Kind::Count { max: 16 }, "0 or 3", r#""0 or 3""#),
            (Kind::Count { max: 16 }, "Fire-or-Ice", r#"["Fire-or-Ice"]"#),
        ] {
            assert_eq!(read(kind.clone(), typed).as_deref(), Ok(written));
            if !written.starts_with('[') {
                assert_eq!(read(kind, written.trim_matches('"')).as_deref(), Ok(written));
            }
        }
    }

    #[test]
    fn what_is_no_set_of_values_is_refused() {
        for (typed, cause) in [
            ("6-4", "counts down"),
            ("B4-G6", "change shade"),
            ("4 or 4", "twice"),
            ("4 or 99", "limits"),
        ] {
            assert!(read(Kind::Ability, typed).unwrap_err().contains(cause), "{typed}");
        }
    }
}
