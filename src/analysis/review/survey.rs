//! Choosing the cells to review, probing them, and ranking what is found.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::finding::{self, Evidence, Finding, FindingKind};
use super::probe::{Examiner, Probe};
use super::{readings, remedy};
use crate::engine::Evaluator;
use crate::metric::difference::ROUNDING;
use crate::scenario::Scenario;
use crate::text::path::Path;

/// The most cells that are reviewed, and the most that changes are tried in if those are simulated.
const MOST_CELLS: usize = 500;
const MOST_SIMULATED: usize = 16;
/// The solving steps that those cells may take between them. Each is solved some fifty times over.
const SOLVING_STEPS: f64 = 2e7;
/// The fewest cells that changes are tried in, however slow they are.
const FEWEST_CELLS: usize = 2;
/// More than the changes that are tried on a cell, aside from those to help and players.
const CHANGES_TO_A_CELL: usize = 128;

#[derive(Debug)]
pub(super) struct Survey {
    /// The weightiest first, and then the readings likewise.
    pub(super) findings: Vec<Finding>,
    /// The readings that really move no result in any cell that they were tried in.
    pub(super) quiet_readings: Vec<Path>,
    /// How many cells had their own odds looked at: all, or a sample of a large grid.
    pub(super) cells_seen: usize,
    /// How many of those also had changes tried in them.
    pub(super) cells_tried: usize,
    pub(super) was_stopped: bool,
}

impl Survey {
    pub(super) fn of(scenario: &Scenario, evaluator: &Evaluator, takes_all: bool) -> Self {
        let [seen, tried] = samples(scenario, evaluator, takes_all);
        let readings = readings::declared(scenario.keys(), &Path::default());
        let results = |&index: &usize| scenario.cell(index).battle.metrics().len();
        let comparisons = seen.len() * CHANGES_TO_A_CELL
            + 2 * readings.len() * tried.par_iter().map(results).sum::<usize>();

        // Each probe is a task, whatever it asks of the evaluator.
        let (progress, evaluator) = (evaluator.progress(), &evaluator.without_tasks());
        let probes = |index: usize| {
            let cell = scenario.cell(index);
            let is_wanted = |probe: &Probe| tried.contains(&index) || !probe.tries_changes();
            let probes: Vec<_> = Probe::all(&cell).filter(is_wanted).collect();
            (cell, probes)
        };
        progress.expect(seen.par_iter().map(|&index| probes(index).1.len()).sum());
        let examine = |&index: &usize| {
            let (cell, probes) = &probes(index);
            let examiner = Examiner { cell, evaluator, comparisons };
            let examine = |probe| {
                let _task = progress.task();
                evaluator.unless_stopped(|| examiner.examine(probe)).unwrap_or_default()
            };
            probes.par_iter().flat_map_iter(examine).collect::<Vec<_>>()
        };
        let evidence: Vec<_> = seen.par_iter().map(examine).collect();
        // That something never happens can be told only from all the cells.
        let is_whole = !evaluator.is_stopped();
        let is_sound = |piece: &Evidence| is_whole || matches!(piece, Evidence::Proves(_));
        let mut findings = finding::gather(evidence.into_iter().flatten().filter(is_sound));
        // What never happens changes nothing, which need not be said too.
        let never = findings.iter().filter(|finding| finding.kind == FindingKind::Impossible);
        let never: Vec<_> = never.map(|finding| finding.key.clone()).collect();
        findings
            .retain(|finding| finding.kind != FindingKind::Idle || !never.contains(&finding.key));

        findings.par_iter_mut().for_each(|finding| {
            use FindingKind::{Cliff, DeadlyVictory, Harmful, Idle, Lopsided, Reading};
            let needs_changes =
                matches!(finding.kind, Lopsided | DeadlyVictory | Cliff | Harmful | Idle | Reading);
            let cells = if needs_changes { tried.len() } else { seen.len() };
            finding.weight = finding.size() * finding.cells as f64 / cells as f64;
            if finding.remedy.is_none() {
                let cell = &scenario.cell(finding.figures.cell);
                let find = || remedy::find(Examiner { cell, evaluator, comparisons }, finding);
                finding.remedy = evaluator.unless_stopped(find).flatten();
            }
        });
        findings.sort_by_key(|finding| {
            (finding.kind == FindingKind::Reading, -(finding.weight / ROUNDING).round() as i64)
        });

        let moves = |path: &Path| {
            findings.iter().any(|found| found.kind == FindingKind::Reading && found.key == *path)
        };
        let quiet_readings = readings
            .into_iter()
            .map(|(path, _)| path)
            .filter(|path| is_whole && !moves(path))
            .collect();
        Self {
            findings,
            quiet_readings,
            cells_seen: seen.len(),
            cells_tried: tried.len(),
            was_stopped: evaluator.is_stopped(),
        }
    }
}

/// The cells whose own odds are looked at, and those among them that changes are tried in.
fn samples(scenario: &Scenario, evaluator: &Evaluator, takes_all: bool) -> [BTreeSet<usize>; 2] {
    let count = scenario.cell_count();
    if takes_all {
        return [(); 2].map(|()| (0..count).collect());
    }
    let cells: Vec<_> =
        spread(count, MOST_CELLS).into_iter().map(|index| scenario.cell(index)).collect();
    let steps: f64 = cells.iter().map(|cell| cell.battle.solving_steps()).sum();
    let mut tried = FEWEST_CELLS.max((cells.len() as f64 * SOLVING_STEPS / steps) as usize);
    // A cell's own odds take one solve, and its changes some fifty.
    let seen = tried.saturating_mul(16).min(MOST_CELLS);
    if !cells.iter().all(|cell| evaluator.is_exact(cell)) {
        tried = MOST_SIMULATED;
    }
    [seen, tried.min(seen)].map(|most| spread(count, most))
}

/// At most `most` of `count` cells, the first and the last among them. A larger sample holds
/// every smaller one.
fn spread(count: usize, most: usize) -> BTreeSet<usize> {
    // A fixed stride could fall in with an axis, and see only one of its values. Multiples of the
    // golden ratio never do.
    const GOLDEN: f64 = 0.618_033_988_749_895;
    let mut chosen = BTreeSet::from([0, count - 1]);
    let mut indices = (1..).map(|turn| (f64::from(turn) * GOLDEN).fract() * count as f64);
    while chosen.len() < most.min(count) {
        chosen.extend(indices.next().map(|index| index as usize));
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_grid_takes_few_solves_and_still_shows_its_faults() {
        let scenario = Scenario::load("benches/scenarios/many-links.toml").unwrap();
        let evaluator = Evaluator::new(crate::Run::new(&scenario).engine());
        let survey = Survey::of(&scenario, &evaluator, false);
        assert!(evaluator.progress().solves() <= 300, "{}", evaluator.progress().solves());
        assert_eq!(survey.cells_seen, 16);
        assert!(survey.findings.iter().any(|finding| finding.kind == FindingKind::Harmful));
    }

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
