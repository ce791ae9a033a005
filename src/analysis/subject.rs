//! What an analysis is asked about.

use crate::engine::{Evaluator, Run};
use crate::metric::{Metric, Side};
use crate::render::{method, warnings};
use crate::scenario::Scenario;
use crate::setting::Problem;

/// A scenario, and what works out its odds.
///
/// ```
/// # use warodds::Loader;
/// use warodds::analysis::{self, Format, Subject};
/// # let duel = "system = 'clash'\nrules.refights = 0
/// #     attacker.general = { strategy = 'B1', will = 4 }
/// #     defender.general = { strategy = 'B1', will = 4 }
/// #     expect = [{ metric = 'attacker.win', min = 0.5 }]";
/// let subject = Subject::new(Loader::new().parse("duel", duel)?);
/// let report = analysis::solve(&subject, "attacker.general.strategy", None, 0.6)?;
/// assert!(report.to_text(Format::Text).contains("rise above 60% at B3"));
/// # Ok::<(), warodds::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Subject {
    /// What reports call it among others.
    pub(crate) file: String,
    pub(crate) scenario: Scenario,
    pub(crate) evaluator: Evaluator,
}

impl Subject {
    /// Odds are exact where they can be, and otherwise simulated with the scenario's `battles`
    /// and `seed`.
    pub fn new(scenario: Scenario) -> Self {
        let evaluator = Evaluator::new(Run::new(&scenario).engine());
        Self { file: scenario.name(), scenario, evaluator }
    }

    /// The metric with this name, or else the attacker's win in the end.
    pub(super) fn metric(&self, name: Option<&str>) -> Result<Metric, Problem> {
        match name {
            Some(name) => self.scenario.find_metric(name),
            None => Ok(self.scenario.cell(0).win_metrics()[Side::Attacker].clone()),
        }
    }

    /// How the odds so far were found, in a sentence.
    pub(super) fn method(&self) -> String {
        method::sentence(&self.scenario, self.evaluator.engine_used())
    }

    /// Its warnings, each led by its file.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        warnings::of(&self.scenario).into_iter().map(|line| format!("{}: {line}", self.file))
    }

    /// Fails once the evaluator has stopped, for work that is worth nothing unless it is whole.
    pub(super) fn check_running(&self) -> Result<(), Problem> {
        match self.evaluator.is_stopped() {
            true => Err(Problem::new("the work was stopped before it had any answer")
                .help("give it more time, or fewer cells or battles")),
            false => Ok(()),
        }
    }
}
