//! One side of a comparison.

use rayon::prelude::*;

use crate::engine::Evaluator;
use crate::games::Game;
use crate::metric::{Estimate, Metric};
use crate::scenario::Scenario;
use crate::setting::{Problem, Table};

/// One cell's results, with no metric twice.
pub(crate) type Rows = Vec<(Metric, Estimate)>;

/// A grid of odds, whose cells can be had in any order.
pub(crate) trait Subject: Sync {
    fn game(&self) -> &'static dyn Game;

    /// Every value in force outside the grid, defaults included.
    fn settings(&self) -> Table;

    /// The heading of each value that varies between cells.
    fn columns(&self) -> Vec<String>;

    fn cell_count(&self) -> usize;

    /// The rows of all its cells together.
    fn result_count(&self) -> usize;

    /// A cell's value under each of [`Self::columns`].
    fn labels(&self, cell: usize) -> Vec<String>;

    fn rows(&self, cell: usize) -> Result<Rows, Problem>;
}

/// A scenario, whose odds are worked out as they are asked for.
#[derive(Debug)]
pub(crate) struct Live {
    pub(crate) scenario: Scenario,
    pub(crate) evaluator: Evaluator,
}

impl Subject for Live {
    fn game(&self) -> &'static dyn Game {
        self.scenario.game()
    }

    fn settings(&self) -> Table {
        self.scenario.resolved()
    }

    fn columns(&self) -> Vec<String> {
        self.scenario.columns()
    }

    fn cell_count(&self) -> usize {
        self.scenario.cell_count()
    }

    fn result_count(&self) -> usize {
        self.scenario.cells().map(|cell| cell.battle.metrics().len()).sum()
    }

    fn labels(&self, cell: usize) -> Vec<String> {
        self.scenario.labels(&self.scenario.cell(cell))
    }

    fn rows(&self, cell: usize) -> Result<Rows, Problem> {
        let odds = self.evaluator.odds(self.scenario.cell(cell));
        Ok(odds.rows().map(|(metric, estimate)| (metric.clone(), estimate)).collect())
    }
}
