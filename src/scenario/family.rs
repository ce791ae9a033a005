//! A file together with those that it extends.

use std::path::{Path as FilePath, PathBuf};

use super::diagnostic::{Diagnostic, Origin};
use super::document::Layer;
use super::{Folder, file};
use crate::setting::Problem;
use crate::text::path::Path;

const MAX_EXTENDS: usize = 16;

#[derive(Debug)]
pub(super) struct Family {
    /// The name of the file, without its folder and ending.
    pub(super) stem: String,
    /// The oldest ancestor first. Never empty.
    pub(super) documents: Vec<Layer>,
    pub(super) files: Vec<PathBuf>,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Family {
    pub(super) fn read(folder: &Folder, path: &FilePath) -> Result<Self, Diagnostic> {
        let mut family = Self::named(&path.file_stem().unwrap_or_default().to_string_lossy());
        let mut seen = Vec::new();
        let mut next = Some((path.to_path_buf(), None::<Origin>));
        while let Some((path, named_at)) = next {
            let report = |problem: Problem| match &named_at {
                Some(origin) => origin.report(problem.at(Path::of(&["extends"]))),
                None => problem.into(),
            };
            let path = folder.locate(path);
            let (bytes, identity) = folder.read(&path).map_err(report)?;
            if seen.contains(&identity) {
                let cause = format!("{} extends itself in a cycle", path.display());
                return Err(report(Problem::new(cause).help("remove one `extends`")));
            }
            if seen.len() > MAX_EXTENDS {
                let cause =
                    format!("the files extend each other past the limit of {MAX_EXTENDS} deep");
                return Err(report(Problem::new(cause).help("merge some of them")));
            }
            seen.push(identity);
            let document = family.add_parent(&path.display().to_string(), &bytes)?;
            // A file written on Windows may name its parent with backslashes.
            let beside = |parent: &str| path.with_file_name("").join(parent.replace('\\', "/"));
            next = document.extends()?.map(|(parent, origin)| (beside(parent), Some(origin)));
            family.files.push(path);
        }
        Ok(family)
    }

    /// A text in memory, which can extend nothing. `name` stands in for a file's.
    pub(super) fn parse(name: &str, text: &[u8]) -> Result<Self, Diagnostic> {
        let mut family = Self::named(name.strip_suffix(".toml").unwrap_or(name));
        family.add_parent(name, text)?.refuse_extends()?;
        Ok(family)
    }

    fn named(stem: &str) -> Self {
        Self { stem: stem.into(), documents: Vec::new(), files: Vec::new(), warnings: Vec::new() }
    }

    fn add_parent(&mut self, name: &str, bytes: &[u8]) -> Result<&Layer, Diagnostic> {
        let text = file::decode(name, bytes, file::MIB, &mut self.warnings)?;
        self.documents.insert(0, Layer::parse(text)?);
        Ok(&self.documents[0])
    }

    /// The file that was asked for.
    pub(super) fn youngest(&self) -> &Layer {
        &self.documents[self.documents.len() - 1]
    }
}
