//! `warodds orders`.

use clap::Args;

use super::common::Failure;
use super::common::question::ScenarioArgs;
use crate::analysis::orders;

/// Find best play when both sides choose their orders in secret
///
/// Each axis is a choice of the side whose values it sets. [payoff] says what the attacker gains
/// and the defender loses; by default, the attacker's chance to win less the defender's.
/// If only one side has a choice, it ranks that side's plans and says what scouting is worth.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds orders scenarios/secret-orders.toml
  warodds orders scenarios/scouting.toml
  warodds orders scenarios/secret-orders.toml --set attacker.banners=4 --out orders")]
pub(crate) struct OrdersArgs {
    #[command(flatten)]
    subject: ScenarioArgs,
}

impl OrdersArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        self.subject.answer("orders", orders)
    }
}
