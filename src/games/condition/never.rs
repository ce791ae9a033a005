//! Conditions that can never hold, whatever the armies and the dice.

use super::{Asked, Condition, Conditions, Facts, Measure};
use crate::games::logic::{Bounds, Span, log};
use crate::metric::{Side, Tier};
use crate::setting::Problem;
use crate::text::path::Path;
use crate::text::words::Word;

/// The side that is taken to have the rule.
const OWN: Side = Side::Attacker;

/// One fact has a value, and any other may have any.
struct Supposing<'a, M> {
    conditions: &'a Conditions<M>,
    asked: &'a Asked<M>,
    value: f64,
}

impl<M: PartialEq> Conditions<M> {
    /// A problem at the rule's `path`, if there is a fact that fails them at every value.
    pub(crate) fn never_hold(&self, path: &Path) -> Option<Problem> {
        let allows =
            |asked, value| self.allow(&Supposing { conditions: self, asked, value }, OWN).most;
        let asked = self.asked().find(|&asked| {
            !self.values_to_try(asked.fact.measure).into_iter().any(|value| allows(asked, value))
        })?;
        let clause =
            self.0.iter().rfind(|clause| clause.condition.asked().any(|it| it == asked))?;
        let problem = Problem::new(format!("this can never hold, whatever `{asked}` is"));
        Some(
            problem
                .at(path.join(clause.key()))
                .help(format!("as it stands, the rule {}", self.in_words()?)),
        )
    }

    /// The ends of a fact's range, and the values around each that it is compared with.
    fn values_to_try(&self, measure: Measure) -> Vec<f64> {
        let compared = self.0.iter().filter_map(|clause| match &clause.condition {
            Condition::Compares(left, _, right) => Some((left.factor() / right.factor()).abs()),
            Condition::Holds(_) => None,
        });
        let compared = compared.flat_map(|ratio| [ratio, 1.0 / ratio]).filter(|it| it.is_normal());
        if measure.is_troops() {
            let around =
                compared.flat_map(|value| [value * (1.0 - 1e-9), value, value * (1.0 + 1e-9)]);
            return around.chain([1.0]).collect();
        }
        let around =
            compared.flat_map(|value| [value.round() - 1.0, value.round(), value.round() + 1.0]);
        let most = f64::from(most(measure));
        around.chain([0.0, 1.0, most]).filter(|value| (0.0..=most).contains(value)).collect()
    }
}

impl<M: PartialEq> Supposing<'_, M> {
    fn is_about(&self, side: Side, meaning: &M) -> bool {
        (side, meaning) == (self.asked.side(OWN), &self.asked.fact.meaning)
    }
}

impl<M: PartialEq> Facts<Bounds> for Supposing<'_, M> {
    type Meaning = M;

    fn logic(&self) -> Bounds {
        Bounds
    }

    fn count(&self, side: Side, meaning: &M) -> Span<i32> {
        if self.is_about(side, meaning) {
            return Span::only(self.value as i32);
        }
        let asked = self.conditions.asked().find(|asked| asked.fact.meaning == *meaning);
        Span { least: 0, most: most(asked.map_or(Measure::Count, |asked| asked.fact.measure)) }
    }

    fn log(&self, side: Side, meaning: &M) -> Span<i64> {
        match self.is_about(side, meaning) {
            true => Span::only(log::of(self.value)),
            false => Span { least: log::of(f64::MIN_POSITIVE), most: log::of(f64::MAX) },
        }
    }
}

fn most(measure: Measure) -> i32 {
    match measure {
        Measure::YesOrNo => 1,
        Measure::Tier => Tier::ALL.len() as i32,
        // As many as a house can have banners.
        _ => 10_000,
    }
}
