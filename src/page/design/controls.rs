//! The values of a battle that can be swept or tuned, and the ranges that are chosen for them.

use serde::{Deserialize, Serialize};

use crate::dice::Ability;
use crate::page::inspect::in_words;
use crate::render::percent::as_written;
use crate::scenario::{Cell, Scenario};
use crate::setting::{Key, Kind, Problem, Raw, Role, Value};
use crate::text::path::Path;
use crate::text::words::capitalized;

/// How far a range goes on each side of the present number, until it is changed.
const REACH: i64 = 3;
/// From here on a number is of the size of an army, and its range is in proportion to it.
const LARGE: i64 = 100;
/// For armies that are only known to be equal.
const USUAL_TROOPS: i64 = 1000;

/// One value that can vary.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Knob {
    label: String,
    group: String,
    /// Its value in words; empty if it has none.
    now: String,
    /// The range to start from. If that has `words`, they are all that it can be.
    range: ControlRange,
    word_labels: Vec<String>,
}

/// Either `words`, or else the numbers between two ends, as they were typed.
#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct ControlRange {
    pub(super) path: String,
    from: String,
    to: String,
    words: Option<Vec<String>>,
}

pub(super) fn all(scenario: &Scenario, cell: &Cell) -> Vec<Knob> {
    let mut paths = Vec::new();
    find_paths(cell, cell.keys(), &Path::default(), &mut paths);
    paths.iter().filter_map(|(path, key)| knob(scenario, cell, path, key)).collect()
}

/// Every single value under `path`, but for those of a table that the battle does without.
fn find_paths<'a>(cell: &Cell, key: &'a Key, path: &Path, found: &mut Vec<(Path, &'a Key)>) {
    let given = cell.settings().at(path);
    if !key.is_table() {
        found.extend(
            (key.role != Role::Caption && key.same_as.is_none()).then(|| (path.clone(), key)),
        );
    } else if given.is_some() || path.steps().is_empty() || !key.keys().iter().any(|it| it.required)
    {
        let entries = key.entry().zip(given.and_then(Value::as_table)).into_iter();
        let entries = entries.flat_map(|(key, table)| table.iter().map(move |it| (it.0, key)));
        for (name, key) in key.keys().iter().map(|key| (&key.name, key)).chain(entries) {
            find_paths(cell, key, &path.join(name.clone()), found);
        }
    }
}

fn knob(scenario: &Scenario, cell: &Cell, path: &Path, key: &Key) -> Option<Knob> {
    let now = cell.get(path);
    let words = words_of(key);
    let [from, to] = match words {
        Some(_) => Default::default(),
        None => usual_ends(key, now.as_ref(), cell.battle.breakpoints(path).is_some())?,
    };
    let texts = words.as_ref().map(|words| words.iter().map(Value::to_string).collect());
    Some(Knob {
        label: scenario.keys().label_of(path),
        group: group(cell.keys(), path),
        now: now.map(|now| in_words(key, &now)).unwrap_or_default(),
        word_labels: words.iter().flatten().map(|word| in_words(key, word)).collect(),
        range: ControlRange { path: path.to_string(), from, to, words: texts },
    })
}

/// The side or the war that it is of or, for a rule, the table of the rules that it is in.
fn group(keys: &Key, path: &Path) -> String {
    let depth = match path.steps() {
        [_] => return "Both sides".into(),
        [first, _, _, ..] if **first == *"rules" => 2,
        _ => 1,
    };
    let table = keys.at(&path.steps()[..depth].iter().cloned().collect());
    table.map(|table| capitalized(&table.label)).unwrap_or_default()
}

fn words_of(key: &Key) -> Option<Vec<Value>> {
    match &key.kind {
        Kind::Flag => Some([false, true].map(Value::Flag).into()),
        Kind::Word(words) | Kind::WordOrChance(words) => {
            Some(words.iter().cloned().map(Value::Text).collect())
        }
        _ => None,
    }
}

fn usual_ends(key: &Key, now: Option<&Value>, has_thresholds: bool) -> Option<[String; 2]> {
    let number = now.and_then(Value::as_number);
    let around = |min: i64, max: i64, now: Option<i64>| {
        let ends = match now.or(has_thresholds.then_some(USUAL_TROOPS)) {
            Some(now @ LARGE..) => [now / 2, now * 3],
            Some(now) => [now - REACH, now + REACH],
            None => [min.max(0), min.max(0) + 2 * REACH],
        };
        ends.map(|end| end.clamp(min, max))
    };
    let whole = |min, max| around(min, max, number.map(|it| it as i64)).map(|end| end.to_string());
    Some(match key.kind {
        Kind::Whole { min, max } | Kind::Weighted { min, max } => whole(min, max),
        Kind::Count { max } => whole(0, max),
        Kind::Chance => [0.0, 1.0].map(as_written),
        Kind::Number { min, max } => {
            let now = number.unwrap_or(min).round();
            [now - 1.0, now + 1.0].map(|end| end.clamp(min, max).to_string())
        }
        Kind::Ability => {
            let held = if let Some(Value::Ability(held)) = now { *held } else { Ability::black(4) };
            let ends = around(1, Ability::MAX_EXPONENT.into(), Some(held.exponent.into()));
            ends.map(|end| Ability { exponent: end as u32, ..held }.to_string())
        }
        _ => return None,
    })
}

impl ControlRange {
    /// As `tune --vary` takes it.
    pub(super) fn to_vary(&self) -> String {
        let range = || format!("{}..{}", self.from.trim(), self.to.trim());
        format!("{}={}", self.path, self.words.as_ref().map_or_else(range, |it| it.join(",")))
    }

    /// Its words, or its ends and evenly spread round numbers between them: about `most` in all.
    pub(super) fn values(&self, key: &Key, most: usize) -> Result<Vec<Value>, Problem> {
        let read = |text: &String| key.read(&Raw::Text(text.clone()));
        if let Some(words) = &self.words {
            return words.iter().map(read).collect();
        }
        let ends = [read(&self.from)?, read(&self.to)?];
        let number = |end: &Value| match end {
            Value::Ability(ability) => Ok(f64::from(ability.exponent)),
            _ => end.as_number().ok_or_else(|| Problem::new(format!("{end} is not one number"))),
        };
        let (low, high) = (number(&ends[0])?, number(&ends[1])?);
        if low > high {
            return Err(Problem::new("this range runs backwards").help("give the lower end first"));
        }
        let is_fraction = matches!(key.kind, Kind::Number { .. } | Kind::Chance);
        let value = |number: f64| match ends[0] {
            Value::Ability(held) => Value::Ability(Ability { exponent: number as u32, ..held }),
            _ if is_fraction => Value::Number(number),
            _ => Value::Whole(number as i64),
        };
        Ok(spread(low, high, if is_fraction { 1000.0 } else { 1.0 }, most).map(value).collect())
    }
}

/// Both ends, and between them the multiples of a round step, which is no finer than one in `parts`.
fn spread(low: f64, high: f64, parts: f64, most: usize) -> impl Iterator<Item = f64> {
    let mut steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)));
    let step = steps.find(|step| (high - low) * parts / step < most as f64).unwrap_or(1.0);
    let multiples = ((low * parts / step) as i64..).map(move |count| count as f64 * step / parts);
    let between = multiples.skip_while(move |&it| it <= low).take_while(move |&it| it < high);
    [low].into_iter().chain(between).chain((low < high).then_some(high))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_keeps_its_ends_and_is_round_between_them() {
        let all = |low, high, parts, most| Vec::from_iter(spread(low, high, parts, most));
        assert_eq!(all(-2.0, 1.0, 1.0, 21), [-2.0, -1.0, 0.0, 1.0]);
        assert_eq!(all(750.0, 2200.0, 1.0, 5), [750.0, 1000.0, 1500.0, 2000.0, 2200.0]);
        assert_eq!(all(0.1, 0.4, 1000.0, 5), [0.1, 0.2, 0.3, 0.4]);
        assert_eq!(all(3.0, 3.0, 1.0, 21), [3.0]);
    }
}
