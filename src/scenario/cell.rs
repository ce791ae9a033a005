//! One checked cell of a grid.

use std::sync::Arc;

use super::grid::Grid;
use super::place::check_entries;
use crate::games::{Battle, Edit, Game};
use crate::metric::{BySide, Metric};
use crate::setting::{Key, Problem, Settings, Value, ValueTable, View};
use crate::text::path::Path;

/// A scenario's values with one place on each axis applied, and the battle that they make.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    /// Its number in the grid, from 0.
    pub(crate) index: usize,
    /// Its place along each axis.
    pub(crate) places: Vec<usize>,
    pub(crate) battle: Arc<dyn Battle>,
    game: &'static dyn Game,
    grid: Arc<Grid>,
    pub(super) settings: Settings,
}

impl Cell {
    pub(super) fn new(
        game: &'static dyn Game,
        grid: Arc<Grid>,
        settings: Settings,
        index: usize,
        places: Vec<usize>,
    ) -> Result<Self, Problem> {
        check_entries(settings.keys(), settings.table(), None)?;
        let battle = game.check(&settings.view())?;
        Ok(Self { index, places, battle, game, grid, settings })
    }

    pub(crate) fn game(&self) -> &'static dyn Game {
        self.game
    }

    /// The values that were given, without defaults.
    pub(crate) fn settings(&self) -> &ValueTable {
        self.settings.table()
    }

    /// Its game's keys, with those that its scenario declares.
    pub(crate) fn keys(&self) -> &Key {
        self.settings.keys()
    }

    /// The value in force at a path in its fixed spelling, defaults included. For the name of a
    /// named axis, its label.
    pub(crate) fn get(&self, path: &Path) -> Option<Value> {
        self.settings.get(path).or_else(|| self.grid.choice(&self.places, path))
    }

    /// Whether `value` is in force at `path`. A bare number matches an ability of any shade.
    pub(crate) fn has(&self, path: &Path, value: &Value) -> bool {
        match (self.get(path), value) {
            (Some(Value::Ability(ability)), &Value::Whole(exponent)) => {
                i64::from(ability.exponent) == exponent
            }
            (held, _) => held.as_ref() == Some(value),
        }
    }

    /// The same cell with some values changed, checked again.
    ///
    /// The change must use paths in their fixed spelling, and values that their keys accept.
    pub(crate) fn changed(&self, change: impl FnOnce(&mut Settings)) -> Result<Self, Problem> {
        let mut settings = self.settings.clone();
        change(&mut settings);
        Self::new(self.game, self.grid.clone(), settings, self.index, self.places.clone())
    }

    /// The same cell after some edits, checked again.
    pub(crate) fn edited(&self, edits: &[Edit]) -> Result<Self, Problem> {
        self.changed(|settings| edits.iter().for_each(|edit| edit.apply(settings)))
    }

    /// Its values as its game reads them.
    pub(crate) fn view(&self) -> View<'_> {
        self.settings.view()
    }

    /// The metrics that say who wins in the end: the war, if there is one.
    pub(crate) fn win_metrics(&self) -> BySide<Metric> {
        BySide::new(if self.battle.is_war() { Metric::WarWin } else { Metric::Win })
    }
}
