//! The answer of `tune` as a rules file.

use std::path::{Path, PathBuf};

use super::report::{RuleChange, TuneReport};
use crate::commands::common::Failure;
use crate::setting::{Problem, ValueTable};
use crate::store::{FileKind, OutFile, WriteError};
use crate::text::escape::visible;
use crate::text::path::Quoted;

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
    extends: Option<String>,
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

    pub(super) fn write(&self, report: &TuneReport) -> Result<(), WriteError> {
        let mut lines = vec![FIRST_LINE.into(), format!("system = {}", Quoted(report.keys.system))];
        lines.extend(self.extends.iter().map(|base| format!("extends = {}", Quoted(base))));
        lines.push("\n[rules]".into());
        for RuleChange { key, value, serves } in &report.changes {
            let mut comments =
                vec![format!("{}: was {}. It serves:", key.label, key.now_in_words())];
            comments.extend(serves.iter().map(|&one| format!("- {}", report.target_in_words(one))));
            lines.push(String::new());
            lines.extend(comments.iter().map(|comment| format!("# {}", visible(comment))));
            // `castle = 2` cannot stand beside `castle.caps_numbers`, where `castle.dice = 2` can.
            let mut others = report.changes.iter().map(|other| &other.key.path);
            let has_siblings = others.any(|other| *other != key.path && other.is_within(&key.path));
            let path = if has_siblings { &key.stored_at } else { &key.path };
            let steps: Vec<_> =
                path.steps()[1..].iter().map(|step| ValueTable::toml_key(step)).collect();
            lines.push(format!("{} = {}", steps.join("."), value.to_toml()));
        }
        self.file.write((lines.join("\n") + "\n").as_bytes())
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
