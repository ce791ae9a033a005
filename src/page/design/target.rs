//! One target as it stands in the page's controls, and writing it into its file.

use serde::{Deserialize, Serialize};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value as Toml};

use super::book::Library;
use super::edit::EditedBook;
use super::metrics::is_number;
use crate::engine::targets;
use crate::page::message::Refusal;
use crate::render::percent::as_written;
use crate::scenario::{Expectation, Over, Overlay, Rewrite, Scenario};
use crate::setting::{Problem, Value};
use crate::text::path::Path;
use crate::text::spelling::same_word;

const KEY: &str = "expect";

/// Blank means not given.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct TypedTarget {
    name: String,
    metric: String,
    given: String,
    /// Its `where`. A path that comes several times may have any of those values.
    only: Vec<PathValue>,
    set: Vec<PathValue>,
    minus: Option<Vec<PathValue>>,
    on_average: bool,
    /// In percent or points, unless the metric is a number.
    min: String,
    max: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PathValue {
    path: String,
    value: String,
}

impl TypedTarget {
    pub(super) fn of(target: &Expectation) -> Self {
        let metric = target.metric.to_string();
        let bound = |bound: Option<f64>| match bound {
            None => String::new(),
            Some(number) if is_number(&metric) => number.to_string(),
            Some(chance) => as_written(chance).trim_end_matches('%').into(),
        };
        let pair = |path: &Path, value: &Value| PathValue {
            path: path.to_string(),
            value: value.to_string(),
        };
        let overlay =
            |it: &Overlay| it.values().iter().map(|(path, value)| pair(path, value)).collect();
        let only = target.conditions.iter();
        Self {
            name: target.name.clone().unwrap_or_default(),
            given: target.given.as_ref().map(ToString::to_string).unwrap_or_default(),
            only: only.flat_map(|(path, values)| values.iter().map(|it| pair(path, it))).collect(),
            set: overlay(&target.set),
            minus: target.minus.as_ref().map(overlay),
            on_average: target.over == Over::Mean,
            min: bound(target.min),
            max: bound(target.max),
            metric,
        }
    }

    /// Each key of its table, with no value where it is left out.
    fn entries(&self) -> [(&'static str, Option<Toml>); 9] {
        let text = |text: &str| (!text.trim().is_empty()).then(|| text.trim().into());
        let bound = |typed: &str| match typed.trim().trim_end_matches('%').trim() {
            "" => None,
            number if is_number(&self.metric) => Some(loosely(number)),
            percent => Some(format!("{percent}%").into()),
        };
        let some = |pairs: &[PathValue]| (!pairs.is_empty()).then(|| table_of(pairs));
        [
            ("name", text(&self.name)),
            ("metric", text(&self.metric)),
            ("given", text(&self.given)),
            ("where", some(&self.only)),
            ("set", some(&self.set)),
            ("minus", self.minus.as_deref().map(table_of)),
            ("over", self.on_average.then(|| "mean".into())),
            ("min", bound(&self.min)),
            ("max", bound(&self.max)),
        ]
    }

    /// Writes the keys in which it differs from `old`, and leaves the rest as they were written.
    fn write(&self, table: &mut dyn TableLike, old: Option<&Self>) {
        let old = old.map(Self::entries);
        let spelled = |value: &Option<Toml>| value.as_ref().map(Toml::to_string);
        for (index, (key, value)) in self.entries().into_iter().enumerate() {
            if old.as_ref().is_some_and(|old| spelled(&old[index].1) == spelled(&value)) {
                continue;
            }
            let key = spelling_in(table, key);
            match (table.get_mut(&key), value) {
                (_, None) => drop(table.remove(&key)),
                (Some(Item::Value(written)), Some(mut value)) => {
                    *value.decor_mut() = written.decor().clone();
                    *written = value;
                }
                (_, Some(value)) => drop(table.insert(&key, value.into())),
            }
        }
    }
}

fn spelling_in(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(name, _)| name).find(|name| same_word(name, key)).unwrap_or(key).into()
}

/// A number, a flag or a list as such, and anything else as text.
fn loosely(typed: &str) -> Toml {
    let value = typed.trim().parse::<Toml>().ok().filter(|value| !value.is_datetime());
    value.unwrap_or_else(|| typed.trim().into())
}

fn table_of(pairs: &[PathValue]) -> Toml {
    let entry = |PathValue { path, value }: &'_ PathValue| {
        let all = pairs.iter().filter(|other| other.path == *path);
        match Array::from_iter(all.map(|other| loosely(&other.value))) {
            several if several.len() > 1 => (path.clone(), several.into()),
            _ => (path.clone(), loosely(value)),
        }
    };
    InlineTable::from_iter(pairs.iter().map(entry)).into()
}

/// The file that a scenario's target was written in, and its place among that file's.
pub(super) fn home(scenario: &Scenario, index: usize) -> Option<(String, usize)> {
    let file =
        |target: &Expectation| target.report(Problem::new("")).source_name().map(String::from);
    let own = file(scenario.expectations().get(index)?)?;
    let earlier = scenario.expectations()[..index].iter();
    let position = earlier.filter(|other| file(other).as_ref() == Some(&own)).count();
    Some((own, position))
}

pub(super) fn edit(
    library: &Library,
    index: Option<usize>,
    target: Option<&TypedTarget>,
) -> Result<EditedBook, Refusal> {
    let scenario = library.subject_in_view()?.scenario;
    let missing = || Problem::new("there is no such target");
    let (file, position) = match index {
        Some(index) => {
            home(&scenario, index).map(|(file, at)| (file, Some(at))).ok_or_else(missing)?
        }
        None => (library.book.battle.clone(), None),
    };
    let (text, mut edited) = (&library.entry(&file)?.text, EditedBook::of(library));
    let Some(target) = target else {
        let mut text = Rewrite::new(text, scenario.keys())?;
        text.retain_expectations(|other| Some(other) != position);
        edited.write(&file, text.to_string());
        return Ok(edited);
    };
    let old = index.map(|index| TypedTarget::of(&scenario.expectations()[index]));
    let mut document: DocumentMut = text.parse().map_err(|_| missing())?;
    target.write(table_at(&mut document, position).ok_or_else(missing)?, old.as_ref());
    edited.write(&file, document.to_string());

    let changed = library.beside(edited.book.clone())?;
    let changed = changed.load(changed.battle()?).map_err(Refusal::from)?;
    let is_it = |&(other, _): &(usize, _)| match index {
        Some(index) => other == index,
        None => {
            home(&changed, other + 1).is_none_or(|next| next.0 != file)
                && home(&changed, other).is_some_and(|own| own.0 == file)
        }
    };
    let fault = targets::unreached(&changed).find(is_it);
    fault.map_or(Ok(edited), |(_, fault)| Err(fault.into()))
}

/// The table of the target at `index` or, with none, a new one after the others.
fn table_at(document: &mut DocumentMut, position: Option<usize>) -> Option<&mut dyn TableLike> {
    let key = spelling_in(document.as_table(), KEY);
    let all = document.entry(&key).or_insert(toml_edit::array());
    // A lone table becomes a list of one.
    match std::mem::take(all) {
        Item::Table(lone) => *all = Item::ArrayOfTables([lone].into_iter().collect()),
        Item::Value(Toml::InlineTable(lone)) => *all = Array::from_iter([lone]).into(),
        list => *all = list,
    }
    match all {
        Item::ArrayOfTables(tables) => {
            let count = tables.len();
            tables.extend(position.is_none().then(Table::new));
            Some(tables.get_mut(position.unwrap_or(count))?)
        }
        Item::Value(Toml::Array(items)) => {
            let count = items.len();
            items.extend(position.is_none().then(InlineTable::new));
            Some(items.get_mut(position.unwrap_or(count))?.as_inline_table_mut()?)
        }
        _ => None,
    }
}
