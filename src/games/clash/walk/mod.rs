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

use std::sync::Arc;

use super::rules::advance::{Cost, Verdict};
use super::rules::artha::{Artha, Pool, Showing, Spend};
use super::rules::defeat::{Defeat, Stakes};
use super::rules::general::{General, Scoring};
use super::rules::help::{Fight, Fighter, Help};
use super::rules::muster::{Muster, Strength};
use super::rules::plan::{Phase, Plan, Round};
use super::rules::state::WarState;
use crate::games::logic::{BitSet, Plain};
use crate::metric::{Bout, BySide, Fate, Side};
pub(super) use dice::Dice;

/// What must be rolled or chosen next. Help entries, kinds of unit and NPCs go by their indices.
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
    /// Whether one whom the die has struck down lives after all.
    Save {
        npc: usize,
    },
    /// Whether an event that is left to chance happens for the side.
    Event {
        event: usize,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reply {
    pub(super) showing: Showing,
    /// The units that their dice wounded.
    pub(super) wounded: u32,
    /// The face of a Die of Fate.
    pub(super) face: u32,
    /// For whatever has no dice: spent, won, saved or happened.
    pub(super) yes: bool,
}

/// What follows from an answer, as it happens.
#[derive(Clone, Copy, Debug)]
pub(super) enum News {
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
    /// An event is about to happen for the side.
    Happens {
        side: Side,
        event: usize,
    },
    /// All that follows from a battle is done, and the next has not begun.
    Settled,
}

/// Hears each piece of news, with the position just after it.
pub(super) type Listener<'l, 'a> = &'l mut dyn FnMut(&Position<'a>, News);

#[derive(Clone)]
pub(super) struct Position<'a> {
    pub(super) plan: &'a Plan,
    /// Absent once all is over.
    pub(super) next: Option<(Side, Ask)>,
    /// Counted from 1.
    pub(super) battle: u32,
    /// As the battle began, until its fates and then its ending are written into it.
    pub(super) war: WarState<Plain>,
    pub(super) muster: Arc<Muster<Plain>>,
    /// The battles that each side has won, counted from 0.
    pub(super) battles_won: BySide<BitSet>,
    /// Absent until a war is over.
    pub(super) verdict: Option<Verdict<Plain>>,
    pub(super) in_battle: BySide<InBattle>,
    pub(super) in_roll: BySide<InRoll>,
    /// Who lost this battle's last roll, in a refight.
    pub(super) last_loser: Option<Side>,
    /// What this roll has come to. Absent until it is judged, and after a draw.
    pub(super) defeat: Option<Defeat>,
    pub(super) rallied: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct InBattle {
    pub(super) passed_links: u32,
    pub(super) failed_links: u32,
    pub(super) refights: u32,
    pub(super) won_first_roll: bool,
    pub(super) cost: Cost,
    wounded_fighters: BitSet,
    /// NPCs whom the Die of Fate has struck down, and who may yet be spared.
    doomed: BitSet,
    /// The events that happen for it after this battle, and those that are yet to be drawn.
    pub(super) events: BitSet,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct InRoll {
    pub(super) pool: Pool,
    pub(super) unit_successes: u32,
}

impl<'a> Position<'a> {
    /// Before any die of the battle that follows `war` is rolled.
    pub(super) fn new(plan: &'a Plan, war: WarState<Plain>, listener: Listener<'_, 'a>) -> Self {
        let mut position = Self {
            plan,
            next: None,
            battle: war.fought as u32 + 1,
            war,
            muster: match war == plan.start {
                true => plan.first_muster().clone(),
                false => Muster::new(Plain, plan, &war).into(),
            },
            battles_won: BySide::default(),
            verdict: None,
            in_battle: BySide::default(),
            in_roll: BySide::default(),
            last_loser: None,
            defeat: None,
            rallied: false,
        };
        listener(&position, News::BattleBegins);
        position.next = position.links_from(Side::Attacker, 0, listener);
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
            Ask::Save { npc } => self.fate_decided(side, npc, !answer.yes, listener),
            Ask::Event { event } => self.event_drawn(side, event, answer.yes, listener),
        };
    }

    /// The one who commands in this battle.
    pub(super) fn general(&self, side: Side) -> &'a General {
        &self.plan.armies[side].generals[self.strength(side).commander as usize]
    }

    pub(super) fn strength(&self, side: Side) -> &Strength<Plain> {
        &self.muster.strengths[side]
    }

    pub(super) fn round(&self, side: Side) -> Round {
        Round::of(side, self.last_loser)
    }

    pub(super) fn phase(&self) -> Phase {
        self.round(Side::Attacker).phase()
    }

    pub(super) fn stakes(&self, phase: Phase) -> Stakes {
        Stakes::new(&self.plan.rules, &self.muster.strengths, phase)
    }

    pub(super) fn scoring(&self, side: Side, phase: Phase) -> Scoring {
        let added = self.strength(side).successes[phase as usize];
        self.general(side).scoring(self.general(side.enemy()), added)
    }

    /// What the one in command has left.
    pub(super) fn held(&self, side: Side) -> Artha {
        let &Strength { fate, rerolls, .. } = self.strength(side);
        Artha { fate: fate as u32, rerolls: rerolls as u32 }.less(self.in_battle[side].cost.spent)
    }

    /// Whether a help entry's giver was there as the battle began.
    pub(super) fn is_helping(&self, side: Side, entry: usize) -> bool {
        self.muster.helping[side].has(entry)
    }

    pub(super) fn fighter(&self, side: Side, entry: usize) -> Fighter {
        match self.plan.armies[side].help[entry] {
            Help::Fighter(fighter) => fighter,
            _ => unreachable!("only a fighter is asked for a bout"),
        }
    }

    /// The units of a kind that can roll now.
    pub(super) fn fit_units(&self, side: Side, kind: usize) -> u32 {
        self.strength(side).units[kind] as u32 - self.in_battle[side].cost.wounded[kind]
    }

    /// All the successes that a side has on the table.
    pub(super) fn successes(&self, side: Side) -> u32 {
        self.in_roll[side].pool.showing.successes + self.in_roll[side].unit_successes
    }

    pub(super) fn scores(&self) -> BySide<u32> {
        BySide::new(|side| self.score(side, self.successes(side)))
    }

    /// What so many successes would count for in this roll.
    fn score(&self, side: Side, successes: u32) -> u32 {
        self.scoring(side, self.phase()).score(successes, self.in_battle[side].failed_links)
    }

    pub(super) fn fate(&self, side: Side, npc: usize) -> Option<Fate> {
        let (dead, captured) = (self.war.dead[side], self.war.captured[side]);
        dead.has(npc).then_some(Fate::Dead).or(captured.has(npc).then_some(Fate::Captured))
    }

    /// How a fighter's bout in this battle has ended, once it has.
    pub(super) fn bout(&self, side: Side, entry: usize) -> Bout {
        match (self.war.fallen[side].has(entry), self.in_battle[side].wounded_fighters.has(entry)) {
            (true, _) => Bout::Fallen,
            (false, true) => Bout::Wounded,
            (false, false) => Bout::Unhurt,
        }
    }
}

/// What a step of the walk asks for next, if anything.
type Next = Option<(Side, Ask)>;

/// The attacker's indices from `start` on and then all the defender's, or the defender's from `start`.
fn onward(side: Side, start: usize, count: BySide<usize>) -> impl Iterator<Item = (Side, usize)> {
    let sides = Side::BOTH.into_iter().filter(move |&later| later >= side);
    sides.flat_map(move |later| {
        (if later == side { start } else { 0 }..count[later]).map(move |index| (later, index))
    })
}

#[cfg(test)]
mod tests;
