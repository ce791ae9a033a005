//! Step 6: bouts, the Die of Fate, sparing and capture.

use super::AfterRound;
use super::army::ArmyLanes;
use super::roll::Verdict;
use crate::dice::sliced::{Carried, Circuit, DiceLanes, Lanes, Tally};
use crate::games::clash::rules::help::{FightOutcome, Fighter, Stance, bout};
use crate::games::clash::rules::outcomes::{NpcOutcomes, Outcomes};
use crate::games::clash::rules::plan::{self, Plan};
use crate::metric::{Bout, BySide, Side, Tier};
use crate::text::words::Word;

/// The lanes in which something has befallen a character, in this war.
#[derive(Clone, Copy)]
pub(super) struct Befallen<'c> {
    /// In an earlier battle.
    pub(super) before: Lanes<'c>,
    so_far: Lanes<'c>,
    carried: Carried<Lanes<'c>>,
}

/// What has become of one side's named characters.
pub(super) struct Npcs<'c> {
    dead: Vec<Befallen<'c>>,
    captured: Vec<Befallen<'c>>,
    /// For each fighter.
    pub(super) fallen: Vec<Befallen<'c>>,
}

impl<'c> Npcs<'c> {
    pub(super) fn new(circuit: &'c Circuit, army: &plan::Army, has_later_battles: bool) -> Self {
        let nobody = |count| {
            let one = |_| {
                let carried = circuit.none().carried();
                let before = carried.now.only_if(has_later_battles);
                Befallen { before, so_far: before, carried }
            };
            (0..count).map(one).collect()
        };
        Self {
            dead: nobody(army.npcs),
            captured: nobody(army.npcs),
            fallen: nobody(army.fighters().count()),
        }
    }

    /// As this battle began.
    pub(super) fn was_gone(&self, npc: usize) -> Lanes<'c> {
        self.dead[npc].before | self.captured[npc].before
    }

    pub(super) fn is_gone(&self, npc: usize) -> Lanes<'c> {
        self.dead[npc].so_far | self.captured[npc].so_far
    }

    pub(super) fn count(&self, tallies: &mut NpcOutcomes<Tally>, counted: Lanes<'c>) {
        let each = |fates: &[Befallen<'c>]| {
            fates.iter().map(|fate| (counted & fate.so_far).tally()).collect()
        };
        (tallies.dead, tallies.captured) = (each(&self.dead), each(&self.captured));
        let deaths = counted.circuit.count(self.dead.iter().map(|dead| dead.so_far));
        deaths.tally_into(counted, &mut tallies.deaths);
    }

    /// Everyone is back for the next war.
    pub(super) fn carry_on(&self, next: AfterRound<'c>) {
        for fate in [&self.dead, &self.captured, &self.fallen].into_iter().flatten() {
            fate.carried.becomes(fate.so_far & next.goes_on);
        }
    }
}

/// The end of the battles that are `over`.
pub(super) struct Aftermath<'a, 'c> {
    pub(super) plan: &'a Plan,
    pub(super) verdict: &'a Verdict<'c>,
    pub(super) over: Lanes<'c>,
}

impl<'c> Aftermath<'_, 'c> {
    /// Settles every character's fate, and tallies the bouts of the battles that are `counted`.
    pub(super) fn settle(
        &self,
        armies: &mut BySide<ArmyLanes<'_, 'c>>,
        outcomes: &mut Outcomes<Tally>,
        counted: Lanes<'c>,
    ) {
        for side in Side::BOTH {
            for (place, fighter) in self.plan.armies[side].fighters().enumerate() {
                let bouts = self.fight(armies, side, place, fighter);
                outcomes.sides[side].fighters[place] = bouts.map(|lanes| (counted & lanes).tally());
            }
        }
        let mut doomed = BySide::new(|side| self.roll_fates(side, &armies[side].npcs));
        for loser in Side::BOTH {
            self.spare(armies, loser, &mut doomed);
        }
        for side in Side::BOTH {
            let Npcs { dead, captured, .. } = &mut armies[side].npcs;
            for ((dead, captured), &doomed) in dead.iter_mut().zip(captured).zip(&doomed[side]) {
                dead.so_far |= doomed;
                captured.so_far |= self.mortal(side) & !dead.so_far;
            }
        }
    }

    /// The lanes in which a fighter ends each way, by [`Bout`].
    fn fight(
        &self,
        armies: &mut BySide<ArmyLanes<'_, 'c>>,
        side: Side,
        place: usize,
        fighter: Fighter,
    ) -> [Lanes<'c>; 3] {
        let (circuit, own) = (self.over.circuit, &armies[side].npcs);
        let gone = fighter.npc.map_or(circuit.none(), |npc| own.was_gone(npc));
        let mut versus = self.over & !own.fallen[place].before & !gone;
        let mut bouts = [circuit.none(); 3];
        if let Some(fight) = fighter.fight {
            let enemies = &mut armies[side.enemy()].npcs;
            let facing = versus & !enemies.is_gone(fight.opponent);
            let won = facing.happens(fight.chance);
            match fight.outcome {
                FightOutcome::Dead => enemies.dead[fight.opponent].so_far |= won,
                FightOutcome::Captured => enemies.captured[fight.opponent].so_far |= won,
            }
            (bouts[Bout::Unhurt as usize], bouts[Bout::Fallen as usize]) = (won, facing ^ won);
            versus ^= facing;
        }
        // Only in a war can a Fight! find its opponent gone.
        if fighter.fight.is_none() || self.plan.war.is_some() {
            let successes = |stance: Stance, dice| {
                DiceLanes::new(circuit.number(dice as i32), stance.die).successes()
            };
            let hits = |striker: Stance, target: Stance| {
                successes(striker, striker.attack).exceeds(successes(target, target.defence))
            };
            let (hits, is_hit) = (hits(fighter.own, fighter.foe), hits(fighter.foe, fighter.own));
            for (hit, striking) in [(true, hits), (false, !hits)] {
                for (hurt, struck) in [(true, is_hit), (false, !is_hit)] {
                    bouts[bout(hit, hurt) as usize] |= versus & striking & struck;
                }
            }
        }
        armies[side].npcs.fallen[place].so_far |= bouts[Bout::Fallen as usize];
        bouts
    }

    /// Where the Die of Fate kills each of a side's NPCs, who may yet be spared.
    fn roll_fates(&self, side: Side, npcs: &Npcs<'c>) -> Vec<Lanes<'c>> {
        let circuit = self.over.circuit;
        let deadly = std::array::from_fn(|face| {
            let kills = |defeat| face < self.plan.rules.deadly_faces(side, defeat) as usize;
            let exceptions = self.verdict.tiers.iter().flat_map(|(loser, tiers)| {
                let tiers = Tier::ALL.iter().zip(tiers);
                tiers.map(move |(&tier, lanes)| {
                    lanes.only_if(kills(Some((loser, tier))) != kills(None))
                })
            });
            self.over & (circuit.all_if(kills(None)) ^ circuit.any_of(exceptions))
        });
        let die_of_fate = circuit.low_die(deadly);
        (0..npcs.dead.len()).map(|npc| die_of_fate() & !npcs.is_gone(npc)).collect()
    }

    /// After a Mortal defeat, each point of damage beyond the tolerance buys one life.
    fn spare(
        &self,
        armies: &BySide<ArmyLanes<'_, 'c>>,
        loser: Side,
        doomed: &mut BySide<Vec<Lanes<'c>>>,
    ) {
        let tolerance =
            armies[loser].by_strength(|strength| strength.track.tolerance(Tier::Mortal));
        let beyond = self.verdict.damage.without(tolerance);
        for &(commands, general) in &armies[loser.enemy()].commanders {
            let sides = || general.spare.order(loser.enemy());
            // With as many lives as there are NPCs none can run out, so only the low bits are kept.
            let plenty = sides().map(|side| doomed[side].len()).sum::<usize>().next_power_of_two();
            let can_run_out = !beyond.at_least(plenty as i32);
            let mut lives = beyond.within(0, beyond.most().min(plenty as i32 - 1));
            let mut has_run_out = !(commands & self.mortal(loser));
            for side in sides() {
                for doomed in &mut doomed[side] {
                    let falls_short;
                    (lives, falls_short) = lives.subtract(doomed.times(1));
                    has_run_out |= falls_short & can_run_out;
                    *doomed &= has_run_out;
                }
            }
        }
    }

    fn mortal(&self, loser: Side) -> Lanes<'c> {
        self.verdict.tiers[loser][Tier::Mortal as usize]
    }
}
