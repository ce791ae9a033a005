//! Chances with their wording, alone and as the parts of a whole.

use serde::Serialize;

use crate::engine::Odds;
use crate::metric::{Estimate, Metric};
use crate::render::percent::{Percent, distribution};

/// A chance, for drawing and for reading.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Figure {
    /// A fraction from 0 to 1.
    pub(crate) probability: f64,
    /// Such as `52.34%`, `<0.01%` or `impossible`.
    pub(crate) shown: String,
}

/// One of some outcomes that exclude each other, and add up to 100 as shown.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Share {
    pub(crate) label: String,
    #[serde(flatten)]
    pub(crate) chance: Figure,
}

impl From<Estimate> for Figure {
    fn from(estimate: Estimate) -> Self {
        Self { probability: estimate.probability(), shown: Percent::from(estimate).to_string() }
    }
}

/// The estimates of the metrics that `pick` makes something of, in their fixed order.
pub(super) fn select<T>(odds: &Odds, pick: impl Fn(&Metric) -> Option<T>) -> Vec<(T, Estimate)> {
    odds.rows().filter_map(|(metric, estimate)| Some((pick(metric)?, estimate))).collect()
}

/// The chance of any of some outcomes that exclude each other; `None` of no outcomes.
pub(super) fn total<T>(outcomes: &[(T, Estimate)]) -> Option<Estimate> {
    outcomes.iter().map(|&(_, estimate)| estimate).reduce(Estimate::or)
}

/// The chance of each outcome given that one of them happens; nothing if none ever does.
pub(super) fn shares(outcomes: &[(String, Estimate)]) -> Vec<Share> {
    let Some(whole) = total(outcomes) else { return Vec::new() };
    // Dividing also mends a whole that rounding left just short of 1, so that a sure thing is sure.
    let figures = together(outcomes.iter().filter_map(|&(_, part)| part.given(whole)));
    let share = |((label, _), chance): (&(String, _), _)| Share { label: label.clone(), chance };
    outcomes.iter().zip(figures).map(share).collect()
}

/// Outcomes that exclude each other, rounded so as to add up to their total.
pub(super) fn together(outcomes: impl Iterator<Item = Estimate>) -> Vec<Figure> {
    let percents: Vec<_> = outcomes.map(Percent::from).collect();
    let figure = |(percent, shown): (&Percent, _)| Figure { probability: percent.value, shown };
    percents.iter().zip(distribution(&percents)).map(figure).collect()
}

/// Numbered outcomes in at most `most` rows, with neighbours joined where there are more.
pub(super) fn banded(
    outcomes: &[(i64, Estimate)],
    most: usize,
    show: impl Fn(i64) -> String,
) -> Vec<(String, Estimate)> {
    let row = |band: &[(i64, Estimate)]| {
        let label = match *band {
            [(low, _), .., (high, _)] => format!("{} to {}", show(low), show(high)),
            _ => show(band.first()?.0),
        };
        Some((label, total(band)?))
    };
    outcomes.chunks(outcomes.len().div_ceil(most).max(1)).filter_map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(parts: &[Estimate]) -> Vec<String> {
        let outcomes: Vec<_> = parts.iter().map(|&part| (String::new(), part)).collect();
        shares(&outcomes).into_iter().map(|share| share.chance.shown).collect()
    }

    #[test]
    fn a_share_of_a_rare_event_has_only_the_digits_that_its_own_sample_supports() {
        let parts = [10, 20, 0].map(|count| Estimate::counted(count, 1_000_000_000));
        assert_eq!(shown(&parts), ["33%", "67%", "not seen"]);
    }

    #[test]
    fn what_never_happens_has_no_shares() {
        assert!(shown(&[Estimate::exact(0.0); 2]).is_empty());
    }

    #[test]
    fn a_long_distribution_is_joined_into_bands_that_lose_nothing() {
        let outcomes: Vec<_> = (1..=5).map(|n| (n, Estimate::counted(n as u64, 15))).collect();
        let rows = banded(&outcomes, 3, |n| n.to_string());
        let rows: Vec<_> = rows.iter().map(|(label, sum)| (&**label, sum.count())).collect();
        assert_eq!(rows, [("1 to 2", Some(3)), ("3 to 4", Some(7)), ("5", Some(5))]);
    }
}
