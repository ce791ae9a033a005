//! Whether a condition holds.

use super::{Asked, Clause, Condition, Conditions, Operator, Term};
use crate::games::logic::{Logic, Plain, log};
use crate::metric::Side;

/// How things stand in a game, for conditions to be judged by.
pub(crate) trait Facts<L: Logic> {
    type Meaning;

    fn logic(&self) -> L;

    /// A fact that is not about troops.
    fn count(&self, side: Side, meaning: &Self::Meaning) -> L::Int;

    /// A fact about troops, which a game may have none of.
    fn log(&self, _side: Side, _meaning: &Self::Meaning) -> L::Log {
        self.logic().log(0)
    }
}

impl<M> Conditions<M> {
    /// Whether they let a rule of `own`'s count.
    pub(crate) fn allow<L: Logic>(&self, facts: &impl Facts<L, Meaning = M>, own: Side) -> L::Bool {
        facts.logic().all(self.0.iter().map(|clause| clause.allows(facts, own)))
    }
}

impl<M> Clause<M> {
    pub(crate) fn allows<L: Logic>(
        &self,
        facts: &impl Facts<L, Meaning = M>,
        own: Side,
    ) -> L::Bool {
        let holds = self.condition.holds(facts, own);
        if self.is_needed { holds } else { !holds }
    }
}

impl<M> Asked<M> {
    pub(crate) fn count<L: Logic>(&self, facts: &impl Facts<L, Meaning = M>, own: Side) -> L::Int {
        facts.count(self.side(own), &self.fact.meaning)
    }
}

impl<M> Condition<M> {
    pub(crate) fn holds<L: Logic>(&self, facts: &impl Facts<L, Meaning = M>, own: Side) -> L::Bool {
        let (left, operator, right) = match self {
            // An army never loses its last soldier.
            Self::Holds(asked) if asked.fact.measure.is_troops() => {
                return facts.logic().truth(true);
            }
            Self::Holds(asked) => return facts.logic().at_least(asked.count(facts, own), 1),
            Self::Compares(left, operator, right) => (left, *operator, right),
        };
        let at_least = |first, second| match self.is_about_troops() {
            true => troops_at_least(facts, own, first, second),
            false => count_at_least(facts, own, first, second),
        };
        match operator {
            Operator::Below => !at_least(left, right),
            Operator::AtMost => at_least(right, left),
            Operator::Equal => at_least(left, right) & at_least(right, left),
            Operator::AtLeast => at_least(left, right),
            Operator::Above => !at_least(right, left),
        }
    }

    /// If it compares troops, by how much one term is the larger, as a logarithm.
    pub(crate) fn troops_lead(
        &self,
        facts: &impl Facts<Plain, Meaning = M>,
        own: Side,
    ) -> Option<i64> {
        let Self::Compares(left, _, right) = self else { return None };
        let has_a_ratio = self.is_about_troops() && left.factor() != 0.0 && right.factor() != 0.0;
        has_a_ratio.then(|| troops_lead(facts, own, left, right))
    }

    pub(crate) fn is_about_troops(&self) -> bool {
        self.asked().any(|asked| asked.fact.measure.is_troops())
    }
}

/// Each term is its factor times a whole number, which for a plain amount is 1.
fn count_at_least<L: Logic, M>(
    facts: &impl Facts<L, Meaning = M>,
    own: Side,
    first: &Term<M>,
    second: &Term<M>,
) -> L::Bool {
    let on = facts.logic();
    let [(own_factor, own), (other_factor, other)] = [first, second].map(|term| {
        let count = term.asked().map_or(on.number(1), |asked| asked.count(facts, own));
        match term.factor() {
            0.0 => (1.0, on.number(0)),
            factor if factor < 0.0 => (-factor, -count),
            factor => (factor, count),
        }
    });
    // A plain amount is the cheaper one to look up.
    let [(own_factor, own), (other_factor, other)] = match first.asked() {
        Some(_) => [(own_factor, own), (other_factor, other)],
        None => [(other_factor, -other), (own_factor, -own)],
    };
    let (range, ratio) = (on.range(own), other_factor / own_factor);
    let enough = |other: i32| {
        let exactly = if other == 0 { 0.0 } else { (ratio * f64::from(other)).clamp(-1e9, 1e9) };
        let least = (exactly - exactly.abs() * log::TOLERANCE).ceil() as i32;
        least.clamp(*range.start(), range.end() + 1)
    };
    !on.exceeds(if ratio == 1.0 { other } else { on.look_up(other, enough) }, own)
}

/// Each term is its factor times some troops, which are above 0.
fn troops_at_least<L: Logic, M>(
    facts: &impl Facts<L, Meaning = M>,
    own: Side,
    first: &Term<M>,
    second: &Term<M>,
) -> L::Bool {
    let on = facts.logic();
    let lead = |first, second| troops_lead(facts, own, first, second);
    match (first.factor(), second.factor()) {
        (own, other) if own > 0.0 && other > 0.0 => on.log_at_least(lead(first, second), 0),
        (own, other) if own < 0.0 && other < 0.0 => on.log_at_least(lead(second, first), 0),
        (own, other) => on.truth(own >= other),
    }
}

/// The logarithm of the ratio of two terms, neither of them 0, without their signs.
fn troops_lead<L: Logic, M>(
    facts: &impl Facts<L, Meaning = M>,
    own: Side,
    first: &Term<M>,
    second: &Term<M>,
) -> L::Log {
    let on = facts.logic();
    let size = |term: &Term<M>| {
        let troops = term.asked().map(|asked| facts.log(asked.side(own), &asked.fact.meaning));
        troops.unwrap_or(on.log(0)) + on.log(log::of(term.factor().abs()))
    };
    size(first) + -size(second)
}
