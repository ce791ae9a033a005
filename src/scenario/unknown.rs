//! What nobody knows yet: `[unknown]`, and numbers written as `"4 or 6"`.

use std::collections::HashMap;
use std::sync::Arc;

use super::axis::{Axis, AxisColumn};
use super::diagnostic::{Diagnostic, Origin};
use super::grid::check_sweepable;
use super::named_axis::NamedAxis;
use super::place::Place;
use super::range::{self, Range};
use crate::setting::{
    Key, Kind, OneOf, Problem, Raw, RawEntry, Settings, Value, ValueTable, number,
};
use crate::text::path::Path;
use crate::text::words::grouped;

const FORM: &str = "list the values, as in [4, 5, 6], or weigh them: { none = 7, castle = 3 }";

/// An axis along which a battle's place is drawn by chance.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unknown {
    pub(crate) axis: Axis,
    /// The chance of each of the axis's values. None is 0.
    pub(crate) chances: Vec<f64>,
}

/// One line of `[unknown]`, as it was written.
#[derive(Clone, Debug)]
pub(super) struct UnknownEntry {
    /// Or the name of a named axis, whose values are then its labels.
    pub(super) path: Path,
    pub(super) origin: Origin,
    /// No value comes twice, and no weight is 0.
    pub(super) weighted: Vec<(Value, f64)>,
}

impl UnknownEntry {
    /// Reads one `[unknown]` table. `root` knows the named axes.
    pub(super) fn read_all(
        root: &Place,
        raw: &Raw,
        origin: &Origin,
    ) -> Result<Vec<Self>, Diagnostic> {
        let Raw::Table(entries) = raw else {
            let problem = Problem::new(format!("{raw} is not a table")).at(Path::of(&["unknown"]));
            return Err(origin.report(problem.help("write [unknown], then one line for each")));
        };
        let mut found = Vec::new();
        Self::gather(root, entries, origin, &mut found)?;
        // Unquoted dotted keys are grouped by their tables, which loses the order of the lines.
        found.sort_by_key(|entry| entry.origin.span.as_ref().map(|span| span.start));
        Ok(found)
    }

    fn gather(
        parent: &Place,
        entries: &[RawEntry],
        origin: &Origin,
        found: &mut Vec<Self>,
    ) -> Result<(), Diagnostic> {
        let read = |RawEntry { key, span, value }: &RawEntry| {
            let origin = origin.at(span);
            let place = parent.enter(key).map_err(|problem| origin.report(problem))?;
            let report = |problem: Problem| origin.report(problem.at(place.path.clone()));
            check_sweepable(&place.path).map_err(report)?;
            if matches!(value, Raw::Table(inner) if holds_keys(place.key, inner)) {
                return Self::gather(&place, value.entries(), &origin, found);
            }
            let weighted = merged(weighted_values(&place, value, &origin)?).map_err(report)?;
            found.push(Self { path: place.path, origin, weighted });
            Ok(())
        };
        Diagnostic::collect(entries.iter().map(read)).map(drop)
    }

    pub(super) fn is_about(&self, axis: &NamedAxis) -> bool {
        matches!(self.path.steps(), [name] if *name == axis.name)
    }

    pub(super) fn to_unknown(&self, named: &[NamedAxis]) -> Result<Unknown, Diagnostic> {
        let total: f64 = self.weighted.iter().map(|(_, weight)| weight).sum();
        let chances = self.weighted.iter().map(|(_, weight)| weight / total).collect();
        let values = self.weighted.iter().map(|(value, _)| value.clone());
        let axis = match named.iter().find(|axis| self.is_about(axis)) {
            Some(named) => named.with_only(values.map(|label| label.to_string()))?.to_axis()?,
            None => Axis::of_values(self.path.clone(), values, self.origin.clone()),
        };
        let mut values = axis.columns.iter().flat_map(|column| column.values.iter().flatten());
        if values.any(|value| !one_ofs(&Path::default(), value).is_empty()) {
            let problem = Problem::new("a value of this unknown is itself unsure")
                .at(self.path.clone())
                .help("give each value in full");
            return Err(self.origin.report(problem));
        }
        Ok(Unknown { axis, chances })
    }

    /// Its line of a file.
    pub(super) fn to_toml(&self) -> String {
        let values = self.weighted.iter().map(|(value, _)| value);
        let text = if self.weighted.iter().all(|&(_, weight)| weight == self.weighted[0].1) {
            super::write::axis_values(&values.collect::<Vec<_>>())
        } else {
            let weigh = |(value, weight): &(Value, f64)| {
                Value::Number(*weight).assigned_to(&value.to_string())
            };
            format!("{{ {} }}", self.weighted.iter().map(weigh).collect::<Vec<_>>().join(", "))
        };
        let key = match self.path.steps() {
            [name] => ValueTable::toml_key(name),
            _ => ValueTable::toml_key(&self.path.to_string()),
        };
        format!("{key} = {text}")
    }
}

/// Whether a table under `key` leads on to other keys, rather than weighing this one's values.
fn holds_keys(key: &Key, entries: &[RawEntry]) -> bool {
    let is_a_value = |entry: &RawEntry| entry.key.starts_with(['{', '[']);
    let names_a_key =
        |entry: &RawEntry| key.shorthand.is_none() || key.spelled(&entry.key).is_some();
    key.is_table() && entries.iter().any(|entry| !is_a_value(entry) && names_a_key(entry))
}

fn weighted_values(
    place: &Place,
    raw: &Raw,
    origin: &Origin,
) -> Result<Vec<(Value, f64)>, Diagnostic> {
    let report = |problem: Problem| origin.report(problem.at(place.path.clone()));
    let kind = &place.key.for_lone_value().kind;
    let even = |values: Vec<Value>| values.into_iter().map(|value| (value, 1.0)).collect();
    Ok(match raw {
        Raw::Table(entries) if range::has_an_end(entries) && !matches!(kind, Kind::Word(_)) => {
            let range = Range::read(entries, kind).map_err(report)?;
            check_combinations(range.len()).map_err(report)?;
            even(range.values().collect())
        }
        Raw::Table(entries) => Diagnostic::collect(entries.iter().map(|entry| {
            let origin = origin.at(&entry.span);
            let weight = read_weight(entry)
                .map_err(|problem| origin.report(problem.at(place.path.clone())))?;
            let value = match entry.key.starts_with(['[', '{']) && !matches!(kind, Kind::Word(_)) {
                true => super::syntax::loose_value(&entry.key),
                false => Raw::Text(entry.key.to_string()),
            };
            Ok((place.value(&value, &origin)?, weight))
        }))?,
        Raw::List(items) => even(Diagnostic::collect(
            items.iter().map(|(span, item)| place.value(item, &origin.at(span))),
        )?),
        Raw::Number(_) | Raw::Text(_) if matches!(kind, Kind::Flag) => {
            let chance = Kind::Chance.read(raw).map_err(report)?.as_number().unwrap_or_default();
            vec![(Value::Flag(false), 1.0 - chance), (Value::Flag(true), chance)]
        }
        single => match place.value(single, origin)? {
            Value::OneOf(one_of) => even(one_of.values().to_vec()),
            value => even(vec![value]),
        },
    })
}

fn read_weight(RawEntry { key, value, .. }: &RawEntry) -> Result<f64, Problem> {
    match value.as_text().map(number::fraction).transpose()? {
        Some(weight @ 0.0..=1e15) => Ok(weight),
        _ => Err(Problem::new(format!("{value} cannot be the weight of {key}"))
            .help("a weight is a number from 0 to 1e15; none may be negative")),
    }
}

/// Adds up the weights of a value that comes twice, and leaves out the values that weigh nothing.
fn merged(weighted: Vec<(Value, f64)>) -> Result<Vec<(Value, f64)>, Problem> {
    if weighted.is_empty() {
        return Err(Problem::new("this unknown has no values").help(FORM));
    }
    let (mut merged, mut indices) = (Vec::new(), HashMap::new());
    for (value, weight) in weighted.into_iter().filter(|&(_, weight)| weight > 0.0) {
        let index = *indices.entry(value.to_toml()).or_insert_with(|| {
            merged.push((value, 0.0));
            merged.len() - 1
        });
        merged[index].1 += weight;
    }
    if merged.is_empty() {
        return Err(
            Problem::new("the weights are all 0").help("give at least one a weight above 0")
        );
    }
    Ok(merged)
}

pub(super) fn check_combinations(count: u128) -> Result<(), Problem> {
    if count <= OneOf::MAX as u128 {
        return Ok(());
    }
    let most = grouped(OneOf::MAX as u64);
    Err(Problem::new(format!("the unknowns have more combinations than the limit of {most}")).help(
        "give fewer values, such as \"4000, 6000 or 9000\" for a range, or pin one with --set",
    ))
}

impl Unknown {
    /// The `declared` unknowns, after one for each `"4 or 6"` in `settings` that they do not replace.
    pub(super) fn all_in(settings: &Settings, declared: &[Arc<Self>]) -> Vec<Arc<Self>> {
        let is_replaced = |path: &Path| {
            let mut columns = declared.iter().flat_map(|unknown| &unknown.axis.columns);
            columns.any(|column| column.always_gives(settings.keys(), path))
        };
        let in_place = one_ofs(&Path::default(), &Value::Table(settings.table().clone()));
        let in_place =
            in_place.into_iter().filter(|(path, _)| !is_replaced(path)).map(|(path, one_of)| {
                let values = one_of.values();
                let axis = Axis::of_values(path, values.iter().cloned(), Origin::new("", ""));
                Arc::new(Self { axis, chances: vec![1.0 / values.len() as f64; values.len()] })
            });
        in_place.chain(declared.iter().cloned()).collect()
    }

    /// Each path at which it gives a value, as that is stored.
    pub(super) fn paths(&self, keys: &Key) -> Vec<Path> {
        let mut paths: Vec<_> = self.axis.columns.iter().flat_map(|own| own.paths(keys)).collect();
        paths.sort();
        paths.dedup();
        paths
    }

    /// The same, but that it leaves `path` alone. `None` if it then gives nothing.
    pub(super) fn without(&self, keys: &Key, path: &Path) -> Option<Self> {
        let mut axis = self.axis.clone();
        axis.columns.iter_mut().for_each(|column| column.give_up(keys, path));
        let gives_any = |column: &AxisColumn| !column.paths(keys).is_empty();
        axis.columns.iter().any(gives_any).then(|| Self { axis, chances: self.chances.clone() })
    }
}

/// Each `"4 or 6"` in a value that stands at `path`.
pub(super) fn one_ofs(path: &Path, value: &Value) -> Vec<(Path, OneOf)> {
    // Most values have none, and are passed over without making a path.
    fn has_any(value: &Value) -> bool {
        matches!(value, Value::OneOf(_))
            || value.as_table().is_some_and(|table| table.iter().any(|(_, inner)| has_any(inner)))
    }
    match value {
        Value::OneOf(one_of) => vec![(path.clone(), one_of.clone())],
        Value::Table(table) => (table.iter().filter(|(_, inner)| has_any(inner)))
            .flat_map(|(name, inner)| one_ofs(&path.join(name.clone()), inner))
            .collect(),
        _ => Vec::new(),
    }
}
