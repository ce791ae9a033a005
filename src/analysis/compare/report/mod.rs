//! A comparison as a document and a chart.

mod folder;
mod tables;

use super::comparison::{Comparison, DifferingInput, Move, Source};
use crate::render::chart::{Chart, Plot, Tornado, TornadoBar};
use crate::render::percent::{Percent, Points, as_written};
use crate::render::table::Document;
use crate::text::words::{counted, grouped};
pub(crate) use folder::FolderReport;

/// What reports call the two sides.
const SIDES: [&str; 2] = ["A", "B"];

/// A comparison, with where its two sides came from.
#[derive(Debug)]
pub(crate) struct CompareReport {
    pub(crate) comparison: Comparison,
    pub(crate) sources: [Source; 2],
}

impl CompareReport {
    /// Leads with wins, tiers and deaths. No list has more than `rows`.
    pub(crate) fn for_people(&self, rows: usize) -> Document {
        self.document(&self.comparison.highlights.list(rows), rows)
    }

    /// Has the largest moves first.
    pub(crate) fn for_programs(&self) -> Document {
        self.document(&Vec::from_iter(&self.comparison.moves), Comparison::MOST_MOVES)
    }

    fn document(&self, moves: &[&Move], rows: usize) -> Document {
        let comparison = &self.comparison;
        let lines = [self.source(0), self.source(1), self.summary()];
        Document {
            title: "Comparison".into(),
            paragraphs: lines.into_iter().chain(self.gaps()).chain(verdict([comparison])).collect(),
            tables: vec![
                tables::moves(comparison, moves),
                tables::inputs(comparison),
                tables::lone_cells(comparison, rows),
                tables::lone_metrics(comparison, rows),
            ],
            notes: self.notes(moves.len(), rows),
            ..Document::default()
        }
    }

    /// The moves that people are shown; `None` if nothing moved.
    pub(crate) fn chart(&self, rows: usize) -> Option<Chart> {
        let Comparison { highlights, moved, layout, .. } = &self.comparison;
        let cell = |moved: &Move| layout.labels(0, moved.cells[0]).collect::<Vec<_>>().join(", ");
        let changes: Vec<_> =
            highlights.list(rows).into_iter().map(|moved| change(moved, &cell(moved))).collect();
        let mut subtitle = self.summary();
        if changes.len() < *moved {
            subtitle +=
                &format!(" {} are shown, chosen from wins, tiers and deaths first.", changes.len());
        }
        if layout.headings().next().is_some() {
            let axes = layout.titles().collect::<Vec<_>>().join(", ");
            subtitle += &format!(" In brackets: {axes}.");
        }
        tornado(
            self.headline(),
            subtitle,
            format!("{} {}", self.source(0), self.source(1)),
            changes,
        )
    }

    /// Names the change, where it is a single value.
    fn headline(&self) -> String {
        if let [DifferingInput { label, values: [a, b], .. }] = &self.comparison.layout.inputs[..]
            && let ([a], [b]) = (&a[..], &b[..])
        {
            return format!("{label}, from {a} to {b}: what moves");
        }
        "What moves from A to B".into()
    }

    fn source(&self, side: usize) -> String {
        let Source { path, edition, seed, saved_by } = &self.sources[side];
        let saved = saved_by.as_ref().map(|version| format!("saved by warodds {version}"));
        let solved = self.comparison.solved[side];
        let simulated = self.comparison.battles[side].map(|(fewest, most)| {
            let from =
                if fewest < most { format!("{} to ", grouped(fewest)) } else { String::new() };
            let part = if solved { "partly " } else { "" };
            format!(
                "{part}simulated, {from}{} a cell, seed {seed}",
                counted(most, "battle", "battles")
            )
        });
        let method = simulated.or(solved.then(|| "exact odds".into()));
        let edition = edition.as_ref().map(|edition| format!("under the edition {edition}"));
        let parts: Vec<_> =
            [path.clone()].into_iter().chain(edition).chain(saved).chain(method).collect();
        format!("{}: {}.", SIDES[side], parts.join(", "))
    }

    fn summary(&self) -> String {
        let Comparison { layout, compared, moved, noise, .. } = &self.comparison;
        if layout.matched.is_empty() {
            return "No cell of A matches one of B, so no odds were compared.".into();
        }
        let moved = if *moved == 0 { "None".into() } else { grouped(*moved as u64) };
        let compared = counted(*compared as u64, "result", "results");
        let cells = counted(layout.matched.len() as u64, "matched cell", "matched cells");
        let beyond = if noise.is_some() { " by more than noise" } else { "" };
        format!("{moved} of {compared} moved{beyond}, in {cells}.")
    }

    fn gaps(&self) -> impl Iterator<Item = String> {
        let Comparison { layout, lone_metrics, .. } = &self.comparison;
        (0..SIDES.len()).filter_map(|side| {
            let counts = [
                (layout.lone_cells[side].len(), "cell", "cells"),
                (lone_metrics[side].len(), "metric", "metrics"),
            ];
            let parts: Vec<_> = (counts.into_iter().filter(|&(count, ..)| count > 0))
                .map(|(count, one, many)| counted(count as u64, one, many))
                .collect();
            let lead = format!("Only in {}, and so not compared", SIDES[side]);
            (!parts.is_empty()).then(|| format!("{lead}: {}.", parts.join(" and ")))
        })
    }

    fn notes(&self, moves: usize, rows: usize) -> Vec<String> {
        let Comparison { layout, moved, noise, lone_metrics, .. } = &self.comparison;
        let lists = [
            (moves, *moved, "moves"),
            (rows, layout.lone_cells.iter().map(Vec::len).sum(), "cells with no match"),
            (rows, lone_metrics.iter().map(|lone| lone.len()).sum(), "metrics with no match"),
        ];
        let cut_short =
            lists.into_iter().filter_map(|(listed, all, what)| cut_short(listed, all, what));
        let same = layout.inputs.is_empty().then(|| "The inputs are the same.".into());
        cut_short.chain(same).chain(noise.map(noise_note)).collect()
    }
}

/// A move as a row of a chart. `place` says where it is, and may be empty.
fn change(moved: &Move, place: &str) -> TornadoBar {
    let [a, b] = moved.estimates.map(|estimate| Percent::from(estimate).bare());
    let place = if place.is_empty() { String::new() } else { format!(" ({place})") };
    let (label, note) = (moved.metric.label() + &place, format!("{a} to {b}"));
    TornadoBar { label, points: moved.difference.into(), note }
}

fn tornado(
    title: String,
    subtitle: String,
    footnote: String,
    changes: Vec<TornadoBar>,
) -> Option<Chart> {
    let x_name = "Change from A to B (percentage points)".into();
    let plot = Tornado { x_name, baseline: String::new(), changes };
    (!plot.changes.is_empty()).then_some(Chart {
        title,
        subtitle,
        footnote,
        plot: Plot::Tornado(plot),
    })
}

/// Whether some comparisons keep within their tolerance, if they have one.
fn verdict<'a>(comparisons: impl IntoIterator<Item = &'a Comparison>) -> Option<String> {
    let comparisons = Vec::from_iter(comparisons);
    let tolerance = as_written(comparisons.first()?.tolerance?);
    let beyond: usize = comparisons.iter().map(|one| one.beyond_tolerance).sum();
    Some(match (beyond, comparisons.iter().any(|one| one.has_gaps())) {
        (0, false) => format!("Passed: no real change is beyond the tolerance of {tolerance}."),
        (0, true) => "Failed: what has no match cannot be held to a tolerance.".into(),
        (beyond, _) => {
            let results = counted(beyond as u64, "result", "results");
            format!("Failed: {results} moved beyond the tolerance of {tolerance}.")
        }
    })
}

fn cut_short(listed: usize, all: usize, what: &str) -> Option<String> {
    (listed < all)
        .then(|| format!("Listed: {} of {} {what}.", grouped(listed as u64), grouped(all as u64)))
}

fn noise_note(noise: f64) -> String {
    let noise = Points::exact(noise).to_string();
    let noise = noise.trim_start_matches('+');
    format!("A change of up to {noise} can count as noise; more battles narrow that.")
}
