//! A condition as a GM would say it.

use super::{Asked, Clause, Condition, Conditions, Measure, Operator, Term};
use crate::games::sheet::joined;
use crate::text::words::{heading, percent};

impl<M> Clause<M> {
    /// What it asks of a rule: "counts only if this side is outnumbered".
    pub(crate) fn in_words(&self) -> String {
        let verdict = if self.is_needed { "counts only" } else { "does not count" };
        format!("{verdict} {}", self.case())
    }

    /// The case that it names: "while the enemy has ambush", "at 60% of the troops or less".
    pub(crate) fn case(&self) -> String {
        match &self.condition {
            Condition::Holds(asked) => {
                format!("{} {}", if self.is_needed { "if" } else { "while" }, asked.as_a_clause())
            }
            Condition::Compares(left @ Term::Amount(_), operator, right @ Term::Fact(..)) => {
                comparison(right, operator.mirrored(), left)
            }
            Condition::Compares(left, operator, right) => comparison(left, *operator, right),
        }
    }
}

impl<M> Conditions<M> {
    /// Each in words, in one phrase. `None` if there are none.
    pub(crate) fn in_words(&self) -> Option<String> {
        joined(self.0.iter().map(Clause::in_words))
    }
}

impl<M> Asked<M> {
    fn whose(&self) -> &'static str {
        if self.of_enemy { "the enemy" } else { "this side" }
    }

    /// That it is not 0.
    pub(crate) fn as_a_clause(&self) -> String {
        match self.fact.measure {
            Measure::YesOrNo => format!("{} {}", self.whose(), self.fact.words),
            Measure::SharedCount | Measure::Tier => format!("{} is above 0", self.as_a_noun()),
            _ => format!("{} has {}", self.whose(), self.fact.words),
        }
    }

    /// "the enemy's wins".
    pub(crate) fn as_a_noun(&self) -> String {
        match self.fact.measure {
            Measure::YesOrNo => format!("1 if {}", self.as_a_clause()),
            Measure::SharedCount => self.fact.words.to_string(),
            _ => format!("{}'s {}", self.whose(), self.fact.words),
        }
    }
}

impl Operator {
    pub(crate) fn in_words(self) -> &'static str {
        ["below", "at most", "at", "at least", "above"][self as usize]
    }
}

fn comparison<M>(left: &Term<M>, operator: Operator, right: &Term<M>) -> String {
    if let (Term::Fact(None, asked), Term::Amount(share)) = (left, right)
        && asked.fact.measure == Measure::ShareOfTroops
    {
        let whose = if asked.of_enemy { "enemy's " } else { "" };
        let troops = format!("{} of the {whose}troops", percent(share.value));
        return match operator {
            Operator::AtMost => format!("at {troops} or less"),
            Operator::AtLeast => format!("at {troops} or more"),
            _ => format!("{} {troops}", operator.in_words()),
        };
    }
    let [left, right] = [left, right].map(|term| match term {
        Term::Amount(amount) if amount.text.starts_with(char::is_alphabetic) => {
            heading(&amount.text)
        }
        Term::Amount(amount) => amount.text.to_string(),
        Term::Fact(None, asked) => asked.as_a_noun(),
        Term::Fact(Some(times), asked) => format!("{} times {}", times.text, asked.as_a_noun()),
    });
    format!("with {left} {} {right}", operator.in_words())
}
