//! What is unsure in a draft: listing it, marking it, and making it known.

use serde::Serialize;

use super::form::Choice;
use super::inspect::in_words;
use super::message::steps;
use super::typed;
use crate::scenario::{Axis, Cell, Rewrite, Unknown};
use crate::setting::{Key, Kind, Problem, Raw, Value};
use crate::text::path::{Path, Quoted};
use crate::text::spelling::excerpt;

/// The values of a longer unknown are typed, not chosen.
const MOST_LISTED: usize = 24;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct UnknownValue {
    /// Or the name of a named axis.
    path: Vec<String>,
    label: String,
    /// What it may be, in words.
    summary: String,
    /// The same, as it can be typed.
    typed: String,
    /// Empty if they are too many to list.
    values: Vec<Possibility>,
    /// The controls that it stands in for.
    covers: Vec<Vec<String>>,
    /// Whether it is written in its value's own place, as `4 or 6`.
    is_in_place: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Possibility {
    #[serde(flatten)]
    choice: Choice,
    per_cent: String,
}

pub(super) fn list(cell: &Cell) -> Vec<UnknownValue> {
    cell.battle.unknowns().iter().map(|unknown| UnknownValue::new(unknown, cell)).collect()
}

impl UnknownValue {
    fn new(Unknown { axis, chances }: &Unknown, cell: &Cell) -> Self {
        let (path, keys) = (path_of(axis), cell.keys());
        let key = axis.path().and_then(|path| keys.at(path));
        let possibility = |index: usize| {
            let words = key.zip(axis.columns[0].values[index].as_ref());
            let label = words.map_or(axis.label(index), |(key, value)| in_words(key, value));
            let per_cent = ((chances[index] * 1e4).round() / 100.0).to_string();
            Possibility { choice: Choice::new(&axis.label(index), &label), per_cent }
        };
        let listed = if axis.len() <= MOST_LISTED { axis.len() } else { 0 };
        let values: Vec<_> = (0..listed).map(possibility).collect();
        let each = |part: fn(&Possibility) -> String, joint| {
            values.iter().map(part).collect::<Vec<_>>().join(joint)
        };
        let is_even = chances.iter().all(|&chance| chance == chances[0]);
        let (summary, typed) = if values.is_empty() {
            let ends = format!("{} to {}", axis.label(0), axis.label(axis.len() - 1));
            (ends.clone(), ends)
        } else if is_even {
            (each(|it| it.choice.label.clone(), " or "), each(|it| it.choice.value.clone(), " or "))
        } else {
            let summary = each(|it| format!("{} {}%", it.choice.label, it.per_cent), ", ");
            (summary, each(|it| format!("{} = {}%", it.choice.value, it.per_cent), ", "))
        };
        let is_written = |given: &Value| match given {
            Value::OneOf(given) => {
                is_even && axis.columns[0].values.iter().flatten().eq(given.values())
            }
            _ => false,
        };
        Self {
            label: axis.title(keys),
            summary,
            typed,
            values,
            covers: axis.columns.iter().map(|column| steps(&column.path)).collect(),
            is_in_place: cell.settings().at(&path).is_some_and(is_written),
            path: steps(&path),
        }
    }
}

fn path_of(axis: &Axis) -> Path {
    axis.path().cloned().unwrap_or_else(|| Path::of(&[&axis.heading()]))
}

/// The battle that `seed` draws, and the value of each unknown in it.
pub(super) fn drawn(cell: &Cell, seed: u64) -> Result<(Cell, Vec<String>), Problem> {
    let drawn = cell.battle.drawn(seed);
    let known = cell.known(&drawn)?;
    Ok((known, drawn.iter().map(|&(unknown, index)| unknown.axis.label(index)).collect()))
}

/// Makes the value at `path` what was `typed`: one value, several, or several with weights. With
/// nothing typed it is the scenario's own again. `cell` is the text's, if that is legal.
pub(super) fn restate(
    text: &mut Rewrite,
    (keys, cell): (&Key, Option<&Cell>),
    path: &Path,
    typed: &str,
) -> Result<(), Problem> {
    let unknowns = cell.map_or(&[][..], |cell| cell.battle.unknowns());
    let axis = unknowns.iter().map(|unknown| &unknown.axis).find(|axis| path_of(axis) == *path);
    // A bare number keeps the shade of the ability that it replaces.
    let set = |text: &mut Rewrite, path: &Path, value: &Value| {
        let earlier = cell.and_then(|cell| cell.get(path));
        text.set(path, &earlier.map_or(value.clone(), |it| value.in_shade_of(&it)).to_toml());
    };
    text.unset_unknown(path);
    if let Some(axis) = axis
        && let Some(index) = (0..axis.len()).find(|&index| axis.label(index) == typed)
    {
        for column in &axis.columns {
            match &column.values[index] {
                Some(Value::Table(table)) => table.leaves().iter().for_each(|(inner, value)| {
                    set(
                        text,
                        &column.path.steps().iter().chain(inner.steps()).cloned().collect(),
                        value,
                    );
                }),
                Some(value) => set(text, &column.path, value),
                None => {}
            }
        }
    } else if !typed.is_empty() {
        let key = keys.at(path).filter(|key| way_to_be_unsure(key).is_some());
        let key = key.ok_or_else(|| Problem::new(format!("this cannot be {}", excerpt(typed))))?;
        if typed.contains('=') {
            text.set_unknown(path, &typed::weights(typed).unwrap_or(Quoted(typed).to_string()));
        } else {
            let value = key.read_unsure(&Raw::Text(typed.into()));
            set(text, path, &value.map_err(|problem| problem.at(path.clone()))?);
        }
    }
    Ok(())
}

/// How the page asks what an unsure value may be.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum Unsure {
    /// A chance for each of its values.
    ByChances,
    /// As in `4 or 6`.
    ByNumbers,
}

pub(super) fn way_to_be_unsure(key: &Key) -> Option<Unsure> {
    match key.kind {
        Kind::Flag | Kind::Word(_) => Some(Unsure::ByChances),
        Kind::Whole { .. } | Kind::Count { .. } | Kind::Ability => Some(Unsure::ByNumbers),
        _ => None,
    }
}
