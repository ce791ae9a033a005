//! Where an evaluator's estimates come from: the solver if it can, and the simulator if not.

use rayon::prelude::*;

use super::cache::{CacheSource, Estimates};
use super::evaluator::{FEWEST_BATTLES, STEPS_FOR_A_WORD};
use super::mixing::{self, CellSimulator};
use super::progress::Task;
use super::query::Query;
use super::{Evaluator, OverBudget};
use crate::games::Extent;
use crate::metric::{Estimate, Metric};
use crate::scenario::{Case, Mixture};

/// With something given there can be twice the states. Solving is then allowed this many times the
/// steps, so that a cell's odds are not left half exact.
const ALLOWANCE_IF_GIVEN: f64 = 4.0;

impl Evaluator {
    /// The estimates in order, those of `extent` at least. With `given`, they are joint chances, as
    /// [`Evaluate::solve`](crate::games::Evaluate::solve) describes.
    pub(super) fn estimates(
        &self,
        query: &Query,
        extent: Extent,
        given: Option<&Metric>,
        task: &Task,
    ) -> Estimates {
        let best = || match self.solved(query, extent, given)? {
            Some(solved) => Ok(solved),
            None => self.simulated(query, given, task),
        };
        best().unwrap_or_else(|OverBudget| {
            let batch = self.engine.batch(0, FEWEST_BATTLES);
            let counts = CellSimulator::new(&query.battle, given).run(batch).by_metric;
            counts.into_iter().map(|count| Estimate::counted(count, FEWEST_BATTLES)).collect()
        })
    }

    /// Whether the cell's battle, or a war's first, takes few enough steps to solve.
    pub(super) fn can_solve_battle(&self, battle: &Mixture) -> bool {
        self.battle_steps > 0.0 && battle.solving_steps() <= self.battle_steps
    }

    /// The exact estimates, unless they take more steps than are allowed.
    pub(super) fn solved(
        &self,
        query: &Query,
        extent: Extent,
        given: Option<&Metric>,
    ) -> Result<Option<Estimates>, OverBudget> {
        if !self.can_solve_battle(&query.battle)
            || extent == Extent::War
                && given.is_some()
                && self.solved(query, extent, None)?.is_none()
        {
            return Ok(None);
        }
        let plain_steps = match extent {
            Extent::WarWins | Extent::War => self.war_steps / query.sharers as f64,
            Extent::Wins | Extent::Battle => self.battle_steps,
        };
        let most_steps = plain_steps * if given.is_some() { ALLOWANCE_IF_GIVEN } else { 1.0 };
        let source = CacheSource::Solved { extent, most_steps: most_steps as u64 };
        let solved = self.cache.get_or(query.key(source, given), || {
            self.budget.spend(query.steps_for_metrics())?;
            let chances = match query.battle.several() {
                Some(cases) => self.solve_cases(query, &cases.all, extent, given)?,
                None => {
                    self.progress.count_solve();
                    let mut steps_left = most_steps;
                    let chances = query.battle.solve(extent, given, &mut steps_left);
                    // An answer that overdraws the budget is kept: only the next one is refused.
                    let _ = self.budget.spend((most_steps - steps_left) as u64);
                    chances
                }
            };
            Ok(chances.into_iter().flatten().map(Estimate::exact).collect())
        })?;
        Ok((!solved.is_empty()).then_some(solved))
    }

    /// The weighted mean of the cases' exact chances, if all of them can be solved.
    fn solve_cases(
        &self,
        query: &Query,
        cases: &[Case],
        extent: Extent,
        given: Option<&Metric>,
    ) -> Result<Option<Vec<f64>>, OverBudget> {
        let solve = |case: &Case| match mixing::can_have(case, given) {
            true => self.solved(&query.about_case(case), extent, given),
            false => Ok(Some([].into())),
        };
        let solved: Result<Option<Vec<_>>, _> = cases.par_iter().map(solve).collect();
        let Some(solved) = solved? else { return Ok(None) };
        let mut totals = vec![0.0; query.rows_within(extent)];
        for (case, own) in cases.iter().zip(solved) {
            let own: Vec<_> = own.iter().map(|chance| chance.probability() * case.chance).collect();
            mixing::add_case(&mut totals, (case, &own), case.chance, given);
        }
        // Dividing by the same sum keeps what is certain in every case at exactly 1.
        let whole: f64 = cases.iter().map(|case| case.chance).sum();
        Ok(Some(totals.into_iter().map(|total| (total / whole).min(1.0)).collect()))
    }

    fn simulated(
        &self,
        query: &Query,
        given: Option<&Metric>,
        task: &Task,
    ) -> Result<Estimates, OverBudget> {
        self.cache.get_or(query.key(self.engine.into(), given), || {
            self.budget.spend(query.steps_for_metrics())?;
            self.engine.simulate(&query.battle, given, &|battles, random_words| {
                task.count_battles(battles, self.engine.method.most_battles());
                self.budget.spend(random_words * STEPS_FOR_A_WORD)
            })
        })
    }
}
