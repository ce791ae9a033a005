//! One file at a path that the user named.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::error::{At, Cause, WriteError};
use super::guard::{check_not_held, refuse_input};

/// What a command writes, and so what it may write over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FileKind {
    /// Completes "it is not ...", as in `a JUnit report`.
    pub(crate) name: &'static str,
    /// Whether a file that starts with this text is of the kind. It gets the first few kilobytes,
    /// less any byte order mark and leading space.
    pub(crate) recognises: fn(&str) -> bool,
}

/// A file that a command may write. Claim it before the work, so that a refusal wastes none.
#[derive(Debug)]
#[must_use]
pub(crate) struct OutFile {
    path: PathBuf,
    kind: FileKind,
}

impl OutFile {
    /// Refuses one of `inputs` or a file of another kind, and fails if `path` cannot be written.
    /// Missing folders are created.
    pub(crate) fn claim(
        path: &Path,
        kind: FileKind,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Self, WriteError> {
        refuse_input(path, inputs)?;
        let file = Self { path: path.into(), kind };
        if path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into()).at(path);
        }
        if matches!(WriteMethod::to(path), WriteMethod::Replace) {
            file.check_replaceable()?;
            draft(path, b"").at(path)?;
        }
        Ok(file)
    }

    /// Replaces the file with `bytes`, or leaves it as it was. A symbolic link is followed.
    pub(crate) fn write(&self, bytes: &[u8]) -> Result<(), WriteError> {
        let path = &self.path;
        match WriteMethod::to(path) {
            WriteMethod::Stream(mut stream) => stream.as_file_mut().write_all(bytes).at(path),
            WriteMethod::Device => fs::write(path, bytes).at(path),
            WriteMethod::Replace => {
                // The work may have taken hours since the claim.
                self.check_replaceable()?;
                let (draft, target) = draft(path, bytes).at(path)?;
                draft.persist(target).map(drop).map_err(|failed| failed.error).at(path)
            }
        }
    }

    fn check_replaceable(&self) -> Result<(), WriteError> {
        let Self { path, kind } = self;
        check_not_held(path).at(path)?;
        let mut start = Vec::new();
        if path.exists() {
            File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start)).at(path)?;
        }
        let start = String::from_utf8_lossy(&start);
        let start = start.trim_start_matches('\u{feff}').trim_start();
        if start.is_empty() || (kind.recognises)(start) {
            return Ok(());
        }
        Err(WriteError { path: path.clone(), cause: Cause::IsNot(kind.name) })
    }
}

/// How bytes get to a path.
enum WriteMethod {
    /// It is the file that standard output or error was sent to, as `/dev/stdout` may be.
    /// Replacing it would lose the rest of that output.
    Stream(Handle),
    /// A pipe or a device cannot be replaced, and has no earlier content to lose.
    Device,
    Replace,
}

impl WriteMethod {
    fn to(path: &Path) -> Self {
        if path.exists() && !path.is_file() {
            return Self::Device;
        }
        let Ok(target) = Handle::from_path(path) else { return Self::Replace };
        let mut streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
        streams.find(|stream| *stream == target).map_or(Self::Replace, Self::Stream)
    }
}

/// Creates a file whole or not at all, and never in the place of another.
pub(crate) fn write_new(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let (draft, target) = draft(path, bytes).at(path)?;
    draft.persist_noclobber(target).map(drop).map_err(|failed| failed.error).at(path)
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
