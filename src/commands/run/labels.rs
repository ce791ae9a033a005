//! A grid's axes by their numbers: their order, their spacing and their words.

use std::cmp::Reverse;

use super::quantity::fate;
use crate::metric::{Metric, Side};
use crate::render::labels;
use crate::scenario::Scenario;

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
pub(super) fn label(scenario: &Scenario, axis: usize, index: usize) -> String {
    labels::value(scenario, &scenario.axes()[axis], index)
}

/// Such as `Attacker's troops: 4,000`.
pub(super) fn describe_value(scenario: &Scenario, axis: usize, index: usize) -> String {
    format!("{}: {}", title(scenario, axis), label(scenario, axis, index))
}

/// A cell by its place on each axis that varies.
pub(super) fn describe_cell(scenario: &Scenario, indices: &[usize]) -> String {
    labels::cell(scenario, indices, |axis| axis.len() > 1).unwrap_or_default()
}

/// How far apart two cells are that differ by one step along an axis.
pub(super) fn stride(scenario: &Scenario, axis: usize) -> usize {
    scenario.axes()[axis + 1..].iter().map(|axis| axis.len()).product()
}

/// A character with their side. Those whom the scenario only counts are named 1, 2 and so on, so a
/// number is a name like any other on a side that has nobody called 1.
pub(super) fn character<'a>(
    side: Side,
    name: &str,
    mut metrics: impl Iterator<Item = &'a Metric>,
) -> String {
    let is_first = |metric: &Metric| {
        fate(metric.scope(), metric).is_some_and(|(own, name, _)| own == side && **name == *"1")
    };
    let is_number = name.parse::<u8>().is_ok_and(|number| number.to_string() == name);
    let prefix = if is_number && metrics.any(is_first) { "No. " } else { "" };
    format!("{prefix}{name} ({side})")
}
