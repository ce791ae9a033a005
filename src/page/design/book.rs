//! A designer's files as the page holds them, and the scenarios that they load as.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Reporter;
use crate::analysis::Subject;
use crate::engine::{Engine, Evaluator, Method, Progress};
use crate::games::Game;
use crate::page::budget::{MAX_CELLS, Work};
use crate::page::draft::Draft;
use crate::page::message::Refusal;
use crate::page::typed::Values;
use crate::scenario::{Cell, Diagnostic, Folder, Loader, Outline, Scenario};
use crate::setting::Problem;

const MAX_FILES: usize = 200;

/// Browsers store this, so its fields are a promise.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub(in crate::page) struct Book {
    pub(super) files: Vec<BookFile>,
    /// The file of the battle in view. If there is no such battle, it is the first.
    pub(super) battle: String,
    /// The place on each of its axes of the cell in view.
    pub(super) places: Vec<usize>,
    /// The rules file that is laid over every battle of its system; empty for none.
    pub(super) edition: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct BookFile {
    pub(super) name: String,
    pub(super) text: String,
    /// What stands in its form, which wins where `text` differs.
    pub(super) typed: Option<TypedValues>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TypedValues {
    system: String,
    #[cfg_attr(test, ts(type = "Values"))]
    pub(super) values: Values,
}

pub(super) fn open(_: &Library, name: String, bytes: Vec<u8>) -> Result<BookFile, Refusal> {
    let text = Folder::text_of(&name, &bytes).map_err(|error| Refusal::in_book(&error))?;
    Ok(BookFile::new(name, text))
}

impl BookFile {
    pub(super) fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), typed: None }
    }

    /// Its text, with what was typed written into it.
    fn written(&self, work: &Work) -> Result<String, Problem> {
        let Some(TypedValues { system, values }) = &self.typed else {
            return Ok(self.text.clone());
        };
        let game = Draft { system: system.clone(), ..Draft::default() }.game()?;
        let draft = Draft::read(game, "", &self.text)?;
        Draft { values: values.clone(), ..draft }.text(work)
    }
}

/// A book whose files have been read.
pub(super) struct Library<'a> {
    /// With a `battle` that is one, if it has any, and an `edition` that is one or is empty.
    pub(super) book: Book,
    pub(super) work: &'a Work,
    pub(super) reporter: Reporter,
    pub(super) entries: Vec<Entry>,
    folder: Folder,
    evaluator: Evaluator,
}

/// One file of a [`Library`].
pub(super) struct Entry {
    pub(super) file: String,
    pub(super) text: String,
    /// Why what was typed could not be written into the text.
    pub(super) unwritten: Option<Diagnostic>,
    pub(super) outline: Result<Outline, Diagnostic>,
}

impl Entry {
    pub(super) fn is_battle(&self) -> bool {
        self.outline.as_ref().is_ok_and(|outline| outline.has_armies)
    }

    /// Its `name`, or else its stem.
    pub(super) fn title(&self) -> &str {
        let name = self.outline.as_ref().ok().and_then(|outline| outline.name.as_deref());
        name.unwrap_or_else(|| stem(&self.file))
    }

    pub(super) fn game(&self) -> Option<&'static dyn Game> {
        self.outline.as_ref().ok()?.games.first().copied()
    }

    /// Whether it may be for `game`. One that cannot be read may be, and will say so when loaded.
    fn may_be_for(&self, game: &dyn Game) -> bool {
        let is_it = |own: &&dyn Game| own.system() == game.system();
        self.outline.as_ref().map_or(true, |outline| outline.games.iter().any(is_it))
    }
}

pub(super) fn stem(file: &str) -> &str {
    file.strip_suffix(".toml").unwrap_or(file)
}

impl<'a> Library<'a> {
    pub(super) fn new(mut book: Book, work: &'a Work, reporter: Reporter) -> Result<Self, Refusal> {
        if book.files.len() > MAX_FILES {
            let problem = Problem::new(format!("a book holds at most {MAX_FILES} files"));
            return Err(problem.help("remove some, or use the command line").into());
        }
        let written: Vec<_> = book.files.iter().map(|file| file.written(work)).collect();
        let texts = book.files.iter().zip(&written).map(|(file, written)| {
            (file.name.clone(), written.as_ref().unwrap_or(&file.text).clone())
        });
        let texts = Arc::new(BTreeMap::from_iter(texts));
        let folder = Folder::Memory(texts.clone());
        let entry = |(file, written): (&BookFile, Result<_, Problem>)| Entry {
            file: file.name.clone(),
            text: texts[&file.name].clone(),
            unwritten: written.err().map(Diagnostic::from),
            outline: folder.outline(file.name.as_ref()),
        };
        let entries: Vec<_> = book.files.iter().zip(written).map(entry).collect();

        let battles = || entries.iter().filter(|entry| entry.is_battle());
        if !battles().any(|entry| entry.file == book.battle) {
            book.battle = battles().next().map(|entry| entry.file.clone()).unwrap_or_default();
            book.places.clear();
        }
        if !entries.iter().any(|entry| entry.file == book.edition && !entry.is_battle()) {
            book.edition.clear();
        }
        let engine =
            Engine { method: Method::Exact, seed: 0, instruction_set: work.instruction_set };
        let listener = reporter.clone();
        let evaluator = Evaluator::new(engine)
            .with_budget(work.budget.clone())
            .with_progress(Progress::with_listener(move |done, all| listener.progress(done, all)));
        Ok(Self { book, work, reporter, entries, folder, evaluator })
    }

    /// Another book, whose odds share this one's cache and progress.
    pub(super) fn beside(&self, book: Book) -> Result<Self, Refusal> {
        let other = Self::new(book, self.work, self.reporter.clone())?;
        Ok(Self { evaluator: self.evaluator.clone(), ..other })
    }

    pub(super) fn find(&self, file: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.file == file)
    }

    pub(super) fn entry(&self, file: &str) -> Result<&Entry, Problem> {
        self.find(file).ok_or_else(|| Problem::new(format!("the book has no file called {file}")))
    }

    /// A file, and then those that it extends.
    pub(super) fn lineage(&self, entry: &'a Entry) -> impl Iterator<Item = &Entry> {
        let parents = entry.outline.iter().flat_map(|outline| &outline.parents);
        [entry].into_iter().chain(parents.filter_map(|parent| self.find(parent.to_str()?)))
    }

    pub(super) fn battles(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.is_battle())
    }

    /// The battle in view.
    pub(super) fn battle(&self) -> Result<&Entry, Problem> {
        let none = || Problem::new("the book has no battle").help("add one, or open one");
        self.find(&self.book.battle).ok_or_else(none)
    }

    /// The edition in force, if it is for `game`.
    pub(super) fn edition_for(&self, game: Option<&dyn Game>) -> Option<&Entry> {
        self.find(&self.book.edition).filter(|it| game.is_some_and(|game| it.may_be_for(game)))
    }

    /// Loads the book's files as they are written.
    pub(super) fn plain_loader(&self) -> Loader {
        Loader::new().in_folder(self.folder.clone()).most_cells(MAX_CELLS)
    }

    /// Loads them under the edition in force, if it is for `game`.
    pub(super) fn loader(&self, game: Option<&dyn Game>) -> Loader {
        let edition = self.edition_for(game).into_iter();
        edition.fold(self.plain_loader(), |loader, edition| loader.rules(&edition.file))
    }

    /// A battle under the edition in force.
    pub(super) fn load(&self, battle: &Entry) -> Result<Scenario, Diagnostic> {
        let own = [battle].into_iter().chain(self.edition_for(battle.game()));
        let mut files = own.flat_map(|entry| self.lineage(entry));
        match files.find_map(|entry| entry.unwritten.clone()) {
            Some(fault) => Err(fault),
            None => self.loader(battle.game()).load(&battle.file),
        }
    }

    /// A battle, ready to be asked about just as a command would ask.
    pub(super) fn subject(&self, battle: &Entry) -> Result<Subject, Refusal> {
        let scenario = self.load(battle).map_err(|error| Refusal::in_book(&error))?;
        self.work.admit(&self.cell(&scenario))?;
        let (method, seed) = (Method::Battles(scenario.battles()), scenario.seed());
        let evaluator =
            self.evaluator.with_engine(Engine { method, seed, ..self.evaluator.engine() });
        Ok(Subject { file: battle.file.clone(), scenario, evaluator })
    }

    pub(super) fn subject_in_view(&self) -> Result<Subject, Refusal> {
        self.subject(self.battle()?)
    }

    /// The cell in view. Where the grid has shrunk, it is the nearest to it.
    pub(super) fn cell(&self, scenario: &Scenario) -> Cell {
        cell_at(scenario, &self.book.places)
    }

    /// A name like `stem` that no file has.
    pub(super) fn unused_name(&self, stem: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem}-{number}.toml"));
        let mut names = [format!("{stem}.toml")].into_iter().chain(numbered);
        names.find(|name| !self.has_a_file_like(name)).expect("there is no end of numbers")
    }

    /// Many disks cannot hold two files whose names differ only in case.
    pub(super) fn has_a_file_like(&self, name: &str) -> bool {
        self.entries.iter().any(|entry| entry.file.to_lowercase() == name.to_lowercase())
    }
}

pub(super) fn cell_at(scenario: &Scenario, places: &[usize]) -> Cell {
    let axes = scenario.axes().iter().zip(places.iter().chain(std::iter::repeat(&0)));
    scenario.cell(
        axes.fold(0, |index, (axis, &position)| index * axis.len() + position.min(axis.len() - 1)),
    )
}
