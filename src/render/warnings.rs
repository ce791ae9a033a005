//! A scenario's warnings, as they travel with its results.

use crate::scenario::{Diagnostic, Scenario};

/// One line each: the path, the cause and what to do.
pub(crate) fn of(scenario: &Scenario) -> Vec<String> {
    let line = |warning: &Diagnostic| {
        let path = warning.path().map(|path| path + ": ").unwrap_or_default();
        let help = warning.help().map(|help| format!(" ({help})")).unwrap_or_default();
        format!("{path}{}{help}", warning.cause())
    };
    scenario.warnings().iter().map(line).collect()
}
