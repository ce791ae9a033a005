//! Reading any metric off the rows that the engines count.
//!
//! A derived metric, such as `either.tier.severe.or_worse`, is a sum of rows that exclude each other.

use std::mem::discriminant;
use std::ops::RangeInclusive;

use super::pattern::PatternPart;
use super::{Estimate, Metric, Scope, Side};

impl Metric {
    /// This count or score, or any higher one; `None` if it is neither.
    pub(crate) fn or_more(self) -> Option<Self> {
        self.count().map(|_| Self::OrMore(Box::new(self)))
    }

    /// Whether the event `row`, which an engine counts, is this one or one way that it happens.
    /// A mean includes every row that it is taken over.
    pub(crate) fn includes(&self, row: &Self) -> bool {
        match (self, row) {
            (Self::TierOrWorse(side, least), Self::Tier(loser, tier))
            | (Self::WarTierOrWorse(side, least), Self::WarTier(loser, tier)) => {
                side == loser && tier >= least
            }
            (Self::EitherTier(wanted), Self::Tier(_, tier))
            | (Self::WarEitherTier(wanted), Self::WarTier(_, tier)) => tier == wanted,
            (Self::EitherTierOrWorse(least), Self::Tier(_, tier))
            | (Self::WarEitherTierOrWorse(least), Self::WarTier(_, tier)) => tier >= least,
            (Self::EitherRallied, Self::Rallied(_))
            | (Self::EitherScattered, Self::Scattered(_))
            | (Self::WarDecided, Self::WarWin(_)) => true,
            _ => match self.range() {
                Some((_, counts)) => {
                    self.counts_the_same(row) && row.count().is_some_and(|n| counts.contains(&n))
                }
                None => self == row,
            },
        }
    }

    /// For a range or a mean, the row that names it and the counts that it covers.
    fn range(&self) -> Option<(&Self, RangeInclusive<i64>)> {
        Some(match self {
            Self::OrMore(least) => (least, least.count()?..=i64::MAX),
            Self::OrFewer(most) => (most, i64::MIN..=most.count()?),
            Self::UpTo(least, most) => (least, least.count()?..=*most),
            Self::Mean(zero) => (zero, i64::MIN..=i64::MAX),
            _ => return None,
        })
    }

    /// For a range or a mean, the row that names it. For any other metric, itself.
    fn row(&self) -> &Self {
        self.range().map_or(self, |(row, _)| row)
    }

    pub(crate) fn is_mean(&self) -> bool {
        matches!(self, Self::Mean(_))
    }

    /// Whether it is a count whose chances add up to 1.
    fn is_exhaustive_count(&self) -> bool {
        self.count().is_some() && !matches!(self.row(), Self::WarWinIn(..))
    }

    /// Whether its count has a mean. The troops left have none, as they are rounded down.
    pub(super) fn has_mean(&self) -> bool {
        self.is_exhaustive_count() && !matches!(self, Self::WarTroopsLeft(..))
    }

    /// Whether a cell with these rows defines it.
    pub(crate) fn is_among(&self, rows: &[Self]) -> bool {
        rows.iter().any(|row| self.includes(row))
    }

    /// Its chance, from one cell's rows; `None` if they do not define it, or if it is a mean.
    pub(crate) fn chance_in<'a>(
        &self,
        rows: impl Iterator<Item = (&'a Self, Estimate)> + Clone,
    ) -> Option<Estimate> {
        if let Some((_, counted)) = rows.clone().find(|&(row, _)| row == self) {
            return Some(counted);
        }
        let included = rows.clone().filter(|(row, _)| !self.is_mean() && self.includes(row));
        let sum = included.map(|(_, estimate)| estimate).reduce(Estimate::or)?;
        // Rounding can leave a sum just short of 1, though nothing else can happen.
        let is_alternative = |row: &Self| match self {
            Self::WarDecided => *row == Self::WarUndecided,
            _ => self.counts_the_same(row) && !self.includes(row),
        };
        let is_certain = (self.is_exhaustive_count() || *self == Self::WarDecided)
            && sum.battles().is_none()
            && rows.filter(|(row, _)| is_alternative(row)).all(|(_, p)| p.probability() == 0.0);
        Some(if is_certain { Estimate::exact(1.0) } else { sum })
    }

    /// Its chance in a cell that does not define it. A count or a battle that the cell cannot reach
    /// is impossible, and a side loses or spends none of what it has not got. The fate of somebody
    /// who is not there has no chance at all.
    pub(crate) fn where_undefined(&self) -> Option<Estimate> {
        let is_certain = self.untouched().is_some_and(|row| self.includes(&row));
        let has_chance = self.count().is_some() && !self.is_mean() || self.battle().is_some();
        has_chance.then(|| Estimate::exact(is_certain.into()))
    }

    /// The row that is certain in a cell that has no rows for this count at all.
    pub(crate) fn untouched(&self) -> Option<Self> {
        Some(match *self.row() {
            Self::UnitsWounded(side, ref kind, _) => Self::UnitsWounded(side, kind.clone(), 0),
            Self::FateSpent(side, _) => Self::FateSpent(side, 0),
            Self::RerollsSpent(side, _) => Self::RerollsSpent(side, 0),
            Self::WarTroopsLeft(side, _) => Self::WarTroopsLeft(side, 100),
            _ => return None,
        })
    }

    /// The number of the war's battle whose result it is, if it is one.
    pub(crate) fn battle(&self) -> Option<u32> {
        match *self {
            Self::WarBattleWin(battle, _) | Self::WarBattleDraw(battle) => Some(battle),
            _ => None,
        }
    }

    /// Whether it is a row that tells how a war went, beyond its result, its length and its dead.
    pub(crate) fn is_of_a_wars_course(&self) -> bool {
        use Metric::{WarBattlesWon, WarTier, WarTroopsLeft, WarWinIn};
        self.battle().is_some()
            || matches!(self, WarWinIn(..) | WarBattlesWon(..) | WarTier(..) | WarTroopsLeft(..))
    }

    /// The side that wins, if it is the win of a battle or a war.
    pub(crate) fn winner(&self) -> Option<Side> {
        self.side().filter(|&side| *self == self.scope().win(side))
    }

    /// Whether it is a way of losing a battle: a tier, or what comes of the rally.
    pub(crate) fn is_defeat(&self) -> bool {
        let names_a_tier = self
            .with_row(|row| row.parts.iter().any(|(_, part)| matches!(part, PatternPart::Tier(_))));
        names_a_tier && self.scope() == Scope::Battle
            || matches!(
                self,
                Self::Rallied(_) | Self::Scattered(_) | Self::EitherRallied | Self::EitherScattered
            )
    }

    /// Whether the two differ in nothing but their count.
    pub(crate) fn counts_the_same(&self, other: &Self) -> bool {
        let alike = |((_, own), (_, other)): (&(_, PatternPart), &(_, PatternPart))| {
            own == other || matches!(own, PatternPart::Count(_))
        };
        discriminant(self.row()) == discriminant(other.row())
            && self.with_row(|own| {
                other.with_row(|other| own.parts.iter().zip(other.parts).all(alike))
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
    fn a_range_has_both_its_ends() {
        let rows = [("war.length.1", 0.5), ("war.length.2", 0.125), ("war.length.3", 0.375)];
        assert_eq!(chance("war.length.2.or_fewer", &rows), Some(0.625));
        assert_eq!(chance("war.length.2.to.3", &rows), Some(0.5));
        assert_eq!(chance("war.length.2.to.2", &rows), Some(0.125));
        assert_eq!(chance("war.length.mean", &rows), None);
    }

    #[test]
    fn a_win_in_any_number_of_battles_is_not_certain() {
        let rows = [("war.attacker.win_in.1", 0.25), ("war.attacker.win_in.2", 0.125)];
        assert_eq!(chance("war.attacker.win_in.1.or_more", &rows), Some(0.375));
    }

    #[test]
    fn a_wars_tiers_are_not_its_first_battles() {
        let rows = [
            ("attacker.tier.mortal", 0.5),
            ("war.attacker.tier.mortal", 0.25),
            ("war.defender.tier.midi", 0.125),
        ];
        assert_eq!(chance("war.either.tier.midi.or_worse", &rows), Some(0.375));
        assert_eq!(chance("either.tier.midi.or_worse", &rows), Some(0.5));
    }

    #[test]
    fn a_side_loses_none_of_what_it_lacks() {
        let lacking =
            |name| Metric::parse(name).unwrap().where_undefined().map(|p| p.probability());
        assert_eq!(lacking("attacker.rams_wounded.2.or_fewer"), Some(1.0));
        assert_eq!(lacking("attacker.rams_wounded.1.or_more"), Some(0.0));
        assert_eq!(lacking("war.attacker.troops_left.50.or_more"), Some(1.0));
        assert_eq!(lacking("war.battle.9.draw"), Some(0.0));
        assert_eq!(lacking("attacker.npc.Tam.dead"), None);
    }

    #[test]
    fn the_least_score_or_more_is_certain_despite_rounding() {
        let rows = [("margin.-1", 0.7), ("margin.0", 0.2), ("margin.4", 0.1)];
        assert_eq!(chance("margin.-2.or_more", &rows), Some(1.0));
    }
}
