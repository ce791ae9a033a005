//! What each modifier comes to on a sheet, and why.

use super::lineup::Lineup;
use crate::dice::Chance;
use crate::games::Line;
use crate::games::clash::rules::effect::Effect;
use crate::games::clash::rules::modifier::{Lasts, Modifier};
use crate::games::clash::rules::plan::Round;
use crate::games::sheet::joined;
use crate::metric::Side;
use crate::text::words::{Word, percent};

/// A modifier that a side has.
#[derive(Clone, Copy)]
pub(super) struct Held<'a> {
    pub(super) owner: Side,
    pub(super) modifier: &'a Modifier,
    /// That it counts.
    pub(super) times: i32,
}

impl<'a> Lineup<'a> {
    /// Those that `owner` has in a round, whether or not they count.
    pub(super) fn held_by(&self, owner: Side, round: Round) -> impl Iterator<Item = Held<'a>> {
        let all = self.plan.forces.modifiers[owner].iter().zip(&self.reckoning.times[owner]);
        all.filter_map(move |(modifier, &times)| {
            let is_held = match modifier.changes_hands && round != Round::First {
                true => round == Round::AfterWin,
                false => self.reckoning.standing.has(owner, modifier),
            };
            let times = self.reckoning.dice_times(owner, modifier, times, round);
            is_held.then_some(Held { owner, modifier, times })
        })
    }

    /// Its own that are for itself, and those of the enemy's that count against it.
    pub(super) fn affecting(&self, round: Round) -> impl Iterator<Item = Held<'a>> {
        let enemy_s = self.held_by(self.side.enemy(), round).filter(|held| held.times > 0);
        let all = self.held_by(self.side, round).chain(enemy_s);
        all.filter(|held| held.modifier.trigger.reaches(held.owner, self.side))
    }

    /// The line of a modifier's dice or Steadfastness.
    pub(super) fn modifier_line(&self, held: Held, effect: Effect, round: Round) -> Line {
        let amount = held.times * held.modifier.adds(effect, round.phase());
        Line::new(self.label(held), signed(effect, amount))
            .note(self.why(held, effect.is_by_roll()))
    }

    /// A line for all else that `modifiers` do to `side`: for its own, all but dice and Steadfastness.
    pub(super) fn other_effects(
        &self,
        modifiers: impl Iterator<Item = Held<'a>>,
        side: Side,
    ) -> Vec<Line> {
        let (whose, mut lines) = (if side == self.side { "" } else { "the enemy's " }, Vec::new());
        for held @ Held { modifier, times, .. } in modifiers {
            let npcs = modifier.npcs.map(|npcs| {
                let names: Vec<_> =
                    npcs[side].iter().map(|npc| &*self.clash.rosters[side].npcs[npc]).collect();
                format!(
                    "for {}",
                    if names.is_empty() { "nobody here".into() } else { names.join(", ") }
                )
            });
            let mut add = |label: &str, amount, is_by_roll: bool| {
                let notes = npcs
                    .clone()
                    .filter(|_| !is_by_roll)
                    .into_iter()
                    .chain(self.why(held, is_by_roll));
                let line = Line::new(format!("{}: {whose}{label}", self.label(held)), amount);
                lines.push(line.note(joined(notes)));
            };
            for (&effect, each) in
                Effect::ALL.iter().zip(modifier.effects).filter(|&(_, each)| each != 0)
            {
                if side != self.side || ![Effect::Dice, Effect::Steadfastness].contains(&effect) {
                    add(effect.label(), signed(effect, times * each), effect.is_by_roll());
                }
            }
            if modifier.saves.can_happen() {
                let saves = std::iter::repeat_n(modifier.saves, times as usize)
                    .fold(Chance::NEVER, Chance::or);
                add("chance to save an NPC", percent(saves.get()), false);
            }
        }
        lines
    }

    fn label(&self, Held { owner, modifier, .. }: Held) -> String {
        modifier.title.label_for(owner, self.side)
    }

    /// The enemy's conditions are on its own sheet, where their words are about the right side.
    fn why(&self, Held { owner, modifier, times }: Held, is_by_roll: bool) -> Option<String> {
        let why = (owner == self.side)
            .then(|| modifier.trigger.why(&self.reckoning.standing, owner, times));
        let lasts = match modifier.lasts {
            Lasts::FirstRoll => Some("on the first roll only"),
            Lasts::Refights => Some("in refights only"),
            Lasts::Battle => None,
        };
        joined(
            why.flatten()
                .into_iter()
                .chain(lasts.filter(|_| is_by_roll && times > 0).map(String::from)),
        )
    }
}

fn signed(effect: Effect, amount: i32) -> String {
    format!(
        "{amount:+}{}",
        if matches!(effect, Effect::Dice | Effect::RallyDice) { "D" } else { "" }
    )
}
