//! Dragons and other units: their dice, their wounds and their rest.

use super::AfterRound;
use crate::dice::sliced::{Carried, Circuit, DiceLanes, Lanes, Number, Tally};
use crate::games::clash::rules::defeat::Rules;
use crate::games::clash::rules::units;

/// An army's units of one kind.
pub(super) struct UnitLanes<'c> {
    circuit: &'c Circuit,
    kind: units::Units,
    /// Those that take part in this roll.
    fit: Carried<Number<'c>>,
    wounded_before: Carried<Number<'c>>,
    just_wounded: Number<'c>,
    /// In this battle, this roll included.
    wounded: Number<'c>,
}

impl<'c> UnitLanes<'c> {
    pub(super) fn new(circuit: &'c Circuit, kind: units::Units) -> Self {
        let zero = circuit.number(0);
        Self {
            circuit,
            kind,
            fit: circuit.number((kind.count - kind.resting) as i32).carried(kind.count),
            wounded_before: zero.carried(if kind.can_be_wounded { kind.count } else { 0 }),
            just_wounded: zero,
            wounded: zero,
        }
    }

    /// Returns their successes.
    pub(super) fn roll(&mut self, rules: &Rules) -> Number<'c> {
        let units::Units { count, dice, die, can_be_wounded, .. } = self.kind;
        let (circuit, fit) = (self.circuit, self.fit.now);
        if !can_be_wounded || count == 0 {
            return DiceLanes::new(fit * dice, die).successes();
        }
        let roll = |dice| {
            let showing = DiceLanes::new(dice, die).roll();
            (
                showing.successes,
                if rules.wounds_unit(1, true) { showing.ones } else { showing.first_ones },
            )
        };
        let successes;
        (successes, self.just_wounded) = if dice == 1 {
            roll(fit)
        } else {
            // Two ones on the same unit are one wound, so each unit rolls by itself.
            let (successes, ones): (Vec<_>, Vec<_>) =
                (1..=count as i32).map(|unit| roll(fit.at_least(unit).times(dice))).unzip();
            (circuit.sum(successes), circuit.count(ones.iter().map(|ones| ones.at_least(1))))
        };
        self.wounded = (self.wounded_before.now + self.just_wounded).within(0, count as i32);
        successes
    }

    pub(super) fn count(&self, tallies: &mut Vec<Tally>, counted: Lanes<'c>) {
        self.wounded.tally_into(counted, tallies);
    }

    /// The wounded miss the refights and the next battle.
    pub(super) fn carry_on(&self, next: AfterRound<'c>) {
        let [all, resting] =
            [self.kind.count, self.kind.resting].map(|units| self.circuit.number(units as i32));
        let rested = all.without(next.marches_on.choose_number(self.wounded, resting));
        self.fit
            .becomes(next.refights.choose_number(self.fit.now.without(self.just_wounded), rested));
        self.wounded_before.becomes(self.wounded.only_in(next.refights));
    }
}
