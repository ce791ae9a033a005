//! A CSV file in which each row begins with its cell, written with no allocation for a row.

use std::io::{self, Write};

use csv::ByteRecord;

use crate::commands::common::answer::Excel;
use crate::engine::Odds;
use crate::metric::Estimate;
use crate::store::{StagedFile, Staging};
use crate::text::escape::spreadsheet;

/// The headings of the fields that [`Rows::estimate`] writes.
pub(super) const ESTIMATE: [&str; 5] = ["probability", "low", "high", "count", "battles"];

pub(super) struct Rows<'a> {
    out: csv::Writer<StagedFile<'a>>,
    row: ByteRecord,
    /// How many fields of `row` name the cell.
    lead: usize,
}

impl<'a> Rows<'a> {
    /// Opens a file whose header is `cell`, the grid's `columns`, then `headings`.
    pub(super) fn create(
        folder: &'a Staging,
        name: &str,
        excel: Excel,
        columns: &[String],
        headings: impl IntoIterator<Item: AsRef<str>>,
    ) -> io::Result<Self> {
        let mut file = folder.create(name)?;
        file.write_all(excel.mark().as_bytes())?;
        let out = csv::Writer::from_writer(file);
        let mut rows = Self { out, row: ByteRecord::new(), lead: 0 };
        rows.text("cell");
        for column in columns {
            rows.text(column);
        }
        for heading in headings {
            rows.text(heading.as_ref());
        }
        rows.end()?;
        Ok(rows)
    }

    /// Makes the rows that follow this cell's.
    pub(super) fn begin_cell(&mut self, odds: &Odds) {
        self.row.clear();
        self.whole(Some(odds.index()));
        for label in odds.labels() {
            self.text(label);
        }
        self.lead = self.row.len();
    }

    pub(super) fn text(&mut self, text: &str) -> &mut Self {
        self.field(&spreadsheet(text))
    }

    pub(super) fn whole(&mut self, number: Option<impl itoa::Integer>) -> &mut Self {
        let mut digits = itoa::Buffer::new();
        self.field(number.map_or("", |number| digits.format(number)))
    }

    /// The shortest text that reads back as the same number.
    pub(super) fn number(&mut self, number: Option<f64>) -> &mut Self {
        let mut digits = ryu::Buffer::new();
        self.field(number.map_or("", |number| digits.format(number)))
    }

    pub(super) fn estimate(&mut self, estimate: Estimate) -> &mut Self {
        let mut digits = ryu::Buffer::new();
        let probability = digits.format(estimate.probability());
        self.field(probability);
        if estimate.battles().is_some() {
            let (low, high) = estimate.interval();
            self.number(Some(low)).number(Some(high));
        } else {
            self.field(probability).field(probability);
        }
        self.whole(estimate.count()).whole(estimate.battles())
    }

    /// Writes the row, and begins the next of the same cell.
    pub(super) fn end(&mut self) -> io::Result<()> {
        self.out.write_byte_record(&self.row)?;
        self.row.truncate(self.lead);
        Ok(())
    }

    pub(super) fn finish(self) -> io::Result<()> {
        Ok(self.out.into_inner().map_err(csv::IntoInnerError::into_error)?.finish()?)
    }

    fn field(&mut self, field: &str) -> &mut Self {
        self.row.push_field(field.as_bytes());
        self
    }
}
