//! The changes that a side could make, or suffer, before a battle.

use std::fmt;

use crate::dice::Ability;
use crate::metric::Side;
use crate::setting::{Kind, Settings, Value, View};
use crate::text::path::Path;

/// One thing that a side could have and has not, or has and could lose.
#[derive(Clone, Debug)]
pub(crate) struct WhatIf {
    pub(crate) side: Side,
    /// The side after the change: "with one more dragon", "without home territory".
    pub(crate) words: String,
    pub(crate) shift: Shift,
    /// What makes the change: one edit, unless that one needs others to be legal.
    pub(crate) edits: Vec<Edit>,
    /// The key that sets what it is worth, if one does.
    pub(crate) rule: Option<Path>,
    /// Whether it is one unit of a count, which rounding may swallow without any fault.
    pub(crate) is_one_of_many: bool,
    /// Whether a side could bring it about tonight, as it could not a fortress or a point of skill.
    pub(crate) is_within_reach: bool,
}

/// A side's plan for spending what it holds through a war.
#[derive(Clone, Debug)]
pub(crate) struct Spending {
    /// The whole plan: "Persona in battle 3; Fate whenever behind".
    pub(crate) words: String,
    /// What makes each of the plans that differ from it in one choice.
    pub(crate) alternatives: Vec<Vec<Edit>>,
}

/// What a change is meant to be for its side. The odds may disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shift {
    Gain,
    Loss,
    /// One thing in place of another.
    Swap,
}

impl Shift {
    /// What gaining or losing a thing is meant to be, where the thing is `worth` these amounts.
    pub(crate) fn for_worth(self, worth: &[i32]) -> Self {
        let (helps, harms) =
            (worth.iter().any(|&part| part > 0), worth.iter().any(|&part| part < 0));
        match (self, helps, harms) {
            (_, _, false) => self,
            (Self::Gain, false, true) => Self::Loss,
            (Self::Loss, false, true) => Self::Gain,
            _ => Self::Swap,
        }
    }
}

impl WhatIf {
    pub(crate) fn new(side: Side, shift: Shift, words: impl Into<String>, edit: Edit) -> Self {
        Self {
            side,
            words: words.into(),
            shift,
            edits: vec![edit],
            rule: None,
            is_one_of_many: false,
            is_within_reach: false,
        }
    }

    /// Turns over the flag `name`, which gives `side` the `thing`.
    pub(crate) fn toggle(side: Side, table: &View, name: &str, thing: &str) -> Self {
        let has: bool = table.get(name);
        Self::either(side, has, thing, Edit::set(table, name, Value::Flag(!has)))
    }

    /// Takes away a `thing` that `side` has, or gives one that it has not.
    pub(crate) fn either(side: Side, has: bool, thing: &str, edit: Edit) -> Self {
        let (shift, word) = if has { (Shift::Loss, "without") } else { (Shift::Gain, "with") };
        Self::new(side, shift, format!("{word} {thing}"), edit)
    }

    /// One more and one fewer of the `thing` that `name` counts, as far as its limits allow.
    pub(crate) fn one_each_way(
        side: Side,
        table: &View,
        name: &str,
        thing: &str,
    ) -> impl Iterator<Item = Self> + use<> {
        let ways = [
            (1, Shift::Gain, format!("with one more {thing}")),
            (-1, Shift::Loss, format!("with one {thing} fewer")),
        ];
        ways.map(|(by, shift, words)| {
            let edit = Edit::raise(table, name, by)?;
            Some(Self { is_one_of_many: true, ..Self::new(side, shift, words, edit) })
        })
        .into_iter()
        .flatten()
    }

    #[must_use]
    pub(crate) fn within_reach(self) -> Self {
        Self { is_within_reach: true, ..self }
    }

    #[must_use]
    pub(crate) fn priced_by(self, rule: Path) -> Self {
        Self { rule: Some(rule), ..self }
    }
}

/// A value that its key accepts, at a path in its fixed spelling.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Edit {
    pub(crate) path: Path,
    /// `None` removes what is there.
    pub(crate) value: Option<Value>,
}

impl Edit {
    pub(crate) fn set(table: &View, name: &str, value: Value) -> Self {
        Self { path: table.path().join(name), value: Some(value) }
    }

    /// Adds to a number, an exponent or every weighted number, unless that passes a limit.
    pub(crate) fn raise(table: &View, name: &str, by: i64) -> Option<Self> {
        let limits = match table.key(name).for_lone_value().kind {
            Kind::Whole { min, max } | Kind::Weighted { min, max } => min..=max,
            Kind::Count { max } => 0..=max,
            Kind::Ability => 1..=Ability::MAX_EXPONENT.into(),
            _ => return None,
        };
        let raise = |number: i64| Some(number + by).filter(|raised| limits.contains(raised));
        let value = match table.optional(name)? {
            Value::Whole(number) => Value::Whole(raise(number)?),
            Value::List(names) => Value::Whole(raise(names.len() as i64)?),
            Value::Ability(ability) => {
                let exponent = raise(ability.exponent.into())? as u32;
                Value::Ability(Ability { exponent, ..ability })
            }
            Value::Weights(weights) => {
                let raised = weights.iter().map(|&(number, weight)| Some((raise(number)?, weight)));
                Value::Weights(raised.collect::<Option<_>>()?)
            }
            _ => return None,
        };
        Some(Self::set(table, name, value))
    }

    pub(crate) fn apply(&self, settings: &mut Settings) {
        match &self.value {
            Some(value) => settings.set(&self.path, value),
            None => settings.remove(self.path.steps()),
        }
    }
}

/// Shows the edit as a line of a scenario.
impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Some(value) => write!(f, "{} = {}", self.path, value.to_toml()),
            None => write!(f, "remove {}", self.path),
        }
    }
}
