//! Standard output for results, and standard error for everything else. Neither ever panics.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};

use super::Failure;
use crate::text::escape::visible;

/// Writes results. A reader that has gone away is no failure: the exit status still tells the rest.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Unwritable(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// As [`print`], for formats such as CSV that hold users' text as it was written. A terminal is
/// shown any escape codes spelled out, so that it does not obey them.
pub(crate) fn print_data(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    if !io::stdout().is_terminal() {
        return print(write);
    }
    print(|out| {
        let mut lines = VisibleLines { out, line: Vec::new() };
        write(&mut lines)?;
        lines.end_line()
    })
}

/// Passes on whole lines, since a write may end within a character.
struct VisibleLines<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl VisibleLines<'_> {
    fn end_line(&mut self) -> io::Result<()> {
        let line = std::mem::take(&mut self.line);
        self.out.write_all(visible(&String::from_utf8_lossy(&line)).as_bytes())
    }
}

impl Write for VisibleLines<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            match byte {
                b'\n' => self.end_line().and_then(|()| self.out.write_all(b"\n"))?,
                _ => self.line.push(byte),
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A line about the run rather than of its results. Users' text in it must be made visible first.
pub(crate) fn tell(message: impl Display) {
    // If standard error is gone too, there is nowhere left to complain.
    let _ = writeln!(io::stderr().lock(), "{message}");
}

/// Says each thing once, though every scenario that shares a rules file may have it to say.
pub(crate) fn warn(message: impl Display) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let line = format!("warning: {message}");
    if SAID.lock().unwrap_or_else(PoisonError::into_inner).insert(line.clone()) {
        tell(line);
    }
}
