//! One cell's results.

use std::sync::Arc;

use super::Engine;
use super::cache::Estimates;
use super::given::defeats_given;
use crate::metric::{Estimate, Metric, MetricValue, Side};
use crate::scenario::Cell;

/// The chance of every metric that one cell defines.
#[derive(Clone, Debug)]
pub struct Odds {
    pub(crate) cell: Cell,
    /// How they were found: exactly, unless any was simulated.
    pub(crate) engine: Engine,
    /// The cell's value under each of the scenario's columns.
    pub(super) labels: Vec<String>,
    pub(super) metrics: Arc<[Metric]>,
    pub(super) estimates: Estimates,
    /// Each character's fates given each result that can happen. Empty unless asked for.
    pub(super) fates_by_result: Vec<(Metric, Vec<(Metric, Estimate)>)>,
}

impl Odds {
    /// The cell's number in the grid, from 0.
    pub fn index(&self) -> usize {
        self.cell.index
    }

    /// The cell's value under each of [`Scenario::columns`](crate::Scenario::columns), as text.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// A metric by its name, such as `attacker.win` or `either.tier.severe.or_worse`, if this cell
    /// defines it.
    pub fn get(&self, metric: &str) -> Option<Estimate> {
        self.estimate(&Metric::parse(metric)?)
    }

    /// Every metric's name and estimate, in a fixed order. Derived metrics are not among them.
    pub fn iter(&self) -> impl Iterator<Item = (String, Estimate)> {
        self.rows().map(|(metric, estimate)| (metric.to_string(), estimate))
    }

    /// Any metric that this cell defines, derived ones too.
    pub(crate) fn estimate(&self, metric: &Metric) -> Option<Estimate> {
        metric.chance_in(self.rows())
    }

    /// The chance of a tier, a rally or a character's fate given that `winner` wins (the war, for
    /// a fate at its end). `None` if that cannot happen or was not seen. Fates are there only in
    /// odds from `Evaluator::odds_with_risks`.
    pub(crate) fn given(&self, metric: &Metric, winner: Side) -> Option<Estimate> {
        if metric.is_defeat() {
            let defeats = defeats_given(winner, self.rows())?;
            return metric.chance_in(defeats.iter().copied());
        }
        self.fate_given(metric, &metric.scope().win(winner))
    }

    /// The chance of a fate at a war's end given that the war is undecided, as for [`Self::given`].
    pub(crate) fn given_undecided(&self, fate: &Metric) -> Option<Estimate> {
        self.fate_given(fate, &Metric::WarUndecided)
    }

    fn fate_given(&self, fate: &Metric, result: &Metric) -> Option<Estimate> {
        let (_, fates) = self.fates_by_result.iter().find(|(given, _)| given == result)?;
        fates.iter().find_map(|(own, chance)| (own == fate).then_some(*chance))
    }

    /// Any chance or mean: see [`Metric::value_in`].
    pub(crate) fn value(&self, metric: &Metric) -> Option<MetricValue> {
        metric.value_in(self.rows())
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = (&Metric, Estimate)> + Clone {
        self.metrics.iter().zip(self.estimates.iter().copied())
    }
}
