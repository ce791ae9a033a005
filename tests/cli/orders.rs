//! `warodds orders`.

use serde_json::Value;

use crate::duel::{HOSTILE, NO_RALLIES, WAR, assert_near, assert_says, duel, table};
use crate::launcher::{Desk, Ended, project_file};

/// The attacker wins 1/4, 1/8 (one die against two), 1/2 and 5/16 (two against two).
const BOTH_CHOOSE: &str =
    "[grid]\n\"attacker.general.strategy\" = [1, 2]\n\"defender.general.strategy\" = [1, 2]\n";

fn orders(more: &[&str], options: &[&str]) -> Ended {
    Desk::new()
        .write("duel.toml", duel(&more.concat()))
        .run(&[&["orders", "duel.toml"], options].concat())
}

fn rows(more: &[&str], options: &[&str]) -> Vec<Value> {
    table(&orders(more, &[options, &["--format=json"]].concat()).success(), "orders")
}

#[test]
fn the_banner_game_has_its_known_value_and_dominated_orders() {
    let desk = Desk::new();
    let csv = desk.run(&[
        "orders",
        &project_file("tests/design/orders.toml"),
        "--out=out",
        "--format=csv",
    ]);
    let csv = csv.success();
    assert!(
        csv.starts_with("attacker.banners,defender.banners,Ann,Dan,side,share,dominated,value,")
    );
    let rows: Vec<Vec<_>> = csv.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.len(), 18);
    assert!(
        rows.iter().all(|row| (row[7].parse::<f64>().unwrap() + 0.568_831_168_831).abs() < 1e-12)
    );
    let dominated: Vec<_> =
        rows.iter().filter(|row| row[6] == "true").map(|row| row[..4].join(",")).collect();
    assert_eq!(dominated, ["4,,Infiltrates,", ",1,,Infiltrates"]);
    assert_eq!(desk.read("out/orders.csv"), csv);
    assert_says(&desk.read("out/orders.svg"), &["Infiltrates"]);
}

#[test]
fn with_nothing_to_pay_more_dice_are_always_best() {
    assert_near(&rows(&[BOTH_CHOOSE], &[])[0]["value"], 5.0 / 16.0 - 11.0 / 16.0);
    let text = orders(&[BOTH_CHOOSE], &[]).success();
    assert_says(&text, &["One order is always best for the attacker", "Strategy = 2"]);
}

#[test]
fn a_price_on_dice_makes_both_sides_mix() {
    // A second die gains the attacker 4/16 or 3/16, and the defender 2/16 or 3/16.
    let payoff = "[payoff]\nattacker.win = 16\nattacker.general.strategy = -3.25\n\
        \"defender.general.strategy\" = 2.5";
    let rows = rows(&[BOTH_CHOOSE, payoff], &[]);
    for (row, share) in rows.iter().zip([0.5, 0.5, 0.25, 0.75]) {
        assert_near(&row["share"], share);
    }
    assert_near(&rows[0]["value"], 3.625);
    assert_eq!([&rows[0]["best_reply"], &rows[1]["best_reply"]], [0, 1]);
}

#[test]
fn a_war_is_played_for_the_war_and_its_value_has_a_margin() {
    let war = [WAR, NO_RALLIES, BOTH_CHOOSE];
    let row = &rows(&war, &["--battles=20000"])[0];
    let [value, margin] = ["value", "value_margin"].map(|field| row[field].as_f64().unwrap());
    assert!((value + 0.375).abs() < margin && margin < 0.05, "{row}");
}

#[test]
fn an_axis_that_is_neither_sides_must_be_pinned() {
    let shared = "[axes.Both]\nNone = {}\nDragons = { attacker.dragons = 1, defender.dragons = 1 }";
    for (axis, pin) in
        [("\"rules.tie\" = [\"draw\", \"attacker\"]", "rules.tie=draw"), (shared, "Both=None")]
    {
        orders(&[BOTH_CHOOSE, axis], &[]).fails(2, &["not the choice of one side", pin]);
        assert_eq!(rows(&[BOTH_CHOOSE, axis], &["--set", pin]).len(), 4);
    }
}

#[test]
fn what_cannot_be_a_game_is_bad_input() {
    orders(&[], &[]).fails(2, &["neither side has a choice"]);
    let many = "[grid]\nattacker.bonus_dice = { from = -20, to = 20 }\nattacker.npcs = { from = 0, to = 12 }";
    orders(&[many], &[]).fails(2, &["533 orders", "limit of 500"]);
    for (line, cause) in [
        ("", "no weights"),
        ("\"attacker.wins\" = 1", "did you mean attacker.win?"),
        ("\"rules.tie\" = 1", "not a number in every cell"),
        ("draw = \"much\"", "much"),
        ("draw = 1e300", "limit"),
        ("draw = 1\nDraw = 2", "twice"),
    ] {
        orders(&[BOTH_CHOOSE, "[payoff]\n", line], &[]).fails(2, &["duel.toml:", cause]);
    }
}

#[test]
fn a_hostile_label_stays_text() {
    let desk = Desk::new();
    desk.write(
        "duel.toml",
        duel(&format!("[axes.Plan]\n{HOSTILE} = {{ attacker.dragons = 1 }}\nb = {{}}")),
    );
    let text = desk.run(&["orders", "duel.toml", "--out=out"]).success();
    assert!(!text.contains('\u{1b}') && !desk.read("out/orders.svg").contains("<script"));
    assert_says(&desk.read("out/orders.csv"), &["\n\"'=1+1 <script>"]);
}
