//! How a cell's odds vary with what is unknown.

use std::ops::Range;

use rayon::prelude::*;

use super::evaluator::FEWEST_BATTLES;
use super::query::Query;
use super::{Engine, Evaluator, Method};
use crate::metric::difference::ROUNDING;
use crate::metric::{Estimate, Metric};
use crate::scenario::{Cases, Cell};

/// Cases that must be simulated get this many times their cell's battles between them.
const BATTLES_FOR_ALL_CASES: u64 = 8;

/// A weighted sum of chances, such as one side's chance to win once an unknown is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Blend {
    pub(crate) value: f64,
    /// The sum of its parts' margins, which holds whatever their correlation. `None` if all are exact.
    pub(crate) margin: Option<f64>,
}

/// Some neighbouring values of an unknown that give the same odds.
#[derive(Clone, Debug)]
pub(crate) struct Band {
    /// Their indices along the unknown's axis.
    pub(crate) values: Range<usize>,
    /// That the unknown is one of them.
    pub(crate) chance: f64,
    /// Each of the quantities that were asked for, if it is.
    pub(crate) odds: Vec<Blend>,
}

impl From<Estimate> for Blend {
    fn from(chance: Estimate) -> Self {
        Self { value: chance.probability(), margin: chance.battles().map(|_| chance.margin()) }
    }
}

impl Blend {
    /// The sum of some, each times a weight of either sign.
    pub(crate) fn sum(parts: impl Iterator<Item = (Self, f64)>) -> Self {
        parts.fold(Self::default(), |sum, (part, weight)| {
            let margins = sum.margin.into_iter().chain(part.margin.map(|it| it * weight.abs()));
            Self { value: sum.value + part.value * weight, margin: margins.reduce(|a, b| a + b) }
        })
    }

    /// The weighted mean of some, of which there must be at least one.
    pub(crate) fn mean(parts: impl Iterator<Item = (Self, f64)> + Clone) -> Self {
        let total: f64 = parts.clone().map(|(_, weight)| weight).sum();
        let Self { value, margin } = Self::sum(parts);
        Self { value: value / total, margin: margin.map(|margin| margin / total) }
    }
}

impl Band {
    /// From the quantities at each value of an unknown, which has these `chances`.
    pub(crate) fn all(at_each_value: Vec<Vec<Blend>>, chances: &[f64]) -> Vec<Self> {
        let mut bands: Vec<Self> = Vec::new();
        for (value, (odds, &chance)) in at_each_value.into_iter().zip(chances).enumerate() {
            let is_same = |band: &&mut Self| {
                let pairs = band.odds.iter().zip(&odds);
                pairs
                    .into_iter()
                    .all(|(a, b)| (a.value - b.value).abs() <= ROUNDING * a.value.abs())
            };
            match bands.last_mut().filter(is_same) {
                Some(band) => (band.values.end, band.chance) = (value + 1, band.chance + chance),
                None => bands.push(Self { values: value..value + 1, chance, odds }),
            }
        }
        bands
    }

    /// Some neighbours as one.
    pub(crate) fn joined(bands: &[Self]) -> Self {
        let mean = |index| {
            Blend::mean(bands.iter().map(move |band: &Self| (band.odds[index], band.chance)))
        };
        Self {
            values: bands[0].values.start..bands[bands.len() - 1].values.end,
            chance: bands.iter().map(|band| band.chance).sum(),
            odds: (0..bands[0].odds.len()).map(mean).collect(),
        }
    }
}

/// Some quantities at each value of one unknown, from what they are in each case.
pub(crate) fn at_each_value(
    cases: &Cases,
    unknown: usize,
    by_case: &[Vec<Blend>],
) -> Vec<Vec<Blend>> {
    let blend = |shares: Vec<(usize, f64)>| {
        let mean = |index| {
            Blend::mean(shares.iter().map(move |&(case, chance)| (by_case[case][index], chance)))
        };
        (0..by_case[0].len()).map(mean).collect()
    };
    cases.given_each_value(unknown).into_iter().map(blend).collect()
}

impl Evaluator {
    /// For each of a cell's cases, the chance of each of some metrics, as one task. Nothing befalls
    /// somebody whom a case leaves out.
    pub(crate) fn chances_by_case(&self, cell: &Cell, metrics: &[Metric]) -> Vec<Vec<Estimate>> {
        let (query, task) = (Query::about(cell), self.task());
        let cases = cell.battle.cases().map_or(&[][..], |cases| &cases.all);
        let most = self.engine.method.most_battles();
        let share = most.saturating_mul(BATTLES_FOR_ALL_CASES) / cases.len().max(1) as u64;
        let method = Method::Battles(most.min(share.max(FEWEST_BATTLES)));
        let evaluator = self.with_engine(Engine { method, ..self.engine });
        let chances = |case| {
            let values = evaluator.values_of(&query.about_case(case), metrics, &task).into_iter();
            values
                .map(|value| value.and_then(|it| it.chance()).unwrap_or(Estimate::exact(0.0)))
                .collect()
        };
        cases.par_iter().map(chances).collect()
    }
}
