//! The axes of a grid, and which values each cell takes from them.

use std::borrow::Cow;

use super::diagnostic::{Diagnostic, Origin};
use super::named_axis::NamedAxis;
use super::place::Place;
use super::range;
use crate::setting::{Key, Problem, Raw, RawEntry, Settings, Value};
use crate::text::path::{Name, Path};
use crate::text::words::grouped;

pub(super) const MAX_CELLS: usize = 1_000_000;
/// The most rows times columns in one axis.
pub(super) const MAX_VALUES: usize = 8_000_000;

/// One dimension of a grid: a key of `[grid]`, a named axis, or the rows of a cases file.
#[derive(Clone, Debug)]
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

impl AxisColumn {
    pub(super) fn reach<'a>(&'a self, keys: &'a Key) -> Cow<'a, Path> {
        reach(keys, &self.path, self.values.iter().flatten())
    }
}

/// The path within which `values`, written at `path`, change a scenario.
fn reach<'a>(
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
    pub(crate) fn label(&self, place: usize) -> String {
        match &self.names {
            Some(names) => names[place].clone(),
            None => {
                self.columns[0].values[place].as_ref().map(Value::to_string).unwrap_or_default()
            }
        }
    }

    /// Its values, if they are all numbers.
    pub(crate) fn numbers(&self) -> Option<Vec<f64>> {
        self.path()?;
        self.columns[0].values.iter().map(|value| value.as_ref()?.as_number()).collect()
    }
}

/// Every combination of some axes, the first varying slowest.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    pub(super) axes: Vec<Axis>,
}

impl Grid {
    pub(super) fn len(&self) -> usize {
        self.axes.iter().map(Axis::len).product()
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = &AxisColumn> {
        self.axes.iter().flat_map(|axis| &axis.columns)
    }

    /// A cell's place along each axis.
    pub(super) fn places(&self, mut cell: usize) -> Vec<usize> {
        let mut places = vec![0; self.axes.len()];
        for (place, axis) in places.iter_mut().zip(&self.axes).rev() {
            (cell, *place) = (cell / axis.len(), cell % axis.len());
        }
        places
    }

    /// The label that a cell at these `places` has on the named axis that `path` names.
    pub(super) fn choice(&self, places: &[usize], path: &Path) -> Option<Value> {
        let [name] = path.steps() else { return None };
        let (axis, &place) =
            self.axes.iter().zip(places).find(|(axis, _)| axis.name.as_ref() == Some(name))?;
        Some(Value::Text(axis.label(place).into()))
    }

    /// How far apart two cells are that differ by one step along an axis.
    pub(super) fn stride(&self, axis: usize) -> usize {
        self.axes[axis + 1..].iter().map(Axis::len).product()
    }

    /// The cells that differ from the first along one axis alone, at up to 100 places on each.
    pub(super) fn edges(&self) -> impl Iterator<Item = usize> {
        let along = |(axis, values): (usize, &Axis)| {
            let places = (1..values.len()).step_by(values.len().div_ceil(100));
            let stride = self.stride(axis);
            places.map(move |place| place * stride)
        };
        self.axes.iter().enumerate().filter(|(_, values)| values.len() > 1).flat_map(along)
    }

    pub(super) fn apply(&self, places: &[usize], settings: &mut Settings) {
        for (axis, &place) in self.axes.iter().zip(places) {
            for column in &axis.columns {
                if let Some(value) = &column.values[place] {
                    settings.sweep(&column.path, value);
                }
            }
        }
    }
}

/// An axis as written. A range is not spelled out until the whole grid is known to fit.
pub(super) struct Sweep {
    pub(super) path: Path,
    pub(super) origin: Origin,
    pub(super) values: AxisValues,
}

pub(super) enum AxisValues {
    Listed(Vec<Value>),
    Range(range::Range),
}

impl Sweep {
    /// Reads the axes of one `[grid]` table, in the order in which they are written.
    pub(super) fn read_all(
        root: &Place,
        grid: &Raw,
        origin: &Origin,
    ) -> Result<Vec<Self>, Diagnostic> {
        let Raw::Table(entries) = grid else {
            let problem = Problem::new(format!("{grid} is not a table")).at(Path::of(&["grid"]));
            return Err(origin.report(problem.help("write [grid], then one line for each axis")));
        };
        let mut sweeps = Vec::new();
        Self::gather(root, entries, origin, &mut sweeps)?;
        // Unquoted dotted keys are grouped by their tables, which loses the order of the lines.
        sweeps.sort_by_key(|sweep| sweep.origin.span.as_ref().map(|span| span.start));
        root.check_room(sweeps.iter().map(|sweep| (&sweep.path, &sweep.origin)))?;
        check_overlaps(sweeps.iter().map(|sweep| (sweep.reach(root.root), &sweep.origin)))?;
        Ok(sweeps)
    }

    fn gather(
        parent: &Place,
        entries: &[RawEntry],
        origin: &Origin,
        sweeps: &mut Vec<Self>,
    ) -> Result<(), Diagnostic> {
        let read = |RawEntry { key, span, value }: &RawEntry| {
            let origin = origin.at(span);
            let place = parent.enter(key).map_err(|problem| origin.report(problem))?;
            let report = |problem: Problem| origin.report(problem.at(place.path.clone()));
            check_sweepable(&place.path).map_err(report)?;
            let values = match value {
                Raw::Table(entries) if range::is_meant(entries, place.key) => {
                    let kind = &place.key.for_lone_value().kind;
                    AxisValues::Range(range::Range::read(entries, kind).map_err(report)?)
                }
                Raw::Table(entries) if place.key.is_table() && !entries.is_empty() => {
                    return Self::gather(&place, entries, &origin, sweeps);
                }
                Raw::List(items) if items.is_empty() => {
                    let problem = Problem::new("this axis is empty");
                    return Err(report(problem.help("list at least one value")));
                }
                Raw::List(items) => AxisValues::Listed(Diagnostic::collect(
                    items.iter().map(|(span, item)| place.value(item, &origin.at(span))),
                )?),
                single => AxisValues::Listed(vec![place.value(single, &origin)?]),
            };
            sweeps.push(Self { path: place.path, origin, values });
            Ok(())
        };
        Diagnostic::collect(entries.iter().map(read)).map(drop)
    }

    pub(super) fn reach<'a>(&'a self, keys: &'a Key) -> Cow<'a, Path> {
        let listed = if let AxisValues::Listed(values) = &self.values { &values[..] } else { &[] };
        reach(keys, &self.path, listed.iter())
    }

    fn len(&self) -> u128 {
        match &self.values {
            AxisValues::Listed(values) => values.len() as u128,
            AxisValues::Range(range) => range.len(),
        }
    }
}

impl Grid {
    /// The grid of some cases, if any, crossed with the axes of `[grid]` and then the named ones.
    pub(super) fn new(
        keys: &Key,
        cases: Option<Axis>,
        sweeps: Vec<Sweep>,
        named: &[NamedAxis],
        most_cells: usize,
    ) -> Result<Self, Diagnostic> {
        let named_axes = Diagnostic::collect(named.iter().map(NamedAxis::to_axis))?;
        let sizes = sweeps.iter().map(|sweep| (sweep.len(), sweep.path.clone(), &sweep.origin));
        let named_sizes = named.iter().zip(&named_axes).map(|(named, axis)| {
            (axis.len() as u128, Path::of(&["axes", &named.name]), &named.origin)
        });
        let mut cells = cases.as_ref().map_or(1, Axis::len) as u128;
        for (len, path, origin) in sizes.chain(named_sizes) {
            cells = cells.saturating_mul(len);
            if cells > most_cells as u128 {
                let most = grouped(most_cells as u64);
                let cause = format!("this axis takes the grid past the limit of {most} cells");
                let problem = Problem::new(cause).at(path);
                return Err(origin.report(problem.help("use fewer values or a larger step")));
            }
        }
        let axes = sweeps.into_iter().map(|Sweep { path, origin, values }| {
            let values = match values {
                AxisValues::Listed(values) => values.into_iter().map(Some).collect(),
                AxisValues::Range(range) => range.values().map(Some).collect(),
            };
            Axis { columns: vec![AxisColumn { path, values, origin }], names: None, name: None }
        });
        let grid = Self { axes: cases.into_iter().chain(axes).chain(named_axes).collect() };
        // In a named axis a table only makes sure that it is there, which can clash with nothing.
        let (cases, others) = grid.axes.split_at(grid.axes.partition_point(Axis::is_cases));
        let columns = others.iter().chain(cases).flat_map(|axis| {
            let sets_values = |column: &&AxisColumn| {
                column.values.iter().flatten().any(|value| value.as_table().is_none())
            };
            axis.columns.iter().filter(move |column| axis.name.is_none() || sets_values(column))
        });
        check_overlaps(columns.map(|column| (column.reach(keys), &column.origin)))?;
        Ok(grid)
    }
}

pub(super) fn check_sweepable(path: &Path) -> Result<(), Problem> {
    match path.steps() {
        [only] if matches!(&**only, "name" | "battles" | "seed") => {
            Err(Problem::new("this is the same for a whole run")
                .at(path.clone())
                .help("vary a value of the armies or the rules instead"))
        }
        _ => Ok(()),
    }
}

pub(super) fn check_overlaps<'a>(
    axes: impl Iterator<Item = (Cow<'a, Path>, &'a Origin)>,
) -> Result<(), Diagnostic> {
    // In sorted order, a path comes directly before the paths inside it.
    let mut axes: Vec<_> = axes.collect();
    axes.sort_by(|a, b| a.0.cmp(&b.0));
    let Some([(outer, _), (inner, origin)]) =
        axes.windows(2).find(|pair| pair[1].0.is_within(&pair[0].0))
    else {
        return Ok(());
    };
    let problem = Problem::new(format!("this overlaps the axis {outer}")).at(Path::clone(inner));
    Err(origin.report(problem.help("vary each value in one place only")))
}
