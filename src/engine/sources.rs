//! Where an evaluator's estimates come from: the solver if it can, and the simulator if not.

use super::cache::{CacheSource, Estimates};
use super::evaluator::{FEWEST_BATTLES, STEPS_FOR_A_WORD};
use super::progress::Task;
use super::query::Query;
use super::{Evaluator, OverBudget};
use crate::games::Extent;
use crate::metric::{Estimate, Metric};

/// With something given there can be twice the states. Solving is then allowed this many times the
/// steps, so that a cell's odds are not left half exact.
const ALLOWANCE_IF_GIVEN: f64 = 4.0;

impl Evaluator {
    /// The estimates in order, as far as `extent` at least. With `given`, they are joint chances, as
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
            let counts = query.battle.simulator(given).run(batch).by_metric;
            counts.into_iter().map(|count| Estimate::counted(count, FEWEST_BATTLES)).collect()
        })
    }

    /// Whether the cell's battle, or a war's first, takes few enough steps to solve.
    pub(super) fn can_solve_battle(&self, query: &Query) -> bool {
        self.battle_steps > 0.0 && query.battle.solving_steps() <= self.battle_steps
    }

    /// The exact estimates, unless they take more steps than are allowed.
    pub(super) fn solved(
        &self,
        query: &Query,
        extent: Extent,
        given: Option<&Metric>,
    ) -> Result<Option<Estimates>, OverBudget> {
        let most_steps = match (extent, given) {
            _ if !self.can_solve_battle(query) => return Ok(None),
            (Extent::War, None) => self.war_steps,
            (Extent::War, Some(_)) if self.solved(query, extent, None)?.is_none() => {
                return Ok(None);
            }
            (Extent::War, Some(_)) => self.war_steps * ALLOWANCE_IF_GIVEN,
            (_, None) => self.battle_steps,
            (_, Some(_)) => self.battle_steps * ALLOWANCE_IF_GIVEN,
        };
        let source = CacheSource::Solved { extent, most_steps: most_steps as u64 };
        let solved = self.cache.get_or(query.key(source, given), || {
            self.budget.spend(query.steps_for_metrics())?;
            self.progress.count_solve();
            let mut steps_left = most_steps;
            let chances = query.battle.solve(extent, given, &mut steps_left);
            // An answer that overdraws the budget is still kept: only the next one is refused.
            let _ = self.budget.spend((most_steps - steps_left) as u64);
            Ok(chances.into_iter().flatten().map(Estimate::exact).collect())
        })?;
        Ok((!solved.is_empty()).then_some(solved))
    }

    fn simulated(
        &self,
        query: &Query,
        given: Option<&Metric>,
        task: &Task,
    ) -> Result<Estimates, OverBudget> {
        self.cache.get_or(query.key(self.engine.into(), given), || {
            self.budget.spend(query.steps_for_metrics())?;
            self.engine.simulate(&*query.battle, given, &|battles, random_words| {
                task.count_battles(battles, self.engine.method.most_battles());
                self.budget.spend(random_words * STEPS_FOR_A_WORD)
            })
        })
    }
}
