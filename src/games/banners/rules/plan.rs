//! A checked conflict: everything that its odds depend on, and nothing else.

use std::collections::BTreeMap;

use super::modifiers::Modifier;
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
    /// With those of whichever allies come.
    pub(crate) banners: Weighted<u32>,
    pub(crate) bonus_vp: Weighted<i32>,
    pub(crate) modifiers: Vec<Modifier>,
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
#[derive(Clone, Debug, Hash)]
pub(crate) struct Weighted<T>(pub(crate) Vec<(T, Chance)>);

impl<T: Copy> Weighted<T> {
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

impl Weighted<u32> {
    /// With so many `more`, by a chance of their own.
    #[must_use]
    pub(crate) fn plus(&self, more: u32, chance: Chance) -> Self {
        let mut sums: BTreeMap<u32, f64> = BTreeMap::new();
        for (more, share) in [(0, chance.against()), (more, chance.get())] {
            for &(value, chance) in &self.0 {
                *sums.entry(value + more).or_default() += share * chance.get();
            }
        }
        let possible = sums.into_iter().filter(|&(_, chance)| chance > 0.0);
        Self(possible.map(|(value, chance)| (value, Chance::new(chance.min(1.0)))).collect())
    }
}

impl House {
    /// The chance of each player with this post being there.
    pub(crate) fn chances(&self, post: Post) -> impl Iterator<Item = Chance> {
        self.players.iter().filter(move |player| player.post == post).map(|player| player.chance)
    }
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
}
