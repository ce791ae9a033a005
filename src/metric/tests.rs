//! Names, as users write them.

use super::Metric;

#[test]
fn names_read_back() {
    for name in [
        "draw",
        "margin.-3",
        "margin.-3.or_more",
        "margin.-3.to.-1",
        "margin.mean",
        "war.battle.2.attacker.win",
        "war.battle.2.draw",
        "war.attacker.win_in.3.or_fewer",
        "war.defender.battles_won.mean",
        "war.defender.troops_left.50.to.90",
        "war.either.tier.mortal.or_worse",
        "attacker.npc.to.dead",
        "defender.tier.midi",
        "either.tier.midi.or_worse",
        "war.attacker.npc.Old Tam.captured",
        r#"attacker.npc."St. John".dead"#,
        r#"attacker."St. Bernards_wounded".2.or_more"#,
    ] {
        assert_eq!(Metric::parse(name).unwrap().to_string(), name);
    }
}

#[test]
fn case_matters_only_in_the_users_keys() {
    let read = |name| Metric::parse(name).unwrap().to_string();
    assert_eq!(read("ATTACKER.NPC.Tam.Dead"), "attacker.npc.Tam.dead");
    assert_eq!(read("Attacker.Dragons_Wounded.1"), "attacker.dragons_wounded.1");
}

#[test]
fn near_misses_are_not_metrics() {
    for name in [
        "attacker.wins",
        "attacker.npc.St. John.dead",
        "refights.-1",
        "war.win",
        "either.win",
        "attacker.win.or_more",
        "attacker.tier.midi.or_more",
        "refights.1.or_worse",
        "war.length.5.to.3",
        "war.length.3.mean",
        "war.battle.2.draw.or_more",
        "war.attacker.win_in.mean",
        "war.attacker.troops_left.mean",
        "refights.1.or_more.or_more",
    ] {
        assert_eq!(Metric::parse(name), None, "{name}");
    }
}

#[test]
fn a_meaning_agrees_with_its_count() {
    let label = |name| Metric::parse(name).unwrap().label();
    assert_eq!(label("war.length.1"), "War lasts 1 battle");
    assert_eq!(label("war.length.1.or_more"), "War lasts 1 or more battles");
    assert_eq!(label("war.length.1.to.3"), "War lasts 1 to 3 battles");
    assert_eq!(label("attacker.npc_deaths.mean"), "Attacker's mean NPC deaths");
    assert_eq!(label("attacker.npc.{fate}(s).dead"), "Attacker's NPC {fate}(s) ends dead");
}
