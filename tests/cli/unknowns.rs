//! Odds against what nobody knows yet, and what it is worth to find out.

use serde_json::Value;

use crate::duel::{assert_near, assert_says, duel, table};
use crate::launcher::{Desk, Ended, project_file};

const STRATEGY: &str = "[unknown]\n'attacker.general.strategy' = { 1 = 3, 3 = 1 }\n";
/// Three times in four it is one die, and else three.
const MIXED_WIN: f64 = 0.75 * 0.25 + 0.25 * 11.0 / 16.0;

fn run(command: &str, more: &str, options: &[&str]) -> Ended {
    let desk = Desk::new();
    desk.write("duel.toml", duel(more));
    desk.run(&[&[command, "duel.toml"], options].concat())
}

fn json(command: &str, more: &str, options: &[&str]) -> Value {
    serde_json::from_str(&run(command, more, &[options, &["--format=json"]].concat()).success())
        .unwrap()
}

fn cell(more: &str, options: &[&str]) -> Value {
    json("odds", more, options)["cells"][0].take()
}

fn chance(more: &str, options: &[&str], metric: &str) -> Value {
    cell(more, options)["metrics"][metric]["probability"].take()
}

#[test]
fn the_odds_are_the_weighted_mean_however_it_is_written() {
    for (more, options, expected) in [
        (STRATEGY, &[][..], MIXED_WIN),
        ("unknown.attacker.general.strategy = [1, 1, 1, 3]", &[], MIXED_WIN),
        ("unknown.'attacker.general.strategy' = { from = 1, to = 2 }", &[], 0.375),
        ("", &["--set=attacker.general.strategy=1 or 2"], 0.375),
        ("", &["--set=attacker.general.strategy=1-2"], 0.375),
        ("unknown.'rules.tie' = { attacker = 1, defender = 3, draw = 0 }", &[], 0.375),
        ("unknown.'attacker.home_territory' = '20%'\nrules.dice.home_territory = 1", &[], 0.3),
        (
            "axes.Luck = { Bad = {}, Good.attacker.bonus_dice = 1, Best.attacker.bonus_dice = 2 }\nunknown.Luck = { Bad = 1, Good = 1 }",
            &[],
            0.375,
        ),
    ] {
        assert_near(&chance(more, options, "attacker.win"), expected);
    }
}

#[test]
fn a_later_value_pins_an_unknown() {
    assert_near(&chance(STRATEGY, &["--set=attacker.general.strategy=2"], "attacker.win"), 0.5);
    let named =
        "axes.Luck = { Bad = {}, Good.attacker.bonus_dice = 1 }\nunknown.Luck = ['Bad', 'Good']";
    assert_near(&chance(named, &["--set=Luck=Good"], "attacker.win"), 0.5);
    let swept = "attacker.bonus_dice = '0 or 5'\ngrid.'attacker.bonus_dice' = [1]";
    assert_near(&chance(swept, &[], "attacker.win"), 0.5);
    // It is pinned even at the value that its likeliest case has.
    let target = "[[expect]]\nmetric = 'attacker.win'\nset.attacker.general.strategy = 1\nmin = 0.25\nmax = 0.25";
    run("check", &format!("{STRATEGY}{target}"), &[]).success();
}

#[test]
fn joint_chances_are_mixed_before_they_are_divided() {
    let more = |unknown: &str| format!("attacker.npcs = ['Wren']\n{unknown}");
    let in_case = |dice: &str| {
        let metrics =
            cell(&more(""), &[&format!("--set=attacker.general.strategy={dice}")])["metrics"]
                .take();
        let win = metrics["attacker.win"]["probability"].as_f64().unwrap();
        win * metrics["attacker.npc.Wren.dead"]["given_win"]["probability"].as_f64().unwrap()
    };
    let mixed = &cell(&more(STRATEGY), &[])["metrics"]["attacker.npc.Wren.dead"];
    assert_near(
        &mixed["given_win"]["probability"],
        (0.75 * in_case("1") + 0.25 * in_case("3")) / MIXED_WIN,
    );
}

#[test]
fn a_count_that_a_case_lacks_is_zero_there() {
    let spent =
        |options: &[&str]| chance("", options, "attacker.rerolls_spent.0").as_f64().unwrap();
    let mixed = spent(&["--set=attacker.general.deeds=0 or 1"]);
    assert_near(&mixed.into(), f64::midpoint(1.0, spent(&["--set=attacker.general.deeds=1"])));
}

#[test]
fn a_range_of_troops_is_the_mean_of_every_count_in_it() {
    // Against 3,000, one count has even numbers, 2,999 have a die more and one has two more.
    let odds = cell("attacker.troops = '3000-6000'\ndefender.troops = 3000", &[]);
    let expected = (0.25 + 2999.0 * 0.5 + 11.0 / 16.0) / 3001.0;
    assert_near(&odds["metrics"]["attacker.win"]["probability"], expected);
    let bands = odds["spread"]["unknowns"][0]["values"].as_array().unwrap();
    let ends: Vec<_> =
        bands.iter().map(|band| format!("{}-{}", band["from"], band["to"])).collect();
    assert_eq!(ends.join(" ").replace('"', ""), "3000-3000 3001-5999 6000-6000");
}

#[test]
fn a_range_of_troops_is_the_mean_of_its_grid_after_losses_and_events() {
    for rule in [
        "rules.tiers.superficial.troop_loss = 0.2",
        "rules.tiers.superficial.winner_loss = 0.2",
        "rules.events.plague = { for = 'attacker', chance = 0.5, own.troops = '-20%' }",
        "rules.events.plague.own.troops = '-20%'
         rules.events.flight = { for = 'attacker', needs = ['own.troops < 1000'], own.loses_war = true }",
        "rules.tiers.superficial.troop_loss = 0.2
         rules.tiers.light.troop_loss = 0.13
         war.from.3.defender.troops = 1100",
    ] {
        let war = |troops: &str| {
            let rest = "war.max_battles = 3\nrules.tiers.superficial.rally_ob = 0";
            let more = format!("{rest}\ndefender.troops = 1000\n{rule}\n{troops}");
            let cells = json("odds", &more, &[])["cells"].take();
            let wins = cells.as_array().unwrap().iter();
            let wins =
                wins.map(|it| it["metrics"]["war.battle.3.attacker.win"]["probability"].as_f64());
            wins.map(Option::unwrap).collect::<Vec<_>>()
        };
        let each = war("grid.'attacker.troops' = { from = 1200, to = 1600, step = 10 }");
        assert!(each.iter().any(|&win| win != each[0]), "{rule}");
        let mixed = war("unknown.'attacker.troops' = { from = 1200, to = 1600, step = 10 }");
        assert_near(&mixed[0].into(), each.iter().sum::<f64>() / each.len() as f64);
    }
}

#[test]
fn a_wide_range_of_troops_is_few_wars_where_losses_fall_in_few_ways() {
    let war = "war.max_battles = 3
               rules.tiers.superficial = { rally_ob = 0, troop_loss = 0.2 }
               attacker.troops = '4000-9000'
               defender.troops = 6000";
    // After two defeats, 4,687 is the most that 6,000 are still double of.
    assert_eq!(cell(war, &[])["spread"]["unknowns"][0]["values"][0]["to"], "4687");
}

#[test]
fn the_spread_has_the_ends_and_each_value() {
    let more = format!("{STRATEGY}'defender.dragons' = {{ 0 = 1, 1 = 0 }}");
    let spread = cell(&more, &[])["spread"].take();
    assert_near(&spread["best"]["metrics"]["attacker.win"]["probability"], 11.0 / 16.0);
    assert_near(&spread["worst"]["chance"], 0.75);
    assert_eq!(spread["unknowns"][0]["unknown"], "attacker.general.strategy");
    let phrases = ["Best for the attacker", "68.75%", "(matters most)", "Averaged over what is"];
    assert_says(&run("odds", &more, &[]).success(), &phrases);
}

#[test]
fn a_simulation_gives_the_same_bytes_on_any_threads_and_repeats_from_its_folder() {
    let desk = Desk::new();
    let garrison = project_file("tests/cases/garrison.toml");
    let options = ["--battles=600000", "--no-charts", "--set=attacker.troops=5000-6000"];
    desk.run(&[&["run", &garrison, "--threads=1", "--out=a"][..], &options].concat()).success();
    let saved: Value = serde_json::from_str(&desk.read("a/garrison/run.json")).unwrap();
    desk.write("again.toml", saved["scenario_toml"].as_str().unwrap());
    desk.run(&["run", "again.toml", "--threads=3", "--out=b", "--no-charts"]).success();
    assert_eq!(desk.read("a/garrison/metrics.csv"), desk.read("b/again/metrics.csv"));
}

#[test]
fn a_roll_draws_them_and_play_asks_for_them() {
    let rolled = |seed: u32| json("roll", STRATEGY, &[&format!("--seed={seed}")]);
    let drawn: Vec<_> = (0..12).map(rolled).collect();
    for roll in &drawn {
        let beats = roll["scenes"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|it| it["beats"].as_array().unwrap());
        let dice = beats.map(|beat| beat["dice"].as_array().unwrap().len()).find(|&dice| dice > 0);
        assert_eq!(roll["drawn"]["attacker.general.strategy"], dice.unwrap().to_string());
    }
    assert!(drawn.iter().any(|roll| roll["drawn"] != drawn[0]["drawn"]));
    run("play", STRATEGY, &["--dice=1"]).fails(2, &["--set attacker.general.strategy=1"]);
}

#[test]
fn bad_unknowns_are_refused_with_the_cause() {
    let flags =
        (0..33).map(|n| format!("rules.modifiers.m{n}.dice = 0\nunknown.'attacker.m{n}' = 1\n"));
    for (more, phrase) in [
        ("unknown.'attacker.dragons' = { 0 = 1, 1 = -1 }", "none may be negative"),
        ("unknown.'attacker.dragons' = { 0 = 0, 1 = 0 }", "the weights are all 0"),
        ("unknown.'attacker.dragons' = []", "has no values"),
        ("unknown.'attacker.dragons' = ['0 or 1', 2]", "itself unsure"),
        ("unknown.'attacker.choice_of_field' = 40", "40%"),
        ("unknown.seed = [1, 2]", "the same for a whole run"),
        ("unknown.'attacker.dragons' = [0, 1]\ngrid.'attacker.dragons' = [2, 3]", "overlaps"),
        ("axes.A.One.attacker.dragons = 1\nunknown.'attacker.dragons' = [0, 1]", "overlaps"),
        ("axes.A.One.attacker.dragons = 1\nunknown.A = { Two = 1 }", "is not one of"),
        (
            "axes.A = { One = {}, Many.war.max_battles = 3 }\nunknown.A = ['One', 'Many']",
            "a war or one battle",
        ),
        ("attacker.troops = '1-200000'", "limit of 100,000"),
        ("attacker.troops = '1-1000'\ndefender.troops = '1-1000'", "limit of 100,000"),
        (
            "attacker.bonus_dice = '0-20'\ndefender.bonus_dice = '0-20'\nattacker.dragons = '0-2'",
            "limit of 1,000",
        ),
        (&flags.collect::<String>(), "limit of 32"),
        ("attacker.dragons = '0 or 1'\nattacker.resting.dragons = 1", "with attacker.dragons = 0"),
    ] {
        run("odds", more, &[]).fails(2, &[phrase]);
    }
}

#[test]
fn scouting_is_worth_what_a_separate_program_says() {
    let file = project_file("tests/design/scouting.toml");
    let row =
        &table(&Desk::new().run(&["orders", &file, "--format=json"]).success(), "scouting")[0];
    assert_eq!(row["unknown"], "defender.dragons");
    for (column, known) in
        [("blind", 0.185_821_454_964), ("informed", 0.355_950_700_744), ("worth", 0.170_129_245_78)]
    {
        assert!((row[column].as_f64().unwrap() - known).abs() < 1e-9, "{row}");
    }
    let advice =
        ["best plan is Horse", "adds 8.51 points", "Horse if it finds 0; Scorpions if it finds 3"];
    assert_says(&Desk::new().run(&["orders", &file]).success().replace('\n', " "), &advice);
}

#[test]
fn a_defender_gains_what_the_attacker_loses_by_scouting() {
    // Pitch gives the defender a die against a ram, and a sally gives one if there is none.
    let more = "rules.modifiers = { ram.dice = 1, pitch = { dice = 1, needs = ['enemy.ram'] }, sally = { dice = 1, unless = ['enemy.ram'] } }\n\
        axes.Plan = { Pitch.defender.pitch = true, Sally.defender.sally = true }\nunknown.'attacker.ram' = 0.5";
    let row = &json("orders", more, &[])["tables"]["scouting"][0];
    // The attacker wins 1/4 or 5/16 against Pitch, and 1/8 or 1/2 against Sally.
    assert_near(&row["blind"], 0.25 + 5.0 / 16.0 - 1.0);
    assert_near(&row["informed"], 0.125 + 5.0 / 16.0 - 1.0);
    assert_near(&row["worth"], 0.125);
}
