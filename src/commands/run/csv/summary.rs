//! The columns of `summary.csv`: one cell's main figures on one row.

use super::rows::CsvRows;
use crate::commands::run::Record;
use crate::commands::run::quantity::{Mean, outcomes};
use crate::engine::Odds;
use crate::metric::{Estimate, Metric, Scope, Side};

enum SummaryField {
    /// One of a battle's `figures`, by its place among them.
    Strength(usize, Side),
    Chance(Metric),
    Low(Metric),
    High(Metric),
    Mean(Mean),
    Battles,
}

/// Each field under its heading.
pub(super) struct SummaryRow(Vec<(String, SummaryField)>);

impl SummaryRow {
    pub(super) fn new(record: &Record<'_>) -> Self {
        let mut row = Self(Vec::new());
        for (index, (name, _)) in record.scenario.cell(0).battle.figures().iter().enumerate() {
            row.for_each_side("", name, |side| SummaryField::Strength(index, side));
        }
        row.outcomes(Scope::Battle);
        if record.has_margins {
            row.for_each_side("", "mean_vp", |side| SummaryField::Mean(Mean::Vp(side)));
        }
        row.for_each_side("", "mean_deaths", |side| {
            SummaryField::Mean(Mean::Deaths(Scope::Battle, side))
        });
        if record.has_war {
            row.outcomes(Scope::War);
            row.0.push(("war_mean_length".into(), SummaryField::Mean(Mean::WarLength)));
            row.for_each_side("war_", "mean_deaths", |side| {
                SummaryField::Mean(Mean::Deaths(Scope::War, side))
            });
        }
        row.0.push(("battles".into(), SummaryField::Battles));
        row
    }

    pub(super) fn headings(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(heading, _)| heading.as_str())
    }

    /// A figure that the cell does not define is left empty.
    pub(super) fn fill(&self, row: &mut CsvRows, odds: &Odds) {
        let strengths = odds.cell.battle.figures();
        let interval = |metric| odds.estimate(metric).map(Estimate::interval);
        for (_, field) in &self.0 {
            match field {
                SummaryField::Strength(index, side) => row.whole(Some(strengths[*index].1[*side])),
                SummaryField::Chance(metric) => {
                    row.number(odds.estimate(metric).map(Estimate::probability))
                }
                SummaryField::Low(metric) => row.number(interval(metric).map(|(low, _)| low)),
                SummaryField::High(metric) => row.number(interval(metric).map(|(_, high)| high)),
                SummaryField::Mean(mean) => row.number(mean.of(odds)),
                SummaryField::Battles => {
                    row.whole(odds.rows().find_map(|(_, chance)| chance.battles()))
                }
            };
        }
    }

    fn for_each_side(&mut self, prefix: &str, name: &str, field: impl Fn(Side) -> SummaryField) {
        self.0.extend(Side::BOTH.map(|side| (format!("{prefix}{side}_{name}"), field(side))));
    }

    fn outcomes(&mut self, scope: Scope) {
        for metric in outcomes(scope) {
            let name = metric.to_string().replace('.', "_");
            self.0.extend([
                (name.clone(), SummaryField::Chance(metric.clone())),
                (format!("{name}_low"), SummaryField::Low(metric.clone())),
                (format!("{name}_high"), SummaryField::High(metric)),
            ]);
        }
    }
}
