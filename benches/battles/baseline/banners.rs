//! A banner conflict, draw by draw, under the default rules.

use rand::distr::uniform::SampleRange;
use rand::distr::{Bernoulli, Distribution};

use super::{Baseline, Random, SIDES, Slots, count};

/// Scores and margins are counted from minus this to this.
const REACH: i32 = 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Post {
    Lord,
    Follower,
    Infiltrator,
}

pub(crate) struct House {
    /// Each value as many times as its weight.
    pub(crate) banners: Vec<i32>,
    pub(crate) bonus_vp: Vec<i32>,
    pub(crate) players: Vec<(&'static str, Post, Bernoulli)>,
    pub(crate) kills: Bernoulli,
    pub(crate) frees: Bernoulli,
    pub(crate) executes: Bernoulli,
    pub(crate) releases: Bernoulli,
}

pub(crate) struct Conflict {
    pub(crate) houses: [House; 2],
    pub(crate) initiative: Bernoulli,
    pub(crate) forewarned: Bernoulli,
}

#[inline(always)]
fn draw(random: &mut Random, values: &[i32]) -> i32 {
    if let [sure] = values {
        *sure
    } else {
        values[(0..values.len() as u32).sample_single(random).unwrap() as usize]
    }
}

impl Baseline for Conflict {
    fn play(&self, battles: u64) -> Vec<(String, u64)> {
        let mut slots = Slots::default();
        let results = slots.add("", ["defender.win", "draw", "attacker.win"]);
        let margins = slots.add("margin.", -REACH..=REACH);
        let scores = SIDES.map(|side| slots.add(&format!("{side}.vp."), -REACH..=REACH));
        let deaths = [0, 1].map(|side| {
            slots.add(
                &format!("{}.player_deaths.", SIDES[side]),
                0..=self.houses[side].players.len(),
            )
        });
        let fates = [0, 1].map(|side| {
            let players = self.houses[side].players.iter();
            slots.add(
                SIDES[side],
                players.flat_map(|(name, ..)| {
                    ["dead", "captured", "released"].map(|fate| format!(".player.{name}.{fate}"))
                }),
            )
        });
        slots.name(count(battles, slots.0.len(), |random, counts| {
            let banners = [0, 1].map(|side| draw(random, &self.houses[side].banners));
            let holder =
                usize::from(self.forewarned.sample(random) | !self.initiative.sample(random));
            let mut travelled = [0_u64; 2];
            let vp = [0, 1].map(|side| {
                let (house, mut lords, mut infiltrators) = (&self.houses[side], 0, 0);
                for (place, (_, post, chance)) in house.players.iter().enumerate() {
                    let here = chance.sample(random);
                    travelled[side] |= u64::from(here) << place;
                    lords += i32::from(here & (*post == Post::Lord));
                    infiltrators += i32::from(here & (*post == Post::Infiltrator));
                }
                let multiples = (banners[side] / banners[1 - side].max(1) - 1).max(0);
                let standing = 1 + side as i32 + i32::from(holder == side) + multiples;
                standing
                    + lords.min(banners[side])
                    + 2 * infiltrators
                    + draw(random, &house.bonus_vp)
            });
            counts[results + ((vp[0] - vp[1]).signum() + 1) as usize] += 1;
            counts[margins + (vp[0] - vp[1] + REACH) as usize] += 1;
            for side in 0..2 {
                let (own, enemy, mut dead) = (&self.houses[side], &self.houses[1 - side], 0);
                counts[scores[side] + (vp[side] + REACH) as usize] += 1;
                for (place, (_, post, _)) in own.players.iter().enumerate() {
                    let (death, release) = match post {
                        _ if travelled[side] >> place & 1 == 0 => continue,
                        Post::Infiltrator => {
                            (enemy.executes, Some(own.releases).filter(|_| vp[side] > vp[1 - side]))
                        }
                        _ if vp[side] < vp[1 - side] => (enemy.kills, Some(enemy.frees)),
                        _ => continue,
                    };
                    let dies = death.sample(random);
                    let fate = if dies {
                        0
                    } else {
                        1 + usize::from(release.is_some_and(|chance| chance.sample(random)))
                    };
                    counts[fates[side] + 3 * place + fate] += 1;
                    dead += usize::from(dies);
                }
                counts[deaths[side] + dead] += 1;
            }
        }))
    }
}
