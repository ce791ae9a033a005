//! Reading any metric off the rows that the engines count.
//!
//! A derived metric, such as `either.tier.severe.or_worse`, is a sum of rows that exclude each other.

use super::pattern::PatternPart;
use super::{Estimate, Metric, Side};

impl Metric {
    /// This count or score, or any higher one; `None` if it is neither.
    pub(crate) fn or_more(self) -> Option<Self> {
        self.count().map(|_| Self::OrMore(Box::new(self)))
    }

    /// Whether the event `row`, which an engine counts, is this one or one way that it happens.
    pub(crate) fn includes(&self, row: &Self) -> bool {
        match (self, row) {
            (Self::TierOrWorse(side, least), Self::Tier(loser, tier)) => {
                side == loser && tier >= least
            }
            (Self::EitherTier(wanted), Self::Tier(_, tier)) => tier == wanted,
            (Self::EitherTierOrWorse(least), Self::Tier(_, tier)) => tier >= least,
            (Self::EitherRallied, Self::Rallied(_)) => true,
            (Self::EitherScattered, Self::Scattered(_)) => true,
            (Self::OrMore(least), _) => least.counts_the_same(row) && row.count() >= least.count(),
            _ => self == row,
        }
    }

    /// Whether a cell with these rows defines it.
    pub(crate) fn is_among(&self, rows: &[Self]) -> bool {
        rows.iter().any(|row| self.includes(row))
    }

    /// Its chance, from one cell's rows; `None` if they do not define it.
    pub(crate) fn chance_in<'a>(
        &self,
        rows: impl Iterator<Item = (&'a Self, Estimate)> + Clone,
    ) -> Option<Estimate> {
        if let Some((_, counted)) = rows.clone().find(|&(row, _)| row == self) {
            return Some(counted);
        }
        let included = rows.clone().filter(|(row, _)| self.includes(row));
        let sum = included.map(|(_, estimate)| estimate).reduce(Estimate::or)?;
        // Rounding can leave a sum just short of 1, though nothing else can happen.
        let mut lower = rows.filter(|(row, _)| self.counts_the_same(row) && !self.includes(row));
        let is_certain = matches!(self, Self::OrMore(_))
            && sum.battles().is_none()
            && lower.all(|(_, estimate)| estimate.probability() == 0.0);
        Some(if is_certain { Estimate::exact(1.0) } else { sum })
    }

    /// Its chance in a cell that does not define it. A count that the cell cannot reach is
    /// impossible, and a side loses or spends none of what it has not got. The fate of somebody
    /// who is not there has no chance at all.
    pub(crate) fn where_undefined(&self) -> Option<Estimate> {
        let least = if let Self::OrMore(least) = self { least } else { self };
        let is_certain = matches!(
            least,
            Self::UnitsWounded(_, _, 0) | Self::FateSpent(_, 0) | Self::RerollsSpent(_, 0)
        );
        self.count().map(|_| Estimate::exact(if is_certain { 1.0 } else { 0.0 }))
    }

    /// The side that wins, if it is the win of a battle or a war.
    pub(crate) fn winner(&self) -> Option<Side> {
        self.side().filter(|&side| *self == self.scope().win(side))
    }

    /// Whether it is a way of losing a battle: a tier, or what comes of the rally.
    pub(crate) fn is_defeat(&self) -> bool {
        let names_a_tier = self
            .with_row(|row| row.parts.iter().any(|(_, part)| matches!(part, PatternPart::Tier(_))));
        names_a_tier
            || matches!(
                self,
                Self::Rallied(_) | Self::Scattered(_) | Self::EitherRallied | Self::EitherScattered
            )
    }

    /// Whether its chance can be had given `win`: that of a tier, a rally or a character's fate,
    /// given a side's win of the same battle or war.
    pub(crate) fn can_be_given(&self, win: &Self) -> bool {
        (self.is_defeat() || self.is_fate())
            && win.winner().is_some()
            && win.scope() == self.scope()
    }

    /// Whether the two differ in nothing but their count.
    pub(crate) fn counts_the_same(&self, other: &Self) -> bool {
        let alike = |((_, own), (_, other)): (&(_, PatternPart), &(_, PatternPart))| {
            own == other || matches!(own, PatternPart::Count(_))
        };
        self.with_row(|own| {
            other.with_row(|other| {
                own.name == other.name && own.parts.iter().zip(other.parts).all(alike)
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chance(name: &str, rows: &[(&str, f64)]) -> Option<f64> {
        let metric = |name| Metric::parse(name).unwrap();
        let rows: Vec<_> = rows.iter().map(|&(row, p)| (metric(row), Estimate::exact(p))).collect();
        let sum = metric(name).chance_in(rows.iter().map(|(row, estimate)| (row, *estimate)));
        sum.map(Estimate::probability)
    }

    #[test]
    fn tiers_add_up_by_side_and_by_badness() {
        let rows = [
            ("attacker.tier.light", 0.5),
            ("attacker.tier.mortal", 0.25),
            ("defender.tier.light", 0.125),
            ("defender.tier.midi", 0.0625),
        ];
        assert_eq!(chance("attacker.tier.midi.or_worse", &rows), Some(0.25));
        assert_eq!(chance("either.tier.light", &rows), Some(0.625));
        assert_eq!(chance("either.tier.midi.or_worse", &rows), Some(0.3125));
        assert_eq!(chance("either.rallied", &rows), None);
    }

    #[test]
    fn a_count_adds_up_only_its_own_kind() {
        let rows = [
            ("attacker.dragons_wounded.0", 0.5),
            ("attacker.dragons_wounded.1", 0.375),
            ("attacker.dragons_wounded.2", 0.125),
            ("attacker.rams_wounded.1", 0.25),
            ("defender.dragons_wounded.1", 0.25),
        ];
        assert_eq!(chance("attacker.dragons_wounded.1.or_more", &rows), Some(0.5));
    }

    #[test]
    fn the_least_score_or_more_is_certain_despite_rounding() {
        let rows = [("margin.-1", 0.7), ("margin.0", 0.2), ("margin.4", 0.1)];
        assert_eq!(chance("margin.-2.or_more", &rows), Some(1.0));
    }
}
