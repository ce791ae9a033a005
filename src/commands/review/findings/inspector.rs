//! Measuring a game's suspicions and modifiers in one cell.

use rayon::prelude::*;

use super::finding::{Fault, Figures, Finding, Sighting, Topic};
use crate::engine::Evaluator;
use crate::games::{Modifier, Shift, Suspicion, Test};
use crate::metric::difference::errors_for;
use crate::metric::{Difference, Estimate, Metric, Side};
use crate::scenario::Cell;
use crate::text::words::{Word, heading};

/// An outcome almost never occurs if it is less likely than this in every cell.
pub(crate) const RARE: f64 = 0.001;

pub(super) struct Inspector<'a> {
    pub(super) cell: &'a Cell,
    pub(super) evaluator: &'a Evaluator,
    /// About how many comparisons the whole review makes.
    pub(super) comparisons: usize,
}

impl Inspector<'_> {
    pub(super) fn sightings(&self) -> Vec<(Topic, Sighting)> {
        let mut sightings = self.readings();
        let suspicions = self.cell.battle.suspicions().into_par_iter();
        sightings.par_extend(suspicions.filter_map(|suspicion| self.suspicion(suspicion)));
        let modifiers = self.cell.game().modifiers(&self.cell.view()).into_par_iter();
        sightings.par_extend(modifiers.filter_map(|modifier| self.modifier(&modifier)).flatten());
        sightings
    }

    pub(super) fn compare(
        &self,
        metric: Option<Metric>,
        before: Estimate,
        after: Estimate,
    ) -> Figures {
        let after = Some((after, Difference::between(before, after, self.comparisons)));
        Figures { cell: self.cell.index, metric, before, after }
    }

    fn suspicion(&self, Suspicion { subject, key, test }: Suspicion) -> Option<(Topic, Sighting)> {
        let finding = |fault, figures| Finding::new(fault, subject.clone(), key.clone(), figures);
        Some(match test {
            Test::Occurs(metrics) => {
                let before = self.any_of(&metrics)?;
                let figures = Figures { cell: self.cell.index, metric: None, before, after: None };
                let sighting = match before.interval_at(errors_for(self.comparisons)).1 {
                    0.0 => Sighting::Hint(finding(Fault::Impossible, figures)),
                    ..RARE => Sighting::Hint(finding(Fault::Rare, figures)),
                    _ => Sighting::Clearance,
                };
                ((Fault::Rare, subject), sighting)
            }
            Test::Step { side, below, above } => {
                let (below, above) = (self.cell.edited(&below), self.cell.edited(&above));
                let figures = self.wins(side, &below.ok()?, &above.ok()?)?;
                let figures = Some(figures).filter(|figures| figures.difference().is_real())?;
                ((Fault::Cliff, key.to_string()), Sighting::Proof(finding(Fault::Cliff, figures)))
            }
            Test::Safer { lesser, worse } => {
                let figures = self.compare(None, Estimate::exact(lesser), Estimate::exact(worse));
                let sighting = Sighting::Proof(finding(Fault::SaferDefeat, figures));
                ((Fault::SaferDefeat, key.to_string()), sighting)
            }
        })
    }

    /// Whether a modifier hurts its side, and whether it does anything at all.
    fn modifier(&self, modifier: &Modifier) -> Option<Vec<(Topic, Sighting)>> {
        let Modifier { side, shift, .. } = *modifier;
        let meant = match shift {
            Shift::Gain => 1.0,
            Shift::Loss => -1.0,
            Shift::Swap => return None,
        };
        let changed = self.cell.edited(&modifier.edits).ok()?;
        let is_ignored = changed.battle.fingerprint() == self.cell.battle.fingerprint();
        let mut own = self.wins(side, self.cell, &changed)?;
        if is_ignored {
            own.after = Some((own.before, Difference::NONE));
        }
        let (moved, enemy) = (own.difference(), self.wins(side.enemy(), self.cell, &changed)?);
        let subject = format!("{} {}", heading(side.word()), modifier.words);
        let key = modifier.rule.as_ref().unwrap_or(&modifier.edits[0].path);
        let finding = |fault| Finding::new(fault, subject.clone(), key.clone(), own.clone());

        let mut sightings = Vec::new();
        if moved.is_real() && moved.change * meant < 0.0 {
            let sighting = Sighting::Proof(finding(Fault::Harmful));
            sightings.push(((Fault::Harmful, subject.clone()), sighting));
        }
        // In a foregone conclusion most things change nothing, through no fault of their own.
        let is_foregone = [&own, &enemy].iter().any(|wins| wins.before.probability() > 1.0 - RARE);
        let idleness = match [moved, enemy.difference()] {
            _ if modifier.rule.is_none() || modifier.is_one_of_many => None,
            _ if is_ignored && shift == Shift::Loss => Some(Sighting::Proof(finding(Fault::Idle))),
            _ if is_ignored => Some(Sighting::Hint(finding(Fault::Idle))),
            [Difference::NONE, Difference::NONE] if is_foregone => None,
            [Difference::NONE, Difference::NONE] => Some(Sighting::Hint(finding(Fault::Idle))),
            _ => Some(Sighting::Clearance),
        };
        sightings.extend(idleness.map(|sighting| ((Fault::Idle, subject.clone()), sighting)));
        Some(sightings)
    }

    /// A side's odds of winning in the end, in two variations on the cell.
    fn wins(&self, side: Side, before: &Cell, after: &Cell) -> Option<Figures> {
        let metric = self.cell.win_metrics()[side].clone();
        let (before, after) =
            (self.evaluator.chance(before, &metric)?, self.evaluator.chance(after, &metric)?);
        Some(self.compare(Some(metric), before, after))
    }

    /// The chance of any of some events that exclude each other.
    fn any_of(&self, metrics: &[Metric]) -> Option<Estimate> {
        let each = metrics.iter().filter_map(|metric| self.evaluator.chance(self.cell, metric));
        each.reduce(Estimate::or)
    }
}
