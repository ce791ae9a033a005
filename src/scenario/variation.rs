//! Trying other rules on a scenario that is loaded already, as `tune` does.

use super::diagnostic::{Diagnostic, Origin};
use super::range::Range;
use super::{Cell, Scenario, syntax};
use crate::setting::{Key, Problem, RawEntry, Settings, Value};
use crate::text::path::Path;
use crate::text::words::grouped;

/// The most values that one key may be tried at.
const MAX_VALUES: usize = 1000;
const FORM: &str = "write rules.refights=0..2 or rules.damage=successes,margin";

/// A key of the rules, with some values to try.
#[derive(Clone, Debug)]
pub(crate) struct Variation {
    pub(crate) path: Path,
    /// Numbers are in rising order. None comes twice.
    pub(crate) values: Vec<Value>,
}

impl Variation {
    /// Reads `PATH=LOW..HIGH`, `PATH=LOW..HIGH:STEP` or `PATH=A,B,C` with a scenario's keys.
    pub(crate) fn read(text: &str, scenario: &Scenario) -> Result<Self, Diagnostic> {
        let origin = Origin::new(format!("--vary {text}"), "");
        Self::read_plain(text, scenario).map_err(|problem| origin.report(problem))
    }

    fn read_plain(text: &str, scenario: &Scenario) -> Result<Self, Problem> {
        let (typed, listed) =
            Path::parse_assignment(text).map_err(|cause| Problem::new(cause).help(FORM))?;
        let (path, key) = scenario.find_path(&typed.to_string())?;
        let key = key.for_lone_value();
        if *path.steps()[0] != *"rules" || key.is_table() {
            return Err(Problem::new("this is not one value of the rules")
                .at(path)
                .help("vary a key such as rules.refights; `warodds solve` varies the armies"));
        }
        if scenario.is_overridden(&path) {
            let problem = Problem::new("--set gives this too, and would win over any edition");
            return Err(problem.at(path).help("remove one of the two"));
        }
        let drawn = scenario.grid.unknowns.iter().flat_map(|unknown| &unknown.axis.columns);
        let mut varied =
            scenario.grid.columns().chain(drawn).flat_map(|it| it.paths(scenario.keys()));
        if varied.any(|own| own == *scenario.keys().stored_at(&path)) {
            let problem =
                Problem::new("an axis or an unknown varies this too, and an edition would pin it");
            return Err(problem.at(path).help("remove one of the two"));
        }
        let mut values: Vec<Value> = Vec::new();
        for item in listed.split(',') {
            let more = read_item(item, key).map_err(|problem| problem.at(path.clone()))?;
            for value in more {
                if !values.contains(&value) {
                    values.push(value);
                }
            }
            check_count(values.len() as u128)?;
        }
        let number = |value: &Value| value.as_number().unwrap_or(f64::INFINITY);
        values.sort_by(|a, b| number(a).total_cmp(&number(b)));
        Ok(Self { path, values })
    }
}

/// One value, or a range with both its ends.
fn read_item(item: &str, key: &Key) -> Result<Vec<Value>, Problem> {
    let read = |text: &str| key.read(&syntax::loose_value(text));
    let Some((low, rest)) = item.split_once("..") else { return Ok(vec![read(item)?]) };
    let (high, step) = rest.split_once(':').map_or((rest, None), |(high, step)| (high, Some(step)));
    let ends = [read(low)?, read(high)?];
    let default_step = match ends {
        [ref low, ref high] if low.as_number() > high.as_number() => {
            return Err(Problem::new("this range runs backwards").help("write the lower end first"));
        }
        [Value::Number(low), Value::Number(high)] => round_step(high - low),
        _ => 1.0,
    };
    let step = step.map_or(default_step.to_string(), String::from);
    let entry = |(key, text): (&str, &str)| RawEntry {
        key: key.into(),
        span: 0..0,
        value: syntax::loose_value(text),
    };
    let range = Range::read(&[("from", low), ("to", high), ("step", &step)].map(entry), &key.kind)?;
    check_count(range.len())?;
    Ok(range.values().chain([read(high)?]).collect())
}

/// A step of 1, 2 or 5 times a power of ten that divides a span in about ten, and is at most 1.
fn round_step(span: f64) -> f64 {
    const STEPS: [f64; 9] = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5];
    STEPS.into_iter().find(|step| step * 10.001 >= span).unwrap_or(1.0)
}

fn check_count(values: u128) -> Result<(), Problem> {
    if values <= MAX_VALUES as u128 {
        return Ok(());
    }
    let cause = format!("more values than the limit of {}", grouped(MAX_VALUES as u64));
    Err(Problem::new(cause).help("give a larger step, as in 0..1:0.05"))
}

/// A scenario with some values of its rules changed, which its grid must leave alone.
#[derive(Debug)]
pub(crate) struct Retuned<'a> {
    scenario: &'a Scenario,
    settings: Settings,
}

impl Scenario {
    pub(crate) fn retuned<'v>(
        &self,
        rules: impl Iterator<Item = (&'v Path, &'v Value)>,
    ) -> Retuned<'_> {
        let mut settings = self.settings.clone();
        rules.for_each(|(path, value)| settings.set(path, value));
        Retuned { scenario: self, settings }
    }

    /// The values that `--set` gave, outside the grid.
    pub(crate) fn overrides(&self) -> impl Iterator<Item = (Path, Value)> {
        self.settings().leaves().into_iter().filter(|(path, _)| self.is_overridden(path))
    }

    fn is_overridden(&self, path: &Path) -> bool {
        let origin = self.sources.origins.get(&*self.keys().stored_at(path));
        origin.is_some_and(|origin| origin.source.text.is_empty())
    }

    /// The value in force at a path, outside the grid.
    pub(crate) fn get(&self, path: &Path) -> Option<Value> {
        self.settings.get(path)
    }
}

impl Retuned<'_> {
    /// Builds and checks one cell alone.
    pub(crate) fn cell(&self, index: usize) -> Result<Cell, Problem> {
        let Scenario { game, grid, .. } = self.scenario;
        let (indices, mut settings) = (grid.indices(index), self.settings.clone());
        grid.apply(&indices, &mut settings);
        Cell::new(*game, grid.clone(), settings, index, indices)
    }

    /// Checks every cell, as loading does.
    pub(crate) fn into_scenario(self) -> Result<Scenario, Diagnostic> {
        let mut scenario = Scenario { settings: self.settings, ..self.scenario.clone() };
        scenario.check().map(|()| scenario)
    }
}
