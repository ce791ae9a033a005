//! Step 6: bouts, the Die of Fate, sparing and capture.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::{Field, Verdict};
use crate::dice::sliced::{Counter, Lanes, Roller, Tally};
use crate::games::clash::rules::help::{FightOutcome, Stance, bout};
use crate::games::clash::rules::outcomes::NpcOutcomes;
use crate::games::clash::rules::plan::Plan;
use crate::metric::{Bout, BySide, Side, Tier};
use crate::text::words::Word;

/// What has become of one side's named characters, in this war so far.
pub(super) struct Npcs<S: Simd> {
    dead: Vec<Lanes<S>>,
    captured: Vec<Lanes<S>>,
    /// For each fighter.
    pub(super) fallen: Vec<Lanes<S>>,
    /// Where the Die of Fate has just killed each NPC, who may yet be spared.
    doomed: Vec<Lanes<S>>,
    /// Where each face of the Die of Fate kills, after a draw: everywhere or nowhere.
    usually_deadly: [Lanes<S>; 6],
    /// Each defeat that turns a face the other way, with that face.
    exceptions: Vec<(Side, Tier, usize)>,
}

impl<S: Simd> Npcs<S> {
    pub(super) fn new(simd: S, plan: &Plan, side: Side) -> Self {
        let host = &plan.hosts[side];
        let nobody = vec![Lanes::none(simd); host.npcs];
        let kills = |defeat, face: usize| face < plan.rules.deadly_faces(side, defeat) as usize;
        let defeats = Side::BOTH
            .into_iter()
            .flat_map(|loser| Tier::ALL.iter().map(move |&tier| (loser, tier)));
        let exceptions = defeats
            .flat_map(|(loser, tier)| (0..6).map(move |face| (loser, tier, face)))
            .filter(|&(loser, tier, face)| kills(Some((loser, tier)), face) != kills(None, face));
        Self {
            dead: nobody.clone(),
            captured: nobody.clone(),
            fallen: vec![Lanes::none(simd); host.fighters().count()],
            doomed: nobody,
            usually_deadly: std::array::from_fn(|face| Lanes::all_if(simd, kills(None, face))),
            exceptions: exceptions.collect(),
        }
    }

    #[inline(always)]
    pub(super) fn gone(&self, npc: usize) -> Lanes<S> {
        self.dead[npc] | self.captured[npc]
    }

    /// Brings everyone back for the next war in lanes that have `ended`.
    #[inline(always)]
    pub(super) fn forget(&mut self, ended: Lanes<S>) {
        for fates in [&mut self.dead, &mut self.captured, &mut self.fallen] {
            for lanes in fates {
                *lanes &= !ended;
            }
        }
    }

    #[inline(always)]
    pub(super) fn count(&self, tallies: &mut NpcOutcomes<Tally<S>>, lanes: Lanes<S>) {
        for (tallies, fates) in
            [(&mut tallies.dead, &self.dead), (&mut tallies.captured, &self.captured)]
        {
            for (tally, &fate) in tallies.iter_mut().zip(fates) {
                tally.count(lanes & fate);
            }
        }
        Tally::count_members(&mut tallies.deaths, &self.dead, lanes);
    }

    #[inline(always)]
    fn roll_fates(&mut self, dice: &mut Roller<S>, tiers: &BySide<[Lanes<S>; 6]>, over: Lanes<S>) {
        if self.doomed.is_empty() {
            return;
        }
        let mut deadly = self.usually_deadly;
        for &(loser, tier, face) in &self.exceptions {
            deadly[face] ^= tiers[loser][tier as usize];
        }
        for npc in 0..self.doomed.len() {
            self.doomed[npc] = over & !self.gone(npc);
        }
        dice.roll_low(deadly, &mut self.doomed);
    }

    /// The doomed die, and where the defeat was `mortal` the living are captured.
    #[inline(always)]
    fn settle(&mut self, mortal: Lanes<S>) {
        for ((dead, captured), &doomed) in
            self.dead.iter_mut().zip(&mut self.captured).zip(&self.doomed)
        {
            *dead |= doomed;
            *captured |= mortal & !*dead;
        }
    }
}

impl<S: Simd, const POOL: usize, const FEW: usize> Field<'_, S, POOL, FEW> {
    /// Settles the battles that are `over`, and tallies the bouts of those that are `counted`.
    #[inline(always)]
    pub(super) fn aftermath(
        &mut self,
        verdict: &Verdict<S, POOL>,
        over: Lanes<S>,
        counted: Lanes<S>,
    ) {
        for side in Side::BOTH {
            if !self.npcs[side].fallen.is_empty() {
                fight_bouts(self.simd, self, side, over, counted);
            }
        }
        for side in Side::BOTH {
            self.npcs[side].roll_fates(&mut self.dice, &verdict.tiers, over);
        }
        for side in Side::BOTH {
            self.spare(side, verdict.tiers[side][Tier::Mortal as usize], verdict.blow);
        }
        for side in Side::BOTH {
            self.npcs[side].settle(verdict.tiers[side][Tier::Mortal as usize]);
        }
    }

    /// Where `loser`'s defeat was `mortal`, each success beyond the tolerance buys one life.
    #[inline(always)]
    fn spare(&mut self, loser: Side, mortal: Lanes<S>, blow: Counter<S, POOL>) {
        if !mortal.any() {
            return;
        }
        let tolerance = self.plan.hosts[loser].track.tolerance(Tier::Mortal);
        let (head_start, winner) = (self.plan.rules.damage_bonus - tolerance as i32, loser.enemy());
        let mut lives = blow;
        lives.shift(mortal, head_start);
        if head_start > 0 {
            self.dice.note_overflow(mortal & lives.compare(&blow).1);
        }
        let mut sparing = mortal & lives.nonzero();
        for side in self.plan.hosts[winner].spare.order(winner) {
            for doomed in &mut self.npcs[side].doomed {
                let spared = *doomed & sparing;
                *doomed ^= spared;
                sparing &= lives.decrement(spared);
            }
        }
    }

    /// Where the attack's successes exceed the defence's.
    #[inline(always)]
    fn hits(&mut self, striker: Stance, target: Stance) -> Lanes<S> {
        let attack = self.dice.roll::<FEW>(striker.die, striker.attack, &[]);
        attack.compare(&self.dice.roll(target.die, target.defence, &[])).0
    }
}

#[simd]
fn fight_bouts<S: Simd, const POOL: usize, const FEW: usize>(
    simd: S,
    field: &mut Field<'_, S, POOL, FEW>,
    side: Side,
    over: Lanes<S>,
    counted: Lanes<S>,
) {
    for (place, fighter) in field.plan.hosts[side].fighters().enumerate() {
        let mut bouts = [Lanes::none(simd); 3];
        let mut versus = over & !field.npcs[side].fallen[place];
        if let Some(fight) = fighter.fight {
            let enemies = &mut field.npcs[side.enemy()];
            let facing = versus & !enemies.gone(fight.opponent);
            let won = field.dice.happens(facing, fight.chance);
            match fight.outcome {
                FightOutcome::Dead => enemies.dead[fight.opponent] |= won,
                FightOutcome::Captured => enemies.captured[fight.opponent] |= won,
            }
            bouts[Bout::Unhurt as usize] = won;
            bouts[Bout::Fallen as usize] = facing ^ won;
            versus ^= facing;
        }
        if versus.any() {
            let hits = field.hits(fighter.own, fighter.foe);
            let is_hit = field.hits(fighter.foe, fighter.own);
            for (hit, striking) in [(true, hits), (false, !hits)] {
                for (hurt, struck) in [(true, is_hit), (false, !is_hit)] {
                    bouts[bout(hit, hurt) as usize] |= versus & striking & struck;
                }
            }
        }
        field.npcs[side].fallen[place] |= bouts[Bout::Fallen as usize];
        for (tally, lanes) in field.outcomes.sides[side].fighters[place].iter_mut().zip(bouts) {
            tally.count(counted & lanes);
        }
    }
}
