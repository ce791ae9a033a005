//! The simulator: a battle or war as a circuit, in which every lane rolls its own dice.
//!
//! One round of the circuit is one opposed roll in every lane. A lane that must refight, or go on
//! to its war's next battle, carries what it needs into the next round. Any other starts anew.

mod aftermath;
mod army;
mod artha;
mod roll;
mod units;
mod war;

use super::Clash;
use super::rules::advance::Ending;
use super::rules::given::Given;
use super::rules::muster::Muster;
use super::rules::outcomes::Outcomes;
use super::rules::plan::Plan;
use crate::dice::sliced::{Circuit, Lanes, Number, Simulator, Tally};
use crate::metric::{BySide, Metric, Side};
use aftermath::Aftermath;
use army::ArmyLanes;
use roll::Verdict;
use war::WarLanes;

pub(super) fn simulator<'a>(clash: &'a Clash, given: Option<&Metric>) -> Simulator<'a> {
    let plan = &clash.plan;
    let winner = Side::BOTH.into_iter().find(|&side| given == Some(&Metric::Win(side)));
    let (given, rounding) = (Given::of(given), plan.rounding());
    Simulator::new(move |circuit| {
        circuit.rounding.set(rounding);
        let mut outcomes = Outcomes::new(plan, Tally::NEVER);
        circuit.play(|fresh| play_round(plan, fresh, winner, given, &mut outcomes));
        outcomes.rows(clash).into_iter().map(|(_, tally)| tally).collect()
    })
}

/// What each lane is about to do as a round begins.
#[derive(Clone, Copy)]
struct Start<'c> {
    /// The first roll of a battle.
    first_roll: Lanes<'c>,
    /// A refight, by the side that lost the last roll.
    refight: BySide<Lanes<'c>>,
}

impl<'c> Start<'c> {
    /// The number for each lane's [`Round`](super::rules::plan::Round).
    fn by_round(self, side: Side, [first, won, lost]: [Number<'c>; 3]) -> Number<'c> {
        let cases = [
            (self.first_roll, first),
            (self.refight[side.enemy()], won),
            (self.refight[side], lost),
        ];
        Number::select(self.first_roll.circuit, cases)
    }

    /// The number for each lane's [`Phase`](super::rules::plan::Phase).
    fn by_phase(self, [first, later]: [Number<'c>; 2]) -> Number<'c> {
        self.first_roll.choose_number(first, later)
    }
}

/// Returns the lanes whose battle or war goes on. With a `winner`, the first battle's fates are
/// counted only where that side wins it.
fn play_round<'c>(
    plan: &Plan,
    fresh: Lanes<'c>,
    winner: Option<Side>,
    given: Given,
    outcomes: &mut Outcomes<Tally>,
) -> Lanes<'c> {
    let (circuit, can_refight): (&Circuit, _) = (fresh.circuit, plan.rules.refights > 0);
    let war = WarLanes::begin(circuit, plan);
    let mut state = war.as_ref().map_or_else(|| plan.start.lifted(circuit), |war| war.state);
    let refight = BySide::new(|_| circuit.none().carried());
    let start = Start {
        first_roll: fresh | war.as_ref().map_or(circuit.none(), WarLanes::marched_on),
        refight: BySide::new(|side| refight[side].now.only_if(can_refight)),
    };
    let fighting = start.first_roll | start.refight[Side::Attacker] | start.refight[Side::Defender];

    let muster = Muster::new(circuit, plan, &state);
    let mut armies =
        BySide::new(|side| ArmyLanes::new(circuit, plan, side, &muster.strengths[side]));
    let verdict = Verdict::roll(plan, &mut armies, start, fighting);
    let refighting = BySide::new(|side| armies[side].refight(&verdict));
    let refights = refighting[Side::Attacker] | refighting[Side::Defender];
    let over = fighting & !refights;

    let counted = state.fought.equals(0) & over;
    verdict.count(outcomes, fresh, counted);
    let refought = circuit.sum(armies.0.iter().map(ArmyLanes::refights_used));
    refought.tally_into(counted, &mut outcomes.refights);
    let fates_counted = winner.map_or(counted, |winner| counted & verdict.won[winner]);
    let aftermath = Aftermath { plan, muster: &muster, armies: &armies, verdict: &verdict, over };
    aftermath.settle(&mut state, outcomes, fates_counted);
    for side in Side::BOTH {
        armies[side].count(&mut outcomes.sides[side], counted);
        aftermath::count_npcs(&state, side, &mut outcomes.sides[side].npcs, fates_counted);
        refight[side].becomes(refighting[side]);
        armies[side].carry_on(refighting[side], refights);
    }

    let (Some(war), Some(outcomes)) = (war, &mut outcomes.war) else { return refights };
    let ending = Ending {
        tiers: verdict.tiers,
        scattered: BySide::new(|side| verdict.scattered(side)),
        wounded: BySide::new(|side| armies[side].wounded()),
        fate: BySide::new(|side| armies[side].artha.fate.left),
        rerolls: BySide::new(|side| armies[side].artha.rerolls.left),
    };
    refights | war.end_round(state, &ending, [over, refights], given, outcomes)
}
