//! Loading a scenario: its parents, its own file, `--set`, and any cases, later ones winning.

use std::collections::HashMap;
use std::path::{Path as FilePath, PathBuf};
use std::sync::Arc;

use super::declarations::Declarations;
use super::diagnostic::{Diagnostic, Origin};
use super::document::Document;
use super::expectation::Expectation;
use super::grid::{Grid, MAX_CELLS, Sweep, Values};
use super::place::{Assignment, Place, check_entries, gather};
use super::{Scenario, cases, file};
use crate::dice::Shade;
use crate::setting::{Key, Problem, Settings, Table, Value};
use crate::text::path::Path;

const MAX_EXTENDS: usize = 16;

/// Loads scenarios, with overrides like those of the command line.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    assignments: Vec<String>,
    cases: Option<PathBuf>,
    most_cells: Option<usize>,
}

impl Loader {
    /// A loader with no overrides.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an override, `PATH=VALUE`, as `--set` does. On an axis it pins that axis.
    pub fn set(mut self, assignment: impl Into<String>) -> Self {
        self.assignments.push(assignment.into());
        self
    }

    /// Crosses the scenario with the rows of a spreadsheet, as `--cases` does.
    pub fn cases(mut self, file: impl Into<PathBuf>) -> Self {
        self.cases = Some(file.into());
        self
    }

    /// Refuses a grid of more cells than this, before any is checked.
    pub(crate) fn most_cells(self, most_cells: usize) -> Self {
        Self { most_cells: Some(most_cells), ..self }
    }

    /// Reads a scenario file and those that it extends, and checks every cell.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, or any key, value or cell is not legal.
    pub fn load(&self, path: impl AsRef<FilePath>) -> Result<Scenario, Diagnostic> {
        let stem = path.as_ref().file_stem().unwrap_or_default().to_string_lossy();
        let mut warnings = Vec::new();
        let documents = read_family(path.as_ref(), &mut warnings)?;
        self.build(&stem, documents, warnings)
    }

    /// Reads a scenario from memory. `name` stands in for the file's. `extends` is refused, so the
    /// text cannot cause any file to be read.
    ///
    /// # Errors
    ///
    /// If any key, value or cell is not legal.
    pub fn parse(&self, name: &str, text: impl AsRef<[u8]>) -> Result<Scenario, Diagnostic> {
        let mut warnings = Vec::new();
        let document =
            Document::parse(file::decode(name, text.as_ref(), file::MIB, &mut warnings)?)?;
        document.refuse_extends()?;
        self.build(name.strip_suffix(".toml").unwrap_or(name), vec![document], warnings)
    }

    /// `documents` has the oldest ancestor first, and is not empty.
    fn build(
        &self,
        stem: &str,
        documents: Vec<Document>,
        mut warnings: Vec<Diagnostic>,
    ) -> Result<Scenario, Diagnostic> {
        let origin = documents[documents.len() - 1].origin.clone();
        let overrides = self
            .assignments
            .iter()
            .map(|text| Document::assignment(text))
            .collect::<Result<Vec<_>, _>>()?;
        let game = Document::game(documents.iter().chain(&overrides), &origin)?;
        let cases = self.cases.as_ref().map(|path| cases::open(path, &mut warnings)).transpose()?;
        let mut declarations = Declarations::new(game.keys());
        documents
            .iter()
            .chain(&overrides)
            .for_each(|document| document.find_declarations(&mut declarations));
        if let Some(cases) = &cases {
            let root = Place::root(game.keys(), &Table::default());
            cases::find_declarations(&root, cases, &mut declarations);
        }
        let keys = Arc::new(declarations.into_keys()?);
        let mut draft = Draft::new(&keys, warnings);
        for document in &documents {
            draft.add(document)?;
        }
        let cases = cases
            .map(|cases| cases::read(&draft.root(), &cases, &mut draft.warnings))
            .transpose()?;
        let has_armies = draft.has_armies() || cases.is_some();
        for document in &overrides {
            draft.add_override(
                document,
                cases.iter().flat_map(|axis| &axis.columns).map(|column| &column.path),
            )?;
        }
        let Draft { settings, origins, sweeps, expectations, warnings, .. } = draft;
        let grid = Grid::new(&keys, cases, sweeps, self.most_cells.unwrap_or(MAX_CELLS))?;
        let mut scenario = Scenario {
            stem: stem.into(),
            game,
            settings,
            grid,
            expectations,
            origin,
            origins,
            warnings,
        };
        match scenario.check() {
            Ok(()) => Ok(scenario),
            Err(_) if !has_armies && !scenario.has_armies() => {
                Err(Document::no_armies(&scenario.origin))
            }
            Err(error) if !has_armies => Err(error.for_rules_file()),
            Err(error) => Err(error),
        }
    }
}

/// A file and its ancestors, the oldest first.
fn read_family(
    path: &FilePath,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Document>, Diagnostic> {
    let (mut documents, mut seen) = (Vec::new(), Vec::new());
    let mut next = Some((path.to_path_buf(), None::<Origin>));
    while let Some((path, named_at)) = next {
        let report = |problem: Problem| match &named_at {
            Some(origin) => origin.report(problem.at(Path::of(&["extends"]))),
            None => problem.into(),
        };
        let bytes = file::read(&path, file::MIB).map_err(report)?;
        let identity = path.canonicalize().unwrap_or_else(|_| path.clone());
        if seen.contains(&identity) {
            let cause = format!("{} extends itself in a cycle", path.display());
            return Err(report(Problem::new(cause).help("remove one `extends`")));
        }
        if seen.len() > MAX_EXTENDS {
            let cause = format!("the files extend each other past the limit of {MAX_EXTENDS} deep");
            return Err(report(Problem::new(cause).help("merge some of them")));
        }
        seen.push(identity);
        let document = Document::parse(file::decode(
            &path.display().to_string(),
            &bytes,
            file::MIB,
            warnings,
        )?)?;
        // A file written on Windows may name its parent with backslashes.
        let beside = |parent: &str| path.with_file_name("").join(parent.replace('\\', "/"));
        next = document.extends()?.map(|(parent, origin)| (beside(parent), Some(origin)));
        documents.insert(0, document);
    }
    Ok(documents)
}

/// A scenario while its sources are laid one over another.
struct Draft<'a> {
    keys: &'a Key,
    settings: Settings,
    origins: HashMap<Path, Origin>,
    sweeps: Vec<Sweep>,
    expectations: Vec<Expectation>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Draft<'a> {
    fn new(keys: &'a Arc<Key>, warnings: Vec<Diagnostic>) -> Self {
        let (origins, sweeps, expectations) = Default::default();
        Self {
            keys,
            settings: Settings::new(keys.clone()),
            origins,
            sweeps,
            expectations,
            warnings,
        }
    }

    fn root(&self) -> Place<'a> {
        Place::root(self.keys, self.settings.table())
    }

    fn add(&mut self, document: &Document) -> Result<(), Diagnostic> {
        let values = document.values(&self.root())?;
        self.assign(document, values)
    }

    fn assign(&mut self, document: &Document, values: Vec<Assignment>) -> Result<(), Diagnostic> {
        gather(self.keys, &values)?;
        for Assignment { path, value, origin } in values {
            self.settings.set(&path, &value);
            check_entries(self.keys, self.settings.table(), Some(path.steps()))
                .map_err(|problem| origin.report(problem))?;
            let is_table = value.as_table().is_some();
            self.origins.insert(
                if is_table { path } else { self.keys.stored_at(&path).into_owned() },
                origin,
            );
        }
        if let Some((grid, origin)) = document.part("grid") {
            for sweep in Sweep::read_all(&self.root(), grid, &origin)? {
                match self.sweeps.iter_mut().find(|known| {
                    self.keys.stored_at(&known.path) == self.keys.stored_at(&sweep.path)
                }) {
                    Some(known) => *known = sweep,
                    None => self.sweeps.push(sweep),
                }
            }
        }
        if let Some((expectations, origin)) = document.part("expect") {
            self.expectations = Expectation::read_all(&self.root(), expectations, &origin)?;
        }
        Ok(())
    }

    /// Applies one `--set`. A value for an axis pins that axis, and leaves the file's value alone.
    fn add_override<'p>(
        &mut self,
        document: &Document,
        cases: impl Iterator<Item = &'p Path> + Clone,
    ) -> Result<(), Diagnostic> {
        let mut values = document.values(&self.root())?;
        values.retain(|Assignment { path, value, origin }| {
            if matches!(value, Value::Table(_)) {
                return true;
            }
            let mut warn = |cause: String, help: String| {
                self.warnings.push(origin.report(Problem::new(cause).at(path.clone()).help(help)));
            };
            let stored = self.keys.stored_at(path);
            if let Some(sweep) =
                self.sweeps.iter_mut().find(|sweep| self.keys.stored_at(&sweep.path) == stored)
            {
                (sweep.values, sweep.origin) =
                    (Values::Listed(vec![value.clone()]), origin.clone());
                return false;
            }
            if let Some(sweep) =
                self.sweeps.iter().find(|sweep| sweep.reach(self.keys).overlaps(&stored))
            {
                warn(
                    format!("the axis {} wins wherever it gives this too", sweep.path),
                    "change the axis instead".into(),
                );
            } else if cases.clone().any(|column| self.keys.stored_at(column).overlaps(&stored)) {
                warn(
                    "this only fills the cases' empty cells".into(),
                    "remove the column to set it for all".into(),
                );
            } else if let (Some(Value::Ability(old)), Value::Whole(new)) =
                (self.settings.table().at(path), value)
                && old.shade != Shade::Black
            {
                warn(
                    format!("a bare {new} is B{new}, where the file has {old}"),
                    "give the shade as well".into(),
                );
            }
            true
        });
        self.assign(document, values)
    }

    fn has_armies(&self) -> bool {
        super::names_armies(self.settings.table(), self.sweeps.iter().map(|sweep| &sweep.path))
    }
}
