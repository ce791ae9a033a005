//! A scenario's values together with its keys, so that every path to a value reaches the same one.

use std::sync::Arc;

use super::{Key, Value, ValueTable, View};
use crate::text::path::{Name, Path};

/// The values that were given, without defaults, each where [`Key::stored_at`] says.
///
/// Paths must be in their fixed spelling, and values must be ones that their keys accept.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    keys: Arc<Key>,
    table: ValueTable,
}

impl Settings {
    pub(crate) fn new(keys: Arc<Key>) -> Self {
        Self { keys, table: ValueTable::default() }
    }

    pub(crate) fn keys(&self) -> &Key {
        &self.keys
    }

    pub(crate) fn table(&self) -> &ValueTable {
        &self.table
    }

    pub(crate) fn view(&self) -> View<'_> {
        View::new(&self.keys, &self.table)
    }

    /// The value in force at a path, defaults included. For `rules.fortification.castle`, its dice.
    pub(crate) fn get(&self, path: &Path) -> Option<Value> {
        self.get_whole(&self.keys.stored_at(path))
    }

    /// As [`Self::get`], but a whole table wherever a lone value would leave something out.
    pub(crate) fn get_whole(&self, path: &Path) -> Option<Value> {
        let key = self.keys.at(path)?;
        match &key.same_as {
            Some(other) => self.get_whole(other),
            None => key.resolve(self.table.at(path), &self.table),
        }
    }

    /// Every value in force, defaults included.
    pub(crate) fn resolved(&self) -> ValueTable {
        let resolved = self.keys.resolve(Some(&Value::Table(self.table.clone())), &self.table);
        resolved.as_ref().and_then(Value::as_table).cloned().unwrap_or_default()
    }

    /// Puts a value at a path, making the tables on the way. Tables merge; all else replaces.
    pub(crate) fn set(&mut self, path: &Path, value: &Value) {
        self.put(path, value, ValueTable::set);
    }

    /// As [`Self::set`], but a bare number keeps the shade of the ability that it replaces.
    pub(crate) fn sweep(&mut self, path: &Path, value: &Value) {
        self.put(path, value, ValueTable::sweep);
    }

    pub(crate) fn remove(&mut self, steps: &[Name]) {
        self.table.remove(steps);
    }

    fn put(&mut self, path: &Path, value: &Value, put: fn(&mut ValueTable, &Path, &Value)) {
        match value {
            Value::Table(table) if table.is_empty() => put(&mut self.table, path, value),
            Value::Table(table) => {
                table
                    .iter()
                    .for_each(|(name, value)| self.put(&path.join(name.clone()), value, put));
            }
            _ => put(&mut self.table, &self.keys.stored_at(path), value),
        }
    }
}
