//! What the CSV files, `run.json` and the terminal say.

use serde_json::{Value, json};

use super::{QUICK, arguments, column, duel, number, rows};
use crate::launcher::{Desk, project_file};

const TIES: &str = r#"grid."rules.tie" = ["defender", "attacker"]"#;

fn header(desk: &Desk, file: &str) -> String {
    desk.read(file).lines().next().unwrap().into()
}

#[test]
fn each_csv_file_has_its_promised_columns() {
    let desk = duel(TIES);
    desk.run(&arguments("duel.toml", &QUICK)).success();
    let estimate = "probability,low,high,count,battles";
    let summary = "attacker_pool,defender_pool,attacker_steadfastness,defender_steadfastness,\
        attacker_win,attacker_win_low,attacker_win_high,defender_win,defender_win_low,\
        defender_win_high,draw,draw_low,draw_high,attacker_mean_deaths,defender_mean_deaths,battles";
    for (file, columns) in [
        ("metrics", format!("metric,{estimate}")),
        ("damage", format!("side,tier,{estimate},given_defeat")),
        ("deaths", format!("side,deaths,{estimate}")),
        ("summary", summary.into()),
    ] {
        let header = header(&desk, &format!("output/duel/{file}.csv"));
        assert_eq!(header, format!("cell,rules.tie,{columns}"));
    }
}

#[test]
fn an_exact_row_has_no_interval_and_no_counts() {
    let desk = duel(TIES);
    desk.run(&arguments("duel.toml", &QUICK)).success();
    let metrics = desk.read("output/duel/metrics.csv");
    assert!(metrics.contains("\n0,defender,attacker.win,0.25,0.25,0.25,,\n"));
    assert!(metrics.contains("\n1,attacker,attacker.win,0.75,0.75,0.75,,\n"));
}

#[test]
fn a_simulated_row_reads_back_as_its_count_over_exactly_the_battles_asked_for() {
    let desk = duel("");
    desk.run(&["run", "duel.toml", "--no-charts", "--battles", "70,001"]).success();
    let rows = rows(&desk.read("output/duel/metrics.csv"));
    for row in &rows {
        let [chance, low, high] = ["probability", "low", "high"].map(|name| number(row, name));
        assert_eq!(row["battles"], "70001");
        assert_eq!(chance, number(row, "count") / 70_001.0);
        assert!(low <= chance && chance <= high && low < high);
    }
    assert_eq!(column(&rows[..3], "count").iter().sum::<f64>(), 70_001.0);
}

#[test]
fn the_summary_and_the_distributions_follow_from_the_rules() {
    let desk = duel("");
    desk.run(&arguments("duel.toml", &QUICK)).success();
    // Steadfastness is (1 + 4) / 2, rounded down.
    let summary = &rows(&desk.read("output/duel/summary.csv"))[0];
    let figures = ["attacker_pool", "attacker_steadfastness", "attacker_win", "defender_win"];
    assert_eq!(figures.map(|name| number(summary, name)), [1.0, 2.0, 0.25, 0.75]);

    let damage = rows(&desk.read("output/duel/damage.csv"));
    for (tiers, defeat) in damage.chunks(6).zip([0.75, 0.25]) {
        assert!((column(tiers, "probability").iter().sum::<f64>() - defeat).abs() < 1e-12);
        assert!((column(tiers, "given_defeat").iter().sum::<f64>() - 1.0).abs() < 1e-12);
    }
    // With one NPC, the mean is the chance of one death.
    let deaths = rows(&desk.read("output/duel/deaths.csv"));
    assert_eq!((&*deaths[3]["side"], &*deaths[3]["deaths"]), ("defender", "1"));
    assert_eq!(deaths[3]["probability"], summary["defender_mean_deaths"]);
}

#[test]
fn a_banner_conflict_gives_each_side_its_margin() {
    let desk = Desk::new();
    // Nothing is left to chance, so there is one margin.
    let scenario = "system = 'banners'\ninitiative = 'attacker'\n\
                    attacker = { banners = 6, bonus_vp = 10 }\ndefender.banners = 2";
    desk.write("raid.toml", scenario).run(&arguments("raid.toml", &QUICK)).success();
    let summary = &rows(&desk.read("output/raid/summary.csv"))[0];
    let lead = number(summary, "attacker_mean_vp") - number(summary, "defender_mean_vp");
    let damage = rows(&desk.read("output/raid/damage.csv"));
    assert!(lead > 10.0);
    assert_eq!(column(&damage, "margin"), [lead, -lead]);
    assert_eq!(column(&damage, "probability"), [1.0, 1.0]);
}

#[test]
fn a_war_adds_its_own_columns_and_deaths() {
    let desk = Desk::new();
    let war = project_file("tests/cases/war.toml");
    desk.run(&["run", &war, "--no-charts", "--battles", "10k"]).success();
    let summary = &rows(&desk.read("output/war/summary.csv"))[0];
    assert!((1.0..4.0).contains(&number(summary, "war_mean_length")));
    assert!(number(summary, "war_attacker_mean_deaths") > number(summary, "attacker_mean_deaths"));
    let deaths = rows(&desk.read("output/war/war_deaths.csv"));
    assert_eq!(column(&deaths, "count").iter().sum::<f64>(), 20_000.0);
}

#[test]
fn run_json_records_what_was_really_used() {
    let desk = duel(TIES);
    desk.run(&["run", "duel.toml", "--no-charts", "--battles", "1e3", "--seed", "9"]).success();
    let run: Value = serde_json::from_str(&desk.read("output/duel/run.json")).unwrap();
    for (pointer, value) in [
        ("/format_version", json!(1)),
        ("/version", json!(env!("CARGO_PKG_VERSION"))),
        ("/system", json!("clash")),
        ("/name", json!("duel")),
        ("/method", json!("simulated")),
        ("/seed", json!(9)),
        ("/battles", json!(1000)),
        ("/precision", json!(null)),
        ("/cells", json!(2)),
        ("/scenario/seed", json!(9)),
        ("/scenario/battles", json!(1000)),
        ("/scenario/rules/damage", json!("successes")),
        ("/columns", json!(["rules.tie"])),
        ("/grid", json!([{ "path": "rules.tie", "values": ["defender", "attacker"] }])),
    ] {
        assert_eq!(run.pointer(pointer), Some(&value), "{pointer}");
    }
}

#[test]
fn a_precision_is_met_in_every_cell_and_a_lopsided_cell_needs_fewer_battles() {
    let desk = duel(r#"grid."attacker.bonus_dice" = [1, 12]"#);
    desk.run(&["run", "duel.toml", "--no-charts", "--precision", "0.1%"]).success();
    let cells = rows(&desk.read("output/duel/summary.csv"));
    for cell in &cells {
        let win = number(cell, "attacker_win");
        assert!(number(cell, "attacker_win_high") - win <= 0.001);
        assert!(win - number(cell, "attacker_win_low") <= 0.001);
    }
    assert!(number(&cells[1], "battles") < number(&cells[0], "battles") / 4.0);
}

#[test]
fn cases_are_crossed_with_the_grid_and_an_empty_cell_keeps_the_scenarios_value() {
    let desk = duel(TIES);
    desk.write("cases.csv", "name,attacker.general.strategy\nAs written,\nVeteran,B2\n");
    desk.run(&["run", "duel.toml", "--cases", "cases.csv", "--exact"]).success();
    let cells = rows(&desk.read("output/duel/summary.csv"));
    let cases: Vec<_> =
        cells.iter().map(|cell| [&cell["name"], &cell["attacker.general.strategy"]]).collect();
    assert_eq!(cases[1..3], [["As written", "B1"], ["Veteran", "B2"]]);
    // Two dice beat one in 4 of 8 throws, and tie in 3.
    assert_eq!(column(&cells, "attacker_win"), [0.25, 0.75, 0.5, 0.875]);
    let run: Value = serde_json::from_str(&desk.read("output/duel/run.json")).unwrap();
    let columns = json!([{ "path": "attacker.general.strategy", "values": [null, "B2"] }]);
    assert_eq!(run["grid"][0], json!({ "names": ["As written", "Veteran"], "columns": columns }));
}

#[test]
fn cases_may_mix_wars_with_single_battles() {
    let desk = duel("");
    desk.write("cases.csv", "name,war.max_battles\nBattle,\nWar,3\n");
    desk.run(&["run", "duel.toml", "--cases", "cases.csv", "--battles", "1000"]).success();
    let cells = rows(&desk.read("output/duel/summary.csv"));
    assert_eq!([0, 1].map(|cell| cells[cell]["war_attacker_win"].is_empty()), [true, false]);
}

#[test]
fn the_terminal_gets_the_odds_the_damage_reading_and_the_place_of_the_files() {
    let ended = duel("").run(&["run", "duel.toml", "--exact", "--no-charts", "--out", "here"]);
    assert!(ended.stderr.starts_with("Solved 1 cell in "));
    let summary = ended.success();
    for phrase in ["25.00%", "75.00%", "Exact odds.", "rules.damage = successes", "to here"] {
        assert!(summary.contains(phrase), "{summary}");
    }
}

#[test]
fn a_large_grid_is_summed_up_by_its_ends() {
    let desk = duel(r#"grid."attacker.bonus_dice" = { from = 0, to = 20 }"#);
    let summary = desk.run(&arguments("duel.toml", &QUICK)).success();
    assert!(summary.contains("21 cells, the attacker's chance to win runs from 25.00% to >99.99%"));
    assert!(summary.contains("Lowest at Attacker's bonus dice: 0."), "{summary}");
    assert!(summary.lines().count() < 10);
}

#[test]
fn an_axis_never_shares_its_heading_with_a_column() {
    for (axis, file) in [("tier", "damage"), ("deaths", "deaths"), ("draw", "summary")] {
        let desk =
            super::duel(&format!("axes.{axis} = {{ A = {{}}, B = {{ 'attacker.dragons' = 1 }} }}"));
        desk.run(&super::arguments("duel.toml", &super::QUICK)).success();
        let row = &super::rows(&desk.read(&format!("output/duel/{file}.csv")))[0];
        assert_eq!(row[&format!("axis.{axis}")], "A");
        assert_ne!(row[axis], "A");
        assert_eq!(super::rows(&desk.read("output/duel/metrics.csv"))[0][axis], "A");
    }
}
