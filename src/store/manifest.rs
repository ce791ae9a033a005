//! The record of which files in a folder are ours to remove.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::inside;

pub(super) const FILE_NAME: &str = ".warodds-manifest.json";

/// Files by their `/`-separated name within the folder.
pub(super) type Files = BTreeMap<String, Stamp>;

/// Tells a file as we wrote it from one that somebody has since edited or put in its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stamp {
    bytes: u64,
    crc32: u32,
}

impl Stamp {
    /// Accounts for `more` bytes at the end of the file.
    pub(super) fn append(&mut self, more: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(more);
        *self = Self { bytes: self.bytes + more.len() as u64, crc32: hasher.finalize() };
    }

    fn of(path: &Path) -> io::Result<Self> {
        let mut reader = BufReader::new(File::open(path)?);
        let mut stamp = Self::default();
        loop {
            let chunk = reader.fill_buf()?;
            if chunk.is_empty() {
                return Ok(stamp);
            }
            stamp.append(chunk);
            let length = chunk.len();
            reader.consume(length);
        }
    }
}

/// The files of each owner.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Manifest(BTreeMap<String, Files>);

impl Manifest {
    /// A missing or damaged manifest reads as empty, which can only spare files.
    pub(super) fn read(dir: &Path) -> Self {
        let path = dir.join(FILE_NAME);
        let bytes = is_plain_file(&path).then(|| fs::read(&path).ok()).flatten();
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    pub(super) fn write(&self, path: &Path) -> io::Result<()> {
        fs::write(path, serde_json::to_string_pretty(self)? + "\n")
    }

    /// Makes `files` the whole of what `owner` has, and returns what it had besides.
    pub(super) fn replace(&mut self, owner: &str, files: &Files) -> Files {
        for owned in self.0.values_mut() {
            owned.retain(|name, _| !files.contains_key(name));
        }
        let stale = self.0.insert(owner.to_owned(), files.clone()).unwrap_or_default();
        self.0.retain(|_, owned| !owned.is_empty());
        stale
    }
}

/// Removes a recorded file, and any folder that this empties, if it is still as we wrote it.
pub(super) fn remove_if_ours(dir: &Path, name: &str, stamp: Stamp) -> io::Result<()> {
    let Ok(path) = inside(dir, name) else { return Ok(()) };
    if is_plain_file(&path) && Stamp::of(&path).is_ok_and(|found| found == stamp) {
        fs::remove_file(&path)?;
        for folder in path.ancestors().skip(1).take(name.matches('/').count()) {
            if fs::remove_dir(folder).is_err() {
                break;
            }
        }
    }
    Ok(())
}

fn is_plain_file(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.is_file())
}
