//! Every cell's odds for programs.

use rayon::prelude::*;
use serde_json::{Value, json};

use super::Question;
use crate::commands::common::{Failure, console, meter};
use crate::engine::Odds;
use crate::metric::{Metric, MetricValue};
use crate::render::outlook::{self, Spread, Timeline};
use crate::render::warnings;

/// Writes a line for each cell as it goes, so that memory does not grow with the grid.
pub(super) fn print(question: &Question) -> Result<(), Failure> {
    let Question { scenario, evaluator, given, .. } = question;
    let mut head = json!({
        "name": scenario.name(),
        "system": scenario.game().system(),
        "seed": evaluator.engine().seed,
        "warnings": warnings::of(scenario),
    });
    if let Some(result) = given {
        head["given"] = result.to_string().into();
    }
    let head = head.to_string();
    let line = |odds: Odds| {
        let comma = if odds.index() == 0 { "" } else { "," };
        format!("{comma}\n{}", cell(question, &odds))
    };
    let mut results = evaluator.grid(scenario).with_risks();
    let print = || {
        console::print_data(|out| {
            write!(out, r#"{},"cells":["#, head.strip_suffix('}').unwrap_or(&head))?;
            while results.len() > 0 {
                let lines: String = results.next_window().into_par_iter().map(line).collect();
                out.write_all(lines.as_bytes())?;
            }
            out.write_all(b"\n]}\n")
        })
    };
    meter::show_while_printing(evaluator.progress(), print)
}

fn cell(question: &Question, odds: &Odds) -> Value {
    let Question { scenario, evaluator, given, .. } = question;
    let mut cell = outlook::json::cell(scenario, odds, metrics(question, odds));
    if let Some(result) = given {
        cell["given"] = json!(odds.value(result).map(outlook::json::value));
    }
    if odds.cell.battle.is_war() {
        cell["timeline"] = timeline(question, odds).to_json();
    }
    if let Some(spread) = Spread::of(scenario, &odds.cell, evaluator) {
        cell["spread"] = spread.to_json();
    }
    cell
}

fn timeline(Question { evaluator, given, .. }: &Question, odds: &Odds) -> Timeline {
    let Some(result) = given else { return Timeline::of(odds.rows()) };
    let rows = evaluator.without_tasks().rows_given_result(&odds.cell, result);
    Timeline::of(rows.iter().map(|(metric, chance)| (metric, *chance)))
}

/// Those that were named or else, of all the cell's, those that go with what is given.
fn metrics(question: &Question, odds: &Odds) -> Value {
    let Question { evaluator, metrics: named, given, .. } = question;
    let all = || odds.rows().map(|(metric, _)| metric.clone());
    let Some(result) = given else {
        if named.is_empty() {
            return outlook::json::metrics(odds, odds.rows());
        }
        let entry = |metric: &Metric| {
            let fields = match odds.value(metric)? {
                MetricValue::Chance(chance) => {
                    outlook::json::chance(metric, chance, |winner| odds.given(metric, winner))
                        .into()
                }
                mean => outlook::json::value(mean),
            };
            Some((metric.to_string(), fields))
        };
        return named.iter().filter_map(entry).collect();
    };
    let metrics: Vec<_> = if named.is_empty() { all().collect() } else { named.clone() };
    let values = evaluator.without_tasks().values(&odds.cell, &metrics, Some(result));
    let entry = |(metric, value): (&Metric, Option<_>)| {
        Some((metric.to_string(), outlook::json::value(value?)))
    };
    metrics.iter().zip(values).filter_map(entry).collect()
}
