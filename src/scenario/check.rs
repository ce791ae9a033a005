//! Checking every cell before any is run, and gathering warnings.

use std::hash::Hasher;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::diagnostic::Diagnostic;
use super::{Axis, Cell, Scenario};
use crate::games::Lint;
use crate::setting::{Problem, Role, Settings};
use crate::text::path::Path;

/// A grid's cells are kept if their fingerprints come to no more bytes than this. A cell takes some
/// ten times the memory of its fingerprint.
const KEPT_BYTES: usize = 2 << 20;

impl Scenario {
    pub(super) fn check(&mut self) -> Result<(), Diagnostic> {
        let (first, last) = (self.try_cell(0)?, self.cell_count() - 1);
        let room = KEPT_BYTES / self.cell_count();
        let fits = first.battle.fingerprint().len() <= room;
        let idle = self.idle_values(&first);
        let has_effect: Vec<_> = idle.iter().map(|_| AtomicBool::new(false)).collect();
        let build = |index| {
            let cell = if index == 0 { first.clone() } else { self.try_cell(index)? };
            if has_effect.iter().any(|has| !has.load(Relaxed)) {
                let lints = cell.lints();
                for (problem, has) in idle.iter().zip(&has_effect) {
                    has.fetch_or(!lints.contains(&Lint::NoEffect(problem.clone())), Relaxed);
                }
            }
            let print = cell.battle.fingerprint();
            // The first is asked for the most, and is kept whatever its size.
            let is_kept = index == 0 || fits && print.len() <= 4 * room;
            Ok((print.finish(), is_kept.then(|| Box::new(cell))))
        };
        // In a large grid a fault nearly always shows along the edges, where it is found at once.
        let edges =
            self.grid.edges().chain([last]).chain(self.grid.edges().map(|edge| last - edge));
        edges.filter(|_| !fits).try_for_each(|index| build(index).map(drop))?;
        let cells = (0..=last).into_par_iter();
        let (digests, kept): (Vec<_>, Vec<_>) =
            cells.clone().map(build).collect::<Result<_, Diagnostic>>().map_err(|any| {
                // Which fault the threads meet first varies, and the message must not.
                cells.find_map_first(|index| build(index).err()).unwrap_or(any)
            })?;
        self.built = kept.into_iter().map_while(|cell| Some(*cell?)).collect();
        let idle = idle.into_iter().zip(has_effect).filter(|(_, has)| !has.load(Relaxed));
        let problems = idle.map(|(problem, _)| problem).chain(self.mistakes());
        let mut warnings: Vec<_> = problems.map(|problem| self.report(problem)).collect();
        warnings.extend(self.idle_axes(&digests));
        self.warnings.extend(warnings);
        Ok(())
    }

    pub(super) fn try_cell(&self, index: usize) -> Result<Cell, Diagnostic> {
        let indices = self.grid.indices(index);
        Cell::new(self.game, self.grid.clone(), self.settings_at(&indices), index, indices)
            .map_err(|problem| self.report_in_cell(problem, index))
    }

    fn settings_at(&self, indices: &[usize]) -> Settings {
        let mut settings = self.settings.clone();
        self.grid.apply(indices, &mut settings);
        settings
    }

    /// A game stops at its first problem, so any other required keys that are missing are added.
    fn report_in_cell(&self, first: Problem, index: usize) -> Diagnostic {
        let mut settings = self.settings_at(&self.grid.indices(index));
        self.grid.unknowns.iter().for_each(|unknown| unknown.axis.apply(0, &mut settings));
        let mut others = settings.view().missing();
        others.retain(|other| other.path != first.path);
        let report = |problem| self.report_in(index, problem);
        report(first).and(others.into_iter().map(report))
    }

    /// What has no effect in the first cell. A rules file serves many scenarios, and each uses only
    /// some of it.
    fn idle_values(&self, first: &Cell) -> Vec<Problem> {
        let own = |lint| match lint {
            Lint::NoEffect(problem) if !self.is_in_a_rules_file(&problem) => Some(problem),
            _ => None,
        };
        first.lints().into_iter().filter_map(own).collect()
    }

    /// The likely mistakes in the first cell, and along the grid's edges.
    fn mistakes(&self) -> Vec<Problem> {
        let cells = [0].into_iter().chain(self.grid.edges()).map(|index| self.cell(index));
        let mut mistakes = Vec::new();
        let mut values = cells.flat_map(|cell| {
            for lint in cell.lints() {
                if let Lint::LikelyMistake(problem) = lint
                    && !mistakes.contains(&problem)
                {
                    mistakes.push(problem);
                }
            }
            cell.each_battles_settings()
        });
        let misspellings = self.game.misspellings(&mut values);
        values.for_each(drop);
        [misspellings, mistakes].concat()
    }

    /// Warns of each axis along which every cell comes to the same battle.
    fn idle_axes(&self, digests: &[u64]) -> Vec<Diagnostic> {
        let idle = self.grid.axes.iter().enumerate().filter(|&(axis, values)| {
            let (stride, len) = (self.grid.stride(axis), values.len());
            let as_at_the_start =
                |index: usize| digests[index] == digests[index - index / stride % len * stride];
            len > 1 && (0..digests.len()).all(as_at_the_start)
        });
        let warn = |(_, axis): (usize, &Axis)| {
            let is_caption =
                |path| self.keys().at(path).is_some_and(|key| key.role == Role::Caption);
            if axis.is_cases() || axis.columns.iter().all(|column| is_caption(&column.path)) {
                return None;
            }
            let problem = Problem::new("no effect: every value of this axis gives the same battle");
            Some(match &axis.name {
                Some(name) => axis.columns[0].origin.report(problem.at(Path::of(&["axes", name]))),
                None => self.report(problem.at(axis.columns[0].path.clone())),
            })
        };
        idle.filter_map(warn).collect()
    }
}
