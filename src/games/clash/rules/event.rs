//! Events: what can happen between the battles of a war.

use super::facts::{Meaning, Names};
use super::situation::flag_keys;
use super::units::ByKind;
use crate::dice::Chance;
use crate::games::condition::Conditions;
use crate::games::logic::{BitSet, log};
use crate::games::modifier::Title;
use crate::metric::{BySide, Side};
use crate::setting::{Problem, View};
use crate::text::path::{Name, Path};
use crate::text::words::Word;

#[derive(Clone, Debug, Hash)]
pub(crate) struct Event {
    pub(crate) title: Title,
    /// The sides that it is tried for.
    pub(crate) is_for: BySide<bool>,
    pub(crate) conditions: Conditions<Meaning>,
    pub(crate) chance: Chance,
    own: Change,
    enemy: Change,
}

/// What an event does to one side, for all later battles.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct Change {
    /// The logarithm of what its troops are multiplied by.
    pub(crate) troops: i64,
    pub(crate) wound_dice: i32,
    pub(crate) units: ByKind<i32>,
    /// Each flag that it sets, and to what.
    pub(crate) flags: Vec<(usize, bool)>,
    pub(crate) loses_war: bool,
}

impl Event {
    pub(super) fn read_all(rules: &View, names: &Names) -> Result<Vec<Self>, Problem> {
        let read = |(key, event): (&Name, View)| {
            let sides: Name = event.get("for");
            Ok(Self {
                title: Title::new(key, key, event.optional("label")),
                is_for: BySide::new(|side| *sides != *side.enemy().word()),
                conditions: Conditions::read(|_| event, || names.vocabulary())?,
                chance: event.get("chance"),
                own: Change::read(&event.table("own"), rules),
                enemy: Change::read(&event.table("enemy"), rules),
            })
        };
        rules.table("events").entries().map(read).collect()
    }

    /// Where it is written.
    pub(crate) fn path(&self) -> Path {
        Path::of(&["rules", "events", &self.title.key])
    }

    /// The sides that it is tried for, in order.
    pub(crate) fn sides(&self) -> impl Iterator<Item = Side> {
        Side::BOTH.into_iter().filter(|&side| self.is_for[side])
    }

    /// What it does to `side` when it happens for `own`.
    pub(crate) fn change(&self, own: Side, side: Side) -> &Change {
        if own == side { &self.own } else { &self.enemy }
    }

    /// All that it can do to `side`.
    pub(crate) fn changes_to(&self, side: Side) -> impl Iterator<Item = &Change> {
        self.sides().map(move |own| self.change(own, side))
    }
}

impl Change {
    fn read(change: &View, rules: &View) -> Self {
        let (modifiers, mut units) = (rules.table("modifiers"), ByKind::default());
        for (count, (kind, _)) in units.iter_mut().zip(rules.table("units").entries()) {
            *count = change.optional(kind).unwrap_or(0);
        }
        Self {
            troops: change.optional("troops").map_or(0, |share: f64| log::of(1.0 + share)),
            wound_dice: change.optional("wound_dice").unwrap_or(0),
            units,
            flags: flag_keys(&modifiers)
                .filter_map(|(flag, key)| Some((flag, change.optional(key)?)))
                .collect(),
            loses_war: change.keeps("loses_war") && change.optional("loses_war") == Some(true),
        }
    }
}

/// The flags of a side's that some events can set.
pub(super) fn flags_set(events: &[Event], side: Side) -> BitSet {
    let changes = events.iter().flat_map(|event| event.changes_to(side));
    changes.flat_map(|change| &change.flags).map(|&(flag, _)| flag).collect()
}
