//! Step 7: from one battle of a war to the next.

use fearless_simd::Simd;

use super::{Field, Verdict};
use crate::dice::sliced::{Counter, Lanes, Tally};
use crate::games::clash::rules::plan::Plan;
use crate::metric::{Side, Tier};
use crate::text::words::Word;

pub(super) struct War<S: Simd> {
    max_battles: u32,
    only_won_by: Option<Side>,
    /// The number of the battle in each lane, from 1.
    battle: Counter<S, 7>,
}

impl<S: Simd> War<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, plan: &Plan, only_won_by: Option<Side>) -> Option<Self> {
        let max_battles = plan.max_battles?;
        Some(Self { max_battles, only_won_by, battle: Counter::new(simd, 0) })
    }

    /// Starts a war in the `fresh` lanes, and finds every lane's stage.
    #[inline(always)]
    pub(super) fn begin<const POOL: usize, const FEW: usize>(
        &mut self,
        field: &mut Field<'_, S, POOL, FEW>,
        fresh: Lanes<S>,
    ) {
        self.battle.set(fresh, 1);
        for side in Side::BOTH {
            field.armies[side].wound_dice.set(fresh, 0);
        }
        let mut usual = Lanes::all(field.simd);
        for (stage, lanes) in field.plan.stages.iter().zip(&mut field.stages) {
            if let Some(battle) = stage.battle {
                *lanes = self.battle.equals(battle);
                usual ^= *lanes;
            }
        }
        field.stages[0] = usual;
    }

    /// Tallies the wars that end with the battles that are `over`, and returns those that go on.
    #[inline(always)]
    pub(super) fn go_on<const POOL: usize, const FEW: usize>(
        &mut self,
        field: &mut Field<'_, S, POOL, FEW>,
        verdict: &Verdict<S, POOL>,
        over: Lanes<S>,
    ) -> Lanes<S> {
        let decided = verdict.scattered(Side::Attacker) | verdict.scattered(Side::Defender);
        let ended = decided | (over & self.battle.equals(self.max_battles));
        let counted = match self.only_won_by {
            Some(winner) => verdict.scattered(winner.enemy()),
            None => ended,
        };
        if let Some(outcomes) = &mut field.outcomes.war {
            outcomes.undecided.count(ended ^ decided);
            Tally::count_values(&mut outcomes.length, &self.battle, ended);
            for side in Side::BOTH {
                outcomes.win[side].count(verdict.scattered(side.enemy()));
                field.npcs[side].count(&mut outcomes.npcs[side], counted);
            }
        }
        let marching_on = over ^ ended;
        self.battle.increment(marching_on);
        for side in Side::BOTH {
            let mut wound = Counter::new(field.simd, 0);
            for (&tier, &lanes) in Tier::ALL.iter().zip(&verdict.tiers[side]) {
                if let dice @ 1.. = field.plan.rules.tier(tier).wound_dice {
                    wound.set(marching_on & lanes, dice);
                }
            }
            let wound_dice = &mut field.armies[side].wound_dice;
            *wound_dice = wound_dice.plus(wound);
        }
        marching_on
    }
}
