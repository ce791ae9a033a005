//! Rows of CSV that each begin with their cell. A large grid has millions, nearly all numbers, so
//! what recurs is put into text once and then copied.

use std::sync::OnceLock;

use crate::engine::{Method, Odds};
use crate::metric::Estimate;
use crate::text::escape::spreadsheet;

/// The headings of the fields that [`CsvRows::estimate`] writes.
pub(super) const ESTIMATE: [&str; 5] = ["probability", "low", "high", "count", "battles"];
/// Higher counts seldom recur, and take far longer to simulate than to write.
const REMEMBERED_COUNTS: u64 = 20_000;

/// The fields of each count of a run's battles, made by the first thread that needs them.
pub(super) struct CountFields {
    battles: u64,
    by_count: Vec<OnceLock<CsvRows>>,
}

impl CountFields {
    pub(super) fn new(method: Method) -> Self {
        let battles = if let Method::Battles(battles) = method { battles } else { 0 };
        Self {
            battles,
            by_count: (0..=battles.min(REMEMBERED_COUNTS)).map(|_| OnceLock::new()).collect(),
        }
    }

    fn of(&self, estimate: Estimate) -> Option<&CsvRows> {
        let count = estimate.count().filter(|_| estimate.battles() == Some(self.battles))?;
        let fields = self.by_count.get(usize::try_from(count).ok()?)?;
        Some(fields.get_or_init(|| CsvRows::of(|fields| fields.spell_out(estimate))))
    }
}

/// Whole rows, and then any fields of the next, each followed by its comma.
#[derive(Default)]
pub(super) struct CsvRows(Vec<u8>);

impl CsvRows {
    /// Some fields, to be copied into rows.
    pub(super) fn of(write: impl FnOnce(&mut Self) -> &mut Self) -> Self {
        let mut fields = Self::default();
        write(&mut fields);
        fields
    }

    pub(super) fn cell(&mut self, odds: &Odds) -> &mut Self {
        odds.labels().iter().fold(self.whole(Some(odds.index())), |row, label| row.text(label))
    }

    pub(super) fn copy(&mut self, fields: &Self) -> &mut Self {
        self.0.extend_from_slice(&fields.0);
        self
    }

    pub(super) fn text(&mut self, text: &str) -> &mut Self {
        let text = spreadsheet(text);
        if !text.bytes().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r')) {
            return self.field(&text);
        }
        self.field(&format!("\"{}\"", text.replace('"', "\"\"")))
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

    pub(super) fn estimate(&mut self, estimate: Estimate, counts: &CountFields) -> &mut Self {
        match counts.of(estimate) {
            Some(fields) => self.copy(fields),
            None => self.spell_out(estimate),
        }
    }

    pub(super) fn end(&mut self) {
        self.0.pop();
        self.0.push(b'\n');
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.0
    }

    fn spell_out(&mut self, estimate: Estimate) -> &mut Self {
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

    fn field(&mut self, field: &str) -> &mut Self {
        self.0.extend_from_slice(field.as_bytes());
        self.0.push(b',');
        self
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::text::escape::from_spreadsheet;

    #[test]
    fn a_remembered_count_is_only_for_its_own_number_of_battles() {
        let counts = CountFields::new(Method::Battles(4));
        let mut rows = CsvRows::default();
        for (count, battles) in [(1, 4), (1, 2), (1, 4)] {
            rows.estimate(Estimate::counted(count, battles), &counts).end();
        }
        let text = String::from_utf8(rows.into_bytes()).unwrap();
        let ends: Vec<_> = text.lines().map(|row| (&row[..4], &row[row.len() - 4..])).collect();
        assert_eq!(ends, [("0.25", ",1,4"), ("0.5,", ",1,2"), ("0.25", ",1,4")]);
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn any_text_reads_back_as_it_was(text in "[\",\r\n =é#a]{0,6}") {
            let mut rows = CsvRows::default();
            rows.whole(Some(0)).text(&text).whole(Some(1)).end();
            let bytes = rows.into_bytes();
            let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]);
            let row = reader.records().next().unwrap().unwrap();
            prop_assert_eq!((row.len(), from_spreadsheet(&row[1])), (3, &*text));
        }
    }
}
