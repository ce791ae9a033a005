//! Step 6: bouts, the Die of Fate, sparing and capture.

use super::{Ask, Listener, News, Next, Position, onward};
use crate::dice::Chance;
use crate::games::clash::rules::help::{Fight, FightOutcome, Help, bout};
use crate::games::logic::Plain;
use crate::metric::{Bout, BySide, Fate, Side, Tier};

/// How far an NPC's Die of Fate has got in this battle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FateSoFar {
    Unrolled,
    /// It has struck them down, and they may yet be saved.
    Struck,
    Decided {
        is_doomed: bool,
    },
}

impl<'a> Position<'a> {
    pub(super) fn begin_aftermath(&mut self, listener: Listener<'_, 'a>) -> Next {
        listener(self, News::AftermathBegins);
        self.bouts_from(Side::Attacker, 0, listener)
    }

    fn bouts_from(&mut self, side: Side, entry: usize, listener: Listener<'_, 'a>) -> Next {
        for (side, entry) in
            onward(side, entry, BySide::new(|side| self.plan.armies[side].help.len()))
        {
            if matches!(self.plan.armies[side].help[entry], Help::Fighter(_))
                && self.is_helping(side, entry)
            {
                return Some(match self.fight(side, entry) {
                    Some(fight) => (side, Ask::Fight { entry, fight }),
                    None => (side, Ask::Bout { entry, part: 0, successes: [0; 4] }),
                });
            }
        }
        self.fates_from(Side::Attacker, 0, listener)
    }

    /// A fighter's Fight!, unless the opponent is gone.
    pub(crate) fn fight(&self, side: Side, entry: usize) -> Option<Fight> {
        self.fighter(side, entry)
            .fight
            .filter(|fight| self.fate(side.enemy(), fight.opponent).is_none())
    }

    pub(super) fn bout_rolled(
        &mut self,
        side: Side,
        entry: usize,
        part: usize,
        successes: [u32; 4],
        listener: Listener<'_, 'a>,
    ) -> Next {
        if part + 1 < successes.len() {
            return Some((side, Ask::Bout { entry, part: part + 1, successes }));
        }
        let [attack, defence, foe_attack, foe_defence] = successes;
        self.end_bout(side, entry, bout(attack > foe_defence, foe_attack > defence), listener)
    }

    pub(super) fn fight_decided(
        &mut self,
        side: Side,
        entry: usize,
        fight: Fight,
        won: bool,
        listener: Listener<'_, 'a>,
    ) -> Next {
        if won {
            let fate = match fight.outcome {
                FightOutcome::Dead => Fate::Dead,
                FightOutcome::Captured => Fate::Captured,
            };
            self.befall(side.enemy(), fight.opponent, fate, listener);
        }
        self.end_bout(side, entry, if won { Bout::Unhurt } else { Bout::Fallen }, listener)
    }

    fn end_bout(
        &mut self,
        side: Side,
        entry: usize,
        bout: Bout,
        listener: Listener<'_, 'a>,
    ) -> Next {
        self.war.fallen[side].put(entry, bout == Bout::Fallen);
        self.in_battle[side].wounded_fighters.put(entry, bout == Bout::Wounded);
        listener(self, News::BoutEnds { side, entry, bout });
        self.bouts_from(side, entry + 1, listener)
    }

    fn fates_from(&mut self, side: Side, npc: usize, listener: Listener<'_, 'a>) -> Next {
        match self.npcs_from(side, npc).find(|&(side, npc)| self.fate(side, npc).is_none()) {
            Some((side, npc)) => Some((side, Ask::DieOfFate { npc })),
            None => {
                self.settle_fates(listener);
                self.end_battle(listener)
            }
        }
    }

    pub(super) fn fate_rolled(
        &mut self,
        side: Side,
        npc: usize,
        face: u32,
        listener: Listener<'_, 'a>,
    ) -> Next {
        let is_struck = face <= self.deadly_faces(side, npc, self.loser_and_tier());
        if is_struck && self.saves(side, npc).can_happen() {
            return Some((side, Ask::Save { npc }));
        }
        self.fate_decided(side, npc, is_struck, listener)
    }

    pub(super) fn fate_decided(
        &mut self,
        side: Side,
        npc: usize,
        is_doomed: bool,
        listener: Listener<'_, 'a>,
    ) -> Next {
        self.in_battle[side].doomed.put(npc, is_doomed);
        self.fates_from(side, npc + 1, listener)
    }

    /// All that an NPC adds to the Die of Fate, after a battle with this loser and tier.
    pub(crate) fn fate_modifier(
        &self,
        side: Side,
        npc: usize,
        defeat: Option<(Side, Tier)>,
    ) -> i32 {
        self.plan.rules.fate_modifier(side, defeat) + self.muster.die_of_fate(Plain, side, npc)
    }

    pub(crate) fn deadly_faces(&self, side: Side, npc: usize, defeat: Option<(Side, Tier)>) -> u32 {
        self.plan.rules.deadly_faces(self.fate_modifier(side, npc, defeat))
    }

    /// The chance that an NPC whom the die strikes down lives after all.
    pub(crate) fn saves(&self, side: Side, npc: usize) -> Chance {
        let fortunes = self.muster.fortunes_of(side, npc);
        let each = fortunes.flat_map(|it| std::iter::repeat_n(it.saves, it.times as usize));
        each.reduce(Chance::or).unwrap_or(Chance::NEVER)
    }

    /// From here on, the chance that the Die of Fate dooms an NPC who is there to roll it.
    pub(crate) fn doom(&self, side: Side, npc: usize, defeat: Option<(Side, Tier)>) -> f64 {
        let unsaved = self.saves(side, npc).against();
        match self.fate_so_far(side, npc) {
            FateSoFar::Unrolled => unsaved * f64::from(self.deadly_faces(side, npc, defeat)) / 6.0,
            FateSoFar::Struck => unsaved,
            FateSoFar::Decided { is_doomed } => is_doomed.into(),
        }
    }

    pub(crate) fn fate_so_far(&self, side: Side, npc: usize) -> FateSoFar {
        let decided = FateSoFar::Decided { is_doomed: self.in_battle[side].doomed.has(npc) };
        match self.next {
            Some((asked, Ask::Save { npc: next })) if (asked, next) == (side, npc) => {
                FateSoFar::Struck
            }
            Some((asked, Ask::DieOfFate { npc: next } | Ask::Save { npc: next }))
                if (side, npc) < (asked, next) =>
            {
                decided
            }
            Some((_, Ask::Event { .. })) | None => decided,
            Some(_) => FateSoFar::Unrolled,
        }
    }

    /// Whether a fighter has a bout in this battle that has not ended.
    pub(crate) fn is_yet_to_fight(&self, side: Side, entry: usize) -> bool {
        self.is_helping(side, entry)
            && match self.next {
                Some((asked, Ask::Bout { entry: next, .. } | Ask::Fight { entry: next, .. })) => {
                    (asked, next) <= (side, entry)
                }
                Some((_, Ask::DieOfFate { .. } | Ask::Save { .. } | Ask::Event { .. })) | None => {
                    false
                }
                Some(_) => true,
            }
    }

    pub(crate) fn loser_and_tier(&self) -> Option<(Side, Tier)> {
        self.defeat.map(|defeat| (defeat.loser, defeat.tier))
    }

    /// The winner of a Mortal defeat spares whom they can, the doomed die, and the rest of the
    /// loser's NPCs are captured.
    fn settle_fates(&mut self, listener: Listener<'_, 'a>) {
        let mortal = self.defeat.filter(|defeat| defeat.tier == Tier::Mortal);
        if let Some(defeat) = mortal {
            let (winner, mut lives) = (defeat.loser.enemy(), defeat.lives_to_spare);
            for side in self.general(winner).spare.order(winner) {
                for npc in 0..self.plan.armies[side].npcs {
                    if lives > 0 && self.in_battle[side].doomed.has(npc) {
                        lives -= 1;
                        self.in_battle[side].doomed.put(npc, false);
                        listener(self, News::Spared { side, npc });
                    }
                }
            }
        }
        for (side, npc) in self.npcs_from(Side::Attacker, 0) {
            if self.in_battle[side].doomed.has(npc) {
                self.befall(side, npc, Fate::Dead, listener);
            } else if mortal.is_some_and(|defeat| defeat.loser == side)
                && self.fate(side, npc).is_none()
            {
                self.befall(side, npc, Fate::Captured, listener);
            }
        }
    }

    fn npcs_from(&self, side: Side, npc: usize) -> impl Iterator<Item = (Side, usize)> + use<> {
        onward(side, npc, BySide::new(|side| self.plan.armies[side].npcs))
    }

    fn befall(&mut self, side: Side, npc: usize, fate: Fate, listener: Listener<'_, 'a>) {
        let sides = if fate == Fate::Dead { &mut self.war.dead } else { &mut self.war.captured };
        sides[side].put(npc, true);
        listener(self, News::Befalls { side, npc, fate });
    }
}
