//! `warodds odds`.

use serde_json::Value;

use crate::duel::{UNSOLVABLE, WAR, duel};
use crate::launcher::{Desk, Ended, project_file};

fn odds(arguments: &[&str]) -> String {
    Desk::new().run(&[&["odds"], arguments].concat()).success()
}

fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&odds(&[arguments, &["--format", "json"]].concat())).unwrap()
}

/// Asserts that some line has all of some phrases.
#[track_caller]
fn has_line(text: &str, phrases: &[&str]) {
    let has_all = |line: &str| phrases.iter().all(|phrase| line.contains(phrase));
    assert!(text.lines().any(has_all), "no line with {phrases:?} in:\n{text}");
}

#[test]
fn with_no_file_it_shows_an_even_fight() {
    // Four dice each tie in 70 of 256 rolls, so the attacker wins 93: 36.33%.
    let shown = odds(&["--set", "rules.refights=0"]);
    has_line(&shown, &["even fight", "attacker.general.strategy=B4"]);
    has_line(&shown, &["Attacker wins", "36.33%"]);
    has_line(&shown, &["Defender wins", "63.67%"]);
    has_line(&shown, &["Exact odds", "rules.damage = successes"]);
}

#[test]
fn the_other_game_has_an_even_fight_too() {
    // Attacking and two multiples make 3 VP against 2, and the initiative adds one to either.
    let shown = odds(&["--system", "banners", "--set", "attacker.banners=6"]);
    has_line(&shown, &["Attacker wins", "50.00%"]);
    has_line(&shown, &["Defender wins", "impossible"]);
    has_line(&shown, &["Draw", "50.00%"]);
    has_line(&shown, &["VP margin", "0 (50.00%)", "+2 (50.00%)"]);
}

#[test]
fn troops_for_one_side_ask_for_the_others() {
    let ended = Desk::new().run(&["odds", "--set", "attacker.troops=5000"]);
    ended.fails(2, &["attacker.troops", "give `troops` for both sides"]);
}

#[test]
fn a_siege_keeps_within_the_width_with_its_sides_abreast() {
    for columns in [80, 100, 200] {
        let desk = Desk::new();
        let mut command = desk.command(&["odds", &project_file("tests/cases/siege.toml")]);
        let shown = Ended::of(command.env("COLUMNS", columns.to_string())).success();
        has_line(&shown, &["Attacker", "Defender"]);
        has_line(&shown, &["Attacker wins", "88.83%"]);
        has_line(&shown, &["numbers +3D"]);
        has_line(&shown, &["Rallied", "10.28%"]);
        assert!(shown.lines().all(|line| line.chars().count() <= columns), "{shown}");
    }
}

#[test]
fn an_ordinary_battle_fits_one_screen() {
    let desk = Desk::new();
    let mut command = desk.command(&["odds", &project_file("scenarios/even-field.toml")]);
    let shown = Ended::of(command.env("COLUMNS", "80")).success();
    assert!(shown.lines().count() <= 30, "{shown}");
}

#[test]
fn json_has_every_metric_of_every_cell_in_full() {
    for case in ["siege", "banner-intrigue"] {
        let answer = json(&[&project_file(&format!("tests/cases/{case}.toml"))]);
        let known = csv::Reader::from_path(project_file(&format!("tests/cases/{case}.csv")));
        for row in known.unwrap().into_records().map(Result::unwrap) {
            let cell = &answer["cells"][row[0].parse::<usize>().unwrap()];
            let found = cell["metrics"][&row[1]]["probability"].as_f64().unwrap();
            assert!((found - row[2].parse::<f64>().unwrap()).abs() < 1e-9, "{row:?}");
            assert_eq!(cell["method"], "exact");
        }
    }
}

#[test]
fn a_risk_is_also_given_a_win_and_a_loss() {
    // One die each can only deal a Superficial defeat, whose +1 saves all of the loser's NPCs.
    let duel = [
        "--set=attacker.general.strategy=1",
        "--set=defender.general.strategy=1",
        "--set=rules.refights=0",
        "--set=attacker.npcs=[\"Wren\"]",
    ];
    has_line(&odds(&duel), &["dead", "4.17%", "16.67%", "impossible"]);
    let risk = &json(&duel)["cells"][0]["metrics"]["attacker.npc.Wren.dead"];
    assert!((risk["given_win"]["probability"].as_f64().unwrap() - 1.0 / 6.0).abs() < 1e-12);
    assert_eq!(risk["given_loss"]["probability"], 0.0);
}

#[test]
fn a_war_is_exact_where_it_can_be_and_otherwise_says_that_it_is_simulated() {
    assert_eq!(json(&[&project_file("tests/cases/war.toml")])["cells"][0]["method"], "exact");
    let desk = Desk::new();
    let war = desk.write("war.toml", duel(WAR)).path("war.toml").display().to_string();
    let shown = odds(&[&war, "--battles", "20000"]);
    has_line(&shown, &["Attacker wins the war"]);
    has_line(&shown, &["20,000 simulated wars"]);
    let cell = &json(&[&war, "--battles", "20000"])["cells"][0];
    assert_eq!((&cell["method"], &cell["battles"]), (&"simulated".into(), &20_000.into()));
    let win = &cell["metrics"]["war.attacker.win"];
    assert!(win["low"].as_f64() < win["high"].as_f64());
}

#[test]
fn a_grid_gets_a_row_for_each_cell() {
    let shown =
        odds(&["--set=rules.refights=0", "--set=grid.\"rules.tie\"=[\"attacker\", \"draw\"]"]);
    has_line(&shown, &["Attacker", "4 v 4", "63.67%", "36.33%", "impossible"]);
    has_line(&shown, &["Draw", "4 v 4", "36.33%", "27.34%"]);
}

/// One die each, with no refights, against three dice or behind a castle's three more.
const SMALL_GRID: [&str; 5] = [
    "--set=attacker.general.strategy=1",
    "--set=defender.general.strategy=1",
    "--set=rules.refights=0",
    "--set=grid.\"attacker.bonus_dice\"=[0, 1]",
    "--set=grid.\"defender.fortification\"=[\"none\", \"hedged_manor\"]",
];

#[test]
fn a_matrix_for_a_rulebook_has_words_and_no_paths() {
    // One die beats one a quarter of the time and two an eighth; two beat one half, and two 5/16.
    let shown = odds(&[&SMALL_GRID[..], &["--matrix", "--format=markdown"]].concat());
    has_line(&shown, &["| Attacker's bonus dice | None | Hedged manor |"]);
    has_line(&shown, &["| 0 | 25.00% | 12.50% |"]);
    has_line(&shown, &["| 1 | 50.00% | 31.25% |"]);
    assert!(!shown.contains("rules.") && !shown.contains("defender.f"), "{shown}");
}

#[test]
fn csv_has_the_metrics_asked_for_by_name_or_in_words() {
    let asked = ["--format=csv", "--metric=defender.tier.superficial.or_worse", "--metric=draw"];
    let csv = |more: &[&str]| Desk::new().run(&[&["odds"], &SMALL_GRID[..], &asked, more].concat());
    assert!(csv(&[]).success().starts_with(
        "attacker.bonus_dice,defender.fortification,defender.tier.superficial.or_worse,draw\n\
         0,none,0.25,0.0\n"
    ));
    let worded = csv(&["--labels"]).success();
    has_line(&worded, &["Defender suffers a superficial defeat or worse,Draw"]);
    has_line(&worded, &["1,Hedged manor,31.25%,impossible"]);
    csv(&["--matrix"]).fails(2, &["a matrix holds one metric"]);
    Desk::new().run(&["odds", "--matrix"]).fails(2, &["needs a grid"]);
}

#[test]
fn a_long_table_stays_aligned_and_keeps_a_late_draw() {
    let shown = odds(&[
        "--system=banners",
        "--set=attacker.banners=1",
        "--set=grid.\"rules.tie\"=[\"attacker\", \"draw\"]",
        "--set=grid.\"defender.bonus_vp\"=[-2, 0]",
        "--set=grid.\"attacker.banners\"={ from = 1, to = 2100 }",
    ]);
    let rows: Vec<_> = shown.lines().skip(4).take_while(|row| !row.is_empty()).collect();
    assert_eq!(rows.len(), 8400);
    assert!(rows.iter().all(|row| row.len() == rows[0].len()));
    assert!(rows[..4200].iter().all(|row| row.ends_with("impossible")));
    assert!(rows[4200..].iter().any(|row| row.ends_with("50.00%")));
}

#[test]
fn equal_chances_read_the_same() {
    let level = ["attacker.general.strategy=2", "defender.general.strategy=2", "rules.tie=draw"];
    let shown = odds(&level.map(|value| ["--set", value]).concat());
    has_line(&shown, &["Attacker wins", "25.31%"]);
    has_line(&shown, &["Defender wins", "25.31%"]);
}

#[test]
fn a_wars_first_battle_is_solved_and_the_rest_shows_its_margin() {
    let desk = Desk::new();
    let rules = desk.write("rules.toml", UNSOLVABLE).path("rules.toml").display().to_string();
    let war = ["--set=war.max_battles=3", "--rules", &rules];
    let shown = odds(&[&war[..], &["--battles=200"]].concat());
    has_line(&shown, &["First battle", "32.19%", "67.81%"]);
    for figure in ["Attacker wins the war", "Undecided", "Battles in the war"] {
        has_line(&shown, &[figure, "% ±"]);
    }
    // A trillion wars would take hours.
    let first = odds(&[&war[..], &["--battles=1e12", "--metric=attacker.win"]].concat());
    has_line(&first, &["32.19%"]);
    has_line(&first, &["Exact odds"]);
}

#[test]
fn each_tier_has_this_bad_or_worse_beside_it() {
    let shown = odds(&[]);
    has_line(&shown, &["overall", "or worse", "if lost"]);
    has_line(&shown, &["Superficial", "59.96%", "67.81%", "88.43%"]);
}

#[cfg(unix)]
#[test]
fn csv_cannot_steer_a_terminal_and_is_whole_in_a_file() {
    let named = ["odds", "--format=csv", r#"--set=grid."attacker.name"=["a", "\u001b[2J"]"#];
    let desk = Desk::new();
    assert!(desk.run(&named).success().contains("\x1b[2J"));
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_warodds"));
    command.args(named);
    let shown = rexpect::session::spawn_command(command, Some(60_000)).unwrap().exp_eof().unwrap();
    assert!(shown.contains(r"\u{1b}[2J") && !shown.contains("\x1b[2J"), "{shown}");
}

#[test]
fn names_cannot_steer_the_terminal_and_no_color_has_the_last_word() {
    let desk = Desk::new();
    let mut command = desk.command(&["odds", r#"--set=attacker.name="\u001b[2J""#]);
    command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    let coloured = Ended::of(&mut command).success();
    assert!(coloured.contains("\x1b[1m") && !coloured.contains("\x1b[2J"));
    let plain = Ended::of(command.env("NO_COLOR", "1")).success();
    assert!(plain.contains(r"\u{1b}[2J") && !plain.contains('\x1b'));
}

#[test]
fn a_table_of_battles_and_wars_has_each_under_its_own_heading() {
    let desk = Desk::new();
    desk.write("duel.toml", duel("rules.tiers.superficial.rally_ob = 0"));
    desk.write("rows.csv", "name,war.max_battles\nBattle,\nWar,3\n");
    let csv = desk.run(&["odds", "duel.toml", "--cases=rows.csv", "--format=csv"]).success();
    let rows = "name,attacker.win,defender.win,draw,war.attacker.win,war.defender.win,war.undecided
Battle,0.25,0.75,0.0,,,
War,0.25,0.75,0.0,0.0,0.0,1.0";
    assert_eq!(csv.lines().collect::<Vec<_>>(), rows.lines().collect::<Vec<_>>());
}
