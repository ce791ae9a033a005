//! A check as one bar for each expectation.

use std::cmp::Reverse;
use std::path::Path;

use super::{CheckReport, bounds, title, value};
use crate::commands::check::verdict::Verdict;
use crate::render::chart::{Bar, Bars, Chart, Colour, Estimate, Part, Plot};
use crate::text::words::{Word, heading};

impl CheckReport {
    /// Each expectation's worst cell, failures first; `None` if nothing was judged.
    pub(crate) fn chart(&self) -> Option<Chart> {
        let mut worst: Vec<_> = self
            .standings()
            .filter_map(|(file, standing)| Some((file, standing, standing.worst.first()?)))
            .collect();
        worst.sort_by_key(|(.., reading)| Reverse(reading.verdict));
        let bars = worst.into_iter().map(|(file, standing, reading)| {
            let (expectation, estimate) = (&standing.expectation, reading.estimate);
            let label = match self.files.len() {
                1 => title(expectation),
                _ => {
                    let stem = Path::new(&file.file).file_stem().unwrap_or_default();
                    format!("{}: {}", stem.display(), title(expectation))
                }
            };
            let part = Part {
                name: heading(reading.verdict.word()),
                colour: colour(reading.verdict),
                estimate: Estimate {
                    value: estimate.probability(),
                    interval: estimate.battles().map(|_| estimate.interval()),
                },
            };
            let text = format!("{}, wanted {}", value(reading), bounds(expectation));
            Bar { label, parts: vec![part], text: Some(text) }
        });
        let x_name = "Chance in the worst cell".into();
        Some(Chart {
            title: match &self.files[..] {
                [only] => format!("Balance check: {}", only.scenario.name()),
                _ => "Balance check".into(),
            },
            subtitle: self.summary(),
            footnote: self.basis()?,
            plot: Plot::Bars(Bars { x_name, bars: bars.collect() }),
        })
    }
}

fn colour(verdict: Verdict) -> Colour {
    match verdict {
        Verdict::Passed => Colour::GAIN,
        Verdict::Undecided => Colour::NEUTRAL,
        Verdict::Failed => Colour::LOSS,
    }
}
