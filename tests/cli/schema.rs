//! `warodds schema`.

use serde_json::{Value, json};

use crate::launcher::Desk;

fn schema() -> Value {
    serde_json::from_str(&Desk::new().run(&["schema"]).success()).unwrap()
}

/// Follows keys down from a system's scenario, through any references.
fn at<'a>(schema: &'a Value, system: &str, keys: &[&str]) -> &'a Value {
    keys.iter().fold(&schema["definitions"][system], |table, key| {
        let found = &table["properties"][key];
        found["$ref"].as_str().map_or(found, |link| schema.pointer(&link[1..]).unwrap())
    })
}

#[test]
fn every_reference_leads_to_a_definition() {
    let schema = schema();
    let text = schema.to_string();
    let links: Vec<_> = text.split(r##""$ref":"#"##).skip(1).collect();
    assert!(!links.is_empty());
    for link in links.iter().filter_map(|rest| rest.split('"').next()) {
        assert!(schema.pointer(link).is_some(), "{link}");
    }
}

#[test]
fn keys_have_their_limits_defaults_and_words() {
    let schema = schema();
    let dragons = at(&schema, "clash", &["attacker", "dragons"]);
    assert_eq!([&dragons["minimum"], &dragons["maximum"], &dragons["default"]], [0, 16, 0]);
    assert_eq!(at(&schema, "clash", &["rules", "damage"])["enum"], json!(["successes", "margin"]));
    assert_eq!(at(&schema, "banners", &["defender", "forewarned"])["maximum"], 1.0);
    assert!(at(&schema, "banners", &["attacker", "forewarned"]).is_null());
    assert_eq!(at(&schema, "banners", &["rules"])["additionalProperties"], false);
}

#[test]
fn a_side_takes_the_flags_and_counts_that_a_scenario_may_declare() {
    let schema = schema();
    let declared = &at(&schema, "clash", &["attacker"])["additionalProperties"]["anyOf"];
    let kind = |place: usize| {
        &schema.pointer(&declared[place]["$ref"].as_str().unwrap()[1..]).unwrap()["type"]
    };
    assert_eq!([kind(0), &kind(1)[0]], ["boolean", "integer"]);
}

#[test]
fn a_grid_takes_whole_paths_but_not_the_settings_of_the_run() {
    let schema = schema();
    let takes_a_range = |path| at(&schema, "clash", &["grid", path]).to_string().contains("step");
    assert!(takes_a_range("attacker.general.strategy") && !takes_a_range("rules.damage"));
    assert!(at(&schema, "clash", &["grid", "seed"]).is_null());
}

#[test]
fn taplo_finds_both_games_and_a_chance_may_be_a_percentage() {
    let schema = schema();
    let games = [0, 1].map(|index| &schema["anyOf"][index]["$ref"]);
    assert_eq!(games, ["#/definitions/clash", "#/definitions/banners"]);
    let chance = at(&schema, "banners", &["defender", "forewarned"]);
    assert_eq!(chance["type"], json!(["number", "string"]));
}
