//! A general's character sheet, and the numbers that a battle takes from it.

use super::artha::{Artha, Habit};
use super::defeat::Spare;
use super::roster::npc_named;
use crate::dice::{Ability, Die};
use crate::games::logic::BitSet;
use crate::metric::Tier;
use crate::setting::{Problem, Value, View};
use crate::text::path::Name;
use crate::text::words::{Word, words};

words! {
    /// A skill that steadies an army.
    Skill {
        Logistics = "logistics",
        Tactics = "tactics",
        StrategyGames = "strategy_games",
    }
}

/// What the engines need of a general, beyond the strength that they muster.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct General {
    /// The kind of die that the pool rolls.
    pub(crate) die: Die,
    /// Whether they have no Strategy, and roll with Beginner's Luck.
    pub(crate) untrained: bool,
    /// The +1 Ob of one or two Superficial wounds, or 0.
    pub(crate) wound_ob: u32,
    /// What they hold on taking command.
    pub(crate) artha: Artha,
    pub(crate) spare: Spare,
    /// The NPC whom they are, and so can be lost with.
    pub(crate) npc: Option<usize>,
}

/// What a general brings to the muster, and to conditions.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Command {
    /// Of Strategy, or of the root that stands in for it.
    pub(crate) exponent: i32,
    /// For their own wounds.
    pub(crate) wound_dice: i32,
    pub(crate) fork_dice: i32,
    /// Before any modifier.
    pub(crate) steadfastness: i32,
    pub(crate) reputation: bool,
    pub(crate) habit: Habit,
    /// The exponents on their sheet: 0 for no Strategy.
    pub(crate) strategy: i32,
    pub(crate) will: i32,
    /// By [`Skill`].
    pub(crate) skills: BitSet,
}

/// How a side's successes become its score.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct Scoring {
    /// What modifiers add, less any +1 Ob of the general's wounds.
    pub(crate) added: i32,
    pub(crate) is_halved: bool,
}

impl Scoring {
    /// What the successes of the pool and the units count for.
    pub(crate) fn score(self, successes: u32, failed_links: u32) -> u32 {
        let left = successes.saturating_add_signed(self.added - failed_links as i32);
        if self.is_halved { left / 2 } else { left }
    }
}

impl General {
    /// The kind of die that they roll to rally.
    pub(crate) fn rally_die(&self) -> Die {
        Die { open_ended: false, ..self.die }
    }

    /// The successes that they need to rally, where the tier asks for `ob`.
    pub(crate) fn rally_ob(&self, ob: u32) -> u32 {
        (if self.untrained { 2 * ob } else { ob }) + self.wound_ob
    }

    /// Whether Beginner's Luck halves their score. Between two beginners it cancels out.
    pub(crate) fn is_halved(&self, enemy: &Self) -> bool {
        self.untrained && !enemy.untrained
    }

    /// Against `enemy`, where modifiers add so many `successes`.
    pub(crate) fn scoring(&self, enemy: &Self, successes: i32) -> Scoring {
        Scoring { added: successes - self.wound_ob as i32, is_halved: self.is_halved(enemy) }
    }
}

/// A general as the scenario describes them.
#[derive(Clone, Debug)]
pub(crate) struct CharacterSheet {
    pub(crate) name: Option<Name>,
    pub(crate) strategy: Option<Ability>,
    pub(crate) will: Ability,
    /// Strategy, or the root that stands in for it.
    pub(crate) rolled: Ability,
    pub(crate) reputation: bool,
    pub(crate) skills: Vec<Name>,
    pub(crate) wises: Vec<Name>,
    pub(crate) forks: Vec<Name>,
    pub(crate) wounds: Vec<Tier>,
    pub(crate) habit: Habit,
    pub(crate) fate: u32,
    pub(crate) deeds: u32,
    pub(crate) call_on: bool,
    open_ended: bool,
    spare: Spare,
}

impl CharacterSheet {
    pub(crate) fn read(general: &View) -> Result<Self, Problem> {
        let is_trained = !matches!(general.required("strategy")?, Value::Text(_));
        let strategy = is_trained.then(|| general.get("strategy"));
        let will = general.required("will")?;
        let rolled = match strategy {
            Some(strategy) => strategy,
            None => root(
                will,
                general.optional("perception").ok_or_else(|| {
                    general
                        .problem(
                            "perception",
                            "a general with no Strategy rolls Will and Perception",
                        )
                        .help("give `perception`, such as \"B4\"")
                })?,
            ),
        };
        Ok(Self {
            name: general.optional("name"),
            strategy,
            will,
            rolled,
            reputation: general.get("reputation"),
            skills: general.get("skills"),
            wises: general.get("wises"),
            forks: general.get("forks"),
            wounds: general
                .get::<Vec<Name>>("wounds")
                .iter()
                .filter_map(|word| Tier::from_word(word))
                .collect(),
            habit: Habit::read(general),
            fate: general.get("fate"),
            deeds: general.get("deeds"),
            call_on: general.get("call_on"),
            open_ended: general.get("open_ended"),
            spare: general.get("spare"),
        })
    }

    pub(crate) fn general(&self, npcs: &[Name]) -> General {
        General {
            die: Die { shade: self.rolled.shade, open_ended: self.open_ended },
            untrained: self.strategy.is_none(),
            wound_ob: u32::from(!self.superficial_wounds().is_multiple_of(3)),
            artha: Artha { fate: self.fate, rerolls: self.deeds + u32::from(self.call_on) },
            spare: self.spare,
            npc: self.name.as_ref().and_then(|name| npc_named(name, npcs)),
        }
    }

    pub(crate) fn command(&self, steadfastness: i32) -> Command {
        let skills = self.skills.iter().filter_map(|skill| Skill::from_word(skill));
        Command {
            exponent: self.rolled.exponent as i32,
            wound_dice: self.wound_dice() as i32,
            fork_dice: self.fork_dice() as i32,
            steadfastness,
            reputation: self.reputation,
            habit: self.habit,
            strategy: self.strategy.map_or(0, |strategy| strategy.exponent as i32),
            will: self.will.exponent as i32,
            skills: skills.map(|skill| skill as usize).collect(),
        }
    }

    /// The dice that their own wounds cost: one for Light, up to four for Traumatic, and one for
    /// each three Superficial.
    pub(crate) fn wound_dice(&self) -> u32 {
        self.wounds.iter().map(|&wound| wound as u32).sum::<u32>() + self.superficial_wounds() / 3
    }

    /// A beginner cannot FoRK.
    pub(crate) fn fork_dice(&self) -> u32 {
        if self.strategy.is_some() { self.forks.len() as u32 } else { 0 }
    }

    fn superficial_wounds(&self) -> u32 {
        self.wounds.iter().filter(|&&wound| wound == Tier::Superficial).count() as u32
    }
}

/// The base game's average of two abilities: rounded down, and one higher if their shades differ.
pub(crate) fn average(first: Ability, second: Ability) -> u32 {
    first.exponent.midpoint(second.exponent) + u32::from(first.shade != second.shade)
}

/// What Beginner's Luck rolls in place of Strategy, at the darker shade.
fn root(will: Ability, perception: Ability) -> Ability {
    let shade = will.shade.min(perception.shade);
    Ability { shade, exponent: average(will, perception) }
}
