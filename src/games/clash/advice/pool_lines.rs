//! The lines of a pool before help, for a sheet and for a story.

use crate::games::Line;
use crate::games::clash::rules::keys::{Floor, Lasts};
use crate::games::clash::rules::modifier::{Condition, Fact, Modifier};
use crate::games::clash::rules::numbers::Numbers;
use crate::games::clash::rules::plan::{PoolDice, Round};
use crate::games::clash::rules::pool::{Capped, Muster};
use crate::text::path::Name;
use crate::text::words::{Word, heading};

impl Muster<'_> {
    /// For an army that has lost `wound_dice` to earlier defeats. The amounts add up to the pool.
    pub(crate) fn lines(self, round: Round, wound_dice: u32) -> Vec<Line> {
        let (general, strength) = (self.general(), self.strength());
        let PoolDice { skill, added } = strength.pools[round as usize];
        let skill = skill - wound_dice as i32;
        let floored = if strength.floor == Floor::Skill { skill.max(1) } else { skill };
        let in_advance = |dice: u32| if self.spends_in_advance(round) { dice as i32 } else { 0 };
        let wounds: Vec<Name> = general.wounds.iter().map(|wound| wound.word().into()).collect();
        let stat = if general.strategy.is_some() { "Strategy" } else { "Will and Perception" };
        let mut lines = vec![Line::new(
            format!("{stat} {}", general.rolled),
            format!("{}D", general.rolled.exponent),
        )];
        lines.extend(changes([
            (
                "Doubled by a Deeds point".into(),
                in_advance(if general.doubled { general.rolled.exponent } else { 0 }),
            ),
            ("Bonus dice".into(), self.situation().bonus_dice),
            (listing("Wounds", &wounds), -(general.wound_dice() as i32)),
            ("Earlier defeats".into(), -(wound_dice as i32)),
            ("Strategy never falls below one die".into(), floored - skill),
        ]));
        lines.extend(self.numbers_line().into_iter().chain(self.fortification_line()));
        lines.extend(
            self.modifiers(round).filter_map(|modifier| self.modifier_line(modifier, round)),
        );
        if general.forks.len() as u32 > general.fork_dice() {
            lines.push(
                dice_line(listing("FoRKs", &general.forks), 0)
                    .note("a beginner cannot FoRK".to_owned()),
            );
        }
        lines.extend(changes([
            (listing("FoRKs", &general.forks), general.fork_dice() as i32),
            ("Persona".into(), in_advance(general.persona)),
            (
                "The pool never falls below one die".into(),
                strength.dice(round, wound_dice) as i32 - floored - added,
            ),
        ]));
        lines
    }

    fn numbers_line(self) -> Option<Line> {
        let (row, Capped { worth, dice }) = self.numbers()?;
        let walls = self.enemy().situation().fortification.as_ref().filter(|_| dice < worth);
        let note = walls.map(|walls| {
            format!("numbers +{worth}D, held to +{dice}D by the {}", walls.key.replace('_', " "))
        });
        let label = match row {
            Numbers::More => "More troops",
            Numbers::Double => "Double the troops",
            Numbers::OverDouble => "More than double the troops",
        };
        Some(dice_line(label, dice as i32).note(note))
    }

    fn fortification_line(self) -> Option<Line> {
        let (works, Capped { worth, dice }) =
            self.situation().fortification.as_ref().zip(self.fortification())?;
        let note = match (dice < worth, works.caps_numbers) {
            (true, _) => format!("+{worth}D, lost to the breach"),
            (false, true) => "breached: the enemy's numbers are not capped".into(),
            (false, false) => "breached, which leaves its dice".into(),
        };
        Some(
            dice_line(heading(&works.key), dice as i32)
                .note(self.situation().breached.then_some(note)),
        )
    }

    fn modifier_line(self, modifier: &Modifier, round: Round) -> Option<Line> {
        let is_brief = modifier.lasts == Lasts::FirstRoll;
        if is_brief && round.is_refight()
            || modifier.dice == 0 && modifier.steadfastness != 0 && self.unmet(modifier).is_none()
        {
            return None;
        }
        Some(match self.unmet(modifier) {
            Some(condition) => dice_line(modifier.label(), 0).note(condition.in_words()),
            None => dice_line(modifier.label(), modifier.dice)
                .note(is_brief.then(|| "on the first roll only".to_owned())),
        })
    }
}

impl Condition {
    /// Why a modifier that it stops does not count.
    pub(crate) fn in_words(&self) -> String {
        let (whose, word) =
            (if self.of_enemy { "the enemy" } else { "this side" }, self.word.replace('_', " "));
        let state = match self.fact {
            Fact::Fortified | Fact::Outnumbered | Fact::Breached => format!("is {word}"),
            Fact::Holds => format!("holds the {word}"),
            Fact::HasUnits | Fact::SwitchedOn(_) => format!("has {word}"),
        };
        format!(
            "{} {whose} {state}",
            if self.is_needed { "counts only if" } else { "does not count while" }
        )
    }
}

/// A title with its names after it, unless they are only numbers.
pub(super) fn listing(title: &str, names: &[Name]) -> String {
    if names.iter().all(|name| name.parse::<u32>().is_ok()) {
        title.into()
    } else {
        format!("{title}: {}", names.join(", "))
    }
}

fn dice_line(label: impl Into<String>, dice: i32) -> Line {
    Line::new(label, format!("{dice:+}D"))
}

/// A line for each of these that is not 0.
fn changes<const N: usize>(changes: [(String, i32); N]) -> impl Iterator<Item = Line> {
    changes.into_iter().filter(|&(_, dice)| dice != 0).map(|(label, dice)| dice_line(label, dice))
}
