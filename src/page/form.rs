//! The page's controls, described from the key declarations so that the page knows no rule.

use serde_json::{Value as Json, json};

use super::draft::typed;
use crate::dice::{Ability, Shade};
use crate::setting::{Key, Kind, Role};
use crate::text::path::Name;
use crate::text::words::heading;

/// Wider ranges are typed, not stepped through.
const MOST_STEPS: i64 = 200;

/// A key and all below it. `assets/types.js` gives the shape, as `Field`.
pub(super) fn field(key: &Key) -> Json {
    let options = |words: &[Name]| -> Json {
        words.iter().map(|word| json!({ "value": &**word, "label": heading(word) })).collect()
    };
    let mut field = match key.kind {
        Kind::Flag if key.default.is_some() => json!({ "control": "flag" }),
        Kind::Flag => {
            let options = [("true", "Yes"), ("false", "No")]
                .map(|(value, label)| json!({ "value": value, "label": label }));
            json!({ "control": "choice", "options": options })
        }
        Kind::Whole { min, max } if max - min <= MOST_STEPS => {
            json!({ "control": "count", "min": min, "max": max })
        }
        Kind::Weighted { min, max } => {
            json!({ "control": "count", "min": min, "max": max, "wide": true })
        }
        Kind::Whole { .. } | Kind::Number { .. } | Kind::Chance | Kind::Text => {
            json!({ "control": "text" })
        }
        Kind::WordOrChance(ref words) => json!({ "control": "text", "options": options(words) }),
        Kind::Word(ref words) => json!({ "control": "choice", "options": options(words) }),
        Kind::Words(ref words) => json!({ "control": "choices", "options": options(words) }),
        Kind::Ability => json!({ "control": "choice", "options": abilities() }),
        Kind::Count { max } => json!({ "control": "count", "min": 0, "max": max }),
        Kind::Texts | Kind::Names | Kind::RepeatedWords { .. } => json!({ "control": "list" }),
        Kind::Table(ref keys) => {
            json!({ "control": "table", "fields": Json::from_iter(keys.iter().map(field)) })
        }
        Kind::Entries(ref entry) => {
            json!({ "control": "entries", "entry": field(entry), "fresh": fresh(entry) })
        }
        Kind::Numbered { ref entry, .. } => {
            json!({ "control": "entries", "entry": field(entry), "fresh": fresh(entry), "numbered": true })
        }
    };
    field["name"] = (*key.name).into();
    field["label"] = heading(&key.label).into();
    field["help"] = help(key).into();
    field["default"] = key.default.as_ref().map(|default| typed(key, default)).into();
    field["required"] = key.required.into();
    field["role"] = match key.role {
        Role::Plain => "plain",
        Role::Reading => "reading",
        Role::Caption => "caption",
    }
    .into();
    field
}

fn help(key: &Key) -> String {
    let form = match key.kind {
        Kind::Weighted { .. } => " Write weights as 4 = 1, 6 = 3.",
        Kind::Chance | Kind::WordOrChance(_) => " Write a chance as 0.25 or 25%.",
        _ => "",
    };
    key.help.replace('`', "") + form
}

fn abilities() -> Json {
    let of_shade = |shade: Shade| {
        (1..=Ability::MAX_EXPONENT).map(move |exponent| {
            let ability = Ability { shade, exponent }.to_string();
            json!({ "value": ability, "label": ability, "group": heading(shade.name()) })
        })
    };
    [Shade::Black, Shade::Grey, Shade::White].into_iter().flat_map(of_shade).collect()
}

/// The values of a new entry: something legal for each choice that it must make.
fn fresh(entry: &Key) -> Json {
    let start = |key: &Key| match key.kind {
        Kind::Word(ref words) => Some((key.name.to_string(), words.first()?.to_string())),
        Kind::Ability => Some((key.name.to_string(), Ability::black(4).to_string())),
        _ => None,
    };
    entry.keys().iter().filter(|key| key.required).filter_map(start).collect()
}
