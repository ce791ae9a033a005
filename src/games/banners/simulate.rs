//! The simulator: 512 conflicts at a time, each with its own draws.
//!
//! It is compiled for a few widths of score, `BITS`, all of which give the same counts.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::Conflict;
use super::rules::outcomes::Outcomes;
use super::rules::plan::{Plan, Unknown};
use super::rules::scoring::{Initiative, Post};
use crate::dice::Chance;
use crate::dice::sliced::{Batch, Counter, Lanes, Roller, Tally, most, with_simd};
use crate::games::Counts;
use crate::metric::{BySide, Fate, Side};

pub(super) fn simulate(conflict: &Conflict, batch: Batch, only_won_by: Option<Side>) -> Counts {
    let (scores, lords) = (conflict.scores(), |side| conflict.plan.most_lords(side, u32::MAX));
    let both = span(&scores.vp.0.concat()).max(span(&scores.margins));
    match both.max(lords(Side::Attacker)).max(lords(Side::Defender)) {
        range if range <= most(5) => play::<5>(conflict, batch, only_won_by),
        // 10,000 banners at 20 VP a multiple, for either side, span less than this.
        _ => play::<19>(conflict, batch, only_won_by),
    }
}

fn span(scores: &[i32]) -> u32 {
    scores.iter().max().zip(scores.iter().min()).map_or(0, |(high, low)| high.abs_diff(*low))
}

fn play<const BITS: usize>(conflict: &Conflict, batch: Batch, only_won_by: Option<Side>) -> Counts {
    with_simd!(batch.instruction_set, simd => {
        let mut field = Field::<_, BITS>::new(simd, conflict, batch);
        Field::play(simd, &mut field, batch.battles, only_won_by);
        let Field { mut outcomes, vp, margins, dice, .. } = field;
        outcomes.margins = margins.tallies_of(&conflict.scores().margins);
        for (side, vp) in vp.iter() {
            outcomes.sides[side].vp = vp.tallies_of(&conflict.scores().vp[side]);
        }
        let by_metric = outcomes.rows(conflict).into_iter().map(|(_, tally)| tally.total()).collect();
        Counts { by_metric, random_words: dice.words_drawn() }
    })
}

/// A tally for each score from the lowest that can occur to the highest.
struct Histogram<S: Simd> {
    lowest: i32,
    tallies: Vec<Tally<S>>,
}

impl<S: Simd> Histogram<S> {
    fn new(simd: S, scores: &[i32]) -> Self {
        Self { lowest: scores[0], tallies: vec![Tally::new(simd); span(scores) as usize + 1] }
    }

    /// Counts scores that stand in `counter` as how far above `zero` they are, wrapping around.
    #[inline(always)]
    fn count<const BITS: usize>(
        &mut self,
        mut counter: Counter<S, BITS>,
        zero: i32,
        lanes: Lanes<S>,
    ) {
        counter.shift(lanes, zero - self.lowest);
        Tally::count_values(&mut self.tallies, &counter, lanes);
    }

    fn tallies_of(&self, scores: &[i32]) -> Vec<Tally<S>> {
        scores.iter().map(|score| self.tallies[(score - self.lowest) as usize]).collect()
    }
}

/// An [`Unknown`] number, drawn in every lane.
struct Drawn<S: Simd, T> {
    chances: Vec<Chance>,
    /// Each value, with the lanes that drew it.
    lanes: Vec<(T, Lanes<S>)>,
}

impl<S: Simd, T: Copy> Drawn<S, T> {
    fn new(simd: S, unknown: &Unknown<T>) -> Self {
        let (lanes, chances) = unknown
            .in_turn()
            .into_iter()
            .map(|(value, chance)| ((value, Lanes::none(simd)), chance))
            .unzip();
        Self { chances, lanes }
    }

    #[inline(always)]
    fn draw(&mut self, dice: &mut Roller<S>, mut undrawn: Lanes<S>) {
        for ((_, lanes), &chance) in self.lanes.iter_mut().zip(&self.chances) {
            *lanes = dice.happens(undrawn, chance);
            undrawn ^= *lanes;
        }
    }
}

struct House<S: Simd> {
    banners: Drawn<S, u32>,
    bonus_vp: Drawn<S, i32>,
    /// For each count of banners, how many lords can count.
    most_lords: Vec<u32>,
    /// For each player, where their papers hold, and where they die.
    travelled: Vec<Lanes<S>>,
    dead: Vec<Lanes<S>>,
}

struct Field<'a, S: Simd, const BITS: usize> {
    simd: S,
    plan: &'a Plan,
    dice: Roller<S>,
    houses: BySide<House<S>>,
    /// For each pair of banner counts, the attacker's varying slowest: each side's VP for them.
    standings: Vec<BySide<u32>>,
    /// The lowest score of either side, which counters hold as 0.
    zero: i32,
    vp: BySide<Histogram<S>>,
    margins: Histogram<S>,
    outcomes: Outcomes<Tally<S>>,
}

impl<'a, S: Simd, const BITS: usize> Field<'a, S, BITS> {
    fn new(simd: S, conflict: &'a Conflict, batch: Batch) -> Self {
        let (plan, scores) = (&conflict.plan, conflict.scores());
        let houses = BySide::new(|side| {
            let house = &plan.houses[side];
            House {
                banners: Drawn::new(simd, &house.banners),
                bonus_vp: Drawn::new(simd, &house.bonus_vp),
                most_lords: house
                    .banners
                    .values()
                    .map(|banners| plan.most_lords(side, banners))
                    .collect(),
                travelled: vec![Lanes::none(simd); house.players.len()],
                dead: vec![Lanes::none(simd); house.players.len()],
            }
        });
        Self {
            simd,
            plan,
            dice: Roller::new(simd, batch),
            houses,
            standings: plan
                .meetings()
                .map(|banners| BySide::new(|side| plan.rules.standing_vp(side, banners)))
                .collect(),
            zero: scores.vp[Side::Attacker][0].min(scores.vp[Side::Defender][0]),
            vp: BySide::new(|side| Histogram::new(simd, &scores.vp[side])),
            margins: Histogram::new(simd, &scores.margins),
            outcomes: Outcomes::new(conflict, Tally::new(simd)),
        }
    }

    #[simd]
    fn play(simd: S, field: &mut Self, mut waiting: u32, only_won_by: Option<Side>) {
        while waiting > 0 {
            let lanes = Lanes::all(simd).admit(&mut waiting);
            let vp = field.score(lanes);
            let BySide([attack, defence]) = vp;
            let won = field.plan.rules.tie.winners(lanes, &attack, &defence);
            field.outcomes.draw.count(lanes ^ won[Side::Attacker] ^ won[Side::Defender]);
            let mut margin = attack;
            margin.subtract(defence);
            field.margins.count(margin, 0, lanes);
            let counted = match only_won_by {
                Some(winner) => won[winner],
                None => lanes,
            };
            for side in Side::BOTH {
                field.outcomes.sides[side].win.count(won[side]);
                field.vp[side].count(vp[side], field.zero, lanes);
                field.decide_fates(side, counted, won);
            }
        }
    }

    /// Draws everything that is unknown, and adds up each side's victory points.
    #[inline(always)]
    fn score(&mut self, lanes: Lanes<S>) -> BySide<Counter<S, BITS>> {
        for (house, planned) in self.houses.0.iter_mut().zip(&self.plan.houses.0) {
            house.banners.draw(&mut self.dice, lanes);
            house.bonus_vp.draw(&mut self.dice, lanes);
            for (travelled, player) in house.travelled.iter_mut().zip(&planned.players) {
                *travelled = self.dice.happens(lanes, player.chance);
            }
        }
        let mut scores = BySide([Counter::new(self.simd, 0); 2]);
        let initiative = self.face_off(lanes, &mut scores);
        for side in Side::BOTH {
            let mut vp = scores[side];
            vp.shift(initiative[side], self.plan.rules.initiative_vp as i32);
            for &(bonus, lanes) in &self.houses[side].bonus_vp.lanes {
                vp.shift(lanes, bonus - self.zero);
            }
            self.score_players(side, &mut vp);
            scores[side] = vp;
        }
        scores
    }

    /// Scores the banners, and returns where each side has the initiative.
    #[inline(always)]
    fn face_off(
        &mut self,
        lanes: Lanes<S>,
        scores: &mut BySide<Counter<S, BITS>>,
    ) -> BySide<Lanes<S>> {
        let mut initiative = BySide([Lanes::none(self.simd); 2]);
        let BySide([attacker, defender]) = &self.houses;
        let standings = self.standings.chunks(defender.banners.lanes.len());
        for (&(attackers, attacking), standings) in attacker.banners.lanes.iter().zip(standings) {
            for (&(defenders, defending), standing) in defender.banners.lanes.iter().zip(standings)
            {
                for side in Side::BOTH {
                    scores[side].set(attacking & defending, standing[side]);
                }
                if let Initiative::Settled(lead) = self.plan.initiative
                    && let Some(holder) = lead.holder(BySide([attackers, defenders]))
                {
                    initiative[holder] |= attacking & defending;
                }
            }
        }
        if let Initiative::Unknown(chance) = self.plan.initiative {
            let attackers = self.dice.happens(lanes, chance);
            initiative = BySide([attackers, lanes ^ attackers]);
        }
        let forewarned =
            self.dice.happens(lanes & !initiative[Side::Defender], self.plan.forewarned);
        BySide([initiative[Side::Attacker] & !forewarned, initiative[Side::Defender] | forewarned])
    }

    #[inline(always)]
    fn score_players(&self, side: Side, vp: &mut Counter<S, BITS>) {
        let (house, rules) = (&self.houses[side], &self.plan.rules);
        // Each lord who counts takes up one of the places that the banners allow.
        let mut places = Counter::<S, BITS>::new(self.simd, 0);
        for (&(_, lanes), &most_lords) in house.banners.lanes.iter().zip(&house.most_lords) {
            places.set(lanes, most_lords);
        }
        for (player, &travelled) in self.plan.houses[side].players.iter().zip(&house.travelled) {
            match player.post {
                Post::Lord => {
                    let counts = travelled & places.nonzero();
                    vp.shift(counts, rules.lord_vp as i32);
                    places.decrement(counts);
                }
                Post::Infiltrator => vp.shift(travelled, rules.infiltrator_vp as i32),
                Post::Follower | Post::Elsewhere => {}
            }
        }
    }

    #[inline(always)]
    fn decide_fates(&mut self, side: Side, counted: Lanes<S>, won: BySide<Lanes<S>>) {
        let (own, enemy) = (&self.plan.houses[side], &self.plan.houses[side.enemy()]);
        let (house, outcomes) = (&mut self.houses[side], &mut self.outcomes.sides[side]);
        for (place, (player, tallies)) in own.players.iter().zip(&mut outcomes.players).enumerate()
        {
            let travelled = house.travelled[place];
            let (taken, death, rescuable, release) = match player.post {
                Post::Elsewhere => continue,
                Post::Infiltrator => (travelled, enemy.executes, won[side], own.releases),
                Post::Lord | Post::Follower => {
                    (travelled & won[side.enemy()], enemy.kills, travelled, enemy.frees)
                }
            };
            let dead = self.dice.happens(taken, death);
            let released = self.dice.happens(taken & !dead & rescuable, release);
            tallies[Fate::Dead as usize].count(counted & dead);
            tallies[Fate::Captured as usize].count(counted & (taken ^ dead ^ released));
            tallies[Fate::Released as usize].count(counted & released);
            house.dead[place] = dead;
        }
        Tally::count_members(&mut outcomes.deaths, &house.dead, counted);
    }
}
