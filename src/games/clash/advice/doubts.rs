//! Keys that are legal but can have no effect.

use crate::games::Doubt;
use crate::games::clash::rules::army::{Fortification, Posture};
use crate::games::clash::rules::help::HelpKind;
use crate::games::clash::rules::pool::Breach;
use crate::metric::{Side, Tier};
use crate::setting::View;
use crate::text::path::Name;
use crate::text::words::Word;

pub(crate) fn find(scenario: &View) -> Vec<Doubt> {
    let (rules, war) = (scenario.table("rules"), scenario.table("war"));
    let mut doubts = Vec::new();
    for side in Side::BOTH {
        let army = scenario.table(side.word());
        doubts.extend(idle_breach(&army, side, &rules, &war));
        doubts.extend(idle_general(&army, &scenario.table(side.enemy().word())));
        for (_, entry) in army.table("help").entries() {
            doubts.extend(idle_help(&entry, war.exists()));
        }
    }
    let Some(max_battles) = war.optional::<u32>("max_battles") else {
        let tiers = rules.table("tiers");
        doubts.extend(Tier::WORDS[..Tier::Mortal as usize].iter().filter_map(|tier| {
            Doubt::if_set(&tiers.table(tier), "wound_dice", "wound dice count only in a [war]")
        }));
        return doubts;
    };
    let battles = war.table("battle");
    let late = battles.entries().filter(|(number, _)| number.parse().ok() > Some(max_battles));
    doubts.extend(late.map(|(number, _)| {
        let problem = battles.problem(number, "the war never reaches this battle");
        Doubt::Unreached(problem.help("override only battles 1 to `war.max_battles`"))
    }));
    doubts
}

fn idle_breach(army: &View, side: Side, rules: &View, war: &View) -> Option<Doubt> {
    let breach_matters = |posture: Posture| match rules.get("breach") {
        Breach::LiftsCap => posture.fortification.has_walls(),
        Breach::RemovesDice => posture.fortification != Fortification::None,
    };
    let matters = breach_matters(Posture::read(army, None))
        || war.table("battle").entries().any(|(_, overrides)| {
            breach_matters(Posture::read(army, Some(&overrides.table(side.word()))))
        });
    Doubt::if_set(army, "breached", "this side has no walls to breach").filter(|_| !matters)
}

fn idle_general(army: &View, enemy: &View) -> Vec<Doubt> {
    let general = army.table("general");
    let mut doubts = Vec::new();
    if army.changes("steadfastness") {
        let because = "`steadfastness` replaces the sum that it adds to";
        doubts.extend(["skills", "wises"].map(|key| Doubt::if_set(&general, key, because)));
    }
    if [army, enemy].iter().all(|side| side.get::<Vec<Name>>("npcs").is_empty()) {
        doubts.push(Doubt::if_set(&general, "spare", "neither side has NPCs"));
    }
    doubts.into_iter().flatten().collect()
}

fn idle_help(entry: &View, in_war: bool) -> Vec<Doubt> {
    const VERSUS: [&str; 3] = ["defence", "foe", "foe_defence"];
    const FIGHT: [&str; 3] = ["fight", "fight_chance", "fight_outcome"];
    let mut doubts = Vec::new();
    let mut idle = |keys: &[&str], because| {
        doubts.extend(keys.iter().filter_map(|key| Doubt::if_set(entry, key, because)));
    };
    if entry.optional("kind") != Some(HelpKind::Weapon) {
        idle(&[VERSUS, FIGHT].concat(), "only weapon help fights");
        if !in_war {
            idle(&["npc"], "who gives help matters only in a [war]");
        }
    } else if !entry.changes("fight") {
        idle(&FIGHT, "there is no `fight`");
    } else if !in_war {
        idle(&VERSUS, "the Fight! takes the place of Bloody Versus");
    }
    doubts
}
