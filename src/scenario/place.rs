//! Following what the user typed down a game's keys.

use super::diagnostic::{Diagnostic, Origin};
use super::syntax::check_depth;
use crate::setting::{Entry, Key, Kind, Problem, Raw, Table, Value, number};
use crate::text::path::{Name, Path};
use crate::text::spelling::{self, excerpt};

/// The keys of a file that are not values of a game.
pub(super) const FILE_KEYS: [&str; 4] = ["system", "extends", "grid", "expect"];

/// A key, and the path in its fixed spelling that leads to it.
#[derive(Clone)]
pub(super) struct Place<'a> {
    pub(super) root: &'a Key,
    /// What earlier sources gave, whose entries a later one may name in another case.
    given: Table,
    pub(super) key: &'a Key,
    pub(super) path: Path,
}

/// A value that one source gives. An empty table stands for the table's being there.
pub(super) struct Assignment {
    pub(super) path: Path,
    pub(super) value: Value,
    pub(super) origin: Origin,
}

impl<'a> Place<'a> {
    pub(super) fn root(root: &'a Key, given: &Table) -> Self {
        Self { root, given: given.clone(), key: root, path: Path::default() }
    }

    pub(super) fn follow(&self, path: &Path) -> Result<Self, Problem> {
        check_depth(path)?;
        path.steps().iter().try_fold(self.clone(), |place, step| place.step(step))
    }

    /// Goes down by one key of a TOML table. Unless it is the user's own, it may be a whole path.
    pub(super) fn enter(&self, key: &str) -> Result<Self, Problem> {
        match self.key.kind {
            Kind::Entries(_) => self.step(key),
            _ => self.follow(&Path::parse(key).map_err(|cause| {
                Problem::new(cause).help("write keys with one dot between them")
            })?),
        }
    }

    fn step(&self, typed: &str) -> Result<Self, Problem> {
        let here = |cause: String| Problem::new(cause).at(self.path.clone());
        let (key, step): (_, Name) = match &self.key.kind {
            Kind::Table(keys) => {
                let place = spelling::find(typed, self.key.key_names());
                let key = &keys[place.ok_or_else(|| self.unknown(typed))?];
                (key, key.name.clone())
            }
            Kind::Entries(_) if typed.trim().is_empty() => {
                return Err(here("a key cannot be empty".into()).help("give it a name"));
            }
            Kind::Entries(entry) => (entry, self.entry_named(typed)),
            Kind::Numbered { max, entry } => match number::whole(typed) {
                Ok(number @ 1..) if number <= i128::from(*max) => {
                    (entry, number.to_string().into())
                }
                _ => {
                    let cause = format!(
                        "{} is not a number within the limits of 1 to {max}",
                        excerpt(typed)
                    );
                    return Err(here(cause).help(format!("write it as [{}.2]", self.path)));
                }
            },
            kind => {
                return Err(here(format!(
                    "this is one value, with no key {} in it",
                    excerpt(typed)
                ))
                .help(format!("set it as a whole, to {}", kind.expected())));
            }
        };
        Ok(Self { root: self.root, given: self.given.clone(), key, path: self.path.join(step) })
    }

    /// The entry that an earlier source spelled so but for case, or else a new one.
    fn entry_named(&self, typed: &str) -> Name {
        let Some(Value::Table(entries)) = self.given.at(&self.path) else { return typed.into() };
        let lowered = typed.to_lowercase();
        let mut names = entries.iter().map(|(name, _)| name);
        let alike = names.find(|name| spelling::same_name(&name.to_lowercase(), &lowered));
        alike.filter(|_| entries.get(typed).is_none()).map_or_else(|| typed.into(), Name::clone)
    }

    fn unknown(&self, typed: &str) -> Problem {
        let file_keys = if self.path.steps().is_empty() { &FILE_KEYS[..] } else { &[] };
        let known = self.key.key_names().chain(file_keys.iter().copied());
        let mut homes = Vec::new();
        find_homes(self.root, &Path::default(), typed, &mut homes);
        let shared = |home: &Path| {
            home.steps().iter().zip(self.path.steps()).take_while(|(a, b)| a == b).count()
        };
        let help = match homes.iter().rev().max_by_key(|home| shared(home)) {
            _ if spelling::find(typed, FILE_KEYS.into_iter()).is_some() => {
                "it belongs at the top level of the file, outside any other table".into()
            }
            Some(home) => format!("did you mean {home}?"),
            None => spelling::suggestion(typed, known),
        };
        Problem::new(format!("unknown key {}", excerpt(typed))).at(self.path.join(typed)).help(help)
    }

    /// Reads `raw`, which stands at this place, into the values that it gives.
    pub(super) fn read(
        &self,
        raw: &Raw,
        origin: &Origin,
        found: &mut Vec<Assignment>,
    ) -> Result<(), Diagnostic> {
        let mut add = |path, value| found.push(Assignment { path, value, origin: origin.clone() });
        let Some(entries) = self.as_table(raw) else {
            let inner = self.key.shorthand.clone().map(|inner| self.path.join(inner));
            add(inner.unwrap_or_else(|| self.path.clone()), self.value(raw, origin)?);
            return Ok(());
        };
        add(self.path.clone(), Value::Table(Table::default()));
        for Entry { key, span, value } in entries {
            let origin = origin.at(span);
            self.enter(key)
                .map_err(|problem| origin.report(problem))?
                .read(value, &origin, found)?;
        }
        Ok(())
    }

    /// The entries of `raw`, if it is a table of keys rather than one value.
    fn as_table<'r>(&self, raw: &'r Raw) -> Option<&'r [Entry]> {
        match raw {
            Raw::Table(entries) if self.key.is_table() => Some(entries),
            _ => None,
        }
    }

    /// Refuses paths that between them name too many entries, before anything is built from them.
    pub(super) fn check_room<'p>(
        &self,
        paths: impl Iterator<Item = (&'p Path, &'p Origin)>,
    ) -> Result<(), Diagnostic> {
        let there = |(path, origin): (&Path, &Origin)| Assignment {
            path: path.clone(),
            value: Value::Table(Table::default()),
            origin: origin.clone(),
        };
        gather(self.root, &paths.map(there).collect::<Vec<_>>()).map(drop)
    }

    /// Reads `raw` as one value for this place, even if that is a whole table.
    pub(super) fn value(&self, raw: &Raw, origin: &Origin) -> Result<Value, Diagnostic> {
        if self.as_table(raw).is_none() {
            return self
                .key
                .read(raw)
                .map_err(|problem| origin.report(problem.at(self.path.clone())));
        }
        let mut found = Vec::new();
        self.read(raw, origin, &mut found)?;
        let tree = gather(self.root, &found)?;
        Ok(tree.at(&self.path).cloned().unwrap_or_else(|| Value::Table(Table::default())))
    }
}

/// One source's values as a table, unless it gives a value twice or too many entries.
pub(super) fn gather(root: &Key, values: &[Assignment]) -> Result<Table, Diagnostic> {
    let (mut table, mut seen) = (Table::default(), std::collections::HashSet::new());
    for Assignment { path, value, origin } in values {
        if !matches!(value, Value::Table(_)) && !seen.insert(root.stored_at(path)) {
            let problem = Problem::new("this is given twice, in two spellings").at(path.clone());
            return Err(origin.report(problem.help("remove one of them")));
        }
        table.set(path, value);
        check_entries(root, &table, Some(path.steps()))
            .map_err(|problem| origin.report(problem))?;
    }
    Ok(table)
}

/// Refuses too many of the user's own keys in a table: along one path, or else everywhere.
pub(super) fn check_entries(
    root: &Key,
    table: &Table,
    along: Option<&[Name]>,
) -> Result<(), Problem> {
    let Some(steps) = overfull(root, table, along) else { return Ok(()) };
    let cause = format!("more entries than the limit of {}", Key::MAX_ENTRIES);
    Err(Problem::new(cause).at(steps.into_iter().rev().collect()).help("remove some"))
}

/// The way to a table with too many entries, from its last step to its first.
fn overfull(key: &Key, table: &Table, along: Option<&[Name]>) -> Option<Vec<Name>> {
    if matches!(key.kind, Kind::Entries(_)) {
        return (table.iter().len() > Key::MAX_ENTRIES).then(Vec::new);
    }
    let on_the_way = |name| along.is_none_or(|steps| steps.first() == Some(name));
    table.iter().filter(|&(name, _)| on_the_way(name)).find_map(|(name, value)| {
        let inner = value.as_table()?;
        let mut steps = overfull(key.child(name)?, inner, along.map(|steps| &steps[1..]))?;
        steps.push(name.clone());
        Some(steps)
    })
}

/// Every path that ends in a key spelled as `typed`.
fn find_homes(key: &Key, path: &Path, typed: &str, homes: &mut Vec<Path>) {
    for child in key.keys().iter().chain(key.entry()) {
        let path = path.join(child.name.clone());
        if key.entry().is_none() && spelling::find(typed, [&*child.name].into_iter()).is_some() {
            homes.push(path.clone());
        }
        find_homes(child, &path, typed, homes);
    }
}
