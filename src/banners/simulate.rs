//! The simulator: 512 conflicts at a time, each with its own draws.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::Conflict;
use super::outcomes::Outcomes;
use super::plan::{Plan, Unknown};
use super::rules::{Initiative, Post};
use crate::dice::Chance;
use crate::dice::sliced::{Batch, Counter, Histogram, Lanes, Roller, Tally};
use crate::game::Counts;
use crate::metric::{BySide, Fate, Side};

/// Counters hold no negative numbers, so each holds a score plus this: the worst `bonus_vp`.
const OFFSET: i32 = 20;

pub(super) fn simulate(conflict: &Conflict, batch: Batch, only_won_by: Option<Side>) -> Counts {
    dispatch!(batch.instruction_set.level(), simd => {
        let field = Field::play(simd, conflict, batch, only_won_by);
        let rows = field.outcomes.rows(conflict);
        let by_metric = rows.into_iter().map(|(_, tally)| tally.total()).collect();
        Counts { by_metric, random_words: field.dice.words_drawn() }
    })
}

/// An [`Unknown`] number, drawn in every lane.
struct Drawn<S: Simd, T> {
    turns: Vec<(T, Chance)>,
    /// Each value, with the lanes that drew it.
    lanes: Vec<(T, Lanes<S>)>,
}

impl<S: Simd, T: Copy> Drawn<S, T> {
    fn new(unknown: &Unknown<T>) -> Self {
        Self { turns: unknown.in_turn(), lanes: Vec::new() }
    }

    #[inline(always)]
    fn draw(&mut self, dice: &mut Roller<S>, mut undrawn: Lanes<S>) {
        self.lanes.clear();
        for &(value, chance) in &self.turns {
            let lanes = dice.happens(undrawn, chance);
            self.lanes.push((value, lanes));
            undrawn ^= lanes;
        }
    }
}

struct House<S: Simd> {
    banners: Drawn<S, u32>,
    bonus_vp: Drawn<S, i32>,
    /// For each player, where their papers hold.
    travelled: Vec<Lanes<S>>,
    vp: Counter<S>,
}

struct Field<'a, S: Simd> {
    simd: S,
    plan: &'a Plan,
    dice: Roller<S>,
    houses: BySide<House<S>>,
    /// Room in a side's counter for any of its scores.
    most_vp: BySide<u32>,
    scratch: [Counter<S>; 2],
    outcomes: Outcomes<Tally<S>>,
}

impl<'a, S: Simd> Field<'a, S> {
    #[simd]
    fn play(simd: S, conflict: &'a Conflict, batch: Batch, only_won_by: Option<Side>) -> Self {
        let mut field = Self::new(simd, conflict, batch);
        let scores = conflict.scores();
        let raised =
            |values: &[i32], by: i32| values.iter().map(|value| (value + by) as u32).collect();
        let lead_offset = -scores.margins[0].min(0);
        let mut vp = BySide::new(|side| Histogram::new(simd, raised(&scores.vp[side], OFFSET)));
        let mut margins = Histogram::new(simd, raised(&scores.margins, lead_offset));
        let mut waiting = batch.battles;
        while waiting > 0 {
            let lanes = Lanes::all(simd).admit(&mut waiting);
            field.score(lanes);
            let BySide([attacker, defender]) = &field.houses;
            let won = field.plan.rules.tie.winners(lanes, &attacker.vp, &defender.vp);
            field.outcomes.draw.count(lanes ^ won[Side::Attacker] ^ won[Side::Defender]);
            let margin = &mut field.scratch[0];
            margin.assign(&attacker.vp);
            margin.make_room(attacker.vp.most() + lead_offset as u32);
            margin.shift(lanes, lead_offset);
            margin.subtract(&defender.vp);
            margins.count(margin, lanes);
            let counted = match only_won_by {
                Some(winner) => won[winner],
                None => lanes,
            };
            for side in Side::BOTH {
                field.outcomes.sides[side].win.count(won[side]);
                vp[side].count(&field.houses[side].vp, lanes);
                field.decide_fates(side, counted, won);
            }
        }
        field.outcomes.margins = margins.into_tallies();
        for (own, vp) in field.outcomes.sides.0.iter_mut().zip(vp.0) {
            own.vp = vp.into_tallies();
        }
        field
    }

    #[inline(always)]
    fn new(simd: S, conflict: &'a Conflict, batch: Batch) -> Self {
        let plan = &conflict.plan;
        let highest = |side| conflict.scores().vp[side].last().copied().unwrap_or(0);
        Self {
            simd,
            plan,
            dice: Roller::new(simd, batch),
            houses: BySide::new(|side| House {
                banners: Drawn::new(&plan.houses[side].banners),
                bonus_vp: Drawn::new(&plan.houses[side].bonus_vp),
                travelled: Vec::new(),
                vp: Counter::new(simd, 0),
            }),
            most_vp: BySide::new(|side| (highest(side) + OFFSET) as u32),
            scratch: [Counter::new(simd, 0), Counter::new(simd, 0)],
            outcomes: Outcomes::new(conflict, Tally::new(simd)),
        }
    }

    /// Draws everything that is unknown, and adds up each side's victory points.
    #[inline(always)]
    fn score(&mut self, lanes: Lanes<S>) {
        for side in Side::BOTH {
            let house = &mut self.houses[side];
            house.banners.draw(&mut self.dice, lanes);
            house.bonus_vp.draw(&mut self.dice, lanes);
            house.vp.clear(self.most_vp[side]);
            house.travelled.clear();
            for player in &self.plan.houses[side].players {
                house.travelled.push(self.dice.happens(lanes, player.chance));
            }
        }
        let initiative = self.face_off(lanes);
        for side in Side::BOTH {
            let house = &mut self.houses[side];
            house.vp.shift(initiative[side], self.plan.rules.initiative_vp as i32);
            for &(bonus, lanes) in &house.bonus_vp.lanes {
                house.vp.shift(lanes, bonus + OFFSET);
            }
            self.score_players(side);
        }
    }

    /// Scores the banners, and returns where each side has the initiative.
    #[inline(always)]
    fn face_off(&mut self, lanes: Lanes<S>) -> BySide<Lanes<S>> {
        let mut initiative = BySide([Lanes::none(self.simd); 2]);
        let BySide([attacker, defender]) = &mut self.houses;
        for &(attackers, attacking) in &attacker.banners.lanes {
            for &(defenders, defending) in &defender.banners.lanes {
                let (banners, lanes) = (BySide([attackers, defenders]), attacking & defending);
                attacker.vp.set(lanes, self.plan.rules.standing_vp(Side::Attacker, banners));
                defender.vp.set(lanes, self.plan.rules.standing_vp(Side::Defender, banners));
                if let Initiative::Settled(lead) = self.plan.initiative
                    && let Some(holder) = lead.holder(banners)
                {
                    initiative[holder] |= lanes;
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
    fn score_players(&mut self, side: Side) {
        let (house, rules) = (&mut self.houses[side], &self.plan.rules);
        // Each lord who counts takes up one of the places that the banners allow.
        let places = &mut self.scratch[0];
        places.clear(self.plan.most_lords(side, self.plan.houses[side].banners.highest()));
        for &(banners, lanes) in &house.banners.lanes {
            places.set(lanes, rules.most_lords(banners).min(places.most()));
        }
        let mut has_place = places.nonzero();
        for (player, &travelled) in self.plan.houses[side].players.iter().zip(&house.travelled) {
            match player.post {
                Post::Lord => {
                    house.vp.shift(travelled & has_place, rules.lord_vp as i32);
                    has_place = places.decrement(travelled & has_place);
                }
                Post::Infiltrator => house.vp.shift(travelled, rules.infiltrator_vp as i32),
                Post::Follower | Post::Elsewhere => {}
            }
        }
    }

    #[inline(always)]
    fn decide_fates(&mut self, side: Side, counted: Lanes<S>, won: BySide<Lanes<S>>) {
        let (own, enemy) = (&self.plan.houses[side], &self.plan.houses[side.enemy()]);
        let (outcomes, deaths) = (&mut self.outcomes.sides[side], &mut self.scratch[0]);
        deaths.clear(own.players.len() as u32);
        let players = own.players.iter().zip(&self.houses[side].travelled);
        for ((player, &travelled), tallies) in players.zip(&mut outcomes.players) {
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
            deaths.increment(dead);
        }
        Tally::count_values(&mut outcomes.deaths, deaths, counted);
    }
}
