//! Steps 3 to 5: the roll, the damage, the rally and the refight.

use fearless_simd::Simd;

use super::{Field, Verdict};
use crate::dice::sliced::{Counter, Lanes};
use crate::games::clash::rules::defeat::Damage;
use crate::metric::{BySide, Side, Tier};
use crate::text::words::Word;

impl<S: Simd, const POOL: usize, const FEW: usize> Field<'_, S, POOL, FEW> {
    #[inline(always)]
    pub(super) fn roll(&mut self, fighting: Lanes<S>) -> Verdict<S, POOL> {
        let mut successes = BySide([Counter::new(self.simd, 0); 2]);
        for side in Side::BOTH {
            successes[side] =
                self.armies[side].roll(&mut self.dice, &self.stages, &self.npcs[side]);
        }
        let BySide([attack, defence]) = successes;
        let won = self.plan.rules.tie.winners(fighting, &attack, &defence);
        let mut blow = Counter::choose(won[Side::Attacker], attack, defence);
        if self.plan.rules.damage == Damage::Margin {
            blow = blow.minus(Counter::choose(won[Side::Attacker], defence, attack));
        }
        let (attacker, defender) = (Side::Attacker, Side::Defender);
        let tiers = BySide([
            self.tiers(attacker, won[defender], &blow),
            self.tiers(defender, won[attacker], &blow),
        ]);
        let rallied = BySide([
            self.rally(attacker, &tiers[attacker]),
            self.rally(defender, &tiers[defender]),
        ]);
        Verdict { won, blow, tiers, rallied }
    }

    /// Splits the lanes that a side `lost` by the highest tolerance that the damage reaches.
    #[inline(always)]
    fn tiers(&self, side: Side, lost: Lanes<S>, blow: &Counter<S, POOL>) -> [Lanes<S>; 6] {
        let mut tiers = [lost; 6];
        for index in 1..6 {
            let tolerance = self.plan.hosts[side].track.tolerance(Tier::ALL[index]);
            let reached =
                lost & blow.at_least(tolerance.saturating_sub_signed(self.plan.rules.damage_bonus));
            tiers[index - 1] ^= reached;
            tiers[index] = reached;
        }
        tiers
    }

    #[inline(always)]
    fn rally(&mut self, side: Side, tiers: &[Lanes<S>; 6]) -> Lanes<S> {
        let strategy = self.plan.hosts[side].strategy;
        let successes = self.dice.roll::<FEW>(strategy.die(), strategy.exponent, &[]);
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
    pub(super) fn refight(&mut self, verdict: &Verdict<S, POOL>) -> Lanes<S> {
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
