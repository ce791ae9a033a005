//! One dimension of a grid, or the values of one unknown.

use std::borrow::Cow;

use super::diagnostic::Origin;
use crate::setting::{Key, Settings, Value};
use crate::text::path::{Name, Path};

/// A key of `[grid]` or `[unknown]`, a named axis, or the rows of a cases file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Axis {
    /// One for a key of `[grid]`, and otherwise one for each path that it sets.
    pub(crate) columns: Vec<AxisColumn>,
    /// The labels of a named axis, or what a cases file calls its rows.
    pub(crate) names: Option<Vec<String>>,
    /// The name of a named axis.
    pub(crate) name: Option<Name>,
}

#[derive(Clone, Debug)]
pub(crate) struct AxisColumn {
    pub(crate) path: Path,
    /// `None` keeps the scenario's own value.
    pub(crate) values: Vec<Option<Value>>,
    pub(super) origin: Origin,
}

/// Where a column was written makes no difference.
impl PartialEq for AxisColumn {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.values == other.values
    }
}

impl AxisColumn {
    /// Each path at which any of its values is stored.
    pub(super) fn paths(&self, keys: &Key) -> Vec<Path> {
        let mut values = self.values.iter().flatten();
        if keys.at(&self.path).is_some_and(Key::is_table) {
            return values.flat_map(|value| stored_paths(keys, &self.path, value)).collect();
        }
        Vec::from_iter(values.next().map(|_| keys.stored_at(&self.path).into_owned()))
    }

    /// Whether every one of its values replaces the one that is stored at `path`.
    pub(super) fn always_gives(&self, keys: &Key, path: &Path) -> bool {
        let gives = |value: &Value| stored_paths(keys, &self.path, value).contains(path);
        self.values.iter().all(|value| value.as_ref().is_some_and(gives))
    }

    /// Leaves the value that is stored at `path` to the scenario.
    pub(super) fn give_up(&mut self, keys: &Key, path: &Path) {
        let is_here = *keys.stored_at(&self.path) == *path;
        for value in &mut self.values {
            match value {
                Some(Value::Table(table)) if path.is_within(&self.path) => {
                    table.remove(&path.steps()[self.path.steps().len()..]);
                }
                _ if is_here => *value = None,
                _ => {}
            }
        }
    }

    pub(super) fn reach<'a>(&'a self, keys: &'a Key) -> Cow<'a, Path> {
        reach(keys, &self.path, self.values.iter().flatten())
    }
}

/// Where a value that is written at `path` is stored: for a table, each value within it.
fn stored_paths(keys: &Key, path: &Path, value: &Value) -> Vec<Path> {
    match value {
        Value::Table(table) => (table.iter())
            .flat_map(|(name, inner)| stored_paths(keys, &path.join(name.clone()), inner))
            .collect(),
        _ => vec![keys.stored_at(path).into_owned()],
    }
}

/// The path within which `values`, written at `path`, change a scenario.
pub(super) fn reach<'a>(
    keys: &'a Key,
    path: &'a Path,
    mut values: impl Iterator<Item = &'a Value>,
) -> Cow<'a, Path> {
    let takes_tables = keys.at(path).is_some_and(Key::is_table);
    if takes_tables && values.any(|value| value.as_table().is_some()) {
        Cow::Borrowed(path)
    } else {
        keys.stored_at(path)
    }
}

impl Axis {
    pub(super) fn of_values(
        path: Path,
        values: impl Iterator<Item = Value>,
        origin: Origin,
    ) -> Self {
        let column = AxisColumn { path, values: values.map(Some).collect(), origin };
        Self { columns: vec![column], names: None, name: None }
    }

    /// Lays the values at one place along it over `settings`.
    pub(crate) fn apply(&self, index: usize, settings: &mut Settings) {
        for column in &self.columns {
            if let Some(value) = &column.values[index] {
                settings.sweep(&column.path, value);
            }
        }
    }

    /// The path within which each of its columns changes a scenario, and where that was written.
    pub(super) fn reaches<'a>(
        &'a self,
        keys: &'a Key,
    ) -> impl Iterator<Item = (Cow<'a, Path>, &'a Origin)> {
        // In a named axis a table only makes sure that it is there, which can clash with nothing.
        let sets_values = |column: &&AxisColumn| {
            self.name.is_none() || column.values.iter().flatten().any(|it| it.as_table().is_none())
        };
        self.columns.iter().filter(sets_values).map(|column| (column.reach(keys), &column.origin))
    }

    /// In words, such as "Attacker's troops".
    pub(crate) fn title(&self, keys: &Key) -> String {
        let named = || self.name.as_deref().unwrap_or("Case").into();
        self.path().map_or_else(named, |path| keys.label_of(path))
    }

    pub(crate) fn len(&self) -> usize {
        self.names.as_ref().map_or_else(|| self.columns[0].values.len(), Vec::len)
    }

    pub(crate) fn is_cases(&self) -> bool {
        self.names.is_some() && self.name.is_none()
    }

    /// The path that it sweeps, if it is a key of `[grid]`.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.names.is_none().then(|| &self.columns[0].path)
    }

    /// Its path or its name, or `name` for a cases file.
    pub(crate) fn heading(&self) -> String {
        self.path().map_or_else(|| self.name.as_deref().unwrap_or("name").into(), Path::to_string)
    }

    /// The value or the case at one place along it, as text.
    pub(crate) fn label(&self, index: usize) -> String {
        match &self.names {
            Some(names) => names[index].clone(),
            None => {
                self.columns[0].values[index].as_ref().map(Value::to_string).unwrap_or_default()
            }
        }
    }

    /// Its values, if they are all numbers.
    pub(crate) fn numbers(&self) -> Option<Vec<f64>> {
        self.path()?;
        self.columns[0].values.iter().map(|value| value.as_ref()?.as_number()).collect()
    }
}
