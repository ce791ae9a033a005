//! Reading rows that a spreadsheet saved, whatever its delimiter, encoding and line ends.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;

use csv::{Position, StringRecord};

use super::diagnostic::{Diagnostic, Origin};
use super::file::{self, MIB};
use crate::setting::Problem;
use crate::text::words::grouped;

/// As many as a spreadsheet can hold.
const MAX_COLUMNS: usize = 16_384;
/// How far down the header may stand, under titles and empty rows.
const MAX_PREAMBLE: usize = 50;
/// A larger file has more rows than a spreadsheet can hold, so it is still as `run` wrote it.
const MAX_RESAVED: usize = 256 * MIB;

trait Input: Read + Seek + Send {}
impl<T: Read + Seek + Send> Input for T {}

/// The rows under a header. Empty rows are passed over.
pub(crate) struct Spreadsheet {
    reader: csv::Reader<Box<dyn Input>>,
    pub(crate) header: StringRecord,
    pub(crate) delimiter: u8,
}

/// Why a spreadsheet cannot be read, and the byte at which that shows.
type Fault = (Problem, u64);

impl Spreadsheet {
    /// Opens a file of any size. The header is the first of the rows with the best `score`, and a
    /// row that scores the default is none.
    pub(crate) fn open<S: Ord + Default>(
        path: &Path,
        score: impl Fn(&StringRecord) -> S,
    ) -> Result<Option<Self>, Diagnostic> {
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) if file.metadata().is_ok_and(|file| file.len() > MAX_RESAVED as u64) => {
                Self::new(Box::new(file), score)
                    .map_err(|(problem, _)| Origin::new(name, "").report(problem))
            }
            _ => {
                let bytes = file::read(path, MAX_RESAVED)?;
                Self::of(&file::decode(&name, &bytes, MAX_RESAVED, &mut Vec::new())?, score)
            }
        }
    }

    /// As [`Self::open`], for a text that is in memory.
    pub(super) fn of<S: Ord + Default>(
        text: &Origin,
        score: impl Fn(&StringRecord) -> S,
    ) -> Result<Option<Self>, Diagnostic> {
        Self::new(Box::new(Cursor::new(text.clone())), score)
            .map_err(|(problem, byte)| text.rest_of_line(byte as usize).report(problem))
    }

    fn new<S: Ord + Default>(
        mut input: Box<dyn Input>,
        score: impl Fn(&StringRecord) -> S,
    ) -> Result<Option<Self>, Fault> {
        let mut start = Vec::new();
        (&mut input).take(MIB as u64).read_to_end(&mut start).map_err(unreadable)?;
        let mut best = (S::default(), None);
        for &delimiter in b",;\t|" {
            let rows = reader(&start[..], delimiter).into_records().flatten();
            for row in rows.filter(|row| !is_empty(row)).take(MAX_PREAMBLE) {
                let score = score(&row);
                if score > best.0 {
                    best = (score, row.position().cloned().map(|position| (delimiter, position)));
                }
            }
        }
        let Some((delimiter, position)) = best.1 else { return Ok(None) };
        check_rows(&mut input, delimiter, position.byte())?;
        input.rewind().map_err(unreadable)?;
        let mut sheet =
            Self { reader: reader(input, delimiter), header: StringRecord::new(), delimiter };
        let mut header = StringRecord::new();
        sheet.seek(position).and_then(|()| sheet.read_row(&mut header)).map_err(unreadable)?;
        Ok(Some(Self { header, ..sheet }))
    }

    /// Reads the next row into `row`, which then knows its position. `false` at the end.
    pub(crate) fn read_row(&mut self, row: &mut StringRecord) -> csv::Result<bool> {
        while self.reader.read_record(row)? {
            if !is_empty(row) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Goes back, or on, to the position of a row.
    pub(crate) fn seek(&mut self, position: Position) -> csv::Result<()> {
        self.reader.seek_raw(SeekFrom::Start(position.byte()), position)
    }
}

impl std::fmt::Debug for Spreadsheet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Spreadsheet").field("header", &self.header).finish_non_exhaustive()
    }
}

fn reader<R: Read>(input: R, delimiter: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(input)
}

fn is_empty(row: &StringRecord) -> bool {
    row.iter().all(|field| field.trim().is_empty())
}

fn unreadable(error: impl std::fmt::Display) -> Fault {
    (Problem::new(format!("cannot read it: {error}")).help("save it again as CSV"), 0)
}

/// Refuses what the CSV reader would take in silence: a quote left open, which swallows the rows
/// after it, and a row of countless fields.
fn check_rows(input: &mut dyn Input, delimiter: u8, start: u64) -> Result<(), Fault> {
    #[derive(Clone, Copy)]
    enum State {
        FieldStart,
        Bare,
        Quoted,
        /// After a quote within quotes, which either ends them or is the first of a pair.
        AfterQuote,
    }
    input.seek(SeekFrom::Start(start)).map_err(unreadable)?;
    let open_quote = |byte| {
        let problem = Problem::new("this quote is never closed, so it would swallow what follows");
        Err((problem.help("end the field with a quote, or remove this one"), byte))
    };
    let (mut state, mut fields, mut spans_lines) = (State::FieldStart, 1, false);
    let (mut row_start, mut opened_at) = (start, start);
    for (at, byte) in (start..).zip(BufReader::new(input).bytes()) {
        state = match (state, byte.map_err(unreadable)?) {
            (State::Quoted, b'"') => State::AfterQuote,
            (State::Quoted, byte) => {
                spans_lines |= byte == b'\n';
                State::Quoted
            }
            (State::AfterQuote, b'"') => State::Quoted,
            (State::FieldStart, b'"') => {
                (opened_at, spans_lines) = (at, false);
                State::Quoted
            }
            (_, b'\n' | b'\r') => {
                (row_start, fields) = (at + 1, 1);
                State::FieldStart
            }
            (_, byte) if byte == delimiter => {
                fields += 1;
                State::FieldStart
            }
            (State::AfterQuote, b' ') => State::Bare,
            // What closed the quote was the one that opens a later field.
            (State::AfterQuote, _) if spans_lines => return open_quote(opened_at),
            _ => State::Bare,
        };
        if fields > MAX_COLUMNS {
            let cause =
                format!("this row is past the limit of {} columns", grouped(MAX_COLUMNS as u64));
            return Err((
                Problem::new(cause).help("remove the columns that are not used"),
                row_start,
            ));
        }
    }
    if matches!(state, State::Quoted) { open_quote(opened_at) } else { Ok(()) }
}
