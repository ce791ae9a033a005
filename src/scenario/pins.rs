//! What was said last wins: a later source's value over an earlier one's axis or unknown.

use super::axis::{Axis, AxisColumn};
use super::diagnostic::Diagnostic;
use super::grid::AxisValues;
use super::layers::Layers;
use super::place::Assignment;
use crate::setting::{Key, Problem, Value};
use crate::text::path::Path;
use crate::text::spelling::{self, excerpt};

impl Layers<'_> {
    /// Makes a value hold in every cell, whatever the earlier sources vary. Says whether it has
    /// become the one value of an axis of `[grid]`.
    pub(super) fn hold(&mut self, keys: &Key, assignment: &mut Assignment) -> bool {
        let path = assignment.stored_at(keys);
        let is_here = |other: &Path| *keys.stored_at(other) == path;
        for entry in self.unknowns.extract_if(.., |entry| is_here(&entry.path)) {
            assignment.value = assignment.value.in_shade_of(&entry.weighted[0].0);
        }
        for entry in &mut self.unknowns {
            let values = entry.weighted.iter_mut().map(|(value, _)| value);
            replace_in(keys, &entry.path, values, (&path, &assignment.value));
        }
        let choices = self.named_axes.iter_mut().flat_map(|axis| &mut axis.choices);
        for (own, value) in choices.flat_map(|(_, values)| values) {
            replace_in(keys, own, [value].into_iter(), (&path, &assignment.value));
        }
        let mut is_pinned = false;
        for sweep in &mut self.sweeps {
            if is_here(&sweep.path) {
                let value = assignment.value.in_shade_of(&sweep.first());
                (sweep.values, sweep.origin) =
                    (AxisValues::Listed(vec![value]), assignment.origin.clone());
                is_pinned = true;
            } else if let AxisValues::Listed(values) = &mut sweep.values {
                replace_in(keys, &sweep.path, values.iter_mut(), (&path, &assignment.value));
            }
        }
        is_pinned
    }
}

/// Makes a `--set` hold in every row of a cases file or, for `name`, picks the rows of that name.
/// Says whether that changed the rows.
pub(super) fn hold_in_cases(
    keys: &Key,
    cases: &mut Axis,
    set: &Assignment,
) -> Result<bool, Diagnostic> {
    if set.path == Path::of(&["name"]) {
        let picked = pick_rows(cases, &set.value.to_string());
        return picked.map(|()| true).map_err(|problem| set.origin.report(problem));
    }
    let path = set.stored_at(keys);
    let replace = |AxisColumn { path: own, values, .. }: &mut AxisColumn| {
        replace_in(keys, own, values.iter_mut().flatten(), (&path, &set.value))
    };
    Ok(cases.columns.iter_mut().map(replace).fold(false, |any, changed| any | changed))
}

fn pick_rows(cases: &mut Axis, typed: &str) -> Result<(), Problem> {
    let names = cases.names.take().unwrap_or_default();
    let known = || names.iter().map(String::as_str);
    let name = known().find(|&name| name == typed);
    let Some(name) = name.or_else(|| Some(&*names[spelling::find(typed, known())?])) else {
        let help = match spelling::nearest(typed, known()) {
            Some(meant) => format!("did you mean {}?", excerpt(meant)),
            None => format!("with --cases, `name` picks a row, such as {}", excerpt(&names[0])),
        };
        cases.names = Some(names);
        return Err(
            Problem::new(format!("no row of the cases is named {}", excerpt(typed))).help(help)
        );
    };
    for column in &mut cases.columns {
        let mut names = known();
        column.values.retain(|_| names.next() == Some(name));
    }
    cases.names = Some(known().filter(|&own| own == name).map(String::from).collect());
    Ok(())
}

/// Puts `later` wherever one of `values`, which are written at `own`, gives `path`. Says whether any did.
fn replace_in<'a>(
    keys: &Key,
    own: &Path,
    values: impl Iterator<Item = &'a mut Value>,
    (path, later): (&Path, &Value),
) -> bool {
    let mut is_changed = false;
    for value in values {
        match value {
            Value::Table(table) => {
                for (inner, earlier) in table.leaves() {
                    if *keys.stored_at(&own.steps().iter().chain(inner.steps()).cloned().collect())
                        == *path
                    {
                        table.set(&inner, &later.in_shade_of(&earlier));
                        is_changed = true;
                    }
                }
            }
            _ if *keys.stored_at(own) == *path => {
                (*value, is_changed) = (later.in_shade_of(value), true)
            }
            _ => {}
        }
    }
    is_changed
}
