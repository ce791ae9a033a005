//! A grid's axes, values and cells as people say them, with no paths.

use std::ops::Range;

use crate::metric::Metric;
use crate::scenario::{Axis, Scenario};
use crate::setting::{Kind, Value};
use crate::text::path::Path;
use crate::text::words::{grouped, heading};

/// One place on an axis.
pub(crate) fn value(scenario: &Scenario, axis: &Axis, index: usize) -> String {
    let swept = axis.path().and_then(|path| Some((path, axis.columns[0].values[index].as_ref()?)));
    swept.map_or_else(|| axis.label(index), |(path, value)| setting(scenario, path, value))
}

/// Some neighbouring places on an axis: `4,000 to 7,999`, or `None or Castle`.
pub(crate) fn values(scenario: &Scenario, axis: &Axis, indices: Range<usize>) -> String {
    const MOST_LISTED: usize = 3;
    let label = |index| value(scenario, axis, index);
    match indices.len() {
        ..=MOST_LISTED => indices.map(label).collect::<Vec<_>>().join(" or "),
        _ => format!("{} to {}", label(indices.start), label(indices.end - 1)),
    }
}

/// `Wooden fort` for `wooden_fort`, `12,000`, `Yes`; the user's own text stays as it is.
pub(crate) fn setting(scenario: &Scenario, path: &Path, value: &Value) -> String {
    match (value, scenario.keys().at(path).map(|key| (&key.name, &key.kind))) {
        (Value::Text(word), Some((table, Kind::Word(_) | Kind::WordOrChance(_)))) => {
            declared(scenario, table, word).unwrap_or_else(|| heading(word))
        }
        (Value::Flag(flag), _) => if *flag { "Yes" } else { "No" }.into(),
        (Value::Whole(number), _) => grouped(*number),
        (Value::List(names), _) if names.is_empty() => "None".into(),
        (Value::List(names), _) => names.join(", "),
        _ => value.to_string(),
    }
}

/// A metric as a heading, with a kind of unit called by its label.
pub(crate) fn metric(scenario: &Scenario, metric: &Metric) -> String {
    match metric {
        Metric::UnitsWounded(side, kind, n) => {
            let kind = declared(scenario, "units", kind).map_or(kind.clone(), Into::into);
            Metric::UnitsWounded(*side, kind, *n).label()
        }
        _ => metric.label(),
    }
}

/// The share of a side's troops that is counted as `percent`, which is rounded down.
pub(crate) fn troops_left(percent: u32) -> String {
    match percent {
        0 => "under 10%".into(),
        100 => "all".into(),
        _ => format!("{percent}–{}%", percent + 9),
    }
}

/// The label that the user gave to a row of one of the tables of rules.
fn declared(scenario: &Scenario, table: &str, row: &str) -> Option<String> {
    scenario.settings().at(&Path::of(&["rules", table, row, "label"])).map(Value::to_string)
}

/// A cell by its `indices` on the axes that `keep` accepts, such as `Attacker's dragons: 2`.
/// `None` if there are no such axes.
pub(crate) fn cell(
    scenario: &Scenario,
    indices: &[usize],
    keep: impl Fn(&Axis) -> bool,
) -> Option<String> {
    let part =
        |(axis, &index)| format!("{}: {}", scenario.axis_title(axis), value(scenario, axis, index));
    let kept = scenario.axes().iter().zip(indices).filter(|(axis, _)| keep(axis));
    kept.map(part).reduce(|all, next| format!("{all}; {next}"))
}
