//! How far each switchable reading of the rules moves the results.

use std::collections::HashMap;

use super::finding::{Finding, FindingFigures, Remedy};
use super::probe::Examiner;
use crate::games::Edit;
use crate::metric::{Difference, Estimate};
use crate::scenario::Cell;
use crate::setting::{Key, Kind, Role, Value};
use crate::text::path::Path;

/// One reading in place of that in force.
#[derive(Debug)]
pub(super) struct Switch {
    pub(super) path: Path,
    pub(super) from: Value,
    pub(super) to: Value,
}

impl Switch {
    pub(super) fn all(cell: &Cell) -> Vec<Self> {
        let mut switches = Vec::new();
        for (path, key) in declared(cell.keys(), &Path::default()) {
            let Some(from) = cell.get(&path) else { continue };
            let switch = |to| Self { path: path.clone(), from: from.clone(), to };
            switches.extend(alternatives(key, &from).into_iter().map(switch));
        }
        switches
    }

    pub(super) fn edit(&self) -> Edit {
        Edit { path: self.path.clone(), value: Some(self.to.clone()) }
    }

    /// A grid may hold both readings, and the way back is no second finding.
    pub(super) fn topic(&self) -> String {
        let mut pair = [self.from.to_string(), self.to.to_string()];
        pair.sort();
        format!("{} {pair:?}", self.path)
    }

    /// The `finding` of the metric that moves most, if any really does.
    pub(super) fn measure(
        &self,
        examiner: Examiner,
        finding: impl Fn(FindingFigures) -> Finding,
    ) -> Option<Finding> {
        let (cell, switched) = (examiner.cell, examiner.cell.edited(&[self.edit()]).ok()?);
        if cell.battle.fingerprint() == switched.battle.fingerprint() {
            return None;
        }
        let [before, after] = [cell.clone(), switched].map(|cell| examiner.evaluator.odds(cell));
        let [was, is] = [&before, &after].map(|odds| odds.rows().collect::<HashMap<_, _>>());
        // A reading changes no names, so a metric that one side lacks is a score that cannot occur.
        let moves = before.rows().chain(after.rows()).map(|(metric, _)| {
            let [before, after] =
                [&was, &is].map(|odds| odds.get(metric).copied().unwrap_or(Estimate::exact(0.0)));
            examiner.compare(Some(metric.clone()), before, after)
        });
        let most = moves
            .clone()
            .reduce(FindingFigures::larger)
            .filter(|most| most.difference().is_real())?;
        let wins = cell.win_metrics().0.map(Some);
        let wins =
            moves.filter(|figures| wins.contains(&figures.metric)).reduce(FindingFigures::larger);
        let size = |moved: Difference| Difference { change: moved.change.abs(), ..moved };
        let remedy = Some(Remedy { edit: self.edit(), clears: false });
        Some(Finding { wins: wins.map(|wins| size(wins.difference())), remedy, ..finding(most) })
    }
}

/// Every reading under `key`, which lies at `path`.
pub(super) fn declared<'a>(key: &'a Key, path: &Path) -> Vec<(Path, &'a Key)> {
    if key.role == Role::Reading {
        return vec![(path.clone(), key)];
    }
    key.keys().iter().flat_map(|child| declared(child, &path.join(child.name.clone()))).collect()
}

/// The other values of a flag or a word. A number has no end of them: its default, or else one more.
pub(super) fn alternatives(key: &Key, held: &Value) -> Vec<Value> {
    let mut values = match (&key.kind, &key.default) {
        (Kind::Flag, _) => vec![Value::Flag(false), Value::Flag(true)],
        (Kind::Word(words) | Kind::WordOrChance(words), usual) => {
            let chance = usual.iter().filter(|usual| usual.as_number().is_some()).cloned();
            chance.chain(words.iter().cloned().map(Value::Text)).collect()
        }
        (_, Some(Value::Number(usual))) if *held == Value::Number(*usual) => {
            vec![Value::Number(usual + 1.0)]
        }
        (_, usual) => usual.iter().cloned().collect(),
    };
    values.retain(|value| value != held);
    values
}
