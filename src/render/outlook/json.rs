//! One cell's odds for programs, as `warodds odds --format json` gives them.

use serde_json::{Map, Value, json};

use super::Outlook;
use crate::engine::Odds;
use crate::metric::{Estimate, Metric, MetricValue, Side};
use crate::scenario::Scenario;

/// Field names are a promise: `docs/reference.md` lists them.
///
/// `metrics` is what stands under that name.
pub(crate) fn cell(scenario: &Scenario, odds: &Odds, metrics: Value) -> Value {
    let Outlook { headline, sides, readings, .. } = Outlook::of(odds);
    let battles = odds.rows().find_map(|(_, estimate)| estimate.battles());
    let sheets =
        sides.map(|side| (side.side, json!({ "name": side.name, "breakdowns": side.breakdowns })));
    json!({
        "cell": odds.index(),
        "axes": axes(scenario, &odds.cell),
        "method": if battles.is_some() { "simulated" } else { "exact" },
        "battles": battles,
        "headline": headline,
        "sides": Value::from_iter(sheets),
        "readings": Value::from_iter(readings.into_iter().map(|reading| (reading.path, reading.value))),
        "metrics": metrics,
    })
}

/// Some of a cell's metrics by name, each with its interval.
pub(crate) fn metrics<'a>(
    odds: &Odds,
    rows: impl Iterator<Item = (&'a Metric, Estimate)>,
) -> Value {
    rows.map(|(metric, estimate)| {
        (metric.to_string(), chance(metric, estimate, |winner| odds.given(metric, winner)))
    })
    .collect()
}

/// A chance or a mean, with its interval.
pub(crate) fn value(value: MetricValue) -> Value {
    match value {
        MetricValue::Chance(chance) => with_interval(chance).into(),
        MetricValue::Mean(mean) => {
            let [low, high] = mean.interval();
            json!({ "mean": mean.value, "low": low, "high": high })
        }
    }
}

/// A cell's value on each axis, as text under the axis's path.
pub(crate) fn axes(scenario: &Scenario, cell: &crate::scenario::Cell) -> Value {
    scenario.columns().into_iter().zip(scenario.labels(cell)).collect()
}

/// `given` has a character's fate given that a side wins.
pub(crate) fn chance(
    metric: &Metric,
    estimate: Estimate,
    given: impl Fn(Side) -> Option<Estimate>,
) -> Map<String, Value> {
    let mut fields = with_interval(estimate);
    if let Some(side) = metric.side().filter(|_| metric.is_fate()) {
        for (field, winner) in [("given_win", side), ("given_loss", side.enemy())] {
            fields.insert(field.into(), json!(given(winner).map(with_interval)));
        }
    }
    fields
}

pub(super) fn with_interval(estimate: Estimate) -> Map<String, Value> {
    let (low, high) = estimate.interval();
    let fields = [("probability", estimate.probability()), ("low", low), ("high", high)];
    fields.into_iter().map(|(name, value)| (name.into(), value.into())).collect()
}
