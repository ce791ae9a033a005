//! A set of files that reach their folder together.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::manifest::{self, Files, Manifest, Stamp};
use super::scratch::{self, Scratch};
use super::{At, WriteError, inside};

/// Files on their way into a folder. Dropping it without [`commit`](Self::commit) discards them.
/// Threads may share it to write different files.
#[derive(Debug)]
pub(crate) struct Staging {
    dir: PathBuf,
    scratch: Scratch,
    /// A file has its stamp once it is whole.
    files: Mutex<BTreeMap<String, Option<Stamp>>>,
}

impl Staging {
    /// Creates `dir` if need be, and fails at once if it cannot be written.
    pub(crate) fn begin(dir: &Path) -> Result<Self, WriteError> {
        fs::create_dir_all(dir).at(dir)?;
        let scratch = Scratch::create(dir).at(dir)?;
        Ok(Self { dir: dir.to_owned(), scratch, files: Mutex::default() })
    }

    /// Stages a whole file. See [`create`](Self::create) for the names allowed.
    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), WriteError> {
        let mut file = self.create(name)?;
        file.stamp.append(bytes.as_ref());
        file.out.write_all(bytes.as_ref()).at(&file.target)?;
        file.finish()
    }

    /// Opens a file for streaming. `name` is relative, with `/` between its parts
    /// (`charts/odds.svg`); no part may begin with a dot, and no name may be used twice.
    pub(crate) fn create(&self, name: &str) -> Result<StagedFile<'_>, WriteError> {
        let target = self.dir.join(name);
        let path = inside(self.scratch.path(), name).at(&target)?;
        let file = create_parent(&path).and_then(|()| File::create_new(&path)).at(&target)?;
        self.files().insert(name.to_owned(), None);
        let out = BufWriter::with_capacity(1 << 16, file);
        Ok(StagedFile { staging: self, name: name.into(), target, out, stamp: Stamp::default() })
    }

    /// Puts the files in place, and removes those of `owner`'s last commit that are neither
    /// replaced now nor changed since. An owner is a command's name, such as `run`.
    pub(crate) fn commit(self, owner: &str) -> Result<(), WriteError> {
        let _turn = scratch::lock(&self.dir).at(&self.dir)?;

        // All that is likely to fail comes before the first earlier result is touched.
        let mut files = Files::new();
        for (name, stamp) in self.files().iter() {
            let stamp = stamp.ok_or_else(|| io::Error::other("it was left unfinished"));
            files.insert(name.clone(), stamp.at(&self.dir.join(name))?);
            self.make_room(name)?;
        }
        let mut manifest = Manifest::read(&self.dir);
        let stale = manifest.replace(owner, &files);
        let draft = self.scratch.path().join(manifest::FILE_NAME);
        manifest.write(&draft).at(&self.dir.join(manifest::FILE_NAME))?;

        // Removal goes first: where case is ignored, a stale name may also be a new file's.
        for (name, stamp) in stale {
            manifest::remove_if_ours(&self.dir, &name, stamp).at(&self.dir.join(&name))?;
        }
        for name in files.keys().map(String::as_str).chain([manifest::FILE_NAME]) {
            let target = self.dir.join(name);
            create_parent(&target).at(&target)?;
            fs::rename(self.scratch.path().join(name), &target).at(&target)?;
        }
        Ok(())
    }

    /// Discards the files at once, for a process that is about to end without unwinding.
    pub(crate) fn abandon(&self) {
        // Whatever resists is swept up by the next run.
        let _ = fs::remove_dir_all(self.scratch.path());
    }

    /// Fails now if a file of this name could not be put in place later.
    pub(crate) fn make_room(&self, name: &str) -> Result<(), WriteError> {
        self.try_place(name).at(&self.dir.join(name))
    }

    fn try_place(&self, name: &str) -> io::Result<()> {
        let target = inside(&self.dir, name)?;
        if target.symlink_metadata().is_ok_and(|found| found.is_dir()) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        create_parent(&target)?;
        // A subfolder has permissions of its own, and only writing to it proves them.
        target.parent().map_or(Ok(()), |folder| tempfile::tempfile_in(folder).map(drop))
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<String, Option<Stamp>>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// A buffered file of a [`Staging`], whose errors name the path that it is bound for.
#[derive(Debug)]
#[must_use = "a commit fails unless every file was finished"]
pub(crate) struct StagedFile<'a> {
    staging: &'a Staging,
    name: String,
    target: PathBuf,
    out: BufWriter<File>,
    stamp: Stamp,
}

impl StagedFile<'_> {
    /// Writes what is buffered and declares the file whole.
    pub(crate) fn finish(mut self) -> Result<(), WriteError> {
        self.out.flush().at(&self.target)?;
        self.staging.files().insert(self.name, Some(self.stamp));
        Ok(())
    }
}

impl Write for StagedFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes).at(&self.target)?;
        self.stamp.append(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(self.out.flush().at(&self.target)?)
    }
}
