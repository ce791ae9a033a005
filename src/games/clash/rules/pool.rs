//! Step 2: the dice that circumstances give.

use super::army::{Fortification, Posture};
use crate::dice::Ability;
use crate::setting::View;
use crate::text::words::{Word, words};

words! {
    Breach {
        LiftsCap = "lifts_cap",
        RemovesDice = "removes_dice",
    }
}

/// A row of the numbers table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Numbers {
    More,
    Double,
    OverDouble,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Circumstance {
    Numbers(Numbers),
    Fortification,
    RightTerrain,
    RightWeather,
    HomeTerritory,
    Reputation,
}

/// What a circumstance is worth in the table, and what is left after any cap or breach.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Modifier {
    pub(crate) circumstance: Circumstance,
    pub(crate) worth: u32,
    pub(crate) dice: u32,
}

/// A side's pool in one battle, before help, wounds and Choice of Field.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Footing {
    /// Strategy and bonus dice: the part that wounds reduce.
    pub(crate) strategy_dice: u32,
    pub(crate) circumstance_dice: u32,
    pub(crate) choice_of_field: bool,
}

impl Footing {
    /// Strategy never falls below one die.
    pub(crate) fn dice(self, wound_dice: u32) -> u32 {
        self.strategy_dice.saturating_sub(wound_dice).max(1) + self.circumstance_dice
    }
}

#[derive(Debug)]
pub(crate) struct PoolRules {
    numbers: [u32; 3],
    over_double_above: f64,
    behind_walls: u32,
    fortification: [u32; 8],
    breach: Breach,
    right_terrain: u32,
    right_weather: u32,
    home_territory: u32,
    reputation: u32,
}

impl PoolRules {
    pub(crate) fn read(rules: &View) -> Self {
        let [numbers, works, dice] =
            ["numbers", "fortification", "dice"].map(|key| rules.table(key));
        Self {
            numbers: ["more", "double", "over_double"].map(|row| numbers.get(row)),
            over_double_above: numbers.get("over_double_above"),
            behind_walls: numbers.get("behind_walls"),
            fortification: std::array::from_fn(|index| match Fortification::ALL[index] {
                Fortification::None => 0,
                fortification => works.get(fortification.word()),
            }),
            breach: rules.get("breach"),
            right_terrain: dice.get("right_terrain"),
            right_weather: dice.get("right_weather"),
            home_territory: dice.get("home_territory"),
            reputation: dice.get("reputation"),
        }
    }

    pub(crate) fn footing(
        &self,
        strategy: Ability,
        reputation: bool,
        own: &Posture,
        enemy: &Posture,
    ) -> Footing {
        Footing {
            strategy_dice: strategy.exponent.saturating_add_signed(own.bonus_dice).max(1),
            circumstance_dice: self.modifiers(reputation, own, enemy).map(|m| m.dice).sum(),
            choice_of_field: own.choice_of_field,
        }
    }

    /// Every circumstance that a side has, but for Choice of Field, which a refight can move.
    pub(crate) fn modifiers(
        &self,
        reputation: bool,
        own: &Posture,
        enemy: &Posture,
    ) -> impl Iterator<Item = Modifier> {
        let at_most = |cap: Option<u32>, circumstance, worth: u32| Modifier {
            circumstance,
            worth,
            dice: cap.map_or(worth, |cap| worth.min(cap)),
        };
        let walls =
            (enemy.fortification.has_walls() && !enemy.breached).then_some(self.behind_walls);
        let numbers =
            own.troops.zip(enemy.troops).and_then(|(own, enemy)| self.numbers(own, enemy));
        let ruin = (own.breached && self.breach == Breach::RemovesDice).then_some(0);
        let flag = |has: bool, circumstance, worth| has.then(|| at_most(None, circumstance, worth));
        [
            numbers
                .map(|row| at_most(walls, Circumstance::Numbers(row), self.numbers[row as usize])),
            (own.fortification != Fortification::None).then(|| {
                at_most(
                    ruin,
                    Circumstance::Fortification,
                    self.fortification[own.fortification as usize],
                )
            }),
            flag(own.right_terrain, Circumstance::RightTerrain, self.right_terrain),
            flag(own.right_weather, Circumstance::RightWeather, self.right_weather),
            flag(own.home_territory, Circumstance::HomeTerritory, self.home_territory),
            flag(reputation, Circumstance::Reputation, self.reputation),
        ]
        .into_iter()
        .flatten()
    }

    pub(crate) fn numbers(&self, own: u32, enemy: u32) -> Option<Numbers> {
        // A quotient is rounded just as a written ratio is, so 2,300 to 1,000 is not above 2.3.
        // The product of 2.3 and 1,000 would be off by a hair.
        match f64::from(own) / f64::from(enemy) {
            ratio if ratio > self.over_double_above => Some(Numbers::OverDouble),
            ratio if ratio >= 2.0 => Some(Numbers::Double),
            ratio if ratio > 1.0 => Some(Numbers::More),
            _ => None,
        }
    }
}
