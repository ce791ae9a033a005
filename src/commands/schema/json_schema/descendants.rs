//! Every key below a table, with a stand-in for each name that the user chooses.

use crate::setting::{Extension, Key, Kind};

/// A key somewhere below a table.
pub(super) struct Descendant<'a> {
    pub(super) key: &'a Key,
    /// The way down, with a word in capitals for a step that the user names.
    pub(super) path: String,
    /// A regular expression for every such way.
    pub(super) pattern: String,
    pub(super) depth: usize,
    pub(super) naming: Naming,
}

/// Who names the steps of a path, from the least free to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Naming {
    Fixed,
    /// The user, in a table whose entries are all alike.
    Free,
    /// The user, by a declaration. Fixed keys of other kinds match the same pattern.
    Declared,
}

/// Every key below `table`, each before those inside it.
pub(super) fn descendants(table: &Key) -> Vec<Descendant<'_>> {
    let mut found = Vec::new();
    for child in children(table) {
        let inner: Vec<_> = descendants(child.key)
            .into_iter()
            .map(|inner| Descendant {
                key: inner.key,
                path: format!("{}.{}", child.path, inner.path),
                pattern: format!(r"{}\.{}", child.pattern, inner.pattern),
                depth: inner.depth + 1,
                naming: child.naming.max(inner.naming),
            })
            .collect();
        found.extend([child].into_iter().chain(inner));
    }
    found
}

fn children(table: &Key) -> impl Iterator<Item = Descendant<'_>> {
    let child = |key, path: &str, pattern: &str, naming| Descendant {
        key,
        path: path.into(),
        pattern: pattern.into(),
        depth: 1,
        naming,
    };
    let any = if matches!(table.kind, Kind::Numbered { .. }) { "[1-9][0-9]*" } else { ".+" };
    let fixed = table.keys().iter().map(move |key| child(key, &key.name, &key.name, Naming::Fixed));
    let free =
        table.entry().or(table.new_row()).map(|key| child(key, &key.name, any, Naming::Free));
    let declared = table.extensions.iter().filter_map(move |extension| {
        let Extension::KeyForEach { table, pattern } = extension else { return None };
        Some(child(pattern, &table.trim_end_matches('s').to_uppercase(), any, Naming::Declared))
    });
    fixed.chain(free).chain(declared)
}
