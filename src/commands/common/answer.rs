//! How a designer's command gives its answer: printed in some format, and saved if asked.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use super::interrupts::Interrupts;
use super::options::FormatArg;
use super::{Failure, console};
use crate::analysis::Report;
use crate::render::chart::Chart;
use crate::render::table::{self, Document};
use crate::store::{FileKind, OutFolder, Staging};
use crate::text::escape::visible;

#[derive(Debug, Args)]
pub(crate) struct OutputArgs {
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: FormatArg,

    /// Also write the answer to this folder, as CSV and as a chart in SVG and PNG
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,

    #[command(flatten)]
    excel: Excel,
}

/// The option of every command that writes CSV.
#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct Excel {
    /// Begin CSV with a byte order mark, which Excel needs to show accented names
    ///
    /// Where Excel expects semicolons and decimal commas, do not open the file but import it:
    /// Data > From Text/CSV, with a comma as the delimiter and English (United States) as the locale.
    #[arg(long)]
    excel: bool,
}

impl Excel {
    /// What comes before the header of a CSV file.
    pub(crate) fn mark(self) -> &'static str {
        if self.excel { "\u{feff}" } else { "" }
    }
}

impl OutputArgs {
    /// Call it before the work, so that a folder that cannot be written wastes none. `command`
    /// names the files, and none of them may be one of `inputs`.
    pub(crate) fn claim(
        &self,
        command: &'static str,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Answer, Failure> {
        let names = ["csv", "svg", "png"].map(|ending| format!("{command}.{ending}"));
        let folder =
            self.out.as_ref().map(|dir| OutFolder::claim(dir, names, inputs)).transpose()?;
        Ok(Answer { command, format: self.format, excel: self.excel, folder, files: Vec::new() })
    }
}

/// An answer that has somewhere to go. Dropping it leaves any earlier files as they were.
#[derive(Debug)]
#[must_use]
pub(crate) struct Answer {
    command: &'static str,
    format: FormatArg,
    excel: Excel,
    folder: Option<OutFolder>,
    /// What goes into the folder besides the table and the chart, by name.
    files: Vec<(String, Vec<u8>)>,
}

impl Answer {
    /// Claims one more name in the folder, as [`OutFolder::and_marked`] does.
    pub(crate) fn and_marked(self, name: &'static str, kind: FileKind) -> Result<Self, Failure> {
        let folder = self.folder.map(|folder| folder.and_marked(name, kind)).transpose()?;
        Ok(Self { folder, ..self })
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(OutFolder::path)
    }

    /// Adds a file, which reaches the folder together with the others or not at all.
    pub(crate) fn with_file(mut self, name: &str, text: String) -> Self {
        self.files.push((name.into(), text.into()));
        self
    }

    /// Prints a report. With `--out` it also saves its first table and its main chart.
    /// Fails as [`Failure::Unmet`] if the report has not passed.
    pub(crate) fn give(self, report: &Report) -> Result<(), Failure> {
        let format = self.format;
        let document = report.document(format.into());
        // Neither destination is given up because the other has failed.
        let saved = self.save(&report.data, report.charts.first());
        let mark = if format == FormatArg::Csv { self.excel.mark() } else { "" };
        let printed = console::print_data(|out| {
            out.write_all(mark.as_bytes()).and_then(|()| document.write(format.into(), out))
        });
        if format == FormatArg::Csv {
            // CSV has no room for what the figures rest on, or for what they leave out.
            for line in document.paragraphs.iter().chain(&document.notes) {
                console::tell(visible(line));
            }
        }
        saved.and(printed).and(if report.passed { Ok(()) } else { Err(Failure::Unmet) })
    }

    fn save(&self, document: &Document, chart: Option<&Chart>) -> Result<(), Failure> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let mut csv = Vec::from(self.excel.mark());
        let mut files = vec![("csv", document.write(table::Format::Csv, &mut csv).map(|()| csv))];
        if let Some(chart) = chart {
            let unmade = |cause| Failure::Unwritable(format!("cannot make the chart: {cause}"));
            let chart = chart.files().map_err(unmade)?;
            warn_of_boxes(&chart.missing_letters);
            files.extend([("svg", Ok(chart.svg.into_bytes())), ("png", Ok(chart.png))]);
        }
        let named = |(ending, bytes)| (format!("{}.{ending}", self.command), bytes);
        let others = self.files.iter().cloned().map(|(name, bytes)| (name, Ok(bytes)));
        save_files(folder.clone(), self.command, files.into_iter().map(named).chain(others))
    }
}

/// Says that PNG charts cannot show some `letters`, if there are any.
pub(crate) fn warn_of_boxes(letters: &BTreeSet<char>) {
    if !letters.is_empty() {
        let some: Vec<_> = letters.iter().take(5).map(char::to_string).collect();
        console::warn(format_args!(
            "the PNG charts show boxes for letters that their font lacks, such as {}\n\
             help: use the SVG charts, which take their letters from the reader's fonts",
            some.join(" ")
        ));
    }
}

/// Puts files, by name, into a folder together. `owner` is as for [`Staging::commit`].
pub(crate) fn save_files(
    folder: OutFolder,
    owner: &str,
    files: impl IntoIterator<Item = (String, io::Result<Vec<u8>>)>,
) -> Result<(), Failure> {
    Interrupts::catch().hold(|| {
        let staging = Staging::begin(folder)?;
        for (name, bytes) in files {
            let unmade = |cause| Failure::Unwritable(format!("cannot make {name}: {cause}"));
            staging.write(&name, bytes.map_err(unmade)?)?;
        }
        Ok(staging.commit(owner, console::warn)?)
    })
}
