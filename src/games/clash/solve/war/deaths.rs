//! Each NPC's fate at a war's end, and how many die.
//!
//! All that is known of a group is how many of it are left, and any of its NPCs is as likely as
//! another to be among them. Lives are spared in the order of the list, so that is followed NPC by
//! NPC, as names are drawn from a hat.

use std::collections::BTreeMap;

use super::aftermath::Aftermath;
use super::layer::{Layer, Layout};
use super::npcs::Groups;
use crate::dice::exact::{self, add_scaled, mark_certainty};
use crate::games::clash::rules::defeat::Spare;
use crate::games::clash::rules::outcomes::NpcOutcomes;
use crate::games::clash::rules::plan::Plan;
use crate::games::clash::rules::state::WarState;
use crate::games::logic::{BitSet, Plain};
use crate::metric::{BySide, Side};

/// All of a war's end that bears on its NPCs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct LastFates {
    dead: BySide<BitSet>,
    captured: BySide<BitSet>,
    mortal: Option<MortalDefeat>,
}

/// One whose Dice of Fate are yet to be rolled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MortalDefeat {
    winner: Side,
    spare: Spare,
    lives: usize,
    risks: usize,
}

/// How many of each group are left, with the chance of that.
type Counts = Vec<(Vec<u8>, f64)>;

impl LastFates {
    pub(super) fn new(plan: &Plan, state: &WarState<Plain>, mortal: Option<&Aftermath>) -> Self {
        let mortal = mortal.and_then(|after| {
            let winner = Side::BOTH.into_iter().find(|&side| !after.scattered[side])?;
            let spare = plan.armies[winner].generals[after.state.commander[winner] as usize].spare;
            Some(MortalDefeat { winner, spare, lives: after.lives_to_spare?, risks: after.risks })
        });
        Self { dead: state.dead, captured: state.captured, mortal }
    }

    /// The sides that the winner's lives go to, as far as `side`, and how many lives those are.
    fn sparing(&self, side: Side) -> (Vec<Side>, usize) {
        let Some(MortalDefeat { winner, spare, lives, .. }) = self.mortal else {
            return (vec![side], 0);
        };
        let order: Vec<_> = spare.order(winner).collect();
        match order.iter().position(|&spared| spared == side) {
            Some(index) => (order[..=index].to_vec(), lives),
            None => (vec![side], 0),
        }
    }

    fn counts(&self, groups: &Groups, table: &[f64], index: usize) -> Counts {
        let counts = |entry: usize| {
            let left = groups.all.iter().map(|group| match group.axis {
                Some(axis) if axis.table == index => entry / axis.stride % (group.npcs.len() + 1),
                Some(_) => 0,
                None => {
                    let (dead, captured) = (self.dead[group.side], self.captured[group.side]);
                    group.npcs.iter().filter(|&&npc| !dead.has(npc) && !captured.has(npc)).count()
                }
            });
            left.map(|count| count as u8).collect()
        };
        let possible = table.iter().enumerate().filter(|&(_, &chance)| chance > 0.0);
        possible.map(|(entry, &chance)| (counts(entry), chance)).collect()
    }

    fn add_deaths(&self, groups: &Groups, side: Side, counts: &Counts, deaths: &mut [f64]) {
        let (order, lives) = self.sparing(side);
        for (left, chance) in counts {
            let of = |side| (0..left.len()).filter(move |&group| groups.all[group].side == side);
            let doomed = |side| match self.mortal {
                Some(MortalDefeat { risks, .. }) => of(side).fold(vec![1.0], |sum, group| {
                    exact::sum(&sum, groups.toll(risks, group, left[group].into()))
                }),
                None => vec![1.0],
            };
            let there: usize = of(side).map(|group| usize::from(left[group])).sum();
            let dead = deaths.len() - 1 - there - self.captured[side].len();
            let first = if order.len() == 2 { doomed(order[0]) } else { vec![1.0] };
            for (own, share) in doomed(side).into_iter().enumerate() {
                for (spent, others) in first.iter().enumerate() {
                    deaths[dead + own.saturating_sub(lives.saturating_sub(spent))] +=
                        chance * share * others;
                }
            }
        }
    }

    /// Adds to each NPC's chances to be dead, captured and free.
    fn add_fates(&self, groups: &Groups, side: Side, counts: Counts, fates: &mut [[f64; 3]]) {
        let (order, lives) = self.sparing(side);
        // By those who are left among the NPCs still to come, the chance of each number of lives.
        let with_all_lives = |chance| [vec![0.0; lives], vec![chance]].concat();
        let mut ways = BTreeMap::new();
        for (left, chance) in counts {
            add_scaled(
                ways.entry(left).or_insert_with(|| vec![0.0; lives + 1]),
                &with_all_lives(chance),
                1.0,
            );
        }
        for whose in order {
            let mut npcs: Vec<_> = (groups.all.iter().enumerate())
                .filter(|(_, group)| group.side == whose)
                .flat_map(|(index, group)| {
                    (1..)
                        .zip(group.npcs.iter().rev())
                        .map(move |(to_come, &npc)| (npc, index, to_come))
                })
                .collect();
            npcs.sort_unstable();
            for (npc, group, to_come) in npcs {
                let risk = self.mortal.map_or(0.0, |mortal| groups.risk(mortal.risks, group));
                let [gone, killed, living] = draw(&mut ways, group, to_come, risk);
                if whose == side {
                    let is_taken = self.mortal.is_some_and(|mortal| mortal.winner != side);
                    fates[npc][usize::from(self.captured[side].has(npc))] += gone;
                    fates[npc][0] += killed;
                    fates[npc][if is_taken { 1 } else { 2 }] += living;
                }
            }
        }
    }
}

/// Follows the next NPC of a group that has so many `to_come`. Returns their chances to be gone
/// already, to be killed now, and to live.
fn draw(ways: &mut BTreeMap<Vec<u8>, Vec<f64>>, group: usize, to_come: u8, risk: f64) -> [f64; 3] {
    let [mut gone, mut killed, mut living] = [0.0; 3];
    for (mut left, lives) in std::mem::take(ways) {
        let (zeros, with_lives) = (|| vec![0.0; lives.len()], lives[1..].iter().sum::<f64>());
        let [is_there, is_gone] =
            [left[group], to_come - left[group]].map(|count| f64::from(count) / f64::from(to_come));
        gone += is_gone * (lives[0] + with_lives);
        killed += is_there * risk * lives[0];
        living += is_there * ((1.0 - risk) * lives[0] + with_lives);
        if is_gone > 0.0 {
            add_scaled(ways.entry(left.clone()).or_insert_with(zeros), &lives, is_gone);
        }
        if is_there > 0.0 {
            left[group] -= 1;
            let after = ways.entry(left).or_insert_with(zeros);
            add_scaled(after, &lives, is_there * (1.0 - risk));
            add_scaled(after, &lives[1..], is_there * risk);
            after[0] += lives[0] * is_there * risk;
        }
    }
    [gone, killed, living]
}

pub(super) fn count(
    plan: &Plan,
    groups: &Groups,
    layout: &Layout,
    ended: &Layer<LastFates>,
) -> BySide<NpcOutcomes<f64>> {
    BySide::new(|side| {
        let (npcs, table) = (plan.armies[side].npcs, groups.table_of(side));
        let (mut deaths, mut fates) = (vec![0.0; npcs + 1], vec![[0.0; 3]; npcs]);
        for (last, row) in ended.iter() {
            let counts = last.counts(groups, &row[layout.tables[table].clone()], table);
            last.add_deaths(groups, side, &counts, &mut deaths);
            last.add_fates(groups, side, counts, &mut fates);
        }
        mark_certainty(&mut deaths);
        fates.iter_mut().for_each(mark_certainty);
        let (dead, captured) = fates.iter().map(|&[dead, captured, _]| (dead, captured)).unzip();
        NpcOutcomes { deaths, dead, captured }
    })
}
