//! A hidden file beside its target, which takes the target's place once it is whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub(super) const PREFIX: &str = ".warodds-draft-";

/// It goes when dropped, or at the next write to its folder if this process is killed. It is
/// locked for as long as it lives.
pub(super) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// A draft of `bytes` for the file that `path` leads to, with that file's permissions.
    pub(super) fn of(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let dir = target.parent().unwrap_or(&target);
        fs::create_dir_all(dir)?;
        remove_abandoned(dir);
        // Opened by hand, because tempfile's own files are readable by their owner alone.
        let mut file = tempfile::Builder::new().prefix(PREFIX).make_in(dir, create_locked)?;
        copy_permissions(&target, file.path());
        file.write_all(bytes)?;
        Ok(Self { file, target })
    }

    pub(super) fn target(&self) -> &Path {
        &self.target
    }

    pub(super) fn replace(self) -> io::Result<()> {
        self.file.persist(self.target).map(drop).map_err(|failed| failed.error)
    }

    /// Fails if the target exists.
    pub(super) fn create(self) -> io::Result<()> {
        self.file.persist_noclobber(self.target).map(drop).map_err(|failed| failed.error)
    }
}

fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    super::scratch::lock_if_possible(&file);
    // Another process may have taken it for abandoned before it was locked. This error has
    // tempfile try another name.
    if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
}

/// Removes the drafts in `dir` that no process holds. One that will not go is in nobody's way.
pub(super) fn remove_abandoned(dir: &Path) {
    for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Gives `new` the permissions of the file that it will replace, if there is one.
pub(super) fn copy_permissions(old: &Path, new: &Path) {
    if let Some(old) = old.metadata().ok().filter(fs::Metadata::is_file) {
        // We own `new`, so this fails only on a disk that has no permissions to keep.
        let _ = fs::set_permissions(new, old.permissions());
    }
}
