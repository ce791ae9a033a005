use super::*;

fn document() -> Document {
    let columns = [Column::new("name", "Who"), Column::new("p", "Odds"), Column::data_only("n")];
    let mut table = Table::new("risks", "Risks", columns);
    table.push(["=1|\x1b".into(), Percent::exact(1.0 / 3.0).into(), TableCell::Integer(-3)]);
    table.push(["Wyn".into(), TableCell::in_full(-0.25)]);
    Document {
        title: "Harrow".into(),
        paragraphs: vec!["A <siege>.".into()],
        tables: vec![table, Table::new("moves", "Moves", [Column::new("x", "X")])],
        notes: vec!["Exact odds.".into()],
        warnings: vec!["no <spy>".into()],
    }
}

fn render(format: Format) -> String {
    let mut bytes = Vec::new();
    document().write(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn text_aligns_numbers_right_and_shows_escapes() {
    let expected = r"Harrow
A <siege>.

Risks
Who          Odds
─────────────────
=1|\u{1b}  33.33%
Wyn         -0.25

Exact odds.
";
    assert_eq!(render(Format::Text), expected);
}

#[test]
fn markdown_keeps_names_inside_their_cells() {
    let expected = r"## Harrow

> **Warning:** no &lt;spy&gt;

A &lt;siege&gt;.

### Risks

| Who | Odds |
| --- | ---: |
| =1\|\\u{1b} | 33.33% |
| Wyn | -0.25 |

Exact odds.
";
    assert_eq!(render(Format::Markdown), expected);
}

#[test]
fn csv_holds_the_main_table_in_full_with_formulas_guarded() {
    assert_eq!(render(Format::Csv), "name,p,n\n'=1|\x1b,0.3333333333333333,-3\nWyn,-0.25,\n");
}

#[test]
fn json_holds_every_table_with_raw_text_and_full_numbers() {
    let parsed: serde_json::Value = serde_json::from_str(&render(Format::Json)).unwrap();
    let risks = serde_json::json!([
        { "name": "=1|\x1b", "p": 1.0 / 3.0, "n": -3 },
        { "name": "Wyn", "p": -0.25, "n": null },
    ]);
    assert_eq!(parsed["tables"], serde_json::json!({ "risks": risks, "moves": [] }));
    assert_eq!(parsed["warnings"], serde_json::json!(["no <spy>"]));
}

#[test]
fn an_axis_never_shares_its_key_with_another_column() {
    let axes = ["Tier", "axis.Tier", "weather"].map(|name| Column::of_axis(name, ""));
    let tables = vec![Table::new("", "", axes.into_iter().chain([Column::data_only("tier")]))];
    let mut csv = Vec::new();
    Document { tables, ..Document::default() }.write(Format::Csv, &mut csv).unwrap();
    assert_eq!(csv, b"axis.Tier,axis.axis.Tier,weather,tier\n");
}

#[test]
fn a_failed_write_keeps_its_kind_in_every_format() {
    let mut long = document();
    (0..9_000).for_each(|_| long.tables[0].push(["row".into()]));
    for format in [Format::Text, Format::Markdown, Format::Csv, Format::Json] {
        let error = long.write(format, &mut [0; 4][..]).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::WriteZero, "{format:?}");
    }
}
