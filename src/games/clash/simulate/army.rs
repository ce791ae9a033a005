//! Steps 1 and 2 for one side, and all that it carries from one roll of a battle to the next.

use super::Start;
use super::artha::Held;
use super::roll::Verdict;
use super::units::UnitLanes;
use crate::dice::sliced::{Carried, Circuit, DiceLanes, Lanes, Number, Tally};
use crate::games::clash::rules::general::General;
use crate::games::clash::rules::muster::Strength;
use crate::games::clash::rules::outcomes::SideOutcomes;
use crate::games::clash::rules::plan::Plan;
use crate::games::clash::rules::units::ByKind;
use crate::games::logic::Logic;
use crate::metric::{Side, Tier};

pub(super) struct ArmyLanes<'a, 'c> {
    circuit: &'c Circuit,
    plan: &'a Plan,
    side: Side,
    pub(super) strength: &'a Strength<&'c Circuit>,
    pub(super) artha: Held<'c>,
    units: Vec<UnitLanes<'c>>,
    /// Each general, with the lanes in which they command.
    pub(super) commanders: Vec<(Lanes<'c>, &'a General)>,
    refights_used: Carried<Number<'c>>,
}

impl<'a, 'c> ArmyLanes<'a, 'c> {
    pub(super) fn new(
        circuit: &'c Circuit,
        plan: &'a Plan,
        side: Side,
        strength: &'a Strength<&'c Circuit>,
    ) -> Self {
        let general =
            |(lanes, index): (_, i32)| (lanes, &plan.armies[side].generals[index as usize]);
        let units = plan.rules.units.iter().zip(strength.units);
        Self {
            circuit,
            plan,
            side,
            strength,
            artha: Held::new(strength),
            units: units.map(|(&kind, count)| UnitLanes::new(kind, count)).collect(),
            commanders: circuit.cases(strength.commander).map(general).collect(),
            refights_used: circuit.number(0).carried(plan.rules.refights),
        }
    }

    /// A number that depends on who commands.
    pub(super) fn by_commander(&self, value: impl Fn(&General) -> u32) -> Number<'c> {
        self.circuit
            .pick(self.commanders.iter().map(|&(lanes, general)| (lanes, value(general) as i32)))
    }

    /// The pool with all its help, and the successes that failed links will cost.
    pub(super) fn gather_pool(&self, start: Start<'c>) -> (DiceLanes<'c>, Number<'c>) {
        let mut dice = vec![start.by_round(self.side, self.strength.pools)];
        let mut failed_links = Vec::new();
        for (entry, test) in self.plan.armies[self.side].links() {
            let skill = self.circuit.number(test.skill.exponent as i32);
            let successes = DiceLanes::new(skill, test.skill.die()).successes();
            let [met, beaten] = [0, 1].map(|more| successes.at_least(test.ob + more));
            let is_made = self.strength.links[entry];
            failed_links.push(self.through_refights(start, is_made & !met));
            dice.push(self.through_refights(start, is_made & beaten).times(1));
        }
        let kinds: Vec<_> =
            self.commanders.iter().map(|&(lanes, general)| (lanes, general.die)).collect();
        (DiceLanes::by_case(self.circuit.sum(dice), &kinds), self.circuit.count(failed_links))
    }

    /// What was `rolled` with a battle's first roll, which then stands.
    fn through_refights(&self, start: Start<'c>, rolled: Lanes<'c>) -> Lanes<'c> {
        let kept = self.circuit.none().carried();
        let standing = start.first_roll.choose(rolled, kept.now);
        kept.becomes(standing);
        standing
    }

    /// Rolls for every kind of unit, and returns their successes.
    pub(super) fn roll_units(&mut self) -> Number<'c> {
        let successes: Vec<_> = self.units.iter_mut().map(UnitLanes::roll).collect();
        self.circuit.sum(successes)
    }

    /// In this battle, this roll included.
    pub(super) fn wounded(&self) -> ByKind<Number<'c>> {
        std::array::from_fn(|kind| {
            self.units.get(kind).map_or(self.circuit.number(0), |it| it.wounded)
        })
    }

    /// The lanes in which it rallied from a Superficial defeat with a refight left.
    pub(super) fn refight(&self, verdict: &Verdict<'c>) -> Lanes<'c> {
        let has_one_left = !self.refights_used().at_least(self.plan.rules.refights);
        verdict.tiers[self.side][Tier::Superficial as usize] & verdict.rallied & has_one_left
    }

    /// Before this roll.
    pub(super) fn refights_used(&self) -> Number<'c> {
        self.refights_used.now
    }

    pub(super) fn count(&self, outcomes: &mut SideOutcomes<Tally>, counted: Lanes<'c>) {
        for (units, tallies) in self.units.iter().zip(&mut outcomes.units_wounded) {
            units.wounded.tally_into(counted, tallies);
        }
        self.artha.fate.spent().tally_into(counted, &mut outcomes.fate_spent);
        self.artha.rerolls.spent().tally_into(counted, &mut outcomes.rerolls_spent);
    }

    /// Sets what it takes into any of the `refights`. It is `refighting` where it asked for that.
    pub(super) fn carry_on(&self, refighting: Lanes<'c>, refights: Lanes<'c>) {
        self.refights_used
            .becomes((self.refights_used.now + refighting.times(1)).only_in(refights));
        self.artha.carry_on(refights);
        self.units.iter().for_each(|units| units.carry_on(refights));
    }
}
