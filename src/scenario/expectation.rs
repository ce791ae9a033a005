//! `[[expect]]`: bounds on a metric that a designer wants to keep.

use super::diagnostic::{Diagnostic, Origin};
use super::metric_names::{parse_chance_or_mean, parse_given};
use super::place::Place;
use super::{Cell, Overlay, Scenario};
use crate::metric::Metric;
use crate::setting::{Kind, Problem, Raw, RawEntry, Value};
use crate::text::path::{Path, Quoted};
use crate::text::spelling;
use crate::text::words::{Word, words};

const KEYS: [&str; 9] = ["metric", "where", "min", "max", "name", "over", "given", "set", "minus"];

words! {
    /// What the bounds are on, where an expectation is about many cells.
    Over {
        Each = "each",
        Mean = "mean",
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    /// What reports call it, if the scenario says.
    pub(crate) name: Option<String>,
    pub(crate) metric: Metric,
    /// It holds for the cells that have, at each of these paths, one of its values.
    pub(crate) conditions: Vec<(Path, Vec<Value>)>,
    pub(crate) over: Over,
    /// A result, if the value is the one given that.
    pub(crate) given: Option<Metric>,
    /// Laid over each cell before its chance is taken.
    pub(crate) set: Overlay,
    /// Laid over each cell in the place of `set`, for a chance to take off the first.
    pub(crate) minus: Option<Overlay>,
    pub(crate) min: Option<f64>,
    pub(crate) max: Option<f64>,
    origin: Origin,
}

impl Expectation {
    pub(crate) fn applies_to(&self, cell: &Cell) -> bool {
        self.conditions
            .iter()
            .all(|(path, values)| values.iter().any(|value| cell.has(path, value)))
    }

    /// Its bounds, lowest first. One that it does not give is infinite.
    pub(crate) fn range(&self) -> [f64; 2] {
        [self.min.unwrap_or(f64::NEG_INFINITY), self.max.unwrap_or(f64::INFINITY)]
    }

    /// Its `where`, such as `attacker.dragons = 1 or 2`; empty if it has none.
    pub(crate) fn scope(&self) -> String {
        self.scope_in_words(Path::to_string)
    }

    /// As [`Self::scope`], where `name` says what to call each path.
    pub(crate) fn scope_in_words(&self, name: impl Fn(&Path) -> String) -> String {
        let condition = |(path, values): &(Path, Vec<Value>)| {
            let values: Vec<_> = values.iter().map(Value::to_string).collect();
            format!("{} = {}", name(path), values.join(" or "))
        };
        self.conditions.iter().map(condition).collect::<Vec<_>>().join(", ")
    }

    /// The lines of its `[[expect]]`.
    pub(super) fn to_toml(&self) -> impl Iterator<Item = String> {
        let condition = |(path, values): &(Path, Vec<Value>)| match &values[..] {
            [value] => value.assigned_to(&path.to_string()),
            values => {
                let values: Vec<_> = values.iter().map(Value::to_toml).collect();
                format!("{} = [{}]", Quoted(&path.to_string()), values.join(", "))
            }
        };
        let conditions: Vec<_> = self.conditions.iter().map(condition).collect();
        let quoted = |text: &str| Quoted(text).to_string();
        let number = |bound: f64| Value::Number(bound).to_toml();
        let entries = [
            ("name", self.name.as_deref().map(quoted)),
            ("metric", Some(quoted(&self.metric.to_string()))),
            ("given", self.given.as_ref().map(|win| quoted(&win.to_string()))),
            ("where", (!conditions.is_empty()).then(|| format!("{{ {} }}", conditions.join(", ")))),
            ("set", (!self.set.is_empty()).then(|| self.set.to_toml())),
            ("minus", self.minus.as_ref().map(Overlay::to_toml)),
            ("over", (self.over != Over::Each).then(|| quoted(self.over.word()))),
            ("min", self.min.map(number)),
            ("max", self.max.map(number)),
        ];
        entries.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?)))
    }

    /// As [`Self::report`], for a cell that `set` or `minus` makes illegal.
    pub(crate) fn report_in(
        &self,
        scenario: &Scenario,
        cell: usize,
        mut problem: Problem,
    ) -> Diagnostic {
        problem.cause = format!("with this target's `set` or `minus`, {}", problem.cause);
        self.report(problem).in_cell(scenario.describe(cell))
    }

    /// Points a problem at this expectation's place in its file.
    pub(crate) fn report(&self, problem: Problem) -> Diagnostic {
        self.origin.report(problem)
    }

    pub(super) fn read(root: &Place, raw: &Raw, origin: &Origin) -> Result<Self, Diagnostic> {
        let Raw::Table(entries) = raw else {
            let problem = fault(format!("{raw} is not a table"));
            return Err(origin.report(problem.help("start each one with [[expect]]")));
        };
        let mut parts = [const { None }; KEYS.len()];
        for RawEntry { key, span, value } in entries {
            let place = spelling::find(key, KEYS.into_iter())
                .filter(|&place| parts[place].is_none())
                .ok_or_else(|| {
                    let problem =
                        fault(format!("unknown or repeated key {}", spelling::excerpt(key)));
                    origin
                        .at(span)
                        .report(problem.help(spelling::suggestion(key, KEYS.into_iter())))
                })?;
            parts[place] = Some((value, origin.at(span)));
        }
        let [metric, filter, min, max, name, over, given, set, minus] = parts;
        let read = |part: &Option<(&Raw, Origin)>, kind: Kind| {
            part.as_ref()
                .map(|(raw, origin)| kind.read(raw).map_err(|problem| origin.report(problem)))
                .transpose()
        };
        let overlay = |part: &Option<(&Raw, Origin)>| {
            part.as_ref().map(|(raw, origin)| Overlay::read(root, raw, origin)).transpose()
        };
        let (set, minus) = (overlay(&set)?.unwrap_or_default(), overlay(&minus)?);
        let refuse = |cause: &str, help: &str| Err(origin.report(fault(cause.into()).help(help)));
        let (Some(text), Some((_, metric_origin))) = (read(&metric, Kind::Text)?, &metric) else {
            return refuse("this names no metric", "add one, such as metric = \"attacker.win\"");
        };
        let metric = parse_chance_or_mean(&text.to_string())
            .map_err(|problem| metric_origin.report(problem))?;
        let bound = |part| {
            let kind = match minus {
                _ if metric.is_mean() => Kind::Number { min: f64::MIN, max: f64::MAX },
                Some(_) => Kind::Number { min: -1.0, max: 1.0 },
                None => Kind::Chance,
            };
            Ok::<_, Diagnostic>(read(part, kind)?.and_then(|bound| bound.as_number()))
        };
        let (min, max) = (bound(&min)?, bound(&max)?);
        match (min, max) {
            (None, None) => return refuse("this has no bound", "give `min`, `max` or both"),
            (Some(min), Some(max)) if min > max => {
                return refuse("`min` is above `max`", "swap them");
            }
            _ if minus.as_ref() == Some(&set) => {
                return refuse(
                    "this takes a chance from itself",
                    "give `set` and `minus` different values",
                );
            }
            _ => {}
        }
        let mut conditions = Vec::new();
        if let Some((filter, origin)) = filter {
            read_conditions(root, filter, &origin, &mut conditions)?;
        }
        let name = read(&name, Kind::Text)?.map(|name| name.to_string());
        let over = read(&over, Kind::Word(Kind::words(Over::WORDS)))?;
        let over = over.and_then(|word| Over::from_word(&word.to_string())).unwrap_or(Over::Each);
        let win = read(&given, Kind::Text)?.zip(given).map(|(text, (_, origin))| {
            parse_given(&text.to_string(), std::slice::from_ref(&metric))
                .map_err(|problem| origin.report(problem.at(Path::of(&["expect"]))))
        });
        let (given, origin) = (win.transpose()?, metric_origin.clone());
        Ok(Self { name, metric, conditions, over, given, set, minus, min, max, origin })
    }
}

pub(super) fn fault(cause: String) -> Problem {
    Problem::new(cause).at(Path::of(&["expect"]))
}

fn read_conditions(
    place: &Place,
    raw: &Raw,
    origin: &Origin,
    conditions: &mut Vec<(Path, Vec<Value>)>,
) -> Result<(), Diagnostic> {
    let takes_lists = place.key.kind.takes_lists();
    let values = match raw {
        Raw::Table(entries) if place.key.is_table() => {
            return entries.iter().try_for_each(|RawEntry { key, span, value }| {
                let origin = origin.at(span);
                let place = place.enter(key).map_err(|problem| origin.report(problem))?;
                read_conditions(&place, value, &origin, conditions)
            });
        }
        _ if place.key.for_lone_value().is_table() => {
            let problem = fault(format!("`where` needs a table of values, not {raw}"));
            return Err(origin.report(
                problem.help("write where = { \"defender.fortification\" = \"castle\" }"),
            ));
        }
        Raw::List(items) if !takes_lists => items
            .iter()
            .map(|(span, item)| place.value(item, &origin.at(span)))
            .collect::<Result<_, _>>()?,
        single => vec![place.value(single, origin)?],
    };
    conditions.push((place.path.clone(), values));
    Ok(())
}
