//! Where `tune` puts its edition, and how it knows one of its own again.

use std::path::{Path, PathBuf};

use crate::analysis::Report;
use crate::commands::common::answer::{Answer, OutputArgs};
use crate::commands::common::{Failure, console};
use crate::setting::Problem;
use crate::store::{FileKind, OutFile, Ownership};
use crate::text::escape::visible;

const NAME_IN_A_FOLDER: &str = "edition.toml";
const MARK: &str = "# Written by warodds tune";

const EDITION: FileKind = FileKind {
    name: "an edition that tune wrote",
    ownership: |file| match file.text.split_once('\n') {
        Some((_, rules)) if file.text == sealed(rules) => Ownership::Replaceable,
        _ if file.text.starts_with(MARK) => Ownership::Edited,
        _ => Ownership::Foreign,
    },
};

/// `rules` under a line by which any later change to them shows.
fn sealed(rules: &str) -> String {
    let checksum = crc32fast::hash(rules.as_bytes());
    format!(
        "{MARK} ({checksum:08x}). Once you edit it, tune will keep it and not replace it.\n{rules}"
    )
}

/// All that `tune` prints and writes.
pub(super) struct Output {
    answer: Answer,
    /// Where the edition will be, if anywhere.
    path: Option<PathBuf>,
    /// Absent if the edition goes into the answer's folder, together with the rest.
    file: Option<OutFile>,
}

impl Output {
    pub(super) fn claim(mut args: OutputArgs, inputs: &[PathBuf]) -> Result<Self, Failure> {
        let is_a_file = |path: &mut PathBuf| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
        };
        let file = args.out.take_if(is_a_file).map(|path| OutFile::claim(&path, EDITION, inputs));
        let file = file.transpose()?;
        let answer = args.claim("tune", inputs)?.and_marked(NAME_IN_A_FOLDER, EDITION)?;
        let in_folder = answer.folder().map(|folder| folder.join(NAME_IN_A_FOLDER));
        let path = in_folder.or(file.as_ref().map(|file| file.path().into()));
        Ok(Self { answer, path, file })
    }

    /// How the edition is to name `base`, the one that it extends.
    pub(super) fn extends(&self, base: Option<&Path>) -> Result<Option<String>, Problem> {
        let way_to = |(path, base): (&Path, &Path)| {
            let cause =
                format!("the edition cannot name {} as the one that it extends", base.display());
            way(path, base).ok_or_else(|| Problem::new(cause).help("give --rules an ordinary file"))
        };
        self.path.as_deref().zip(base).map(way_to).transpose()
    }

    pub(super) fn give(self, report: &Report) -> Result<(), Failure> {
        let rules = report.edition.as_deref().filter(|_| report.passed);
        let Some((path, edition)) = self.path.zip(rules.map(sealed)) else {
            return self.answer.give(report);
        };
        match self.file {
            Some(file) => {
                let written = file.write(edition.as_bytes(), console::warn);
                self.answer.give(report).and(written.map_err(Failure::from))?;
            }
            None => self.answer.with_file(NAME_IN_A_FOLDER, edition).give(report)?,
        }
        console::tell(format_args!("Wrote {}.", visible(&path.to_string_lossy())));
        Ok(())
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
