//! Checking every cell before any is run, and gathering warnings.

use std::hash::Hasher;

use rayon::prelude::*;

use super::diagnostic::Diagnostic;
use super::{Axis, Cell, Scenario};
use crate::games::Doubt;
use crate::setting::{Problem, Role, Settings};
use crate::text::path::Path;

impl Scenario {
    pub(super) fn check(&mut self) -> Result<(), Diagnostic> {
        let digest = |index| Ok(self.try_cell(index)?.battle.fingerprint().finish());
        // A fault nearly always shows along the edges of a grid, where it is found at once.
        let last = self.cell_count() - 1;
        let edges =
            self.grid.edges().chain([last]).chain(self.grid.edges().map(|edge| last - edge));
        [0].into_iter().chain(edges).try_for_each(|index| digest(index).map(drop))?;
        let cells = (0..=last).into_par_iter();
        let digests: Vec<_> =
            cells.clone().map(digest).collect::<Result<_, Diagnostic>>().map_err(|any| {
                // Which fault the threads meet first varies, and the message must not.
                cells.find_map_first(|index| digest(index).err()).unwrap_or(any)
            })?;
        let mut warnings = self.doubts()?;
        warnings.extend(self.idle_axes(&digests));
        self.warnings.extend(warnings);
        Ok(())
    }

    pub(super) fn try_cell(&self, index: usize) -> Result<Cell, Diagnostic> {
        let places = self.grid.places(index);
        Cell::new(self.game, self.grid.clone(), self.settings_at(&places), index, places)
            .map_err(|problem| self.report_in_cell(problem, index))
    }

    fn settings_at(&self, places: &[usize]) -> Settings {
        let mut settings = self.settings.clone();
        self.grid.apply(places, &mut settings);
        settings
    }

    /// A game stops at its first problem, so any other required keys that are missing are added.
    fn report_in_cell(&self, first: Problem, index: usize) -> Diagnostic {
        let mut others = self.settings_at(&self.grid.places(index)).view().missing();
        others.retain(|other| other.path != first.path);
        let report = |problem| self.report_in(index, problem);
        report(first).and(others.into_iter().map(report))
    }

    fn doubts_in(&self, index: usize) -> Vec<Doubt> {
        self.game.doubts(&self.settings_at(&self.grid.places(index)).view())
    }

    fn doubts(&self) -> Result<Vec<Diagnostic>, Diagnostic> {
        let mut warnings = Vec::new();
        let mut everywhere = self.doubts_in(0);
        everywhere.retain(|doubt| match doubt {
            // A rules file serves many scenarios, and each uses only some of it.
            Doubt::Idle(problem) => !self.is_in_a_rules_file(problem),
            Doubt::Unreached(_) => true,
            Doubt::Slip(_) => false,
        });
        if !everywhere.is_empty() {
            let also_in = |index| {
                let doubts = self.doubts_in(index);
                let holds =
                    |first: &Doubt| doubts.iter().any(|doubt| doubt.problem() == first.problem());
                everywhere.iter().map(holds).collect::<Vec<_>>()
            };
            let both = |a: Vec<bool>, b: Vec<bool>| a.iter().zip(b).map(|(a, b)| a & b).collect();
            let mut holds = (0..self.cell_count())
                .into_par_iter()
                .map(also_in)
                .reduce_with(both)
                .into_iter()
                .flatten();
            everywhere.retain(|_| holds.next() == Some(true));
        }
        for doubt in everywhere {
            match doubt {
                Doubt::Unreached(problem) => return Err(self.report(problem)),
                other => warnings.push(self.report(other.problem().clone())),
            }
        }
        warnings.extend(self.slips().into_iter().map(|problem| self.report(problem)));
        Ok(warnings)
    }

    /// The likely slips in the first cell, and along the grid's edges.
    fn slips(&self) -> Vec<Problem> {
        let cells = || [0].into_iter().chain(self.grid.edges());
        let mut values = cells().map(|index| self.settings_at(&self.grid.places(index)));
        let mut slips = self.game.misspellings(&mut values);
        for index in cells() {
            for doubt in self.doubts_in(index) {
                if let Doubt::Slip(problem) = doubt
                    && !slips.contains(&problem)
                {
                    slips.push(problem);
                }
            }
        }
        slips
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
