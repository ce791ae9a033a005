//! A comparison as a document and a chart, and the saved folders that it can be made from.

mod tables;

use super::comparison::{Comparison, Input, Move};
use crate::render::chart::{Change, Chart, Plot, Tornado};
use crate::render::percent::{Percent, Points, as_written};
use crate::render::table::Document;
use crate::text::words::{counted, grouped};

/// What reports call the two sides.
const SIDES: [&str; 2] = ["A", "B"];

/// A comparison, with where its two sides came from.
#[derive(Debug)]
pub(crate) struct CompareReport {
    pub(crate) comparison: Comparison,
    pub(crate) sources: [Source; 2],
}

#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) path: String,
    pub(crate) seed: u64,
    /// The release that saved it, if it is a folder.
    pub(crate) saved_by: Option<String>,
}

impl CompareReport {
    /// The report, with at most `rows` moves, and as many cells and metrics that lack a match.
    pub(crate) fn document(&self, rows: usize) -> Document {
        let comparison = &self.comparison;
        let lines = [self.source(0), self.source(1), self.summary()];
        Document {
            title: "Comparison".into(),
            paragraphs: lines.into_iter().chain(self.gaps()).chain(self.verdict()).collect(),
            tables: vec![
                tables::moves(comparison, rows),
                tables::inputs(comparison),
                tables::lone_cells(comparison, rows),
                tables::lone_metrics(comparison, rows),
            ],
            notes: self.notes(rows),
        }
    }

    /// The `rows` largest moves; `None` if nothing moved.
    pub(crate) fn chart(&self, rows: usize) -> Option<Chart> {
        let Comparison { moves, moved, layout, .. } = &self.comparison;
        let change = |moved: &Move| {
            let [a, b] = moved.estimates.map(Percent::from);
            let cell = layout.labels(0, moved.cells[0]).collect::<Vec<_>>().join(", ");
            let cell = if cell.is_empty() { cell } else { format!(" ({cell})") };
            let (label, note) = (format!("{}{cell}", moved.metric), format!("{a} to {b}"));
            Change { label, points: moved.difference.into(), note }
        };
        let changes: Vec<_> = moves.iter().take(rows).map(change).collect();
        let mut subtitle = self.summary();
        if changes.len() < *moved {
            subtitle += &format!(" The largest {} are shown.", changes.len());
        }
        if layout.headings().next().is_some() {
            let axes = layout.headings().collect::<Vec<_>>().join(", ");
            subtitle += &format!(" In brackets: {axes}.");
        }
        let x_name = "Change from A to B (percentage points)".into();
        (!changes.is_empty()).then(|| Chart {
            title: self.headline(),
            subtitle,
            footnote: format!("{} {}", self.source(0), self.source(1)),
            plot: Plot::Tornado(Tornado { x_name, baseline: String::new(), changes }),
        })
    }

    /// Names the change, where it is a single value.
    fn headline(&self) -> String {
        if let [Input { path, values: [a, b] }] = &self.comparison.layout.inputs[..]
            && let ([a], [b]) = (&a[..], &b[..])
        {
            return format!("What moves when {path} goes from {a} to {b}");
        }
        "What moves from A to B".into()
    }

    fn source(&self, side: usize) -> String {
        let Source { path, seed, saved_by } = &self.sources[side];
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
        let parts: Vec<_> = [path.clone()].into_iter().chain(saved).chain(method).collect();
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

    fn verdict(&self) -> Option<String> {
        let tolerance = as_written(self.comparison.tolerance?);
        Some(match (self.comparison.beyond_tolerance, self.comparison.has_gaps()) {
            (0, false) => format!("Passed: no real change is beyond the tolerance of {tolerance}."),
            (0, true) => "Failed: what has no match cannot be held to a tolerance.".into(),
            (beyond, _) => {
                let results = counted(beyond as u64, "result", "results");
                format!("Failed: {results} moved beyond the tolerance of {tolerance}.")
            }
        })
    }

    fn notes(&self, rows: usize) -> Vec<String> {
        let Comparison { layout, moves, moved, noise, lone_metrics, .. } = &self.comparison;
        let lists = [
            (moves.len().min(rows), *moved, "moves"),
            (rows, layout.lone_cells.iter().map(Vec::len).sum(), "cells with no match"),
            (rows, lone_metrics.iter().map(|lone| lone.len()).sum(), "metrics with no match"),
        ];
        let cut_short = lists.into_iter().filter(|(listed, all, _)| listed < all);
        let cut_short = cut_short.map(|(listed, all, what)| {
            format!(
                "The first {} of {} {what} are listed.",
                grouped(listed as u64),
                grouped(all as u64)
            )
        });
        let same = layout.inputs.is_empty().then(|| "The inputs are the same.".into());
        let noise = noise.map(|noise| {
            let noise = Points::exact(noise).to_string();
            let noise = noise.trim_start_matches('+');
            format!("A change of up to {noise} can count as noise; more battles narrow that.")
        });
        cut_short.chain(same).chain(noise).collect()
    }
}
