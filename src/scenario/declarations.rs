//! Finding the rules that a scenario declares, before anything else in it is read.
//!
//! A side may switch on a modifier that only a later source declares, so all sources are searched
//! first. The search passes over faults, which the reading proper then reports.

use super::diagnostic::{Diagnostic, Origin};
use crate::setting::{Declared, Entry, Key, Raw};
use crate::text::path::{Name, Path};
use crate::text::spelling;

/// Past every limit on declared rows, so that a file of nothing else is refused at once.
const ENOUGH: usize = 256;

pub(super) struct Declarations {
    game_keys: &'static Key,
    /// In the order in which they are first named.
    rows: Vec<(Declared, Origin)>,
}

impl Declarations {
    pub(super) fn new(game_keys: &'static Key) -> Self {
        Self { game_keys, rows: Vec::new() }
    }

    /// Searches a table of a scenario's values, or of lists of them as in `[grid]`.
    pub(super) fn search(&mut self, raw: &Raw, origin: &Origin) {
        self.search_at(&Path::default(), raw, origin);
    }

    fn search_at(&mut self, path: &Path, raw: &Raw, origin: &Origin) {
        let spells = |typed: &Name, word| spelling::find(typed, [word].into_iter()).is_some();
        match path.steps() {
            [first, ..] if !spells(first, "rules") => return,
            [_, table, name, rest @ ..] => {
                let label = raw.as_text().filter(|_| matches!(rest, [key] if spells(key, "label")));
                self.note(table, name, label, origin);
            }
            _ => {}
        }
        match raw {
            Raw::Table(entries) if path.steps().len() <= 3 => {
                for Entry { key, span, value } in entries {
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
        let child = |table: &'static Key, typed: &str| {
            spelling::find(typed, table.key_names()).map(|place| &table.keys()[place])
        };
        let table = child(self.game_keys, "rules").and_then(|rules| child(rules, table));
        let is_open = |table: &&Key| table.new_row().is_some() && self.rows.len() < ENOUGH;
        let Some(table) = table.filter(is_open) else { return };
        let name = child(table, name).map_or(name, |built_in| &built_in.name);
        let in_table = |(row, _): &&mut (Declared, _)| row.table == table.name;
        let is_named = |(row, _): &&mut (Declared, _)| {
            spelling::find(name, [&*row.name].into_iter()).is_some()
        };
        let label = label.map(Name::from);
        match self.rows.iter_mut().filter(in_table).find(is_named) {
            Some((row, _)) => row.label = label.or(row.label.take()),
            None => {
                let row = Declared { table: table.name.clone(), name: name.clone(), label };
                self.rows.push((row, origin.clone()));
            }
        }
    }

    /// The game's keys, with all that were declared.
    pub(super) fn into_keys(self) -> Result<Key, Diagnostic> {
        let mut keys = self.game_keys.clone();
        for (row, origin) in self.rows {
            keys.declare(&row).map_err(|problem| origin.report(problem))?;
        }
        Ok(keys)
    }
}
