//! Visiting each `key = value` of a text by its whole path, however the text nests and spells it.

use toml_edit::{InlineTable, Item, TableLike, Value};

use crate::scenario::syntax::check_depth;
use crate::setting::{Key, Kind};
use crate::text::path::{Name, Path};
use crate::text::spelling;

/// The part of a file in which a line stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Values,
    Grid,
    Unknown,
    NamedAxes,
    Expectations,
    Payoff,
}

impl Part {
    /// The part under a key of the top level.
    pub(super) fn named(name: &str) -> Self {
        match spelling::fold(name).as_str() {
            "grid" => Self::Grid,
            "unknown" => Self::Unknown,
            "axes" => Self::NamedAxes,
            "expect" => Self::Expectations,
            "payoff" => Self::Payoff,
            _ => Self::Values,
        }
    }

    fn of(path: &Path) -> Self {
        path.steps().first().map_or(Self::Values, |first| Self::named(first))
    }

    /// The steps that lead to where the paths of a scenario's values begin.
    fn depth(self) -> usize {
        match self {
            Self::Values => 0,
            Self::Grid | Self::Unknown | Self::Payoff => 1,
            Self::Expectations => 2, // expect.where
            Self::NamedAxes => 3,    // axes.Generals.Green
        }
    }
}

/// One `key = value`, or one table.
pub(super) struct KeyLine<'a> {
    /// From the top of the file, with each fixed key in its fixed spelling.
    pub(super) path: Path,
    /// What `path` is to become. Only the steps that this line's own key spells can change.
    pub(super) new_path: Vec<Name>,
    pub(super) item: &'a mut Item,
    keys: &'a Key,
}

impl KeyLine<'_> {
    pub(super) fn part(&self) -> Part {
        Part::of(&self.path)
    }

    /// The path of the value that it gives, varies or tests.
    pub(super) fn subject(&self) -> Path {
        subject(&self.path).unwrap_or_default()
    }

    pub(super) fn key(&self) -> Option<&Key> {
        self.keys.at(&subject(&self.path)?)
    }

    /// Changes the steps of [`Self::subject`].
    pub(super) fn respell(&mut self, change: impl FnOnce(&mut [Name])) {
        let depth = self.part().depth();
        change(self.new_path.get_mut(depth..).unwrap_or_default());
    }
}

fn subject(path: &Path) -> Option<Path> {
    Some(path.steps().get(Part::of(path).depth()..)?.iter().cloned().collect())
}

/// What to do with a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Visit {
    Enter,
    Skip,
    Drop,
}

/// Visits the lines of `table`, which stands at `here`, each before those inside it.
pub(super) fn walk(
    table: &mut dyn TableLike,
    here: &Path,
    keys: &Key,
    visit: &mut dyn FnMut(&mut KeyLine) -> Visit,
) {
    let (mut dropped, mut renamed) = (Vec::new(), Vec::new());
    for (name, item) in table.iter_mut() {
        let path = follow(here, name.get(), keys);
        let mut line = KeyLine { new_path: path.steps().to_vec(), path, item, keys };
        let next = visit(&mut line);
        let KeyLine { path, new_path, item, .. } = line;
        if next == Visit::Drop || (next == Visit::Enter && is_emptied(item, &path, keys, visit)) {
            dropped.push(name.get().to_owned());
        }
        match &new_path[here.steps().len()..] {
            own if path.steps().ends_with(own) => {}
            [only] if has_own_names(here, keys) => {
                renamed.push((name.get().to_owned(), only.to_string()))
            }
            own => renamed.push((name.get().to_owned(), Path::from_iter(own.to_vec()).to_string())),
        }
    }
    for name in dropped {
        table.remove(&name);
    }
    if !renamed.is_empty() {
        rename(table, &renamed);
    }
}

/// Walks the tables in `item`, and says whether that leaves nothing of it to keep.
fn is_emptied(
    item: &mut Item,
    path: &Path,
    keys: &Key,
    visit: &mut dyn FnMut(&mut KeyLine) -> Visit,
) -> bool {
    match item {
        Item::ArrayOfTables(tables) => {
            tables.iter_mut().for_each(|table| walk(table, path, keys, visit));
        }
        Item::Value(Value::Array(items)) => {
            let tables = items.iter_mut().filter_map(Value::as_inline_table_mut);
            tables.for_each(|table| walk(table, path, keys, visit));
        }
        _ => {}
    }
    let Some(table) = item.as_table_like_mut() else { return false };
    let before = table.len();
    walk(table, path, keys, visit);
    match table.len() {
        after if after == before => false,
        // A player with no values left is still a player.
        0 if path.parent().is_some_and(|parent| takes_new_names(&parent, keys)) => {
            if table.is_dotted() {
                *item = Item::Value(InlineTable::new().into());
            }
            false
        }
        0 => true,
        _ => {
            respace(item);
            false
        }
    }
}

/// Mends the spaces in a one-line table or list that has gained or lost something.
pub(super) fn respace(item: &mut Item) {
    match item {
        Item::Value(value) if value.to_string().trim().contains('\n') => {}
        Item::Value(Value::InlineTable(table)) => table.fmt(),
        Item::Value(Value::Array(items)) => items.fmt(),
        _ => {}
    }
}

/// Gives some keys new names, all at once, so that two may change places.
fn rename(table: &mut dyn TableLike, renamed: &[(String, String)]) {
    let lines: Vec<_> = table
        .iter()
        .filter_map(|(name, item)| Some((table.key(name)?.clone(), item.clone())))
        .collect();
    table.clear();
    for (old, item) in lines {
        let new = renamed.iter().find(|(from, _)| from == old.get());
        let name = new.map_or(old.get(), |(_, to)| to);
        table.insert(name, item);
        if let Some(mut key) = table.key_mut(name) {
            *key.leaf_decor_mut() = old.leaf_decor().clone();
        }
    }
}

/// Whether the keys of the table at `path` are the user's own, in which a dot is only a dot.
fn has_own_names(path: &Path, keys: &Key) -> bool {
    match subject(path) {
        Some(subject) => keys.at(&subject).is_some_and(|key| match key.kind {
            Kind::Word(_) => Part::of(path) == Part::Unknown,
            _ => matches!(key.kind, Kind::Entries(_)),
        }),
        None => Part::of(path) == Part::NamedAxes,
    }
}

fn takes_new_names(path: &Path, keys: &Key) -> bool {
    let key = subject(path).and_then(|subject| keys.at(&subject));
    has_own_names(path, keys) && Part::of(path) != Part::Unknown
        || key.is_some_and(|key| key.new_row().or(key.entry()).is_some())
}

/// The path that the key `typed` leads to from `here`.
fn follow(here: &Path, typed: &str, keys: &Key) -> Path {
    let is_path = |path: &Path| check_depth(path).is_ok() && !has_own_names(here, keys);
    let steps = Path::parse(typed).ok().filter(is_path);
    let steps = steps.unwrap_or_else(|| Path::of(&[typed]));
    steps.steps().iter().fold(here.clone(), |path, step| {
        let known = subject(&path).and_then(|outer| keys.at(&outer)).map_or(&[][..], Key::keys);
        match spelling::find(step, known.iter().map(|key| &*key.name)) {
            Some(index) => path.join(&*known[index].name),
            None => path.join(step.clone()),
        }
    })
}
