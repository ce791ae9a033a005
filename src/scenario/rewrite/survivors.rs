//! The next evening's scenario, as the text of this one with as little changed as can be.

use super::Rewrite;
use crate::games::Playthrough;
use crate::scenario::{Cell, Scenario};
use crate::setting::{Problem, Raw, Value, ValueTable};
use crate::text::path::Path;

pub(crate) struct Survivors {
    /// A scenario that stands alone, whatever this one extends or was given on the command line.
    pub(crate) toml: String,
    /// What a GM should know of it.
    pub(crate) notes: Vec<String>,
    /// Whether a grid or expectations are left out, since they were about this battle.
    pub(crate) drops_studies: bool,
}

impl Scenario {
    /// `playthrough` is that of `cell`, which is one of this scenario's.
    pub(crate) fn survivors(
        &self,
        cell: &Cell,
        playthrough: &dyn Playthrough,
    ) -> Result<Survivors, Problem> {
        let mut notes = Ok(Vec::new());
        let next = cell.changed(|settings| notes = playthrough.carry_over(settings))?;
        let (notes, mut text) = (notes?, Rewrite::new(self.own_text(), next.keys())?);
        let drops_studies = text.has_studies();
        if !text.studies().is_empty() {
            text.set_studies("")?;
        }
        make_it_say(&mut text, &next);
        Ok(Survivors { toml: text.to_string(), notes, drops_studies })
    }
}

/// Gives the text the values of `cell` and no others. What it says rightly already stays as written.
fn make_it_say(text: &mut Rewrite, cell: &Cell) {
    let (keys, wanted) = (cell.keys(), cell.settings());
    let system = Path::of(&["system"]);
    let mut written = Vec::new();
    for (path, raw) in text.values() {
        let (stored, key) = (keys.stored_at(&path).into_owned(), keys.at(&path));
        let is_table = matches!(raw, Raw::Table(_));
        let has_other_name =
            |name: &Path| name.is_within(&path) && wanted.at(&keys.stored_at(name)).is_some();
        match wanted.at(if is_table { &path } else { &stored }) {
            _ if path == system => written.push(path),
            Some(Value::Table(_)) => {}
            Some(value) => {
                if key.and_then(|key| key.read(&raw).ok()).as_ref() != Some(value) {
                    text.set(&path, &value.to_toml());
                }
                written.push(stored);
            }
            None if is_table && text.values().iter().any(|(name, _)| has_other_name(name)) => {}
            None => text.unset(&path),
        }
    }
    let game = (system, Value::Text(cell.game().system().into()));
    for (path, value) in [game].into_iter().chain(wanted.leaves()) {
        if !written.contains(&path) {
            text.set(&path, &value.to_toml());
        }
    }
    // A modifier or a kind of unit may be declared by its name alone.
    for path in empty_tables(wanted, &Path::default()) {
        if keys
            .at(&path.parent().unwrap_or_default())
            .is_some_and(|outer| outer.new_row().is_some())
            && text.values().iter().all(|(known, _)| *known != path)
        {
            text.set(&path, "{}");
        }
    }
}

fn empty_tables(table: &ValueTable, path: &Path) -> Vec<Path> {
    if table.is_empty() {
        return vec![path.clone()];
    }
    let inner = table
        .iter()
        .filter_map(|(key, value)| Some(empty_tables(value.as_table()?, &path.join(key.clone()))));
    inner.flatten().collect()
}
