//! A grid's axes, values and cells as people say them, with no paths.

use crate::scenario::{Axis, Scenario};
use crate::setting::{Kind, Value};
use crate::text::words::{grouped, heading};

/// `Wooden fort` for `wooden_fort`, `12,000`, `Yes`; the user's own text stays as it is.
pub(crate) fn value(scenario: &Scenario, axis: &Axis, place: usize) -> String {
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

/// A cell by its `places` on the axes that `keep` accepts, such as `Attacker's dragons: 2`.
/// `None` if there are no such axes.
pub(crate) fn cell(
    scenario: &Scenario,
    places: &[usize],
    keep: impl Fn(&Axis) -> bool,
) -> Option<String> {
    let part =
        |(axis, &place)| format!("{}: {}", scenario.axis_title(axis), value(scenario, axis, place));
    let kept = scenario.axes().iter().zip(places).filter(|(axis, _)| keep(axis));
    kept.map(part).reduce(|all, next| format!("{all}; {next}"))
}
