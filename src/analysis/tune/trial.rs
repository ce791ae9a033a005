//! The scenarios' targets as the targets of a search.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use rayon::prelude::*;

use super::search::{Candidate, Miss, Screened, Targets};
use super::varied::VariedKeys;
use crate::analysis::Subject;
use crate::analysis::check::Checked;
use crate::engine::targets::{
    self, CellReader, Confidence, Measurement, RunningMean, Standing, Verdict,
};
use crate::engine::{Budget, Engine, Evaluator, Method, Progress};
use crate::metric::Scope;
use crate::scenario::{Diagnostic, Expectation, Matcher, Over, Retuned, Scenario};
use crate::setting::Problem;

/// The battles of a first look at a cell that must be simulated: enough to rule out an edition
/// that misses by a few points. Whatever passes is then judged as `check` would.
const QUICK_BATTLES: u64 = 16_384;
/// About how many solved cells take as long as such a look, or as solving a war.
const WORK_OF_A_SIMULATION: u64 = 8;
/// The most cells that are kept for one candidate's later targets.
const KEPT_CELLS: usize = 4096;

/// Every target of some scenarios, in the order of the files.
#[derive(Debug)]
pub(super) struct ScenarioTargets<'a> {
    keys: &'a VariedKeys,
    sources: Vec<Source<'a>>,
    targets: Vec<Target<'a>>,
    most_battles: Option<u64>,
}

/// One scenario, and what works out its odds.
#[derive(Debug)]
struct Source<'a> {
    scenario: &'a Scenario,
    evaluator: Evaluator,
    quick: Evaluator,
    confidence: Confidence,
}

#[derive(Debug)]
struct Target<'a> {
    source: usize,
    expectation: &'a Expectation,
    /// The cells that its `where` matches.
    cells: Vec<usize>,
}

impl<'a> ScenarioTargets<'a> {
    /// `files` are as they stand. Fails if no edition could ever be shown
    /// to meet some target.
    pub(super) fn new(
        files: &'a [Checked],
        keys: &'a VariedKeys,
        most_battles: Option<u64>,
    ) -> Result<Self, Diagnostic> {
        let mut all = Self { keys, sources: Vec::new(), targets: Vec::new(), most_battles };
        for (source, Checked { subject, standings }) in files.iter().enumerate() {
            let Subject { scenario, evaluator, .. } = subject;
            // The search counts editions, not the cells that it asks about.
            let evaluator = evaluator.with_progress(Progress::default());
            standings.iter().try_for_each(check_provable)?;
            let engine = evaluator.engine();
            let method = Method::Battles(engine.method.most_battles().min(QUICK_BATTLES));
            let quick = evaluator.with_engine(Engine { method, ..engine });
            // A war that is out of reach as it stands would be tried in vain for every edition.
            let quick = match standings.iter().any(|standing| standing.simulated > 0) {
                true => quick.simulating_wars(),
                false => quick,
            };
            let confidence = Confidence::for_scenario(scenario, 1);
            all.sources.push(Source { scenario, evaluator, quick, confidence });

            let (first, matcher) = (all.targets.len(), Matcher::new(scenario.expectations()));
            let target = |expectation| Target { source, expectation, cells: Vec::new() };
            all.targets.extend(scenario.expectations().iter().map(target));
            let matches: Vec<_> = scenario.cells().map(|cell| matcher.matching(&cell)).collect();
            for (cell, matching) in matches.into_iter().enumerate() {
                matching.into_iter().for_each(|one| all.targets[first + one].cells.push(cell));
            }
        }
        Ok(all)
    }

    /// How each scenario's targets stand under an edition, even once the search is stopped.
    pub(super) fn judge_to_the_end(
        &self,
        candidate: &Candidate,
    ) -> Result<Vec<Vec<Standing>>, Diagnostic> {
        let judge = |source: &Source| {
            self.judge(source, candidate, &source.evaluator.with_budget(Budget::unlimited().into()))
        };
        self.sources.iter().map(judge).collect()
    }

    /// How one scenario's targets stand under an edition, as `check` would find.
    fn judge(
        &self,
        source: &Source,
        candidate: &Candidate,
        evaluator: &Evaluator,
    ) -> Result<Vec<Standing>, Diagnostic> {
        let scenario = self.keys.retune(source.scenario, candidate).into_scenario()?;
        targets::judge_all(&scenario, evaluator, self.most_battles)
    }
}

/// Refuses a bound that no number of battles can show to hold.
fn check_provable(Standing { expectation, simulated, .. }: &Standing) -> Result<(), Diagnostic> {
    let [min, max] = expectation.range();
    let lowest = if expectation.minus.is_some() { -1.0 } else { 0.0 };
    let has_room =
        if expectation.metric.is_mean() { min < max } else { min.max(lowest) < max.min(1.0) };
    if *simulated == 0 || has_room {
        return Ok(());
    }
    let problem =
        Problem::new("this is simulated, so it can never be shown to have one exact value");
    Err(expectation.report(problem.help("leave some room, as in max = 0.001")))
}

impl Targets for ScenarioTargets<'_> {
    fn count(&self) -> usize {
        self.targets.len()
    }

    fn screen(&self, candidate: &Candidate, order: &[usize]) -> Vec<Screened> {
        let (mut trial, mut screened) = (EditionTrial::new(self, candidate), Vec::new());
        for &target in order {
            let miss = trial.miss(&self.targets[target], GiveUp::AtASureMiss);
            let fails = miss.is_none_or(|miss| miss.is_sure);
            screened.push(Screened { fails, work: std::mem::take(&mut trial.work) });
            if fails {
                break;
            }
        }
        screened
    }

    fn measure(&self, candidate: &Candidate) -> Option<Vec<Miss>> {
        let mut trial = EditionTrial::new(self, candidate);
        self.targets.iter().map(|target| trial.miss(target, GiveUp::Never)).collect()
    }

    fn confirm(&self, candidate: &Candidate) -> bool {
        let all: Vec<_> = (0..self.count()).collect();
        let passes = |all: Vec<Standing>| all.iter().all(|one| one.verdict() == Verdict::Passed);
        self.screen(candidate, &all).iter().all(|target| !target.fails)
            && self
                .sources
                .iter()
                .all(|source| self.judge(source, candidate, &source.evaluator).is_ok_and(passes))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum GiveUp {
    AtASureMiss,
    Never,
}

/// One candidate while it is held to the targets. A cell is built only when a target asks for it,
/// and then serves the later ones too.
struct EditionTrial<'a> {
    all: &'a ScenarioTargets<'a>,
    candidate: &'a Candidate,
    retuned: Vec<Option<Retuned<'a>>>,
    readers: HashMap<(usize, usize), CellReader<'a>>,
    work: u64,
}

impl<'a> EditionTrial<'a> {
    fn new(all: &'a ScenarioTargets, candidate: &'a Candidate) -> Self {
        let retuned = all.sources.iter().map(|_| None).collect();
        Self { all, candidate, retuned, readers: HashMap::new(), work: 0 }
    }

    /// `None` if the candidate makes a cell illegal, or leaves the target nothing to judge.
    fn miss(&mut self, target: &Target, stop: GiveUp) -> Option<Miss> {
        let expectation = target.expectation;
        let miss_of = |measurement: Measurement| match measurement.verdict(expectation) {
            Verdict::Passed => Miss { by: 0.0, is_sure: false },
            verdict => Miss {
                by: measurement.excess(expectation).abs(),
                is_sure: verdict == Verdict::Failed,
            },
        };
        let (mut mean, mut each) = (RunningMean::default(), Miss { by: 0.0, is_sure: false });
        // A count that a cell lacks reads as impossible, but `check` refuses one that all cells lack.
        let mut is_reached = expectation.metric.where_undefined().is_none();
        for &cell in &target.cells {
            let Some(measurement) = self.read(target, cell).ok()? else { continue };
            is_reached = is_reached
                || targets::reaches(self.readers[&(target.source, cell)].cell(), expectation);
            mean.add(measurement);
            let Miss { by, is_sure } = miss_of(measurement);
            each.by += by / target.cells.len() as f64;
            each.is_sure |= is_sure;
            if is_sure && stop == GiveUp::AtASureMiss && expectation.over == Over::Each {
                return Some(each);
            }
        }
        let mean = mean.get().filter(|_| is_reached)?;
        Some(if expectation.over == Over::Each { each } else { miss_of(mean) })
    }

    fn read(&mut self, target: &Target, cell: usize) -> Result<Option<Measurement>, Problem> {
        let (all, Target { source, expectation, .. }) = (self.all, target);
        let Source { scenario, quick, confidence, .. } = &all.sources[*source];
        if self.readers.len() >= KEPT_CELLS {
            self.readers.clear();
        }
        let reader = match self.readers.entry((*source, cell)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(vacancy) => {
                let retune = || all.keys.retune(scenario, self.candidate);
                let retuned = self.retuned[*source].get_or_insert_with(retune);
                vacancy.insert(CellReader::new(retuned.cell(cell)?, quick))
            }
        };
        // `where` may name a rule that the candidate has changed.
        if !expectation.applies_to(reader.cell()) {
            return Ok(None);
        }
        let measurement = reader.read(expectation, quick, *confidence)?;
        let is_simulated = measurement.is_some_and(|measurement| measurement.battles.is_some());
        let is_slow = is_simulated || expectation.metric.scope() == Scope::War;
        self.work += if is_slow { WORK_OF_A_SIMULATION } else { 1 };
        Ok(measurement)
    }
}
