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
    assert!(
        ["25.00%", "75.00%", "Reading of damage: successes."].iter().all(|text| win.contains(text))
    );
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
    assert_eq!(
        charts(&desk, "duel")[4..10],
        ["war-battles", "war-deaths", "war-length", "war-risk", "war-timeline", "war-win"]
    );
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
    let note = "Only part of the grid is shown. Attacker&#39;s troops: 168 of its 1,000 values";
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

/// The text of a chart, in the order in which it is drawn.
fn texts(desk: &Desk, chart: &str) -> Vec<String> {
    let svg = desk.read(&format!("output/duel/charts/{chart}.svg"));
    let text = |line: &str| Some(line.strip_suffix("</text>")?.split_once('>')?.1.to_owned());
    svg.lines().filter_map(text).collect()
}

#[test]
fn with_draws_a_cell_is_coloured_for_the_side_that_wins_more_often() {
    // Equal pools win and lose equally often, and draw the rest.
    let desk = duel(
        r#"rules.tie = "draw"
        grid = { "attacker.bonus_dice" = [0, 1], "defender.bonus_dice" = [0, 1] }"#,
    );
    desk.run(&["run", "duel.toml", "--exact"]).success();
    let svg = desk.read("output/duel/charts/win.svg");
    let after_legend = svg.split_once(">Attacker</text>").unwrap().1;
    let fills = after_legend.lines().filter_map(|line| line.strip_prefix("<path fill=\"#"));
    // The two even cells share the grey of "neither", though the attacker wins only 25% and 31%.
    let grey =
        fills.filter(|path| path.starts_with("a0a0a0")).map(|path| path.matches('M').count());
    assert_eq!(grey.sum::<usize>(), 2);
}

#[test]
fn a_wars_length_tells_undecided_from_ended_in_the_last_battle() {
    let desk = duel("war.max_battles = 1");
    desk.run(&["run", "duel.toml", "--battles", "2000"]).success();
    let undecided = super::rows(&desk.read("output/duel/summary.csv"));
    let undecided = 100.0 * super::number(&undecided[0], "war_undecided");
    let texts = texts(&desk, "war-length");
    let end = texts.iter().position(|text| text == "1").unwrap();
    let shown = |back: usize| texts[end - back].trim_end_matches('%').parse::<f64>().unwrap();
    assert_eq!(texts[end + 1], "Undecided");
    assert!((shown(1) - undecided).abs() <= 0.5 && (shown(2) + undecided - 100.0).abs() <= 0.5);
}

#[test]
fn a_wide_grid_still_has_figures_for_its_risks() {
    let desk = duel("defender.troops = 20\ngrid.'attacker.troops' = { from = 1, to = 40 }");
    desk.run(&["run", "duel.toml", "--exact"]).success();
    assert!(texts(&desk, "risk").iter().filter(|text| text.ends_with('%')).count() >= 2 * 40);
}

#[test]
fn letters_that_a_png_cannot_show_get_a_warning() {
    for command in [&["run", "duel.toml", "--exact"][..], &["impact", "duel.toml", "--out=out"]] {
        duel("name = '龍'").run(command).fails(0, &["warning: the PNG charts show boxes", "龍"]);
    }
    assert!(!duel("name = 'Þórr Ж'").run(&["run", "duel.toml", "--exact"]).stderr.contains("PNG"));
}

#[test]
fn no_chart_of_a_shipped_scenario_cuts_a_figure() {
    let folders = ["scenarios", "scenarios/book", "scenarios/house-rules"].map(project_file);
    for method in ["--exact", "--battles=50000"] {
        let desk = Desk::new();
        desk.run(&[&["run", method], &folders.each_ref().map(String::as_str)[..]].concat());
        let files = snapshot(&desk.path("output"));
        let pages =
            files.iter().filter(|(name, _)| name.ends_with(".svg") || name.ends_with(".html"));
        assert!(pages.clone().count() > 50);
        for (name, bytes) in pages {
            let is_cut = |line: &&str| line.starts_with("<text") && line.contains('…');
            assert_eq!(str::from_utf8(bytes).unwrap().lines().find(is_cut), None, "{name}");
        }
    }
}

#[test]
fn only_characters_who_are_counted_get_a_number() {
    let desk = Desk::new();
    let npcs = "attacker.npcs = ['007', '7']\ndefender.npcs = 2";
    desk.write("duel.toml", format!("{}{npcs}", super::DUEL));
    desk.run(&["run", "duel.toml", "--exact"]).success();
    let names: Vec<_> =
        texts(&desk, "risk").into_iter().filter(|text| text.ends_with("er)")).collect();
    assert_eq!(names, ["007 (attacker)", "7 (attacker)", "No. 1 (defender)", "No. 2 (defender)"]);
}
