//! Which of many expectations are about a cell, without asking each.

use std::collections::HashMap;

use super::{Cell, Expectation};
use crate::setting::Value;
use crate::text::path::Path;

/// A condition: its expectation's number, and its own within that.
type ConditionPlace = (usize, usize);

/// An index of `where` conditions. A cell costs one look-up for each path that any of them names.
#[derive(Debug, Default)]
pub(crate) struct Matcher<'a> {
    /// For a path and a value there, the conditions that it meets.
    met_by: HashMap<&'a Path, HashMap<String, Vec<ConditionPlace>>>,
    /// How many conditions each expectation has.
    conditions: Vec<usize>,
    unconditional: Vec<usize>,
}

impl<'a> Matcher<'a> {
    /// Numbers the expectations from 0.
    pub(crate) fn new(expectations: impl IntoIterator<Item = &'a Expectation>) -> Self {
        let mut matcher = Self::default();
        for (number, Expectation { conditions, .. }) in expectations.into_iter().enumerate() {
            matcher.conditions.push(conditions.len());
            matcher.unconditional.extend(conditions.is_empty().then_some(number));
            for (condition, (path, values)) in conditions.iter().enumerate() {
                let by_value = matcher.met_by.entry(path).or_default();
                for value in values {
                    by_value.entry(value.to_toml()).or_default().push((number, condition));
                }
            }
        }
        matcher
    }

    /// The numbers of the expectations that apply to a cell, in order.
    pub(crate) fn matching(&self, cell: &Cell) -> Vec<usize> {
        let mut met: Vec<ConditionPlace> = Vec::new();
        for (path, by_value) in &self.met_by {
            let value = cell.get_known(path);
            // A bare number matches an ability of any shade.
            let bare = match value {
                Some(Value::Ability(ability)) => Some(Value::Whole(ability.exponent.into())),
                _ => None,
            };
            met.extend(
                value.iter().chain(&bare).filter_map(|one| by_value.get(&one.to_toml())).flatten(),
            );
        }
        met.sort_unstable();
        met.dedup();
        let all_met =
            met.chunk_by(|a, b| a.0 == b.0).filter(|met| met.len() == self.conditions[met[0].0]);
        let mut matching: Vec<_> = all_met.map(|met| met[0].0).collect();
        matching.extend(&self.unconditional);
        matching.sort_unstable();
        matching
    }
}
