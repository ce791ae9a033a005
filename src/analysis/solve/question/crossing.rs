//! What a run of odds comes to, against a target.

use crate::metric::Estimate;
use crate::metric::difference::{ROUNDING, errors_for};
use crate::setting::Value;
use crate::text::words::words;

/// Where some odds stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Below,
    On,
    Above,
    /// Simulated, and too near to tell.
    Unsure,
}

impl Level {
    /// The level of one of `comparisons` estimates that are looked at together.
    pub(super) fn of(odds: Estimate, target: f64, comparisons: usize) -> Self {
        let (low, high) = odds.interval_at(errors_for(comparisons));
        // It shrinks to nothing at the ends, so that a rare event is never on a target of 0.
        let rounding = ROUNDING * target.min(1.0 - target);
        match odds.battles() {
            _ if high < target - rounding => Self::Below,
            _ if low > target + rounding => Self::Above,
            Some(_) => Self::Unsure,
            None => Self::On,
        }
    }
}

/// The odds at one value.
#[derive(Clone, Debug)]
pub(crate) struct TriedValue {
    pub(crate) value: Value,
    pub(crate) odds: Estimate,
    pub(crate) level: Level,
}

words! {
    /// What the odds do. `docs/reference.md` defines each.
    Outcome {
        Rises = "rises",
        Falls = "falls",
        Reaches = "reaches",
        RisesBetween = "rises_between",
        FallsBetween = "falls_between",
        Never = "never",
        Always = "always",
        Undecided = "undecided",
        Above = "above",
        On = "on",
        Below = "below",
    }
}

/// One row of an answer.
#[derive(Clone, Debug)]
pub(crate) struct Crossing {
    pub(crate) outcome: Outcome,
    /// The other side of the step, or the start of an undecided stretch.
    pub(crate) from: Option<TriedValue>,
    /// Where the odds do not cross, the first value that brings them nearest.
    pub(crate) to: TriedValue,
}

impl Crossing {
    /// A value that has no neighbours, judged alone.
    pub(super) fn of_choice(point: TriedValue) -> Self {
        let outcome = match point.level {
            Level::Below => Outcome::Below,
            Level::On => Outcome::On,
            Level::Above => Outcome::Above,
            Level::Unsure => Outcome::Undecided,
        };
        Self { outcome, from: None, to: point }
    }

    /// Every crossing among some points in rising order, or else the nearest that they come.
    pub(super) fn all(points: &[TriedValue], is_smooth: bool) -> Vec<Self> {
        let runs: Vec<_> = points.chunk_by(|a, b| a.level == b.level).collect();
        let mut crossings = Vec::new();
        let mut add = |outcome, from: &TriedValue, to: &TriedValue| {
            crossings.push(Self { outcome, from: Some(from.clone()), to: to.clone() });
        };
        for (index, &run) in runs.iter().enumerate() {
            let (first, last) = (&run[0], &run[run.len() - 1]);
            let before = runs[..index].last().and_then(|run| run.last());
            let after = runs.get(index + 1).map(|run| &run[0]);
            match (before, first.level, after) {
                (Some(from), Level::Unsure, Some(to)) if from.level != to.level => {
                    let rises = from.level < to.level;
                    add(
                        if rises { Outcome::RisesBetween } else { Outcome::FallsBetween },
                        from,
                        to,
                    );
                }
                (_, Level::Unsure, _) => add(Outcome::Undecided, first, last),
                (None, ..) => {}
                (Some(from), ..) if from.level == Level::Unsure => {}
                (Some(from), Level::On, _) => add(Outcome::Reaches, from, first),
                // A slope that passes through the target has been told of already, on reaching it.
                _ if is_smooth && passes_through(&runs[..=index]) => {}
                (Some(from), Level::Above, _) => add(Outcome::Rises, from, first),
                (Some(from), Level::Below, _) => add(Outcome::Falls, from, first),
            }
        }
        // Odds that run along the target dip in and out of the noise, but are one doubt.
        crossings.dedup_by(|later, earlier| {
            let is_same = [&*earlier, &*later].iter().all(|row| row.outcome == Outcome::Undecided);
            if is_same {
                earlier.to = later.to.clone();
            }
            is_same
        });
        if crossings.is_empty() { Self::nearest(points).into_iter().collect() } else { crossings }
    }

    fn nearest(points: &[TriedValue]) -> Option<Self> {
        let by_odds = |a: &&TriedValue, b: &&TriedValue| {
            a.odds.probability().total_cmp(&b.odds.probability())
        };
        let (outcome, best) = match points.first()?.level {
            Level::Below => (Outcome::Never, points.iter().max_by(by_odds)?),
            _ => (Outcome::Always, points.iter().min_by(by_odds)?),
        };
        let as_good = |point: &&TriedValue| {
            (point.odds.probability() - best.odds.probability()).abs() <= ROUNDING
        };
        Some(Self { outcome, from: None, to: points.iter().find(as_good)?.clone() })
    }
}

/// Whether some runs end on the far side of a single point that is on the target.
fn passes_through(runs: &[&[TriedValue]]) -> bool {
    matches!(runs, [.., before, [on], after]
        if on.level == Level::On && before[0].level != after[0].level)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcomes(odds: impl IntoIterator<Item = Estimate>) -> Vec<(Outcome, Value)> {
        let point = |(value, odds)| TriedValue {
            value: Value::Whole(value),
            odds,
            level: Level::of(odds, 0.5, 1),
        };
        let points: Vec<_> = (0..).zip(odds).map(point).collect();
        Crossing::all(&points, false).into_iter().map(|row| (row.outcome, row.to.value)).collect()
    }

    fn of_a_thousand<const N: usize>(counts: [u64; N]) -> [Estimate; N] {
        counts.map(|count| Estimate::counted(count, 1000))
    }

    #[test]
    fn noise_around_the_target_is_one_wide_crossing() {
        let found = outcomes(of_a_thousand([300, 490, 510, 495, 505, 700]));
        assert_eq!(found, [(Outcome::RisesBetween, Value::Whole(5))]);
    }

    #[test]
    fn noise_that_peeps_over_the_target_is_no_crossing() {
        assert_eq!(
            outcomes(of_a_thousand([300, 510, 400, 520, 300])),
            [(Outcome::Undecided, Value::Whole(3))]
        );
    }

    #[test]
    fn rounding_does_not_lift_odds_off_the_target() {
        let found = outcomes([0.4, 0.5 + 1e-16, 0.5 - 1e-16, 0.4].map(Estimate::exact));
        assert_eq!(found, [(Outcome::Reaches, Value::Whole(1)), (Outcome::Falls, Value::Whole(3))]);
    }

    #[test]
    fn a_rare_event_is_not_on_a_target_of_nothing() {
        assert_eq!(Level::of(Estimate::exact(1e-20), 0.0, 1), Level::Above);
        assert_eq!(Level::of(Estimate::exact(0.0), 0.0, 1), Level::On);
    }
}
