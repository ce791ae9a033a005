//! Running a whole grid, a window of cells at a time, so that memory does not grow with it.

use std::collections::{HashSet, VecDeque};
use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;

use super::query::Query;
use super::{Engine, Evaluator, Method, Odds, Progress};
use crate::dice::sliced::InstructionSet;
use crate::scenario::{Cell, Diagnostic, Scenario};

/// The most cells, and about the most results, that are in hand at once.
const WINDOW_CELLS: usize = 512;
const WINDOW_RESULTS: usize = 100_000;

/// How to run a scenario. By default it simulates the scenario's own `battles` with its own `seed`.
///
/// The work is done on the current [rayon](https://docs.rs/rayon) thread pool, and its results are
/// the same on any number of threads.
///
/// ```
/// use warodds::{Loader, Method, Run};
/// # let duel = "system = 'clash'\nrules.refights = 0
/// #     attacker.general = { strategy = 'B1', will = 4 }
/// #     defender.general = { strategy = 'B1', will = 4 }";
/// let scenario = Loader::new().parse("duel", duel)?;
/// let run = Run::new(&scenario).method(Method::Battles(1000)).seed(7);
/// let win = run.results()?.next().unwrap().get("attacker.win").unwrap();
/// assert_eq!(win.battles(), Some(1000));
/// # Ok::<(), warodds::Diagnostic>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Run<'a> {
    scenario: &'a Scenario,
    engine: Engine,
}

impl<'a> Run<'a> {
    /// A run of `scenario` with its own settings.
    pub fn new(scenario: &'a Scenario) -> Self {
        let method = Method::Battles(scenario.battles());
        let engine =
            Engine { method, seed: scenario.seed(), instruction_set: InstructionSet::best() };
        Self { scenario, engine }
    }

    /// Chooses between simulating and solving.
    pub fn method(self, method: Method) -> Self {
        Self { engine: Engine { method, ..self.engine }, ..self }
    }

    /// Replaces the scenario's seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { engine: Engine { seed, ..self.engine }, ..self }
    }

    /// Uses no wider vectors than these, whatever the processor has.
    pub fn instruction_set(self, instruction_set: InstructionSet) -> Self {
        Self { engine: Engine { instruction_set, ..self.engine }, ..self }
    }

    pub(crate) fn engine(&self) -> Engine {
        self.engine
    }

    /// Each cell's odds, in the order of the grid, worked out as they are asked for.
    ///
    /// # Errors
    ///
    /// If the method is outside its limits, or is exact and some cell has no exact odds.
    pub fn results(self) -> Result<Results<'a>, Diagnostic> {
        self.engine.method.check()?;
        let evaluator = Evaluator::strict(self.engine);
        if self.engine.method == Method::Exact {
            let unsolvable = |cell: Cell| Some((cell.index, evaluator.check_exact(&cell).err()?));
            if let Some((cell, problem)) = self.scenario.cells().find_map_first(unsolvable) {
                return Err(self.scenario.report_in(cell, problem));
            }
        }
        Ok(evaluator.grid(self.scenario))
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("engine", &self.engine).finish_non_exhaustive()
    }
}

/// The odds of each cell of a [`Run`].
///
/// ```
/// use warodds::{Loader, Method, Run};
/// # let duel = "system = 'clash'\nrules.refights = 0
/// #     attacker.general = { strategy = 'B1', will = 4 }
/// #     defender.general = { strategy = 'B1', will = 4 }";
/// let scenario = Loader::new().parse("duel", format!("{duel}\ngrid.'attacker.dragons' = [0, 2]"))?;
/// let cells = Run::new(&scenario).method(Method::Exact).results()?;
/// assert_eq!(cells.map(|odds| odds.labels()[0].clone()).collect::<Vec<_>>(), ["0", "2"]);
/// # Ok::<(), warodds::Diagnostic>(())
/// ```
#[derive(Debug)]
#[must_use = "nothing is worked out until the results are read"]
pub struct Results<'a> {
    scenario: &'a Scenario,
    evaluator: Evaluator,
    has_risks: bool,
    next: usize,
    ready: VecDeque<Odds>,
}

impl Evaluator {
    /// The odds of each cell in the order of the grid, with their labels, in flat memory.
    pub(crate) fn grid<'a>(&self, scenario: &'a Scenario) -> Results<'a> {
        self.progress().expect(scenario.cell_count());
        let evaluator = self.clone();
        Results { scenario, evaluator, has_risks: false, next: 0, ready: VecDeque::new() }
    }
}

impl Results<'_> {
    /// As [`Evaluator::odds_with_risks`].
    pub(crate) fn with_risks(self) -> Self {
        Self { has_risks: true, ..self }
    }

    pub(crate) fn progress(&self) -> Arc<Progress> {
        self.evaluator.progress().clone()
    }

    /// The odds of the next few hundred cells, for a caller that goes on with them in parallel.
    /// Empty at the end.
    pub(crate) fn next_window(&mut self) -> Vec<Odds> {
        if !self.ready.is_empty() {
            return std::mem::take(&mut self.ready).into();
        }
        let window = self.take_window();
        // A cell that comes to the same battle as an earlier one waits, and finds it in the cache.
        let mut seen = HashSet::new();
        let is_new: Vec<_> = window.iter().map(|(_, query)| seen.insert(&query.print)).collect();
        let (new, repeats): (Vec<_>, Vec<_>) =
            window.into_iter().zip(is_new).partition(|&(_, is_new)| is_new);
        let work_out = |((cell, query), _): ((Cell, Query), bool)| Odds {
            labels: self.scenario.labels(&cell),
            ..self.evaluator.answer(cell, query, self.has_risks)
        };
        let mut odds: Vec<_> = new.into_par_iter().with_max_len(1).map(work_out).collect();
        odds.par_extend(repeats.into_par_iter().map(work_out));
        odds.sort_by_key(Odds::index);
        odds
    }

    fn take_window(&mut self) -> Vec<(Cell, Query)> {
        let scenario = self.scenario;
        let prepare = |index| {
            let cell = scenario.cell(index);
            let query = Query::about(&cell);
            (cell, query)
        };
        let (mut window, mut results) = (Vec::new(), 0);
        // It grows by doubling, since one cell can have a dozen metrics or some hundred thousand.
        while self.next < scenario.cell_count()
            && window.len() < WINDOW_CELLS
            && results < WINDOW_RESULTS
        {
            let end = scenario.cell_count().min(self.next + window.len().clamp(4, 64));
            window.par_extend((self.next..end).into_par_iter().map(prepare));
            results = window.iter().map(|(_, query)| query.metrics.len()).sum();
            self.next = end;
        }
        window
    }
}

impl Iterator for Results<'_> {
    type Item = Odds;

    fn next(&mut self) -> Option<Odds> {
        if self.ready.is_empty() {
            self.ready = self.next_window().into();
        }
        self.ready.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.scenario.cell_count() - self.next + self.ready.len();
        (left, Some(left))
    }
}

impl ExactSizeIterator for Results<'_> {}
