//! The changes to a book that the engine makes, and the book as files to save.

use serde::{Deserialize, Serialize};

use super::book::{Book, BookFile, Entry, Library, stem};
use super::changes::{self, Assignment};
use super::controls::ControlRange;
use super::sweep;
use super::target::{self, TypedTarget};
use crate::page::draft::Draft;
use crate::page::edit::{self, DraftEdit};
use crate::page::message::Refusal;
use crate::scenario::{GAMES, Rewrite};
use crate::setting::{Problem, Raw};
use crate::text::path::{Path, Quoted};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(in crate::page) enum BookEdit {
    /// What a file's form asks for, such as a new name for a helper.
    Form { file: String, edit: DraftEdit },
    /// Gives a file a new name, a new text or both.
    File { file: String, name: String, text: String },
    /// Makes these values come true in the battle in view.
    Apply { changes: Vec<Assignment> },
    /// Adds these to the grid of the battle in view.
    Grid { along: Vec<ControlRange> },
    /// Changes or, with no `target`, removes the one at `index` among those of the battle in view.
    /// With no `index` it adds one.
    Target { index: Option<usize>, target: Option<Box<TypedTarget>> },
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::page) struct EditedBook {
    pub(super) book: Book,
    /// What else had to go, in words, for the user to agree to.
    dropped: Vec<String>,
}

impl EditedBook {
    pub(super) fn of(library: &Library) -> Self {
        Self { book: library.book.clone(), dropped: Vec::new() }
    }

    /// Replaces a file's text, or adds the file.
    pub(super) fn write(&mut self, name: &str, text: String) {
        let file = BookFile::new(name, text);
        match self.book.files.iter_mut().find(|file| file.name == name) {
            Some(old) => *old = file,
            None => self.book.files.push(file),
        }
    }
}

pub(super) fn make(library: &Library, edit: BookEdit) -> Result<EditedBook, Refusal> {
    match edit {
        BookEdit::Form { file, edit } => in_form(library, library.entry(&file)?, &edit),
        BookEdit::File { file, name, text } => replace(library, &file, name.trim(), text),
        BookEdit::Apply { changes } => changes::apply(library, &changes),
        BookEdit::Grid { along } => checked(library, sweep::keep(library, &along)?),
        BookEdit::Target { index, target } => target::edit(library, index, target.as_deref()),
    }
}

/// Refuses an edit after which the battle in view does not load.
fn checked(library: &Library, edited: EditedBook) -> Result<EditedBook, Refusal> {
    library.beside(edited.book.clone())?.subject_in_view()?;
    Ok(edited)
}

fn in_form(library: &Library, entry: &Entry, edit: &DraftEdit) -> Result<EditedBook, Refusal> {
    if let Some(fault) = &entry.unwritten {
        return Err(Refusal::in_book(fault));
    }
    let draft = Draft::read(entry.game().unwrap_or(GAMES[0]), "", &entry.text)?;
    let made = edit::make(&draft, edit, library.work)?;
    let mut edited = EditedBook { dropped: made.dropped, ..EditedBook::of(library) };
    edited.write(&entry.file, made.draft.text(library.work)?);
    Ok(edited)
}

fn replace(library: &Library, file: &str, name: &str, text: String) -> Result<EditedBook, Refusal> {
    let name = if name == file { name.into() } else { file_name(name)? };
    if name.to_lowercase() != file.to_lowercase() && library.has_a_file_like(&name) {
        let problem = Problem::new(format!("another file is already called {name}"));
        return Err(problem.help("give each a name of its own").into());
    }
    let mut edited = EditedBook::of(library);
    edited.write(file, text);
    if name == file {
        return Ok(edited);
    }
    for child in library.entries.iter().filter(|child| child.file != file) {
        if library.lineage(child).nth(1).is_some_and(|parent| parent.file == file) {
            edited.write(&child.file, extending(child, &name)?);
        }
    }
    let Book { files, battle, edition, .. } = &mut edited.book;
    let names = files.iter_mut().map(|file| &mut file.name).chain([battle, edition]);
    names.filter(|old| *old == file).for_each(|old| old.clone_from(&name));
    Ok(edited)
}

/// What was typed, as the name of a file that any system can save.
fn file_name(typed: &str) -> Result<String, Problem> {
    let is_forbidden = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    match stem(typed) {
        "" => Err(Problem::new("the file needs a name")),
        stem if stem.starts_with('.') || stem.contains(is_forbidden) => Err(Problem::new(
            r#"a file's name cannot start with a dot, or hold any of / \ : * ? " < > |"#,
        )),
        stem => Ok(format!("{stem}.toml")),
    }
}

fn extending(child: &Entry, parent: &str) -> Result<String, Problem> {
    let mut text = Rewrite::new(&child.text, child.game().unwrap_or(GAMES[0]).keys())?;
    let extends = Path::of(&["extends"]);
    let is_so = |(path, raw): &(Path, Raw)| *path == extends && raw.as_text() == Some(parent);
    if text.values().iter().any(is_so) {
        return Ok(child.text.clone());
    }
    text.set(&extends, &Quoted(parent).to_string());
    Ok(text.to_string())
}

/// One file or else all, with what was typed written into each. All are saved side by side, so
/// among them no `extends` names a folder.
pub(super) fn save(library: &Library, name: Option<String>) -> Result<Vec<BookFile>, Refusal> {
    let saved = |entry: &Entry| {
        let text = match (&entry.unwritten, library.lineage(entry).nth(1)) {
            (Some(fault), _) => return Err(Refusal::in_book(fault)),
            (None, Some(parent)) if name.is_none() => extending(entry, &parent.file)?,
            _ => entry.text.clone(),
        };
        Ok(BookFile::new(&entry.file, text))
    };
    match &name {
        Some(name) => Ok(vec![saved(library.entry(name)?)?]),
        None => library.entries.iter().map(saved).collect(),
    }
}
