//! `warodds schema`.

use clap::Args;

use super::{Failure, console};
use crate::report::schema;

/// Print a JSON Schema of scenario files, for completion and checking in an editor
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds schema > warodds.schema.json

For an editor that uses Taplo, then start each scenario with the line:
  #:schema ./warodds.schema.json")]
pub(super) struct Schema;

impl Schema {
    pub(super) fn run(self) -> Result<(), Failure> {
        console::print(|out| writeln!(out, "{:#}", schema::of_scenarios()))
    }
}
