//! Modifiers: the built-in circumstances, those that the rules declare, and a side's own.

use super::keys::Lasts;
use super::situation::latest;
use crate::metric::Side;
use crate::setting::{Problem, View};
use crate::text::path::Name;
use crate::text::spelling::{self, excerpt};
use crate::text::words::heading;

/// The built-in modifier that a refight gives to the winner of the last roll.
pub(crate) const CHOICE_OF_FIELD: &str = "choice_of_field";
/// The built-in modifier that belongs to a general rather than to an army.
pub(crate) const REPUTATION: &str = "reputation";

#[derive(Clone, Debug)]
pub(crate) struct Modifier {
    pub(crate) key: Name,
    label: Option<Name>,
    /// What it is called if it has no label.
    name: Name,
    pub(crate) dice: i32,
    pub(crate) steadfastness: i32,
    pub(crate) lasts: Lasts,
    pub(crate) conditions: Vec<Condition>,
}

/// A fact that a modifier `needs`, or counts only `unless`.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub(crate) is_needed: bool,
    pub(crate) of_enemy: bool,
    pub(crate) fact: Fact,
    /// The fact as scenarios spell it, after `own.` or `enemy.`.
    pub(crate) word: Name,
}

/// Something that is true of a side as a battle begins.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fact {
    Fortified,
    Outnumbered,
    Breached,
    /// It holds the fortification of that name, breached or not.
    Holds,
    /// It has units of that kind, even if all are resting.
    HasUnits,
    /// It has the declared modifier at this place switched on.
    SwitchedOn(usize),
}

impl Modifier {
    /// Reads the `layers` that speak of one modifier. A later one wins, field by field.
    pub(crate) fn read(
        key: &Name,
        name: &Name,
        layers: &[View],
        rules: &View,
    ) -> Result<Self, Problem> {
        let source = |field| latest(layers, field);
        let mut conditions = Vec::new();
        for (field, is_needed) in [("needs", true), ("unless", false)] {
            for text in source(field).get::<Vec<Name>>(field) {
                let condition = Condition::parse(&text, is_needed, rules);
                conditions.push(
                    condition.map_err(|problem| problem.at(source(field).path().join(field)))?,
                );
            }
        }
        Ok(Self {
            key: key.clone(),
            label: source("label").optional("label"),
            name: name.clone(),
            dice: source("dice").get("dice"),
            steadfastness: source("steadfastness").get("steadfastness"),
            lasts: source("lasts").get("lasts"),
            conditions,
        })
    }

    pub(crate) fn label(&self) -> String {
        self.label.as_deref().map_or_else(|| heading(&self.name), String::from)
    }
}

impl Condition {
    fn parse(text: &str, is_needed: bool, rules: &View) -> Result<Self, Problem> {
        let facts = facts(rules);
        let (whose, word) = text.split_once('.').unwrap_or(("", text));
        let whose = spelling::find(whose, ["own", "enemy"].into_iter());
        let words = || facts.iter().map(|(word, _)| &**word);
        match (whose, spelling::find(word, words())) {
            (Some(whose), Some(place)) => {
                let (word, fact) = facts[place].clone();
                Ok(Self { is_needed, of_enemy: whose == 1, fact, word })
            }
            (None, Some(place)) => {
                let word = &facts[place].0;
                Err(Problem::new(format!("{} does not say whose fact it is", excerpt(text)))
                    .help(format!("write \"own.{word}\" or \"enemy.{word}\"")))
            }
            (whose, None) => {
                let whose = if whose == Some(1) { "enemy" } else { "own" };
                let help = match spelling::nearest(word, words()) {
                    Some(near) => format!("did you mean \"{whose}.{near}\"?"),
                    None => format!(
                        "after \"own.\" or \"enemy.\", {}",
                        spelling::suggestion(word, words())
                    ),
                };
                Err(Problem::new(format!("unknown fact {}", excerpt(text))).help(help))
            }
        }
    }

    /// The side that it asks about, for a modifier of `side`'s.
    pub(crate) fn about(&self, side: Side) -> Side {
        if self.of_enemy { side.enemy() } else { side }
    }
}

/// Every fact that a condition may name under these rules.
fn facts(rules: &View) -> Vec<(Name, Fact)> {
    let fixed = [
        ("fortified", Fact::Fortified),
        ("outnumbered", Fact::Outnumbered),
        ("breached", Fact::Breached),
    ];
    let mut facts: Vec<_> = fixed.map(|(word, fact)| (word.into(), fact)).into();
    let mut add = |table, fact: fn(usize) -> Fact| {
        let table = rules.table(table);
        facts.extend(
            table.entries().enumerate().map(|(place, (key, _))| (key.clone(), fact(place))),
        );
    };
    add("modifiers", Fact::SwitchedOn);
    add("fortification", |_| Fact::Holds);
    add("units", |_| Fact::HasUnits);
    facts
}
