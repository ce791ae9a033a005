//! What makes two plans the same battle.
//!
//! Troops matter only through what they are compared with, so it is the answers to those
//! comparisons that tell plans apart. A sweep of 10,000 counts of troops is then a few battles.

use std::collections::BTreeSet;

use super::facts::Meaning;
use super::muster::Muster;
use super::plan::Plan;
use crate::games::Fingerprint;
use crate::games::condition::{Condition, Facts, Operator, Term};
use crate::games::logic::Plain;
use crate::metric::{BySide, Side};

impl Plan {
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let Self { rules, armies, forces, troops_kept, war, start, first_muster: _ } = self;
        if war.is_none() {
            let Muster { strengths, helping, fortunes } = &**self.first_muster();
            return Fingerprint::of(&(rules, armies, strengths, helping, fortunes));
        }
        let troops = forces.stages.iter();
        let troops = troops.map(|it| BySide::new(|side| it[side].troops.log + start.share[side]));
        let (troops, answers): (Vec<_>, Vec<_>) = match self.compares_troops_afresh() {
            true => (troops.collect(), Vec::new()),
            false => (Vec::new(), troops.map(|troops| self.comparisons(troops)).collect()),
        };
        Fingerprint::of(&(rules, armies, forces, troops_kept, war, start, troops, answers))
    }

    /// Whether a war's losses and events can change how any comparison of troops comes out.
    fn compares_troops_afresh(&self) -> bool {
        let with_a_number = |(_, [left, right], _): (_, [&Term<Meaning>; 2], _)| {
            left.asked().is_none() || right.asked().is_none()
        };
        // No battle follows a Mortal defeat.
        let shifts_the_balance =
            self.troops_kept[..5].iter().any(|[loser, winner]| loser != winner);
        self.war.is_some()
            && (shifts_the_balance
                || self.events_change_troops()
                || (self.has_losses() && self.troops_compared().any(with_a_number)))
    }

    /// The shares of their troops that the armies may have left when those are compared, with some
    /// that never come about, and whether that is all of them. It stops soon after `most`.
    pub(crate) fn shares_compared(&self, most: usize) -> (BTreeSet<[i64; 2]>, bool) {
        let mut shares = BTreeSet::from([self.start.share.0]);
        if !self.compares_troops_afresh() {
            return (shares, true);
        }
        let defeats = self.troops_kept[..5].iter();
        let defeats = defeats.flat_map(|&[loser, winner]| [[loser, winner], [winner, loser]]);
        let events = self.events().iter().flat_map(|event| {
            event.sides().map(|own| vec![Side::BOTH.map(|side| event.change(own, side).troops)])
        });
        // After each battle come one of the defeats or none, and then each event or not.
        let steps: Vec<Vec<_>> = [defeats.collect()].into_iter().chain(events).collect();
        for changes in self.forces.battles.iter().flat_map(|_| &steps) {
            if shares.len() > most {
                return (shares, false);
            }
            let changed = |[a, d]: [i64; 2]| changes.iter().map(move |by| [a + by[0], d + by[1]]);
            shares.extend(shares.clone().into_iter().flat_map(changed));
        }
        (shares, true)
    }

    /// How every comparison comes out for armies with the logarithms of these `troops` in the field.
    /// As one side's rise, each answer changes at most once.
    pub(crate) fn comparisons(&self, troops: BySide<i64>) -> Vec<bool> {
        let armies = Armies(troops);
        let conditions = self.troops_compared().flat_map(|(own, [left, right], operator)| {
            let operators = match operator {
                Operator::Equal => vec![Operator::AtLeast, Operator::AtMost],
                operator => vec![operator],
            };
            operators.into_iter().map(move |operator| {
                (own, Condition::Compares(left.clone(), operator, right.clone()))
            })
        });
        let conditions = conditions.map(|(own, condition)| condition.holds(&armies, own));
        let rows = self.forces.numbers.rows(Plain, armies.0);
        rows.0.into_iter().flatten().chain(conditions).collect()
    }

    /// The terms and the operator of each condition on `troops`, with the side that is its `own`.
    fn troops_compared(&self) -> impl Iterator<Item = (Side, [&Term<Meaning>; 2], Operator)> {
        self.conditions().filter_map(|(own, condition)| {
            let Condition::Compares(left, operator, right) = condition else { return None };
            let is_on_troops = condition.asked().any(|asked| asked.fact.meaning == Meaning::Troops);
            is_on_troops.then_some((own, [left, right], *operator))
        })
    }
}

/// The logarithms of both sides' troops, which are all that a condition on troops can ask.
struct Armies(BySide<i64>);

impl Facts<Plain> for Armies {
    type Meaning = Meaning;

    fn logic(&self) -> Plain {
        Plain
    }

    fn count(&self, _: Side, _: &Meaning) -> i32 {
        unreachable!("troops are compared only with troops or a number")
    }

    fn log(&self, side: Side, _: &Meaning) -> i64 {
        self.0[side]
    }
}
