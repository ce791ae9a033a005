//! The columns of `summary.csv`: one cell's main figures on one row.

use super::Record;
use super::rows::Rows;
use super::scope::Scope;
use crate::engine::Odds;
use crate::metric::{Estimate, Metric, Side};

enum Figure {
    /// One of a battle's `figures`, by its place among them.
    Strength(usize, Side),
    Chance(Metric),
    Low(Metric),
    High(Metric),
    MeanDeaths(Scope, Side),
    MeanVp(Side),
    MeanLength,
    Battles,
}

/// Headings have underscores for dots, so that none can be the path of an axis.
pub(super) struct SummaryRow(Vec<(String, Figure)>);

impl SummaryRow {
    pub(super) fn new(record: &Record<'_>) -> Self {
        let mut row = Self(Vec::new());
        for (place, (name, _)) in record.scenario.cell(0).battle.figures().iter().enumerate() {
            row.for_each_side("", name, |side| Figure::Strength(place, side));
        }
        row.outcomes(Scope::Battle);
        if record.has_margins {
            row.for_each_side("", "mean_vp", Figure::MeanVp);
        }
        row.for_each_side("", "mean_deaths", |side| Figure::MeanDeaths(Scope::Battle, side));
        if record.has_war {
            row.outcomes(Scope::War);
            row.0.push(("war_mean_length".into(), Figure::MeanLength));
            row.for_each_side("war_", "mean_deaths", |side| Figure::MeanDeaths(Scope::War, side));
        }
        row.0.push(("battles".into(), Figure::Battles));
        row
    }

    pub(super) fn headings(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(heading, _)| heading.as_str())
    }

    /// A figure that the cell does not define is left empty.
    pub(super) fn fill(&self, row: &mut Rows<'_>, odds: &Odds) {
        let strengths = odds.cell.battle.figures();
        let interval = |metric| odds.estimate(metric).map(Estimate::interval);
        for (_, figure) in &self.0 {
            match figure {
                Figure::Strength(place, side) => row.whole(Some(strengths[*place].1[*side])),
                Figure::Chance(metric) => {
                    row.number(odds.estimate(metric).map(Estimate::probability))
                }
                Figure::Low(metric) => row.number(interval(metric).map(|(low, _)| low)),
                Figure::High(metric) => row.number(interval(metric).map(|(_, high)| high)),
                Figure::MeanDeaths(scope, side) => {
                    row.number(mean(odds, |metric| scope.deaths(*side, metric)))
                }
                Figure::MeanVp(side) => row.number(mean(odds, |metric| match *metric {
                    Metric::Vp(own, vp) if own == *side => Some(vp),
                    _ => None,
                })),
                Figure::MeanLength => row.number(mean(odds, |metric| match *metric {
                    Metric::WarLength(battles) => Some(battles),
                    _ => None,
                })),
                Figure::Battles => row.whole(odds.rows().find_map(|(_, chance)| chance.battles())),
            };
        }
    }

    fn for_each_side(&mut self, prefix: &str, name: &str, figure: impl Fn(Side) -> Figure) {
        self.0.extend(Side::BOTH.map(|side| (format!("{prefix}{side}_{name}"), figure(side))));
    }

    fn outcomes(&mut self, scope: Scope) {
        for metric in scope.outcomes() {
            let name = metric.to_string().replace('.', "_");
            self.0.extend([
                (name.clone(), Figure::Chance(metric.clone())),
                (format!("{name}_low"), Figure::Low(metric.clone())),
                (format!("{name}_high"), Figure::High(metric)),
            ]);
        }
    }
}

/// The mean of the distribution whose metrics `value` gives a number, if the cell has it.
pub(super) fn mean<N: Into<f64>>(odds: &Odds, value: impl Fn(&Metric) -> Option<N>) -> Option<f64> {
    let term = |(metric, chance): (_, Estimate)| Some(value(metric)?.into() * chance.probability());
    odds.rows().filter_map(term).reduce(|sum, term| sum + term)
}
