//! Dragons, and any other kind of unit that rolls its own dice beside the pool.

use crate::dice::Die;
use crate::setting::{Problem, View};
use crate::text::path::Name;

/// The built-in kind, which every army has a metric for even if it has none.
pub(crate) const DRAGONS: &str = "dragons";

/// A count for each of an army's kinds of unit: dragons, and the four that rules may declare.
pub(crate) type ByKind = [u32; 5];

/// An army's units of one kind.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Units {
    pub(crate) count: u32,
    /// Those of them that miss the first battle.
    pub(crate) resting: u32,
    /// For each unit.
    pub(crate) dice: u32,
    pub(crate) die: Die,
    pub(crate) can_be_wounded: bool,
}

impl Units {
    /// An army's dragons, then each other kind that it has.
    pub(crate) fn read_all(army: &View, rules: &View) -> Result<Vec<(Name, Self)>, Problem> {
        let (kinds, rest) = (rules.table("units"), army.table("resting"));
        let mut all = Vec::new();
        for (key, kind) in kinds.entries() {
            let (count, resting): (u32, u32) = (army.get(key), rest.get(key));
            if resting > count {
                let cause = format!("{resting} cannot be resting, since this side has {count}");
                return Err(rest.problem(key, cause).help(format!("count them in `{key}` too")));
            }
            if count > 0 || **key == *DRAGONS {
                let die = Die { shade: kind.get("shade"), open_ended: kind.get("open_ended") };
                let (dice, can_be_wounded) = (kind.get("dice"), kind.get("can_be_wounded"));
                all.push((key.clone(), Self { count, resting, dice, die, can_be_wounded }));
            }
        }
        Ok(all)
    }
}
