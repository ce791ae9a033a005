//! Why something was not written.

use std::path::{Path, PathBuf};
use std::{error, fmt, io};

use crate::text::escape::visible;

/// A file or folder was not written. Displays the path and the cause.
#[derive(Debug)]
pub(crate) struct WriteError {
    pub(super) path: PathBuf,
    pub(super) cause: Cause,
}

#[derive(Debug)]
pub(super) enum Cause {
    /// The command reads the same file, by this name.
    IsInput(PathBuf),
    /// The file holds something other than this.
    IsNot(&'static str),
    /// Only a new file will do.
    Exists,
    Io(io::Error),
}

impl WriteError {
    /// Whether we declined, to spare a user's file. That is a slip in the command line, where any
    /// other error is the disk's.
    pub(crate) fn is_refusal(&self) -> bool {
        !matches!(self.cause, Cause::Io(_))
    }
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.display();
        let message = match &self.cause {
            Cause::IsInput(input) if *input == self.path => {
                format!("will not write over {path}: this command reads it")
            }
            Cause::IsInput(input) => {
                format!("will not write over {path}: this command reads it, as {}", input.display())
            }
            Cause::IsNot(kind) => format!("will not write over {path}: it is not {kind}"),
            Cause::Exists => format!("{path} already exists, and was left as it is"),
            Cause::Io(cause) => format!("cannot write {path}: {cause}"),
        };
        f.write_str(&visible(&message))
    }
}

impl error::Error for WriteError {}

impl From<WriteError> for io::Error {
    fn from(error: WriteError) -> Self {
        Self::other(error)
    }
}

/// Adds the path that `io::Error` leaves out.
pub(super) trait At<T> {
    fn at(self, path: &Path) -> Result<T, WriteError>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, WriteError> {
        self.map_err(|cause| WriteError { path: path.to_owned(), cause: Cause::Io(cause) })
    }
}
