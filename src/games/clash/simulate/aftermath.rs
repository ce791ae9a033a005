//! Step 6: bouts, the Die of Fate, sparing and capture.

use super::army::ArmyLanes;
use super::roll::Verdict;
use crate::dice::sliced::{Circuit, DiceLanes, Lanes, Number, Tally};
use crate::games::clash::rules::help::{FightOutcome, Fighter, Stance, bout};
use crate::games::clash::rules::muster::Muster;
use crate::games::clash::rules::outcomes::{NpcOutcomes, Outcomes};
use crate::games::clash::rules::plan::Plan;
use crate::games::clash::rules::state::WarState;
use crate::games::logic::Logic;
use crate::metric::{Bout, BySide, Side, Tier};
use crate::text::words::Word;

/// Tallies what has become of one side's NPCs.
pub(super) fn count_npcs<'c>(
    state: &WarState<&'c Circuit>,
    side: Side,
    tallies: &mut NpcOutcomes<Tally>,
    counted: Lanes<'c>,
) {
    let npcs = tallies.dead.len();
    let [dead, captured] = [&state.dead, &state.captured].map(|sets| &sets[side][..npcs]);
    let each = |fates: &[Lanes<'c>]| fates.iter().map(|&fate| (counted & fate).tally()).collect();
    (tallies.dead, tallies.captured) = (each(dead), each(captured));
    counted.circuit.count(dead.iter().copied()).tally_into(counted, &mut tallies.deaths);
}

/// The end of the battles that are `over`.
pub(super) struct Aftermath<'a, 'c> {
    pub(super) plan: &'a Plan,
    pub(super) muster: &'a Muster<&'c Circuit>,
    pub(super) armies: &'a BySide<ArmyLanes<'a, 'c>>,
    pub(super) verdict: &'a Verdict<'c>,
    pub(super) over: Lanes<'c>,
}

impl<'c> Aftermath<'_, 'c> {
    /// Settles every character's fate, and tallies the bouts of the battles that are `counted`.
    pub(super) fn settle(
        &self,
        state: &mut WarState<&'c Circuit>,
        outcomes: &mut Outcomes<Tally>,
        counted: Lanes<'c>,
    ) {
        for (side, army) in self.plan.armies.iter() {
            for (fighter, tallies) in army.fighters().zip(&mut outcomes.sides[side].fighters) {
                *tallies = self.fight(state, side, fighter).map(|lanes| (counted & lanes).tally());
            }
        }
        let mut doomed = BySide::new(|side| self.roll_fates(side, state));
        for loser in Side::BOTH {
            self.spare(loser, &mut doomed);
        }
        for side in Side::BOTH {
            for (npc, &doomed) in doomed[side].iter().enumerate() {
                state.dead[side][npc] |= doomed;
                state.captured[side][npc] |= self.mortal(side) & !state.dead[side][npc];
            }
        }
    }

    /// The lanes in which a fighter ends each way, by [`Bout`].
    fn fight(
        &self,
        state: &mut WarState<&'c Circuit>,
        side: Side,
        (entry, fighter): (usize, Fighter),
    ) -> [Lanes<'c>; 3] {
        let circuit = self.over.circuit;
        let mut versus = self.over & self.muster.helping[side][entry];
        let mut bouts = [circuit.none(); 3];
        if let Some(fight) = fighter.fight {
            let facing = versus & !state.is_gone(circuit, side.enemy(), fight.opponent);
            let won = facing.happens(fight.chance);
            match fight.outcome {
                FightOutcome::Dead => state.dead[side.enemy()][fight.opponent] |= won,
                FightOutcome::Captured => state.captured[side.enemy()][fight.opponent] |= won,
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
        state.fallen[side][entry] |= bouts[Bout::Fallen as usize];
        bouts
    }

    /// Where the Die of Fate kills each of a side's NPCs, who may yet be spared.
    fn roll_fates(&self, side: Side, state: &WarState<&'c Circuit>) -> Vec<Lanes<'c>> {
        let (circuit, mut dice) = (self.over.circuit, Vec::new());
        let roll = |npc| {
            // NPCs whom the same modifiers cover share the gates that say which faces kill.
            let fortunes = || self.muster.fortunes_of(side, npc);
            let covers: Vec<_> = fortunes().map(std::ptr::from_ref).collect();
            let die = dice.iter().position(|(known, _)| *known == covers).unwrap_or_else(|| {
                let added = self.muster.die_of_fate(circuit, side, npc);
                dice.push((covers, circuit.low_die(self.deadly_faces(side, added))));
                dice.len() - 1
            });
            let mut doomed = dice[die].1() & !state.is_gone(circuit, side, npc);
            for fortune in fortunes().filter(|fortune| fortune.saves.can_happen()) {
                for time in 1..=fortune.times.most() {
                    doomed ^= (doomed & fortune.times.at_least(time)).happens(fortune.saves);
                }
            }
            doomed
        };
        (0..self.plan.armies[side].npcs).map(roll).collect()
    }

    /// The lanes in which each face kills an NPC of `side`'s, to whose die modifiers add so much.
    fn deadly_faces(&self, side: Side, added: Number<'c>) -> [Lanes<'c>; 6] {
        /// No rule and no tier outweighs this much.
        const DECISIVE: i32 = 50;
        let (circuit, rules) = (self.over.circuit, &self.plan.rules);
        let cases: Vec<_> = circuit.cases(added.clamp(-DECISIVE, DECISIVE)).collect();
        let deadly = |face: u32, added: i32| {
            let kills =
                |defeat| face < rules.deadly_faces(rules.fate_modifier(side, defeat) + added);
            let exceptions = self.verdict.tiers.iter().flat_map(|(loser, tiers)| {
                let tiers = Tier::ALL.iter().zip(tiers);
                tiers.map(move |(&tier, lanes)| {
                    lanes.only_if(kills(Some((loser, tier))) != kills(None))
                })
            });
            circuit.all_if(kills(None)) ^ circuit.any_of(exceptions)
        };
        std::array::from_fn(|face| {
            self.over
                & circuit.any_of(cases.iter().map(|&(is, added)| is & deadly(face as u32, added)))
        })
    }

    /// After a Mortal defeat, each point of damage beyond the tolerance buys one life.
    fn spare(&self, loser: Side, doomed: &mut BySide<Vec<Lanes<'c>>>) {
        let tolerance = self.armies[loser].strength.tiers[Tier::Mortal as usize];
        let beyond = self.verdict.damage.less_part(tolerance);
        for &(commands, general) in &self.armies[loser.enemy()].commanders {
            let sides = || general.spare.order(loser.enemy());
            // With as many lives as there are NPCs none can run out, so only the low bits are kept.
            let plenty = sides().map(|side| doomed[side].len()).sum::<usize>().next_power_of_two();
            let can_run_out = !beyond.at_least(plenty as i32);
            let mut lives = beyond.with_bounds(0, beyond.most().min(plenty as i32 - 1));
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
