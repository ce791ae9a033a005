//! The record of which files in a folder are ours to replace or remove.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use crc32fast::Hasher;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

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
        let mut hasher = Hasher::new_with_initial(self.crc32);
        hasher.update(more);
        *self = Self { bytes: self.bytes + more.len() as u64, crc32: hasher.finalize() };
    }

    /// Whether the file at `path` has one of `stamps`, or would have but for the CRLF line ends that
    /// Git gives a checkout on Windows.
    pub(super) fn fits(path: &Path, stamps: &[Self]) -> bool {
        let Some(found) = Self::of(path) else { return false };
        let has_grown = |stamp: &Self| (stamp.bytes + 1..=2 * stamp.bytes).contains(&found.bytes);
        stamps.contains(&found)
            || stamps.iter().any(has_grown)
                && Self::with_plain_line_ends(path).is_ok_and(|plain| stamps.contains(&plain))
    }

    fn with_plain_line_ends(path: &Path) -> io::Result<Self> {
        let (mut file, mut line) = (BufReader::new(File::open(path)?), Vec::new());
        let mut stamp = Self::default();
        while file.read_until(b'\n', &mut line)? > 0 {
            if line.ends_with(b"\r\n") {
                line.remove(line.len() - 2);
            }
            stamp.append(&line);
            line.clear();
        }
        Ok(stamp)
    }

    /// `None` for anything but a plain file that can be read. An earlier run's files can come to
    /// gigabytes, so they are read in stretches, on every thread.
    pub(super) fn of(path: &Path) -> Option<Self> {
        const STRETCH: u64 = 1 << 20;
        let bytes = path.symlink_metadata().ok().filter(fs::Metadata::is_file)?.len();
        let hash = |stretch: u64| {
            let (mut file, mut part) = (File::open(path)?, Vec::with_capacity(STRETCH as usize));
            file.seek(SeekFrom::Start(stretch * STRETCH))?;
            file.take(STRETCH).read_to_end(&mut part)?;
            let mut hasher = Hasher::new();
            hasher.update(&part);
            Ok::<_, io::Error>(hasher)
        };
        let join = |mut start: Hasher, rest: Hasher| {
            start.combine(&rest);
            Ok(start)
        };
        let whole =
            (0..bytes.div_ceil(STRETCH)).into_par_iter().map(hash).try_reduce(Hasher::new, join);
        Some(Self { bytes, crc32: whole.ok()?.finalize() })
    }
}

/// The files of each owner.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Manifest(BTreeMap<String, Files>);

impl Manifest {
    /// A missing or damaged manifest reads as empty, which can only spare files.
    pub(super) fn read(dir: &Path) -> Self {
        let path = dir.join(FILE_NAME);
        let bytes = path.is_file().then(|| fs::read(&path).ok()).flatten();
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    pub(super) fn write(&self, path: &Path) -> io::Result<()> {
        fs::write(path, serde_json::to_string_pretty(self)? + "\n")
    }

    /// How a file was last written, by any owner.
    pub(super) fn stamp(&self, name: &str) -> Option<Stamp> {
        self.0.values().find_map(|files| files.get(name)).copied()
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
