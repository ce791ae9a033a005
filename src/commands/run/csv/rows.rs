//! Rows of CSV that each begin with their cell, made with no allocation for a row.

use std::io;

use csv::ByteRecord;

use crate::engine::Odds;
use crate::metric::Estimate;
use crate::text::escape::spreadsheet;

/// The headings of the fields that [`CsvRows::estimate`] writes.
pub(super) const ESTIMATE: [&str; 5] = ["probability", "low", "high", "count", "battles"];

pub(super) struct CsvRows {
    out: csv::Writer<Vec<u8>>,
    row: ByteRecord,
    /// How many fields of `row` name the cell.
    lead: usize,
}

impl CsvRows {
    pub(super) fn new() -> Self {
        Self { out: csv::Writer::from_writer(Vec::new()), row: ByteRecord::new(), lead: 0 }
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

    pub(super) fn finish(self) -> io::Result<Vec<u8>> {
        self.out.into_inner().map_err(csv::IntoInnerError::into_error)
    }

    fn field(&mut self, field: &str) -> &mut Self {
        self.row.push_field(field.as_bytes());
        self
    }
}
