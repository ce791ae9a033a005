//! Exact odds for fighters and NPCs, given how the battle can end.

use super::LivesToSpare;
use crate::dice::exact::{self, mark_certainty};
use crate::games::clash::rules::help::{FightOutcome, Fighter, bout};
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
            position.plan.armies[side].fighters().map(|it| bouts(position, side, it)).collect();
    }
}

/// The chance of each [`Bout`].
fn bouts(position: &Position, side: Side, (entry, fighter): (usize, Fighter)) -> [f64; 3] {
    let mut bouts = [0.0; 3];
    if !position.is_yet_to_fight(side, entry) {
        bouts[position.bout(side, entry) as usize] = 1.0;
    } else if let Some(fight) = position.fight(side, entry) {
        bouts[Bout::Unhurt as usize] = fight.chance.get();
        bouts[Bout::Fallen as usize] = fight.chance.against();
    } else {
        bouts = bloody_versus(fighter, &rolled_so_far(position, side, entry));
    }
    bouts
}

/// The successes of those of a fighter's four rolls that are made, if the bout is under way.
pub(super) fn rolled_so_far(position: &Position, side: Side, entry: usize) -> Vec<u32> {
    match position.next {
        Some((asked, Ask::Bout { entry: next, part, successes }))
            if (asked, next) == (side, entry) =>
        {
            successes[..part].to_vec()
        }
        _ => Vec::new(),
    }
}

/// The chance of each [`Bout`], after the first rolls have had these successes.
pub(super) fn bloody_versus(fighter: Fighter, rolled: &[u32]) -> [f64; 3] {
    let (mut rolls, mut bouts) =
        (fighter.rolls().map(|(die, dice)| exact::pool(die, dice, 0)), [0.0; 3]);
    for (roll, &rolled) in rolls.iter_mut().zip(rolled) {
        roll.fill(0.0);
        roll[rolled as usize] = 1.0;
    }
    let [attack, defence, foe_attack, foe_defence] = &rolls;
    for (hits, hit_chance) in strikes(attack, foe_defence) {
        for (is_hit, hurt_chance) in strikes(foe_attack, defence) {
            bouts[bout(hits, is_hit) as usize] += hit_chance * hurt_chance;
        }
    }
    mark_certainty(&mut bouts);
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
    /// The loser and tier of one of them.
    defeat: Option<(Side, Tier)>,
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
    let count = position.plan.armies[side].npcs;
    let (mut deaths, mut fates) = (vec![0.0; count + 1], vec![[0.0; 3]; count]);
    for ending in endings(position, side, outcomes, lives_to_spare) {
        let perils = perils(position, side, ending.defeat);
        add_fates(&ending, &perils, &mut fates);
        add_deaths(&ending, &perils, &mut deaths);
    }
    mark_certainty(&mut deaths);
    fates.iter_mut().for_each(mark_certainty);
    let (dead, captured) = fates.iter().map(|&[dead, captured, _]| (dead, captured)).unzip();
    NpcOutcomes { deaths, dead, captured }
}

/// An NPC's chances before any sparing. They add up to 1.
#[derive(Clone, Copy)]
struct Peril {
    slain: f64,
    taken: f64,
    doomed: f64,
    unharmed: f64,
}

/// After a battle with this loser and tier.
fn perils(position: &Position, side: Side, defeat: Option<(Side, Tier)>) -> Vec<Peril> {
    let to_fight = position.plan.armies[side.enemy()].fighters();
    let to_fight = to_fight.filter(|&(entry, _)| position.is_yet_to_fight(side.enemy(), entry));
    let fights: Vec<_> =
        to_fight.filter_map(|(entry, _)| position.fight(side.enemy(), entry)).collect();
    let peril = |npc| {
        let is = |fate| f64::from(position.fate(side, npc) == fate);
        let (slain, taken, rolls) = match fights.iter().find(|fight| fight.opponent == npc) {
            Some(it) if it.outcome == FightOutcome::Dead => {
                (it.chance.get(), 0.0, it.chance.against())
            }
            Some(it) => (0.0, it.chance.get(), it.chance.against()),
            None => (is(Some(Fate::Dead)), is(Some(Fate::Captured)), is(None)),
        };
        let doom = position.doom(side, npc, defeat);
        Peril { slain, taken, doomed: rolls * doom, unharmed: rolls * (1.0 - doom) }
    };
    (0..position.plan.armies[side].npcs).map(peril).collect()
}

fn endings(
    position: &Position,
    side: Side,
    outcomes: &Outcomes<f64>,
    lives_to_spare: &LivesToSpare,
) -> Vec<Ending> {
    let modifier = |defeat| position.plan.rules.fate_modifier(side, defeat);
    let mut endings = vec![Ending { defeat: None, lives: vec![outcomes.draw], captured: false }];
    for loser in Side::BOTH {
        for (&tier, chance) in
            Tier::ALL[..Tier::Mortal as usize].iter().zip(outcomes.sides[loser].tiers)
        {
            let defeat = Some((loser, tier));
            match endings.iter_mut().find(|alike| modifier(alike.defeat) == modifier(defeat)) {
                Some(alike) => alike.lives[0] += chance,
                None => endings.push(Ending { defeat, lives: vec![chance], captured: false }),
            }
        }
    }
    endings.extend(Side::BOTH.map(|loser| Ending {
        defeat: Some((loser, Tier::Mortal)),
        lives: lives_for(position, side, loser, lives_to_spare[loser].clone()),
        captured: side == loser,
    }));
    endings.retain(|ending| ending.lives.iter().any(|&chance| chance > 0.0));
    endings
}

/// What is left of `lives` when the winner comes to `side`'s NPCs, if it does.
fn lives_for(position: &Position, side: Side, loser: Side, mut lives: Vec<f64>) -> Vec<f64> {
    for spared in position.general(loser.enemy()).spare.order(loser.enemy()) {
        if spared == side {
            return lives;
        }
        let perils = perils(position, spared, Some((loser, Tier::Mortal)));
        let doomed = exact::events(perils.iter().map(|npc| npc.doomed));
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
        let doomed = npc.doomed;
        *dead += chance * npc.slain + doomed * unspared;
        *captured += chance * npc.taken;
        *(if ending.captured { captured } else { free }) += chance * npc.unharmed + doomed * spared;
        exact::add_event(&mut doomed_before, doomed);
    }
}

fn add_deaths(ending: &Ending, npcs: &[Peril], deaths: &mut [f64]) {
    // By those slain in a Fight!, who cannot be spared, then by those whom the die dooms.
    let most_slain = npcs.iter().filter(|npc| npc.slain > 0.0).count();
    let width = npcs.len() + 1;
    let mut toll = vec![0.0; (most_slain + 1) * width];
    toll[0] = 1.0;
    for npc in npcs {
        for index in (0..toll.len()).rev() {
            let from = |back: usize| index.checked_sub(back).map_or(0.0, |from| toll[from]);
            let one_more_doomed = if index % width > 0 { from(1) * npc.doomed } else { 0.0 };
            toll[index] =
                from(0) * (npc.taken + npc.unharmed) + one_more_doomed + from(width) * npc.slain;
        }
    }
    for (slain, by_doomed) in toll.chunks(width).enumerate() {
        for (doomed, chance) in by_doomed.iter().enumerate().take(npcs.len() + 1 - slain) {
            for (lives, lives_chance) in ending.lives.iter().enumerate() {
                deaths[slain + doomed.saturating_sub(lives)] += chance * lives_chance;
            }
        }
    }
}
