//! How one expectation stands over many cells.

use std::cmp::Ordering;

use super::{Measurement, RunningMean, Verdict};
use crate::scenario::{Diagnostic, Expectation, Over, Scenario};
use crate::setting::Problem;

/// How many cells a [`Standing`] remembers.
const WORST_CELLS: usize = 10;

/// An expectation that was judged in at least one cell.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    pub(crate) expectation: Expectation,
    /// The cells with each verdict. All those of a mean have the mean's.
    counts: [usize; 3],
    /// Cells that match its `where` but lack what it is about, and so are not judged.
    pub(crate) lacking: usize,
    /// Cells that were judged by simulation.
    pub(crate) simulated: usize,
    worst: Vec<Judged>,
}

/// An expectation's value in one cell, or its mean.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Judged {
    /// The cell's number in the grid; `None` for a mean.
    pub(crate) cell: Option<usize>,
    pub(crate) measurement: Measurement,
    pub(crate) verdict: Verdict,
    /// How far inside its nearer bound the value lies; negative outside it.
    slack: f64,
}

impl Standing {
    /// Its mean, or else the cell that is farthest past a bound or, if none is, nearest to one.
    pub(crate) fn worst(&self) -> &Judged {
        &self.worst[0]
    }

    /// Up to ten values that did not pass, worst first.
    pub(crate) fn faults(&self) -> impl Iterator<Item = &Judged> {
        self.worst.iter().filter(|judged| judged.verdict != Verdict::Passed)
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.worst().verdict
    }

    /// The cells that were judged.
    pub(crate) fn cells(&self) -> usize {
        self.counts.iter().sum()
    }

    pub(crate) fn count(&self, verdict: Verdict) -> usize {
        self.counts[verdict as usize]
    }

    pub(super) fn is_an_undecided_mean(&self) -> bool {
        self.expectation.over == Over::Mean && self.verdict() == Verdict::Undecided
    }

    /// Counts a value that speaks for this many cells.
    fn add(&mut self, cell: Option<usize>, measurement: Measurement, cells: usize) {
        let (Expectation { min, max, .. }, value) = (&self.expectation, measurement.value);
        let slacks = [min.map(|min| value - min), max.map(|max| max - value)];
        let slack = slacks.into_iter().flatten().fold(f64::INFINITY, f64::min);
        let verdict = measurement.verdict(&self.expectation);
        let judged = Judged { cell, measurement, verdict, slack };
        self.counts[verdict as usize] += cells;
        let rank = self.worst.partition_point(|known| known.worst_first(&judged).is_le());
        self.worst.insert(rank, judged);
        self.worst.truncate(WORST_CELLS);
    }
}

impl Judged {
    fn worst_first(&self, other: &Self) -> Ordering {
        other.verdict.cmp(&self.verdict).then(self.slack.total_cmp(&other.slack))
    }
}

/// A [`Standing`] while its cells come in, in the order of the grid.
pub(super) struct VerdictCount<'a> {
    scenario: &'a Scenario,
    standing: Result<Standing, Diagnostic>,
    mean: RunningMean,
    cells: usize,
}

impl<'a> VerdictCount<'a> {
    pub(super) fn new(scenario: &'a Scenario, expectation: &Expectation) -> Self {
        let (counts, lacking, simulated, worst) = Default::default();
        let standing =
            Ok(Standing { expectation: expectation.clone(), counts, lacking, simulated, worst });
        Self { scenario, standing, mean: RunningMean::default(), cells: 0 }
    }

    pub(super) fn add(&mut self, cell: usize, read: Result<Option<Measurement>, Problem>) {
        let Ok(standing) = &mut self.standing else { return };
        match read {
            Err(problem) => {
                self.standing = Err(standing.expectation.report_in(self.scenario, cell, problem));
            }
            Ok(None) => standing.lacking += 1,
            Ok(Some(measurement)) => {
                self.cells += 1;
                standing.simulated += usize::from(measurement.battles.is_some());
                match standing.expectation.over {
                    Over::Each => standing.add(Some(cell), measurement, 1),
                    Over::Mean => self.mean.add(measurement),
                }
            }
        }
    }

    pub(super) fn finish(self) -> Result<Standing, Diagnostic> {
        let mut standing = self.standing?;
        if self.cells == 0 {
            let problem = Problem::new("the result that is `given` happens in none of its cells")
                .help("widen `where`, or remove `given`");
            return Err(standing.expectation.report(problem));
        }
        if let Some(mean) = self.mean.get() {
            standing.add(None, mean, self.cells);
        }
        Ok(standing)
    }
}
