//! Reading the metrics that users name, and saying what is wrong with one.

use rayon::prelude::*;

use super::Scenario;
use crate::metric::{Metric, Scope};
use crate::setting::Problem;
use crate::text::spelling::{self, excerpt};

const WHERE_LISTED: &str = "`warodds odds --format json` lists a scenario's metrics";

/// A metric that is a chance.
pub(crate) fn parse_metric(text: &str) -> Result<Metric, Problem> {
    match parse_chance_or_mean(text)? {
        mean if mean.is_mean() => Err(Problem::new(format!("{mean} is a number, not a chance"))
            .help("a mean is for `odds --metric` and targets; here use a range, as in war.length.3.or_more")),
        chance => Ok(chance),
    }
}

pub(super) fn parse_chance_or_mean(text: &str) -> Result<Metric, Problem> {
    const COMMON: [&str; 10] = [
        "attacker.win",
        "defender.win",
        "draw",
        "attacker.rallied",
        "defender.rallied",
        "war.attacker.win",
        "war.defender.win",
        "war.decided",
        "war.undecided",
        "war.length.mean",
    ];
    Metric::parse(text).ok_or_else(|| {
        Problem::new(format!("unknown metric {}", excerpt(text))).help(
            match spelling::nearest(text, COMMON) {
                Some(meant) => format!("did you mean {meant}?"),
                None => format!(
                    "write one such as defender.tier.mortal or war.length.mean: {WHERE_LISTED}"
                ),
            },
        )
    })
}

/// A result that each of `metrics` can be given.
pub(crate) fn parse_given(text: &str, metrics: &[Metric]) -> Result<Metric, Problem> {
    const RESULTS: &str = "give a side's win of a battle or a war, war.decided, \
        war.battle.N.SIDE.win, war.battle.N.draw or war.length.N.or_more";
    let Some(result) = Metric::parse(text).filter(Metric::is_a_result) else {
        return Err(Problem::new(format!("no chance can be given {}", excerpt(text))).help(RESULTS));
    };
    let Some(metric) = metrics.iter().find(|metric| !metric.can_be_given(&result)) else {
        return Ok(result);
    };
    let help = match result.scope() {
        Scope::Battle => {
            "a battle's win goes with its tiers, its rallies and its characters' fates"
        }
        Scope::War if metric.scope() == Scope::Battle => {
            "a war's result goes only with `war.` metrics"
        }
        Scope::War => "a battle's result can be given only that it is fought, or an earlier one's",
    };
    Err(Problem::new(format!("{metric} cannot be given {result}")).help(help))
}

impl Scenario {
    /// The chance that the user named, which some cell must define.
    pub(crate) fn find_metric(&self, text: &str) -> Result<Metric, Problem> {
        let metric = parse_metric(text)?;
        self.check_defined(&metric).map(|()| metric)
    }

    /// As [`Self::find_metric`], where a mean will do too.
    pub(crate) fn find_chance_or_mean(&self, text: &str) -> Result<Metric, Problem> {
        let metric = parse_chance_or_mean(text)?;
        self.check_defined(&metric).map(|()| metric)
    }

    pub(crate) fn check_defined(&self, metric: &Metric) -> Result<(), Problem> {
        if self.cells().any(|cell| metric.is_among(&cell.battle.metrics())) {
            return Ok(());
        }
        let last = self.cell(self.cell_count() - 1).battle;
        let known: Vec<_> = last.metrics().iter().map(Metric::to_string).collect();
        let help = match spelling::nearest(&metric.to_string(), known.iter().map(String::as_str)) {
            _ if metric.scope() == Scope::War && !last.is_war() => {
                "only a scenario with a [war] has it".into()
            }
            Some(meant) => format!("the nearest that it has is {meant}"),
            None => WHERE_LISTED.into(),
        };
        Err(Problem::new(format!("unknown metric: no cell of this scenario has {metric}"))
            .help(help))
    }
}
