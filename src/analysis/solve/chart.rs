//! The odds along a varied path, with the target and its crossings.

use super::question::{Outcome, Solution};
use super::report::{SolveReport, shown};
use crate::metric::Estimate;
use crate::render::chart::{
    Chart, ChartAxis, Colour, Lines, MarkedCrossing, Plot, Series, TargetLine,
};
use crate::render::labels;
use crate::render::percent::as_written;
use crate::setting::Value;
use crate::text::words::grouped;

/// A change too small to see, which is no reason to draw a longer axis.
const UNSEEN: f64 = 0.002;

impl SolveReport<'_> {
    /// One line for each of the first few cells.
    pub(crate) fn chart(&self) -> Option<Chart> {
        let drawn: Vec<_> = self.solutions.iter().filter(|cell| !cell.curve.is_empty()).collect();
        let first = drawn.first()?;
        let name = self.subject.scenario.game().keys().label_of(&self.question.path);
        let mut subtitle = format!("{}.", self.subject.scenario.name());
        if drawn.len() < self.solutions.len() {
            let cells = grouped(self.solutions.len() as u64);
            subtitle += &format!(" The first {} of {cells} cells.", drawn.len());
        }
        let (x, values): (_, Vec<Vec<_>>) = if position(&first.curve[0].0).is_some() {
            let positions = positions(&drawn);
            let values =
                drawn.iter().map(|cell| positions.iter().map(|&x| held_at(cell, x)).collect());
            if let Some(note) = cut_note(&drawn, &positions) {
                subtitle += &note;
            }
            let values = values.collect();
            (ChartAxis::numbers(&name, positions), values)
        } else {
            let values = drawn.iter().map(|cell| cell.curve.iter().map(|at| at.1).collect());
            (
                ChartAxis::categories(&name, first.curve.iter().map(|at| shown(&at.0))),
                values.collect(),
            )
        };
        let series = drawn.iter().zip(values).enumerate().map(|(rank, (cell, values))| {
            let labels: Vec<_> = self
                .axes()
                .map(|(at, axis)| labels::value(&self.subject.scenario, axis, cell.indices[at]))
                .collect();
            let values = values.into_iter().map(|odds| odds.map(Into::into));
            Series::new(labels.join(", "), Colour::category(rank), values)
        });
        let titles: Vec<_> =
            self.axes().map(|(_, axis)| self.subject.scenario.axis_title(axis)).collect();
        let (event, target) = (self.question.metric.in_words(), as_written(self.question.target));
        Some(Chart {
            title: format!("{name} and the chance that {event}"),
            subtitle,
            footnote: self.subject.method(),
            plot: Plot::Lines(Lines {
                x,
                y_name: format!("Chance that {event}"),
                legend_title: titles.join(", "),
                series: series.collect(),
                steps: position(&first.curve[0].0).is_some() && !first.is_smooth,
                target: Some(TargetLine {
                    value: self.question.target,
                    label: format!("Target: {target}"),
                    crossings: self.marks(&drawn),
                }),
            }),
        })
    }

    /// Only a crossing that is known to the step gets a mark.
    fn marks(&self, drawn: &[&Solution]) -> Vec<MarkedCrossing> {
        let sharp = drawn.iter().flat_map(|cell| &cell.crossings).filter(|crossing| {
            matches!(crossing.outcome, Outcome::Rises | Outcome::Falls | Outcome::Reaches)
        });
        let mark = |value: &Value| {
            let label = if drawn.len() == 1 { self.amount(value) } else { shown(value) };
            Some(MarkedCrossing { x: position(value)?, label })
        };
        let mut marks: Vec<_> = sharp.filter_map(|crossing| mark(&crossing.to.value)).collect();
        marks.sort_by(|a, b| a.x.total_cmp(&b.x));
        marks.dedup_by(|a, b| a.x == b.x);
        marks
    }
}

fn position(value: &Value) -> Option<f64> {
    match value {
        Value::Ability(ability) => Some(ability.exponent.into()),
        _ => value.as_number(),
    }
}

/// Every curve's values, up to a little past the last crossing or visible change.
fn positions(drawn: &[&Solution]) -> Vec<f64> {
    let mut positions: Vec<_> =
        drawn.iter().flat_map(|cell| &cell.curve).filter_map(|at| position(&at.0)).collect();
    positions.sort_by(f64::total_cmp);
    positions.dedup();
    let settles = |cell: &&Solution| {
        let last = cell.curve.last()?.1;
        let looks_alike = |odds: Option<Estimate>| match (odds, last) {
            (Some(odds), Some(last)) => {
                (odds.probability() - last.probability()).abs()
                    <= UNSEEN * odds.probability().max(last.probability()).max(0.05)
            }
            _ => odds.is_none() && last.is_none(),
        };
        let changing = cell.curve.iter().rposition(|at| !looks_alike(at.1));
        position(&cell.curve[changing.map_or(0, |at| at + 1)].0)
    };
    let crossed = drawn.iter().flat_map(|cell| &cell.crossings).filter(|row| row.from.is_some());
    let crossed = crossed.filter_map(|crossing| position(&crossing.to.value));
    let (start, last) = (positions[0], positions[positions.len() - 1]);
    let settled = drawn.iter().filter_map(settles).chain(crossed).fold(start, f64::max);
    let end = (settled + (settled - start) / 4.0).ceil().max(start + 4.0);
    if end < last {
        positions.retain(|&at| at < end);
        positions.push(end);
    }
    positions
}

fn cut_note(drawn: &[&Solution], positions: &[f64]) -> Option<String> {
    let (last, _) = drawn.first()?.curve.last()?;
    (position(last)? > *positions.last()?)
        .then(|| format!(" Past the right edge the odds barely move, up to {}.", shown(last)))
}

/// The odds at the last of a cell's values that is not past `x`.
fn held_at(cell: &Solution, x: f64) -> Option<Estimate> {
    let reached = cell.curve.partition_point(|(value, _)| position(value) <= Some(x));
    cell.curve[..reached].last()?.1
}
