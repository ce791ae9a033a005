//! Working out one battle's odds.

use std::ops::Range;

use rayon::prelude::*;

use crate::dice::sliced::{Batch, InstructionSet};
use crate::games::MAX_BATTLES;
use crate::metric::{Estimate, Metric, Side};
use crate::scenario::Cell;
use crate::setting::Problem;
use crate::text::words::grouped;

/// The finest precision that the limit on battles can always reach.
const FINEST_PRECISION: f64 = 1e-6;
/// The battles that a cell gets before its precision is first looked at.
const FIRST_LOOK: u64 = 4096;

/// How odds are found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// Simulate this many battles for each cell, from 1 to 10^13.
    Battles(u64),
    /// Simulate each cell until the 95% intervals on its win odds reach no farther than this.
    Precision(f64),
    /// Solve each cell exactly. Wars cannot be.
    Exact,
}

impl Method {
    pub(crate) fn check(self) -> Result<(), Problem> {
        match self {
            Self::Battles(battles) if !(1..=MAX_BATTLES).contains(&battles) => {
                let (battles, most) = (grouped(battles), grouped(MAX_BATTLES));
                Err(Problem::new(format!(
                    "{battles} battles are outside the limits of 1 to {most}"
                )))
            }
            Self::Precision(precision) if !(FINEST_PRECISION..=0.5).contains(&precision) => {
                let cause = format!(
                    "a precision of {precision} is outside the limits of {FINEST_PRECISION} to 0.5"
                );
                Err(Problem::new(cause).help("0.001 is a tenth of a percentage point"))
            }
            _ => Ok(()),
        }
    }

    /// The most battles that a cell can take: for a precision, those that even odds need.
    pub(crate) fn most_battles(self) -> u64 {
        match self {
            Self::Battles(battles) => battles,
            Self::Precision(precision) => rounded_up(battles_for(0.5, precision)),
            Self::Exact => 0,
        }
    }
}

/// A checked method, with what it needs to run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Engine {
    pub(crate) method: Method,
    pub(crate) seed: u64,
    pub(crate) instruction_set: InstructionSet,
}

impl Engine {
    /// An estimate for each of a cell's metrics. `on_batch` hears of each batch's battles.
    ///
    /// With [`Method::Exact`], the cell must have passed `check_solvable`.
    pub(super) fn estimates(&self, cell: &Cell, on_batch: &(dyn Fn(u64) + Sync)) -> Vec<Estimate> {
        let (counts, battles) = match self.method {
            Method::Exact => return cell.battle.solve().into_iter().map(Estimate::exact).collect(),
            Method::Battles(battles) => (self.count(cell, 0..battles, None, on_batch), battles),
            Method::Precision(precision) => self.count_until(cell, precision, on_batch),
        };
        counts.into_iter().map(|count| Estimate::counted(count, battles)).collect()
    }

    /// Counts a range of battles that starts on a whole batch. Sums of integers do not depend on
    /// their order, so neither does the result on the threads.
    pub(super) fn count(
        &self,
        cell: &Cell,
        Range { start: from, end: to }: Range<u64>,
        only_won_by: Option<Side>,
        on_batch: &(dyn Fn(u64) + Sync),
    ) -> Vec<u64> {
        let simulate = |number: u64| {
            let battles = Batch::FULL.min(to - number * Batch::FULL);
            let batch = Batch {
                seed: self.seed,
                number,
                battles: battles as u32,
                instruction_set: self.instruction_set,
            };
            let counts = cell.battle.simulate(batch, only_won_by);
            on_batch(battles);
            counts.by_metric
        };
        (from / Batch::FULL..to.div_ceil(Batch::FULL))
            .into_par_iter()
            .map(simulate)
            .reduce(Vec::new, add)
    }

    /// The counts are those that asking for as many battles would give.
    fn count_until(
        &self,
        cell: &Cell,
        precision: f64,
        on_batch: &(dyn Fn(u64) + Sync),
    ) -> (Vec<u64>, u64) {
        let is_win = |metric: &Metric| matches!(metric, Metric::Win(_) | Metric::WarWin(_));
        let watched: Vec<_> = cell.battle.metrics().iter().map(is_win).collect();
        let (mut counts, mut battles, mut goal) = (Vec::new(), 0, FIRST_LOOK);
        while goal > battles {
            // Part of a batch cannot be carried on, so it is played again at its new length.
            counts = match battles {
                ..Batch::FULL => self.count(cell, 0..goal, None, on_batch),
                _ => add(counts, self.count(cell, battles..goal, None, on_batch)),
            };
            battles = goal;
            for (&count, _) in counts.iter().zip(&watched).filter(|&(_, &watched)| watched) {
                let odds = Estimate::counted(count, battles);
                if odds.margin() > precision {
                    // At most fourfold, so that a rough early estimate cannot overshoot by much.
                    let needed = battles_for(odds.probability(), precision);
                    goal = goal.max(rounded_up(needed.clamp(battles + 1, 4 * battles)));
                }
            }
        }
        (counts, battles)
    }
}

/// About how many battles pin a chance down to within `precision`.
fn battles_for(chance: f64, precision: f64) -> u64 {
    (3.85 * (chance * (1.0 - chance) / precision + 1.0) / precision) as u64
}

/// Up to a number of battles at which [`Method::Precision`] can stop and look.
fn rounded_up(battles: u64) -> u64 {
    battles.next_multiple_of(if battles <= Batch::FULL { FIRST_LOOK } else { Batch::FULL })
}

fn add(mut total: Vec<u64>, more: Vec<u64>) -> Vec<u64> {
    if total.is_empty() {
        return more;
    }
    total.iter_mut().zip(more).for_each(|(total, count)| *total += count);
    total
}
