//! Chances given a result. The engines count each metric together with it, and the division is here.

use super::Evaluator;
use super::progress::Task;
use super::query::Query;
use crate::games::Extent;
use crate::metric::{Estimate, Metric, Scope, Side};

impl Evaluator {
    /// The chance of each `wanted` row given `result`, which they must all go with. `None` if the
    /// result cannot happen, or was not seen.
    pub(super) fn rows_given<'a>(
        &self,
        query: &'a Query,
        result: &Metric,
        wanted: impl Fn(&Metric) -> bool,
        task: &Task,
    ) -> Option<Vec<(&'a Metric, Estimate)>> {
        result.is_among(&query.metrics).then_some(())?;
        let extent = if result.scope() == Scope::War { Extent::War } else { Extent::Battle };
        let mut rows = Vec::new();
        if let &Metric::Win(winner) = result {
            let estimates = self.estimates(query, extent, None, task);
            rows = defeats_given(winner, query.metrics.iter().zip(estimates.iter().copied()))?;
            rows.retain(|(row, _)| wanted(row));
        }
        let is_joint = |row: &Metric| wanted(row) && !row.is_defeat();
        if extent == Extent::War || query.metrics.iter().any(is_joint) {
            let estimates = self.estimates(query, extent, Some(result), task);
            let joint = || query.metrics.iter().zip(estimates.iter().copied());
            let ways = joint().filter(|(row, _)| result.includes(row));
            let total = ways.map(|(_, chance)| chance).reduce(Estimate::or)?;
            total.given(total)?;
            for (row, chance) in joint().filter(|(row, _)| is_joint(row)) {
                rows.push((row, chance.given(total)?));
            }
        }
        Some(rows)
    }
}

/// The chance of each tier and rally, given that `winner` wins the battle. `None` if it never does.
pub(super) fn defeats_given<'a>(
    winner: Side,
    rows: impl Iterator<Item = (&'a Metric, Estimate)> + Clone,
) -> Option<Vec<(&'a Metric, Estimate)>> {
    let wins = Metric::Win(winner).chance_in(rows.clone()).filter(|p| p.probability() > 0.0)?;
    let given = |(row, chance): (&'a Metric, Estimate)| match row.side() == Some(winner) {
        true => Some((row, Estimate::exact(0.0))),
        false => Some((row, chance.given(wins)?)),
    };
    rows.filter(|(row, _)| row.is_defeat()).map(given).collect()
}
