//! `[[expect]]`: bounds on a metric that a designer wants to keep.

use super::Cell;
use super::diagnostic::{Diagnostic, Origin};
use super::place::Place;
use crate::metric::Metric;
use crate::setting::{Entry, Kind, Problem, Raw, Value};
use crate::text::path::Path;
use crate::text::spelling;

const KEYS: [&str; 5] = ["metric", "where", "min", "max", "name"];

#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    /// What reports call it, if the scenario says.
    pub(crate) name: Option<String>,
    pub(crate) metric: Metric,
    /// It holds for the cells that have, at each of these paths, one of its values.
    pub(crate) conditions: Vec<(Path, Vec<Value>)>,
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

    /// Its `where` in words, such as `attacker.dragons = 1 or 2`; empty if it has none.
    pub(crate) fn scope(&self) -> String {
        let condition = |(path, values): &(Path, Vec<Value>)| {
            let values: Vec<_> = values.iter().map(Value::to_string).collect();
            format!("{path} = {}", values.join(" or "))
        };
        self.conditions.iter().map(condition).collect::<Vec<_>>().join(", ")
    }

    /// Points a problem at this expectation's place in its file.
    pub(crate) fn report(&self, problem: Problem) -> Diagnostic {
        self.origin.report(problem)
    }

    pub(super) fn read_all(
        root: &Place,
        raw: &Raw,
        origin: &Origin,
    ) -> Result<Vec<Self>, Diagnostic> {
        let read = |raw: &Raw, origin: Origin| match raw {
            Raw::Table(entries) => Self::read(root, entries, origin),
            _ => Err(origin.report(
                fault(format!("{raw} is not a table")).help("start each one with [[expect]]"),
            )),
        };
        match raw {
            Raw::List(items) => {
                Diagnostic::collect(items.iter().map(|(span, item)| read(item, origin.at(span))))
            }
            single => Ok(vec![read(single, origin.clone())?]),
        }
    }

    fn read(root: &Place, entries: &[Entry], origin: Origin) -> Result<Self, Diagnostic> {
        let mut parts = [const { None }; KEYS.len()];
        for Entry { key, span, value } in entries {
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
        let [metric, filter, min, max, name] = parts;
        let read = |part: &Option<(&Raw, Origin)>, kind: Kind| {
            part.as_ref()
                .map(|(raw, origin)| kind.read(raw).map_err(|problem| origin.report(problem)))
                .transpose()
        };
        let bound = |part| {
            Ok::<_, Diagnostic>(read(part, Kind::Chance)?.and_then(|bound| bound.as_number()))
        };
        let (min, max) = (bound(&min)?, bound(&max)?);
        let refuse = |cause: &str, help: &str| Err(origin.report(fault(cause.into()).help(help)));
        let (Some(text), Some((_, metric_origin))) = (read(&metric, Kind::Text)?, &metric) else {
            return refuse("this names no metric", "add one, such as metric = \"attacker.win\"");
        };
        match (min, max) {
            (None, None) => return refuse("this has no bound", "give `min`, `max` or both"),
            (Some(min), Some(max)) if min > max => {
                return refuse("`min` is above `max`", "swap them");
            }
            _ => {}
        }
        let metric =
            parse_metric(&text.to_string()).map_err(|problem| metric_origin.report(problem))?;
        let mut conditions = Vec::new();
        if let Some((filter, origin)) = filter {
            read_conditions(root, filter, &origin, &mut conditions)?;
        }
        let name = read(&name, Kind::Text)?.map(|name| name.to_string());
        Ok(Self { name, metric, conditions, min, max, origin: metric_origin.clone() })
    }
}

fn fault(cause: String) -> Problem {
    Problem::new(cause).at(Path::of(&["expect"]))
}

pub(crate) fn parse_metric(text: &str) -> Result<Metric, Problem> {
    const COMMON: [&str; 8] = [
        "attacker.win",
        "defender.win",
        "draw",
        "attacker.rallied",
        "defender.rallied",
        "war.attacker.win",
        "war.defender.win",
        "war.undecided",
    ];
    Metric::parse(text).ok_or_else(|| {
        Problem::new(format!("unknown metric {}", spelling::excerpt(text))).help(
            match spelling::nearest(text, COMMON) {
                Some(meant) => format!("did you mean {meant}?"),
                None => "use a name from metrics.csv, such as attacker.win or defender.tier.mortal"
                    .into(),
            },
        )
    })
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
            return entries.iter().try_for_each(|Entry { key, span, value }| {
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
