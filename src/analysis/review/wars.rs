//! The figures that only a whole war has.

use super::finding::FindingFigures;
use super::probe::Examiner;
use crate::games::Edit;
use crate::metric::difference::errors_for;
use crate::metric::{Estimate, Metric, Side};

/// A side cannot come back if its chance to win the war is below the first after losing battle 1,
/// though above the second after winning it.
const HOPELESS: f64 = 0.01;
const HOPEFUL: f64 = 0.2;

impl Examiner<'_> {
    /// The attacker's chance to win a second battle after losing the first, and after winning it.
    pub(super) fn snowball(self) -> Option<FindingFigures> {
        let second = |first_winner| {
            let first = Metric::WarBattleWin(1, first_winner);
            let given = |metric: &Metric| self.evaluator.chance_given(self.cell, metric, &first);
            let wins = given(&Metric::WarBattleWin(2, Side::Attacker))?;
            wins.given(given(&Metric::WarLength(2).or_more()?)?)
        };
        let metric = Some(Metric::WarBattleWin(2, Side::Attacker));
        Some(self.compare(metric, second(Side::Defender)?, second(Side::Attacker)?))
    }

    /// A side's chance to win the war after winning its first battle and after losing it, if that
    /// takes all its hope.
    pub(super) fn no_comeback(self, side: Side) -> Option<FindingFigures> {
        let (war, errors) = (Metric::WarWin(side), errors_for(self.comparisons));
        let given =
            |winner| self.evaluator.chance_given(self.cell, &war, &Metric::WarBattleWin(1, winner));
        let (won, lost) = (given(side)?, given(side.enemy())?);
        (won.interval_at(errors).0 > HOPEFUL && lost.interval_at(errors).1 < HOPELESS)
            .then(|| self.compare(Some(war.clone()), won, lost))
    }

    /// The chance of what ends a war undecided once it is made `fatal`: see
    /// [`Test::Happens`](crate::games::Test::Happens). `None` if noise hides it.
    pub(super) fn chance_between_battles(
        self,
        fatal: &[Edit],
        absent: &[Edit],
        battles: u32,
    ) -> Option<Estimate> {
        let undecided_early = |edits| {
            let ends = Side::BOTH.map(|side| Metric::WarWinIn(side, battles));
            let by_then = ends.into_iter().chain([Metric::WarLength(battles)]);
            let by_then: Vec<_> = by_then.map(|end| Metric::OrFewer(end.into())).collect();
            let chances = self.evaluator.chances(&self.cell.edited(edits).ok()?, &by_then);
            Some(chances[2]?.except(chances[0]?.or(chances[1]?)))
        };
        let (with, without) = (undecided_early(fatal)?, undecided_early(absent)?);
        match with.battles().or(without.battles()) {
            None => Some(with.except(without)),
            Some(_) => (without.probability() == 0.0).then_some(with),
        }
    }
}
