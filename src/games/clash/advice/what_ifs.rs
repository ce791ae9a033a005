//! What each army could gain or lose before a clash.

use super::troops::set_troops;
use crate::dice::Chance;
use crate::games::clash::Clash;
use crate::games::clash::rules::effect::Effect;
use crate::games::clash::rules::event::{Change, Event};
use crate::games::clash::rules::general::Skill;
use crate::games::clash::rules::help::HelpKind;
use crate::games::clash::rules::modifier::REPUTATION;
use crate::games::clash::rules::numbers::Row;
use crate::games::clash::rules::situation::UNFORTIFIED;
use crate::games::clash::rules::units::DRAGONS;
use crate::games::modifier::Affects;
use crate::games::{Edit, Shift, WhatIf};
use crate::metric::Side;
use crate::setting::{Value, View};
use crate::text::path::{Name, Path};
use crate::text::words::{Word, grouped, heading};

pub(crate) fn find(clash: &Clash, scenario: &View) -> Vec<WhatIf> {
    let (rules, mut found) = (scenario.table("rules"), Vec::new());
    for side in Side::BOTH {
        let (army, enemy) = (scenario.table(side.word()), scenario.table(side.enemy().word()));
        let general = army.table("general");
        found.extend(declared(side, &army, &rules));
        found.extend(one_offs(side, &army));
        found.extend(clash.plan.events().iter().map(|it| event(side, it)));
        found.push(WhatIf::toggle(side, &general, "open_ended", "open-ended dice on every roll"));
        found
            .extend(artha(side, &general).chain(healing(side, &general)).map(WhatIf::within_reach));
        found.extend(fortifications(side, &army, &rules));
        found.extend(breach(clash, side, &enemy).map(WhatIf::within_reach));
        found.extend(numbers(clash, side));
        found.extend(help(side, &army).into_iter().map(WhatIf::within_reach));
        for (kind, _) in rules.table("units").entries() {
            let unit = if **kind == *DRAGONS {
                "dragon".into()
            } else {
                format!("unit of {}", army.key(kind).label)
            };
            let can_be = |change: &WhatIf| {
                change.shift == Shift::Gain
                    || army.get::<u32>(kind) > army.table("resting").get(kind)
            };
            found.extend(WhatIf::one_each_way(side, &army, kind, &unit).filter(can_be));
        }
        found.extend(
            WhatIf::one_each_way(side, &army, "bonus_dice", "bonus die").map(WhatIf::within_reach),
        );
        let mut counts = vec![(&general, "strategy", "point of Strategy")];
        if army.changes("steadfastness") {
            counts.push((&army, "steadfastness", "point of Steadfastness"));
        } else {
            counts.extend([(&general, "will", "point of Will"), (&general, "wises", "wise")]);
            found.extend(Skill::ALL.iter().map(|&skill| learning(side, &general, skill)));
        }
        for (table, name, thing) in counts {
            found.extend(WhatIf::one_each_way(side, table, name, thing));
        }
    }
    found
}

/// Gives `side` more bonus dice in every battle, those with overrides too.
pub(crate) fn bonus_dice(scenario: &View, side: Side, dice: u32) -> Option<Vec<Edit>> {
    let raise = |army: &View| Edit::raise(army, "bonus_dice", dice.into());
    let (war, mut edits) = (scenario.table("war"), vec![raise(&scenario.table(side.word()))?]);
    for battles in [war.table("from"), war.table("battle")] {
        for (_, overrides) in battles.entries() {
            let army = overrides.table(side.word());
            if army.gives("bonus_dice") {
                edits.push(raise(&army)?);
            }
        }
    }
    Some(edits)
}

/// Each modifier of the rules, switched the other way.
fn declared(side: Side, army: &View, rules: &View) -> Vec<WhatIf> {
    let toggle = |(key, row): (&Name, View)| {
        let table = if **key == *REPUTATION { army.table("general") } else { *army };
        let mut change = WhatIf::toggle(side, &table, key, &table.key(key).label);
        change.shift = change.shift.for_worth(&worth(&row));
        // Nobody can come by a homeland or a name in an evening.
        change.is_within_reach = ![REPUTATION, "home_territory"].contains(&&**key);
        change.priced_by(price(&row))
    };
    rules.table("modifiers").entries().map(toggle).collect()
}

fn one_offs(side: Side, army: &View) -> Vec<WhatIf> {
    let without = |(key, row): (&Name, View)| {
        let label = row.optional::<Name>("label").unwrap_or_else(|| key.clone());
        let change = WhatIf::either(side, true, &label, Edit { path: row.path(), value: None });
        WhatIf { shift: change.shift.for_worth(&worth(&row)), ..change }
            .priced_by(price(&row))
            .within_reach()
    };
    army.table("modifiers").entries().map(without).collect()
}

/// The keys of a modifier's effects, each with the sign of its amount.
fn effects(row: &View) -> impl Iterator<Item = (&'static str, i32)> {
    let saves = ("saves", row.get::<Chance>("saves").can_happen().into());
    Effect::WORDS.iter().map(|&key| (key, row.get::<i32>(key).signum())).chain([saves])
}

/// What each of a modifier's effects is meant to be for the side that has it.
fn worth(row: &View) -> Vec<i32> {
    Affects::of(row).worth(effects(row).map(|(_, amount)| amount))
}

/// The key of a modifier's first effect.
fn price(row: &View) -> Path {
    let key = effects(row).find(|&(_, amount)| amount != 0).map_or("dice", |(key, _)| key);
    row.key(key).same_as.clone().unwrap_or_else(|| row.path().join(key))
}

/// An event that is no longer tried for a side, or is tried for it too.
fn event(side: Side, event: &Event) -> WhatIf {
    let path = event.path();
    let only_for =
        |sides: &str| Edit { path: path.join("for"), value: Some(Value::Text(sides.into())) };
    let edit = match (event.is_for[side], event.is_for[side.enemy()]) {
        (true, true) => only_for(side.enemy().word()),
        (true, false) => Edit { path: path.clone(), value: None },
        (false, _) => only_for("both"),
    };
    let worth = |change: &Change, sign: i32| {
        // A flag may be a boon or a burden.
        let flags = i32::from(!change.flags.is_empty());
        let parts = [
            change.troops.signum() as i32,
            -change.wound_dice,
            -i32::from(change.loses_war),
            flags,
            -flags,
        ];
        parts.into_iter().chain(change.units).map(move |part| part * sign)
    };
    let worth: Vec<_> = worth(event.change(side, side), 1)
        .chain(worth(event.change(side, side.enemy()), -1))
        .collect();
    let thing = format!("the event \"{}\"", event.title.label());
    let change = WhatIf::either(side, event.is_for[side], &thing, edit);
    WhatIf { shift: change.shift.for_worth(&worth), ..change }.priced_by(path)
}

fn artha(side: Side, general: &View) -> impl Iterator<Item = WhatIf> {
    let counts = [
        ("persona", "Persona point"),
        ("fate", "Fate point"),
        ("deeds", "Deeds reroll"),
        ("forks", "FoRK"),
    ];
    let flags = [("doubled", "Strategy doubled by a Deeds point"), ("call_on", "a call-on trait")];
    let counts = counts
        .into_iter()
        .flat_map(move |(name, thing)| WhatIf::one_each_way(side, general, name, thing));
    counts.chain(flags.map(|(name, thing)| WhatIf::toggle(side, general, name, thing)))
}

/// One wound of each kind that the general has, healed.
fn healing(side: Side, general: &View) -> impl Iterator<Item = WhatIf> {
    let wounds: Vec<Name> = general.get("wounds");
    (0..wounds.len()).filter_map(move |healed| {
        let mut left = wounds.clone();
        let words = format!("with a {} wound healed", heading(&left.remove(healed)));
        let edit = Edit::set(general, "wounds", Value::List(left.into()));
        (!wounds[..healed].contains(&wounds[healed]))
            .then(|| WhatIf::new(side, Shift::Gain, words, edit))
    })
}

fn fortifications(side: Side, army: &View, rules: &View) -> Vec<WhatIf> {
    let (held, all): (Name, _) = (army.get("fortification"), rules.table("fortification"));
    let edit = |works: &str| Edit::set(army, "fortification", Value::Text(works.into()));
    let either = |has, works: &Name, edit| {
        WhatIf::either(side, has, &all.key(works).label, edit)
            .priced_by(all.path().join(works.clone()))
    };
    let change = |(works, _): (&Name, View)| match *held == *UNFORTIFIED {
        true => either(false, works, edit(works)),
        false if *works == held => either(true, works, edit(UNFORTIFIED)),
        false => WhatIf::new(
            side,
            Shift::Swap,
            format!("with {} instead", all.key(works).label),
            edit(works),
        ),
    };
    all.entries().map(change).collect()
}

/// A breach is set on the owner of the walls, but it is their enemy's doing and gain.
fn breach(clash: &Clash, side: Side, enemy: &View) -> Option<WhatIf> {
    let is_fortified = clash.plan.situation(1, side.enemy()).fortification.is_some();
    let can_matter = is_fortified && super::lints::can_breach_matter(&clash.plan, side.enemy());
    (can_matter || enemy.get("breached")).then(|| {
        WhatIf::toggle(side, enemy, "breached", "a breach in the opposing walls")
            .priced_by(Path::of(&["rules", "breach"]))
    })
}

/// The fewest troops that match the enemy's, and that reach each row of the numbers table.
fn numbers(clash: &Clash, side: Side) -> Vec<WhatIf> {
    let plan = &clash.plan;
    let [own, enemies] = [side, side.enemy()].map(|side| plan.troops(side));
    let modifier = |troops: u32| {
        let (shift, only) = if troops > own { (Shift::Gain, "") } else { (Shift::Loss, "only ") };
        let size = match plan.rows_with(side, troops)[side] {
            None => "level with",
            Some(Row::More) => "more than",
            Some(Row::Double) => "double",
            Some(Row::OverDouble) => "over double",
        };
        let words = format!(
            "with {only}{} troops, {size} the {} that it faces",
            grouped(troops),
            grouped(enemies)
        );
        let mut change = WhatIf::new(side, shift, words, set_troops(side, troops));
        change.edits.extend(
            plan.situation(1, side)
                .troops
                .given
                .is_none()
                .then(|| set_troops(side.enemy(), enemies)),
        );
        WhatIf { rule: plan.numbers_rule(side, troops.max(own)), ..change }
    };
    let is_new = |&troops: &u32| {
        let rows = plan.rows_with(side, troops);
        rows[side.enemy()].is_none() && rows != plan.rows_with(side, own)
    };
    plan.row_thresholds(side).into_iter().filter(is_new).map(modifier).collect()
}

/// Each helper gone, and each making the other kind of offer.
fn help(side: Side, army: &View) -> Vec<WhatIf> {
    let mut found = Vec::new();
    for (key, entry) in army.table("help").entries() {
        let (thing, price) =
            if entry.gives("ob") { ("linked test", "ob") } else { ("help", "skill") };
        let gone = WhatIf::either(
            side,
            true,
            &format!("the {thing} \"{key}\""),
            Edit { path: entry.path(), value: None },
        );
        found.push(gone.priced_by(entry.path().join(price)));
        // No obstacle is kinder to a linked test than 1, so what loses there loses at any.
        let (offer, ob) = match entry.gives("ob") {
            true => ("helping dice, not a linked test", None),
            false => ("a linked test at Ob 1, not helping dice", Some(Value::Whole(1))),
        };
        if entry.get::<HelpKind>("kind") != HelpKind::Weapon {
            let edit = Edit { path: entry.path().join("ob"), value: ob };
            found.push(WhatIf::new(side, Shift::Swap, format!("with \"{key}\" as {offer}"), edit));
        }
    }
    found
}

fn learning(side: Side, general: &View, skill: Skill) -> WhatIf {
    let known: Vec<Name> = general.get("skills");
    let knows = |word: &str| known.iter().any(|name| **name == *word);
    let after = Skill::WORDS.iter().filter(|&&word| knows(word) != (word == skill.word()));
    let edit = Edit::set(general, "skills", Value::List(after.map(|&word| word.into()).collect()));
    let title: Vec<_> = skill.word().split('_').map(heading).collect();
    let thing = format!("the {} skill", title.join(" "));
    WhatIf::either(side, knows(skill.word()), &thing, edit)
}
