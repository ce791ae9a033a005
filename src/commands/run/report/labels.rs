//! A grid's axes and values as people say them.

use crate::scenario::Scenario;
use crate::setting::{Kind, Value};
use crate::text::words::{grouped, heading};

pub(super) fn title(scenario: &Scenario, axis: usize) -> String {
    scenario.axis_title(&scenario.axes()[axis])
}

/// `Wooden fort` for `wooden_fort`, `12,000`, `Yes`; the user's own text stays as it is.
pub(super) fn label(scenario: &Scenario, axis: usize, place: usize) -> String {
    let axis = &scenario.axes()[axis];
    let Some(key) = axis.path().and_then(|path| scenario.keys().at(path)) else {
        return axis.label(place);
    };
    match (&axis.columns[0].values[place], &key.kind) {
        (Some(Value::Text(word)), Kind::Word(_) | Kind::WordOrChance(_)) => heading(word),
        (Some(Value::Flag(flag)), _) => if *flag { "Yes" } else { "No" }.into(),
        (Some(Value::Whole(number)), _) => grouped(*number),
        (Some(Value::List(names)), _) if names.is_empty() => "None".into(),
        (Some(Value::List(names)), _) => names.join(", "),
        _ => axis.label(place),
    }
}

/// The label of a cell on each axis.
pub(super) fn labels(scenario: &Scenario, places: &[usize]) -> Vec<String> {
    places.iter().enumerate().map(|(axis, &place)| label(scenario, axis, place)).collect()
}
