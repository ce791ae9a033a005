//! The things that a review looks into, and what each shows in one cell.

use super::finding::{Evidence, Finding, FindingFigures, FindingKind};
use super::readings::Switch;
use crate::engine::Evaluator;
use crate::games::{Shift, Suspicion, Test, WhatIf};
use crate::metric::difference::errors_for;
use crate::metric::{Difference, Estimate, Metric, Side};
use crate::scenario::Cell;
use crate::setting::Value;
use crate::text::path::Path;
use crate::text::words::{Word, heading};

/// An outcome almost never occurs if it is less likely than this in every cell.
pub(super) const RARE: f64 = 0.001;
/// Battles are nearly always begun again if it is likelier than this.
const USUAL: f64 = 0.75;
/// The least gaps worth a finding: between equal armies' odds, and between two risks of death.
const UNFAIR: f64 = 0.1;
const DEADLIER: f64 = 0.01;
/// A war snowballs if winning one battle adds more than this to the chance to win the next.
const SNOWBALL: f64 = 0.3;

#[derive(Debug)]
pub(super) enum Probe {
    Suspicion(Suspicion),
    WhatIf(WhatIf),
    Reading(Switch),
}

impl Probe {
    pub(super) fn all(cell: &Cell) -> impl Iterator<Item = Self> + use<> {
        let suspicions = cell.battle.suspicions().into_iter().map(Self::Suspicion);
        // One thing in place of another is not meant to be better or worse.
        let mut what_ifs = cell.game().what_ifs(&cell.view());
        what_ifs.retain(|what_if| what_if.shift != Shift::Swap);
        let readings = Switch::all(cell).into_iter().map(Self::Reading);
        suspicions.chain(what_ifs.into_iter().map(Self::WhatIf)).chain(readings)
    }

    /// What tells it from the others, whichever cell it is made in.
    pub(super) fn topic(&self) -> String {
        match self {
            Self::Suspicion(Suspicion { subject, key, test }) => match test {
                // These have figures or tiers in their subjects, which differ from cell to cell.
                Test::Step { .. } | Test::Safer { .. } => key.to_string(),
                _ => subject.clone(),
            },
            Self::WhatIf(what_if) => {
                format!("{} {}", heading(what_if.side.word()), what_if.words)
            }
            Self::Reading(switch) => switch.topic(),
        }
    }

    /// Whether it needs the odds of other battles than the cell's own.
    pub(super) fn tries_changes(&self) -> bool {
        use Test::{Comeback, Occurs, Safer, Snowball, Undecided, Usual};
        let Self::Suspicion(Suspicion { test, .. }) = self else { return true };
        !matches!(test, Occurs(_) | Safer { .. } | Usual(_) | Snowball | Comeback(_) | Undecided)
    }
}

/// Makes probes in one cell.
#[derive(Clone, Copy)]
pub(super) struct Examiner<'a> {
    pub(super) cell: &'a Cell,
    pub(super) evaluator: &'a Evaluator,
    /// About how many comparisons the whole review makes.
    pub(super) comparisons: usize,
}

impl Examiner<'_> {
    pub(super) fn examine(self, probe: &Probe) -> Vec<Evidence> {
        let finding = |kind, subject: &str, key: &Path, figures| Finding {
            kind,
            topic: probe.topic(),
            subject: subject.into(),
            key: key.clone(),
            figures,
            wins: None,
            cells: 1,
            weight: 0.0,
            remedy: None,
        };
        match probe {
            Probe::Suspicion(Suspicion { subject, key, test }) => {
                let finding = |kind, figures| finding(kind, subject, key, figures);
                self.test(test, finding).into_iter().collect()
            }
            Probe::WhatIf(what_if) => {
                let key = what_if.rule.as_ref().unwrap_or(&what_if.edits[0].path);
                let finding = |kind, figures| finding(kind, &probe.topic(), key, figures);
                self.what_if(what_if, finding).into_iter().flatten().flatten().collect()
            }
            Probe::Reading(switch) => {
                let subject = format!("{} to {}", switch.from, switch.to);
                let finding =
                    |figures| finding(FindingKind::Reading, &subject, &switch.path, figures);
                switch.measure(self, finding).map(Evidence::Proves).into_iter().collect()
            }
        }
    }

    pub(super) fn compare(
        self,
        metric: Option<Metric>,
        before: Estimate,
        after: Estimate,
    ) -> FindingFigures {
        let after = Some((after, Difference::between(before, after, self.comparisons)));
        FindingFigures { cell: self.cell.index, metric, before, after }
    }

    fn test(
        self,
        test: &Test,
        finding: impl Fn(FindingKind, FindingFigures) -> Finding,
    ) -> Option<Evidence> {
        let alone =
            |metric, before| FindingFigures { cell: self.cell.index, metric, before, after: None };
        let interval = |chance: Estimate| chance.interval_at(errors_for(self.comparisons));
        let beyond =
            |least: f64| move |figures: &FindingFigures| figures.difference().at_least() > least;
        let occurs = |chance| {
            let found = |kind| finding(kind, alone(None, chance));
            match interval(chance).1 {
                0.0 => Evidence::Suggests(found(FindingKind::Impossible)),
                ..RARE => Evidence::Suggests(found(FindingKind::Rare)),
                _ => Evidence::Refutes(found(FindingKind::Rare).identity()),
            }
        };
        let likelier_than = |least: f64, metric: &Metric| {
            let chance = self.evaluator.chance(self.cell, metric)?;
            (interval(chance).0 > least).then(|| alone(Some(metric.clone()), chance))
        };
        let (kind, figures) = match test {
            Test::Occurs(metrics) => {
                let chances = self.evaluator.chances(self.cell, metrics).into_iter().flatten();
                return chances.reduce(Estimate::or).map(occurs);
            }
            Test::Happens { fatal, absent, battles } => {
                return self.chance_between_battles(fatal, absent, *battles).map(occurs);
            }
            Test::Usual(metric) => (FindingKind::Refought, likelier_than(USUAL, metric)?),
            Test::Undecided => (FindingKind::Undecided, likelier_than(0.5, &Metric::WarUndecided)?),
            Test::Snowball => (FindingKind::Snowball, self.snowball().filter(beyond(SNOWBALL))?),
            Test::Comeback(side) => (FindingKind::NoComeback, self.no_comeback(*side)?),
            Test::Step { side, below, above } => {
                let (below, above) = (self.cell.edited(below).ok()?, self.cell.edited(above).ok()?);
                (FindingKind::Cliff, self.wins(*side, &below, &above).filter(beyond(0.0))?)
            }
            &Test::Safer { lesser, worse } => {
                let [lesser, worse] = [lesser, worse].map(Estimate::exact);
                (FindingKind::SaferDefeat, self.compare(None, lesser, worse))
            }
            Test::Mirror { kept, dropped } => {
                (FindingKind::Lopsided, self.mirror(kept, dropped).filter(beyond(UNFAIR))?)
            }
            Test::VictoryKills(deaths) => {
                let risks = deaths.iter().filter_map(|death| self.risk_of_winning(death));
                let deadlier = risks.filter(|risks| risks.difference().change > 0.0);
                (
                    FindingKind::DeadlyVictory,
                    deadlier.reduce(FindingFigures::larger).filter(beyond(DEADLIER))?,
                )
            }
        };
        Some(Evidence::Proves(finding(kind, figures)))
    }

    /// Each side's odds in one battle, where both have just what the attacker has under `kept`.
    fn mirror(self, kept: &str, dropped: &[&str]) -> Option<FindingFigures> {
        let own: Value =
            self.cell.settings().at(&Path::of(&[Side::Attacker.word(), kept]))?.clone();
        let mirrored = self.cell.changed(|settings| {
            dropped.iter().for_each(|&table| settings.remove(&[table.into()]));
            for side in Side::WORDS {
                settings.remove(&[(*side).into()]);
                settings.set(&Path::of(&[side, kept]), &own);
            }
        });
        let wins = self.evaluator.chances(&mirrored.ok()?, &Side::BOTH.map(Metric::Win));
        Some(self.compare(None, wins[0]?, wins[1]?))
    }

    /// A character's chance to die given a defeat, and given a victory.
    fn risk_of_winning(self, death: &Metric) -> Option<FindingFigures> {
        let side = death.side()?;
        let given = |winner| self.evaluator.chance_given(self.cell, death, &Metric::Win(winner));
        Some(self.compare(Some(death.clone()), given(side.enemy())?, given(side)?))
    }

    /// Whether a what-if hurts its side, and whether it does anything at all.
    fn what_if(
        self,
        what_if: &WhatIf,
        finding: impl Fn(FindingKind, FindingFigures) -> Finding,
    ) -> Option<[Option<Evidence>; 2]> {
        let WhatIf { side, shift, .. } = *what_if;
        let changed = self.cell.edited(&what_if.edits).ok()?;
        let is_ignored = changed.battle.fingerprint() == self.cell.battle.fingerprint();
        let mut own = self.wins(side, self.cell, &changed)?;
        if is_ignored {
            own.after = Some((own.before, Difference::NONE));
        }
        let (moved, enemy) = (own.difference(), self.wins(side.enemy(), self.cell, &changed)?);
        let is_harmful = moved.is_real() && (moved.change < 0.0) == (shift == Shift::Gain);
        let harm = is_harmful.then(|| Evidence::Proves(finding(FindingKind::Harmful, own.clone())));

        // In a foregone conclusion most things change nothing, through no fault of their own.
        let is_foregone = [&own, &enemy].iter().any(|wins| wins.before.probability() > 1.0 - RARE);
        let idle = finding(FindingKind::Idle, own);
        let idleness = match [moved, enemy.difference()] {
            _ if what_if.rule.is_none() || what_if.is_one_of_many => None,
            _ if is_ignored && shift == Shift::Loss => Some(Evidence::Proves(idle)),
            _ if is_ignored => Some(Evidence::Suggests(idle)),
            [Difference::NONE, Difference::NONE] if is_foregone => None,
            [Difference::NONE, Difference::NONE] => Some(Evidence::Suggests(idle)),
            _ => Some(Evidence::Refutes(idle.identity())),
        };
        Some([harm, idleness])
    }

    /// A side's odds of winning in the end, in two variations on the cell.
    fn wins(self, side: Side, before: &Cell, after: &Cell) -> Option<FindingFigures> {
        let metric = self.cell.win_metrics()[side].clone();
        let [before, after] = [before, after].map(|cell| self.evaluator.chance(cell, &metric));
        Some(self.compare(Some(metric), before?, after?))
    }
}
