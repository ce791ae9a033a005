//! A scenario as the page holds it: whatever was typed, legal or not.
//!
//! Links carry this, so its fields are a promise.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::budget::Work;
use super::message::Refusal;
use super::typed::{self, Assignments, Values};
use crate::games::Game;
use crate::scenario::{Cell, Diagnostic, GAMES, Rewrite, Scenario};
use crate::setting::{Declared, Key, Problem};
use crate::text::path::Path;
use crate::text::spelling;

/// Writing one value into a text may look at every other.
const STEPS_FOR_A_LOOK: u64 = 100;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Draft {
    pub(super) system: String,
    /// The stem of the file that it came from.
    pub(super) file: String,
    /// The comment at the head of that file.
    pub(super) notes: String,
    /// What stands in the controls.
    #[cfg_attr(test, ts(type = "Values"))]
    pub(super) values: Values,
    /// The grid and the expectations, as TOML.
    pub(super) kept: String,
    /// The place on each axis of the cell in view; 0 where there is none.
    pub(super) places: Vec<usize>,
    /// The text that it was read from. Where the fields above differ from it, they win: it is only
    /// here for its comments and its layout.
    pub(super) source: String,
}

impl Draft {
    /// A scenario's text, which must be TOML but need not be legal.
    pub(super) fn read(game: &dyn Game, file: &str, text: &str) -> Result<Self, Problem> {
        let values = typed::of_text(game.keys(), &Rewrite::new(text, game.keys())?.values());
        let keys = with_declared(game, &values);
        let mut rewrite = Rewrite::new(text, &keys)?;
        let mut values = typed::of_text(&keys, &rewrite.values());
        values.retain(|name, _| spelling::find(name, ["system"].into_iter()).is_none());
        Ok(Self {
            system: game.system().into(),
            file: file.into(),
            notes: notes_in(text),
            values,
            kept: rewrite.studies(),
            places: Vec::new(),
            source: text.into(),
        })
    }

    pub(super) fn game(&self) -> Result<&'static dyn Game, Problem> {
        let game = GAMES.into_iter().find(|game| game.system() == self.system);
        game.ok_or_else(|| Problem::new("there is no such system"))
    }

    /// Its game's keys, with those that its values declare.
    pub(super) fn keys(&self) -> Result<Key, Problem> {
        Ok(with_declared(self.game()?, &self.values))
    }

    /// The draft as a file: its source, changed wherever the draft has moved on from it.
    pub(super) fn text(&self, work: &Work) -> Result<String, Problem> {
        let (game, keys) = (self.game()?, self.keys()?);
        let mut rewrite = Rewrite::new(&self.source, &keys)?;
        let assignments = |values: Values| {
            let mut assignments = Assignments::new(&keys, game.keys());
            assignments.add(&Path::default(), &values.into()).map(|()| assignments.found)
        };
        let before = assignments(typed::of_text(&keys, &rewrite.values()))?;
        let is_inherited = self.values.contains_key("extends")
            && before.iter().all(|(path, _)| *path != Path::of(&["system"]));
        let system = (!is_inherited).then(|| ("system".into(), self.system.as_str().into()));
        let after = assignments(system.into_iter().chain(self.values.clone()).collect())?;
        let steps = (before.len() + after.len()) as u64 * STEPS_FOR_A_LOOK;

        let staying: HashSet<_> = after.iter().map(|(path, _)| path).collect();
        for (path, _) in before.iter().filter(|(path, _)| !staying.contains(path)) {
            work.spend(steps)?;
            rewrite.unset(path);
        }
        let before: HashMap<_, _> = before.into_iter().collect();
        for (path, toml) in after.iter().filter(|(path, toml)| before.get(path) != Some(toml)) {
            work.spend(steps)?;
            rewrite.set(path, toml);
        }
        if rewrite.studies() != self.kept {
            rewrite.set_studies(&self.kept)?;
        }
        let comment = |line: &str| {
            format!("# {}", line.replace(char::is_control, " ")).trim_end().to_owned() + "\n"
        };
        let new_notes = self.notes.lines().filter(|_| self.notes != notes_in(&self.source));
        Ok(new_notes.map(comment).collect::<String>() + &rewrite.to_string())
    }

    /// What it is called if it gives itself no name.
    pub(super) fn stem(&self) -> Result<&str, Problem> {
        Ok(if self.file.is_empty() { self.game()?.title() } else { &self.file })
    }

    /// The scenario, checked as a file would be.
    pub(super) fn scenario(&self, work: &Work) -> Result<Scenario, Diagnostic> {
        work.load(self.stem()?, self.text(work)?.as_bytes())
    }

    /// The cell in view.
    pub(super) fn cell(&self, scenario: &Scenario) -> Result<Cell, Problem> {
        let indices = self.places.iter().copied().chain(std::iter::repeat(0));
        let index = scenario.axes().iter().zip(indices).try_fold(0, |index, (axis, position)| {
            (position < axis.len()).then(|| index * axis.len() + position)
        });
        index
            .map(|index| scenario.cell(index))
            .ok_or_else(|| Problem::new("the grid has no such cell"))
    }

    /// The scenario and the cell in view, or else the first error, in the form's words.
    pub(super) fn load(&self, work: &Work) -> Result<(Scenario, Cell), Refusal> {
        let scenario = match self.scenario(work) {
            Ok(scenario) => scenario,
            Err(error) => return Err(Refusal::for_form(&error, &self.keys()?)),
        };
        let cell = self.cell(&scenario)?;
        Ok((scenario, cell))
    }
}

fn notes_in(text: &str) -> String {
    let comments = text.lines().map_while(|line| line.strip_prefix('#'));
    // A line that starts with `#:` is for an editor, not for people.
    let notes: Vec<_> = comments.filter(|line| !line.starts_with(':')).map(str::trim).collect();
    notes.join("\n").trim().into()
}

fn with_declared(game: &dyn Game, values: &Values) -> Key {
    let mut keys = game.keys().clone();
    let tables = game.keys().child("rules").map_or(&[][..], Key::keys);
    for table in tables.iter().filter(|table| table.new_row().is_some()) {
        let rows = values.get("rules").and_then(|rules| rules.get(&*table.name)?.as_object());
        for (name, row) in rows.into_iter().flatten().take(2 * Key::MAX_ENTRIES) {
            let label = row.get("label").and_then(Json::as_str).filter(|it| !it.trim().is_empty());
            let (table, name) = (table.name.clone(), name.as_str().into());
            // The loader reports a row that cannot be declared.
            let _ = keys.declare(&Declared { table, name, label: label.map(Into::into) });
        }
    }
    keys
}
