//! An army's Steadfastness, and the sum that gives it.

use super::general::{CharacterSheet, average};
use super::keys::{Shades, Wises};
use crate::dice::Ability;
use crate::setting::View;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SteadfastnessRules {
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
    pub(crate) fn read(rules: &View) -> Self {
        Self { wises: rules.get("wises"), shades: rules.get("shades") }
    }

    pub(crate) fn under(self, general: &CharacterSheet) -> Steadfastness {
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
    /// The total after the `change` that modifiers make. It is at least 1.
    pub(crate) fn total(self, change: i32) -> u32 {
        let sum = match self {
            Self::Given(total) => total,
            Self::FromGeneral { average, skills, wises } => average + skills + wises,
        };
        sum.saturating_add_signed(change).max(1)
    }
}
