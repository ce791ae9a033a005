//! The axes of a grid, and which values each cell takes from them.

use std::borrow::Cow;
use std::sync::Arc;

use super::axis::{Axis, AxisColumn, reach};
use super::diagnostic::{Diagnostic, Origin};
use super::named_axis::NamedAxis;
use super::place::Place;
use super::range;
use super::unknown::{Unknown, UnknownEntry};
use crate::setting::{Key, Problem, Raw, RawEntry, Settings, Value};
use crate::text::path::Path;
use crate::text::words::grouped;

pub(super) const MAX_CELLS: usize = 1_000_000;
/// The most rows times columns in one axis.
pub(super) const MAX_VALUES: usize = 8_000_000;

/// Every combination of some axes, the first varying slowest.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    pub(super) axes: Vec<Axis>,
    /// Those of `[unknown]`, which every cell has.
    pub(super) unknowns: Vec<Arc<Unknown>>,
}

impl Grid {
    pub(super) fn len(&self) -> usize {
        self.axes.iter().map(Axis::len).product()
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = &AxisColumn> {
        self.axes.iter().flat_map(|axis| &axis.columns)
    }

    /// A cell's place along each axis.
    pub(super) fn indices(&self, mut cell: usize) -> Vec<usize> {
        let mut indices = vec![0; self.axes.len()];
        for (place, axis) in indices.iter_mut().zip(&self.axes).rev() {
            (cell, *place) = (cell / axis.len(), cell % axis.len());
        }
        indices
    }

    /// The label that a cell at these `indices` has on the named axis that `path` names.
    pub(super) fn choice(&self, indices: &[usize], path: &Path) -> Option<Value> {
        let [name] = path.steps() else { return None };
        let (axis, &place) =
            self.axes.iter().zip(indices).find(|(axis, _)| axis.name.as_ref() == Some(name))?;
        Some(Value::Text(axis.label(place).into()))
    }

    /// How far apart two cells are that differ by one step along an axis.
    pub(super) fn stride(&self, axis: usize) -> usize {
        self.axes[axis + 1..].iter().map(Axis::len).product()
    }

    /// The cells that differ from the first along one axis alone, at up to 100 places on each.
    pub(super) fn edges(&self) -> impl Iterator<Item = usize> {
        let along = |(axis, values): (usize, &Axis)| {
            let indices = (1..values.len()).step_by(values.len().div_ceil(100));
            let stride = self.stride(axis);
            indices.map(move |place| place * stride)
        };
        self.axes.iter().enumerate().filter(|(_, values)| values.len() > 1).flat_map(along)
    }

    pub(super) fn apply(&self, indices: &[usize], settings: &mut Settings) {
        for (axis, &place) in self.axes.iter().zip(indices) {
            axis.apply(place, settings);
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

    pub(super) fn first(&self) -> Value {
        match &self.values {
            AxisValues::Listed(values) => values[0].clone(),
            AxisValues::Range(range) => range.values().next().expect("no range is empty"),
        }
    }

    fn len(&self) -> u128 {
        match &self.values {
            AxisValues::Listed(values) => values.len() as u128,
            AxisValues::Range(range) => range.len(),
        }
    }
}

impl Grid {
    /// The grid of some cases, if any, crossed with the axes of `[grid]` and then the named ones
    /// that are not unknown.
    pub(super) fn new(
        keys: &Key,
        cases: Option<Axis>,
        sweeps: Vec<Sweep>,
        named: &[NamedAxis],
        unknowns: &[UnknownEntry],
        most_cells: usize,
    ) -> Result<Self, Diagnostic> {
        let is_known = |axis: &&NamedAxis| !unknowns.iter().any(|entry| entry.is_about(axis));
        let drawn = Diagnostic::collect(unknowns.iter().map(|entry| entry.to_unknown(named)))?;
        let named: Vec<_> = named.iter().filter(is_known).collect();
        let named_axes = Diagnostic::collect(named.iter().map(|axis| axis.to_axis()))?;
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
        let axes = sweeps.into_iter().map(|Sweep { path, origin, values }| match values {
            AxisValues::Listed(values) => Axis::of_values(path, values.into_iter(), origin),
            AxisValues::Range(range) => Axis::of_values(path, range.values(), origin),
        });
        let grid = Self {
            axes: cases.into_iter().chain(axes).chain(named_axes).collect(),
            unknowns: drawn.into_iter().map(Arc::new).collect(),
        };
        let (cases, others) = grid.axes.split_at(grid.axes.partition_point(Axis::is_cases));
        let mut reaches: Vec<_> =
            others.iter().chain(cases).flat_map(|it| it.reaches(keys)).collect();
        check_overlaps(reaches.iter().cloned())?;
        for (unknown, entry) in grid.unknowns.iter().zip(unknowns) {
            let own: Vec<_> = unknown.axis.reaches(keys).collect();
            for (path, _) in &own {
                if let Some((other, _)) = reaches.iter().find(|(other, _)| other.overlaps(path)) {
                    let cause =
                        format!("this overlaps {other}, which an axis or another unknown varies");
                    let problem = Problem::new(cause).at(entry.path.clone());
                    return Err(entry
                        .origin
                        .report(problem.help("vary each value in one place only")));
                }
            }
            reaches.extend(own);
        }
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
