//! The file that `tune` writes its edition to.

use std::path::{Path, PathBuf};

use crate::commands::common::Failure;
use crate::setting::Problem;
use crate::store::{FileKind, OutFile, WriteError};

const FIRST_LINE: &str =
    "# Written by warodds tune, which may replace it as long as this line is here.";

const EDITION: FileKind = FileKind {
    name: "an edition that tune wrote",
    recognises: |start| start.starts_with(FIRST_LINE),
};

#[derive(Debug)]
pub(super) struct EditionFile {
    file: OutFile,
    /// The way from there to the edition that was tuned, if one was.
    pub(super) extends: Option<String>,
}

impl EditionFile {
    /// `base` is the file that `--rules` names.
    pub(super) fn claim(
        path: &Path,
        base: Option<&Path>,
        inputs: &[PathBuf],
    ) -> Result<Self, Failure> {
        let file = OutFile::claim(path, EDITION, inputs)?;
        let way_to = |base: &Path| {
            let cause =
                format!("the edition cannot name {} as the one that it extends", base.display());
            way(path, base).ok_or_else(|| Problem::new(cause).help("give --rules an ordinary file"))
        };
        Ok(Self { file, extends: base.map(way_to).transpose()? })
    }

    pub(super) fn write(&self, edition: &str) -> Result<(), WriteError> {
        self.file.write(format!("{FIRST_LINE}\n{edition}").as_bytes())
    }
}

/// The path of `target` as a file at `from` would write it. The folders of both must exist.
fn way(from: &Path, target: &Path) -> Option<String> {
    let folder = std::path::absolute(from).ok()?.parent()?.canonicalize().ok()?;
    let target = target.canonicalize().ok().filter(|target| target.is_file())?;
    let Some((up, rest)) = folder
        .ancestors()
        .enumerate()
        .find_map(|(up, at)| Some((up, target.strip_prefix(at).ok()?)))
    else {
        // They are on different drives.
        return target.to_str().map(String::from);
    };
    let steps = std::iter::repeat_n(Some(".."), up).chain(rest.iter().map(|step| step.to_str()));
    Some(steps.collect::<Option<Vec<_>>>()?.join("/"))
}
