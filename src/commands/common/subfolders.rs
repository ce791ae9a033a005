//! The folders of scenarios that a command passes over, since it reads only the folder it is given.

use std::path::{Path, PathBuf};

use crate::scenario::Folder;

/// How far below a subfolder a scenario is looked for. The folder may be a whole project.
const MAX_DEPTH: usize = 3;

/// A line for each folder inside one of `paths` that holds a scenario, and is not itself named.
pub(crate) fn passed_over(paths: &[PathBuf]) -> Vec<String> {
    let named: Vec<_> = paths.iter().flat_map(|path| path.canonicalize()).collect();
    let is_named = |path: &Path| path.canonicalize().is_ok_and(|path| named.contains(&path));
    let mut folders: Vec<_> = paths.iter().flat_map(|path| entries(path)).collect();
    folders.retain(|path| {
        path.is_dir() && !is_named(path) && holds_a_scenario(path, MAX_DEPTH, &is_named)
    });
    folders.sort();
    folders.dedup();
    let line = |folder: PathBuf| {
        format!("{}: a folder of scenarios, passed over; name it to include them", folder.display())
    };
    folders.into_iter().map(line).collect()
}

/// Whether a file is one that a command would take from a folder.
pub(super) fn is_toml(path: &Path) -> bool {
    !is_hidden(path)
        && !path.is_dir()
        && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

fn holds_a_scenario(folder: &Path, depth: usize, is_named: &impl Fn(&Path) -> bool) -> bool {
    let is_a_scenario = |file: &Path| {
        file.is_file() && Folder::Disk.outline(file).is_ok_and(|outline| outline.has_armies)
    };
    entries(folder).any(|path| match path.is_dir() {
        true => depth > 0 && !is_named(&path) && holds_a_scenario(&path, depth - 1, is_named),
        false => is_toml(&path) && !is_named(&path) && is_a_scenario(&path),
    })
}

/// What a folder holds that is not hidden: nothing, if it cannot be read.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| !is_hidden(path))
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
