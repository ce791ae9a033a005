//! What a scenario and its overrides give a side for one battle.

use std::hash::{Hash, Hasher};

use super::artha::Habit;
use super::modifier::REPUTATION;
use super::units::ByKind;
use crate::games::logic::{BitSet, log};
use crate::games::modifier::latest;
use crate::setting::View;
use crate::text::path::Name;

/// The value of `fortification` for a side that holds none.
pub(crate) const UNFORTIFIED: &str = "none";

/// The flag of a breach. Those below it are the modifiers, in the order of the rules.
pub(crate) const BREACHED: usize = BitSet::CAPACITY - 1;

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Situation {
    pub(crate) troops: Troops,
    pub(crate) fortification: Option<Fortification>,
    pub(crate) bonus_dice: i32,
    pub(crate) units: ByKind,
    /// For the first roll, if the first general commands.
    pub(crate) persona: i32,
    pub(crate) doubled: bool,
    /// The first general's.
    pub(crate) habit: Habit,
    /// As given, with no event. A reputation is the general's, and is never on here.
    pub(crate) flags: BitSet,
    /// Of the flags that events can set: their values without this battle's `war.battle`, those
    /// that its `war.from` gives, and those that its `war.battle` gives.
    pub(super) lasting_flags: BitSet,
    pub(super) from_this_battle: BitSet,
    pub(super) for_this_battle: BitSet,
}

/// Before any losses. They are left out of hashes: see [`super::fingerprint`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Troops {
    pub(crate) given: Option<u32>,
    pub(crate) log: i64,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Fortification {
    /// Among the rules'.
    pub(crate) index: usize,
    pub(crate) dice: i32,
    /// Whether it caps the enemy's dice for numbers, until it is breached.
    pub(crate) caps_numbers: bool,
}

/// The tables that speak of one side in one battle.
pub(super) struct Layers<'l, 'v> {
    /// Its own, then each `war.from` in force, then any `war.battle`. A later one wins.
    pub(super) all: &'l [View<'v>],
    pub(super) is_first_battle: bool,
    pub(super) from_this_battle: Option<View<'v>>,
    pub(super) for_this_battle: Option<View<'v>>,
}

impl Situation {
    pub(super) fn read(layers: &Layers, rules: &View, set_by_events: BitSet) -> Self {
        let (all, source) = (layers.all, |name| latest(layers.all, name));
        let (modifiers, kinds) = (rules.table("modifiers"), rules.table("units"));
        let flags = |test: &dyn Fn(&str) -> bool| -> BitSet {
            flag_keys(&modifiers).filter(|(_, key)| test(key)).map(|(flag, _)| flag).collect()
        };
        let changeable = |test: &dyn Fn(&str) -> bool| match set_by_events.len() {
            0 => BitSet::default(),
            _ => flags(test).iter().filter(|&flag| set_by_events.has(flag)).collect(),
        };
        let lasting = &all[..all.len() - usize::from(layers.for_this_battle.is_some())];
        let mut units = ByKind::default();
        for (count, (kind, _)) in units.iter_mut().zip(kinds.entries()) {
            *count = latest(all, kind).get(kind);
        }
        // The scenario's own Persona and doubling are spent in the first battle.
        let generals: Vec<_> = all.iter().map(|layer| layer.table("general")).collect();
        let spenders = &generals[usize::from(!layers.is_first_battle)..];
        let spent = |key| spenders.iter().rfind(|general| general.gives(key));
        let given = source("troops").optional("troops");
        Self {
            troops: Troops { given, log: given.map_or(0, |troops: u32| log::of(troops.into())) },
            fortification: Fortification::read(
                &source("fortification").get("fortification"),
                rules,
            ),
            bonus_dice: source("bonus_dice").get("bonus_dice"),
            units,
            persona: spent("persona").map_or(0, |general| general.get("persona")),
            doubled: spent("doubled").is_some_and(|general| general.get("doubled")),
            habit: Habit::read(latest(&generals, "spends")),
            flags: flags(&|key| latest(all, key).get(key)),
            lasting_flags: changeable(&|key| latest(lasting, key).get(key)),
            from_this_battle: changeable(&|key| {
                layers.from_this_battle.is_some_and(|it| it.gives(key))
            }),
            for_this_battle: changeable(&|key| {
                layers.for_this_battle.is_some_and(|it| it.gives(key))
            }),
        }
    }
}

impl Fortification {
    fn read(key: &Name, rules: &View) -> Option<Self> {
        let all = rules.table("fortification");
        let (index, (_, works)) = (**key != *UNFORTIFIED)
            .then(|| all.entries().enumerate().find(|(_, (name, _))| *name == key))??;
        Some(Self { index, dice: works.get("dice"), caps_numbers: works.get("caps_numbers") })
    }
}

impl Hash for Troops {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// Each of a side's flags with its key, given `rules.modifiers`.
pub(crate) fn flag_keys<'v>(modifiers: &'v View) -> impl Iterator<Item = (usize, &'v str)> {
    let keys = modifiers.entries().map(|(key, _)| &**key).enumerate();
    keys.filter(|&(_, key)| key != REPUTATION).chain([(BREACHED, "breached")])
}
