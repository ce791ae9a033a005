//! Chances with their wording, alone and as the parts of a whole.

use serde::Serialize;

use crate::engine::Odds;
use crate::metric::{Estimate, Metric};
use crate::render::percent::Percent;
use crate::render::table::TableCell;

/// A chance, for drawing and for reading.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Figure {
    /// A fraction from 0 to 1.
    pub(crate) probability: f64,
    /// Such as `52.34%`, `<0.01%` or `impossible`.
    pub(crate) shown: String,
}

/// One of some outcomes that exclude each other.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Share {
    pub(crate) label: String,
    #[serde(flatten)]
    pub(crate) chance: Figure,
}

/// Figures are equal if they read the same.
impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        self.shown == other.shown
    }
}

impl Figure {
    /// Without its margin, for a sentence that stands beside the figure in full.
    pub(crate) fn bare(&self) -> &str {
        self.shown.split(" ±").next().unwrap_or_default()
    }
}

impl From<Estimate> for Figure {
    fn from(estimate: Estimate) -> Self {
        Self { probability: estimate.probability(), shown: Percent::from(estimate).to_string() }
    }
}

impl From<&Figure> for TableCell {
    fn from(Figure { probability, shown }: &Figure) -> Self {
        Self::Number { shown: shown.clone(), value: *probability }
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
    let possible = outcomes.iter().filter(|(_, part)| part.probability() > 0.0).count();
    let share = |(label, part): &(String, Estimate)| {
        // Dividing mends a whole that rounding left just short of 1, so that a sure thing is sure.
        // But a float rounds to 1 long before its rivals round to 0, and is not sure while they last.
        let chance = match part.given(whole)? {
            chance if chance.probability() < 1.0 || possible == 1 => chance,
            _ => Estimate::exact(1.0_f64.next_down()),
        };
        Some(Share { label: label.clone(), chance: chance.into() })
    };
    outcomes.iter().filter_map(share).collect()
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
        assert_eq!(shown(&parts), ["33% ±18", "67% ±18", "not seen"]);
    }

    #[test]
    fn nothing_is_certain_while_a_rival_is_possible() {
        assert_eq!(shown(&[1.0, 1e-30].map(Estimate::exact)), [">99.99%", "<0.01%"]);
        assert_eq!(shown(&[1.0, 0.0].map(Estimate::exact)), ["certain", "impossible"]);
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
