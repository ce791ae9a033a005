//! What a GM does at the table: showing the players their side, playing, and carrying on.

use serde_json::{Value, json};

use super::Server;
use crate::launcher::Desk;

const WAR: &str = r#"system = "clash"
rules.refights = 0
rules.tiers.superficial = { troop_loss = 0.1, fate = 0 }

[attacker]
troops = 1000
general = { strategy = 4, will = 4 }

[defender]
troops = 1000
npcs = ["Ida", "Tam"]
general = { strategy = 4, will = 4 }
help.lore = { kind = "wise", skill = "B5", npc = "Ida" }

[war]
max_battles = 4
from.2 = { "attacker.bonus_dice" = 1 }
battle.4 = { "defender.fortification" = "castle" }
"#;

/// The attacker wins narrowly, the defender rallies, Ida dies and Tam lives.
const FIRST_BATTLE: [&str; 5] = ["2", "1", "4", "1", "6"];
/// The defender is scattered, and Tam lives.
const SECOND_BATTLE: [&str; 4] = ["1", "0", "0", "6"];

impl Server {
    #[track_caller]
    pub(super) fn answer_to(&self, route: &str, request: &Value) -> Value {
        let reply = self.post(&format!("/api/{route}"), &request.to_string());
        assert_eq!(reply.status, 200, "{}", reply.body);
        reply.body
    }
}

#[test]
fn the_players_are_told_neither_the_enemys_banners_nor_its_walls_and_modifiers() {
    let server = Server::start(&Desk::new(), &[]);
    let banners = "system = 'banners'\nattacker.banners = 2\ndefender.banners = 7777";
    let clash = "system = 'clash'
        rules.modifiers.ambush.dice = 2
        attacker.troops = 9000
        attacker.general = { strategy = 4, will = 4 }
        attacker.modifiers.Zeal = { dice = 1, unless = ['enemy.ambush'] }
        defender = { troops = 1000, ambush = true, fortification = 'castle', general = { strategy = 4, will = 4 } }";
    for (text, own, secrets) in [
        (banners, "own banners: 2", &["7777"][..]),
        (clash, "Zeal", &["ambush", "castle", "double"]),
    ] {
        let draft = server.open(text);
        let gm = server.answer("odds", &draft).to_string();
        let view = server.answer_to("players", &json!({ "draft": draft, "side": "attacker" }));
        let view = view.to_string();
        assert!(view.contains(own), "{view}");
        for secret in secrets {
            assert!(gm.contains(secret) && !view.contains(secret), "{secret}: {view}");
        }
    }
    let request = json!({ "draft": server.opening(), "side": "both" });
    server.post("/api/players", &request.to_string()).is_refusal(422, "neither side");
}

#[test]
fn in_play_the_players_see_their_army_and_the_odds_as_they_now_stand() {
    let server = Server::start(&Desk::new(), &[]);
    let mut request = json!({ "draft": server.open(WAR), "side": "defender" });
    let before = server.answer_to("players", &request);
    request["entries"] = json!(FIRST_BATTLE);
    let [view, played] = ["players", "play"].map(|route| server.answer_to(route, &request));
    assert_eq!(view["contest"], played["odds"]);
    assert_ne!(view["contest"], before["contest"]);
    for gone in ["lore", "Ida"] {
        assert!(before.to_string().contains(gone) && !view.to_string().contains(gone), "{view}");
    }
    assert_eq!(played["battle_number"], 2);
    assert!(played["battle_ended"].as_str().unwrap().starts_with("Attacker won."), "{played}");
}

#[test]
fn edits_made_during_play_go_on_with_the_survivors_or_are_listed() {
    let server = Server::start(&Desk::new(), &[]);
    let draft = server.open(WAR);
    let mut edited = draft.clone();
    edited["values"]["attacker"]["dragons"] = "2".into();
    edited["values"]["defender"]["general"]["will"] = "6".into();
    edited["values"]["defender"]["npcs"] = json!(["Ida the Bold", "Tam", "Wren"]);
    edited["values"]["defender"]["troops"] = "5000".into();
    edited["values"]["defender"]["help"][0][1]["skill"] = "B6".into();
    let request = json!({ "draft": draft, "entries": FIRST_BATTLE, "edited": edited });
    let carried = server.answer_to("survivors", &request);
    let values = &carried["draft"]["values"];
    assert_eq!(values["attacker"]["dragons"], "2");
    assert_eq!(values["defender"]["general"]["will"], "B6");
    assert_eq!(values["defender"]["npcs"], json!(["Tam", "Wren"]));
    assert!(!server.saved(&carried["draft"]).contains("lore"));
    let dropped = carried["dropped"].to_string();
    assert!(dropped.contains("lore"), "{dropped}");
    assert!(values["defender"]["troops"] == "5000" || dropped.contains("troops"), "{dropped}");
}

#[test]
fn a_war_that_is_over_is_not_begun_again_by_its_survivors() {
    let server = Server::start(&Desk::new(), &[]);
    let entries = [&FIRST_BATTLE[..], &SECOND_BATTLE].concat();
    let request = json!({ "draft": server.open(WAR), "entries": entries });
    assert_eq!(server.answer_to("play", &request)["verdict"], "Attacker won the war in 2 battles.");
    let draft = server.answer_to("survivors", &request)["draft"].take();
    assert_eq!(server.answer("odds", &draft)["outlook"]["war"], Value::Null);
    assert_eq!(draft["values"]["attacker"]["bonus_dice"], "1");
    assert!(!server.saved(&draft).contains("castle"));
}

#[test]
fn a_roll_lists_the_lost_and_its_entries_play_the_same_war() {
    let server = Server::start(&Desk::new(), &[]);
    for stem in ["war", "infiltration"] {
        let draft = server.example(stem);
        let roll = |seed: u32| {
            server.answer_to("roll", &json!({ "draft": draft, "seed": seed.to_string() }))
        };
        let is_deadly = |roll: &Value| roll["happened"].to_string().contains(".dead");
        let roll = (1..200).map(roll).find(is_deadly).unwrap();
        assert!(roll["casualties"].to_string().contains("is dead."), "{roll}");
        if stem == "war" {
            let request = json!({ "draft": draft, "entries": roll["entries"] });
            let played = server.answer_to("play", &request);
            assert_eq!(played["verdict"], roll["verdict"]);
            assert_eq!(played["casualties"], roll["casualties"]);
        }
    }
}

#[test]
fn a_named_target_still_says_what_its_figure_is_of() {
    let server = Server::start(&Desk::new(), &[]);
    let target = "[[expect]]\nname = 'A dragon tells'\nmetric = 'attacker.win'\nmin = 0.01
        set = { 'attacker.dragons' = 1 }\nminus = { 'attacker.dragons' = 0 }";
    let judged = server.answer("expectations", &server.open(&format!("{WAR}\n{target}")));
    let detail = judged["expectations"][0]["detail"].as_str().unwrap();
    assert!(detail.contains("dragons = 1, less the same with"), "{detail}");
}
