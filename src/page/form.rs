//! The page's controls, described from the key declarations so that its scripts know no rule.

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::facts::{self, ConditionTerm};
use super::typed;
use super::unknowns::{Unsure, way_to_be_unsure};
use crate::dice::{Ability, Shade};
use crate::games::Game;
use crate::metric::Side;
use crate::setting::{Key, Kind, Role, ValueTable, View};
use crate::text::path::{Name, Path};
use crate::text::words::{Word, capitalized, heading};

/// Wider ranges are typed, not stepped through.
const MOST_STEPS: i64 = 200;

/// The keys that stay folded away until they are wanted: a title, their tables and their names.
const FOLDS: [(&str, &[&str], &[&str]); 2] = [
    (
        "Character sheet",
        &["general", "successor"],
        &[
            "open_ended",
            "spare",
            "forks",
            "wounds",
            "persona",
            "doubled",
            "fate",
            "deeds",
            "call_on",
            "spends",
        ],
    ),
    ("After earlier battles", &["attacker", "defender"], &["wound_dice", "resting"]),
];

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Control {
    Flag,
    Count,
    #[default]
    Text,
    Choice,
    Choices,
    List,
    Conditions,
    Fact,
    Table,
    Entries,
}

/// A key of a scenario, and all below it.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Field {
    control: Control,
    name: String,
    label: String,
    help: String,
    #[cfg_attr(test, ts(type = "Typed | null"))]
    default: Json,
    required: bool,
    #[cfg_attr(test, ts(type = r#""plain" | "reading" | "caption""#))]
    role: &'static str,
    /// Whether what is typed may be long.
    wide: bool,
    min: Option<i32>,
    max: Option<i32>,
    /// The `inputmode` of its box.
    keyboard: Option<&'static str>,
    options: Vec<Choice>,
    /// Whether its text is a name that other values refer to.
    is_referred_to: bool,
    /// Whether the odds can be charted along it.
    can_vary: bool,
    /// How it is marked as unsure, if it can be.
    unsure: Option<Unsure>,
    /// The title of the fold that it is kept in.
    fold: Option<&'static str>,
    /// The keys of a table.
    fields: Vec<Field>,
    /// The key of a table for which a lone value stands.
    shorthand: Option<String>,
    /// Whether it is a table that a scenario can do without, such as the war.
    is_optional: bool,
    /// Whether it is a row that the user added to the rules.
    is_declared: bool,
    /// What each entry holds.
    entry: Option<Box<Field>>,
    /// Whether entries go by number.
    numbered: bool,
    /// The kinds of entry or row that can be added.
    starters: Vec<Starter>,
    /// Of the whole form: what its conditions can name.
    terms: Vec<ConditionTerm>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Choice {
    pub(super) value: String,
    pub(super) label: String,
    group: Option<String>,
}

/// A new entry: something legal for each choice that it must make.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Starter {
    noun: &'static str,
    #[cfg_attr(test, ts(type = "Values"))]
    values: Json,
}

/// Describes a scenario's keys.
pub(super) struct Form<'a> {
    pub(super) game: &'a dyn Game,
    /// The game's keys, with those that the scenario declares.
    pub(super) keys: &'a Key,
    /// The scenario's values, from which some defaults follow.
    pub(super) values: &'a ValueTable,
}

impl Form<'_> {
    pub(super) fn describe(&self) -> Field {
        let terms = facts::terms(&self.game.facts(&View::new(self.keys, self.values)));
        Field { terms, ..self.field(self.keys, &Path::default()) }
    }

    fn field(&self, key: &Key, path: &Path) -> Field {
        let table = path.steps().iter().nth_back(1).map_or("", |table| table);
        let name = &*key.name;
        let fold = FOLDS
            .iter()
            .find(|(_, tables, names)| tables.contains(&table) && names.contains(&name));
        let default = key.default.as_ref().and_then(|_| key.resolve(None, self.values));
        let starters = starters(key);
        let is_of_a_side =
            path.steps().first().is_some_and(|first| Side::from_word(first).is_some());
        Field {
            name: name.into(),
            label: capitalized(&key.label),
            help: help(key),
            default: default.map(|default| typed::of_value(key, &default)).into(),
            required: key.required,
            role: match key.role {
                Role::Plain => "plain",
                Role::Reading => "reading",
                Role::Caption => "caption",
            },
            is_referred_to: matches!(key.kind, Kind::Names)
                || matches!(name, "region" | "other_regions"),
            can_vary: super::chart::can_vary(key),
            unsure: way_to_be_unsure(key).filter(|_| is_of_a_side),
            fold: fold.map(|(title, ..)| *title),
            shorthand: key.shorthand.as_deref().map(String::from),
            is_optional: matches!(name, "war" | "so_far" | "successor"),
            is_declared: key.is_table() && self.game.keys().at(path).is_none(),
            starters,
            ..self.control(key, path)
        }
    }

    /// The fields that depend on the kind of a key.
    fn control(&self, key: &Key, path: &Path) -> Field {
        let field = |control| Field { control, ..Field::default() };
        let among = |control, options| Field { options, ..field(control) };
        let typed = |keyboard| Field { keyboard: Some(keyboard), ..field(Control::Text) };
        let count = |min: i64, max: i64| Field {
            control: Control::Count,
            min: min.try_into().ok(),
            max: max.try_into().ok(),
            ..typed("numeric")
        };
        let inner = |key: &Key| self.field(key, &path.join(key.name.clone()));
        match key.kind {
            Kind::Flag if key.default.is_some() => field(Control::Flag),
            Kind::Flag => {
                among(Control::Choice, vec![Choice::new("true", "Yes"), Choice::new("false", "No")])
            }
            Kind::Whole { min, max } if max - min <= MOST_STEPS => count(min, max),
            Kind::Count { max } => count(0, max),
            Kind::Weighted { min, max } => Field { wide: true, keyboard: None, ..count(min, max) },
            Kind::Whole { .. } => typed("numeric"),
            Kind::Number { .. } | Kind::Chance => typed("decimal"),
            Kind::Text if *key.name == *"per" => field(Control::Fact),
            Kind::Text => field(Control::Text),
            Kind::WordOrChance(ref words) => among(Control::Text, choices(words)),
            Kind::Word(ref words) => among(Control::Choice, choices(words)),
            Kind::Words(ref words) => among(Control::Choices, choices(words)),
            Kind::RepeatedWords { ref words, .. } => among(Control::List, choices(words)),
            Kind::Ability => among(Control::Choice, abilities(key)),
            Kind::Texts if matches!(&*key.name, "needs" | "unless") => field(Control::Conditions),
            Kind::Texts | Kind::Names => field(Control::List),
            Kind::Table(ref keys) => {
                Field { fields: keys.iter().map(inner).collect(), ..field(Control::Table) }
            }
            Kind::Entries(ref entry) | Kind::Numbered { ref entry, .. } => Field {
                entry: Some(inner(entry).into()),
                numbered: matches!(key.kind, Kind::Numbered { .. }),
                ..field(Control::Entries)
            },
        }
    }
}

impl Choice {
    pub(super) fn new(value: &str, label: &str) -> Self {
        Self { value: value.into(), label: label.into(), group: None }
    }
}

fn choices(words: &[Name]) -> Vec<Choice> {
    words.iter().map(|word| Choice::new(word, &heading(word))).collect()
}

fn abilities(key: &Key) -> Vec<Choice> {
    let of_shade = |shade: Shade| {
        (1..=Ability::MAX_EXPONENT).map(move |exponent| {
            let ability = Ability { shade, exponent }.to_string();
            Choice { group: Some(heading(shade.name())), ..Choice::new(&ability, &ability) }
        })
    };
    let others = key.other_words.iter().map(|(word, _)| Choice::new(word, &heading(word)));
    others.chain([Shade::Black, Shade::Grey, Shade::White].into_iter().flat_map(of_shade)).collect()
}

fn help(key: &Key) -> String {
    let form = match key.kind {
        Kind::Weighted { .. } => " Write 4 or 6, or 4-6; or with weights, 4 = 1, 6 = 3.",
        Kind::Chance | Kind::WordOrChance(_) => " Write a chance as 0.25 or 25%.",
        _ => "",
    };
    key.help.replace('`', "") + form
}

fn starters(key: &Key) -> Vec<Starter> {
    let starter = |noun, values| Starter { noun, values };
    match &*key.name {
        _ if key.entry().or(key.new_row()).is_none() => Vec::new(),
        "help" => vec![
            starter("helper", json!({ "kind": "orate", "skill": "B4" })),
            starter("linked test", json!({ "kind": "orate", "skill": "B4", "ob": "2" })),
            starter("fighter", json!({ "kind": "weapon", "skill": "B4" })),
        ],
        "players" => vec![starter("player", json!({}))],
        "modifiers" | "fortification" => {
            let row = key.entry().or(key.new_row()).and_then(|row| row.shorthand.as_deref());
            let noun = if *key.name == *"modifiers" { "modifier" } else { "fortification" };
            vec![starter(noun, json!({ row.unwrap_or_default(): "1" }))]
        }
        "events" => {
            vec![starter(
                "event",
                json!({ "needs": ["own.lost_last"], "own": { "troops": "-10%" } }),
            )]
        }
        "allies" => vec![starter("ally", json!({ "banners": "1" }))],
        "units" => vec![starter("kind of unit", json!({}))],
        _ => vec![starter("battle", json!({}))],
    }
}
