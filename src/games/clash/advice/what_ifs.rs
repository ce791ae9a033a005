//! What each army could gain or lose before a clash.

use super::troops::{NOMINAL_TROOPS, numbers_rule, set_troops};
use crate::games::clash::Clash;
use crate::games::clash::rules::general::Skill;
use crate::games::clash::rules::help::HelpKind;
use crate::games::clash::rules::keys::Breach;
use crate::games::clash::rules::modifier::REPUTATION;
use crate::games::clash::rules::numbers::Numbers;
use crate::games::clash::rules::situation::UNFORTIFIED;
use crate::games::clash::rules::units::DRAGONS;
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
        change.shift = change.shift.for_worth(worth(&row));
        // Nobody can come by a homeland or a name in an evening.
        change.is_within_reach = ![REPUTATION, "home_territory"].contains(&&**key);
        change.priced_by(row.key("dice").same_as.clone().unwrap_or_else(|| row.path().join("dice")))
    };
    rules.table("modifiers").entries().map(toggle).collect()
}

fn one_offs(side: Side, army: &View) -> Vec<WhatIf> {
    let without = |(key, row): (&Name, View)| {
        let label = row.optional::<Name>("label").unwrap_or_else(|| key.clone());
        let change = WhatIf::either(side, true, &label, Edit { path: row.path(), value: None });
        WhatIf { shift: change.shift.for_worth(worth(&row)), ..change }
            .priced_by(row.path().join("dice"))
            .within_reach()
    };
    army.table("modifiers").entries().map(without).collect()
}

/// What a modifier adds to the pool and to Steadfastness.
fn worth(row: &View) -> [i32; 2] {
    [row.get("dice"), row.get("steadfastness")]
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
    let situation = &clash.situations[0][side.enemy()];
    let removes_dice = clash.pool_rules.breach == Breach::RemovesDice;
    let can_matter = situation
        .fortification
        .as_ref()
        .is_some_and(|works| works.caps_numbers || removes_dice || clash.asks_about_walls());
    (can_matter || situation.breached).then(|| {
        WhatIf::toggle(side, enemy, "breached", "a breach in the opposing walls")
            .priced_by(Path::of(&["rules", "breach"]))
    })
}

/// The fewest troops that match the enemy's, and that reach each row of the numbers table.
fn numbers(clash: &Clash, side: Side) -> Vec<WhatIf> {
    let (rules, given) = (&clash.pool_rules, |side: Side| clash.situations[0][side].troops);
    let [own, enemies] = [side, side.enemy()].map(|side| given(side).unwrap_or(NOMINAL_TROOPS));
    let modifier = |troops: u32| {
        let (shift, only) = if troops > own { (Shift::Gain, "") } else { (Shift::Loss, "only ") };
        let size = match rules.against(troops, enemies).row(Side::Attacker) {
            None => "level with",
            Some(Numbers::More) => "more than",
            Some(Numbers::Double) => "double",
            Some(Numbers::OverDouble) => "over double",
        };
        let words = format!(
            "with {only}{} troops, {size} the {} that it faces",
            grouped(troops),
            grouped(enemies)
        );
        let mut change = WhatIf::new(side, shift, words, set_troops(side, troops));
        change
            .edits
            .extend(given(side.enemy()).is_none().then(|| set_troops(side.enemy(), enemies)));
        WhatIf { rule: numbers_rule(clash, side, troops.max(own), enemies), ..change }
    };
    let differs = |&troops: &u32| rules.against(troops, enemies) != rules.against(own, enemies);
    let thresholds = rules.thresholds(enemies).into_iter();
    thresholds.filter(|&troops| troops >= enemies).filter(differs).map(modifier).collect()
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
