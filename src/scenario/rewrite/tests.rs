//! What an edit leaves alone.

use super::Rewrite;
use crate::games::Game;
use crate::games::clash::ClashOfKings;
use crate::text::path::Path;

fn edited(text: &str, edit: impl FnOnce(&mut Rewrite)) -> String {
    let mut rewrite = Rewrite::new(text, ClashOfKings.keys()).unwrap();
    edit(&mut rewrite);
    rewrite.to_string()
}

fn path(text: &str) -> Path {
    Path::parse(text).unwrap()
}

const GRID: &str = "attacker.dragons = 1
defender.dragons = 2 # old
attacker.troops = 3

[grid]
attacker.bonus_dice = [0, 1]
# Theirs.
defender.bonus_dice = [
  0, 1,
]
attacker.right_terrain = [false, true]
";

#[test]
fn lines_keep_their_order_and_their_ends() {
    for text in [GRID.into(), GRID.replace('\n', "\r\n")] {
        assert_eq!(edited(text.trim_end(), |_| {}), text.trim_end());
        let set = edited(&text, |text| text.set(&path("defender.dragons"), "5"));
        assert_eq!(set, text.replace("= 2", "= 5"));
        assert_eq!(edited(&text, |text| text.set_studies(&text.studies()).unwrap()), text);
    }
    let swapped =
        GRID.replace("attacker", "@").replace("defender", "attacker").replace('@', "defender");
    assert_eq!(edited(GRID, |text| text.swap_sides()), swapped);
}

#[test]
fn a_grid_of_dotted_keys_stays_at_the_top_level() {
    let grid = "grid.attacker.dragons = [1, 2]";
    let text =
        edited("seed = 1\n[attacker]\ntroops = 1\n# End", |text| text.set_studies(grid).unwrap());
    assert_eq!(text, format!("seed = 1\n\n{grid}\n[attacker]\ntroops = 1\n# End\n"));
}

#[test]
fn comments_in_a_list_stay_by_their_names() {
    let list =
        "attacker.npcs = [\n  'Ann', # scout\n  'Bo',  # cook\n  # Late.\n  'Cy' # smith\n]\n";
    let set = |names| edited(list, |text| text.set(&path("attacker.npcs"), names));
    let without_bo = list.replace("'Bo',  ", "");
    assert_eq!(set("['Ann', 'Cy']"), without_bo);
    assert_eq!(edited(list, |text| drop(text.remove(&path("attacker.npcs.Bo")))), without_bo);
    assert_eq!(set("['Ann', 'Bob', 'Cy']"), list.replace("'Bo'", "'Bob'"));
    assert_eq!(
        set("['Ann', 'Bo', 'Cy', 'Di']"),
        list.replace("'Cy' # smith", "'Cy', # smith\n  'Di'")
    );
}

#[test]
fn hidden_letters_in_new_keys_and_names_are_escaped() {
    let name = "a\u{202e}\"b\u{9b}c";
    let text = edited("attacker.npcs = ['Ann']\n", |text| {
        text.set(&path("attacker.modifiers").join(name), "1");
        text.rename(&path("attacker.npcs.Ann"), name);
    });
    assert!(text.is_ascii(), "{text:?}");
    assert_eq!(text.matches(r#""a\u202E\"b\u009Bc""#).count(), 2, "{text}");
}

#[test]
fn a_new_name_reaches_into_comparisons_and_events() {
    let text = r#"rules.units.rams = {}
rules.modifiers.a = { per = "own.rams", needs = ["own.rams>=2 * enemy.Rams", "own.npc.Tam"] }
rules.events.b = { unless = ["1 < enemy.rams"], own.rams = 1 }
attacker = { npcs = ["Tam"], modifiers.c = { saves = 1, npcs = ["Tam"] } }
"#;
    let units = edited(text, |text| text.rename(&path("rules.units.rams"), "oxen"));
    assert_eq!(units, text.replace("rams", "oxen").replace("Rams", "oxen"));
    let npc = edited(text, |text| text.rename(&path("attacker.npcs.Tam"), "St. Ida"));
    assert_eq!(npc.matches("St. Ida").count(), 3, "{npc}");
    assert!(npc.contains(r#"own.npc."St. Ida""#), "{npc}");
}

#[test]
fn the_war_so_far_changes_sides_with_the_armies() {
    assert_eq!(
        edited("so_far.attacker.wins = 2\n", |text| text.swap_sides()),
        "so_far.defender.wins = 2\n"
    );
}
