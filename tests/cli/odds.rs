//! `warodds odds`.

use serde_json::Value;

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
fn a_war_is_simulated_and_says_so() {
    let war = project_file("tests/cases/war.toml");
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
    has_line(&shown, &["attacker", "4 v 4", "63.67%", "36.33%", "impossible"]);
    has_line(&shown, &["draw", "4 v 4", "36.33%", "27.34%"]);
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
