//! What the report's script is told of the grid. `grid.js` has the same types, and reads it back.

use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;

use crate::commands::run::Summary;
use crate::commands::run::balance::Balance;
use crate::commands::run::figures::{Group, Measure, Measured};
use crate::commands::run::labels::{label, stride, title, varying};
use crate::commands::run::quantity::outcomes;
use crate::render::chart::Colour;
use crate::render::labels;
use crate::text::direction::isolated;
use crate::text::escape::visible;

/// The digits of a code. None of them means anything in HTML.
const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_.";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct GridData<'a> {
    cells: usize,
    axes: Vec<AxisData>,
    /// The axes that vary, those best for the top and the side of a chart first.
    varying: Vec<usize>,
    measures: Vec<MeasureData>,
    /// What may be said of the fight, and for each cell the digit that picks one of those.
    balances: [String; 4],
    balance_digits: String,
    /// By code.
    figures: Vec<&'a str>,
    values: Vec<f32>,
    digits: &'a str,
    code_length: usize,
    /// A background and an ink for each hundredth of a scale.
    favour_colours: Vec<[String; 2]>,
    risk_colours: Vec<[String; 2]>,
}

#[derive(Serialize)]
struct AxisData {
    stride: usize,
    /// The axis itself and then, for cases, each of their columns.
    fields: Vec<FieldData>,
}

#[derive(Serialize)]
struct FieldData {
    title: String,
    path: String,
    labels: Vec<String>,
    numbers: Option<Vec<f64>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MeasureData {
    title: String,
    path: String,
    group: &'static str,
    is_main: bool,
    /// For a result, the measure that is the attacker's win. The defender's is the next.
    first_outcome: Option<usize>,
}

/// Writes the grid as JSON, and then each measure's codes, each in an element that is not shown.
pub(super) fn write(summary: &Summary<'_>, out: &mut impl Write) -> io::Result<()> {
    let figures = &summary.figures;
    let code_length = if figures.shown.len() <= DIGITS.len().pow(2) { 2 } else { 3 };
    let colours = |colour: fn(f64) -> Colour| {
        let shades = (0..=100).map(|shade| colour(f64::from(shade) / 100.0));
        shades.map(|shade| [shade, shade.ink()].map(|colour| colour.to_string())).collect()
    };
    let mut varying = varying(summary.record.scenario);
    if let (Some(swing), [_, rest @ ..]) = (summary.findings.widest_swing(), &mut varying[..]) {
        rest.sort_by_key(|&axis| axis != swing.axis);
    }
    let grid = GridData {
        cells: figures.cells,
        axes: (0..summary.record.scenario.axes().len()).map(|n| axis(summary, n)).collect(),
        varying,
        measures: figures
            .columns
            .iter()
            .enumerate()
            .map(|(n, one)| measure(summary, n, one))
            .collect(),
        balances: Balance::ALL.map(|balance| balance.in_words(summary.record.has_war)),
        balance_digits: figures
            .balances
            .iter()
            .map(|one| char::from(DIGITS[one.index()]))
            .collect(),
        figures: figures.shown.iter().map(|shown| shown.text.as_str()).collect(),
        values: figures.shown.iter().map(|shown| shown.value as f32).collect(),
        digits: str::from_utf8(DIGITS).map_err(io::Error::other)?,
        code_length,
        favour_colours: colours(|position| Colour::favour(2.0 * position - 1.0)),
        risk_colours: colours(Colour::severity_at),
    };
    // A name must not be able to close the element.
    let json = serde_json::to_string(&grid)?.replace('<', "\\u003c");
    writeln!(out, r#"<script type="application/json" id="grid">{json}</script>"#)?;

    let spell = |Measured { codes, .. }: &Measured| {
        // One code stands for all, if all are the same.
        let codes = if codes.iter().all(|&code| code == codes[0]) { &codes[..1] } else { codes };
        let mut text = Vec::with_capacity(codes.len() * code_length);
        for &code in codes {
            text.extend((0..code_length).map(|n| DIGITS[usize::from(code) >> (6 * n) & 63]));
        }
        text
    };
    for some in figures.columns.chunks(8) {
        for text in some.par_iter().map(spell).collect::<Vec<_>>() {
            out.write_all(br#"<script type="text/plain" class="codes">"#)?;
            out.write_all(&text)?;
            out.write_all(b"</script>\n")?;
        }
    }
    Ok(())
}

fn axis(summary: &Summary<'_>, number: usize) -> AxisData {
    let scenario = summary.record.scenario;
    let (axis, stride) = (&scenario.axes()[number], stride(scenario, number));
    let reached = axis.len().min(summary.figures.cells.div_ceil(stride));
    let mut fields = vec![FieldData {
        title: shown(&title(scenario, number)),
        path: axis.path().map(|path| shown(&path.to_string())).unwrap_or_default(),
        labels: (0..reached).map(|nth| shown(&label(scenario, number, nth))).collect(),
        numbers: axis.numbers().map(|numbers| numbers[..reached].into()),
    }];
    for column in axis.columns.iter().filter(|_| axis.is_cases()) {
        let (path, empty) = (&column.path, column.values.iter().position(Option::is_none));
        let own = empty.and_then(|nth| scenario.cell(nth * stride).get(path));
        let values =
            || column.values[..reached].iter().map(|value| value.as_ref().or(own.as_ref()));
        let label = |value| shown(&labels::setting(scenario, path, value));
        fields.push(FieldData {
            title: shown(&scenario.keys().label_of(path)),
            path: shown(&path.to_string()),
            labels: values().map(|value| value.map_or("–".into(), label)).collect(),
            numbers: values().map(|value| value?.as_number()).collect(),
        });
    }
    AxisData { stride, fields }
}

fn measure(summary: &Summary<'_>, number: usize, column: &Measured) -> MeasureData {
    let (path, first_outcome) = match column.measure {
        Measure::Outcome(scope, nth) => (outcomes(scope)[nth].to_string(), Some(number - nth)),
        Measure::Chance(ref metric) => (metric.to_string(), None),
        Measure::Strength(..) | Measure::Mean(_) => (String::new(), None),
    };
    MeasureData {
        title: shown(&summary.heading(&column.measure)),
        path: shown(&path),
        group: match column.measure.group() {
            Group::Result => "Who wins",
            Group::Summary => "Strengths and averages",
            Group::Defeats => "Defeats",
            Group::Characters => "Characters",
            Group::Other => "Counts and scores",
        },
        is_main: summary.is_main(column),
        first_outcome,
    }
}

fn shown(text: &str) -> String {
    isolated(&visible(text)).into_owned()
}
