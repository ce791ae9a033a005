//! Every key of a banner conflict, with its default and its limits.

use std::sync::LazyLock;

use super::scoring::{Lead, Lords};
use crate::games::{Tie, caption, modifier_keys, scenario_keys};
use crate::metric::Side;
use crate::setting::{Key, Kind, Role, Value};
use crate::text::words::Word;

pub(crate) const MAX_BANNERS: u32 = 10_000;

pub(crate) static SCENARIO: LazyLock<Key> = LazyLock::new(|| {
    scenario_keys(vec![
        Key::new("initiative", "initiative", Kind::WordOrChance(Kind::words(Lead::WORDS)))
            .default(Value::Number(0.5))
            .help("Who has it, or the chance that the attacker does rather than the defender."),
        house(Side::Attacker),
        house(Side::Defender),
        Key::table("rules", "rules", rules()),
    ])
});

fn house(side: Side) -> Key {
    let fewest_banners = i64::from(side == Side::Attacker);
    let mut keys = vec![
        caption().help("What reports call this side."),
        Key::new(
            "banners",
            "banners",
            Kind::Weighted { min: fewest_banners, max: MAX_BANNERS.into() },
        )
        .required()
        .help("A count. If it is not known, counts with weights, or such as 4 or 6, or 4-6."),
        Key::new("bonus_vp", "bonus VP", Kind::Weighted { min: -20, max: 20 })
            .default(Value::Whole(0))
            .help("Cards or a referee's ruling. An attacker loses 1 for each extra objective."),
        Key::new("region", "region", Kind::Text)
            .help("Where the attack starts, or its target. Needed once there are players."),
        Key::list("other_regions", "other regions", Kind::Texts)
            .help("Further regions on this side, which an enemy can infiltrate."),
        Key::chance("kills", "chance to kill", 0.0)
            .help("After a win, the chance to kill each enemy player present."),
        Key::chance("frees", "chance to free", 0.0)
            .help("After a win, the chance to release each one not killed."),
        Key::chance("executes", "chance to execute", 0.0)
            .help("The chance to execute each enemy infiltrator."),
        Key::chance("releases", "chance to release", 1.0)
            .help("After a win, the chance to release each of its own living infiltrators."),
    ];
    if side == Side::Defender {
        keys.push(
            Key::chance("forewarned", "chance of forewarning", 0.0)
                .help("The chance that the defender has the initiative regardless."),
        );
    }
    keys.push(Key::entries("players", "players", player()));
    keys.push(
        Key::entries("allies", "allies", ally())
            .giving_way()
            .help("Houses that may come, each by a chance of its own."),
    );
    keys.push(modifier_keys::one_off(effects()));
    Key::table(side.word(), side.word(), keys).extended_by(modifier_keys::flags(Some(side)))
}

/// What a modifier does.
fn effects() -> Vec<Key> {
    let vp = Key::bonus("vp", "VP for {}", 0).help("Added to the VP of the side affected.");
    [vp].into_iter().chain(modifier_keys::triggers()).collect()
}

fn ally() -> Vec<Key> {
    vec![
        Key::whole("banners", "banners", 0, MAX_BANNERS.into())
            .required()
            .help("Added to the side's, for every purpose."),
        Key::chance("chance", "chance to come", 1.0).help("The chance that this house comes."),
    ]
}

fn player() -> Vec<Key> {
    vec![
        Key::list("travel", "travel papers", Kind::Texts)
            .help("The regions on the player's papers."),
        Key::chance("chance", "chance to travel", 1.0)
            .help("The chance that the papers hold. Otherwise the player is elsewhere."),
        Key::new("lord", "Banner Lord", Kind::Flag)
            .default(Value::Flag(true))
            .help("Whether the player counts as a Banner Lord when present."),
    ]
}

fn rules() -> Vec<Key> {
    let vp = vec![
        Key::rule("defender", "VP for defending", 2).help("For being entrenched."),
        Key::rule("attacker", "VP for attacking", 1).help("For attacking."),
        Key::rule("initiative", "VP for the initiative", 1).help("For having the initiative."),
        Key::rule("multiple", "VP for each multiple", 1)
            .help("For each whole multiple of the enemy's banners beyond the first."),
        Key::rule("lord", "VP for each lord", 1).help("For each Banner Lord who counts."),
        Key::rule("infiltrator", "VP for each infiltrator", 2).help("For each infiltrator."),
    ];
    vec![
        Key::word("tie", "rule for ties", Tie::Draw)
            .role(Role::Reading)
            .help("Who wins on equal VP. A coin gives either side an even chance."),
        Key::word("lords", "counting of lords", Lords::Each)
            .role(Role::Reading)
            .help("Each Banner Lord counts, up to the side's banners, or at most one."),
        Key::table("vp", "victory points", vp),
        modifier_keys::declared(Vec::new(), modifier_keys::row(effects()), &[]),
    ]
}
