//! Best play when both sides choose their orders in secret, or the best plan if only one chooses.

mod choices;
mod matrix_game;
mod plans;
mod report;
mod scouting;

use rayon::prelude::*;

use super::{Report, Subject};
use crate::engine::Evaluator;
use crate::metric::difference::errors_for;
use crate::metric::{BySide, Side};
use crate::scenario::{Diagnostic, Scenario, Stake, Term};
use crate::setting::Problem;
use choices::Choices;
use matrix_game::{MatrixGame, Payoff};
use plans::Plans;
use report::OrdersReport;

/// Finds each side's best mix of orders, where each axis is a choice of the side that it sets.
///
/// # Errors
///
/// If there is no axis, one is neither side's, or a side has more than 500 orders.
pub fn orders(subject: &Subject) -> Result<Report, Diagnostic> {
    let Subject { scenario, evaluator, .. } = subject;
    let (choices, terms) = (Choices::of(scenario)?, scenario.payoff_terms()?);
    evaluator.progress().expect(scenario.cell_count());
    let game = game(scenario, &choices, &terms, evaluator);
    subject.check_running()?;
    let solution = game.solve().map_err(|cause| {
        Problem::new(format!("cannot solve this game: {cause}"))
            .help("use fewer orders, or weights in [payoff] that are nearer each other")
    })?;
    let engine = evaluator.engine_used();
    let report = OrdersReport { scenario, engine, choices, terms, game, solution };
    let chooser = Side::BOTH.into_iter().find(|side| report.choices.count(side.enemy()) == 1);
    let documents = match chooser {
        Some(chooser) => {
            let plans = Plans::weigh(&report, chooser, evaluator);
            [plans.for_people(), plans.for_programs()]
        }
        None => [report.for_people(), report.for_programs()],
    };
    subject.check_running()?;
    Ok(Report::new(documents, [report.chart()], subject.warnings()))
}

/// What each pair of orders is worth.
fn game(
    scenario: &Scenario,
    choices: &Choices,
    terms: &[Term],
    evaluator: &Evaluator,
) -> MatrixGame {
    let orders = BySide::new(|side| choices.count(side));
    let errors = errors_for(scenario.cell_count() * terms.len());
    let payoff = |pair: usize| {
        let columns = orders[Side::Defender];
        let cell = scenario.cell(choices.cell(BySide([pair / columns, pair % columns])));
        let odds = evaluator.odds(cell);
        terms.iter().fold(Payoff::default(), |sum, term| {
            let (amount, margin) = match &term.stake {
                Stake::Value(path) => (odds.cell.amount(path).unwrap_or(0.0), 0.0),
                // Nothing befalls somebody whom an order leaves out.
                Stake::Chance(metric) => (odds
                    .estimate(metric)
                    .or_else(|| metric.where_undefined()))
                .map_or((0.0, 0.0), |chance| (chance.probability(), chance.margin_at(errors))),
            };
            let (value, margin) = (term.weight * amount, term.weight.abs() * margin);
            Payoff { value: sum.value + value, margin: sum.margin + margin }
        })
    };
    MatrixGame::new(orders, (0..scenario.cell_count()).into_par_iter().map(payoff).collect())
}
