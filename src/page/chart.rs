//! The odds as one control varies.

use serde::Serialize;

use super::api::Request;
use super::budget::Work;
use super::edit::Change;
use super::inspect::in_words;
use super::message::{Refusal, path_of};
use crate::dice::Ability;
use crate::engine::Evaluator;
use crate::games::Edit;
use crate::metric::Side;
use crate::render::method;
use crate::render::outlook::Contest;
use crate::scenario::Cell;
use crate::setting::{Key, Kind, Problem, Role, Value};
use crate::text::path::Path;
use crate::text::words::Word;

/// The numbers that are tried on each side of the present one.
const REACH: i64 = 5;
/// Of an army to its enemy, in quarters: each ratio at which the dice may change, and between them.
const TROOP_QUARTERS: [i64; 9] = [1, 2, 3, 4, 5, 6, 8, 12, 16];
/// For armies that are only known to be equal.
const USUAL_TROOPS: i64 = 1000;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Charted {
    title: String,
    /// The attacker's name, then the defender's.
    sides: [String; 2],
    points: Vec<SweepRow>,
    method: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SweepRow {
    label: String,
    /// Who wins in the end: the war, if there is one.
    odds: Contest,
    is_current: bool,
    /// What gives the control this value.
    changes: Vec<Change>,
}

pub(super) fn can_vary(key: &Key) -> bool {
    let is_number =
        matches!(key.kind, Kind::Whole { .. } | Kind::Count { .. } | Kind::Weighted { .. });
    let is_fraction =
        matches!(key.kind, Kind::Number { .. } | Kind::Chance | Kind::WordOrChance(_));
    let is_choice = matches!(key.kind, Kind::Flag | Kind::Word(_) | Kind::Ability);
    key.role != Role::Caption && (is_number || is_fraction || is_choice)
}

pub(super) fn chart(request: &Request, work: &Work) -> Result<Charted, Refusal> {
    let (scenario, cell) = request.draft.load(work)?;
    let path = path_of(&request.path);
    let key = cell.keys().at(&path).filter(|key| can_vary(key));
    let key = key.ok_or_else(|| Problem::new("the odds cannot be charted along this"))?;
    let (now, (values, beside)) = (cell.get(&path), values_to_try(key, &path, &cell));
    let cells: Vec<_> = values
        .into_iter()
        .filter_map(|value| {
            let edit = Edit { path: path.clone(), value: Some(value.clone()) };
            let edits: Vec<_> = [edit].into_iter().chain(beside.clone()).collect();
            Some((value, cell.edited(&edits).ok()?, edits))
        })
        .collect();
    let (_, dearest, _) = cells.last().ok_or_else(|| {
        Problem::new("no value of this fits the battle as it stands").help("choose another")
    })?;
    let sweep = |evaluator: &Evaluator| {
        let point = |(value, changed, edits): &(Value, Cell, Vec<Edit>)| {
            let odds = evaluator.odds(changed.clone());
            SweepRow {
                label: in_words(key, value),
                odds: Contest::in_the_end(&|metric| odds.estimate(metric)),
                is_current: now.as_ref() == Some(value),
                changes: Change::all(edits, cell.keys()),
            }
        };
        Charted {
            title: cell.keys().label_of(&path),
            sides: cell.battle.sheets().0.map(|sheet| sheet.name),
            points: cells.iter().map(point).collect(),
            method: method::of_odds(&evaluator.odds(dearest.clone())),
        }
    };
    Ok(work.evaluate(&scenario, (dearest, cells.len()), sweep)?)
}

/// The values, and any edit that they all need beside them.
fn values_to_try(key: &Key, path: &Path, cell: &Cell) -> (Vec<Value>, Option<Edit>) {
    let now = cell.get(path);
    let whole =
        |value: Option<&Value>| value.and_then(Value::as_number).map(|number| number as i64);
    let around = |min: i64, max: i64| {
        let middle = whole(now.as_ref()).unwrap_or(0);
        let first = (middle - REACH).min(max - 2 * REACH).max(min);
        (first..=max.min(first + 2 * REACH)).map(Value::Whole).collect()
    };
    let tenths = |min: f64, max: f64| {
        (0..=10)
            .map(move |n| ((min + (max - min) * f64::from(n) / 10.0) * 100.0).round() / 100.0)
            .filter(move |number| *number <= max)
            .map(Value::Number)
    };
    let words = |words: &[_]| Vec::from_iter(words.iter().cloned().map(Value::Text));
    let values = match (&key.kind, path.steps()) {
        (_, [.., side, name]) if **name == *"troops" => {
            let enemy = Side::from_word(side).map_or("", |side| side.enemy().word());
            let enemy = Path::of(&[enemy, "troops"]);
            let given = whole(cell.get(&enemy).as_ref());
            let troops =
                TROOP_QUARTERS.map(|quarters| given.unwrap_or(USUAL_TROOPS) * quarters / 4);
            let mut troops: Vec<_> = troops.into_iter().chain(whole(now.as_ref())).collect();
            troops.retain(|troops| (1..=1_000_000_000).contains(troops));
            troops.sort_unstable();
            troops.dedup();
            let equal = Edit { path: enemy, value: Some(Value::Whole(USUAL_TROOPS)) };
            return (
                troops.into_iter().map(Value::Whole).collect(),
                given.is_none().then_some(equal),
            );
        }
        (&(Kind::Whole { min, max } | Kind::Weighted { min, max }), _) => around(min, max),
        (&Kind::Count { max }, _) => around(0, max),
        (&Kind::Number { min, max }, _) => tenths(min, max).collect(),
        (Kind::Chance, _) => tenths(0.0, 1.0).collect(),
        (Kind::WordOrChance(known), _) => {
            words(known).into_iter().chain(tenths(0.0, 1.0)).collect()
        }
        (Kind::Word(known), _) => words(known),
        (Kind::Ability, _) => {
            let held = if let Some(Value::Ability(held)) = now { held } else { Ability::black(1) };
            let abilities =
                (1..=Ability::MAX_EXPONENT).map(|exponent| Ability { exponent, ..held });
            abilities.map(Value::Ability).collect()
        }
        _ => [false, true].map(Value::Flag).into(),
    };
    (values, None)
}
