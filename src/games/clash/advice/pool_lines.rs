//! The lines of a pool before help, for a sheet and for a story.

use super::lineup::Lineup;
use super::modifier_lines::Held;
use crate::games::Line;
use crate::games::clash::rules::effect::Effect;
use crate::games::clash::rules::keys::Floor;
use crate::games::clash::rules::modifier::Lasts;
use crate::games::clash::rules::numbers::Row;
use crate::games::clash::rules::plan::Round;
use crate::games::clash::rules::situation::BREACHED;
use crate::metric::BySide;
use crate::text::path::Name;
use crate::text::words::{Word, heading};

impl Lineup<'_> {
    /// The amounts add up to the pool.
    pub(crate) fn pool_lines(&self, round: Round) -> Vec<Line> {
        let (general, reckoning, side) = (self.character(), &self.reckoning, self.side);
        let [doubling, persona] =
            if round == Round::First { reckoning.spent_in_advance(side) } else { [0; 2] };
        let skill = reckoning.skill(side) + doubling;
        let floored = if self.plan.forces.floor == Floor::Skill { skill.max(1) } else { skill };
        let (stat, exponent) = self.stat();
        let mut lines = vec![Line::new(stat, format!("{exponent}D"))];
        lines.extend(changes(self.changes_to_skill(doubling)));
        lines.extend(changes([("Strategy never falls below one die".into(), floored - skill)]));
        lines.extend(self.numbers_line().into_iter().chain(self.fortification_line()));
        let is_listed = |&Held { modifier, .. }: &Held| {
            let is_over = modifier.lasts == Lasts::FirstRoll && round != Round::First;
            let does_nothing = modifier.effects == [0; _] && !modifier.saves.can_happen();
            !is_over && (does_nothing || modifier.effects[Effect::Dice as usize] != 0)
        };
        let modifiers = self.affecting(round).filter(is_listed);
        lines.extend(modifiers.map(|held| self.modifier_line(held, Effect::Dice, round)));
        let (forks, fork_dice) = (listing("FoRKs", &general.forks), general.fork_dice() as i32);
        if general.forks.len() as i32 > fork_dice {
            lines.push(dice_line(&forks, 0).note("a beginner cannot FoRK".to_owned()));
        }
        let added = reckoning.numbers[side]
            + reckoning.fortification(side)
            + reckoning.effect(side, Effect::Dice, round);
        let lacking = reckoning.pools(side)[round as usize] - floored - added - fork_dice - persona;
        lines.extend(changes([
            (forks, fork_dice),
            ("Persona".into(), persona),
            ("The pool never falls below one die".into(), lacking),
        ]));
        lines
    }

    /// What the general rolls, and its exponent.
    pub(super) fn stat(&self) -> (String, i32) {
        let general = self.character();
        let stat = if general.strategy.is_some() { "Strategy" } else { "Will and Perception" };
        (format!("{stat} {}", general.rolled), general.rolled.exponent as i32)
    }

    pub(super) fn changes_to_skill(&self, doubling: i32) -> [(String, i32); 4] {
        let general = self.character();
        let wounds: Vec<Name> = general.wounds.iter().map(|wound| wound.word().into()).collect();
        [
            ("Doubled by a Deeds point".into(), doubling),
            ("Bonus dice".into(), self.situation(self.side).bonus_dice),
            (listing("Wounds", &wounds), -(general.wound_dice() as i32)),
            ("Earlier defeats".into(), -self.state.wound_dice[self.side]),
        ]
    }

    fn numbers_line(&self) -> Option<Line> {
        let (table, dice) = (&self.plan.forces.numbers, self.reckoning.numbers[self.side]);
        let row = table.row(BySide::new(|side| self.reckoning.standing.troops(side)))[self.side]?;
        let worth = table.dice[row as usize];
        let walls =
            self.situation(self.side.enemy()).fortification.as_ref().filter(|_| dice < worth);
        let note = walls.map(|walls| {
            let walls = self.clash.fortifications[walls.index].replace('_', " ");
            format!("numbers +{worth}D, held to +{dice}D by the {walls}")
        });
        let label = match row {
            Row::More => "More troops",
            Row::Double => "Double the troops",
            Row::OverDouble => "More than double the troops",
        };
        Some(dice_line(label, dice).note(note))
    }

    fn fortification_line(&self) -> Option<Line> {
        let works = self.situation(self.side).fortification.as_ref()?;
        let dice = self.reckoning.fortification(self.side);
        let note = match (dice < works.dice, works.caps_numbers) {
            (true, _) => format!("+{}D, lost to the breach", works.dice),
            (false, true) => "breached: the enemy's numbers are not capped".into(),
            (false, false) => "breached, which leaves its dice".into(),
        };
        let is_breached = self.reckoning.standing.flag(self.side, BREACHED);
        Some(
            dice_line(heading(&self.clash.fortifications[works.index]), dice)
                .note(is_breached.then_some(note)),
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

pub(super) fn dice_line(label: impl Into<String>, dice: i32) -> Line {
    Line::new(label, format!("{dice:+}D"))
}

/// A line for each of these that is not 0.
fn changes<const N: usize>(changes: [(String, i32); N]) -> impl Iterator<Item = Line> {
    changes.into_iter().filter(|&(_, dice)| dice != 0).map(|(label, dice)| dice_line(label, dice))
}
