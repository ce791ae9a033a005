//! Where the rules of a war tend to go wrong.

use crate::games::clash::Clash;
use crate::games::clash::rules::event::Event;
use crate::games::clash::rules::facts::Meaning;
use crate::games::clash::rules::keys::MAX_BATTLES;
use crate::games::{Edit, Suspicion, Test};
use crate::metric::{Side, Tier};
use crate::setting::Value;
use crate::text::path::Path;
use crate::text::words::Word;

const LOSES_WAR: &str = "loses_war";

pub(super) fn find(clash: &Clash) -> Vec<Suspicion> {
    let Some(battles) = clash.plan.max_battles() else { return Vec::new() };
    let mut all = vec![Suspicion {
        subject: "Most wars end undecided".into(),
        key: length_key(),
        test: Test::Undecided,
    }];
    if battles > 1 {
        let key = carry_over_key(clash);
        all.extend(Side::BOTH.map(|side| Suspicion {
            subject: format!("The {side} cannot come back"),
            key: key.clone(),
            test: Test::Comeback(side),
        }));
        all.push(Suspicion { subject: "Wars snowball".into(), key, test: Test::Snowball });
    }
    // A rule of the user's own may have taken the key by which an event ends a war.
    if !clash.modifier_keys.iter().chain(&clash.unit_kinds).any(|key| **key == *LOSES_WAR) {
        all.extend(clash.plan.events().iter().map(|event| unused_event(event, battles)));
    }
    all
}

fn length_key() -> Path {
    Path::of(&["war", "max_battles"])
}

/// The first key to turn to for less of one battle in the next.
fn carry_over_key(clash: &Clash) -> Path {
    use Meaning::{LastTier, LostLast, Wins, WonLast};
    let plan = &clash.plan;
    let momentum = plan.modifiers().find_map(|(_, modifier)| {
        let per = modifier.trigger.per.as_ref().map(|(asked, _)| asked);
        let mut facts = modifier.trigger.conditions.asked().chain(per);
        let looks_back =
            facts.any(|it| matches!(it.fact.meaning, Wins | WonLast | LostLast | LastTier));
        let key = &modifier.title.key;
        (looks_back && clash.modifier_keys.contains(key))
            .then(|| Path::of(&["rules", "modifiers", key, "dice"]))
    });
    let of_tier = |tier: Tier, key| Path::of(&["rules", "tiers", tier.word(), key]);
    let penalty = Tier::ALL.iter().find_map(|&tier| match plan.rules.tier(tier).wound_dice {
        0 => (plan.troops_kept[tier as usize][0] != 0).then(|| of_tier(tier, "troop_loss")),
        _ => Some(of_tier(tier, "wound_dice")),
    });
    momentum.or(penalty).unwrap_or_else(|| of_tier(Tier::Light, "rally_ob"))
}

fn unused_event(event: &Event, battles: u32) -> Suspicion {
    let (path, longer) = (event.path(), MAX_BATTLES.min(i64::from(battles) + 1));
    let set = |path, value| Edit { path, value: Some(value) };
    let lengthen = set(length_key(), Value::Whole(longer));
    let both_lose =
        ["own", "enemy"].map(|whose| set(path.join(whose).join(LOSES_WAR), Value::Flag(true)));
    Suspicion {
        subject: format!("The event \"{}\"", event.title.label()),
        test: Test::Happens {
            fatal: both_lose.into_iter().chain([lengthen.clone()]).collect(),
            absent: vec![Edit { path: path.clone(), value: None }, lengthen],
            battles: longer as u32 - 1,
        },
        key: path,
    }
}
