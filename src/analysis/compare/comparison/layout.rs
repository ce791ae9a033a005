//! Lining two grids up: which inputs differ, and which cell answers to which.

use std::collections::{BTreeSet, HashMap};

use super::OddsGrid;
use crate::dice::Ability;
use crate::setting::{Kind, Problem, ValueTable};
use crate::text::path::Path;

/// Two grids side by side. Each pair of things holds A's and then B's.
#[derive(Debug)]
pub(crate) struct Layout {
    /// The inputs that differ.
    pub(crate) inputs: Vec<DifferingInput>,
    /// Cells that have the same value on every axis of either grid, in A's order.
    pub(crate) matched: Vec<[usize; 2]>,
    pub(crate) lone_cells: [Vec<usize>; 2],
    axes: Vec<SharedAxis>,
}

/// A path whose values differ between the two sides.
#[derive(Debug)]
pub(crate) struct DifferingInput {
    pub(crate) path: String,
    pub(crate) label: String,
    /// None where it is not set, one where it is fixed, and several along an axis.
    pub(crate) values: [Vec<String>; 2],
}

/// A value that varies on at least one side.
#[derive(Debug)]
struct SharedAxis {
    heading: String,
    /// The heading in words.
    title: String,
    sides: [Labels; 2],
}

/// One side's values along a [`SharedAxis`].
#[derive(Debug, Default)]
struct Labels {
    /// In the order in which they first come.
    labels: Vec<String>,
    /// Each cell's index in `labels`.
    indices: Vec<u32>,
    /// For an ability, the shade that a bare number keeps.
    shade: Option<String>,
}

impl Layout {
    pub(super) fn of(grids: [&dyn OddsGrid; 2]) -> Result<Self, Problem> {
        let [a, b] = grids.map(|grid| grid.game().system());
        if a != b {
            return Err(Problem::new(format!("a {a} scenario cannot be compared with a {b} one"))
                .help("give two of the same system"));
        }
        let settings = grids.map(OddsGrid::settings);
        let headings = distinct(grids.into_iter().flat_map(OddsGrid::columns));
        let [a, b] = [0, 1].map(|side| Labels::all(grids[side], &settings[side], &headings));
        // A rule of the user's own has its label on the side that declares it.
        let in_words = |heading: &str| {
            let path = Path::parse(heading).unwrap_or_default();
            let keys =
                grids.into_iter().rev().map(OddsGrid::keys).find(|keys| keys.at(&path).is_some());
            let label = keys.map(|keys| keys.label_of(&path)).filter(|label| !label.is_empty());
            label.unwrap_or_else(|| heading.into())
        };
        let axis = |(heading, sides): (String, (_, _))| SharedAxis {
            title: in_words(&heading),
            heading,
            sides: sides.into(),
        };
        let axes: Vec<_> = headings.into_iter().zip(a.into_iter().zip(b)).map(axis).collect();
        let (matched, lone_cells) = pair_up(&axes, grids.map(OddsGrid::cell_count));
        Ok(Self { inputs: differing_inputs(&settings, &axes, in_words), matched, lone_cells, axes })
    }

    /// The axes of both grids, A's first.
    pub(crate) fn headings(&self) -> impl Iterator<Item = &str> {
        self.axes.iter().map(|axis| axis.heading.as_str())
    }

    /// The [`Self::headings`] in words.
    pub(crate) fn titles(&self) -> impl Iterator<Item = &str> {
        self.axes.iter().map(|axis| axis.title.as_str())
    }

    /// A cell of A in words, such as "Attacker's dragons: 2"; empty if there is no grid.
    pub(crate) fn describe(&self, cell: usize) -> String {
        let parts = self.titles().zip(self.labels(0, cell));
        parts.map(|(title, label)| format!("{title}: {label}")).collect::<Vec<_>>().join("; ")
    }

    /// The value under each heading in a cell of A (side 0) or B (side 1).
    pub(crate) fn labels(&self, side: usize, cell: usize) -> impl Iterator<Item = &str> {
        let all = self.axes.iter().map(move |axis| &axis.sides[side]);
        all.map(move |own| own.labels[own.indices[cell] as usize].as_str())
    }
}

impl Labels {
    /// One for each heading. Where a grid has no such axis, its cells all have its fixed value.
    fn all(grid: &dyn OddsGrid, settings: &ValueTable, headings: &[String]) -> Vec<Self> {
        let columns = grid.columns();
        let start = |heading: &String| {
            let path = Path::parse(heading).unwrap_or_default();
            let fixed = settings.at(&path).map(ToString::to_string);
            let key = grid.keys().at(&path);
            let shade = key.filter(|key| matches!(key.kind, Kind::Ability)).map(|_| {
                let ability = fixed.clone().unwrap_or_else(|| Ability::black(1).to_string());
                ability.chars().take(1).collect()
            });
            let column = columns.iter().position(|column| column == heading);
            (Self { shade, ..Self::default() }, column, fixed.unwrap_or_default(), HashMap::new())
        };
        let mut all: Vec<_> = headings.iter().map(start).collect();
        for cell in 0..grid.cell_count() {
            let labels = grid.labels(cell);
            for (own, column, fixed, known) in &mut all {
                let label = column.map_or(&*fixed, |column| &labels[column]);
                own.indices.push(*known.entry(label.clone()).or_insert_with(|| {
                    own.labels.push(label.clone());
                    own.labels.len() as u32 - 1
                }));
            }
        }
        all.into_iter().map(|(own, ..)| own).collect()
    }

    /// Its labels, with each ability's shade spelled out.
    fn values(&self) -> Vec<String> {
        let value = |label: &String| match &self.shade {
            Some(shade) if is_bare(label) => format!("{shade}{label}"),
            _ => label.clone(),
        };
        self.labels.iter().map(value).collect()
    }
}

fn is_bare(label: &str) -> bool {
    label.parse::<u32>().is_ok()
}

impl SharedAxis {
    /// For each side, a number for each of its labels that equal values share.
    fn codes(&self) -> [Vec<usize>; 2] {
        // If both sides sweep bare exponents, a new shade is a change to measure, not another cell.
        let as_written = self.sides.iter().flat_map(|own| &own.labels).all(|l| is_bare(l));
        let mut known = HashMap::new();
        self.sides.each_ref().map(|own| {
            let values = if as_written { own.labels.clone() } else { own.values() };
            let code = |value| {
                let next = known.len();
                *known.entry(value).or_insert(next)
            };
            values.into_iter().map(code).collect()
        })
    }
}

/// The matched cells, and each side's others. Cells that repeat a value are matched in order.
fn pair_up(axes: &[SharedAxis], counts: [usize; 2]) -> (Vec<[usize; 2]>, [Vec<usize>; 2]) {
    let codes: Vec<_> = axes.iter().map(SharedAxis::codes).collect();
    let key = |side: usize, cell: usize| {
        let along = axes.iter().zip(&codes);
        along.map(move |(axis, codes)| codes[side][axis.sides[side].indices[cell] as usize])
    };
    let [mut a, mut b] = [0, 1].map(|side| {
        let mut cells: Vec<_> = (0..counts[side]).collect();
        cells.sort_by(|&one, &other| key(side, one).cmp(key(side, other)));
        cells.into_iter().peekable()
    });
    let (mut matched, mut lone) = (Vec::new(), [Vec::new(), Vec::new()]);
    while let (Some(&in_a), Some(&in_b)) = (a.peek(), b.peek()) {
        let order = key(0, in_a).cmp(key(1, in_b));
        match (a.next_if(|_| order.is_le()), b.next_if(|_| order.is_ge())) {
            (Some(_), Some(_)) => matched.push([in_a, in_b]),
            (Some(_), None) => lone[0].push(in_a),
            (None, _) => lone[1].push(in_b),
        }
    }
    for (lone, rest) in lone.iter_mut().zip([a, b]) {
        lone.extend(rest);
        lone.sort_unstable();
    }
    matched.sort_unstable();
    (matched, lone)
}

fn differing_inputs(
    settings: &[ValueTable; 2],
    axes: &[SharedAxis],
    in_words: impl Fn(&str) -> String,
) -> Vec<DifferingInput> {
    // These name a run, and are no part of its battles.
    const OF_THE_RUN: [&str; 3] = ["name", "battles", "seed"];
    let swept = axes.iter().map(|axis| DifferingInput {
        path: axis.heading.clone(),
        label: axis.title.clone(),
        values: axis
            .sides
            .each_ref()
            .map(|own| own.values().into_iter().filter(|value| !value.is_empty()).collect()),
    });
    let paths = distinct(settings.iter().flat_map(ValueTable::leaves).map(|(path, _)| path));
    // Where one side has `castle = 3` and the other a table, the whole of that is the input.
    let is_a_value = |path: Path| {
        settings.iter().any(|side| side.at(&path).is_some_and(|value| value.as_table().is_none()))
    };
    let paths = paths.into_iter().filter(|path| !path.parent().is_some_and(is_a_value));
    let fixed = paths.map(|path| DifferingInput {
        label: in_words(&path.to_string()),
        values: settings
            .each_ref()
            .map(|settings| settings.at(&path).iter().map(ToString::to_string).collect()),
        path: path.to_string(),
    });
    let fixed = fixed.filter(|input| {
        !OF_THE_RUN.contains(&&*input.path) && axes.iter().all(|axis| axis.heading != input.path)
    });
    let differs = |input: &DifferingInput| {
        let [a, b] = input.values.each_ref().map(BTreeSet::from_iter);
        a != b
    };
    fixed.chain(swept).filter(differs).collect()
}

/// Each item once, in the order in which they first come.
fn distinct<T: Clone + Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items.filter(|item| seen.insert(item.clone())).collect()
}
