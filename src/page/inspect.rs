//! All that the page shows of a draft before any odds: its form, its faults and its variations.

use serde::Serialize;

use super::api::Request;
use super::budget::Work;
use super::draft::Draft;
use super::expectations::{self, ExpectationRow};
use super::form::{Field, Form};
use super::message::{Message, Refusal, steps};
use super::unknowns::{self, UnknownValue};
use crate::games::Game;
use crate::metric::Side;
use crate::scenario::{Axis, Cell, Diagnostic, Rewrite, Scenario};
use crate::setting::{Key, Kind, Settings, Value, ValueTable};
use crate::text::path::{Name, Path};
use crate::text::words::{Word, heading};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Inspection {
    name: String,
    form: Field,
    /// While there are any, the lists from `warnings` on are empty.
    errors: Vec<Message>,
    /// The blank controls that could only do nothing, or be an error.
    unused: Vec<Vec<String>>,
    /// Whether variations or targets, which cannot be listed beside an error, may be its cause.
    has_studies: bool,
    warnings: Vec<Message>,
    axes: Vec<Picker>,
    varied: Vec<Varied>,
    unknowns: Vec<UnknownValue>,
    worked_out: Vec<WorkedOut>,
    expectations: Vec<ExpectationRow>,
}

/// An axis of the grid.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Picker {
    /// `null` for a named axis.
    path: Option<Vec<String>>,
    label: String,
    values: Vec<String>,
}

/// A value that an axis sets in the cell in view, whatever its control says.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Varied {
    path: Vec<String>,
    label: String,
    value: String,
    axis: usize,
}

/// The value in force for a blank control that has no default.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WorkedOut {
    path: Vec<String>,
    value: String,
}

pub(super) fn inspect(Request { draft, .. }: &Request, work: &Work) -> Result<Inspection, Refusal> {
    let loaded = draft.scenario(work).and_then(|scenario| Ok((draft.cell(&scenario)?, scenario)));
    match loaded {
        Ok((cell, scenario)) => of_cell(&scenario, &cell, work),
        Err(error) => Ok(with_errors(draft, &error, work)?),
    }
}

pub(super) fn of_cell(
    scenario: &Scenario,
    cell: &Cell,
    work: &Work,
) -> Result<Inspection, Refusal> {
    let warning = |warning| Message::for_form(warning, cell.keys());
    Ok(Inspection {
        warnings: scenario.warnings().iter().map(warning).collect(),
        axes: pickers(scenario),
        varied: varied(scenario, cell),
        unknowns: unknowns::list(cell),
        worked_out: worked_out(cell),
        expectations: expectations::list(scenario, work)?,
        ..bare(scenario.name(), cell.game(), cell.keys(), cell.settings())
    })
}

fn bare(name: String, game: &dyn Game, keys: &Key, values: &ValueTable) -> Inspection {
    Inspection {
        name,
        form: Form { game, keys, values }.describe(),
        errors: Vec::new(),
        unused: unused(keys, values).iter().map(steps).collect(),
        has_studies: false,
        warnings: Vec::new(),
        axes: Vec::new(),
        varied: Vec::new(),
        unknowns: Vec::new(),
        worked_out: Vec::new(),
        expectations: Vec::new(),
    }
}

/// What can be said from the values that are legal by themselves.
pub(super) fn with_errors(
    draft: &Draft,
    error: &Diagnostic,
    work: &Work,
) -> Result<Inspection, Diagnostic> {
    let mut legal = Settings::new(draft.keys()?.into());
    let text = draft.text(work).unwrap_or_default();
    for (path, raw) in Rewrite::new(&text, legal.keys())?.values() {
        if let Some(Ok(value)) = legal.keys().at(&path).map(|key| key.read(&raw)) {
            legal.set(&path, &value);
        }
    }
    let name = legal.table().get("name").map_or(draft.stem()?.into(), Value::to_string);
    Ok(Inspection {
        errors: error.all().map(|error| Message::for_form(error, legal.keys())).collect(),
        has_studies: Rewrite::new(&draft.kept, legal.keys())
            .map_or(true, |kept| kept.has_studies()),
        ..bare(name, draft.game()?, legal.keys(), legal.table())
    })
}

pub(super) fn pickers(scenario: &Scenario) -> Vec<Picker> {
    let picker = |axis: &Axis| {
        let label = |index: usize| match axis.path().and_then(|path| scenario.keys().at(path)) {
            Some(key) => axis.columns[0].values[index].iter().map(|it| in_words(key, it)).collect(),
            None => axis.label(index),
        };
        let values = (0..axis.len()).map(label).collect();
        Picker { path: axis.path().map(steps), label: scenario.axis_title(axis), values }
    };
    scenario.axes().iter().map(picker).collect()
}

/// A value as its control would show it.
pub(super) fn in_words(key: &Key, value: &Value) -> String {
    let joined =
        |parts: Vec<String>| if parts.is_empty() { "None".into() } else { parts.join(", ") };
    match (value, &key.kind) {
        (Value::Flag(flag), _) => if *flag { "Yes" } else { "No" }.into(),
        (Value::Text(word), Kind::Word(_) | Kind::WordOrChance(_) | Kind::Ability) => heading(word),
        (Value::List(words), Kind::Words(_) | Kind::RepeatedWords { .. }) => {
            joined(words.iter().map(|word| heading(word)).collect())
        }
        (Value::List(names), _) => joined(names.iter().map(ToString::to_string).collect()),
        (Value::Table(table), _) => {
            let part = |(name, value): (&Name, _)| {
                let inner = key.child(name)?;
                let label = if key.entry().is_some() { name } else { &inner.label };
                Some(format!("{label}: {}", in_words(inner, value)))
            };
            joined(table.iter().filter_map(part).collect())
        }
        _ => value.to_string().trim_matches(['{', ' ', '}']).into(),
    }
}

fn varied(scenario: &Scenario, cell: &Cell) -> Vec<Varied> {
    let mut varied = Vec::new();
    for (axis, values) in varied_values(scenario, cell).into_iter().enumerate() {
        varied.extend(values.iter().filter_map(|(path, value)| {
            let (label, value) =
                (cell.keys().label_of(path), in_words(cell.keys().at(path)?, value));
            Some(Varied { path: steps(path), label, value, axis })
        }));
    }
    varied
}

/// For each axis, the values that it sets in a cell.
pub(super) fn varied_values(scenario: &Scenario, cell: &Cell) -> Vec<Vec<(Path, Value)>> {
    let values = |(axis, &index): (&Axis, &usize)| {
        let mut set = Settings::new(cell.keys().clone().into());
        for column in &axis.columns {
            column.values[index].iter().for_each(|value| set.set(&column.path, value));
        }
        let paths = set.table().leaves().into_iter().map(|(path, _)| path);
        paths.filter_map(|path| cell.get(&path).map(|value| (path, value))).collect()
    };
    scenario.axes().iter().zip(&cell.indices).map(values).collect()
}

/// Calls `visit` with each key of a table that is there, but for tables, and with its path.
fn each_key(
    key: &Key,
    values: &ValueTable,
    path: &Path,
    visit: &mut impl FnMut(&Key, &ValueTable, Path),
) {
    let entries =
        key.entry().into_iter().flat_map(|entry| values.iter().map(move |it| (it.0, entry)));
    for (name, key) in key.keys().iter().map(|key| (&key.name, key)).chain(entries) {
        let path = path.join(name.clone());
        if key.is_table() {
            let inner = values.get(name).and_then(Value::as_table);
            each_key(key, inner.unwrap_or(&ValueTable::default()), &path, visit);
        } else {
            visit(key, values, path);
        }
    }
}

fn unused(keys: &Key, values: &ValueTable) -> Vec<Path> {
    let mut unused = Vec::new();
    each_key(keys, values, &Path::default(), &mut |key, table, path| {
        let has = |name| table.get(name).is_some();
        let is = |name, word: &str| table.get(name) == Some(&Value::Text(word.into()));
        let is_used = match &*key.name {
            name if has(name) => true,
            _ if key.same_as.is_some() => false,
            "ob" | "npc" => !is("kind", "weapon"),
            "bonus_dice" if has("kind") => has("ob"),
            "defence" | "foe" | "foe_defence" | "fight" => is("kind", "weapon"),
            "fight_chance" | "fight_outcome" => has("fight"),
            "perception" => is("strategy", "none"),
            "at_most" => has("per"),
            "per_steadfastness" => has("at"),
            // A successor takes command after the very first roll.
            "persona" | "doubled" => !path.steps().iter().any(|step| **step == *"successor"),
            _ => true,
        };
        unused.extend((!is_used).then_some(path));
    });
    unused
}

/// A blank count stands for whichever number makes the same battle, and a blank override of a war
/// for the army's own value.
fn worked_out(cell: &Cell) -> Vec<WorkedOut> {
    let (print, unused) = (cell.battle.fingerprint(), unused(cell.keys(), cell.settings()));
    let mut found = Vec::new();
    each_key(cell.keys(), cell.settings(), &Path::default(), &mut |key, table, path| {
        let Kind::Whole { min, max } = key.kind else { return };
        let is_same = |number: &Value| {
            let changed = cell.changed(|settings| settings.set(&path, number));
            changed.is_ok_and(|changed| changed.battle.fingerprint() == print)
        };
        let value = match path.steps() {
            _ if key.default.is_some() || table.get(&key.name).is_some() => None,
            [war, _, _, own @ ..] if **war == *"war" => {
                cell.get_known(&own.iter().cloned().collect())
            }
            // With unknowns there may be no one such number.
            _ if cell.battle.cases().is_some() => None,
            [side, ..]
                if Side::from_word(side).is_some() && max <= 40 && !unused.contains(&path) =>
            {
                (min..=max).map(Value::Whole).find(is_same)
            }
            _ => None,
        };
        found.extend(value.map(|value| WorkedOut { path: steps(&path), value: value.to_string() }));
    });
    found
}
