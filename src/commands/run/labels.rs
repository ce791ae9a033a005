//! A grid's axes, values and metrics as people say them.

use std::cmp::Reverse;

use crate::metric::Metric;
use crate::scenario::Scenario;
use crate::setting::{Kind, Value};
use crate::text::path::Path;
use crate::text::words::{grouped, heading};

/// The axes that vary, best for the bottom of a chart first: numbers, and then the longest.
pub(super) fn varying(scenario: &Scenario) -> Vec<usize> {
    let axes = scenario.axes();
    let mut varying: Vec<_> = (0..axes.len()).filter(|&axis| axes[axis].len() > 1).collect();
    varying.sort_by_cached_key(|&axis| {
        let is_scale = axes[axis].len() > 2 && axes[axis].numbers().is_some();
        Reverse((is_scale, axes[axis].len()))
    });
    varying
}

pub(super) fn title(scenario: &Scenario, axis: usize) -> String {
    scenario.axis_title(&scenario.axes()[axis])
}

/// One place on an axis.
pub(super) fn label(scenario: &Scenario, axis: usize, place: usize) -> String {
    let axis = &scenario.axes()[axis];
    let swept = axis.path().and_then(|path| Some((path, axis.columns[0].values[place].as_ref()?)));
    swept.map_or_else(|| axis.label(place), |(path, value)| value_label(scenario, path, value))
}

/// `Wooden fort` for `wooden_fort`, `12,000`, `Yes`; the user's own text stays as it is.
pub(super) fn value_label(scenario: &Scenario, path: &Path, value: &Value) -> String {
    match (value, scenario.keys().at(path).map(|key| (&key.name, &key.kind))) {
        (Value::Text(word), Some((table, Kind::Word(_) | Kind::WordOrChance(_)))) => {
            declared_label(scenario, table, word).unwrap_or_else(|| heading(word))
        }
        (Value::Flag(flag), _) => if *flag { "Yes" } else { "No" }.into(),
        (Value::Whole(number), _) => grouped(*number),
        (Value::List(names), _) if names.is_empty() => "None".into(),
        (Value::List(names), _) => names.join(", "),
        _ => value.to_string(),
    }
}

pub(super) fn metric_label(scenario: &Scenario, metric: &Metric) -> String {
    match metric {
        Metric::UnitsWounded(side, kind, n) => {
            let kind = declared_label(scenario, "units", kind).map_or(kind.clone(), Into::into);
            Metric::UnitsWounded(*side, kind, *n).label()
        }
        _ => metric.label(),
    }
}

/// The label that the user gave to a row of one of the tables of rules.
fn declared_label(scenario: &Scenario, table: &str, row: &str) -> Option<String> {
    scenario.settings().at(&Path::of(&["rules", table, row, "label"])).map(Value::to_string)
}

/// Such as `Attacker's troops: 4,000`.
pub(super) fn describe_place(scenario: &Scenario, axis: usize, place: usize) -> String {
    format!("{}: {}", title(scenario, axis), label(scenario, axis, place))
}

/// A cell by its place on each axis that varies.
pub(super) fn describe_cell(scenario: &Scenario, places: &[usize]) -> String {
    let axes = (0..places.len()).filter(|&axis| scenario.axes()[axis].len() > 1);
    axes.map(|axis| describe_place(scenario, axis, places[axis])).collect::<Vec<_>>().join("; ")
}

/// How far apart two cells are that differ by one step along an axis.
pub(super) fn stride(scenario: &Scenario, axis: usize) -> usize {
    scenario.axes()[axis + 1..].iter().map(|axis| axis.len()).product()
}

/// A character by name, or by number if the scenario only counts them.
pub(super) fn character(name: &str) -> String {
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { format!("No. {name}") } else { name.into() }
}
