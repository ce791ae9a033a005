//! The keys that `--vary` names, and what each candidate of a search makes of them.

use std::collections::BTreeMap;

use super::Reload;
use super::search::{Candidate, Space};
use crate::analysis::Subject;
use crate::scenario::{Diagnostic, GAMES, Retuned, Scenario, Variation};
use crate::setting::{Problem, Value};
use crate::text::path::Path;

const MAX_KEYS: usize = 32;
/// The size of a change by one step, or of one that has no steps, such as to another word.
const STEP: f64 = 1000.0;

/// Keys of one system's rules. Scenarios of the other are left as they are.
#[derive(Debug)]
pub(super) struct VariedKeys {
    pub(super) system: &'static str,
    pub(super) keys: Vec<VariedKey>,
}

#[derive(Debug)]
pub(super) struct VariedKey {
    /// As it was typed, in its fixed spelling.
    pub(super) path: Path,
    /// The one path to its value, for a value that has two names.
    pub(super) stored_at: Path,
    pub(super) label: String,
    /// Each different value that the scenarios have now; `None` where it is not set.
    pub(super) now: Vec<Option<Value>>,
    /// The values to try, less one that every scenario has already.
    values: Vec<Value>,
    /// What counts as one step: 1, or the least gap between two of its values if that is less.
    step: f64,
}

impl VariedKeys {
    /// Reads each `--vary`, for the first system among the scenarios that has all their keys.
    pub(super) fn read(texts: &[String], scenarios: &[&Scenario]) -> Result<Self, Diagnostic> {
        if texts.len() > MAX_KEYS {
            let cause = format!("{} keys to vary are past the limit of {MAX_KEYS}", texts.len());
            return Err(Problem::new(cause).help("vary fewer at a time").into());
        }
        let read_for = |system: &'static str| {
            let own: Vec<_> =
                scenarios.iter().copied().filter(|one| one.game().system() == system).collect();
            let keys = texts.iter().map(|text| VariedKey::read(text, &own));
            Ok(Self { system, keys: keys.collect::<Result<_, Diagnostic>>()? })
        };
        let mut systems: Vec<_> = GAMES.iter().map(|game| game.system()).collect();
        let first_use =
            |system: &str| scenarios.iter().position(|one| one.game().system() == system);
        systems.retain(|system| first_use(system).is_some());
        systems.sort_by_key(|system| first_use(system));
        let varied = first_success(systems.into_iter().map(read_for))?;
        for (index, key) in varied.keys.iter().enumerate() {
            if varied.keys[..index].iter().any(|earlier| earlier.stored_at == key.stored_at) {
                let problem = Problem::new("--vary names this twice").at(key.path.clone());
                return Err(problem.help("list all its values in one --vary").into());
            }
        }
        Ok(varied)
    }

    pub(super) fn applies_to(&self, scenario: &Scenario) -> bool {
        scenario.game().system() == self.system
    }

    /// An edition declares its rules in every scenario of its system, so one that lacks a varied
    /// rule of the user's own is loaded again, with that rule's defaults.
    pub(super) fn declare_in(
        &self,
        subject: &Subject,
        reload: Reload,
    ) -> Result<Subject, Diagnostic> {
        let lacks = |scenario: &Scenario, key: &VariedKey| scenario.keys().at(&key.path).is_none();
        let lacking: Vec<_> =
            self.keys.iter().filter(|key| lacks(&subject.scenario, key)).collect();
        if lacking.is_empty() || !self.applies_to(&subject.scenario) {
            return Ok(subject.clone());
        }
        let row = |key: &&VariedKey| Path::from_iter(key.path.steps().iter().take(3).cloned());
        let declarations = lacking.iter().map(|key| format!("{}={{}}", row(key)));
        let scenario = reload(subject, &declarations.collect::<Vec<_>>())?;
        match lacking.iter().find(|key| lacks(&scenario, key)) {
            None => Ok(Subject { scenario, ..subject.clone() }),
            Some(key) => Err(scenario.report(
                Problem::new(format!("this scenario spells {} in another way", row(key)))
                    .help("give a rule the same key in every file"),
            )),
        }
    }

    pub(super) fn space(&self) -> Space {
        let sizes = |key: &VariedKey| key.values.iter().map(|value| key.size(value)).collect();
        let mut families: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, key) in self.keys.iter().enumerate() {
            families.entry(key.stored_at.steps().last()).or_default().push(index);
        }
        let families = families.into_values().filter(|keys| keys.len() > 1).collect();
        Space::new(self.keys.iter().map(sizes).collect()).with_families(families)
    }

    /// Each key that a candidate changes, by its index and itself, with its new value.
    pub(super) fn changes<'a>(
        &'a self,
        candidate: &Candidate,
    ) -> impl Iterator<Item = (usize, &'a VariedKey, &'a Value)> {
        candidate
            .changes()
            .map(|(index, n)| (index, &self.keys[index], &self.keys[index].values[n]))
    }

    pub(super) fn retune<'a>(&self, scenario: &'a Scenario, candidate: &Candidate) -> Retuned<'a> {
        let changes = self.changes(candidate).filter(|_| self.applies_to(scenario));
        scenario.retuned(changes.map(|(_, key, value)| (&key.stored_at, value)))
    }
}

impl VariedKey {
    /// A rule of the user's own may be declared in only some of the scenarios.
    fn read(text: &str, scenarios: &[&Scenario]) -> Result<Self, Diagnostic> {
        let read = |&scenario: &&'_ Scenario| {
            let (variation, keys) = (Variation::read(text, scenario)?, scenario.keys());
            Ok((
                keys.label_of(&variation.path),
                keys.stored_at(&variation.path).into_owned(),
                variation,
            ))
        };
        let (label, stored_at, Variation { path, mut values }) =
            first_success(scenarios.iter().map(read))?;
        let numbers: Vec<_> = values.iter().filter_map(Value::as_number).collect();
        let step = numbers.windows(2).map(|pair| pair[1] - pair[0]).fold(1.0, f64::min);
        let mut now = Vec::new();
        for scenario in scenarios.iter().filter(|one| one.keys().at(&path).is_some()) {
            let value = scenario.get(&path);
            if !now.contains(&value) {
                now.push(value);
            }
        }
        if let [Some(everywhere)] = &now[..] {
            values.retain(|value| value != everywhere);
        }
        Ok(Self { path, stored_at, label, now, values, step })
    }

    /// The farthest that `value` is from what any scenario has now.
    fn size(&self, value: &Value) -> u64 {
        let steps = |now: &Option<Value>| {
            let numbers = now.as_ref().and_then(Value::as_number).zip(value.as_number());
            numbers.map_or(1.0, |(now, new)| (new - now).abs() / self.step)
        };
        (self.now.iter().map(steps).fold(0.0, f64::max) * STEP).round().min(1e15) as u64
    }

    /// Such as "3", "not set" or "2 or 3".
    pub(super) fn now_in_words(&self) -> String {
        let word = |now: &Option<Value>| now.as_ref().map_or("not set".into(), Value::to_string);
        self.now.iter().map(word).collect::<Vec<_>>().join(" or ")
    }
}

/// The first success, or else the first failure, of at least one attempt.
fn first_success<T>(
    mut attempts: impl Iterator<Item = Result<T, Diagnostic>>,
) -> Result<T, Diagnostic> {
    let first = attempts.next().expect("there is a scenario");
    first.or_else(|error| attempts.flatten().next().ok_or(error))
}
