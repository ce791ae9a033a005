//! One scenario, or a folder of them, under two editions.

use crate::duel::{DICE, assert_near, assert_says, duel, table};
use crate::launcher::Desk;

const RAID: &str =
    "system = \"banners\"\ninitiative = \"defender\"\nattacker.banners = 1\ndefender.banners = 1";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("all/duel.toml", duel(""))
        .write("all/grid.toml", duel(DICE))
        .write("all/raid.toml", RAID)
        .write("all/bold.toml", "system = \"clash\"\nrules.tie = \"attacker\"")
        .write("coin.toml", "system = \"clash\"\nrules.tie = \"coin\"");
    desk
}

#[test]
fn the_new_edition_takes_the_place_of_the_old() {
    let desk = desk();
    desk.write("none.toml", "system = \"clash\"\nrules.refights = 0");
    for (old, new, [a, b]) in [
        (&[][..], "all/bold.toml", [0.25, 0.75]),
        (&["--rules=coin.toml"], "none.toml", [0.5, 0.25]),
    ] {
        let options = [
            "compare",
            "all/duel.toml",
            "--metric=attacker.win",
            "--format=json",
            "--rules-b",
            new,
        ];
        let moved = &table(&desk.run(&[&options, old].concat()).success(), "moves")[0];
        assert_near(&moved["a"], a);
        assert_near(&moved["b"], b);
    }
}

#[test]
fn a_folder_has_the_moves_of_each_scenario_of_the_editions_system() {
    let desk = desk();
    let options =
        ["compare", "all", "--rules=coin.toml", "--rules-b=all/bold.toml", "--metric=attacker.win"];
    let ended = desk.run(&[&options[..], &["--out=out", "--tolerance=20%"]].concat());
    let text = ended.fails(1, &["raid.toml", "left as it is"]).stdout;
    assert_says(
        &text,
        &["B: all, under the edition bold.", "in 2 of 3 scenarios", "2 results moved beyond"],
    );
    assert_eq!(
        desk.read("out/compare.csv").replace('\\', "/"),
        "file,attacker.general.strategy,metric,a,b,change,margin,tolerance,cell_a,cell_b\n\
         all/duel.toml,,attacker.win,0.5,0.75,0.25,,beyond,0,0\n\
         all/grid.toml,1,attacker.win,0.5,0.75,0.25,,beyond,0,0\n\
         all/grid.toml,2,attacker.win,0.6875,0.875,0.1875,,within,1,1\n\
         all/grid.toml,3,attacker.win,0.8125,0.9375,0.125,,within,2,2\n"
    );
    assert_says(&desk.read("out/compare.svg"), &["Attacker wins (grid)"]);
}

#[test]
fn an_edition_that_could_change_nothing_is_refused() {
    let desk = desk();
    desk.write("raids/raid.toml", RAID)
        .run(&["run", "all/duel.toml", "--exact", "--no-charts"])
        .success();
    for (path, cause) in [
        ("all/raid.toml", "no clash scenario"),
        ("raids", "no clash scenario"),
        ("output/duel", "--rules-b cannot change a saved folder"),
    ] {
        desk.run(&["compare", path, "--rules-b=coin.toml"]).fails(2, &[cause]);
    }
    desk.run(&["compare", "all/duel.toml"]).fails(2, &["required"]);
}
