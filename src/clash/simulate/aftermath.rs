//! Step 6: bouts, the Die of Fate, sparing and capture.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::{Field, Verdict};
use crate::clash::help::{FightOutcome, Stance, bout};
use crate::clash::outcomes::NpcOutcomes;
use crate::clash::plan::Plan;
use crate::dice::sliced::{Counter, Lanes, Roller, Tally};
use crate::metric::{Bout, Side, Tier};
use crate::words::Word;

/// What has become of one side's named characters, in this war so far.
pub(super) struct Npcs<S: Simd> {
    dead: Vec<Lanes<S>>,
    captured: Vec<Lanes<S>>,
    /// For each fighter.
    pub(super) fallen: Vec<Lanes<S>>,
    /// Where the Die of Fate has just killed each NPC, who may yet be spared.
    doomed: Vec<Lanes<S>>,
    /// The Die of Fate's deadly faces after a draw, and the defeats that change them.
    usual_faces: usize,
    unusual_faces: Vec<(Side, Tier, usize)>,
}

impl<S: Simd> Npcs<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, plan: &Plan, side: Side) -> Self {
        let host = &plan.hosts[side];
        let nobody = vec![Lanes::none(simd); host.npcs];
        let faces = |defeat| plan.rules.deadly_faces(side, defeat) as usize;
        let defeats = Side::BOTH.into_iter().flat_map(|loser| {
            Tier::ALL.iter().map(move |&tier| (loser, tier, faces(Some((loser, tier)))))
        });
        Self {
            dead: nobody.clone(),
            captured: nobody.clone(),
            fallen: vec![Lanes::none(simd); host.fighters().count()],
            doomed: nobody,
            usual_faces: faces(None),
            unusual_faces: defeats.filter(|&(.., deadly)| deadly != faces(None)).collect(),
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
    pub(super) fn count(
        &self,
        tallies: &mut NpcOutcomes<Tally<S>>,
        lanes: Lanes<S>,
        deaths: &mut Counter<S>,
    ) {
        for (tallies, fates) in
            [(&mut tallies.dead, &self.dead), (&mut tallies.captured, &self.captured)]
        {
            for (tally, &fate) in tallies.iter_mut().zip(fates) {
                tally.count(lanes & fate);
            }
        }
        deaths.clear(0);
        deaths.add_each(&self.dead);
        Tally::count_values(&mut tallies.deaths, deaths, lanes);
    }

    #[inline(always)]
    fn roll_fates(&mut self, simd: S, dice: &mut Roller<S>, verdict: &Verdict<S>, over: Lanes<S>) {
        let mut deadly = [Lanes::none(simd); 6];
        deadly[..self.usual_faces].fill(Lanes::all(simd));
        for &(loser, tier, faces) in &self.unusual_faces {
            for face in &mut deadly[faces.min(self.usual_faces)..faces.max(self.usual_faces)] {
                *face ^= verdict.tiers[loser][tier as usize];
            }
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

impl<S: Simd> Field<'_, S> {
    /// Settles the battles that are `over`, and tallies the bouts of those that are `counted`.
    #[inline(always)]
    pub(super) fn aftermath(&mut self, verdict: &Verdict<S>, over: Lanes<S>, counted: Lanes<S>) {
        for side in Side::BOTH {
            if !self.npcs[side].fallen.is_empty() {
                fight_bouts(self.simd, self, side, over, counted);
            }
        }
        for side in Side::BOTH {
            self.npcs[side].roll_fates(self.simd, &mut self.dice, verdict, over);
        }
        for side in Side::BOTH {
            self.spare(side, verdict.tiers[side][Tier::Mortal as usize]);
        }
        for side in Side::BOTH {
            self.npcs[side].settle(verdict.tiers[side][Tier::Mortal as usize]);
        }
    }

    /// Where `loser`'s defeat was `mortal`, each success beyond the tolerance buys one life.
    #[inline(always)]
    fn spare(&mut self, loser: Side, mortal: Lanes<S>) {
        if !mortal.any() {
            return;
        }
        let tolerance = self.plan.hosts[loser].track.tolerance(Tier::Mortal);
        let shift = self.plan.rules.damage_bonus - tolerance as i32;
        let lives = &mut self.scratch[0];
        lives.assign(&self.blow);
        lives.make_room(self.blow.most().saturating_add_signed(shift));
        lives.shift(mortal, shift);
        let mut sparing = mortal & lives.nonzero();
        for side in self.plan.hosts[loser.enemy()].spare.order(loser.enemy()) {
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
        let [attack, defence] = &mut self.scratch;
        self.dice.roll(striker.die, striker.attack, &[], attack);
        self.dice.roll(target.die, target.defence, &[], defence);
        attack.compare(defence).0
    }
}

#[simd]
fn fight_bouts<S: Simd>(
    simd: S,
    field: &mut Field<'_, S>,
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
