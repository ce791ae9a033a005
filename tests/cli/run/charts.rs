//! Which charts a run draws, and what they own up to.

use super::{arguments, duel, snapshot};
use crate::launcher::{Desk, project_file};

/// The stem of each chart, which must be there in both formats.
fn charts(desk: &Desk, scenario: &str) -> Vec<String> {
    let files = snapshot(&desk.path(format!("output/{scenario}/charts")));
    let stems: Vec<_> = files.keys().filter_map(|name| name.strip_suffix(".svg")).collect();
    assert!(stems.iter().all(|stem| files[&format!("{stem}.png")].starts_with(b"\x89PNG")));
    let mut stems: Vec<_> = stems.into_iter().map(String::from).collect();
    stems.sort();
    stems
}

#[test]
fn a_clash_gets_odds_damage_deaths_and_risks() {
    let desk = duel("");
    desk.run(&["run", "duel.toml", "--exact"]).success();
    assert_eq!(charts(&desk, "duel"), ["damage", "damage-given-defeat", "deaths", "risk", "win"]);
    let win = desk.read("output/duel/charts/win.svg");
    assert!(["25.00%", "75.00%", "damage (successes)"].iter().all(|text| win.contains(text)));
    assert!(desk.read("output/duel/charts/risk.svg").contains("Lady Maren (defender)"));
}

#[test]
fn a_banner_conflict_gets_its_margin_and_each_fate_that_can_befall_a_player() {
    let desk = Desk::new();
    desk.run(&["run", &project_file("scenarios/infiltration.toml"), "--exact"]).success();
    let expected = ["deaths", "margin", "risk", "risk-captured", "risk-released", "win"];
    assert_eq!(charts(&desk, "infiltration"), expected);
}

#[test]
fn a_war_gets_its_own_charts_and_those_of_its_first_battle() {
    let desk = duel("war.max_battles = 3");
    desk.run(&["run", "duel.toml", "--battles", "1000"]).success();
    assert_eq!(charts(&desk, "duel")[4..8], ["war-deaths", "war-length", "war-risk", "war-win"]);
    assert!(desk.read("output/duel/charts/win.svg").contains("Who wins (first battle)"));
}

#[test]
fn a_heatmap_puts_each_cell_in_its_place() {
    let grid =
        r#"grid = { "rules.tie" = ["defender", "attacker"], "attacker.bonus_dice" = [0, 1, 2] }"#;
    let desk = duel(grid);
    desk.run(&["run", "duel.toml", "--exact"]).success();
    let svg = desk.read("output/duel/charts/win.svg");
    let labels: Vec<_> = svg.split(['<', '>']).filter(|text| text.ends_with('%')).collect();
    // Row by row. One, two and three dice beat one die in 2 of 8, 4 of 8 and 11 of 16 throws.
    assert!(
        labels.ends_with(&["25.00%", "50.00%", "68.75%", "75.00%", "87.50%", "93.75%"]),
        "{labels:?}"
    );
}

#[test]
fn a_chart_of_part_of_a_grid_says_which_part() {
    let desk = duel(r#"grid."attacker.troops" = { from = 1, to = 1000 }"#);
    desk.run(&arguments("duel.toml", &["--exact", "--set", "defender.troops=300"])).success();
    let note = "Only part of the grid is shown. Attacker&#39;s troops: 200 of its 1,000 values";
    assert!(desk.read("output/duel/charts/win.svg").contains(note));
}

#[test]
fn a_rerun_removes_its_stale_charts_and_nothing_else() {
    let desk = duel("war.max_battles = 3");
    desk.run(&["run", "duel.toml", "--battles", "1000"]).success();
    desk.write("output/duel/charts/mine.svg", "mine").write("duel.toml", super::DUEL);
    desk.run(&arguments("duel.toml", &super::QUICK)).success();
    let left = snapshot(&desk.path("output/duel/charts"));
    assert_eq!(left.keys().collect::<Vec<_>>(), ["mine.svg"]);
    assert!(!desk.path("output/duel/war_deaths.csv").exists());
}
