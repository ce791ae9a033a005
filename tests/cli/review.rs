//! `warodds review`. Each finding has its figures, and goes away when its rule is mended.

use serde_json::Value;

use crate::duel::{DUEL, UNSOLVABLE, assert_near};
use crate::launcher::Desk;
use crate::question::{RAID, WAR, arguments, assert_within, desk_with, rows};

/// The findings of one kind, after some `--set` options.
#[track_caller]
fn findings(parts: &[&str], kind: &str, sets: &[&str]) -> Vec<Value> {
    let options: String = sets.iter().flat_map(|set| [" --set ", set]).collect();
    let mut rows = rows(parts, &format!("review{options}"));
    rows.retain(|row| row["kind"] == kind);
    rows
}

fn each<'a>(rows: &'a [Value], field: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[field].as_str().unwrap()).collect()
}

#[test]
fn a_reading_is_measured_by_the_most_that_it_moves() {
    // Half of all rolls are ties, and nothing else in so small a battle has two readings.
    let found = findings(&[DUEL], "reading", &[]);
    assert_eq!(each(&found, "key"), ["rules.tie"; 3]);
    // A coin hands over only half of them.
    for (reading, shift) in found.iter().zip([0.5, 0.5, 0.25]) {
        assert_near(&reading["win_shift"], shift);
    }
    let text = desk_with(&[DUEL]).run(&arguments("review")).success();
    assert!(text.contains("Readings that move nothing here: rules.damage, "), "{text}");
}

#[test]
fn a_reading_is_found_in_the_one_cell_where_it_matters() {
    let grid = "defender.troops = 1000\n[grid]\n'attacker.troops' = [1000, 2500, 4000]";
    let band = |sets| {
        let found = findings(&[DUEL, grid], "reading", sets);
        found.into_iter().find(|row| row["key"] == "rules.numbers.over_double_above")
    };
    let found = band(&[]).unwrap();
    assert_eq!((&found["where"], &found["cells"]), (&"attacker.troops = 2500".into(), &1.into()));
    assert_near(&found["win_shift"], 13.0 / 16.0 - 11.0 / 16.0);
    assert_eq!(band(&["rules.numbers.over_double=2"]), None);
}

#[test]
fn tiers_out_of_reach_are_found_until_damage_reaches_them() {
    // At Steadfastness 2 the tolerances run 2, 3, 4, 5, 6, 8, and one die deals at most 1.
    let found = findings(&[DUEL], "impossible", &[]);
    let tiers = ["Light", "Midi", "Severe", "Traumatic", "Mortal"];
    assert_eq!(each(&found, "subject"), tiers.map(|tier| format!("A {tier} defeat")));
    assert_eq!(found[0]["key"], "rules.damage_bonus");
    let grid = "[grid]\n'rules.damage_bonus' = { from = 0, to = 7 }";
    assert!(findings(&[DUEL, grid], "impossible", &[]).is_empty());
}

#[test]
fn a_tier_that_almost_never_occurs_comes_with_its_chance() {
    // Mortal at Steadfastness 4 takes ten successes, from all ten dice.
    let sets = ["attacker.bonus_dice=9", "defender.steadfastness=4"];
    let found = findings(&[DUEL], "rare", &sets);
    assert_eq!(each(&found, "subject"), ["A Mortal defeat"]);
    assert_near(&found[0]["before"], 1.0 / 1024.0);
    assert!(findings(&[DUEL], "rare", &[sets[0], sets[1], "rules.damage_bonus=1"]).is_empty());
}

#[test]
fn each_row_of_the_numbers_table_is_a_cliff_until_it_adds_nothing() {
    let found = findings(&[DUEL], "cliff", &[]);
    let keys = ["rules.numbers.more", "rules.numbers.double", "rules.numbers.over_double"];
    assert_eq!(each(&found, "key"), keys);
    assert_eq!(found[2]["subject"], "Attacker, 2,000 to 2,001 troops against 1,000");
    assert_near(&found[2]["before"], 11.0 / 16.0);
    assert_near(&found[2]["after"], 13.0 / 16.0);
    let mended = findings(&[DUEL], "cliff", &["rules.numbers.over_double=2"]);
    assert_eq!(each(&mended, "key"), keys[..2]);
}

#[test]
fn the_tiers_past_severe_are_safer_until_their_modifiers_match() {
    let found = findings(&[DUEL], "safer_defeat", &[]);
    assert_eq!(each(&found, "subject"), ["Traumatic against Severe", "Mortal against Severe"]);
    assert_near(&found[0]["before"], 2.0 / 6.0);
    assert_near(&found[0]["after"], 1.0 / 6.0);
    let mends: Vec<_> = each(&found, "key").iter().map(|key| format!("{key}=-1")).collect();
    let half_mended = findings(&[DUEL], "safer_defeat", &[&mends[0]]);
    assert_eq!(each(&half_mended, "key"), ["rules.tiers.mortal.fate"]);
    assert!(findings(&[DUEL], "safer_defeat", &[&mends[0], &mends[1]]).is_empty());
}

#[test]
fn a_link_that_fails_more_than_it_helps_hurts_its_owner() {
    // Two dice meet Ob 2 a quarter of the time and never beat it. Failing costs the only success.
    let speech = "attacker.help.speech = { kind = 'orate', skill = 2, ob = 2 }";
    let found = findings(&[DUEL, speech], "harmful", &[]);
    assert_eq!(each(&found, "key"), ["attacker.help.speech.ob"]);
    assert_near(&found[0]["before"], 1.0 / 16.0);
    assert_near(&found[0]["after"], 1.0 / 4.0);
    assert!(findings(&[DUEL, speech], "harmful", &["attacker.help.speech.ob=1"]).is_empty());
}

#[test]
fn a_modifier_worth_no_dice_is_idle() {
    let found = findings(&[DUEL], "idle", &["rules.dice.right_weather=0"]);
    assert_eq!(each(&found, "key"), ["rules.dice.right_weather"; 2]);
    assert!(findings(&[DUEL], "idle", &[]).is_empty());
}

#[test]
fn troops_that_walls_waste_are_idle_in_the_cells_that_have_walls() {
    let siege = "attacker.troops = 2000\ndefender.troops = 1000
        [grid]\n'defender.fortification' = ['none', 'castle', 'fortress']";
    let found = findings(&[DUEL, siege], "idle", &[]);
    assert_eq!(each(&found, "key"), ["rules.numbers.behind_walls"]);
    assert_eq!(found[0]["cells"], 2);
    // With no cap left to lift, it is a breach that does nothing.
    let uncapped = findings(&[DUEL, siege], "idle", &["rules.numbers.behind_walls=3"]);
    assert_eq!(each(&uncapped, "key"), ["rules.breach"]);
}

#[test]
fn a_banner_that_costs_the_initiative_hurts_its_owner() {
    // Three banners against four draw 2 VP to 2; four against four lose 1 to 2. With a bonus point
    // the draw is a win, and the loss a draw.
    let sets = ["attacker.banners=3", "defender.banners=4", "attacker.bonus_vp=1"];
    let with = |initiative| findings(&[RAID], "harmful", &[&sets[..], &[initiative]].concat());
    let found = with("initiative=fewer_banners");
    assert_eq!(
        (&found[0]["subject"], &found[0]["key"]),
        (&"Attacker with one more banner".into(), &"initiative".into())
    );
    assert_near(&found[0]["change"], -1.0);
    assert!(with("initiative=0.5").is_empty());
}

#[test]
fn a_multiple_of_banners_is_a_cliff_until_it_scores_nothing() {
    let found = findings(&[RAID], "cliff", &["attacker.banners=2"]);
    assert_eq!(each(&found, "subject"), ["Attacker, 3 to 4 banners"]);
    assert_near(&found[0]["change"], 0.5);
    assert!(findings(&[RAID], "cliff", &["attacker.banners=2", "rules.vp.multiple=0"]).is_empty());
}

#[test]
fn a_side_that_cannot_win_is_found() {
    let found = findings(&[RAID], "impossible", &["rules.vp.attacker=0"]);
    assert_eq!(each(&found, "key"), ["rules.vp.attacker"]);
    assert!(findings(&[RAID], "impossible", &[]).is_empty());
}

#[test]
fn a_war_is_judged_by_who_wins_it_and_noise_is_no_finding() {
    let rows = rows(&[DUEL, WAR], "review");
    let cliff = rows.iter().find(|row| row["key"] == "rules.numbers.more").unwrap();
    assert_within(&cliff["change"], 0.75 * 0.25, cliff["change_margin"].as_f64().unwrap());
    let kinds = each(&rows, "kind");
    assert!(!kinds.iter().any(|kind| ["harmful", "idle"].contains(kind)), "{kinds:?}");
    // The first battle is solved, and at Steadfastness 40 one die reaches none of the worse tiers.
    assert_eq!(kinds.iter().filter(|&&kind| kind == "impossible").count(), 5);
    let readings = rows.iter().filter(|row| row["kind"] == "reading");
    assert!(readings.map(|row| &row["key"]).eq(["rules.tie"; 3].iter()));
}

#[test]
fn a_large_grid_is_sampled_and_says_so() {
    let desk = desk_with(&[RAID, "[grid]\n'attacker.banners' = { from = 1, to = 2000 }"]);
    let text = desk.run(&arguments("review")).success();
    assert!(text.contains("in a sample of 500 of the 2,000 cells"), "{text}");
    let wars = desk_with(&[
        DUEL,
        WAR,
        UNSOLVABLE,
        "[grid]\n'attacker.bonus_dice' = { from = 0, to = 19 }",
    ]);
    let text = wars.run(&arguments("review --battles 1k")).success();
    assert!(text.contains("in a sample of 16 of the 20 cells"), "{text}");
}

#[test]
fn an_initiative_that_is_already_held_is_not_called_idle() {
    for set in ["defender.forewarned=1", "initiative=fewer_banners"] {
        let idle = findings(&[RAID], "idle", &[set, "attacker.banners=3", "defender.banners=2"]);
        assert!(!each(&idle, "subject").contains(&"Defender with the initiative"), "{idle:?}");
    }
}

#[test]
fn fail_on_exits_1_only_for_the_kinds_named() {
    let desk = desk_with(&[DUEL]);
    let failed = desk.run(&arguments("review --fail-on harmful,safer_defeat"));
    assert!(failed.fails(1, &["matches 2 findings"]).stdout.contains("safer_defeat"));
    desk.run(&arguments("review --fail-on harmful --fail-on idle")).success();
    desk.run(&arguments("review --fail-on safer")).fails(2, &["safer_defeat"]);
}

#[test]
fn fail_on_passes_no_grid_on_a_sample_of_it() {
    let desk = Desk::new();
    let axes = "attacker.banners = { from = 1, to = 26 }\ndefender.banners = { from = 1, to = 20 }";
    desk.write("grid.toml", format!("system = 'banners'\n[grid]\n{axes}"));
    let text = desk.run(&["review", "grid.toml", "--fail-on=refought"]).success();
    assert!(text.contains("520 cells") && !text.contains("sample"), "{text}");
}
