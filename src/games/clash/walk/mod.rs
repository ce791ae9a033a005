//! A battle or a war, one roll at a time.
//!
//! A [`Position`] says what it asks for next, and [`Position::answer`] is the one transition that
//! leads on from there. `roll`, `play` and the odds from the middle of a war all walk it, and the
//! solver starts from any position of it.

mod aftermath;
mod count;
mod dice;
mod roll;
mod war;

use super::rules::artha::{Artha, Pool, Showing, Spend};
use super::rules::defeat::Defeat;
use super::rules::general::General;
use super::rules::help::{Fight, Fighter, Help};
use super::rules::losses::Defeats;
use super::rules::plan::{Plan, Round, Setting, Strength, WarResult};
use super::rules::units::ByKind;
use crate::metric::{Bout, BySide, Fate, Side};
pub(super) use dice::Dice;

/// What must be rolled or chosen next. Help entries, kinds of unit and NPCs go by their places.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ask {
    Link {
        entry: usize,
    },
    Pool,
    Units {
        kind: usize,
    },
    Spend(Spend),
    /// The dice that spending has brought.
    Extra {
        spend: Spend,
        dice: u32,
    },
    /// Whether the attacker takes a tie.
    Coin,
    Rally {
        ob: u32,
    },
    /// One of Bloody Versus's four rolls, after the successes of those before it.
    Bout {
        entry: usize,
        part: usize,
        successes: [u32; 4],
    },
    Fight {
        entry: usize,
        fight: Fight,
    },
    DieOfFate {
        npc: usize,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reply {
    pub(super) showing: Showing,
    /// The units that their dice wounded.
    pub(super) wounded: u32,
    /// The face of a Die of Fate.
    pub(super) face: u32,
    /// For a choice, a coin or a Fight!: spent, or won.
    pub(super) yes: bool,
}

/// What follows from an answer, as it happens.
#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    BattleBegins,
    RollBegins,
    /// A side's pool and units are all on the table.
    Scored(Side),
    /// The roll has a loser, or is a draw.
    Judged,
    Refight(Side),
    AftermathBegins,
    BoutEnds {
        side: Side,
        entry: usize,
        bout: Bout,
    },
    Spared {
        side: Side,
        npc: usize,
    },
    Befalls {
        side: Side,
        npc: usize,
        fate: Fate,
    },
    BattleEnds,
    /// The side has lost its general, and has a successor or has not.
    CommandPasses {
        side: Side,
        to: Option<usize>,
    },
}

/// Hears each event, with the position just after it.
pub(super) type Listener<'l, 'a> = &'l mut dyn FnMut(&Position<'a>, Event);

/// Some of an army's NPCs or help entries, by their places. There are at most 64 of either.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Places(u64);

impl Places {
    pub(super) fn has(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }

    fn set(&mut self, place: usize, has: bool) {
        self.0 = self.0 & !(1 << place) | u64::from(has) << place;
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Position<'a> {
    pub(super) plan: &'a Plan,
    /// Absent once all is over.
    pub(super) next: Option<(Side, Ask)>,
    /// Counted from 1.
    pub(super) battle: u32,
    pub(super) setting: Setting,
    pub(super) defeats: Defeats,
    pub(super) war_result: WarResult,
    pub(super) in_war: BySide<InWar>,
    pub(super) in_battle: BySide<InBattle>,
    pub(super) in_roll: BySide<InRoll>,
    /// Who lost this battle's last roll, in a refight.
    pub(super) last_loser: Option<Side>,
    /// What this roll has come to. Absent until it is judged, and after a draw.
    pub(super) defeat: Option<Defeat>,
    pub(super) rallied: bool,
}

/// What a side carries from battle to battle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct InWar {
    pub(super) commander: usize,
    pub(super) held: Artha,
    pub(super) wound_dice: u32,
    /// Units that miss this battle.
    pub(super) resting: ByKind,
    dead: Places,
    captured: Places,
    pub(super) fallen: Places,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct InBattle {
    /// The help whose givers were there as the battle began.
    pub(super) helping: Places,
    pub(super) passed_links: u32,
    pub(super) failed_links: u32,
    pub(super) refights: u32,
    pub(super) won_first_roll: bool,
    pub(super) spent: Artha,
    pub(super) wounded: ByKind,
    wounded_fighters: Places,
    /// NPCs whom the Die of Fate has struck down, and who may yet be spared.
    pub(super) doomed: Places,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct InRoll {
    pub(super) pool: Pool,
    pub(super) unit_successes: u32,
}

impl<'a> Position<'a> {
    /// Before any die is rolled.
    pub(super) fn new(plan: &'a Plan, listener: Listener<'_, 'a>) -> Self {
        let in_war = BySide::new(|side| {
            let army = &plan.armies[side];
            let resting =
                std::array::from_fn(|kind| army.units.get(kind).map_or(0, |units| units.resting));
            InWar {
                held: army.generals[0].artha,
                wound_dice: army.wound_dice,
                resting,
                ..InWar::default()
            }
        });
        let mut position = Self {
            plan,
            next: None,
            battle: 1,
            setting: plan.first_setting(),
            defeats: Defeats::default(),
            war_result: WarResult::GoesOn,
            in_war,
            in_battle: BySide::default(),
            in_roll: BySide::default(),
            last_loser: None,
            defeat: None,
            rallied: false,
        };
        position.next = position.begin_battle(listener);
        position
    }

    /// Takes the answer to [`Self::next`], and goes on to the question after it.
    pub(super) fn answer(&mut self, answer: Reply, listener: Listener<'_, 'a>) {
        let Some((side, ask)) = self.next else { return };
        let successes = answer.showing.successes;
        self.next = match ask {
            Ask::Link { entry } => self.link_rolled(side, entry, successes, listener),
            Ask::Pool => self.pool_rolled(side, answer.showing, listener),
            Ask::Units { kind } => self.units_rolled(side, kind, answer, listener),
            Ask::Spend(spend) => self.chosen(side, spend, answer.yes, listener),
            Ask::Extra { .. } => self.extra_rolled(side, answer.showing, listener),
            Ask::Coin => self.judge(Some(if answer.yes { side.enemy() } else { side }), listener),
            Ask::Rally { ob } => self.rally_rolled(side, successes >= ob, listener),
            Ask::Bout { entry, part, successes: mut all } => {
                all[part] = successes;
                self.bout_rolled(side, entry, part, all, listener)
            }
            Ask::Fight { entry, fight } => {
                self.fight_decided(side, entry, fight, answer.yes, listener)
            }
            Ask::DieOfFate { npc } => self.fate_rolled(side, npc, answer.face, listener),
        };
    }

    pub(super) fn general(&self, side: Side) -> &'a General {
        &self.plan.armies[side].generals[self.setting.commanders[side]]
    }

    pub(super) fn strength(&self, side: Side) -> &'a Strength {
        &self.plan.strengths(self.setting)[side]
    }

    pub(super) fn round(&self, side: Side) -> Round {
        Round::of(side, self.battle, self.last_loser)
    }

    /// The help that a side has in this battle, each entry with its place.
    pub(super) fn help(&self, side: Side) -> impl Iterator<Item = (usize, Help)> + use<'a> {
        let helping = self.in_battle[side].helping;
        self.plan.armies[side]
            .help
            .iter()
            .copied()
            .enumerate()
            .filter(move |&(entry, _)| helping.has(entry))
    }

    pub(super) fn fighter(&self, side: Side, entry: usize) -> Fighter {
        match self.plan.armies[side].help[entry] {
            Help::Fighter(fighter) => fighter,
            _ => unreachable!("only a fighter is asked for a bout"),
        }
    }

    /// A side's pool in a round of this battle, before the dice of its links.
    pub(super) fn pool_before_links(&self, side: Side, round: Round) -> u32 {
        let help: u32 = self.help(side).map(|(_, help)| help.helping_dice()).sum();
        self.strength(side).dice(round, self.in_war[side].wound_dice) + help
    }

    /// The units of a kind that can roll now.
    pub(super) fn fit_units(&self, side: Side, kind: usize) -> u32 {
        let absent = self.in_war[side].resting[kind] + self.in_battle[side].wounded[kind];
        self.plan.armies[side].units[kind].count - absent
    }

    /// All the successes that a side has on the table.
    pub(super) fn successes(&self, side: Side) -> u32 {
        self.in_roll[side].pool.showing.successes + self.in_roll[side].unit_successes
    }

    pub(super) fn scores(&self) -> BySide<u32> {
        BySide::new(|side| {
            let failed_links = self.in_battle[side].failed_links;
            self.general(side).score(self.successes(side), failed_links, self.general(side.enemy()))
        })
    }

    pub(super) fn fate(&self, side: Side, npc: usize) -> Option<Fate> {
        let InWar { dead, captured, .. } = self.in_war[side];
        dead.has(npc).then_some(Fate::Dead).or(captured.has(npc).then_some(Fate::Captured))
    }

    /// How a fighter's bout in this battle has ended, once it has.
    pub(super) fn bout(&self, side: Side, entry: usize) -> Bout {
        match (
            self.in_war[side].fallen.has(entry),
            self.in_battle[side].wounded_fighters.has(entry),
        ) {
            (true, _) => Bout::Fallen,
            (false, true) => Bout::Wounded,
            (false, false) => Bout::Unhurt,
        }
    }
}

/// What a step of the walk asks for next, if anything.
type Next = Option<(Side, Ask)>;

/// The attacker's places from `start` on and then all the defender's, or the defender's from `start`.
fn onward(side: Side, start: usize, count: BySide<usize>) -> impl Iterator<Item = (Side, usize)> {
    let sides = Side::BOTH.into_iter().filter(move |&later| later >= side);
    sides.flat_map(move |later| {
        (if later == side { start } else { 0 }..count[later]).map(move |place| (later, place))
    })
}

#[cfg(test)]
mod tests;
