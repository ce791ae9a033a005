//! What each what-if does to the odds of one cell.

use rayon::prelude::*;

use super::Evaluator;
use crate::games::WhatIf;
use crate::metric::difference::ROUNDING;
use crate::metric::{Difference, Estimate, Metric, Side};
use crate::scenario::Cell;

#[derive(Clone, Debug)]
pub(crate) struct Impact {
    /// The odds as the cell stands.
    pub(crate) baseline: Estimate,
    /// If the metric is a side's win, the chance of its defeat as the cell stands.
    pub(crate) defeats: Option<Estimate>,
    /// The largest real change first, either way; those that are none or may be noise come last.
    pub(crate) effects: Vec<Effect>,
}

/// The odds after one change, all else being as it was.
#[derive(Clone, Debug)]
pub(crate) struct Effect {
    pub(crate) what_if: WhatIf,
    pub(crate) odds: Estimate,
    /// From the baseline.
    pub(crate) difference: Difference,
    /// If the metric is a side's win, the chance of its defeat, and the change in that.
    pub(crate) defeats: Option<(Estimate, Difference)>,
    /// Absent if the game has no dice, the change is not real, or dice cannot stand for it.
    pub(crate) worth: Option<Worth>,
}

impl Impact {
    /// Whether defeats tell more than wins do, because some battles or wars are won by nobody.
    pub(crate) fn has_draws(&self) -> bool {
        let changed = self.effects.iter().filter_map(|it| Some((it.odds, it.defeats?.0)));
        let mut results = changed.chain(self.defeats.map(|defeats| (self.baseline, defeats)));
        results.any(|(wins, defeats)| wins.probability() + defeats.probability() < 1.0 - ROUNDING)
    }
}

impl Effect {
    /// Orders effects by the larger of their real changes, to the odds or to defeats; 0 if neither is real.
    pub(crate) fn rank(&self) -> u64 {
        self.difference.rank().max(self.defeats.map_or(0, |(_, change)| change.rank()))
    }
}

/// A change in the bonus dice of its own side, negative for a loss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Worth {
    /// `margin` is 0 for exact odds, and always less than a die.
    Dice { dice: f64, margin: f64 },
    /// Farther than this, which is as far as bonus dice move the odds the same way.
    Beyond(i32),
}

/// Tries each of the game's what-ifs on a cell, or returns `None` if it has no such metric.
///
/// A change that would pass a limit, or remove whom the metric is about, is left out, as are
/// those that were not finished when the evaluator stopped.
pub(crate) fn impact(cell: &Cell, metric: &Metric, evaluator: &Evaluator) -> Option<Impact> {
    let what_ifs = cell.game().what_ifs(&cell.view());
    // Each what-if is a task, however many dice it takes to price it.
    let (progress, evaluator) = (evaluator.progress(), &evaluator.without_tasks());
    progress.expect(what_ifs.len());
    let defeat = metric.winner().map(|side| metric.scope().win(side.enemy()));
    let defeats_in = |cell: &Cell| evaluator.chance(cell, defeat.as_ref()?);
    let (baseline, defeats) = (evaluator.chance(cell, metric)?, defeats_in(cell));
    let comparisons = what_ifs.len() * (1 + usize::from(defeat.is_some()));
    let (prices, print) =
        (DicePrices { evaluator, metric, comparisons }, cell.battle.fingerprint());
    let try_out = |what_if: WhatIf| {
        let _task = progress.task();
        let changed = cell.edited(&what_if.edits).ok()?;
        let is_same = changed.battle.fingerprint() == print;
        let between = |before, after| match is_same {
            true => Difference::NONE,
            false => Difference::between(before, after, comparisons),
        };
        let odds = evaluator.chance(&changed, metric)?;
        let difference = between(baseline, odds);
        let defeats = defeats.zip(defeats_in(&changed)).map(|(was, is)| (is, between(was, is)));
        let worth = prices.worth(what_if.side, cell, &changed, difference);
        (!evaluator.is_stopped()).then_some(Effect { what_if, odds, difference, defeats, worth })
    };
    let mut effects: Vec<_> = what_ifs.into_par_iter().filter_map(try_out).collect();
    effects.sort_by_key(|effect| std::cmp::Reverse(effect.rank()));
    Some(Impact { baseline, defeats, effects })
}

/// Finds what changes are worth in bonus dice.
struct DicePrices<'a> {
    evaluator: &'a Evaluator,
    metric: &'a Metric,
    comparisons: usize,
}

impl DicePrices<'_> {
    /// Dice are always added, to whichever of the two cells is the worse off. Taking them away
    /// would soon stop at the one die that a general always keeps.
    fn worth(&self, side: Side, before: &Cell, after: &Cell, moved: Difference) -> Option<Worth> {
        if !moved.is_real() {
            return None;
        }
        let (start, end) = (
            self.evaluator.chance(before, self.metric)?,
            self.evaluator.chance(after, self.metric)?,
        );
        self.dice_between(side, before, start, end, 1)
            .or_else(|| self.dice_between(side, after, end, start, -1))
    }

    /// The dice that take `cell` from the odds `start` to the odds `goal`, read off the straight
    /// line between two whole dice. `None` if the first die leads the other way.
    fn dice_between(
        &self,
        side: Side,
        cell: &Cell,
        start: Estimate,
        goal: Estimate,
        sign: i32,
    ) -> Option<Worth> {
        let between = |from, to| Difference::between(from, to, self.comparisons);
        let toward = (goal.probability() - start.probability()).signum();
        let (mut below, mut dice) = (start, 0);
        for above in self.with_more_dice(side, cell) {
            let (step, left) = (between(below, above), between(below, goal));
            if !step.is_real() || step.change.signum() != toward {
                break;
            }
            let passed = between(goal, above);
            if passed.change * toward >= 0.0 || !passed.is_real() {
                let dice = f64::from(sign) * (f64::from(dice) + left.change / step.change);
                let margin = step.margin.unwrap_or(0.0) / step.change.abs();
                return Some(Worth::Dice { dice, margin });
            }
            (below, dice) = (above, dice + 1);
        }
        (dice > 0).then_some(Worth::Beyond(sign * dice))
    }

    /// The odds with each further die in the pool. Bonus dice that only cancel a penalty add none.
    fn with_more_dice(&self, side: Side, cell: &Cell) -> impl Iterator<Item = Estimate> {
        let figures = cell.battle.figures();
        (1..)
            .map_while(move |dice| {
                cell.edited(&cell.game().bonus_dice(&cell.view(), side, dice)?).ok()
            })
            .skip_while(move |raised| raised.battle.figures() == figures)
            .map_while(|raised| self.evaluator.chance(&raised, self.metric))
    }
}
