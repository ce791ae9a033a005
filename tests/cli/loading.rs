//! Scenario files as people write and save them, and the mistakes that they make.

use crate::launcher::Desk;

const CLASH: &str = r#"system = "clash"

[attacker]
troops = 12000
right_terrain = true
npcs = ["Zoë", "Мария"]
general = { strategy = "G5", will = 4, skills = ["logistics", "strategy_games"] }
help.champion = { kind = "weapon", skill = "B5", defence = 1 }

[defender]
troops = 4000
fortification = "wooden_fort"
general = { strategy = "B5", will = 5 }

[grid]
"attacker.dragons" = [0, 2]
"defender.bonus_dice" = [-1, 1]
"attacker.bonus_dice" = { from = 0, to = 1 }
"#;

const BANNERS: &str = r#"system = "banners"
initiative = 0.6

[attacker]
region = "Thorn March"
banners = { 4 = 1, 6 = 3 }
players.Ivan = { travel = ["Thorn March"], chance = 0.8 }

[defender]
region = "Greywater"
banners = 2
kills = 0.25
players.Marya = { travel = ["Thorn March"] }
"#;

/// The exact metrics.csv of a scenario.
#[track_caller]
fn metrics(scenario: impl AsRef<[u8]>, arguments: &[&str]) -> String {
    let desk = Desk::new();
    desk.write("s.toml", scenario)
        .run(&[&["run", "s.toml", "--exact", "--no-charts"], arguments].concat())
        .success();
    desk.read("output/s/metrics.csv")
}

#[track_caller]
fn refused(scenario: impl AsRef<[u8]>, phrases: &[&str]) {
    let desk = Desk::new();
    desk.write("s.toml", scenario)
        .run(&["run", "s.toml"])
        .fails(2, &[phrases, &["help: "]].concat());
    assert!(!desk.path("output").exists());
}

#[track_caller]
fn edited(scenario: &str, from: &str, to: &str) -> String {
    assert!(scenario.contains(from), "{from}");
    scenario.replacen(from, to, 1)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_results() {
    for clean in [CLASH, BANNERS] {
        let (windows, expected) =
            (format!("\u{feff}{}", clean.replace('\n', "\r\n")), metrics(clean, &[]));
        for saved in [
            utf16(&windows, u16::to_le_bytes),
            utf16(&windows, u16::to_be_bytes),
            windows.into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
        ] {
            assert_eq!(metrics(saved, &[]), expected);
        }
    }
}

#[test]
fn values_may_be_typed_as_people_type_them() {
    let clash = [
        ("12000", r#""12,000""#),
        ("12000", "1.2e4"),
        ("true", r#""Yes""#),
        (r#""G5""#, r#""gray 5""#),
        (r#""B5", will"#, r#""5", will"#),
        (r#""B5", will"#, r#""b5", Will"#),
        ("wooden_fort", "Wooden Fort"),
        ("wooden_fort", "wooden-fort"),
        ("strategy_games", "Strategy Games"),
        ("defence", "defense"),
        ("[defender]", "[Defender]"),
        (
            "\"attacker.dragons\" = [0, 2]\n\"defender.bonus_dice\"",
            "attacker.dragons = [0, 2]\ndefender.bonus_dice",
        ),
        ("\"attacker.bonus_dice\"", "attacker.bonus_dice"),
    ];
    let banners = [
        ("0.6", r#""60%""#),
        ("0.25", r#""0,25""#),
        ("banners = 2", r#"banners = "2""#),
        ("4 = 1, 6 = 3", r#"6 = "75%", 4 = "25%""#),
        (r#"["Thorn March"], chance"#, r#"[" thornmarch "], chance"#),
        (r#"["Thorn March"] }"#, r#""THORN  MARCH" }"#),
    ];
    for (clean, edits) in [(CLASH, &clash[..]), (BANNERS, &banners)] {
        let expected = metrics(clean, &[]);
        for (from, to) in edits {
            assert_eq!(metrics(edited(clean, from, to), &[]), expected, "{to}");
        }
    }
}

#[test]
fn unquoted_axes_keep_the_order_of_their_lines() {
    let (head, grid) = CLASH.split_once("[grid]").unwrap();
    assert_eq!(metrics(format!("{head}[grid]{}", grid.replace('"', "")), &[]), metrics(CLASH, &[]));
}

#[test]
fn a_mistake_is_named_with_its_line_and_a_suggestion() {
    for (from, to, phrases) in [
        ("troops = 12000", "tropos = 12000", &["s.toml:4:", "unknown key", "\"troops\""][..]),
        ("troops = 12000", "strategy = 5", &["s.toml:4:", "attacker.general.strategy"]),
        ("12000", "12.000", &["s.toml:4:", "ambiguous"]),
        ("12000", "12,000", &["s.toml:4:", "without commas"]),
        ("12000", "[1]", &["s.toml:4:", "a list is not a whole number"]),
        ("troops = 4000\n", "", &["s.toml:4:", "both sides"]),
        ("wooden_fort", "castel", &["s.toml:12:", "\"castle\""]),
        (r#""G5""#, "“G5”", &["s.toml:7:", "curly"]),
        (r#""G5""#, r#""G17""#, &["s.toml:7:", "1 to 16"]),
        (", will = 5", "", &["s.toml:13:", "defender.general.will", "required"]),
        ("Мария", "Zoe\u{308}", &["s.toml:6:", "twice"]),
        ("defence = 1", "defence = 6", &["s.toml:8:", "more than the skill"]),
        ("defence = 1", "defence = 1, defense = 2", &["s.toml:8:", "twice"]),
        ("defence = 1", "ob = 2", &["s.toml:8:", "takes no `ob`"]),
        ("defence = 1", r#"fight = "Nobody", fight_chance = 0.5"#, &["s.toml:8:", "no NPC named"]),
        ("[0, 2]", "[]", &["s.toml:16:", "empty"]),
        ("[0, 2]", "[0, 17]", &["s.toml:16:", "0 to 16"]),
        ("to = 1", "to = 1, step = 0", &["s.toml:18:", "step of 0"]),
        ("\"attacker.dragons\" = [0, 2]", "attacker = [{ dragons = 1 }]", &["overlaps"]),
        ("\"attacker.dragons\"", "seed", &["s.toml:16:", "whole run"]),
        (
            "[grid]",
            "[war]\nmax_battles = 2\nbattle.2.attacker.help = 5\n[grid]",
            &["s.toml:17:", "unknown key"],
        ),
        ("system = \"clash\"", "", &["s.toml:1:", "system"]),
    ] {
        refused(edited(CLASH, from, to), phrases);
    }
    for (from, to, phrases) in [
        ("0.6", "60", &["s.toml:2:", "\"60%\""][..]),
        ("Greywater", "thorn march", &["s.toml:10:", "both sides"]),
        ("region = \"Greywater\"\n", "", &["defender.region", "required"]),
        ("6 = 3", "6 = -3", &["s.toml:6:", "negative"]),
        ("4 = 1, 6 = 3", "4 = 0", &["s.toml:6:", "all 0"]),
        ("4 = 1", "0 = 1", &["s.toml:6:", "1 to 10,000"]),
    ] {
        refused(edited(BANNERS, from, to), phrases);
    }
}

#[test]
fn a_fault_in_one_cell_stops_all_and_names_that_cell() {
    let scenario = format!("{CLASH}\"attacker.help.champion.defence\" = [1, 6, 2]\n");
    refused(scenario, &["s.toml:19:", "cell: ", "attacker.help.champion.defence = 6"]);
}

#[test]
fn each_limit_is_refused_by_name() {
    let helpers = |count, skill| -> String {
        (0..count).map(|n| format!("help.h{n} = {{ kind = 'wise', skill = {skill} }}\n")).collect()
    };
    let with = |lines: String| edited(CLASH, "[defender]\n", &format!("[defender]\n{lines}"));
    refused(with(helpers(20_000, 3)), &["limit of 64"]);
    let rules = "[rules]\nfortification.wooden_fort = 20\ndice = { home_territory = 20, right_weather = 20, choice_of_field = 20 }";
    refused(
        with(helpers(64, 5) + "home_territory = true\nright_weather = true\n") + rules,
        &["limit of 200"],
    );
    let axes: String = (0..20_000).map(|n| format!("'defender.help.h{n}.skill' = [3]\n")).collect();
    refused(format!("{CLASH}{axes}"), &["limit of 64"]);
    refused(with("npcs = 65\n".into()), &["0 to 64"]);
    refused(format!("{CLASH}\"attacker.troops\" = {{ from = 1, to = 1e9 }}"), &["1,000,000 cells"]);
    refused(format!("{CLASH}#{}", " ".repeat(1 << 20)), &["1 MiB"]);
    refused(format!("battles = 1e14\n{CLASH}"), &["10,000,000,000,000"]);
    let weights: Vec<_> = (1..=101).map(|banners| format!("{banners} = 1")).collect();
    refused(edited(BANNERS, "4 = 1, 6 = 3", &weights.join(", ")), &["limit of 100"]);
}

#[test]
fn a_child_merges_tables_and_replaces_weights_and_axes() {
    let desk = Desk::new();
    let grid = "[grid]\n'defender.kills' = [0, 1]\n'attacker.bonus_vp' = [0, 1]\n";
    desk.write("table/parent.toml", format!("{BANNERS}{grid}")).write(
        "table/house/s.toml",
        "extends = '../parent.toml'\nattacker.banners = { 5 = 1 }\n[grid]\ninitiative = [0, 1]\n'defender.kills' = [0.5]",
    );
    desk.run(&["run", "table/house/s.toml", "--exact", "--no-charts"]).success();
    let grid =
        "[grid]\n'defender.kills' = [0.5]\n'attacker.bonus_vp' = [0, 1]\ninitiative = [0, 1]\n";
    assert_eq!(
        desk.read("output/s/metrics.csv"),
        metrics(edited(BANNERS, "{ 4 = 1, 6 = 3 }", "5") + grid, &[])
    );
}

#[test]
fn extends_may_not_loop_or_run_too_deep() {
    let desk = Desk::new();
    desk.write("a.toml", "extends = 'b.toml'")
        .write("b.toml", "extends = './a.toml'")
        .write("0.toml", BANNERS);
    desk.run(&["run", "a.toml"]).fails(2, &["b.toml:1:", "cycle"]);
    for depth in 1..=17 {
        desk.write(&format!("{depth}.toml"), format!("extends = '{}.toml'", depth - 1));
    }
    desk.run(&["run", "16.toml", "--exact", "--no-charts"]).success();
    desk.run(&["run", "17.toml"]).fails(2, &["limit of 16"]);
}

#[test]
fn set_changes_a_value_or_pins_an_axis() {
    let set = metrics(
        CLASH,
        &["--set", "defender.fortification=castle", "--set", "attacker.dragons = 3"],
    );
    assert_eq!(set, metrics(edited(&edited(CLASH, "wooden_fort", "castle"), "[0, 2]", "[3]"), &[]));
}

#[test]
fn a_swept_number_keeps_its_shade() {
    let swept = |values| metrics(format!("{CLASH}'attacker.general.strategy' = {values}"), &[]);
    assert_eq!(
        swept("[3, 4]"),
        swept("['G3', 'G4']").replace(",G3,", ",3,").replace(",G4,", ",4,")
    );
}

#[test]
fn what_can_have_no_effect_is_warned_of() {
    for (scenario, phrase) in [
        (
            edited(CLASH, "[defender]\n", "[defender]\nbreached = true\n"),
            "defender.breached: no effect",
        ),
        (edited(CLASH, "defence = 1", "fight_chance = 0.5"), "fight_chance: no effect"),
        (format!("{CLASH}'rules.fortification.castle' = [1, 2]"), "every value of this axis"),
        (format!("{CLASH}[rules.tiers]\nmidi.wound_dice = 1"), "only in a [war]"),
        (
            edited(BANNERS, "[\"Thorn March\"] }", "[\"Greywatter\"] }"),
            "did you mean \"Greywater\"",
        ),
    ] {
        let desk = Desk::new();
        desk.write("s.toml", scenario)
            .run(&["run", "s.toml", "--exact", "--no-charts"])
            .fails(0, &["warning: s.toml:", phrase]);
    }
}

#[test]
fn an_error_shows_control_characters_rather_than_sending_them() {
    let desk = Desk::new();
    let ended =
        desk.write("s.toml", edited(CLASH, "troops", "\"\\u001b[2J\"")).run(&["run", "s.toml"]);
    assert!(!ended.fails(2, &["unknown key"]).stderr.contains('\u{1b}'));
}

#[test]
fn a_player_may_be_named_again_in_another_case() {
    let expected = metrics(edited(BANNERS, "0.8", "0.5"), &[]);
    assert_eq!(metrics(BANNERS, &["--set", "ATTACKER.PLAYERS.IVAN.CHANCE=0.5"]), expected);
}

/// The exact metrics.csv of a cases file, and what was said on standard error.
fn cases(sheet: impl AsRef<[u8]>) -> (String, String) {
    let desk = Desk::new();
    desk.write("s.toml", BANNERS).write("cases.csv", sheet);
    let ended = desk.run(&["run", "s.toml", "--cases", "cases.csv", "--exact", "--no-charts"]);
    let stderr = ended.fails(0, &[]).stderr;
    (desk.read("output/s/metrics.csv"), stderr)
}

#[test]
fn cases_may_be_saved_as_spreadsheets_save_them() {
    let clean = "name,defender.banners,attacker.players.Ivan.chance\nZoë,1200,0.5\nLate,,0.25\n";
    let semicolons = clean.replace(',', ";").replace("0.", "0,");
    let (expected, _) = cases(clean);
    for saved in [
        semicolons.chars().map(|letter| letter as u8).collect(),
        utf16(&format!("\u{feff}{}", clean.replace(',', "\t")), u16::to_le_bytes),
        format!("Spring campaign;;\r\n;;\r\n{semicolons};;\r\n").into_bytes(),
        clean.replace("1200", "\"1,200\"").replace("0.5", "50%").into_bytes(),
        clean.replace("name,defender", "Name, DEFENDER").replace("Ivan", "IVAN").into_bytes(),
        clean.replace("chance\n", "chance,Notes\n").replace("5\n", "5,why not\n").into_bytes(),
    ] {
        assert_eq!(cases(&saved).0, expected, "{}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn a_spreadsheet_s_own_code_page_is_read_and_what_is_not_text_is_refused() {
    for (name, encoding) in [
        ("Łódź", encoding_rs::WINDOWS_1250),
        ("Осада крепости", encoding_rs::WINDOWS_1251),
        ("Siège de Besançon: forêt brûlée", encoding_rs::WINDOWS_1252),
    ] {
        let sheet = format!("name;defender.banners\r\n{name};3\r\n");
        assert!(cases(encoding.encode(&sheet).0).0.contains(name), "{name}");
    }
    for (bytes, cause) in [
        (b"PK\x03\x04\x14\0\x06\0".to_vec(), "not text"),
        (utf16(CLASH, u16::to_le_bytes), "no byte order mark"),
        (b"\xef\xbb\xbfname = 'Zo\xeb'".to_vec(), "not all UTF-8"),
    ] {
        Desk::new().write("s.toml", bytes).run(&["odds", "s.toml"]).fails(2, &[cause]);
    }
}

#[test]
fn a_value_with_no_header_is_refused() {
    let desk = Desk::new();
    desk.write("s.toml", BANNERS).write("cases.csv", "name,defender.kills\nSplit,0,5\n");
    desk.run(&["run", "s.toml", "--cases", "cases.csv"]).fails(2, &["cases.csv:2:", "no header"]);
}
