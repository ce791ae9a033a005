//! Writes files so that a failure loses nothing.
//!
//! A [`Staging`] collects files in a hidden folder inside the destination and renames them into
//! place once all are whole. Two hidden files stay behind: a manifest of what was written, and an
//! empty file that runs lock to take turns. The promises cover a killed process and a full disk,
//! not a power cut: nothing waits for the disk to sync.

mod manifest;
mod scratch;
mod staging;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{error, fmt};

pub(crate) use staging::{StagedFile, Staging};

use super::text;

/// Replaces one file with `bytes`, or leaves it as it was. Missing folders are created, and a
/// symbolic link is followed.
pub(crate) fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    // A pipe or a device cannot be replaced, and has no earlier content to lose.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes).at(path);
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).at(path)?;
    let dir = target.parent().unwrap_or(&target);
    fs::create_dir_all(dir).at(path)?;
    // Opened by hand, because tempfile's own files are readable by their owner alone.
    let draft =
        tempfile::Builder::new().prefix(".warodds-").make_in(dir, |at| File::create_new(at));
    let mut draft = draft.at(path)?;
    draft.as_file_mut().write_all(bytes).at(path)?;
    draft.persist(&target).map(drop).map_err(|failed| failed.error).at(path)
}

/// A file or folder could not be written. Displays the path and the cause.
#[derive(Debug)]
pub(crate) struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot write {}: {}", text::visible(&self.path.to_string_lossy()), self.cause)
    }
}

impl error::Error for WriteError {}

impl From<WriteError> for io::Error {
    fn from(error: WriteError) -> Self {
        Self::new(error.cause.kind(), error)
    }
}

/// Adds the path that `io::Error` leaves out.
trait At<T> {
    fn at(self, path: &Path) -> Result<T, WriteError>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, WriteError> {
        self.map_err(|cause| WriteError { path: path.to_owned(), cause })
    }
}

/// Resolves a `/`-separated name, refusing any that is hidden, could lead out of `dir`, or
/// passes through anything but real folders.
fn inside(dir: &Path, name: &str) -> io::Result<PathBuf> {
    let mut path = dir.to_owned();
    for (depth, part) in name.split('/').enumerate() {
        if part.is_empty() || part.starts_with('.') || part.contains(['\\', ':']) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "not a plain relative name"));
        }
        if depth > 0 && path.symlink_metadata().is_ok_and(|found| !found.is_dir()) {
            let cause = "a file or link stands where its folder should be";
            return Err(io::Error::new(io::ErrorKind::NotADirectory, cause));
        }
        path.push(part);
    }
    Ok(path)
}
