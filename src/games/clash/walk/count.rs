//! Which metrics a walk has made true.

use std::ops::AddAssign;

use super::Position;
use crate::games::clash::rules::help::Help;
use crate::games::clash::rules::outcomes::{NpcOutcomes, Outcomes};
use crate::games::clash::rules::plan::WarResult;
use crate::metric::{Fate, Side};

impl Position<'_> {
    /// Adds `one` to all that the battle's last roll and its rally have settled.
    pub(crate) fn count_rolls<T: AddAssign + Copy>(&self, outcomes: &mut Outcomes<T>, one: T) {
        match self.loser_and_tier() {
            None => outcomes.draw += one,
            Some((loser, tier)) => {
                outcomes.sides[loser.enemy()].win += one;
                let lost = &mut outcomes.sides[loser];
                lost.tiers[tier as usize] += one;
                *(if self.rallied { &mut lost.rallied } else { &mut lost.scattered }) += one;
            }
        }
        outcomes.refights[self.refights()] += one;
        for (side, battle) in self.in_battle.iter() {
            if battle.won_first_roll {
                outcomes.sides[side].first_roll_win += one;
            }
            outcomes.sides[side].count_costs(battle.wounded, battle.spent, one);
        }
    }

    /// The refights that this battle has had so far.
    pub(crate) fn refights(&self) -> usize {
        self.in_battle.0.iter().map(|side| side.refights as usize).sum()
    }

    /// Counts a battle that has just ended.
    pub(crate) fn count_battle(&self, outcomes: &mut Outcomes<u64>) {
        self.count_rolls(outcomes, 1);
        for side in Side::BOTH {
            let own = &mut outcomes.sides[side];
            self.count_npcs(side, &mut own.npcs);
            let help = self.plan.armies[side].help.iter().enumerate();
            let fighters = help.filter(|(_, help)| matches!(help, Help::Fighter(_)));
            for ((entry, _), bouts) in fighters.zip(&mut own.fighters) {
                bouts[self.bout(side, entry) as usize] += 1;
            }
        }
    }

    /// Counts a war that has ended. A single battle has nothing to count here.
    pub(crate) fn count_war(&self, outcomes: &mut Outcomes<u64>) {
        let Some(war) = &mut outcomes.war else { return };
        match self.war_result {
            WarResult::Won(side) => war.win[side] += 1,
            WarResult::GoesOn | WarResult::Undecided => war.undecided += 1,
        }
        war.length[self.battle as usize] += 1;
        for side in Side::BOTH {
            self.count_npcs(side, &mut war.npcs[side]);
        }
    }

    fn count_npcs(&self, side: Side, outcomes: &mut NpcOutcomes<u64>) {
        for npc in 0..self.plan.armies[side].npcs {
            outcomes.dead[npc] += u64::from(self.fate(side, npc) == Some(Fate::Dead));
            outcomes.captured[npc] += u64::from(self.fate(side, npc) == Some(Fate::Captured));
        }
        outcomes.deaths[self.in_war[side].dead.0.count_ones() as usize] += 1;
    }
}
