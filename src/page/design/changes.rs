//! Making some values come true: a finding's remedy, or a point of a sweep.
//!
//! A rule goes into the edition, and anything else into the battle's own file.

use serde::{Deserialize, Serialize};

use super::book::{BookFile, Library, cell_at, stem};
use super::edit::EditedBook;
use crate::games::Edit;
use crate::page::draft::Draft;
use crate::page::inspect::in_words;
use crate::page::message::Refusal;
use crate::page::typed;
use crate::scenario::{Axis, Cell, Rewrite, Scenario};
use crate::setting::{Key, Problem};
use crate::text::path::{Path, Quoted};

/// A value to set, as TOML, or if it is `null` to remove.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct Assignment {
    path: String,
    value: Option<String>,
}

impl Assignment {
    pub(super) fn all(edits: &[Edit]) -> Vec<Self> {
        let one = |Edit { path, value }: &Edit| Self {
            path: path.to_string(),
            value: value.as_ref().map(|value| value.to_toml()),
        };
        edits.iter().map(one).collect()
    }
}

/// Such as "Rule for ties: Coin".
pub(super) fn edit_in_words(keys: &Key, Edit { path, value }: &Edit) -> String {
    let value = keys.at(path).zip(value.as_ref());
    let value = value.map_or("none".into(), |(key, value)| in_words(key.for_lone_value(), value));
    format!("{}: {value}", keys.label_of(path))
}

type Change = (Path, Option<String>);

pub(super) fn apply(library: &Library, changes: &[Assignment]) -> Result<EditedBook, Refusal> {
    let scenario = library.subject_in_view()?.scenario;
    let (keys, cell) = (scenario.keys(), library.cell(&scenario));
    let read = |Assignment { path, value }: &Assignment| match value {
        Some(toml) if toml.parse::<toml_edit::Value>().is_err() => {
            Err(Problem::new(format!("{toml} is not a value")))
        }
        _ => Ok((scenario.find_path(path)?.0, value.clone())),
    };
    let mut changes: Vec<Change> = changes.iter().map(read).collect::<Result<_, _>>()?;
    let mut edited = EditedBook::of(library);
    let mut text = library.battle()?.text.clone();

    // The grid wins over both files, so what it sets must be reached in it or away from it.
    if let Some((indices, left)) = within_the_grid(&scenario, &cell, &changes) {
        (edited.book.places, changes) = (indices, left);
    } else {
        text = standing_alone(library, &cell)?;
        let name = library.unused_name(&format!("{}-point", stem(&library.book.battle)));
        edited.book.files.push(BookFile::new(&name, &text));
        (edited.book.battle, edited.book.places) = (name, Vec::new());
    }
    let (rules, armies): (Vec<_>, Vec<_>) =
        changes.into_iter().partition(|(path, _)| path.is_within(&Path::of(&["rules"])));
    if !armies.is_empty() {
        edited.write(&edited.book.battle.clone(), with_changes(&text, keys, &armies)?);
    }
    if !rules.is_empty() {
        let blank = format!("system = {}\n", Quoted(scenario.game().system()));
        let (file, text) = match library.edition_for(Some(scenario.game())) {
            Some(edition) => (edition.file.clone(), &edition.text),
            None => (library.unused_name("edition"), &blank),
        };
        edited.write(&file, with_changes(text, keys, &rules)?);
        edited.book.edition = file;
    }
    Ok(edited)
}

/// The places at which the axes make those of the changes that they would override, and the other
/// changes. `None` if an axis has no such place.
fn within_the_grid(
    scenario: &Scenario,
    cell: &Cell,
    changes: &[Change],
) -> Option<(Vec<usize>, Vec<Change>)> {
    let (keys, mut indices, mut left) = (scenario.keys(), cell.indices.clone(), Vec::new());
    for (path, toml) in changes {
        let sets_it = |(axis, &place): (&Axis, &usize)| {
            let mut columns = axis.columns.iter().filter(|column| column.values[place].is_some());
            columns.any(|column| keys.stored_at(&column.path).overlaps(&keys.stored_at(path)))
        };
        let Some(index) = scenario.axes().iter().zip(&cell.indices).position(sets_it) else {
            left.push((path.clone(), toml.clone()));
            continue;
        };
        // Any other axis would change more than was asked.
        let axis = &scenario.axes()[index];
        axis.path().filter(|own| keys.stored_at(own) == keys.stored_at(path))?;
        let has_it = |&place: &usize| {
            let mut indices = indices.clone();
            indices[index] = place;
            cell_at(scenario, &indices).get(path).map(|value| value.to_toml()) == *toml
        };
        indices[index] = (0..axis.len()).find(has_it)?;
    }
    Some((indices, left))
}

/// A file for one cell of the battle in view, with no grid, no targets and no edition.
fn standing_alone(library: &Library, cell: &Cell) -> Result<String, Refusal> {
    let battle = library.battle()?;
    // A battle may use a rule that only the edition declares.
    let plain = library.plain_loader().load(&battle.file);
    let cell = plain.map_or_else(|_| cell.clone(), |plain| cell_at(&plain, &cell.indices));
    let mut values = typed::of_table(cell.keys(), cell.settings());
    values.insert("name".into(), format!("{}, at one point", battle.title()).into());
    let draft = Draft { system: cell.game().system().into(), values, ..Draft::default() };
    Ok(draft.text(library.work)?)
}

fn with_changes(text: &str, keys: &Key, changes: &[Change]) -> Result<String, Problem> {
    let mut text = Rewrite::new(text, keys)?;
    for (path, toml) in changes {
        let is_a_second_name = keys.at(path).is_some_and(|key| key.same_as.is_some());
        if toml.is_none() || is_a_second_name {
            text.unset(path);
        }
        toml.iter().for_each(|toml| text.set(&keys.stored_at(path), toml));
    }
    Ok(text.to_string())
}
