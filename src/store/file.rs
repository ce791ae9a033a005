//! One file at a path that the user named.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::draft::Draft;
use super::error::{At, Cause, WriteError};
use super::guard::{check_not_held, refuse_input};
use super::kept::Kept;
use super::kind::{FileKind, Ownership};
use super::path::resolve_file;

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
        let file = Self { path: resolve_file(path).at(path)?, kind };
        refuse_input(&file.path, inputs)?;
        if matches!(WriteMethod::to(&file.path), WriteMethod::Replace) {
            file.check_replaceable()?;
            Draft::of(&file.path, b"").at(path)?;
        }
        Ok(file)
    }

    /// Where the bytes will go, which may be spelled otherwise than the path that was claimed.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the file with `bytes`, or leaves it as it was. A symbolic link is followed.
    pub(crate) fn write(&self, bytes: &[u8], on_kept: impl FnOnce(Kept)) -> Result<(), WriteError> {
        let path = &self.path;
        match WriteMethod::to(path) {
            WriteMethod::Stream(mut stream) => stream.as_file_mut().write_all(bytes).at(path),
            WriteMethod::Device => fs::write(path, bytes).at(path),
            WriteMethod::Replace => {
                // The work may have taken hours since the claim.
                let ownership = self.check_replaceable()?;
                let draft = Draft::of(path, bytes).at(path)?;
                if ownership == Ownership::Edited {
                    let edited = if path.is_symlink() { draft.target() } else { path };
                    on_kept(Kept::aside(edited).at(path)?);
                }
                draft.replace().at(path)
            }
        }
    }

    fn check_replaceable(&self) -> Result<Ownership, WriteError> {
        let Self { path, kind } = self;
        check_not_held(path).at(path)?;
        match kind.ownership_of(path).at(path)? {
            Ownership::Foreign => {
                Err(WriteError { path: path.clone(), cause: Cause::IsNot(kind.name) })
            }
            ownership => Ok(ownership),
        }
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
    let resolved = resolve_file(path);
    let is_taken = |path: &Path| path.symlink_metadata().is_ok();
    if is_taken(path) || resolved.as_deref().is_ok_and(is_taken) {
        return Err(WriteError { path: path.into(), cause: Cause::Exists });
    }
    let create = |path: PathBuf| -> io::Result<()> { Draft::of(&path, bytes)?.create() };
    resolved.and_then(create).at(path)
}
