//! A folder that results go to, and what happens to the files already there.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::draft::copy_permissions;
use super::error::{At, WriteError};
use super::guard::{check_not_held, refuse_input};
use super::kept::Kept;
use super::kind::{FileKind, Ownership};
use super::manifest::{self, Files, Manifest, Stamp};
use super::path::resolve_folder;
use super::scratch;

/// A folder that a command may write to. Claim it before the work, so that a refusal wastes none.
#[derive(Clone, Debug)]
#[must_use]
pub(crate) struct OutFolder {
    pub(super) dir: PathBuf,
    inputs: Vec<PathBuf>,
    /// Files that have a mark of their own, and so are known without the manifest.
    marked: Vec<(&'static str, FileKind)>,
}

impl OutFolder {
    /// Creates `dir` if need be. Refuses if one of the files to be written, `names`, is one of
    /// `inputs`, and fails if one could not be put in place.
    pub(crate) fn claim(
        dir: &Path,
        names: impl IntoIterator<Item: AsRef<str>>,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Self, WriteError> {
        let dir = resolve_folder(dir);
        fs::create_dir_all(&dir).at(&dir)?;
        let inputs = inputs.into_iter().map(|input| input.as_ref().into()).collect();
        let folder = Self { dir, inputs, marked: Vec::new() };
        names.into_iter().try_for_each(|name| folder.check_place(name.as_ref()))?;
        Ok(folder)
    }

    /// Also claims `name`, for a file that may or may not be written this time, and that may have
    /// come here by itself. An earlier one never stays beside results that it does not belong to.
    pub(crate) fn and_marked(
        mut self,
        name: &'static str,
        kind: FileKind,
    ) -> Result<Self, WriteError> {
        self.check_place(name)?;
        self.marked.push((name, kind));
        Ok(self)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.dir
    }

    /// Moves `files` in from the folder `staged`, and removes those that `owner` wrote last time
    /// and that are neither replaced now nor changed since.
    pub(super) fn receive(
        &self,
        staged: &Path,
        owner: &str,
        files: &Files,
        mut on_kept: impl FnMut(Kept),
    ) -> Result<(), WriteError> {
        let dir = &self.dir;
        let _turn = scratch::lock(dir).at(dir)?;

        // All that is likely to fail comes before the first earlier result is touched.
        let mut manifest = Manifest::read(dir);
        let mut users_files = Vec::new();
        for (name, &new) in files {
            self.check_place(name)?;
            let target = dir.join(name);
            copy_permissions(&target, &staged.join(name));
            if self.ownership_by_mark(name) != Ownership::Replaceable
                && is_users(&target, manifest.stamp(name), new)
            {
                users_files.push(target);
            }
        }
        let mut stale = manifest.replace(owner, files);
        stale.retain(|name, stamp| self.is_removable(name, *stamp));
        let mut stale: BTreeSet<_> = stale.keys().map(String::as_str).collect();
        for &(name, _) in self.marked.iter().filter(|(name, _)| !files.contains_key(*name)) {
            match self.ownership_by_mark(name) {
                Ownership::Replaceable => drop(stale.insert(name)),
                Ownership::Edited if !stale.contains(name) => users_files.push(dir.join(name)),
                _ => {}
            }
        }
        for path in stale.iter().map(|name| dir.join(name)) {
            check_not_held(&path).at(&path)?;
        }
        manifest.write(&staged.join(manifest::FILE_NAME)).at(&dir.join(manifest::FILE_NAME))?;

        for path in users_files {
            on_kept(Kept::aside(&path).at(&path)?);
        }
        // Removal goes first: where case is ignored, a stale name may also be a new file's.
        for name in stale {
            self.remove(name).at(&dir.join(name))?;
        }
        for name in files.keys().map(String::as_str).chain([manifest::FILE_NAME]) {
            let target = dir.join(name);
            create_parent(&target)
                .and_then(|()| fs::rename(staged.join(name), &target))
                .at(&target)?;
        }
        Ok(())
    }

    fn check_place(&self, name: &str) -> Result<(), WriteError> {
        let target = self.dir.join(name);
        refuse_input(&target, &self.inputs)?;
        let check = || {
            let target = inside(&self.dir, name)?;
            if target.symlink_metadata().is_ok_and(|found| found.is_dir()) {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            check_not_held(&target)?;
            create_parent(&target)?;
            // Only writing to a folder proves its permissions.
            target.parent().map_or(Ok(()), |folder| tempfile::tempfile_in(folder).map(drop))
        };
        check().at(&target)
    }

    /// `Foreign` for anything but a plain file that is known by its mark.
    fn ownership_by_mark(&self, name: &str) -> Ownership {
        let path = self.dir.join(name);
        let is_plain = || path.symlink_metadata().is_ok_and(|found| found.is_file());
        let kind = self.marked.iter().find(|(marked, _)| *marked == name && is_plain());
        kind.and_then(|(_, kind)| kind.ownership_of(&path).ok()).unwrap_or(Ownership::Foreign)
    }

    /// Whether a recorded file is still as we wrote it, and no input.
    fn is_removable(&self, name: &str, written: Stamp) -> bool {
        inside(&self.dir, name).is_ok_and(|path| {
            Stamp::fits(&path, &[written]) && refuse_input(&path, &self.inputs).is_ok()
        })
    }

    /// Removes a file, and any folder that this empties.
    fn remove(&self, name: &str) -> io::Result<()> {
        let path = self.dir.join(name);
        fs::remove_file(&path)?;
        let mut folders = path.ancestors().skip(1).take(name.matches('/').count());
        // The first folder that will not go still holds something, and so do those above it.
        let _ = folders.try_for_each(fs::remove_dir);
        Ok(())
    }
}

/// Whether replacing `path` would lose anything: it exists, and is not empty, not as we last wrote
/// it, and not what we are about to write.
fn is_users(path: &Path, written: Option<Stamp>, new: Stamp) -> bool {
    let harmless = [Stamp::default(), written.unwrap_or(new), new];
    path.symlink_metadata().is_ok() && !Stamp::fits(path, &harmless)
}

pub(super) fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Resolves a `/`-separated name, refusing any that is hidden, could lead out of `dir`, or
/// passes through anything but real folders.
pub(super) fn inside(dir: &Path, name: &str) -> io::Result<PathBuf> {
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
