//! Edits that reach beyond one control, followed through to the saved file.

use serde_json::{Value, json};

use super::Server;
use crate::launcher::Desk;

/// It uses every way in which one part of a scenario can mention another, in unusual spellings.
const TANGLED: &str = r#"# The ford.
system = "clash"

[rules]
fortification.motte = 2 # earth and timber
units.elephants = { dice = 2 }
modifiers.ambush = { dice = 2, unless = ["enemy.motte", "enemy.fortified"] }
modifiers.panic.dice = -1 # at the sight of them
modifiers.panic.needs = ["enemy.elephants", "enemy.ambush"]
modifiers.stampede = { dice = -1, per = "own.elephants", always = "both", needs = ["own.elephants>=2*enemy.elephants"] }
modifiers.guard = { die_of_fate = 1, npcs = ["Ida"], always = "attacker", needs = ['own.npc."St. John" = 1'] }
events.herd = { needs = ["own.elephants < 3", "enemy.motte"], own = { elephants = 1, panic = true } }

[attacker]
Ambush = true
elephants = 2
npcs = ["Ida", "St. John"]
general = { name = "Ida", strategy = 5, will = 4 }
successor = { name = "St. John", strategy = 3, will = 4 }
modifiers.Mud = -1
# He speaks well.
help."St. John" = { kind = "orate", skill = "B4" }
help.lore = { kind = "wise", skill = "B5", npc = "ida" }

[defender]
panic = true
npcs = 2
general = { strategy = 5, will = 4 }
help.champion = { kind = "weapon", skill = "B5", fight = "St. John", fight_chance = "40%" }

[war]
max_battles = 2
battle.2 = { "attacker.ambush" = false, "attacker.modifiers.Mud" = -2 }

[so_far]
attacker.gained.elephants = 1

[grid]
"defender.fortification" = ["none", "motte"]

[[expect]]
metric = 'attacker.npc."St. John".dead'
where = { "defender.fortification" = "motte" }
min = 0.001

[[expect]]
metric = "attacker.elephants_wounded.1"
min = 0.001

[[expect]]
metric = "defender.npc_deaths.2"
max = 0.999
"#;

impl Server {
    pub(super) fn open(&self, text: &str) -> Value {
        let mut reply = self.post("/api/open", text);
        assert_eq!(reply.status, 200, "{}", reply.body);
        reply.body["draft"].take()
    }

    pub(super) fn example(&self, stem: &str) -> Value {
        let examples = self.get("/api/start").body["examples"].take();
        let mut drafts = examples.as_array().unwrap().iter().map(|example| &example["draft"]);
        drafts.find(|draft| draft["file"] == stem).unwrap().clone()
    }

    #[track_caller]
    pub(super) fn edit(&self, draft: &Value, edit: Value) -> Value {
        let reply = self.post("/api/edit", &json!({ "draft": draft, "edit": edit }).to_string());
        assert_eq!(reply.status, 200, "{edit}: {}", reply.body);
        reply.body
    }

    #[track_caller]
    pub(super) fn saved(&self, draft: &Value) -> String {
        self.answer("save", draft)["text"].as_str().unwrap().into()
    }

    /// The attacker's chance in the first battle, and then in the end.
    #[track_caller]
    pub(super) fn chances(&self, draft: &Value) -> [Value; 2] {
        let outlook = self.answer("odds", draft)["outlook"].take();
        [&outlook["battle"], &outlook["war"]["result"]].map(|it| it["attacker"]["shown"].clone())
    }
}

/// The path of each thing that the form lets a user rename.
fn named(field: &Value, typed: &Value, path: &[Value], found: &mut Vec<Vec<Value>>) {
    let join = |step: &Value| [path, std::slice::from_ref(step)].concat();
    let items = typed.as_array().map_or(std::slice::from_ref(typed), Vec::as_slice);
    if field["is_declared"] == true {
        found.push(path.into());
    }
    for item in items.iter().filter(|item| !item.is_null()) {
        if field["is_referred_to"] == true {
            found.push(join(item));
        } else if field["control"] == "entries" {
            found.push(join(&item[0]));
        }
    }
    for inner in field["fields"].as_array().unwrap() {
        named(inner, &typed[inner["name"].as_str().unwrap()], &join(&inner["name"]), found);
    }
}

#[test]
fn whatever_is_renamed_or_removed_the_saved_file_runs_and_keeps_its_comments() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    let examples = server.get("/api/start").body["examples"].take();
    let drafts = examples.as_array().unwrap().iter().map(|example| example["draft"].clone());
    let mut tried = 0;
    for mut draft in drafts.chain([server.open(TANGLED)]) {
        draft["values"]["battles"] = "2000".into();
        let inspection = server.answer("inspect", &draft);
        let last = |axis: &Value| axis["values"].as_array().unwrap().len() - 1;
        draft["places"] = inspection["axes"].as_array().unwrap().iter().map(last).collect();
        let (source, chances) = (server.saved(&draft), server.chances(&draft));
        let check = |draft: &Value, statuses: &[i32]| {
            let text = server.saved(draft);
            for (_, comment) in source.lines().filter_map(|line| line.split_once("# ")) {
                assert!(text.contains(comment), "{comment} is not in:\n{text}");
            }
            desk.write("saved.toml", &text);
            let command = if text.contains("[[expect]]") { "check" } else { "odds" };
            let ended = desk.run(&[command, "saved.toml"]);
            assert!(statuses.contains(&ended.status.unwrap()), "{text}\n{}", ended.stderr);
        };
        let mut paths = Vec::new();
        named(&inspection["form"], &draft["values"], &[], &mut paths);
        for path in &paths {
            let name = if path[0] == "rules" { "Þórr’s own" } else { "St. \"Þórr\"" };
            if path[0] != "war" {
                let renamed =
                    server.edit(&draft, json!({"kind": "rename", "path": path, "name": name}));
                assert_eq!(renamed["dropped"], json!([]));
                // Under another name this helper is no longer the NPC, and outlives him in a war.
                let expected = if json!(path) == json!(["attacker", "help", "St. John"]) {
                    let mut parted =
                        server.open(&source.replace("help.\"St. John\"", "help.speech"));
                    parted["places"] = draft["places"].clone();
                    server.chances(&parted)
                } else {
                    chances.clone()
                };
                assert_eq!(server.chances(&renamed["draft"]), expected, "{path:?}");
                check(&renamed["draft"], &[0]);
            }
        }
        paths.retain(|path| path[1] != "region");
        paths.extend(draft["values"].get("war").map(|_| vec![json!("war")]));
        for path in &paths {
            let removed = server.edit(&draft, json!({ "kind": "remove", "path": path }));
            assert_ne!(removed["draft"]["values"], draft["values"], "{path:?}");
            check(&removed["draft"], &[0, 1]);
        }
        tried += paths.len();
    }
    assert!(tried > 30, "only {tried} names were found");
}

#[test]
fn a_removal_says_what_goes_with_it() {
    let server = Server::start(&Desk::new(), &[]);
    let path = ["attacker", "players", "Milena"];
    let edited =
        server.edit(&server.example("infiltration"), json!({ "kind": "remove", "path": path }));
    let dropped = edited["dropped"].as_array().unwrap();
    assert_eq!(dropped.len(), 5, "{dropped:?}");
    assert_eq!(dropped[2], "The target \"A Banner Lord seldom dies\"");
    assert_eq!(dropped[4], "Variations of “Attacker's Milena: travel papers”");
}

#[test]
fn a_name_that_is_taken_is_refused() {
    let server = Server::start(&Desk::new(), &[]);
    let draft = server.open(TANGLED);
    for (path, name, phrase) in [
        (["attacker", "npcs", "Ida"], "st. john", "already called"),
        (["attacker", "help", "lore"], "St. John", "already called"),
        (["rules", "modifiers", "ambush"], "troops", "already a key"),
        (["war", "battle", "2"], "two", "number"),
    ] {
        let edit = json!({ "kind": "rename", "path": path, "name": name });
        let question = json!({ "draft": draft, "edit": edit }).to_string();
        server.post("/api/edit", &question).is_refusal(422, phrase);
    }
}

#[test]
fn an_edit_changes_its_own_line_and_no_other() {
    let server = Server::start(&Desk::new(), &[]);
    let mut draft = server.open(TANGLED);
    draft["values"]["rules"]["fortification"]["motte"] = "3".into();
    draft["values"]["defender"]["general"]["fate"] = "1".into();
    draft["values"]["attacker"]["ambush"] = "".into();
    let expected = TANGLED
        .replace("motte = 2", "motte = 3")
        .replace("{ strategy = 5, will = 4 }", "{ strategy = 5, will = 4, fate = 1 }")
        .replace("Ambush = true\n", "");
    assert_eq!(server.saved(&draft), expected);
}

#[test]
fn swapping_the_sides_swaps_the_odds_and_twice_changes_nothing() {
    let server = Server::start(&Desk::new(), &[]);
    let swap = |draft: &Value| server.edit(draft, json!({ "kind": "swap" }))["draft"].take();
    let mut draft = server.open(TANGLED);
    draft["values"]["rules"]["tie"] = "draw".into();
    let battle = |draft: &Value| server.answer("odds", draft)["outlook"]["battle"].take();
    assert_eq!(battle(&swap(&draft))["defender"]["shown"], battle(&draft)["attacker"]["shown"]);
    assert_eq!(swap(&swap(&draft))["values"], swap(&swap(&swap(&swap(&draft))))["values"]);
    assert_eq!(server.chances(&swap(&swap(&draft))), server.chances(&draft));

    let mut draft = server.example("infiltration");
    draft["values"]["defender"]["forewarned"] = "0.5".into();
    let swapped = swap(&draft);
    assert_eq!(swapped["values"]["defender"]["name"], "House Zoryn");
    assert_eq!(swapped["values"]["defender"]["forewarned"], "0.5");
    assert!(server.saved(&swapped).contains("defender.player.Milena.dead"));
}

#[test]
fn keeping_one_cell_leaves_a_legal_scenario_with_its_odds() {
    let server = Server::start(&Desk::new(), &[]);
    let draft = server.open(&TANGLED.replace("[grid]", "[grid]\n'war.max_battles' = [1, 2]"));
    let pinned = server.edit(&draft, json!({ "kind": "pin" }))["draft"].take();
    assert_eq!(server.chances(&pinned), server.chances(&draft));
    assert_eq!(pinned["kept"], "");
}

#[test]
fn dropping_the_variations_beside_a_typo_keeps_the_values_in_view_or_says_that_it_cannot() {
    let server = Server::start(&Desk::new(), &[]);
    let mut draft = server.open(TANGLED);
    draft["places"] = json!([1]);
    draft["values"]["attacker"]["dragons"] = "many".into();
    let pinned = server.edit(&draft, json!({ "kind": "pin" }));
    assert_eq!(pinned["draft"]["values"]["defender"]["fortification"], "motte");
    assert_eq!(pinned["draft"]["values"]["attacker"]["dragons"], "many");

    draft["kept"] = "[grid]\n'defender.dragons' = [1, 99]".into();
    let dropped = server.edit(&draft, json!({ "kind": "pin" }))["dropped"].to_string();
    assert!(dropped.contains("the values that they give"), "{dropped}");
}

#[test]
fn every_suggestion_and_charted_value_leads_to_the_odds_that_it_promises() {
    let server = Server::start(&Desk::new(), &[]);
    let draft = server.example("council");
    let after = |offer: &Value| {
        let edited = server.edit(&draft, json!({ "kind": "apply", "changes": offer["changes"] }));
        server.chances(&edited["draft"])[0].clone()
    };
    let advice = server.answer("impact", &draft);
    assert_ne!(advice["sides"][0]["suggestions"], json!([]));
    for offer in advice["sides"][0]["suggestions"].as_array().unwrap() {
        assert_eq!(after(offer), offer["odds"]["shown"], "{offer}");
    }
    for path in [&["defender", "troops"][..], &["attacker", "help", "speech", "skill"]] {
        let chart = server.post("/api/chart", &json!({ "draft": draft, "path": path }).to_string());
        let points = chart.body["points"].as_array().unwrap();
        assert!(points.len() > 8, "{}", chart.body);
        for point in points {
            assert_eq!(after(point), point["odds"]["attacker"]["shown"], "{point}");
        }
    }
}
