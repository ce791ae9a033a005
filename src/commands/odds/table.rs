//! A grid's odds as a table for a rulebook or a spreadsheet, printed as it is worked out.

use std::ops::Range;

use rayon::prelude::*;

use super::{Question, sides};
use crate::commands::common::answer::Excel;
use crate::commands::common::options::FormatArg;
use crate::commands::common::{Failure, console, meter};
use crate::engine::Evaluator;
use crate::metric::{Metric, MetricValue, Side};
use crate::render::number::Number;
use crate::render::outlook::{readings, readings_as_settings, readings_in_brief};
use crate::render::percent::Percent;
use crate::render::table::figures::odds_cells;
use crate::render::table::{Column, Document, Table, TableCell};
use crate::render::{labels, method, warnings};
use crate::scenario::{self, Axis, Scenario};
use crate::setting::Problem;
use crate::text::escape::visible;
use crate::text::words::{capitalized, grouped};

/// The cells that are worked out at once. Those of the first lot decide the table's layout.
const CELLS_AT_ONCE: usize = 4096;
/// The most values of an axis that can stand across the top.
const MOST_ACROSS: usize = 1000;

pub(super) struct OddsTable<'a> {
    scenario: &'a Scenario,
    evaluator: &'a Evaluator,
    metrics: Vec<Metric>,
    /// Whether nothing was asked for, so that the columns are the two wins and the draw.
    is_of_wins: bool,
    given: Option<&'a Metric>,
    /// For a matrix, the number of the axis that runs across the top.
    across: Option<usize>,
    /// Whether it has words and percentages, or else paths and fractions.
    is_for_people: bool,
}

/// One row, before it is known which of its chances get a column.
struct OddsRow {
    inputs: Vec<TableCell>,
    chances: Vec<Option<MetricValue>>,
}

impl<'a> OddsTable<'a> {
    pub(super) fn new(
        Question { scenario, evaluator, metrics, given }: &'a Question,
        is_matrix: bool,
        is_for_people: bool,
    ) -> Result<Self, Problem> {
        let across = is_matrix.then(|| axis_across(scenario, metrics)).transpose()?;
        if let Some(win @ Metric::Win(_)) = given.as_ref().filter(|_| metrics.is_empty()) {
            return Err(Problem::new(format!("who wins is settled, given {win}"))
                .help("name what to list, as in --metric either.tier.severe.or_worse"));
        }
        let mut shown = if metrics.is_empty() { results(scenario) } else { metrics.clone() };
        shown.truncate(if is_matrix { 1 } else { usize::MAX });
        let (is_of_wins, given) = (metrics.is_empty() && shown.len() == 3, given.as_ref());
        Ok(Self { scenario, evaluator, metrics: shown, is_of_wins, given, across, is_for_people })
    }

    /// `details` follow it, before the notes.
    pub(super) fn print(
        &self,
        format: FormatArg,
        excel: Excel,
        details: Vec<Table>,
    ) -> Result<(), Failure> {
        let (progress, cells) = (self.evaluator.progress(), self.scenario.cell_count());
        progress.expect(cells);
        let (rows, step) = (cells / self.width(), CELLS_AT_ONCE / self.width());
        let mut lots =
            (0..rows).step_by(step).map(|start| self.rows(start..rows.min(start + step)));
        let first = meter::show(progress, || lots.next().unwrap_or_default());

        // Draws get a column unless there are surely none, and intervals unless all is exact.
        let is_long = rows > step;
        let has_draws = |row: &OddsRow| {
            row.chances[2]
                .and_then(MetricValue::chance)
                .is_some_and(|draw| draw.probability() > 0.0)
        };
        let chances = match self.is_of_wins && self.is_for_people && !is_long {
            true if !first.iter().any(has_draws) => 2,
            _ => first[0].chances.len(),
        };
        let has_intervals = !self.is_for_people
            && self.across.is_none()
            && self.scenario.cells().any(|cell| !self.evaluator.is_exact(&cell));
        let cells_of = |OddsRow { mut inputs, chances: all }| {
            for chance in all.into_iter().take(chances) {
                let [value, low, high] = value_cells(chance);
                inputs.push(if format == FormatArg::Csv && self.is_for_people {
                    value.worded()
                } else {
                    value
                });
                inputs.extend([low, high].into_iter().filter(|_| has_intervals));
            }
            inputs
        };

        let mut table = Table::new("cells", "", self.columns(chances, has_intervals, is_long));
        first.into_iter().for_each(|row| table.push(cells_of(row)));
        let top = Document {
            title: self.scenario.name(),
            warnings: warnings::of(self.scenario),
            paragraphs: self.paragraphs(),
            tables: vec![table],
            ..Document::default()
        };
        let print = || {
            console::print_data(|out| {
                out.write_all(if format == FormatArg::Csv {
                    excel.mark().as_bytes()
                } else {
                    b""
                })?;
                top.write(format.into(), &mut *out)?;
                top.tables[0].write_more(format.into(), lots.flatten().map(cells_of), &mut *out)?;
                if format != FormatArg::Csv {
                    writeln!(out)?;
                    Document { tables: details, notes: self.notes(format), ..Document::default() }
                        .write(format.into(), out)?;
                }
                Ok(())
            })
        };
        meter::show_while_printing(progress, print)?;
        if format == FormatArg::Csv {
            top.paragraphs
                .iter()
                .chain(&self.notes(format))
                .for_each(|line| console::tell(visible(line)));
        }
        Ok(())
    }

    /// The cells in a row.
    fn width(&self) -> usize {
        self.across.map_or(1, |axis| self.scenario.axes()[axis].len())
    }

    /// The axes that lead each row. People are told of a pinned axis once, above the table.
    fn axes_down(&self) -> impl Iterator<Item = (usize, &Axis)> {
        let axes = self.scenario.axes().iter().enumerate();
        axes.filter(|&(number, axis)| {
            Some(number) != self.across && (axis.len() > 1 || !self.is_for_people)
        })
    }

    fn rows(&self, rows: Range<usize>) -> Vec<OddsRow> {
        let row = |row: usize| {
            let cells = (row * self.width()..(row + 1) * self.width()).into_par_iter();
            let chances = cells.flat_map_iter(|index| {
                let cell = self.scenario.cell(index);
                self.evaluator.values(&cell, &self.metrics, self.given)
            });
            OddsRow { chances: chances.collect(), inputs: self.inputs(row * self.width()) }
        };
        rows.into_par_iter().map(row).collect()
    }

    /// A cell's values on the axes, and then who fights if the table shows that.
    fn inputs(&self, index: usize) -> Vec<TableCell> {
        let cell = self.scenario.cell(index);
        let value = |(number, axis)| self.value(axis, cell.indices[number]).into();
        let sides = self.sides(&cell).into_iter().map(|(_, text)| text.into());
        self.axes_down().map(value).chain(sides).collect()
    }

    fn value(&self, axis: &Axis, position: usize) -> String {
        if self.is_for_people {
            labels::value(self.scenario, axis, position)
        } else {
            axis.label(position)
        }
    }

    fn sides(&self, cell: &scenario::Cell) -> Vec<(String, String)> {
        let is_shown = self.is_of_wins && self.is_for_people;
        if is_shown { sides::columns(self.scenario, cell) } else { Vec::new() }
    }

    /// A long table leaves room for whatever its later rows may hold.
    fn columns(&self, chances: usize, has_intervals: bool, is_long: bool) -> Vec<Column> {
        let column = |key: String, words: String, widest: usize| {
            let key = if self.is_for_people { words.clone() } else { key };
            Column::new(key, words).at_least(if is_long { widest } else { 0 })
        };
        let (scenario, first) = (self.scenario, self.scenario.cell(0));
        let mut columns = Vec::new();
        for (_, axis) in self.axes_down() {
            let widths = (0..axis.len()).map(|position| self.value(axis, position).chars().count());
            let (key, title) = (axis.heading(), scenario.axis_title(axis));
            let key = if self.is_for_people { title.clone() } else { key };
            let widest = widths.max().filter(|_| is_long).unwrap_or(0);
            columns.push(Column::of_axis(key, title).at_least(widest));
        }
        columns.extend(
            self.sides(&first).into_iter().map(|(title, _)| column(title.clone(), title, 7)),
        );
        if let Some(axis) = self.across.map(|axis| &scenario.axes()[axis]) {
            let values = (0..axis.len()).map(|position| self.value(axis, position));
            columns.extend(values.map(|value| column(value.clone(), value, Percent::WIDEST)));
            return columns;
        }
        for metric in self.metrics.iter().take(chances) {
            let words = match metric {
                Metric::Draw => "Draw".into(),
                Metric::WarUndecided => "Undecided".into(),
                metric => metric.label(),
            };
            columns.push(column(metric.to_string(), words, Percent::WIDEST));
            let ends = ["low", "high"].map(|end| Column::data_only(format!("{metric}_{end}")));
            columns.extend(ends.into_iter().filter(|_| has_intervals));
        }
        columns
    }

    fn paragraphs(&self) -> Vec<String> {
        let (scenario, first) = (self.scenario, self.scenario.cell(0));
        let content = self.across.map(|axis| {
            let metric = &self.metrics[0];
            let chance = if metric.is_mean() { "" } else { "the chance that " };
            let across = scenario.axis_title(&scenario.axes()[axis]);
            capitalized(&format!("{chance}{}. Across the top: {across}.", metric.in_words()))
        });
        let given = self.given.map(|result| format!("Given that {}.", result.in_words()));
        let pinned = labels::cell(scenario, &first.indices, |axis| axis.len() == 1);
        content.into_iter().chain(given).chain(pinned.map(|values| values + ".")).collect()
    }

    fn notes(&self, format: FormatArg) -> Vec<String> {
        let mut basis = method::sentence(self.scenario, self.evaluator.engine_used());
        let mut fixed = readings(&self.scenario.cell(0));
        let swept: Vec<_> = self.scenario.axes().iter().flat_map(|axis| &axis.columns).collect();
        fixed.retain(|reading| swept.iter().all(|column| column.path.to_string() != reading.path));
        if fixed.iter().any(|reading| reading.notable) {
            let tell =
                if format == FormatArg::Text { readings_as_settings } else { readings_in_brief };
            basis = format!("{basis} {}", tell(&fixed));
        }
        let hint = match self.scenario.axes() {
            [only] if only.is_cases() => "For one row in full, add --set name=ROW.",
            _ => "For one cell in full, pin each axis with --set PATH=VALUE.",
        };
        let hint =
            (format == FormatArg::Text && self.scenario.cell_count() > 1).then(|| hint.into());
        [basis].into_iter().chain(hint).collect()
    }
}

/// Who wins in the end. Where only some cells are wars, the first battle has its columns too.
fn results(scenario: &Scenario) -> Vec<Metric> {
    let battle = Side::BOTH.map(Metric::Win).into_iter().chain([Metric::Draw]);
    let war = Side::BOTH.map(Metric::WarWin).into_iter().chain([Metric::WarUndecided]);
    match scenario.cell(0).battle.is_war() {
        _ if scenario.mixes_battles_and_wars() => battle.chain(war).collect(),
        true => war.collect(),
        false => battle.collect(),
    }
}

/// A chance or a mean, and the ends of its interval.
fn value_cells(value: Option<MetricValue>) -> [TableCell; 3] {
    let Some(MetricValue::Mean(mean)) = value else {
        return odds_cells(value.and_then(MetricValue::chance));
    };
    let [low, high] = mean.interval().map(TableCell::in_full);
    [Number::from(mean).into(), low, high]
}

/// The last axis that is not pinned, along which the cells of a grid follow each other.
fn axis_across(scenario: &Scenario, metrics: &[Metric]) -> Result<usize, Problem> {
    if metrics.len() > 1 {
        return Err(Problem::new("a matrix holds one metric")
            .help("give --metric once, or leave out --matrix"));
    }
    let axes = scenario.axes();
    let Some(last) = axes.iter().rposition(|axis| axis.len() > 1) else {
        return Err(Problem::new("--matrix needs a grid, and this scenario has one cell")
            .help("add an axis to [grid], or pin fewer with --set"));
    };
    if axes[last].len() > MOST_ACROSS {
        let [values, most] = [axes[last].len(), MOST_ACROSS].map(|count| grouped(count as u64));
        return Err(Problem::new(format!("{values} columns are past a matrix's limit of {most}"))
            .help("write a shorter axis last"));
    }
    Ok(last)
}
