//! The simulator: a battle or war as a circuit, in which every lane rolls its own dice.
//!
//! One round of the circuit is one opposed roll in every lane. A lane that must refight, or go on
//! to its war's next battle, carries what it needs into the next round. Any other starts anew.

mod aftermath;
mod army;
mod artha;
mod roll;
mod troops;
mod units;
mod war;

use super::Clash;
use super::rules::outcomes::Outcomes;
use super::rules::plan::{Plan, Round};
use crate::dice::sliced::{Lanes, Simulator, Tally};
use crate::metric::{BySide, Side};
use aftermath::Aftermath;
use army::ArmyLanes;
use roll::Verdict;
use troops::Troops;
use war::WarLanes;

pub(super) fn simulator(clash: &Clash, only_won_by: Option<Side>) -> Simulator<'_> {
    let plan = &clash.plan;
    let simulator = Simulator::new(move |circuit| {
        let mut outcomes = Outcomes::new(plan, Tally::NEVER);
        circuit.play(|fresh| play_round(plan, fresh, only_won_by, &mut outcomes));
        outcomes.rows(clash).into_iter().map(|(_, tally)| tally).collect()
    });
    match plan.attrition() {
        Some(_) => simulator.with_ledger(move || Troops::new(plan)),
        None => simulator,
    }
}

/// What each lane is about to do as a round begins.
#[derive(Clone, Copy)]
struct BeforeRound<'c> {
    /// The first roll of a war, or of a battle by itself.
    fresh: Lanes<'c>,
    /// The first roll of a later battle.
    marched_on: Lanes<'c>,
    /// Either of those.
    first_roll: Lanes<'c>,
    /// A refight, by the side that lost the last roll.
    refight: BySide<Lanes<'c>>,
}

impl<'c> BeforeRound<'c> {
    fn lanes(self, side: Side, round: Round) -> Lanes<'c> {
        match round {
            Round::Opening => self.fresh,
            Round::First => self.marched_on,
            Round::AfterWin => self.refight[side.enemy()],
            Round::AfterLoss => self.refight[side],
        }
    }
}

/// What each lane does after this round.
#[derive(Clone, Copy)]
struct AfterRound<'c> {
    refights: Lanes<'c>,
    marches_on: Lanes<'c>,
    /// Either of those.
    goes_on: Lanes<'c>,
}

/// Returns the lanes whose battle or war goes on.
fn play_round<'c>(
    plan: &Plan,
    fresh: Lanes<'c>,
    only_won_by: Option<Side>,
    outcomes: &mut Outcomes<Tally>,
) -> Lanes<'c> {
    let (circuit, can_refight) = (fresh.circuit, plan.rules.refights > 0);
    let war = WarLanes::begin(circuit, plan);
    let refight = BySide::new(|_| circuit.none().carried());
    let marched_on = war.as_ref().map_or(circuit.none(), WarLanes::marched_on);
    let start = BeforeRound {
        fresh,
        marched_on,
        first_roll: fresh | marched_on,
        refight: BySide::new(|side| refight[side].now.only_if(can_refight)),
    };
    let first_battle = war.as_ref().map_or(circuit.all(), WarLanes::first_battle);
    let fighting = start.first_roll | start.refight[Side::Attacker] | start.refight[Side::Defender];

    let mut armies = BySide::new(|side| ArmyLanes::new(circuit, plan, side));
    let settings = match &war {
        Some(war) => war.settings(&armies),
        None => vec![(circuit.all(), plan.first_setting())],
    };
    for army in &mut armies.0 {
        army.muster(&settings);
    }
    let verdict = Verdict::roll(plan, &mut armies, start, fighting);
    let refighting = BySide::new(|side| armies[side].refight(&verdict));
    let refights = refighting[Side::Attacker] | refighting[Side::Defender];
    let over = fighting & !refights;

    let counted = first_battle & over;
    verdict.count(outcomes, fresh, counted);
    let refought = circuit.sum(armies.0.iter().map(ArmyLanes::refights_used));
    refought.tally_into(counted, &mut outcomes.refights);
    let fates_counted = only_won_by.map_or(counted, |winner| counted & verdict.won[winner]);
    Aftermath { plan, verdict: &verdict, over }.settle(&mut armies, outcomes, fates_counted);
    for side in Side::BOTH {
        armies[side].count(&mut outcomes.sides[side], counted);
        armies[side].npcs.count(&mut outcomes.sides[side].npcs, fates_counted);
    }

    let marches_on = match (war, &mut outcomes.war) {
        (Some(war), Some(outcomes)) => {
            war.end_round(&armies, &verdict, over, refights, only_won_by, outcomes)
        }
        _ => circuit.none(),
    };
    let next = AfterRound { refights, marches_on, goes_on: refights | marches_on };
    for side in Side::BOTH {
        refight[side].becomes(refighting[side]);
        armies[side].carry_on(&verdict, refighting[side], next);
    }
    next.goes_on
}
