//! The odds as one control varies.

use serde::Serialize;

use super::api::Request;
use super::budget::Work;
use super::edit::Change;
use super::inspect::in_words;
use super::message::{Refusal, path_of};
use crate::analysis::Domain;
use crate::engine::Evaluator;
use crate::render::method;
use crate::render::outlook::Contest;
use crate::scenario::Cell;
use crate::setting::{Key, Kind, Problem, Role, Value};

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
    let now = cell.get_known(&path);
    // Each row makes an unknown known.
    let is_drawn = cell.battle.unknowns().iter().any(|it| it.axis.path() == Some(&path));
    let cell = match cell.get(&path).filter(|_| is_drawn) {
        Some(likeliest) => cell.changed(|settings| settings.set(&path, &likeliest))?,
        None => cell.clone(),
    };
    let domain = Domain::new(&cell, &path, key)?;
    let legal = |value: Value| Some((domain.with(&value).ok()?, value));
    let cells: Vec<_> = domain.glance().into_iter().filter_map(legal).collect();
    let (dearest, _) = cells.last().ok_or_else(|| {
        Problem::new("no value of this fits the battle as it stands").help("choose another")
    })?;
    let sweep = |evaluator: &Evaluator| {
        let point = |(changed, value): &(Cell, Value)| {
            let odds = evaluator.odds(changed.clone());
            SweepRow {
                label: in_words(key, value),
                odds: Contest::in_the_end(&|metric| odds.estimate(metric)),
                is_current: now.as_ref() == Some(value),
                changes: Change::all(&domain.edits(value), cell.keys()),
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
