//! Bringing the edits that were made during a battle into its survivors' scenario.

use serde_json::{Value as Json, json};

use super::budget::Work;
use super::draft::Draft;
use super::typed::Values;
use crate::setting::{Key, Problem};
use crate::text::path::Path;

/// Makes in `survivors` each edit that led from `played` to `edited`. Returns, in words, those that
/// it cannot make because the battle has changed the same thing.
pub(super) fn keep_edits(
    played: &Draft,
    edited: &Draft,
    survivors: &mut Draft,
    work: &Work,
) -> Result<Vec<String>, Problem> {
    // Read back from their texts, equal values are spelt alike.
    let values = |draft: &Draft| {
        Ok::<Json, Problem>(Draft::read(played.game()?, "", &draft.text(work)?)?.values.into())
    };
    let keys = edited.keys()?;
    let mut merge = Merge { keys: &keys, conflicts: Vec::new() };
    let carried = std::mem::take(&mut survivors.values).into();
    if let Json::Object(merged) =
        merge.at(&Path::default(), &values(played)?, &values(edited)?, &carried)
    {
        survivors.values = merged;
    }
    let in_words = |path: &Path| {
        format!("Your change to “{}”, which the battle has changed too", keys.label_of(path))
    };
    Ok(merge.conflicts.iter().map(in_words).collect())
}

struct Merge<'a> {
    keys: &'a Key,
    conflicts: Vec<Path>,
}

impl Merge<'_> {
    /// The value at `path`, from what it was `before` play. Null is a value that is not given.
    fn at(&mut self, path: &Path, before: &Json, edited: &Json, carried: &Json) -> Json {
        if edited == before || edited == carried {
            return carried.clone();
        }
        if carried == before {
            return edited.clone();
        }
        let key = self.keys.at(path);
        let has_entries = key.is_some_and(|key| key.entry().is_some());
        // The last entry of a table takes the table with it, and so is no removal of the whole.
        let is_removed =
            !has_entries && !before.is_null() && (edited.is_null() || carried.is_null());
        let all = [before, edited, carried];
        match all.map(table) {
            [Some(before), Some(edited), Some(carried)]
                if key.is_some_and(Key::is_table)
                    && !is_removed
                    && !is_another(&before, &carried) =>
            {
                let mut names: Vec<_> = carried.keys().collect();
                names.extend(edited.keys().filter(|&name| !carried.contains_key(name)));
                let merged = names.into_iter().filter_map(|name| {
                    let [before, edited, carried] =
                        [&before, &edited, &carried].map(|it| it.get(name).unwrap_or(&Json::Null));
                    let value = self.at(&path.join(name.as_str()), before, edited, carried);
                    (!value.is_null()).then(|| (name.clone(), value))
                });
                match has_entries {
                    true => merged.map(|pair| json!(pair)).collect(),
                    false => Json::Object(merged.collect()),
                }
            }
            _ if !has_entries
                && let [Some(before), Some(edited), Some(carried)] = all.map(list) =>
            {
                names(before, edited, carried)
            }
            _ => {
                self.conflicts.push(path.clone());
                carried.clone()
            }
        }
    }
}

/// Whether a table now describes somebody else, as a general's does after a succession.
fn is_another(before: &Values, carried: &Values) -> bool {
    before.contains_key("name") && before.get("name") != carried.get("name")
}

fn table(typed: &Json) -> Option<Values> {
    let entry = |pair: &Json| Some((pair[0].as_str()?.to_owned(), pair[1].clone()));
    match typed {
        Json::Null => Some(Values::new()),
        Json::Object(table) => Some(table.clone()),
        Json::Array(pairs) => pairs.iter().map(entry).collect(),
        _ => None,
    }
}

fn list(typed: &Json) -> Option<&[Json]> {
    if typed.is_null() { Some(&[]) } else { typed.as_array().map(Vec::as_slice) }
}

/// The edited names, less those whom the battle took, even if they have been renamed since.
fn names(before: &[Json], edited: &[Json], carried: &[Json]) -> Json {
    let is_lost = |name: &Json| before.contains(name) && !carried.contains(name);
    let is_left = |&(index, name): &(usize, &Json)| {
        let former =
            before.get(index).filter(|old| !edited.contains(old) && !before.contains(name));
        !is_lost(former.unwrap_or(name))
    };
    edited.iter().enumerate().filter(is_left).map(|(_, name)| name.clone()).collect()
}
