//! A target, its bounds and its value, as people read them.

use std::fmt::Write;

use super::number::Number;
use super::percent::{Percent, Points, as_written};
use super::table::TableCell;
use crate::engine::targets::{Measurement, Standing, Verdict};
use crate::metric::Metric;
use crate::scenario::{Expectation, Over, Overlay, Scenario};
use crate::text::path::Path;
use crate::text::words::{Word, counted, grouped};

/// Its name, or else what it is about in the file's own terms: `attacker.win where rules.tie = draw`.
pub(crate) fn title(expectation: &Expectation) -> String {
    describe(expectation, expectation.metric.to_string(), Metric::to_string, Path::to_string)
}

/// Its name, or else what it is about in words: "Attacker wins where Ties = draw".
pub(crate) fn label(scenario: &Scenario, expectation: &Expectation) -> String {
    let path = |path: &Path| scenario.keys().label_of(path);
    describe(
        expectation,
        expectation.metric.label(),
        |win| format!("that {}", win.in_words()),
        path,
    )
}

fn describe(
    expectation: &Expectation,
    mut text: String,
    win: impl Fn(&Metric) -> String,
    path: impl Fn(&Path) -> String,
) -> String {
    let Expectation { name, given, set, minus, over, .. } = expectation;
    if let Some(name) = name {
        return name.clone();
    }
    let with = |overlay: &Overlay| match overlay.is_empty() {
        true => "as it stands".into(),
        false => format!("with {}", overlay.in_words(&path)),
    };
    let clauses = [
        given.as_ref().map(|given| format!(" given {}", win(given))),
        (!set.is_empty()).then(|| format!(" {}", with(set))),
        minus.as_ref().map(|minus| format!(", less the same {}", with(minus))),
        Some(expectation.scope_in_words(&path))
            .filter(|scope| !scope.is_empty())
            .map(|scope| format!(" where {scope}")),
        (*over == Over::Mean).then(|| ", on average".into()),
    ];
    text.extend(clauses.into_iter().flatten());
    text
}

/// Such as "45% to 55%", or for a difference "at most +5 pts".
pub(crate) fn bounds(expectation: &Expectation) -> String {
    let shown = |bound: f64| {
        let percent = as_written(bound);
        let sign = if bound > 0.0 { "+" } else { "" };
        match expectation.minus {
            _ if expectation.metric.is_mean() => bound.to_string(),
            None => percent,
            Some(_) => format!("{sign}{} pts", percent.trim_end_matches('%')),
        }
    };
    match (expectation.min.map(shown), expectation.max.map(shown)) {
        (Some(min), Some(max)) if min == max => format!("exactly {min}"),
        (Some(min), Some(max)) => format!("{min} to {max}"),
        (Some(min), None) => format!("at least {min}"),
        (None, max) => format!("at most {}", max.unwrap_or_default()),
    }
}

/// A chance or a mean, or for a difference of chances a number of points.
pub(crate) fn value(expectation: &Expectation, measurement: Measurement) -> String {
    let (value, half_width) = (measurement.value, measurement.margin());
    match expectation.minus {
        _ if expectation.metric.is_mean() => Number { value, half_width }.to_string(),
        None => Percent { value, half_width }.to_string(),
        Some(_) => Points { value, half_width }.to_string(),
    }
}

/// The [`value`] for people, and the number in full for programs.
pub(crate) fn value_cell(expectation: &Expectation, measurement: Measurement) -> TableCell {
    TableCell::Number { shown: value(expectation, measurement), value: measurement.value }
}

/// Where a value was found: a cell by its values on the axes, or "the mean of 16 cells".
pub(crate) fn place(scenario: &Scenario, standing: &Standing, cell: Option<usize>) -> String {
    match cell {
        Some(cell) => scenario.describe(cell).unwrap_or_default(),
        None => format!("the mean of {}", counted(standing.cells() as u64, "cell", "cells")),
    }
}

/// Such as "3 targets: 2 passed, 1 failed".
pub(crate) fn tally<'a>(standings: impl Iterator<Item = &'a Standing> + Clone) -> String {
    let mut text = counted(standings.clone().count() as u64, "target", "targets");
    let count =
        |&verdict| (standings.clone().filter(|one| one.verdict() == verdict).count(), verdict);
    let counts = Verdict::ALL.iter().map(count).filter(|&(count, _)| count > 0);
    for (place, (count, verdict)) in counts.enumerate() {
        let mark = if place == 0 { ':' } else { ',' };
        let _ = write!(text, "{mark} {} {verdict}", grouped(count as u64));
    }
    text
}
