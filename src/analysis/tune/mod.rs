//! The search for rules under which every target holds.

mod edition;
mod report;
mod search;
mod trial;
mod varied;

use super::check::{Check, Checked, nothing_to};
use super::{Report, Subject};
use crate::engine::targets::{Standing, Verdict};
use crate::games::Edit;
use crate::metric::difference::ROUNDING;
use crate::scenario::{Diagnostic, Scenario};
use crate::setting::Problem;
use edition::EditionBase;
use report::{RuleChange, TuneReport};
use search::{Candidate, Effort, Watch, search};
use trial::ScenarioTargets;
use varied::VariedKeys;

/// Loads a subject's scenario again, with some more `--set`.
type Reload<'a> = &'a dyn Fn(&Subject, &[String]) -> Result<Scenario, Diagnostic>;

/// What to vary, and for how long.
///
/// ```
/// # use warodds::Loader;
/// use warodds::analysis::{self, Subject, Tuning};
/// # let duel = "system = 'clash'\nrules.refights = 0
/// #     attacker.general = { strategy = 'B1', will = 4 }
/// #     defender.general = { strategy = 'B1', will = 4 }
/// #     expect = [{ metric = 'attacker.win', min = 0.5 }]";
/// let subjects = [Subject::new(Loader::new().parse("duel", duel)?)];
/// let vary = ["rules.tie=draw,coin".to_owned()];
/// let report = analysis::tune(&subjects, &Tuning::of(&vary))?;
///
/// let edition = report.edition().expect("tune always has one");
/// let tuned = Loader::new().rules_text("tuned", edition).parse("duel", duel)?;
/// assert!(analysis::check(&[Subject::new(tuned)], None)?.passed());
/// # Ok::<(), warodds::Diagnostic>(())
/// ```
pub struct Tuning<'a> {
    /// Each key of the rules with its values, such as `rules.refights=0..2`.
    pub(crate) vary: &'a [String],
    /// How long to search, where there are too many editions to try them all.
    pub(crate) tries: u64,
    /// Whether to try every edition that could be better, however long that takes.
    pub(crate) complete: bool,
    /// As for [`check`](super::check()).
    pub(crate) most_battles: Option<u64>,
    /// The file that the edition extends, if the subjects were loaded under one.
    pub(crate) extends: Option<String>,
    /// Called each time that the search gets nearer.
    pub(crate) on_best: &'a (dyn Fn(&BestSoFar) + Sync),
    /// For a subject that lacks a varied rule of the user's own, which another declares.
    pub(crate) reload: Reload<'a>,
}

impl<'a> Tuning<'a> {
    pub(crate) const TRIES: u64 = 4000;

    /// Each of `vary` is a key of the rules with its values, as `--vary` takes it.
    pub fn of(vary: &'a [String]) -> Self {
        Self {
            vary,
            tries: Self::TRIES,
            complete: false,
            most_battles: None,
            extends: None,
            on_best: &|_| {},
            reload: &|subject, _| {
                let problem = Problem::new("this scenario lacks a rule that is to be varied");
                Err(subject.scenario.report(problem.help("declare the rule in every scenario")))
            },
        }
    }
}

/// The edition that has come nearest to the targets, while the search goes on.
#[derive(Clone, Debug)]
pub(crate) struct BestSoFar {
    pub(crate) changes: Vec<Edit>,
    /// The changes as a rules file.
    pub(crate) edition: String,
    /// How many of the `targets` it seems to meet.
    pub(crate) met: usize,
    pub(crate) targets: usize,
}

/// Searches for an edition that meets every target, with the fewest and then the smallest changes.
///
/// # Errors
///
/// If no subject has a target, or a key or its values cannot be read.
pub fn tune(subjects: &[Subject], tuning: &Tuning) -> Result<Report, Diagnostic> {
    if subjects.iter().all(|subject| subject.scenario.expectations().is_empty()) {
        return Err(nothing_to("tune for"));
    }
    let keys =
        &VariedKeys::read(tuning.vary, &Vec::from_iter(subjects.iter().map(|one| &one.scenario)))?;
    let check =
        |subject| Checked::of(keys.declare_in(subject, tuning.reload)?, tuning.most_battles);
    let files = subjects.iter().map(check).collect::<Result<_, _>>()?;
    let before = &Check { files, ..Check::default() };
    let targets = ScenarioTargets::new(&before.files, keys, tuning.most_battles)?;

    let base = EditionBase::new(subjects, keys, tuning.extends.as_deref());
    let (space, on_best) = (keys.space(), tuning.on_best);
    let on_nearer = &|candidate: &Candidate, met| {
        let change = |(_, key, value)| RuleChange { key, value, serves: Vec::new() };
        let changes: Vec<_> = keys.changes(candidate).map(change).collect();
        let edition = base.text(&changes, |_| String::new());
        let changes = changes.iter().map(RuleChange::edit).collect();
        on_best(&BestSoFar { changes, edition, met, targets: before.judged() });
    };
    let evaluator = &subjects[0].evaluator;
    let watch =
        Watch { progress: evaluator.progress(), is_stopped: &|| evaluator.is_stopped(), on_nearer };
    let effort = Effort { tries: tuning.tries, complete: tuning.complete };
    let outcome = search(&space, &targets, effort, watch);

    let chosen = outcome.answers.first().unwrap_or(&outcome.nearest);
    let after = targets.judge_to_the_end(chosen)?;
    let change = |(index, key, value)| {
        let reverted = targets.judge_to_the_end(&chosen.reverted(index)).ok();
        RuleChange { key, value, serves: served(&after, reverted.as_deref()) }
    };
    let changes = keys.changes(chosen).map(change).collect();
    let file =
        |(file, standings): (&Checked, _)| Checked { subject: file.subject.clone(), standings };
    let after =
        Check { files: before.files.iter().zip(after).map(file).collect(), ..Check::default() };
    Ok(TuneReport { keys, space, outcome, changes, before, after }.report(&base))
}

/// The targets that hold with a change and not once it is `reverted`, which may be illegal. If
/// there are none, those that it brings nearer.
fn served(with: &[Vec<Standing>], reverted: Option<&[Vec<Standing>]>) -> Vec<usize> {
    let reverted: Vec<_> = reverted.into_iter().flatten().flatten().collect();
    let holds = |standing: &Standing| standing.verdict() == Verdict::Passed;
    let miss =
        |standing: &Standing| standing.worst().measurement.excess(&standing.expectation).abs();
    let those = |is_better: &dyn Fn(&Standing, Option<&Standing>) -> bool| -> Vec<usize> {
        let all = with.iter().flatten().enumerate();
        all.filter(|&(index, with)| is_better(with, reverted.get(index).copied()))
            .map(|(index, _)| index)
            .collect()
    };
    let met = those(&|with, reverted| holds(with) && !reverted.is_some_and(holds));
    if !met.is_empty() {
        return met;
    }
    those(&|with, reverted| reverted.is_none_or(|reverted| miss(with) < miss(reverted) - ROUNDING))
}
