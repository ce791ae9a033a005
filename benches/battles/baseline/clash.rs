//! Clash of Kings, die by die, under the default readings and with black pools.

use rand::RngExt;
use rand::distr::uniform::SampleRange;

use super::artha::{self, Artha};
use super::{Baseline, Random, SIDES, Slots, count};

pub(super) const TIERS: [&str; 6] =
    ["superficial", "light", "midi", "severe", "traumatic", "mortal"];
pub(super) const RALLY_OB: [u32; 5] = [1, 1, 2, 3, 4];
pub(super) const DEADLY_FACES: [u32; 6] = [0, 1, 1, 2, 1, 1];
pub(super) const MORTAL: usize = 5;
pub(super) const FIELD_DICE: u32 = 2;

/// An army with its pool added up in advance.
#[derive(Clone, Default)]
pub(crate) struct Army {
    pub(crate) strategy: u32,
    pub(crate) steadfastness: u32,
    /// Circumstances and help that cannot be lost, in each battle of the war.
    pub(crate) dice: Vec<u32>,
    pub(crate) choice_of_field: bool,
    pub(crate) dragons: u32,
    pub(crate) npcs: Vec<String>,
    /// Helping dice, and the NPC whose they are.
    pub(crate) helper: Option<(u32, usize)>,
    /// Skill, obstacle, and the NPC who gives it.
    pub(crate) link: Option<(u32, u32, Option<usize>)>,
    pub(crate) champion: Option<Champion>,
    pub(crate) persona: u32,
    pub(crate) artha: Artha,
    /// In each battle of a war with losses, before those. Its `dice` then leave out numbers.
    pub(crate) troops: Vec<f64>,
}

/// A B5 fighter who would capture an enemy NPC in a Fight!, and otherwise faces a B4 foe.
#[derive(Clone, Copy)]
pub(crate) struct Champion {
    pub(crate) opponent: usize,
    pub(crate) chance: f64,
}

/// It is compiled with and without `ARTHA` and `LOSSES`, so that they slow no battle that has none.
/// Armies with Artha have no dragons or links.
#[derive(Default)]
pub(crate) struct Clash<const ARTHA: bool = false, const LOSSES: bool = false> {
    pub(crate) armies: [Army; 2],
    /// The wound dice of each tier, in a war.
    pub(crate) war: Option<[u32; 5]>,
    /// For each tier, the share of their troops that the loser and the winner keep.
    pub(crate) keeps: [[f64; 2]; 5],
}

/// What a side carries from battle to battle. NPCs are bits.
#[derive(Clone, Copy, Default)]
struct State {
    dead: u64,
    captured: u64,
    fallen: bool,
    wounds: u32,
    wounded_dragons: u32,
    spent: Artha,
    numbers_dice: u32,
}

struct Ending {
    first_winner: usize,
    loser: usize,
    tier: usize,
    rallied: bool,
    refights: usize,
}

/// The body of `random_range(1..=6)`. Called by that name it is not inlined, and costs twice as much.
#[inline(always)]
pub(super) fn d6(random: &mut Random) -> u32 {
    (1..=6).sample_single(random).unwrap()
}

#[inline(always)]
pub(super) fn black(random: &mut Random, dice: u32) -> u32 {
    let mut successes = 0;
    for _ in 0..dice {
        successes += u32::from(d6(random) >= 4);
    }
    successes
}

/// The tolerances from Light up.
pub(super) fn tolerances(steadfastness: u32) -> [u32; 5] {
    let mut track = [steadfastness + 6; 5];
    for step in (0..4).rev() {
        track[step] = (track[step + 1] - 1)
            .min(steadfastness / 2 + 1 + (step as u32 + 1) * steadfastness.div_ceil(2));
    }
    track
}

impl Army {
    /// The pool before Choice of Field, and the successes that a failed link costs.
    #[inline]
    fn muster(&self, random: &mut Random, battle: usize, state: &State) -> (u32, u32) {
        let is_here = |npc: usize| (state.dead | state.captured) >> npc & 1 == 0;
        let mut pool = self.strategy.saturating_sub(state.wounds).max(1) + self.dice[battle];
        pool += self.helper.filter(|&(_, npc)| is_here(npc)).map_or(0, |(dice, _)| dice);
        pool += 2 * u32::from(self.champion.is_some() && !state.fallen);
        let Some((skill, ob, _)) = self.link.filter(|link| link.2.is_none_or(is_here)) else {
            return (pool, 0);
        };
        let successes = black(random, skill);
        (pool + u32::from(successes > ob), u32::from(successes < ob))
    }
}

/// The dice that the numbers table gives.
pub(super) fn numbers_dice(own: f64, enemy: f64) -> u32 {
    u32::from(own > enemy) + u32::from(own >= 2.0 * enemy) + u32::from(own > 2.0 * enemy)
}

impl<const ARTHA: bool, const LOSSES: bool> Clash<ARTHA, LOSSES> {
    fn battle(
        &self,
        random: &mut Random,
        battle: usize,
        tracks: &[[u32; 5]; 2],
        states: &mut [State; 2],
    ) -> Ending {
        let mut pools = [0, 1].map(|side| self.armies[side].muster(random, battle, &states[side]));
        if LOSSES {
            (0..2).for_each(|side| pools[side].0 += states[side].numbers_dice);
        }
        let flying = [0, 1].map(|side| {
            self.armies[side].dragons - std::mem::take(&mut states[side].wounded_dragons)
        });
        let mut field = [0, 1].map(|side| self.armies[side].choice_of_field);
        let (mut refought, mut first_winner) = ([false; 2], None);
        loop {
            let mut rolled = [0; 2];
            if ARTHA {
                let dice = [0, 1].map(|side| {
                    let persona =
                        if first_winner.is_none() { self.armies[side].persona } else { 0 };
                    pools[side].0 + FIELD_DICE * u32::from(field[side]) + persona
                });
                let held = self.armies.each_ref().map(|army| army.artha);
                rolled = artha::roll(
                    random,
                    dice,
                    held,
                    states.each_mut().map(|state| &mut state.spent),
                );
            }
            for side in 0..if ARTHA { 0 } else { 2 } {
                let mut successes =
                    black(random, pools[side].0 + FIELD_DICE * u32::from(field[side]));
                for _ in states[side].wounded_dragons..flying[side] {
                    let mut face = d6(random);
                    states[side].wounded_dragons += u32::from(face == 1);
                    while face == 6 {
                        successes += 1;
                        face = d6(random);
                    }
                    successes += u32::from(face >= 3);
                }
                rolled[side] = successes.saturating_sub(pools[side].1);
            }
            let loser = usize::from(rolled[0] > rolled[1]);
            let (first_winner, damage) =
                (*first_winner.get_or_insert(1 - loser), rolled[1 - loser]);
            let tier = tracks[loser].iter().filter(|&&tolerance| damage >= tolerance).count();
            let rallied =
                tier < MORTAL && black(random, self.armies[loser].strategy) >= RALLY_OB[tier];
            if tier == 0 && rallied && !std::mem::replace(&mut refought[loser], true) {
                field = [loser == 1, loser == 0];
                continue;
            }
            self.aftermath(random, loser, tier, damage.saturating_sub(tracks[loser][4]), states);
            return Ending {
                first_winner,
                loser,
                tier,
                rallied,
                refights: refought.iter().filter(|&&used| used).count(),
            };
        }
    }

    fn aftermath(
        &self,
        random: &mut Random,
        loser: usize,
        tier: usize,
        mut lives: u32,
        states: &mut [State; 2],
    ) {
        for side in 0..2 {
            let Some(Champion { opponent, chance }) =
                self.armies[side].champion.filter(|_| !states[side].fallen)
            else {
                continue;
            };
            let enemy = states[1 - side];
            if (enemy.dead | enemy.captured) >> opponent & 1 == 1 {
                let hits = black(random, 3) > black(random, 2);
                states[side].fallen = black(random, 2) > black(random, 2) && !hits;
            } else if random.random_bool(chance) {
                states[1 - side].captured |= 1 << opponent;
            } else {
                states[side].fallen = true;
            }
        }
        for (side, state) in states.iter_mut().enumerate() {
            let (npcs, gone) = (self.armies[side].npcs.len(), state.dead | state.captured);
            let deadly = if side == loser { DEADLY_FACES[tier] } else { 1 };
            let mut doomed = (0..npcs)
                .fold(0, |doomed, npc| doomed | u64::from(d6(random) <= deadly) << npc)
                & !gone;
            if side == loser && tier == MORTAL {
                while lives > 0 && doomed != 0 {
                    (lives, doomed) = (lives - 1, doomed & (doomed - 1));
                }
                state.captured = u64::MAX.unbounded_shr(64 - npcs as u32) & !(state.dead | doomed);
            }
            state.dead |= doomed;
        }
    }
}

/// Where a side's NPC counters start: deaths, then the dead, then the captured.
fn npc_slots(slots: &mut Slots, prefix: &str, npcs: &[String]) -> [usize; 3] {
    let mut each = |fate| slots.add(prefix, npcs.iter().map(|npc| format!(".npc.{npc}.{fate}")));
    let [dead, captured] = [each("dead"), each("captured")];
    [slots.add(&format!("{prefix}.npc_deaths."), 0..=npcs.len()), dead, captured]
}

fn count_npcs(counts: &mut [u64], [deaths, dead, captured]: [usize; 3], state: &State) {
    counts[deaths + state.dead.count_ones() as usize] += 1;
    for npc in 0..captured - dead {
        counts[dead + npc] += state.dead >> npc & 1;
        counts[captured + npc] += state.captured >> npc & 1;
    }
}

impl<const ARTHA: bool, const LOSSES: bool> Baseline for Clash<ARTHA, LOSSES> {
    fn play(&self, battles: u64) -> Vec<(String, u64)> {
        let (mut slots, length) = (Slots::default(), self.armies[0].dice.len());
        let refights = slots.add("refights.", 0..=2);
        let [wins, first_wins] = [".win", ".first_roll_win"]
            .map(|name| slots.add("", SIDES.map(|side| format!("{side}{name}"))));
        let tiers = SIDES.map(|side| slots.add(&format!("{side}.tier."), TIERS));
        let rallies = SIDES.map(|side| slots.add(side, [".scattered", ".rallied"]));
        let dragons = [0, 1].map(|side| {
            slots.add(&format!("{}.dragons_wounded.", SIDES[side]), 0..=self.armies[side].dragons)
        });
        let npcs = [0, 1].map(|side| npc_slots(&mut slots, SIDES[side], &self.armies[side].npcs));
        let spending = ARTHA.then(|| {
            [0, 1].map(|side| {
                let Artha { fate, rerolls } = self.armies[side].artha;
                [("fate", fate), ("rerolls", rerolls)].map(|(kind, held)| {
                    slots.add(&format!("{}.{kind}_spent.", SIDES[side]), 0..=held)
                })
            })
        });
        let war = self.war.map(|wound_dice| {
            let ends = slots.add("war.", ["attacker.win", "defender.win", "undecided"]);
            let npcs = [0, 1].map(|side| {
                npc_slots(&mut slots, &format!("war.{}", SIDES[side]), &self.armies[side].npcs)
            });
            (wound_dice, ends, slots.add("war.length.", 1..=length), npcs)
        });
        let tracks = [0, 1].map(|side| tolerances(self.armies[side].steadfastness));
        slots.name(count(battles, slots.0.len(), |random, counts| {
            let mut states = [State::default(); 2];
            let mut left = [1.0; 2];
            let compare_troops = |battle: usize, left: [f64; 2], states: &mut [State; 2]| {
                let troops = [0, 1].map(|side| self.armies[side].troops[battle] * left[side]);
                (0..2).for_each(|side| {
                    states[side].numbers_dice = numbers_dice(troops[side], troops[1 - side])
                });
            };
            if LOSSES {
                compare_troops(0, left, &mut states);
            }
            let mut ending = self.battle(random, 0, &tracks, &mut states);
            counts[refights + ending.refights] += 1;
            counts[wins + 1 - ending.loser] += 1;
            counts[first_wins + ending.first_winner] += 1;
            counts[tiers[ending.loser] + ending.tier] += 1;
            counts[rallies[ending.loser] + usize::from(ending.rallied)] += 1;
            for side in 0..2 {
                counts[dragons[side] + states[side].wounded_dragons as usize] += 1;
                count_npcs(counts, npcs[side], &states[side]);
                if ARTHA && let Some(spending) = spending {
                    counts[spending[side][0] + states[side].spent.fate as usize] += 1;
                    counts[spending[side][1] + states[side].spent.rerolls as usize] += 1;
                }
            }
            let Some((wound_dice, ends, lengths, npcs)) = war else { return };
            let mut battle = 0;
            while ending.rallied && battle + 1 < length {
                states[ending.loser].wounds += wound_dice[ending.tier];
                battle += 1;
                if LOSSES {
                    left[ending.loser] *= self.keeps[ending.tier][0];
                    left[1 - ending.loser] *= self.keeps[ending.tier][1];
                    compare_troops(battle, left, &mut states);
                }
                ending = self.battle(random, battle, &tracks, &mut states);
            }
            counts[ends + if ending.rallied { 2 } else { 1 - ending.loser }] += 1;
            counts[lengths + battle] += 1;
            (0..2).for_each(|side| count_npcs(counts, npcs[side], &states[side]));
        }))
    }
}
