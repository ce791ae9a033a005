//! Hidden working folders, and the locks that tell a live run's from a dead run's.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::TempDir;

pub(super) const PREFIX: &str = ".warodds-staging-";
pub(super) const LOCK: &str = ".warodds-lock";

/// A hidden folder that goes when dropped, or at the next run if this one is killed.
#[derive(Debug)]
pub(super) struct Scratch {
    // Declared first so that it closes first: Windows cannot remove a folder with an open file.
    _alive: File,
    folder: TempDir,
}

impl Scratch {
    /// Clears what dead runs left in `dir`, and makes a new folder there.
    pub(super) fn create(dir: &Path) -> io::Result<Self> {
        // Without the turn, another run could find our folder before it is locked and sweep it.
        let _turn = lock(dir)?;
        for entry in fs::read_dir(dir)?.flatten().filter(is_abandoned) {
            // A leftover that we may not remove, such as another user's, is in nobody's way.
            let _ = fs::remove_dir_all(entry.path());
        }
        super::draft::remove_abandoned(dir);
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(dir)?;
        Ok(Self { _alive: lock(folder.path())?, folder })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Waits until no other run holds `dir`, and holds it until the file closes or the process ends.
pub(super) fn lock(dir: &Path) -> io::Result<File> {
    let path = dir.join(LOCK);
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other(format!("{LOCK} is not a plain file")));
    }
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    lock_if_possible(&file);
    Ok(file)
}

/// Network disks, and Linux's as Windows sees them, may have no locks, and each says so with an
/// error of its own. Nothing looks abandoned there, so it is safe to go on without.
pub(super) fn lock_if_possible(file: &File) {
    while file.lock().is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {}
}

fn is_abandoned(entry: &fs::DirEntry) -> bool {
    entry.file_name().to_string_lossy().starts_with(PREFIX)
        && entry.file_type().is_ok_and(|kind| kind.is_dir())
        && match File::options().write(true).open(entry.path().join(LOCK)) {
            Ok(file) => file.try_lock().is_ok(),
            Err(error) => error.kind() == io::ErrorKind::NotFound,
        }
}
