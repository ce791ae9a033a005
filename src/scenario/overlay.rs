//! `set` and `minus`: values that an expectation lays over a cell.

use std::sync::Arc;

use super::Cell;
use super::diagnostic::{Diagnostic, Origin};
use super::grid::check_sweepable;
use super::place::{Place, gather};
use crate::setting::{Problem, Raw, Value};
use crate::text::path::Path;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Overlay(Arc<[(Path, Value)]>);

impl Overlay {
    pub(super) fn read(root: &Place, raw: &Raw, origin: &Origin) -> Result<Self, Diagnostic> {
        if !matches!(raw, Raw::Table(_)) {
            let problem = Problem::new(format!("{raw} is not a table of values"))
                .help("write it as { \"defender.dragons\" = 1 }");
            return Err(origin.report(problem));
        }
        let mut values = Vec::new();
        root.without_axes().read(raw, origin, &mut values)?;
        for value in &values {
            check_sweepable(&value.path).map_err(|problem| value.origin.report(problem))?;
        }
        values.retain(|value| value.value.as_table().is_none());
        Ok(Self(gather(root.root, &values)?.leaves().into()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn values(&self) -> &[(Path, Value)] {
        &self.0
    }

    /// The cell with these values, checked again. A bare number keeps an ability's shade.
    pub(crate) fn over(&self, cell: &Cell) -> Result<Cell, Problem> {
        if self.is_empty() {
            return Ok(cell.clone());
        }
        cell.changed(|settings| self.0.iter().for_each(|(path, value)| settings.sweep(path, value)))
    }

    /// Such as `defender.dragons = 1`, where `name` says what to call each path.
    pub(crate) fn in_words(&self, name: impl Fn(&Path) -> String) -> String {
        let values = self.0.iter().map(|(path, value)| format!("{} = {value}", name(path)));
        values.collect::<Vec<_>>().join(" and ")
    }

    pub(crate) fn to_toml(&self) -> String {
        let entries = self.0.iter().map(|(path, value)| (path.to_string().into(), value.clone()));
        Value::Table(entries.collect()).to_toml()
    }
}
