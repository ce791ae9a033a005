//! What is legal in a clash, but has no effect or is likely a mistake.

use super::idle_rules::{self, ONLY_IN_A_WAR};
use crate::games::Lint;
use crate::games::clash::Clash;
use crate::games::clash::rules::facts::Meaning;
use crate::games::clash::rules::help::{Help, HelpKind};
use crate::games::clash::rules::keys::Breach;
use crate::games::clash::rules::muster::Reckoning;
use crate::games::clash::rules::plan::Plan;
use crate::games::clash::rules::situation::BREACHED;
use crate::games::logic::Bounds;
use crate::metric::{Side, Tier};
use crate::setting::View;
use crate::text::words::{Word, heading};

pub(crate) fn find(clash: &Clash, scenario: &View) -> Vec<Lint> {
    let (rules, war, plan) = (scenario.table("rules"), scenario.table("war"), &clash.plan);
    let states: Vec<_> = plan.bounds().collect();
    let battles: Vec<_> = states.iter().map(|state| Reckoning::new(Bounds, plan, state)).collect();
    let mut lints = super::own_rules::find(clash, scenario, &battles);
    for side in Side::BOTH {
        let army = scenario.table(side.word());
        let idle_breach = Lint::if_set(&army, "breached", "this side has no walls to breach");
        lints.extend(idle_breach.filter(|_| !can_breach_matter(plan, side)));
        lints.extend(idle_generals(clash, side, &army));
        for ((_, entry), help) in army.table("help").entries().zip(&plan.armies[side].help) {
            lints.extend(idle_help(&entry, war.exists()));
            lints.extend(fighter_who_is_an_npc(&entry, help));
        }
    }
    lints.extend(idle_rules::find(clash, &rules, &battles));
    lints.extend(hidden_tiers(plan, &battles, &rules.table("tiers")));
    for battles in [war.table("from"), war.table("battle")] {
        let late = battles.entries().filter(|(number, _)| number.parse().ok() > plan.max_battles());
        lints.extend(late.map(|(number, _)| {
            let problem = battles.problem(number, "no effect: the war never reaches this battle");
            Lint::NoEffect(problem.help("raise `war.max_battles` for it to count"))
        }));
    }
    lints
}

/// Whether a breach of a side's walls could change anything.
pub(super) fn can_breach_matter(plan: &Plan, side: Side) -> bool {
    let mut works =
        plan.forces.stages.iter().filter_map(|stage| stage[side].fortification.as_ref());
    plan.facts_read().any(|(_, fact)| matches!(fact, Meaning::Fortified | Meaning::Flag(BREACHED)))
        || works.any(|works| works.caps_numbers || plan.forces.breach == Breach::RemovesDice)
}

fn idle_generals(clash: &Clash, side: Side, army: &View) -> Vec<Lint> {
    let (armies, mut lints) = (&clash.plan.armies, Vec::new());
    for (key, general) in ["general", "successor"].into_iter().zip(&armies[side].generals) {
        let sheet = army.table(key);
        let mut idle = |is_idle: bool, keys: &[&str], because| {
            lints.extend(
                keys.iter()
                    .filter(|_| is_idle)
                    .filter_map(|key| Lint::if_set(&sheet, key, because)),
            );
        };
        idle(
            army.changes("steadfastness"),
            &["skills", "wises"],
            "`steadfastness` replaces the sum that it adds to",
        );
        idle(armies.0.iter().all(|army| army.npcs == 0), &["spare"], "neither side has NPCs");
        idle(!general.artha.any(), &["spends"], "this general holds no Fate point or reroll");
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
        lints.extend(because.and_then(|because| Lint::if_set(army, "successor", because)));
    }
    lints
}

fn fighter_who_is_an_npc(entry: &View, help: &Help) -> Option<Lint> {
    let Help::Fighter(fighter) = help else { return None };
    let problem = entry
        .problem("kind", "this fighter has an NPC's name, and so both a bout and a Die of Fate");
    fighter.npc.map(|_| {
        Lint::LikelyMistake(
            problem.help("each has its own odds; for the bout alone, take the name out of `npcs`"),
        )
    })
}

/// Tiers that no damage gives, since a worse one starts no later.
fn hidden_tiers(plan: &Plan, battles: &[Reckoning<Bounds>], tiers: &View) -> Vec<Lint> {
    let spans = battles.iter().flat_map(|battle| Side::BOTH.map(|side| battle.steadfastness(side)));
    let ends = spans.flat_map(|span| [span.least, span.most]);
    let tracks: Vec<_> = ends.map(|steadfastness| plan.forces.track.at(steadfastness)).collect();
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
        Some(Lint::LikelyMistake(
            tiers.table(set.word()).problem("at", cause).help("give the tiers rising tolerances"),
        ))
    };
    Tier::ALL.iter().filter_map(hidden).collect()
}

fn idle_help(entry: &View, in_war: bool) -> Vec<Lint> {
    const VERSUS: [&str; 3] = ["defence", "foe", "foe_defence"];
    const FIGHT: [&str; 3] = ["fight", "fight_chance", "fight_outcome"];
    let mut lints = Vec::new();
    let mut idle = |keys: &[&str], because| {
        lints.extend(keys.iter().filter_map(|key| Lint::if_set(entry, key, because)));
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
    lints
}
