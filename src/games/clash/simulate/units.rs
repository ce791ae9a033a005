//! Dragons and other units: their dice and their wounds.

use crate::dice::sliced::{Carried, DiceLanes, Lanes, Number};
use crate::games::clash::rules::units::UnitKind;

/// An army's units of one kind.
pub(super) struct UnitLanes<'c> {
    kind: UnitKind,
    /// Those that began the battle.
    count: Number<'c>,
    wounded_before: Carried<Number<'c>>,
    /// In this battle, this roll included.
    pub(super) wounded: Number<'c>,
}

impl<'c> UnitLanes<'c> {
    pub(super) fn new(kind: UnitKind, count: Number<'c>) -> Self {
        let (zero, at_risk) =
            (count.circuit.number(0), if kind.can_be_wounded { count.most() } else { 0 });
        Self { kind, count, wounded_before: zero.carried(at_risk as u32), wounded: zero }
    }

    /// Returns their successes.
    pub(super) fn roll(&mut self) -> Number<'c> {
        let UnitKind { dice, die, can_be_wounded, added_dice_wound } = self.kind;
        let (circuit, fit) = (self.count.circuit, self.count.less_part(self.wounded_before.now));
        if !can_be_wounded || fit.most() == 0 {
            return DiceLanes::new(fit * dice, die).successes();
        }
        let roll = |dice| {
            let showing = DiceLanes::new(dice, die).roll();
            (showing.successes, if added_dice_wound { showing.ones } else { showing.first_ones })
        };
        let (successes, just_wounded) = if dice == 1 {
            roll(fit)
        } else {
            // Two ones on the same unit are one wound, so each unit rolls by itself.
            let (successes, ones): (Vec<_>, Vec<_>) =
                (1..=fit.most()).map(|unit| roll(fit.at_least(unit).times(dice))).unzip();
            (circuit.sum(successes), circuit.count(ones.iter().map(|ones| ones.at_least(1))))
        };
        self.wounded = (self.wounded_before.now + just_wounded).with_bounds(0, self.count.most());
        successes
    }

    /// The wounded miss the refights.
    pub(super) fn carry_on(&self, refights: Lanes<'c>) {
        self.wounded_before.becomes(self.wounded.only_in(refights));
    }
}
