//! Step 2: what an army has going for it as a battle begins, and the pool that this makes.

use super::general::CharacterSheet;
use super::keys::{Breach, Floor, Lasts};
use super::modifier::{CHOICE_OF_FIELD, Condition, Fact, Modifier, REPUTATION};
use super::numbers::{Balance, Fraction, Numbers};
use super::plan::{PoolDice, Round, Setting, Strength};
use super::situation::Situation;
use super::steadfastness::{Steadfastness, SteadfastnessRules};
use super::track::TrackRules;
use crate::games::clash::Clash;
use crate::metric::{BySide, Side};
use crate::setting::{Problem, View};
use crate::text::path::Name;

/// The rules that the plan has already added up, and so does not hold.
#[derive(Debug)]
pub(crate) struct PoolRules {
    numbers: [u32; 3],
    pub(crate) over_double_above: Fraction,
    behind_walls: u32,
    pub(crate) breach: Breach,
    floor: Floor,
    field_to_victor: bool,
    /// The built-in modifiers, then those that the rules declare.
    pub(crate) modifiers: Vec<Modifier>,
    steadfastness: SteadfastnessRules,
    track: TrackRules,
}

impl PoolRules {
    pub(crate) fn read(rules: &View) -> Result<Self, Problem> {
        let (numbers, modifiers) = (rules.table("numbers"), rules.table("modifiers"));
        let read = |(key, entry): (&Name, View)| {
            Modifier::read(key, &modifiers.key(key).label, &[entry], rules)
        };
        Ok(Self {
            numbers: ["more", "double", "over_double"].map(|row| numbers.get(row)),
            over_double_above: Fraction::meant_by(numbers.get("over_double_above")),
            behind_walls: numbers.get("behind_walls"),
            breach: rules.get("breach"),
            floor: rules.get("floor"),
            field_to_victor: rules.get("field_to_victor"),
            modifiers: modifiers.entries().map(read).collect::<Result<_, _>>()?,
            steadfastness: SteadfastnessRules::read(rules),
            track: TrackRules::read(rules)?,
        })
    }

    /// The dice for a row of the numbers table, against an enemy so placed.
    pub(crate) fn numbers(&self, row: Numbers, enemy: &Situation) -> Capped {
        let worth = self.numbers[row as usize];
        Capped {
            worth,
            dice: if enemy.caps_numbers() { worth.min(self.behind_walls) } else { worth },
        }
    }

    pub(crate) fn balance(&self, troops: BySide<u32>) -> Balance {
        Balance::of(&BySide(troops.0.map(u128::from)), self.over_double_above, |troops, by| {
            troops * by
        })
    }
}

/// Dice that the rules offer, and those that are left after a cap or a breach.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capped {
    pub(crate) worth: u32,
    pub(crate) dice: u32,
}

/// One side in one setting: every line of its pool and of its Steadfastness.
#[derive(Clone, Copy)]
pub(crate) struct Muster<'a> {
    clash: &'a Clash,
    setting: Setting,
    side: Side,
}

impl Clash {
    pub(crate) fn muster(&self, setting: Setting, side: Side) -> Muster<'_> {
        Muster { clash: self, setting, side }
    }

    /// Whether a side has any units of a kind, resting or not.
    pub(crate) fn has_units(&self, side: Side, kind: &str) -> bool {
        let mut kinds = self.rosters[side].units.iter().zip(&self.plan.armies[side].units);
        kinds.any(|(key, units)| **key == *kind && units.count > 0)
    }

    /// Whether any modifier's conditions could turn on a breach.
    pub(crate) fn asks_about_walls(&self) -> bool {
        let one_offs =
            self.situations.iter().flat_map(|sides| &sides.0).flat_map(|side| &side.modifiers);
        let mut conditions = self
            .pool_rules
            .modifiers
            .iter()
            .chain(one_offs)
            .flat_map(|modifier| &modifier.conditions);
        conditions.any(|condition| matches!(condition.fact, Fact::Fortified | Fact::Breached))
    }
}

impl<'a> Muster<'a> {
    pub(crate) fn enemy(self) -> Self {
        Self { side: self.side.enemy(), ..self }
    }

    pub(crate) fn general(self) -> &'a CharacterSheet {
        &self.clash.rosters[self.side].generals[self.setting.commanders[self.side]]
    }

    pub(crate) fn situation(self) -> &'a Situation {
        &self.clash.situations[self.setting.stage][self.side]
    }

    pub(crate) fn strength(self) -> Strength {
        Strength {
            pools: Round::ALL.map(|round| self.pool(round)),
            floor: self.rules().floor,
            track: self.rules().track.at(self.steadfastness()),
        }
    }

    /// Its row of the numbers table, if it is the larger army.
    pub(crate) fn numbers(self) -> Option<(Numbers, Capped)> {
        let row = self.balance().row(self.side)?;
        Some((row, self.rules().numbers(row, self.enemy().situation())))
    }

    pub(crate) fn fortification(self) -> Option<Capped> {
        let worth = self.situation().fortification.as_ref()?.dice;
        let is_ruined = self.situation().breached && self.rules().breach == Breach::RemovesDice;
        Some(Capped { worth, dice: if is_ruined { 0 } else { worth } })
    }

    /// The modifiers that it has in a round, whether or not their conditions hold.
    pub(crate) fn modifiers(self, round: Round) -> impl Iterator<Item = &'a Modifier> {
        let has = move |&(place, modifier): &(usize, &Modifier)| {
            if round.is_refight()
                && self.rules().field_to_victor
                && *modifier.key == *CHOICE_OF_FIELD
            {
                round == Round::AfterWin
            } else {
                self.is_switched_on(place)
            }
        };
        let declared = self.rules().modifiers.iter().enumerate().filter(has);
        declared.map(|(_, modifier)| modifier).chain(&self.situation().modifiers)
    }

    /// The first of a modifier's conditions that stops it from counting.
    pub(crate) fn unmet(self, modifier: &Modifier) -> Option<&Condition> {
        modifier.conditions.iter().find(|condition| {
            Self { side: condition.about(self.side), ..self }.is(condition) != condition.is_needed
        })
    }

    /// The modifiers whose dice it rolls in a round.
    pub(crate) fn counting(self, round: Round) -> impl Iterator<Item = &'a Modifier> {
        self.modifiers(round).filter(move |modifier| {
            let is_over = round.is_refight() && modifier.lasts == Lasts::FirstRoll;
            !is_over && self.unmet(modifier).is_none()
        })
    }

    /// Whether Persona and a doubling count. They are spent before the very first roll.
    pub(crate) fn spends_in_advance(self, round: Round) -> bool {
        round == Round::Opening && self.setting.commanders[self.side] == 0
    }

    pub(crate) fn base_steadfastness(self) -> Steadfastness {
        let given = self.clash.rosters[self.side].steadfastness;
        given.map_or_else(|| self.rules().steadfastness.under(self.general()), Steadfastness::Given)
    }

    pub(crate) fn steadfastness(self) -> u32 {
        let change = self.counting(Round::First).map(|modifier| modifier.steadfastness).sum();
        self.base_steadfastness().total(change)
    }

    fn pool(self, round: Round) -> PoolDice {
        let general = self.general();
        let (doubled, persona) = if self.spends_in_advance(round) {
            (general.doubled, general.persona)
        } else {
            (false, 0)
        };
        let exponent = general.rolled.exponent * if doubled { 2 } else { 1 };
        let capped = self.numbers().map(|(_, dice)| dice).into_iter().chain(self.fortification());
        let gains = capped.map(|capped| capped.dice).sum::<u32>() + persona + general.fork_dice();
        PoolDice {
            skill: exponent as i32 + self.situation().bonus_dice - general.wound_dice() as i32,
            added: gains as i32 + self.counting(round).map(|modifier| modifier.dice).sum::<i32>(),
        }
    }

    fn is(self, condition: &Condition) -> bool {
        let situation = self.situation();
        match condition.fact {
            Fact::Fortified => situation.unbreached().is_some(),
            Fact::Outnumbered => self.balance().row(self.side.enemy()).is_some(),
            Fact::Breached => situation.breached,
            Fact::Holds => {
                situation.fortification.as_ref().is_some_and(|works| works.key == condition.word)
            }
            Fact::HasUnits => self.clash.has_units(self.side, &condition.word),
            Fact::SwitchedOn(place) => self.is_switched_on(place),
        }
    }

    fn is_switched_on(self, place: usize) -> bool {
        self.situation().switched_on[place]
            || (self.general().reputation && *self.rules().modifiers[place].key == *REPUTATION)
    }

    fn balance(self) -> Balance {
        self.setting
            .balance
            .unwrap_or_else(|| self.rules().balance(self.clash.troops(self.setting.stage)))
    }

    fn rules(self) -> &'a PoolRules {
        &self.clash.pool_rules
    }
}
