//! One cell's results.

use std::sync::Arc;

use super::Engine;
use crate::metric::{BySide, Ending, Estimate, Metric, Side};
use crate::scenario::Cell;

/// The chance of every metric that one cell defines.
#[derive(Clone, Debug)]
pub struct Odds {
    pub(crate) cell: Cell,
    /// The cell's value under each of the scenario's columns.
    pub(super) labels: Vec<String>,
    pub(super) metrics: Vec<Metric>,
    pub(super) estimates: Arc<[Estimate]>,
    /// Each character's fates given that each side wins. Empty unless asked for.
    pub(super) fates_by_winner: BySide<Vec<(Metric, Estimate)>>,
}

impl Odds {
    /// The odds of a cell that need not be in any grid, and so has no labels.
    ///
    /// With an exact engine, the cell must have passed `check_solvable`.
    pub(crate) fn of(cell: Cell, engine: &Engine) -> Self {
        let estimates = engine.estimates(&cell, &|_| {}).into();
        Self {
            labels: Vec::new(),
            metrics: cell.battle.metrics(),
            estimates,
            fates_by_winner: BySide::default(),
            cell,
        }
    }

    /// In a war, puts exact odds in place of the simulated ones that describe its first battle.
    #[must_use]
    pub(crate) fn with_first_battle_solved(self) -> Self {
        let solved = self.cell.battle.solve_first_battle();
        let rest = self.estimates[solved.len()..].iter().copied();
        Self { estimates: solved.into_iter().map(Estimate::exact).chain(rest).collect(), ..self }
    }

    /// Adds what [`Self::given`] needs. `engine` is the one that found these odds.
    #[must_use]
    pub(crate) fn with_risks(self, engine: &Engine) -> Self {
        Self { fates_by_winner: BySide::new(|winner| self.fates_given(winner, engine)), ..self }
    }

    fn fates_given(&self, winner: Side, engine: &Engine) -> Vec<(Metric, Estimate)> {
        let wins = |metric: &Metric| {
            let win =
                if matches!(metric, Metric::WarNpc(..)) { Metric::WarWin } else { Metric::Win };
            self.estimate(&win(winner)).filter(|wins| wins.probability() > 0.0)
        };
        if !self.metrics.iter().any(|metric| metric.is_fate() && wins(metric).is_some()) {
            return Vec::new();
        }
        let Some(battles) = self.estimates[0].battles() else {
            let fates = self.cell.battle.solve_fates(winner).into_iter();
            return fates.map(|(metric, chance)| (metric, Estimate::exact(chance))).collect();
        };
        // The same seed plays the same battles again, so these are a part of those already counted.
        let counts = engine.count(&self.cell, 0..battles, Some(winner), &|_| {});
        let among_wins = |(metric, count): (&Metric, u64)| {
            Some((metric.clone(), Estimate::counted(count, wins(metric)?.count()?)))
        };
        self.metrics
            .iter()
            .zip(counts)
            .filter(|(metric, _)| metric.is_fate())
            .filter_map(among_wins)
            .collect()
    }

    /// The chance of a character's fate given that `side` wins or loses (the war, for a fate at its
    /// end). `None` if that cannot happen or was not seen, or without [`Self::with_risks`].
    pub(crate) fn given(&self, metric: &Metric, side: Side, ending: Ending) -> Option<Estimate> {
        let winner = if ending == Ending::Win { side } else { side.enemy() };
        self.fates_by_winner[winner]
            .iter()
            .find(|(known, _)| known == metric)
            .map(|&(_, estimate)| estimate)
    }

    /// The cell's number in the grid, from 0.
    pub fn index(&self) -> usize {
        self.cell.index
    }

    /// The cell's value under each of [`Scenario::columns`](crate::Scenario::columns), as text.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// A metric by its name, such as `attacker.win`, if this cell defines it.
    pub fn get(&self, metric: &str) -> Option<Estimate> {
        self.estimate(&Metric::parse(metric)?)
    }

    /// Every metric's name and estimate, in a fixed order.
    pub fn iter(&self) -> impl Iterator<Item = (String, Estimate)> {
        self.rows().map(|(metric, estimate)| (metric.to_string(), estimate))
    }

    pub(crate) fn estimate(&self, metric: &Metric) -> Option<Estimate> {
        self.rows().find(|&(known, _)| known == metric).map(|(_, estimate)| estimate)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = (&Metric, Estimate)> + Clone {
        self.metrics.iter().zip(self.estimates.iter().copied())
    }
}
