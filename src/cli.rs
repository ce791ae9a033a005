//! The command line: a line for each command.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::common::Failure;
use crate::commands::{
    check, compare, completions, impact, new, odds, orders, play, review, roll, run, schema, serve,
    solve, tune,
};

/// Odds for Clash of Kings battles and banner conflicts.
#[derive(Debug, Parser)]
#[command(version, max_term_width = 100, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  warodds odds --set attacker.dragons=2   The odds of one battle, at once
  warodds new clash siege.toml            Start a scenario
  warodds run siege.toml                  Simulate its grid, to CSV, charts and a report
  warodds serve                           A live page for the table

Exit status: 0 done; 1 a target or comparison failed; 2 bad input; 3 could not write.";

#[derive(Debug, Subcommand)]
enum Command {
    Odds(odds::OddsArgs),
    Roll(roll::RollArgs),
    Play(play::PlayArgs),
    Serve(serve::ServeArgs),
    Run(run::RunArgs),
    Compare(compare::CompareArgs),
    Check(check::CheckArgs),
    Tune(tune::TuneArgs),
    Orders(orders::OrdersArgs),
    New(new::NewArgs),
    Schema(schema::SchemaArgs),
    Impact(impact::ImpactArgs),
    Solve(solve::SolveArgs),
    Review(review::ReviewArgs),
    Completions(completions::CompletionsArgs),
}

/// Runs the `warodds` command. This is the binary's entry point, and no part of the library's API.
pub fn main() -> ExitCode {
    let done = match Cli::parse().command {
        Command::Odds(command) => command.run(),
        Command::Roll(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Serve(command) => command.run(),
        Command::Run(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Tune(command) => command.run(),
        Command::Orders(command) => command.run(),
        Command::New(command) => command.run(),
        Command::Schema(command) => command.run(),
        Command::Impact(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Review(command) => command.run(),
        Command::Completions(command) => command.run(),
    };
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
