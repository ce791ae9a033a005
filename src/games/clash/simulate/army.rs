//! Steps 1 and 2 for one side, and all that it carries from one roll to the next.

use super::aftermath::Npcs;
use super::artha::Held;
use super::roll::Verdict;
use super::units::UnitLanes;
use super::{AfterRound, BeforeRound};
use crate::dice::sliced::{Carried, Circuit, DiceLanes, Lanes, Number, Tally};
use crate::games::clash::rules::general::General;
use crate::games::clash::rules::help::Help;
use crate::games::clash::rules::outcomes::SideOutcomes;
use crate::games::clash::rules::plan::{self, Plan, Round, Setting, Strength};
use crate::metric::{Side, Tier};
use crate::text::words::Word;

pub(super) struct ArmyLanes<'a, 'c> {
    circuit: &'c Circuit,
    plan: &'a Plan,
    planned: &'a plan::Army,
    side: Side,
    pub(super) npcs: Npcs<'c>,
    pub(super) artha: Held<'c>,
    units: Vec<UnitLanes<'c>>,
    /// Each general, with the lanes in which they command.
    pub(super) commanders: Vec<(Lanes<'c>, &'a General)>,
    succeeded: Carried<Lanes<'c>>,
    /// Each strength that it can have, with the lanes in which it does.
    strengths: Vec<(Lanes<'c>, &'a Strength)>,
    /// From this war's battles so far, beyond those that it began with.
    wound_dice: Carried<Number<'c>>,
    most_wound_dice: u32,
    refights_used: Carried<Number<'c>>,
}

impl<'a, 'c> ArmyLanes<'a, 'c> {
    pub(super) fn new(circuit: &'c Circuit, plan: &'a Plan, side: Side) -> Self {
        let planned = &plan.armies[side];
        let later_battles = plan.max_battles().map_or(0, |battles| battles - 1);
        let worst_wound = Tier::ALL.iter().map(|&tier| plan.rules.tier(tier).wound_dice).max();
        let most_wound_dice = worst_wound.unwrap_or(0) * later_battles;
        let succeeded = circuit.none().carried();
        let commanders = match &planned.generals[..] {
            [general, successor] if later_battles > 0 && general.npc.is_some() => {
                vec![(!succeeded.now, general), (succeeded.now, successor)]
            }
            generals => vec![(circuit.all(), &generals[0])],
        };
        Self {
            circuit,
            plan,
            planned,
            side,
            npcs: Npcs::new(circuit, planned, later_battles > 0),
            artha: Held::new(circuit, &commanders),
            units: planned.units.iter().map(|&units| UnitLanes::new(circuit, units)).collect(),
            commanders,
            succeeded,
            strengths: Vec::new(),
            wound_dice: circuit.number(0).carried(most_wound_dice),
            most_wound_dice,
            refights_used: circuit.number(0).carried(plan.rules.refights),
        }
    }

    /// Sorts the lanes by the strength that their setting gives this side.
    pub(super) fn muster(&mut self, settings: &[(Lanes<'c>, Setting)]) {
        for &(lanes, setting) in settings {
            let strength = &self.plan.strengths(setting)[self.side];
            match self.strengths.iter_mut().find(|(_, known)| *known == strength) {
                Some((alike, _)) => *alike |= lanes,
                None => self.strengths.push((lanes, strength)),
            }
        }
        if let [(everywhere, _)] = &mut self.strengths[..] {
            *everywhere = self.circuit.all();
        }
    }

    /// A number that depends on who commands.
    pub(super) fn by_commander(&self, value: impl Fn(&General) -> u32) -> Number<'c> {
        self.circuit
            .pick(self.commanders.iter().map(|&(lanes, general)| (lanes, value(general) as i32)))
    }

    /// A number that depends on the setting.
    pub(super) fn by_strength(&self, value: impl Fn(&Strength) -> u32) -> Number<'c> {
        self.circuit
            .pick(self.strengths.iter().map(|&(lanes, strength)| (lanes, value(strength) as i32)))
    }

    /// The pool with all its help, and the successes that failed links will cost.
    pub(super) fn gather_pool(&self, start: BeforeRound<'c>) -> (DiceLanes<'c>, Number<'c>) {
        let (mut dice, mut failed_links) = (vec![self.own_dice(start)], Vec::new());
        let mut fallen = self.npcs.fallen.iter();
        for &help in &self.planned.help {
            let present = help.giver().map_or(self.circuit.all(), |npc| !self.npcs.was_gone(npc));
            dice.push(match help {
                Help::Dice { dice, .. } => self.helping_dice(dice, present, help.giver().is_some()),
                Help::Fighter(fighter) => {
                    let standing = fallen.next().map_or(present, |fallen| present & !fallen.before);
                    self.helping_dice(fighter.dice, standing, true)
                }
                Help::Link { test, .. } => {
                    let skill = self.circuit.number(test.skill.exponent as i32);
                    let successes = DiceLanes::new(skill, test.skill.die()).successes();
                    let [met, beaten] =
                        [0, 1].map(|more| successes.at_least(test.ob as i32 + more));
                    failed_links.push(self.through_refights(start, present & !met));
                    self.through_refights(start, present & beaten).times(1)
                }
            });
        }
        let kinds: Vec<_> =
            self.commanders.iter().map(|&(lanes, general)| (lanes, general.die)).collect();
        (DiceLanes::by_case(self.circuit.sum(dice), &kinds), self.circuit.count(failed_links))
    }

    /// The pool before help. Wound dice take from it one for one, until they reach the floor.
    fn own_dice(&self, start: BeforeRound<'c>) -> Number<'c> {
        let can_happen = |round: &Round| match round {
            Round::Opening => true,
            Round::First => self.plan.war.is_some(),
            Round::AfterWin | Round::AfterLoss => self.plan.rules.refights > 0,
        };
        let after = |wound_dice| {
            self.circuit.pick(Round::ALL.into_iter().filter(can_happen).flat_map(|round| {
                self.strengths.iter().map(move |&(lanes, strength)| {
                    let dice = strength.dice(round, self.planned.wound_dice + wound_dice);
                    (lanes & start.lanes(self.side, round), dice as i32)
                })
            }))
        };
        match self.most_wound_dice {
            0 => after(0),
            most => after(0).minus(self.wound_dice.now).no_less_than(after(most)),
        }
    }

    /// Only a war can take a helper away.
    fn helping_dice(&self, dice: u32, present: Lanes<'c>, can_be_lost: bool) -> Number<'c> {
        match can_be_lost && self.plan.war.is_some() {
            true => present.times(dice),
            false => self.circuit.number(dice as i32),
        }
    }

    /// What was `rolled` with a battle's first roll, which then stands.
    fn through_refights(&self, start: BeforeRound<'c>, rolled: Lanes<'c>) -> Lanes<'c> {
        let kept = self.circuit.none().carried();
        let standing = start.first_roll.choose(rolled, kept.now);
        kept.becomes(standing);
        standing
    }

    /// Rolls for every kind of unit, and returns their successes.
    pub(super) fn roll_units(&mut self) -> Number<'c> {
        let successes: Vec<_> =
            self.units.iter_mut().map(|units| units.roll(&self.plan.rules)).collect();
        self.circuit.sum(successes)
    }

    /// The lanes in which it rallied from a Superficial defeat with a refight left.
    pub(super) fn refight(&self, verdict: &Verdict<'c>) -> Lanes<'c> {
        let has_one_left = !self.refights_used().at_least(self.plan.rules.refights as i32);
        verdict.tiers[self.side][Tier::Superficial as usize] & verdict.rallied & has_one_left
    }

    /// Before this roll.
    pub(super) fn refights_used(&self) -> Number<'c> {
        self.refights_used.now
    }

    /// The lanes in which nobody is left to command it, once this round's fates are settled.
    pub(super) fn leaderless(&self) -> Lanes<'c> {
        self.planned
            .generals
            .iter()
            .fold(self.circuit.all(), |lost, general| lost & self.has_lost(general))
    }

    fn has_lost(&self, general: &General) -> Lanes<'c> {
        general.npc.map_or(self.circuit.none(), |npc| self.npcs.is_gone(npc))
    }

    pub(super) fn count(&self, outcomes: &mut SideOutcomes<Tally>, counted: Lanes<'c>) {
        for (units, tallies) in self.units.iter().zip(&mut outcomes.units_wounded) {
            units.count(tallies, counted);
        }
        self.artha.count(outcomes, counted);
    }

    /// Sets all that the next round begins with. It is `refighting` where it asked for the refight.
    pub(super) fn carry_on(
        &self,
        verdict: &Verdict<'c>,
        refighting: Lanes<'c>,
        next: AfterRound<'c>,
    ) {
        self.refights_used
            .becomes((self.refights_used.now + refighting.times(1)).only_in(next.refights));
        let wounds = Tier::ALL.iter().zip(verdict.tiers[self.side]);
        let wounds =
            wounds.map(|(&tier, lanes)| (lanes, self.plan.rules.tier(tier).wound_dice as i32));
        let wound =
            self.circuit.pick(wounds.chain([(self.circuit.none(), 0)])).only_in(next.marches_on);
        self.wound_dice.becomes((self.wound_dice.now + wound).only_in(next.goes_on));
        let succeeds = match self.commanders[..] {
            [(in_command, general), (_, successor)] => {
                next.marches_on & in_command & self.has_lost(general) & !self.has_lost(successor)
            }
            _ => self.circuit.none(),
        };
        self.succeeded.becomes(succeeds | (self.succeeded.now & next.goes_on));
        self.artha.carry_on(next, succeeds);
        self.npcs.carry_on(next);
        self.units.iter().for_each(|units| units.carry_on(next));
    }
}
