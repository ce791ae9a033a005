//! Loading a scenario: its parents, its own file, any editions, `--set` and cases.

use std::path::{Path as FilePath, PathBuf};
use std::sync::{Arc, OnceLock};

use super::cases::{self, CasesFile};
use super::diagnostic::Diagnostic;
use super::document::Layer;
use super::edition::Edition;
use super::family::Family;
use super::grid::{Grid, MAX_CELLS};
use super::layers::Layers;
use super::vocabulary::Vocabulary;
use super::{Folder, Scenario, Sources};
use crate::games::Game;
use crate::setting::Problem;

/// Loads scenarios, with overrides like those of the command line.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    folder: Folder,
    editions: Vec<Arc<ReadOnce<Edition>>>,
    assignments: Vec<String>,
    cases: Option<Arc<ReadOnce<CasesFile>>>,
    most_cells: Option<usize>,
    /// Whether a scenario of another system than an edition's is left as it is, and not refused.
    is_for_many: bool,
}

/// A file that serves every scenario of a loader. It may be a pipe, which cannot be read twice.
#[derive(Debug)]
struct ReadOnce<T> {
    path: PathBuf,
    content: OnceLock<Result<T, Diagnostic>>,
}

impl<T> ReadOnce<T> {
    fn new(path: PathBuf) -> Arc<Self> {
        Arc::new(Self { path, content: OnceLock::new() })
    }

    fn get(&self, read: impl FnOnce(&FilePath) -> Result<T, Diagnostic>) -> Result<&T, Diagnostic> {
        self.content.get_or_init(|| read(&self.path)).as_ref().map_err(Diagnostic::clone)
    }
}

impl Loader {
    /// A loader with no overrides.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lays a rules file over the scenario, as `--rules` does: after its own file and any earlier
    /// rules, and before [`Self::set`] and the grid. Both must be of one system.
    pub fn rules(mut self, file: impl Into<PathBuf>) -> Self {
        self.editions.push(ReadOnce::new(file.into()));
        self
    }

    /// As [`Self::rules`], from memory. `name` stands in for the file's.
    pub fn rules_text(mut self, name: &str, text: impl AsRef<[u8]>) -> Self {
        let content = Family::parse(name, text.as_ref()).and_then(Edition::new).into();
        self.editions.push(Arc::new(ReadOnce { path: name.into(), content }));
        self
    }

    /// Adds an override, `PATH=VALUE`, as `--set` does. On an axis it pins that axis.
    pub fn set(mut self, assignment: impl Into<String>) -> Self {
        self.assignments.push(assignment.into());
        self
    }

    /// Crosses the scenario with the rows of a spreadsheet, as `--cases` does.
    pub fn cases(mut self, file: impl Into<PathBuf>) -> Self {
        self.cases = Some(ReadOnce::new(file.into()));
        self
    }

    /// Reads scenarios and editions from `folder`.
    pub(crate) fn in_folder(self, folder: Folder) -> Self {
        Self { folder, ..self }
    }

    /// Refuses a grid of more cells than this, before any is checked.
    pub(crate) fn most_cells(self, most_cells: usize) -> Self {
        Self { most_cells: Some(most_cells), ..self }
    }

    /// A loader for several scenarios, which leaves those of another system than an edition's as
    /// they are. It is refused if an edition has a fault, or is for none of the `files`.
    pub(crate) fn for_many<'a>(
        self,
        files: impl IntoIterator<Item = &'a FilePath>,
    ) -> Result<Self, Diagnostic> {
        let editions = self.editions()?;
        // A file that cannot be made out might fit, and will have an error of its own.
        let game = |file| match peek(file) {
            Some(family) if !family.documents.iter().any(Layer::has_armies) => None,
            Some(family) => Some(Layer::game(&family.documents).ok().flatten()),
            None => Some(None),
        };
        let games: Vec<_> =
            files.into_iter().filter(|_| !editions.is_empty()).filter_map(game).collect();
        let fits = |edition: &Edition| {
            games.iter().any(|game| game.is_none_or(|game| edition.is_for(game)))
        };
        match editions.into_iter().find(|edition| !games.is_empty() && !fits(edition)) {
            Some(edition) => Err(edition.fits_none()),
            None => Ok(Self { is_for_many: true, ..self }),
        }
    }

    /// Every file that loading these `files` would read, as far as can be told beforehand.
    pub(crate) fn sources<'a>(
        &self,
        files: impl IntoIterator<Item = &'a FilePath>,
    ) -> Vec<PathBuf> {
        let mut named: Vec<_> = files.into_iter().map(PathBuf::from).collect();
        named.extend(self.editions.iter().map(|edition| edition.path.clone()));
        let parents: Vec<_> =
            named.iter().filter_map(|file| peek(file)).flat_map(|family| family.files).collect();
        named.extend(parents.into_iter().chain(self.cases.iter().map(|cases| cases.path.clone())));
        named
    }

    /// Reads a scenario file and those that it extends, and checks every cell.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, or any key, value or cell is not legal.
    pub fn load(&self, path: impl AsRef<FilePath>) -> Result<Scenario, Diagnostic> {
        self.build(&Family::read(&self.folder, path.as_ref())?)
    }

    /// Reads a scenario from memory. `name` stands in for the file's. `extends` is refused, so the
    /// text cannot cause any file to be read.
    ///
    /// # Errors
    ///
    /// If any key, value or cell is not legal.
    pub fn parse(&self, name: &str, text: impl AsRef<[u8]>) -> Result<Scenario, Diagnostic> {
        self.build(&Family::parse(name, text.as_ref())?)
    }

    fn editions(&self) -> Result<Vec<&Edition>, Diagnostic> {
        let read = |path: &FilePath| Edition::new(Family::read(&self.folder, path)?);
        self.editions.iter().map(|edition| edition.get(read)).collect()
    }

    fn build(&self, family: &Family) -> Result<Scenario, Diagnostic> {
        let overrides =
            Diagnostic::collect(self.assignments.iter().map(|text| Layer::assignment(text)))?;
        let own = || family.documents.iter().chain(&overrides);
        let game = Layer::game(own())?.ok_or_else(|| family.youngest().no_system(own()))?;
        let (editions, unfit): (Vec<_>, Vec<_>) =
            self.editions()?.into_iter().partition(|edition| edition.is_for(game));
        if let Some(edition) = unfit.first().filter(|_| !self.is_for_many) {
            return Err(edition.fits_none());
        }
        let cases = self.cases.as_ref().map(|cases| cases.get(CasesFile::open)).transpose()?;
        let mut scenario = self.assemble(game, family, &editions, &overrides, cases)?;
        scenario.warnings.extend(unfit.iter().map(|edition| {
            let cause = format!("left as it is: {} is for {}", edition.name(), edition.system());
            family.youngest().origin.report(Problem::new(cause))
        }));
        let is_rules_file = cases.is_none() && !family.documents.iter().any(Layer::has_armies);
        match scenario.check() {
            Ok(()) => Ok(scenario),
            Err(_) if is_rules_file && !overrides.iter().any(Layer::has_armies) => {
                Err(family.youngest().no_armies())
            }
            Err(error) if is_rules_file => Err(error.for_rules_file()),
            Err(error) => Err(error),
        }
    }

    /// The scenario that the sources make, before its cells are checked.
    fn assemble(
        &self,
        game: &'static dyn Game,
        family: &Family,
        editions: &[&Edition],
        overrides: &[Layer],
        cases_file: Option<&CasesFile>,
    ) -> Result<Scenario, Diagnostic> {
        let edition_documents = || editions.iter().flat_map(|edition| &edition.family.documents);
        let documents = family.documents.iter().chain(edition_documents()).chain(overrides);
        let vocabulary = Vocabulary::of(game, documents, cases_file.map(|file| &file.text))?;
        let mut layers = Layers::new(&vocabulary);
        family.documents.iter().for_each(|document| layers.add(document));
        edition_documents().for_each(|document| layers.add_edition(document));
        let root = layers.root();
        let cases =
            cases_file.map(|file| cases::read(&root.without_axes(), file, &mut layers.warnings));
        let mut cases = cases.and_then(|read| read.map_err(|error| layers.errors.push(error)).ok());
        let mut case_overrides = Vec::new();
        for (document, text) in overrides.iter().zip(&self.assignments) {
            case_overrides
                .extend(layers.add_override(document, cases.as_mut()).then(|| text.clone()));
        }
        let expectations = layers.expectations().map_err(|error| layers.errors.push(error));
        Diagnostic::none_of(vocabulary.with_own_errors(&layers.errors))?;

        let most_cells = self.most_cells.unwrap_or(MAX_CELLS);
        let grid = Grid::new(
            &vocabulary.keys,
            cases,
            layers.sweeps,
            &layers.named_axes,
            &layers.unknowns,
            most_cells,
        )?;
        let families = || editions.iter().map(|edition| &edition.family);
        let families = || [family].into_iter().chain(families());
        let files = families().flat_map(|family| family.files.clone());
        let shared_parents = family.documents.iter().take_while(|parent| !parent.has_armies());
        let sources = Sources {
            stem: family.stem.clone(),
            files: files.chain(self.cases.iter().map(|cases| cases.path.clone())).collect(),
            own: family.youngest().origin.clone(),
            rules_files: shared_parents
                .chain(edition_documents())
                .map(|file| file.origin.clone())
                .collect(),
            editions: editions.iter().map(|edition| edition.name()).collect(),
            cases: cases_file.map(|file| file.text.clone()),
            case_overrides,
            origins: layers.origins,
        };
        let mut warnings: Vec<_> = families().flat_map(|family| family.warnings.clone()).collect();
        warnings.extend(layers.warnings);
        Ok(Scenario {
            game,
            settings: layers.settings,
            grid: Arc::new(grid),
            named_axes: layers.named_axes,
            unknowns: layers.unknowns,
            built: [].into(),
            expectations: expectations.unwrap_or_default(),
            payoff: layers.payoff,
            sources,
            warnings,
        })
    }
}

/// A file and its parents, unless they have a fault or reading them would use up a pipe.
fn peek(file: &FilePath) -> Option<Family> {
    file.is_file().then(|| Family::read(&Folder::Disk, file).ok())?
}
