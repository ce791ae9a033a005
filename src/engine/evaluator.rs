//! The one place that decides how a cell's odds are got.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::cache::{Cache, CacheKey, CacheSource, Estimates};
use super::progress::Task;
use super::{Budget, Engine, Method, Odds, OverBudget, Progress};
use crate::games::{Battle, Fingerprint};
use crate::metric::{BySide, Estimate, Metric, Scope, Side};
use crate::scenario::Cell;

/// What the dice in one random word, and the handling of one metric, cost in a [`Budget`]'s steps.
const STEPS_FOR_A_WORD: u64 = 20;
const STEPS_FOR_A_METRIC: u64 = 1500;
/// The battles that are played to learn what one costs, and the fewest that make an answer:
/// any fewer would cost as much.
const TRIAL_BATTLES: u64 = crate::dice::sliced::LANES as u64;

/// Solves what can be solved, a war's first battle included, and simulates the rest.
/// Each estimate says which it is. No battle is worked out twice while the cache holds it.
///
/// Clones share their cache, budget and progress.
#[derive(Clone, Debug)]
pub(crate) struct Evaluator {
    engine: Engine,
    /// A battle that takes more steps than this to solve is simulated.
    most_steps: f64,
    cache: Arc<Cache>,
    budget: Arc<Budget>,
    progress: Arc<Progress>,
    counts_tasks: bool,
}

/// What the evaluator needs of a cell, worked out once for each question about it.
pub(super) struct Query {
    system: &'static str,
    battle: Arc<dyn Battle>,
    pub(super) print: Arc<Fingerprint>,
    pub(super) metrics: Vec<Metric>,
}

impl Query {
    pub(super) fn about(cell: &Cell) -> Self {
        let (system, battle) = (cell.game().system(), cell.battle.clone());
        Self { system, print: battle.fingerprint().into(), metrics: battle.metrics(), battle }
    }

    fn key(&self, source: CacheSource, winner: Option<Side>) -> CacheKey {
        CacheKey { system: self.system, print: self.print.clone(), source, winner }
    }

    fn rows<'a>(
        &'a self,
        estimates: &'a [Estimate],
    ) -> impl Iterator<Item = (&'a Metric, Estimate)> + Clone {
        self.metrics.iter().zip(estimates.iter().copied())
    }

    fn steps_for_metrics(&self) -> u64 {
        self.metrics.len() as u64 * STEPS_FOR_A_METRIC
    }
}

impl Evaluator {
    /// `engine` simulates whatever cannot be solved.
    pub(crate) fn new(engine: Engine) -> Self {
        let (cache, progress) = Default::default();
        let budget = Budget::unlimited().into();
        Self { engine, most_steps: f64::INFINITY, cache, budget, progress, counts_tasks: true }
    }

    /// Uses the engine's method and no other. If that is exact, every cell must be solvable.
    pub(crate) fn strict(engine: Engine) -> Self {
        let most_steps = if engine.method == Method::Exact { f64::INFINITY } else { -1.0 };
        Self { most_steps, ..Self::new(engine) }
    }

    /// Does `work`, which asks about `cell`, or cells much like it, about `times` over.
    ///
    /// The evaluator that it is given fits itself to the budget: it simulates what is too dear to
    /// solve, with as many of the engine's battles as it can afford. Should the budget still run
    /// out, or be cancelled, it answers from a single battle, so that `work` soon ends and fails.
    pub(crate) fn within<T>(
        budget: &Arc<Budget>,
        engine: Engine,
        (cell, times): (&Cell, usize),
        work: impl FnOnce(&Self) -> T,
    ) -> Result<T, OverBudget> {
        let query = Query::about(cell);
        // Half is kept back, for cells that are dearer than this one.
        let share = budget.left() / 2 / times.max(1) as u64;
        let share = share.checked_sub(query.steps_for_metrics()).ok_or(OverBudget)?;
        let trial =
            cell.battle.simulator(None).run(engine.batch(0, TRIAL_BATTLES)).random_words.max(1);
        let affordable = (share / STEPS_FOR_A_WORD).saturating_mul(TRIAL_BATTLES) / trial;
        // One significant figure reads better, and moves less from one edit to the next.
        let rounded = affordable - affordable % 10_u64.pow(affordable.max(1).ilog10());
        let battles = engine.method.most_battles().min(rounded.max(TRIAL_BATTLES));
        let evaluator = Self {
            most_steps: share as f64,
            budget: budget.clone(),
            ..Self::new(Engine { method: Method::Battles(battles), ..engine })
        };
        if affordable < TRIAL_BATTLES && !evaluator.is_exact(cell) {
            return Err(OverBudget);
        }
        let answer = work(&evaluator);
        budget.spend(0).map(|()| answer)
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

    /// Whether its budget has ended. If so, the answer just given, and every later one, is worthless.
    pub(crate) fn is_stopped(&self) -> bool {
        self.budget.left() == 0
    }

    /// What `work` finds with this evaluator, unless that stops before or during it.
    pub(crate) fn unless_stopped<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        (!self.is_stopped()).then(work).filter(|_| !self.is_stopped())
    }

    /// One whose questions are no tasks, for a caller that counts tasks of its own.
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
        let method = if self.progress.battles() > 0 { self.engine.method } else { Method::Exact };
        Engine { method, ..self.engine }
    }

    /// Each call of [`Self::odds`], [`Self::chance`] and their like is one task.
    pub(crate) fn progress(&self) -> &Arc<Progress> {
        &self.progress
    }

    /// Whether all of a cell's odds would be exact.
    pub(crate) fn is_exact(&self, cell: &Cell) -> bool {
        !cell.battle.is_war() && self.would_solve(&*cell.battle)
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

    /// As [`Self::odds`], with each character's fate given either side's win, at thrice the cost.
    pub(crate) fn odds_with_risks(&self, cell: Cell) -> Odds {
        let query = Query::about(&cell);
        self.answer(cell, query, true)
    }

    /// One chance, with no more work than it needs: a war is not simulated for its first battle.
    /// `None` if the metric is about somebody who is not there.
    pub(crate) fn chance(&self, cell: &Cell, metric: &Metric) -> Option<Estimate> {
        self.chances(cell, std::slice::from_ref(metric))[0]
    }

    /// [`Self::chance`] of each of some metrics, as one task.
    pub(crate) fn chances(&self, cell: &Cell, metrics: &[Metric]) -> Vec<Option<Estimate>> {
        let (query, task) = (Query::about(cell), self.task());
        let chance = |metric: &Metric| match metric.is_among(&query.metrics) {
            true => {
                metric.chance_in(query.rows(&self.estimates(&query, metric.scope(), None, &task)))
            }
            false => metric.where_undefined(),
        };
        metrics.iter().map(chance).collect()
    }

    /// The chance of `metric` given `win`, a pair that [`Metric::can_be_given`] accepts.
    /// `None` if the cell lacks the metric, or if that win cannot happen or was not seen.
    pub(crate) fn chance_given(
        &self,
        cell: &Cell,
        metric: &Metric,
        win: &Metric,
    ) -> Option<Estimate> {
        let winner = win.winner().filter(|_| metric.can_be_given(win))?;
        let (query, task) = (Query::about(cell), self.task());
        if metric.is_fate() {
            let fates = self.fates(&query, metric.scope(), winner, &task);
            return fates.into_iter().find_map(|(fate, given)| (fate == *metric).then_some(given));
        }
        let estimates = self.estimates(&query, Scope::Battle, None, &task);
        super::odds::defeat_given(metric, winner, query.rows(&estimates))
    }

    pub(super) fn answer(&self, cell: Cell, query: Query, has_risks: bool) -> Odds {
        let task = self.task();
        let mut estimates = self.estimates(&query, Scope::Battle, None, &task);
        let mut scopes = &[Scope::Battle, Scope::War][..1];
        if query.battle.is_war() {
            let war = self.estimates(&query, Scope::War, None, &task);
            estimates = estimates.iter().chain(&war[estimates.len()..]).copied().collect();
            scopes = &[Scope::Battle, Scope::War];
        }
        let fates = |winner| {
            let scopes = scopes.iter().filter(|_| has_risks);
            scopes.flat_map(|&scope| self.fates(&query, scope, winner, &task)).collect()
        };
        let fates_by_winner = BySide::new(fates);
        let battles = estimates.iter().find_map(|estimate| estimate.battles());
        let method = battles.map_or(Method::Exact, Method::Battles);
        let engine = Engine { method, ..self.engine };
        Odds {
            cell,
            labels: Vec::new(),
            metrics: query.metrics,
            estimates,
            fates_by_winner,
            engine,
        }
    }

    /// Each character's fates in one scope, given that `winner` wins there, if it ever does.
    fn fates(
        &self,
        query: &Query,
        scope: Scope,
        winner: Side,
        task: &Task,
    ) -> Vec<(Metric, Estimate)> {
        let is_wanted = |metric: &Metric| metric.is_fate() && metric.scope() == scope;
        let wins = |estimates: &[Estimate]| {
            scope.win(winner).chance_in(query.rows(estimates)).filter(|p| p.probability() > 0.0)
        };
        if !query.metrics.iter().any(is_wanted)
            || wins(&self.estimates(query, scope, None, task)).is_none()
        {
            return Vec::new();
        }
        let estimates = self.estimates(query, scope, Some(winner), task);
        let wins = wins(&estimates);
        // The solver gives the chance in a win. The simulator counts the fate and the win together.
        let given = |(metric, estimate): (&Metric, Estimate)| match estimate.battles() {
            None => Some((metric.clone(), estimate)),
            Some(_) => Some((metric.clone(), estimate.given(wins?)?)),
        };
        query.rows(&estimates).filter(|(metric, _)| is_wanted(metric)).filter_map(given).collect()
    }

    /// The estimates in order, as far as the last in `scope` at least. A battle's come first.
    fn estimates(
        &self,
        query: &Query,
        scope: Scope,
        winner: Option<Side>,
        task: &Task,
    ) -> Estimates {
        let best = || {
            if scope == Scope::Battle && self.would_solve(&*query.battle) {
                let solved = self.solved(query, None)?;
                if !solved.is_empty() {
                    return if winner.is_some() { self.solved(query, winner) } else { Ok(solved) };
                }
            }
            self.simulated(query, winner, task)
        };
        best().unwrap_or_else(|OverBudget| {
            let counts = query.battle.simulator(winner).run(self.engine.batch(0, 1)).by_metric;
            counts.into_iter().map(|count| Estimate::counted(count, 1)).collect()
        })
    }

    fn task(&self) -> Task<'_> {
        if self.counts_tasks { self.progress.task() } else { self.progress.part_of_a_task() }
    }

    fn would_solve(&self, battle: &dyn Battle) -> bool {
        self.most_steps >= 0.0
            && battle.solving_steps() <= self.most_steps
            && (battle.is_war() || battle.check_solvable().is_ok())
    }

    /// For a war, its first battle; empty if that is out of reach. With a `winner`, only the
    /// characters' fates are filled in.
    fn solved(&self, query: &Query, winner: Option<Side>) -> Result<Estimates, OverBudget> {
        let battle = &query.battle;
        self.cache.get_or(query.key(CacheSource::Solved, winner), || {
            self.budget.spend(battle.solving_steps() as u64 + query.steps_for_metrics())?;
            self.progress.count_solve();
            let chances = match winner {
                None if battle.is_war() => battle.solve_first_battle(),
                None => battle.solve(),
                Some(winner) => {
                    let fates: HashMap<_, _> = battle.solve_fates(winner).into_iter().collect();
                    query.metrics.iter().map(|row| fates.get(row).copied().unwrap_or(0.0)).collect()
                }
            };
            Ok(chances.into_iter().map(Estimate::exact).collect())
        })
    }

    /// The same seed plays the same battles for any `winner`, so all its counts agree.
    fn simulated(
        &self,
        query: &Query,
        winner: Option<Side>,
        task: &Task,
    ) -> Result<Estimates, OverBudget> {
        self.cache.get_or(query.key(self.engine.into(), winner), || {
            self.budget.spend(query.steps_for_metrics())?;
            self.engine.simulate(&*query.battle, winner, &|battles, random_words| {
                task.count_battles(battles, self.engine.method.most_battles());
                self.budget.spend(random_words * STEPS_FOR_A_WORD)
            })
        })
    }
}
