//! The situations that a conflict can come to, in each of which the sides' players score apart.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::modifiers::{Meaning, Revealed};
use super::plan::Plan;
use super::scoring::Post;
use crate::games::logic::{Bounds, Plain, Span};
use crate::metric::{BySide, Side};

/// What the banners, the initiative and the modifiers come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Situation {
    pub(crate) turnouts: BySide<Turnout>,
    pub(crate) vp: BySide<i32>,
}

/// Some of the ways that a side's players can turn up, which no modifier tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Turnout {
    /// How many of its lords can count.
    pub(crate) most_lords: u32,
    /// The fewest and the most.
    lords: (u32, u32),
    infiltrators: (u32, u32),
}

impl Turnout {
    /// Each number of lords and of infiltrators that it covers.
    pub(crate) fn counts(self) -> impl Iterator<Item = (u32, u32)> {
        let Self { lords, infiltrators: (fewest, most), .. } = self;
        (lords.0..=lords.1).flat_map(move |lords| (fewest..=most).map(move |it| (lords, it)))
    }
}

impl Plan {
    /// Every situation that can arise, in order, with its chance given its turnouts.
    pub(crate) fn situations(&self) -> Vec<(Situation, f64)> {
        let (mut situations, turnouts) = (BTreeMap::new(), self.turnouts());
        for &(attackers, attack_chance) in &self.houses[Side::Attacker].banners.0 {
            for &(defenders, defence_chance) in &self.houses[Side::Defender].banners.0 {
                let banners = BySide([attackers, defenders]);
                let most_lords = BySide::new(|side| self.most_lords(side, banners[side]));
                for (holder, chance) in self.holders(banners) {
                    for both in &turnouts {
                        let both = BySide::new(|side| Turnout {
                            most_lords: most_lords[side],
                            ..both[side]
                        });
                        *situations.entry(self.situation(banners, holder, both)).or_default() +=
                            attack_chance.get() * defence_chance.get() * chance;
                    }
                }
            }
        }
        situations.into_iter().collect()
    }

    /// The pairs of banners and of turnouts that finding them goes through.
    pub(crate) fn ways(&self) -> f64 {
        let ways = |side| {
            let [lords, infiltrators] = self.told_apart(side).map(|counts| counts.len());
            (self.houses[side].banners.0.len() * lords * infiltrators) as f64
        };
        ways(Side::Attacker) * ways(Side::Defender)
    }

    /// Bounds on all that can be revealed.
    pub(crate) fn bounds(&self) -> Revealed<'_, Bounds> {
        let span = |least: u32, most: u32| Span { least: least as i32, most: most as i32 };
        let banners = BySide::new(|side| &self.houses[side].banners);
        let lords = |side| {
            let present = self.turnout(side, Post::Lord);
            let most = |banners| self.most_lords(side, banners);
            span(
                most(banners[side].lowest()).min(*present.start()),
                most(banners[side].highest()).min(*present.end()),
            )
        };
        let holders = || self.meetings().flat_map(|banners| self.holders(banners)).map(|it| it.0);
        Revealed {
            on: Bounds,
            plan: self,
            banners: BySide::new(|side| span(banners[side].lowest(), banners[side].highest())),
            initiative: BySide::new(|side| Span {
                least: holders().all(|holder| holder == Some(side)),
                most: holders().any(|holder| holder == Some(side)),
            }),
            lords: BySide::new(lords),
            infiltrators: BySide::new(|side| {
                let (fewest, most) = self.turnout(side, Post::Infiltrator).into_inner();
                span(fewest, most)
            }),
        }
    }

    fn situation(
        &self,
        banners: BySide<u32>,
        holder: Option<Side>,
        turnouts: BySide<Turnout>,
    ) -> Situation {
        let revealed = Revealed {
            on: Plain,
            plan: self,
            banners: BySide(banners.0.map(|banners| banners as i32)),
            initiative: BySide::new(|side| holder == Some(side)),
            lords: BySide(turnouts.0.map(|it| it.lords.0.min(it.most_lords) as i32)),
            infiltrators: BySide(turnouts.0.map(|it| it.infiltrators.0 as i32)),
        };
        let vp = BySide::new(|side| {
            let lead = if holder == Some(side) { self.rules.initiative_vp } else { 0 };
            (self.rules.standing_vp(side, banners) + lead) as i32 + revealed.modifiers_vp(side)
        });
        Situation { turnouts, vp }
    }

    /// Every pair of turnouts, with no limit on their lords yet.
    fn turnouts(&self) -> Vec<BySide<Turnout>> {
        let [attacker, defender] = Side::BOTH.map(|side| {
            let [lords, infiltrators] = self.told_apart(side);
            let with = |&lords| {
                infiltrators.iter().map(move |&infiltrators| Turnout {
                    most_lords: 0,
                    lords,
                    infiltrators,
                })
            };
            lords.iter().flat_map(with).collect::<Vec<_>>()
        });
        attacker
            .iter()
            .flat_map(|&own| defender.iter().map(move |&enemy| BySide([own, enemy])))
            .collect()
    }

    /// A side's counts of lords, and of infiltrators: each alone if a modifier asks, or all as one.
    fn told_apart(&self, side: Side) -> [Vec<(u32, u32)>; 2] {
        [(Post::Lord, Meaning::Lords), (Post::Infiltrator, Meaning::Infiltrators)].map(
            |(post, meaning)| {
                let is_asked = self.houses.iter().any(|(own, house)| {
                    let mut asked =
                        house.modifiers.iter().flat_map(|modifier| modifier.trigger.asked());
                    asked.any(|asked| (asked.side(own), asked.fact.meaning) == (side, meaning))
                });
                match self.turnout(side, post) {
                    counts if is_asked => counts.map(|count| (count, count)).collect(),
                    counts => vec![counts.into_inner()],
                }
            },
        )
    }

    /// How many of a side's players with one post can turn up.
    fn turnout(&self, side: Side, post: Post) -> RangeInclusive<u32> {
        let chances = || self.houses[side].chances(post);
        let sure = chances().filter(|chance| !chance.can_fail()).count();
        sure as u32..=chances().filter(|chance| chance.can_happen()).count() as u32
    }
}

/// Something for each of a side's turnouts among `situations`.
pub(crate) fn by_turnout<T>(
    situations: &[(Situation, f64)],
    side: Side,
    value: impl Fn(Turnout) -> T,
) -> BTreeMap<Turnout, T> {
    let mut all = BTreeMap::new();
    for &(Situation { turnouts, .. }, _) in situations {
        all.entry(turnouts[side]).or_insert_with(|| value(turnouts[side]));
    }
    all
}
