//! Some of the metrics of some of the cells: all that charts keep of a run.

use std::collections::HashMap;
use std::hash::Hash;

use super::slice::Slice;
use crate::engine::Odds;
use crate::metric::{Estimate, Metric};

/// One value for each of some cells; `None` where a cell does not define it.
pub(super) type SampledValues = Vec<Option<Estimate>>;

pub(super) struct Sample<'a> {
    pub(super) slice: Slice<'a>,
    cells: HashMap<usize, Vec<(Metric, Estimate)>>,
}

impl<'a> Sample<'a> {
    pub(super) fn new(slice: Slice<'a>) -> Self {
        Self { slice, cells: HashMap::new() }
    }

    /// Keeps each result under the metric that `kept_as` gives it. Neighbours that it gives the
    /// same metric are pooled.
    pub(super) fn add(&mut self, odds: &Odds, kept_as: impl Fn(&Metric) -> Option<Metric>) {
        if !self.slice.contains(&odds.cell.indices) {
            return;
        }
        let mut kept: Vec<(Metric, Estimate)> = Vec::new();
        for (metric, chance) in odds.rows() {
            match (kept_as(metric), kept.last_mut()) {
                (Some(metric), Some((last, pool))) if metric == *last => *pool = pool.or(chance),
                (Some(metric), _) => kept.push((metric, chance)),
                (None, _) => {}
            }
        }
        kept.shrink_to_fit();
        self.cells.insert(odds.index(), kept);
    }

    /// Changes what was kept of each cell.
    pub(super) fn each_cell(&mut self, change: impl Fn(&mut [(Metric, Estimate)])) {
        self.cells.values_mut().for_each(|kept| change(kept));
    }

    /// One metric in each of `cells`.
    pub(super) fn values(&self, cells: &[usize], metric: &Metric) -> SampledValues {
        let find = |cell| self.cells.get(cell)?.iter().find(|(known, _)| known == metric);
        cells.iter().map(|cell| find(cell).map(|&(_, chance)| chance)).collect()
    }

    /// The values in `cells` of each metric to which `key` gives a key, in the order of results.
    /// Metrics that share a key are pooled.
    pub(super) fn series<'s, K: Clone + Eq + Hash>(
        &'s self,
        cells: &[usize],
        key: impl Fn(&'s Metric) -> Option<K>,
    ) -> Vec<(K, SampledValues)> {
        let (mut series, mut indices) = (Vec::new(), HashMap::new());
        for (position, cell) in cells.iter().enumerate() {
            for (metric, chance) in self.cells.get(cell).into_iter().flatten() {
                let Some(key) = key(metric) else { continue };
                let nth = *indices.entry(key.clone()).or_insert_with(|| {
                    series.push((key, vec![None; cells.len()]));
                    series.len() - 1
                });
                let value: &mut Option<Estimate> = &mut series[nth].1[position];
                *value = Some(value.map_or(*chance, |pool| pool.or(*chance)));
            }
        }
        series
    }

    /// Every result that was kept, in no order.
    pub(super) fn all(&self) -> impl Iterator<Item = &(Metric, Estimate)> {
        self.cells.values().flatten()
    }

    /// Whether a metric of some kind happens in any cell.
    pub(super) fn sees(&self, is_meant: impl Fn(&Metric) -> bool) -> bool {
        self.all().any(|(metric, chance)| chance.probability() > 0.0 && is_meant(metric))
    }
}
