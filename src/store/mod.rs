//! Writes files so that a failure loses nothing.
//!
//! A [`Staging`] collects files in a hidden folder inside the destination and renames them into
//! place once all are whole. Two hidden files stay behind: a manifest of what was written, and an
//! empty file that runs lock to take turns. The promises cover a killed process and a full disk,
//! not a power cut: nothing waits for the disk to sync.

mod manifest;
mod run_file;
pub(crate) mod saved;
mod scratch;
mod staging;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{error, fmt};

use tempfile::NamedTempFile;

use crate::text::escape;
pub(crate) use staging::{StagedFile, Staging};

/// Replaces one file with `bytes`, or leaves it as it was. Missing folders are created, and a
/// symbolic link is followed.
pub(crate) fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    if is_special(path) {
        return fs::write(path, bytes).at(path);
    }
    let (draft, target) = draft(path, bytes).at(path)?;
    draft.persist(target).map(drop).map_err(|failed| failed.error).at(path)
}

/// Creates a file whole or not at all, and never in the place of another.
pub(crate) fn write_new(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let (draft, target) = draft(path, bytes).at(path)?;
    draft.persist_noclobber(target).map(drop).map_err(|failed| failed.error).at(path)
}

/// Fails now if [`write_atomic`] is bound to fail later. It creates missing folders.
pub(crate) fn check_writable(path: &Path) -> Result<(), WriteError> {
    match is_special(path) {
        true if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        true => Ok(()),
        false => draft(path, b"").map(drop),
    }
    .at(path)
}

/// A pipe or a device cannot be replaced, and has no earlier content to lose.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file())
}

/// A temporary file of `bytes`, and the place beside it that `path` leads to.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<(NamedTempFile, PathBuf)> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let dir = target.parent().unwrap_or(&target);
    fs::create_dir_all(dir)?;
    // Opened by hand, because tempfile's own files are readable by their owner alone.
    let mut draft =
        tempfile::Builder::new().prefix(".warodds-").make_in(dir, |at| File::create_new(at))?;
    draft.as_file_mut().write_all(bytes)?;
    Ok((draft, target))
}

/// A file or folder could not be written. Displays the path and the cause.
#[derive(Debug)]
pub(crate) struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot write {}: {}", escape::visible(&self.path.to_string_lossy()), self.cause)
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
