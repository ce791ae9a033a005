//! What to say about a key that a table does not have.

use super::place::{FILE_KEYS, Place};
use crate::setting::{Extension, Key, Kind, Problem};
use crate::text::path::{Name, Path};
use crate::text::spelling::{self, clipped, excerpt, same_word};

impl Place<'_> {
    pub(super) fn unknown(&self, typed: &str) -> Problem {
        let help = if spelling::find(typed, FILE_KEYS.into_iter()).is_some() {
            "it belongs at the top level of the file, outside any other table".into()
        } else if let Some(owners) = self.siblings_with(typed) {
            owners
        } else if let Some(meant) = self.likely_meant(typed) {
            format!("did you mean {meant}?")
        } else {
            let known: Vec<_> = self.known_names().collect();
            format!("use one of: {}{}", known.join(", "), self.how_to_declare())
        };
        let path = self.path.join(clipped(typed, 60));
        Problem::new(format!("unknown key {}", excerpt(typed))).at(path).help(help)
    }

    /// The key of this table that `typed` is a slip for, or the path at which it does belong.
    pub(super) fn likely_meant(&self, typed: &str) -> Option<String> {
        let mut homes = Vec::new();
        find_homes(self.key, &self.path, typed, &mut homes);
        // What a war cannot override would not do the same thing anywhere else.
        if homes.is_empty() && !self.is_override() {
            find_homes(self.root, &Path::default(), typed, &mut homes);
            // A line may have strayed under the wrong heading. A namesake in some other rule or
            // character is no help.
            if self.is_named_by_the_user() {
                homes.retain(|home| self.path.is_within(&home.parent().unwrap_or_default()));
            }
        }
        let shared = |home: &Path| {
            home.steps().iter().zip(self.path.steps()).take_while(|(a, b)| a == b).count()
        };
        let home =
            homes.iter().min_by_key(|home| (std::cmp::Reverse(shared(home)), home.steps().len()));
        let is_far =
            |home: &&Path| !home.is_within(&self.path) || home.steps().contains(&Key::ANY.into());
        match spelling::nearest(typed, self.known_names()) {
            Some(slip) if home.is_none_or(|home| is_far(&home)) => Some(excerpt(slip)),
            _ => home.map(|home| match home.steps() {
                [key] => format!("{key}, at the top of the file"),
                _ => home.to_string(),
            }),
        }
    }

    fn known_names(&self) -> impl Iterator<Item = &str> {
        let at_the_top = FILE_KEYS.into_iter().chain(self.axes.iter().map(|axis| &*axis.name));
        self.key.key_names().chain(at_the_top.filter(|_| self.path.steps().is_empty()))
    }

    /// Whether this is one of a table's rows or entries, such as a modifier or a helper.
    fn is_named_by_the_user(&self) -> bool {
        let table = self.path.parent().and_then(|path| self.root.at(&path));
        table.is_some_and(|table| table.new_row().or(table.entry()).is_some())
    }

    fn is_override(&self) -> bool {
        let outwards = std::iter::successors(self.path.parent(), Path::parent);
        let mut tables = outwards.filter_map(|path| self.root.at(&path));
        tables.any(|table| matches!(table.kind, Kind::Numbered { .. }))
    }

    /// Says which tables like this one have the key, as the tiers below Mortal have `rally_ob`.
    fn siblings_with(&self, typed: &str) -> Option<String> {
        let is_like = |table: &&Key| {
            let shared = table.key_names().filter(|name| self.key.child(name).is_some()).count();
            2 * shared > table.keys().len()
        };
        let has_it = |table: &&Key| table.spelled(typed).is_some();
        let siblings = self.root.at(&self.path.parent()?)?.keys().iter();
        let owners: Vec<Name> =
            siblings.filter(is_like).filter(has_it).map(|table| table.name.clone()).collect();
        let why = Some(self.key.help).filter(|help| !help.is_empty());
        let why = why.map(|help| format!(". {help}")).unwrap_or_default();
        (!owners.is_empty())
            .then(|| format!("remove it: it is a key of {} only{why}", owners.join(", ")))
    }

    fn how_to_declare(&self) -> String {
        let table = |extension: &Extension| match extension {
            Extension::KeyForEach { table, .. } => Some(format!("[rules.{table}]")),
            _ => None,
        };
        let tables: Vec<_> = self.key.extensions.iter().filter_map(table).collect();
        if tables.is_empty() {
            String::new()
        } else {
            format!("; or declare it in {}", tables.join(" or "))
        }
    }
}

/// Every path below `key`, which lies at `path`, that ends in a key spelled as `typed`.
fn find_homes(key: &Key, path: &Path, typed: &str, homes: &mut Vec<Path>) {
    for child in key.keys().iter().chain(key.entry()) {
        let is_home = key.entry().is_none() && same_word(typed, &child.name);
        if is_home || child.is_table() {
            let path = path.join(child.name.clone());
            find_homes(child, &path, typed, homes);
            homes.extend(is_home.then_some(path));
        }
    }
}
