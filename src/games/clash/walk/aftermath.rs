//! Step 6: bouts, the Die of Fate, sparing and capture.

use super::{Ask, Event, Listener, Next, Position, onward};
use crate::games::clash::rules::help::{Fight, FightOutcome, Help, bout};
use crate::metric::{Bout, BySide, Fate, Side, Tier};

impl<'a> Position<'a> {
    pub(super) fn begin_aftermath(&mut self, listener: Listener<'_, 'a>) -> Next {
        listener(self, Event::AftermathBegins);
        self.bouts_from(Side::Attacker, 0, listener)
    }

    fn bouts_from(&mut self, side: Side, entry: usize, listener: Listener<'_, 'a>) -> Next {
        for (side, entry) in
            onward(side, entry, BySide::new(|side| self.plan.armies[side].help.len()))
        {
            if matches!(self.plan.armies[side].help[entry], Help::Fighter(_))
                && self.in_battle[side].helping.has(entry)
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
        self.in_war[side].fallen.set(entry, bout == Bout::Fallen);
        self.in_battle[side].wounded_fighters.set(entry, bout == Bout::Wounded);
        listener(self, Event::BoutEnds { side, entry, bout });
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
        let is_doomed = face <= self.plan.rules.deadly_faces(side, self.loser_and_tier());
        self.in_battle[side].doomed.set(npc, is_doomed);
        self.fates_from(side, npc + 1, listener)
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
                        self.in_battle[side].doomed.set(npc, false);
                        listener(self, Event::Spared { side, npc });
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
        let army = &mut self.in_war[side];
        (if fate == Fate::Dead { &mut army.dead } else { &mut army.captured }).set(npc, true);
        listener(self, Event::Befalls { side, npc, fate });
    }
}
