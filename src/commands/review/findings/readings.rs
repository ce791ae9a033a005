//! How far each switchable reading of the rules moves the results.

use std::collections::HashMap;

use super::finding::{Fault, Figures, Finding, Sighting, Topic};
use super::inspector::Inspector;
use crate::metric::{Difference, Estimate};
use crate::scenario::Cell;
use crate::setting::{Key, Kind, Role, Value};
use crate::text::path::Path;

/// Every reading under `key`, which lies at `path`.
pub(super) fn declared<'a>(key: &'a Key, path: &Path) -> Vec<(Path, &'a Key)> {
    if key.role == Role::Reading {
        return vec![(path.clone(), key)];
    }
    key.keys().iter().flat_map(|child| declared(child, &path.join(child.name.clone()))).collect()
}

/// The other readings to try. A number has no end of them: its default, or else one more.
fn alternatives(key: &Key, held: &Value) -> Vec<Value> {
    let mut values = match (&key.kind, &key.default) {
        (Kind::Flag, _) => vec![Value::Flag(false), Value::Flag(true)],
        (Kind::Word(words), _) => words.iter().cloned().map(Value::Text).collect(),
        (_, Some(Value::Number(usual))) if *held == Value::Number(*usual) => {
            vec![Value::Number(usual + 1.0)]
        }
        (_, usual) => usual.iter().cloned().collect(),
    };
    values.retain(|value| value != held);
    values
}

impl Inspector<'_> {
    pub(super) fn readings(&self) -> Vec<(Topic, Sighting)> {
        let mut sightings = Vec::new();
        for (path, key) in declared(self.cell.keys(), &Path::default()) {
            let Some(held) = self.cell.get(&path) else { continue };
            for other in alternatives(key, &held) {
                let switched = self.cell.changed(|settings| settings.set(&path, &other));
                let Some((figures, wins)) = switched.ok().and_then(|cell| self.moved_most(&cell))
                else {
                    continue;
                };
                // A grid may hold both readings, and the way back is no second finding.
                let mut pair = [held.to_string(), other.to_string()];
                let subject = pair.join(" to ");
                pair.sort();
                let finding = Finding::new(Fault::Reading, subject, path.clone(), figures);
                let topic = (Fault::Reading, format!("{path} {pair:?}"));
                sightings.push((topic, Sighting::Proof(Finding { wins, ..finding })));
            }
        }
        sightings
    }

    /// The metric that moves most, if any really does, and the farthest that win odds move.
    fn moved_most(&self, switched: &Cell) -> Option<(Figures, Option<Difference>)> {
        let [before, after] = [self.cell, switched].map(|cell| {
            let odds = self.evaluator.odds(cell.clone());
            Vec::from_iter(odds.rows().map(|(metric, estimate)| (metric.clone(), estimate)))
        });
        let [was, is] =
            [&before, &after].map(|rows| rows.iter().cloned().collect::<HashMap<_, _>>());
        let is_same = self.cell.battle.fingerprint() == switched.battle.fingerprint();
        // A reading changes no names, so a metric that one side lacks is a score that cannot occur.
        let moves = before.iter().chain(&after).filter(|_| !is_same).map(|(metric, _)| {
            let [before, after] =
                [&was, &is].map(|odds| odds.get(metric).copied().unwrap_or(Estimate::exact(0.0)));
            self.compare(Some(metric.clone()), before, after)
        });
        let larger = |mut kept: Figures, next: Figures| {
            kept.keep_larger(&next);
            kept
        };
        let most = moves.clone().reduce(larger).filter(|most| most.difference().is_real())?;
        let wins = self.cell.win_metrics().0.map(Some);
        let wins = moves.filter(|figures| wins.contains(&figures.metric)).reduce(larger);
        let size = |moved: Difference| Difference { change: moved.change.abs(), ..moved };
        Some((most, wins.map(|wins| size(wins.difference()))))
    }
}
