//! Telling a command's own files from everybody else's.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::text::lines::with_plain_ends;

/// As much as the largest rules file.
const BYTES_READ: u64 = 1 << 20;

/// What a command writes, and so what it may write over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FileKind {
    /// Completes "it is not ...", as in `a JUnit report that warodds wrote`.
    pub(crate) name: &'static str,
    pub(crate) ownership: fn(&Existing) -> Ownership,
}

/// A file that is in the way, and is not empty.
pub(crate) struct Existing<'a> {
    pub(crate) path: &'a Path,
    /// Its first mebibyte, with no byte order mark or leading space, and lines that end in `\n`.
    pub(crate) text: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ownership {
    /// Nothing of the user's goes with it.
    Replaceable,
    /// It has our mark, but may have been changed since.
    Edited,
    Foreign,
}

impl Ownership {
    /// For a kind of file that needs no more than its mark.
    pub(crate) fn replaceable_if(has_mark: bool) -> Self {
        if has_mark { Self::Replaceable } else { Self::Foreign }
    }
}

impl FileKind {
    /// A file that is missing or empty is replaceable.
    pub(super) fn ownership_of(&self, path: &Path) -> io::Result<Ownership> {
        let mut bytes = Vec::new();
        if path.exists() {
            File::open(path)?.take(BYTES_READ).read_to_end(&mut bytes)?;
        }
        let text = with_plain_ends(&String::from_utf8_lossy(&bytes));
        Ok(match text.trim_start_matches('\u{feff}').trim_start() {
            "" => Ownership::Replaceable,
            text => (self.ownership)(&Existing { path, text }),
        })
    }
}
