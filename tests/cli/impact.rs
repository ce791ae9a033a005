//! `warodds impact`.

use serde_json::Value;

use crate::duel::{DUEL, UNSOLVABLE, assert_near};
use crate::question::{RAID, WAR, arguments, assert_within, desk_with, rows};

#[track_caller]
fn row<'a>(rows: &'a [Value], side: &str, modifier: &str) -> &'a Value {
    let found = rows.iter().find(|row| row["side"] == side && row["modifier"] == modifier);
    found.unwrap_or_else(|| panic!("no {side} {modifier}"))
}

#[test]
fn each_modifier_gives_the_odds_of_the_pool_that_it_makes() {
    let rows = rows(&[DUEL], "impact");
    for (side, modifier, odds, dice) in [
        ("attacker", "with reputation in battle", 1.0 / 2.0, 1.0),
        ("attacker", "with home territory", 11.0 / 16.0, 2.0),
        ("attacker", "with 2,001 troops, over double the 1,000 that it faces", 13.0 / 16.0, 3.0),
        ("defender", "with one more point of Strategy", 1.0 / 8.0, 1.0),
        ("defender", "with a castle", 1.0 / 32.0, 3.0),
    ] {
        let row = row(&rows, side, modifier);
        assert_near(&row["after"], odds);
        assert_near(&row["change"], odds - 0.25);
        assert_near(&row["dice"], dice);
    }
    let sizes = rows.iter().map(|row| row["change"].as_f64().unwrap().abs());
    assert!(sizes.is_sorted_by(|a, b| a + 1e-12 >= *b));
}

#[test]
fn a_dragon_is_priced_between_whole_dice() {
    // Its die gives one success or more 2/3 of the time and two or more 1/9, so the pair of dice
    // does so 5/6 and 7/18 of the time. The odds are their mean, 11/18: 16/27 of the way from the
    // 1/2 of one bonus die to the 11/16 of two.
    let rows = rows(&[DUEL], "impact");
    let dragon = row(&rows, "attacker", "with one more dragon");
    assert_near(&dragon["after"], 11.0 / 18.0);
    assert_near(&dragon["dice"], 1.0 + 16.0 / 27.0);
    assert!(desk_with(&[DUEL]).run(&arguments("impact --all")).success().contains("+1.6 dice"));
}

#[test]
fn a_loss_is_priced_even_where_no_bonus_die_could_be_taken_away() {
    let rows = rows(&[DUEL], "impact --set defender.fortification=castle");
    assert_near(&row(&rows, "defender", "without a castle")["dice"], -3.0);
}

#[test]
fn dice_that_only_cancel_a_penalty_are_not_counted() {
    let rows = rows(&[DUEL], "impact --set attacker.bonus_dice=-5");
    assert_near(&row(&rows, "attacker", "with home territory")["dice"], 2.0);
}

#[test]
fn a_worth_past_the_limit_on_bonus_dice_is_only_a_bound() {
    let rows = rows(&[DUEL], "impact --set attacker.bonus_dice=19 --set defender.bonus_dice=19");
    let home = row(&rows, "attacker", "with home territory");
    assert_eq!((&home["dice"], &home["dice_beyond"]), (&Value::Null, &1.into()));
}

#[test]
fn each_row_can_be_reproduced_with_set() {
    let more = "attacker.help.plan = { kind = 'tactics', skill = 5 }\n";
    for parts in [[DUEL, more], [RAID, "attacker.bonus_vp = { 0 = 1, 1 = 2 }"]] {
        let desk = desk_with(&parts);
        for row in rows(&parts, "impact") {
            let (Some(path), Some(value)) = (row["path"].as_str(), row["value"].as_str()) else {
                assert_eq!(row["modifier"], "without the help \"plan\"");
                continue;
            };
            let also = row["also"].as_str().into_iter().flat_map(|also| also.split("; "));
            let edit = format!("{path}={value}");
            let mut line = arguments("impact --format json");
            line.extend(also.chain([edit.as_str()]).flat_map(|edit| ["--set", edit]));
            let again: Value = serde_json::from_str(&desk.run(&line).success()).unwrap();
            assert_eq!(again["tables"]["modifiers"][0]["before"], row["after"], "{row}");
        }
    }
}

#[test]
fn another_metric_can_be_asked_about() {
    let rows = rows(&[DUEL], "impact --metric attacker.dragons_wounded.0");
    assert_near(&rows[0]["after"], 5.0 / 6.0);
    assert_eq!((&rows[0]["dice"], &rows[1]["change"]), (&Value::Null, &0.0.into()));
}

#[test]
fn banner_modifiers_move_whole_points() {
    let rows = rows(&[RAID], "impact");
    for (side, modifier, odds) in [
        ("attacker", "with the initiative", 1.0),
        ("attacker", "with one more infiltrator", 1.0),
        // One point turns the lost toss into a draw, which is no win.
        ("attacker", "with one more Banner Lord", 0.5),
        ("attacker", "with one banner fewer", 0.0),
        ("defender", "with forewarning", 0.0),
        ("defender", "with one more bonus VP", 0.0),
    ] {
        assert_near(&row(&rows, side, modifier)["after"], odds);
    }
}

#[test]
fn a_change_that_turns_defeats_into_draws_is_shown() {
    let lord = row(&rows(&[RAID], "impact"), "attacker", "with one more Banner Lord").clone();
    assert_near(&lord["change"], 0.0);
    assert_near(&lord["defeats_change"], -0.5);
    let text = desk_with(&[RAID]).run(&arguments("impact")).success();
    let is_shown = |line: &str| line.contains("Banner Lord") && line.ends_with("-50.00 pts");
    assert!(text.contains("Attacker loses") && text.lines().any(is_shown), "{text}");
    assert!(!desk_with(&[DUEL]).run(&arguments("impact")).success().contains("loses"));
}

#[test]
fn a_player_can_be_kept_away_or_made_sure_of() {
    let spy = "attacker.region = 'A'\ndefender.region = 'D'
        attacker.players.Spy = { travel = ['D'], chance = 0.4 }";
    let rows = rows(&[RAID, spy], "impact");
    assert_near(&row(&rows, "attacker", "without Spy")["change"], 0.5 - 0.7);
    assert_near(&row(&rows, "attacker", "with Spy for certain")["change"], 1.0 - 0.7);
}

#[test]
fn each_change_to_a_simulated_war_lies_within_its_margin() {
    let rows = rows(&[DUEL, WAR, UNSOLVABLE], "impact");
    let home = row(&rows, "attacker", "with home territory");
    assert_eq!(home["metric"], "war.attacker.win");
    let margin = home["change_margin"].as_f64().unwrap();
    assert!(0.0 < margin && margin < 0.01);
    assert_within(&home["change"], 0.75 * (11.0 / 16.0 - 0.25), margin);
}

#[test]
fn noise_is_not_shown_as_a_change() {
    // A fortified side is no likelier to lose an NPC to one roll of a die that nothing modifies.
    let even = "attacker.npcs = 1\nrules.tiers.superficial.fate = 0";
    let line =
        "impact --all --metric war.attacker.npc.1.dead --battles 20k --set war.max_battles=1";
    let text = desk_with(&[DUEL, WAR, UNSOLVABLE, even]).run(&arguments(line)).success();
    assert!(text.contains("within noise") && !text.contains("pts"), "{text}");
}

#[test]
fn of_a_grid_it_takes_the_files_own_cell_and_says_so() {
    let grid = "attacker.bonus_dice = 1\n[grid]\n'attacker.bonus_dice' = [0, 1, 2]
        'defender.dragons' = [0, 1]";
    let desk = desk_with(&[DUEL, grid]);
    let text = desk.run(&arguments("impact")).success();
    assert!(text.contains("One cell of 6: attacker.bonus_dice = 1, defender.dragons = 0."));
    assert!(text.contains("is 50.00%"), "{text}");
    let pinned = desk.run(&arguments("impact --set attacker.bonus_dice=2")).success();
    assert!(pinned.contains("is 68.75%"), "{pinned}");
}

#[test]
fn a_metric_that_is_not_there_is_refused() {
    let desk = desk_with(&[DUEL, "[grid]\n'attacker.npcs' = [0, 1]"]);
    desk.run(&arguments("impact --metric attacker.wins")).fails(2, &["attacker.wins"]);
    desk.run(&arguments("impact --metric attacker.npc.1.dead"))
        .fails(2, &["attacker.npcs = 0", "--set"]);
}
