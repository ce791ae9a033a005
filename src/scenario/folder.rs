//! Where files are read from: the disk, or a folder that is held in memory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::diagnostic::Diagnostic;
use super::document::Layer;
use super::edition::Edition;
use super::family::Family;
use super::{GAMES, file};
use crate::games::Game;
use crate::setting::Problem;

#[derive(Clone, Debug, Default)]
pub(crate) enum Folder {
    #[default]
    Disk,
    /// Each text by its file's name. They lie side by side, so the folders in a path are ignored.
    Memory(Arc<BTreeMap<String, String>>),
}

/// What a file is, as far as can be told without building its cells.
#[derive(Debug)]
pub(crate) struct Outline {
    /// The one that a scenario names, or those that a rules file is for.
    pub(crate) games: Vec<&'static dyn Game>,
    pub(crate) has_armies: bool,
    /// Its own `name`.
    pub(crate) name: Option<String>,
    /// The files that it extends, the nearest first.
    pub(crate) parents: Vec<PathBuf>,
}

impl Folder {
    /// A file's bytes as the text that a folder in memory holds.
    pub(crate) fn text_of(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
        Ok(file::decode(name, bytes, file::MIB, &mut Vec::new())?.source.text.clone())
    }

    pub(crate) fn outline(&self, path: &Path) -> Result<Outline, Diagnostic> {
        let family = Family::read(self, path)?;
        let name = family.youngest().name().map(String::from);
        let (parents, named) = (family.files[1..].to_vec(), Layer::game(&family.documents)?);
        let has_armies = family.documents.iter().any(Layer::has_armies);
        let games = match named {
            Some(game) => vec![game],
            None if has_armies => Vec::new(),
            None => {
                let edition = Edition::new(family)?;
                GAMES.into_iter().filter(|&game| edition.is_for(game)).collect()
            }
        };
        Ok(Outline { games, has_armies, name, parents })
    }

    /// The path by which this folder knows a file.
    pub(super) fn locate(&self, path: PathBuf) -> PathBuf {
        match self {
            Self::Disk => path,
            Self::Memory(_) => path.file_name().unwrap_or_default().into(),
        }
    }

    /// A file's bytes, and a path that is the same however the file was reached.
    pub(super) fn read(&self, path: &Path) -> Result<(Vec<u8>, PathBuf), Problem> {
        let Self::Memory(texts) = self else {
            let bytes = file::read(path, file::MIB)?;
            return Ok((bytes, path.canonicalize().unwrap_or_else(|_| path.into())));
        };
        let text = texts.get(&*path.to_string_lossy()).ok_or_else(|| {
            Problem::new(format!("{} is not among the open files", path.display()))
                .help("open it too")
        })?;
        Ok((text.clone().into(), path.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Loader;

    const DUEL: &str = "attacker.general = { strategy = 4, will = 4 }
                        defender.general = { strategy = 4, will = 4 }";

    fn loader(files: &[(&str, &str)]) -> Loader {
        let texts = files.iter().map(|&(name, text)| (name.into(), text.into()));
        Loader::new().in_folder(Folder::Memory(Arc::new(texts.collect())))
    }

    #[test]
    fn a_file_in_memory_extends_another_wherever_it_says_that_lies() {
        let child = format!("extends = '..\\rules/table.toml'\n{DUEL}");
        let table = "system = 'clash'\nrules.tie = 'coin'";
        let files =
            [("duel.toml", &*child), ("table.toml", table), ("b.toml", "rules.refights = 0")];
        let scenario = loader(&files).rules("b.toml").load("duel.toml").unwrap();
        let rule = |path| scenario.get(&scenario.find_path(path).unwrap().0).unwrap().to_string();
        assert_eq!([rule("rules.tie"), rule("rules.refights")], ["coin", "0"]);
    }

    #[test]
    fn a_file_in_memory_never_reaches_the_disk() {
        let on_disk = concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/even-field.toml");
        let error = loader(&[("a.toml", &format!("extends = '{on_disk}'"))]).load("a.toml");
        assert_eq!(error.unwrap_err().cause(), "even-field.toml is not among the open files");
    }

    #[test]
    fn a_cycle_in_memory_is_refused() {
        let files = [("a.toml", "extends = 'b.toml'"), ("b.toml", "extends = './a.toml'")];
        let error = loader(&files).load("a.toml").unwrap_err();
        assert_eq!(error.cause(), "a.toml extends itself in a cycle");
    }
}
