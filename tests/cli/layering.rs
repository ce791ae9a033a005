//! What the user said last wins, over files, axes and cases alike.

use serde_json::Value;

use crate::duel::{DICE, assert_says, duel, table};
use crate::launcher::{Desk, project_file};

const ROWS: &str = "name,attacker.general.strategy\nFord,1\nKeep,2\n";

/// The attacker's chance to win in each cell.
fn wins(desk: &Desk, arguments: &[&str]) -> Vec<f64> {
    let printed = desk.run(&[&["odds", "--format=json"], arguments].concat()).success();
    let answer: Value = serde_json::from_str(&printed).unwrap();
    let win = |cell: &Value| cell["metrics"]["attacker.win"]["probability"].as_f64().unwrap();
    answer["cells"].as_array().unwrap().iter().map(|cell| (win(cell) * 1e9).round() / 1e9).collect()
}

#[test]
fn a_bare_number_in_a_set_keeps_the_shade() {
    let desk = Desk::new();
    desk.write("grey.toml", duel("").replacen("B1", "G3", 1));
    desk.write("axis.toml", duel("grid.'attacker.general.strategy' = ['G2', 'G3']"));
    for file in ["grey.toml", "axis.toml"] {
        assert_eq!(wins(&desk, &[file, "--set=attacker.general.strategy=1"]), [0.333_333_333]);
        assert_eq!(wins(&desk, &[file, "--set=attacker.general.strategy=B1"]), [0.25]);
    }
}

#[test]
fn a_set_wins_over_cases_named_axes_and_axes_of_tables() {
    let desk = Desk::new();
    desk.write("duel.toml", duel("")).write("rows.csv", ROWS);
    desk.write("named.toml", duel("axes.Who = { Green = {}, Able.attacker.general.strategy = 2 }"));
    desk.write(
        "tables.toml",
        duel("grid.'attacker.general' = [{ strategy = 1 }, { strategy = 2 }]"),
    );
    for source in [&["duel.toml", "--cases=rows.csv"][..], &["named.toml"], &["tables.toml"]] {
        assert_eq!(wins(&desk, source), [0.25, 0.5]);
        assert_eq!(
            wins(&desk, &[source, &["--set=attacker.general.strategy=3"]].concat()),
            [0.6875; 2]
        );
    }
}

#[test]
fn a_child_or_an_edition_pins_an_earlier_axis() {
    let desk = Desk::new();
    desk.write("grid.toml", duel(DICE))
        .write("child.toml", "extends = 'grid.toml'\nattacker.general.strategy = 2");
    assert_eq!(wins(&desk, &["child.toml"]), [0.5]);
    desk.write("ties.toml", duel("grid.'rules.tie' = ['defender', 'coin']"))
        .write("edition.toml", "rules.tie = 'attacker'");
    assert_eq!(wins(&desk, &["ties.toml", "--rules=edition.toml"]), [0.75]);
}

#[test]
fn a_name_picks_a_row_of_the_cases() {
    let desk = Desk::new();
    desk.write("duel.toml", duel("")).write("rows.csv", ROWS);
    let keep = ["duel.toml", "--cases=rows.csv", "--set=name=keep"];
    assert_eq!(wins(&desk, &keep), [0.5]);
    assert_says(&desk.run(&[&["roll"], &keep[..]].concat()).success(), &["name = Keep"]);
    desk.run(&["odds", "duel.toml", "--cases=rows.csv", "--set=name=Frod"])
        .fails(2, &["did you mean \"Ford\""]);
    desk.run(&[&["run", "--no-charts", "--battles=10"], &keep[..]].concat()).success();
    assert_says(&desk.read("output/duel/report.html"), &["--cases cases.csv --set"]);
}

#[test]
fn a_turn_rolls_each_row_with_dice_of_its_own() {
    let [scenario, cases] = ["banners.toml", "conflicts.csv"]
        .map(|file| project_file(&format!("scenarios/turn/{file}")));
    let desk = Desk::new();
    let run = |command: &str, options: &[&str]| {
        desk.run(&[&[command, scenario.as_str(), "--cases", &cases][..], options].concat())
            .success()
    };
    let rows = table(&run("roll", &["--seed=1", "--format=json"]), "rolls");
    assert_eq!(rows.len(), 4);
    for row in &rows {
        let pick = [
            format!("--set=name={}", row["name"].as_str().unwrap()),
            format!("--seed={}", row["seed"]),
        ];
        let alone = run("roll", &[pick[0].as_str(), &pick[1], "--format=json"]);
        let winner = row["winner"].as_str().unwrap().replace("er", "er.win");
        assert_says(
            &alone,
            &[&format!("\"{winner}\""), &format!("\"attacker.vp.{}\"", row["attacker_vp"])],
        );
        assert_eq!(alone.contains(".dead\""), !row["dead"].is_null(), "{row}");
    }
    assert_ne!(rows[0]["seed"], rows[1]["seed"]);
    assert_says(&run("odds", &[]), &["House Zoryn", "House Dravec", "VP"]);
}

#[test]
fn warnings_travel_with_the_odds() {
    let desk = Desk::new();
    desk.write("duel.toml", duel("rules.fortification.castel = 9"));
    for format in ["--format=json", "--format=markdown"] {
        assert_says(
            &desk.run(&["odds", "duel.toml", format]).success(),
            &["a new rule of your own"],
        );
    }
}
