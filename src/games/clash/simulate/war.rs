//! Step 7: from one battle of a war to the next.

use super::army::ArmyLanes;
use super::roll::Verdict;
use super::troops;
use crate::dice::sliced::{Carried, Circuit, Lanes, Number, Tally};
use crate::games::clash::rules::keys::Leaderless;
use crate::games::clash::rules::outcomes::WarOutcomes;
use crate::games::clash::rules::plan::{self, Plan, Setting};
use crate::metric::{BySide, Side};

pub(super) struct WarLanes<'a, 'c> {
    circuit: &'c Circuit,
    plan: &'a Plan,
    planned: &'a plan::War,
    /// The battles that each lane's war has finished.
    fought: Carried<Number<'c>>,
    first_battle: Lanes<'c>,
    marched_on: Carried<Lanes<'c>>,
}

impl<'a, 'c> WarLanes<'a, 'c> {
    /// `None` for a single battle.
    pub(super) fn begin(circuit: &'c Circuit, plan: &'a Plan) -> Option<Self> {
        let planned = plan.war.as_ref()?;
        let fought = circuit.number(0).carried(planned.stages.len() as u32 - 1);
        let (first_battle, marched_on) = (fought.now.equals(0), circuit.none().carried());
        Some(Self { circuit, plan, planned, fought, first_battle, marched_on })
    }

    pub(super) fn first_battle(&self) -> Lanes<'c> {
        self.first_battle
    }

    /// The lanes that are about to begin a later battle.
    pub(super) fn marched_on(&self) -> Lanes<'c> {
        self.marched_on.now
    }

    /// Each setting, with the lanes that are in it.
    pub(super) fn settings(&self, armies: &BySide<ArmyLanes<'_, 'c>>) -> Vec<(Lanes<'c>, Setting)> {
        let (circuit, stages) = (self.circuit, &self.planned.stages);
        let mut in_stage = vec![None; stages.iter().max().map_or(0, |last| last + 1)];
        for (fought, &stage) in stages.iter().enumerate() {
            *in_stage[stage].get_or_insert(circuit.none()) |= self.fought.now.equals(fought as i32);
        }
        let balances =
            self.plan.attrition().map(|_| troops::balances(self.plan, self.first_battle));
        let lanes = |Setting { stage, commanders, balance }| {
            let commands = |side: Side| Some(armies[side].commanders.get(commanders[side])?.0);
            let balance = balances
                .zip(balance)
                .map_or(circuit.all(), |(lanes, balance)| lanes[balance.index()]);
            Some(in_stage[stage]? & commands(Side::Attacker)? & commands(Side::Defender)? & balance)
        };
        self.plan.settings().filter_map(|setting| Some((lanes(setting)?, setting))).collect()
    }

    /// Tallies the wars that end with the battles that are `over`, and returns those that go on.
    pub(super) fn end_round(
        self,
        armies: &BySide<ArmyLanes<'_, 'c>>,
        verdict: &Verdict<'c>,
        over: Lanes<'c>,
        refights: Lanes<'c>,
        only_won_by: Option<Side>,
        outcomes: &mut WarOutcomes<Tally>,
    ) -> Lanes<'c> {
        let scattered = BySide::new(|side| verdict.scattered(side));
        let standing = over & !scattered[Side::Attacker] & !scattered[Side::Defender];
        let must_be_led = standing.only_if(self.planned.leaderless == Leaderless::Loses);
        let leaderless = BySide::new(|side| must_be_led & armies[side].leaderless());
        let won = BySide::new(|side| {
            scattered[side.enemy()] | (leaderless[side.enemy()] & !leaderless[side])
        });
        let is_last = self.fought.now.at_least(self.planned.stages.len() as i32 - 1);
        let marches_on =
            standing & !is_last & !leaderless[Side::Attacker] & !leaderless[Side::Defender];
        let ended = over ^ marches_on;

        outcomes.win = BySide::new(|side| won[side].tally());
        outcomes.undecided = (ended ^ won[Side::Attacker] ^ won[Side::Defender]).tally();
        (self.fought.now + 1).tally_into(ended, &mut outcomes.length);
        for side in Side::BOTH {
            armies[side]
                .npcs
                .count(&mut outcomes.npcs[side], only_won_by.map_or(ended, |winner| won[winner]));
        }

        if let Some(attrition) = self.plan.attrition() {
            troops::record(attrition, verdict, marches_on, self.first_battle);
        }
        self.fought.becomes((self.fought.now + marches_on.times(1)).only_in(refights | marches_on));
        self.marched_on.becomes(marches_on);
        marches_on
    }
}
