//! What is unsure: marking it, making it known, and what the other edits do with it.

use serde_json::{Value, json};

use super::Server;
use crate::launcher::Desk;

const RUMOURS: &str = r#"system = "clash"
rules.fortification.motte = 2

[attacker]
npcs = ["Ida"]
general = { strategy = 4, will = 4 }

[defender]
general = { strategy = "G5", will = 4 }

[unknown]
"defender.general.strategy" = [3, 6]
"defender.fortification" = { none = 7, motte = 3 }
Garrison = { Thin = 1, Full = 3 }

[axes.Garrison]
Thin = { "defender.bonus_dice" = -1 }
Full = { "defender.dragons" = 2 }
"#;

fn unsure(path: &str, value: impl Into<Value>) -> Value {
    let path: Vec<_> = path.split('.').collect();
    json!({ "kind": "unsure", "values": [{ "path": path, "value": value.into() }] })
}

impl Server {
    fn edited(&self, draft: &Value, edit: Value) -> Value {
        self.edit(draft, edit)["draft"].take()
    }

    fn chance(&self, draft: &Value) -> f64 {
        self.answer("odds", draft)["outlook"]["battle"]["attacker"]["probability"].as_f64().unwrap()
    }
}

#[test]
fn the_odds_of_what_is_unsure_are_the_mean_of_those_once_it_is_known() {
    let server = Server::start(&Desk::new(), &[]);
    let plain = server.opening();
    for (path, typed, cases) in [
        ("defender.dragons", "0 or 3", [("0", 0.5), ("3", 0.5)]),
        ("defender.dragons", "0 = 3, 2 = 1", [("0", 0.75), ("2", 0.25)]),
        ("attacker.home_territory", "true = 40, false = 60", [("true", 0.4), ("false", 0.6)]),
        (
            "defender.fortification",
            r#""none" = 70%, castle = 30%"#,
            [("none", 0.7), ("castle", 0.3)],
        ),
    ] {
        let draft = server.edited(&plain, unsure(path, typed));
        let known =
            cases.map(|(value, chance)| (server.edited(&draft, unsure(path, value)), chance));
        let mean: f64 = known.iter().map(|(known, chance)| server.chance(known) * chance).sum();
        assert!((server.chance(&draft) - mean).abs() < 1e-12, "{typed}");
        assert_eq!(server.answer("inspect", &known[1].0)["unknowns"], json!([]));
        let shown = server.answer("inspect", &draft)["unknowns"][0]["typed"].take();
        let again = server.edited(&draft, unsure(path, shown));
        assert_eq!(server.chances(&again), server.chances(&draft), "{typed}");
    }
    for (typed, cause) in [("4 = 0", "all 0"), ("1 or 99", "limits"), ("1 = -1, 2 = 1", "weight")] {
        let request = json!({ "draft": plain, "edit": unsure("defender.dragons", typed) });
        server.post("/api/edit", &request.to_string()).is_refusal(422, cause);
    }
}

#[test]
fn play_waits_until_all_is_known_and_a_known_ability_keeps_its_shade() {
    let server = Server::start(&Desk::new(), &[]);
    let mut draft = server.open(RUMOURS);
    for (path, value) in [
        ("defender.general.strategy", "6"),
        ("Garrison", "Full"),
        ("defender.fortification", "motte"),
    ] {
        server.ask("/api/play", &draft).is_refusal(422, "still unsure");
        draft = server.edited(&draft, unsure(path, value));
    }
    server.answer("play", &draft);
    let defender = &draft["values"]["defender"];
    assert_eq!([&defender["general"]["strategy"], &defender["dragons"]], ["G6", "2"]);
    assert_eq!(draft["kept"], "");
}

#[test]
fn the_survivors_of_a_roll_are_those_of_what_it_drew() {
    let (server, mut strategies) = (Server::start(&Desk::new(), &[]), Vec::new());
    let draft = server.open(RUMOURS);
    for seed in ["1", "2", "3", "4", "5", "6", "7", "8"] {
        let roll = server.answer_to("roll", &json!({ "draft": draft, "seed": seed }));
        assert_eq!(roll["scenes"][0]["title"], "What was unknown");
        let request = json!({ "draft": draft, "seed": seed, "entries": roll["entries"] });
        let next = server.answer_to("survivors", &request);
        let strategy = format!("G{}", roll["drawn"][0].as_str().unwrap());
        assert_eq!(next["draft"]["values"]["defender"]["general"]["strategy"], strategy);
        assert_eq!([&next["dropped"], &next["draft"]["kept"]], [&json!([]), &json!("")]);
        strategies.push(strategy);
    }
    assert!(strategies.iter().any(|other| *other != strategies[0]));
}

#[test]
fn what_is_unsure_outlasts_a_new_name_a_swap_and_the_dropping_of_the_variations() {
    let server = Server::start(&Desk::new(), &[]);
    let draft = server.open(&format!("{RUMOURS}\n[grid]\n'rules.tie' = ['coin', 'draw']"));
    let (before, motte) = (server.chance(&draft), ["rules", "fortification", "motte"]);
    let renamed =
        server.edited(&draft, json!({ "kind": "rename", "path": motte, "name": "Ann’s keep" }));
    let pinned = server.edited(&renamed, json!({ "kind": "pin" }));
    assert_eq!([server.chance(&renamed), server.chance(&pinned)], [before; 2]);
    assert_eq!(server.answer("inspect", &pinned)["axes"], json!([]));
    let swapped = server.edited(&pinned, json!({ "kind": "swap" }));
    assert!((server.chance(&swapped) + before - 1.0).abs() < 1e-12);

    let removed = server.edit(&draft, json!({ "kind": "remove", "path": motte }));
    assert_eq!(removed["dropped"], json!(["What is unsure of “Defender's fortification”"]));
    assert!(server.chance(&removed["draft"]) > before);
}

#[test]
fn a_charted_value_of_an_unknown_leads_to_the_odds_that_it_promises() {
    let server = Server::start(&Desk::new(), &[]);
    let draft = server.open(RUMOURS);
    let request = json!({ "draft": draft, "path": ["defender", "fortification"] });
    let chart = server.answer_to("chart", &request);
    assert_eq!(chart["points"].as_array().unwrap().len(), 9);
    for point in chart["points"].as_array().unwrap() {
        let known = server.edited(&draft, json!({ "kind": "apply", "changes": point["changes"] }));
        assert_eq!(server.chances(&known)[0], point["odds"]["attacker"]["shown"]);
    }
}

#[test]
fn the_players_are_not_told_what_is_unsure_of_the_enemy() {
    let server = Server::start(&Desk::new(), &[]);
    let draft = server.open(RUMOURS);
    let gm = server.answer("odds", &draft).to_string().to_lowercase();
    let view = server.answer_to("players", &json!({ "draft": draft, "side": "attacker" }));
    for secret in ["garrison", "motte", "unknown", "likeliest"] {
        assert!(gm.contains(secret) && !view.to_string().to_lowercase().contains(secret), "{view}");
    }
}
