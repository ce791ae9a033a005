//! Following what the user typed down a game's keys.

use super::diagnostic::{Diagnostic, Origin};
use super::syntax::check_depth;
use crate::metric::Side;
use crate::setting::{Key, Kind, Problem, Raw, RawEntry, Value, ValueTable, number};
use crate::text::path::{Name, Path};
use crate::text::spelling::{self, excerpt};
use crate::text::words::Word;

/// The keys of a file that are not values of a game.
pub(super) const FILE_KEYS: [&str; 7] =
    ["system", "extends", "grid", "axes", "unknown", "expect", "payoff"];

/// A key, and the path in its fixed spelling that leads to it.
#[derive(Clone)]
pub(super) struct Place<'a> {
    pub(super) root: &'a Key,
    /// The named axes that may stand beside the keys of `root`.
    pub(super) axes: &'a [Key],
    /// What earlier sources gave, whose entries a later one may name in another case.
    given: ValueTable,
    pub(super) key: &'a Key,
    pub(super) path: Path,
}

/// A value that one source gives. An empty table stands for the table's being there.
pub(super) struct Assignment {
    pub(super) path: Path,
    pub(super) value: Value,
    pub(super) origin: Origin,
}

impl Assignment {
    pub(super) fn stored_at(&self, keys: &Key) -> Path {
        match self.value {
            Value::Table(_) => self.path.clone(),
            _ => keys.stored_at(&self.path).into_owned(),
        }
    }
}

impl<'a> Place<'a> {
    pub(super) fn root(root: &'a Key, given: &ValueTable) -> Self {
        Self { root, axes: &[], given: given.clone(), key: root, path: Path::default() }
    }

    pub(super) fn with_axes(&self, axes: &'a [Key]) -> Self {
        Self { axes, ..self.clone() }
    }

    /// For where only a game's own keys can be set.
    pub(super) fn without_axes(&self) -> Self {
        self.with_axes(&[])
    }

    /// For a later source than those which gave these values.
    pub(super) fn after(&self, given: &ValueTable) -> Self {
        Self { given: given.clone(), ..self.clone() }
    }

    /// The named axis that `typed` spells, if this is the top level.
    pub(super) fn axis(&self, typed: &str) -> Option<&'a Key> {
        let axes = Some(self.axes).filter(|_| self.path.steps().is_empty())?;
        spelling::find(typed, axes.iter().map(|axis| &*axis.name)).map(|place| &axes[place])
    }

    /// The key at a path as it was typed. Quicker than [`Self::follow`] where there may be none.
    pub(super) fn key_at(root: &'a Key, typed: &Path) -> Option<&'a Key> {
        typed.steps().iter().try_fold(root, |key, step| key.entry().or_else(|| key.spelled(step)))
    }

    pub(super) fn follow(&self, path: &Path) -> Result<Self, Problem> {
        check_depth(path)?;
        path.steps().iter().try_fold(self.clone(), |place, step| place.step(step))
    }

    /// Goes down by one key of a TOML table. Unless it is the user's own, it may be a whole path.
    pub(super) fn enter(&self, key: &str) -> Result<Self, Problem> {
        if let Some(axis) = self.axis(key) {
            return Ok(Self { key: axis, path: self.path.join(axis.name.clone()), ..self.clone() });
        }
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
            Kind::Table(_) => {
                let key = self.key.spelled(typed).ok_or_else(|| self.unknown(typed))?;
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
        Ok(Self { key, path: self.path.join(step), ..self.clone() })
    }

    /// The entry that an earlier source spelled so but for case, or else a new one.
    fn entry_named(&self, typed: &str) -> Name {
        let Some(Value::Table(entries)) = self.given.at(&self.path) else { return typed.into() };
        let lowered = typed.to_lowercase();
        let mut names = entries.iter().map(|(name, _)| name);
        let alike = names.find(|name| spelling::same_name(&name.to_lowercase(), &lowered));
        alike.filter(|_| entries.get(typed).is_none()).map_or_else(|| typed.into(), Name::clone)
    }

    /// Reads `raw`, which stands at this place, into those of its values that have no fault.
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
        add(self.path.clone(), Value::Table(ValueTable::default()));
        let read = |RawEntry { key, span, value }: &RawEntry| {
            let origin = origin.at(span);
            self.enter(key).map_err(|problem| origin.report(problem))?.read(value, &origin, found)
        };
        Diagnostic::collect(entries.iter().map(read)).map(drop)
    }

    /// The entries of `raw`, if it is a table of keys rather than one value.
    fn as_table<'r>(&self, raw: &'r Raw) -> Option<&'r [RawEntry]> {
        match raw {
            Raw::Table(entries) if self.key.is_table() => Some(entries),
            _ => None,
        }
    }

    /// Whether it lies within an army, or within a war's overrides for one.
    fn is_of_a_side(&self) -> bool {
        let steps = self.path.steps();
        steps.first().is_some_and(|first| **first != *"rules")
            && steps.iter().any(|step| Side::from_word(step).is_some())
    }

    /// Refuses paths that between them name too many entries, before anything is built from them.
    pub(super) fn check_room<'p>(
        &self,
        paths: impl Iterator<Item = (&'p Path, &'p Origin)>,
    ) -> Result<(), Diagnostic> {
        let there = |(path, origin): (&Path, &Origin)| Assignment {
            path: path.clone(),
            value: Value::Table(ValueTable::default()),
            origin: origin.clone(),
        };
        gather(self.root, &paths.map(there).collect::<Vec<_>>()).map(drop)
    }

    /// Reads `raw` as one value for this place, even if that is a whole table.
    pub(super) fn value(&self, raw: &Raw, origin: &Origin) -> Result<Value, Diagnostic> {
        if self.as_table(raw).is_none() {
            let read = if self.is_of_a_side() { Key::read_unsure } else { Key::read };
            return read(self.key, raw)
                .map_err(|problem| origin.report(problem.at(self.path.clone())));
        }
        let mut found = Vec::new();
        self.read(raw, origin, &mut found)?;
        let tree = gather(self.root, &found)?;
        Ok(tree.at(&self.path).cloned().unwrap_or_else(|| Value::Table(ValueTable::default())))
    }
}

/// One source's values as a table, unless it gives a value twice or too many entries.
pub(super) fn gather(root: &Key, values: &[Assignment]) -> Result<ValueTable, Diagnostic> {
    let (mut table, mut seen) = (ValueTable::default(), std::collections::HashSet::new());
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
    table: &ValueTable,
    along: Option<&[Name]>,
) -> Result<(), Problem> {
    let Some(steps) = overfull(root, table, along) else { return Ok(()) };
    let cause = format!("more entries than the limit of {}", Key::MAX_ENTRIES);
    Err(Problem::new(cause).at(steps.into_iter().rev().collect()).help("remove some"))
}

/// The way to a table with too many entries, from its last step to its first.
fn overfull(key: &Key, table: &ValueTable, along: Option<&[Name]>) -> Option<Vec<Name>> {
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
