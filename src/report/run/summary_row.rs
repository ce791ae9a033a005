//! The columns of `summary.csv`: one cell's main figures on one row.

use super::Record;
use super::rows::Rows;
use crate::engine::Odds;
use crate::metric::{Metric, Side};

/// A distribution over whole numbers, as its metric for 0.
type Counted = Metric;

enum Figure {
    /// One of a battle's `figures`, by its place among them.
    Strength(usize, Side),
    Chance(Metric),
    Low(Metric),
    High(Metric),
    Mean(Counted),
    Battles,
}

pub(super) struct SummaryRow(Vec<(String, Figure)>);

impl SummaryRow {
    pub(super) fn new(record: &Record<'_>) -> Self {
        let mut row = Self(Vec::new());
        let battle = record.scenario.cell(0).battle;
        for (place, (name, _)) in battle.figures().iter().enumerate() {
            row.for_each_side("", name, |side| Figure::Strength(place, side));
        }
        row.outcomes(Metric::Win, Metric::Draw);
        if record.has_margins {
            row.for_each_side("", "mean_vp", |side| Figure::Mean(Metric::Vp(side, 0)));
            row.for_each_side("", "mean_deaths", |side| {
                Figure::Mean(Metric::PlayerDeaths(side, 0))
            });
        } else {
            row.for_each_side("", "mean_deaths", |side| Figure::Mean(Metric::NpcDeaths(side, 0)));
        }
        if record.has_war {
            row.outcomes(Metric::WarWin, Metric::WarUndecided);
            row.0.push(("war_mean_length".into(), Figure::Mean(Metric::WarLength(0))));
            let deaths = |side| Figure::Mean(Metric::WarNpcDeaths(side, 0));
            row.for_each_side("war_", "mean_deaths", deaths);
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
        let interval = |metric| odds.estimate(metric).map(|chance| chance.interval());
        for (_, figure) in &self.0 {
            match figure {
                Figure::Strength(place, side) => row.whole(Some(strengths[*place].1[*side])),
                Figure::Chance(metric) => {
                    row.number(odds.estimate(metric).map(|chance| chance.probability()))
                }
                Figure::Low(metric) => row.number(interval(metric).map(|(low, _)| low)),
                Figure::High(metric) => row.number(interval(metric).map(|(_, high)| high)),
                Figure::Mean(counted) => row.number(mean(odds, counted)),
                Figure::Battles => row.whole(odds.rows().next().and_then(|row| row.1.battles())),
            };
        }
    }

    fn for_each_side(&mut self, prefix: &str, name: &str, figure: impl Fn(Side) -> Figure) {
        self.0.extend(Side::BOTH.map(|side| (format!("{prefix}{side}_{name}"), figure(side))));
    }

    // Headings have underscores so that none can be the path of an axis.
    fn outcomes(&mut self, win: fn(Side) -> Metric, neither: Metric) {
        for metric in [win(Side::Attacker), win(Side::Defender), neither] {
            let name = metric.to_string().replace('.', "_");
            self.0.extend([
                (name.clone(), Figure::Chance(metric.clone())),
                (format!("{name}_low"), Figure::Low(metric.clone())),
                (format!("{name}_high"), Figure::High(metric)),
            ]);
        }
    }
}

fn mean(odds: &Odds, counted: &Counted) -> Option<f64> {
    let term = |(metric, chance): (&Metric, crate::metric::Estimate)| {
        let value = match (counted, metric) {
            (Metric::Vp(own, _), Metric::Vp(side, vp)) if own == side => f64::from(*vp),
            (Metric::WarLength(_), Metric::WarLength(battles)) => f64::from(*battles),
            (Metric::NpcDeaths(own, _), Metric::NpcDeaths(side, deaths))
            | (Metric::PlayerDeaths(own, _), Metric::PlayerDeaths(side, deaths))
            | (Metric::WarNpcDeaths(own, _), Metric::WarNpcDeaths(side, deaths))
                if own == side =>
            {
                f64::from(*deaths)
            }
            _ => return None,
        };
        Some(value * chance.probability())
    };
    odds.rows().filter_map(term).reduce(|sum, term| sum + term)
}
