//! Every cell's odds for programs.

use rayon::prelude::*;
use serde_json::json;

use crate::commands::common::{Failure, console, meter};
use crate::engine::{Evaluator, Odds};
use crate::metric::Metric;
use crate::render::outlook;
use crate::scenario::Scenario;

/// Writes a line for each cell as it goes, so that memory does not grow with the grid.
/// With `only` empty, a cell has all its metrics.
pub(super) fn print(
    scenario: &Scenario,
    evaluator: &Evaluator,
    only: &[Metric],
) -> Result<(), Failure> {
    let (name, system) = (json!(scenario.name()), json!(scenario.game().system()));
    let seed = evaluator.engine().seed;
    let line = |odds: Odds| {
        let comma = if odds.index() == 0 { "" } else { "," };
        format!("{comma}\n{}", outlook::json::cell(scenario, &odds, only))
    };
    let mut results = evaluator.grid(scenario).with_risks();
    let print = || {
        console::print_data(|out| {
            write!(out, r#"{{"name":{name},"system":{system},"seed":{seed},"cells":["#)?;
            while results.len() > 0 {
                let lines: String = results.next_window().into_par_iter().map(line).collect();
                out.write_all(lines.as_bytes())?;
            }
            out.write_all(b"\n]}\n")
        })
    };
    meter::show_while_printing(evaluator.progress(), print)
}
