//! How many battles to simulate, and the simulating of them in batches.

use std::ops::Range;

use rayon::prelude::*;

use super::OverBudget;
use super::mixing::CellSimulator;
use crate::dice::sliced::{Batch, InstructionSet};
use crate::games::MAX_BATTLES;
use crate::metric::{Estimate, Metric};
use crate::scenario::Mixture;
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
    /// Solve each cell exactly, which must take no more than a few seconds each.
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
    /// Counts each of a cell's metrics, over as many battles as the method asks for.
    ///
    /// `after_batch` hears of each batch's battles and random words, and stops the work by failing.
    /// For `given`, see [`Evaluate::simulator`](crate::games::Evaluate::simulator).
    pub(super) fn simulate(
        &self,
        battle: &Mixture,
        given: Option<&Metric>,
        after_batch: &(dyn Fn(u64, u64) -> Result<(), OverBudget> + Sync),
    ) -> Result<Vec<Estimate>, OverBudget> {
        let simulator = CellSimulator::new(battle, given);
        // The range starts on a whole batch. Sums of integers do not depend on their order, so
        // neither does the result on the threads.
        let count = |Range { start, end }: Range<u64>| {
            let play = |number: u64| {
                let battles = Batch::FULL.min(end - number * Batch::FULL);
                let counts = simulator.run(self.batch(number, battles));
                after_batch(battles, counts.random_words).map(|()| counts.by_metric)
            };
            let batches = (start / Batch::FULL..end.div_ceil(Batch::FULL)).into_par_iter();
            batches.map(play).try_reduce(Vec::new, |total, more| Ok(add(total, more)))
        };
        let (counts, battles) = match self.method {
            Method::Precision(precision) => count_until(&battle.metrics(), precision, count)?,
            method => {
                let battles = method.most_battles().max(1);
                (count(0..battles)?, battles)
            }
        };
        Ok(counts.into_iter().map(|count| Estimate::counted(count, battles)).collect())
    }

    pub(super) fn batch(&self, number: u64, battles: u64) -> Batch {
        let Self { seed, instruction_set, .. } = *self;
        Batch { seed, number, battles: battles as u32, instruction_set }
    }
}

/// Counts until the win odds are within `precision`, and says how many battles that took.
/// The counts are those that asking for as many battles would give.
fn count_until(
    metrics: &[Metric],
    precision: f64,
    count: impl Fn(Range<u64>) -> Result<Vec<u64>, OverBudget>,
) -> Result<(Vec<u64>, u64), OverBudget> {
    let (mut counts, mut battles, mut goal) = (Vec::new(), 0, FIRST_LOOK);
    while goal > battles {
        // Part of a batch cannot be carried on, so it is played again at its new length.
        counts = match battles {
            ..Batch::FULL => count(0..goal)?,
            _ => add(counts, count(battles..goal)?),
        };
        battles = goal;
        for (&wins, _) in counts.iter().zip(metrics).filter(|(_, row)| row.winner().is_some()) {
            let odds = Estimate::counted(wins, battles);
            if odds.margin() > precision {
                // At most fourfold, so that a rough early estimate cannot overshoot by much.
                let needed = battles_for(odds.probability(), precision);
                goal = goal.max(rounded_up(needed.clamp(battles + 1, 4 * battles)));
            }
        }
    }
    Ok((counts, battles))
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
