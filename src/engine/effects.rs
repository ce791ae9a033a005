//! What each modifier does to the odds of one cell.

use rayon::prelude::*;

use super::Evaluator;
use crate::games::Modifier;
use crate::metric::{Difference, Estimate, Metric, Side};
use crate::scenario::Cell;

#[derive(Clone, Debug)]
pub(crate) struct Impact {
    /// The odds as the cell stands.
    pub(crate) baseline: Estimate,
    /// The largest real change first, either way; those that are none or may be noise come last.
    pub(crate) effects: Vec<Effect>,
}

/// The odds after one change, all else being as it was.
#[derive(Clone, Debug)]
pub(crate) struct Effect {
    pub(crate) modifier: Modifier,
    pub(crate) odds: Estimate,
    /// From the baseline.
    pub(crate) difference: Difference,
    /// Absent if the game has no dice, the change is not real, or dice cannot stand for it.
    pub(crate) worth: Option<Worth>,
}

/// A change in the bonus dice of its own side, negative for a loss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Worth {
    /// `margin` is 0 for exact odds, and always less than a die.
    Dice { dice: f64, margin: f64 },
    /// Farther than this, which is as far as bonus dice move the odds the same way.
    Beyond(i32),
}

/// Tries each of the game's modifiers on a cell, or returns `None` if it has no such metric.
///
/// A change that would pass a limit, or remove whom the metric is about, is left out.
pub(crate) fn impact(cell: &Cell, metric: &Metric, evaluator: &Evaluator) -> Option<Impact> {
    let baseline = evaluator.chance(cell, metric)?;
    let modifiers = cell.game().modifiers(&cell.view());
    let scale = Scale { evaluator, metric, comparisons: modifiers.len() };
    let print = cell.battle.fingerprint();
    let try_out = |modifier: Modifier| {
        let changed = cell.edited(&modifier.edits).ok()?;
        let odds = evaluator.chance(&changed, metric)?;
        let difference = if changed.battle.fingerprint() == print {
            Difference::NONE
        } else {
            Difference::between(baseline, odds, scale.comparisons)
        };
        let worth = scale.worth(modifier.side, cell, &changed, difference);
        Some(Effect { modifier, odds, difference, worth })
    };
    let mut effects: Vec<_> = modifiers.into_par_iter().filter_map(try_out).collect();
    effects.sort_by_key(|effect| std::cmp::Reverse(effect.difference.rank()));
    Some(Impact { baseline, effects })
}

/// Weighs changes against bonus dice.
struct Scale<'a> {
    evaluator: &'a Evaluator,
    metric: &'a Metric,
    comparisons: usize,
}

impl Scale<'_> {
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
        self.climb(side, before, start, end, 1).or_else(|| self.climb(side, after, end, start, -1))
    }

    /// The dice that take `cell` from the odds `start` to the odds `goal`, read off the straight
    /// line between two whole dice. `None` if the first die leads the other way.
    fn climb(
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
        for above in self.rungs(side, cell) {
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
    fn rungs(&self, side: Side, cell: &Cell) -> impl Iterator<Item = Estimate> {
        let print = cell.battle.fingerprint();
        (1..)
            .map_while(move |dice| {
                cell.edited(&cell.game().bonus_dice(&cell.view(), side, dice)?).ok()
            })
            .skip_while(move |raised| raised.battle.fingerprint() == print)
            .map_while(|raised| self.evaluator.chance(&raised, self.metric))
    }
}
