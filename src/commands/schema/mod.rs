//! `warodds schema`.

mod json_schema;

use clap::Args;

use super::common::{Failure, console};

/// Print a JSON Schema of scenario files, for completion and checking in an editor
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds schema > warodds.schema.json

For an editor that uses Taplo, then start each scenario with the line:
  #:schema ./warodds.schema.json")]
pub(crate) struct SchemaArgs;

impl SchemaArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        console::print(|out| writeln!(out, "{:#}", json_schema::of_scenarios()))
    }
}
