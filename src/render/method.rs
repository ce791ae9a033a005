//! The sentence that says how some odds were found.

use super::percent::margin;
use crate::engine::{Engine, Method, Odds};
use crate::metric::Estimate;
use crate::scenario::Scenario;
use crate::text::words::counted;

/// For any of a scenario's odds. `Evaluator::engine_used` gives the engine.
pub(crate) fn sentence(scenario: &Scenario, engine: Engine) -> String {
    let each = if scenario.cell_count() > 1 { " a cell" } else { "" };
    let method = describe(engine, scenario.cell(0).battle.is_war(), each);
    let more = [unknowns(&scenario.unknown_titles()), edition(scenario)];
    more.into_iter().flatten().fold(method, |text, more| format!("{text} {more}"))
}

/// What the odds are a mean over, in a sentence, if anything is unknown.
fn unknowns(titles: &[String]) -> Option<String> {
    (!titles.is_empty()).then(|| format!("Averaged over what is unknown: {}.", titles.join("; ")))
}

/// The edition of the rules in a sentence, if one was laid over the scenario.
pub(crate) fn edition(scenario: &Scenario) -> Option<String> {
    scenario.edition_name().map(|name| format!("Edition: {name}."))
}

/// For one cell's odds.
pub(crate) fn of_odds(odds: &Odds) -> String {
    let sentence = describe(odds.engine, odds.cell.battle.is_war(), "");
    let is_mixed = odds.engine.method != Method::Exact
        && odds.rows().any(|(_, estimate)| estimate.battles().is_none());
    let titles = odds.cell.battle.unknowns().iter().map(|it| it.axis.title(odds.cell.keys()));
    let more = [
        is_mixed.then(|| "The first battle's odds are exact.".into()),
        unknowns(&titles.collect::<Vec<_>>()),
    ];
    more.into_iter().flatten().fold(sentence, |text, more| format!("{text} {more}"))
}

fn describe(Engine { method, seed, .. }: Engine, is_war: bool, each: &str) -> String {
    let (one, many) = match is_war {
        true => ("simulated war", "simulated wars"),
        false => ("simulated battle", "simulated battles"),
    };
    let (sample, widest) = match method {
        Method::Exact => return "Exact odds.".into(),
        Method::Battles(battles) => {
            (counted(battles, one, many) + each, Estimate::counted(battles / 2, battles).margin())
        }
        Method::Precision(precision) => ("Simulated".into(), precision),
    };
    format!("{sample}, seed {seed}: win odds ±{} points (95%).", margin(widest))
}
