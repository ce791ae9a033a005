//! What one side brings to a battle, and what it stands to lose.

use serde::Serialize;

use super::figure::{Figure, Share, banded, select, shares};
use super::layout::{self, Block};
use crate::engine::Odds;
use crate::games::{Breakdown, Sheet};
use crate::metric::{Bout, Estimate, Fate, Metric, Scope, Side};
use crate::render::labels;
use crate::text::path::Name;
use crate::text::words::{Word, heading};

/// The most rows in a distribution of deaths or wounds.
const COUNT_ROWS: usize = 9;

/// In a war, `characters` and `deaths` are at its end, and the rest is about its first battle.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SideOutlook {
    /// `attacker` or `defender`.
    pub(crate) side: &'static str,
    pub(crate) name: String,
    pub(crate) breakdowns: Vec<Breakdown>,
    /// Each tier of defeat. Empty if the game has none, or the side never loses.
    pub(crate) tiers: Vec<DefeatOdds>,
    /// Rallied and scattered, likewise.
    pub(crate) rally: Vec<DefeatOdds>,
    /// Named NPCs, or players.
    pub(crate) characters: Vec<Character>,
    pub(crate) fighters: Vec<Character>,
    /// How many of its characters die. Empty if it has none.
    pub(crate) deaths: Vec<Share>,
    /// How many of its dragons are wounded. Empty if it has none.
    pub(crate) dragons_wounded: Vec<Share>,
    /// The units wounded of each kind that it has, and the Artha spent, each under its title.
    #[serde(skip)]
    pub(super) costs: Vec<(String, Vec<Share>)>,
    /// Its share of its troops at a war's end, most first. Empty if it can lose none.
    #[serde(skip)]
    pub(super) troops_left: Vec<Share>,
    /// All of the above, laid out: the war, and then the first battle.
    pub(crate) blocks: Vec<Block>,
}

/// One way of losing.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct DefeatOdds {
    pub(crate) label: String,
    pub(crate) overall: Figure,
    /// For a tier, the chance of that or a higher one.
    pub(crate) or_worse: Option<Figure>,
    pub(crate) if_lost: Figure,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Character {
    pub(crate) name: String,
    /// Death first, then any other fate that can befall them.
    pub(crate) risks: Vec<Risk>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Risk {
    pub(crate) fate: &'static str,
    pub(crate) overall: Figure,
    /// Given that the character's own side wins; `None` if it never does.
    pub(crate) if_won: Option<Figure>,
    pub(crate) if_lost: Option<Figure>,
    /// For a fate at the end of a war that can be undecided.
    pub(crate) if_undecided: Option<Figure>,
}

impl SideOutlook {
    pub(super) fn new(odds: &Odds, side: Side, sheet: Sheet) -> Self {
        let is_war = odds.cell.battle.is_war();
        let defeats =
            |pick: &dyn Fn(&Metric) -> Option<(Side, &'static str)>| defeats(odds, side, pick);
        let outlook = Self {
            side: side.word(),
            name: sheet.name,
            breakdowns: sheet.breakdowns,
            tiers: defeats(&|metric| match *metric {
                Metric::Tier(side, tier) => Some((side, tier.word())),
                _ => None,
            }),
            rally: defeats(&|metric| match *metric {
                Metric::Rallied(side) => Some((side, "rallied")),
                Metric::Scattered(side) => Some((side, "scattered")),
                _ => None,
            }),
            characters: characters(odds, side, |metric| match metric {
                Metric::Npc(..) if is_war => None,
                Metric::Npc(side, name, fate)
                | Metric::WarNpc(side, name, fate)
                | Metric::Player(side, name, fate) => {
                    Some((*side, name, fate.word(), *fate == Fate::Dead))
                }
                _ => None,
            }),
            fighters: characters(odds, side, |metric| match metric {
                Metric::Fighter(side, name, bout) if *bout != Bout::Unhurt => {
                    Some((*side, name, bout.word(), *bout == Bout::Fallen))
                }
                _ => None,
            }),
            deaths: counts(odds, side, |metric| match *metric {
                Metric::NpcDeaths(..) if is_war => None,
                Metric::NpcDeaths(side, n)
                | Metric::WarNpcDeaths(side, n)
                | Metric::PlayerDeaths(side, n) => Some((side, n)),
                _ => None,
            }),
            dragons_wounded: counts(odds, side, |metric| match *metric {
                Metric::UnitsWounded(side, ref kind, n) if **kind == *"dragons" => Some((side, n)),
                _ => None,
            }),
            costs: costs(odds, side),
            troops_left: troops_left(odds, side),
            blocks: Vec::new(),
        };
        let war = if is_war { layout::side_in_war(&outlook) } else { Vec::new() };
        Self { blocks: [war, layout::side_in_battle(&outlook, is_war)].concat(), ..outlook }
    }
}

fn defeats(
    odds: &Odds,
    side: Side,
    pick: impl Fn(&Metric) -> Option<(Side, &'static str)>,
) -> Vec<DefeatOdds> {
    let ways = select(odds, |metric| {
        let (_, word) = pick(metric).filter(|way| way.0 == side)?;
        let or_worse = match *metric {
            Metric::Tier(side, tier) => odds.estimate(&Metric::TierOrWorse(side, tier)),
            _ => None,
        };
        Some((heading(word), or_worse))
    });
    let labelled: Vec<_> = ways.iter().map(|((label, _), way)| (label.clone(), *way)).collect();
    let defeat = |(Share { label, chance }, ((_, or_worse), overall)): (
        _,
        ((_, Option<Estimate>), Estimate),
    )| DefeatOdds {
        label,
        overall: overall.into(),
        or_worse: or_worse.map(Figure::from),
        if_lost: chance,
    };
    shares(&labelled).into_iter().zip(ways).map(defeat).collect()
}

fn troops_left(odds: &Odds, side: Side) -> Vec<Share> {
    let mut bands = select(odds, |metric| match *metric {
        Metric::WarTroopsLeft(own, percent) if own == side => Some(labels::troops_left(percent)),
        _ => None,
    });
    bands.reverse();
    if bands.iter().skip(1).all(|(_, chance)| chance.probability() == 0.0) {
        return Vec::new();
    }
    bands.retain(|(_, chance)| chance.probability() > 0.0);
    shares(&bands)
}

fn costs(odds: &Odds, side: Side) -> Vec<(String, Vec<Share>)> {
    let cost = |(none, _): (&Metric, _)| {
        let title = match none {
            Metric::UnitsWounded(_, kind, 0) => heading(kind) + " wounded",
            Metric::FateSpent(_, 0) => "Fate spent".into(),
            Metric::RerollsSpent(_, 0) => "Rerolls spent".into(),
            _ => return None,
        };
        let count = |metric: &Metric| {
            Some((metric.side()?, metric.count()? as u32)).filter(|_| none.counts_the_same(metric))
        };
        Some((title, counts(odds, side, count))).filter(|(_, shares)| !shares.is_empty())
    };
    odds.rows().filter_map(cost).collect()
}

/// `pick` gives a metric's side, character and fate, and whether that fate is death.
fn characters(
    odds: &Odds,
    side: Side,
    pick: impl Fn(&Metric) -> Option<(Side, &Name, &'static str, bool)>,
) -> Vec<Character> {
    let mut characters: Vec<Character> = Vec::new();
    for (metric, estimate) in odds.rows() {
        let Some((_, name, fate, is_death)) = pick(metric).filter(|risk| risk.0 == side) else {
            continue;
        };
        if !is_death && estimate.probability() == 0.0 {
            continue;
        }
        let given = |winner| odds.given(metric, winner).map(Figure::from);
        let risk = Risk {
            fate,
            overall: estimate.into(),
            if_won: given(side),
            if_lost: given(side.enemy()),
            if_undecided: (metric.scope() == Scope::War)
                .then(|| odds.given_undecided(metric))
                .flatten()
                .map(Figure::from),
        };
        match characters.last_mut().filter(|last| last.name == **name) {
            Some(last) if is_death => last.risks.insert(0, risk),
            Some(last) => last.risks.push(risk),
            None => characters.push(Character { name: name.to_string(), risks: vec![risk] }),
        }
    }
    characters
}

fn counts(odds: &Odds, side: Side, pick: impl Fn(&Metric) -> Option<(Side, u32)>) -> Vec<Share> {
    let counts = select(odds, |metric| {
        pick(metric).filter(|count| count.0 == side).map(|count| i64::from(count.1))
    });
    if counts.len() < 2 {
        return Vec::new();
    }
    shares(&banded(&counts, COUNT_ROWS, |count| count.to_string()))
}
