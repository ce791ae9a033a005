//! The one place that decides how a cell's odds are got.

use std::ops::Range;
use std::sync::Arc;

use super::cache::Cache;
use super::mixing::CellSimulator;
use super::progress::Task;
use super::query::Query;
use super::{Budget, Engine, Method, Odds, OverBudget, Progress};
use crate::games::Extent;
use crate::metric::{Estimate, Metric, MetricValue, Scope, Side};
use crate::scenario::Cell;
use crate::setting::Problem;
use crate::text::path::Path;

/// What the dice in one random word cost in a [`Budget`]'s steps.
pub(super) const STEPS_FOR_A_WORD: u64 = 20;
/// The fewest battles that are ever simulated for want of steps: any fewer would cost as much.
pub(super) const FEWEST_BATTLES: u64 = crate::dice::sliced::LANES as u64;
/// The most steps for solving one battle or war: a few seconds' worth.
const SOLVING_STEPS: f64 = 5e9;
/// Many wars share this many steps, but each gets at least what simulating it a few times takes.
const STEPS_FOR_MANY_WARS: f64 = 20.0 * SOLVING_STEPS;
const FEWEST_STEPS_FOR_A_WAR: f64 = 2e8;

/// Solves what can be solved, and simulates the rest. A war that is out of reach still has its
/// first battle solved. Each estimate says which it is.
///
/// No battle is worked out twice while the cache holds it. Clones share their cache, budget and
/// progress.
#[derive(Clone, Debug)]
pub(crate) struct Evaluator {
    pub(super) engine: Engine,
    /// A battle that takes more steps than this to solve is simulated.
    pub(super) battle_steps: f64,
    /// Solving a war is given up after this many steps.
    pub(super) war_steps: f64,
    pub(super) cache: Arc<Cache>,
    pub(super) budget: Arc<Budget>,
    pub(super) progress: Arc<Progress>,
    counts_tasks: bool,
}

impl Evaluator {
    /// `engine` simulates whatever cannot be solved.
    pub(crate) fn new(engine: Engine) -> Self {
        let (cache, progress) = Default::default();
        let budget = Budget::unlimited().into();
        let (battle_steps, war_steps) = (SOLVING_STEPS, SOLVING_STEPS);
        Self { engine, battle_steps, war_steps, cache, budget, progress, counts_tasks: true }
    }

    /// Uses the engine's method and no other. If that is exact, every cell must pass
    /// [`Self::check_exact`].
    pub(crate) fn strict(engine: Engine) -> Self {
        let battle_steps = if engine.method == Method::Exact { SOLVING_STEPS } else { 0.0 };
        Self { battle_steps, ..Self::new(engine) }
    }

    /// Does `work`, which asks about `cell`, or cells much like it, about `times` over.
    ///
    /// The evaluator that it is given fits itself to the budget: it simulates what is too dear to
    /// solve, with as many of the engine's battles as it can afford. It fails if the budget still
    /// runs out, or is cancelled.
    pub(crate) fn fitted_to<T>(
        budget: &Arc<Budget>,
        engine: Engine,
        (cell, times): (&Cell, usize),
        work: impl FnOnce(&Self) -> T,
    ) -> Result<T, OverBudget> {
        let query = Query::about(cell);
        // Half is kept back, for cells that are dearer than this one.
        let share = budget.left() / 2 / times.max(1) as u64;
        let share = share.checked_sub(query.steps_for_metrics()).ok_or(OverBudget)?;
        let trial = CellSimulator::new(&cell.battle, None)
            .run(engine.batch(0, FEWEST_BATTLES))
            .random_words
            .max(1);
        let affordable = (share / STEPS_FOR_A_WORD).saturating_mul(FEWEST_BATTLES) / trial;
        // One significant figure reads better, and moves less from one edit to the next.
        let rounded = affordable - affordable % 10_u64.pow(affordable.max(1).ilog10());
        let battles = engine.method.most_battles().min(rounded.max(FEWEST_BATTLES));
        let steps = SOLVING_STEPS.min(share as f64);
        let mut evaluator = Self {
            battle_steps: steps,
            war_steps: steps,
            budget: budget.clone(),
            ..Self::new(Engine { method: Method::Battles(battles), ..engine })
        };
        if !evaluator.is_exact(cell) {
            // The wars that are like it would each spend their share on a try that fails.
            evaluator.war_steps = 0.0;
            if affordable < FEWEST_BATTLES {
                return Err(OverBudget);
            }
        }
        evaluator.unless_stopped(|| work(&evaluator)).ok_or(OverBudget)
    }

    /// One for asking about this many cells, which gives up on a war sooner if they are many.
    #[must_use]
    pub(crate) fn for_cells(&self, cells: usize) -> Self {
        let share = FEWEST_STEPS_FOR_A_WAR.max(STEPS_FOR_MANY_WARS / cells as f64);
        Self { war_steps: self.war_steps.min(share), ..self.clone() }
    }

    /// One that makes no try at solving a whole war.
    #[must_use]
    pub(crate) fn simulating_wars(&self) -> Self {
        Self { war_steps: 0.0, ..self.clone() }
    }

    /// One that simulates with another engine, and shares this one's cache, budget and progress.
    #[must_use]
    pub(crate) fn with_engine(&self, engine: Engine) -> Self {
        Self { engine, ..self.clone() }
    }

    /// One that stops when `budget` runs out or is cancelled: see [`Self::is_stopped`].
    #[must_use]
    pub(crate) fn with_budget(&self, budget: Arc<Budget>) -> Self {
        Self { budget, ..self.clone() }
    }

    /// One that counts its work in `progress`, apart from this one's.
    #[must_use]
    pub(crate) fn with_progress(&self, progress: Progress) -> Self {
        Self { progress: progress.into(), ..self.clone() }
    }

    /// Whether its budget has ended. If so, the answer just given may be rough, as every later one is.
    pub(crate) fn is_stopped(&self) -> bool {
        self.budget.left() == 0
    }

    /// What `work` finds with this evaluator, unless that stops before or during it.
    pub(crate) fn unless_stopped<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        (!self.is_stopped()).then(work).filter(|_| !self.is_stopped())
    }

    /// One that leaves the counting of tasks to its caller. Battles are still counted.
    #[must_use]
    pub(crate) fn without_tasks(&self) -> Self {
        Self { counts_tasks: false, ..self.clone() }
    }

    /// What it simulates with.
    pub(crate) fn engine(&self) -> Engine {
        self.engine
    }

    /// How the answers so far were found: exactly, unless any took a simulation.
    pub(crate) fn engine_used(&self) -> Engine {
        let method = match self.progress.battles() {
            0 => Method::Exact,
            _ => self.engine.method,
        };
        Engine { method, ..self.engine }
    }

    /// Each call of [`Self::odds`], [`Self::chance`] and their like is one task.
    pub(crate) fn progress(&self) -> &Arc<Progress> {
        &self.progress
    }

    /// Whether all of a cell's odds would be exact. For a war, this solves it to find out.
    pub(crate) fn is_exact(&self, cell: &Cell) -> bool {
        self.check_exact(cell).is_ok()
    }

    /// Says why a cell's odds would not all be exact, if they would not.
    pub(super) fn check_exact(&self, cell: &Cell) -> Result<(), Problem> {
        let refusal = |because: &str| {
            Problem::new(format!("exact odds are out of reach: there are {because}"))
                .help("simulate it instead: `warodds run` without --exact")
        };
        if !self.can_solve_battle(&cell.battle) {
            return Err(refusal(cell.game().hard_to_solve()));
        }
        let whole_war = || self.solved(&Query::about(cell), Extent::War, None);
        if cell.battle.is_war() && !matches!(whole_war(), Ok(Some(_))) {
            return Err(refusal("too many ways for this war to go").at(Path::of(&["war"])));
        }
        Ok(())
    }

    /// Splits some cells into runs that keep the threads busy, and whose odds fit in memory.
    pub(crate) fn windows(cells: usize) -> impl Iterator<Item = Range<usize>> {
        let width = 32 * rayon::current_num_threads().min(16);
        (0..cells).step_by(width).map(move |start| start..cells.min(start + width))
    }

    /// Every metric of a cell, which need not be in any grid, and so has no labels.
    pub(crate) fn odds(&self, cell: Cell) -> Odds {
        let query = Query::about(&cell);
        self.answer(cell, query, false)
    }

    /// As [`Self::odds`], with each character's fate given each result, at thrice the cost or more.
    pub(crate) fn odds_with_risks(&self, cell: Cell) -> Odds {
        let query = Query::about(&cell);
        self.answer(cell, query, true)
    }

    /// One chance, with no more work than it needs: a war is not played out for its first battle.
    /// `None` if the metric is about somebody who is not there.
    pub(crate) fn chance(&self, cell: &Cell, metric: &Metric) -> Option<Estimate> {
        self.chances(cell, std::slice::from_ref(metric))[0]
    }

    /// [`Self::chance`] of each of some metrics, as one task.
    pub(crate) fn chances(&self, cell: &Cell, metrics: &[Metric]) -> Vec<Option<Estimate>> {
        self.values(cell, metrics, None).into_iter().map(|value| value?.chance()).collect()
    }

    /// The chance of `metric` given `result`: see [`Self::values`].
    pub(crate) fn chance_given(
        &self,
        cell: &Cell,
        metric: &Metric,
        result: &Metric,
    ) -> Option<Estimate> {
        self.values(cell, std::slice::from_ref(metric), Some(result))[0]?.chance()
    }

    /// Each of a cell's metrics that goes with `result`, and its chance given that, as one task.
    pub(crate) fn rows_given_result(
        &self,
        cell: &Cell,
        result: &Metric,
    ) -> Vec<(Metric, Estimate)> {
        let (query, task) = (Query::about(cell), self.task());
        let rows = self.rows_given(&query, result, |row| row.can_be_given(result), &task);
        rows.into_iter().flatten().map(|(row, chance)| (row.clone(), chance)).collect()
    }

    /// Some chances or means, as one task. One is `None` if it is about somebody who is not there,
    /// or does not go with what is `given`. All are if that cannot happen, or was not seen.
    pub(crate) fn values(
        &self,
        cell: &Cell,
        metrics: &[Metric],
        given: Option<&Metric>,
    ) -> Vec<Option<MetricValue>> {
        let (query, task) = (Query::about(cell), self.task());
        let Some(result) = given else { return self.values_of(&query, metrics, &task) };
        // A defeat's chance in a win needs no more work than the win's own.
        let needs_joint = !metrics.iter().all(Metric::is_defeat);
        let wanted = |row: &Metric| row.can_be_given(result) && (needs_joint || row.is_defeat());
        let rows = self.rows_given(&query, result, wanted, &task);
        let value = |metric: &Metric| {
            let rows = rows.as_ref().filter(|_| metric.can_be_given(result))?;
            metric.value_in(rows.iter().copied())
        };
        metrics.iter().map(value).collect()
    }

    pub(super) fn values_of(
        &self,
        query: &Query,
        metrics: &[Metric],
        task: &Task,
    ) -> Vec<Option<MetricValue>> {
        // Those of one scope are solved together.
        let extent = |metric: &Metric| {
            let alike = metrics.iter().filter(|other| other.scope() == metric.scope());
            alike.map(Extent::of).fold(Extent::Wins, Extent::max)
        };
        let value = |metric: &Metric| {
            let estimates = match metric.is_among(&query.metrics) {
                true => self.estimates(query, extent(metric), None, task),
                false => [].into(),
            };
            metric.value_in(query.rows(&estimates))
        };
        metrics.iter().map(value).collect()
    }

    pub(super) fn answer(&self, cell: Cell, query: Query, has_risks: bool) -> Odds {
        let task = self.task();
        let mut estimates = self.estimates(&query, query.full_extent(), None, &task);
        if query.battle.is_war() && estimates[0].battles().is_some() {
            let first = self.estimates(&query, Extent::Battle, None, &task);
            estimates = first.iter().chain(&estimates[first.len()..]).copied().collect();
        }
        let fates_given = |result: Metric| {
            let is_fate = |row: &Metric| row.is_fate() && row.scope() == result.scope();
            query.metrics.iter().any(is_fate).then_some(())?;
            let fates = self.rows_given(&query, &result, is_fate, &task)?.into_iter();
            let fates = fates.map(|(fate, chance)| (fate.clone(), chance)).collect();
            Some((result, fates))
        };
        let wins = [Scope::Battle, Scope::War].map(|scope| Side::BOTH.map(|side| scope.win(side)));
        let results = wins.into_iter().flatten().chain([Metric::WarUndecided]);
        let can_happen = |result: &Metric| {
            result.chance_in(query.rows(&estimates)).is_some_and(|it| it.probability() > 0.0)
        };
        let results = results.filter(|result| has_risks && can_happen(result));
        let fates_by_result = results.filter_map(fates_given).collect();
        let battles = estimates.iter().find_map(|estimate| estimate.battles());
        let method = battles.map_or(Method::Exact, Method::Battles);
        let engine = Engine { method, ..self.engine };
        Odds {
            cell,
            labels: Vec::new(),
            metrics: query.metrics,
            estimates,
            fates_by_result,
            engine,
        }
    }

    pub(super) fn task(&self) -> Task<'_> {
        if self.counts_tasks { self.progress.task() } else { self.progress.part_of_a_task() }
    }
}
