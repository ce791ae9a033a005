//! Chances over pairs, of one thing for each side, kept as a short sum of products.

use crate::dice::exact::add_scaled;
use crate::metric::{BySide, Side};

/// The chance of the pair `(a, d)` is the sum over its terms of `attacker[a] * defender[d]`.
///
/// The sides start a battle independent of each other, which is one term. Each refight multiplies
/// the terms by the few scores that can lead to it, so they stay far fewer than the pairs.
#[derive(Clone, Debug, Default)]
pub(super) struct Joint {
    terms: Vec<BySide<Vec<f64>>>,
}

impl Joint {
    pub(super) fn terms(&self) -> &[BySide<Vec<f64>>] {
        &self.terms
    }

    pub(super) fn add(&mut self, term: BySide<Vec<f64>>) {
        if term.0.iter().all(|chances| chances.iter().any(|&chance| chance != 0.0)) {
            self.terms.push(term);
            if self.terms.len() > 2 * self.shortest() + 8 {
                self.merge();
            }
        }
    }

    pub(super) fn total(&self) -> f64 {
        let total = |term: &BySide<Vec<f64>>| {
            term.0.iter().map(|chances| chances.iter().sum::<f64>()).product::<f64>()
        };
        self.terms.iter().map(total).sum()
    }

    /// Merges the terms if that leaves fewer, now or once they are multiplied by `factor`.
    pub(super) fn shorten(&mut self, factor: usize) {
        if self.terms.len() * factor > self.shortest() {
            self.merge();
        }
    }

    /// The side that has fewer things.
    fn short_side(&self) -> Side {
        let is_defender = self
            .terms
            .first()
            .is_some_and(|term| term[Side::Defender].len() < term[Side::Attacker].len());
        if is_defender { Side::Defender } else { Side::Attacker }
    }

    fn shortest(&self) -> usize {
        self.terms.first().map_or(0, |term| term[self.short_side()].len())
    }

    /// Rewrites it with one term for each thing of the short side.
    fn merge(&mut self) {
        let (short, count) = (self.short_side(), self.shortest());
        let mut merged: Vec<Option<BySide<Vec<f64>>>> = vec![None; count];
        for term in std::mem::take(&mut self.terms) {
            for (index, &chance) in
                term[short].iter().enumerate().filter(|&(_, &chance)| chance != 0.0)
            {
                let sum = merged[index]
                    .get_or_insert_with(|| BySide::new(|side| vec![0.0; term[side].len()]));
                sum[short][index] = 1.0;
                add_scaled(&mut sum[short.enemy()], &term[short.enemy()], chance);
            }
        }
        self.terms = merged.into_iter().flatten().collect();
    }
}
