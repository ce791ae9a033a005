//! The keys under `rules`: the numbers, the readings, and what a table may declare for itself.

use super::{Breach, FORTIFICATIONS, Floor, Leaderless, MODIFIERS, RESERVED, Shades, Wises};
use crate::games::clash::rules::defeat::{Damage, DragonWound, FateAppliesTo};
use crate::games::clash::rules::effect::Effect;
use crate::games::clash::rules::modifier::{CHOICE_OF_FIELD, Lasts};
use crate::games::{Tie, modifier_keys};
use crate::metric::Tier;
use crate::setting::{Key, Kind, Role, Value};
use crate::text::path::Path;
use crate::text::words::{Word, heading};

pub(super) fn rules() -> Vec<Key> {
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
        super::war::events(),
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
pub(super) fn modifier() -> Vec<Key> {
    let others = [
        Key::chance("saves", "chance that {} saves an NPC", 0.0)
            .help("The chance that an NPC whom the Die of Fate kills lives after all."),
        Key::list("npcs", "NPCs covered by {}", Kind::Texts)
            .help("Limits `die_of_fate` and `saves` to the NPCs of these names."),
        Key::word("lasts", "duration of {}", Lasts::Battle)
            .help("The rolls on which its dice, successes, damage and rally dice count."),
    ];
    let effects = Effect::ALL.iter().map(|effect| effect.key());
    effects.chain(others).chain(modifier_keys::triggers()).collect()
}

fn modifier_dice((name, _, label, dice): (&str, &str, &str, i64)) -> Key {
    Key::bonus(name, &format!("dice for {label}"), dice).help("Dice for the side that has it.")
}

fn modifiers() -> Key {
    let row = modifier_keys::row(modifier());
    let built_in = MODIFIERS.map(|(name, label, _, dice)| {
        let same_as = Some(Path::of(&["rules", "dice", name]));
        let mut row = row
            .named(name, label)
            .with("dice", |key| Key { same_as, ..key.default(Value::Whole(dice)) });
        // It changes hands in a refight, so it is for its holder alone, and competes with nothing.
        if let (CHOICE_OF_FIELD, Kind::Table(keys)) = (name, &mut row.kind) {
            keys.retain(|key| !["affects", "group"].contains(&&*key.name));
        }
        row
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
