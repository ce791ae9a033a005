//! A set of files that reach their folder together.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::error::{At, WriteError};
use super::folder::{OutFolder, create_parent, inside};
use super::kept::Kept;
use super::manifest::{Files, Stamp};
use super::scratch::Scratch;

/// Files on their way into a folder. Dropping it without [`commit`](Self::commit) discards them.
/// Threads may share it to write different files.
#[derive(Debug)]
pub(crate) struct Staging {
    folder: OutFolder,
    scratch: Scratch,
    /// A file has its stamp once it is whole.
    files: Mutex<BTreeMap<String, Option<Stamp>>>,
}

impl Staging {
    pub(crate) fn begin(folder: OutFolder) -> Result<Self, WriteError> {
        let scratch = Scratch::create(&folder.dir).at(&folder.dir)?;
        Ok(Self { folder, scratch, files: Mutex::default() })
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
        let target = self.folder.dir.join(name);
        let path = inside(self.scratch.path(), name).at(&target)?;
        let file = create_parent(&path).and_then(|()| File::create_new(&path)).at(&target)?;
        self.files().insert(name.to_owned(), None);
        let out = BufWriter::with_capacity(1 << 16, file);
        Ok(StagedFile { staging: self, name: name.into(), target, out, stamp: Stamp::default() })
    }

    /// Puts the files in place, and removes those of `owner`'s last commit that are neither
    /// replaced now nor changed since. An owner is a command's name, such as `run`.
    pub(crate) fn commit(self, owner: &str, on_kept: impl FnMut(Kept)) -> Result<(), WriteError> {
        let mut files = Files::new();
        for (name, stamp) in self.files().iter() {
            let stamp = stamp.ok_or_else(|| io::Error::other("it was left unfinished"));
            files.insert(name.clone(), stamp.at(&self.folder.dir.join(name))?);
        }
        self.folder.receive(self.scratch.path(), owner, &files, on_kept)
    }

    /// Discards the files at once, for a process that is about to end without unwinding.
    pub(crate) fn abandon(&self) {
        // Whatever resists is swept up by the next run.
        let _ = fs::remove_dir_all(self.scratch.path());
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<String, Option<Stamp>>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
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
