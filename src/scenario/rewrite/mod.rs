//! Changing a scenario's text, and leaving the rest as its author wrote it, comments and all.
//!
//! The text must be TOML, but need not be a legal scenario: an edit may be what mends it.

mod comments;
mod display;
mod lists;
mod names;
mod order;
mod survivors;
#[cfg(test)]
mod tests;
mod unknowns;
mod walk;

use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike};

use super::{Scenario, syntax};
use crate::setting::{Key, Problem, Raw};
use crate::text::lines::with_plain_ends;
use crate::text::path::{Name, Path};
pub(crate) use names::Dropped;
use walk::{Part, Visit, walk};

/// A scenario's text while it is edited. It displays as the new text.
#[derive(Clone, Debug)]
pub(crate) struct Rewrite<'a> {
    keys: &'a Key,
    original: String,
    /// Its lines are [numbered](order::numbered).
    document: DocumentMut,
}

impl Scenario {
    /// The text of its own file: without those that it extends, and without overrides.
    pub(crate) fn own_text(&self) -> &str {
        self.sources.own.source.as_saved()
    }
}

impl<'a> Rewrite<'a> {
    /// `keys` are the scenario's, by which a path is found however the text spells it.
    pub(crate) fn new(text: &str, keys: &'a Key) -> Result<Self, Problem> {
        Ok(Self { keys, original: text.into(), document: parse(text)? })
    }

    /// Every value outside the grid and the expectations, by its path in its fixed spelling.
    /// A table of keys is there as an empty one, before what it holds.
    pub(crate) fn values(&mut self) -> Vec<(Path, Raw)> {
        let read = |(path, toml): (Path, String)| (path, syntax::loose_value(&toml));
        self.values_as_toml().into_iter().map(read).collect()
    }

    fn values_as_toml(&mut self) -> Vec<(Path, String)> {
        let mut values = Vec::new();
        walk(self.document.as_table_mut(), &Path::default(), self.keys, &mut |line| {
            if line.part() != Part::Values {
                return Visit::Skip;
            }
            if line.item.is_table_like() && line.key().is_none_or(Key::is_table) {
                values.push((line.path.clone(), "{}".into()));
                return Visit::Enter;
            }
            if let Ok(mut value) = line.item.clone().into_value() {
                value.decor_mut().clear();
                values.push((line.path.clone(), value.to_string()));
            }
            Visit::Skip
        });
        values
    }

    /// Writes `toml` as the value at `path`, such as `Value::to_toml` gives.
    ///
    /// # Panics
    ///
    /// If `toml` is not a TOML value.
    pub(crate) fn set(&mut self, path: &Path, toml: &str) {
        let value: toml_edit::Value = toml.parse().expect("the caller writes TOML");
        let (mut is_replaced, mut nearest) = (false, Path::default());
        walk(self.document.as_table_mut(), &Path::default(), self.keys, &mut |line| {
            if !path.is_within(&line.path) {
                return Visit::Skip;
            }
            // `castle = 3` must become `castle = { dice = 3 }` to take another key.
            let inner = line.key().and_then(|key| key.shorthand.clone());
            if let (Some(inner), Item::Value(lone)) = (inner, &mut line.item)
                && line.path != *path
                && !lone.is_inline_table()
            {
                let decor = std::mem::take(lone.decor_mut());
                *lone = InlineTable::from_iter([(&*inner, lone.clone())]).into();
                *lone.decor_mut() = decor;
            }
            match &mut line.item {
                Item::Value(old) if line.path == *path => {
                    replace(old, value.clone());
                    is_replaced = true;
                    Visit::Skip
                }
                item if item.is_table_like() && line.path != *path => {
                    nearest = nearest.clone().max(line.path.clone());
                    Visit::Enter
                }
                _ => Visit::Drop,
            }
        });
        if !is_replaced {
            self.insert(&nearest, path, value);
        }
    }

    /// Adds a value to the table at `outer`, which lies on the way to `path`.
    fn insert(&mut self, outer: &Path, path: &Path, value: toml_edit::Value) {
        let steps = &path.steps()[outer.steps().len()..];
        if let ([], [first, rest @ ..]) = (outer.steps(), steps) {
            let mut item = nested(rest, value, false);
            if let Item::Table(table) = &mut item {
                table.set_dotted(false);
                table.set_position(self.end_of_values());
            }
            self.document.insert(first, item);
            return;
        }
        let mut value = Some(value);
        walk(self.document.as_table_mut(), &Path::default(), self.keys, &mut |line| {
            let is_inline = line.item.is_inline_table();
            if let Some(table) = line.item.as_table_like_mut().filter(|_| line.path == *outer)
                && let Some(value) = value.take()
            {
                table.insert(&steps[0], nested(&steps[1..], value, is_inline));
                walk::respace(line.item);
            }
            if outer.is_within(&line.path) { Visit::Enter } else { Visit::Skip }
        });
        // The table may have gone with the only value in it, which this one replaces.
        if let Some(value) = value {
            self.set(path, &value.to_string());
        }
    }

    /// The position for a new table: before the grid and the expectations.
    fn end_of_values(&self) -> Option<isize> {
        let position = |item: &Item| match item {
            Item::ArrayOfTables(tables) => tables.get(0)?.position(),
            _ => item.as_table()?.position(),
        };
        let studies = self.document.iter().filter(|(name, _)| Part::named(name) != Part::Values);
        studies.filter_map(|(_, item)| position(item)).min().map(|first| first - 1)
    }

    /// Takes away the value or table at `path`. The grid and the expectations stay as they are.
    pub(crate) fn unset(&mut self, path: &Path) {
        walk(self.document.as_table_mut(), &Path::default(), self.keys, &mut |line| match () {
            () if line.path.is_within(path) => Visit::Drop,
            () if path.is_within(&line.path) => Visit::Enter,
            () => Visit::Skip,
        });
    }

    /// The grid, the expectations and all else that studies the battle, as TOML.
    pub(crate) fn studies(&self) -> String {
        let mut studies = self.document.clone();
        studies.retain(|name, _| Part::named(name) != Part::Values);
        studies.set_trailing("");
        order::sorted(&studies.to_string()).trim().into()
    }

    /// Puts `toml` in place of [`Self::studies`].
    pub(crate) fn set_studies(&mut self, toml: &str) -> Result<(), Problem> {
        let studies = order::sorted(&parse(&format!("\n{toml}"))?.to_string());
        self.document.retain(|name, _| Part::named(name) == Part::Values);
        let mut values = order::sorted(&self.document.to_string());
        values.extend((!values.is_empty() && !values.ends_with('\n')).then_some('\n'));
        // Any bare value must come before the first table, and the tables after the last.
        let [values, studies] = [&values, &studies].map(|text| order::split_at_first_table(text));
        self.document = parse(&[values.0, studies.0, values.1, studies.1].concat())?;
        Ok(())
    }

    /// Keeps the expectations whose place, from 0, `keep` accepts.
    pub(crate) fn retain_expectations(
        &mut self,
        mut keep: impl FnMut(usize) -> bool,
    ) -> Vec<Dropped> {
        let mut indices = 0..;
        // A `drop` is no target, and has no place.
        self.retain_expectation_tables(|table| {
            table.contains_key("drop") || indices.next().is_some_and(&mut keep)
        })
    }

    fn retain_expectation_tables(
        &mut self,
        mut keep: impl FnMut(&mut dyn TableLike) -> bool,
    ) -> Vec<Dropped> {
        let mut dropped = Vec::new();
        let mut keep = |table: &mut dyn TableLike| {
            let is_kept = keep(table);
            let name = ["name", "metric"].into_iter().find_map(|key| table.get(key)?.as_str());
            dropped.extend((!is_kept).then(|| Dropped::Expectation(name.unwrap_or("").into())));
            is_kept
        };
        self.document.retain(|name, item| match item {
            _ if Part::named(name) != Part::Expectations => true,
            Item::ArrayOfTables(tables) => {
                tables.retain(|table| keep(&mut table.clone()));
                !tables.is_empty()
            }
            Item::Value(toml_edit::Value::Array(items)) => {
                items.retain(|item| item.as_inline_table().is_none_or(|t| keep(&mut t.clone())));
                !items.is_empty()
            }
            single => single.as_table_like_mut().is_none_or(&mut keep),
        });
        dropped
    }
}

fn parse(text: &str) -> Result<DocumentMut, Problem> {
    order::numbered(&with_plain_ends(text)).parse().map_err(|error: toml_edit::TomlError| {
        Problem::new(format!("not valid TOML: {}", error.message().trim()))
    })
}

/// Puts `new` in the place of `old`, with its comments.
fn replace(old: &mut toml_edit::Value, mut new: toml_edit::Value) {
    match (old.as_array_mut(), new.as_array()) {
        (Some(list), Some(items)) if lists::has_many_lines(list) => lists::refill(list, items),
        _ => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
    }
}

/// `value` under dotted keys.
fn nested(steps: &[Name], value: toml_edit::Value, is_inline: bool) -> Item {
    steps.iter().rev().fold(Item::Value(value), |item, step| match item {
        Item::Value(value) if is_inline => {
            let mut table = InlineTable::from_iter([(&**step, value)]);
            table.set_dotted(true);
            Item::Value(table.into())
        }
        item => {
            let mut table = Table::from_iter([(&**step, item)]);
            table.set_dotted(true);
            Item::Table(table)
        }
    })
}
