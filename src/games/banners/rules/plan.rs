//! A checked conflict: everything that its odds depend on, and nothing else.

use std::collections::BTreeMap;

use super::scoring::{Initiative, Post, Rules};
use crate::dice::Chance;
use crate::metric::{BySide, Side};

#[derive(Debug, Hash)]
pub(crate) struct Plan {
    pub(crate) rules: Rules,
    pub(crate) initiative: Initiative,
    pub(crate) forewarned: Chance,
    pub(crate) houses: BySide<House>,
}

#[derive(Debug, Hash)]
pub(crate) struct House {
    pub(crate) banners: Unknown<u32>,
    /// Its bonus, with the VP of its modifiers.
    pub(crate) bonus_vp: Unknown<i32>,
    pub(crate) players: Vec<Player>,
    pub(crate) kills: Chance,
    pub(crate) frees: Chance,
    pub(crate) executes: Chance,
    pub(crate) releases: Chance,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Player {
    pub(crate) post: Post,
    /// That their papers hold.
    pub(crate) chance: Chance,
}

/// The values that a number can have, in rising order, each with its chance.
#[derive(Debug, Hash)]
pub(crate) struct Unknown<T>(pub(crate) Vec<(T, Chance)>);

impl<T: Copy> Unknown<T> {
    pub(crate) fn values(&self) -> impl Iterator<Item = T> + Clone {
        self.0.iter().map(|&(value, _)| value)
    }

    pub(crate) fn lowest(&self) -> T {
        self.0[0].0
    }

    pub(crate) fn highest(&self) -> T {
        self.0[self.0.len() - 1].0
    }

    /// Each value with its chance given that none before it was drawn. The last is certain.
    pub(crate) fn in_turn(&self) -> Vec<(T, Chance)> {
        let mut rest = 0.0;
        let from_the_last = self.0.iter().rev().map(|&(value, chance)| {
            rest += chance.get();
            (value, Chance::new(chance.get() / rest))
        });
        let mut turns: Vec<_> = from_the_last.collect();
        turns.reverse();
        turns
    }
}

impl House {
    /// The chance of each player with this post being there.
    pub(crate) fn chances(&self, post: Post) -> impl Iterator<Item = Chance> {
        self.players.iter().filter(move |player| player.post == post).map(|player| player.chance)
    }
}

/// What the banners and the initiative come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Situation {
    /// How many of each side's lords can count.
    pub(crate) most_lords: BySide<u32>,
    pub(crate) vp: BySide<i32>,
}

impl Plan {
    /// How many of a side's lords can count when it has this many banners.
    pub(crate) fn most_lords(&self, side: Side, banners: u32) -> u32 {
        self.rules.most_lords(banners).min(self.houses[side].chances(Post::Lord).count() as u32)
    }

    /// Every pair of banner counts that can meet, the attacker's varying slowest.
    pub(crate) fn meetings(&self) -> impl Iterator<Item = BySide<u32>> {
        let BySide([attacker, defender]) = &self.houses;
        attacker
            .banners
            .values()
            .flat_map(|own| defender.banners.values().map(move |enemy| BySide([own, enemy])))
    }

    /// Who can have the initiative, and how likely each is.
    pub(crate) fn holders(
        &self,
        banners: BySide<u32>,
    ) -> impl Iterator<Item = (Option<Side>, f64)> {
        let (warned, unwarned) = (self.forewarned.get(), self.forewarned.against());
        let (first, chance) = match self.initiative {
            Initiative::Settled(lead) => (lead.holder(banners), 1.0),
            Initiative::Unknown(chance) => (Some(Side::Attacker), chance.get()),
        };
        [(first, unwarned * chance), (Some(Side::Defender), warned + unwarned * (1.0 - chance))]
            .into_iter()
            .filter(|&(_, chance)| chance > 0.0)
    }

    /// Every situation that can arise, with its chance, in order.
    pub(crate) fn situations(&self) -> Vec<(Situation, f64)> {
        let mut situations = BTreeMap::new();
        for &(attackers, attack_chance) in &self.houses[Side::Attacker].banners.0 {
            for &(defenders, defence_chance) in &self.houses[Side::Defender].banners.0 {
                let banners = BySide([attackers, defenders]);
                let most_lords = BySide::new(|side| self.most_lords(side, banners[side]));
                for (holder, chance) in self.holders(banners) {
                    let vp = BySide::new(|side| {
                        let lead = if holder == Some(side) { self.rules.initiative_vp } else { 0 };
                        (self.rules.standing_vp(side, banners) + lead) as i32
                    });
                    *situations.entry(Situation { most_lords, vp }).or_default() +=
                        attack_chance.get() * defence_chance.get() * chance;
                }
            }
        }
        situations.into_iter().collect()
    }
}
