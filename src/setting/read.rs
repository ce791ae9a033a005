//! Turning what the user wrote under one key into a checked value.

use super::{Key, Kind, Problem, Raw, RawEntry, Value, number};
use crate::dice::Ability;
use crate::text::path::Name;
use crate::text::spelling::{self, excerpt};
use crate::text::words::grouped;

impl Key {
    /// Reads a value that is not a table of keys. Every refusal comes with a suggestion.
    pub(crate) fn read(&self, raw: &Raw) -> Result<Value, Problem> {
        let key = self.for_lone_value();
        let others = key.other_words.iter().map(|&(word, _)| word);
        match raw.as_text().and_then(|text| spelling::find(text, others)) {
            Some(place) => Ok(Value::Text(key.other_words[place].1.into())),
            None => key.kind.read(raw),
        }
    }
}

impl Kind {
    /// Reads a value that is not a table of keys. Every refusal comes with a suggestion.
    pub(crate) fn read(&self, raw: &Raw) -> Result<Value, Problem> {
        self.interpret(raw).map_err(|problem| problem.or_help(format!("use {}", self.expected())))
    }

    fn interpret(&self, raw: &Raw) -> Result<Value, Problem> {
        let wrong_type = || Problem::new(format!("{raw} is not {}", self.expected()));
        let text = || raw.as_text().ok_or_else(wrong_type);
        match (self, raw) {
            (Self::Flag, &Raw::Flag(flag)) => Ok(Value::Flag(flag)),
            (Self::Flag, _) => flag(text()?).map(Value::Flag).ok_or_else(wrong_type),
            (&Self::Weighted { min, max }, Raw::Table(entries)) => weights(entries, min, max),
            (&Self::Weighted { min, max }, _) => even_chances(text()?, min, max),
            (&Self::Whole { min, max }, _) => whole(text()?, min, max).map(Value::Whole),
            (&Self::Number { min, max }, _) => match number::fraction(text()?)? {
                number if (min..=max).contains(&number) => Ok(Value::Number(number)),
                _ => Err(Problem::new(format!("{raw} is outside the limits of {min} to {max}"))),
            },
            (Self::Chance, _) => chance(text()?),
            (Self::WordOrChance(_), _) if text()?.contains(|c: char| c.is_ascii_digit()) => {
                chance(text()?)
            }
            (Self::Word(words) | Self::WordOrChance(words), _) => {
                Ok(Value::Text(words[word(text()?, words)?].clone()))
            }
            (Self::Words(words), _) => distinct(word_list(raw, words)?).map(list),
            (Self::RepeatedWords { words, max }, _) => {
                at_most(*max, word_list(raw, words)?).map(list)
            }
            (Self::Text, _) => name(raw).map(Value::Text),
            (Self::Names, _) => count_or_names(raw, Key::MAX_ENTRIES as i64),
            (&Self::Count { max }, _) => count_or_names(raw, max),
            (Self::Texts, _) => names(raw).map(list),
            (Self::Ability, _) => ability(text()?).ok_or_else(wrong_type)?,
            (Self::Table(_) | Self::Entries(_) | Self::Numbered { .. }, _) => Err(wrong_type()),
        }
    }
}

fn flag(text: &str) -> Option<bool> {
    match spelling::fold(text).as_str() {
        _ if text.trim().starts_with('-') => None,
        "true" | "yes" | "y" | "on" | "1" => Some(true),
        "false" | "no" | "n" | "off" | "0" => Some(false),
        _ => None,
    }
}

fn whole(text: &str, min: i64, max: i64) -> Result<i64, Problem> {
    let number = number::whole(text)?;
    i64::try_from(number).ok().filter(|number| (min..=max).contains(number)).ok_or_else(|| {
        let (number, min, max) = (grouped(number), grouped(min), grouped(max));
        Problem::new(format!("{number} is outside the limits of {min} to {max}"))
    })
}

fn chance(text: &str) -> Result<Value, Problem> {
    let chance = number::fraction(text)?;
    let outside = || Problem::new(format!("{text} is outside the limits of a chance, 0 to 1"));
    match chance {
        0.0..=1.0 => Ok(Value::Number(chance)),
        1.0..=100.0 if !text.contains('%') => {
            Err(outside().help(format!("for a percentage, write \"{chance}%\"")))
        }
        _ => Err(outside()),
    }
}

fn ability(text: &str) -> Option<Result<Value, Problem>> {
    let (shade, exponent) = number::ability(text)?;
    let most = Ability::MAX_EXPONENT;
    Some(match (shade, u32::try_from(exponent).ok().filter(|e| (1..=most).contains(e))) {
        (Some(shade), Some(exponent)) => Ok(Value::Ability(Ability { shade, exponent })),
        (None, Some(exponent)) => Ok(Value::Whole(exponent.into())),
        (_, None) => Err(Problem::new(format!(
            "an exponent of {exponent} is outside the limits of 1 to {most}"
        ))),
    })
}

fn word(text: &str, words: &[Name]) -> Result<usize, Problem> {
    let known = || words.iter().map(|word| &**word);
    // A hyphen joins words, but one that follows a space is a minus sign.
    spelling::find(text, known()).filter(|_| !text.contains(" -")).ok_or_else(|| {
        Problem::new(format!("{} is not one of {}", excerpt(text), spelling::listed(known())))
            .help(spelling::suggestion(text, known()))
    })
}

/// Some of `words`, in their own order.
fn word_list(raw: &Raw, words: &[Name]) -> Result<Vec<Name>, Problem> {
    let typed = match raw {
        Raw::Text(text) => text.split([',', ';']).map(Name::from).collect(),
        _ => names(raw)?,
    };
    let mut indices = typed.iter().map(|text| word(text, words)).collect::<Result<Vec<_>, _>>()?;
    indices.sort_unstable();
    Ok(indices.into_iter().map(|place| words[place].clone()).collect())
}

fn count_or_names(raw: &Raw, max: i64) -> Result<Value, Problem> {
    match raw.as_text().filter(|text| number::fraction(text).is_ok()) {
        Some(count) => whole(count, 0, max).map(Value::Whole),
        None => distinct(at_most(max as usize, names(raw)?)?).map(list),
    }
}

fn list(names: Vec<Name>) -> Value {
    Value::List(names.into())
}

fn at_most(max: usize, names: Vec<Name>) -> Result<Vec<Name>, Problem> {
    if names.len() > max {
        return Err(Problem::new(format!("{} names are past the limit of {max}", names.len())));
    }
    Ok(names)
}

fn name(raw: &Raw) -> Result<Name, Problem> {
    match raw.as_text() {
        Some(text) if !text.trim().is_empty() => Ok(text.into()),
        Some(_) => Err(Problem::new("a name cannot be empty")),
        None => Err(Problem::new(format!("{raw} is not text")).help("put the text in quotes")),
    }
}

fn names(raw: &Raw) -> Result<Vec<Name>, Problem> {
    match raw {
        Raw::List(items) => at_most(
            Key::MAX_ENTRIES,
            items.iter().map(|(_, item)| name(item)).collect::<Result<_, _>>()?,
        ),
        Raw::Text(text) if text.contains([',', ';', '[']) => {
            Err(Problem::new(format!("{raw} could be one name or several"))
                .help(r#"write a list with each name in quotes: ["One", "Other"]"#))
        }
        _ => Ok(vec![name(raw)?]),
    }
}

fn distinct(names: Vec<Name>) -> Result<Vec<Name>, Problem> {
    for (place, name) in names.iter().enumerate() {
        if names[..place].iter().any(|earlier| spelling::same_name(earlier, name)) {
            return Err(Problem::new(format!("{} is listed twice", excerpt(name)))
                .help("remove one, or tell them apart"));
        }
    }
    Ok(names)
}

/// A sure number, or some that are all as likely: `4 or 6`, `4, 5 or 8`, `4-6`, `4 to 6`.
fn even_chances(text: &str, min: i64, max: i64) -> Result<Value, Problem> {
    let lowered = text.trim().to_lowercase();
    let read = |part: &str| whole(part, min, max);
    // A dash at the very start is a minus sign.
    let dash = lowered.char_indices().skip(1).find(|&(_, letter)| matches!(letter, '-' | '–'));
    let dashed = dash.map(|(at, dash)| (&lowered[..at], &lowered[at + dash.len_utf8()..]));
    let numbers: Vec<_> = if lowered.contains(" or ") {
        let parts = lowered.split(" or ").flat_map(|part| part.trim_end_matches(',').split(", "));
        parts.map(read).collect::<Result<_, _>>()?
    } else if let Some((low, high)) = lowered.split_once(" to ").or(dashed)
        && number::whole(text).is_err()
    {
        (read(low)?..=read(high)?).collect()
    } else {
        return read(text).map(Value::Whole);
    };
    if numbers.is_empty() {
        return Err(Problem::new(format!("{} counts down", excerpt(text)))
            .help("write the lower number first"));
    }
    let entry = |number: i64| RawEntry {
        key: number.to_string().into(),
        span: 0..0,
        value: Raw::Number("1".into()),
    };
    weights(&numbers.into_iter().map(entry).collect::<Vec<_>>(), min, max)
}

fn weights(entries: &[RawEntry], min: i64, max: i64) -> Result<Value, Problem> {
    if entries.len() > Key::MAX_WEIGHTS {
        let (count, most) = (entries.len(), Key::MAX_WEIGHTS);
        return Err(Problem::new(format!("{count} weights are past the limit of {most}")));
    }
    let weigh = |RawEntry { key, value, .. }: &RawEntry| {
        let number = whole(key, min, max)?;
        match value.as_text().map(number::fraction).transpose()? {
            Some(weight @ 0.0..=1e15) => Ok((number, weight)),
            _ => Err(Problem::new(format!("{value} cannot be the weight of {number}"))
                .help("a weight is a number from 0 to 1e15; none may be negative")),
        }
    };
    let mut weights = entries.iter().map(weigh).collect::<Result<Vec<_>, _>>()?;
    weights.sort_by_key(|&(number, _)| number);
    if let Some(pair) = weights.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(Problem::new(format!("{} has two weights", pair[0].0)).help("remove one"));
    }
    if weights.iter().all(|&(_, weight)| weight == 0.0) {
        return Err(
            Problem::new("the weights are all 0").help("give at least one a weight above 0")
        );
    }
    Ok(Value::Weights(weights.into()))
}
