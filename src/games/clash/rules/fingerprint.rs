//! What makes two plans the same battle.
//!
//! Troops matter only through what they are compared with, so it is the answers to those
//! comparisons that tell plans apart. A sweep of 10,000 counts of troops is then a few battles.

use super::muster::Muster;
use super::plan::Plan;
use super::troops::Armies;
use crate::games::Fingerprint;
use crate::metric::BySide;

impl Plan {
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let Self { rules, armies, forces, troops_kept, war, start, first_muster: _ } = self;
        if war.is_none() {
            let Muster { strengths, helping, fortunes } = &**self.first_muster();
            return Fingerprint::of(&(rules, armies, strengths, helping, fortunes));
        }
        let troops = forces.stages.iter().map(|stage| BySide::new(|side| stage[side].troops.log));
        let answers = |given| self.comparisons(Armies { given, share: start.share });
        let (troops, answers): (Vec<_>, Vec<_>) = match self.compares_troops_afresh() {
            true => (troops.collect(), Vec::new()),
            false => (Vec::new(), troops.map(answers).collect()),
        };
        Fingerprint::of(&(rules, armies, forces, troops_kept, war, start, troops, answers))
    }
}
