//! The metrics of a battle, as a list to choose from.

use std::collections::{BTreeSet, HashSet};

use serde::Serialize;

use crate::metric::{Metric, Scope, Side};
use crate::render::labels;
use crate::scenario::{Cell, Scenario};
use crate::text::words::{Word, heading};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct MetricChoice {
    name: String,
    label: String,
    group: String,
    /// Whether it is a number, such as a mean, and not a chance.
    is_number: bool,
    /// The names of the results that it can be given.
    givens: Vec<String>,
}

/// Each row that an engine counts in this cell or the grid's last, and what derives from those.
pub(super) fn all(scenario: &Scenario, cell: &Cell) -> Vec<MetricChoice> {
    let last = scenario.cell(scenario.cell_count() - 1);
    let rows = BTreeSet::from_iter([cell, &last].into_iter().flat_map(|it| it.battle.metrics()));
    let rows = Vec::from_iter(rows);
    let derived = rows.iter().flat_map(|row| related_names(&row.to_string()));
    let derived = derived.filter_map(|name| Metric::parse(&name));
    let mut metrics = Vec::from_iter(cell.win_metrics().0.into_iter().chain(derived));
    let mut seen = HashSet::new();
    metrics.retain(|metric| seen.insert(metric.clone()) && metric.is_among(&rows));

    let may_be_given = |it: &&Metric| it.winner().is_some() || it.scope() == Scope::War;
    let givens: Vec<_> = metrics.iter().filter(may_be_given).collect();
    let choice = |metric: &Metric| MetricChoice {
        name: metric.to_string(),
        label: labels::metric(scenario, metric),
        group: group(metric, cell.battle.is_war()),
        is_number: is_number(&metric.to_string()),
        givens: (givens.iter().filter(|given| metric.can_be_given(given)))
            .map(ToString::to_string)
            .collect(),
    };
    metrics.iter().map(choice).collect()
}

pub(super) fn is_number(metric: &str) -> bool {
    metric.ends_with(".mean")
}

/// A row's name, and those that might be derived from it. Many of them name no metric.
fn related_names(row: &str) -> Vec<String> {
    let either =
        Side::WORDS.iter().fold(row.into(), |name: String, side| name.replacen(side, "either", 1));
    let sums = [row, &either].map(|name| {
        ["", ".or_worse", ".or_more", ".or_fewer"].map(|ending| format!("{name}{ending}"))
    });
    let mean = row.rsplit_once('.').map(|(counted, _)| format!("{counted}.mean"));
    sums.into_iter().flatten().chain(mean).chain(["war.decided".into()]).collect()
}

fn group(metric: &Metric, is_war: bool) -> String {
    let whose = metric.side().map_or("Both sides".into(), |side| heading(side.word()));
    match metric.scope() {
        _ if !is_war => whose,
        Scope::War => format!("{whose}, in the war"),
        Scope::Battle => format!("{whose}, in the first battle"),
    }
}
