//! An army's Steadfastness, and the sum that gives it.

use super::general::{CharacterSheet, average};
use super::keys::{Shades, Wises};
use crate::dice::Ability;
use crate::setting::View;

/// How one army's is found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SteadfastnessRules {
    /// By the scenario, in place of any general's sum.
    given: Option<u32>,
    wises: Wises,
    shades: Shades,
}

/// Steadfastness before any modifier, part by part.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Steadfastness {
    Given(u32),
    FromGeneral { average: u32, skills: u32, wises: u32 },
}

impl SteadfastnessRules {
    pub(crate) fn read(army: &View, rules: &View) -> Self {
        let given = army.optional("steadfastness");
        Self { given, wises: rules.get("wises"), shades: rules.get("shades") }
    }

    pub(crate) fn under(self, general: &CharacterSheet) -> Steadfastness {
        if let Some(given) = self.given {
            return Steadfastness::Given(given);
        }
        let will = general.will;
        let strategy = general.strategy.unwrap_or(Ability { exponent: 0, ..will });
        let wises = general.wises.len() as u32;
        Steadfastness::FromGeneral {
            average: match self.shades {
                Shades::Ignored => strategy.exponent.midpoint(will.exponent),
                Shades::Health => average(strategy, will),
            },
            skills: general.skills.len() as u32,
            wises: match self.wises {
                Wises::Each => wises,
                Wises::Once => wises.min(1),
            },
        }
    }
}

impl Steadfastness {
    /// Before the modifiers, and so before the floor of 1.
    pub(crate) fn sum(self) -> i32 {
        match self {
            Self::Given(total) => total as i32,
            Self::FromGeneral { average, skills, wises } => (average + skills + wises) as i32,
        }
    }
}
