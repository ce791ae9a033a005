//! What each army could gain or lose before a clash.

use super::troops::{NOMINAL_TROOPS, set_troops};
use crate::games::clash::rules::army::{Fortification, Posture, Skill};
use crate::games::clash::rules::pool::{Breach, Circumstance, Numbers, PoolRules};
use crate::games::{Edit, Modifier, Shift};
use crate::metric::Side;
use crate::setting::{Value, View};
use crate::text::path::{Name, Path};
use crate::text::words::{Word, heading};

pub(crate) fn find(scenario: &View) -> Vec<Modifier> {
    let rules = scenario.table("rules");
    let mut modifiers = Vec::new();
    for side in Side::BOTH {
        let (army, enemy) = (scenario.table(side.word()), scenario.table(side.enemy().word()));
        let general = army.table("general");
        let flags = [
            (&army, "right_terrain", "the right troops for the terrain"),
            (&army, "right_weather", "the right troops for the weather"),
            (&army, "home_territory", "home territory"),
            (&army, "choice_of_field", "choice of field"),
            (&general, "reputation", "a reputation in battle"),
        ];
        modifiers.extend(flags.map(|(table, name, thing)| {
            Modifier::toggle(side, table, name, thing).priced_by(Path::of(&["rules", "dice", name]))
        }));
        modifiers.push(Modifier::toggle(side, &general, "open_ended", "open-ended dice"));
        modifiers.extend(fortifications(side, &army));
        modifiers.extend(breach(side, &enemy, &rules));
        modifiers.extend(numbers(side, &army, &enemy, &PoolRules::read(&rules)));
        modifiers.extend(help(side, &army));
        let mut counts = vec![
            (&army, "dragons", "dragon"),
            (&army, "bonus_dice", "bonus die"),
            (&general, "strategy", "point of Strategy"),
        ];
        if army.changes("steadfastness") {
            counts.push((&army, "steadfastness", "point of Steadfastness"));
        } else {
            counts.extend([(&general, "will", "point of Will"), (&general, "wises", "wise")]);
            modifiers.extend(Skill::ALL.iter().map(|&skill| learning(side, &general, skill)));
        }
        for (table, name, thing) in counts {
            modifiers.extend(Modifier::one_each_way(side, table, name, thing));
        }
    }
    modifiers
}

/// Gives `side` more bonus dice in every battle, those with overrides too.
pub(crate) fn bonus_dice(scenario: &View, side: Side, dice: u32) -> Option<Vec<Edit>> {
    let raise = |army: &View| Edit::raise(army, "bonus_dice", dice.into());
    let mut edits = vec![raise(&scenario.table(side.word()))?];
    for (_, overrides) in scenario.table("war").table("battle").entries() {
        let army = overrides.table(side.word());
        if army.changes("bonus_dice") {
            edits.push(raise(&army)?);
        }
    }
    Some(edits)
}

fn fortifications(side: Side, army: &View) -> impl Iterator<Item = Modifier> {
    let held: Fortification = army.get("fortification");
    let price = |works: Fortification| Path::of(&["rules", "fortification", works.word()]);
    Fortification::ALL.iter().filter(move |&&works| works != held).map(move |&works| {
        let edit = Edit::set(army, "fortification", Value::Text(works.word().into()));
        match (held, works) {
            (Fortification::None, _) => {
                Modifier::either(side, false, &in_words(works), edit).priced_by(price(works))
            }
            (_, Fortification::None) => {
                Modifier::either(side, true, &in_words(held), edit).priced_by(price(held))
            }
            _ => {
                Modifier::new(side, Shift::Swap, format!("with {} instead", in_words(works)), edit)
            }
        }
    })
}

fn in_words(works: Fortification) -> String {
    match works {
        Fortification::Entrenched => "entrenchments".into(),
        _ => format!("a {}", works.word().replace('_', " ")),
    }
}

/// A breach is set on the owner of the walls, but it is their enemy's doing and gain.
fn breach(side: Side, enemy: &View, rules: &View) -> Option<Modifier> {
    let works: Fortification = enemy.get("fortification");
    let can_matter = works.has_walls()
        || (works != Fortification::None && rules.get::<Breach>("breach") == Breach::RemovesDice);
    (can_matter || enemy.get("breached")).then(|| {
        Modifier::toggle(side, enemy, "breached", "a breach in the enemy's walls")
            .priced_by(rules.path().join("breach"))
    })
}

/// The fewest troops that match the enemy's, and that reach each row of the numbers table.
fn numbers(side: Side, army: &View, enemy: &View, rules: &PoolRules) -> Vec<Modifier> {
    let (posture, opposed) = (Posture::read(army, None), Posture::read(enemy, None));
    let [own, enemies] = [posture, opposed].map(|side| side.troops.unwrap_or(NOMINAL_TROOPS));
    let modifier = |troops: u32| {
        let (shift, only) = if troops > own { (Shift::Gain, "") } else { (Shift::Loss, "only ") };
        let size = match rules.numbers(troops, enemies) {
            None => "as many troops as the enemy",
            Some(Numbers::More) => "more troops than the enemy",
            Some(Numbers::Double) => "double the enemy's troops",
            Some(Numbers::OverDouble) => "over double the enemy's troops",
        };
        let mut edits = vec![set_troops(side, troops)];
        edits.extend(opposed.troops.is_none().then(|| set_troops(side.enemy(), enemies)));
        let larger = Posture { troops: Some(troops.max(own)), ..posture };
        let rule = numbers_rule(rules, &larger, &Posture { troops: Some(enemies), ..opposed });
        Modifier {
            side,
            words: format!("with {only}{size}"),
            shift,
            edits,
            rule,
            is_one_of_many: false,
        }
    };
    let differs = |&troops: &u32| rules.rows(troops, enemies) != rules.rows(own, enemies);
    let thresholds = rules.thresholds(enemies).into_iter();
    thresholds.filter(|&troops| troops >= enemies).filter(differs).map(modifier).collect()
}

/// The key that sets the dice which `own` gets for its numbers, if it has the larger army.
pub(crate) fn numbers_rule(rules: &PoolRules, own: &Posture, enemy: &Posture) -> Option<Path> {
    let name = rules.modifiers(false, own, enemy).find_map(|bonus| match bonus.circumstance {
        Circumstance::Numbers(_) if bonus.dice < bonus.worth => Some("behind_walls"),
        Circumstance::Numbers(Numbers::More) => Some("more"),
        Circumstance::Numbers(Numbers::Double) => Some("double"),
        Circumstance::Numbers(Numbers::OverDouble) => Some("over_double"),
        _ => None,
    })?;
    Some(Path::of(&["rules", "numbers", name]))
}

fn help(side: Side, army: &View) -> Vec<Modifier> {
    let without = |(key, entry): (&Name, View)| {
        let (thing, price) =
            if entry.changes("ob") { ("linked test", "ob") } else { ("help", "skill") };
        let edit = Edit { path: entry.path(), value: None };
        Modifier::either(side, true, &format!("the {thing} \"{key}\""), edit)
            .priced_by(entry.path().join(price))
    };
    army.table("help").entries().map(without).collect()
}

fn learning(side: Side, general: &View, skill: Skill) -> Modifier {
    let known: Vec<Name> = general.get("skills");
    let knows = |word: &str| known.iter().any(|name| **name == *word);
    let after = Skill::WORDS.iter().filter(|&&word| knows(word) != (word == skill.word()));
    let edit = Edit::set(general, "skills", Value::List(after.map(|&word| word.into()).collect()));
    let title: Vec<_> = skill.word().split('_').map(heading).collect();
    let thing = format!("the {} skill", title.join(" "));
    Modifier::either(side, knows(skill.word()), &thing, edit)
}
