//! Who rolls what, and against what.

use super::{Teller, successes};
use crate::games::Question;
use crate::games::clash::rules::artha::Spend;
use crate::games::clash::rules::help::Help;
use crate::games::clash::walk::{Ask, Dice, Position};
use crate::metric::Side;
use crate::text::words::{counted, percent};

impl Teller<'_> {
    pub(crate) fn question(&self, position: &Position, side: Side, ask: Ask) -> Question {
        let (dice, mut pool) = (position.dice(side, ask), position.in_roll[side].pool);
        let kind = match ask {
            Ask::Link { .. } => "link",
            Ask::Pool => "pool",
            Ask::Units { .. } => "units",
            Ask::Spend(_) => "spend",
            Ask::Extra { .. } => "extra",
            Ask::Coin => "coin",
            Ask::Rally { .. } => "rally",
            Ask::Bout { .. } => "bout",
            Ask::Fight { .. } => "fight",
            Ask::DieOfFate { .. } => "fate",
            Ask::Save { .. } => "save",
            Ask::Event { .. } => "event",
        };
        Question {
            side,
            kind,
            dice: if let Ask::Spend(spend) = ask {
                Some(pool.spend(spend))
            } else {
                dice.map(|dice| dice.count)
            },
            units: match ask {
                Ask::Units { kind } => Some(position.fit_units(side, kind)),
                _ => None,
            },
            ob: obstacle(position, side, ask),
            prompt: self.prompt(position, side, ask),
            takes: position.takes(side, ask),
            open_ended: dice.is_some_and(|dice| dice.die.open_ended),
        }
    }

    /// What is asked, in words that also serve to introduce the dice in the story.
    pub(super) fn prompt(&self, position: &Position, side: Side, ask: Ask) -> String {
        let (name, general) = (self.clash.name(side), self.commander(position, side));
        let dice = position.dice(side, ask).map(in_words).unwrap_or_default();
        let ob = obstacle(position, side, ask).unwrap_or_default();
        let chance = || percent(position.chance(side, ask).get());
        match ask {
            Ask::Link { entry } => format!("{}: {dice} against Ob {ob}", self.helper(side, entry)),
            Ask::Pool if side == Side::Defender => {
                format!("{name}, {dice}, against {}", successes(position.scores()[Side::Attacker]))
            }
            Ask::Pool => format!("{name}, {dice}"),
            Ask::Units { kind } => {
                let (units, each) =
                    (position.fit_units(side, kind), position.plan.rules.units[kind].dice);
                format!(
                    "{name}, {} ({units} at {each}D each): {dice}",
                    self.clash.units_label(kind)
                )
            }
            Ask::Spend(spend) => {
                format!("{}. Spend {}?", self.behind(position, side), offer(position, side, spend))
            }
            Ask::Extra { spend: Spend::Fate, .. } => {
                format!("{general}, the dice that the sixes add: {dice}")
            }
            Ask::Extra { spend: Spend::Reroll, .. } => {
                format!("{general}, the failed dice again: {dice}")
            }
            Ask::Coin => format!("The scores are level. A coin, for {name}"),
            Ask::Rally { .. } => format!("{general}, to rally: {dice} against Ob {ob}"),
            Ask::Bout { entry, part, .. } => {
                let (fighter, whose) =
                    (self.fighter(side, entry), if part < 2 { "" } else { "The foe of " });
                format!(
                    "{whose}{fighter} {} with {dice}",
                    if part % 2 == 0 { "attacks" } else { "defends" }
                )
            }
            Ask::Fight { entry, fight } => {
                format!(
                    "{} faces {} in a Fight!",
                    self.fighter(side, entry),
                    self.npc(side.enemy(), fight.opponent)
                )
            }
            Ask::Save { npc } => {
                format!("{} has a {} chance to be saved", self.npc(side, npc), chance())
            }
            Ask::Event { event } => {
                let label = position.plan.events()[event].title.label();
                format!("{label}, for {name}: a {} chance", chance())
            }
            Ask::DieOfFate { npc } => {
                match position.fate_modifier(side, npc, position.loser_and_tier()) {
                    0 => format!("{} rolls the Die of Fate", self.npc(side, npc)),
                    modifier => {
                        format!("{} rolls the Die of Fate at {modifier:+}", self.npc(side, npc))
                    }
                }
            }
        }
    }

    /// Why a general would spend.
    pub(super) fn behind(&self, position: &Position, side: Side) -> String {
        let (general, scores) = (self.commander(position, side), position.scores());
        match (scores[side], scores[side.enemy()]) {
            (own, enemy) if own == enemy => format!("{general} would lose the tie at {own}"),
            (own, enemy) => format!("{general} is behind, {own} to {enemy}"),
        }
    }
}

/// What could be spent, and on what.
pub(super) fn offer(position: &Position, side: Side, spend: Spend) -> String {
    let (showing, held) = (position.in_roll[side].pool.showing, position.held(side));
    match spend {
        Spend::Fate => format!(
            "a Fate point ({} held) on {}",
            held.fate,
            counted(showing.sixes, "six", "sixes")
        ),
        Spend::Reroll => format!(
            "a reroll ({} held) on {}",
            held.rerolls,
            counted(showing.failures, "failed die", "failed dice")
        ),
    }
}

fn obstacle(position: &Position, side: Side, ask: Ask) -> Option<u32> {
    match ask {
        Ask::Rally { ob } => Some(ob),
        Ask::Link { entry } => match position.plan.armies[side].help[entry] {
            Help::Link { test, .. } => Some(test.ob),
            _ => None,
        },
        _ => None,
    }
}

fn in_words(Dice { die, count }: Dice) -> String {
    format!("{count}D {}{}", die.shade.name(), if die.open_ended { ", open-ended" } else { "" })
}
