//! Computed findings about the rules in force, over a scenario's grid.

mod finding;
mod inspector;
mod readings;

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::engine::Evaluator;
use crate::scenario::Scenario;
use crate::text::path::Path;
pub(crate) use finding::{Fault, Finding};
use inspector::Inspector;
pub(crate) use inspector::RARE;

/// The most cells that are reviewed, and the most if they must be simulated.
const SOLVED_CELLS: usize = 500;
const SIMULATED_CELLS: usize = 16;
/// The solving steps that all reviewed cells may take between them. Each is solved some sixty times
/// over, so this comes to about ten seconds.
const SOLVING_STEPS: f64 = 2e8;
/// The fewest cells that a sample has, however slow they are.
const FEWEST_CELLS: usize = 4;
/// More than the changes that are tried on a cell, aside from those to help and players.
const CHANGES_TO_A_CELL: usize = 128;

#[derive(Debug)]
pub(crate) struct Review {
    /// By kind, and within a kind the largest first.
    pub(crate) findings: Vec<Finding>,
    /// The readings that really move no result in any reviewed cell.
    pub(crate) quiet_readings: Vec<Path>,
    /// How many cells were looked at: all, or a sample of a large grid.
    pub(crate) cells: usize,
    pub(crate) is_simulated: bool,
}

pub(crate) fn review(scenario: &Scenario, evaluator: &Evaluator) -> Review {
    let sample = |most| -> Vec<_> {
        spread(scenario.cell_count(), most).into_iter().map(|index| scenario.cell(index)).collect()
    };
    let mut cells = sample(SOLVED_CELLS);
    let is_simulated = cells.iter().any(|cell| cell.battle.check_solvable().is_err());
    let steps: f64 = cells.iter().map(|cell| cell.battle.solving_steps()).sum();
    if is_simulated {
        cells = sample(SIMULATED_CELLS);
    } else if steps > SOLVING_STEPS {
        cells = sample(FEWEST_CELLS.max((cells.len() as f64 * SOLVING_STEPS / steps) as usize));
    }
    let readings = readings::declared(scenario.game().keys(), &Path::default());
    let comparisons = (cells.iter())
        .map(|cell| CHANGES_TO_A_CELL + 2 * readings.len() * cell.battle.metrics().len())
        .sum();
    let inspect = |cell| Inspector { cell, evaluator, comparisons }.sightings();
    let sightings: Vec<_> = cells.par_iter().map(inspect).collect();
    let findings = finding::gather(sightings.into_iter().flatten());

    let moves = |path: &Path| {
        findings.iter().any(|finding| finding.fault == Fault::Reading && finding.key == *path)
    };
    let quiet_readings =
        readings.into_iter().map(|(path, _)| path).filter(|path| !moves(path)).collect();
    Review { findings, quiet_readings, cells: cells.len(), is_simulated }
}

/// At most `most` of `count` cells, the first and the last among them.
fn spread(count: usize, most: usize) -> BTreeSet<usize> {
    // A fixed stride could fall in with an axis, and see only one of its values. Multiples of the
    // golden ratio never do.
    const GOLDEN: f64 = 0.618_033_988_749_895;
    let mut chosen = BTreeSet::from([0, count - 1]);
    let mut places = (1..).map(|turn| (f64::from(turn) * GOLDEN).fract() * count as f64);
    while chosen.len() < most.min(count) {
        chosen.extend(places.next().map(|place| place as usize));
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_grid_is_taken_whole() {
        assert!((1..=500).all(|count| spread(count, 500).into_iter().eq(0..count)));
    }

    #[test]
    fn a_sample_sees_every_value_of_every_axis() {
        let sample = spread(1_000_000, 500);
        for stride in [1, 10, 100, 1_000, 10_000, 100_000] {
            let seen: BTreeSet<_> = sample.iter().map(|index| index / stride % 10).collect();
            assert_eq!(seen.len(), 10, "stride {stride}");
        }
        assert_eq!(sample.len(), 500);
    }
}
