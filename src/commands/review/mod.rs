//! `warodds review`.

mod findings;
mod report;

use clap::Args;

use super::common::asked::Asked;
use super::common::question::Subject;
use super::common::{Failure, meter};
use findings::review;
use report::ReviewReport;

/// Look for faults in the rules in force, over a scenario's grid
///
/// It measures how far each reading moves the results, and finds outcomes that never occur, cliffs,
/// worse defeats that are safer, and modifiers that do nothing or hurt their owner. Each finding
/// names the key that changes it. Findings are no failure: the exit status is 0.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds review siege.toml
  warodds review siege.toml --set rules.tiers.traumatic.fate=-2
  warodds review siege.toml --format markdown > review.md")]
pub(crate) struct Review {
    #[command(flatten)]
    subject: Subject,
}

impl Review {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let (scenario, evaluator) = self.subject.load()?;
        let answer = self.subject.output.begin("review")?;
        let asked = Asked { scenario: &scenario, evaluator: &evaluator };
        let review = meter::show(evaluator.progress(), || review(&scenario, &evaluator));
        let report = ReviewReport { asked, review };
        answer.give_abridged(&report.readable(), &report.data(), report.chart())
    }
}
