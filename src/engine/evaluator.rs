//! The best odds to be had for a cell.

use std::ops::Range;

use super::{Engine, Method, Odds};
use crate::scenario::Cell;

/// Solves each cell that has exact odds, and simulates any other. Each estimate says which.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Evaluator {
    pub(crate) simulation: Engine,
}

impl Evaluator {
    /// Splits some cells into runs that keep the threads busy, and whose odds fit in memory.
    pub(crate) fn windows(cells: usize) -> impl Iterator<Item = Range<usize>> {
        let width = 32 * rayon::current_num_threads().min(16);
        (0..cells).step_by(width).map(move |start| start..cells.min(start + width))
    }

    pub(crate) fn odds(&self, cell: Cell) -> Odds {
        let engine = self.engine_for(&cell);
        Odds::of(cell, &engine)
    }

    /// As [`Self::odds`], with each character's fate given a win or a loss, at three times the cost.
    pub(crate) fn odds_with_risks(&self, cell: Cell) -> Odds {
        let engine = self.engine_for(&cell);
        Odds::of(cell, &engine).with_risks(&engine)
    }

    fn engine_for(&self, cell: &Cell) -> Engine {
        match cell.battle.check_solvable() {
            Ok(()) => Engine { method: Method::Exact, ..self.simulation },
            Err(_) => self.simulation,
        }
    }
}
