//! The changes to a draft that reach beyond one control, and the draft as a file.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::api::Request;
use super::budget::Work;
use super::draft::Draft;
use super::expectations;
use super::inspect::varied_values;
use super::message::{Refusal, path_of, steps};
use super::typed::{self, Assignments};
use super::unknowns;
use crate::games;
use crate::scenario::{Axis, Cell, Diagnostic, Dropped, Rewrite, Scenario};
use crate::setting::{Declared, Key, Kind, Problem, Raw, Value};
use crate::text::path::Path;
use crate::text::spelling::{excerpt, fold};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum DraftEdit {
    /// The `path` ends in the present name, even of an item in a list.
    Rename {
        path: Vec<String>,
        name: String,
    },
    Remove {
        path: Vec<String>,
    },
    Apply {
        changes: Vec<Change>,
    },
    /// Each value becomes what is typed: one value, `4 or 6`, or some with weights. With `null` it
    /// is no longer unsure.
    Unsure {
        values: Vec<Change>,
    },
    /// The armies change places.
    Swap,
    /// The cell in view becomes the whole scenario.
    Pin,
    /// The game's own rules go back to their defaults. Those that the user declared stay.
    ResetRules,
    DropExpectation {
        place: usize,
    },
    /// Drops the expectations that no longer fit.
    Tidy,
}

/// A value to set or, if it is `null`, to remove.
#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Change {
    path: Vec<String>,
    #[cfg_attr(test, ts(type = "Typed | null"))]
    value: Json,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Edited {
    pub(super) draft: Draft,
    /// What else had to go, in words, for the user to agree to.
    pub(super) dropped: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Saved {
    text: String,
}

impl Change {
    pub(super) fn all(edits: &[games::Edit], keys: &Key) -> Vec<Self> {
        let change = |games::Edit { path, value }: &games::Edit| Self {
            path: steps(path),
            value: keys.at(path).zip(value.as_ref()).map(|(k, v)| typed::of_value(k, v)).into(),
        };
        edits.iter().map(change).collect()
    }
}

pub(super) fn save(Request { draft, .. }: &Request, work: &Work) -> Result<Saved, Refusal> {
    Ok(Saved { text: draft.load(work)?.0.own_text().into() })
}

pub(super) fn edit(request: &Request, work: &Work) -> Result<Edited, Refusal> {
    let edit = request.edit.as_ref().ok_or_else(|| Problem::new("the request names no `edit`"))?;
    make(&request.draft, edit, work)
}

pub(super) fn make(draft: &Draft, edit: &DraftEdit, work: &Work) -> Result<Edited, Refusal> {
    let edited = Edited { draft: draft.clone(), dropped: Vec::new() };
    Ok(match edit {
        DraftEdit::Rename { path, name } => edited.rename(&path_of(path), name.trim(), work)?,
        DraftEdit::Remove { path } => edited.remove(&path_of(path), work)?.tidy(work)?,
        DraftEdit::Apply { changes } => edited.apply(changes, work)?.tidy(work)?,
        DraftEdit::Unsure { values } => edited.restate(values, work)?,
        DraftEdit::Swap => edited.change(work, |text| text.swap_sides())?,
        DraftEdit::Pin => edited.pin(work)?,
        DraftEdit::ResetRules => edited.reset_rules(work)?,
        DraftEdit::DropExpectation { place } => {
            edited.change(work, |text| drop(text.retain_expectations(|other| other != *place)))?
        }
        DraftEdit::Tidy => edited.tidy(work)?,
    })
}

impl Edited {
    /// Changes the text in a way that loses nothing unasked.
    fn change(self, work: &Work, change: impl FnOnce(&mut Rewrite)) -> Result<Self, Problem> {
        self.rewrite(work, |text| {
            change(text);
            Ok(Vec::new())
        })
    }

    fn rewrite(
        mut self,
        work: &Work,
        change: impl FnOnce(&mut Rewrite) -> Result<Vec<Dropped>, Problem>,
    ) -> Result<Self, Problem> {
        let (keys, old) = (self.draft.keys()?, self.draft);
        let mut text = Rewrite::new(&old.text(work)?, &keys)?;
        let dropped = change(&mut text)?;
        self.draft = Draft::read(old.game()?, &old.file, &text.to_string())?;
        self.draft.places = match dropped.iter().any(|lost| matches!(lost, Dropped::Axis(_))) {
            true => same_places(&old, &self.draft, work).unwrap_or_default(),
            false => old.places,
        };
        self.dropped.extend(dropped.iter().map(|lost| in_words(lost, &keys)));
        Ok(self)
    }

    fn rename(self, path: &Path, name: &str, work: &Work) -> Result<Self, Problem> {
        let (keys, outer) = (self.draft.keys()?, path.parent().unwrap_or_default());
        let old = path.steps().last().ok_or_else(nothing_named)?;
        let table = keys.at(&outer).ok_or_else(nothing_named)?;
        let name = match table.kind {
            _ if name.is_empty() => return Err(Problem::new("it needs a name")),
            Kind::Numbered { max, .. } => {
                Key::whole("", "", 1, max).read(&Raw::Text(name.into()))?.to_string()
            }
            _ => name.into(),
        };
        if table.new_row().is_some() && fold(old) != fold(&name) {
            let row = Declared { table: table.name.clone(), name: (*name).into(), label: None };
            keys.clone().declare(&row)?;
        }
        self.with_names_listed(&outer, work)?.rewrite(work, |text| {
            let given = text.names_in(&outer);
            let mut names = given.iter().map(String::as_str).chain(table.key_names());
            if names.any(|other| other != &**old && fold(other) == fold(&name)) {
                return Err(typed::name_taken(&name));
            }
            text.rename(path, &name);
            Ok(Vec::new())
        })
    }

    fn remove(self, path: &Path, work: &Work) -> Result<Self, Problem> {
        let outer = path.parent().ok_or_else(nothing_named)?;
        self.with_names_listed(&outer, work)?.rewrite(work, |text| Ok(text.remove(path)))
    }

    /// Spells out the names of NPCs who were only counted.
    fn with_names_listed(self, list: &Path, work: &Work) -> Result<Self, Problem> {
        let keys = self.draft.keys()?;
        let Some(key) = keys.at(list).filter(|key| matches!(key.kind, Kind::Names)) else {
            return Ok(self);
        };
        self.change(work, |text| {
            let given = text.values().into_iter().find(|(path, _)| path == list);
            let names = match given.map(|(_, raw)| key.read(&raw)) {
                Some(Ok(Value::Whole(count))) => {
                    (1..=count).map(|n| n.to_string().into()).collect()
                }
                Some(Ok(Value::List(names))) if names.len() == 1 => names,
                _ => return,
            };
            text.set(list, &Value::List(names).to_toml());
        })
    }

    fn apply(mut self, changes: &[Change], work: &Work) -> Result<Self, Problem> {
        let paths: Vec<_> = changes.iter().map(|change| path_of(&change.path)).collect();
        if paths.iter().any(|path| path.steps().is_empty()) {
            return Err(nothing_named());
        }
        // A change to what the grid sets would have no effect.
        let is_varied = |axis: &Axis| {
            axis.columns.iter().any(|column| paths.iter().any(|path| path.overlaps(&column.path)))
        };
        if self.draft.scenario(work).is_ok_and(|scenario| scenario.axes().iter().any(is_varied)) {
            self = self.pin(work)?;
        }
        let (game, keys) = (self.draft.game()?, self.draft.keys()?);
        self.rewrite(work, |text| {
            let mut dropped = Vec::new();
            for (path, Change { value, .. }) in paths.iter().zip(changes) {
                work.spend(STEPS_FOR_A_CHANGE)?;
                text.unset_unknown(path);
                let mut assignments = Assignments::new(&keys, game.keys());
                assignments.add(path, value)?;
                match keys.at(path) {
                    Some(key) if key.is_table() && value.is_null() => {
                        dropped.extend(text.remove(path))
                    }
                    _ if assignments.found.is_empty() => text.unset(path),
                    _ => assignments.found.iter().for_each(|(path, toml)| text.set(path, toml)),
                }
            }
            Ok(dropped)
        })
    }

    /// An unknown has no control to be mended in, so one that would be an error is refused.
    fn restate(self, values: &[Change], work: &Work) -> Result<Self, Refusal> {
        let (keys, cell) = (self.draft.keys()?, self.draft.load(work).ok().map(|(_, cell)| cell));
        let edited = self.rewrite(work, |text| {
            for Change { path, value } in values {
                work.spend(STEPS_FOR_A_CHANGE)?;
                let typed = value.as_str().unwrap_or_default().trim();
                unknowns::restate(text, (&keys, cell.as_ref()), &path_of(path), typed)?;
            }
            Ok(Vec::new())
        })?;
        let is_at_fault = |error: &Diagnostic| {
            let is_about =
                |change: &Change| error.path() == Some(path_of(&change.path).to_string());
            cell.is_some() || values.iter().any(is_about)
        };
        match edited
            .draft
            .scenario(work)
            .err()
            .as_ref()
            .and_then(|it| it.all().find(|it| is_at_fault(it)))
        {
            Some(error) => Err(Refusal::for_form(error, &keys)),
            None => Ok(edited),
        }
    }

    fn pin(mut self, work: &Work) -> Result<Self, Problem> {
        let mut in_view = Vec::new();
        if let Ok((scenario, cell)) = self.draft.load(work) {
            self.draft.values = typed::of_table(cell.keys(), cell.settings());
            self.dropped.extend(other_variations(&scenario));
        } else if let Some((scenario, cell)) = before_typing(&self.draft, work) {
            in_view = varied_values(&scenario, &cell).concat();
            self.dropped.extend(other_variations(&scenario));
        } else {
            let all = "Any variations, with the values that they give to the battle in view";
            self.dropped.push(all.into());
        }
        self.draft.places.clear();
        self.rewrite(work, |text| {
            let dropped = text.retain_expectations(|_| false);
            text.drop_studies();
            in_view.iter().for_each(|(path, value)| text.set(path, &value.to_toml()));
            Ok(dropped)
        })
    }

    fn reset_rules(self, work: &Work) -> Result<Self, Problem> {
        let (built_in, rules) = (self.draft.game()?.keys(), Path::of(&["rules"]));
        let is_a_default = |path: &Path| {
            let key = built_in.at(path).filter(|_| path.is_within(&rules) && *path != rules);
            key.is_some_and(|key| key.new_row().is_none())
        };
        self.change(work, |text| {
            let paths = text.values().into_iter().map(|(path, _)| path);
            paths.filter(is_a_default).for_each(|path| text.unset(&path));
        })
    }

    fn tidy(self, work: &Work) -> Result<Self, Problem> {
        let Ok(scenario) = self.draft.scenario(work) else { return Ok(self) };
        let misfits = expectations::misfits(&scenario, work)?;
        self.rewrite(work, |text| Ok(text.retain_expectations(|place| !misfits.contains(&place))))
    }
}

/// As much as a change to the largest text can take.
const STEPS_FOR_A_CHANGE: u64 = 10_000_000;

fn nothing_named() -> Problem {
    Problem::new("the `path` leads to nothing")
}

fn other_variations(scenario: &Scenario) -> impl Iterator<Item = String> {
    let titles = scenario.axes().iter().map(|axis| scenario.axis_title(axis));
    titles.map(|title| format!("The other variations of “{title}”"))
}

/// The cell in view without what has been typed since its text was read, which may be at fault.
fn before_typing(draft: &Draft, work: &Work) -> Option<(Scenario, Cell)> {
    let Draft { values, .. } = Draft::read(draft.game().ok()?, "", &draft.source).ok()?;
    Draft { values, ..draft.clone() }.load(work).ok()
}

/// The places in `new` that are nearest to the cell that was in view in `old`.
fn same_places(old: &Draft, new: &Draft, work: &Work) -> Option<Vec<usize>> {
    let ((before, cell), after) = (old.load(work).ok()?, new.scenario(work).ok()?);
    let place = |axis: &Axis| {
        let mut olds = before.axes().iter().zip(&cell.indices);
        let (old, &place) = olds.find(|(old, _)| old.heading() == axis.heading())?;
        (0..axis.len()).find(|&new| axis.label(new) == old.label(place))
    };
    Some(after.axes().iter().map(|axis| place(axis).unwrap_or(0)).collect())
}

fn in_words(dropped: &Dropped, keys: &Key) -> String {
    match dropped {
        Dropped::Expectation(name) => format!("The target {}", excerpt(name)),
        Dropped::Axis(path) => format!("Variations of “{}”", keys.label_of(path)),
        Dropped::Unknown(path) => format!("What is unsure of “{}”", keys.label_of(path)),
        Dropped::Value(path) => keys.label_of(path),
    }
}
