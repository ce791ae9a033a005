//! From one cell's values to a plan, refusing what does not fit together.

use std::sync::OnceLock;

use super::keys::MAX_BANNERS;
use super::modifiers::Modifier;
use super::plan::{House, Plan, Player, Weighted};
use super::scoring::{Initiative, Post, Rules};
use crate::dice::Chance;
use crate::games::banners::{Ally, Conflict};
use crate::metric::{BySide, Side};
use crate::setting::{Problem, Value, View};
use crate::text::path::Name;
use crate::text::spelling::{excerpt, fold};
use crate::text::words::{Word, grouped, heading};

/// Every pair of the two sides' banners and turnouts is gone through, even to list the scores.
const MOST_WAYS: u32 = 1_000_000;

/// A side's regions, without their case and spacing.
pub(crate) struct Territory {
    home: Option<String>,
    regions: Vec<(String, Name)>,
}

impl Territory {
    pub(crate) fn read(house: &View) -> Self {
        let home: Option<Name> = house.optional("region");
        let names = home.iter().cloned().chain(house.get::<Vec<Name>>("other_regions"));
        Self {
            regions: names.map(|name| (fold(&name), name)).collect(),
            home: home.map(|name| fold(&name)),
        }
    }

    pub(crate) fn holds(&self, folded: &str) -> bool {
        self.regions.iter().any(|(region, _)| region == folded)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.regions.iter().map(|(_, name)| &**name)
    }

    /// What one of this side's players is, if their papers hold.
    pub(crate) fn post(&self, player: &View, enemy: &Self) -> Post {
        let papers: Vec<_> =
            player.get::<Vec<Name>>("travel").iter().map(|name| fold(name)).collect();
        if papers.iter().any(|region| enemy.holds(region)) {
            Post::Infiltrator
        } else if !self.home.as_ref().is_some_and(|home| papers.contains(home)) {
            Post::Elsewhere
        } else if player.get("lord") {
            Post::Lord
        } else {
            Post::Follower
        }
    }
}

impl Conflict {
    pub(crate) fn check(scenario: &View) -> Result<Self, Problem> {
        let sides = BySide::new(|side| scenario.table(side.word()));
        let territories = BySide::new(|side| Territory::read(&sides[side]));
        let players: BySide<Vec<Name>> = BySide::new(|side| {
            sides[side].table("players").entries().map(|(name, _)| name.clone()).collect()
        });
        check_regions(&sides, &territories, players.0.iter().any(|names| !names.is_empty()))?;
        let initiative = match scenario.get("initiative") {
            Value::Number(chance) => Initiative::Unknown(Chance::new(chance)),
            _ => Initiative::Settled(scenario.get("initiative")),
        };
        let rules = scenario.table("rules");
        let mut modifiers = Modifier::read_all(scenario)?;
        let own_banners = BySide::try_new(|side| {
            Ok(weighted(&sides[side].required("banners")?, |it| it as u32))
        })?;
        let allies = BySide::try_new(|side| read_allies(&sides[side]))?;
        let plan = Plan {
            rules: Rules::read(&rules),
            initiative,
            forewarned: sides[Side::Defender].get("forewarned"),
            houses: BySide::try_new(|side| {
                let (house, lands) =
                    (&sides[side], [side, side.enemy()].map(|it| &territories[it]));
                let banners = with_allies(house, &own_banners[side], &allies[side])?;
                Ok(read_house(house, lands, banners, std::mem::take(&mut modifiers[side])))
            })?,
        };
        if plan.ways() > MOST_WAYS.into() {
            let cause = format!(
                "the banners, and the players whom conditions count, can turn out in more than {} ways",
                grouped(MOST_WAYS)
            );
            return Err(Problem::new(cause).help("leave fewer allies or players to chance"));
        }
        let name = |side: Side| {
            sides[side]
                .optional::<Name>("name")
                .map_or_else(|| heading(side.word()), |name| name.to_string())
        };
        Ok(Self {
            plan,
            names: BySide::new(name),
            players,
            own_banners,
            allies,
            scores: OnceLock::new(),
        })
    }
}

fn check_regions(
    sides: &BySide<View>,
    territories: &BySide<Territory>,
    has_players: bool,
) -> Result<(), Problem> {
    if let Some((side, _)) = territories.iter().find(|(_, land)| has_players && land.home.is_none())
    {
        return Err(sides[side]
            .problem("region", "this is required once there are players")
            .help("name the region, so that travel papers can be checked against it"));
    }
    let BySide([attackers, defenders]) = territories;
    let Some((folded, name)) = defenders.regions.iter().find(|(region, _)| attackers.holds(region))
    else {
        return Ok(());
    };
    let key = if defenders.home.as_ref() == Some(folded) { "region" } else { "other_regions" };
    Err(sides[Side::Defender]
        .problem(key, format!("{} is on both sides", excerpt(name)))
        .help("a region belongs to one side only; case and spaces do not tell two apart"))
}

fn read_allies(house: &View) -> Result<Vec<Ally>, Problem> {
    let read = |(name, ally): (&Name, View)| {
        Ok(Ally {
            name: name.clone(),
            banners: ally.required("banners")?,
            chance: ally.get("chance"),
        })
    };
    if house.keeps("allies") {
        house.table("allies").entries().map(read).collect()
    } else {
        Ok(Vec::new())
    }
}

fn with_allies(
    house: &View,
    own: &Weighted<u32>,
    allies: &[Ally],
) -> Result<Weighted<u32>, Problem> {
    let most = own.highest() + allies.iter().map(|ally| ally.banners).sum::<u32>();
    if most > MAX_BANNERS {
        let cause = format!(
            "with its allies this side has {} banners, past the limit of {}",
            grouped(most),
            grouped(MAX_BANNERS)
        );
        return Err(house
            .problem("allies", cause)
            .help("count both sides' banners in a larger unit"));
    }
    Ok(allies.iter().fold(own.clone(), |all, ally| all.plus(ally.banners, ally.chance)))
}

fn read_house(
    house: &View,
    [own, enemy]: [&Territory; 2],
    banners: Weighted<u32>,
    modifiers: Vec<Modifier>,
) -> House {
    let player = |(_, player): (_, View)| match own.post(&player, enemy) {
        Post::Elsewhere => Player { post: Post::Elsewhere, chance: Chance::NEVER },
        post => Player { post, chance: player.get("chance") },
    };
    House {
        banners,
        bonus_vp: weighted(&house.get("bonus_vp"), |vp| vp as i32),
        modifiers,
        players: house.table("players").entries().map(player).collect(),
        kills: house.get("kills"),
        frees: house.get("frees"),
        executes: house.get("executes"),
        releases: house.get("releases"),
    }
}

fn weighted<T>(value: &Value, convert: impl Fn(i64) -> T) -> Weighted<T> {
    let weights = match value {
        Value::Weights(weights) => &weights[..],
        &Value::Whole(number) => &[(number, 1.0)],
        _ => unreachable!("a weighted key holds a number or weights"),
    };
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    let chances =
        weights.iter().map(|&(number, weight)| (convert(number), Chance::new(weight / total)));
    Weighted(chances.filter(|(_, chance)| chance.can_happen()).collect())
}
