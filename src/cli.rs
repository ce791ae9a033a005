//! The command line: a line for each command.

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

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

/// The commands by who uses them, as `--help` lists them.
const GROUPS: [(&str, &[&str]); 4] = [
    ("At the table", &["odds", "play", "roll", "serve"]),
    ("Designing", &["review", "impact", "solve", "compare", "tune", "orders"]),
    ("Batch and CI", &["run", "check"]),
    ("Set-up", &["new", "schema", "completions"]),
];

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

/// clap has one heading for all commands, so the groups go into its template.
fn grouped(cli: clap::Command) -> clap::Command {
    let (header, literal) = (cli.get_styles().get_header(), cli.get_styles().get_literal());
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (title, names) in GROUPS {
        template += &format!("\n{header}{title}:{header:#}\n");
        for command in names.iter().filter_map(|name| cli.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
            template += &format!("  {literal}{name:12}{literal:#} {about}\n");
        }
    }
    template += &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    cli.help_template(template)
}

/// Runs the `warodds` command. This is the binary's entry point, and no part of the library's API.
pub fn main() -> ExitCode {
    let cli = Cli::from_arg_matches(&grouped(Cli::command()).get_matches());
    let done = match cli.unwrap_or_else(|error| error.exit()).command {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_help_lists_every_command_once_under_a_group() {
        let help = grouped(Cli::command()).render_help().to_string();
        for command in Cli::command().get_subcommands() {
            assert_eq!(help.matches(&format!("\n  {} ", command.get_name())).count(), 1, "{help}");
        }
        assert!(help.contains("At the table:\n  odds "), "{help}");
    }
}
