//! Every key of a Clash of Kings scenario, with its default and its limits.

use std::sync::LazyLock;

use super::army::{Fortification, Skill, Wises};
use super::defeat::{Damage, DragonWound, FateAppliesTo, Spare};
use super::help::{FightOutcome, HelpKind};
use super::pool::Breach;
use crate::dice::Ability;
use crate::games::{Tie, caption, scenario_keys};
use crate::setting::{Key, Kind, Role, Value};
use crate::text::words::Word;

pub(crate) const MAX_TROOPS: u32 = 1_000_000_000;
const MAX_WAR_BATTLES: i64 = 100;

pub(crate) static SCENARIO: LazyLock<Key> = LazyLock::new(|| {
    scenario_keys(vec![
        Key::table("attacker", "attacker", army()),
        Key::table("defender", "defender", army()),
        Key::table("rules", "rules", rules()),
        Key::table("war", "war", war()),
    ])
});

fn army() -> Vec<Key> {
    let mut keys = vec![caption().help("What reports call this army.")];
    keys.extend(posture());
    keys.extend([
        Key::whole("dragons", "dragons", 0, 16)
            .default(Value::Whole(0))
            .help("Each adds a grey, open-ended die, and is wounded on a 1."),
        Key::new("npcs", "named NPCs", Kind::Names)
            .default(Value::Whole(0))
            .help("Those who roll the Die of Fate, in the order in which they are spared."),
        Key::whole("steadfastness", "Steadfastness", 1, 40)
            .help("Replaces the sum worked out from the general."),
        Key::table("general", "general", general()),
        Key::entries("help", "help", help()),
    ]);
    keys
}

/// The keys that a war may override for one battle.
fn posture() -> Vec<Key> {
    vec![
        Key::whole("troops", "troops", 1, MAX_TROOPS.into())
            .help("Give it for both sides, or for neither if they are equal."),
        Key::word("fortification", "fortification", Fortification::None)
            .help("The works that this side holds."),
        Key::flag("breached", "walls breached").help("This side's fortification is breached."),
        Key::flag("right_terrain", "right troops for the terrain").help("Adds dice."),
        Key::flag("right_weather", "right troops for the weather").help("Adds dice."),
        Key::flag("home_territory", "home territory").help("Adds dice."),
        Key::flag("choice_of_field", "choice of field").help("Adds dice to the first roll."),
        Key::bonus("bonus_dice", "bonus dice", 0).help("Persona points or a GM's ruling."),
    ]
}

fn general() -> Vec<Key> {
    vec![
        caption().help("What the narrated roll calls the general."),
        Key::new("strategy", "Strategy", Kind::Ability)
            .required()
            .help("The base of the pool and of the rally. Its shade is the whole pool's."),
        Key::new("will", "Will", Kind::Ability).required().help("Counts toward Steadfastness."),
        Key::flag("reputation", "reputation in battle").help("Adds dice."),
        Key::flag("open_ended", "Fate point").help("The pool's sixes explode."),
        Key::new("skills", "general's skills", Kind::Words(Skill::WORDS))
            .default(Value::List([].into()))
            .help("Each adds 1 to Steadfastness."),
        Key::rule("wises", "appropriate wises", 0).help("Each adds 1 to Steadfastness."),
        Key::word("spare", "choice of whom to spare", Spare::Enemy)
            .help("Whose NPCs this general spares after dealing a Mortal defeat."),
    ]
}

fn help() -> Vec<Key> {
    let most_dice = Ability::MAX_EXPONENT.into();
    vec![
        Key::new("kind", "kind", Kind::Word(HelpKind::WORDS))
            .required()
            .help("The skill used. Weapon help is a fighter, who must survive a bout."),
        Key::new("skill", "skill", Kind::Ability)
            .required()
            .help("Helping dice: +1D up to exponent 4, +2D from 5."),
        Key::whole("ob", "obstacle", 1, 20).help("Makes it a linked test. Not for weapon help."),
        Key::new("npc", "giver", Kind::Text)
            .help("The NPC with whom this help is lost in a war. Not for weapon help."),
        Key::whole("defence", "defence dice", 0, most_dice)
            .help("Dice that the fighter keeps back. By default half, rounded down."),
        Key::new("foe", "foe's skill", Kind::Ability)
            .default(Value::Ability(Ability::black(4)))
            .help("The fighter's opponent in Bloody Versus."),
        Key::whole("foe_defence", "foe's defence dice", 0, most_dice)
            .help("Dice that the foe keeps back. By default half, rounded down."),
        Key::new("fight", "Fight! opponent", Kind::Text)
            .help("The enemy NPC whom the fighter faces in a Fight! instead."),
        Key::new("fight_chance", "chance to win the Fight!", Kind::Chance)
            .help("Required with `fight`."),
        Key::word("fight_outcome", "fate of the beaten NPC", FightOutcome::Dead)
            .help("What a won Fight! does to the opponent."),
    ]
}

fn rules() -> Vec<Key> {
    let readings = [
        Key::word("damage", "reading of damage", Damage::Successes)
            .help("The winner's successes, or their margin over the loser's."),
        Key::word("tie", "rule for ties", Tie::Defender).help("Who wins on equal successes."),
        Key::word("breach", "effect of a breach", Breach::LiftsCap)
            .help("A breach lifts the cap on numbers, or takes the fortification's dice too."),
        Key::word("dragon_wound", "dragon wounds", DragonWound::FirstRoll)
            .help("A 1 wounds on the first face only, or on the dice that sixes add as well."),
        Key::word("wises", "counting of wises", Wises::Each)
            .help("Each wise adds to Steadfastness, or at most one."),
        Key::new("field_to_victor", "field to the victor", Kind::Flag)
            .default(Value::Flag(true))
            .help("In a refight, the last roll's winner alone has Choice of Field."),
        Key::word("fate_applies_to", "reach of the fate modifier", FateAppliesTo::Loser)
            .help("Whose NPCs add the tier's modifier to the Die of Fate."),
    ];
    let numbers = [
        Key::bonus("damage_bonus", "damage bonus", 0).help("Added to all damage."),
        Key::rule("refights", "refights", 1)
            .help("How often each side may begin again after a Superficial defeat."),
        Key::rule("fate_dies_on", "deadly face of the Die of Fate", 1)
            .help("An NPC dies if face plus modifier is this or less."),
        Key::table("numbers", "numbers", numbers()),
        Key::table("fortification", "fortifications", fortifications()),
        Key::table("dice", "other dice", circumstances()),
        Key::table("tiers", "tiers", tiers()),
    ];
    readings.map(|key| key.role(Role::Reading)).into_iter().chain(numbers).collect()
}

fn numbers() -> Vec<Key> {
    vec![
        Key::rule("more", "dice for more troops", 1).help("More than the enemy, under double."),
        Key::rule("double", "dice for double troops", 2).help("Double the enemy's troops."),
        Key::rule("over_double", "dice for over double troops", 3).help("More than double."),
        Key::new("over_double_above", "ratio above double", Kind::Number { min: 2.0, max: 20.0 })
            .default(Value::Number(2.0))
            .role(Role::Reading)
            .help("The ratio of troops above which \"more than double\" starts."),
        Key::rule("behind_walls", "cap on numbers against walls", 1)
            .help("The most that numbers give against an unbreached castle, fortress or city."),
    ]
}

fn fortifications() -> Vec<Key> {
    [
        ("hedged_manor", "dice for a hedged manor", 1),
        ("entrenched", "dice for entrenchment", 2),
        ("fortified_hill", "dice for a fortified hill", 2),
        ("wooden_fort", "dice for a wooden fort", 2),
        ("castle", "dice for a castle", 3),
        ("fortress", "dice for a fortress", 4),
        ("walled_city", "dice for a walled city", 4),
    ]
    .map(|(name, label, dice)| {
        Key::rule(name, label, dice).help("Dice for the side that holds it.")
    })
    .into()
}

fn circumstances() -> Vec<Key> {
    [
        ("right_terrain", "dice for terrain", 1),
        ("right_weather", "dice for weather", 1),
        ("home_territory", "dice for home territory", 2),
        ("choice_of_field", "dice for choice of field", 2),
        ("reputation", "dice for reputation", 1),
    ]
    .map(|(name, label, dice)| Key::rule(name, label, dice).help("Dice for the side that has it."))
    .into()
}

fn tiers() -> Vec<Key> {
    macro_rules! fate {
        ($title:literal, $fate:literal) => {
            Key::bonus("fate", concat!("fate modifier at ", $title), $fate)
                .help("Added to the Die of Fate.")
        };
    }
    macro_rules! tier {
        ($name:literal, $title:literal, rally_ob: $ob:literal, fate: $fate:literal) => {
            Key::table(
                $name,
                $title,
                vec![
                    Key::rule("rally_ob", concat!("rally obstacle at ", $title), $ob)
                        .help("The successes that the general needs to rally."),
                    fate!($title, $fate),
                    Key::rule("wound_dice", concat!("wound dice at ", $title), 0)
                        .help("Dice off the loser's later pools in a war."),
                ],
            )
        };
    }
    vec![
        tier!("superficial", "Superficial", rally_ob: 1, fate: 1),
        tier!("light", "Light", rally_ob: 1, fate: 0),
        tier!("midi", "Midi", rally_ob: 2, fate: 0),
        tier!("severe", "Severe", rally_ob: 3, fate: -1),
        tier!("traumatic", "Traumatic", rally_ob: 4, fate: 0),
        Key::table("mortal", "Mortal", vec![fate!("Mortal", 0)]),
    ]
}

fn war() -> Vec<Key> {
    let overrides = || posture().into_iter().map(|key| Key { default: None, ..key }).collect();
    let sides = ["attacker", "defender"].map(|side| Key::table(side, side, overrides()));
    let entry = Box::new(Key::table("N", "", sides.into()));
    vec![
        Key::whole("max_battles", "most battles in the war", 1, MAX_WAR_BATTLES)
            .required()
            .help("The war is undecided if neither army is scattered by then."),
        Key::new("battle", "battles", Kind::Numbered { max: MAX_WAR_BATTLES, entry })
            .help("Overrides for one battle alone."),
    ]
}
