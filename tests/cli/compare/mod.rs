//! `warodds compare`.

mod editions;
mod saved;

use serde_json::json;

use crate::duel::{
    DICE, HOSTILE, HOSTILE_TEXT, NO_RALLIES, WAR, assert_near, assert_says, duel, table,
};
use crate::launcher::{Desk, Ended};

const TIES: &str = "rules.tie = \"attacker\"\n";
const WINS_AS_JSON: [&str; 2] = ["--metric=attacker.win", "--format=json"];

fn compare_files(a: &str, b: &str, options: &[&str]) -> Ended {
    let desk = Desk::new();
    desk.write("a.toml", a).write("b.toml", b);
    desk.run(&[&["compare", "a.toml", "b.toml"], options].concat())
}

/// Compares two duels that have `a` and `b` in their files.
fn compare(a: &[&str], b: &[&str], options: &[&str]) -> Ended {
    compare_files(&duel(&a.concat()), &duel(&b.concat()), options)
}

#[test]
fn a_default_shows_as_the_input_that_differs() {
    let json = compare(&[], &[TIES], &["--format=json"]).success();
    let differing = json!({ "path": "rules.tie", "a": "defender", "b": "attacker" });
    assert_eq!(table(&json, "inputs"), [differing]);
    let largest = &table(&json, "moves")[0];
    assert_eq!(largest["metric"], "attacker.win");
    for (field, value) in [("a", 0.25), ("b", 0.75), ("change", 0.5)] {
        assert_near(&largest[field], value);
    }
}

#[test]
fn a_default_spelled_out_is_no_difference() {
    let text = compare(&[], &["rules.tie = \"Defender\"\nseed = 2"], &["--tolerance=0"]).success();
    assert_says(&text, &["The inputs are the same", "None of", "Passed", "exact odds"]);
}

#[test]
fn moves_come_largest_first() {
    // Winning ties adds the chance of a tie: 1/4 with three dice, 3/8 with two, 1/2 with one.
    let falling = DICE.replace("1, 2, 3", "3, 2, 1");
    let moves = table(&compare(&[&falling], &[TIES, DICE], &WINS_AS_JSON).success(), "moves");
    assert_eq!(moves.len(), 3);
    for (row, (dice, change)) in moves.iter().zip([("1", 0.5), ("2", 0.375), ("3", 0.25)]) {
        assert_eq!(row["attacker.general.strategy"], dice);
        assert_near(&row["change"], change);
    }
    assert_eq!([&moves[0]["cell_a"], &moves[0]["cell_b"]], [2, 0]);
}

#[test]
fn cells_match_whatever_the_order_and_spelling_of_the_axes() {
    let a = [DICE, r#""rules.tie" = ["draw", "attacker"]"#];
    let b = r#"[grid]
        rules.tie = ["Attacker", "draw"]
        attacker.general.strategy = ["B3", "B1", "B2"]"#;
    let text = compare(&a, &[b], &["--tolerance=0"]).success();
    assert_says(&text, &["6 matched cells", "The inputs are the same"]);
}

#[test]
fn a_new_shade_under_an_axis_of_exponents_is_a_change_in_the_same_cells() {
    let grey = duel(DICE).replacen("B1", "G1", 1);
    let json = compare_files(&duel(DICE), &grey, &WINS_AS_JSON).success();
    assert_eq!(table(&json, "inputs")[0]["b"], "G1, G2, G3");
    let moves = table(&json, "moves");
    assert_near(&moves.iter().find(|row| row["cell_a"] == 0).unwrap()["b"], 1.0 / 3.0);
}

#[test]
fn a_fixed_value_matches_its_place_on_the_other_sides_axis() {
    let json = compare(&[TIES], &[DICE], &WINS_AS_JSON).success();
    assert_near(&table(&json, "moves")[0]["change"], -0.5);
    let lone =
        |cell, dice| json!({ "only_in": "B", "cell": cell, "attacker.general.strategy": dice });
    assert_eq!(table(&json, "unmatched_cells"), [lone(1, "2"), lone(2, "3")]);
}

#[test]
fn only_a_change_past_the_tolerance_fails() {
    let with = |tolerance| compare(&[], &[TIES], &["--metric=attacker.win", tolerance]);
    with("--tolerance=50%").success();
    let ended = with("--tolerance=0.499").fails(1, &[]);
    assert_says(&ended.stdout, &["Failed: 1 result moved beyond the tolerance of 49.9%"]);
}

#[test]
fn what_has_no_match_fails_any_tolerance() {
    let other_dice = DICE.replace("1, 2, 3", "4");
    for (a, b, phrase) in [
        (DICE, "", "Only in A, and so not compared: 2 cells."),
        (DICE, &other_dice, "No cell of A matches"),
        ("", "attacker.npcs = [\"Tam\"]", "attacker.npc.Tam.dead"),
    ] {
        assert_says(&compare(&[a], &[b], &[]).success(), &[phrase]);
        assert_says(&compare(&[a], &[b], &["--tolerance=1"]).fails(1, &[]).stdout, &["Failed"]);
    }
}

#[test]
fn another_seed_is_not_a_change() {
    let options = ["--battles=20000", "--tolerance=0"];
    let text = compare(&[WAR, DICE], &[WAR, "seed = 2\n", DICE], &options).success();
    assert_says(&text, &["None of", "20,000 battles a cell, seed 2", "can count as noise"]);
}

#[test]
fn a_real_change_shows_through_the_noise() {
    let options =
        ["--battles=20000", "--tolerance=0.4", "--metric=war.attacker.win", "--format=json"];
    let ended = compare(&[WAR, NO_RALLIES], &[WAR, NO_RALLIES, TIES], &options).fails(1, &[]);
    let moved = &table(&ended.stdout, "moves")[0];
    let [change, margin] = ["change", "margin"].map(|field| moved[field].as_f64().unwrap());
    assert!((change - 0.5).abs() < margin && margin < 0.03);
}

#[test]
fn set_changes_both_sides_and_set_b_one() {
    let options = ["--set=attacker.general.strategy=2", "--set-b=rules.tie=attacker"];
    let json = compare(&[], &[], &[options, WINS_AS_JSON].concat()).success();
    let moved = &table(&json, "moves")[0];
    assert_near(&moved["a"], 0.5);
    assert_near(&moved["b"], 0.875);
}

#[test]
fn people_get_the_top_rows_and_the_csv_file_gets_all() {
    let desk = Desk::new();
    desk.write("a.toml", duel(DICE)).write("b.toml", duel(&[TIES, DICE].concat()));
    let options = ["compare", "a.toml", "b.toml", "--metric=attacker.win", "--top=1", "--out=out"];
    let text = desk.run(&options).success();
    assert!(text.contains("Listed: 1 of 3 moves") && !text.contains("37.50"), "{text}");
    assert_eq!(
        desk.read("out/compare.csv"),
        "attacker.general.strategy,metric,a,b,change,margin,tolerance,cell_a,cell_b\n\
         1,attacker.win,0.25,0.75,0.5,,,0,0\n\
         2,attacker.win,0.5,0.875,0.375,,,1,1\n\
         3,attacker.win,0.6875,0.9375,0.25,,,2,2\n"
    );
    assert_says(&desk.read("out/compare.svg"), &["+50.00 pts"]);
}

#[test]
fn senseless_comparisons_are_bad_input() {
    let banners = "system = \"banners\"\nattacker.banners = 1\ndefender.banners = 1";
    compare_files(&duel(""), banners, &[]).fails(2, &["clash", "banners"]);
    compare(&[], &[], &["--metric=war.undecided"]).fails(2, &["no matched cell has"]);
    compare(&[], &[], &["--metric=attacker.wins"]).fails(2, &["did you mean"]);
    compare(&[], &[], &["--tolerance=5"]).fails(2, &["5%"]);
    compare(&[], &["oops"], &[]).fails(2, &["b.toml"]);
}

#[test]
fn a_hostile_name_stays_text_in_every_format() {
    let grid = format!("attacker.npcs = [{HOSTILE}]\ngrid.\"attacker.name\" = [{HOSTILE}]\n");
    let print = |format| compare(&[&grid], &[TIES, &grid], &["--format", format]).success();
    assert!(!print("text").contains('\u{1b}'));
    assert!(!print("markdown").contains("<script"));
    assert_says(&print("csv"), &["\n\"'=1+1 <script>"]);
    assert_eq!(table(&print("json"), "moves")[0]["attacker.name"], HOSTILE_TEXT);
}

#[test]
fn people_see_wins_tiers_and_deaths_first_and_programs_the_largest() {
    let print = |option| {
        let options = ["--set-b=rules.refights=1", "--set=attacker.npcs=1", "--top=4", option];
        compare(&[DICE], &[DICE], &options).success()
    };
    let text = print("--format=text");
    assert!(text.find("Attacker wins").unwrap() < text.find("superficial defeat").unwrap());
    assert!(!text.contains("begun again 0"), "{text}");
    assert_eq!(table(&print("--format=json"), "moves")[0]["metric"], "refights.0");
}

#[test]
fn a_derived_metric_can_be_compared() {
    let options = ["--metric=attacker.tier.superficial.or_worse", "--format=json"];
    assert_near(&table(&compare(&[], &[TIES], &options).success(), "moves")[0]["change"], -0.5);
}
