//! What differs between two sets of odds: their inputs, their cells and their metrics.

mod grid;
mod highlights;
mod layout;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;

use crate::engine::Evaluator;
use crate::metric::difference::ROUNDING;
use crate::metric::{Difference, Estimate, Metric};
use crate::setting::Problem;
pub(crate) use grid::{OddsGrid, Rows, Source, add_choices};
pub(crate) use highlights::{Highlights, Topic};
pub(crate) use layout::{DifferingInput, Layout};

/// Two grids, cell against cell. Each pair of things holds A's and then B's.
#[derive(Debug)]
pub(crate) struct Comparison {
    pub(crate) layout: Layout,
    pub(crate) tolerance: Option<f64>,
    /// The largest changes that are more than noise, largest first.
    pub(crate) moves: Vec<Move>,
    pub(crate) highlights: Highlights,
    /// Metrics that both sides define, counted once for each matched cell.
    pub(crate) compared: usize,
    pub(crate) moved: usize,
    pub(crate) beyond_tolerance: usize,
    /// The widest margin on any difference: a smaller change can go unseen.
    pub(crate) noise: Option<f64>,
    /// Metrics that one side alone defines, in cells that are matched.
    pub(crate) lone_metrics: [BTreeMap<Metric, Lone>; 2],
    /// The fewest and most battles behind a cell, if any was simulated.
    pub(crate) battles: [Option<(u64, u64)>; 2],
    /// Whether any cell was solved.
    pub(crate) solved: [bool; 2],
    /// Metrics that were asked for, and that neither side has in any matched cell.
    pub(crate) unseen: Vec<Metric>,
    /// Whether it was stopped before all the matched cells were compared.
    pub(crate) was_stopped: bool,
}

/// What to compare, and how strictly.
///
/// ```
/// # use warodds::Loader;
/// use warodds::analysis::{self, Subject, Terms};
/// # let duel = "system = 'clash'\nrules.refights = 0
/// #     attacker.general = { strategy = 'B1', will = 4 }
/// #     defender.general = { strategy = 'B1', will = 4 }
/// #     expect = [{ metric = 'attacker.win', min = 0.5 }]";
/// let under = |tie| Loader::new().set(tie).parse("duel", duel).map(Subject::new);
/// let pairs = [[under("rules.tie=defender")?, under("rules.tie=coin")?]];
///
/// assert!(analysis::compare(&pairs, &Terms::default())?.passed());
/// assert!(!analysis::compare(&pairs, &Terms::with_tolerance(0.01))?.passed());
/// # Ok::<(), warodds::Diagnostic>(())
/// ```
#[derive(Debug)]
pub struct Terms {
    /// The metrics to compare; all of them if it is empty.
    pub(crate) only: Vec<Metric>,
    pub(crate) tolerance: Option<f64>,
    /// How many moves people will be shown.
    pub(crate) top: usize,
}

impl Terms {
    /// Fails the comparison if a chance really moves by more, or if anything has no match.
    pub fn with_tolerance(tolerance: f64) -> Self {
        Self { tolerance: Some(tolerance.max(0.0)), ..Self::default() }
    }
}

impl Default for Terms {
    fn default() -> Self {
        Self { only: Vec::new(), tolerance: None, top: 20 }
    }
}

/// One metric of one cell, which has really changed.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub(crate) cells: [usize; 2],
    pub(crate) metric: Metric,
    pub(crate) estimates: [Estimate; 2],
    pub(crate) difference: Difference,
    /// Whether it is larger than the tolerance even after all noise is allowed for.
    pub(crate) is_beyond_tolerance: bool,
}

/// A metric that one side alone defines.
#[derive(Debug)]
pub(crate) struct Lone {
    pub(crate) cells: usize,
    pub(crate) highest: Estimate,
}

impl Comparison {
    /// The most moves that it lists. It counts them all.
    pub(crate) const MOST_MOVES: usize = 50_000;

    /// Fails if the grids are of different games, or if one cannot be read. The comparisons that
    /// are made `together` share one allowance for noise.
    pub(crate) fn of(
        grids: [&dyn OddsGrid; 2],
        terms: &Terms,
        together: usize,
    ) -> Result<Self, Problem> {
        let [a, b] = grids;
        let mut comparison = Self::new(Layout::of(grids)?, terms);
        let matched = comparison.layout.matched.len();
        grids.iter().for_each(|grid| grid.expect(matched));
        let comparisons = together
            * match terms.only.len() {
                0 => a.result_count().min(b.result_count()),
                metrics => metrics * matched,
            };
        let rounding = a.rounding() + b.rounding();
        'cells: for window in Evaluator::windows(matched) {
            let read = |&cells: &[usize; 2]| {
                let mut rows = [a.rows(cells[0])?, b.rows(cells[1])?];
                if terms.only.is_empty() {
                    keep_what_both_follow(&mut rows);
                }
                Ok((cells, rows.map(|rows| chosen(rows, &terms.only))))
            };
            let window: Vec<Result<_, Problem>> =
                comparison.layout.matched[window].par_iter().map(read).collect();
            for pair in window {
                if pair.is_err() && comparison.compared > 0 && (a.is_stopped() || b.is_stopped()) {
                    comparison.was_stopped = true;
                    break 'cells;
                }
                let (cells, rows) = pair?;
                comparison
                    .unseen
                    .retain(|wanted| rows.iter().flatten().all(|row| row.0 != *wanted));
                comparison.add(cells, rows, comparisons, rounding);
            }
        }
        comparison.keep_the_largest();
        Ok(comparison)
    }

    /// Whether some cell or metric has nothing to be compared with.
    pub(crate) fn has_gaps(&self) -> bool {
        self.was_stopped
            || self.layout.lone_cells.iter().any(|cells| !cells.is_empty())
            || self.lone_metrics.iter().any(|metrics| !metrics.is_empty())
    }

    /// Whether it fails its tolerance, if it has one. What was not compared cannot pass.
    pub(crate) fn fails(&self) -> bool {
        self.tolerance.is_some() && (self.beyond_tolerance > 0 || self.has_gaps())
    }

    fn new(layout: Layout, terms: &Terms) -> Self {
        Self {
            layout,
            tolerance: terms.tolerance,
            moves: Vec::new(),
            highlights: Highlights::new(terms.top),
            unseen: terms.only.clone(),
            compared: 0,
            moved: 0,
            beyond_tolerance: 0,
            noise: None,
            lone_metrics: Default::default(),
            battles: [None; 2],
            solved: [false; 2],
            was_stopped: false,
        }
    }

    fn add(&mut self, cells: [usize; 2], rows: [Rows; 2], comparisons: usize, rounding: f64) {
        for (side, rows) in rows.iter().enumerate() {
            rows.iter().for_each(|&(_, estimate)| self.note_method(side, estimate));
        }
        let [a, b] = rows;
        let mut b: HashMap<_, _> = b.into_iter().collect();
        for (metric, before) in a {
            let Some(after) = b.remove(&metric) else {
                self.add_lone(0, metric, before);
                continue;
            };
            let difference = Difference::between(before, after, comparisons);
            self.compared += 1;
            self.noise = self.noise.into_iter().chain(difference.margin).reduce(f64::max);
            let surely = difference.at_least() - rounding;
            if surely > 0.0 {
                let is_beyond_tolerance =
                    self.tolerance.is_some_and(|most| surely > most + ROUNDING);
                let estimates = [before, after];
                let moved = Move { cells, metric, estimates, difference, is_beyond_tolerance };
                self.moved += 1;
                self.beyond_tolerance += usize::from(is_beyond_tolerance);
                self.highlights.add(&moved);
                self.moves.push(moved);
            }
        }
        b.into_iter().for_each(|(metric, after)| self.add_lone(1, metric, after));
        if self.moves.len() > 2 * Self::MOST_MOVES {
            self.keep_the_largest();
        }
    }

    fn note_method(&mut self, side: usize, estimate: Estimate) {
        match estimate.battles() {
            None => self.solved[side] = true,
            Some(battles) => {
                let (fewest, most) = self.battles[side].unwrap_or((battles, battles));
                self.battles[side] = Some((fewest.min(battles), most.max(battles)));
            }
        }
    }

    fn add_lone(&mut self, side: usize, metric: Metric, estimate: Estimate) {
        let lone =
            self.lone_metrics[side].entry(metric).or_insert(Lone { cells: 0, highest: estimate });
        lone.cells += 1;
        if estimate.probability() > lone.highest.probability() {
            lone.highest = estimate;
        }
    }

    fn keep_the_largest(&mut self) {
        self.moves.sort_by_key(|moved| Reverse(moved.difference.rank()));
        self.moves.truncate(Self::MOST_MOVES);
    }
}

/// A war that was saved before 0.3.0 has no rows for its course, which is no difference.
fn keep_what_both_follow(both: &mut [Rows; 2]) {
    let lacks_a_course = |rows: &Rows| {
        rows.iter().any(|(row, _)| *row == Metric::WarUndecided)
            && !rows.iter().any(|(row, _)| row.is_of_a_wars_course())
    };
    if both.iter().any(lacks_a_course) {
        both.iter_mut().for_each(|rows| rows.retain(|(row, _)| !row.is_of_a_wars_course()));
    }
}

/// The rows of the metrics in `only`, derived ones too; all rows if it is empty.
fn chosen(rows: Rows, only: &[Metric]) -> Rows {
    let row = |metric: &Metric| {
        Some((metric.clone(), metric.chance_in(rows.iter().map(|(row, chance)| (row, *chance)))?))
    };
    if only.is_empty() { rows } else { only.iter().filter_map(row).collect() }
}
