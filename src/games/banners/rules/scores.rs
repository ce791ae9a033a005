//! Which scores and margins can occur, found without any chances.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::plan::{Plan, Situation};
use super::scoring::Post;
use crate::metric::{BySide, Side};

/// Each list is in rising order and never empty.
#[derive(Debug)]
pub(crate) struct Scores {
    pub(crate) vp: BySide<Vec<i32>>,
    pub(crate) margins: Vec<i32>,
}

impl Scores {
    pub(crate) fn new(plan: &Plan) -> Self {
        let situations = plan.situations();
        let extras = BySide::new(|side| {
            let most_lords = plan.most_lords(side, plan.houses[side].banners.highest());
            (0..=most_lords).map(|most_lords| extra_vp(plan, side, most_lords)).collect::<Vec<_>>()
        });
        let extra =
            |side: Side, situation: &Situation| &extras[side][situation.most_lords[side] as usize];
        let vp = BySide::new(|side| {
            NumberSet::union(situations.iter().map(|(at, _)| (extra(side, at), at.vp[side]))).list()
        });
        let (attacker, defender) = (Side::Attacker, Side::Defender);
        let against: Vec<_> = extras[defender]
            .iter()
            .map(|extra| extra.list().iter().map(|vp| -vp).collect::<NumberSet>())
            .collect();
        let alike =
            situations.chunk_by(|a, b| a.0.most_lords[attacker] == b.0.most_lords[attacker]);
        let margins: Vec<_> = alike
            .map(|situations| {
                let leads = NumberSet::union(situations.iter().map(|(at, _)| {
                    (&against[at.most_lords[defender] as usize], at.vp[attacker] - at.vp[defender])
                }));
                NumberSet::union(
                    extra(attacker, &situations[0].0).list().into_iter().map(|vp| (&leads, vp)),
                )
            })
            .collect();
        Self { vp, margins: NumberSet::union(margins.iter().map(|margins| (margins, 0))).list() }
    }
}

/// What a side's players and bonus can add up to.
fn extra_vp(plan: &Plan, side: Side, most_lords: u32) -> NumberSet {
    let house = &plan.houses[side];
    let turnout = |post| -> RangeInclusive<u32> {
        let sure = house.chances(post).filter(|chance| !chance.can_fail()).count();
        sure as u32..=house.chances(post).filter(|chance| chance.can_happen()).count() as u32
    };
    let players: NumberSet = turnout(Post::Lord)
        .flat_map(|lords| turnout(Post::Infiltrator).map(move |infiltrators| (lords, infiltrators)))
        .map(|(lords, infiltrators)| {
            plan.rules.players_vp(lords.min(most_lords), infiltrators) as i32
        })
        .collect();
    NumberSet::union(house.bonus_vp.values().map(|bonus| (&players, bonus)))
}

/// A set of whole numbers as bits, so that adding a number to all of them is one shift.
struct NumberSet {
    lowest: i32,
    bits: BigUint,
}

impl NumberSet {
    /// All the numbers of some sets, each set raised by its own amount.
    fn union<'a>(sets: impl Iterator<Item = (&'a Self, i32)> + Clone) -> Self {
        let lowest = sets.clone().map(|(set, raise)| set.lowest + raise).min().unwrap_or(0);
        let raised = sets.map(|(set, raise)| &set.bits << (set.lowest + raise - lowest));
        Self { lowest, bits: raised.fold(BigUint::ZERO, |all, bits| all | bits) }
    }

    fn list(&self) -> Vec<i32> {
        let places = (0..self.bits.bits()).filter(|&place| self.bits.bit(place));
        places.map(|place| self.lowest + place as i32).collect()
    }
}

impl FromIterator<i32> for NumberSet {
    fn from_iter<I: IntoIterator<Item = i32>>(numbers: I) -> Self {
        let numbers: Vec<_> = numbers.into_iter().collect();
        let mut set =
            Self { lowest: numbers.iter().copied().min().unwrap_or(0), bits: BigUint::ZERO };
        for number in numbers {
            set.bits.set_bit((number - set.lowest) as u64, true);
        }
        set
    }
}
