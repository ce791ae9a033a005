//! Exact odds for fighters and NPCs, given how the battle can end.

use super::LivesToSpare;
use crate::dice::exact::{self, add_scaled, mark_certainty};
use crate::games::clash::rules::help::{FightOutcome, Help, bout};
use crate::games::clash::rules::outcomes::{NpcOutcomes, Outcomes};
use crate::games::clash::walk::{Ask, Position};
use crate::metric::{Bout, Fate, Side, Tier};
use crate::text::words::Word;

/// Fills in the NPCs and fighters, from the tiers and the draw.
pub(super) fn decide(
    position: &Position,
    lives_to_spare: &LivesToSpare,
    outcomes: &mut Outcomes<f64>,
) {
    for side in Side::BOTH {
        outcomes.sides[side].npcs = npcs(position, side, outcomes, lives_to_spare);
        outcomes.sides[side].fighters =
            fighters(position, side).map(|entry| bouts(position, side, entry)).collect();
    }
}

/// The places of a side's fighters among its help.
fn fighters(position: &Position, side: Side) -> impl Iterator<Item = usize> {
    let help = &position.plan.armies[side].help;
    (0..help.len()).filter(|&entry| matches!(help[entry], Help::Fighter(_)))
}

/// Whether a fighter has a bout in this battle that has not ended.
fn is_yet_to_fight(position: &Position, side: Side, entry: usize) -> bool {
    position.in_battle[side].helping.has(entry)
        && match position.next {
            Some((asked, Ask::Bout { entry: next, .. } | Ask::Fight { entry: next, .. })) => {
                (asked, next) <= (side, entry)
            }
            Some((_, Ask::DieOfFate { .. })) | None => false,
            Some(_) => true,
        }
}

/// The chance of each [`Bout`].
fn bouts(position: &Position, side: Side, entry: usize) -> [f64; 3] {
    let mut bouts = [0.0; 3];
    if !is_yet_to_fight(position, side, entry) {
        bouts[position.bout(side, entry) as usize] = 1.0;
    } else if let Some(fight) = position.fight(side, entry) {
        bouts[Bout::Unhurt as usize] = fight.chance.get();
        bouts[Bout::Fallen as usize] = fight.chance.against();
    } else {
        let mut rolls =
            position.fighter(side, entry).rolls().map(|(die, dice)| exact::pool(die, dice, 0));
        if let Some((asked, Ask::Bout { entry: next, part, successes })) = position.next
            && (asked, next) == (side, entry)
        {
            for (roll, rolled) in rolls.iter_mut().zip(successes).take(part) {
                roll.fill(0.0);
                roll[rolled as usize] = 1.0;
            }
        }
        let [attack, defence, foe_attack, foe_defence] = &rolls;
        for (hits, hit_chance) in strikes(attack, foe_defence) {
            for (is_hit, hurt_chance) in strikes(foe_attack, defence) {
                bouts[bout(hits, is_hit) as usize] += hit_chance * hurt_chance;
            }
        }
        mark_certainty(&mut bouts);
    }
    bouts
}

/// The chances of a miss and of a hit.
fn strikes(attacks: &[f64], defences: &[f64]) -> [(bool, f64); 2] {
    let mut strikes = [(false, 0.0), (true, 0.0)];
    for (attack, attack_chance) in attacks.iter().enumerate() {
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
    position: &Position,
    side: Side,
    outcomes: &Outcomes<f64>,
    lives_to_spare: &LivesToSpare,
) -> NpcOutcomes<f64> {
    let perils = perils(position, side);
    let mut deaths = vec![0.0; perils.len() + 1];
    let mut fates = vec![[0.0; 3]; perils.len()];
    for ending in endings(position, side, outcomes, lives_to_spare) {
        add_fates(&ending, &perils, &mut fates);
        add_deaths(&ending, &perils, &mut deaths);
    }
    mark_certainty(&mut deaths);
    fates.iter_mut().for_each(mark_certainty);
    let (dead, captured) = fates.iter().map(|&[dead, captured, _]| (dead, captured)).unzip();
    NpcOutcomes { deaths, dead, captured }
}

/// An NPC's chances before the Die of Fate.
#[derive(Clone, Copy)]
struct Peril {
    slain: f64,
    taken: f64,
    rolls: f64,
    /// Whether the die has struck them down, if it has been rolled already.
    struck: Option<bool>,
}

impl Peril {
    fn doomed(self, deadly_faces: u32) -> f64 {
        self.rolls * exact::share_of_faces(|face| self.struck.unwrap_or(face <= deadly_faces))
    }

    fn unharmed(self, deadly_faces: u32) -> f64 {
        self.rolls * exact::share_of_faces(|face| !self.struck.unwrap_or(face <= deadly_faces))
    }
}

fn perils(position: &Position, side: Side) -> Vec<Peril> {
    let so_far = |npc| {
        let is = |fate| f64::from(position.fate(side, npc) == fate);
        let has_rolled = matches!(position.next, Some((asked, Ask::DieOfFate { npc: next })) if (side, npc) < (asked, next));
        let struck = has_rolled.then(|| position.in_battle[side].doomed.has(npc));
        Peril {
            slain: is(Some(Fate::Dead)),
            taken: is(Some(Fate::Captured)),
            rolls: is(None),
            struck,
        }
    };
    let mut npcs: Vec<_> = (0..position.plan.armies[side].npcs).map(so_far).collect();
    let to_fight = fighters(position, side.enemy())
        .filter(|&entry| is_yet_to_fight(position, side.enemy(), entry));
    for fight in to_fight.filter_map(|entry| position.fight(side.enemy(), entry)) {
        let npc = &mut npcs[fight.opponent];
        npc.rolls = fight.chance.against();
        match fight.outcome {
            FightOutcome::Dead => npc.slain = fight.chance.get(),
            FightOutcome::Captured => npc.taken = fight.chance.get(),
        }
    }
    npcs
}

fn endings(
    position: &Position,
    side: Side,
    outcomes: &Outcomes<f64>,
    lives_to_spare: &LivesToSpare,
) -> Vec<Ending> {
    let mut by_faces = [0.0; 7];
    by_faces[position.plan.rules.deadly_faces(side, None) as usize] = outcomes.draw;
    let mut endings = Vec::new();
    for loser in Side::BOTH {
        for &tier in &Tier::ALL[..Tier::Mortal as usize] {
            let faces = position.plan.rules.deadly_faces(side, Some((loser, tier)));
            by_faces[faces as usize] += outcomes.sides[loser].tiers[tier as usize];
        }
        endings.push(Ending {
            deadly_faces: position.plan.rules.deadly_faces(side, Some((loser, Tier::Mortal))),
            lives: lives_for(position, side, loser, lives_to_spare[loser].clone()),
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
fn lives_for(position: &Position, side: Side, loser: Side, mut lives: Vec<f64>) -> Vec<f64> {
    for spared in position.general(loser.enemy()).spare.order(loser.enemy()) {
        if spared == side {
            return lives;
        }
        let faces = position.plan.rules.deadly_faces(spared, Some((loser, Tier::Mortal)));
        let doomed = exact::events(perils(position, spared).iter().map(|npc| npc.doomed(faces)));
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
fn add_fates(ending: &Ending, npcs: &[Peril], fates: &mut [[f64; 3]]) {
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

fn add_deaths(ending: &Ending, npcs: &[Peril], deaths: &mut [f64]) {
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
