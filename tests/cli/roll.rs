//! `warodds roll`.

use serde_json::Value;

use crate::launcher::{Desk, project_file};

fn roll(arguments: &[&str]) -> String {
    Desk::new().run(&[&["roll"], arguments].concat()).success()
}

fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&roll(&[arguments, &["--format", "json"]].concat())).unwrap()
}

#[test]
fn the_seed_that_it_prints_plays_the_same_war_again() {
    let war = project_file("tests/cases/war.toml");
    let told = roll(&[&war]);
    let seed = told.split("--seed ").nth(1).unwrap().split(' ').next().unwrap();
    assert_eq!(roll(&[&war, "--seed", seed]), told);
}

#[test]
fn each_roll_without_a_seed_is_a_new_one() {
    let seeds = [(); 3].map(|()| json(&[])["seed"].as_u64().unwrap());
    assert!(seeds[0] != seeds[1] || seeds[1] != seeds[2], "{seeds:?}");
}

#[test]
fn the_winner_is_the_side_whose_dice_show_more_successes() {
    for seed in 0..12 {
        let told = json(&["--set=rules.refights=0", "--seed", &seed.to_string()]);
        let beats = told["scenes"].as_array().unwrap().iter();
        let beats = beats.flat_map(|scene| scene["beats"].as_array().unwrap());
        let successes: Vec<_> = beats
            .map(|beat| beat["dice"].as_array().unwrap())
            .filter(|dice| !dice.is_empty())
            .map(|dice| dice.iter().filter(|die| die["pips"].as_u64() >= Some(4)).count())
            .collect();
        let winner = if successes[0] > successes[1] { "attacker.win" } else { "defender.win" };
        assert!(told["happened"].as_array().unwrap().contains(&winner.into()), "{told}");
    }
}

#[test]
fn a_banner_conflict_is_told_too() {
    // Four multiples put the attacker ahead whoever has the initiative.
    let told = json(&["--system", "banners", "--set", "attacker.banners=10"]);
    assert!(told["happened"].as_array().unwrap().contains(&"attacker.win".into()), "{told}");
}

#[test]
fn a_grid_must_be_pinned_and_then_names_its_cell() {
    let dragons = project_file("scenarios/dragons.toml");
    Desk::new().run(&["roll", &dragons]).fails(2, &["a roll plays one", "attacker.dragons=0"]);
    assert!(roll(&[&dragons, "--set", "attacker.dragons=3"]).contains("attacker.dragons = 3"));
}

#[test]
fn names_cannot_steer_the_terminal() {
    let told = roll(&[r#"--set=attacker.npcs=["\u001b[2J"]"#]);
    assert!(told.contains(r"\u{1b}[2J") && !told.contains('\x1b'), "{told}");
}
