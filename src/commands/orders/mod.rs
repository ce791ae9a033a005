//! `warodds orders`.

mod choices;
mod matrix_game;
mod report;

use clap::Args;
use rayon::prelude::*;

use super::common::question::ScenarioArgs;
use super::common::{Failure, meter};
use crate::engine::Evaluator;
use crate::metric::difference::errors_for;
use crate::metric::{BySide, Side};
use crate::scenario::{Scenario, Stake, Term};
use crate::setting::Problem;
use choices::Choices;
use matrix_game::{MatrixGame, Payoff};
use report::OrdersReport;

/// Find best play when both sides choose their orders in secret
///
/// Each axis is a choice of the side whose values it sets. [payoff] says what the attacker gains
/// and the defender loses; by default, the attacker's chance to win less the defender's.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds orders scenarios/secret-orders.toml
  warodds orders scenarios/secret-orders.toml --set attacker.banners=4 --out orders")]
pub(crate) struct OrdersArgs {
    #[command(flatten)]
    subject: ScenarioArgs,
}

impl OrdersArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let (scenario, evaluator) = self.subject.load()?;
        let (choices, terms) = (Choices::of(&scenario)?, scenario.payoff_terms()?);
        let answer = self.subject.output.claim("orders", scenario.sources())?;

        evaluator.progress().expect(scenario.cell_count());
        let (game, solution) = meter::show(evaluator.progress(), || {
            let game = game(&scenario, &choices, &terms, &evaluator);
            let solution = game.solve().map_err(|cause| {
                Problem::new(format!("cannot solve this game: {cause}"))
                    .help("use fewer orders, or weights in [payoff] that are nearer each other")
            })?;
            Ok::<_, Failure>((game, solution))
        })?;
        let engine = evaluator.engine_used();
        let report = OrdersReport { scenario: &scenario, engine, choices, terms, game, solution };
        answer.give_abridged(&report.for_people(), &report.for_programs(), Some(report.chart()))
    }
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
