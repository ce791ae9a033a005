//! A folder of scenarios, each compared with itself under another edition.

use std::cmp::Reverse;

use super::{CompareReport, SIDES, change, cut_short, noise_note, tables, tornado, verdict};
use crate::analysis::compare::comparison::{Comparison, DifferingInput, Move, Topic};
use crate::render::chart::Chart;
use crate::render::percent::Points;
use crate::render::table::{Column, Document, Table, TableCell};
use crate::text::words::{counted, grouped};

#[derive(Debug)]
pub(crate) struct FolderReport {
    pub(crate) path: String,
    /// Each scenario's name, and its comparison.
    pub(crate) scenarios: Vec<(String, CompareReport)>,
}

/// A move, and the number of the scenario that it is in.
type Placed<'a> = (usize, &'a Move);

impl FolderReport {
    /// Leads with each scenario's largest changes in wins, tiers and deaths.
    pub(crate) fn for_people(&self, rows: usize) -> Document {
        let moves = self.highlights(rows);
        self.document(vec![self.overview(), self.moves(&moves), self.inputs()], moves.len())
    }

    /// Has the largest moves first.
    pub(crate) fn for_programs(&self) -> Document {
        let all = self.comparisons().enumerate();
        let mut moves: Vec<_> = all
            .flat_map(|(scenario, one)| one.moves.iter().map(move |moved| (scenario, moved)))
            .collect();
        moves.sort_by_key(|(_, moved)| Reverse(moved.difference.rank()));
        moves.truncate(Comparison::MOST_MOVES);
        self.document(vec![self.moves(&moves), self.inputs(), self.overview()], moves.len())
    }

    /// `None` if nothing moved.
    pub(crate) fn chart(&self, rows: usize) -> Option<Chart> {
        let row = |(scenario, moved): Placed| change(moved, &self.scenarios[scenario].0);
        let changes = self.highlights(rows).into_iter().map(row).collect();
        let subtitle = self.summary() + " Each row is the cell of its scenario that moved most.";
        tornado("What moves from A to B".into(), subtitle, self.sides().join(" "), changes)
    }

    fn comparisons(&self) -> impl Iterator<Item = &Comparison> {
        self.scenarios.iter().map(|(_, report)| &report.comparison)
    }

    fn total(&self, count: impl Fn(&Comparison) -> usize) -> usize {
        self.comparisons().map(count).sum()
    }

    /// Each scenario's largest move on each topic. If those are too many, the largest of them.
    fn highlights(&self, rows: usize) -> Vec<Placed<'_>> {
        let mut moves = Vec::new();
        for (scenario, Comparison { highlights, .. }) in self.comparisons().enumerate() {
            let on = |topic| Some((topic, (scenario, highlights.largest(topic)?)));
            let main: Vec<_> = Topic::MAIN.into_iter().filter_map(on).collect();
            let detail = on(Topic::Details)
                .filter(|(_, (_, moved))| main.is_empty() || moved.is_beyond_tolerance);
            moves.extend(main.into_iter().chain(detail));
        }
        let size = |moved: &Move| Reverse(moved.difference.rank());
        moves.sort_by_key(|&(topic, (_, moved))| {
            (!moved.is_beyond_tolerance, topic == Topic::Details, size(moved))
        });
        moves.truncate(rows);
        moves.sort_by_key(|&(topic, (_, moved))| (topic, size(moved)));
        moves.into_iter().map(|(_, placed)| placed).collect()
    }

    fn document(&self, tables: Vec<Table>, listed: usize) -> Document {
        let gaps = self
            .scenarios
            .iter()
            .flat_map(|(name, report)| report.gaps().map(move |gap| format!("{name}: {gap}")));
        let paragraphs = self.sides().into_iter().chain([self.summary()]).chain(gaps);
        let simulated =
            self.scenarios.iter().filter(|(_, report)| report.comparison.noise.is_some());
        let simulated: Vec<_> = (simulated
            .map(|(name, report)| format!("{name} (seed {})", report.sources[0].seed)))
        .collect();
        let method = match simulated.join(", ") {
            names if names.is_empty() => "All odds are exact.".into(),
            names => format!("Odds are exact, except those simulated for {names}."),
        };
        let noise = self.comparisons().filter_map(|one| one.noise).reduce(f64::max);
        let notes = cut_short(listed, self.total(|one| one.moved), "moves").into_iter();
        Document {
            title: "Comparison".into(),
            paragraphs: paragraphs.chain(verdict(self.comparisons())).collect(),
            tables,
            notes: notes.chain([method]).chain(noise.map(noise_note)).collect(),
            ..Document::default()
        }
    }

    fn sides(&self) -> [String; 2] {
        [0, 1].map(|side| {
            let mut sources = self.scenarios.iter().map(|(_, report)| &report.sources[side]);
            let edition = sources.find_map(|source| source.edition.as_ref());
            let edition = edition.map(|edition| format!(", under the edition {edition}"));
            format!("{}: {}{}.", SIDES[side], self.path, edition.unwrap_or_default())
        })
    }

    fn summary(&self) -> String {
        let changed = self.comparisons().filter(|one| one.moved > 0).count();
        let noise = self.comparisons().any(|one| one.noise.is_some());
        format!(
            "{} of {} moved{}, in {changed} of {}.",
            grouped(self.total(|one| one.moved) as u64),
            counted(self.total(|one| one.compared) as u64, "result", "results"),
            if noise { " by more than noise" } else { "" },
            counted(self.scenarios.len() as u64, "scenario", "scenarios"),
        )
    }

    fn overview(&self) -> Table {
        let columns = [
            Column::data_only("file"),
            Column::new("name", "Scenario"),
            Column::new("wins", "Wins"),
            Column::new("tiers", "Tiers"),
            Column::new("deaths", "Deaths"),
            Column::new("moved", "Results moved"),
            Column::new("compared", "Of"),
            Column::data_only("beyond_tolerance"),
        ];
        let mut table = Table::new("scenarios", "The largest change in each scenario", columns);
        for (name, CompareReport { comparison, sources }) in &self.scenarios {
            let largest = Topic::MAIN.map(|topic| {
                comparison.highlights.largest(topic).map_or(TableCell::Empty, |moved| {
                    let points = Points::from(moved.difference);
                    let shown = Points { value: points.value.abs(), ..points }.to_string();
                    TableCell::Number {
                        shown: shown.trim_start_matches('+').into(),
                        value: points.value.abs(),
                    }
                })
            });
            let counts = [comparison.moved, comparison.compared, comparison.beyond_tolerance];
            let about = [sources[0].path.as_str().into(), name.as_str().into()].into_iter();
            table.push(
                about.chain(largest).chain(counts.map(|count| TableCell::Integer(count as i64))),
            );
        }
        table
    }

    /// Programs get a column for every axis of any scenario, and people the cell in words.
    fn moves(&self, moves: &[Placed]) -> Table {
        let mut axes = Vec::new();
        for heading in self.comparisons().flat_map(|one| one.layout.headings()) {
            if !axes.contains(&heading) {
                axes.push(heading);
            }
        }
        let tolerance = self.comparisons().find_map(|one| one.tolerance);
        let columns = [Column::data_only("file"), Column::shown_only("Scenario")]
            .into_iter()
            .chain(axes.iter().map(|&axis| Column::of_axis(axis, "").hidden()))
            .chain(tables::move_columns(tolerance))
            .chain([Column::shown_only("Cell")]);
        let mut table = Table::new("moves", "What moved", columns);
        for &(scenario, moved) in moves {
            let (name, CompareReport { comparison, sources }) = &self.scenarios[scenario];
            let (layout, cell) = (&comparison.layout, moved.cells[0]);
            let label = |axis: &&str| {
                let found =
                    layout.headings().zip(layout.labels(0, cell)).find(|own| own.0 == *axis);
                found.map_or(TableCell::Empty, |(_, label)| label.into())
            };
            let row = [sources[0].path.as_str().into(), name.as_str().into()].into_iter();
            let row = row.chain(axes.iter().map(label)).chain(tables::move_cells(moved, tolerance));
            table.push(row.chain([layout.describe(cell).into()]));
        }
        table
    }

    /// Each different change once, with the number of scenarios that have it.
    fn inputs(&self) -> Table {
        let mut inputs: Vec<(&DifferingInput, i64)> = Vec::new();
        for input in self.comparisons().flat_map(|one| &one.layout.inputs) {
            let is_same = |known: &DifferingInput| {
                (&known.path, &known.values) == (&input.path, &input.values)
            };
            match inputs.iter_mut().find(|(known, _)| is_same(known)) {
                Some((_, count)) => *count += 1,
                None => inputs.push((input, 1)),
            }
        }
        let columns =
            tables::input_columns().into_iter().chain([Column::new("scenarios", "Scenarios")]);
        let mut table = Table::new("inputs", "Inputs that differ", columns);
        for (input, count) in inputs {
            table.push(tables::input_cells(input).into_iter().chain([TableCell::Integer(count)]));
        }
        table
    }
}
