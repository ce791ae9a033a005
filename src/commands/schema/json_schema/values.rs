//! Schemas of single values, ranges and expectations.

use serde_json::{Value as Json, json};

use crate::dice::Ability;
use crate::metric::Side;
use crate::scenario::Over;
use crate::setting::{Key, Kind};
use crate::text::path::Name;
use crate::text::words::Word;

/// The values of a key that is not a table, and its default.
pub(super) fn of_key(key: &Key) -> Json {
    let others = key.other_words.iter().map(|(word, _)| json!({ "const": word }));
    let declared = key.extensions.iter().map(|_| of_kind(&Kind::Text));
    let mut schema =
        any_of([of_kind(&key.kind)].into_iter().chain(others).chain(declared).collect());
    if let Some(default) = &key.default {
        schema["default"] = json!(default);
    }
    schema
}

pub(super) fn any_of(mut schemas: Vec<Json>) -> Json {
    if schemas.len() == 1 { schemas.remove(0) } else { json!({ "anyOf": schemas }) }
}

fn of_kind(kind: &Kind) -> Json {
    let whole = |min, max| of_kind(&Kind::Whole { min, max });
    let one_of =
        |words: &[Name]| json!({ "enum": Json::from_iter(words.iter().map(|word| &**word)) });
    match *kind {
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Whole { min, max } => number("integer", min, max),
        Kind::Number { min, max } => number("number", min, max),
        Kind::Chance => of_kind(&Kind::Number { min: 0.0, max: 1.0 }),
        Kind::Word(ref words) => one_of(words),
        Kind::Words(ref words) => {
            json!({ "type": "array", "items": one_of(words), "uniqueItems": true })
        }
        Kind::RepeatedWords { ref words, max } => {
            json!({ "type": "array", "items": one_of(words), "maxItems": max })
        }
        Kind::WordOrChance(ref words) => {
            json!({ "anyOf": [one_of(words), of_kind(&Kind::Chance)] })
        }
        Kind::Text => json!({ "type": "string", "pattern": r"\S" }),
        Kind::Texts => {
            json!({ "type": "array", "items": of_kind(&Kind::Text), "maxItems": Key::MAX_ENTRIES })
        }
        Kind::Names => of_kind(&Kind::Count { max: Key::MAX_ENTRIES as i64 }),
        Kind::Count { max } => {
            let mut names = of_kind(&Kind::Texts);
            names["uniqueItems"] = true.into();
            names["maxItems"] = max.into();
            json!({ "anyOf": [names, whole(0, max)] })
        }
        Kind::Ability => {
            let exponents: Vec<_> = (1..=Ability::MAX_EXPONENT).map(|n| n.to_string()).collect();
            let shades = "[Bb](lack)?|[Gg](r[ae]y)?|[Ww](hite)?";
            let one = format!("({shades})? ?({})", exponents.join("|"));
            let pattern = format!("^{one}((,? or |, | to | ?[-–] ?){one})*$");
            let shaded = json!({ "type": "string", "pattern": pattern });
            json!({ "anyOf": [shaded, whole(1, Ability::MAX_EXPONENT.into())] })
        }
        Kind::Weighted { min, max } => {
            let weights = json!({
                "type": "object",
                "patternProperties": { "^-?[0-9]+$": number("number", 0.0, 1e15) },
                "additionalProperties": false,
                "minProperties": 1,
                "maxProperties": Key::MAX_WEIGHTS,
            });
            json!({ "anyOf": [whole(min, max), weights] })
        }
        Kind::Table(_) | Kind::Entries(_) | Kind::Numbered { .. } => json!({ "type": "object" }),
    }
}

/// A number may also be written as text, such as `"25%"`, `"12k"`, `"2/3"` or `"4 or 6"`.
fn number(of_type: &str, min: impl Into<Json>, max: impl Into<Json>) -> Json {
    let (min, max) = (min.into(), max.into());
    json!({ "type": [of_type, "string"], "minimum": min, "maximum": max, "pattern": "^ *[-+−–]?[.,]?[0-9]" })
}

/// `{ from, to, step }`, if a key of this kind can be counted along. `end` is one of its values.
pub(super) fn range(kind: &Kind, end: &Json) -> Option<Json> {
    let step = match kind {
        Kind::Whole { .. }
        | Kind::Weighted { .. }
        | Kind::Names
        | Kind::Count { .. }
        | Kind::Ability => "integer",
        Kind::Number { .. } | Kind::Chance | Kind::WordOrChance(_) => "number",
        _ => return None,
    };
    Some(json!({
        "type": "object",
        "properties": {
            "from": end,
            "to": end,
            "step": { "type": [step, "string"], "not": { "const": 0 }, "default": 1 },
        },
        "required": ["from", "to"],
        "additionalProperties": false,
    }))
}

/// How an unknown of this kind weighs its values: by a table or, for a flag, by its chance.
pub(super) fn weights(kind: &Kind) -> Json {
    let table = json!({
        "type": "object",
        "minProperties": 1,
        "additionalProperties": number("number", 0.0, 1e15),
    });
    any_of(
        [table]
            .into_iter()
            .chain(matches!(kind, Kind::Flag).then(|| of_kind(&Kind::Chance)))
            .collect(),
    )
}

/// The table under `axes`, given what one choice takes.
pub(super) fn named_axes(paths: &Json) -> Json {
    json!({
        "description": "Axes that move several values together. Each key of one is a label.",
        "type": "object",
        "additionalProperties": { "type": "object", "minProperties": 1, "additionalProperties": paths },
    })
}

/// What `where` takes for a named axis.
pub(super) fn labels() -> Json {
    any_of(vec![of_kind(&Kind::Text), of_kind(&Kind::Texts)])
}

pub(super) fn payoff() -> Json {
    json!({
        "description": "For `warodds orders`: a weight for each metric or numeric path.",
        "type": "object",
        "additionalProperties": { "type": ["number", "string", "object"] },
    })
}

/// The list under `expect`, given what its `where` takes and what a table of paths does.
pub(super) fn expectations(conditions: Json, paths: &Json) -> Json {
    let overlay = json!({ "allOf": [paths] });
    let (chance, difference) =
        (of_kind(&Kind::Chance), of_kind(&Kind::Number { min: -1.0, max: 1.0 }));
    let bound = number("number", f64::MIN, f64::MAX);
    let side = Side::WORDS.join("|");
    let result = json!({
        "type": "string",
        "pattern": format!(r"^((war\.(battle\.[0-9]+\.)?)?({side})\.win|war\.(decided|battle\.[0-9]+\.draw|length\.[0-9]+\.or_more))$"),
    });
    let drop = any_of(vec![json!({ "const": true }), labels()]);
    let described = |mut schema: Json, description: &str| {
        schema["description"] = description.into();
        schema
    };
    json!({
        "description": "Balance targets for `warodds check` and `warodds tune`.",
        "type": "array",
        "items": {
            "type": "object",
            "properties": {
                "name": described(of_kind(&Kind::Text), "What reports call it."),
                "metric": described(of_kind(&Kind::Text), "A metric, such as attacker.win."),
                "where": described(conditions, "The cells that it is about. By default, all."),
                "over": described(json!({ "enum": Over::WORDS }), "Whether the bounds are on each cell, or on their mean."),
                "given": described(result, "A result, such as war.decided: the bounds are on the value given that."),
                "set": described(overlay.clone(), "Values to lay over each cell first."),
                "minus": described(overlay, "Take off the chance with these values laid over the cell instead."),
                "min": described(bound.clone(), "The lowest value that passes."),
                "max": described(bound, "The highest value that passes."),
                "drop": described(drop, "Inherited targets to leave out: by name, or true for all."),
            },
            // A mean takes any bounds.
            "if": { "not": { "properties": { "metric": { "pattern": r"\.mean$" } } } },
            "then": {
                "if": { "required": ["minus"] },
                "then": { "properties": { "min": difference, "max": difference } },
                "else": { "properties": { "min": chance, "max": chance } },
            },
            "anyOf": [
                { "required": ["metric", "min"] },
                { "required": ["metric", "max"] },
                { "required": ["drop"], "maxProperties": 1 },
            ],
            "additionalProperties": false,
        },
    })
}
