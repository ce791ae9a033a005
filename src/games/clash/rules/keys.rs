//! Every key of a Clash of Kings scenario, with its default and its limits.

use std::sync::LazyLock;

use super::defeat::{Damage, DragonWound, FateAppliesTo, Spare};
use super::general::Skill;
use super::help::{FightOutcome, HelpKind};
use crate::dice::Ability;
use crate::games::{Tie, caption, modifier_keys, scenario_keys};
use crate::metric::{Side, Tier};
use crate::setting::{Extension, Key, Kind, Role, Value};
use crate::text::path::Path;
use crate::text::words::{Word, heading, words};

pub(crate) const MAX_TROOPS: u32 = 1_000_000_000;
const MAX_WAR_BATTLES: i64 = 100;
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
    /// How long a modifier's dice count.
    Lasts {
        Battle = "battle",
        FirstRoll = "first_roll",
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
        Key::table("rules", "rules", rules()),
        Key::table("war", "war", war()),
    ])
});

fn army(side: Side) -> Key {
    let units = Key::count(Key::ANY, "{}", 16).help("How many units of this kind the side has.");
    let resting = Key::count(Key::ANY, "resting {}", 16).help("Those that miss the first battle.");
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
        Key::count("wound_dice", "wound dice", 100).help("Dice already lost in earlier battles."),
        Key::table("general", "general", general(side)),
        Key::table("successor", "successor", general(side))
            .help("Commands in a war, once the general is dead or captured."),
        Key::entries("help", "help", help()),
        modifier_keys::one_off(effects()),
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

fn rules() -> Vec<Key> {
    let readings = [
        Key::word("damage", "reading of damage", Damage::Successes)
            .help("The winner's successes, or their margin over the loser's."),
        Key::word("tie", "rule for ties", Tie::Defender)
            .help("Who wins on equal successes. A coin gives either side an even chance."),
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
        Key::word("floor", "floor of the pool", Floor::Skill)
            .help("Strategy keeps a die whatever it loses, or only the whole pool does."),
        Key::word("shades", "reading of mixed shades", Shades::Ignored)
            .help("Whether Strategy and Will of different shades gain 2 before they are halved."),
        Key::word("leaderless", "fate of a leaderless army", Leaderless::Loses)
            .help("An army with nobody left to command loses the war, or fights on as it was."),
    ];
    let numbers = [
        Key::bonus("damage_bonus", "damage bonus", 0).help("Added to all damage."),
        Key::rule("refights", "refights", 1)
            .help("How often each side may begin again after a Superficial defeat."),
        Key::rule("fate_dies_on", "deadly face of the Die of Fate", 1)
            .help("An NPC dies if face plus modifier is this or less."),
        Key::table("numbers", "numbers", numbers()),
        fortifications(),
        Key::table("dice", "other dice", MODIFIERS.map(modifier_dice).into()),
        Key::table("tiers", "tiers", tiers()),
        modifiers(),
        units(),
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
            .help("The most that numbers give against an unbreached fortification that caps them."),
    ]
}

fn fortifications() -> Key {
    let keys = vec![
        Key::rule("dice", "dice for {}", 0).help("Dice for the side that holds it."),
        Key::flag("caps_numbers", "cap on numbers for {}")
            .help("Until it is breached, it caps the dice for the enemy's numbers."),
    ];
    let row = Key::table(Key::ANY, "{}", keys).shorthand("dice");
    let built_in = FORTIFICATIONS.map(|(name, label, dice, caps_numbers)| {
        row.named(name, label)
            .with("dice", |key| key.default(Value::Whole(dice)))
            .with("caps_numbers", |key| key.default(Value::Flag(caps_numbers)))
    });
    Key::table("fortification", "fortifications", built_in.into()).open_to(
        Key::MAX_ENTRIES,
        row,
        RESERVED,
    )
}

/// What a modifier does, and when.
fn effects() -> Vec<Key> {
    vec![
        Key::bonus("dice", "dice for {}", 0).help("Added to the pool of the side that has it."),
        Key::bonus("steadfastness", "Steadfastness for {}", 0)
            .help("Added to that side's Steadfastness for the whole battle."),
        Key::word("lasts", "duration of {}", Lasts::Battle)
            .help("Whether its dice count in refights too."),
        Key::list("needs", "needs of {}", Kind::Texts)
            .help("It counts only if all these facts hold, such as `own.outnumbered`."),
        Key::list("unless", "exceptions to {}", Kind::Texts)
            .help("It counts only if none of these facts holds, such as `enemy.fortified`."),
    ]
}

fn modifier_dice((name, _, label, dice): (&str, &str, &str, i64)) -> Key {
    Key::bonus(name, &format!("dice for {label}"), dice).help("Dice for the side that has it.")
}

fn modifiers() -> Key {
    let row = modifier_keys::row(effects());
    let built_in = MODIFIERS.map(|(name, label, _, dice)| {
        let same_as = Some(Path::of(&["rules", "dice", name]));
        row.named(name, label)
            .with("dice", |key| Key { same_as, ..key.default(Value::Whole(dice)) })
    });
    modifier_keys::declared(built_in.into(), row, RESERVED)
}

fn units() -> Key {
    let keys = vec![
        Key::whole("dice", "dice for each of the {}", 1, 8)
            .default(Value::Whole(1))
            .help("The dice of each unit, rolled beside the pool."),
        Key::new("shade", "shade of {}", Kind::Word(Kind::words(&["black", "grey", "white"])))
            .default(Value::Text("black".into()))
            .help("The shade of its dice."),
        Key::flag("open_ended", "open-ended dice for {}").help("Its sixes add dice."),
        Key::flag("can_be_wounded", "wounding of {}")
            .default(Value::Flag(true))
            .help("A 1 on any of its dice wounds it."),
    ];
    let row = Key::table(Key::ANY, "{}", keys);
    let dragons = row
        .named("dragons", "dragons")
        .with("shade", |key| key.default(Value::Text("grey".into())))
        .with("open_ended", |key| key.default(Value::Flag(true)));
    Key::table("units", "kinds of unit", vec![dragons]).open_to(4, row, RESERVED)
}

fn tiers() -> Vec<Key> {
    let rally_obs = [Some(1), Some(1), Some(2), Some(3), Some(4), None];
    let fates = [1, 0, 0, -1, 0, 0];
    Tier::ALL
        .iter()
        .zip(rally_obs)
        .zip(fates)
        .map(|((&name, ob), fate)| tier(name, ob, fate))
        .collect()
}

/// With no `rally_ob` the army has no later pools to lose dice from.
fn tier(tier: Tier, rally_ob: Option<i64>, fate: i64) -> Key {
    let loss = |name, label| {
        Key::new(name, label, Kind::Number { min: 0.0, max: 0.999_999 }).default(Value::Number(0.0))
    };
    let keys = [
        rally_ob.map(|ob| {
            Key::rule("rally_ob", "rally obstacle at {}", ob)
                .help("The successes that the general needs to rally.")
        }),
        Some(Key::bonus("fate", "fate modifier at {}", fate).help("Added to the Die of Fate.")),
        rally_ob.map(|_| {
            Key::rule("wound_dice", "wound dice at {}", 0)
                .help("Dice off the loser's later pools in a war.")
        }),
    ];
    let track_and_losses = [
        Key::whole("at", "tolerance of {}", 0, 100)
            .help("Replaces the damage at which this tier starts."),
        Key::new(
            "per_steadfastness",
            "tolerance per Steadfastness of {}",
            Kind::Number { min: 0.0, max: 4.0 },
        )
        .default(Value::Number(0.0))
        .help("This times Steadfastness, rounded down, is added to `at`."),
        loss("troop_loss", "loser's troop loss at {}")
            .help("The share of its troops that the loser lacks in a war's later battles."),
        loss("winner_loss", "winner's troop loss at {}")
            .help("The share of its troops that the winner lacks in a war's later battles."),
    ];
    let keys = keys.into_iter().flatten().chain(track_and_losses).collect();
    let table = Key::table(Key::ANY, "{}", keys).named(tier.word(), &heading(tier.word()));
    match rally_ob {
        Some(_) => table,
        None => table.help("A Mortal defeat has no rally: the army is always scattered."),
    }
}

fn war() -> Vec<Key> {
    let overrides = |side: Side| {
        let mut keys = circumstances(None);
        // A field that an override leaves out keeps the side's own value, so it has no default.
        let effects = effects().into_iter().map(|key| Key { default: None, ..key });
        keys.push(modifier_keys::one_off(effects.collect()));
        Key::table(side.word(), side.word(), keys).extended_by(modifier_keys::flags(None))
    };
    let by_battle = |label| Kind::Numbered {
        max: MAX_WAR_BATTLES,
        entry: Box::new(Key::table("N", label, Side::BOTH.map(overrides).into())),
    };
    vec![
        Key::whole("max_battles", "most battles in the war", 1, MAX_WAR_BATTLES)
            .required()
            .help("The war is undecided if neither army is scattered by then."),
        Key::new("battle", "battles", by_battle("battle")).help("Overrides for one battle alone."),
        Key::new("from", "lasting changes", by_battle("from battle"))
            .help("Overrides for one battle and all after it."),
    ]
}
