//! Standard output for results, and standard error for everything else. Neither ever panics.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use super::Failure;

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

/// A line about the run rather than of its results. Users' text in it must be made visible first.
pub(crate) fn tell(message: impl Display) {
    // If standard error is gone too, there is nowhere left to complain.
    let _ = writeln!(io::stderr().lock(), "{message}");
}

pub(crate) fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}
