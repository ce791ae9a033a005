//! Which metrics a walk has made true.

use super::Position;
use crate::games::clash::rules::outcomes::{NpcOutcomes, Outcomes, result};
use crate::metric::{Fate, Side};

impl Position<'_> {
    /// The refights that this battle has had so far.
    pub(crate) fn refights(&self) -> usize {
        self.in_battle.0.iter().map(|side| side.refights as usize).sum()
    }

    /// The winner of each battle that is over, or `None` for a draw.
    pub(crate) fn winners(&self) -> impl Iterator<Item = Option<Side>> {
        let winner =
            |battle| Side::BOTH.into_iter().find(|&side| self.battles_won[side].has(battle));
        (0..self.war.fought as usize).map(winner)
    }

    /// Counts a battle that has just ended.
    pub(crate) fn count_battle(&self, outcomes: &mut Outcomes<u64>) {
        outcomes.count_result(self.loser_and_tier(), self.rallied, 1);
        outcomes.refights[self.refights()] += 1;
        for (side, battle) in self.in_battle.iter() {
            let own = &mut outcomes.sides[side];
            own.first_roll_win += u64::from(battle.won_first_roll);
            own.count_cost(battle.cost, 1);
            self.count_npcs(side, &mut own.npcs);
            for ((entry, _), bouts) in self.plan.armies[side].fighters().zip(&mut own.fighters) {
                bouts[self.bout(side, entry) as usize] += 1;
            }
        }
    }

    /// Counts a war that has ended. A single battle has nothing to count here.
    pub(crate) fn count_war(&self, outcomes: &mut Outcomes<u64>) {
        let (Some(war), Some(verdict)) = (&mut outcomes.war, self.verdict) else { return };
        war.count_end(&self.war, verdict.winner(), 1);
        for (results, winner) in war.battles.iter_mut().zip(self.winners()) {
            results[result(winner)] += 1;
        }
        if let Some((loser, tier)) = self.loser_and_tier() {
            war.tiers[loser][tier as usize] += 1;
        }
        for side in Side::BOTH {
            war.battles_won[side][self.battles_won[side].len()] += 1;
            self.count_npcs(side, &mut war.npcs[side]);
        }
    }

    fn count_npcs(&self, side: Side, outcomes: &mut NpcOutcomes<u64>) {
        for npc in 0..self.plan.armies[side].npcs {
            outcomes.dead[npc] += u64::from(self.fate(side, npc) == Some(Fate::Dead));
            outcomes.captured[npc] += u64::from(self.fate(side, npc) == Some(Fate::Captured));
        }
        outcomes.deaths[self.war.dead[side].len()] += 1;
    }
}
