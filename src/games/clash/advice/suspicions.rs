//! Where the rules of a clash tend to go wrong.

use super::troops::{NOMINAL_TROOPS, numbers_rule, set_troops};
use crate::games::clash::Clash;
use crate::games::clash::rules::defeat::Damage;
use crate::games::{Suspicion, Test};
use crate::metric::{Metric, Side, Tier};
use crate::text::path::Path;
use crate::text::words::{Word, grouped, heading};

pub(crate) fn find(clash: &Clash) -> Vec<Suspicion> {
    let tiers = Tier::ALL.iter().copied();
    let unused = tiers.clone().map(|tier| unused_tier(clash, tier));
    let cliffs = Side::BOTH.into_iter().flat_map(|side| cliffs(clash, side));
    unused.chain(cliffs).chain(tiers.filter_map(|tier| safer_defeat(clash, tier))).collect()
}

fn unused_tier(clash: &Clash, tier: Tier) -> Suspicion {
    let key = match clash.plan.rules.damage {
        Damage::Margin => "damage",
        Damage::Successes => "damage_bonus",
    };
    let when = if clash.plan.war.is_some() { " in the first battle" } else { "" };
    Suspicion {
        subject: format!("A {} defeat{when}", heading(tier.word())),
        key: Path::of(&["rules", key]),
        test: Test::Occurs(Side::BOTH.map(|side| Metric::Tier(side, tier)).into()),
    }
}

/// The one soldier who takes `side` into each row of the numbers table.
fn cliffs(clash: &Clash, side: Side) -> impl Iterator<Item = Suspicion> {
    let enemies = clash.situations[0][side.enemy()].troops.unwrap_or(NOMINAL_TROOPS);
    let armies = move |troops| vec![set_troops(side, troops), set_troops(side.enemy(), enemies)];
    let cliff = move |troops: u32| {
        let key = numbers_rule(clash, side, troops, enemies)?;
        let [short, enough, enemies] = [troops - 1, troops, enemies].map(grouped);
        Some(Suspicion {
            subject: format!(
                "{}, {short} to {enough} troops against {enemies}",
                heading(side.word())
            ),
            key,
            test: Test::Step { side, below: armies(troops - 1), above: armies(troops) },
        })
    };
    clash.pool_rules.thresholds(enemies).into_iter().filter_map(cliff)
}

/// A tier at which the Die of Fate kills less often than at the deadliest of the lesser ones.
fn safer_defeat(clash: &Clash, tier: Tier) -> Option<Suspicion> {
    let loser = Side::Attacker;
    let faces = |tier: Tier| clash.plan.rules.deadly_faces(loser, Some((loser, tier)));
    let lesser = Tier::ALL[..tier as usize].iter().copied().max_by_key(|&lesser| faces(lesser))?;
    let risk = |tier| f64::from(faces(tier)) / 6.0;
    (faces(tier) < faces(lesser)).then(|| Suspicion {
        subject: format!("{} against {}", heading(tier.word()), heading(lesser.word())),
        key: Path::of(&["rules", "tiers", tier.word(), "fate"]),
        test: Test::Safer { lesser: risk(lesser), worse: risk(tier) },
    })
}
