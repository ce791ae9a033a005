//! What is legal in a clash, but has no effect or is likely a slip.

use super::idle_rules::{self, ONLY_IN_A_WAR};
use crate::games::Doubt;
use crate::games::clash::Clash;
use crate::games::clash::rules::help::{Help, HelpKind};
use crate::games::clash::rules::keys::Breach;
use crate::games::clash::rules::modifier::REPUTATION;
use crate::games::clash::rules::plan::Round;
use crate::metric::{Side, Tier};
use crate::setting::View;
use crate::text::words::{Word, heading};

pub(crate) fn find(clash: &Clash, scenario: &View) -> Vec<Doubt> {
    let (rules, war) = (scenario.table("rules"), scenario.table("war"));
    let mut doubts = Vec::new();
    for side in Side::BOTH {
        let army = scenario.table(side.word());
        doubts.extend(idle_breach(clash, side, &army));
        doubts.extend(idle_modifiers(clash, side, &army));
        doubts.extend(idle_generals(clash, side, &army));
        for ((_, entry), help) in army.table("help").entries().zip(&clash.plan.armies[side].help) {
            doubts.extend(idle_help(&entry, war.exists()));
            doubts.extend(fighter_who_is_an_npc(&entry, help));
        }
    }
    doubts.extend(idle_rules::find(clash, &rules));
    doubts.extend(hidden_tiers(clash, &rules.table("tiers")));
    for battles in [war.table("from"), war.table("battle")] {
        let late =
            battles.entries().filter(|(number, _)| number.parse().ok() > clash.plan.max_battles());
        doubts.extend(late.map(|(number, _)| {
            let problem = battles.problem(number, "the war never reaches this battle");
            Doubt::Unreached(problem.help("override only battles 1 to `war.max_battles`"))
        }));
    }
    doubts
}

fn idle_breach(clash: &Clash, side: Side, army: &View) -> Option<Doubt> {
    let mut works =
        clash.situations.iter().filter_map(|situations| situations[side].fortification.as_ref());
    let matters = clash.asks_about_walls()
        || works.any(|works| works.caps_numbers || clash.pool_rules.breach == Breach::RemovesDice);
    Doubt::if_set(army, "breached", "this side has no walls to breach").filter(|_| !matters)
}

/// Modifiers that a side is given, and whose conditions never hold.
fn idle_modifiers(clash: &Clash, side: Side, army: &View) -> Vec<Doubt> {
    let (first, one_offs) =
        (clash.muster(clash.plan.first_setting(), side), army.table("modifiers"));
    let idle = first.modifiers(Round::First).filter_map(|modifier| {
        let (key, because) = (&*modifier.key, format!("it {}", first.unmet(modifier)?.in_words()));
        let counts = |setting| {
            clash.muster(setting, side).counting(Round::First).any(|other| *other.key == *key)
        };
        match () {
            () if clash.plan.settings().any(counts) => None,
            () if one_offs.gives(key) => Doubt::if_set(&one_offs, key, &because),
            () if key == REPUTATION => Doubt::if_set(&army.table("general"), key, &because),
            () => army.declares(key).then(|| Doubt::if_set(army, key, &because))?,
        }
    });
    idle.collect()
}

fn idle_generals(clash: &Clash, side: Side, army: &View) -> Vec<Doubt> {
    let (armies, mut doubts) = (&clash.plan.armies, Vec::new());
    for (key, general) in ["general", "successor"].into_iter().zip(&armies[side].generals) {
        let sheet = army.table(key);
        let mut idle = |is_idle: bool, keys: &[&str], because| {
            doubts.extend(
                keys.iter()
                    .filter(|_| is_idle)
                    .filter_map(|key| Doubt::if_set(&sheet, key, because)),
            );
        };
        idle(
            army.changes("steadfastness"),
            &["skills", "wises"],
            "`steadfastness` replaces the sum that it adds to",
        );
        idle(armies.0.iter().all(|army| army.npcs == 0), &["spare"], "neither side has NPCs");
        idle(general.untrained, &["forks"], "a general with no Strategy cannot FoRK");
        idle(
            general.die.open_ended,
            &["fate"],
            "`open_ended` gives for free what a Fate point buys",
        );
        idle(
            key == "successor",
            &["persona", "doubled"],
            "this is spent on the very first roll, which a successor never makes",
        );
    }
    if let [general, _] = &armies[side].generals[..] {
        let because = match general.npc {
            None => Some("the general cannot be lost, since their `name` is not among the `npcs`"),
            Some(_) => clash.plan.war.is_none().then_some(ONLY_IN_A_WAR),
        };
        doubts.extend(because.and_then(|because| Doubt::if_set(army, "successor", because)));
    }
    doubts
}

fn fighter_who_is_an_npc(entry: &View, help: &Help) -> Option<Doubt> {
    let Help::Fighter(fighter) = help else { return None };
    let problem = entry
        .problem("kind", "this fighter has an NPC's name, and so both a bout and a Die of Fate");
    fighter.npc.map(|_| {
        Doubt::Slip(
            problem.help("each has its own odds; for the bout alone, take the name out of `npcs`"),
        )
    })
}

/// Tiers that no damage gives, since a worse one starts no later.
fn hidden_tiers(clash: &Clash, tiers: &View) -> Vec<Doubt> {
    let tracks: Vec<_> = clash
        .plan
        .settings()
        .flat_map(|setting| &clash.plan.strengths(setting).0)
        .map(|strength| &strength.track)
        .collect();
    let hidden = |&tier: &Tier| {
        let worse = tracks.iter().find_map(|track| track.hidden_by(tier))?;
        let whose = if tracks.iter().all(|track| track.hidden_by(tier).is_some()) {
            ""
        } else {
            " at some Steadfastness in play"
        };
        let set = if tiers.table(tier.word()).gives("at") { tier } else { worse };
        let cause = format!(
            "a {} defeat can never be reached{whose}: {} starts no later",
            heading(tier.word()),
            heading(worse.word())
        );
        Some(Doubt::Slip(
            tiers.table(set.word()).problem("at", cause).help("give the tiers rising tolerances"),
        ))
    };
    Tier::ALL.iter().filter_map(hidden).collect()
}

fn idle_help(entry: &View, in_war: bool) -> Vec<Doubt> {
    const VERSUS: [&str; 3] = ["defence", "foe", "foe_defence"];
    const FIGHT: [&str; 3] = ["fight", "fight_chance", "fight_outcome"];
    let mut doubts = Vec::new();
    let mut idle = |keys: &[&str], because| {
        doubts.extend(keys.iter().filter_map(|key| Doubt::if_set(entry, key, because)));
    };
    if !entry.gives("ob") {
        idle(&["bonus_dice"], "only a linked test is rolled");
    }
    if entry.optional("kind") != Some(HelpKind::Weapon) {
        idle(&[VERSUS, FIGHT].concat(), "only weapon help fights");
        if !in_war {
            idle(&["npc"], ONLY_IN_A_WAR);
        }
    } else if !entry.changes("fight") {
        idle(&FIGHT, "there is no `fight`");
    } else if !in_war {
        idle(&VERSUS, "the Fight! takes the place of Bloody Versus");
    }
    doubts
}
