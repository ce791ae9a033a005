//! Where a path leads once its missing folders have been made.
//!
//! `new/../siege.toml` names no file until `new` exists, and then names `siege.toml`. So a path is
//! resolved first, and only then guarded.

use std::io;
use std::path::{Component, Path, PathBuf, is_separator};

/// As many symbolic links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// `path` without any way into a missing folder and out again. The rest stays as it was typed.
pub(super) fn resolve_folder(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in path.components() {
        let is_missing = || resolved.file_name().is_some() && resolved.symlink_metadata().is_err();
        if part == Component::ParentDir && is_missing() {
            resolved.pop();
        } else {
            resolved.push(part);
        }
    }
    if resolved.as_os_str().is_empty() { ".".into() } else { resolved }
}

/// As [`resolve_folder`], and on through any link to a file that is not there yet.
pub(super) fn resolve_file(path: &Path) -> io::Result<PathBuf> {
    let mut resolved = resolve_folder(path);
    if resolved.is_dir() || path.to_string_lossy().ends_with(is_separator) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    for _ in 0..MAX_LINKS {
        match resolved.read_link() {
            Ok(next) if !resolved.exists() => {
                resolved = resolve_folder(&resolved.with_file_name(next));
            }
            _ => return Ok(resolved),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}
