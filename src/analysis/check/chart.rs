//! A check as each target's value against its bounds.

use std::cmp::Reverse;
use std::path::Path;

use super::{Check, Checked};
use crate::engine::targets::{Standing, Verdict};
use crate::render::chart::{Bounded, Bounds, Chart, Colour, Mark, Plot};
use crate::render::target::{bounds, label, value};
use crate::text::words::{Word, heading};

impl Check {
    /// Failures first; `None` if nothing was judged.
    pub(crate) fn chart(&self) -> Option<Chart> {
        let mut standings: Vec<_> = self.standings().collect();
        standings.sort_by_key(|(_, standing)| Reverse(standing.verdict()));
        let rows = standings.into_iter().map(|(file, standing)| self.chart_row(file, standing));
        Some(Chart {
            title: match &self.files[..] {
                [only] => format!("Balance check: {}", only.subject.scenario.name()),
                _ => "Balance check".into(),
            },
            subtitle: self.summary(),
            footnote: self.method()?,
            plot: Plot::Bounds(Bounds { rows: rows.collect() }),
        })
    }

    /// One target's bounds, and a mark for its mean or its worst cell.
    pub(crate) fn chart_row(&self, file: &Checked, standing: &Standing) -> Bounded {
        let (expectation, worst) = (&standing.expectation, standing.worst());
        let mark = Mark {
            name: heading(worst.verdict.word()),
            colour: match worst.verdict {
                Verdict::Passed => Colour::GAIN,
                Verdict::Undecided => Colour::category(1),
                Verdict::Failed => Colour::LOSS,
            },
            value: worst.measurement.value,
            interval: worst.measurement.likely,
        };
        let figures = vec![bounds(expectation), value(expectation, worst.measurement)];
        Bounded {
            label: self.label(file, standing),
            range: expectation.range(),
            mark,
            before: None,
            figures,
        }
    }

    /// A target in words. Among several files, one that has no name says which it is from.
    pub(crate) fn label(&self, file: &Checked, Standing { expectation, .. }: &Standing) -> String {
        let label = label(&file.subject.scenario, expectation);
        if self.files.len() == 1 || expectation.name.is_some() {
            return label;
        }
        format!(
            "{label} ({})",
            Path::new(&file.subject.file).file_stem().unwrap_or_default().display()
        )
    }
}
