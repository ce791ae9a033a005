//! What `index.html` lists: every run in its folder, whichever command left it there.

use std::collections::BTreeMap;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::page::{INDEX, MARK, REPORT};
use super::{Summary, run_json};
use crate::commands::common::Failure;
use crate::text::words::Word;

/// What the index says of a run. It is kept in `run.json`, for the commands that come later.
#[derive(Serialize, Deserialize)]
pub(super) struct Listing {
    file: String,
    headline: String,
    notes: Vec<String>,
    targets: Option<String>,
    verdict: Option<String>,
}

impl Listing {
    pub(super) fn of(summary: &Summary<'_>) -> Self {
        let record = summary.record;
        let game = format!("{}.", record.scenario.game().title());
        let notes = [record.varies(), record.changes(), Some(game), Some(record.basis())];
        Self {
            file: record.file_name.clone(),
            headline: summary.headline(),
            notes: notes.into_iter().flatten().collect(),
            targets: summary.targets.tally(),
            verdict: summary.targets.verdict().map(|verdict| verdict.word().into()),
        }
    }
}

/// The part of a `run.json` that the index reads.
#[derive(Serialize, Deserialize)]
struct SavedRun {
    name: String,
    version: String,
    /// Neither of these is there before 0.3.0.
    listing: Option<Listing>,
    #[serde(default)]
    warnings: Vec<String>,
}

/// A scenario that this command could not run.
#[derive(Serialize)]
pub(super) struct NotRun {
    file: String,
    cause: String,
}

impl NotRun {
    /// The index may be published, so the cause names no folder that holds one of `paths`.
    pub(super) fn new(file: String, failure: &Failure, paths: &[PathBuf]) -> Self {
        let mut cause = match failure {
            Failure::BadInput(fault) => {
                let place = [fault.line().map(|line| format!("line {line}")), fault.path()];
                place.into_iter().flatten().map(|part| part + ": ").collect::<String>()
                    + fault.cause()
            }
            _ => "its results could not be written".into(),
        };
        let folders =
            paths.iter().filter(|path| path.is_absolute()).filter_map(|path| path.parent());
        let mut folders: Vec<_> = folders.filter(|folder| folder.parent().is_some()).collect();
        folders.sort_unstable();
        for folder in folders.into_iter().rev() {
            cause = cause.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
        }
        Self { file, cause }
    }
}

/// One scenario. With both a run and a failure, the run is an earlier command's.
#[derive(Serialize)]
pub(super) struct IndexRow {
    folder: String,
    run: Option<SavedRun>,
    failure: Option<NotRun>,
}

/// Whether `out` has an index that an earlier command wrote.
pub(super) fn exists(out: &Path) -> bool {
    fs::read_to_string(out.join(INDEX)).is_ok_and(|page| page.contains(MARK))
}

/// The runs in `out` and the `failures`, each by its folder, in the order of those.
pub(super) fn rows(out: &Path, mut failures: BTreeMap<String, NotRun>) -> Vec<IndexRow> {
    let read = |entry: fs::DirEntry| {
        let (folder, path) = (entry.file_name().into_string().ok()?, entry.path());
        let is_whole = !folder.starts_with('.') && path.join(REPORT).is_file();
        let json = fs::read(is_whole.then(|| path.join(run_json::FILE_NAME))?).ok()?;
        let run = Some(serde_json::from_slice(&json).ok()?);
        Some(IndexRow { failure: failures.remove(&folder), folder, run })
    };
    let mut rows: Vec<_> =
        fs::read_dir(out).into_iter().flatten().flatten().filter_map(read).collect();
    let unrun = |(folder, failure)| IndexRow { folder, run: None, failure: Some(failure) };
    rows.extend(failures.into_iter().map(unrun));
    rows.sort_by_cached_key(|row| (row.folder.to_lowercase(), row.folder.clone()));
    rows
}
