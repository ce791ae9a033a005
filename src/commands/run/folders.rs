//! A folder of its own for each scenario of a batch.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::page::INDEX;
use crate::commands::common::console;
use crate::text::escape::{file_name, visible};

/// Names that differ only in case or in how an accent is encoded clash, as they do on some disks.
pub(crate) struct Folders(HashMap<PathBuf, String>);

impl Folders {
    /// A file's folder depends only on the list of files, and not on which of them can be run.
    pub(crate) fn new<'a>(files: impl Iterator<Item = &'a Path> + Clone) -> Self {
        let wanted: HashSet<_> = files.clone().map(|file| identity(&stem(file))).collect();
        let mut taken = HashSet::from([identity(INDEX)]);
        let mut name = |file: &Path| {
            let stem = stem(file);
            let mut name = stem.clone();
            for number in 2.. {
                let is_another_files = name != stem && wanted.contains(&identity(&name));
                if !is_another_files && taken.insert(identity(&name)) {
                    break;
                }
                name = format!("{stem}-{number}");
            }
            name
        };
        Self(files.map(|file| (file.into(), name(file))).collect())
    }

    /// The folder for one of the files.
    pub(crate) fn of(&self, file: &Path) -> &str {
        &self.0[file]
    }

    /// As [`Self::of`], with a warning if it is not the usual one.
    pub(crate) fn name(&self, file: &Path) -> &str {
        let name = self.of(file);
        if *name != stem(file) {
            let file = file.to_string_lossy();
            let file = visible(&file);
            console::warn(format_args!("{file}: its folder's name is taken, so it gets {name}"));
        }
        name
    }
}

fn stem(file: &Path) -> String {
    file_name(&file.file_stem().unwrap_or_default().to_string_lossy())
}

fn identity(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}
