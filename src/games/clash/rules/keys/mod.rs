//! Every key of a Clash of Kings scenario, with its default and its limits.

mod rules;
mod war;

use std::sync::LazyLock;

use super::artha::Habit;
use super::defeat::Spare;
use super::general::Skill;
use super::help::{FightOutcome, HelpKind};
use super::units::MAX_UNITS;
use crate::dice::Ability;
use crate::games::{caption, modifier_keys, scenario_keys};
use crate::metric::{Side, Tier};
use crate::setting::{Extension, Key, Kind, Value};
use crate::text::words::{Word, words};
pub(crate) use war::MAX_BATTLES;

pub(crate) const MAX_TROOPS: u32 = 1_000_000_000;
pub(crate) const MAX_WOUND_DICE: i32 = 100;
/// The words of facts and of `fortification` that are no row of any table.
const RESERVED: &[&str] = &["fortified", "outnumbered", "none"];

/// The built-in modifiers: key, label, short label and dice. The last is a general's, not an army's.
const MODIFIERS: [(&str, &str, &str, i64); 5] = [
    ("right_terrain", "right troops for the terrain", "terrain", 1),
    ("right_weather", "right troops for the weather", "weather", 1),
    ("home_territory", "home territory", "home territory", 2),
    ("choice_of_field", "choice of field", "choice of field", 2),
    ("reputation", "reputation in battle", "reputation", 1),
];

/// The built-in fortifications: key, label, dice and whether it caps numbers.
const FORTIFICATIONS: [(&str, &str, i64, bool); 7] = [
    ("hedged_manor", "a hedged manor", 1, false),
    ("entrenched", "entrenchment", 2, false),
    ("fortified_hill", "a fortified hill", 2, false),
    ("wooden_fort", "a wooden fort", 2, false),
    ("castle", "a castle", 3, true),
    ("fortress", "a fortress", 4, true),
    ("walled_city", "a walled city", 4, true),
];

words! {
    /// What a breach does to a fortification.
    Breach {
        LiftsCap = "lifts_cap",
        RemovesDice = "removes_dice",
    }
}

words! {
    /// How many of a general's wises add to Steadfastness.
    Wises {
        Each = "each",
        Once = "once",
    }
}

words! {
    /// What is never less than one die.
    Floor {
        Skill = "skill",
        Pool = "pool",
    }
}

words! {
    /// Whether Strategy and Will of different shades raise Steadfastness.
    Shades {
        Ignored = "ignored",
        Health = "health",
    }
}

words! {
    /// What becomes of an army with nobody left to command it.
    Leaderless {
        Loses = "loses",
        FightsOn = "fights_on",
    }
}

pub(crate) static SCENARIO: LazyLock<Key> = LazyLock::new(|| {
    scenario_keys(vec![
        army(Side::Attacker),
        army(Side::Defender),
        Key::table("rules", "rules", rules::rules()),
        Key::table("war", "war", war::war()),
        war::so_far(),
    ])
});

fn army(side: Side) -> Key {
    let units = Key::count(Key::ANY, "{}", MAX_UNITS.into())
        .help("How many units of this kind the side has.");
    let resting = Key::count(Key::ANY, "resting {}", MAX_UNITS.into())
        .help("Those that miss the first battle.");
    let mut keys = vec![caption().help("What reports call this army.")];
    keys.extend(circumstances(Some(side)));
    keys.extend([
        units
            .named("dragons", "dragons")
            .help("Each adds a grey, open-ended die, and is wounded on a 1."),
        Key::new("npcs", "named NPCs", Kind::Names)
            .default(Value::Whole(0))
            .help("Those who roll the Die of Fate, in the order in which they are spared."),
        Key::whole("steadfastness", "Steadfastness", 1, 40)
            .help("Replaces the sum worked out from the general."),
        Key::count("wound_dice", "wound dice", MAX_WOUND_DICE.into())
            .help("Dice already lost in earlier battles."),
        Key::table("general", "general", general(side)),
        Key::table("successor", "successor", general(side))
            .help("Commands in a war, once the general is dead or captured."),
        Key::entries("help", "help", help()),
        modifier_keys::one_off(rules::modifier()),
        Key::table("resting", "resting units", vec![resting.named("dragons", "dragons")])
            .extended_by(Extension::KeyForEach { table: "units", pattern: resting }),
    ]);
    Key::table(side.word(), side.word(), keys)
        .extended_by(modifier_keys::flags(Some(side)))
        .extended_by(Extension::KeyForEach { table: "units", pattern: units })
}

/// The keys of a side that a war may override. With no `side`, as overrides: without defaults.
fn circumstances(side: Option<Side>) -> Vec<Key> {
    let fortifications = ["none"].into_iter().chain(FORTIFICATIONS.map(|(name, ..)| name));
    let flag = |(name, label, _, _)| modifier_keys::flag(side).named(name, label);
    let [terrain, weather, home, field, _] = MODIFIERS.map(flag);
    let keys = [
        Key::whole("troops", "troops", 1, MAX_TROOPS.into())
            .help("Give it for both sides, or for neither if they are equal."),
        Key::new(
            "fortification",
            "fortification",
            Kind::Word(fortifications.map(Into::into).collect()),
        )
        .default(Value::Text("none".into()))
        .extended_by(Extension::WordForEach { table: "fortification" })
        .help("The works that this side holds."),
        Key::flag("breached", "walls breached").help("This side's fortification is breached."),
        terrain.help("Adds dice."),
        weather.help("Adds dice."),
        home.help("Adds dice."),
        field.help("Adds dice to the first roll."),
        Key::bonus("bonus_dice", "bonus dice", 0).help("Added to Strategy on every roll."),
    ];
    keys.map(|key| if side.is_some() { key } else { Key { default: None, ..key } }).into()
}

fn general(side: Side) -> Vec<Key> {
    let named =
        |name, label| Key::new(name, label, Kind::Count { max: 20 }).default(Value::Whole(0));
    let wounds = Kind::words(&Tier::WORDS[..Tier::Mortal as usize]);
    vec![
        caption()
            .help("What the narrated roll calls the general. An NPC's name makes them that NPC."),
        Key { other_words: &[("none", "none")], ..Key::new("strategy", "Strategy", Kind::Ability) }
            .required()
            .help("The base of the pool and of the rally, and their shade. With none, Beginner's Luck."),
        Key::new("will", "Will", Kind::Ability).required().help("Counts toward Steadfastness."),
        modifier_keys::flag(Some(side)).named("reputation", "reputation in battle").help("Adds dice."),
        Key::flag("open_ended", "open-ended dice").help("The pool's sixes add dice on every roll, for free."),
        Key::list("skills", "general's skills", Kind::Words(Kind::words(Skill::WORDS)))
            .help("Each adds 1 to Steadfastness."),
        named("wises", "appropriate wises").help("Each adds 1 to Steadfastness."),
        Key::word("spare", "choice of whom to spare", Spare::Enemy)
            .help("Whose NPCs this general spares after dealing a Mortal defeat."),
        Key::new("perception", "Perception", Kind::Ability)
            .help("With Will, the root that a general with no Strategy rolls."),
        named("forks", "FoRKs").help("Each adds a die to every Strategy roll, but not to the rally."),
        Key::list("wounds", "wounds", Kind::RepeatedWords { words: wounds, max: 20 })
            .help("The general's own wounds, which cost dice or successes."),
        Key::count("persona", "Persona points", 3).help("Each adds a die to the very first roll."),
        Key::flag("doubled", "Deeds doubling").help("A Deeds point doubles Strategy on the very first roll."),
        Key::count("fate", "Fate points", 9).help("Held. Each makes the pool open-ended for one roll."),
        Key::count("deeds", "Deeds points", 9).help("Held. Each rerolls the pool's failed dice once."),
        Key::flag("call_on", "call-on trait").help("Rerolls the pool's failed dice, once in a whole war."),
        Key::new("spends", "habit of spending", Kind::Word(Habit::words().collect()))
            .default(Value::Text("always".into()))
            .help("When Fate points and rerolls are spent: always, never, or only within so many successes of the enemy."),
    ]
}

fn help() -> Vec<Key> {
    let most_dice = Ability::MAX_EXPONENT.into();
    vec![
        Key {
            other_words: &[("oratory", "orate"), ("foraging", "forage")],
            ..Key::new("kind", "kind", Kind::Word(Kind::words(HelpKind::WORDS)))
        }
        .required()
        .help("The skill used. Weapon help is a fighter, who must survive a bout."),
        Key::new("skill", "skill", Kind::Ability)
            .required()
            .help("Helping dice: +1D up to exponent 4, +2D from 5."),
        Key::whole("ob", "obstacle", 1, 20).help("Makes it a linked test. Not for weapon help."),
        Key::bonus("bonus_dice", "bonus dice", 0).help("A linked test's own FoRKs and help."),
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
