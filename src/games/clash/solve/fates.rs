//! Exact odds for fighters and NPCs, given how the battle can end.

use crate::dice::exact::{self, add_scaled, mark_certainty};
use crate::games::clash::rules::help::{Fight, FightOutcome, Fighter, Stance, bout};
use crate::games::clash::rules::outcomes::{NpcOutcomes, Outcomes};
use crate::games::clash::rules::plan::Plan;
use crate::metric::{Bout, BySide, Side, Tier};
use crate::text::words::Word;

/// Fills in the NPCs and fighters, from the tiers and the draw.
pub(super) fn decide(plan: &Plan, lives_to_spare: &BySide<Vec<f64>>, outcomes: &mut Outcomes<f64>) {
    for side in Side::BOTH {
        outcomes.sides[side].npcs = npcs(plan, side, outcomes, lives_to_spare);
        outcomes.sides[side].fighters = plan.hosts[side].fighters().map(bouts).collect();
    }
}

/// The chance of each [`Bout`].
fn bouts(fighter: Fighter) -> [f64; 3] {
    let mut bouts = [0.0; 3];
    if let Some(fight) = fighter.fight {
        bouts[Bout::Unhurt as usize] = fight.chance.get();
        bouts[Bout::Fallen as usize] = fight.chance.against();
        return bouts;
    }
    for (hits, hit_chance) in strikes(fighter.own, fighter.foe) {
        for (is_hit, hurt_chance) in strikes(fighter.foe, fighter.own) {
            bouts[bout(hits, is_hit) as usize] += hit_chance * hurt_chance;
        }
    }
    mark_certainty(&mut bouts);
    bouts
}

/// The chances of a miss and of a hit.
fn strikes(striker: Stance, target: Stance) -> [(bool, f64); 2] {
    let mut strikes = [(false, 0.0), (true, 0.0)];
    let defences = exact::pool(target.die, target.defence, 0);
    for (attack, attack_chance) in exact::pool(striker.die, striker.attack, 0).iter().enumerate() {
        for (defence, defence_chance) in defences.iter().enumerate() {
            strikes[usize::from(attack > defence)].1 += attack_chance * defence_chance;
        }
    }
    strikes
}

/// Endings of the battle that are alike for one side's NPCs.
struct Ending {
    deadly_faces: u32,
    /// The chance of ending so with each number of this side's lives to be spared.
    lives: Vec<f64>,
    captured: bool,
}

fn npcs(
    plan: &Plan,
    side: Side,
    outcomes: &Outcomes<f64>,
    lives_to_spare: &BySide<Vec<f64>>,
) -> NpcOutcomes<f64> {
    let fights = fights(plan, side);
    let mut deaths = vec![0.0; fights.len() + 1];
    let mut fates = vec![[0.0; 3]; fights.len()];
    for ending in endings(plan, side, outcomes, lives_to_spare) {
        add_fates(&ending, &fights, &mut fates);
        add_deaths(&ending, &fights, &mut deaths);
    }
    mark_certainty(&mut deaths);
    fates.iter_mut().for_each(mark_certainty);
    let (dead, captured) = fates.iter().map(|&[dead, captured, _]| (dead, captured)).unzip();
    NpcOutcomes { deaths, dead, captured }
}

/// An NPC's chances before the Die of Fate.
#[derive(Clone, Copy)]
struct Challenge {
    slain: f64,
    taken: f64,
    rolls: f64,
}

impl Challenge {
    fn doomed(self, deadly_faces: u32) -> f64 {
        self.rolls * exact::share_of_faces(|face| face <= deadly_faces)
    }

    fn unharmed(self, deadly_faces: u32) -> f64 {
        self.rolls * exact::share_of_faces(|face| face > deadly_faces)
    }
}

fn fights(plan: &Plan, side: Side) -> Vec<Challenge> {
    let mut npcs = vec![Challenge { slain: 0.0, taken: 0.0, rolls: 1.0 }; plan.hosts[side].npcs];
    for Fight { opponent, chance, outcome } in
        plan.hosts[side.enemy()].fighters().filter_map(|f| f.fight)
    {
        npcs[opponent].rolls = chance.against();
        match outcome {
            FightOutcome::Dead => npcs[opponent].slain = chance.get(),
            FightOutcome::Captured => npcs[opponent].taken = chance.get(),
        }
    }
    npcs
}

fn endings(
    plan: &Plan,
    side: Side,
    outcomes: &Outcomes<f64>,
    lives_to_spare: &BySide<Vec<f64>>,
) -> Vec<Ending> {
    let mut by_faces = [0.0; 7];
    by_faces[plan.rules.deadly_faces(side, None) as usize] = outcomes.draw;
    let mut endings = Vec::new();
    for loser in Side::BOTH {
        for &tier in &Tier::ALL[..Tier::Mortal as usize] {
            let faces = plan.rules.deadly_faces(side, Some((loser, tier)));
            by_faces[faces as usize] += outcomes.sides[loser].tiers[tier as usize];
        }
        endings.push(Ending {
            deadly_faces: plan.rules.deadly_faces(side, Some((loser, Tier::Mortal))),
            lives: lives_for(plan, side, loser, lives_to_spare[loser].clone()),
            captured: side == loser,
        });
    }
    let without_mercy =
        |(deadly_faces, chance)| Ending { deadly_faces, lives: vec![chance], captured: false };
    endings.extend((0..).zip(by_faces).map(without_mercy));
    endings.retain(|ending| ending.lives.iter().any(|&chance| chance > 0.0));
    endings
}

/// What is left of `lives` when the winner comes to `side`'s NPCs, if it does.
fn lives_for(plan: &Plan, side: Side, loser: Side, mut lives: Vec<f64>) -> Vec<f64> {
    for spared in plan.hosts[loser.enemy()].spare.order(loser.enemy()) {
        if spared == side {
            return lives;
        }
        let faces = plan.rules.deadly_faces(spared, Some((loser, Tier::Mortal)));
        let doomed = exact::events(fights(plan, spared).iter().map(|npc| npc.doomed(faces)));
        let mut left = vec![0.0; lives.len()];
        for (count, chance) in lives.iter().enumerate() {
            for (spent, doomed) in doomed.iter().enumerate() {
                left[count.saturating_sub(spent)] += chance * doomed;
            }
        }
        lives = left;
    }
    vec![lives.iter().sum()]
}

/// Adds to each NPC's chances to be dead, captured and free.
fn add_fates(ending: &Ending, npcs: &[Challenge], fates: &mut [[f64; 3]]) {
    let chance: f64 = ending.lives.iter().sum();
    let mut doomed_before = vec![1.0];
    for (npc, [dead, captured, free]) in npcs.iter().zip(fates) {
        let (mut spared, mut unspared) = (0.0, 0.0);
        for (earlier, earlier_chance) in doomed_before.iter().enumerate() {
            let (spent, left) = ending.lives.split_at(ending.lives.len().min(earlier + 1));
            unspared += earlier_chance * spent.iter().sum::<f64>();
            spared += earlier_chance * left.iter().sum::<f64>();
        }
        let doomed = npc.doomed(ending.deadly_faces);
        *dead += chance * npc.slain + doomed * unspared;
        *captured += chance * npc.taken;
        *(if ending.captured { captured } else { free }) +=
            chance * npc.unharmed(ending.deadly_faces) + doomed * spared;
        exact::add_event(&mut doomed_before, doomed);
    }
}

fn add_deaths(ending: &Ending, npcs: &[Challenge], deaths: &mut [f64]) {
    // By those slain in a Fight!, who cannot be spared, then by those whom the die dooms.
    let most_slain = npcs.iter().filter(|npc| npc.slain > 0.0).count();
    let nobody = vec![vec![0.0; npcs.len() + 1]; most_slain + 1];
    let mut toll = nobody.clone();
    toll[0][0] = 1.0;
    for npc in npcs {
        let before = std::mem::replace(&mut toll, nobody.clone());
        for (slain, doomed) in before.iter().enumerate() {
            add_scaled(&mut toll[slain], doomed, npc.taken + npc.unharmed(ending.deadly_faces));
            add_scaled(&mut toll[slain][1..], doomed, npc.doomed(ending.deadly_faces));
            if let Some(one_more_slain) = toll.get_mut(slain + 1) {
                add_scaled(one_more_slain, doomed, npc.slain);
            }
        }
    }
    for (slain, by_doomed) in toll.iter().enumerate() {
        for (doomed, chance) in by_doomed.iter().enumerate().take(npcs.len() + 1 - slain) {
            for (lives, lives_chance) in ending.lives.iter().enumerate() {
                deaths[slain + doomed.saturating_sub(lives)] += chance * lives_chance;
            }
        }
    }
}
