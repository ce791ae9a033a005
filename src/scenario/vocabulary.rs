//! The names that a scenario's sources declare, found before anything else in them is read.
//!
//! A side may switch on a modifier that only a later source declares, so all sources are searched
//! first. The search passes over faults, which the reading proper then reports.

use std::sync::Arc;

use super::diagnostic::{Diagnostic, Origin};
use super::document::Layer;
use super::{cases, named_axis};
use crate::games::Game;
use crate::setting::{Declared, Key, Problem, Raw, RawEntry};
use crate::text::path::{Name, Path};
use crate::text::spelling::{self, excerpt, same_word};

/// Every key that one scenario's sources may use.
pub(super) struct Vocabulary {
    /// The game's keys, with those that the rules declare.
    pub(super) keys: Arc<Key>,
    /// A key for each named axis, which takes one of its labels.
    pub(super) axes: Vec<Key>,
    pub(super) warnings: Vec<Diagnostic>,
    /// Each row that cannot be declared, and why.
    refused: Vec<(Path, Diagnostic)>,
}

impl Vocabulary {
    pub(super) fn of<'a>(
        game: &'static dyn Game,
        documents: impl Iterator<Item = &'a Layer> + Clone,
        cases: Option<&Origin>,
    ) -> Result<Self, Diagnostic> {
        let mut found = Declarations { game_keys: game.keys(), rows: Vec::new() };
        for document in documents.clone() {
            document.tables_of_values().for_each(|table| found.search(table, &document.origin));
        }
        if let Some(cases) = cases {
            cases::find_declarations(game.keys(), cases, &mut found);
        }
        let mut keys = game.keys().clone();
        let refusal = |(row, origin): &(Declared, Origin)| {
            keys.declare(row).err().map(|problem| (row.path(), origin.report(problem)))
        };
        let refused = found.rows.iter().filter_map(refusal).collect();
        let axes = named_axis::keys(&keys, documents)?;
        Ok(Self { keys: Arc::new(keys), axes, warnings: found.likely_slips(), refused })
    }

    /// Its own errors, then those of the reading proper that do not merely follow from them.
    pub(super) fn with_own_errors(&self, read: &[Diagnostic]) -> Vec<Diagnostic> {
        let follows = |error: &Diagnostic| {
            let last =
                error.path().and_then(|path| Path::parse(&path).ok()?.steps().last().cloned());
            self.refused.iter().any(|(row, _)| row.steps().last() == last.as_ref())
        };
        let own = self.refused.iter().map(|(_, error)| error.clone());
        let others = read.iter().flat_map(Diagnostic::all).filter(|error| !follows(error));
        own.chain(others.map(Diagnostic::alone)).collect()
    }
}

/// Past every limit on declared rows, so that a file of nothing else is refused at once.
const ENOUGH: usize = 256;

pub(super) struct Declarations {
    game_keys: &'static Key,
    /// In the order in which they are first named.
    rows: Vec<(Declared, Origin)>,
}

impl Declarations {
    /// Searches a table of a scenario's values, or of lists of them as in `[grid]`.
    pub(super) fn search(&mut self, raw: &Raw, origin: &Origin) {
        self.search_at(&Path::default(), raw, origin);
    }

    fn search_at(&mut self, path: &Path, raw: &Raw, origin: &Origin) {
        match path.steps() {
            [first, ..] if !same_word(first, "rules") => return,
            [_, table, name, rest @ ..] => {
                let label =
                    raw.as_text().filter(|_| matches!(rest, [key] if same_word(key, "label")));
                self.note(table, name, label, origin);
            }
            _ => {}
        }
        match raw {
            Raw::Table(entries) if path.steps().len() <= 3 => {
                for RawEntry { key, span, value } in entries {
                    let Ok(inner) = Path::parse(key) else { continue };
                    let path = path.steps().iter().chain(inner.steps()).cloned().collect();
                    self.search_at(&path, value, &origin.at(span));
                }
            }
            Raw::List(items) if path.steps().len() < 3 => {
                for (span, item) in items {
                    self.search_at(path, item, &origin.at(span));
                }
            }
            _ => {}
        }
    }

    fn note(&mut self, table: &str, name: &Name, label: Option<&str>, origin: &Origin) {
        let table = self.game_keys.child("rules").and_then(|rules| rules.spelled(table));
        let is_open = |table: &&Key| table.new_row().is_some() && self.rows.len() < ENOUGH;
        let Some(table) = table.filter(is_open) else { return };
        let name = table.spelled(name).map_or(name, |built_in| &built_in.name);
        let in_table = |(row, _): &&mut (Declared, _)| row.table == table.name;
        let is_named = |(row, _): &&mut (Declared, _)| same_word(name, &row.name);
        let label = label.map(Name::from);
        match self.rows.iter_mut().filter(in_table).find(is_named) {
            Some((row, _)) => row.label = label.or(row.label.take()),
            None => {
                let row = Declared { table: table.name.clone(), name: name.clone(), label };
                self.rows.push((row, origin.clone()));
            }
        }
    }

    /// Warns of each new row whose name is one letter from a built-in one.
    fn likely_slips(&self) -> Vec<Diagnostic> {
        let slip = |(row, origin): &(Declared, Origin)| {
            let table = self.game_keys.at(&row.path().parent()?)?;
            let meant = table.key_names().find(|name| spelling::is_one_slip(&row.name, name))?;
            let cause = format!("this is a new rule of your own, and leaves {meant} as it is");
            let help = format!("did you mean {}?", excerpt(meant));
            Some(origin.report(Problem::new(cause).at(row.path()).help(help)))
        };
        self.rows.iter().filter_map(slip).collect()
    }
}
