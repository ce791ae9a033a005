//! An army as the scenario describes it.

use super::help::HelpKind;
use crate::dice::Ability;
use crate::setting::{Problem, View};
use crate::text::path::Name;
use crate::text::words::words;

words! {
    Fortification {
        None = "none",
        HedgedManor = "hedged_manor",
        Entrenched = "entrenched",
        FortifiedHill = "fortified_hill",
        WoodenFort = "wooden_fort",
        Castle = "castle",
        Fortress = "fortress",
        WalledCity = "walled_city",
    }
}

impl Fortification {
    /// Whether it caps the enemy's bonus for numbers.
    pub(crate) fn has_walls(self) -> bool {
        matches!(self, Self::Castle | Self::Fortress | Self::WalledCity)
    }
}

words! {
    /// A skill that steadies an army.
    Skill {
        Logistics = "logistics",
        Tactics = "tactics",
        StrategyGames = "strategy_games",
    }
}

words! {
    Wises {
        Each = "each",
        Once = "once",
    }
}

/// The names and the working behind one side of a plan.
#[derive(Debug)]
pub(crate) struct Army {
    pub(crate) name: Option<Name>,
    pub(crate) general: Option<Name>,
    pub(crate) reputation: bool,
    pub(crate) steadfastness: Steadfastness,
    pub(crate) npcs: Vec<Name>,
    /// The key and kind of each of the plan's help entries.
    pub(crate) help: Vec<(Name, HelpKind)>,
}

/// What can change from one battle of a war to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Posture {
    pub(crate) troops: Option<u32>,
    pub(crate) fortification: Fortification,
    pub(crate) breached: bool,
    pub(crate) right_terrain: bool,
    pub(crate) right_weather: bool,
    pub(crate) home_territory: bool,
    pub(crate) choice_of_field: bool,
    pub(crate) bonus_dice: i32,
}

impl Posture {
    /// Reads a side's posture, with one battle's `overrides` laid over it.
    pub(crate) fn read(army: &View, overrides: Option<&View>) -> Self {
        let source = |name| overrides.filter(|table| table.changes(name)).unwrap_or(army);
        let flag = |name| source(name).get(name);
        Self {
            troops: source("troops").optional("troops"),
            fortification: source("fortification").get("fortification"),
            breached: flag("breached"),
            right_terrain: flag("right_terrain"),
            right_weather: flag("right_weather"),
            home_territory: flag("home_territory"),
            choice_of_field: flag("choice_of_field"),
            bonus_dice: source("bonus_dice").get("bonus_dice"),
        }
    }
}

#[derive(Debug)]
pub(crate) enum Steadfastness {
    Given(u32),
    FromGeneral { strategy: u32, will: u32, skills: Vec<Name>, wises: u32, reading: Wises },
}

impl Steadfastness {
    pub(crate) fn read(army: &View, strategy: Ability, reading: Wises) -> Result<Self, Problem> {
        let general = army.table("general");
        let will = general.required::<Ability>("will")?.exponent;
        Ok(army.optional("steadfastness").map_or_else(
            || Self::FromGeneral {
                strategy: strategy.exponent,
                will,
                skills: general.get("skills"),
                wises: general.get("wises"),
                reading,
            },
            Self::Given,
        ))
    }

    pub(crate) fn total(&self) -> u32 {
        match *self {
            Self::Given(total) => total,
            Self::FromGeneral { strategy, will, ref skills, wises, reading } => {
                Self::base(strategy, will) + skills.len() as u32 + reading.count(wises)
            }
        }
    }

    pub(crate) fn base(strategy: u32, will: u32) -> u32 {
        strategy.midpoint(will)
    }
}

impl Wises {
    /// How many of a general's wises add to Steadfastness.
    pub(crate) fn count(self, wises: u32) -> u32 {
        match self {
            Self::Each => wises,
            Self::Once => wises.min(1),
        }
    }
}
