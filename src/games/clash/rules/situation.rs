//! What can change for a side from one battle of a war to the next.

use super::modifier::{Modifier, REPUTATION};
use crate::setting::{Problem, View};
use crate::text::path::Name;

/// The value of `fortification` for a side that holds none.
pub(crate) const UNFORTIFIED: &str = "none";

#[derive(Clone, Debug)]
pub(crate) struct Situation {
    pub(crate) troops: Option<u32>,
    pub(crate) fortification: Option<Fortification>,
    pub(crate) breached: bool,
    pub(crate) bonus_dice: i32,
    /// For each declared modifier. A reputation is the general's, and is never on here.
    pub(crate) switched_on: Vec<bool>,
    /// The side's one-off modifiers.
    pub(crate) modifiers: Vec<Modifier>,
}

#[derive(Clone, Debug)]
pub(crate) struct Fortification {
    pub(crate) key: Name,
    pub(crate) dice: u32,
    /// Whether it caps the enemy's dice for numbers, until it is breached.
    pub(crate) caps_numbers: bool,
}

impl Situation {
    /// `layers` has the side's own table, then each override that is in force. A later one wins.
    pub(crate) fn read(
        layers: &[View],
        declared: &[Modifier],
        rules: &View,
    ) -> Result<Self, Problem> {
        let source = |name| latest(layers, name);
        let is_on =
            |Modifier { key, .. }: &Modifier| **key != *REPUTATION && latest(layers, key).get(key);
        Ok(Self {
            troops: source("troops").optional("troops"),
            fortification: Fortification::read(source("fortification").get("fortification"), rules),
            breached: source("breached").get("breached"),
            bonus_dice: source("bonus_dice").get("bonus_dice"),
            switched_on: declared.iter().map(is_on).collect(),
            modifiers: one_off_modifiers(layers, rules)?,
        })
    }

    /// Whether it holds the enemy's dice for numbers down.
    pub(crate) fn caps_numbers(&self) -> bool {
        self.unbreached().is_some_and(|works| works.caps_numbers)
    }

    /// Its fortification, unless that is breached.
    pub(crate) fn unbreached(&self) -> Option<&Fortification> {
        self.fortification.as_ref().filter(|_| !self.breached)
    }
}

impl Fortification {
    pub(crate) fn read(key: Name, rules: &View) -> Option<Self> {
        let all = rules.table("fortification");
        let works = (*key != *UNFORTIFIED).then(|| all.table(&key))?;
        Some(Self {
            dice: works.get("dice"),
            caps_numbers: works.get("caps_numbers"),
            key: key.clone(),
        })
    }
}

/// The last of `layers` that gives `name`, or else the first, which has its default.
pub(crate) fn latest<'l, 'v>(layers: &'l [View<'v>], name: &str) -> &'l View<'v> {
    layers[1..].iter().rfind(|layer| layer.gives(name)).unwrap_or(&layers[0])
}

fn one_off_modifiers(layers: &[View], rules: &View) -> Result<Vec<Modifier>, Problem> {
    let tables: Vec<_> = layers.iter().map(|layer| layer.table("modifiers")).collect();
    let mut modifiers: Vec<Modifier> = Vec::new();
    for (key, _) in tables.iter().flat_map(View::entries) {
        if modifiers.iter().all(|known| known.key != *key) {
            let layers: Vec<_> = tables.iter().map(|table| table.table(key)).collect();
            modifiers.push(Modifier::read(key, key, &layers, rules)?);
        }
    }
    Ok(modifiers)
}
