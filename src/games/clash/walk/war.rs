//! Step 7: what a battle leaves behind, and the beginning of the next.

use super::{Event, InBattle, Listener, Next, Position};
use crate::games::clash::rules::plan::WarResult;
use crate::metric::{BySide, Side};

impl<'a> Position<'a> {
    pub(super) fn begin_battle(&mut self, listener: Listener<'_, 'a>) -> Next {
        (self.last_loser, self.defeat, self.in_roll) = (None, None, BySide::default());
        for side in Side::BOTH {
            self.in_battle[side] = InBattle::default();
            for entry in 0..self.plan.armies[side].help.len() {
                let is_there = self.still_helps(side, entry);
                self.in_battle[side].helping.set(entry, is_there);
            }
        }
        listener(self, Event::BattleBegins);
        self.links_from(Side::Attacker, 0, listener)
    }

    /// Whether a help entry's giver is neither dead, captured nor fallen.
    pub(crate) fn still_helps(&self, side: Side, entry: usize) -> bool {
        let giver = self.plan.armies[side].help[entry].giver();
        !self.in_war[side].fallen.has(entry)
            && giver.is_none_or(|npc| self.fate(side, npc).is_none())
    }

    /// A single battle carries over too, for the sake of its survivors.
    pub(super) fn end_battle(&mut self, listener: Listener<'_, 'a>) -> Next {
        listener(self, Event::BattleEnds);
        if let Some((loser, tier)) = self.loser_and_tier() {
            self.defeats[loser][tier as usize] += 1;
            self.in_war[loser].wound_dice += self.plan.rules.tier(tier).wound_dice;
        }
        for side in Side::BOTH {
            self.in_war[side].resting = self.in_battle[side].wounded;
        }
        let leaderless = BySide::new(|side| !self.pass_command(side, listener));
        let scattered = self.defeat.filter(|_| !self.rallied).map(|defeat| defeat.loser);
        self.war_result = self.plan.war.as_ref()?.result(self.battle, scattered, leaderless);
        if self.war_result != WarResult::GoesOn {
            return None;
        }
        self.battle += 1;
        let commanders = BySide::new(|side| self.in_war[side].commander);
        self.setting = self.plan.setting(self.battle, commanders, &self.defeats);
        self.begin_battle(listener)
    }

    /// The first of an army's generals who is neither dead nor captured.
    pub(crate) fn fit_to_command(&self, side: Side) -> Option<usize> {
        self.plan.armies[side].commander(|npc| self.fate(side, npc).is_some())
    }

    /// Returns whether anybody is left to command. If not, the last general's numbers stand.
    fn pass_command(&mut self, side: Side, listener: Listener<'_, 'a>) -> bool {
        let to = self.fit_to_command(side);
        if to != Some(self.in_war[side].commander) {
            if let Some(successor) = to {
                self.in_war[side].commander = successor;
                self.in_war[side].held = self.plan.armies[side].generals[successor].artha;
            }
            listener(self, Event::CommandPasses { side, to });
        }
        to.is_some()
    }
}
