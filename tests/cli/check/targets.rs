//! `over`, `given`, `set`, `minus` and derived metrics in `[[expect]]`.

use serde_json::Value;

use super::{check, verdict, wins, wins_a_war};
use crate::duel::{DICE, assert_near, assert_says, duel, table};
use crate::launcher::Desk;

fn row(more: &[&str], status: i32) -> Value {
    verdict(&check(more, &["--format=json", "--battles=1000"]).fails(status, &[]))
}

#[test]
fn a_mean_can_hold_where_its_cells_do_not() {
    let bounds = "min = 0.45\nmax = 0.49\n";
    row(&[DICE, &wins(bounds)], 1);
    let mean = row(&[DICE, &wins(bounds), "over = \"mean\""], 0);
    assert_near(&mean["probability"], (0.25 + 0.5 + 11.0 / 16.0) / 3.0);
    assert_eq!(
        [&mean["cell"], &mean["cell_values"]],
        [&Value::Null, &"the mean of 3 cells".into()]
    );
}

#[test]
fn set_and_minus_are_each_laid_over_the_cell_as_it_stands() {
    let set = "set = { \"attacker.general.strategy\" = 3 }\n";
    for (minus, expected) in [
        ("", 11.0 / 16.0),
        ("minus = {}", 11.0 / 16.0 - 0.25),
        ("minus.rules.tie = \"attacker\"", 11.0 / 16.0 - 0.75),
    ] {
        assert_near(&row(&[&wins("max = 1"), set, minus], 0)["probability"], expected);
    }
    let ended = check(&[&wins("min = \"-5%\""), set, "minus.rules.tie = \"attacker\""], &[]);
    assert_says(&ended.fails(1, &[]).stdout, &["at least -5 pts", "-6.25 pts", "-1.25 pts"]);
}

#[test]
fn where_chooses_cells_before_set_changes_them() {
    let more = "where.attacker.general.strategy = 1\nset.attacker.general.strategy = 2\nmax = 1";
    let row = row(&[DICE, &wins(more)], 0);
    assert_eq!(row["cells"], 1);
    assert_near(&row["probability"], 0.5);
}

#[test]
fn a_chance_given_a_win_is_a_share_of_those_wins() {
    // One success is a Superficial defeat, whose Die of Fate never kills; a victor's kills on a 1.
    for (metric, given, expected) in [
        ("attacker.npc.Tam.dead", "attacker.win", 1.0 / 6.0),
        ("attacker.npc.Tam.dead", "defender.win", 0.0),
        ("either.rallied", "attacker.win", 0.5),
        ("defender.tier.superficial.or_worse", "attacker.win", 1.0),
    ] {
        let more = format!("[[expect]]\nmetric = \"{metric}\"\ngiven = \"{given}\"\nmax = 1");
        assert_near(&row(&["attacker.npcs = [\"Tam\"]\n", &more], 0)["probability"], expected);
    }
}

#[test]
fn a_simulated_mean_or_difference_gets_more_battles_and_is_undecided_on_its_bound() {
    // The mean is 23/48, or 47.92%, and a second die adds 25 points.
    let (mean, gain) = ("over = \"mean\"\n", "set.attacker.general.strategy = 2\nminus = {}\n");
    for (form, grid, near, on) in [(mean, DICE, "0.46", "\"23/48\""), (gain, "", "0.23", "0.25")] {
        let judged = |min, status| row(&[&wins_a_war(&format!("{form}min = {min}")), grid], status);
        assert!(judged(near, 0)["battles"].as_u64().unwrap() > 1000);
        assert_eq!(judged(on, 1)["verdict"], "undecided");
    }
}

#[test]
fn a_change_that_leaves_a_war_as_it_was_makes_exactly_no_difference() {
    let more = "set.rules.fortification.castle = 9\nminus = {}\nmin = 0\nmax = 0";
    assert_eq!(row(&[&wins_a_war(more)], 0)["probability"], 0.0);
}

#[test]
fn a_target_that_makes_no_sense_is_bad_input() {
    for (more, cause) in [
        ("given = \"attacker.win\"", "attacker.win cannot be given attacker.win"),
        ("over = \"median\"", "mean"),
        ("min = -0.1", "-0.1"),
        ("minus = {}", "takes a chance from itself"),
        ("set = 3", "not a table of values"),
        ("set.seed = 3", "the same for a whole run"),
        ("set.attacker.dargons = 3", "dragons"),
        ("set.attacker.troops = 3", "with this target's `set` or `minus`, the defender has no"),
    ] {
        check(&[&wins("max = 1"), more], &[]).fails(2, &["duel.toml:", cause]);
    }
    let rally = "[[expect]]\nmetric = \"either.rallied\"\nmax = 1\ngiven = ";
    check(&[rally, "\"draw\""], &[]).fails(2, &["no chance can be given \"draw\""]);
    let raid = "system = \"banners\"\ninitiative = \"defender\"\nattacker = { banners = 1, region = \"North\" }\n\
        defender = { banners = 9, region = \"South\", players.Dan.travel = [] }\n\
        [[expect]]\nmetric = \"defender.player.Dan.dead\"\ngiven = \"attacker.win\"\nmax = 1";
    Desk::new()
        .write("raid.toml", raid)
        .run(&["check", "raid.toml"])
        .fails(2, &["happens in none"]);
}

#[test]
fn a_saved_run_keeps_every_key_of_a_target() {
    let target = "[[expect]]\nmetric = \"either.rallied\"\ngiven = \"attacker.win\"\nover = \"mean\"\n\
        set.defender.general.strategy = 2\nminus.rules.tiers.superficial.rally_ob = 2\nmin = -1";
    let desk = Desk::new();
    desk.write("a.toml", duel(&[DICE, target].concat()));
    desk.run(&["run", "a.toml", "--exact", "--no-charts"]).success();
    let run: Value = serde_json::from_str(&desk.read("output/a/run.json")).unwrap();
    let check =
        || table(&desk.run(&["check", "a.toml", "--format=json"]).success(), "expectations");
    let first = check();
    desk.write("a.toml", run["scenario_toml"].as_str().unwrap());
    assert_eq!(check(), first);
}

#[test]
fn each_of_many_conditions_finds_its_own_cells() {
    let grid = "[grid]\n\"attacker.general.strategy\" = [\"B1\", \"G1\", \"B2\"]\n\
        [axes.Ties]\nOurs = { \"rules.tie\" = \"attacker\" }\nTheirs = {}\n";
    let conditions = [
        ("\"attacker.general.strategy\" = 1", 4),
        ("\"attacker.general.strategy\" = [1, \"G1\"]", 4),
        ("\"attacker.general.strategy\" = \"G1\", Ties = \"Ours\"", 1),
        ("\"rules.tie\" = \"defender\", \"rules.refights\" = 0", 3),
    ];
    let more =
        conditions.map(|(condition, _)| wins(&format!("max = 1\nwhere = {{ {condition} }}")));
    let json = check(&[grid, &more.concat()], &["--format=json"]).success();
    let cells: Vec<_> =
        table(&json, "expectations").iter().map(|row| row["cells"].clone()).collect();
    assert_eq!(cells, conditions.map(|(_, cells)| cells));
}
