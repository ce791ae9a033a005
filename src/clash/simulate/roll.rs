//! Steps 3 to 5: the roll, the damage, the rally and the refight.

use fearless_simd::Simd;

use super::{Field, Verdict};
use crate::clash::rules::Damage;
use crate::dice::sliced::Lanes;
use crate::metric::{BySide, Side, Tier};
use crate::words::Word;

impl<S: Simd> Field<'_, S> {
    #[inline(always)]
    pub(super) fn roll(&mut self, fighting: Lanes<S>) -> Verdict<S> {
        for side in Side::BOTH {
            self.armies[side].roll(&mut self.dice, &self.stages, &self.npcs[side]);
        }
        let BySide([attacker, defender]) = &self.armies;
        let won = self.plan.rules.tie.winners(fighting, &attacker.successes, &defender.successes);
        self.strike(won[Side::Defender]);
        let none = Lanes::none(self.simd);
        let mut verdict =
            Verdict { won, tiers: BySide([[none; 6]; 2]), rallied: BySide([none; 2]) };
        for side in Side::BOTH {
            verdict.tiers[side] = self.tiers(side, won[side.enemy()]);
            verdict.rallied[side] = self.rally(side, &verdict.tiers[side]);
        }
        verdict
    }

    /// Sets `blow` from the winner's successes.
    #[inline(always)]
    fn strike(&mut self, defender_won: Lanes<S>) {
        let BySide([attacker, defender]) = &self.armies;
        self.blow.assign(&attacker.successes);
        self.blow.copy(defender_won, &defender.successes);
        if self.plan.rules.damage == Damage::Margin {
            let losers = &mut self.scratch[0];
            losers.assign(&defender.successes);
            losers.copy(defender_won, &attacker.successes);
            self.blow.subtract(losers);
        }
    }

    /// Splits the lanes that a side `lost` by the highest tolerance that the damage reaches.
    #[inline(always)]
    fn tiers(&self, side: Side, lost: Lanes<S>) -> [Lanes<S>; 6] {
        let mut tiers = [lost; 6];
        for index in 1..6 {
            let tolerance = self.plan.hosts[side].track.tolerance(Tier::ALL[index]);
            let blow = tolerance.saturating_sub_signed(self.plan.rules.damage_bonus);
            let reached = lost & self.blow.at_least(blow);
            tiers[index - 1] ^= reached;
            tiers[index] = reached;
        }
        tiers
    }

    #[inline(always)]
    fn rally(&mut self, side: Side, tiers: &[Lanes<S>; 6]) -> Lanes<S> {
        let (strategy, successes) = (self.plan.hosts[side].strategy, &mut self.scratch[0]);
        self.dice.roll(strategy.die(), strategy.exponent, &[], successes);
        let mut rallied = Lanes::none(self.simd);
        for (&tier, &lanes) in Tier::ALL.iter().zip(tiers) {
            if let Some(ob) = self.plan.rules.tier(tier).rally_ob {
                rallied |= lanes & successes.at_least(ob);
            }
        }
        rallied
    }

    /// Returns the lanes whose loser rallied from a Superficial defeat with a refight left.
    #[inline(always)]
    pub(super) fn refight(&mut self, verdict: &Verdict<S>) -> Lanes<S> {
        let mut refighting = Lanes::none(self.simd);
        for side in Side::BOTH {
            let army = &mut self.armies[side];
            let scratched = verdict.tiers[side][Tier::Superficial as usize];
            let again = scratched & verdict.rallied[side] & army.refights_left.nonzero();
            army.refights_left.decrement(again);
            refighting |= again;
            if self.plan.rules.field_to_victor {
                army.has_field = verdict.won[side];
            }
        }
        self.refights.increment(refighting);
        refighting
    }
}
