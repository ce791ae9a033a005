//! Modifiers: the built-in circumstances, those that the rules declare, and a side's own.

use super::effect::{Effect, Effects};
use super::facts::{Meaning, Names};
use super::plan::Phase;
use super::roster::npc_named;
use crate::dice::Chance;
use crate::games::logic::BitSet;
use crate::games::modifier::{Title, Trigger, latest};
use crate::metric::{BySide, Side};
use crate::setting::{Problem, View};
use crate::text::path::{Name, Path};
use crate::text::words::{Word, words};

/// The built-in modifier that a refight gives to the winner of the last roll.
pub(crate) const CHOICE_OF_FIELD: &str = "choice_of_field";
/// The built-in modifier that belongs to a general rather than to an army.
pub(crate) const REPUTATION: &str = "reputation";

words! {
    /// The rolls on which a modifier counts.
    Lasts {
        Battle = "battle",
        FirstRoll = "first_roll",
        Refights = "refights",
    }
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Modifier {
    pub(crate) title: Title,
    pub(crate) holder: Holder,
    pub(crate) trigger: Trigger<Meaning>,
    pub(crate) effects: Effects,
    pub(crate) saves: Chance,
    pub(crate) lasts: Lasts,
    /// The NPCs on each side whom its Die of Fate and its saves cover. `None` is all of them.
    pub(crate) npcs: Option<BySide<BitSet>>,
    /// Whether in a refight its dice go to the winner of the last roll, whoever has it.
    pub(crate) changes_hands: bool,
}

/// What says whether a side has a modifier.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum Holder {
    /// One of the side's flags.
    Flag(usize),
    /// The reputation of whoever commands.
    General,
    /// It is the side's own, in these of the plan's stages.
    Stages(BitSet),
}

impl Modifier {
    /// Reads the `layers` that speak of one modifier. A later one wins, field by field.
    pub(crate) fn read(
        key: &Name,
        name: &Name,
        holder: Holder,
        layers: &[View],
        names: &Names,
    ) -> Result<Self, Problem> {
        let source = |field| latest(layers, field);
        let mut modifier = Self {
            title: Title::new(key, name, source("label").optional("label")),
            holder,
            trigger: Trigger::default(),
            effects: Effects::default(),
            saves: Chance::NEVER,
            lasts: Lasts::Battle,
            npcs: None,
            changes_hands: false,
        };
        // Most are built in and left as they are, and a grid reads them for every cell.
        if !layers.iter().any(View::exists) {
            modifier.effects[Effect::Dice as usize] = source("dice").get("dice");
            return Ok(modifier);
        }
        let effects: Effects =
            std::array::from_fn(|effect| source(Effect::WORDS[effect]).get(Effect::WORDS[effect]));
        let covered: Vec<Name> = source("npcs").get("npcs");
        let among = |npcs| covered.iter().filter_map(|name| npc_named(name, npcs)).collect();
        Ok(Self {
            trigger: Trigger::read(layers, effects[Effect::Dice as usize], || names.vocabulary())?,
            effects,
            saves: source("saves").get("saves"),
            lasts: source("lasts").get("lasts"),
            npcs: (!covered.is_empty()).then(|| BySide::new(|side| among(&names.npcs[side]))),
            ..modifier
        })
    }

    /// What it adds each time that it counts, on a roll of this phase.
    pub(crate) fn adds(&self, effect: Effect, phase: Phase) -> i32 {
        let is_in_force = match self.lasts {
            Lasts::FirstRoll => phase == Phase::FirstRoll,
            Lasts::Refights => phase == Phase::Refight,
            Lasts::Battle => true,
        };
        if is_in_force || !effect.is_by_roll() { self.effects[effect as usize] } else { 0 }
    }

    /// Where it is written, as one of `own`'s.
    pub(crate) fn path(&self, own: Side) -> Path {
        let table = if let Holder::Stages(_) = self.holder { own.word() } else { "rules" };
        Path::of(&[table, "modifiers", &self.title.key])
    }

    /// Whether it bears on who lives.
    pub(crate) fn touches_fates(&self) -> bool {
        self.effects[Effect::DieOfFate as usize] != 0 || self.saves.can_happen()
    }
}
