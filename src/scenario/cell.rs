//! One checked cell of a grid.

use std::sync::Arc;

use super::grid::Grid;
use super::{Mixture, Unknown};
use crate::games::{Edit, Game, Lint};
use crate::metric::{BySide, Metric};
use crate::setting::{Key, Problem, Settings, Value, ValueTable, View};
use crate::text::path::Path;

/// A scenario's values with one place on each axis applied, and the battle that they make.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    /// Its number in the grid, from 0.
    pub(crate) index: usize,
    /// Its place along each axis.
    pub(crate) indices: Vec<usize>,
    pub(crate) battle: Mixture,
    game: &'static dyn Game,
    grid: Arc<Grid>,
    /// As they were given, before anything is drawn.
    pub(super) settings: Settings,
    /// Those of `[unknown]` that no change has pinned.
    declared: Vec<Arc<Unknown>>,
    /// With the unknowns as they are in the likeliest battle, if there are any.
    likeliest: Option<Settings>,
}

impl Cell {
    pub(super) fn new(
        game: &'static dyn Game,
        grid: Arc<Grid>,
        settings: Settings,
        index: usize,
        indices: Vec<usize>,
    ) -> Result<Self, Problem> {
        let declared = grid.unknowns.clone();
        let (battle, likeliest) = mix(game, &settings, &declared)?;
        Ok(Self { index, indices, battle, game, grid, settings, declared, likeliest })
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
    /// named axis, its label. For what is unknown, its value in the likeliest battle.
    pub(crate) fn get(&self, path: &Path) -> Option<Value> {
        self.in_force().get(path).or_else(|| self.grid.choice(&self.indices, path))
    }

    /// As [`Self::get`], but `None` for what is unknown.
    pub(crate) fn get_known(&self, path: &Path) -> Option<Value> {
        self.get(path).filter(|_| !self.is_unknown(path))
    }

    /// Whether any value at or within `path` is drawn by chance.
    pub(crate) fn is_unknown(&self, path: &Path) -> bool {
        let is_drawn = |unknown: &Arc<Unknown>| {
            let stored = self.keys().stored_at(path);
            unknown.paths(self.keys()).iter().any(|own| own.is_within(path) || *own == *stored)
        };
        self.battle.unknowns().iter().any(is_drawn)
    }

    /// Whether `value` is surely in force at `path`. A bare number matches an ability of any shade.
    pub(crate) fn has(&self, path: &Path, value: &Value) -> bool {
        match (self.get_known(path), value) {
            (Some(Value::Ability(ability)), &Value::Whole(exponent)) => {
                i64::from(ability.exponent) == exponent
            }
            (held, _) => held.as_ref() == Some(value),
        }
    }

    /// The same cell with some values changed, checked again. A value that is changed is no longer
    /// unknown.
    ///
    /// The change must use paths in their fixed spelling, and values that their keys accept. It may
    /// be made twice.
    pub(crate) fn changed(&self, mut change: impl FnMut(&mut Settings)) -> Result<Self, Problem> {
        let declared = self.left_unknown(&mut change);
        let mut settings = self.settings.clone();
        change(&mut settings);
        let (battle, likeliest) = mix(self.game, &settings, &declared)?;
        let (index, indices, game, grid) =
            (self.index, self.indices.clone(), self.game, self.grid.clone());
        Ok(Self { index, indices, battle, game, grid, settings, declared, likeliest })
    }

    /// The battle that it is with each unknown at the value that was `drawn`, by its index.
    pub(crate) fn known(&self, drawn: &[(&Unknown, usize)]) -> Result<Self, Problem> {
        Self { declared: Vec::new(), ..self.clone() }.changed(|settings| {
            drawn.iter().for_each(|&(unknown, index)| unknown.axis.apply(index, settings));
        })
    }

    /// Its declared unknowns, less the values that `change` writes or removes. Those are found by
    /// making the change to a copy in which each has a marker for its value.
    fn left_unknown(&self, change: &mut impl FnMut(&mut Settings)) -> Vec<Arc<Unknown>> {
        if self.declared.is_empty() {
            return Vec::new();
        }
        let (keys, marker, mut marked) =
            (self.keys(), Value::Text("".into()), self.settings.clone());
        let paths = self.declared.iter().flat_map(|unknown| unknown.paths(keys));
        paths.for_each(|path| marked.set(&path, &marker));
        change(&mut marked);
        let left = |unknown: &Arc<Unknown>| {
            let mut paths = unknown.paths(keys);
            paths.retain(|path| marked.table().at(path) != Some(&marker));
            paths
                .iter()
                .try_fold(unknown.clone(), |left, path| left.without(keys, path).map(Arc::new))
        };
        self.declared.iter().filter_map(left).collect()
    }

    /// The same cell after some edits, checked again. An edit steps from a value, such as to one
    /// more dragon, and so is refused for what is unknown.
    pub(crate) fn edited(&self, edits: &[Edit]) -> Result<Self, Problem> {
        if let Some(edit) = edits.iter().find(|edit| self.is_unknown(&edit.path)) {
            let problem = Problem::new("this is unknown").at(edit.path.clone());
            return Err(problem.help("give it one value first"));
        }
        self.changed(|settings| edits.iter().for_each(|edit| edit.apply(settings)))
    }

    /// Its values as its game reads them: with unknowns, those of the likeliest battle.
    pub(crate) fn view(&self) -> View<'_> {
        self.in_force().view()
    }

    fn in_force(&self) -> &Settings {
        self.likeliest.as_ref().unwrap_or(&self.settings)
    }

    /// The values of each different battle that it may be.
    pub(super) fn each_battles_settings(&self) -> Vec<Settings> {
        match self.battle.cases() {
            Some(cases) => cases.all.iter().map(|case| cases.settings_at(&case.values)).collect(),
            None => vec![self.settings.clone()],
        }
    }

    /// The likely mistakes in any battle that it may be, and what has no effect in any of them.
    pub(super) fn lints(&self) -> Vec<Lint> {
        let (battles, settings) = (self.battle.battles(), self.each_battles_settings());
        let each = battles.zip(&settings).map(|(battle, settings)| battle.lints(&settings.view()));
        let is_mistake = |lint: &Lint| matches!(lint, Lint::LikelyMistake(_));
        let both = |mut all: Vec<Lint>, more: Vec<Lint>| {
            all.retain(|lint| is_mistake(lint) || more.contains(lint));
            let new = more.into_iter().filter(|lint| is_mistake(lint) && !all.contains(lint));
            all.extend(new.collect::<Vec<_>>());
            all
        };
        each.reduce(both).unwrap_or_default()
    }

    /// The metrics that say who wins in the end: the war, if there is one.
    pub(crate) fn win_metrics(&self) -> BySide<Metric> {
        BySide::new(if self.battle.is_war() { Metric::WarWin } else { Metric::Win })
    }
}

/// The battles that some values come to and, if any is unknown, the values of the likeliest.
fn mix(
    game: &'static dyn Game,
    settings: &Settings,
    declared: &[Arc<Unknown>],
) -> Result<(Mixture, Option<Settings>), Problem> {
    let battle = Mixture::new(game, settings, Unknown::all_in(settings, declared))?;
    let likeliest = battle.cases().map(|cases| cases.settings_at(&cases.likeliest().values));
    Ok((battle, likeliest))
}
