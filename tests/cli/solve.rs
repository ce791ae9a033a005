//! `warodds solve`.

use serde_json::{Value, json};

use crate::duel::{DUEL, UNSOLVABLE, assert_near};
use crate::launcher::project_file;
use crate::question::{RAID, WAR, arguments, assert_within, desk_with, rows};

/// The outcome and the two values of each row.
#[track_caller]
fn steps(parts: &[&str], options: &str) -> Value {
    let rows = rows(parts, &format!("solve {options}"));
    rows.iter().map(|row| json!([row["outcome"], row["from"], row["to"]])).collect()
}

#[test]
fn troops_are_found_to_the_soldier_with_the_odds_on_both_sides() {
    let desk = desk_with(&[DUEL]);
    let text = desk.run(&arguments("solve --vary attacker.troops --target 75%")).success();
    assert!(text.contains("at 2,001 troops: 81.25%, from 68.75% at 2,000."), "{text}");
    assert!(text.contains("assumed: defender.troops = 1000"), "{text}");
    assert!(text.contains("Exact odds."), "{text}");
}

#[test]
fn a_step_agrees_with_the_known_answers() {
    let read = |ending| std::fs::read_to_string(project_file(&format!("tests/cases/{ending}")));
    let known = read("numbers-and-walls.csv").unwrap();
    let win = |cell: u32| -> f64 {
        let row = known.lines().find_map(|row| row.strip_prefix(&format!("{cell},attacker.win,")));
        row.unwrap().trim_end_matches(',').parse().unwrap()
    };
    // Cells 40 and 50 have 2,000 and 2,001 troops, against no walls.
    let line = format!("solve --vary attacker.troops --target {}", f64::midpoint(win(40), win(50)));
    let rows = rows(&[&read("numbers-and-walls.toml").unwrap()], &line);
    assert_eq!((rows.len(), &rows[0]["to"]), (10, &json!(2001)));
    assert_near(&rows[0]["before"], win(40));
    assert_near(&rows[0]["after"], win(50));
}

#[test]
fn large_odd_armies_and_the_defenders_troops_have_exact_steps_too() {
    let armies = "attacker.troops = 499_999_999\ndefender.troops = 499_999_999";
    let found = steps(&[DUEL, armies], "--vary attacker.troops --target 0.75");
    assert_eq!(found, json!([["rises", 999_999_998, 999_999_999]]));
    let found = steps(&[DUEL, armies], "--vary defender.troops --target 0.6");
    assert_eq!(found, json!([["falls", 249_999_999, 250_000_000]]));
}

#[test]
fn behind_walls_no_number_of_troops_is_enough() {
    // Two dice against four: 1/2 * 1/16 + 1/4 * 5/16.
    let line = "solve --vary attacker.troops --set defender.fortification=castle";
    let text = desk_with(&[DUEL]).run(&arguments(line)).success();
    assert!(text.contains("No value is enough: the best that any gives is 10.94%, first at 1,001"));
    assert_near(&rows(&[DUEL], line)[0]["after"], 7.0 / 64.0);
}

#[test]
fn odds_that_never_miss_the_target_say_so() {
    let found = steps(&[DUEL], "--vary attacker.dragons --target 0.1");
    assert_eq!(found, json!([["always", null, 0]]));
}

#[test]
fn every_crossing_is_found_even_if_it_lasts_for_one_soldier() {
    let found =
        steps(&[DUEL, "rules.numbers.over_double = 0"], "--vary attacker.troops --target 0.6");
    assert_eq!(found, json!([["rises", 1999, 2000], ["falls", 2000, 2001]]));
}

#[test]
fn odds_exactly_on_the_target_are_told_from_those_above() {
    let found = steps(&[DUEL], "--vary attacker.troops");
    assert_eq!(found, json!([["reaches", 1000, 1001], ["rises", 1999, 2000]]));
}

#[test]
fn an_ability_keeps_its_shade() {
    // Against one black die, one white wins 5/12 and two win (35/36 + 25/36) / 2.
    let rows =
        rows(&[DUEL], "solve --vary attacker.general.strategy --set attacker.general.strategy=W9");
    assert_eq!((&rows[0]["from"], &rows[0]["to"]), (&json!("W1"), &json!("W2")));
    assert_near(&rows[0]["after"], 5.0 / 6.0);
}

#[test]
fn a_ratio_turns_exactly_at_the_armies_own() {
    let armies = "attacker.troops = 2300\ndefender.troops = 1000";
    let found = steps(&[DUEL, armies], "--vary rules.numbers.over_double_above --target 0.75");
    assert_eq!(found, json!([["falls", 2.299_999, 2.3]]));
}

#[test]
fn a_chance_is_found_to_a_millionth() {
    // The attacker wins just when it has the initiative: 0.6 * (1 - forewarned).
    let found = steps(&[RAID, "initiative = 0.6"], "--vary defender.forewarned");
    assert_eq!(found, json!([["falls", 0.166_666, 0.166_667]]));
}

#[test]
fn a_peak_that_barely_passes_the_target_is_not_missed() {
    // One death of three has the chance 3k(1 - k)², at most 4/9 at k = 1/3. It is within 4.4e-6 of
    // that only for k within the root of 4.4e-6 / 3, about 0.0012: between two hundredths.
    let prisoners = "initiative = 'attacker'\nattacker.region = 'A'\ndefender.region = 'D'
        [defender.players]
        A = { travel = ['D'], lord = false }
        B = { travel = ['D'], lord = false }
        C = { travel = ['D'], lord = false }";
    let line = "solve --vary attacker.kills --metric defender.player_deaths.1 --target 0.44444";
    let rows = rows(&[RAID, prisoners], line);
    assert_eq!(rows.len(), 2);
    assert_within(&rows[0]["to"], 1.0 / 3.0 - 0.001_217, 5e-6);
    assert_within(&rows[1]["to"], 1.0 / 3.0 + 0.001_217, 5e-6);
}

#[test]
fn banners_are_searched_to_their_limit() {
    let found = steps(&[RAID], "--vary attacker.banners --set defender.banners=2500 --target 0.75");
    assert_eq!(found, json!([["rises", 9_999, 10_000]]));
}

#[test]
fn words_and_flags_are_each_judged_alone() {
    let found = steps(&[DUEL], "--vary attacker.right_weather");
    assert_eq!(found, json!([["below", null, "false"], ["on", null, "true"]]));
    let found = steps(&[DUEL], "--vary rules.tie");
    let expected = [["above", "attacker"], ["below", "defender"], ["below", "draw"]];
    for [outcome, tie] in expected {
        assert!(found.as_array().unwrap().contains(&json!([outcome, null, tie])), "{found}");
    }
}

#[test]
fn a_count_of_npcs_keeps_those_who_are_named() {
    // Each dies on one face of six: (5/6)^3 is 0.58 and (5/6)^4 is 0.48.
    let named = "attacker.npcs = ['Wyn']\nrules.tiers.superficial.fate = 0
        attacker.help.lore = { kind = 'wise', skill = 1, npc = 'Wyn' }";
    let line = "solve --vary attacker.npcs --metric attacker.npc_deaths.0";
    assert_eq!(steps(&[DUEL, named], &line[6..]), json!([["falls", 3, 4]]));
    let text = desk_with(&[DUEL, named]).run(&arguments(line)).success();
    assert!(text.contains("Some values are left out, such as 0"), "{text}");
}

#[test]
fn each_cell_that_remains_gets_its_own_answer() {
    let grid = "[grid]\n'defender.banners' = [1, 2, 3]\n'attacker.banners' = [1, 5]";
    let rows = rows(&[RAID, grid], "solve --vary attacker.banners --target 0.25");
    let found: Vec<_> =
        rows.iter().map(|row| json!([row["defender.banners"], row["to"]])).collect();
    assert_eq!(found, [json!([1, 2]), json!([2, 4]), json!([3, 6])]);
}

#[test]
fn a_war_turns_at_the_troops_of_a_later_battle() {
    // 13/32 from the first battle, and 11/64 or 13/64 from the second: 0.578 or 0.609. The target
    // is a dozen standard errors from both.
    let armies = "attacker.troops = 1\ndefender.troops = 1000\nwar.battle.2.defender.troops = 5000";
    let found = steps(&[DUEL, WAR, armies], "--vary attacker.troops --target 0.594");
    assert_eq!(found, json!([["rises", 10_000, 10_001]]));
}

#[test]
fn simulated_odds_on_the_target_blur_the_crossing() {
    // One bonus die gives 3/4 of 1/2, which no simulation can tell from the target.
    let found = steps(&[DUEL, WAR, UNSOLVABLE], "--vary attacker.bonus_dice --target 0.375");
    assert_eq!(found, json!([["rises_between", 0, 2]]));
}

#[test]
fn noise_along_the_target_is_never_a_crossing() {
    let found =
        steps(&[DUEL, WAR, UNSOLVABLE], "--vary attacker.npcs --target 0.1875 --battles 10k");
    assert_eq!(found, json!([["undecided", 0, 64]]));
}

#[test]
fn a_path_that_cannot_be_varied_is_refused() {
    let desk = desk_with(&[DUEL, "attacker.help.blade = { kind = 'weapon', skill = 4 }"]);
    for (options, phrase) in [
        ("--vary attacker.troop", "troops"),
        ("--vary attacker.general", "it takes a table"),
        ("--vary seed", "changes no odds"),
        ("--vary attacker.help.blaed.skill", "has no \"attacker.help.blaed\""),
        ("--vary war.max_battles", "has no \"war\""),
        ("--vary attacker.help.blade.ob", "weapon help takes no `ob`"),
        ("--vary attacker.dragons --target 50", "0 to 1"),
        ("--vary attacker.dragons --metric war.undecided", "war.undecided"),
    ] {
        desk.run(&arguments(&format!("solve {options}"))).fails(2, &[phrase]);
    }
}

#[test]
fn too_large_a_search_is_refused() {
    let desk = desk_with(&[RAID, "[grid]\n'defender.banners' = { from = 1, to = 201 }"]);
    desk.run(&arguments("solve --vary attacker.banners")).fails(2, &["2,000,000", "--set"]);
}

#[test]
fn people_are_not_shown_steps_of_a_millionth() {
    let slope = "solve --vary initiative --target 0.8";
    let slope = desk_with(&[RAID]).run(&arguments(slope)).success();
    assert!(slope.contains("exactly 80% at 0.8.") && !slope.contains("0.799"), "{slope}");
    let armies = "attacker.troops = 2500\ndefender.troops = 1000";
    let step = "solve --vary rules.numbers.over_double_above --target 0.75";
    let step = desk_with(&[DUEL, armies]).run(&arguments(step)).success();
    assert!(step.contains("at 2.5: 68.75%, from 81.25% just below."), "{step}");
    assert!(!step.contains("2.499"), "{step}");
}
