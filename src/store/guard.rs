//! The checks that come before any file is replaced.

use std::io;
use std::path::Path;

use super::error::{Cause, WriteError};

/// Refuses a `target` that is one of `inputs`, under any name or through any link.
pub(super) fn refuse_input(
    target: &Path,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<(), WriteError> {
    match inputs.into_iter().find(|input| is_same_file(target, input.as_ref())) {
        Some(input) => {
            Err(WriteError { path: target.into(), cause: Cause::IsInput(input.as_ref().into()) })
        }
        None => Ok(()),
    }
}

/// Only plain files are compared, since comparing opens them and opening a pipe can wait for ever.
fn is_same_file(a: &Path, b: &Path) -> bool {
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// Fails if another program, such as Excel, has the file open so that it cannot be replaced.
#[cfg(windows)]
pub(super) fn check_not_held(path: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;

    /// The access that moving or replacing a file needs.
    const DELETE: u32 = 0x0001_0000;
    const SHARING_VIOLATION: i32 = 32;
    match std::fs::File::options().access_mode(DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => {
            Err(io::Error::other("another program has it open; close it there and try again"))
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

/// Outside Windows, an open file can be replaced like any other.
#[cfg(not(windows))]
pub(super) fn check_not_held(_: &Path) -> io::Result<()> {
    Ok(())
}
