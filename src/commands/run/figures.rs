//! Every figure that the report can show of every cell, in bounded memory.
//!
//! A figure is kept as it is shown, so it is rounded once, here, for the terminal, the report's
//! table and its script alike. There are few different ones, and a cell holds only their codes.

use std::collections::HashMap;

use super::Record;
use super::balance::Balance;
use super::quantity::{Mean, outcomes, result};
use crate::engine::Odds;
use crate::metric::{Estimate, Metric, Scope, Side};
use crate::render::percent::Percent;
use crate::text::words::grouped;

/// The most cells that are kept, from the first.
pub(super) const MOST_CELLS: usize = 100_000;
/// The most figures in all, and the most of each cell.
const MOST_FIGURES: usize = 6_000_000;
const MOST_MEASURES: usize = 600;
/// The most chances whose codes are remembered: more than there are exact percentages.
const REMEMBERED: usize = 1 << 14;

/// A figure's place in [`Figures::shown`]. There are some 11,000 percentages, and at three
/// significant digits 900 other numbers for each power of ten.
pub(super) type Code = u16;
/// For a cell that has no such figure.
const ABSENT: Code = 0;

/// Something that has a figure in each cell.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Measure {
    /// One of the three [`outcomes`], by its place among them.
    Outcome(Scope, usize),
    /// One of a battle's figures, such as `pool`.
    Strength(&'static str, Side),
    Mean(Mean),
    Chance(Metric),
}

/// The kinds of measure, in the order in which they are listed and given room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Group {
    Result,
    Summary,
    Defeats,
    Characters,
    Other,
}

impl Measure {
    pub(super) fn group(&self) -> Group {
        match self {
            Self::Outcome(..) => Group::Result,
            Self::Strength(..) | Self::Mean(_) => Group::Summary,
            Self::Chance(metric) if metric.is_defeat() => Group::Defeats,
            Self::Chance(metric) if metric.is_fate() => Group::Characters,
            Self::Chance(_) => Group::Other,
        }
    }
}

/// One measure in every cell.
pub(super) struct Measured {
    pub(super) measure: Measure,
    /// One for each cell.
    pub(super) codes: Vec<Code>,
}

/// A figure as people read it, and the least value that reads so.
pub(super) struct Shown {
    pub(super) text: String,
    pub(super) value: f64,
}

/// Equal only for chances that read the same: a count and its battles, or for exact odds
/// [`Percent::exact_step`] and `None`.
type Rounded = (u64, Option<u64>);

pub(super) struct Figures {
    /// How many cells there are figures of.
    pub(super) cells: usize,
    /// The results and summary come first, and have their columns from the start.
    pub(super) columns: Vec<Measured>,
    pub(super) shown: Vec<Shown>,
    /// One for each cell.
    pub(super) balances: Vec<Balance>,
    /// Whether some metrics found no room.
    pub(super) is_abridged: bool,
    room: usize,
    /// The column that gives way to a more important one, once there is no more room.
    least_important: usize,
    column_of: HashMap<Metric, usize>,
    code_of: HashMap<String, Code>,
    /// The last cell's metrics with their columns. The next cell mostly has the same.
    last_columns: Vec<(Metric, Option<usize>)>,
    /// Chances that read the same recur, and need not be put into words again.
    recent: Vec<Option<(Rounded, Code)>>,
}

impl Figures {
    pub(super) fn new(record: &Record<'_>) -> Self {
        let cells = record.scenario.cell_count().min(MOST_CELLS);
        let (scopes, mut measures) = (record.scopes(), Vec::new());
        for &scope in scopes {
            measures.extend((0..3).map(|position| Measure::Outcome(scope, position)));
        }
        for (name, _) in record.scenario.cell(0).battle.figures() {
            measures.extend(Side::BOTH.map(|side| Measure::Strength(name, side)));
        }
        let means = [Mean::WarLength].into_iter().chain(Side::BOTH.map(Mean::Vp));
        let means = means.chain(Side::BOTH.map(|side| Mean::Deaths(scopes[0], side)));
        let means = means.chain(Side::BOTH.map(|side| Mean::Captures(scopes[0], side)));
        measures.extend(means.map(Measure::Mean));
        let column = |measure| Measured { measure, codes: vec![ABSENT; cells] };
        Self {
            cells,
            columns: measures.into_iter().map(column).collect(),
            shown: vec![Shown { text: "–".into(), value: f64::NEG_INFINITY }],
            balances: Vec::with_capacity(cells),
            is_abridged: false,
            room: MOST_MEASURES.min(MOST_FIGURES / cells),
            least_important: 0,
            column_of: HashMap::new(),
            code_of: HashMap::new(),
            last_columns: Vec::new(),
            recent: vec![None; REMEMBERED],
        }
    }

    pub(super) fn add(&mut self, odds: &Odds) {
        let cell = odds.index();
        if cell >= self.cells {
            return;
        }
        self.balances.push(Balance::of(result(odds, Scope::War)));
        let strengths = odds.cell.battle.figures();
        for column in 0..self.columns.len() {
            self.columns[column].codes[cell] = match self.columns[column].measure {
                Measure::Outcome(scope, position) => self.chance(result(odds, scope)[position]),
                Measure::Strength(name, side) => {
                    let strength =
                        strengths.iter().find(|(own, _)| *own == name).map(|s| s.1[side]);
                    strength.map_or(ABSENT, |n| self.code(grouped(n), n.into()))
                }
                Measure::Mean(mean) => {
                    mean.of(odds).map_or(ABSENT, |mean| self.code(show_mean(mean), mean))
                }
                Measure::Chance(_) => break,
            };
        }
        let metrics = || odds.rows().map(|(metric, _)| metric);
        if !metrics().eq(self.last_columns.iter().map(|(metric, _)| metric)) {
            // Admitting one metric can turn out another, so columns are looked up afterwards.
            metrics().for_each(|metric| self.admit(metric));
            let column = |metric: &Metric| (metric.clone(), self.column_of.get(metric).copied());
            self.last_columns = metrics().map(column).collect();
        }
        for (row, (_, chance)) in odds.rows().enumerate() {
            if let Some(column) = self.last_columns[row].1 {
                self.columns[column].codes[cell] = self.chance(chance);
            }
        }
    }

    /// Drops what no cell has, puts the rest in order, and makes codes rise with their values.
    pub(super) fn finish(mut self) -> Self {
        self.columns.retain(|column| column.codes.iter().any(|&code| code != ABSENT));
        self.columns.sort_by_key(|column| column.measure.group());
        // A count that a cell cannot reach is impossible there, rather than absent.
        let fill = |column: usize| match &self.columns[column].measure {
            Measure::Chance(metric) => metric.where_undefined(),
            _ => None,
        };
        let fills: Vec<_> = (0..self.columns.len()).map(fill).collect();
        let fills: Vec<_> =
            fills.into_iter().map(|p| p.map_or(ABSENT, |p| self.chance(p))).collect();

        let mut shown: Vec<_> = std::mem::take(&mut self.shown).into_iter().enumerate().collect();
        shown.sort_by(|(_, a), (_, b)| a.value.total_cmp(&b.value));
        let mut new_codes = vec![ABSENT; shown.len()];
        for (new, (old, _)) in (0..).zip(&shown) {
            new_codes[*old] = new;
        }
        for (column, fill) in self.columns.iter_mut().zip(fills) {
            for code in &mut column.codes {
                *code = new_codes[usize::from(if *code == ABSENT { fill } else { *code })];
            }
        }
        Self { shown: shown.into_iter().map(|(_, shown)| shown).collect(), ..self }
    }

    pub(super) fn at(&self, column: &Measured, cell: usize) -> &Shown {
        &self.shown[usize::from(column.codes[cell])]
    }

    /// The highest value in a finished column.
    pub(super) fn peak(&self, column: &Measured) -> f64 {
        column.codes.iter().max().map_or(0.0, |&code| self.shown[usize::from(code)].value)
    }

    /// Gives a metric a column if there is room, or if it can have that of a less important one.
    fn admit(&mut self, metric: &Metric) {
        if self.column_of.contains_key(metric) || outcomes(metric.scope()).contains(metric) {
            return;
        }
        let measure = Measure::Chance(metric.clone());
        if self.columns.len() >= self.room {
            self.is_abridged = true;
            if measure.group() >= self.columns[self.least_important].measure.group() {
                return;
            }
        }
        let (mut position, column) =
            (self.columns.len(), Measured { measure, codes: vec![ABSENT; self.cells] });
        if position < self.room {
            self.columns.push(column);
        } else {
            position = self.least_important;
            self.column_of.retain(|_, own| *own != position);
            self.columns[position] = column;
        }
        self.column_of.insert(metric.clone(), position);
        let groups = self.columns.iter().map(|column| column.measure.group());
        self.least_important = groups.zip(0..).max().map_or(0, |(_, position)| position);
    }

    fn chance(&mut self, chance: Estimate) -> Code {
        let value = chance.probability();
        let rounded =
            (chance.count().unwrap_or_else(|| Percent::exact_step(value)), chance.battles());
        let slot = rounded.0 as usize % REMEMBERED;
        match self.recent[slot] {
            Some((known, code)) if known == rounded => self.note_value(code, value),
            _ => {
                let code = self.code(Percent::from(chance).bare(), value);
                self.recent[slot] = Some((rounded, code));
                code
            }
        }
    }

    fn code(&mut self, text: String, value: f64) -> Code {
        let code = *self.code_of.entry(text).or_insert_with_key(|text| {
            self.shown.push(Shown { text: text.clone(), value });
            Code::try_from(self.shown.len() - 1).expect("figures have few enough digits")
        });
        self.note_value(code, value)
    }

    fn note_value(&mut self, code: Code, value: f64) -> Code {
        let least = &mut self.shown[usize::from(code)].value;
        *least = least.min(value);
        code
    }
}

/// To three significant digits, and at most two decimals.
fn show_mean(mean: f64) -> String {
    match mean.abs() {
        0.0 => "0".into(),
        ..0.01 if mean > 0.0 => "<0.01".into(),
        ..10.0 => format!("{mean:.2}"),
        ..100.0 => format!("{mean:.1}"),
        size => {
            let step = 10_i64.pow((size as i64).ilog10() - 2);
            grouped((mean / step as f64).round() as i64 * step)
        }
    }
}
