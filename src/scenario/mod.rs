//! Scenarios: from text to paths, to a grid, to checked cells.

mod axis;
mod cases;
mod cell;
mod check;
mod diagnostic;
mod document;
mod edition;
mod expectation;
mod family;
mod file;
mod folder;
mod grid;
mod layers;
mod load;
mod matcher;
mod metric_names;
mod mixture;
mod named_axis;
mod overlay;
mod payoff;
mod pins;
mod place;
mod range;
mod rewrite;
mod sources;
mod spreadsheet;
mod syntax;
mod target_list;
mod unknown;
mod unknown_key;
mod variation;
mod vocabulary;
mod write;

use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use crate::games::Game;
use crate::games::banners::Banners;
use crate::games::clash::ClashOfKings;
use crate::setting::{Key, Problem, Raw, Settings, Value, ValueTable, View};
use crate::text::path::{Name, Path};
pub(crate) use axis::{Axis, AxisColumn};
pub(crate) use cell::Cell;
pub use diagnostic::Diagnostic;
use diagnostic::Origin;
pub(crate) use expectation::{Expectation, Over};
pub(crate) use folder::{Folder, Outline};
use grid::Grid;
pub use load::Loader;
pub(crate) use matcher::Matcher;
pub(crate) use metric_names::{parse_given, parse_metric};
pub(crate) use mixture::{Case, Cases, Mixture};
use named_axis::NamedAxis;
pub(crate) use overlay::Overlay;
pub(crate) use payoff::{Stake, Term};
use place::Place;
pub(crate) use rewrite::{Dropped, Rewrite};
use sources::Sources;
pub(crate) use spreadsheet::Spreadsheet;
pub(crate) use unknown::Unknown;
use unknown::UnknownEntry;
pub(crate) use variation::{Retuned, Variation};

/// Every game that a scenario's `system` can choose.
pub(crate) static GAMES: [&dyn Game; 2] = [&ClashOfKings, &Banners];

/// A battle and a grid of variations on it, every cell of which is known to be legal.
#[derive(Clone, Debug)]
pub struct Scenario {
    game: &'static dyn Game,
    settings: Settings,
    grid: Arc<Grid>,
    /// As they were written, with the choices that a pin leaves out of the grid.
    named_axes: Vec<NamedAxis>,
    /// `[unknown]`, as it was written.
    unknowns: Vec<UnknownEntry>,
    /// Its first cells: all of them, if they take little memory.
    built: Arc<[Cell]>,
    expectations: Vec<Expectation>,
    /// `[payoff]`, as it was written.
    payoff: Option<(Raw, Origin)>,
    sources: Sources,
    warnings: Vec<Diagnostic>,
}

impl Scenario {
    /// Reads a scenario file. [`Loader`] can also apply overrides, or read from memory.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, or any key, value or cell is not legal.
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, Diagnostic> {
        Loader::new().load(path)
    }

    /// Its `name`, or else its file's stem.
    pub fn name(&self) -> String {
        self.view()
            .optional::<Name>("name")
            .map_or_else(|| self.sources.stem.clone(), |name| name.to_string())
    }

    /// The cells of its grid: 1 if it has none.
    pub fn cell_count(&self) -> usize {
        self.grid.len()
    }

    /// What is legal but probably not meant, such as a key that has no effect.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The heading of each value that varies between cells: each axis's path or name and, for a
    /// cases file, `name` and then its paths.
    pub fn columns(&self) -> Vec<String> {
        let headings = |axis: &Axis| {
            let paths = axis.columns.iter().map(|column| column.path.to_string());
            [axis.heading()]
                .into_iter()
                .chain(paths.filter(|_| axis.is_cases()))
                .collect::<Vec<_>>()
        };
        self.grid.axes.iter().flat_map(headings).collect()
    }

    /// A cell's value under each of [`Self::columns`], as text.
    pub(crate) fn labels(&self, cell: &Cell) -> Vec<String> {
        let mut labels = Vec::new();
        for (axis, &place) in self.grid.axes.iter().zip(&cell.indices) {
            labels.push(axis.label(place));
            let in_force = |column: &AxisColumn| {
                cell.settings
                    .get_whole(&column.path)
                    .map(|value| value.to_string())
                    .unwrap_or_default()
            };
            labels.extend(axis.columns.iter().filter(|_| axis.is_cases()).map(in_force));
        }
        labels
    }

    /// A cell by its place on each axis, such as `attacker.dragons = 2`; `None` with no grid.
    pub(crate) fn describe(&self, index: usize) -> Option<String> {
        let axes = self.grid.axes.iter().zip(self.grid.indices(index));
        let parts: Vec<_> = axes
            .map(|(axis, place)| format!("{} = {}", axis.heading(), axis.label(place)))
            .collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }

    /// An axis in words, such as "Attacker's troops".
    pub(crate) fn axis_title(&self, axis: &Axis) -> String {
        axis.title(self.keys())
    }

    /// What is unknown in any of its cells, in words.
    pub(crate) fn unknown_titles(&self) -> Vec<String> {
        let mut in_place =
            unknown::one_ofs(&Path::default(), &Value::Table(self.settings().clone()));
        let drawn = self.grid.unknowns.iter().map(|unknown| &unknown.axis);
        let columns = self.grid.columns().chain(drawn.clone().flat_map(|axis| &axis.columns));
        let columns: Vec<_> = columns.collect();
        in_place.retain(|(path, _)| !columns.iter().any(|it| it.always_gives(self.keys(), path)));
        for column in columns {
            let values = column.values.iter().flatten();
            in_place.extend(values.flat_map(|value| unknown::one_ofs(&column.path, value)));
        }
        let paths: BTreeSet<_> = in_place.into_iter().map(|(path, _)| path).collect();
        let in_place = paths.iter().map(|path| self.keys().label_of(path));
        in_place.chain(drawn.map(|axis| self.axis_title(axis))).collect()
    }

    pub(crate) fn game(&self) -> &'static dyn Game {
        self.game
    }

    /// Its game's keys, with those that it declares.
    pub(crate) fn keys(&self) -> &Key {
        self.settings.keys()
    }

    pub(crate) fn battles(&self) -> u64 {
        self.view().get("battles")
    }

    /// The battles for an answer that somebody is waiting on: half the default, unless it says.
    pub(crate) fn battles_in_a_hurry(&self) -> u64 {
        if self.view().gives("battles") { self.battles() } else { self.battles() / 2 }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.view().get("seed")
    }

    /// The values that were given outside the grid, without defaults.
    pub(crate) fn settings(&self) -> &ValueTable {
        self.settings.table()
    }

    pub(crate) fn axes(&self) -> &[Axis] {
        &self.grid.axes
    }

    pub(crate) fn expectations(&self) -> &[Expectation] {
        &self.expectations
    }

    /// One cell. Those of a large grid are built afresh, so that it takes no memory.
    pub(crate) fn cell(&self, index: usize) -> Cell {
        let build = || self.try_cell(index).expect("every cell was checked on loading");
        self.built.get(index).cloned().unwrap_or_else(build)
    }

    pub(crate) fn cells(&self) -> impl IndexedParallelIterator<Item = Cell> {
        (0..self.cell_count()).into_par_iter().map(|index| self.cell(index))
    }

    /// Whether only some cells are wars, as only cases and a named axis can make them.
    pub(crate) fn mixes_battles_and_wars(&self) -> bool {
        let is_war = self.cell(0).battle.is_war();
        self.axes().iter().any(|axis| axis.path().is_none())
            && self.cells().any(|cell| cell.battle.is_war() != is_war)
    }

    /// The path that the user typed, in its fixed spelling, with the key that reads its value.
    pub(crate) fn find_path(&self, text: &str) -> Result<(Path, &Key), Problem> {
        let path = Path::parse(text)
            .map_err(|cause| Problem::new(cause).help("write a path such as attacker.troops"))?;
        let place = Place::root(self.keys(), self.settings()).follow(&path)?;
        Ok((place.path, place.key.for_lone_value()))
    }

    fn view(&self) -> View<'_> {
        self.settings.view()
    }
}

#[cfg(test)]
mod tests;
