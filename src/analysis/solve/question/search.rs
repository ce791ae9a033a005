//! Trying values of one path in one cell until every crossing is pinned down.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::crossing::{Level, TriedValue};
use crate::analysis::domain::{Domain, MILLION, ValueRange};
use crate::engine::Evaluator;
use crate::metric::{Difference, Metric};
use crate::setting::{Problem, Value};

/// The ticks within which a simulated slope is left, since noise hides anything finer.
const SIMULATED_GRAIN: i64 = MILLION / 1000;

pub(super) struct Search<'a> {
    pub(super) domain: &'a Domain,
    pub(super) evaluator: &'a Evaluator,
    pub(super) metric: &'a Metric,
    pub(super) target: f64,
    pub(super) comparisons: usize,
}

/// A value's odds, or why it has none.
pub(super) type Trial = Result<TriedValue, (Value, Problem)>;

impl Search<'_> {
    pub(super) fn try_choice(&self, value: &Value) -> Trial {
        self.try_setting(value.clone(), value)
    }

    /// Tries a range's own ticks, then as many more as it takes, and returns them all by tick.
    pub(super) fn walk(&self, range: &ValueRange) -> BTreeMap<i64, Trial> {
        let trial = |&tick: &i64| (tick, self.try_tick(range, tick));
        let mut trials: BTreeMap<_, _> = range.ticks.par_iter().map(trial).collect();
        if range.is_smooth {
            let turns: Vec<_> =
                legal(&trials).windows(3).filter_map(|three| self.turn(range, three)).collect();
            trials.extend(turns.iter().map(trial));
        }
        loop {
            let halve = |pair: &[(i64, &TriedValue)]| {
                let &[(low, below), (high, above)] = pair else { return None };
                let is_noisy = range.is_smooth && below.odds.battles().is_some();
                let grain = if is_noisy { SIMULATED_GRAIN } else { 1 };
                let middle = low + (high - low) / grain / 2 * grain;
                (below.level != above.level && !trials.contains_key(&middle)).then_some(middle)
            };
            let middles: Vec<_> = legal(&trials).windows(2).filter_map(halve).collect();
            if middles.is_empty() {
                return trials;
            }
            trials.par_extend(middles.par_iter().map(trial));
        }
    }

    /// The very top or bottom of a turn, which may pass the target between two ticks that do not.
    fn turn(&self, range: &ValueRange, three: &[(i64, &TriedValue)]) -> Option<i64> {
        let &[(mut low, left), (_, middle), (mut high, right)] = three else { return None };
        let [into, out] = [(left, middle), (middle, right)]
            .map(|(from, to)| Difference::between(from.odds, to.odds, self.comparisons));
        if !into.is_real() || into.margin.is_some() || into.change * out.change > 0.0 {
            return None;
        }
        let height = |tick| {
            let point = self.try_tick(range, tick).ok()?;
            Some(point.odds.probability() * into.change.signum())
        };
        while high - low > 2 {
            let third = (high - low) / 3;
            if height(low + third)? < height(high - third)? {
                low += third;
            } else {
                high -= third;
            }
        }
        Some(low.midpoint(high))
    }

    fn try_tick(&self, range: &ValueRange, tick: i64) -> Trial {
        self.try_setting(range.value(tick), &range.setting(tick))
    }

    fn try_setting(&self, value: Value, setting: &Value) -> Trial {
        let odds = self.domain.with(setting).and_then(|cell| {
            let odds = self.evaluator.chance(&cell, self.metric);
            odds.ok_or_else(|| Problem::new(format!("the battle has no {}", self.metric)))
        });
        match odds {
            Ok(odds) => Ok(TriedValue {
                value,
                odds,
                level: Level::of(odds, self.target, self.comparisons),
            }),
            Err(problem) => Err((value, problem)),
        }
    }
}

fn legal(trials: &BTreeMap<i64, Trial>) -> Vec<(i64, &TriedValue)> {
    trials.iter().filter_map(|(&tick, trial)| Some((tick, trial.as_ref().ok()?))).collect()
}
