//! The war of `momentum.toml`, die by die, with each of its modifiers written in as a plain `if`.

use super::clash::{
    DEADLY_FACES, FIELD_DICE, MORTAL, RALLY_OB, TIERS, black, d6, numbers_dice, tolerances,
};
use super::{Baseline, Random, SIDES, Slots, count};

const BATTLES: usize = 4;
const STRATEGY: [u32; 2] = [5, 4];
const STEADFASTNESS: [u32; 2] = [4, 5];
const NPCS: [&str; 2] = ["Ylva", "Tam"];
/// Troops are lost in fifths, so four battles leave a whole number of these.
const TROOPS: u32 = 625;
const FIFTHS_KEPT: [u32; 6] = [4, 3, 5, 5, 5, 5];

pub(crate) struct Momentum;

/// What a side carries from battle to battle.
#[derive(Clone, Copy, Default)]
struct Army {
    troops: u32,
    wins: usize,
    won_last: bool,
    is_shaken: bool,
    npc_is_dead: bool,
    npc_is_captured: bool,
}

struct Ending {
    first_winner: usize,
    loser: usize,
    tier: usize,
    rallied: bool,
    refights: usize,
}

/// Each side's tolerances: when it is steady, and when it is shaken.
type Tracks = [[[u32; 5]; 2]; 2];

fn battle(random: &mut Random, fought: usize, tracks: &Tracks, armies: &mut [Army; 2]) -> Ending {
    let last_stand = armies.map(|army| army.troops * 5 <= TROOPS * 3);
    let mut pools = [0, 1].map(|side| {
        let numbers = numbers_dice(armies[side].troops.into(), armies[1 - side].troops.into());
        let momentum = u32::from(armies[side].won_last);
        STRATEGY[side] + numbers + momentum + 2 * u32::from(last_stand[side])
    });
    let supply = fought.min(2) as u32;
    pools[0] -= supply;
    let seer = u32::from(!armies[0].npc_is_dead && armies[0].wins < armies[1].wins);
    let (mut field, mut refought, mut first_winner) = ([0; 2], [false; 2], None);
    loop {
        let scores =
            [black(random, pools[0] + field[0]) + seer, black(random, pools[1] + field[1])];
        let loser = usize::from(scores[0] > scores[1]);
        let first_winner = *first_winner.get_or_insert(1 - loser);
        let vengeance = u32::from(armies[1 - loser].npc_is_dead);
        let damage = scores[1 - loser] + vengeance;
        let track = &tracks[loser][usize::from(armies[loser].is_shaken)];
        let tier = track.iter().filter(|&&tolerance| damage >= tolerance).count();
        let rally_dice = STRATEGY[loser] - u32::from(last_stand[loser]);
        let rallied = tier < MORTAL && black(random, rally_dice) >= RALLY_OB[tier];
        if tier == 0 && rallied && !std::mem::replace(&mut refought[loser], true) {
            (field[loser], field[1 - loser]) = (0, FIELD_DICE);
            continue;
        }
        aftermath(random, loser, tier, damage > track[MORTAL - 1], armies);
        let refights = refought.iter().filter(|&&used| used).count();
        return Ending { first_winner, loser, tier, rallied, refights };
    }
}

fn aftermath(random: &mut Random, loser: usize, tier: usize, spares: bool, armies: &mut [Army; 2]) {
    for (side, army) in armies.iter_mut().enumerate() {
        let lost = side == loser;
        let deadly = if lost { DEADLY_FACES[tier] } else { 1 };
        army.npc_is_dead |= d6(random) <= deadly && !(lost && spares);
        army.npc_is_captured = lost && tier == MORTAL && !army.npc_is_dead;
        (army.won_last, army.is_shaken) = (!lost, lost && tier > 0);
        army.wins += usize::from(!lost);
    }
    armies[loser].troops = armies[loser].troops * FIFTHS_KEPT[tier] / 5;
}

/// Where each side's counters start: no deaths, one, the dead and the captured.
fn npc_slots(slots: &mut Slots, prefix: &str) -> [usize; 2] {
    [0, 1].map(|side| {
        let first = slots.add(&format!("{prefix}{}.npc_deaths.", SIDES[side]), 0..=1);
        slots.add(&format!("{prefix}{}.npc.{}.", SIDES[side], NPCS[side]), ["dead", "captured"]);
        first
    })
}

fn count_npcs(counts: &mut [u64], slots: [usize; 2], armies: &[Army; 2]) {
    for (first, army) in slots.into_iter().zip(armies) {
        counts[first + usize::from(army.npc_is_dead)] += 1;
        counts[first + 2] += u64::from(army.npc_is_dead);
        counts[first + 3] += u64::from(army.npc_is_captured);
    }
}

impl Baseline for Momentum {
    fn play(&self, wars: u64) -> Vec<(String, u64)> {
        let mut slots = Slots::default();
        let refights = slots.add("refights.", 0..=2);
        let [wins, first_wins] = [".win", ".first_roll_win"]
            .map(|name| slots.add("", SIDES.map(|side| format!("{side}{name}"))));
        let rallies = SIDES.map(|side| slots.add(side, [".scattered", ".rallied"]));
        let [tiers, last_tiers] = ["", "war."]
            .map(|war| SIDES.map(|side| slots.add(&format!("{war}{side}.tier."), TIERS)));
        let [npcs, last_npcs] = ["", "war."].map(|war| npc_slots(&mut slots, war));
        let ends = slots.add("war.", ["attacker.win", "defender.win", "undecided"]);
        let lengths = slots.add("war.length.", 1..=BATTLES);
        let timeline = SIDES.map(|side| {
            slots.add("war.battle.", (1..=BATTLES).map(|battle| format!("{battle}.{side}.win")))
        });
        let wins_in = SIDES.map(|side| slots.add(&format!("war.{side}.win_in."), 1..=BATTLES));
        let won = SIDES.map(|side| slots.add(&format!("war.{side}.battles_won."), 0..=BATTLES));
        let troops =
            SIDES.map(|side| slots.add(&format!("war.{side}.troops_left."), (0..=100).step_by(10)));
        let tracks = STEADFASTNESS.map(|steady| [steady, steady - 1].map(tolerances));
        slots.name(count(wars, slots.0.len(), |random, counts| {
            let mut armies = [Army { troops: TROOPS, ..Army::default() }; 2];
            let mut ending = battle(random, 0, &tracks, &mut armies);
            counts[refights + ending.refights] += 1;
            counts[wins + 1 - ending.loser] += 1;
            counts[first_wins + ending.first_winner] += 1;
            counts[tiers[ending.loser] + ending.tier] += 1;
            counts[rallies[ending.loser] + usize::from(ending.rallied)] += 1;
            count_npcs(counts, npcs, &armies);
            counts[timeline[1 - ending.loser]] += 1;
            let mut last = 0;
            while ending.rallied && last + 1 < BATTLES {
                last += 1;
                ending = battle(random, last, &tracks, &mut armies);
                counts[timeline[1 - ending.loser] + last] += 1;
            }
            counts[ends + if ending.rallied { 2 } else { 1 - ending.loser }] += 1;
            counts[wins_in[1 - ending.loser] + last] += u64::from(!ending.rallied);
            counts[lengths + last] += 1;
            counts[last_tiers[ending.loser] + ending.tier] += 1;
            count_npcs(counts, last_npcs, &armies);
            for (side, army) in armies.iter().enumerate() {
                counts[won[side] + army.wins] += 1;
                counts[troops[side] + (army.troops * 10 / TROOPS) as usize] += 1;
            }
        }))
    }
}
