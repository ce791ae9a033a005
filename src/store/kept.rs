//! Moving a user's file out of a result's way.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use crate::text::escape::visible;

/// A user's file that stood in the way of a result, and now has another name. Displays as a warning.
#[derive(Debug)]
pub(crate) struct Kept {
    was: PathBuf,
    now: PathBuf,
}

impl Kept {
    /// Renames `summary.csv` to `summary.kept.csv`, or failing that `summary.kept-2.csv`, and so on.
    pub(super) fn aside(path: &Path) -> io::Result<Self> {
        let ending = path.extension().unwrap_or_default().to_string_lossy();
        let mut now = path.with_extension(format!("kept.{ending}"));
        for number in 2.. {
            if now.symlink_metadata().is_err() {
                break;
            }
            now = path.with_extension(format!("kept-{number}.{ending}"));
        }
        fs::rename(path, &now)?;
        Ok(Self { was: path.into(), now })
    }
}

impl fmt::Display for Kept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [was, now] = [&self.was, &self.now].map(|path| path.to_string_lossy());
        let [was, now] = [visible(&was), visible(&now)];
        write!(f, "{was} was edited, or not written by warodds, so it is kept as {now}")
    }
}
