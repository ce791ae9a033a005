//! How a designer's command gives its answer: printed in some format, and saved if asked.

use std::io;
use std::path::PathBuf;

use clap::Args;

use super::options::Format;
use super::{Failure, console};
use crate::render::chart::Chart;
use crate::render::table::{self, Document};
use crate::store::Staging;
use crate::text::escape::visible;

#[derive(Debug, Args)]
pub(crate) struct Output {
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Also write the answer to this folder, as CSV and as a chart in SVG and PNG
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Output {
    /// Call it before the work, so that a folder that cannot be written wastes none.
    /// `command` names the files.
    pub(crate) fn begin(&self, command: &'static str) -> Result<Answer, Failure> {
        let staging = self.out.as_deref().map(Staging::begin).transpose()?;
        if let Some(staging) = &staging {
            for ending in ["csv", "svg", "png"] {
                staging.make_room(&format!("{command}.{ending}"))?;
            }
        }
        Ok(Answer { command, format: self.format, staging })
    }
}

/// An answer that has somewhere to go. Dropping it leaves any earlier files as they were.
#[derive(Debug)]
#[must_use]
pub(crate) struct Answer {
    command: &'static str,
    format: Format,
    staging: Option<Staging>,
}

impl Answer {
    /// Prints `document`. With `--out` it also saves the first table, and the chart if there is one.
    pub(crate) fn give(self, document: &Document, chart: Option<Chart>) -> Result<(), Failure> {
        self.give_abridged(document, document, chart)
    }

    /// As [`Self::give`], where people read `abridged` while CSV and JSON hold all of `whole`.
    pub(crate) fn give_abridged(
        self,
        abridged: &Document,
        whole: &Document,
        chart: Option<Chart>,
    ) -> Result<(), Failure> {
        let Self { command, format, staging } = self;
        let document = match format {
            Format::Text | Format::Markdown => abridged,
            Format::Csv | Format::Json => whole,
        };
        // Neither destination is given up because the other has failed.
        let saved = staging.map_or(Ok(()), |staging| save(staging, command, whole, chart));
        let printed = console::print(|out| document.write(format.into(), out));
        if format == Format::Csv {
            // CSV has no room for what the figures rest on, or for what they leave out.
            for line in document.paragraphs.iter().chain(&document.notes) {
                console::tell(visible(line));
            }
        }
        saved.and(printed)
    }
}

fn save(
    staging: Staging,
    command: &str,
    document: &Document,
    chart: Option<Chart>,
) -> Result<(), Failure> {
    let stage = |ending: &str, bytes: io::Result<Vec<u8>>| {
        let name = format!("{command}.{ending}");
        let bytes =
            bytes.map_err(|cause| Failure::Unwritable(format!("cannot make {name}: {cause}")))?;
        Ok::<_, Failure>(staging.write(&name, bytes)?)
    };
    let mut csv = Vec::new();
    stage("csv", document.write(table::Format::Csv, &mut csv).map(|()| csv))?;
    if let Some(chart) = chart {
        stage("svg", chart.svg().map(String::into_bytes))?;
        stage("png", chart.png())?;
    }
    Ok(staging.commit(command)?)
}
