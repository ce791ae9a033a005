//! The mean of a count, and the value of a metric that may be a mean or a chance.

use super::estimate::Z_95;
use super::{Estimate, Metric};

/// What a metric comes to in one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MetricValue {
    Chance(Estimate),
    Mean(Mean),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mean {
    pub(crate) value: f64,
    /// The battles simulated, unless it is exact.
    pub(crate) battles: Option<u64>,
    /// Of the count in one battle.
    pub(crate) variance: f64,
    /// The lowest and highest that the count can be.
    pub(crate) limits: [f64; 2],
}

impl Mean {
    /// From each count with its chance; `None` if there are none.
    fn of(counts: &[(f64, Estimate)]) -> Option<Self> {
        let limits = [counts.first()?.0, counts.last()?.0];
        let mean_of = |function: &dyn Fn(f64) -> f64| -> f64 {
            counts.iter().map(|&(count, chance)| function(count) * chance.probability()).sum()
        };
        let value = mean_of(&|count| count).clamp(limits[0], limits[1]);
        let variance = mean_of(&|count| (count - value) * (count - value));
        let battles = counts.iter().find_map(|(_, chance)| chance.battles());
        Some(Self { value, battles, variance, limits })
    }

    /// How far its 95% interval reaches each way, unless it is exact.
    pub(crate) fn margin(self) -> Option<f64> {
        let (battles, [lowest, highest]) = (self.battles? as f64, self.limits);
        // The second term allows for a count too rare to have been seen, as Wilson's interval does.
        Some(Z_95 * (self.variance / battles).sqrt() + Z_95 * Z_95 * (highest - lowest) / battles)
    }

    /// The ends of what lies within `reach` of it, and is possible.
    pub(crate) fn range_around(self, reach: f64) -> [f64; 2] {
        [self.limits[0].max(self.value - reach), self.limits[1].min(self.value + reach)]
    }

    /// The 95% interval.
    pub(crate) fn interval(self) -> [f64; 2] {
        self.range_around(self.margin().unwrap_or(0.0))
    }
}

impl MetricValue {
    pub(crate) fn chance(self) -> Option<Estimate> {
        if let Self::Chance(chance) = self { Some(chance) } else { None }
    }
}

impl Metric {
    /// Its value, from one cell's rows. Where they do not define it, see [`Self::where_undefined`].
    pub(crate) fn value_in<'a>(
        &self,
        rows: impl Iterator<Item = (&'a Self, Estimate)> + Clone,
    ) -> Option<MetricValue> {
        if !self.is_mean() {
            return self
                .chance_in(rows)
                .or_else(|| self.where_undefined())
                .map(MetricValue::Chance);
        }
        let count = |(row, chance): (&Self, _)| Some((row.count()? as f64, chance));
        let mut counts: Vec<_> =
            rows.filter(|(row, _)| self.includes(row)).filter_map(count).collect();
        if counts.is_empty() {
            counts.extend(count((&self.untouched()?, Estimate::exact(1.0))));
        }
        Mean::of(&counts).map(MetricValue::Mean)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean(name: &str, rows: &[(&str, Estimate)]) -> Option<Mean> {
        let rows: Vec<_> = rows.iter().map(|&(row, p)| (Metric::parse(row).unwrap(), p)).collect();
        match Metric::parse(name)?.value_in(rows.iter().map(|(row, p)| (row, *p)))? {
            MetricValue::Mean(mean) => Some(mean),
            MetricValue::Chance(_) => None,
        }
    }

    #[test]
    fn a_mean_weighs_each_count_of_its_own_kind() {
        let rows = [("margin.-2", 0.25), ("margin.6", 0.75), ("attacker.vp.9", 1.0)];
        let rows = rows.map(|(row, chance)| (row, Estimate::exact(chance)));
        let margin = mean("margin.mean", &rows).unwrap();
        assert_eq!((margin.value, margin.variance, margin.margin()), (4.0, 12.0, None));
        assert_eq!(mean("attacker.dragons_wounded.mean", &rows).unwrap().value, 0.0);
        assert_eq!(mean("war.length.mean", &rows), None);
    }

    #[test]
    fn a_count_that_was_never_seen_leaves_the_margin_that_its_chance_has() {
        let [always, never] = [1000, 0].map(|count| Estimate::counted(count, 1000));
        let found =
            mean("refights.mean", &[("refights.0", always), ("refights.1", never)]).unwrap();
        assert_eq!(found.interval()[0], 0.0);
        assert!((found.interval()[1] / never.interval().1 - 1.0).abs() < 0.01);
    }
}
