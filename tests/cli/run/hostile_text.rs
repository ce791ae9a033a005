//! Names stay text, wherever they end up.

use super::{rows, snapshot};
use crate::launcher::Desk;

const SCENARIO: &str = r#"
system = "clash"
name = "../<script>alert(1)</script>\u001b[2J"
[attacker]
name = "</svg><img src=x>\u202e"
npcs = ["<script>", "St. \"John\"\nDoe", "{{ 7 * 7 }}"]
general = { strategy = 4, will = 4 }
help."<img src=y>" = { kind = "weapon", skill = 4 }
[defender]
general = { strategy = 4, will = 4 }
[[expect]]
name = "<script>x"
metric = "draw"
max = 0.5
"#;

const CASES: &str = "name,attacker.bonus_dice\n=1+1,-2\n\"<img src=z>,\n\u{1b}[0m\",1\n";

#[test]
fn no_name_becomes_markup_or_steers_the_terminal() {
    for cases in [&[][..], &["--cases", "cases.csv"]] {
        let desk = Desk::new();
        desk.write("all/x.toml", SCENARIO).write("cases.csv", CASES);
        let ended = desk.run(&[&["run", "all", "--exact"], cases].concat());
        let mut shown = vec![ended.stderr.clone(), ended.success()];
        for (name, bytes) in snapshot(&desk.path("output")) {
            if name.ends_with(".html") || name.ends_with(".svg") {
                let page = String::from_utf8(bytes).unwrap();
                assert!(page.contains("&lt;script&gt;"), "{name}");
                assert!(!page.contains("<script>") && !page.contains("<img"), "{name}");
                shown.push(page);
            }
        }
        assert!(shown.len() > 8);
        assert!(shown.iter().all(|text| !text.contains(['\u{1b}', '\u{202e}'])));
    }
}

#[test]
fn a_formula_is_disarmed_in_csv_while_numbers_and_names_survive() {
    let desk = Desk::new();
    desk.write("x.toml", SCENARIO).write("cases.csv", CASES);
    desk.run(&["run", "x.toml", "--cases", "cases.csv", "--exact", "--no-charts"]).success();
    for file in ["metrics", "summary", "damage", "deaths"] {
        let first = &rows(&desk.read(&format!("output/x/{file}.csv")))[0];
        assert_eq!([&first["name"], &first["attacker.bonus_dice"]], ["'=1+1", "-2"]);
    }
    let metrics = rows(&desk.read("output/x/metrics.csv"));
    assert!(metrics.iter().any(|row| row["metric"] == r#"attacker.npc."St. \"John\"\nDoe".dead"#));
}

#[test]
fn a_stem_of_dots_stays_inside_the_destination() {
    let desk = Desk::new();
    desk.write("...toml", super::DUEL).run(&super::arguments("...toml", &super::QUICK)).success();
    assert!(desk.path("output/_/metrics.csv").exists() && !desk.path("metrics.csv").exists());
}
