//! Conditions, as in `needs = ["own.troops >= 1.5 * enemy.troops"]`. Both games have them.
//!
//! A condition is a fact, which holds if it is not 0, or one comparison. The language is here, and
//! a game gives the facts: a [`Vocabulary`] to read them, and [`Facts`] to judge them.

mod judge;
mod never;
mod parse;
#[cfg(test)]
mod tests;
mod words;

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::metric::Side;
use crate::setting::{Problem, View};
use crate::text::path::{Name, PathStep};
pub(crate) use judge::Facts;
pub(crate) use parse::with_fact_renamed;

/// `M` is a game's own name for what a fact means.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) enum Condition<M> {
    Holds(Asked<M>),
    Compares(Term<M>, Operator, Term<M>),
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) enum Term<M> {
    Amount(Amount),
    /// Times an amount, if one is written.
    Fact(Option<Amount>, Asked<M>),
}

/// A fact, about the side that has the rule or about its enemy.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Asked<M> {
    pub(crate) of_enemy: bool,
    pub(crate) fact: Fact<M>,
}

/// Something that a condition can ask about.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fact<M> {
    pub(crate) meaning: M,
    pub(crate) measure: Measure,
    /// As in `npc.NAME`.
    pub(crate) family: Option<&'static str>,
    pub(crate) name: Name,
    /// For a yes or no, what follows "this side": "is fortified". Else a noun: "wound dice".
    pub(crate) words: Name,
}

/// What kind of value a fact has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// 1 or 0.
    YesOrNo,
    Count,
    /// A count that belongs to neither side.
    SharedCount,
    /// From 1 for the first of a vocabulary's tiers, or 0.
    Tier,
    Troops,
    ShareOfTroops,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Below,
    AtMost,
    Equal,
    AtLeast,
    Above,
}

/// A number, and how it was written.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Amount {
    pub(crate) value: f64,
    text: Name,
}

/// All that the conditions of one scenario may name.
pub(crate) struct Vocabulary<M> {
    /// Where two have the same name, the first hides the other.
    pub(crate) facts: Vec<Fact<M>>,
    pub(crate) tiers: &'static [&'static str],
    pub(crate) stranger: Option<OpenFamily<M>>,
}

/// A family of facts whose names are the user's own: its word, and the fact for a name not listed.
type OpenFamily<M> = (&'static str, fn(&Name) -> Fact<M>);

/// A rule's `needs` and `unless`.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Conditions<M>(pub(crate) Vec<Clause<M>>);

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Clause<M> {
    /// Whether it is in `needs`, and not in `unless`.
    pub(crate) is_needed: bool,
    pub(crate) condition: Condition<M>,
}

impl<M> Vocabulary<M> {
    /// Its facts, each once, for those who need not know what they mean.
    pub(crate) fn listed(&self) -> Vec<Fact<()>> {
        let mut listed = Vec::new();
        for Fact { measure, family, name, words, .. } in &self.facts {
            let (name, words) = (name.clone(), words.clone());
            let fact = Fact { meaning: (), measure: *measure, family: *family, name, words };
            listed.extend(Some(fact).filter(|fact| !listed.contains(fact)));
        }
        listed
    }
}

impl<M: Clone> Conditions<M> {
    /// `table_for` gives the table that has a key. `vocabulary` is asked for only if it is needed.
    pub(crate) fn read<'t, 'v>(
        table_for: impl Fn(&str) -> View<'t>,
        vocabulary: impl Fn() -> &'v Vocabulary<M>,
    ) -> Result<Self, Problem>
    where
        M: 'v,
    {
        let mut clauses = Vec::new();
        for (key, is_needed) in [("needs", true), ("unless", false)] {
            let table = table_for(key);
            for text in table.get::<Vec<Name>>(key) {
                let condition = vocabulary().condition(&text);
                let condition = condition.map_err(|problem| problem.at(table.path().join(key)))?;
                clauses.push(Clause { is_needed, condition });
            }
        }
        Ok(Self(clauses))
    }
}

impl<M> Conditions<M> {
    pub(crate) fn asked(&self) -> impl Iterator<Item = &Asked<M>> {
        self.0.iter().flat_map(|clause| clause.condition.asked())
    }
}

impl<M> Clause<M> {
    pub(crate) fn key(&self) -> &'static str {
        if self.is_needed { "needs" } else { "unless" }
    }
}

impl<M> Condition<M> {
    /// Whether it compares something with a plain number.
    pub(crate) fn has_an_amount(&self) -> bool {
        matches!(self, Self::Compares(Term::Amount(_), ..) | Self::Compares(.., Term::Amount(_)))
    }

    /// The facts that it names.
    pub(crate) fn asked(&self) -> impl Iterator<Item = &Asked<M>> {
        let both = match self {
            Self::Holds(asked) => [Some(asked), None],
            Self::Compares(left, _, right) => [left.asked(), right.asked()],
        };
        both.into_iter().flatten()
    }
}

impl<M> Term<M> {
    pub(crate) fn asked(&self) -> Option<&Asked<M>> {
        if let Self::Fact(_, asked) = self { Some(asked) } else { None }
    }

    /// The amount itself, or what the fact is multiplied by.
    pub(crate) fn factor(&self) -> f64 {
        match self {
            Self::Amount(amount) | Self::Fact(Some(amount), _) => amount.value,
            Self::Fact(None, _) => 1.0,
        }
    }
}

impl<M> Asked<M> {
    /// The side that it is about, for a rule of `own`'s.
    pub(crate) fn side(&self, own: Side) -> Side {
        if self.of_enemy { own.enemy() } else { own }
    }
}

impl<M> Fact<M> {
    pub(crate) fn new(meaning: M, measure: Measure, name: &str, words: &str) -> Self {
        Self { meaning, measure, family: None, name: name.into(), words: words.into() }
    }

    /// As scenarios spell it, after any `own.` or `enemy.`.
    pub(crate) fn word(&self) -> String {
        match self.family {
            Some(family) => format!("{family}.{}", parse::quoted_if_need_be(PathStep(&self.name))),
            None => self.name.to_string(),
        }
    }
}

impl Measure {
    /// Whether it is held as a logarithm.
    pub(crate) fn is_troops(self) -> bool {
        matches!(self, Self::Troops | Self::ShareOfTroops)
    }
}

impl Operator {
    pub(crate) const ALL: [Self; 5] =
        [Self::Below, Self::AtMost, Self::Equal, Self::AtLeast, Self::Above];

    pub(crate) fn sign(self) -> &'static str {
        ["<", "<=", "=", ">=", ">"][self as usize]
    }

    /// The one that says the same with the two terms swapped.
    pub(crate) fn mirrored(self) -> Self {
        Self::ALL[Self::ALL.len() - 1 - self as usize]
    }
}

/// By its meaning alone: what it is called changes no odds.
impl<M: Hash> Hash for Fact<M> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.meaning.hash(state);
    }
}

/// By its value alone.
impl Hash for Amount {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.to_bits().hash(state);
    }
}

/// As a scenario would give it.
impl<M> fmt::Display for Condition<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Holds(asked) => asked.fmt(f),
            Self::Compares(left, operator, right) => {
                write!(f, "{left} {} {right}", operator.sign())
            }
        }
    }
}

impl<M> fmt::Display for Term<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Amount(amount) => f.write_str(&amount.text),
            Self::Fact(Some(times), asked) => write!(f, "{} * {asked}", times.text),
            Self::Fact(None, asked) => asked.fmt(f),
        }
    }
}

impl<M> fmt::Display for Asked<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whose = match self.fact.measure {
            Measure::SharedCount => "",
            _ if self.of_enemy => "enemy.",
            _ => "own.",
        };
        write!(f, "{whose}{}", self.fact.word())
    }
}
