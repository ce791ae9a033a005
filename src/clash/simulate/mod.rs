//! The simulator: 512 battles at a time, each with its own dice.
//!
//! One pass of the loop is one opposed roll in every lane. A lane that must refight, or go on to
//! its war's next battle, keeps its state; any other starts a new battle at once, so no lane idles
//! while a few finish. Every battle that starts is played to its end, which keeps the count fair.

mod aftermath;
mod army;
mod roll;
mod war;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::Clash;
use super::outcomes::Outcomes;
use super::plan::Plan;
use crate::dice::sliced::{Batch, Counter, Lanes, Roller, Tally};
use crate::game::Counts;
use crate::metric::{BySide, Side};
use aftermath::Npcs;
use army::Army;
use war::War;

pub(super) fn simulate(clash: &Clash, batch: Batch, only_won_by: Option<Side>) -> Counts {
    dispatch!(batch.instruction_set.level(), simd => {
        let field = Field::play(simd, &clash.plan, batch, only_won_by);
        let rows = field.outcomes.rows(clash);
        let by_metric = rows.into_iter().map(|(_, tally)| tally.total()).collect();
        Counts { by_metric, random_words: field.dice.words_drawn() }
    })
}

/// All that 512 battles in progress need.
struct Field<'a, S: Simd> {
    simd: S,
    plan: &'a Plan,
    dice: Roller<S>,
    armies: BySide<Army<'a, S>>,
    npcs: BySide<Npcs<S>>,
    /// The lanes that are in each of the plan's stages.
    stages: Vec<Lanes<S>>,
    refights: Counter<S>,
    /// The last roll's damage, before `damage_bonus`.
    blow: Counter<S>,
    scratch: [Counter<S>; 2],
    outcomes: Outcomes<Tally<S>>,
}

/// How a roll ended in each lane. Tiers and rallies are by the side that lost.
struct Verdict<S: Simd> {
    won: BySide<Lanes<S>>,
    tiers: BySide<[Lanes<S>; 6]>,
    rallied: BySide<Lanes<S>>,
}

impl<'a, S: Simd> Field<'a, S> {
    #[simd]
    fn play(simd: S, plan: &'a Plan, batch: Batch, only_won_by: Option<Side>) -> Self {
        let mut field = Self::new(simd, plan, batch);
        let mut war = War::new(simd, plan, only_won_by);
        let mut waiting = batch.battles;
        let [mut refighting, mut marching_on, mut first_battle] = [Lanes::none(simd); 3];
        loop {
            let fresh = (!(refighting | marching_on)).admit(&mut waiting);
            let opening = fresh | marching_on;
            let fighting = opening | refighting;
            if !fighting.any() {
                return field;
            }
            first_battle = fresh | (first_battle & refighting);
            if let Some(war) = &mut war {
                war.begin(&mut field, fresh);
            }
            field.muster(opening, marching_on);
            let verdict = field.roll(fighting);
            refighting = field.refight(&verdict);
            let over = fighting & !refighting;
            let counted = match only_won_by {
                Some(winner) => first_battle & over & verdict.won[winner],
                None => first_battle & over,
            };
            field.aftermath(&verdict, over, counted);
            field.count(&verdict, fresh, counted);
            if let Some(war) = &mut war {
                marching_on = war.go_on(&mut field, &verdict, over);
            }
            for side in Side::BOTH {
                field.npcs[side].forget(over & !marching_on);
            }
        }
    }

    #[inline(always)]
    fn new(simd: S, plan: &'a Plan, batch: Batch) -> Self {
        let [attacker, defender] = Side::BOTH;
        Self {
            simd,
            plan,
            dice: Roller::new(simd, batch),
            armies: BySide([Army::new(simd, plan, attacker), Army::new(simd, plan, defender)]),
            npcs: BySide([Npcs::new(simd, plan, attacker), Npcs::new(simd, plan, defender)]),
            stages: vec![Lanes::all(simd); plan.stages.len()],
            refights: Counter::new(simd, 2 * plan.rules.refights),
            blow: Counter::new(simd, 0),
            scratch: [Counter::new(simd, 0), Counter::new(simd, 0)],
            outcomes: Outcomes::new(plan, Tally::new(simd)),
        }
    }

    /// Step 1, in the lanes where a battle is `opening`.
    #[inline(always)]
    fn muster(&mut self, opening: Lanes<S>, marching_on: Lanes<S>) {
        self.refights.set(opening, 0);
        for side in Side::BOTH {
            let army = &mut self.armies[side];
            army.take_the_field(opening, &self.stages);
            army.ready_dragons(opening, marching_on);
            army.roll_links(&mut self.dice, opening, &self.npcs[side]);
        }
    }

    /// Tallies the first rolls, and the first battles that are `over`.
    #[inline(always)]
    fn count(&mut self, verdict: &Verdict<S>, first_roll: Lanes<S>, over: Lanes<S>) {
        let BySide([attacker_won, defender_won]) = verdict.won;
        self.outcomes.draw.count(over & !(attacker_won | defender_won));
        Tally::count_values(&mut self.outcomes.refights, &self.refights, over);
        for side in Side::BOTH {
            let own = &mut self.outcomes.sides[side];
            own.first_roll_win.count(first_roll & verdict.won[side]);
            own.win.count(over & verdict.won[side]);
            for (tally, &tier) in own.tiers.iter_mut().zip(&verdict.tiers[side]) {
                tally.count(over & tier);
            }
            own.rallied.count(over & verdict.rallied[side]);
            own.scattered.count(over & verdict.scattered(side));
            Tally::count_values(&mut own.dragons_wounded, &self.armies[side].wounded_dragons, over);
            self.npcs[side].count(&mut own.npcs, over, &mut self.scratch[0]);
        }
    }
}

impl<S: Simd> Verdict<S> {
    #[inline(always)]
    fn scattered(&self, side: Side) -> Lanes<S> {
        self.won[side.enemy()] & !self.rallied[side]
    }
}
