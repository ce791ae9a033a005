//! Running a whole grid, a window of cells at a time, so that memory does not grow with it.

use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Engine, Method, Odds};
use crate::dice::sliced::InstructionSet;
use crate::games::Fingerprint;
use crate::metric::{BySide, Estimate};
use crate::scenario::{Cell, Diagnostic, Scenario};

/// The most cells, and about the most results, that are in hand at once.
const WINDOW_CELLS: usize = 512;
const WINDOW_RESULTS: usize = 100_000;
/// About the most memory kept for cells that may come to the same battle again.
const REMEMBERED_BYTES: usize = 16 << 20;

/// A step forward, reported from any thread.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Progress {
    /// Battles really simulated for a cell that is not finished yet.
    Simulated { battles: u64 },
    /// A cell is done, after this many battles in all: none if it was solved, or was a repeat.
    Finished { battles: u64 },
}

type Listener<'a> = &'a (dyn Fn(Progress) + Sync);

/// How to run a scenario. By default it simulates the scenario's own `battles` with its own `seed`.
///
/// The work is done on the current [rayon](https://docs.rs/rayon) thread pool, and its results are
/// the same on any number of threads.
#[derive(Clone, Copy)]
#[must_use]
pub struct Run<'a> {
    scenario: &'a Scenario,
    engine: Engine,
    listener: Listener<'a>,
}

impl<'a> Run<'a> {
    /// A run of `scenario` with its own settings.
    pub fn new(scenario: &'a Scenario) -> Self {
        let method = Method::Battles(scenario.battles());
        let engine =
            Engine { method, seed: scenario.seed(), instruction_set: InstructionSet::best() };
        Self { scenario, engine, listener: &|_| {} }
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

    pub(crate) fn on_progress(self, listener: Listener<'a>) -> Self {
        Self { listener, ..self }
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
        if self.engine.method == Method::Exact {
            let unsolvable = |cell: Cell| cell.battle.check_solvable().err();
            if let Some(problem) = self.scenario.cells().find_map_first(unsolvable) {
                return Err(self.scenario.report(problem));
            }
        }
        Ok(Results {
            run: self,
            next: 0,
            ready: VecDeque::new(),
            remembered: HashMap::new(),
            remembered_bytes: 0,
        })
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("engine", &self.engine).finish_non_exhaustive()
    }
}

/// The odds of each cell of a [`Run`].
#[derive(Debug)]
#[must_use = "nothing is worked out until the results are read"]
pub struct Results<'a> {
    run: Run<'a>,
    next: usize,
    ready: VecDeque<Odds>,
    /// Cells share their dice, so two that come to the same battle need working out once.
    remembered: HashMap<Fingerprint, Arc<[Estimate]>>,
    remembered_bytes: usize,
}

impl Results<'_> {
    fn run_window(&mut self) {
        if self.remembered_bytes > REMEMBERED_BYTES {
            (self.remembered, self.remembered_bytes) = Default::default();
        }
        let Run { engine, listener, .. } = self.run;
        let window = self.take_window();
        let mut new = HashMap::new();
        for (odds, print) in &window {
            if self.remembered.contains_key(print) || new.insert(print, &odds.cell).is_some() {
                listener(Progress::Finished { battles: 0 });
            }
        }
        let work_out = |(print, cell): (&Fingerprint, &Cell)| {
            let estimates =
                engine.estimates(cell, &|battles| listener(Progress::Simulated { battles }));
            listener(Progress::Finished { battles: estimates[0].battles().unwrap_or(0) });
            (print.clone(), Arc::<[Estimate]>::from(estimates))
        };
        let new: Vec<_> = new.into_iter().collect();
        for (print, estimates) in
            new.into_par_iter().with_max_len(1).map(work_out).collect::<Vec<_>>()
        {
            self.remembered_bytes += print.len() + size_of_val(&*estimates);
            self.remembered.insert(print, estimates);
        }
        let finish = |(odds, print)| Odds { estimates: self.remembered[&print].clone(), ..odds };
        self.ready = window.into_iter().map(finish).collect();
    }

    /// The next cells, still without their estimates.
    fn take_window(&mut self) -> Vec<(Odds, Fingerprint)> {
        let scenario = self.run.scenario;
        let prepare = |index| {
            let cell = scenario.cell(index);
            let (labels, metrics, print) =
                (scenario.labels(&cell), cell.battle.metrics(), cell.battle.fingerprint());
            (
                Odds {
                    cell,
                    labels,
                    metrics,
                    estimates: Arc::default(),
                    fates_by_winner: BySide::default(),
                },
                print,
            )
        };
        let (mut window, mut results) = (Vec::new(), 0);
        // It grows by doubling, since one cell can have a dozen metrics or some hundred thousand.
        while self.next < scenario.cell_count()
            && window.len() < WINDOW_CELLS
            && results < WINDOW_RESULTS
        {
            let end = scenario.cell_count().min(self.next + window.len().clamp(4, 64));
            window.par_extend((self.next..end).into_par_iter().map(prepare));
            results = window.iter().map(|(odds, _)| odds.metrics.len()).sum();
            self.next = end;
        }
        window
    }
}

impl Iterator for Results<'_> {
    type Item = Odds;

    fn next(&mut self) -> Option<Odds> {
        if self.ready.is_empty() {
            self.run_window();
        }
        self.ready.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.run.scenario.cell_count() - self.next + self.ready.len();
        (left, Some(left))
    }
}

impl ExactSizeIterator for Results<'_> {}
