//! `warodds review`.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::common::question::ScenarioArgs;
use super::common::{Failure, console};
use crate::analysis::review::{FindingKind, Review};
use crate::text::words::{Word, counted};

/// Look for faults in the rules in force, over a scenario's grid
///
/// It finds equal armies with unequal odds, battles that are nearly always begun again, victories
/// that kill more than defeats, outcomes that never occur, cliffs, and modifiers that do nothing or
/// hurt their owner. Findings are ranked, and each comes with a change to try. It also measures how
/// far each reading of the rules moves the results.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds review siege.toml
  warodds review siege.toml --set rules.tiers.traumatic.fate=-2
  warodds review siege.toml --fail-on harmful,safer_defeat
  warodds review siege.toml --format markdown > review.md")]
pub(crate) struct ReviewArgs {
    /// Exit 1 if there is a finding of one of these kinds
    #[arg(long, value_name = "KIND", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(FindingKind::WORDS).try_map(kind))]
    fail_on: Vec<FindingKind>,

    /// Try every change in every cell, however long that takes. --fail-on always does
    #[arg(long)]
    all_cells: bool,

    #[command(flatten)]
    subject: ScenarioArgs,
}

fn kind(word: String) -> Result<FindingKind, &'static str> {
    FindingKind::from_word(&word.to_lowercase()).ok_or("there is no such kind")
}

impl ReviewArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let mut matches = 0;
        self.subject.answer("review", |subject| {
            let review = Review::of(subject, self.all_cells || !self.fail_on.is_empty())?;
            matches = review.kinds().filter(|kind| self.fail_on.contains(kind)).count();
            Ok(review.report())
        })?;
        match matches as u64 {
            0 => Ok(()),
            count => {
                console::tell(format_args!(
                    "--fail-on matches {}.",
                    counted(count, "finding", "findings")
                ));
                Err(Failure::Unmet)
            }
        }
    }
}
