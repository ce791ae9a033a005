//! Where the rules of a clash tend to go wrong.

use super::troops::set_troops;
use super::war_suspicions;
use crate::games::clash::Clash;
use crate::games::clash::rules::defeat::Damage;
use crate::games::{Evaluate, Suspicion, Test};
use crate::metric::{Fate, Metric, Side, Tier};
use crate::text::path::Path;
use crate::text::words::{Word, grouped, heading};

pub(crate) fn find(clash: &Clash) -> Vec<Suspicion> {
    let tiers = Tier::ALL.iter().copied();
    let unused = tiers.clone().map(|tier| unused_tier(clash, tier));
    let cliffs = Side::BOTH.into_iter().flat_map(|side| cliffs(clash, side));
    let safer = tiers.filter_map(|tier| safer_defeat(clash, tier));
    let mut all = vec![lopsided(), refought(clash), deadly_victory(clash)];
    all.extend(unused.chain(cliffs).chain(safer));
    all.extend(Side::BOTH.into_iter().filter_map(|loser| spared_defeat(clash, loser)));
    all.extend(war_suspicions::find(clash));
    all
}

fn lopsided() -> Suspicion {
    Suspicion {
        subject: "Equal armies have unequal odds".into(),
        key: Path::of(&["rules", "tie"]),
        test: Test::Mirror { kept: "general", dropped: &["war", "so_far"] },
    }
}

/// Only a Superficial defeat is refought, so more damage makes for fewer refights.
fn refought(clash: &Clash) -> Suspicion {
    Suspicion {
        subject: "Most battles are begun again".into(),
        key: damage_key(clash),
        test: Test::Usual(Metric::OrMore(Metric::Refights(1).into())),
    }
}

/// A Superficial defeat shields the loser's NPCs, and nothing shields the winner's.
fn deadly_victory(clash: &Clash) -> Suspicion {
    let mut deaths = clash.metrics();
    deaths.retain(|metric| matches!(metric, Metric::Npc(.., Fate::Dead)));
    Suspicion {
        subject: "An NPC is likelier to die in victory than in defeat".into(),
        key: Path::of(&["rules", "tiers", "superficial", "fate"]),
        test: Test::VictoryKills(deaths),
    }
}

/// The first key to turn to for more damage.
fn damage_key(clash: &Clash) -> Path {
    match clash.plan.rules.damage {
        Damage::Margin => Path::of(&["rules", "damage"]),
        Damage::Successes => Path::of(&["rules", "damage_bonus"]),
    }
}

fn unused_tier(clash: &Clash, tier: Tier) -> Suspicion {
    let when = if clash.plan.war.is_some() { " in the first battle" } else { "" };
    Suspicion {
        subject: format!("A {} defeat{when}", heading(tier.word())),
        key: damage_key(clash),
        test: Test::Occurs(Side::BOTH.map(|side| Metric::Tier(side, tier)).into()),
    }
}

/// The one soldier who takes `side` into each row of the numbers table.
fn cliffs(clash: &Clash, side: Side) -> impl Iterator<Item = Suspicion> {
    let enemies = clash.plan.troops(side.enemy());
    let armies = move |troops| vec![set_troops(side, troops), set_troops(side.enemy(), enemies)];
    let cliff = move |troops: u32| {
        let key = clash.plan.numbers_rule(side, troops)?;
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
    clash.plan.row_thresholds(side).into_iter().skip(1).filter_map(cliff)
}

/// A tier at which the Die of Fate kills less often than at the deadliest of the lesser ones.
fn safer_defeat(clash: &Clash, tier: Tier) -> Option<Suspicion> {
    let (lesser, worse) = (deadliest_below(clash, tier)?, risk(clash, tier));
    (worse < risk(clash, lesser)).then(|| Suspicion {
        subject: format!("{} against {}", heading(tier.word()), heading(lesser.word())),
        key: Path::of(&["rules", "tiers", tier.word(), "fate"]),
        test: Test::Safer { lesser: risk(clash, lesser), worse },
    })
}

/// Lives are spared in order, so any damage beyond the Mortal tolerance saves the loser's first NPC.
fn spared_defeat(clash: &Clash, loser: Side) -> Option<Suspicion> {
    let (winner, armies) = (loser.enemy(), &clash.plan.armies);
    let is_spared = armies[winner].generals[0].spare.order(winner).any(|side| side == loser);
    let lesser = deadliest_below(clash, Tier::Mortal)?;
    (is_spared && armies[loser].npcs > 0 && risk(clash, lesser) > 0.0).then(|| Suspicion {
        subject: format!(
            "Mortal with lives spared by the {winner}, against {}",
            heading(lesser.word())
        ),
        key: Path::of(&[winner.word(), "general", "spare"]),
        test: Test::Safer { lesser: risk(clash, lesser), worse: 0.0 },
    })
}

fn deadliest_below(clash: &Clash, tier: Tier) -> Option<Tier> {
    let lesser = Tier::ALL[..tier as usize].iter().copied();
    lesser.max_by(|&a, &b| risk(clash, a).total_cmp(&risk(clash, b)))
}

/// The chance that the Die of Fate kills one of the loser's NPCs, which is the same for both sides.
fn risk(clash: &Clash, tier: Tier) -> f64 {
    let loser = Side::Attacker;
    let rules = &clash.plan.rules;
    f64::from(rules.deadly_faces(rules.fate_modifier(loser, Some((loser, tier))))) / 6.0
}
